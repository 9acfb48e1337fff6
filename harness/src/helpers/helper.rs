//! A program other than the solver. It is built when it is first needed.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::Result;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::foreign;
use super::foreign::toolchains::{Foreign, Language};
use super::notice::Warnings;
use crate::build::lazy::Lazy;
use crate::build::tool_error::ToolError;
use crate::build::{Builder, Profile};
use crate::run::limits::Limits;
use crate::run::sys::interrupt;
use crate::run::{self, Program};
use crate::util::decode::NormalizedFile;
use crate::util::pool::lock;
use crate::workspace::problem::{Problem, Role, Source};

/// After this many time-outs a generator is given up, since each takes seconds.
const MOST_TIMEOUTS: usize = 2;

/// What all the helper programs of one problem share.
#[derive(Clone)]
pub struct Session<'a> {
    pub builder: &'a Builder<'a>,
    pub problem: &'a Problem,
    pub warnings: Arc<Warnings>,
}

impl Session<'_> {
    pub fn warn(&self, text: String) {
        self.warnings.add(text);
    }

    /// For a helper that failed in one run.
    pub fn warn_of(&self, error: &ToolError) {
        self.warnings.add_recurring(&error.source, "failed", error.to_string());
    }
}

/// Whose a program is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Owner {
    User,
    /// The user named it with `--against`.
    Against,
    TestcaseAc,
}

impl Owner {
    /// Of a program that gives answers.
    pub fn role(self) -> Role {
        if self == Self::User { Role::Brute } else { Role::Reference }
    }
}

pub struct Helper<'a> {
    session: Session<'a>,
    pub owner: Owner,
    pub path: PathBuf,
    code: Code<'a>,
    program: Lazy<Option<Program>>,
    checked: Lazy<Option<Program>>,
    timeouts: AtomicUsize,
}

enum Code<'a> {
    Own(&'a Source),
    Foreign(Foreign),
}

impl<'a> Helper<'a> {
    pub fn own(session: &Session<'a>, source: &'a Source) -> Self {
        Self::new(session, Owner::User, &source.path, Code::Own(source))
    }

    pub fn foreign(session: &Session<'a>, owner: Owner, foreign: &Foreign) -> Self {
        Self::new(session, owner, &foreign.path, Code::Foreign(foreign.clone()))
    }

    fn new(session: &Session<'a>, owner: Owner, path: &Path, code: Code<'a>) -> Self {
        let (session, path) = (session.clone(), path.to_owned());
        let (program, checked, timeouts) = (Lazy::new(), Lazy::new(), 0.into());
        Self { session, owner, path, code, program, checked, timeouts }
    }

    fn build(&self, profile: Profile) -> Result<Program> {
        let Session { builder, problem, .. } = self.session;
        match &self.code {
            Code::Own(source) => builder.build_tool(source, profile),
            Code::Foreign(foreign) => foreign::build(builder, problem, foreign, profile),
        }
    }

    /// A second build, which stops at an overflow. `None` if that does not compile.
    pub fn checked_program(&self) -> Result<Option<&Program>> {
        Ok(self.checked.get(|| Ok(self.build(Profile::Checked).ok()))?.as_ref())
    }

    /// `None`, with a warning, if a program of testcase.ac cannot be built. For the user's own
    /// program that is an error, since they can mend it.
    pub fn program(&self) -> Result<Option<&Program>> {
        let build = || {
            let built = self.build(Profile::Judge);
            interrupt::check()?;
            match built {
                Err(error) if self.owner == Owner::TestcaseAc => {
                    self.session.warn(format!("{error:#}"));
                    lock(&self.session.warnings.unbuilt).insert(self.path.clone());
                    Ok(None)
                }
                built => built.map(Some),
            }
        };
        Ok(self.program.get(build)?.as_ref())
    }

    /// For a generator of testcase.ac: whether it is built, and was not given up.
    pub fn can_generate(&self) -> Result<bool> {
        Ok(self.timeouts.load(Relaxed) < MOST_TIMEOUTS && self.program()?.is_some())
    }

    /// Runs a generator of testcase.ac. `None`, with a warning, if it fails.
    pub fn generate(&self, seed: Option<u64>) -> Result<Option<NormalizedFile>> {
        let (true, Some(program)) = (self.can_generate()?, self.program()?) else {
            return Ok(None);
        };
        // Some generators read their seed as an `int`.
        let seed = seed.map(|seed| OsString::from((seed >> 33).to_string()));
        let limits = Limits::tool(&self.session.problem.settings);
        let run = run::run(program, seed.as_deref().as_slice(), None, limits)?;
        if let Some(error) = ToolError::of_run(&run, Role::Generator, program) {
            self.timeouts.fetch_add(usize::from(error.is_timeout()), Relaxed);
            self.session.warn_of(&error);
            return Ok(None);
        }
        NormalizedFile::of_output(run.stdout).map(Some)
    }
}

/// Whether the program starts and runs about as fast as a solver.
pub fn is_native(source: &Path) -> bool {
    Language::of(source).is_some_and(Language::is_native)
}

/// A seed for the `number`th use of `seed`.
pub fn mix(seed: u64, number: usize) -> u64 {
    xxh3_64_with_seed(&(number as u64).to_le_bytes(), seed)
}
