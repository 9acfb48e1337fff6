//! Where inputs come from: the user's generator, other people's generators, and files.
//!
//! The user's generator reads `seed size choice…` on standard input, prints an input, and reports
//! the choices that it used on standard error, as `choices: 3 0 7`. Users store generators, so this
//! cannot change. `kit/choices.rs` is the other side of it.

use std::ffi::OsString;
use std::fmt::Write;
use std::io::{Read, Seek};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::build::tool_error::ToolError;
use crate::run::limits::Limits;
use crate::run::{self, Program, Run};
use crate::util::decode::NormalizedFile;
use crate::util::text::display_path;
use crate::util::{files, temporary};
use crate::workspace::problem::Role;

/// What the user's generator is told.
#[derive(Clone)]
pub struct Plan {
    /// For choices beyond the given ones.
    pub seed: u64,
    /// How far above its minimum a length drawn from the seed may be.
    pub size: u64,
    pub choices: Vec<u64>,
}

pub struct Input {
    pub file: NormalizedFile,
    pub bytes: u64,
    pub origin: Origin,
    /// The file with its answer, if it came with one.
    pub answer: Option<PathBuf>,
}

#[derive(Clone)]
pub enum Origin {
    /// The user's generator, with the choices that make this input.
    Choices(Plan),
    /// The file that holds it, or the program that printed it.
    Elsewhere(PathBuf),
}

/// An input that is always the same.
pub struct Fixed {
    pub source: FixedSource,
    pub answer: Option<PathBuf>,
}

pub enum FixedSource {
    File(PathBuf),
    Printed(Program),
    /// For a problem that has no input.
    Empty,
}

impl Input {
    pub fn new(file: NormalizedFile, origin: Origin) -> Result<Self> {
        Ok(Self { bytes: files::size(&file.path)?, file, origin, answer: None })
    }

    /// Runs the user's generator.
    pub fn from_plan(generator: &Program, plan: &Plan, limits: Limits) -> Result<Self> {
        let mut told = format!("{} {}", plan.seed, plan.size);
        for choice in &plan.choices {
            write!(told, " {choice}")?;
        }
        let told = temporary::file_with(told.as_bytes())?;
        let run = checked_run(generator, None, Some(&told), limits)?;
        let name = || display_path(&generator.source);
        let choices = reported_choices(&run).with_context(|| {
            let advice =
                "it must make one `Choices`, as `stress --init` writes it, and return from main";
            format!("the generator {} reported no choices: {advice}", name())
        })?;
        let file = NormalizedFile::of_output(run.stdout)?.without_flaw();
        let file = file.with_context(|| format!("the output of {}", name()))?;
        Self::new(file, Origin::Choices(Plan { choices, seed: plan.seed, size: plan.size }))
    }

    /// Runs a generator of testcase.ac, which takes any seed as its argument.
    pub fn from_program(generator: &Program, seed: Option<u32>, limits: Limits) -> Result<Self> {
        let run = checked_run(generator, seed, None, limits)?;
        let file = NormalizedFile::of_output(run.stdout)?;
        Self::new(file, Origin::Elsewhere(generator.source.clone()))
    }

    pub fn from_fixed(fixed: &Fixed, limits: Limits) -> Result<Self> {
        let input = match &fixed.source {
            FixedSource::File(path) => {
                Self::new(NormalizedFile::lenient(path)?, Origin::Elsewhere(path.clone()))?
            }
            FixedSource::Printed(program) => Self::from_program(program, None, limits)?,
            FixedSource::Empty => {
                Self::new(NormalizedFile::of_text(b"")?, Origin::Elsewhere("metadata.yaml".into()))?
            }
        };
        Ok(Self { answer: fixed.answer.clone(), ..input })
    }

    /// Empty unless the user's generator made it.
    pub fn choices(&self) -> &[u64] {
        match &self.origin {
            Origin::Choices(plan) => &plan.choices,
            Origin::Elsewhere(_) => &[],
        }
    }
}

impl Fixed {
    /// Whether it belongs to the largest stage.
    pub fn is_large(&self) -> bool {
        match &self.source {
            FixedSource::File(path) => files::size(path).is_ok_and(|size| size > 64 << 10),
            FixedSource::Printed(_) => true,
            FixedSource::Empty => false,
        }
    }
}

fn checked_run(
    generator: &Program,
    seed: Option<u32>,
    input: Option<&Path>,
    limits: Limits,
) -> Result<Run> {
    let seed = seed.map(|seed| OsString::from(seed.to_string()));
    let run = run::run(generator, seed.as_deref().as_slice(), input, limits)?;
    match ToolError::of_run(&run, Role::Generator, generator) {
        Some(failure) => Err(failure.into()),
        None => Ok(run),
    }
}

/// `None` unless there is exactly one report: two would mean two `Choices`, which cannot replay.
fn reported_choices(run: &Run) -> Option<Vec<u64>> {
    let mut file = &run.stderr_file;
    let mut text = Vec::new();
    file.rewind().and_then(|()| file.read_to_end(&mut text)).ok()?;
    let text = String::from_utf8_lossy(&text);
    let mut reports = text.lines().filter_map(|line| line.strip_prefix("choices:"));
    let report = reports.next().filter(|_| reports.next().is_none())?;
    report.split_ascii_whitespace().map(|word| word.parse().ok()).collect()
}
