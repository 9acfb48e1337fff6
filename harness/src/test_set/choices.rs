//! The protocol of the user's generator.
//!
//! It reads `seed size choice…` on standard input, prints an input, and reports the choices that it
//! used on standard error, as `choices: 3 0 7`. Users store generators, so this cannot change.
//! `kit/choices.rs` is the other side of it.

use std::fmt::Write;

use anyhow::{Context, Result};

use crate::build::tool_error::ToolError;
use crate::run::limits::Limits;
use crate::run::{self, Program};
use crate::util::decode::NormalizedFile;
use crate::util::temporary;
use crate::util::text::display_path;
use crate::workspace::problem::Role;

/// What the user's generator is told.
#[derive(Clone)]
pub struct Choices {
    /// The generator draws from this seed when the list of choices has run out.
    pub seed: u64,
    /// How far above its minimum a length drawn from the seed may be.
    pub size: u64,
    pub list: Vec<u64>,
}

impl Choices {
    /// Gives the input, and all the choices that made it.
    pub fn run(&self, generator: &Program, limits: Limits) -> Result<(NormalizedFile, Self)> {
        let mut told = format!("{} {}", self.seed, self.size);
        for choice in &self.list {
            write!(told, " {choice}")?;
        }
        let told = temporary::file_with(told.as_bytes())?;
        let run = run::run(generator, &[], Some(&told), limits)?;
        if let Some(error) = ToolError::of_run(&run, Role::Generator, generator) {
            return Err(error.into());
        }
        let name = || display_path(&generator.source);
        let choices = reported_choices(&run.whole_stderr()?).with_context(|| {
            let advice =
                "it must make one `Choices`, as `stress --init` writes it, and return from main";
            format!("the generator {} reported no choices: {advice}", name())
        })?;
        let file = NormalizedFile::of_output(run.stdout)?.without_flaw();
        let file = file.with_context(|| format!("the output of {}", name()))?;
        Ok((file, Self { list: choices, ..*self }))
    }
}

/// `None` unless there is exactly one report: two would mean two `Choices`, which cannot replay.
fn reported_choices(stderr: &str) -> Option<Vec<u64>> {
    let mut reports = stderr.lines().filter_map(|line| line.strip_prefix("choices:"));
    let (Some(report), None) = (reports.next(), reports.next()) else { return None };
    report.split_ascii_whitespace().map(|word| word.parse().ok()).collect()
}
