//! Compiles one file as the judge does, and caches the result by content, compiler and flags.

mod cache;
pub mod compile;
pub mod compiler;
mod rust;

use std::env::consts::EXE_SUFFIX;
use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::run::sys::interrupt;
use crate::run::{Program, with_own_path};
use crate::util::files;
use crate::util::text::display_path;
use crate::workspace::Workspace;
use crate::workspace::problem::{Role, Source};
use cache::{Cache, Slot, link};
use compile::CompileError;
use compiler::Compiler;
use rust::Outcome;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Profile {
    Judge,
    /// Adds overflow checks and debug assertions. Still optimised, so that time limits hold.
    Debug,
}

pub enum Built {
    /// The program can run for as long as its [`Builder`] lives.
    Ready {
        program: Program,
        warnings: String,
    },
    Failed(CompileError),
}

/// The error for a program other than the solver that does not compile. `report` words it.
#[derive(Debug)]
pub struct BrokenTool {
    pub role: Role,
    pub source: PathBuf,
    pub error: CompileError,
}

impl fmt::Display for BrokenTool {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}: {:?}", display_path(&self.source), self.error)
    }
}

impl std::error::Error for BrokenTool {}

pub struct Builder<'a> {
    pub workspace: &'a Workspace,
    pub compiler: Compiler,
    cache: Cache,
}

impl<'a> Builder<'a> {
    pub fn new(workspace: &'a Workspace, rustc: Option<&Path>) -> Result<Self> {
        let compiler = Compiler::find(workspace, rustc)?;
        interrupt::catch();
        Ok(Self { workspace, compiler, cache: Cache::new(workspace)? })
    }

    pub fn build(&self, source: &Source, profile: Profile) -> Result<Built> {
        interrupt::check()?;
        let code = files::read(&source.path)?;
        let flags = self.flags(source, profile);
        let key = format!("{}{flags:?}", self.compiler.identity);
        let name = format!("{}.{profile:?}", source.name);
        let slot =
            Slot::new(&self.workspace.builds_folder(source.id), name, &[key.as_bytes(), &code]);

        let executable = self.cache.free_path("", &format!(".run{EXE_SUFFIX}"));
        if link(&slot.path, &executable).is_err() {
            let folder = self.cache.build_folder()?;
            match rust::compile(self, &code, &flags, folder.path())? {
                Outcome::Built { file, warnings } => {
                    link(&file, &executable)?;
                    slot.store(&file, &warnings)?;
                }
                Outcome::Failed(CompileError::Diagnostics(text)) => {
                    let text = with_own_path(&text, &source.path);
                    return Ok(Built::Failed(CompileError::Diagnostics(text)));
                }
                Outcome::Failed(error) => return Ok(Built::Failed(error)),
            }
        }
        let warnings = match slot.notes() {
            notes if notes.is_empty() => notes,
            notes => with_own_path(&notes, &source.path),
        };
        let program = Program { executable, args: Vec::new(), source: source.path.clone() };
        Ok(Built::Ready { program, warnings })
    }

    /// Builds a program whose failure is not a solver's verdict.
    pub fn build_tool(&self, source: &Source) -> Result<Program> {
        match self.build(source, Profile::Judge)? {
            Built::Ready { program, .. } => Ok(program),
            Built::Failed(error) => {
                Err(BrokenTool { role: source.role, source: source.path.clone(), error }.into())
            }
        }
    }

    fn flags(&self, source: &Source, profile: Profile) -> Vec<String> {
        let mut flags =
            vec![format!("--edition={}", source.edition), "-O".into(), "-Cstrip=symbols".into()];
        if profile == Profile::Debug {
            flags.extend(["-Coverflow-checks=on".into(), "-Cdebug-assertions=on".into()]);
        }
        let is_solver = source.role == Role::Solver;
        let stack = if is_solver { source.memory_limit } else { source.memory_limit.max(1 << 30) };
        flags.extend(self.compiler.stack_flag(stack));
        flags
    }
}
