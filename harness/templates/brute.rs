//! # Brute force for problem {{id}}
//!
//! Slow and plainly right: `boj stress` takes what this prints as the answer.

use std::io;

fn main() {
    let input = io::read_to_string(io::stdin()).unwrap();
    let tokens = input.split_ascii_whitespace();
    let numbers: Vec<i64> = tokens.map(|token| token.parse().unwrap()).collect();
    todo!("print the answer for {numbers:?}");
}
