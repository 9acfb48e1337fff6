//! Inputs that a program of testcase.ac prints: many from a generator, or one from a `singlegen_*`.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use anyhow::Result;

use super::choices::mix;
use super::input::{Input, Stage};
use super::source::{InputSource, Name, Offer};
use crate::build::tool_error::ToolError;
use crate::helpers::{Helper, Owner, Programs, is_native};
use crate::run;
use crate::util::decode::NormalizedFile;
use crate::workspace::problem::Role;

/// After this many time-outs a generator is given up, since each takes seconds.
const MOST_TIMEOUTS: usize = 2;

pub struct TheirProgram<'a> {
    programs: &'a Programs<'a>,
    helper: &'a Helper<'a>,
    /// `None` for a program that always prints the same.
    seed: Option<u64>,
    answer: Option<PathBuf>,
    timeouts: AtomicUsize,
}

impl<'a> TheirProgram<'a> {
    pub fn generator(programs: &'a Programs<'a>, helper: &'a Helper<'a>, seed: u64) -> Self {
        Self { seed: Some(seed), ..Self::single(programs, helper, None) }
    }

    pub fn single(
        programs: &'a Programs<'a>,
        helper: &'a Helper<'a>,
        answer: Option<PathBuf>,
    ) -> Self {
        Self { programs, helper, seed: None, answer, timeouts: 0.into() }
    }
}

impl InputSource for TheirProgram<'_> {
    fn name(&self) -> Name {
        Name::Program(Owner::TestcaseAc, self.helper.path.clone())
    }

    fn offer(&self, stage: Stage) -> Offer {
        match (stage, self.seed) {
            (Stage::Small, Some(_)) if is_native(&self.helper.path) => Offer::endless(16),
            (Stage::Small, Some(_)) => Offer::endless(4),
            (Stage::Largest, None) => Offer::exactly(1),
            _ => Offer::NOTHING,
        }
    }

    fn prepare(&self, stage: Stage) -> Result<bool> {
        let is_wanted = self.offer(stage).total > 0 && self.timeouts.load(Relaxed) < MOST_TIMEOUTS;
        Ok(is_wanted && self.helper.program()?.is_some())
    }

    fn input(&self, stage: Stage, number: usize) -> Result<Option<Input>> {
        let is_ready = self.prepare(stage)?;
        let Some(program) = self.helper.program()?.filter(|_| is_ready) else { return Ok(None) };
        // Some generators read their seed as an `int`.
        let seed = self.seed.map(|seed| OsString::from((mix(seed, number) >> 33).to_string()));
        let run = run::run(program, seed.as_deref().as_slice(), None, self.programs.limits)?;
        if let Some(error) = ToolError::of_run(&run, Role::Generator, program) {
            self.timeouts.fetch_add(usize::from(error.is_timeout()), Relaxed);
            self.programs.session.warn_of(&error);
            return Ok(None);
        }
        let file = NormalizedFile::of_output(run.stdout)?;
        let input = Input::new(file, &program.source, Owner::TestcaseAc)?;
        Ok(Some(Input { answer: self.answer.clone(), ..input }))
    }
}
