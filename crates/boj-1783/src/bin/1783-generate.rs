//! # Generator for 1783
//!
//! Most boards are low or narrow, where the formula has its cases.

use boj_kit::{print_line, Choices};

fn main() {
    let mut choose = Choices::new();
    let mut side = |limits: &[usize]| {
        let limit = choose.pick(limits);
        choose.len(1, limit)
    };
    print_line!(
        side(&[4, 40, 2_000_000_000]),
        side(&[10, 40, 2_000_000_000])
    );
}
