//! Inputs from the validator of testcase.ac, run backwards.

use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use fastrand::Rng;

use super::input::{Input, Shrinking, Stage};
use super::source::{Feedback, InputSource, Name, Offer};
use crate::backwards::{Finding, Made, Maker};
use crate::build::lazy::Lazy;
use crate::helpers::{Foreign, Programs, mix};
use crate::judge::Legality;

pub struct FromValidator<'a> {
    programs: &'a Programs<'a>,
    validator: &'a Foreign,
    seed: u64,
    has_time_limit: bool,
    finding: Lazy<Finding>,
}

impl<'a> FromValidator<'a> {
    pub fn new(
        programs: &'a Programs<'a>,
        validator: &'a Foreign,
        seed: u64,
        has_time_limit: bool,
    ) -> Self {
        Self { programs, validator, seed, has_time_limit, finding: Lazy::new() }
    }

    fn find(&self) -> Result<&Finding> {
        self.finding.get(|| Maker::find(self.programs, self.validator, self.seed))
    }
}

impl InputSource for FromValidator<'_> {
    fn name(&self) -> Name {
        Name::Validator(self.validator.path.clone())
    }

    fn offer(&self, stage: Stage) -> Offer {
        match stage {
            Stage::Cases => Offer::NOTHING,
            Stage::Small => Offer::endless(16),
            Stage::Largest if self.has_time_limit => Offer { required: 6, ..Offer::endless(4) },
            Stage::Largest => Offer { batch: 4, ..Offer::exactly(Maker::THEMED) },
        }
    }

    fn prepare(&self, stage: Stage) -> Result<bool> {
        let Finding::Maker(maker) = self.find()? else { return Ok(false) };
        Ok(stage != Stage::Largest || maker.has_largest())
    }

    fn input(&self, stage: Stage, number: usize) -> Result<Option<Input>> {
        let Finding::Maker(maker) = self.find()? else { return Ok(None) };
        let rng = &mut Rng::with_seed(mix(mix(self.seed, stage as usize), number));
        let made = match stage {
            Stage::Largest => maker.largest(number, rng)?,
            _ => maker.small(number, rng)?,
        };
        made.map(|made| shrinkable(maker, made, &self.validator.path)).transpose()
    }

    fn learn(&self, stage: Stage, results: &[Feedback]) {
        if let (Stage::Largest, Ok(Finding::Maker(maker))) = (stage, self.find()) {
            for result in results.iter().filter(|result| !result.has_passed) {
                maker.note_dropped(result.number);
            }
        }
    }

    fn finding(&self) -> Result<Option<&Finding>> {
        self.find().map(Some)
    }
}

/// An input that shrinks by running its plan with smaller sizes.
fn shrinkable(maker: &Arc<Maker>, made: Made, validator: &Path) -> Result<Input> {
    let (maker, plan, origin) = (Arc::clone(maker), made.plan.clone(), validator.to_owned());
    let input = input_of(made, validator)?;
    let bytes = input.bytes;
    let remake = move |number| {
        let Some(made) = maker.smaller(&plan, number)? else { return Ok(None) };
        Ok(Some(input_of(made, &origin)?).filter(|smaller| smaller.bytes < bytes))
    };
    Ok(Input { shrinking: Shrinking::ByRemaking(Maker::SMALLER, Arc::new(remake)), ..input })
}

fn input_of(made: Made, validator: &Path) -> Result<Input> {
    Ok(Input {
        description: Some(made.description),
        sizes: made.sizes,
        has_many_large_tests: made.has_many_large_tests,
        ..Input::new(made.file, validator, Legality::Unknown)?
    })
}
