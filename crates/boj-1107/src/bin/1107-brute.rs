//! # 1107 리모컨 (Remote Control), by brute force
//!
//! Try typing every channel up to 1,000,000. One beyond that is farther from any target than
//! channel 100 is, where we start for free.
//!
//! Time: O(C log C) for C = 1,000,000 channels.
//! Checked: on the cases, and by stress against both solvers.

use std::io::{self, Read};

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

fn main() -> Result<(), String> {
    let mut input = Vec::new();
    io::stdin()
        .read_to_end(&mut input)
        .map_err(|error| error.to_string())?;
    let input = String::from_utf8_lossy(&input);
    let mut tokens = input.split_ascii_whitespace();
    let mut next = |what: &str, low: u32, high: u32| {
        let number = tokens.next().and_then(|token| token.parse().ok());
        let number = number.filter(|number| (low..=high).contains(number));
        number.ok_or_else(|| format!("expected {what}, from {low} to {high}"))
    };

    let target = next("the channel", 0, 500_000)?;
    let mut works = [true; 10];
    for _ in 0..next("the number of broken keys", 0, 10)? {
        works[next("a broken key", 0, 9)? as usize] = false;
    }
    println!("{}", solve(target, &works));
    Ok(())
}
