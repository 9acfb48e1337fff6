//! Tells an overflow that may do harm from one that a program relies on.
//!
//! BOJ builds with no overflow checks, so `for j in [i - 1, i + 1] { if j < n { … } }` works there,
//! and so does a hash. An overflow that also happens where the output is right is no failure.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::Result;
use tempfile::TempPath;

use super::comparer::Comparer;
use super::panics::Panic;
use super::verdict::Verdict;
use super::witnesses::Judge;
use crate::build::lazy::Lazy;
use crate::build::{Builder, Profile};
use crate::run::limits::Limits;
use crate::run::{self, Program};
use crate::util::decode::NormalizedFile;
use crate::util::pool::lock;
use crate::util::{files, temporary};
use crate::workspace::cases::{Case, Origin};
use crate::workspace::problem::Source;

/// A reference that overflows only on inputs with more bytes than this probably has an array that is
/// too short. Its answer may then be right by luck on one input, and wrong on the next.
const SMALL: u64 = 1 << 10;

/// What is known of the overflows of one solver, and of the references beside it.
pub struct Overflows<'a> {
    pub builder: &'a Builder<'a>,
    pub judge: &'a dyn Judge,
    pub solver: &'a Source,
    /// `None` if the solver does not compile with overflow checks.
    checked: Lazy<Option<Program>>,
    accepted: Mutex<Accepted>,
    in_solver: Mutex<InSolver>,
    in_references: Mutex<HashMap<PathBuf, InReference>>,
}

/// Copies of some generated inputs that were accepted: the first ones, and ever larger ones.
#[derive(Default)]
struct Accepted {
    copies: Vec<TempPath>,
    seen: usize,
    most_bytes: u64,
}

/// How many of the accepted inputs and of the saved cases were searched for an overflow.
#[derive(Default)]
struct Examined {
    inputs: usize,
    cases: usize,
}

#[derive(Default)]
struct InSolver {
    examined: Examined,
    harmless: Vec<Panic>,
    /// The first harmless overflow that would otherwise have been blamed.
    excused: Option<Panic>,
}

#[derive(Default)]
struct InReference {
    examined: Examined,
    is_harmless: bool,
}

impl<'a> Overflows<'a> {
    pub fn new(builder: &'a Builder<'a>, judge: &'a dyn Judge, solver: &'a Source) -> Self {
        Self {
            builder,
            judge,
            solver,
            checked: Lazy::new(),
            accepted: Mutex::default(),
            in_solver: Mutex::default(),
            in_references: Mutex::default(),
        }
    }

    pub fn comparer(&self) -> &'a Comparer<'a> {
        self.judge.comparer()
    }

    pub fn checked_build(&self) -> Result<Option<&Program>> {
        Ok(self.checked.get(|| self.builder.try_build(self.solver, Profile::Checked))?.as_ref())
    }

    pub(super) fn note_accepted(&self, input: &Path) -> Result<()> {
        let bytes = files::size(input)?;
        let mut accepted = lock(&self.accepted);
        accepted.seen += 1;
        let is_larger = bytes > accepted.most_bytes + accepted.most_bytes / 4;
        if accepted.seen <= 16 || accepted.seen.is_multiple_of(16) || is_larger {
            accepted.most_bytes = accepted.most_bytes.max(bytes);
            accepted.copies.push(temporary::copy_of(input)?);
        }
        Ok(())
    }

    /// The solver's first overflow on this decoded input.
    /// `sum` and `pow` overflow inside the standard library, so this takes a backtrace.
    pub fn first(&self, input: &Path, limits: Limits) -> Result<Option<Panic>> {
        let Some(checked) = self.checked_build()? else { return Ok(None) };
        let run = self.comparer().run(&checked.with_backtrace(), input, limits)?;
        Ok(Panic::first_in(&run.whole_stderr()?, usize::MAX).filter(Panic::is_overflow))
    }

    /// The same, unless its line also overflows on an input that was accepted.
    pub fn harmful(&self, input: &Path) -> Result<Option<Panic>> {
        let limits = Limits::checked(&self.comparer().problem.settings);
        let Some(overflow) = self.first(input, limits)? else { return Ok(None) };
        let mut known = lock(&self.in_solver);
        while !known.harmless.iter().any(|it| it.lines.first() == overflow.lines.first()) {
            let Some((input, case)) = self.next_input(&mut known.examined)? else {
                return Ok(Some(overflow));
            };
            if let Some(found) = self.first(&input.path, limits)?
                && case.map_or(Ok(true), |case| self.passes(&input.path, case.answer.as_deref()))?
            {
                known.harmless.push(found);
            }
        }
        known.excused.get_or_insert(overflow);
        Ok(None)
    }

    /// A harmless overflow hides every later one, so the user should hear of it.
    pub fn excused(&self) -> Option<Panic> {
        lock(&self.in_solver).excused.clone()
    }

    /// Whether a reference's `checked` build also stops on a small input where its `usual` build is
    /// right: where it agrees with a case that no program made, or else with the solver.
    pub(super) fn is_harmless_in_reference(
        &self,
        checked: &Program,
        usual: &Program,
    ) -> Result<bool> {
        let limits = Limits::tool(&self.comparer().problem.settings);
        let mut references = lock(&self.in_references);
        let known = references.entry(usual.source.clone()).or_default();
        while !known.is_harmless {
            let Some((input, case)) = self.next_input(&mut known.examined)? else { break };
            if files::size(&input.path)? > SMALL {
                continue;
            }
            let fault = run::run(checked, &[], Some(&input.path), limits)?.fault;
            if fault.is_none_or(|fault| fault.is_limit()) {
                continue;
            }
            let run = run::run(usual, &[], Some(&input.path), limits)?;
            let case = case.filter(|case| Origin::of(&case.name) != Origin::Program);
            known.is_harmless = match case.and_then(|case| case.answer.as_ref()) {
                _ if run.fault.is_some() => false,
                Some(answer) => self.comparer().accepts(&input.path, answer, &run.stdout),
                None => self.passes(&input.path, Some(&run.stdout))?,
            };
        }
        Ok(known.is_harmless)
    }

    /// An accepted input that was not examined yet, or else such a saved case.
    fn next_input(
        &self,
        examined: &mut Examined,
    ) -> Result<Option<(NormalizedFile, Option<&Case>)>> {
        if let Some(input) = lock(&self.accepted).copies.get(examined.inputs) {
            examined.inputs += 1;
            return Ok(Some((NormalizedFile::lenient(input)?, None)));
        }
        let Some(case) = self.comparer().problem.cases.get(examined.cases) else { return Ok(None) };
        examined.cases += 1;
        Ok(Some((NormalizedFile::lenient(&case.input)?, Some(case))))
    }

    fn passes(&self, input: &Path, answer: Option<&Path>) -> Result<bool> {
        let solver = self.builder.build_tool(self.solver, Profile::Judge)?;
        let limits = Limits::on_case(&self.comparer().problem.settings, answer)?;
        let (outcome, _) = self.comparer().attempt(&solver, input, answer, limits)?;
        Ok(outcome.verdict == Verdict::Accepted)
    }
}
