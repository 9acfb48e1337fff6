//! Judges many solvers on their cases in parallel, and hands over the results in a stable order.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};

use super::outcome::{Outcome, Reason};
use super::question::Question;
use super::reminders;
use super::ruling::{Judge, rule};
use super::status::Status;
use super::verdict::Verdict;
use super::wraps::Wraps;
use crate::build::compile::CompileError;
use crate::build::{Builder, Profile, Ready};
use crate::run::limits::{Limits, Usage};
use crate::run::sys::interrupt;
use crate::util::decode::NormalizedFile;
use crate::util::pool;
use crate::workspace::cases::Case;
use crate::workspace::problem::{Problem, Role, Source};

/// A solver, and the cases to try it on.
pub struct Entry<'a> {
    pub problem: &'a Problem,
    pub judge: &'a dyn Judge,
    pub solver: &'a Source,
    pub cases: Vec<&'a Case>,
}

#[derive(Clone)]
pub struct Options {
    pub profile: Profile,
    pub jobs: usize,
    /// The compiler, if the user chose one.
    pub rustc: Option<PathBuf>,
}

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

/// Takes what a caller wants of a case's decoded input and its output, before they are deleted.
pub type Keep<'a, T> = &'a (dyn Fn(&Problem, &Case, &Path, &Path) -> Result<T> + Sync);

/// What became of an [`Entry`].
pub struct Judged<'a> {
    pub entry: &'a Entry<'a>,
    /// Why no case was run. Only a [`CompileError`] is the solver's fault.
    pub build_failure: Option<Arc<anyhow::Error>>,
    pub compiler_warnings: String,
    pub outcomes: Vec<Outcome>,
}

impl<'a> Entry<'a> {
    /// A solver on all its problem's cases.
    pub fn whole(judge: &'a dyn Judge, solver: &'a Source) -> Self {
        let problem = judge.comparer().problem;
        Self { problem, judge, solver, cases: problem.cases.iter().collect() }
    }
}

impl Judged<'_> {
    pub fn cases(&self) -> impl Iterator<Item = (&Case, &Outcome)> {
        self.entry.cases.iter().copied().zip(&self.outcomes)
    }

    pub fn compile_error(&self) -> Option<&CompileError> {
        self.build_failure.as_ref()?.downcast_ref()
    }

    pub fn count(&self, wanted: fn(Verdict) -> bool) -> usize {
        self.outcomes.iter().filter(|outcome| wanted(outcome.verdict)).count()
    }

    /// The first failure's verdict. Without one, AC needs an accepted case, no error,
    /// and no output that differs from its answer unchecked.
    pub fn verdict(&self) -> Verdict {
        match self.outcomes.iter().find(|outcome| outcome.verdict.is_failure()) {
            Some(failure) => failure.verdict,
            None if self.compile_error().is_some() => Verdict::Compile,
            None if !self.errors().is_empty() => Verdict::Error,
            None if self.count(|verdict| verdict == Verdict::Doubt) > 0 => Verdict::Doubt,
            None if self.outcomes.iter().any(Outcome::lacks_checker) => Verdict::Unchecked,
            None if self.count(|verdict| verdict == Verdict::Accepted) > 0 => Verdict::Accepted,
            None => Verdict::Unchecked,
        }
    }

    /// Whether the problem has no case that could show the solver wrong, and no excuse for that.
    pub fn lacks_checked_case(&self) -> bool {
        let problem = self.entry.problem;
        // A checker may judge a case that has no answer.
        let checker_may_judge =
            problem.tool(Role::Checker).is_some() && self.verdict() != Verdict::Unchecked;
        let needs_no_answer =
            problem.settings.special_judge || problem.settings.interactive || checker_may_judge;
        let can_fail = |case: &Case| case.is_checked() || !case.reminders.is_empty();
        problem.flaws.is_empty()
            && !problem.cases.iter().any(|case| can_fail(case) || needs_no_answer)
    }

    /// What went wrong through no fault of the solver, each message once.
    pub fn errors(&self) -> Vec<String> {
        let mut errors = self.entry.problem.flaws.clone();
        if let (Some(error), None) = (&self.build_failure, self.compile_error()) {
            errors.push(format!("{error:#}"));
        }
        for outcome in &self.outcomes {
            if let Reason::Error(error) = &outcome.reason {
                errors.push(format!("{error:#}"));
            }
        }
        errors.dedup();
        errors
    }

    pub fn status(&self) -> Status {
        if !self.errors().is_empty() || self.count(|verdict| verdict == Verdict::Doubt) > 0 {
            Status::Trouble
        } else if self.lacks_checked_case() {
            Status::SolverFailed
        } else {
            self.verdict().status()
        }
    }

    /// The most that any case used.
    pub fn peak(&self) -> Usage {
        self.outcomes.iter().fold(Usage::default(), |peak, outcome| peak.max(outcome.usage))
    }
}

