//! Inputs that are files already: the problem's cases, and the fixed inputs of testcase.ac.

use std::path::PathBuf;

use anyhow::Result;

use super::input::{Input, Shrinking, Stage};
use super::source::{InputSource, Name, Offer};
use crate::helpers::{Package, origin_of};
use crate::judge::Legality;
use crate::util::decode::NormalizedFile;
use crate::util::files;
use crate::workspace::cases::{Case, Origin};
use crate::workspace::problem::Problem;

/// A file of testcase.ac with more bytes than this is one of the largest inputs.
const LARGE: u64 = 64 << 10;

/// Those that have no answer meet the reference here.
pub struct Cases<'a>(pub &'a Problem);

impl Cases<'_> {
    fn open(&self) -> impl Iterator<Item = &Case> {
        self.0.cases.iter().filter(|case| !case.is_checked())
    }
}

impl InputSource for Cases<'_> {
    fn name(&self) -> Name {
        Name::Cases(self.0.cases.len())
    }

    fn offer(&self, stage: Stage) -> Offer {
        if stage == Stage::Cases { Offer::exactly(self.open().count()) } else { Offer::NOTHING }
    }

    fn input(&self, _: Stage, number: usize) -> Result<Option<Input>> {
        let Some(case) = self.open().nth(number) else { return Ok(None) };
        let input = Input::new(NormalizedFile::strict(&case.input)?, &case.input, Legality::Known)?;
        Ok(Some(Input { shrinking: Shrinking::Never, ..input }))
    }
}

pub struct Fixed<'a>(pub &'a Package);

impl Fixed<'_> {
    fn of(&self, stage: Stage) -> impl Iterator<Item = &(PathBuf, Option<PathBuf>)> {
        self.0.fixed.iter().filter(move |(input, _)| {
            let is_large = files::size(input).is_ok_and(|size| size > LARGE);
            stage == if is_large { Stage::Largest } else { Stage::Small }
        })
    }
}

impl InputSource for Fixed<'_> {
    fn name(&self) -> Name {
        Name::FixedInputs(self.0.fixed.len() + usize::from(self.0.metadata.is_output_only))
    }

    /// A problem that has no input gets an empty one, after the files.
    fn offer(&self, stage: Stage) -> Offer {
        let has_empty = self.0.metadata.is_output_only && stage == Stage::Small;
        Offer::exactly(self.of(stage).count() + usize::from(has_empty))
    }

    fn input(&self, stage: Stage, number: usize) -> Result<Option<Input>> {
        let Some((path, answer)) = self.of(stage).nth(number) else {
            let empty = NormalizedFile::of_text(b"")?;
            return Input::new(empty, "metadata.yaml".as_ref(), Legality::Claimed).map(Some);
        };
        let origin = origin_of(path);
        let legality = if origin == Origin::Official { Legality::Known } else { Legality::Claimed };
        let input = Input::new(NormalizedFile::lenient(path)?, path, legality)?;
        Ok(Some(Input { answer: answer.clone().map(|answer| (answer, origin)), ..input }))
    }
}
