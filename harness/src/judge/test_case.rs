//! An input and its answer, with where each of them comes from.

use std::path::Path;

use crate::workspace::cases::{Case, Origin};
use crate::workspace::problem::Problem;

#[derive(Clone, Copy)]
pub struct TestCase<'a> {
    pub problem: &'a Problem,
    /// Exactly what the solver reads: UTF-8, with LF line ends.
    pub input: &'a Path,
    /// The file that holds the input, or the program that printed it.
    pub source: &'a Path,
    pub maker: InputMaker,
    pub answer: Option<Expected<'a>>,
    pub time_out: TimeOut,
}

#[derive(Clone, Copy)]
pub struct Expected<'a> {
    pub file: &'a Path,
    /// The file that holds the answer, or the reference that printed it.
    pub source: &'a Path,
    pub origin: Origin,
}

/// Who made an input. That decides how sure we are that it is legal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum InputMaker {
    /// It is a saved case, and it is judged against its own `.out` file.
    Saved,
    /// It is a saved case of the user's, and it is judged against a reference's answer.
    OwnCase,
    OwnGenerator,
    /// A generator that `stress --init` guessed, and that the user has not confirmed.
    Draft,
    /// A file or a generator of testcase.ac.
    TestcaseAc,
    /// We made it from the validator's source, and the real validator has accepted it.
    Validator,
}

/// What it means if the solver runs out of time on an input.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TimeOut {
    Counts,
    /// The input has more tests than the statement is known to allow.
    TooManyTests,
    /// The accepted references ran out of time too.
    ReferencesToo,
}

impl<'a> TestCase<'a> {
    /// `input` is the case's input, decoded.
    pub(super) fn saved(problem: &'a Problem, case: &'a Case, input: &'a Path) -> Self {
        let origin = Origin::of(&case.name);
        Self {
            problem,
            input,
            source: &case.input,
            maker: InputMaker::Saved,
            answer: case.answer.as_deref().map(|file| Expected { file, source: file, origin }),
            time_out: TimeOut::Counts,
        }
    }
}
