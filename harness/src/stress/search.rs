//! The two stages of a stress test: many inputs of growing size, and then the largest ones.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::inputs::{Input, Origin};
use super::notice::Notice;
use super::reference::Patience;
use super::schedule::LARGEST_SHAPES;
use super::stats::Stats;
use super::supply::Supply;
use super::trial::{Lab, Method, Trial, Tried};
use super::{Progress, Stage};
use crate::build::tool_error::ToolError;
use crate::judge::verdict::Verdict;
use crate::util::pool::{self, lock};

/// After a failure, this many more runs look for a smaller one, for this long at most.
const MORE_RUNS: usize = 100;
const MORE_TIME: Duration = Duration::from_secs(3);

pub struct Search<'a> {
    lab: &'a Lab<'a>,
    seed: u64,
    supply: Supply<'a>,
    pub stats: Mutex<Stats>,
}

/// A run in which the solver failed.
pub struct Failure {
    pub stage: Stage,
    /// Counted from 0.
    pub run: usize,
    pub trial: Box<Trial>,
}

impl Failure {
    /// Whether it is a limit that a growing input may have passed only just.
    pub fn is_marginal(&self) -> bool {
        matches!(self.trial.outcome.verdict, Verdict::Time | Verdict::Memory)
            && self.trial.input.bytes > 8 << 10
    }
}

/// Why a stage ends before its last run.
enum Stop {
    OutOfTime,
    Failed(Failure),
    Error(anyhow::Error),
}

impl<'a> Search<'a> {
    pub fn new(lab: &'a Lab<'a>, seed: u64) -> Self {
        Self { lab, seed, supply: Supply::new(lab.cast, seed), stats: Mutex::default() }
    }

    pub fn has_largest_stage(&self) -> bool {
        self.lab.cast.own_generator.is_some() || !self.supply.fixed(Stage::Largest).is_empty()
    }

    /// Each input depends only on the seed and the run's number, and the lowest failing run counts.
    /// So the number of jobs does not change the result.
    pub fn grow(&self, runs: usize, time: Duration) -> Result<Option<Failure>> {
        let start = Instant::now();
        let is_endless = self.supply.has_generator();
        let runs = if is_endless { runs } else { runs.min(self.supply.fixed(Stage::Search).len()) };
        let is_over = |run: usize| run > 0 && start.elapsed() > time;
        let Some(failure) = self.first_failure(Stage::Search, runs, &is_over)? else {
            return Ok(None);
        };
        // A short list of choices shrinks well from wherever it starts.
        let origin = &failure.trial.input.origin;
        let is_short = matches!(origin, Origin::Choices(plan) if plan.choices.len() <= 50);
        if is_short || failure.trial.outcome.verdict == Verdict::Time {
            return Ok(Some(failure));
        }
        let end = if is_endless { failure.run + 1 + MORE_RUNS } else { runs };
        self.smallest_failure(failure, end)
    }

    /// The smallest of `first` and the failures in the later runs before `end`.
    fn smallest_failure(&self, first: Failure, end: usize) -> Result<Option<Failure>> {
        let start = Instant::now();
        let more = Vec::from_iter((first.run + 1..end).filter(|&n| !self.supply.is_large_run(n)));
        let later = pool::map(&more, self.lab.jobs, |&run| {
            if start.elapsed() > MORE_TIME {
                return None;
            }
            let failure = self.run(Stage::Search, run).unwrap_or_default();
            failure.filter(|failure| failure.trial.outcome.verdict != Verdict::Time)
        });
        let mut failures = vec![first];
        failures.extend(later.into_iter().flatten());
        let trials = Vec::from_iter(failures.iter().map(|failure| &*failure.trial));
        if lock(&self.stats).compared == 0 && self.lab.suspects_reference(&trials)? {
            return Err(Notice::Suspect(self.lab.cast.references[0].program.source.clone()).into());
        }
        Ok(failures.into_iter().min_by_key(|failure| failure.trial.input.bytes))
    }

