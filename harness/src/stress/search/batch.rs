//! Tries one source's next inputs side by side.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::Result;

use crate::stress::blame::{self, Tester, Trial, Tried};
use crate::stress::inputs::{Input, InputSource, Stage, Strain};
use crate::stress::progress::Progress;
use crate::util::files;
use crate::util::pool::{self, lock};

/// The programs and the clock that a search uses. The tests have their own.
pub trait Machine: Sync {
    fn now(&self) -> Instant;
    fn jobs(&self) -> usize;
    fn can_compare(&self) -> Result<bool>;
    fn try_input(&self, input: Input, stage: Stage) -> Result<(Tried, Strain)>;
    fn try_alone(&self, slow: Trial, stage: Stage) -> Result<Tried>;
    fn show(&self, progress: Progress);
}

pub struct Batch {
    pub source: usize,
    pub stage: Stage,
    /// The number of its first input within the source, and within the stage.
    pub first: usize,
    pub first_run: usize,
    pub count: usize,
    /// No input is begun after this.
    pub time: Duration,
}

/// What one input showed.
pub struct Ran {
    pub tried: Tried,
    pub strain: Strain,
    pub bytes: u64,
    /// For a small input that a generator made: its digest, and whether it is blank.
    pub generated: Option<(u64, bool)>,
}

impl Batch {
    /// The results in order, up to the first that ends the batch. `None` for an input that could not be made.
    pub fn run(&self, machine: &dyn Machine, source: &dyn InputSource) -> Vec<Result<Option<Ran>>> {
        let start = machine.now();
        let results = Mutex::new(Vec::new());
        let end = pool::find_first(self.count, machine.jobs(), |index| {
            if machine.now() - start >= self.time {
                return Some(());
            }
            let result = self.try_one(machine, source, index);
            let is_last = result.is_err()
                || matches!(result, Ok(Some(Ran { tried: Tried::Failed(_) | Tried::Slow(_), .. })));
            lock(&results).push((index, result));
            is_last.then_some(())
        });
        let mut results = std::mem::take(&mut *lock(&results));
        results.retain(|(index, _)| end.is_none_or(|(end, ())| *index <= end));
        results.sort_by_key(|(index, _)| *index);
        // The other jobs have ended, so a slow solver is timed once, and alone.
        let settle = |ran: Ran| match ran.tried {
            Tried::Slow(slow) => {
                machine.show(Progress::Timing { bytes: ran.bytes });
                Ok(Ran { tried: machine.try_alone(*slow, self.stage)?, ..ran })
            }
            _ => Ok(ran),
        };
        results.into_iter().map(|(_, result)| result?.map(settle).transpose()).collect()
    }

    pub fn try_one(
        &self,
        machine: &dyn Machine,
        source: &dyn InputSource,
        index: usize,
    ) -> Result<Option<Ran>> {
        machine.show(Progress::Running { stage: self.stage, run: self.first_run + index });
        let number = self.first + index;
        let Some(input) = source.input(self.stage, number)? else { return Ok(None) };
        let mut generated = None;
        if self.stage == Stage::Small && number >= source.offer(self.stage).required {
            generated =
                Some((files::digest(&input.file.path)?, files::is_blank(&input.file.path)?));
        }
        let bytes = input.bytes;
        let (tried, strain) = machine.try_input(input, self.stage)?;
        Ok(Some(Ran { tried, strain, bytes, generated }))
    }
}

impl Machine for Tester<'_> {
    fn now(&self) -> Instant {
        Instant::now()
    }

    fn jobs(&self) -> usize {
        self.jobs
    }

    fn can_compare(&self) -> Result<bool> {
        self.programs.can_compare()
    }

    fn try_input(&self, input: Input, stage: Stage) -> Result<(Tried, Strain)> {
        blame::try_input(self, input, stage)
    }

    fn try_alone(&self, slow: Trial, stage: Stage) -> Result<Tried> {
        blame::try_alone(self, slow, stage)
    }

    fn show(&self, progress: Progress) {
        (self.progress)(progress);
    }
}
