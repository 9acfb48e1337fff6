//! What the user must know about a stress test, as a warning or as the error that ends it.

use std::fmt;
use std::path::PathBuf;

use crate::build::tool_error::ToolError;
use crate::judge::excerpt::Excerpt;
use crate::judge::outcome::Outcome;
use crate::workspace::id::Id;
use crate::workspace::problem::Role;

/// `report::notice` words these.
pub enum Notice {
    /// There is no generator, and nothing else that gives inputs.
    NoInputs(Id, PathBuf),
    NoReference(Id),
    NotAClone(PathBuf),
    Uncovered(Id, PathBuf),
    /// A program of testcase.ac cannot be built here.
    Unbuilt(anyhow::Error),
    /// The manifest gives no limits, so these of testcase.ac apply: seconds and MB.
    BorrowedLimits(f64, f64),
    ManyAnswersWithoutChecker,
    /// The reference or checker is wrong on a case whose answer is known.
    FailsCase {
        role: Role,
        program: PathBuf,
        case: PathBuf,
        outcome: Box<Outcome>,
    },
    CheckerAcceptsNothing(PathBuf),
    BruteIsSolver(PathBuf),
    /// No case has shown that the only reference is right.
    Unproven(PathBuf),
    /// It is unproven, never agrees with the solver, and its output looks wrong.
    Suspect(PathBuf),
    ReferenceFailed(ToolError, Excerpt),
    /// Two references differ, or one differs from itself, or the checker refuses it.
    Disputed {
        first: PathBuf,
        second: PathBuf,
        outcome: Box<Outcome>,
    },
    Illegal {
        validator: PathBuf,
        said: String,
        input: Excerpt,
    },
    GeneratorFailed(ToolError),
    LargestNotMade(ToolError),
    EmptyInputs,
    OneInputOnly(usize),
    NothingCompared(usize),
    /// A tool broke on some of the smaller inputs.
    ShrinkHindered(anyhow::Error),
}

impl fmt::Debug for Notice {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("the stress test cannot go on")
    }
}

impl std::error::Error for Notice {}
