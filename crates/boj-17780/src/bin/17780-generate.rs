//! # Generator for 17780
//!
//! Mostly small, crowded boards with little blue, on which pieces meet and games end.

use boj_kit::{print_line, Choices};

fn main() {
    let mut choose = Choices::new();
    let largest = choose.pick(&[4, 6, 12]);
    let size = choose.len(4, largest) as i64;
    let count = choose.range(4, 10);
    print_line!(size, count);
    for _ in 0..size {
        let colours = (0..size).map(|_| choose.pick(&[0, 0, 0, 1, 1, 2]));
        print_line!(colours.collect::<Vec<_>>());
    }
    let mut taken = Vec::new();
    for _ in 0..count {
        // A piece whose cell is taken gets the next free one, so every choice gives a legal board.
        let mut cell = choose.range(0, size * size - 1);
        while taken.contains(&cell) {
            cell = (cell + 1) % (size * size);
        }
        taken.push(cell);
        print_line!(cell / size + 1, cell % size + 1, choose.pick(&[1, 2, 3, 4]));
    }
}
