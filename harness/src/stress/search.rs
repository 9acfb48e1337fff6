//! The two stages of a stress test: many inputs of growing size, and then the largest ones.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::inputs::{Fixed, Input, Origin, Plan};
use super::notice::Notice;
use super::reference::Patience;
use super::schedule::{self, LARGEST_SHAPES, mix};
use super::stats::Stats;
use super::trial::{Lab, Method, Trial, Tried};
use super::{Progress, Stage};
use crate::build::foreign::Language;
use crate::judge::verdict::Verdict;
use crate::run::{Program, ToolFailure};
use crate::util::files;
use crate::util::pool::{self, lock};

/// After a failure, this many more runs look for a smaller one.
const MORE_RUNS: usize = 100;

pub struct Search<'a> {
    lab: &'a Lab<'a>,
    seed: u64,
    small: Vec<&'a Fixed>,
    large: Vec<&'a Fixed>,
    /// Quick generators are in here several times, so that a slow one does not take all the time.
    generators: Vec<&'a Program>,
    /// The reference was slow on a size above this.
    size_limit: AtomicU64,
    pub stats: Mutex<Stats>,
}

/// A failure, with the number of its run, counted from 0.
pub type Found = Option<(Stage, usize, Box<Trial>)>;

/// Why a stage ends before its last run.
enum Stop {
    OutOfTime,
    Failed(Box<Trial>),
}

impl<'a> Search<'a> {
    pub fn new(lab: &'a Lab<'a>, seed: u64) -> Self {
        let (large, small) = lab.cast.fixed.iter().partition(|fixed| fixed.is_large());
        let is_quick =
            |program: &&Program| Language::of(&program.source).is_some_and(Language::is_native);
        let all = &lab.cast.generators;
        let generators =
            all.iter().chain((0..3).flat_map(|_| all.iter().filter(is_quick))).collect();
        // With nothing to compare, large inputs are left to the largest stage.
        let size_limit = if lab.cast.can_compare() { u64::MAX } else { 1000 };
        Self {
            lab,
            seed,
            small,
            large,
            generators,
            size_limit: size_limit.into(),
            stats: Mutex::default(),
        }
    }

    pub fn has_largest_stage(&self) -> bool {
        self.lab.cast.own_generator.is_some() || !self.large.is_empty()
    }

    /// Each input depends only on the seed and the run's number, and the lowest failing run counts.
    /// So the number of jobs does not change the result.
    pub fn grow(&self, runs: usize, time: Duration) -> Result<Found> {
        let start = Instant::now();
        let is_endless = self.lab.cast.own_generator.is_some() || !self.generators.is_empty();
        let runs = if is_endless { runs } else { runs.min(self.small.len()) };
        let found = self.first_failure(Stage::Search, runs, &|run| {
            (run > 0 && start.elapsed() > time).then_some(Stop::OutOfTime)
        })?;
        let Some((stage, run, trial)) = found else { return Ok(None) };
        // A short list of choices shrinks well from wherever it starts.
        let is_short =
            matches!(&trial.input.origin, Origin::Choices(plan) if plan.choices.len() <= 50);
        if is_short || trial.outcome.verdict == Verdict::Time {
            return Ok(Some((stage, run, trial)));
        }
        let end = if is_endless { run + 1 + MORE_RUNS } else { runs };
        self.smallest_failure(run, trial, end)
    }

    fn smallest_failure(&self, run: usize, trial: Box<Trial>, end: usize) -> Result<Found> {
        let (start, more) =
            (Instant::now(), Vec::from_iter((run + 1..end).filter(|&run| !self.is_large_run(run))));
        let results = pool::map(&more, self.lab.jobs, |&run| {
            let trial = (start.elapsed() < Duration::from_secs(3))
                .then(|| self.run(Stage::Search, run).ok())
                .flatten()
                .flatten();
            Some((run, *trial.filter(|trial| trial.outcome.verdict != Verdict::Time)?))
        });
        let (runs, mut trials): (Vec<usize>, Vec<Trial>) =
            [(run, *trial)].into_iter().chain(results.into_iter().flatten()).unzip();
        if lock(&self.stats).compared == 0 && self.lab.suspects_reference(&trials)? {
            return Err(Notice::Suspect(self.lab.cast.references[0].program.source.clone()).into());
        }
        let best = (0..trials.len()).min_by_key(|&index| trials[index].input.bytes).unwrap_or(0);
        Ok(Some((Stage::Search, runs[best], Box::new(trials.swap_remove(best)))))
    }

    fn is_large_run(&self, run: usize) -> bool {
        self.lab.cast.own_generator.is_some()
            && schedule::is_large(run.saturating_sub(self.small.len()))
    }

    /// Runs every large fixed input and every shape once, and then mixed shapes for `extra` time.
    pub fn largest(&self, extra: Duration) -> Result<Found> {
        let shapes = if self.lab.cast.own_generator.is_some() { LARGEST_SHAPES } else { 0 };
        let (start, required) = (Instant::now(), self.large.len() + shapes);
        let is_over = |run: usize| {
            let cannot_be_made = run >= self.large.len()
                && self.has_doubt(|notice| matches!(notice, Notice::LargestNotMade(_)));
            (cannot_be_made || run >= required && start.elapsed() >= extra)
                .then_some(Stop::OutOfTime)
        };
        self.first_failure(Stage::Largest, required + shapes, &is_over)
    }

