//! Shares the budget among the sources, and tries their inputs in batches.
//!
//! A source learns of its results only between batches, and the first failure in a batch counts.
//! So the number of jobs does not change the result.

mod improve;
mod stats;

pub use stats::Stats;

use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::blame::{self, Tester, Trial, Tried};
use super::inputs::{Feedback, InputSource, Stage, Strain};
use super::progress::Progress;
use crate::helpers::Owner;
use crate::util::pool::{self, lock};

pub struct Budget {
    pub runs: usize,
    /// `None` if only the number of runs counts.
    pub time: Option<Duration>,
    pub goal: Goal,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Goal {
    AnyFailure,
    /// One of the problem's cases is known to fail, so no other input is tried.
    OnlyCases,
    /// After a failure on an input that we made ourselves, the other sources go on.
    LikelyFailure,
}

pub struct Search<'a> {
    tester: &'a Tester<'a>,
    sources: &'a [Box<dyn InputSource + 'a>],
    seed: u64,
    budget: &'a Budget,
    stats: Mutex<Stats>,
    /// For each stage and each source, how many inputs it has given.
    given: [Vec<usize>; 3],
    /// For each stage, the source whose turn it is.
    turn: [usize; 3],
    closed: Option<usize>,
    /// On each stage. Waiting for a source to be built does not count.
    spent: [Duration; 3],
}

/// A run in which the solver failed.
pub struct Failure {
    pub source: usize,
    pub stage: Stage,
    /// Counted from 0, within the stage.
    pub run: usize,
    pub trial: Box<Trial>,
}

/// One source's next inputs.
struct Batch {
    source: usize,
    stage: Stage,
    /// Each input's number within its source, and within its stage.
    turns: Vec<(usize, usize)>,
    /// Inputs with a lower number are tried even after the budget has ended.
    required: usize,
}

/// Which inputs a batch may have.
#[derive(Clone, Copy, PartialEq)]
enum Take {
    Required,
    /// At most this many, while the budget lasts.
    AtMost(usize),
    /// Whatever the budget says.
    Extra,
}

const ANY: Take = Take::AtMost(usize::MAX);

/// Why the search ends.
enum Stop {
    Failed(Failure),
    /// One of the user's own helpers is in doubt.
    Doubt,
}

