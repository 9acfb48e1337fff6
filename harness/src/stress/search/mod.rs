//! Shares the budget among the sources, and tries their inputs in batches.
//!
//! The results of a batch count in their order, up to the first failure, and a source learns of
//! them only between batches. So the number of jobs does not change the result.

mod batch;
mod improve;
mod stats;
#[cfg(test)]
mod tests;

pub use batch::Machine;
pub use improve::improve;
pub use stats::Stats;

use std::time::Duration;

use anyhow::{Context, Result};

use super::blame::{Trial, Tried};
use super::inputs::{Feedback, InputSource, Name, Stage, Strain};
use super::progress::Progress;
use batch::{Batch, Ran};

/// A pass means little with fewer small inputs compared than this.
pub const ENOUGH_COMPARED: usize = 200;
const RUNS_AFTER_A_RISE: usize = 12;
/// How far past the budget we go for the largest inputs, and for enough comparisons.
const OVERTIME_FOR_LARGEST: Duration = Duration::from_secs(5);
const OVERTIME_FOR_COMPARING: Duration = Duration::from_secs(20);

pub struct Budget {
    pub runs: usize,
    /// `None` if only the number of runs counts.
    pub time: Option<Duration>,
}

pub struct Search<'a> {
    machine: &'a dyn Machine,
    sources: &'a [Box<dyn InputSource + 'a>],
    seed: u64,
    budget: &'a Budget,
    pub stats: Stats,
    /// For each stage and each source, how many of its inputs were tried.
    given: [Vec<usize>; 3],
    /// For each stage, the source whose turn it is.
    turn: [usize; 3],
    /// On each stage. Waiting for a source to be built does not count.
    spent: [Duration; 3],
}

/// A run in which the solver failed.
pub struct Failure {
    pub stage: Stage,
    /// Counted from 0, within the stage.
    pub run: usize,
    pub trial: Box<Trial>,
}

/// Which inputs a batch may have, and for how long.
#[derive(Clone, Copy, PartialEq)]
enum Take {
    Required,
    /// At most this many, while the budget lasts.
    AtMost(usize),
    /// Any, for some time after the budget.
    Overtime,
    /// Any, whatever the budget says.
    Extra,
}

const ANY: Take = Take::AtMost(usize::MAX);

