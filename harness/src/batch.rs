//! Judges many solvers on their cases in parallel, and hands over the results in a stable order.

use std::path::PathBuf;

use anyhow::{Context, Result};
use indicatif::ProgressBar;

use crate::build::{Builder, Built, Profile};
use crate::cases::Case;
use crate::judge::{Judge, Outcome};
use crate::pool;
use crate::problem::{Problem, Source};
use crate::sys::{self, Usage};
use crate::verdict::{Status, Verdict};

/// A solver, and the cases to try it on.
pub struct Entry<'a> {
    pub problem: &'a Problem,
    pub solver: &'a Source,
    pub cases: Vec<&'a Case>,
}

pub struct Options {
    pub profile: Profile,
    pub jobs: usize,
    /// The compiler, if the user chose one.
    pub rustc: Option<PathBuf>,
    /// Whether the outcomes are for a snapshot.
    pub record: bool,
}

/// What became of an [`Entry`].
pub struct Judged<'a> {
    pub entry: &'a Entry<'a>,
    /// Why no case was run: a compile error, or an error that is not the solver's.
    pub setback: Option<(Verdict, String)>,
    pub outcomes: Vec<Outcome>,
}

impl<'a> Entry<'a> {
    /// A solver on all its problem's cases.
    pub fn whole(problem: &'a Problem, solver: &'a Source) -> Self {
        Self { problem, solver, cases: problem.cases.iter().collect() }
    }
}

impl Judged<'_> {
    pub fn cases(&self) -> impl Iterator<Item = (&Case, &Outcome)> {
        self.entry.cases.iter().copied().zip(&self.outcomes)
    }

    pub fn count(&self, wanted: impl Fn(Verdict) -> bool) -> usize {
        self.outcomes.iter().filter(|outcome| wanted(outcome.verdict)).count()
    }

    /// The first failure's verdict. Without one, AC needs an accepted case and no error.
    pub fn verdict(&self) -> Verdict {
        let setback = self.setback.iter().map(|(verdict, _)| *verdict);
        let mut verdicts = setback.chain(self.outcomes.iter().map(|outcome| outcome.verdict));
        match verdicts.find(|verdict| verdict.is_failure()) {
            Some(failure) => failure,
            None if !self.errors().is_empty() => Verdict::Error,
            None if self.count(|verdict| verdict == Verdict::Accepted) > 0 => Verdict::Accepted,
            None => Verdict::Unchecked,
        }
    }

    /// Whether the problem has no case that could show the solver wrong, and no excuse for that.
    pub fn lacks_checked_case(&self) -> bool {
        let Problem { cases, settings, flaws, .. } = self.entry.problem;
        flaws.is_empty() && !cases.iter().any(|case| case.is_checked() || settings.special_judge)
    }

    /// All that went wrong through no fault of the solver.
    pub fn errors(&self) -> Vec<&str> {
        let notes = self.outcomes.iter().map(|outcome| (outcome.verdict, &outcome.note));
        let notes = notes.chain(self.setback.iter().map(|(verdict, note)| (*verdict, note)));
        let notes = notes.filter(|(verdict, _)| *verdict == Verdict::Error).map(|(_, note)| note);
        self.entry.problem.flaws.iter().chain(notes).map(String::as_str).collect()
    }

    pub fn status(&self) -> Status {
        match () {
            () if !self.errors().is_empty() => Status::Trouble,
            () if self.lacks_checked_case() => Status::SolverFailed,
            () => self.verdict().status(),
        }
    }

    /// The most that any case used.
    pub fn peak(&self) -> Usage {
        self.outcomes.iter().fold(Usage::default(), |peak, Outcome { usage, .. }| Usage {
            wall: peak.wall.max(usage.wall),
            cpu: peak.cpu.max(usage.cpu),
            memory: peak.memory.max(usage.memory),
            stack: None,
        })
    }
}

/// Builds everything and only then runs anything, so that no compiler disturbs the times.
pub fn judge_all<'a>(
    builder: &Builder,
    entries: &'a [Entry<'a>],
    options: &Options,
    progress: &ProgressBar,
    mut each: impl FnMut(Judged<'a>) -> Result<()>,
) -> Result<()> {
    let begin = |stage: &'static str, length: usize| {
        progress.set_prefix(stage);
        progress.set_position(0);
        progress.set_length(length as u64);
    };
    begin("building", entries.len());
    let prepare = |entry: &'a Entry<'a>| -> Result<(Judge<'a>, Built)> {
        let mut judge = Judge::new(builder, entry.problem)?;
        judge.record = options.record;
        Ok((judge, builder.build(entry.solver, options.profile)?))
    };
    let mut prepared = Vec::new();
    pool::in_order(entries, options.jobs, prepare, |_, result| {
        prepared.push(match result {
            Ok((judge, Ok(program))) => Ok((judge, program)),
            Ok((_, Err(errors))) => Err((Verdict::Compile, errors)),
            Err(error) => Err((Verdict::Error, format!("{error:#}"))),
        });
        progress.inc(1);
        Ok(sys::check_interrupt()?)
    })?;

    // Each entry's cases, and then a task with no case, which marks the entry as complete.
    let mut tasks = Vec::new();
    for (entry, prepared) in entries.iter().zip(&prepared) {
        let cases = entry.cases.iter().filter(|_| prepared.is_ok()).map(Some);
        tasks.extend(cases.chain([None]).map(|case| (entry, prepared, case)));
    }
    begin("judging", tasks.len() - entries.len());
    let mut outcomes = Vec::new();
    pool::in_order(
        &tasks,
        options.jobs,
        |(_, prepared, case)| {
            let ((judge, program), case) = (prepared.as_ref().ok()?, (*case)?);
            let outcome = judge.case(program, &case.input, case.answer.as_deref());
            progress.inc(1);
            Some(outcome.unwrap_or_else(|error| Outcome::error(&error)))
        },
        |&(entry, prepared, _), outcome| {
            sys::check_interrupt()?;
            if let Some(outcome) = outcome {
                outcomes.push(outcome);
                return Ok(());
            }
            let setback = prepared.as_ref().err().cloned();
            each(Judged { entry, setback, outcomes: std::mem::take(&mut outcomes) })
        },
    )
}

/// Judges a single entry.
pub fn judge_one<'a>(
    builder: &Builder,
    entry: &'a [Entry<'a>; 1],
    options: &Options,
    progress: &ProgressBar,
) -> Result<Judged<'a>> {
    let mut result = None;
    judge_all(builder, entry, options, progress, |judged| {
        result = Some(judged);
        Ok(())
    })?;
    result.context("nothing was judged")
}
