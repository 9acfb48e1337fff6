//! # Generator for problem {{id}}
//!
//! Print one legal input, with the statement's real bounds. Take all randomness from `choose`.
//! It also has `range`, `pick`, `distinct`, `permutation`, `string`, `grid`, `tree` and `graph`.

use boj_kit::{print_line, Choices};

fn main() {
    let mut choose = Choices::new();
    let n = choose.len(1, 100_000);
    print_line!(n);
    print_line!(choose.list(n, -1000, 1000));
}
