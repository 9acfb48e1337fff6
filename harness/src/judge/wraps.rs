//! Tells an overflow that may do harm from one that the solver relies on.
//!
//! BOJ builds with no overflow checks, so `for j in [i - 1, i + 1] { if j < n { … } }` works there.
//! A line that also wraps on an input that was accepted is neither a failure nor a cause.

use std::fs;
use std::path::Path;
use std::sync::Mutex;

use anyhow::Result;
use tempfile::TempPath;

use super::comparer::Comparer;
use super::panics::Panic;
use super::ruling::Judge;
use super::verdict::Verdict;
use crate::build::lazy::Lazy;
use crate::build::{Builder, Profile};
use crate::run::Program;
use crate::run::limits::Limits;
use crate::util::decode::NormalizedFile;
use crate::util::pool::lock;
use crate::util::temporary;
use crate::workspace::cases::Case;
use crate::workspace::problem::Source;

pub struct Wraps<'a> {
    pub(super) builder: &'a Builder<'a>,
    pub comparer: &'a Comparer<'a>,
    pub solver: &'a Source,
    /// `None` if the solver does not compile with overflow checks.
    checked: Lazy<Option<Program>>,
    evidence: Mutex<Evidence>,
    accepted: Mutex<Accepted>,
}

#[derive(Default)]
struct Evidence {
    cases_examined: usize,
    harmless: Vec<Panic>,
    /// The first harmless wrap that would otherwise have been blamed.
    excused: Option<Panic>,
}

/// Copies of some generated inputs that were accepted: early ones, and ever larger ones.
#[derive(Default)]
struct Accepted {
    unexamined: Vec<TempPath>,
    seen: usize,
    most_bytes: u64,
}

impl<'a> Wraps<'a> {
    pub fn new(builder: &'a Builder<'a>, judge: &'a dyn Judge, solver: &'a Source) -> Self {
        Self {
            builder,
            comparer: judge.comparer(),
            solver,
            checked: Lazy::new(),
            evidence: Mutex::default(),
            accepted: Mutex::default(),
        }
    }

    pub fn checked_build(&self) -> Result<Option<&Program>> {
        Ok(self.checked.get(|| self.builder.try_build(self.solver, Profile::Checked))?.as_ref())
    }

    pub fn note_accepted(&self, input: &Path, bytes: u64) -> Result<()> {
        let mut accepted = lock(&self.accepted);
        accepted.seen += 1;
        let is_larger = bytes > accepted.most_bytes + accepted.most_bytes / 4;
        if accepted.seen <= 16 || accepted.seen.is_power_of_two() || is_larger {
            accepted.most_bytes = accepted.most_bytes.max(bytes);
            let copy = temporary::file()?.into_temp_path();
            fs::copy(input, &copy)?;
            accepted.unexamined.push(copy);
        }
        Ok(())
    }

    /// The first overflow on this decoded input, unless its line is known to do no harm.
    pub fn harmful(&self, input: &Path) -> Result<Option<Panic>> {
        let Some(wrap) = self.first(input)? else { return Ok(None) };
        let mut evidence = lock(&self.evidence);
        while !evidence.harmless.iter().any(|known| known.lines.first() == wrap.lines.first()) {
            let generated = lock(&self.accepted).unexamined.pop();
            let found = match (generated, self.comparer.problem.cases.get(evidence.cases_examined))
            {
                (Some(input), _) => self.first(&input)?,
                (None, Some(case)) => {
                    evidence.cases_examined += 1;
                    self.on_accepted_case(case)?
                }
                (None, None) => return Ok(Some(wrap)),
            };
            evidence.harmless.extend(found);
        }
        evidence.excused.get_or_insert(wrap);
        Ok(None)
    }

    /// It hides every later overflow, so the user should hear of it.
    pub fn excused(&self) -> Option<Panic> {
        lock(&self.evidence).excused.clone()
    }

    fn on_accepted_case(&self, case: &Case) -> Result<Option<Panic>> {
        let settings = &self.comparer.problem.settings;
        let input = NormalizedFile::lenient(&case.input)?;
        let Some(wrap) = self.first(&input.path)? else { return Ok(None) };
        let solver = self.builder.build_tool(self.solver, Profile::Judge)?;
        let answer = case.answer.as_deref();
        let limits = Limits::on_case(settings, answer)?;
        let (outcome, _) = self.comparer.attempt(&solver, &input.path, answer, limits)?;
        Ok((outcome.verdict == Verdict::Accepted).then_some(wrap))
    }

    /// `sum` and `pow` overflow inside the standard library, so this takes a backtrace.
    fn first(&self, input: &Path) -> Result<Option<Panic>> {
        let Some(checked) = self.checked_build()? else { return Ok(None) };
        let limits = Limits::checked(&self.comparer.problem.settings);
        let run = self.comparer.run(&checked.with_backtrace(), input, limits)?;
        Ok(Panic::first_in(&run.whole_stderr()?, usize::MAX).filter(Panic::is_overflow))
    }
}
