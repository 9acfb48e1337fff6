//! One input, and the facts about it that decide what its failure means.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;

use super::choices::Choices;
use crate::backwards::{Made, Maker, Plan};
use crate::helpers::Owner;
use crate::judge::Legality;
use crate::run::Program;
use crate::run::limits::Limits;
use crate::util::decode::NormalizedFile;
use crate::util::files;
use crate::workspace::cases::Origin;

/// The parts of a stress test.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stage {
    /// The problem's own cases that have no answer. The others were judged before.
    Cases,
    Small,
    Largest,
}

pub struct Input {
    pub file: NormalizedFile,
    pub bytes: u64,
    /// The file that holds it, or the program that made it.
    pub maker: PathBuf,
    pub legality: Legality,
    pub shrinking: Shrinking,
    /// The file with its answer, if it came with one.
    pub answer: Option<(PathBuf, Origin)>,
    /// What it is like, in a line: `n = 200000, a rising`.
    pub description: Option<String>,
    /// For an input of ours: each size's site, and its largest value.
    pub sizes: Vec<(u64, i64)>,
    pub has_many_large_tests: bool,
}

#[derive(Clone)]
pub enum Shrinking {
    Never,
    AsText,
    /// Through the choices that the user's generator made.
    ByChoices(Program, Choices),
    /// By running its plan with smaller sizes, and then as text.
    ByPlan(Arc<Maker>, Plan),
}

impl Input {
    /// An input with no answer, that shrinks as text.
    pub fn new(file: NormalizedFile, maker: &Path, legality: Legality) -> Result<Self> {
        Ok(Self {
            bytes: files::size(&file.path)?,
            file,
            maker: maker.to_owned(),
            legality,
            shrinking: Shrinking::AsText,
            answer: None,
            description: None,
            sizes: Vec::new(),
            has_many_large_tests: false,
        })
    }

    /// Runs the user's generator.
    pub fn generated(
        generator: &Program,
        choices: &Choices,
        limits: Limits,
        legality: Legality,
    ) -> Result<Self> {
        let (file, choices) = choices.run(generator, limits)?;
        let input = Self::new(file, &generator.source, legality)?;
        Ok(Self { shrinking: Shrinking::ByChoices(generator.clone(), choices), ..input })
    }

    /// An input from this validator, run backwards.
    pub fn made(maker: &Arc<Maker>, made: Made, validator: &Path) -> Result<Self> {
        let Made { file, plan, description, sizes, has_many_large_tests } = made;
        let (shrinking, description) =
            (Shrinking::ByPlan(Arc::clone(maker), plan), Some(description));
        let input = Self::new(file, validator, Legality::Unknown)?;
        Ok(Self { shrinking, description, sizes, has_many_large_tests, ..input })
    }

    /// The same kind of input, with other text.
    pub fn edited(&self, text: &[u8]) -> Result<Self> {
        let legality =
            if self.legality == Legality::Known { Legality::Claimed } else { self.legality };
        Self::new(NormalizedFile::of_text(text)?, &self.maker, legality)
    }

    /// Whose its maker is.
    pub fn owner(&self) -> Owner {
        match self.legality {
            Legality::Users | Legality::Drafted => Owner::User,
            _ => Owner::TestcaseAc,
        }
    }

    /// Empty unless the user's generator made it.
    pub fn choices(&self) -> &[u64] {
        match &self.shrinking {
            Shrinking::ByChoices(_, choices) => &choices.list,
            _ => &[],
        }
    }
}
