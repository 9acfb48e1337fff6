//! What became of one case, as plain values. `report` puts them into words.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;

use super::compare::Difference;
use super::excerpt::Excerpt;
use super::relay::Dialogue;
use super::verdict::Verdict;
use crate::run::Run;
use crate::run::limits::{Fault, Usage};
use crate::workspace::problem::Role;

pub struct Outcome {
    pub verdict: Verdict,
    pub reason: Reason,
    pub usage: Usage,
    /// What the solver wrote to standard error.
    pub stderr: Option<String>,
    /// Present unless the case was accepted or could not be run.
    pub evidence: Option<Evidence>,
    /// The verdict without the checker of testcase.ac, if that was asked. A snapshot stores this one.
    pub unaided: Option<Verdict>,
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
    /// The checker refuses the answer itself, or cannot read the case. These are its words.
    RefusesAnswer(String),
    /// What the comparison found, and why that is not held against the solver.
    Doubt(Box<Reason>, String),
    /// A generated input is not legal. With a warning, if the user should hear of it.
    IllegalInput(Option<String>),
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
    Error(Arc<anyhow::Error>),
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
    pub fn error(error: anyhow::Error) -> Self {
        Self::new(Verdict::Error, Reason::Error(Arc::new(error)))
    }

    pub fn new(verdict: Verdict, reason: Reason) -> Self {
        let usage = Usage::default();
        Self { verdict, reason, usage, stderr: None, evidence: None, unaided: None }
    }

    pub fn of_run(self, run: &Run) -> Self {
        Self { usage: run.usage, stderr: run.stderr.clone(), ..self }
    }

    /// Whether the output differs from the answer, and nothing could tell if it is right.
    pub fn lacks_checker(&self) -> bool {
        matches!(self.reason, Reason::ManyAnswers(_)) || self.has_rare_reason()
    }

    /// Whether it is unchecked for a reason that every report should give.
    pub fn has_rare_reason(&self) -> bool {
        self.verdict == Verdict::Unchecked && matches!(self.reason, Reason::NoChecker(_))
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
