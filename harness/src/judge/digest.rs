//! Boils a case's files down to what a snapshot keeps. Users store these, so they cannot change.

use std::path::Path;

use anyhow::{Context, Result};
use xxhash_rust::xxh3::Xxh3Default;

use super::compare::{for_each_token, number};
use crate::util::files::{self, cannot};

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
        let (mut words, mut groups, mut count) = (Xxh3Default::new(), [(0.0, 0.0); GROUPS], 0);
        for_each_token(&mut files::stream(output)?, &mut |token| {
            match number(token) {
                Some(number) => {
                    let (sum, members) = &mut groups[count % GROUPS];
                    (*sum, *members, count) = (*sum + number.asinh(), *members + 1.0, count + 1);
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
