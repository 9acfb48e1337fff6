//! Compiles one file as the judge does, and caches the result by content, compiler and flags.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use anyhow::{Context, Result, bail};
use tempfile::TempDir;
use xxhash_rust::xxh3::xxh3_128;

use crate::compiler::Compiler;
use crate::files::{self, cannot};
use crate::problem::Source;
use crate::sys;
use crate::text::shown;
use crate::workspace::Workspace;

/// What the judge calls the source, and so what diagnostics and panics call it.
pub const JUDGE_FILE: &str = "Main.rs";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Profile {
    Judge,
    /// Adds overflow checks and debug assertions. Still optimised, so that time limits hold.
    Debug,
}

/// A compiled program, which can run for as long as its [`Builder`] lives.
pub struct Program {
    pub executable: PathBuf,
    pub source: PathBuf,
}

/// A program, or why the judge could not compile it.
pub type Built = Result<Program, String>;

pub struct Builder<'a> {
    workspace: &'a Workspace,
    pub compiler: Compiler,
    /// Programs run from links in here, so another process may replace them in the cache.
    private: TempDir,
    next: AtomicUsize,
}

impl<'a> Builder<'a> {
    pub fn new(workspace: &'a Workspace, rustc: Option<&Path>) -> Result<Self> {
        sys::catch_interrupts();
        let compiler = Compiler::find(workspace, rustc)?;
        Ok(Self { workspace, compiler, private: workspace.staging_folder()?, next: 0.into() })
    }

    pub fn build(&self, source: &Source, profile: Profile) -> Result<Built> {
        sys::check_interrupt()?;
        let code = files::read(&source.path)?;
        let mut flags = vec!["--edition", &source.edition, "-O", "-Cstrip=symbols"];
        if profile == Profile::Debug {
            flags.extend(["-Coverflow-checks=on", "-Cdebug-assertions=on"]);
        }
        let key = [format!("{}{flags:?}", self.compiler.identity).as_bytes(), &code].concat();
        let (folder, slot) =
            (self.workspace.builds_folder(source.id), format!("{}.{profile:?}", source.name));
        let cached = folder.join(format!("{slot}.{:032x}", xxh3_128(&key)));

        let own = self.private.path().join(self.next.fetch_add(1, Relaxed).to_string());
        let executable = own.with_extension(format!("run{EXE_SUFFIX}"));
        if link(&cached, &executable).is_err() {
            let built = match self.compile(&code, &flags, &own)? {
                Ok(built) => built,
                Err(errors) => return Ok(Err(with_own_path(&errors, &source.path))),
            };
            link(&built, &executable).with_context(cannot("link", &built))?;
            files::create_folder(&folder)?;
            for old in files::list(&folder)? {
                if old.file_stem().is_some_and(|stem| *stem == *slot) {
                    _ = fs::remove_file(old);
                }
            }
            fs::rename(&built, &cached).with_context(cannot("write", &cached))?;
            files::remove(&own)?;
        }
        Ok(Ok(Program { executable, source: source.path.clone() }))
    }

    /// Builds a checker, generator or brute force, whose failure is not a solver's verdict.
    pub fn build_tool(&self, source: &Source) -> Result<Program> {
        match self.build(source, Profile::Judge)? {
            Ok(program) => Ok(program),
            Err(errors) => bail!("{} does not compile:\n{errors}", shown(&source.path)),
        }
    }

    /// Compiles `code` alone in a new `folder`. Returns the executable or the compiler's errors.
    fn compile(
        &self,
        code: &[u8],
        flags: &[&str],
        folder: &Path,
    ) -> Result<Result<PathBuf, String>> {
        let (file, executable) = (folder.join(JUDGE_FILE), format!("Main{EXE_SUFFIX}"));
        files::create_folder(folder)?;
        fs::write(&file, code).with_context(cannot("write", &file))?;
        let output = Command::new(&self.compiler.path)
            .args(flags)
            .args(["--emit=link,dep-info=Main.d", "-o", &executable, JUDGE_FILE])
            .current_dir(folder)
            .env_remove("RUSTC_BOOTSTRAP")
            .stdin(Stdio::null())
            .output();
        sys::check_interrupt()?;
        let output = output.with_context(cannot("run the compiler", &self.compiler.path))?;
        let diagnostics = String::from_utf8_lossy(&output.stderr);
        match output.status.code() {
            Some(0) => {}
            // A missing linker is not the solver's fault.
            Some(1) if !diagnostics.contains("error: linker `") => {
                return Ok(Err(errors_only(&diagnostics)));
            }
            _ => bail!("the compiler broke down ({})\n{diagnostics}", output.status),
        }
        let dep_info = files::read(&folder.join("Main.d"))?;
        Ok(match outside_input(&String::from_utf8_lossy(&dep_info)) {
            Some(input) => {
                Err(format!("error: {JUDGE_FILE}: it reads {input}, which the judge lacks"))
            }
            None => Ok(folder.join(executable)),
        })
    }
}

/// Puts the user's path where the compiler or a panic names the judge's file.
pub fn with_own_path(message: &str, source: &Path) -> String {
    message.replace(&format!(" {JUDGE_FILE}:"), &format!(" {}:", shown(source)))
}

/// Copies where the file system has no hard links.
fn link(from: &Path, to: &Path) -> std::io::Result<()> {
    fs::hard_link(from, to).or_else(|_| fs::copy(from, to).map(drop))
}

/// The first few errors, without the warnings that would bury them.
fn errors_only(diagnostics: &str) -> String {
    let blocks = diagnostics.split("\n\n").filter(|block| !block.starts_with("warning"));
    let text = blocks.collect::<Vec<_>>().join("\n\n");
    let lines = text.trim().lines().take(60).map(|line| line.chars().take(300).collect());
    lines.collect::<Vec<String>>().join("\n")
}

/// Another file or an environment variable that the build read, from its Makefile of dependencies.
fn outside_input(dep_info: &str) -> Option<String> {
    dep_info.lines().find_map(|line| match line.strip_prefix("# env-dep:") {
        Some(variable) => Some(format!("the environment variable {}", variable.split('=').next()?)),
        None => {
            line.strip_suffix(':').filter(|&f| f != JUDGE_FILE).map(|f| format!("the file {f}"))
        }
    })
}
