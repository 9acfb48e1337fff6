//! # Problem {{id}}
//!
//! <https://acmicpc.net/problem/{{id}}>

use std::io::{self, BufWriter, Write};
use std::str::{FromStr, SplitAsciiWhitespace};

fn solve(numbers: &[i64]) -> i64 {
    numbers.iter().sum()
}

fn main() -> io::Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let mut tokens = input.split_ascii_whitespace();
    let mut out = BufWriter::new(io::stdout().lock());

    let count: usize = next(&mut tokens);
    let numbers: Vec<i64> = (0..count).map(|_| next(&mut tokens)).collect();
    writeln!(out, "{}", solve(&numbers))?;
    out.flush()
}

/// The next token, as a number, a `char` or a `String`.
#[track_caller]
fn next<T: FromStr>(tokens: &mut SplitAsciiWhitespace) -> T {
    let token = tokens.next().expect("the input is cut short");
    match token.parse() {
        Ok(value) => value,
        Err(_) => panic!("cannot parse {token:?}"),
    }
}
