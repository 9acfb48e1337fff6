//! What a ruling can ask of a problem's validator and references, and what they can say.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;

use super::comparer::Comparer;
use super::test_case::Expected;
use crate::build::tool_error::ToolError;
use crate::run::Program;
use crate::workspace::cases::Origin;

/// The judge of one problem. `ProblemJudge` is the only one. Apart from `comparer`, these are
/// called only after the solver has failed.
pub trait Judge: Sync {
    fn comparer(&self) -> &Comparer<'_>;
    fn validate(&self, input: &Path) -> Result<Validity>;
    /// Whether the input has an empty first line, which the accepted reference skips like a blank.
    fn is_misread(&self, input: &Path, answer: Expected) -> Result<bool>;
    /// Runs the accepted references alone, until one of them finishes.
    fn run_references(&self, input: &Path) -> Result<ReferenceRun>;
    /// What each source of answers says about this answer and this output.
    fn other_answers(
        &self,
        input: &Path,
        answer: Expected,
        output: &Path,
    ) -> Result<Vec<OtherAnswer>>;
    /// Builds this reference with overflow checks, and runs it on the input.
    fn second_build(&self, reference: &Path, input: &Path, answer: &Path) -> Result<SecondBuild>;
}

/// What the validator says about an input.
#[derive(Clone, Debug, PartialEq)]
pub enum Validity {
    Legal,
    Illegal {
        validator: PathBuf,
        said: String,
        trust: Trust,
    },
    /// There is no validator that we can use, or it failed on this input.
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Trust {
    /// The validator has accepted an input that is known to be legal.
    Proven,
    Unproven,
}

/// How the solutions that BOJ accepted do on an input.
#[derive(Clone)]
pub enum ReferenceRun {
    /// One of them is within the time limit, or there is none to ask.
    InTime,
    /// A compiled one takes this long, which is over the time limit.
    Late(Duration),
    /// None of them finishes. Each has an error here.
    AllFail(Vec<ToolError>),
}

/// Another answer to the same input.
pub struct OtherAnswer {
    /// The program that printed it, or the saved file that holds it.
    pub by: PathBuf,
    pub witness: Witness,
    /// Whether it is equal to the expected answer, or the checker accepts it in that one's place.
    pub backs_answer: bool,
    /// Whether the solver's output is right, if this answer is.
    pub backs_solver: bool,
    /// A sample that this program gets wrong.
    pub failed_sample: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Witness {
    /// A solution that BOJ accepted: from testcase.ac, or named with `--against`.
    Accepted,
    BruteForce,
    SavedCase(Origin),
}

/// What a reference does when it is built a second time, with checks.
pub enum SecondBuild {
    SameAnswer,
    OtherAnswer,
    /// The `checked` build stops at an overflow, which the `usual` build runs past.
    Stops {
        error: ToolError,
        checked: Box<Program>,
        usual: Box<Program>,
    },
}