    /// Runs every large fixed input and every shape once, and then mixed shapes for `extra` time.
    pub fn largest(&self, extra: Duration) -> Result<Option<Failure>> {
        let start = Instant::now();
        let fixed = self.supply.fixed(Stage::Largest).len();
        let shapes = if self.lab.cast.own_generator.is_some() { LARGEST_SHAPES } else { 0 };
        let is_over = |run: usize| {
            let cannot_be_made = run >= fixed && lock(&self.stats).largest_was_not_made();
            cannot_be_made || run >= fixed + shapes && start.elapsed() >= extra
        };
        self.first_failure(Stage::Largest, fixed + 2 * shapes, &is_over)
    }

    fn first_failure(
        &self,
        stage: Stage,
        runs: usize,
        is_over: &(dyn Fn(usize) -> bool + Sync),
    ) -> Result<Option<Failure>> {
        let stop = pool::find_first(runs, self.lab.jobs, |run| {
            if is_over(run) {
                return Some(Stop::OutOfTime);
            }
            match self.run(stage, run) {
                Ok(failure) => failure.map(Stop::Failed),
                Err(error) => Some(Stop::Error(error)),
            }
        });
        match stop {
            Some((_, Stop::Failed(failure))) => Ok(Some(failure)),
            Some((run, Stop::Error(error))) => {
                Err(error.context(format!("run {} of --seed {}", run + 1, self.seed)))
            }
            Some((_, Stop::OutOfTime)) | None => Ok(None),
        }
    }

    /// One run. It gives `None` unless the solver failed.
    fn run(&self, stage: Stage, run: usize) -> Result<Option<Failure>> {
        let Some(input) = self.input(stage, run)? else { return Ok(None) };
        let bytes = input.bytes;
        let size = match &input.origin {
            Origin::Choices(plan) => Some(plan.size),
            Origin::Elsewhere(_) => None,
        };
        let is_own_input = size.is_some();
        let reference = match stage {
            Stage::Largest if !is_own_input => Some(Patience::Full),
            Stage::Largest if lock(&self.stats).reference_was_slow => None,
            _ => Some(Patience::Short),
        };
        let method = Method { reference, is_thorough: stage == Stage::Largest };
        let report = self.lab.test(input, method)?;

        let mut stats = lock(&self.stats);
        if let (true, Some(size)) = (report.reference_was_slow, size) {
            stats.reference_was_slow = true;
            self.supply.limit_size((size / 2).max(1));
        }
        match report.tried {
            Tried::Failed(trial) => return Ok(Some(Failure { stage, run, trial })),
            // At the real bounds, a brute force may well crash. Then we go on without it.
            Tried::Doubtful(Notice::ReferenceFailed(..))
                if stage == Stage::Largest && is_own_input =>
            {
                stats.reference_was_slow = true;
                drop(stats);
                return self.run(stage, run);
            }
            Tried::Doubtful(notice) if self.lab.is_users_fault(&notice, is_own_input) => {
                return Err(notice.into());
            }
            Tried::Doubtful(notice) => stats.doubt(notice),
            Tried::Passed { usage, was_compared } => stats.pass(bytes, usage, was_compared),
        }
        (self.lab.progress)(Progress::Running { stage, runs: stats.count_run(stage) });
        Ok(None)
    }

    /// `None` if a generator failed in a way that only costs this run.
    fn input(&self, stage: Stage, run: usize) -> Result<Option<Input>> {
        let is_generated = run >= self.supply.fixed(stage).len();
        let failure: ToolError = match self.supply.input(stage, run) {
            Ok(input) => {
                if is_generated {
                    lock(&self.stats).note_generated(&input.file.path)?;
                }
                return Ok(Some(input));
            }
            Err(error) => error.downcast()?,
        };
        let is_own = is_generated && self.lab.cast.own_generator.is_some();
        let mut stats = lock(&self.stats);
        if !is_own {
            stats.doubt(Notice::GeneratorFailed(failure));
        } else if !failure.is_limit() || stats.runs == 0 {
            return Err(failure.into());
        } else if stage == Stage::Largest {
            stats.doubt(Notice::LargestNotMade(failure));
        } else {
            self.supply.stay_below(run);
            stats.doubt(Notice::GeneratorFailed(failure));
        }
        Ok(None)
    }
}
