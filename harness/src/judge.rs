//! Judges one solver on one input: limits first, then crashes, then the output.

use std::fs::File;
use std::path::Path;
use std::sync::OnceLock;

use anyhow::{Context, Result, bail};

use crate::build::{Builder, Program};
use crate::compare::{Comparison, Difference, compare};
use crate::decode::{Clean, Flaw};
use crate::excerpt::Excerpt;
use crate::files::{self, cannot};
use crate::problem::Problem;
use crate::run::{self, Run};
use crate::sys::Usage;
use crate::text;
use crate::verdict::Verdict;

/// A problem's way of telling right from wrong.
pub struct Judge<'a> {
    problem: &'a Problem,
    checker: Option<Program>,
    /// Why the checker broke. One that hangs is not waited for on every case.
    checker_error: OnceLock<String>,
    /// Whether to fill in [`Outcome::record`], which reads both files once more.
    pub record: bool,
}

pub struct Outcome {
    pub verdict: Verdict,
    pub usage: Usage,
    /// The reason for the verdict, or a remark on it. May be empty.
    pub note: String,
    /// What the solver wrote to standard error.
    pub complaint: Option<String>,
    /// Present unless the case was accepted or could not be run.
    pub evidence: Option<Box<Evidence>>,
    /// This case's part of a snapshot line.
    pub record: Option<String>,
}

pub struct Evidence {
    pub input: Excerpt,
    pub answer: Option<Excerpt>,
    pub output: Excerpt,
}

/// A verdict, its note, and the place to show.
type Finding = (Verdict, String, Option<Difference>);

impl Outcome {
    pub fn is_accepted_with_note(&self) -> bool {
        self.verdict == Verdict::Accepted && !self.note.is_empty()
    }

    /// For a case that could not be judged.
    pub fn error(error: &anyhow::Error) -> Self {
        let (verdict, usage, note) = (Verdict::Error, Usage::default(), format!("{error:#}"));
        Self { verdict, usage, note, complaint: None, evidence: None, record: None }
    }
}

impl<'a> Judge<'a> {
    /// Builds the problem's checker, if it has one.
    pub fn new(builder: &Builder, problem: &'a Problem) -> Result<Self> {
        let checker = problem.program("check").map(|check| builder.build_tool(check));
        let checker = checker.transpose().context("the checker is broken")?;
        Ok(Self { problem, checker, checker_error: OnceLock::new(), record: false })
    }

    pub fn case(&self, solver: &Program, input: &Path, answer: Option<&Path>) -> Result<Outcome> {
        let input = Clean::strict(input)?;
        let answer_size = answer.map_or(Ok(0), files::size)?;
        let limits = run::solver_limits(&self.problem.settings, answer_size);
        let run = run::run(solver, &[], Some(&input.path), limits)?;

        // Most outputs are the answer byte for byte, and then it need not even be decoded.
        let exact = run.fault.is_none()
            && self.checker.is_none()
            && answer.map_or(Ok(false), |answer| files::identical(answer, &run.stdout))?;
        let answer = answer.filter(|_| !exact).map(decode_answer).transpose()?;
        let (verdict, note, difference) = match (&run.fault, &answer, &self.checker) {
            (Some((verdict, reason)), ..) => (*verdict, reason.clone(), None),
            _ if exact => (Verdict::Accepted, String::new(), None),
            (_, None, _) => (Verdict::Unchecked, "it has no .out file".to_owned(), None),
            (_, Some(answer), Some(checker)) => self.check(checker, &input, answer, &run)?,
            (_, Some(answer), None) => self.compare(answer, &run)?,
        };

        let evidence = (verdict != Verdict::Accepted).then(|| -> Result<_> {
            let at = difference.as_ref();
            let answer = answer.map(|file| Excerpt::of(&file.path, at.map(|at| at.in_answer)));
            let output = Excerpt::of(&run.stdout, at.map(|at| at.in_output))?;
            let input = Excerpt::of(&input.path, None)?;
            Ok(Box::new(Evidence { input, answer: answer.transpose()?, output }))
        });
        let evidence = evidence.transpose()?;
        let record = self.record.then(|| self.record(verdict, &input, &run)).transpose()?;
        Ok(Outcome { verdict, usage: run.usage, note, complaint: run.complaint, evidence, record })
    }

