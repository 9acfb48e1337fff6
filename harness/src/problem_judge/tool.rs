//! A program other than the solver. It is built when it is first needed.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use anyhow::Result;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::build::lazy::Lazy;
use crate::build::tool_error::{Cause, ToolError};
use crate::build::{BuildError, Builder, CompileError, Profile};
use crate::run::limits::Limits;
use crate::run::{self, Program};
use crate::toolchains::{self, ForeignSource};
use crate::util::decode::NormalizedFile;
use crate::util::files;
use crate::util::pool::lock;
use crate::util::warnings::Warnings;
use crate::workspace::problem::{Problem, Role, Source};

/// What all the tools of one problem share.
pub struct Session<'a> {
    pub builder: &'a Builder<'a>,
    pub problem: &'a Problem,
    pub limits: Limits,
    /// About what the tools did. None of these depends on a solver.
    pub warnings: Warnings,
    unbuilt: Mutex<BTreeSet<String>>,
}

impl<'a> Session<'a> {
    pub(super) fn new(builder: &'a Builder<'a>, problem: &'a Problem) -> Self {
        Self {
            builder,
            problem,
            limits: Limits::tool(&problem.settings),
            warnings: Warnings::default(),
            unbuilt: Mutex::default(),
        }
    }

    /// The file names of the programs of testcase.ac that could not be built or started.
    pub fn unbuilt(&self) -> BTreeSet<String> {
        lock(&self.unbuilt).clone()
    }

    /// A test set that is made without this program does not count as whole.
    pub fn note_unusable(&self, path: &Path) {
        lock(&self.unbuilt).insert(files::name(path));
    }

    pub fn note_unbuilt(&self, role: Role, path: &Path, error: CompileError) {
        self.note_unusable(path);
        self.warnings.add(ToolError::new(role, path, Cause::DoesNotCompile(error)).to_string());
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

pub struct Tool<'a> {
    pub session: Arc<Session<'a>>,
    pub owner: Owner,
    pub path: PathBuf,
    code: Code<'a>,
    program: Lazy<Option<Program>>,
    checked: Lazy<Option<Program>>,
}

enum Code<'a> {
    Own(&'a Source),
    Foreign(ForeignSource),
}

impl<'a> Tool<'a> {
    pub fn own(session: &Arc<Session<'a>>, source: &'a Source) -> Self {
        Self::new(session, Owner::User, &source.path, Code::Own(source))
    }

    pub fn foreign(session: &Arc<Session<'a>>, owner: Owner, source: &ForeignSource) -> Self {
        Self::new(session, owner, &source.path, Code::Foreign(source.clone()))
    }

    fn new(session: &Arc<Session<'a>>, owner: Owner, path: &Path, code: Code<'a>) -> Self {
        Self {
            session: Arc::clone(session),
            owner,
            path: path.to_owned(),
            code,
            program: Lazy::new(),
            checked: Lazy::new(),
        }
    }

    pub fn role(&self) -> Role {
        match &self.code {
            Code::Own(source) => source.role,
            Code::Foreign(source) => source.role,
        }
    }

    /// `None`, with a warning, if a program of testcase.ac cannot be built. For the user's own
    /// program that is an error, since they can fix it.
    pub fn program(&self) -> Result<Option<&Program>> {
        let build = || match self.build(Profile::Judge) {
            Ok(program) => Ok(Some(program)),
            Err(BuildError::Source(error)) if self.owner == Owner::TestcaseAc => {
                self.session.note_unbuilt(self.role(), &self.path, error);
                Ok(None)
            }
            Err(error) => Err(ToolError::of_build(error, self.role(), &self.path)),
        };
        Ok(self.program.get(build)?.as_ref())
    }

    /// A second build, which stops at an overflow. `None` if that does not compile.
    pub fn checked_program(&self) -> Result<Option<&Program>> {
        let build = || match self.build(Profile::Checked) {
            Ok(program) => Ok(Some(program)),
            Err(BuildError::Source(_)) => Ok(None),
            Err(BuildError::Machine(error)) => Err(error),
        };
        Ok(self.checked.get(build)?.as_ref())
    }

    fn build(&self, profile: Profile) -> Result<Program, BuildError> {
        let Session { builder, problem, .. } = *self.session;
        match &self.code {
            Code::Own(source) => Ok(builder.build(source, profile)?.program),
            Code::Foreign(source) => toolchains::build(builder, problem, source, profile),
        }
    }

    /// Runs a generator of testcase.ac. `None`, with a warning, if it fails.
    pub fn generate(&self, seed: Option<u64>) -> Result<Option<NormalizedFile>> {
        let Some(program) = self.program()? else { return Ok(None) };
        // Some generators read their seed as an `int`.
        let seed = seed.map(|seed| OsString::from((seed >> 33).to_string()));
        let run = run::run(program, seed.as_deref().as_slice(), None, self.session.limits)?;
        if let Some(error) = ToolError::of_run(&run, Role::Generator, program) {
            self.warn_of(&error);
            return Ok(None);
        }
        NormalizedFile::of_output(run.stdout).map(Some)
    }

    /// Only the first failure of a program is shown.
    pub fn warn_of(&self, failure: &dyn std::fmt::Display) {
        let subject = format!("{} failed", files::name(&self.path));
        self.session.warnings.add_once(subject, failure.to_string());
    }
}

/// A seed for the `number`th use of `seed`.
pub fn mix(seed: u64, number: usize) -> u64 {
    xxh3_64_with_seed(&(number as u64).to_le_bytes(), seed)
}
