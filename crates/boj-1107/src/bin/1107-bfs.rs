//! # 1107 리모컨 (Remote Control), by breadth-first search
//!
//! Every press costs one, so the fewest presses are a shortest path. A state is a channel and
//! whether only digits were pressed so far, since no digit may follow `+` or `-`.
//!
//! Time and memory: O(C) for C = 1,000,000 channels.
//! Checked: on the cases, and by stress against the brute force.

use std::collections::VecDeque;
use std::io;
use std::str::{FromStr, SplitAsciiWhitespace};

/// From here up, a channel is farther from any target than channel 100 is.
const CHANNELS: u32 = 1_000_000;

/// The fewest presses. Typing a digit reaches ten times `CHANNELS` at most, which fits `u32`.
fn solve(target: u32, works: &[bool; 10]) -> u32 {
    let keys = || (0..10).filter(|&key| works[key as usize]);
    let mut seen = vec![[false; 2]; CHANNELS as usize];
    let mut queue = VecDeque::from([(100, false, 0)]);
    queue.extend(keys().map(|key| (key, true, 1)));

    while let Some((channel, typing, presses)) = queue.pop_front() {
        if channel == target {
            return presses;
        }
        let mut visit = |channel: u32, typing: bool| {
            if channel < CHANNELS && !seen[channel as usize][usize::from(typing)] {
                seen[channel as usize][usize::from(typing)] = true;
                queue.push_back((channel, typing, presses + 1));
            }
        };
        visit(channel + 1, false);
        visit(channel.saturating_sub(1), false);
        if typing {
            keys().for_each(|key| visit(channel * 10 + key, true));
        }
    }
    unreachable!("+ and - reach every channel")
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
