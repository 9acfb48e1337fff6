//! What became of one case, as plain values. `report` puts them into words.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::compare::Difference;
use super::excerpt::Excerpt;
use super::relay::Dialogue;
use super::verdict::Verdict;
use crate::run::Run;
use crate::run::limits::{Fault, Usage};
use crate::workspace::problem::Role;

pub struct Outcome {
    /// Only this folder can set it.
    pub(super) verdict: Verdict,
    pub reason: Reason,
    pub usage: Usage,
    /// What the solver wrote to standard error.
    pub stderr: Option<String>,
    /// Present unless the case was accepted or could not be run.
    pub evidence: Option<Evidence>,
    /// Present if the checker of testcase.ac was asked.
    pub(super) verdict_without_clone: Option<Verdict>,
}

/// Why a case got its verdict, or a remark on an accepted one.
pub enum Reason {
    None,
    Fault(Fault),
    NoAnswer,
    /// A space stands where the answer has a line break, or the reverse.
    Rewrapped,
    FewerBlanks,
    /// `flaw` tells of something in the answer file that may explain it.
    Differs {
        kind: Mismatch,
        at: Box<Difference>,
        flaw: Option<String>,
    },
    /// The output differs, but many answers are right.
    ManyAnswers(Box<Difference>),
    /// The output differs, and testcase.ac has no checker that can be used, for this reason.
    NoChecker(String),
    /// The checker refuses the answer itself, or cannot read the case.
    RefusesAnswer {
        checker: PathBuf,
        words: String,
    },
    /// What the comparison `found`, and why that is not held against the solver.
    Doubt {
        found: Box<Reason>,
        why: String,
        is_about_one_input: bool,
    },
    /// The output differs from one reference's answer, but BOJ accepts the `backer`, which says the same.
    AgreesWithAnother {
        backer: PathBuf,
        differing: PathBuf,
    },
    /// A generated input says nothing about the solver. With a warning, if the user should hear of it.
    Dropped(Option<String>),
    EmptyOutput,
    /// The output is the one in this file, which is known to be wrong.
    RefusedBefore(PathBuf),
    /// The checker or the interactor decided, and may have said why.
    Decided {
        by: Role,
        said: Option<String>,
    },
    /// The solver and the interactor each wait for the other.
    Deadlock,
    /// Not the solver's fault.
    Error(String),
    /// The checker ran out of time on a large input. This is its error.
    SlowChecker(String),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Mismatch {
    Token {
        tolerance: Option<f64>,
    },
    Spacing,
    /// Too many blanks at a line's end.
    Padding,
}

pub enum Evidence {
    Files { input: Excerpt, answer: Option<Excerpt>, output: Excerpt },
    Dialogue { input: Excerpt, dialogue: Dialogue },
}

impl Evidence {
    /// Shows the files around the difference, if there is one.
    pub fn of_files(
        input: &Path,
        answer: Option<&Path>,
        output: &Path,
        at: Option<&Difference>,
    ) -> Result<Self> {
        Ok(Self::Files {
            input: Excerpt::of_input(input)?,
            answer: answer.map(|path| Excerpt::of(path, at.map(|at| at.in_answer))).transpose()?,
            output: Excerpt::of(output, at.map(|at| at.in_output))?,
        })
    }
}

impl Reason {
    /// The place to show.
    pub fn difference(&self) -> Option<&Difference> {
        match self {
            Self::Differs { at, .. } | Self::ManyAnswers(at) => Some(at),
            _ => None,
        }
    }
}

impl Outcome {
    /// For a case that could not be judged.
    pub(super) fn error(error: anyhow::Error) -> Self {
        Self::new(Verdict::Error, Reason::Error(format!("{error:#}")))
    }

    pub(super) fn dropped(warning: Option<String>) -> Self {
        Self::new(Verdict::Unchecked, Reason::Dropped(warning))
    }

    pub(super) fn new(verdict: Verdict, reason: Reason) -> Self {
        let usage = Usage::default();
        Self { verdict, reason, usage, stderr: None, evidence: None, verdict_without_clone: None }
    }

    pub(super) fn of_run(self, run: &Run) -> Self {
        Self { usage: run.usage, stderr: run.stderr.clone(), ..self }
    }

    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// What the verdict would be with no clone of testcase.ac, as in CI. A snapshot stores this one.
    pub fn verdict_without_clone(&self) -> Verdict {
        self.verdict_without_clone.unwrap_or(self.verdict)
    }

    /// Whether the output differs from the answer, and nothing could tell if it is right.
    pub fn lacks_checker(&self) -> bool {
        matches!(self.reason, Reason::ManyAnswers(_)) || self.lacks_their_checker()
    }

    /// Whether it is unchecked because the checker of testcase.ac cannot be used.
    pub fn lacks_their_checker(&self) -> bool {
        self.verdict == Verdict::Unchecked && matches!(self.reason, Reason::NoChecker(_))
    }

    /// Whether it is a doubt that leaves the references and the checker to be trusted on other inputs.
    pub fn doubts_only_its_input(&self) -> bool {
        matches!(self.reason, Reason::Doubt { is_about_one_input: true, .. })
    }

    pub fn is_accepted_with_note(&self) -> bool {
        self.verdict == Verdict::Accepted
            && !matches!(self.reason, Reason::None | Reason::Decided { said: None, .. })
    }

    /// Whether a build with overflow checks stopped at one.
    pub fn is_overflow(&self) -> bool {
        matches!(self.reason, Reason::Fault(fault) if fault.is_overflow(self.stderr.as_deref()))
    }
}
