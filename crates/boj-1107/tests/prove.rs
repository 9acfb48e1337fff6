//! `just prove`: main.rs gives the right answer on every legal input.

use std::thread;

#[allow(dead_code)]
#[path = "../src/main.rs"]
mod solver;

const CHANNELS: usize = 1_000_000;

/// The fewest presses for every channel at once: what it costs to land on a channel without `+`
/// or `-`, spread to the right and then to the left.
fn reference(works: &[bool; 10]) -> Vec<u32> {
    const NEVER: u32 = u32::MAX / 2;
    let mut presses = vec![NEVER; CHANNELS];
    for channel in (0..CHANNELS).filter(|channel| works[channel % 10]) {
        let head = channel / 10;
        presses[channel] = 1 + if head == 0 { 0 } else { presses[head] };
    }
    presses[100] = 0;
    for channel in 1..CHANNELS {
        presses[channel] = presses[channel].min(presses[channel - 1] + 1);
    }
    for channel in (1..CHANNELS).rev() {
        presses[channel - 1] = presses[channel - 1].min(presses[channel] + 1);
    }
    presses
}

#[test]
#[ignore = "slow: run `just prove`"]
fn every_target_with_every_set_of_keys() {
    let check = |keys: usize| {
        let works = std::array::from_fn(|key| (keys >> key) & 1 == 1);
        for (target, expected) in (0..=500_000).zip(reference(&works)) {
            let found = solver::solve(target, &works);
            assert_eq!(found, expected, "channel {target}, keys {works:?}");
        }
    };
    let cores = thread::available_parallelism().map_or(1, usize::from);
    thread::scope(|scope| {
        for first in 0..cores {
            scope.spawn(move || (first..1024).step_by(cores).for_each(check));
        }
    });
}
