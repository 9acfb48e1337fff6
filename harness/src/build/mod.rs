//! Compiles one file as the judge does, and caches the result by content, compiler and flags.

pub mod cache;
pub mod compile;
pub mod compiler;
mod error;
pub mod lazy;
mod rust;
pub mod tool_error;

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Result, anyhow};

use crate::run::sys::interrupt;
use crate::run::{Program, with_own_path};
use crate::util::files::{self, Existing};
use crate::util::pool::lock;
use crate::workspace::problem::{Role, Source};
use crate::workspace::{Workspace, kit};
use cache::{Cache, Product, Slot};

use compiler::Compiler;
use tool_error::ToolError;

pub use error::{BuildError, CompileError};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Profile {
    Judge,
    /// Adds overflow checks and debug assertions. Still optimised, so that time limits hold.
    Debug,
    /// Adds only overflow checks, so code under `cfg(debug_assertions)` stays out.
    Checked,
    /// Adds only line numbers.
    Lines,
}

/// A program that can run for as long as its [`Builder`] lives.
pub struct Ready {
    pub program: Program,
    pub warnings: String,
}

pub struct Builder<'a> {
    pub workspace: &'a Workspace,
    pub compiler: Compiler,
    pub cache: Cache,
    /// Makes other programs wait for the kit, instead of compiling it too.
    kit_lock: Mutex<()>,
}

impl<'a> Builder<'a> {
    pub fn new(workspace: &'a Workspace, rustc: Option<&Path>) -> Result<Self> {
        let compiler = Compiler::find(workspace, rustc)?;
        interrupt::catch();
        let cache = Cache::new(workspace)?;
        Ok(Self { workspace, compiler, cache, kit_lock: Mutex::new(()) })
    }

    pub fn build(&self, source: &Source, profile: Profile) -> Result<Ready, BuildError> {
        self.build_code(source, &files::read(&source.path)?, profile)
    }

    /// Builds `code` as if the source's file held it.
    pub fn build_code(
        &self,
        source: &Source,
        code: &[u8],
        profile: Profile,
    ) -> Result<Ready, BuildError> {
        let flags = self.flags(source, profile);
        let kit = uses_kit(source, code).then(|| files::name(&self.kit_slot().path));
        let key = format!("{}{flags:?}{kit:?}", self.compiler.identity);
        let folder = self.workspace.builds_folder(source.id);
        let name = format!("{}.{profile:?}", source.name);
        // On macOS and Windows the line numbers are in files beside the program, so those are kept too.
        let keeps_folder = profile != Profile::Judge;
        let ending = if keeps_folder { "" } else { EXE_SUFFIX };
        let slot = Slot::new(&folder, name, ending, &[key.as_bytes(), code]);
        let product = self.cache.get_or_build(&slot, |folder| {
            let product = self.compile(source, code, flags, folder)?;
            Ok(if keeps_folder { Product { path: folder.into(), ..product } } else { product })
        })?;
        let mut program = Program::new(product.path, &source.path);
        if keeps_folder {
            program.executable.push(format!("Main{EXE_SUFFIX}"));
        }
        if profile == Profile::Debug {
            program.variables.retain(|(name, _)| name != "RUST_BACKTRACE");
        }
        if kit.is_some() && source.role == Role::Generator && kit::prints_by_itself(code) {
            program.args.push("--unbuffered".into());
        }
        Ok(Ready { program, warnings: with_own_path(&product.warnings, &source.path) })
    }

    /// Whether `code` compiles in the place of this source. It needs no `main`, and lints are off.
    pub fn type_check(&self, source: &Source, code: &[u8]) -> Result<(), BuildError> {
        let edition = format!("--edition={}", source.edition);
        // A library with nothing public gives the compiler no code to generate.
        let flags = [&*edition, "--crate-type=rlib", "--cap-lints=allow"].map(OsString::from);
        let folder = self.cache.build_folder()?;
        self.compile(source, code, flags.to_vec(), folder.path()).map(drop)
    }

