//! Hunts for an input on which a solver and the brute force disagree.

pub mod lab;
mod passes;
pub mod shrink;

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::judge::verdict::Verdict;
use crate::util::pool;
use lab::{Lab, Plan, Trial};

pub struct Budget {
    pub runs: usize,
    pub time: Duration,
}

pub enum Hunt {
    /// The first run that failed, counted from 0, with its plan.
    Found(usize, Plan, Box<Trial>),
    Nothing {
        runs: usize,
        compared: usize,
    },
}

/// Tries inputs of growing size. Each depends only on the seed and the run's number, and the lowest
/// failing run counts, so the number of jobs does not change the result.
pub fn hunt(lab: &Lab, seed: u64, budget: &Budget) -> Result<Hunt> {
    let (start, runs, compared) = (Instant::now(), AtomicUsize::new(0), AtomicUsize::new(0));
    let stop = pool::find_first(budget.runs, lab.jobs, |run| {
        if start.elapsed() > budget.time {
            return Some(Ok(None));
        }
        let plan = plan(seed, run);
        let trial = lab.generate(&plan).and_then(|input| lab.test(input));
        let trial = match trial.with_context(|| format!("run {} of --seed {seed}", run + 1)) {
            Ok(trial) if !trial.outcome.verdict.is_failure() => trial,
            result => return Some(result.map(|trial| Some((plan, trial)))),
        };
        // Two programs that both print nothing agree on nothing.
        let agreed = trial.outcome.verdict == Verdict::Accepted && trial.answer_size > 0;
        compared.fetch_add(usize::from(agreed), Relaxed);
        let runs = runs.fetch_add(1, Relaxed) + 1;
        lab.progress.set_message(format!("{runs} runs, no failure yet"));
        None
    });
    Ok(match stop {
        Some((run, Ok(Some((plan, trial))))) => Hunt::Found(run, plan, Box::new(trial)),
        Some((_, Err(error))) => return Err(error),
        _ => Hunt::Nothing { runs: runs.into_inner(), compared: compared.into_inner() },
    })
}

/// Lengths may grow by one every 8 runs at first, and later double every 150. Every other run is
/// smaller by a random power, since most bugs need only a small input.
fn plan(seed: u64, run: usize) -> Plan {
    let seed = mix(seed, run);
    let largest = run as f64 / 8.0 + (run as f64 / 150.0).min(24.0).exp2();
    let power = if run.is_multiple_of(2) { 1.0 } else { (seed >> 32) as f64 / f64::from(u32::MAX) };
    Plan { seed, size: largest.powf(power) as u64, choices: Vec::new() }
}

/// A seed for the `number`th use of `seed`.
fn mix(seed: u64, number: usize) -> u64 {
    xxh3_64_with_seed(&(number as u64).to_le_bytes(), seed)
}
