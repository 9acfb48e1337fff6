//! Makes a counterexample small by simplifying the generator's choices, not the input's text.
//! Every candidate comes out of the generator, so every candidate is legal.
//!
//! Simpler means fewer choices, or as many with the first that differs lower. This module tries
//! candidates and keeps the best; `passes` thinks them up.

use std::collections::HashSet;
use std::fmt;
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use anyhow::Result;
use xxhash_rust::xxh3::xxh3_64;

use super::lab::{Input, Lab, Plan, Trial};
use crate::run::sys::interrupt::{self, Interrupted};
use crate::util::files;
use crate::util::pool;

/// Most shrinks end by themselves within seconds. One that keeps hitting a time limit would not.
const PATIENCE: Duration = Duration::from_secs(30);

/// Why shrinking ended before it was done.
pub enum Halt {
    Interrupted,
    OutOfTime,
}

impl fmt::Display for Halt {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Interrupted => write!(formatter, "shrinking was interrupted"),
            Self::OutOfTime => write!(formatter, "shrinking stopped after {PATIENCE:?}"),
        }
    }
}

/// Whether a pass found something simpler.
pub type Step = Result<bool, Halt>;

pub struct Shrinker<'a> {
    lab: &'a Lab,
    /// The plan of the run that failed.
    pub origin: &'a Plan,
    pub best: Trial,
    /// No candidate may be larger than the first counterexample.
    max_bytes: u64,
    start: Instant,
    /// Digests of the plans and inputs known to be no use.
    useless: Mutex<HashSet<u64>>,
    /// The first time that a tool, not the solver, broke on a candidate.
    pub tool_error: OnceLock<anyhow::Error>,
}

impl<'a> Shrinker<'a> {
    pub fn new(lab: &'a Lab, origin: &'a Plan, best: Trial) -> Self {
        let (max_bytes, start) = (best.input.bytes, Instant::now());
        let (useless, tool_error) = Default::default();
        let shrinker = Self { lab, origin, best, max_bytes, start, useless, tool_error };
        shrinker.show_progress();
        shrinker
    }

    pub fn any_edit<E: Sync>(
        &mut self,
        edits: &[E],
        apply: impl Fn(&mut Vec<u64>, &E) + Sync,
    ) -> Step {
        Ok(self.first_edit(edits, apply)?.is_some())
    }

    /// Tries each edit on a copy of the best choices.
    pub fn first_edit<E: Sync>(
        &mut self,
        edits: &[E],
        apply: impl Fn(&mut Vec<u64>, &E) + Sync,
    ) -> Result<Option<usize>, Halt> {
        let origin = self.origin;
        let plan = |best: &[u64], number: usize| {
            let mut choices = best.to_vec();
            apply(&mut choices, &edits[number]);
            // Missing choices are 0. Any beyond these are random, so that a generator that draws
            // until it gets a new value still ends.
            choices.resize(best.len(), 0);
            Plan { choices, ..*origin }
        };
        self.first(edits.len(), plan, |_, _| true)
    }

    /// Adopts the first of `count` plans that is simpler, `wanted` and still fails, and says which.
    pub fn first(
        &mut self,
        count: usize,
        plan: impl Fn(&[u64], usize) -> Plan + Sync,
        wanted: fn(&Input, &Input) -> bool,
    ) -> Result<Option<usize>, Halt> {
        let found = pool::find_first(count, self.lab.jobs, |number| {
            if let Err(halt) = self.go_on() {
                return Some(Err(halt));
            }
            match self.attempt(&plan(self.choices(), number), wanted) {
                Ok(trial) => trial.map(Ok),
                Err(error) if error.is::<Interrupted>() => Some(Err(Halt::Interrupted)),
                Err(error) => {
                    _ = self.tool_error.set(error);
                    None
                }
            }
        });
        let Some((number, trial)) = found else { return Ok(None) };
        self.best = trial?;
        self.show_progress();
        Ok(Some(number))
    }

    fn attempt(&self, plan: &Plan, wanted: fn(&Input, &Input) -> bool) -> Result<Option<Trial>> {
        let useless = || self.useless.lock().unwrap_or_else(PoisonError::into_inner);
        let numbers = plan.choices.iter().chain([&plan.seed]);
        let plan_digest = xxh3_64(&Vec::from_iter(numbers.flat_map(|number| number.to_le_bytes())));
        if plan.choices == self.choices() || useless().contains(&plan_digest) {
            return Ok(None);
        }
        let (input, best) = (self.lab.generate(plan)?, &self.best.input);
        let simpler = (input.choices.len(), &input.choices) < (best.choices.len(), &best.choices);
        if !simpler || input.bytes > self.max_bytes {
            useless().insert(plan_digest);
            return Ok(None);
        }
        let input_digest = files::digest(&input.file.path)?;
        if !wanted(&input, best) || useless().contains(&input_digest) {
            return Ok(None);
        }
        // Another verdict would be another bug, and a time limit would make every step slow.
        let trial = self.lab.test(input)?;
        if trial.outcome.verdict == self.best.outcome.verdict {
            return Ok(Some(trial));
        }
        useless().extend([plan_digest, input_digest]);
        Ok(None)
    }

    /// Whether the generator needs fewer choices when this one is lower.
    pub fn is_size(&self, at: usize) -> bool {
        self.choice(at) > 0 && self.freed_by(at, 1) > 0
    }

    /// How many fewer choices the generator uses when this one is lower by `amount`.
    pub fn freed_by(&self, at: usize, amount: u64) -> usize {
        let mut choices = self.choices().to_vec();
        choices[at] -= amount;
        let length = choices.len();
        let input = self.lab.generate(&Plan { choices, ..*self.origin });
        input.map_or(0, |input| length.saturating_sub(input.choices.len()))
    }

    fn go_on(&self) -> Result<(), Halt> {
        interrupt::check().map_err(|_| Halt::Interrupted)?;
        if self.start.elapsed() > PATIENCE { Err(Halt::OutOfTime) } else { Ok(()) }
    }

    pub fn choices(&self) -> &[u64] {
        &self.best.input.choices
    }

    /// 0 beyond the end, since any step can shorten the list.
    pub fn choice(&self, at: usize) -> u64 {
        self.choices().get(at).copied().unwrap_or(0)
    }

    fn show_progress(&self) {
        let (verdict, bytes) = (self.best.outcome.verdict.code(), self.best.input.bytes);
        let message =
            format!("found a {verdict}; shrinking, {bytes} bytes so far (Ctrl-C keeps it)");
        self.lab.progress.set_message(message);
    }
}
