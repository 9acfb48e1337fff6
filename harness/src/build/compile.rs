//! Runs a compiler of any language under limits, and stops it when we are interrupted.

use std::ffi::OsString;
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::process::ExitStatus;
use std::time::Duration;

use anyhow::{Context, Result};

use crate::run::limits::{Fault, Limits, MB};
use crate::run::sys::{self, Job, interrupt};
use crate::util::files::{self, cannot};
use crate::util::temporary;

/// A constant can loop for ever while it is compiled, and a macro can grow without end.
pub const LIMITS: Limits = Limits {
    cpu: Duration::from_secs(30),
    wall: Duration::from_secs(180),
    memory: 2048 * MB,
    stack: 0,
    output: 4096 * MB,
    exact_memory: false,
};

/// Why the judge could not compile a source.
#[derive(Clone, Debug)]
pub enum CompileError {
    /// The first few errors, as the compiler words them.
    Diagnostics(String),
    TooSlow,
    TooLarge,
    ReadsFile(String),
    ReadsVariable(String),
}

/// One command of a compiler.
pub struct Compile<'a> {
    pub compiler: &'a Path,
    pub args: Vec<OsString>,
    pub current_folder: &'a Path,
    /// Where the results go.
    pub build_folder: &'a Path,
    /// Environment variables to take away.
    pub unset: Vec<OsString>,
}

pub enum Compiled {
    /// With all that the compiler printed.
    Ended(ExitStatus, String),
    Stopped(CompileError),
}

impl Compile<'_> {
    pub fn run(self) -> Result<Compiled> {
        let Self { compiler, args, current_folder, build_folder, unset } = self;
        let (executable, folder, temporary) =
            (compiler.into(), current_folder.into(), build_folder.into());
        let job =
            Job { executable, args, folder, temporary, unset, limits: LIMITS, observed: false };
        let log_path = build_folder.join("log");
        let log = File::create(&log_path).with_context(cannot("write", &log_path))?;
        let exit = sys::start(&job, [&File::open(sys::NULL)?, &log, &log])
            .and_then(|mut process| sys::wait(&mut *process));
        interrupt::check()?;
        let exit = exit.with_context(cannot("run the compiler", compiler))?;
        if !exit.status.success() {
            temporary::check_space(build_folder)?;
        }
        let mut printed = Vec::new();
        files::stream(&log_path)?.take(MB).read_to_end(&mut printed)?;
        Ok(match Fault::of(&exit, &LIMITS, 0, "") {
            Some(Fault::Memory { .. }) => Compiled::Stopped(CompileError::TooLarge),
            Some(fault) if fault.is_timeout() => Compiled::Stopped(CompileError::TooSlow),
            _ => Compiled::Ended(
                exit.status,
                String::from_utf8_lossy(&printed).replace("\r\n", "\n"),
            ),
        })
    }
}

/// The start of a compiler's messages, short enough to show.
pub fn first_lines(text: &str) -> String {
    let lines = text.trim().lines().take(60).map(|line| line.chars().take(300).collect());
    lines.collect::<Vec<String>>().join("\n")
}
