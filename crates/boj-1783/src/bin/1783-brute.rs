//! # 1783 병든 나이트 (Sick Knight), by search
//!
//! Walk every trip, straight from the rules. Trips that agree in cell, moves used and length have
//! the same future, so each such state is expanded once.
//!
//! Time and memory: O(N M²), so for small boards only.
//! Checked: on the cases that it can search, the five known answers among them.

use std::collections::HashSet;
use std::io::{self, Read};

/// Fits `u32` with room for one more move.
const MAX_SIDE: u32 = 2_000_000_000;
/// The search gives up beyond this, well before time or memory runs out.
const MAX_STATES: usize = 1_000_000;
/// As (up, right).
const MOVES: [(i32, u32); 4] = [(2, 1), (1, 2), (-1, 2), (-2, 1)];
const ALL_MOVES: u8 = 0b1111;

/// The most cells that a trip visits, unless the board is too large to search.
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

    let height = next("the height", 1, MAX_SIDE)?;
    let width = next("the width", 1, MAX_SIDE)?;
    let cells = solve(height, width).ok_or("the board is too large to search")?;
    println!("{cells}");
    Ok(())
}
