//! Inputs that a program of testcase.ac prints: many from a generator, or one from a `singlegen_*`.

use std::path::Path;

use anyhow::Result;

use super::input::{Input, Stage};
use super::source::{InputSource, Name, Offer};
use crate::helpers::{Helper, Owner, is_native, mix};
use crate::judge::Legality;
use crate::workspace::cases::Origin;

pub struct TheirProgram<'a> {
    pub helper: &'a Helper<'a>,
    /// `None` for a program that always prints the same.
    pub seed: Option<u64>,
    pub answer: Option<&'a Path>,
}

impl InputSource for TheirProgram<'_> {
    fn name(&self) -> Name {
        Name::Program(Owner::TestcaseAc, self.helper.path.clone())
    }

    fn offer(&self, stage: Stage) -> Offer {
        match (stage, self.seed) {
            (Stage::Small, Some(_)) if is_native(&self.helper.path) => Offer::endless(16),
            (Stage::Small, Some(_)) => Offer::endless(4),
            (Stage::Largest, None) => Offer::exactly(1),
            _ => Offer::NOTHING,
        }
    }

    fn prepare(&self, stage: Stage) -> Result<bool> {
        Ok(self.offer(stage).total > 0 && self.helper.can_generate()?)
    }

    fn input(&self, _: Stage, number: usize) -> Result<Option<Input>> {
        let seed = self.seed.map(|seed| mix(seed, number));
        let Some(file) = self.helper.generate(seed)? else { return Ok(None) };
        let input = Input::new(file, &self.helper.path, Legality::Claimed)?;
        Ok(Some(Input { answer: self.answer.map(|it| (it.to_owned(), Origin::Program)), ..input }))
    }
}
