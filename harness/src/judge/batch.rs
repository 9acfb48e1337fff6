//! Judges many solvers on their saved cases in parallel, and hands over the results in a stable order.

use std::sync::Arc;

use anyhow::{Context, Result};

use super::digests::Digests;
use super::extra_checks;
use super::judged::{Entry, Judged, Keep, Options};
use super::outcome::Outcome;
use super::overflows::Overflows;
use super::ruling::rule;
use super::status::Status;
use super::test_case::TestCase;
use super::witnesses::ReferenceRun;
use crate::build::{BuildError, Builder, Profile, Ready};
use crate::run::limits::Limits;
use crate::run::sys::interrupt;
use crate::util::decode::NormalizedFile;
use crate::util::pool;
use crate::workspace::cases::Case;

/// What [`judge_all`] tells as it goes.
#[derive(Clone, Copy)]
pub enum Progress {
    /// This many programs are to be built.
    Building(usize),
    /// This many cases are to be judged.
    Judging(usize),
    /// One of them is done.
    Step,
}

/// A solver that is built.
struct Prepared<'a> {
    solver: Ready,
    overflows: Overflows<'a>,
}

impl<'a> Prepared<'a> {
    fn new(builder: &'a Builder, entry: &'a Entry, profile: Profile) -> Result<Self, BuildError> {
        entry.judge.comparer().prepare()?;
        let solver = builder.build(entry.solver, profile)?;
        Ok(Self { solver, overflows: Overflows::new(builder, entry.judge, entry.solver) })
    }

    fn judge(&self, case: &Case, keep: Keep) -> Result<(Outcome, Option<Digests>)> {
        let comparer = self.overflows.comparer();
        let problem = comparer.problem;
        let input = NormalizedFile::strict(&case.input)?;
        let answer = case.answer.as_deref();
        let limits = Limits::on_case(&problem.settings, answer)?;
        let (found, run) = comparer.attempt(&self.solver.program, &input.path, answer, limits)?;
        let test = TestCase::saved(problem, case, &input.path);
        let mut outcome = rule(&self.overflows, &test, &ReferenceRun::InTime, found, &run.stdout)?;
        if outcome.verdict.status() == Status::Success {
            let failure = extra_checks::check(&self.overflows, case, &input.path, &run)?;
            outcome = failure.unwrap_or(outcome);
        }
        let digests = match keep {
            Keep::Verdicts => None,
            Keep::Digests => Some(Digests::of(problem, case, &input.path, &run.stdout)?),
        };
        Ok((outcome, digests))
    }
}

/// Builds everything and only then runs anything, so that no compiler disturbs the times.
/// `each` gets an entry's results as soon as they are complete.
pub fn judge_all<'a>(
    builder: &Builder,
    entries: &'a [Entry<'a>],
    options: &Options,
    keep: Keep,
    progress: &(dyn Fn(Progress) + Sync),
    each: &mut dyn FnMut(Judged<'a>) -> Result<()>,
) -> Result<()> {
    progress(Progress::Building(entries.len()));
    let all_prepared = pool::map(entries, options.jobs, |entry| {
        let prepared = Prepared::new(builder, entry, options.profile);
        progress(Progress::Step);
        prepared.map_err(Arc::new)
    });
    interrupt::check()?;

    let mut runs = Vec::new();
    for (entry, prepared) in entries.iter().zip(&all_prepared) {
        if let Ok(prepared) = prepared {
            runs.extend(entry.cases.iter().map(|&case| (prepared, case)));
        }
    }
    progress(Progress::Judging(runs.len()));
    let work = |&(prepared, case): &(&Prepared, &Case)| {
        let result = prepared.judge(case, keep);
        progress(Progress::Step);
        result.unwrap_or_else(|error| (Outcome::error(error), None))
    };
    pool::with_results(&runs, options.jobs, work, |results| {
        for (entry, prepared) in entries.iter().zip(&all_prepared) {
            let (count, compiler_warnings, build_error) = match prepared {
                Ok(prepared) => (entry.cases.len(), prepared.solver.warnings.clone(), None),
                Err(error) => (0, String::new(), Some(Arc::clone(error))),
            };
            let (outcomes, digests) = results.take(count).unzip();
            interrupt::check()?;
            each(Judged { entry, build_error, compiler_warnings, outcomes, digests })?;
        }
        Ok(())
    })
}

/// Judges a single entry.
pub fn judge_one<'a>(
    builder: &Builder,
    entry: &'a Entry<'a>,
    options: &Options,
    progress: &(dyn Fn(Progress) + Sync),
) -> Result<Judged<'a>> {
    let mut result = None;
    let mut take = |judged| {
        result = Some(judged);
        Ok(())
    };
    judge_all(builder, std::slice::from_ref(entry), options, Keep::Verdicts, progress, &mut take)?;
    result.context("nothing was judged")
}
