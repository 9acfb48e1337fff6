//! # 17780 새로운 게임 (New Game)
//!
//! Stacks never split, and red only turns one over. So a piece in the middle of a stack never acts
//! again, and a stack is just its bottom piece, its top piece and its height. A blue frame around
//! the board makes the edge an ordinary cell.
//!
//! Time: O(N² + T K) for T = 1,000 turns.
//! Checked: on the cases, by stress, and on a million seeded boards against a simulation that keeps
//! whole stacks (`just prove`).

use std::io::{self, Read};

const WHITE: usize = 0;
const RED: usize = 1;
const BLUE: usize = 2;

/// Row, column and heading, each counted from 1 as in the input.
pub type Piece = (usize, usize, usize);

/// The side of the framed board, whose cells are numbered row by row.
const SIDE: usize = 12 + 2;
/// From a cell to the next one right, left, up and down.
const STEPS: [isize; 4] = [1, -1, -(SIDE as isize), SIDE as isize];

#[derive(Clone, Copy)]
struct Stack {
    bottom: usize,
    top: usize,
    height: usize,
}

/// The turn in which the game ends, if it does within 1,000.
pub fn solve(colours: &[Vec<usize>], pieces: &[Piece]) -> Option<i32> {
    let mut board = [BLUE; SIDE * SIDE];
    for (row, line) in colours.iter().enumerate() {
        board[(row + 1) * SIDE + 1..][..line.len()].copy_from_slice(line);
    }
    let mut stacks = [None; SIDE * SIDE];
    // A piece's cell is kept up to date only while the piece is at the bottom.
    let mut cells: Vec<usize> = pieces
        .iter()
        .map(|piece| piece.0 * SIDE + piece.1)
        .collect();
    let mut steps: Vec<isize> = pieces.iter().map(|piece| STEPS[piece.2 - 1]).collect();
    for (piece, &cell) in cells.iter().enumerate() {
        stacks[cell] = Some(Stack {
            bottom: piece,
            top: piece,
            height: 1,
        });
    }

    for turn in 1..=1000 {
        for (piece, step) in steps.iter_mut().enumerate() {
            let from = cells[piece];
            let Some(mut stack) = stacks[from].filter(|stack| stack.bottom == piece) else {
                continue;
            };
            if board[from.wrapping_add_signed(*step)] == BLUE {
                *step = -*step;
            }
            let to = from.wrapping_add_signed(*step);
            match board[to] {
                BLUE => continue,
                RED => (stack.bottom, stack.top) = (stack.top, stack.bottom),
                _ => {}
            }
            if let Some(under) = stacks[to] {
                stack.bottom = under.bottom;
                stack.height += under.height;
            }
            // Not `== 4`: two and three make five without ever being four.
            if stack.height >= 4 {
                return Some(turn);
            }
            (stacks[from], stacks[to]) = (None, Some(stack));
            cells[stack.bottom] = to;
        }
    }
    None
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
