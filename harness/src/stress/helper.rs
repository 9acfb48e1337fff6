//! A program other than the solver. It is built when it is first needed.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Result, anyhow};

use super::foreign;
use super::notice::{Notice, Warnings};
use crate::build::{Builder, Profile};
use crate::run::Program;
use crate::run::sys::interrupt;
use crate::stress::foreign::toolchains::{Foreign, Language};
use crate::workspace::problem::{Problem, Source};

/// What all parts of one stress test share.
#[derive(Clone, Copy)]
pub struct Session<'a> {
    pub builder: &'a Builder<'a>,
    pub problem: &'a Problem,
    pub warnings: &'a Warnings,
}

impl Session<'_> {
    pub fn warn(&self, notice: Notice) {
        self.warnings.add(notice);
    }
}

/// Whose a program or an input is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Owner {
    User,
    /// The user named it with `--against`.
    Against,
    TestcaseAc,
}

/// A value that the first thread to ask for it makes. Other threads wait for it.
pub struct Lazy<T>(OnceLock<Result<T, String>>);

impl<T> Lazy<T> {
    pub const fn new() -> Self {
        Self(OnceLock::new())
    }

    pub fn get(&self, make: impl FnOnce() -> Result<T>) -> Result<&T> {
        let made = self.0.get_or_init(|| make().map_err(|error| format!("{error:#}")));
        interrupt::check()?;
        made.as_ref().map_err(|message| anyhow!("{message}"))
    }
}

pub struct Helper<'a> {
    session: Session<'a>,
    pub owner: Owner,
    pub path: PathBuf,
    code: Code<'a>,
    program: Lazy<Option<Program>>,
}

enum Code<'a> {
    Own(&'a Source),
    Foreign(Foreign),
}

impl<'a> Helper<'a> {
    pub fn own(session: Session<'a>, source: &'a Source) -> Self {
        let path = source.path.clone();
        Self { session, owner: Owner::User, path, code: Code::Own(source), program: Lazy::new() }
    }

    pub fn foreign(session: Session<'a>, owner: Owner, foreign: &Foreign) -> Self {
        let code = Code::Foreign(foreign.clone());
        Self { session, owner, path: foreign.path.clone(), code, program: Lazy::new() }
    }

    /// `None`, with a warning, if a program of testcase.ac cannot be built. For the user's own
    /// program that is an error, since they can mend it.
    pub fn program(&self) -> Result<Option<&Program>> {
        let Session { builder, problem, .. } = self.session;
        let build = || {
            let built = match &self.code {
                Code::Own(source) => builder.build_tool(source, Profile::Judge),
                Code::Foreign(foreign) => foreign::build(builder, problem, foreign),
            };
            interrupt::check()?;
            if self.owner != Owner::TestcaseAc {
                return built.map(Some);
            }
            let warn = |error| self.session.warn(Notice::Unusable(format!("{error:#}")));
            Ok(built.map_err(warn).ok())
        };
        Ok(self.program.get(build)?.as_ref())
    }
}

/// Whether the program starts and runs about as fast as a solver.
pub fn is_native(source: &Path) -> bool {
    Language::of(source).is_some_and(Language::is_native)
}
