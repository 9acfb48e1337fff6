//! # 1783 병든 나이트 (Sick Knight), by search
//!
//! Walk every trip, straight from the rules. Trips that agree in cell, moves used and length have
//! the same future, so each such state is expanded once.
//!
//! Time and memory: O(N M²), so for small boards only.
//! Checked: on the cases that it can search, the five known answers among them.

use std::collections::HashSet;
use std::io;
use std::str::{FromStr, SplitAsciiWhitespace};

/// The search gives up beyond this, well before time or memory runs out.
const MAX_STATES: usize = 1_000_000;
/// As (up, right).
const MOVES: [(i32, u32); 4] = [(2, 1), (1, 2), (-1, 2), (-2, 1)];
const ALL_MOVES: u8 = 0b1111;

/// The most cells that a trip visits, unless the board is too large to search. A side is
/// 2,000,000,000 at most, which fits `u32` with room for one more move.
pub fn solve(height: u32, width: u32) -> Option<u32> {
    let mut best = 0;
    let mut seen = HashSet::new();
    let mut pending = vec![(0_u32, 0, 0, 0)];
    while let Some((row, column, used, length)) = pending.pop() {
        if seen.len() > MAX_STATES {
            return None;
        }
        if length < 4 || used == ALL_MOVES {
            best = best.max(length + 1);
        }
        for (index, (up, right)) in MOVES.into_iter().enumerate() {
            let Some(row) = row.checked_add_signed(up) else {
                continue;
            };
            let state = (row, column + right, used | (1 << index), length + 1);
            if row < height && column + right < width && seen.insert(state) {
                pending.push(state);
            }
        }
    }
    Some(best)
}

fn main() -> io::Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let mut tokens = input.split_ascii_whitespace();

    let height = next(&mut tokens);
    let width = next(&mut tokens);
    // Printing nothing tells `boj stress` that this board is too large to search.
    if let Some(cells) = solve(height, width) {
        println!("{cells}");
    }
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
