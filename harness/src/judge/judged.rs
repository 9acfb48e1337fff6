//! A solver that is to be judged on saved cases, and what became of it.

use std::path::PathBuf;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::digests::Digests;
use super::outcome::{Outcome, Reason};
use super::status::Status;
use super::verdict::Verdict;
use super::witnesses::Judge;
use crate::build::{BuildError, CompileError, Profile};
use crate::run::limits::Usage;
use crate::workspace::cases::Case;
use crate::workspace::problem::{Problem, Role, Source};

/// A solver, and the cases to try it on.
pub struct Entry<'a> {
    pub problem: &'a Problem,
    pub judge: &'a dyn Judge,
    pub solver: &'a Source,
    pub cases: Vec<&'a Case>,
}

impl<'a> Entry<'a> {
    /// A solver on all its problem's cases.
    pub fn whole(judge: &'a dyn Judge, solver: &'a Source) -> Self {
        let problem = judge.comparer().problem;
        Self { problem, judge, solver, cases: problem.cases.iter().collect() }
    }
}

#[derive(Clone)]
pub struct Options {
    pub profile: Profile,
    pub jobs: usize,
    /// The compiler, if the user chose one.
    pub rustc: Option<PathBuf>,
}

/// What is kept of each run, after its files are deleted.
#[derive(Clone, Copy, PartialEq)]
pub enum Keep {
    Verdicts,
    /// Also what a snapshot stores.
    Digests,
}

/// What became of an [`Entry`].
pub struct Judged<'a> {
    pub entry: &'a Entry<'a>,
    /// Why no case was run.
    pub build_error: Option<Arc<BuildError>>,
    pub compiler_warnings: String,
    /// One for each case.
    pub outcomes: Vec<Outcome>,
    /// One for each case, under [`Keep::Digests`] and if the case could be judged.
    pub digests: Vec<Option<Digests>>,
}

impl Judged<'_> {
    pub fn cases(&self) -> impl Iterator<Item = (&Case, &Outcome)> {
        self.entry.cases.iter().copied().zip(&self.outcomes)
    }

    pub fn compile_error(&self) -> Option<&CompileError> {
        match self.build_error.as_deref()? {
            BuildError::Source(error) => Some(error),
            BuildError::Machine(_) => None,
        }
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
        let can_fail = |case: &Case| case.is_checked() || !case.extra_checks.is_empty();
        problem.flaws.is_empty()
            && !problem.cases.iter().any(|case| can_fail(case) || needs_no_answer)
    }

    /// What went wrong through no fault of the solver, each message once.
    pub fn errors(&self) -> Vec<String> {
        let mut errors = self.entry.problem.flaws.clone();
        if let Some(BuildError::Machine(error)) = self.build_error.as_deref() {
            errors.push(format!("{error:#}"));
        }
        for outcome in &self.outcomes {
            if let Reason::Error(error) | Reason::SlowChecker(error) = &outcome.reason {
                errors.push(error.clone());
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

/// What a pass adds to the summary.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Counts {
    pub solvers: usize,
    pub accepted: usize,
    pub unchecked: usize,
    /// Of those, the outputs that differ from their answers, and the cases that have none.
    pub without_checker: usize,
    pub without_answer: usize,
    pub unchecked_solvers: usize,
}

impl Counts {
    pub fn of(judged: &Judged) -> Self {
        let outcomes = |is_wanted: fn(&Outcome) -> bool| {
            judged.outcomes.iter().filter(|it| is_wanted(it)).count()
        };
        let is_unchecked =
            judged.status() == Status::Success && judged.verdict() == Verdict::Unchecked;
        Self {
            solvers: 1,
            accepted: judged.count(|verdict| verdict == Verdict::Accepted),
            unchecked: judged.count(|verdict| verdict == Verdict::Unchecked),
            without_checker: outcomes(Outcome::lacks_checker),
            without_answer: outcomes(|outcome| matches!(outcome.reason, Reason::NoAnswer)),
            unchecked_solvers: usize::from(is_unchecked),
        }
    }

    pub fn add(&mut self, other: Self) {
        self.solvers += other.solvers;
        self.accepted += other.accepted;
        self.unchecked += other.unchecked;
        self.without_checker += other.without_checker;
        self.without_answer += other.without_answer;
        self.unchecked_solvers += other.unchecked_solvers;
    }
}
