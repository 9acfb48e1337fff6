//! Reduces a case's files to what a snapshot keeps. Users store these, so they cannot change.

use std::path::Path;

use anyhow::{Context, Result};
use xxhash_rust::xxh3::Xxh3Default;

use super::compare::{for_each_token, number};
use crate::util::decode::NormalizedFile;
use crate::util::files::{self, cannot};
use crate::workspace::cases::Case;
use crate::workspace::problem::Problem;

const SHORT: u64 = 60;
const GROUPS: usize = 8;

/// Digests are XXH3, of the decoded input and answer and of the output as it was printed.
pub struct Digests {
    pub input: u64,
    /// Only where the output does not show what the answer is.
    pub answer: Option<u64>,
    pub output: Printed,
    /// Only for a long output under a tolerance.
    pub numbers: Option<Numbers>,
}

pub enum Printed {
    Short(Vec<u8>),
    Long { bytes: u64, digest: u64 },
}

/// A summary of an output that changes little when its numbers change little.
pub struct Numbers {
    /// A digest of the tokens, in which all numbers look alike.
    pub words: u64,
    /// The numbers are dealt into a few groups in turn. These are the means of their `asinh`,
    /// which turns an absolute or relative error into an absolute one.
    pub means: Vec<f64>,
}

impl Digests {
    pub fn of(problem: &Problem, case: &Case, input: &Path, output: &Path) -> Result<Self> {
        // An interactor does not read the answer.
        let keeps_answer = problem.allows_many_answers() && !problem.settings.interactive;
        let answer = match &case.answer {
            Some(answer) if keeps_answer => {
                Some(files::digest(&NormalizedFile::lenient(answer)?.path)?)
            }
            _ => None,
        };
        let printed = Printed::of(output)?;
        let is_long = matches!(printed, Printed::Long { .. });
        let is_summed = problem.settings.tolerance.is_some() && answer.is_none() && is_long;
        let numbers = is_summed.then(|| Numbers::of(output)).transpose()?;
        Ok(Self { input: files::digest(input)?, answer, output: printed, numbers })
    }
}

impl Printed {
    pub fn of(output: &Path) -> Result<Self> {
        Ok(match files::size(output)? {
            ..=SHORT => Self::Short(files::read(output)?),
            bytes => Self::Long { bytes, digest: files::digest(output)? },
        })
    }
}

impl Numbers {
    pub fn of(output: &Path) -> Result<Self> {
        let mut words = Xxh3Default::new();
        let mut groups = [(0.0, 0.0); GROUPS];
        let mut count = 0;
        for_each_token(&mut files::stream(output)?, &mut |token| {
            match number(token) {
                Some(number) => {
                    let (sum, members) = &mut groups[count % GROUPS];
                    *sum += number.asinh();
                    *members += 1.0;
                    count += 1;
                }
                None => words.update(token),
            }
            words.update(b" ");
        })
        .with_context(cannot("read", output))?;
        let means = groups.iter().take(count).map(|(sum, members)| sum / members).collect();
        Ok(Self { words: words.digest(), means })
    }
}
