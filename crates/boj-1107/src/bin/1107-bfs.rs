//! # 1107 리모컨 (Remote Control), by breadth-first search
//!
//! Every press costs one, so the fewest presses are a shortest path. A state is a channel and
//! whether only digits were pressed so far, since no digit may follow `+` or `-`.
//!
//! Time and memory: O(C) for C = 1,000,000 channels.
//! Checked: on the cases, and by stress against the brute force.

use std::collections::VecDeque;
use std::io::{self, Read};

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
