//! Runs a solver on one input, and compares: limits first, then crashes, then the output.
//!
//! The user's checker or interactor decides alone. Without one, the tokens are compared, and the
//! checker of testcase.ac is asked only about a difference.

use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};

use super::checker::{Checker, Protocol};
use super::compare::{Comparison, compare};
use super::interactor::Interactor;
use super::outcome::{Evidence, Mismatch, Outcome, Reason};
use super::steps::if_wrong;
use super::verdict::Verdict;
use crate::build::BuildError;
use crate::build::lazy::Lazy;
use crate::build::tool_error::{Cause, ToolError};
use crate::build::{Builder, Profile};
use crate::run::limits::Limits;
use crate::run::sys::interrupt;
use crate::run::{self, Program, Run};
use crate::toolchains::{self, ForeignSource};
use crate::util::decode::{Flaw, NormalizedFile};
use crate::util::files::{self, cannot};
use crate::util::language::tr;
use crate::util::launch::boj;
use crate::util::temporary;
use crate::util::text::display_path;
use crate::workspace::manifest::Settings;
use crate::workspace::problem::{Problem, Role};
use crate::workspace::{kit, tools};

/// What testcase.ac has for an output that differs from the answer.
pub enum TheirChecker {
    /// It knows of only one right answer, or does not have the problem.
    NotNeeded,
    /// It says that many answers are right, but has no checker.
    Missing,
    /// The manifest says not to use its checker.
    Ignored,
    Source(ForeignSource),
}

/// A problem's ways to compare. Each program is built when it is first needed.
pub struct Comparer<'a> {
    builder: &'a Builder<'a>,
    pub problem: &'a Problem,
    own: Lazy<Own>,
    their_checker: TheirChecker,
    theirs: Lazy<Theirs>,
}

/// The user's program that decides, if there is one.
enum Own {
    None,
    Checker(Box<Checker>),
    Interactor(Interactor),
}

/// The checker of testcase.ac, after it was built.
enum Theirs {
    Ready(Box<Checker>),
    /// It cannot be built, for this reason.
    Unusable(String),
}

impl<'a> Comparer<'a> {
    pub fn new(
        builder: &'a Builder<'a>,
        problem: &'a Problem,
        their_checker: TheirChecker,
    ) -> Self {
        Self { builder, problem, own: Lazy::new(), their_checker, theirs: Lazy::new() }
    }

    /// Builds the user's checker or interactor.
    pub fn prepare(&self) -> Result<()> {
        self.own().map(drop)
    }

    fn own(&self) -> Result<&Own> {
        self.own.get(|| {
            if self.problem.settings.interactive {
                return self.build_interactor().map(Own::Interactor);
            }
            let Some(source) = tools::checker_in_use(self.problem) else { return Ok(Own::None) };
            let uses_kit = kit::reads_output(&files::read(&source.path)?);
            let protocol = if uses_kit { Protocol::Kit } else { Protocol::Plain };
            let program = self.builder.build_tool(source, Profile::Judge)?;
            Ok(Own::Checker(Box::new(Checker::new(program, protocol, self.problem))))
        })
    }

    fn build_interactor(&self) -> Result<Interactor> {
        let Problem { id, settings, .. } = self.problem;
        let Some(source) = self.problem.tool(Role::Interactor) else {
            let path = self.builder.workspace.source(*id, Role::Interactor.file_name());
            bail!(
                "{id} is interactive, but {} is missing; `{} new {id} --interactor` writes a template",
                display_path(&path),
                boj()
            );
        };
        // It does its own work between all of the solver's turns.
        let limits = Limits::tool(settings);
        let limits = limits.with_time(limits.cpu.max(3 * settings.time()));
        Ok(Interactor { program: self.builder.build_tool(source, Profile::Judge)?, limits })
    }

    /// Runs a solver on an input that is already decoded, and does not look at its output.
    pub fn run(&self, solver: &Program, input: &Path, limits: Limits) -> Result<Run> {
        match self.own()? {
            Own::Interactor(interactor) => Ok(interactor.talk(solver, input, limits)?.1),
            _ => run::run(solver, &[], Some(input), limits),
        }
    }

    /// Runs a solver on an input that is already decoded, and compares. The run holds the output.
    pub fn attempt(
        &self,
        solver: &Program,
        input: &Path,
        answer: Option<&Path>,
        limits: Limits,
    ) -> Result<(Outcome, Run)> {
        if let Own::Interactor(interactor) = self.own()? {
            return interactor.talk(solver, input, limits);
        }
        let run = run::run(solver, &[], Some(input), limits)?;
        Ok((self.assess(input, answer, &run)?, run))
    }

    /// Compares a run that has ended. A checker that fails gives an ERROR, which shows the input.
    pub fn assess(&self, input: &Path, answer: Option<&Path>, run: &Run) -> Result<Outcome> {
        let mut outcome = match run.fault {
            Some(fault) => Outcome::new(Verdict::of(fault), Reason::Fault(fault)),
            None => self.compare(input, answer, &run.stdout).unwrap_or_else(Outcome::error),
        };
        interrupt::check()?;
        if outcome.verdict != Verdict::Accepted {
            // A full disk cuts the output short.
            temporary::check_space(temporary::root())?;
            let answer = answer.map(decode_answer).transpose()?;
            let answer = answer.as_ref().map(|answer| &*answer.path);
            let at = outcome.reason.difference();
            outcome.evidence = Some(Evidence::of_files(input, answer, &run.stdout, at)?);
        }
        Ok(outcome.of_run(run))
    }

