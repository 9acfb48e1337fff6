//! Judges one solver on one input: limits first, then crashes, then the output.

pub mod batch;
pub mod checker;
pub mod compare;
pub mod excerpt;
pub mod interactor;
pub mod outcome;
pub mod panics;
pub mod refusal;
pub mod relay;
mod reminders;
pub mod status;
pub mod verdict;
pub mod witness;
pub mod wraps;

use std::path::Path;

use anyhow::{Context, Result, bail};

use crate::build::{Builder, Profile};
use crate::run::limits::Limits;
use crate::run::{self, Program, Run};
use crate::util::decode::{Flaw, NormalizedFile};
use crate::util::files::{self, cannot};
use crate::util::launch::boj;
use crate::util::temporary;
use crate::util::text::display_path;
use crate::workspace::manifest::Settings;
use crate::workspace::problem::{Problem, Role};
use crate::workspace::{kit, tools};
use checker::{Checker, Protocol};
use compare::{Comparison, compare};
use excerpt::Excerpt;
use interactor::{Conversation, Interactor};
use outcome::{Evidence, Mismatch, Outcome, Reason};
use verdict::Verdict;

/// A problem's way of telling right from wrong.
pub struct Judge {
    pub settings: Settings,
    pub checker: Option<Checker>,
    pub interactor: Option<Interactor>,
}

impl Judge {
    /// Builds the problem's checker or interactor, if it has one.
    pub fn new(builder: &Builder, problem: &Problem) -> Result<Self> {
        let mut judge = Self::without_checker(builder, problem)?;
        if !problem.settings.interactive
            && let Some(source) = tools::checker(problem)
        {
            let protocol = if kit::reads_output(&files::read(&source.path)?) {
                Protocol::Kit
            } else {
                Protocol::Plain
            };
            judge.checker =
                Some(Checker::new(builder.build_tool(source, Profile::Judge)?, protocol, problem));
        }
        Ok(judge)
    }

    /// For a run whose output is not judged. An interactive solver still needs its interactor.
    pub fn without_checker(builder: &Builder, problem: &Problem) -> Result<Self> {
        let settings = problem.settings.clone();
        let mut judge = Self { settings, checker: None, interactor: None };
        if problem.settings.interactive {
            let id = problem.id;
            let Some(source) = problem.tool(Role::Interactor) else {
                let path = builder.workspace.source(id, Role::Interactor.file_name());
                bail!(
                    "{id} is interactive, but {} is missing; `{} new {id} --interactor` writes a template",
                    display_path(&path),
                    boj()
                );
            };
            // It does its own work between all of the solver's turns.
            let limits = Limits::tool(&problem.settings);
            let limits = limits.with_time(limits.cpu.max(3 * problem.settings.time()));
            judge.interactor =
                Some(Interactor { program: builder.build_tool(source, Profile::Judge)?, limits });
        }
        Ok(judge)
    }

    /// Judges a solver on an input that is already decoded. The run holds the output.
    pub fn attempt(
        &self,
        solver: &Program,
        input: &Path,
        answer: Option<&Path>,
        limits: Limits,
    ) -> Result<(Outcome, Run)> {
        let Some(interactor) = &self.interactor else {
            let run = run::run(solver, &[], Some(input), limits)?;
            return Ok((self.assess(input, answer, &run)?, run));
        };
        let (run, Conversation { verdict, reason, dialogue }) =
            interactor.talk(solver, input, limits)?;
        let evidence = match verdict {
            Verdict::Accepted => None,
            _ => Some(Evidence::Dialogue { input: Excerpt::of_input(input)?, dialogue }),
        };
        Ok((
            Outcome {
                verdict,
                reason,
                usage: run.usage,
                stderr: run.stderr.clone(),
                evidence,
                unaided: None,
            },
            run,
        ))
    }

    /// Judges a run that has ended, against this answer file.
    pub fn assess(&self, input: &Path, answer_file: Option<&Path>, run: &Run) -> Result<Outcome> {
        // Most outputs are the answer itself. Only the user's own checker may still refuse that.
        let has_own_checker =
            self.checker.as_ref().is_some_and(|checker| checker.protocol != Protocol::Testlib);
        let is_the_output = |answer: &Path| -> Result<bool> {
            Ok(run.fault.is_none() && !has_own_checker && files::identical(answer, &run.stdout)?)
        };
        // An answer that matches as it was saved need not be decoded.
        let mut is_the_answer = false;
        let mut answer = None;
        if let Some(file) = answer_file {
            is_the_answer = is_the_output(file)?;
            if !is_the_answer {
                let decoded = answer.insert(decode_answer(file)?);
                is_the_answer = is_the_output(&decoded.path)?;
            }
        }
        let answer_path = answer.as_ref().map(|answer| &*answer.path);
        let (verdict, reason) = match (run.fault, &self.checker, &answer) {
            (Some(fault), ..) => (Verdict::of(fault), Reason::Fault(fault)),
            _ if is_the_answer => (Verdict::Accepted, Reason::None),
            (_, Some(checker), _) => checker.check(input, answer_path, &run.stdout)?,
            (_, None, Some(answer)) => self.compare(answer, &run.stdout)?,
            (_, None, None) => (Verdict::Unchecked, Reason::NoAnswer),
        };
        let mut evidence = None;
        if verdict != Verdict::Accepted {
            // A full disk cuts the output short.
            temporary::check_space(temporary::root())?;
            evidence =
                Some(Evidence::of_files(input, answer_path, &run.stdout, reason.difference())?);
        }
        Ok(Outcome {
            verdict,
            reason,
            usage: run.usage,
            stderr: run.stderr.clone(),
            evidence,
            unaided: None,
        })
    }

    /// The verdict on an output alone.
    pub fn check(&self, input: &Path, answer: &Path, output: &Path) -> Result<Verdict> {
        let (verdict, _) = match &self.checker {
            Some(checker) => checker.check(input, Some(answer), output)?,
            None => self.compare_files(answer, output)?,
        };
        Ok(verdict)
    }

    /// Compares without the checker.
    pub fn compare_files(&self, answer: &Path, output: &Path) -> Result<(Verdict, Reason)> {
        self.compare(&NormalizedFile::lenient(answer)?, output)
    }

    fn compare(&self, answer: &NormalizedFile, output: &Path) -> Result<(Verdict, Reason)> {
        let Settings { tolerance, special_judge, .. } = self.settings;
        let comparison =
            compare(&mut files::stream(&answer.path)?, &mut files::stream(output)?, tolerance);
        let (verdict, kind, at) = match comparison.with_context(cannot("read", &answer.path))? {
            Comparison::Same => return Ok((Verdict::Accepted, Reason::None)),
            Comparison::FewerBlanks => return Ok((Verdict::Accepted, Reason::FewerBlanks)),
            Comparison::Rewrapped => return Ok((Verdict::Accepted, Reason::Rewrapped)),
            Comparison::Spacing(at) => (Verdict::Presentation, Mismatch::Spacing, Box::new(at)),
            Comparison::Padded(at) => (Verdict::Presentation, Mismatch::Padding, Box::new(at)),
            Comparison::Wrong(at) => (Verdict::Wrong, Mismatch::Token, Box::new(at)),
        };
        Ok(if !special_judge || tolerance.is_some() {
            let flaw = answer.flaw.as_ref().map(|(_, message)| message.clone());
            (verdict, Reason::Differs { kind, at, flaw })
        } else if files::is_blank(output)? {
            (Verdict::Wrong, Reason::EmptyOutput)
        } else {
            (Verdict::Unchecked, Reason::ManyAnswers(at))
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
