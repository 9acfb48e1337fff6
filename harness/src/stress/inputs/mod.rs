//! Where inputs come from. A new source needs a module here, and a line in [`all`].

mod choices;
mod files;
mod from_validator;
mod input;
mod own_generator;
mod source;
mod their_program;

pub use choices::Choices;
pub use input::{Input, Shrinking, Stage};
#[cfg(test)]
pub use source::Offer;
pub use source::{Feedback, InputSource, Name, Strain};

use crate::build::lazy::Lazy;
use crate::helpers::Programs;
use crate::workspace::problem::Role;
use crate::workspace::tools;
use files::{Cases, Fixed};
use from_validator::FromValidator;
use own_generator::OwnGenerator;
use their_program::TheirProgram;

/// The problem's cases come first. The user's generator replaces the generators of
/// testcase.ac, and its validator as a source. A draft only adds to them.
pub fn all<'a>(
    programs: &'a Programs<'a>,
    seed: u64,
    has_time_limit: bool,
) -> Vec<Box<dyn InputSource + 'a>> {
    let package = &programs.package;
    let mut sources: Vec<Box<dyn InputSource>> = vec![Box::new(Cases(programs.session.problem))];
    if !package.fixed.is_empty() || package.metadata.is_output_only {
        sources.push(Box::new(Fixed(package)));
    }
    let own = tools::written(programs.session.problem, Role::Generator);
    if let Some(source) = own {
        sources.push(Box::new(OwnGenerator::new(programs, source, seed)));
    }
    if own.is_none_or(tools::is_draft) {
        for helper in &programs.generators {
            sources.push(Box::new(TheirProgram { helper, seed: Some(seed), answer: None }));
        }
        if let Some(validator) = &package.validator {
            let source =
                FromValidator { programs, validator, seed, has_time_limit, finding: Lazy::new() };
            sources.push(Box::new(source));
        }
    }
    for (helper, answer) in &programs.singles {
        sources.push(Box::new(TheirProgram { helper, seed: None, answer: answer.as_deref() }));
    }
    sources
}

pub fn are_more_than_cases(sources: &[Box<dyn InputSource + '_>]) -> bool {
    sources.len() > 1
}
