//! What the tests that a solver has passed show, and what they do not.

use std::path::PathBuf;

use super::trial::{Place, Trial};
use crate::judge::{Reason, Verdict};
use crate::run::limits::Usage;
use crate::test_set::{Lessons, Stage};
use crate::util::warnings::Warnings;

/// Samples and the user's own cases are not counted.
#[derive(Default)]
pub struct Coverage {
    /// The tests on which the output was checked.
    pub compared: Group,
    /// The tests that checked only time, memory and crashes.
    pub unchecked: Group,
    pub in_test_set: usize,
    pub in_search: usize,
    pub has_run_a_largest: bool,
    /// The values of the sizes, for each input that was measured.
    pub sizes: Vec<Vec<i64>>,
    pub worst: Usage,
    pub slowest: Option<Sketch>,
    pub most_memory: Option<Sketch>,
    /// A reference that differs from the solver, and an accepted one that agrees with it.
    pub disagreement: Option<[PathBuf; 2]>,
    /// About this solver's runs.
    pub warnings: Warnings,
    pub lessons: Lessons,
}

#[derive(Default)]
pub struct Group {
    pub count: usize,
    /// The input with the most bytes.
    pub largest: Option<Sketch>,
    /// The largest value of each size. Empty if no input was measured.
    pub sizes: Vec<i64>,
}

/// What a report says about an input.
#[derive(Clone)]
pub struct Sketch {
    pub bytes: u64,
    pub description: Option<String>,
    pub source: PathBuf,
    pub is_measured: bool,
}

impl Coverage {
    pub(super) fn add(&mut self, trial: &Trial) {
        let Trial { test, attempt, place } = trial;
        let outcome = &attempt.outcome;
        match &outcome.reason {
            Reason::Dropped(warning) => {
                if let Some(warning) = warning {
                    self.warnings.add_once(format!("{:?}", test.input.source), warning.clone());
                }
                return;
            }
            Reason::SlowChecker(error) => {
                self.warnings.add_once("slow checker".into(), error.clone())
            }
            Reason::NoChecker(why) => self.warnings.add(why.clone()),
            Reason::AgreesWithAnother { backer, differing } => {
                self.disagreement.get_or_insert([differing.clone(), backer.clone()]);
            }
            _ => {}
        }
        match place {
            Place::OwnCase => return,
            _ if test.is_sample() => return,
            Place::TestSet(_) => self.in_test_set += 1,
            Place::Search { .. } => self.in_search += 1,
        }
        let sizes = &test.input.traits.sizes;
        let sketch = Sketch {
            bytes: test.input.bytes,
            description: test.input.traits.description.clone(),
            source: test.input.source.clone(),
            is_measured: !sizes.is_empty(),
        };
        if outcome.usage.time() > self.worst.time() {
            self.slowest = Some(sketch.clone());
        }
        if outcome.usage.memory > self.worst.memory {
            self.most_memory = Some(sketch.clone());
        }
        self.worst = self.worst.max(outcome.usage);
        self.has_run_a_largest |= test.input.stage() == Some(Stage::Largest);
        self.sizes.push(sizes.clone());
        let is_compared = outcome.verdict() == Verdict::Accepted;
        let group = if is_compared { &mut self.compared } else { &mut self.unchecked };
        group.add(sketch, sizes);
    }

    pub fn count(&self) -> usize {
        self.compared.count + self.unchecked.count
    }

    /// The largest value that this size had in any test.
    pub fn reached(&self, size: usize) -> i64 {
        let largest = |group: &Group| group.sizes.get(size).copied().unwrap_or(0);
        largest(&self.compared).max(largest(&self.unchecked))
    }
}

impl Group {
    fn add(&mut self, sketch: Sketch, sizes: &[i64]) {
        self.count += 1;
        if self.largest.as_ref().is_none_or(|largest| sketch.bytes > largest.bytes) {
            self.largest = Some(sketch);
        }
        self.sizes.resize(self.sizes.len().max(sizes.len()), 0);
        for (largest, &value) in self.sizes.iter_mut().zip(sizes) {
            *largest = value.max(*largest);
        }
    }
}
