//! # Generator for 1107
//!
//! Short targets are as common as long ones, and most keys are often broken: that is when the
//! best channel is longer or shorter than the target, or does not exist.

use boj_kit::{print_line, Choices};

fn main() {
    let mut choose = Choices::new();
    let largest = choose.pick(&[9, 99, 110, 999, 9_999, 99_999, 500_000]);
    print_line!(choose.range(0, largest));
    let percent = choose.pick(&[10, 50, 70, 90]);
    let broken: Vec<u8> = (0..10).filter(|_| choose.chance(percent)).collect();
    print_line!(broken.len());
    if !broken.is_empty() {
        print_line!(broken);
    }
}
