//! # 17780 새로운 게임 (New Game), with whole stacks
//!
//! Every cell holds the list of its pieces, bottom first, and the rules are applied as they are
//! written.
//!
//! Time: O(N² + T K) for T = 1,000 turns.
//! Checked: on the cases, and against main.rs on a million seeded boards (`just prove`).

use std::io::{self, Read};

const WHITE: usize = 0;
const RED: usize = 1;
const BLUE: usize = 2;

/// Row, column and heading, each counted from 1 as in the input.
pub type Piece = (usize, usize, usize);

/// The turn in which the game ends, if it does within 1,000.
pub fn solve(colours: &[Vec<usize>], pieces: &[Piece]) -> Option<i32> {
    let size = colours.len();
    let mut pieces = pieces.to_vec();
    let mut stacks = vec![vec![Vec::new(); size + 1]; size + 1];
    for (piece, &(row, column, _)) in pieces.iter().enumerate() {
        stacks[row][column].push(piece);
    }

    for turn in 1..=1000 {
        for piece in 0..pieces.len() {
            let (row, column, heading) = pieces[piece];
            if stacks[row][column][0] != piece {
                continue;
            }
            if ahead(colours, pieces[piece]).is_none() {
                pieces[piece].2 = [2, 1, 4, 3][heading - 1];
            }
            let Some((to_row, to_column)) = ahead(colours, pieces[piece]) else {
                continue;
            };
            let mut moving = std::mem::take(&mut stacks[row][column]);
            if colours[to_row - 1][to_column - 1] == RED {
                moving.reverse();
            }
            for carried in moving {
                pieces[carried] = (to_row, to_column, pieces[carried].2);
                stacks[to_row][to_column].push(carried);
            }
            if stacks[to_row][to_column].len() >= 4 {
                return Some(turn);
            }
        }
    }
    None
}

/// The cell that the piece faces, unless that is blue or off the board.
fn ahead(colours: &[Vec<usize>], (row, column, heading): Piece) -> Option<(usize, usize)> {
    let (row, column) = match heading {
        1 => (row, column + 1),
        2 => (row, column - 1),
        3 => (row - 1, column),
        _ => (row + 1, column),
    };
    let board = 1..=colours.len();
    let inside = board.contains(&row) && board.contains(&column);
    (inside && colours[row - 1][column - 1] != BLUE).then_some((row, column))
}

fn main() -> Result<(), String> {
    let mut input = Vec::new();
    io::stdin()
        .read_to_end(&mut input)
        .map_err(|error| error.to_string())?;
    let input = String::from_utf8_lossy(&input);
    let mut tokens = input.split_ascii_whitespace();
    let mut next = |what: &str, low: usize, high: usize| {
        let number = tokens.next().and_then(|token| token.parse().ok());
        let number = number.filter(|number| (low..=high).contains(number));
        number.ok_or_else(|| format!("expected {what}, from {low} to {high}"))
    };

    let size = next("the size of the board", 4, 12)?;
    let count = next("the number of pieces", 4, 10)?;
    let mut colours = vec![vec![WHITE; size]; size];
    for colour in colours.iter_mut().flatten() {
        *colour = next("a colour", WHITE, BLUE)?;
    }
    let mut pieces: Vec<Piece> = Vec::new();
    for _ in 0..count {
        let (row, column) = (next("a row", 1, size)?, next("a column", 1, size)?);
        if pieces.iter().any(|&(r, c, _)| (r, c) == (row, column)) {
            return Err(format!("two pieces start in row {row}, column {column}"));
        }
        pieces.push((row, column, next("a heading", 1, 4)?));
    }
    println!("{}", solve(&colours, &pieces).unwrap_or(-1));
    Ok(())
}
