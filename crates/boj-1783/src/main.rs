//! # 1783 병든 나이트 (Sick Knight)
//!
//! Every move goes right, so the width bounds the trip, and the height only decides which moves
//! exist. Using all four moves takes six columns. After that the knight gains a cell a column, by
//! going two up and two down. A board too low or too narrow for all four allows three moves.
//!
//! Time: O(1).
//! Checked: on the cases, by stress, and on every board up to 40×40 against a search that follows
//! the rules (`just prove`).

use std::io;
use std::str::{FromStr, SplitAsciiWhitespace};

/// The most cells that a trip visits. A side is 2,000,000,000 at most, which fits `u32`, and no
/// answer is larger than the width.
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

fn main() -> io::Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let mut tokens = input.split_ascii_whitespace();

    let height = next(&mut tokens);
    let width = next(&mut tokens);
    println!("{}", solve(height, width));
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
