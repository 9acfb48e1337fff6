//! # 17780 새로운 게임 (New Game)
//!
//! Stacks never split, and red only turns one over. So a piece in the middle of a stack never acts
//! again, and a stack is just its bottom piece, its top piece and its height. A blue frame around
//! the board makes the edge an ordinary cell.
//!
//! Time: O(N² + T K) for T = 1,000 turns.
//! Checked: on the cases, by stress, and on a million seeded boards against a simulation that keeps
//! whole stacks (`just prove`).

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
        .map(|piece| piece.row * SIDE + piece.column)
        .collect();
    let mut steps: Vec<isize> = pieces
        .iter()
        .map(|piece| STEPS[piece.heading - 1])
        .collect();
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
