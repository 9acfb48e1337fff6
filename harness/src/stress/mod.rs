//! Hunts for an input on which a solver fails, and makes it small.
//!
//! `orders` chooses the programs, `cast` builds them, and `vetting` tests them. `search` takes
//! inputs from `supply`, and gives each to `trial`. A failure goes to `shrink`, and then to `save`.

pub mod cast;
pub mod inputs;
pub mod notice;
pub mod orders;
pub mod reference;
pub mod save;
mod schedule;
mod search;
pub mod shrink;
pub mod stats;
mod supply;
pub mod testcase_ac;
pub mod trial;
mod vetting;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;

use crate::judge::verdict::Verdict;
use crate::util::pool::lock;
use inputs::Origin;
use notice::Notice;
use search::{Failure, Search};
use shrink::Halt;
use stats::Stats;
use trial::{Lab, Trial};

pub struct Budget {
    pub runs: usize,
    /// `None` if only the number of runs counts.
    pub time: Option<Duration>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Stage {
    Search,
    Largest,
}

#[derive(Clone, Copy)]
pub enum Progress {
    Building { done: usize, total: usize },
    Checking,
    Running { stage: Stage, runs: usize },
    Shrinking { verdict: Verdict, bytes: u64 },
}

pub struct Counterexample {
    pub stage: Stage,
    /// Counted from 0.
    pub run: usize,
    /// The file or program that gave the first input, unless the user's generator did.
    pub source: Option<PathBuf>,
    pub first_bytes: u64,
    pub trial: Trial,
    pub halt: Option<Halt>,
    pub notice: Option<Notice>,
}

pub enum Conclusion {
    Found(Box<Counterexample>),
    Nothing(Stats),
}

pub fn hunt(lab: &Lab, seed: u64, budget: &Budget) -> Result<Conclusion> {
    let search = Search::new(lab, seed);
    let Some(Failure { stage, run, trial }) = find_failure(lab, &search, budget)? else {
        let stats = std::mem::take(&mut *lock(&search.stats));
        return conclude_without_failure(lab, stats);
    };
    let source = match &trial.input.origin {
        Origin::Elsewhere(path) => Some(path.clone()),
        Origin::Choices(_) => None,
    };
    let first_bytes = trial.input.bytes;
    let (trial, halt, notice) = shrink::shrink(lab, *trial);
    let found = Counterexample { stage, run, source, first_bytes, trial, halt, notice };
    Ok(Conclusion::Found(Box::new(found)))
}

/// Runs the two stages, each for its share of the time.
fn find_failure(lab: &Lab, search: &Search, budget: &Budget) -> Result<Option<Failure>> {
    let start = Instant::now();
    let share = match (search.has_largest_stage(), lab.cast.can_compare()) {
        (false, _) => 1.0,
        (true, true) => 0.8,
        (true, false) => 0.2,
    };
    let time = budget.time.map_or(Duration::MAX, |time| time.mul_f64(share));
    let found = search.grow(budget.runs, time)?;
    let time_left = budget.time.unwrap_or_default().saturating_sub(start.elapsed());
    match found {
        None if budget.runs > 0 => search.largest(time_left),
        // An input that grew until it passed a limit passes it only just, and would be a flaky
        // case. It still counts if the largest inputs show nothing, or cannot be made.
        Some(failure) if failure.is_marginal() => {
            Ok(search.largest(time_left).unwrap_or_default().or(Some(failure)))
        }
        found => Ok(found),
    }
}

/// Finding nothing is a pass only if something was tested.
fn conclude_without_failure(lab: &Lab, mut stats: Stats) -> Result<Conclusion> {
    if !stats.generated.is_empty() && !stats.has_nonblank_input {
        return Err(Notice::EmptyInputs.into());
    }
    let has_run = stats.worst.wall > Duration::ZERO;
    if !has_run || stats.compared == 0 && !lab.cast.references.is_empty() {
        let cause = stats.doubts.drain(..).next().map(|(notice, _)| notice);
        return Err(cause.unwrap_or(Notice::NothingCompared(stats.runs)).into());
    }
    if stats.generated.len() == 1 && stats.runs >= 20 {
        stats.doubts.push((Notice::OneInputOnly(stats.runs), 1));
    }
    Ok(Conclusion::Nothing(stats))
}
