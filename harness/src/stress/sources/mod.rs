//! Where inputs come from. A new source needs a module here, and a line in [`all`].

mod files;
mod own_generator;
mod their_program;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;

use super::backwards::Backwards;
use super::blame::Strain;
use super::helper::Owner;
use super::input::{Input, Stage};
use super::programs::Programs;
use crate::run::limits::Usage;
use crate::workspace::problem::Role;
use crate::workspace::tools;
use files::Files;
use own_generator::OwnGenerator;
use their_program::TheirProgram;

pub trait Source: Sync {
    fn name(&self) -> Name;
    fn offer(&self, stage: Stage) -> Offer;
    /// Builds what the stage needs, and says whether it can give inputs. Any thread may call it.
    fn prepare(&self, _stage: Stage) -> Result<bool> {
        Ok(true)
    }
    /// `None` if this one could not be made.
    fn input(&self, stage: Stage, number: usize) -> Result<Option<Input>>;
    /// Is told how the solver did on those inputs of its last batch that passed.
    fn learn(&self, _stage: Stage, _results: &[Feedback]) {}
    /// Why it gave no large input, if it should have.
    fn obstacle(&self) -> Option<String> {
        None
    }
}

/// What the report calls a source.
pub enum Name {
    Cases(usize),
    FixedInputs(usize),
    Program(Owner, PathBuf),
}

/// How many inputs a source has for a stage.
#[derive(Clone, Copy)]
pub struct Offer {
    /// These come first, and are tried even after the budget has ended.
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

pub struct Feedback {
    pub number: usize,
    pub usage: Usage,
    pub strain: Strain,
}

/// Whether a generator that is still the template counts, if there is no other source.
#[derive(Clone, Copy, PartialEq)]
pub enum Template {
    Counts,
    Ignored,
}

/// The problem's cases come first. The user's generator replaces the generators of
/// testcase.ac, and its validator as a source.
pub fn all<'a>(
    programs: &'a Programs<'a>,
    seed: u64,
    budget: Option<Duration>,
    template: Template,
) -> Vec<Box<dyn Source + 'a>> {
    let package = &programs.package;
    let mut sources: Vec<Box<dyn Source>> = vec![Box::new(Files::cases(programs.session.problem))];
    if !package.fixed.is_empty() || package.metadata.is_output_only {
        sources.push(Box::new(Files::fixed(package)));
    }
    let has_theirs = !package.generators.is_empty() || package.validator.is_some();
    let takes_template = template == Template::Counts && !has_theirs;
    let own = programs.session.problem.tool(Role::Generator);
    if let Some(source) = own.filter(|source| takes_template || !tools::is_untouched(source)) {
        sources.push(Box::new(OwnGenerator::new(programs, source, seed)));
    } else {
        for generator in &programs.generators {
            sources.push(Box::new(TheirProgram::generator(programs, generator, seed)));
        }
        if let Some(validator) = &package.validator {
            sources.push(Box::new(Backwards::new(programs, validator, seed, budget)));
        }
    }
    for (single, answer) in &programs.singles {
        sources.push(Box::new(TheirProgram::single(programs, single, answer.clone())));
    }
    sources
}

pub fn are_more_than_cases(sources: &[Box<dyn Source + '_>]) -> bool {
    sources.len() > 1
}
