//! What the runs of a stress test have shown so far.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use anyhow::Result;

use crate::backwards::Size;
use crate::helpers::Validator;
use crate::judge::{Legality, Validity, Verdict};
use crate::run::limits::{Limits, Usage};
use crate::stress::blame::Trial;
use crate::stress::inputs::{Input, Stage};

/// An input that the solver passed, and what it used there.
pub type Record = Option<(Arc<Input>, Usage)>;

/// The problem's own cases are not counted.
#[derive(Default)]
pub struct Stats {
    pub runs: usize,
    pub largest_runs: usize,
    /// The inputs that the solver passed, and those of them that had an answer. Samples do not count.
    pub passed: usize,
    pub compared: usize,
    /// Of the small runs.
    pub small_compared: usize,
    pub unchecked: usize,
    pub has_compared_too_few: bool,
    /// Whether the time ran out before the largest inputs that every test should have.
    pub was_cut_short: bool,
    /// In bytes.
    pub largest_compared: u64,
    pub largest_run: Option<Arc<Input>>,
    /// Inputs of ours that would be the largest, if the real validator agrees. Each with whether it was compared.
    unconfirmed: Vec<(Arc<Input>, bool)>,
    largest_small: Option<(Arc<Input>, bool)>,
    pub sizes: Vec<Size>,
    /// Why the validator gave no input.
    pub obstacle: Option<String>,
    pub worst: Usage,
    pub slowest: Record,
    pub most_memory: Record,
    pub reference_was_slow: bool,
    /// The one on the smallest input.
    pub doubt: Option<Box<Trial>>,
    /// Digests of the first two different inputs that a generator made.
    pub generated: HashSet<u64>,
    pub has_nonblank_input: bool,
}

impl Stats {
    pub fn count_run(&mut self, stage: Stage) {
        self.runs += usize::from(stage == Stage::Small);
        self.largest_runs += usize::from(stage == Stage::Largest);
    }

    /// A generator that prints nothing, or always the same, tests nothing.
    pub fn note_generated(&mut self, digest: u64, is_blank: bool) {
        if self.generated.len() < 2 {
            self.generated.insert(digest);
        }
        self.has_nonblank_input |= !is_blank;
    }

    pub fn pass(&mut self, input: Input, usage: Usage, verdict: Verdict, stage: Stage) {
        if stage == Stage::Cases {
            return;
        }
        let input = Arc::new(input);
        let is_compared = verdict == Verdict::Accepted;
        if input.legality != Legality::Known {
            self.passed += 1;
            self.compared += usize::from(is_compared);
        }
        self.small_compared += usize::from(is_compared && stage == Stage::Small);
        self.unchecked += usize::from(!is_compared && stage == Stage::Small);
        if usage.time() > self.worst.time() {
            self.slowest = Some((Arc::clone(&input), usage));
        }
        if usage.memory > self.worst.memory {
            self.most_memory = Some((Arc::clone(&input), usage));
        }
        self.worst = self.worst.max(usage);
        if input.legality != Legality::Unknown {
            self.note_size(input, is_compared);
        } else if stage == Stage::Largest && input.sizes.is_some() {
            self.unconfirmed.push((input, is_compared));
        } else if stage == Stage::Small
            && self.largest_small.as_ref().is_none_or(|(old, _)| input.bytes > old.bytes)
        {
            self.largest_small = Some((input, is_compared));
        }
    }

    fn note_size(&mut self, input: Arc<Input>, is_compared: bool) {
        if is_compared {
            self.largest_compared = self.largest_compared.max(input.bytes);
        }
        if self.largest_run.as_ref().is_none_or(|largest| input.bytes > largest.bytes) {
            self.largest_run = Some(input);
        }
    }

    pub fn unconfirmed_bytes(&self) -> Option<u64> {
        self.unconfirmed.iter().map(|(input, _)| input.bytes).max()
    }

    /// Keeps for the report only what the real validator does not refuse.
    pub fn confirm(
        &mut self,
        validator: Option<&Validator>,
        limits: Limits,
        jobs: usize,
    ) -> Result<()> {
        let refusals = |inputs: &[&Path]| match validator {
            Some(validator) if !inputs.is_empty() => validator.refuses_each(inputs, jobs),
            _ => Ok(vec![false; inputs.len()]),
        };
        let mut inputs = std::mem::take(&mut self.unconfirmed);
        inputs.extend(self.largest_small.take());
        let paths = Vec::from_iter(inputs.iter().map(|(input, _)| &*input.file.path));
        let (mut passed, mut refused) = (Vec::new(), Vec::new());
        for (is_refused, (input, is_compared)) in refusals(&paths)?.into_iter().zip(inputs) {
            let sizes = input.sizes.clone().unwrap_or_default();
            if is_refused {
                refused.extend(sizes);
            } else {
                passed.extend(sizes);
                self.note_size(input, is_compared);
            }
        }
        self.sizes.iter_mut().for_each(|size| size.measure(&passed, &refused, self.was_cut_short));

        // Only a legal input is worth a warning that it comes near a limit.
        for record in [&mut self.slowest, &mut self.most_memory] {
            record.take_if(|(_, usage)| !usage.is_near(&limits));
            if let (Some((input, _)), Some(validator)) = (&record, validator)
                && input.legality == Legality::Unknown
                && validator.rule(&input.file.path)? != Validity::Legal
            {
                *record = None;
            }
        }
        Ok(())
    }

    pub fn add_doubt(&mut self, trial: Box<Trial>) {
        if self.doubt.as_ref().is_none_or(|old| trial.input.bytes < old.input.bytes) {
            self.doubt = Some(trial);
        }
    }
}