impl<'a> Search<'a> {
    pub fn new(
        machine: &'a dyn Machine,
        sources: &'a [Box<dyn InputSource + 'a>],
        seed: u64,
        budget: &'a Budget,
    ) -> Self {
        let given = std::array::from_fn(|_| vec![0; sources.len()]);
        let (stats, turn, spent) = Default::default();
        Self { machine, sources, seed, budget, stats, given, turn, spent }
    }

    /// Goes on from where it stopped.
    pub fn find_failure(&mut self) -> Result<Option<Failure>> {
        let mut stop = self.run_all(Stage::Cases, Take::Required)?;
        for step in [
            Self::first_look,
            Self::spend_the_budget,
            Self::finish_required,
            Self::follow_a_rise,
            Self::compare_enough,
        ] {
            if stop.is_none() && self.budget.runs > 0 {
                stop = step(self)?;
            }
        }
        Ok(stop)
    }

    /// A solver that is too slow, or that overflows, often shows it on the first large inputs.
    fn first_look(&mut self) -> Result<Option<Failure>> {
        let mut stop = self.run_all(Stage::Small, Take::Required)?;
        for (stage, take) in [(Stage::Small, ANY), (Stage::Largest, Take::AtMost(2))] {
            if stop.is_none()
                && let Some(batch) = self.batch_in_turn(stage, take)?
            {
                stop = self.run_batch(&batch)?;
            }
        }
        Ok(stop)
    }

    /// The stage that is furthest behind its share of the time goes next.
    fn spend_the_budget(&mut self) -> Result<Option<Failure>> {
        let small = if self.machine.can_compare()? { 0.4 } else { 0.15 };
        let mut stages = vec![Stage::Small];
        stages.extend(self.budget.time.map(|_| Stage::Largest));
        loop {
            let largest = if self.stats.are_largest_tiny() { 0.1 } else { 0.6 };
            let share = |stage| if stage == Stage::Small { small } else { largest };
            stages.sort_by_key(|&stage| self.spent[stage as usize].div_f64(share(stage)));
            let Some(&stage) = stages.first() else { return Ok(None) };
            let Some(batch) = self.batch_in_turn(stage, ANY)? else {
                stages.remove(0);
                continue;
            };
            if let Some(stop) = self.run_batch(&batch)? {
                return Ok(Some(stop));
            }
        }
    }

    fn finish_required(&mut self) -> Result<Option<Failure>> {
        let stop = self.run_all(Stage::Largest, Take::Required)?;
        for (source, &given) in self.sources.iter().zip(&self.given[Stage::Largest as usize]) {
            let has_more = stop.is_none() && given < source.offer(Stage::Largest).required;
            self.stats.was_cut_short |= has_more && source.prepare(Stage::Largest)?;
        }
        Ok(stop)
    }

    /// Where one shape makes the solver far slower, the next ones may take it over the limit.
    fn follow_a_rise(&mut self) -> Result<Option<Failure>> {
        let is_rising = |stats: &Stats| {
            stats.last_rise.is_some_and(|run| stats.largest_runs < run + RUNS_AFTER_A_RISE)
        };
        while self.budget.time.is_some()
            && is_rising(&self.stats)
            && let Some(batch) = self.batch_in_turn(Stage::Largest, Take::Overtime)?
        {
            if let Some(failure) = self.run_batch(&batch)? {
                return Ok(Some(failure));
            }
        }
        Ok(None)
    }

    fn compare_enough(&mut self) -> Result<Option<Failure>> {
        // If so many quick runs went unchecked, more of them will not help.
        let is_worth_it = |stats: &Stats| {
            stats.small_compared < ENOUGH_COMPARED
                && stats.runs < 5 * ENOUGH_COMPARED
                && stats.doubt.is_none()
        };
        while self.machine.can_compare()?
            && is_worth_it(&self.stats)
            && let Some(batch) = self.batch_in_turn(Stage::Small, Take::Overtime)?
        {
            if let Some(stop) = self.run_batch(&batch)? {
                return Ok(Some(stop));
            }
        }
        self.stats.has_compared_too_few =
            self.stats.small_compared < ENOUGH_COMPARED && self.stats.runs < self.budget.runs;
        Ok(None)
    }

    fn time_left(&self, stage: Stage, take: Take) -> Duration {
        let overtime = match take {
            Take::AtMost(_) => Duration::ZERO,
            Take::Overtime if stage == Stage::Small => OVERTIME_FOR_COMPARING,
            Take::Required | Take::Overtime => OVERTIME_FOR_LARGEST,
            Take::Extra => Duration::MAX,
        };
        let spent = self.spent[Stage::Small as usize] + self.spent[Stage::Largest as usize];
        match self.budget.time {
            Some(time) if stage != Stage::Cases => {
                time.saturating_add(overtime).saturating_sub(spent)
            }
            _ => Duration::MAX,
        }
    }

    fn run_all(&mut self, stage: Stage, take: Take) -> Result<Option<Failure>> {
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

    fn next_batch(&self, source: usize, stage: Stage, take: Take) -> Result<Option<Batch>> {
        let offer = self.sources[source].offer(stage);
        let first = self.given[stage as usize][source];
        let first_run: usize = self.given[stage as usize].iter().sum();
        let runs_left =
            self.budget.runs.saturating_sub(if stage == Stage::Small { first_run } else { 0 });
        let most = match take {
            Take::Required => offer.required.saturating_sub(first),
            Take::AtMost(most) => most.min(runs_left),
            Take::Overtime => runs_left,
            Take::Extra => usize::MAX,
        };
        let count = most.min(offer.batch).min(offer.total - first);
        let time = self.time_left(stage, take);
        if count == 0 || time.is_zero() {
            return Ok(None);
        }
        let is_validator = matches!(self.sources[source].name(), Name::Validator(_));
        self.machine.show(if is_validator { Progress::Planning } else { Progress::Building });
        let batch = Batch { source, stage, first, first_run, count, time };
        Ok(self.sources[source].prepare(stage)?.then_some(batch))
    }

    fn run_batch(&mut self, batch: &Batch) -> Result<Option<Failure>> {
        let Batch { source, stage, .. } = *batch;
        let start = self.machine.now();
        let results = batch.run(self.machine, &*self.sources[source]);
        self.spent[stage as usize] += self.machine.now() - start;
        self.given[stage as usize][source] += results.len();
        let mut feedback = Vec::new();
        for (index, ran) in results.into_iter().enumerate() {
            let (number, run) = (batch.first + index, batch.first_run + index);
            let place = || format!("run {} of --seed {}", run + 1, self.seed);
            let Some(ran) = (if stage == Stage::Cases { ran? } else { ran.with_context(place)? })
            else {
                continue;
            };
            let has_passed = matches!(ran.tried, Tried::Passed { .. });
            feedback.push(Feedback { number, has_passed, strain: ran.strain });
            if let Some(stop) = self.record(ran, stage, run) {
                return Ok(Some(stop));
            }
        }
        self.sources[source].learn(stage, &feedback);
        Ok(None)
    }

    fn record(&mut self, ran: Ran, stage: Stage, run: usize) -> Option<Failure> {
        let stats = &mut self.stats;
        stats.reference_was_slow |= ran.strain == Strain::Slow;
        if let Some((digest, is_blank)) = ran.generated {
            stats.note_generated(digest, is_blank);
        }
        match ran.tried {
            Tried::Failed(trial) => return Some(Failure { stage, run, trial }),
            Tried::Passed { input, usage, verdict } => stats.pass(*input, usage, verdict, stage),
            Tried::Dropped | Tried::Slow(_) => {}
            // Another input may yet show a failure that is sure.
            Tried::Doubtful(trial) => stats.add_doubt(trial),
        }
        stats.count_run(stage);
        None
    }
}
