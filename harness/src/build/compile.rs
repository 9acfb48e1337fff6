//! Runs a compiler of any language under limits, and stops it when we are interrupted.

use std::ffi::OsString;
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::process::ExitStatus;
use std::time::Duration;

use anyhow::{Context, Result};

use super::error::{BuildError, CompileError};
use crate::run::limits::{Fault, Limits, MB};
use crate::run::sys::{self, Job};
use crate::run::{self};
use crate::util::files::{self, cannot};
use crate::util::temporary;

/// A constant can loop for ever while it is compiled, and a macro can grow without end.
pub const LIMITS: Limits = Limits {
    cpu: Duration::from_secs(30),
    wall: Duration::from_secs(180),
    memory: 2048 * MB,
    stack: 0,
    output: 4096 * MB,
};

/// One command of a compiler.
pub struct Compile<'a> {
    pub compiler: &'a Path,
    pub args: Vec<OsString>,
    pub current_folder: &'a Path,
    /// Where the results go.
    pub build_folder: &'a Path,
    /// Environment variables to take away.
    pub unset: &'a [&'a str],
}

impl Compile<'_> {
    /// Runs a compiler in the build folder, and takes any failure for the source's.
    pub fn within(folder: &Path, compiler: &Path, args: Vec<OsString>) -> Result<(), BuildError> {
        let command =
            Compile { compiler, args, current_folder: folder, build_folder: folder, unset: &[] };
        let (status, printed) = command.run()?;
        if !status.success() {
            return Err(CompileError::Diagnostics(first_lines(&printed)).into());
        }
        Ok(())
    }

    /// Gives the compiler's exit status and all that it printed, unless it exceeded a limit.
    pub fn run(self) -> Result<(ExitStatus, String), BuildError> {
        let Self { compiler, args, current_folder, build_folder, unset } = self;
        let mut variables = sys::temporary_folder(build_folder);
        variables.extend(unset.iter().map(|name| (name.into(), None)));
        let executable = compiler.into();
        let job =
            Job { executable, args, folder: current_folder.into(), variables, limits: LIMITS };
        let log_path = build_folder.join("log");
        let log = File::create(&log_path).with_context(cannot("write", &log_path))?;
        let exit = run::logged(&job, &log).with_context(cannot("run the compiler", compiler))?;
        if !exit.status.success() {
            temporary::check_space(build_folder)?;
        }
        let mut printed = Vec::new();
        files::stream(&log_path)?
            .take(MB)
            .read_to_end(&mut printed)
            .with_context(cannot("read", &log_path))?;
        match Fault::of(&exit, &LIMITS, 0, "") {
            Some(Fault::Memory { .. }) => {
                Err(CompileError::TooLarge { megabytes: LIMITS.memory / MB }.into())
            }
            Some(fault) if fault.is_timeout() => {
                Err(CompileError::TooSlow { seconds: LIMITS.cpu.as_secs() }.into())
            }
            _ => Ok((exit.status, String::from_utf8_lossy(&printed).replace("\r\n", "\n"))),
        }
    }
}

/// The start of a compiler's messages, short enough to show.
pub fn first_lines(text: &str) -> String {
    let lines = text.trim().lines().take(60).map(|line| line.chars().take(300).collect());
    lines.collect::<Vec<String>>().join("\n")
}
