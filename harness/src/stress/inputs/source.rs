//! What the search asks of a source of inputs.

use std::path::PathBuf;

use anyhow::Result;

use super::input::{Input, Stage};
use crate::backwards::Finding;
use crate::helpers::Owner;

pub trait InputSource: Sync {
    fn name(&self) -> Name;
    fn offer(&self, stage: Stage) -> Offer;
    /// Builds what the stage needs, and says whether it can give inputs. Any thread may call it.
    fn prepare(&self, _stage: Stage) -> Result<bool> {
        Ok(true)
    }
    /// `None` if this one could not be made.
    fn input(&self, stage: Stage, number: usize) -> Result<Option<Input>>;
    /// Is told how the solver did on the inputs of its last batch.
    fn learn(&self, _stage: Stage, _results: &[Feedback]) {}
    /// For a validator that is run backwards: what the search for its plans gave.
    fn finding(&self) -> Result<Option<&Finding>> {
        Ok(None)
    }
}

/// What the report calls a source.
pub enum Name {
    Cases(usize),
    FixedInputs(usize),
    Program(Owner, PathBuf),
    /// It is run backwards.
    Validator(PathBuf),
}

/// How many inputs a source has for a stage.
#[derive(Clone, Copy)]
pub struct Offer {
    /// These come first, and get some more time after the budget has ended.
    pub required: usize,
    pub total: usize,
    /// How many it gives in its turn, which is its share of the budget.
    pub batch: usize,
}

impl Offer {
    pub const NOTHING: Self = Self::exactly(0);

    pub const fn exactly(count: usize) -> Self {
        Self { required: count, total: count, batch: count }
    }

    pub const fn endless(batch: usize) -> Self {
        Self { required: 0, total: usize::MAX, batch }
    }
}

/// How the references took an input.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Strain {
    #[default]
    None,
    Crash,
    Slow,
}

pub struct Feedback {
    pub number: usize,
    /// False if the input was dropped, or is in doubt.
    pub has_passed: bool,
    pub strain: Strain,
}
