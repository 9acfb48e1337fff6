//! Compiles one file as the judge does, and caches the result by content, compiler and flags.

pub mod bundle;
mod cache;
pub mod compile;
pub mod compiler;
pub mod foreign;
mod rust;
mod toolchains;

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Result, bail};

use crate::run::sys::interrupt;
use crate::run::{Program, with_own_path};
use crate::util::files::{self, Existing};
use crate::util::pool::lock;
use crate::util::text::display_path;
use crate::workspace::problem::{Role, Source};
use crate::workspace::{Workspace, kit};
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
    /// The kit's library file, once a program has needed it.
    kit: Mutex<Option<PathBuf>>,
}

impl<'a> Builder<'a> {
    pub fn new(workspace: &'a Workspace, rustc: Option<&Path>) -> Result<Self> {
        let compiler = Compiler::find(workspace, rustc)?;
        interrupt::catch();
        Ok(Self { workspace, compiler, cache: Cache::new(workspace)?, kit: Mutex::new(None) })
    }

    pub fn build(&self, source: &Source, profile: Profile) -> Result<Built> {
        interrupt::check()?;
        let code = files::read(&source.path)?;
        let mut flags = self.flags(source, profile);
        let uses_kit =
            !matches!(source.role, Role::Solver | Role::Reference) && kit::is_used_by(&code);
        let kit_slot = uses_kit.then(|| self.kit_slot());
        let key = format!(
            "{}{flags:?}{:?}",
            self.compiler.identity,
            kit_slot.as_ref().map(|slot| &slot.path)
        );
        let name = format!("{}.{profile:?}", source.name);
        let slot =
            Slot::new(&self.workspace.builds_folder(source.id), name, &[key.as_bytes(), &code]);

        let executable = self.cache.free_path("", &format!(".run{EXE_SUFFIX}"));
        if link(&slot.path, &executable).is_err() {
            let folder = self.cache.build_folder()?;
            if let Some(slot) = &kit_slot {
                let mut flag = OsString::from("--extern=boj_kit=");
                flag.push(self.kit(slot)?);
                flags.push(flag);
            }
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
        let is_unbuffered =
            uses_kit && source.role == Role::Generator && kit::prints_by_itself(&code);
        let args = Vec::from_iter(is_unbuffered.then(|| "--unbuffered".into()));
        let program = Program { executable, args, source: source.path.clone() };
        Ok(Built::Ready { program, warnings })
    }

    /// Builds a program whose failure is not a solver's verdict.
    pub fn build_tool(&self, source: &Source) -> Result<Program> {
        self.build_as(source, Profile::Judge)
    }

    /// Like [`Builder::build`], but a source that does not compile is an error.
    pub fn build_as(&self, source: &Source, profile: Profile) -> Result<Program> {
        match self.build(source, profile)? {
            Built::Ready { program, .. } => Ok(program),
            Built::Failed(error) => {
                Err(BrokenTool { role: source.role, source: source.path.clone(), error }.into())
            }
        }
    }

    fn kit_slot(&self) -> Slot {
        let sources = kit::SOURCES.map(|(_, text)| text).concat();
        let ingredients = [self.compiler.identity.as_bytes(), sources.as_bytes()];
        Slot::new(&self.workspace.cache_folder().join("kit"), "kit".to_owned(), &ingredients)
    }

    /// The compiled kit. The lock makes other programs wait for it instead of compiling it too.
    fn kit(&self, slot: &Slot) -> Result<PathBuf> {
        let mut built = lock(&self.kit);
        if let Some(library) = &*built {
            return Ok(library.clone());
        }
        let library = self.cache.free_path("libboj_kit", ".rlib");
        if link(&slot.path, &library).is_err() {
            let folder = self.cache.build_folder()?;
            for (name, text) in kit::SOURCES {
                files::write(&folder.path().join(name), text.as_bytes(), Existing::Refuse)?;
            }
            let flags = ["--edition=2021", "-O", "--crate-type=rlib", "--crate-name=boj_kit"]
                .map(OsString::from);
            if let Outcome::Failed(error) =
                rust::rustc(self, &flags, &folder.path().join("lib.rs"), &[])?
            {
                bail!("this compiler cannot build {}, which needs Rust 1.73: {error:?}", kit::NAME);
            }
            let file = folder.path().join("libboj_kit.rlib");
            link(&file, &library)?;
            slot.store(&file, "")?;
        }
        Ok(built.insert(library).clone())
    }

    fn flags(&self, source: &Source, profile: Profile) -> Vec<OsString> {
        let mut flags =
            vec![format!("--edition={}", source.edition), "-O".into(), "-Cstrip=symbols".into()];
        if profile == Profile::Debug {
            flags.extend(["-Coverflow-checks=on".into(), "-Cdebug-assertions=on".into()]);
        }
        let is_solver = source.role == Role::Solver;
        let stack = if is_solver { source.memory_limit } else { source.memory_limit.max(1 << 30) };
        flags.extend(self.compiler.stack_flag(stack));
        flags.into_iter().map(OsString::from).collect()
    }
}
