//! # 1107 리모컨 (Remote Control)
//!
//! Either we never type, and walk from 100, or we type one channel and walk from there. A farther
//! channel is never shorter by more than it is farther, so only two are worth typing: the nearest
//! below the target and the nearest above. Each is built digit by digit from the right: keep the
//! leading digits if they can be typed, or else move them by one and solve that shorter problem.
//!
//! For example, take the target 283 with keys 8 and 9 broken. To go below, the head 28 cannot be
//! typed, so solve 27 and add the largest key: 277. To go above, solve 29, which gives 30, and add
//! the smallest key: 300. Typing 277 and walking 6 takes 9 presses, and that is the best.
//!
//! Time: O(d²) for a target of d digits.
//! Checked: on the cases, by stress against the brute force, and on every legal input against a
//! sweep over all channels (`just prove`).

use std::io;
use std::str::{FromStr, SplitAsciiWhitespace};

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
    let head = target / 10;
    let last = target % 10;
    match keys(works).rfind(|&key| key <= last) {
        Some(key) if can_lead(head, works) => Some(head * 10 + key),
        _ if head == 0 => None,
        // With no smaller head to type, the channel has no head at all: it is one digit.
        _ => Some(below(head - 1, works).unwrap_or(0) * 10 + keys(works).next_back()?),
    }
}

/// The smallest channel from `target` up that can be typed.
fn above(target: u32, works: &Keys) -> Option<u32> {
    let head = target / 10;
    let last = target % 10;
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
