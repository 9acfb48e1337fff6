//! Asks other people's programs about an output that differs from the answer.
//!
//! They can change a verdict, but no line of a snapshot. So the outcome keeps the verdict that it had without them.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::checker::Checker;
use super::outcome::{Outcome, Reason};
use super::verdict::Verdict;
use crate::build::Builder;
use crate::build::lazy::Lazy;
use crate::workspace::Workspace;
use crate::workspace::cases::{Case, Origin};
use crate::workspace::id::Id;
use crate::workspace::problem::Problem;
use crate::workspace::tools;

/// Other people's programs. The core runs only Rust, so `commands` hands it these.
pub trait Witness: Send + Sync {
    fn has_clone(&self, workspace: &Workspace) -> bool;
    /// Where the clone would have its checker for this problem.
    fn checker_file(&self, workspace: &Workspace, id: Id) -> Option<PathBuf>;
    fn checker(&self, builder: &Builder, problem: &Problem) -> Result<TheirChecker>;
    /// Why the answer of this unofficial case does not count, if better evidence is against it.
    fn why_fallen(
        &self,
        builder: &Builder,
        problem: &Problem,
        input: &Path,
        answer: &Path,
    ) -> Result<Option<String>>;
}

pub enum TheirChecker {
    None,
    Ready(Box<Checker>),
    /// With the reason, such as a compiler that is missing.
    Unbuilt(String),
}

/// What the witness says of one problem. Nothing is built until an output differs.
pub struct Hearing<'a> {
    witness: &'a dyn Witness,
    builder: &'a Builder<'a>,
    problem: &'a Problem,
    checker: Lazy<TheirChecker>,
}

impl<'a> Hearing<'a> {
    pub fn new(witness: &'a dyn Witness, builder: &'a Builder<'a>, problem: &'a Problem) -> Self {
        Self { witness, builder, problem, checker: Lazy::new() }
    }

    /// `input` is the case's, decoded.
    pub fn review(
        &self,
        outcome: Outcome,
        case: &Case,
        input: &Path,
        output: &Path,
    ) -> Result<Outcome> {
        let differs = matches!(outcome.reason, Reason::Differs { .. } | Reason::ManyAnswers(_))
            || outcome.verdict == Verdict::Wrong
                && matches!(outcome.reason, Reason::Decided { .. });
        let Some(answer) = case.answer.as_deref().filter(|_| differs) else { return Ok(outcome) };
        let outcome = self.ask_their_checker(outcome, input, answer, output)?;
        if case.origin() == Origin::Unofficial
            && outcome.verdict.is_failure()
            && let Some(why) = self.witness.why_fallen(self.builder, self.problem, input, answer)?
        {
            return Ok(outcome.overruled(Verdict::Unchecked, Reason::Fallen(why)));
        }
        Ok(outcome)
    }

    fn ask_their_checker(
        &self,
        outcome: Outcome,
        input: &Path,
        answer: &Path,
        output: &Path,
    ) -> Result<Outcome> {
        if tools::has_own_judge(self.problem) {
            return Ok(outcome);
        }
        Ok(match self.checker.get(|| self.witness.checker(self.builder, self.problem))? {
            TheirChecker::None => outcome,
            TheirChecker::Ready(checker) => {
                let (verdict, reason) = checker.check(input, Some(answer), output)?;
                outcome.overruled(verdict, reason)
            }
            TheirChecker::Unbuilt(_) if outcome.verdict.is_failure() => outcome,
            TheirChecker::Unbuilt(why) => {
                outcome.overruled(Verdict::Unchecked, Reason::NoChecker(why.clone()))
            }
        })
    }
}
