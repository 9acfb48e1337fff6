//! # 1783 병든 나이트 (Sick Knight)
//!
//! Every move goes right, so the width bounds the trip, and the height only decides which moves
//! exist. Using all four moves takes six columns. After that the knight gains a cell a column, by
//! going two up and two down. A board too low or too narrow for all four allows three moves.
//!
//! Time: O(1).
//! Checked: on the cases, by stress, and on every board up to 40×40 against a search that follows
//! the rules (`just prove`).

use std::io::{self, Read};

/// Fits `u32`, and no answer is larger than the width.
const MAX_SIDE: u32 = 2_000_000_000;

/// The most cells that a trip visits.
pub fn solve(height: u32, width: u32) -> u32 {
    match (height, width) {
        (1, _) => 1,
        // Only the two moves that go two columns right fit.
        (2, _) => width.div_ceil(2).min(4),
        (_, ..=6) => width.min(4),
        // The two long moves, made once each, skip a column each.
        _ => width - 2,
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

    let height = next("the height", 1, MAX_SIDE)?;
    let width = next("the width", 1, MAX_SIDE)?;
    println!("{}", solve(height, width));
    Ok(())
}
