//! Shares the budget among the sources, and tries their inputs in batches.
//!
//! A source learns of its results only between batches, and the first failure in a batch counts.
//! So the number of jobs does not change the result.

use std::collections::HashSet;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::blame::{self, Strain, Trial, Tried};
use super::helper::Owner;
use super::input::{Legality, Stage};
use super::notice::Notice;
use super::source::{Feedback, InputSource};
use super::stats::Stats;
use super::tester::Tester;
use super::{Budget, Progress};
use crate::judge::verdict::Verdict;
use crate::util::files;
use crate::util::pool::{self, lock};

/// After a failure, this many more runs look for a smaller one, for this long at most.
const MORE_RUNS: usize = 100;
const MORE_TIME: Duration = Duration::from_secs(3);

pub struct Search<'a> {
    tester: &'a Tester<'a>,
    sources: &'a [Box<dyn InputSource + 'a>],
    seed: u64,
    budget: &'a Budget,
    stats: Mutex<Stats>,
    /// For each stage and each source, how many inputs it has given.
    given: [Vec<usize>; 3],
    closed: Option<usize>,
    /// Waiting for a build does not count.
    spent: Duration,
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

/// How far a step of the search goes.
#[derive(Clone, Copy, PartialEq)]
enum Until {
    RequiredDone,
    /// One batch of at most this many inputs.
    Once(usize),
    /// Until this part of the budget's time is spent.
    Share(f64),
    /// One batch, whatever the budget says.
    Extra,
}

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
        Self { tester, sources, seed, budget, stats, given, closed: None, spent: Duration::ZERO }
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
        let small_share = if self.tester.programs.can_compare()? { 0.55 } else { 0.2 };
        let steps = [
            (Stage::Cases, Until::RequiredDone),
            (Stage::Small, Until::RequiredDone),
            (Stage::Small, Until::Once(usize::MAX)),
            // A solver that is too slow, or that overflows, shows it on the first large input.
            (Stage::Largest, Until::Once(1)),
            (Stage::Small, Until::Share(small_share)),
            (Stage::Largest, Until::RequiredDone),
            (Stage::Largest, Until::Share(1.0)),
            (Stage::Small, Until::Share(1.0)),
        ];
        let steps = if self.budget.runs == 0 { &steps[..1] } else { &steps };
        for &(stage, until) in steps {
            match self.step(stage, until)? {
                Some(Stop::Failed(failure)) => return self.improve(failure).map(Some),
                Some(Stop::Doubt) => break,
                None => {}
            }
        }
        Ok(None)
    }

    /// The sources take turns, a batch each.
    fn step(&mut self, stage: Stage, until: Until) -> Result<Option<Stop>> {
        let deadline = match (until, self.budget.time) {
            (Until::Share(share), Some(time)) => time.mul_f64(share),
            // With no limit on time, only the number of small runs can end a step.
            (Until::Share(_), None) if stage == Stage::Largest => return Ok(None),
            _ => Duration::MAX,
        };
        loop {
            let mut has_run = false;
            for source in 0..self.sources.len() {
                if self.spent >= deadline {
                    return Ok(None);
                }
                let Some(batch) = self.next_batch(source, stage, until)? else { continue };
                let stop = self.run_batch(&batch, deadline)?;
                if stop.is_some() || matches!(until, Until::Once(_)) {
                    return Ok(stop);
                }
                has_run = true;
            }
            if !has_run {
                return Ok(None);
            }
        }
    }

    fn next_batch(&mut self, source: usize, stage: Stage, until: Until) -> Result<Option<Batch>> {
        let offer = self.sources[source].offer(stage);
        let given = &mut self.given[stage as usize];
        let first = given[source];
        let runs: usize = given.iter().sum();
        let runs_left =
            self.budget.runs.saturating_sub(if stage == Stage::Small { runs } else { 0 });
        let count = match until {
            Until::RequiredDone => offer.required.saturating_sub(first),
            Until::Once(most) => (offer.total - first).min(most).min(runs_left),
            Until::Share(_) => (offer.total - first).min(runs_left),
            Until::Extra => offer.total - first,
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

    fn run_batch(&mut self, batch: &Batch, deadline: Duration) -> Result<Option<Stop>> {
        let start = Instant::now();
        let feedback = Mutex::new(Vec::new());
        let stop = pool::find_first(batch.turns.len(), self.tester.jobs, |index| {
            let is_late = self.spent + start.elapsed() >= deadline;
            if is_late && batch.turns[index].0 >= batch.required {
                return None;
            }
            self.run(batch, batch.turns[index], &feedback).transpose()
        });
        self.spent += start.elapsed();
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
        let is_ours = input.legality == Legality::Unknown;
        let (tried, strain) = blame::try_input(self.tester, input, stage)?;
        let mut stats = lock(&self.stats);
        stats.reference_was_slow |= strain == Strain::Slow;
        match tried {
            Tried::Failed(trial) => {
                return Ok(Some(Stop::Failed(Failure { source, stage, run, trial })));
            }
            Tried::Passed { input, usage, verdict } => {
                lock(feedback).push(Feedback { number, usage, strain });
                stats.pass(*input, usage, verdict, stage);
            }
            // That our own guess was illegal is nothing that the user needs to know.
            Tried::Illegal(_) if is_ours => {}
            Tried::Illegal(notice) => self.tester.programs.session.warn(notice),
            Tried::Doubtful(doubt) => {
                let is_the_users = doubt.owner != Owner::TestcaseAc;
                stats.add_doubt(doubt, bytes);
                if is_the_users {
                    return Ok(Some(Stop::Doubt));
                }
            }
        }
        (self.tester.progress)(Progress::Running { stage, runs: stats.count_run(stage) });
        Ok(None)
    }

    /// Looks for a better counterexample than the first one.
    fn improve(&mut self, first: Failure) -> Result<Failure> {
        let input = &first.trial.input;
        let verdict = first.trial.attempt.outcome.verdict;
        // An input that grew until it exceeded a limit exceeds it only just, and would be a flaky case.
        let is_marginal = matches!(verdict, Verdict::Time | Verdict::Memory)
            && first.stage == Stage::Small
            && input.bytes > 8 << 10;
        if is_marginal
            && let Ok(Some(Stop::Failed(large))) = self.step(Stage::Largest, Until::RequiredDone)
        {
            return Ok(if large.trial.input.legality == Legality::Unknown { first } else { large });
        }
        // A short list of choices shrinks well from wherever it starts.
        let is_short = (1..=50).contains(&input.choices().len());
        if first.stage == Stage::Cases || verdict == Verdict::Time || is_short || is_marginal {
            return Ok(first);
        }
        let later = self.more_failures();
        if lock(&self.stats).compared == 0 {
            self.check_for_a_broken_reference(&later)?;
        }
        // BOJ's tests are more likely to hold an input that we did not make ourselves.
        let rank = |failure: &Failure| {
            (failure.trial.input.legality == Legality::Unknown, failure.trial.input.bytes)
        };
        Ok(later
            .into_iter()
            .fold(first, |best, next| if rank(&next) < rank(&best) { next } else { best }))
    }

    /// The failures in the next small runs. Errors only cost their run, since one failure is sure.
    fn more_failures(&mut self) -> Vec<Failure> {
        let start = Instant::now();
        let mut failures = Vec::new();
        let mut runs = 0;
        let sources = (0..self.sources.len()).cycle().take(MORE_RUNS * self.sources.len());
        for source in sources.take_while(|_| start.elapsed() < MORE_TIME) {
            // A source that has not begun may need a long build.
            let has_begun = self.given.iter().any(|given| given[source] > 0);
            if runs >= MORE_RUNS || !has_begun {
                continue;
            }
            let Ok(Some(batch)) = self.next_batch(source, Stage::Small, Until::Extra) else {
                continue;
            };
            runs += batch.turns.len();
            let stops = pool::map(&batch.turns, self.tester.jobs, |&turn| {
                (start.elapsed() < MORE_TIME).then(|| self.run(&batch, turn, &Mutex::default()))
            });
            for stop in stops.into_iter().flatten().flatten().flatten() {
                if let Stop::Failed(failure) = stop {
                    failures.push(failure);
                }
            }
        }
        failures.retain(|failure| failure.trial.attempt.outcome.verdict != Verdict::Time);
        failures
    }

    /// Fails if the only reference is unproven, and gave one answer to all these inputs.
    fn check_for_a_broken_reference(&self, failures: &[Failure]) -> Result<()> {
        let programs = self.tester.programs;
        let Some(reference) = programs.first_reference()? else { return Ok(()) };
        let mut inputs = HashSet::new();
        let mut answers = HashSet::new();
        for Failure { trial, .. } in failures {
            let is_wrong = trial.attempt.outcome.verdict == Verdict::Wrong;
            let Some(answer) = trial.answer.as_ref().filter(|_| is_wrong) else { return Ok(()) };
            inputs.insert(files::digest(&trial.input.file.path)?);
            answers.insert(files::digest(&answer.path)?);
        }
        let is_constant = failures.len() >= 7 && answers.len() == 1 && inputs.len() > 1;
        if is_constant && programs.is_unproven(reference) {
            return Err(Notice::Suspect(reference.program.source.clone()).into());
        }
        Ok(())
    }
}
