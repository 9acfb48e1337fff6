//! Where a problem's inputs come from.

use std::path::Path;

use anyhow::Result;

use super::own_generator::OwnGenerator;
use super::test::Answer;
use crate::judge::InputMaker;
use crate::problem_judge::{ProblemJudge, Tool};
use crate::testcase_ac::origin_of;
use crate::toolchains::ForeignSource;
use crate::util::decode::NormalizedFile;
use crate::util::files;
use crate::workspace::cases::Origin;
use crate::workspace::problem::Role;
use crate::workspace::tools;

/// A file of testcase.ac with more bytes than this is one of the largest inputs.
const LARGE: u64 = 64 << 10;

pub enum Source<'a> {
    /// An input file of testcase.ac.
    File {
        input: &'a Path,
        answer: Option<&'a Path>,
    },
    /// The one empty input of a problem that reads nothing.
    NoInput,
    /// A `singlegen_*` of testcase.ac, which always prints the same input.
    Single {
        tool: &'a Tool<'a>,
        answer: Option<&'a Path>,
    },
    /// A generator of testcase.ac. Those mostly make small inputs.
    Generator(&'a Tool<'a>),
    Own(Box<OwnGenerator<'a>>),
    /// The validator, which `from_validator` turns into a generator.
    Validator(&'a ForeignSource),
}

/// What the order of the test set needs to know of a source.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    OneSmall,
    OneLarge,
    Generator,
    OwnGenerator,
    Validator,
}

/// The user's generator adds to the sources of testcase.ac. Only `ignore` takes one away.
pub fn all<'a>(judge: &'a ProblemJudge<'a>) -> Vec<Source<'a>> {
    let folder = judge.folder();
    let mut sources = Vec::new();
    for (input, answer) in &folder.fixed {
        sources.push(Source::File { input, answer: answer.as_deref() });
    }
    if folder.metadata.is_output_only {
        sources.push(Source::NoInput);
    }
    if let Some(source) = tools::written(judge.problem(), Role::Generator) {
        sources.push(Source::Own(Box::new(OwnGenerator::new(judge, source))));
    }
    sources.extend(judge.generators().iter().map(Source::Generator));
    sources.extend(folder.validator.iter().map(Source::Validator));
    for (tool, answer) in judge.singles() {
        sources.push(Source::Single { tool, answer: answer.as_deref() });
    }
    sources
}

impl Source<'_> {
    pub fn kind(&self) -> Kind {
        match self {
            Self::File { input, .. } if files::size(input).is_ok_and(|size| size > LARGE) => {
                Kind::OneLarge
            }
            Self::File { .. } | Self::NoInput => Kind::OneSmall,
            Self::Single { .. } => Kind::OneLarge,
            Self::Generator(_) => Kind::Generator,
            Self::Own(_) => Kind::OwnGenerator,
            Self::Validator(_) => Kind::Validator,
        }
    }

    pub fn path(&self) -> &Path {
        match self {
            Self::File { input, .. } => input,
            Self::NoInput => Path::new("metadata.yaml"),
            Self::Single { tool, .. } | Self::Generator(tool) => &tool.path,
            Self::Own(generator) => &generator.tool.path,
            Self::Validator(validator) => &validator.path,
        }
    }

    pub fn maker(&self) -> InputMaker {
        match self {
            Self::Own(generator) => generator.maker,
            Self::Validator(_) => InputMaker::Validator,
            _ => InputMaker::TestcaseAc,
        }
    }

    /// The answer that testcase.ac stores beside this input, if it has one.
    pub(super) fn given_answer(&self) -> Result<Option<Answer>> {
        let (path, origin) = match *self {
            Self::File { input, answer: Some(path) } => (path, origin_of(input)),
            Self::Single { answer: Some(path), .. } => (path, Origin::Program),
            _ => return Ok(None),
        };
        Ok(Some(Answer { file: NormalizedFile::lenient(path)?, source: path.to_owned(), origin }))
    }
}
