//! # 1107 리모컨 (Remote Control), by brute force
//!
//! Try typing every channel up to 1,000,000. One beyond that is farther from any target than
//! channel 100 is, where we start for free.
//!
//! Time: O(C log C) for C = 1,000,000 channels.
//! Checked: on the cases, and by stress against both solvers.

use std::io;
use std::str::{FromStr, SplitAsciiWhitespace};

/// The fewest presses: at most 1,000,007 for any channel tried, which fits `u32`.
fn solve(target: u32, works: &[bool; 10]) -> u32 {
    (0..=1_000_000)
        .filter_map(|channel| Some(presses_to_type(channel, works)? + channel.abs_diff(target)))
        .fold(target.abs_diff(100), u32::min)
}

/// The channel's length, or `None` if it needs a broken key.
fn presses_to_type(channel: u32, works: &[bool; 10]) -> Option<u32> {
    match channel {
        _ if !works[channel as usize % 10] => None,
        0..=9 => Some(1),
        _ => Some(presses_to_type(channel / 10, works)? + 1),
    }
}

fn main() -> io::Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let mut tokens = input.split_ascii_whitespace();

    let target = next(&mut tokens);
    let mut works = [true; 10];
    for _ in 0..next::<usize>(&mut tokens) {
        works[next::<usize>(&mut tokens)] = false;
    }
    println!("{}", solve(target, &works));
    Ok(())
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
