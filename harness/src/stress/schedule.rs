//! What the user's generator is told in each run.

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::inputs::Plan;

/// The kit has this many shapes. `kit/choices.rs` takes the shape from the seed.
pub const LARGEST_SHAPES: usize = 12;

/// Most runs stay small, since most bugs need only a small input: lengths grow by one every 8 runs,
/// and every other run is smaller by a random power. Every 16th run is a large one.
pub fn growing(seed: u64, run: usize, size_limit: u64) -> Plan {
    let seed = mix(seed, run);
    let size = match (run + 1) / 16 {
        // First a climb to the top, by doubling.
        step @ 1..=20 if is_large(run) => 2 << step,
        // Then each size four times as large is half as frequent.
        step if is_large(run) => 256 << (2 * step.trailing_zeros().min(7)),
        _ => {
            let largest = (run as f64 / 8.0 + (run as f64 / 150.0).min(10.0).exp2()).min(1000.0);
            let power =
                if run.is_multiple_of(2) { 1.0 } else { (seed >> 32) as f64 / f64::from(u32::MAX) };
            largest.min(size_limit as f64).powf(power) as u64
        }
    };
    Plan { seed, size: size.min(size_limit), choices: Vec::new() }
}

pub fn is_large(run: usize) -> bool {
    run % 16 == 15
}

/// Every size at its bound, in the shape with this number.
pub fn largest(seed: u64, run: usize, uses_kit: bool) -> Plan {
    let seed = (mix(!seed, run) >> 8) * 2 * LARGEST_SHAPES as u64 + run as u64;
    let mut choices = Vec::new();
    // A generator of the first release has no shapes, but it clamps the choices that we give. Its
    // sizes are among the first few, and the rest can be random, at the bound or rising.
    if !uses_kit {
        choices = vec![u64::MAX; 1 + run % 4];
        match run / 4 {
            1 => choices.resize(1 << 18, u64::MAX),
            2 => choices.extend(0..1 << 18),
            _ => {}
        }
    }
    Plan { seed, size: u64::MAX, choices }
}

/// A seed for the `number`th use of `seed`.
pub fn mix(seed: u64, number: usize) -> u64 {
    xxh3_64_with_seed(&(number as u64).to_le_bytes(), seed)
}
