//! An input and its answer, with where each of them comes from.

use std::path::Path;

use crate::build::tool_error::ToolError;
use crate::workspace::cases::{Case, Origin};
use crate::workspace::id::Id;

#[derive(Clone, Copy)]
pub struct Question<'a> {
    pub id: Id,
    /// It is decoded.
    pub input: &'a Path,
    /// The file that holds it, or the program that made it.
    pub maker: &'a Path,
    pub legality: Legality,
    pub answer: Option<Expected<'a>>,
    /// How an accepted reference failed on it, if none gave an answer.
    pub reference_failure: Option<&'a ToolError>,
}

#[derive(Clone, Copy)]
pub struct Expected<'a> {
    pub file: &'a Path,
    /// The same file if the answer is stored, or else the reference that has just given it.
    pub source: &'a Path,
    pub origin: Origin,
}

/// Who says that an input is legal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Legality {
    /// It is a saved case or a sample.
    Known,
    /// The user's generator made it.
    Users,
    /// A draft made it, and the user has not confirmed that draft.
    Drafted,
    /// It comes from testcase.ac.
    Claimed,
    /// We made it ourselves, so it counts only once the validator accepts it.
    Unknown,
}

impl<'a> Question<'a> {
    /// `input` is the case's, decoded.
    pub fn of_case(id: Id, case: &'a Case, input: &'a Path) -> Self {
        let origin = Origin::of(&case.name);
        let answer = case.answer.as_deref().map(|file| Expected { file, source: file, origin });
        let legality = Legality::Known;
        Self { id, input, maker: &case.input, legality, answer, reference_failure: None }
    }
}
