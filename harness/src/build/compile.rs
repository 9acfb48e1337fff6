//! Runs a compiler of any language under limits, and stops it when we are interrupted.

use std::ffi::OsString;
use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::process::ExitStatus;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use crate::run::limits::{Fault, Limits, MB};
use crate::run::sys::{self, Job};
use crate::run::{self, JUDGE_FILE};
use crate::util::files::{self, cannot};
use crate::util::language::tr;
use crate::util::temporary;

/// A constant can loop for ever while it is compiled, and a macro can grow without end.
pub const LIMITS: Limits = Limits {
    cpu: Duration::from_secs(30),
    wall: Duration::from_secs(180),
    memory: 2048 * MB,
    stack: 0,
    output: 4096 * MB,
};

/// Why the judge could not compile a source. Any other error of a build is not the source's fault.
#[derive(Clone, Debug)]
pub enum CompileError {
    /// The first few errors, as the compiler words them.
    Diagnostics(String),
    TooSlow,
    TooLarge,
    ReadsFile(String),
    ReadsVariable(String),
}

impl std::error::Error for CompileError {}

impl fmt::Display for CompileError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let seconds = LIMITS.cpu.as_secs();
        let megabytes = LIMITS.memory / MB;
        formatter.write_str(&match self {
        CompileError::Diagnostics(text) => text.clone(),
        CompileError::TooSlow => tr!(
            "error: compiling took more than {seconds} s; does a constant or a macro loop for ever?",
            "error: 컴파일이 {seconds}초 안에 끝나지 않았습니다. 상수나 매크로에 무한 루프가 없는지 확인하세요"
        ),
        CompileError::TooLarge => tr!(
            "error: compiling took more than {megabytes} MB; is a constant or a macro too large?",
            "error: 컴파일에 메모리가 {megabytes} MB 넘게 필요합니다. 상수나 매크로가 너무 크지 않은지 확인하세요"
        ),
        CompileError::ReadsFile(file) => tr!(
            "error: {JUDGE_FILE}: it reads the file {file}, which the judge lacks",
            "error: {JUDGE_FILE}: 채점 서버에 없는 파일을 읽습니다: {file}"
        ),
        CompileError::ReadsVariable(name) => tr!(
            "error: {JUDGE_FILE}: it reads the environment variable {name}, which the judge may lack",
            "error: {JUDGE_FILE}: 채점 서버에 없을 수 있는 환경 변수를 읽습니다: {name}"
        ),
    })
    }
}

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
    pub fn within(folder: &Path, compiler: &Path, args: Vec<OsString>) -> Result<()> {
        let command =
            Compile { compiler, args, current_folder: folder, build_folder: folder, unset: &[] };
        let (status, printed) = command.run()?;
        ensure!(status.success(), CompileError::Diagnostics(first_lines(&printed)));
        Ok(())
    }

    /// Gives the compiler's exit status and all that it printed, unless it exceeded a limit.
    pub fn run(self) -> Result<(ExitStatus, String)> {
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
        files::stream(&log_path)?.take(MB).read_to_end(&mut printed)?;
        match Fault::of(&exit, &LIMITS, 0, "") {
            Some(Fault::Memory { .. }) => bail!(CompileError::TooLarge),
            Some(fault) if fault.is_timeout() => bail!(CompileError::TooSlow),
            _ => Ok((exit.status, String::from_utf8_lossy(&printed).replace("\r\n", "\n"))),
        }
    }
}

/// The start of a compiler's messages, short enough to show.
pub fn first_lines(text: &str) -> String {
    let lines = text.trim().lines().take(60).map(|line| line.chars().take(300).collect());
    lines.collect::<Vec<String>>().join("\n")
}