    fn compare(&self, answer: &Clean, run: &Run) -> Result<Finding> {
        let settings = &self.problem.settings;
        let (expected, found) = (files::stream(&answer.path)?, files::stream(&run.stdout)?);
        let comparison = compare(expected, found, settings.tolerance);
        let (verdict, what, difference) = match comparison
            .with_context(cannot("read", &answer.path))?
        {
            Comparison::Same => return Ok((Verdict::Accepted, String::new(), None)),
            Comparison::Rewrapped => {
                let note = "a space stands where the answer has a line break, or the reverse";
                return Ok((Verdict::Accepted, note.to_owned(), None));
            }
            Comparison::Spacing(at) => (Verdict::Presentation, "only the spacing".to_owned(), at),
            Comparison::Wrong(at) => {
                let what = format!("expected {}, found {}", token(&at.expected), token(&at.found));
                (Verdict::Wrong, what, at)
            }
        };
        if settings.special_judge && settings.tolerance.is_none() {
            let note = "it differs from the answer, but many answers are right";
            return Ok((Verdict::Unchecked, note.to_owned(), Some(difference)));
        }
        let (line, column) = (difference.in_output.line + 1, difference.in_output.column + 1);
        let mut note = format!("first difference at line {line}, column {column}: {what}");
        if let Some((_, flaw)) = &answer.flaw {
            note += &format!("\n{flaw}");
        }
        Ok((verdict, note, Some(difference)))
    }

    /// Runs `checker input answer output`, which accepts by exiting with 0.
    fn check(
        &self,
        checker: &Program,
        input: &Clean,
        answer: &Clean,
        run: &Run,
    ) -> Result<Finding> {
        if let Some(error) = self.checker_error.get() {
            bail!("{error}");
        }
        let args = [&*input.path, &answer.path, &run.stdout];
        let check = run::run(checker, &args, None, run::tool_limits(&self.problem.settings))?;
        let verdict = match (&check.fault, check.status.code()) {
            (None, _) => Verdict::Accepted,
            // 101 is a panic, and Windows reports a crash as a code outside this range.
            (Some((Verdict::Runtime, _)), Some(1..=100 | 102..=255 | -1)) => Verdict::Wrong,
            _ => {
                let error = check.blame("the checker", checker).to_string();
                bail!("{}", self.checker_error.get_or_init(|| error));
            }
        };
        let printed = run::gist(&File::open(&check.stdout)?)?;
        let said = printed.into_iter().chain(check.complaint).collect::<Vec<_>>().join("\n");
        let note = match verdict {
            _ if !said.is_empty() => format!("the checker says: {said}"),
            Verdict::Wrong => "the checker refused the output".to_owned(),
            _ => String::new(),
        };
        Ok((verdict, note, None))
    }

    /// `in=<digest> AC "<output>"`. Users store this, so its form cannot change.
    fn record(&self, verdict: Verdict, input: &Clean, run: &Run) -> Result<String> {
        let output = match files::size(&run.stdout)? {
            _ if self.problem.has_many_answers() => String::new(),
            ..=60 => format!(" {}", text::quote(files::read(&run.stdout)?)),
            size => format!(" bytes={size} out={:016x}", files::digest(&run.stdout)?),
        };
        Ok(format!("in={:016x} {}{output}", files::digest(&input.path)?, verdict.code()))
    }
}

/// Outputs are compared as bytes, so unlike an input, an answer need not be UTF-8.
fn decode_answer(path: &Path) -> Result<Clean> {
    let answer = Clean::lenient(path)?;
    match &answer.flaw {
        None | Some((Flaw::NotUtf8, _)) => Ok(answer),
        Some((_, message)) => bail!("{message}"),
    }
}

fn token(text: &[u8]) -> String {
    match text.len() {
        0 => "the end of the output".to_owned(),
        1..=60 => text::quote(text),
        _ => "a long token".to_owned(),
    }
}