    fn first_failure(
        &self,
        stage: Stage,
        runs: usize,
        is_over: &(dyn Fn(usize) -> Option<Stop> + Sync),
    ) -> Result<Found> {
        let stop = pool::find_first(runs, self.lab.jobs, |run| {
            is_over(run)
                .map(Ok)
                .or_else(|| self.run(stage, run).map(|trial| trial.map(Stop::Failed)).transpose())
        });
        match stop {
            Some((run, Ok(Stop::Failed(trial)))) => Ok(Some((stage, run, trial))),
            Some((run, Err(error))) => {
                Err(error.context(format!("run {} of --seed {}", run + 1, self.seed)))
            }
            _ => Ok(None),
        }
    }

    /// One run. It gives a trial only if the solver failed.
    fn run(&self, stage: Stage, run: usize) -> Result<Option<Box<Trial>>> {
        let Some(input) = self.input(stage, run)? else { return Ok(None) };
        let (bytes, is_generated) = (input.bytes, matches!(input.origin, Origin::Choices(_)));
        let origin = match &input.origin {
            Origin::Choices(plan) => Origin::Choices(Plan { choices: Vec::new(), ..*plan }),
            elsewhere => elsewhere.clone(),
        };
        let reference = match stage {
            Stage::Largest if !is_generated => Some(Patience::Full),
            Stage::Largest if lock(&self.stats).reference_was_slow => None,
            _ => Some(Patience::Short),
        };
        let report =
            self.lab.test(input, Method { reference, is_thorough: stage == Stage::Largest })?;
        let mut stats = lock(&self.stats);
        if let (true, Origin::Choices(plan)) = (report.reference_was_slow, &origin) {
            stats.reference_was_slow = true;
            self.size_limit.fetch_min((plan.size / 2).max(1), Relaxed);
        }
        *if stage == Stage::Search { &mut stats.runs } else { &mut stats.largest_runs } += 1;
        match report.tried {
            Tried::Failed(trial) => return Ok(Some(trial)),
            // At the real bounds, a brute force may well crash.
            Tried::Doubtful(Notice::ReferenceFailed(..))
                if stage == Stage::Largest && is_generated =>
            {
                (stats.reference_was_slow, stats.largest_runs) = (true, stats.largest_runs - 1);
                drop(stats);
                return self.run(stage, run);
            }
            Tried::Doubtful(notice) if self.lab.is_users_fault(&notice, &origin) => {
                return Err(notice.into());
            }
            Tried::Doubtful(notice) => stats.doubt(notice),
            Tried::Passed { usage, was_compared } => stats.pass(bytes, usage, was_compared, stage),
        }
        (self.lab.progress)(Progress::Running {
            stage,
            runs: if stage == Stage::Search { stats.runs } else { stats.largest_runs },
        });
        Ok(None)
    }

    /// `None` if a generator failed in a way that only costs this run.
    fn input(&self, stage: Stage, run: usize) -> Result<Option<Input>> {
        let (cast, fixed) =
            (self.lab.cast, if stage == Stage::Search { &self.small } else { &self.large });
        let number = run.saturating_sub(fixed.len());
        let input = match (fixed.get(run), &cast.own_generator) {
            (Some(fixed), _) => Input::from_fixed(fixed, cast.limits),
            (None, Some(generator)) => {
                let plan = match stage {
                    Stage::Search => {
                        schedule::growing(self.seed, number, self.size_limit.load(Relaxed))
                    }
                    Stage::Largest => schedule::largest(self.seed, number, cast.generator_uses_kit),
                };
                Input::from_plan(generator, &plan, cast.limits)
            }
            (None, None) => {
                let seed = (mix(self.seed, number) >> 33) as u32;
                Input::from_program(
                    self.generators[number % self.generators.len()],
                    Some(seed),
                    cast.limits,
                )
            }
        };
        let is_own = run >= fixed.len() && cast.own_generator.is_some();
        let notice = match input.map_err(|error| error.downcast::<ToolFailure>()) {
            Ok(input) => {
                self.note_variety(&input, run >= fixed.len())?;
                return Ok(Some(input));
            }
            Err(Err(error)) => return Err(error),
            Err(Ok(failure)) if !is_own => Notice::GeneratorFailed(failure),
            Err(Ok(failure)) if failure.fault.is_limit() && lock(&self.stats).runs > 0 => {
                self.size_limit
                    .fetch_min(schedule::growing(self.seed, number, u64::MAX).size / 4, Relaxed);
                if stage == Stage::Largest {
                    Notice::LargestNotMade(failure)
                } else {
                    Notice::GeneratorFailed(failure)
                }
            }
            Err(Ok(failure)) => return Err(failure.into()),
        };
        lock(&self.stats).doubt(notice);
        Ok(None)
    }

    /// A generator that prints nothing, or always the same, tests nothing.
    fn note_variety(&self, input: &Input, is_generated: bool) -> Result<()> {
        let mut stats = lock(&self.stats);
        if is_generated && stats.generated.len() < 2 {
            stats.generated.insert(files::digest(&input.file.path)?);
        }
        if is_generated && !stats.has_nonblank_input {
            stats.has_nonblank_input = !files::is_blank(&input.file.path)?;
        }
        Ok(())
    }

    fn has_doubt(&self, wanted: fn(&Notice) -> bool) -> bool {
        lock(&self.stats).doubts.iter().any(|(notice, _)| wanted(notice))
    }
}
