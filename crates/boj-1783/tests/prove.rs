//! `just prove`: main.rs agrees with the search on every small board.

#[allow(dead_code)]
#[path = "../src/bin/1783-brute.rs"]
mod brute;
#[allow(dead_code)]
#[path = "../src/main.rs"]
mod solver;

#[test]
#[ignore = "slow: run `just prove`"]
fn every_board_up_to_40_by_40() {
    for height in 1..=40 {
        for width in 1..=40 {
            let found = Some(solver::solve(height, width));
            assert_eq!(found, brute::solve(height, width), "{height} by {width}");
        }
    }
}