struct Prepared<'a> {
    solver: Ready,
    wraps: Wraps<'a>,
}

impl<'a> Prepared<'a> {
    fn new(builder: &'a Builder, entry: &'a Entry, profile: Profile) -> Result<Self> {
        entry.judge.comparer().prepare()?;
        let solver = builder.build(entry.solver, profile)?;
        Ok(Self { solver, wraps: Wraps::new(builder, entry.judge, entry.solver) })
    }

    fn judge<T>(&self, entry: &Entry, case: &Case, keep: Keep<T>) -> Result<(Outcome, T)> {
        let Entry { problem, judge, .. } = *entry;
        let input = NormalizedFile::strict(&case.input)?;
        let (input, answer) = (&*input.path, case.answer.as_deref());
        let limits = Limits::on_case(&problem.settings, answer)?;
        let (found, run) = judge.comparer().attempt(&self.solver.program, input, answer, limits)?;
        let question = Question::of_case(problem.id, case, input);
        let mut outcome = rule(judge, &question, found, &run.stdout)?;
        if outcome.verdict.status() == Status::Success {
            outcome = reminders::check(&self.wraps, case, input, &run)?.unwrap_or(outcome);
        }
        Ok((outcome, keep(problem, case, input, &run.stdout)?))
    }
}

/// Builds everything and only then runs anything, so that no compiler disturbs the times.
/// `each` also gets what `keep` gave for each case that could be judged.
pub fn judge_all<'a, T: Send>(
    builder: &Builder,
    entries: &'a [Entry<'a>],
    options: &Options,
    progress: &(dyn Fn(Progress) + Sync),
    keep: Keep<T>,
    each: &mut dyn FnMut(Judged<'a>, Vec<Option<T>>) -> Result<()>,
) -> Result<()> {
    progress(Progress::Building(entries.len()));
    let prepared = pool::map(entries, options.jobs, |entry| {
        let prepared = Prepared::new(builder, entry, options.profile);
        progress(Progress::Step);
        prepared.map_err(Arc::new)
    });
    interrupt::check()?;

    // Each entry's cases, and then a task with no case, which marks the entry as complete.
    let mut tasks = Vec::new();
    for (at, entry) in entries.iter().enumerate() {
        let cases = entry.cases.iter().filter(|_| prepared[at].is_ok()).copied().map(Some);
        tasks.extend(cases.chain([None]).map(|case| (at, case)));
    }
    progress(Progress::Judging(tasks.len() - entries.len()));
    let work = |&(at, case): &(usize, Option<&Case>)| {
        let result = prepared[at].as_ref().ok()?.judge(&entries[at], case?, keep);
        progress(Progress::Step);
        Some(match result {
            Ok((outcome, kept)) => (outcome, Some(kept)),
            Err(error) => (Outcome::error(error), None),
        })
    };
    let mut results = Vec::new();
    pool::in_order(&tasks, options.jobs, work, |&(at, _), result| {
        interrupt::check()?;
        if let Some(result) = result {
            results.push(result);
            return Ok(());
        }
        let (entry, prepared) = (&entries[at], prepared[at].as_ref());
        let build_failure = prepared.err().cloned();
        let compiler_warnings = prepared.map_or(String::new(), |it| it.solver.warnings.clone());
        let (outcomes, kept) = results.drain(..).unzip();
        each(Judged { entry, build_failure, compiler_warnings, outcomes }, kept)
    })
}

/// A [`Keep`] for callers that want only the verdicts.
pub fn keep_nothing(_: &Problem, _: &Case, _: &Path, _: &Path) -> Result<()> {
    Ok(())
}

/// Judges a single entry.
pub fn judge_one<'a>(
    builder: &Builder,
    entry: &'a Entry<'a>,
    options: &Options,
    progress: &(dyn Fn(Progress) + Sync),
) -> Result<Judged<'a>> {
    let mut result = None;
    let mut take = |judged, _| {
        result = Some(judged);
        Ok(())
    };
    judge_all(builder, std::slice::from_ref(entry), options, progress, &keep_nothing, &mut take)?;
    result.context("nothing was judged")
}