    /// Builds a program whose failure to compile is an error, and not a solver's verdict.
    pub fn build_tool(&self, source: &Source, profile: Profile) -> Result<Program> {
        let ready = self.build(source, profile);
        Ok(ready.map_err(|error| ToolError::of_build(error, source.role, &source.path))?.program)
    }

    /// For an extra build of a program, which we can do without.
    pub fn try_build(&self, source: &Source, profile: Profile) -> Result<Option<Program>> {
        match self.build(source, profile) {
            Ok(ready) => Ok(Some(ready.program)),
            Err(BuildError::Source(_)) => Ok(None),
            Err(BuildError::Machine(error)) => Err(error),
        }
    }

    fn compile(
        &self,
        source: &Source,
        code: &[u8],
        mut flags: Vec<OsString>,
        folder: &Path,
    ) -> Result<Product, BuildError> {
        if uses_kit(source, code) {
            let mut flag = OsString::from("--extern=boj_kit=");
            flag.push(self.kit()?);
            flags.push(flag);
        }
        rust::compile(&self.compiler, code, &flags, folder).map_err(|mut error| {
            if let BuildError::Source(CompileError::Diagnostics(text)) = &mut error {
                *text = with_own_path(text, &source.path);
            }
            error
        })
    }

    fn kit_slot(&self) -> Slot {
        let sources = kit::SOURCES.map(|(_, text)| text).concat();
        let ingredients = [self.compiler.identity.as_bytes(), sources.as_bytes()];
        Slot::new(&self.workspace.cache_folder().join("kit"), "kit".into(), ".rlib", &ingredients)
    }

    /// The compiled kit.
    fn kit(&self) -> Result<PathBuf> {
        let _only_one = lock(&self.kit_lock);
        let built = self.cache.get_or_build(&self.kit_slot(), |folder| {
            for (name, text) in kit::SOURCES {
                files::write(&folder.join(name), text.as_bytes(), Existing::Refuse)?;
            }
            let flags = ["--edition=2021", "-O", "--crate-type=rlib", "--crate-name=boj_kit"];
            let flags = flags.map(OsString::from);
            rust::rustc(&self.compiler, &flags, &folder.join("lib.rs"), &[])
        });
        interrupt::check()?;
        // This is no `CompileError`, since the user's source is not at fault.
        Ok(built
            .map_err(|why| anyhow!("cannot build {}, which needs Rust 1.73: {why}", kit::NAME))?
            .path)
    }

    fn flags(&self, source: &Source, profile: Profile) -> Vec<OsString> {
        let more: &[&str] = match profile {
            Profile::Judge => &["-Cstrip=symbols"],
            Profile::Debug => &["-Cdebuginfo=1", "-Coverflow-checks=on", "-Cdebug-assertions=on"],
            // With `abort`, an overflow ends the program also in a thread whose result is dropped.
            Profile::Checked => &[
                "-Cdebuginfo=1",
                "-Coverflow-checks=on",
                "-Cpanic=abort",
                "-Cforce-unwind-tables=yes",
                "--cap-lints=allow",
            ],
            Profile::Lines => &["-Cdebuginfo=1", "--cap-lints=allow"],
        };
        let mut flags = vec![format!("--edition={}", source.edition), "-O".into()];
        flags.extend(more.iter().map(|&flag| flag.into()));
        let is_solver = source.role == Role::Solver;
        let stack = if is_solver { source.memory_limit } else { source.memory_limit.max(1 << 30) };
        flags.extend(self.compiler.stack_flag(stack));
        flags.into_iter().map(OsString::from).collect()
    }
}

/// A solution does not get the kit, since BOJ has none.
fn uses_kit(source: &Source, code: &[u8]) -> bool {
    !matches!(source.role, Role::Solver | Role::Reference) && kit::is_used_by(code)
}
