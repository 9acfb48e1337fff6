//! Inputs from the validator of testcase.ac, run backwards.

use anyhow::Result;
use fastrand::Rng;

use super::input::{Input, Stage};
use super::source::{Feedback, InputSource, Name, Offer};
use crate::backwards::{Finding, Maker};
use crate::build::lazy::Lazy;
use crate::helpers::{Foreign, Programs, mix};

pub struct FromValidator<'a> {
    pub programs: &'a Programs<'a>,
    pub validator: &'a Foreign,
    pub seed: u64,
    pub has_time_limit: bool,
    pub finding: Lazy<Finding>,
}

impl FromValidator<'_> {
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
        made.map(|made| Input::made(maker, made, &self.validator.path)).transpose()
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
