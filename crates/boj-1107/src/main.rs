//! # 1107 리모컨 (Remote Control)
//!
//! Either we never type, and walk from 100, or we type one channel and walk from there. A farther
//! channel is never shorter by more than it is farther, so only two are worth typing: the nearest
//! below the target and the nearest above. Each is built digit by digit from the right: keep the
//! leading digits if they can be typed, or else move them by one and solve that shorter problem.
//!
//! Time: O(d²) for a target of d digits.
//! Checked: on the cases, by stress against the brute force, and on every legal input against a
//! sweep over all channels (`just prove`).

use std::io::{self, Read};

/// Which digit keys work.
type Keys = [bool; 10];

/// The fewest presses. No channel that we build has over seven digits, so `u32` is ample.
pub fn solve(target: u32, works: &Keys) -> u32 {
    let typed = [below(target, works), above(target, works)]
        .into_iter()
        .flatten();
    let presses = typed.map(|channel| length(channel) + channel.abs_diff(target));
    presses.fold(target.abs_diff(100), u32::min)
}

/// The largest channel up to `target` that can be typed.
fn below(target: u32, works: &Keys) -> Option<u32> {
    let (head, last) = (target / 10, target % 10);
    match keys(works).rfind(|&key| key <= last) {
        Some(key) if can_lead(head, works) => Some(head * 10 + key),
        _ if head == 0 => None,
        // With no smaller head to type, the channel has no head at all: it is one digit.
        _ => Some(below(head - 1, works).unwrap_or(0) * 10 + keys(works).next_back()?),
    }
}

/// The smallest channel from `target` up that can be typed.
fn above(target: u32, works: &Keys) -> Option<u32> {
    let (head, last) = (target / 10, target % 10);
    match keys(works).find(|&key| key >= last) {
        Some(key) if can_lead(head, works) => Some(head * 10 + key),
        // No key from 1 to 9 works, so no longer channel can begin.
        _ if target == 1 => None,
        _ => Some(above(head + 1, works)? * 10 + keys(works).next()?),
    }
}

/// The working keys, in rising order.
fn keys(works: &Keys) -> impl DoubleEndedIterator<Item = u32> + '_ {
    (0..10).filter(|&key| works[key as usize])
}

/// Whether these leading digits can be typed. A head of 0 stands for no digits.
fn can_lead(head: u32, works: &Keys) -> bool {
    head == 0 || works[head as usize % 10] && can_lead(head / 10, works)
}

/// Channel 0 has no logarithm, but takes one press.
fn length(channel: u32) -> u32 {
    channel.checked_ilog10().unwrap_or(0) + 1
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
