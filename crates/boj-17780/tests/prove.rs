//! `just prove`: main.rs agrees with the whole-stack simulation on seeded boards.

#[allow(dead_code)]
#[path = "../src/bin/17780-brute.rs"]
mod brute;
#[allow(dead_code)]
#[path = "../src/main.rs"]
mod solver;

#[test]
#[ignore = "slow: run `just prove`"]
fn a_million_boards() {
    let mut state = 17780_u64;
    let mut below = |bound: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005);
        state = state.wrapping_add(1);
        (state >> 33) as usize % bound
    };
    let mut ended = 0;
    for _ in 0..1_000_000 {
        // Most boards are small, so that pieces meet. Each has its own mix of colours.
        let spread = [1, 2, 3, 9][below(4)];
        let size = 4 + below(spread);
        let palette = [0, 1, below(2), below(2), below(3), below(3)];
        let mut colours = vec![vec![0; size]; size];
        for colour in colours.iter_mut().flatten() {
            *colour = palette[below(6)];
        }
        let mut free: Vec<usize> = (0..size * size).collect();
        let mut pieces = Vec::new();
        for _ in 0..4 + below(7) {
            let cell = free.swap_remove(below(free.len()));
            pieces.push((cell / size + 1, cell % size + 1, 1 + below(4)));
        }
        let slow = |&(row, column, heading): &_| brute::Piece {
            row,
            column,
            heading,
        };
        let fast = |&(row, column, heading): &_| solver::Piece {
            row,
            column,
            heading,
        };
        let expected = brute::solve(&colours, &Vec::from_iter(pieces.iter().map(slow)));
        let found = solver::solve(&colours, &Vec::from_iter(pieces.iter().map(fast)));
        assert_eq!(found, expected, "{colours:?} {pieces:?}");
        ended += u32::from(expected.is_some());
    }
    // Agreeing on -1 shows little.
    assert!(ended > 300_000, "only {ended} games ended");
}