    /// Whether this output is right, if that answer is.
    pub fn accepts(&self, input: &Path, answer: &Path, output: &Path) -> bool {
        self.compare(input, Some(answer), output).is_ok_and(|it| it.verdict == Verdict::Accepted)
    }

    fn compare(&self, input: &Path, answer: Option<&Path>, output: &Path) -> Result<Outcome> {
        if let Own::Checker(checker) = self.own()? {
            let answer = answer.map(decode_answer).transpose()?;
            return checker.check(input, answer.as_ref().map(|answer| &*answer.path), output);
        }
        let Some(answer) = answer else {
            return Ok(Outcome::new(Verdict::Unchecked, Reason::NoAnswer));
        };
        let by_tokens = self.compare_tokens(answer, output)?;
        if by_tokens.verdict == Verdict::Accepted
            || matches!(self.their_checker, TheirChecker::NotNeeded)
        {
            return Ok(by_tokens);
        }
        let verdict_without_clone = Some(by_tokens.verdict);
        let outcome = match self.theirs()? {
            Theirs::Ready(checker) => {
                checker.check(input, Some(answer), output).map_err(|error| {
                    let step =
                        if_wrong(self.problem, std::slice::from_ref(&checker.program.source));
                    anyhow!("{error:#}\n{step}")
                })?
            }
            Theirs::Unusable(why) => self.without_their_checker(by_tokens, why),
        };
        Ok(Outcome { verdict_without_clone, ..outcome })
    }

    /// Builds the checker of testcase.ac, which is otherwise built at the first difference.
    pub fn build_their_checker(&self) -> Result<()> {
        self.theirs().map(drop)
    }

    fn theirs(&self) -> Result<&Theirs> {
        self.theirs.get(|| {
            let source = match &self.their_checker {
                TheirChecker::Source(source) => source,
                TheirChecker::Ignored => {
                    return Ok(Theirs::Unusable(tr!(
                        "the manifest ignores its checker",
                        "Cargo.toml에서 체커를 쓰지 않도록 했습니다"
                    )));
                }
                TheirChecker::Missing | TheirChecker::NotNeeded => {
                    return Ok(Theirs::Unusable(tr!("it has no checker", "체커가 없습니다")));
                }
            };
            match toolchains::build(self.builder, self.problem, source, Profile::Judge) {
                Ok(program) => Ok(Theirs::Ready(Box::new(Checker::new(
                    program,
                    Protocol::Testlib,
                    self.problem,
                )))),
                Err(BuildError::Source(error)) => {
                    let error =
                        ToolError::new(Role::Checker, &source.path, Cause::DoesNotCompile(error));
                    Ok(Theirs::Unusable(error.to_string()))
                }
                Err(BuildError::Machine(error)) => Err(error),
            }
        })
    }

    /// For an output that differs, where testcase.ac allows many answers but cannot judge them.
    fn without_their_checker(&self, by_tokens: Outcome, why: &str) -> Outcome {
        let undecided = |verdict| Outcome::new(verdict, Reason::NoChecker(why.to_owned()));
        match (&self.their_checker, self.problem.allows_many_answers()) {
            // The user should hear that a checker is there, and does not build.
            (TheirChecker::Source(_), true) if by_tokens.verdict == Verdict::Unchecked => {
                undecided(Verdict::Unchecked)
            }
            (_, true) => by_tokens,
            (TheirChecker::Ignored, false) => undecided(Verdict::Unchecked),
            (_, false) => undecided(Verdict::Doubt),
        }
    }

    fn compare_tokens(&self, answer: &Path, output: &Path) -> Result<Outcome> {
        // Most outputs are the answer itself, which then need not be decoded.
        if files::identical(answer, output)? {
            return Ok(Outcome::new(Verdict::Accepted, Reason::None));
        }
        let answer = decode_answer(answer)?;
        if files::identical(&answer.path, output)? {
            return Ok(Outcome::new(Verdict::Accepted, Reason::None));
        }
        let Settings { tolerance, special_judge, .. } = self.problem.settings;
        let comparison =
            compare(&mut files::stream(&answer.path)?, &mut files::stream(output)?, tolerance);
        let accepted = |reason| Ok(Outcome::new(Verdict::Accepted, reason));
        let (verdict, kind, at) = match comparison.with_context(cannot("read", &answer.path))? {
            Comparison::Same => return accepted(Reason::None),
            Comparison::FewerBlanks => return accepted(Reason::FewerBlanks),
            Comparison::Rewrapped => return accepted(Reason::Rewrapped),
            Comparison::Spacing(at) => (Verdict::Presentation, Mismatch::Spacing, Box::new(at)),
            Comparison::Padded(at) => (Verdict::Presentation, Mismatch::Padding, Box::new(at)),
            Comparison::Wrong(at) => (Verdict::Wrong, Mismatch::Token { tolerance }, Box::new(at)),
        };
        Ok(if !special_judge || tolerance.is_some() {
            let flaw = answer.flaw.map(|(_, message)| message);
            Outcome::new(verdict, Reason::Differs { kind, at, flaw })
        } else if files::is_blank(output)? {
            Outcome::new(Verdict::Wrong, Reason::EmptyOutput)
        } else {
            Outcome::new(Verdict::Unchecked, Reason::ManyAnswers(at))
        })
    }
}

/// Outputs are compared as bytes, so unlike an input, an answer need not be UTF-8.
fn decode_answer(path: &Path) -> Result<NormalizedFile> {
    let answer = NormalizedFile::lenient(path)?;
    match &answer.flaw {
        None | Some((Flaw::NotUtf8, _)) => Ok(answer),
        Some((_, message)) => bail!("{message}"),
    }
}
