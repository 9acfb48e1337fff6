//! Inputs that are files already: the problem's cases, and the fixed inputs of testcase.ac.

use std::path::PathBuf;

use anyhow::Result;

use super::input::{Input, Legality, Shrinking, Stage};
use super::source::{InputSource, Name, Offer};
use crate::helpers::{Owner, Package};
use crate::util::decode::NormalizedFile;
use crate::util::files;
use crate::workspace::cases::Origin;
use crate::workspace::problem::Problem;

/// A file of testcase.ac with more bytes than this is one of the largest inputs.
const LARGE: u64 = 64 << 10;

pub struct Files {
    owner: Owner,
    files: Vec<File>,
}

struct File {
    stage: Stage,
    /// `None` for a problem that has no input.
    input: Option<PathBuf>,
    answer: Option<PathBuf>,
    origin: Origin,
}

impl Files {
    pub fn cases(problem: &Problem) -> Self {
        let files = problem.cases.iter().map(|case| File {
            stage: Stage::Cases,
            input: Some(case.input.clone()),
            answer: case.answer.clone(),
            origin: case.origin(),
        });
        Self { owner: Owner::User, files: files.collect() }
    }

    pub fn fixed(package: &Package) -> Self {
        let origin = Origin::Official;
        let mut files = Vec::new();
        for (input, answer) in &package.fixed {
            let is_large = files::size(input).is_ok_and(|size| size > LARGE);
            let stage = if is_large { Stage::Largest } else { Stage::Small };
            files.push(File { stage, input: Some(input.clone()), answer: answer.clone(), origin });
        }
        if package.metadata.is_output_only {
            files.push(File { stage: Stage::Small, input: None, answer: None, origin });
        }
        Self { owner: Owner::TestcaseAc, files }
    }

    fn of(&self, stage: Stage) -> impl Iterator<Item = &File> {
        self.files.iter().filter(move |file| file.stage == stage)
    }
}

impl InputSource for Files {
    fn name(&self) -> Name {
        match self.owner {
            Owner::User => Name::Cases(self.files.len()),
            _ => Name::FixedInputs(self.files.len()),
        }
    }

    fn offer(&self, stage: Stage) -> Offer {
        Offer::exactly(self.of(stage).count())
    }

    fn input(&self, stage: Stage, number: usize) -> Result<Option<Input>> {
        let Some(File { input, answer, origin, .. }) = self.of(stage).nth(number) else {
            return Ok(None);
        };
        let mut input = match input {
            None => {
                Input::new(NormalizedFile::of_text(b"")?, "metadata.yaml".as_ref(), self.owner)?
            }
            Some(path) if stage == Stage::Cases => {
                let input = Input::new(NormalizedFile::strict(path)?, path, self.owner)?;
                Input { shrinking: Shrinking::Never, ..input }
            }
            Some(path) => Input::new(NormalizedFile::lenient(path)?, path, self.owner)?,
        };
        if answer.is_some() {
            input.answer = answer.clone();
            input.answer_origin = *origin;
            input.legality = Legality::Known;
        }
        Ok(Some(input))
    }
}
