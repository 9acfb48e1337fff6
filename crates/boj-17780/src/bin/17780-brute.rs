//! # 17780 새로운 게임 (New Game), with whole stacks
//!
//! Every cell holds the list of its pieces, bottom first, and the rules are applied as they are
//! written.
//!
//! Time: O(N² + T K) for T = 1,000 turns.
//! Checked: on the cases, and against main.rs on a million seeded boards (`just prove`).

use std::io;
use std::str::{FromStr, SplitAsciiWhitespace};

const WHITE: usize = 0;
const RED: usize = 1;
const BLUE: usize = 2;

/// Every field is counted from 1, as in the input.
#[derive(Clone, Copy)]
pub struct Piece {
    pub row: usize,
    pub column: usize,
    /// Right, left, up or down.
    pub heading: usize,
}

/// The turn in which the game ends, if it does within 1,000.
pub fn solve(colours: &[Vec<usize>], pieces: &[Piece]) -> Option<i32> {
    let size = colours.len();
    let mut pieces = pieces.to_vec();
    let mut stacks = vec![vec![Vec::new(); size + 1]; size + 1];
    for (piece, &Piece { row, column, .. }) in pieces.iter().enumerate() {
        stacks[row][column].push(piece);
    }

    for turn in 1..=1000 {
        for piece in 0..pieces.len() {
            let Piece {
                row,
                column,
                heading,
            } = pieces[piece];
            if stacks[row][column][0] != piece {
                continue;
            }
            if ahead(colours, pieces[piece]).is_none() {
                pieces[piece].heading = [2, 1, 4, 3][heading - 1];
            }
            let Some((to_row, to_column)) = ahead(colours, pieces[piece]) else {
                continue;
            };
            let mut moving = std::mem::take(&mut stacks[row][column]);
            if colours[to_row - 1][to_column - 1] == RED {
                moving.reverse();
            }
            for carried in moving {
                (pieces[carried].row, pieces[carried].column) = (to_row, to_column);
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
fn ahead(colours: &[Vec<usize>], piece: Piece) -> Option<(usize, usize)> {
    let Piece { row, column, .. } = piece;
    let (row, column) = match piece.heading {
        1 => (row, column + 1),
        2 => (row, column - 1),
        3 => (row - 1, column),
        _ => (row + 1, column),
    };
    let board = 1..=colours.len();
    let inside = board.contains(&row) && board.contains(&column);
    (inside && colours[row - 1][column - 1] != BLUE).then_some((row, column))
}

fn main() -> io::Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let mut tokens = input.split_ascii_whitespace();

    let (size, count): (usize, usize) = (next(&mut tokens), next(&mut tokens));
    let mut colours = vec![vec![WHITE; size]; size];
    for colour in colours.iter_mut().flatten() {
        *colour = next(&mut tokens);
    }
    let piece = |_| Piece {
        row: next(&mut tokens),
        column: next(&mut tokens),
        heading: next(&mut tokens),
    };
    let pieces: Vec<Piece> = (0..count).map(piece).collect();
    println!("{}", solve(&colours, &pieces).unwrap_or(-1));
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
