//! Judges one solver on one input: limits first, then crashes, then the output.

pub mod batch;
pub mod checker;
pub mod compare;
pub mod digest;
pub mod excerpt;
pub mod interactor;
pub mod outcome;
mod plain_match;
mod relay;
pub mod verdict;

use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result, bail};

use crate::build::Builder;
use crate::run::limits::Limits;
use crate::run::{self, Program, Run};
use crate::util::decode::{Flaw, NormalizedFile};
use crate::util::files::{self, cannot};
use crate::util::temporary;
use crate::util::text::display_path;
use crate::workspace::kit;
use crate::workspace::manifest::Settings;
use crate::workspace::problem::{Problem, Role};
use checker::{Checker, Protocol};
use compare::{Comparison, compare};
use digest::{Digests, Numbers, Printed};
use excerpt::Excerpt;
use interactor::{Conversation, Interactor};
use outcome::{Evidence, Mismatch, Outcome, Reason};
use plain_match::plainly_matches;
use verdict::Verdict;

/// A problem's way of telling right from wrong.
pub struct Judge {
    pub settings: Settings,
    pub checker: Option<Checker>,
    pub interactor: Option<Interactor>,
    /// Whether to fill in [`Outcome::digests`], which reads the files once more.
    pub for_snapshot: bool,
}

impl Judge {
    /// Builds the problem's checker or interactor, if it has one.
    pub fn new(builder: &Builder, problem: &Problem) -> Result<Self> {
        let settings = problem.settings.clone();
        let mut judge = Self { settings, checker: None, interactor: None, for_snapshot: false };
        if problem.settings.interactive {
            let id = problem.id;
            let source = problem.tool(Role::Interactor).with_context(|| {
                let path = display_path(&builder.workspace.source(id, Role::Interactor.file_name()));
                format!("{id} is interactive, but {path} is missing; `boj new {id} --interactor` writes a template")
            })?;
            // It does its own work between all of the solver's turns.
            let limits = Limits::tool(&problem.settings);
            let limits = limits.with_time(limits.cpu.max(3 * problem.settings.time()));
            judge.interactor = Some(Interactor { program: builder.build_tool(source)?, limits });
        } else if let Some(source) = problem.tool(Role::Checker) {
            let protocol = if kit::reads_output(&files::read(&source.path)?) {
                Protocol::Kit
            } else {
                Protocol::Plain
            };
            judge.checker = Some(Checker::new(builder.build_tool(source)?, protocol, problem));
        }
        Ok(judge)
    }

    /// Judges a solver on a case's files.
    pub fn case(&self, solver: &Program, input: &Path, answer: Option<&Path>) -> Result<Outcome> {
        let input = NormalizedFile::strict(input)?;
        let limits = Limits::solver(&self.settings, answer.map_or(Ok(0), files::size)?);
        Ok(self.attempt(solver, &input.path, answer, limits)?.0)
    }

    /// Like [`Judge::case`] for an input that is already decoded. The run holds the output.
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
            _ => Some(Evidence::Dialogue { input: Excerpt::of(input, None)?, dialogue }),
        };
        let (usage, stderr, digests) =
            (run.usage, run.stderr.clone(), self.digests(input, None, &run)?);
        Ok((Outcome { verdict, reason, usage, stderr, evidence, digests }, run))
    }

    /// Judges a run that has ended, against this answer file.
    pub fn assess(&self, input: &Path, answer_file: Option<&Path>, run: &Run) -> Result<Outcome> {
        // Most outputs plainly are the answer, and then it need not even be decoded.
        let own_checker =
            self.checker.as_ref().is_some_and(|checker| checker.protocol != Protocol::Testlib);
        let is_plain = run.fault.is_none()
            && !own_checker
            && answer_file.map_or(Ok(false), |answer| is_plainly_right(answer, &run.stdout))?;
        let answer = answer_file.filter(|_| !is_plain).map(decode_answer).transpose()?;
        let answer_path = answer.as_ref().map(|answer| &*answer.path);
        let (verdict, reason) = match (run.fault, &self.checker, &answer) {
            (Some(fault), ..) => (Verdict::of(fault), Reason::Fault(fault)),
            _ if is_plain => (Verdict::Accepted, Reason::None),
            (_, Some(checker), _) => checker.check(input, answer_path, &run.stdout)?,
            (_, None, Some(answer)) => self.compare(answer, &run.stdout)?,
            (_, None, None) => (Verdict::Unchecked, Reason::NoAnswer),
        };
        let mut evidence = None;
        if verdict != Verdict::Accepted {
            // A full disk cuts the output short.
            temporary::check_space(temporary::root())?;
            let at = reason.difference();
            let answer =
                answer_path.map(|path| Excerpt::of(path, at.map(|at| at.in_answer))).transpose()?;
            let output = Excerpt::of(&run.stdout, at.map(|at| at.in_output))?;
            evidence = Some(Evidence::Files { input: Excerpt::of(input, None)?, answer, output });
        }
        let (usage, stderr, digests) =
            (run.usage, run.stderr.clone(), self.digests(input, answer_file, run)?);
        Ok(Outcome { verdict, reason, usage, stderr, evidence, digests })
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

    fn digests(
        &self,
        input: &Path,
        answer: Option<&Path>,
        run: &Run,
    ) -> Result<Option<Box<Digests>>> {
        if !self.for_snapshot {
            return Ok(None);
        }
        let Settings { tolerance, special_judge, .. } = self.settings;
        let answer =
            answer.filter(|_| special_judge || tolerance.is_some() || self.checker.is_some());
        let answer = answer
            .map(|answer| files::digest(&NormalizedFile::lenient(answer)?.path))
            .transpose()?;
        let output = Printed::of(&run.stdout)?;
        let is_summed =
            tolerance.is_some() && answer.is_none() && matches!(output, Printed::Long { .. });
        let numbers = is_summed.then(|| Numbers::of(&run.stdout)).transpose()?;
        Ok(Some(Box::new(Digests { input: files::digest(input)?, answer, output, numbers })))
    }
}

fn is_plainly_right(answer: &Path, output: &Path) -> Result<bool> {
    let open = |path: &Path| File::open(path).with_context(cannot("read", path));
    plainly_matches(&mut open(answer)?, &mut open(output)?, 128 << 10)
        .with_context(cannot("read", answer))
}

/// Outputs are compared as bytes, so unlike an input, an answer need not be UTF-8.
fn decode_answer(path: &Path) -> Result<NormalizedFile> {
    let answer = NormalizedFile::lenient(path)?;
    match &answer.flaw {
        None | Some((Flaw::NotUtf8, _)) => Ok(answer),
        Some((_, message)) => bail!("{message}"),
    }
}
