//! Hunts for an input on which a solver fails, and makes it small.
//!
//! `orders` chooses the programs, `cast` builds them, and `vetting` tests them. `search` takes inputs from `inputs` and
//! gives each to `trial`. A failure goes to `shrink`, and then to `save`.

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
use search::Search;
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
    let (start, search) = (Instant::now(), Search::new(lab, seed));
    let share = match (search.has_largest_stage(), lab.cast.can_compare()) {
        (false, _) => 1.0,
        (true, true) => 0.8,
        (true, false) => 0.2,
    };
    let mut found =
        search.grow(budget.runs, budget.time.map_or(Duration::MAX, |time| time.mul_f64(share)))?;
    // An input that grew until it passed a limit passes it only just, and would be a flaky case.
    let is_marginal = |trial: &Trial| {
        matches!(trial.outcome.verdict, Verdict::Time | Verdict::Memory)
            && trial.input.bytes > 8 << 10
    };
    if found.as_ref().is_none_or(|(_, _, trial)| is_marginal(trial)) && budget.runs > 0 {
        found = search
            .largest(budget.time.unwrap_or_default().saturating_sub(start.elapsed()))?
            .or(found);
    }
    if let Some((stage, run, trial)) = found {
        let source = match &trial.input.origin {
            Origin::Elsewhere(path) => Some(path.clone()),
            Origin::Choices(_) => None,
        };
        let first_bytes = trial.input.bytes;
        let (trial, halt, notice) = shrink::shrink(lab, *trial);
        return Ok(Conclusion::Found(Box::new(Counterexample {
            stage,
            run,
            source,
            first_bytes,
            trial,
            halt,
            notice,
        })));
    }

    let mut stats = std::mem::take(&mut *lock(&search.stats));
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