impl<'a> Search<'a> {
    pub fn new(
        tester: &'a Tester<'a>,
        sources: &'a [Box<dyn InputSource + 'a>],
        seed: u64,
        budget: &'a Budget,
    ) -> Self {
        let given = std::array::from_fn(|_| vec![0; sources.len()]);
        let stats = Mutex::default();
        Self {
            tester,
            sources,
            seed,
            budget,
            stats,
            given,
            turn: [0; 3],
            closed: None,
            spent: [Duration::ZERO; 3],
        }
    }

    pub fn into_stats(self) -> Stats {
        std::mem::take(&mut lock(&self.stats))
    }

    /// Takes no more inputs from this source.
    pub fn close_source(&mut self, source: usize) {
        self.closed = Some(source);
    }

    /// Goes on from where it stopped.
    pub fn find_failure(&mut self) -> Result<Option<Failure>> {
        match self.find_stop()? {
            Some(Stop::Failed(failure)) => self.improve(failure).map(Some),
            _ => Ok(None),
        }
    }

    fn find_stop(&mut self) -> Result<Option<Stop>> {
        let small_share = if self.tester.programs.can_compare()? { 0.4 } else { 0.15 };
        let mut stop = self.run_all(Stage::Cases, Take::Required)?;
        if stop.is_some() || self.budget.runs == 0 || self.budget.goal == Goal::OnlyCases {
            return Ok(stop);
        }
        stop = self.run_all(Stage::Small, Take::Required)?;
        // A solver that is too slow, or that overflows, often shows it on the first large input.
        for (stage, take) in [(Stage::Small, ANY), (Stage::Largest, Take::AtMost(1))] {
            if stop.is_none()
                && let Some(batch) = self.batch_in_turn(stage, take)?
            {
                stop = self.run_batch(&batch)?;
            }
        }

        // The stage that is furthest behind its share of the time goes next.
        let mut shares = vec![(Stage::Small, small_share)];
        if self.budget.time.is_some() {
            shares.push((Stage::Largest, 0.6));
        }
        while stop.is_none() && !self.time_left().is_zero() {
            shares.sort_by_key(|&(stage, share)| self.spent[stage as usize].div_f64(share));
            let Some(&(stage, _)) = shares.first() else { break };
            match self.batch_in_turn(stage, ANY)? {
                Some(batch) => stop = self.run_batch(&batch)?,
                None => _ = shares.remove(0),
            }
        }
        if stop.is_some() { Ok(stop) } else { self.run_all(Stage::Largest, Take::Required) }
    }

    fn time_left(&self) -> Duration {
        self.budget.time.map_or(Duration::MAX, |time| time.saturating_sub(self.spent.iter().sum()))
    }

    fn run_all(&mut self, stage: Stage, take: Take) -> Result<Option<Stop>> {
        while let Some(batch) = self.batch_in_turn(stage, take)? {
            if let Some(stop) = self.run_batch(&batch)? {
                return Ok(Some(stop));
            }
        }
        Ok(None)
    }

    /// The sources take turns, a batch each.
    fn batch_in_turn(&mut self, stage: Stage, take: Take) -> Result<Option<Batch>> {
        for _ in self.sources {
            let source = self.turn[stage as usize];
            self.turn[stage as usize] = (source + 1) % self.sources.len();
            if let Some(batch) = self.next_batch(source, stage, take)? {
                return Ok(Some(batch));
            }
        }
        Ok(None)
    }

    fn next_batch(&mut self, source: usize, stage: Stage, take: Take) -> Result<Option<Batch>> {
        let offer = self.sources[source].offer(stage);
        let given = &mut self.given[stage as usize];
        let first = given[source];
        let runs: usize = given.iter().sum();
        let runs_left =
            self.budget.runs.saturating_sub(if stage == Stage::Small { runs } else { 0 });
        let count = match take {
            Take::Required => offer.required.saturating_sub(first),
            Take::AtMost(most) => (offer.total - first).min(most).min(runs_left),
            Take::Extra => offer.total - first,
        };
        let count = count.min(offer.batch);
        if count == 0 || self.closed == Some(source) {
            return Ok(None);
        }
        (self.tester.progress)(Progress::Building);
        if !self.sources[source].prepare(stage)? {
            return Ok(None);
        }
        given[source] += count;
        let turns = (first..first + count).zip(runs..).collect();
        Ok(Some(Batch { source, stage, turns, required: offer.required }))
    }

    fn run_batch(&mut self, batch: &Batch) -> Result<Option<Stop>> {
        let start = Instant::now();
        let time_left = self.time_left();
        let feedback = Mutex::new(Vec::new());
        let stop = pool::find_first(batch.turns.len(), self.tester.jobs, |index| {
            let is_late = start.elapsed() >= time_left;
            if is_late && batch.turns[index].0 >= batch.required {
                return None;
            }
            self.run(batch, batch.turns[index], &feedback).transpose()
        });
        self.spent[batch.stage as usize] += start.elapsed();
        let mut feedback = std::mem::take(&mut *lock(&feedback));
        feedback.sort_by_key(|feedback: &Feedback| feedback.number);
        self.sources[batch.source].learn(batch.stage, &feedback);
        let Some((index, stop)) = stop else { return Ok(None) };
        let place = || format!("run {} of --seed {}", batch.turns[index].1 + 1, self.seed);
        if batch.stage == Stage::Cases { stop } else { stop.with_context(place) }.map(Some)
    }

    fn run(
        &self,
        batch: &Batch,
        (number, run): (usize, usize),
        feedback: &Mutex<Vec<Feedback>>,
    ) -> Result<Option<Stop>> {
        let Batch { source, stage, .. } = *batch;
        let Some(input) = self.sources[source].input(stage, number)? else { return Ok(None) };
        if stage == Stage::Small && number >= batch.required {
            lock(&self.stats).note_generated(&input.file.path)?;
        }
        let bytes = input.bytes;
        let (tried, strain) = blame::try_input(self.tester, input, stage)?;
        let mut stats = lock(&self.stats);
        stats.reference_was_slow |= strain == Strain::Slow;
        let has_passed = matches!(tried, Tried::Passed { .. });
        match tried {
            Tried::Failed(trial) => {
                return Ok(Some(Stop::Failed(Failure { source, stage, run, trial })));
            }
            Tried::Passed { input, usage, verdict } => stats.pass(*input, usage, verdict, stage),
            Tried::Dropped => {}
            Tried::Doubtful(doubt) => {
                let is_the_users = doubt.owner != Owner::TestcaseAc;
                stats.add_doubt(doubt, bytes);
                if is_the_users {
                    return Ok(Some(Stop::Doubt));
                }
            }
        }
        lock(feedback).push(Feedback { number, has_passed, strain });
        (self.tester.progress)(Progress::Running { stage, runs: stats.count_run(stage) });
        Ok(None)
    }
}
