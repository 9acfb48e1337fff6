//! What the runs of a stress test have shown so far.

use std::collections::HashSet;
use std::mem::discriminant;
use std::path::Path;

use anyhow::Result;

use super::Stage;
use super::notice::Notice;
use crate::run::limits::Usage;
use crate::util::files;

#[derive(Default)]
pub struct Stats {
    pub runs: usize,
    pub compared: usize,
    pub largest_runs: usize,
    /// In bytes.
    pub largest_compared: u64,
    pub largest_run: u64,
    pub worst: Usage,
    pub reference_was_slow: bool,
    /// The first of each kind, and how many there were.
    pub doubts: Vec<(Notice, usize)>,
    /// Digests of the first two different inputs that a generator made.
    pub generated: HashSet<u64>,
    pub has_nonblank_input: bool,
}

impl Stats {
    /// Counts a run that has ended, and gives the stage's total.
    pub fn count_run(&mut self, stage: Stage) -> usize {
        let runs = match stage {
            Stage::Search => &mut self.runs,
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

    pub fn largest_was_not_made(&self) -> bool {
        self.doubts.iter().any(|(notice, _)| matches!(notice, Notice::LargestNotMade(_)))
    }

    pub fn pass(&mut self, bytes: u64, usage: Usage, was_compared: bool) {
        self.largest_run = self.largest_run.max(bytes);
        self.worst = self.worst.max(usage);
        if was_compared {
            self.compared += 1;
            self.largest_compared = self.largest_compared.max(bytes);
        }
    }

    pub fn doubt(&mut self, notice: Notice) {
        match self.doubts.iter_mut().find(|(known, _)| discriminant(known) == discriminant(&notice))
        {
            Some((_, count)) => *count += 1,
            None => self.doubts.push((notice, 1)),
        }
    }
}
