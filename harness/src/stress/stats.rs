//! What the runs of a stress test have shown so far.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use anyhow::Result;

use super::blame::Doubt;
use super::input::{Input, Stage};
use crate::judge::verdict::Verdict;
use crate::run::limits::Usage;
use crate::util::files;

/// An input that the solver passed, and what it used there.
pub type Record = Option<(Arc<Input>, Usage)>;

/// The problem's own cases are not counted.
#[derive(Default)]
pub struct Stats {
    pub runs: usize,
    pub largest_runs: usize,
    /// Of all those runs.
    pub compared: usize,
    /// Of the small runs.
    pub unchecked: usize,
    /// In bytes.
    pub largest_compared: u64,
    pub largest_run: Option<Arc<Input>>,
    pub worst: Usage,
    pub slowest: Record,
    pub most_memory: Record,
    pub reference_was_slow: bool,
    /// The one on the smallest input.
    pub doubt: Option<Box<Doubt>>,
    doubt_bytes: u64,
    /// Digests of the first two different inputs that a generator made.
    pub generated: HashSet<u64>,
    pub has_nonblank_input: bool,
}

impl Stats {
    /// Counts a run that has ended, and gives the stage's total.
    pub fn count_run(&mut self, stage: Stage) -> usize {
        let runs = match stage {
            Stage::Cases => return 0,
            Stage::Small => &mut self.runs,
            Stage::Largest => &mut self.largest_runs,
        };
        *runs += 1;
        *runs
    }

    /// A generator that prints nothing, or always the same, tests nothing.
    pub fn note_generated(&mut self, input: &Path) -> Result<()> {
        if self.generated.len() < 2 {
            self.generated.insert(files::digest(input)?);
        }
        if !self.has_nonblank_input {
            self.has_nonblank_input = !files::is_blank(input)?;
        }
        Ok(())
    }

    pub fn pass(&mut self, input: Input, usage: Usage, verdict: Verdict, stage: Stage) {
        if stage == Stage::Cases {
            return;
        }
        let input = Arc::new(input);
        if verdict == Verdict::Accepted {
            self.compared += 1;
            self.largest_compared = self.largest_compared.max(input.bytes);
        } else if stage == Stage::Small {
            self.unchecked += 1;
        }
        if usage.time() > self.worst.time() {
            self.slowest = Some((Arc::clone(&input), usage));
        }
        if usage.memory > self.worst.memory {
            self.most_memory = Some((Arc::clone(&input), usage));
        }
        self.worst = self.worst.max(usage);
        if self.largest_run.as_ref().is_none_or(|largest| input.bytes > largest.bytes) {
            self.largest_run = Some(input);
        }
    }

    pub fn add_doubt(&mut self, doubt: Box<Doubt>, bytes: u64) {
        if self.doubt.is_none() || bytes < self.doubt_bytes {
            self.doubt = Some(doubt);
            self.doubt_bytes = bytes;
        }
    }
}
