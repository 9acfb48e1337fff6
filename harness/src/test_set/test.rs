//! A generated input, and a test: that input with its answer.

use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::choices::Choices;
use crate::from_validator::{Plan, Traits};
use crate::judge::{Expected, InputMaker, TestCase, TimeOut};
use crate::run::Program;
use crate::util::decode::NormalizedFile;
use crate::util::files;
use crate::workspace::cases::Origin;
use crate::workspace::problem::Problem;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Stage {
    /// Small inputs show wrong answers, and are easy to read.
    Small,
    /// Inputs at the bounds show time-outs, overflows and deep recursion.
    Largest,
}

/// All that it takes to make the same input again.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Recipe {
    /// Its place in the problem's list of sources.
    pub source: usize,
    pub stage: Stage,
    /// Counted from 0, for each source and stage.
    pub number: usize,
    /// `None` in the test set. Only the search of `stress` has a seed.
    pub seed: Option<u64>,
    /// For the user's generator: the references were slow on larger sizes.
    pub size_limit: u64,
    /// For the validator: the first frame whose largest input was of use.
    pub main_frame: usize,
}

pub struct Input {
    pub file: NormalizedFile,
    pub bytes: u64,
    /// The file that holds it, or the program that printed it.
    pub source: PathBuf,
    pub maker: InputMaker,
    /// `None` for a saved case, and for an input that was shrunk.
    pub recipe: Option<Recipe>,
    pub shrinking: Shrinking,
    pub traits: Traits,
}

/// How to make an input smaller. The test set does not store this, since a recipe gives it again.
#[derive(Clone)]
pub enum Shrinking {
    AsText,
    /// Through the choices that the user's generator made.
    ByChoices(Program, Choices),
    /// By running the validator's plan with smaller sizes, and then as text.
    ByPlan(Plan),
}

pub struct Test {
    pub input: Input,
    /// With no answer, a test still checks time and crashes.
    pub answer: Option<Answer>,
    /// Whether the accepted references ran out of time on it.
    pub references_timed_out: bool,
}

pub struct Answer {
    pub file: NormalizedFile,
    /// The file of testcase.ac that holds it, or the reference that printed it.
    pub source: PathBuf,
    pub origin: Origin,
}

impl Recipe {
    /// The test set has a seed of its own, so that no usual `--seed` repeats its inputs.
    pub(super) fn base_seed(self) -> u64 {
        self.seed.unwrap_or(0x7e57_5e70)
    }
}

impl Shrinking {
    /// Empty unless the user's generator made the input.
    pub fn choices(&self) -> &[u64] {
        match self {
            Self::ByChoices(_, choices) => &choices.list,
            Self::AsText | Self::ByPlan(_) => &[],
        }
    }
}

impl Input {
    pub fn new(file: NormalizedFile, source: &Path, maker: InputMaker) -> Result<Self> {
        Ok(Self {
            bytes: files::size(&file.path)?,
            file,
            source: source.to_owned(),
            maker,
            recipe: None,
            shrinking: Shrinking::AsText,
            traits: Traits::default(),
        })
    }

    /// An input from the same source, with other text.
    pub fn edited(&self, text: &[u8]) -> Result<Self> {
        Self::new(NormalizedFile::of_text(text)?, &self.source, self.maker)
    }

    pub fn stage(&self) -> Option<Stage> {
        self.recipe.map(|recipe| recipe.stage)
    }
}

impl Test {
    /// The test as the judge sees it.
    pub fn case<'a>(&'a self, problem: &'a Problem) -> TestCase<'a> {
        let time_out = if self.references_timed_out {
            TimeOut::ReferencesToo
        } else if self.input.traits.has_too_many_tests {
            TimeOut::TooManyTests
        } else {
            TimeOut::Counts
        };
        let expected = |answer: &'a Answer| Expected {
            file: &answer.file.path,
            source: &answer.source,
            origin: answer.origin,
        };
        TestCase {
            problem,
            input: &self.input.file.path,
            source: &self.input.source,
            maker: self.input.maker,
            answer: self.answer.as_ref().map(expected),
            time_out,
        }
    }

    pub fn answer_path(&self) -> Option<&Path> {
        self.answer.as_ref().map(|answer| &*answer.file.path)
    }

    pub fn is_sample(&self) -> bool {
        self.answer.as_ref().is_some_and(|answer| answer.origin == Origin::Official)
    }
}
