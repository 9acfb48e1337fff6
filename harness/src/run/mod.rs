//! Runs a program once, in a folder of its own, and says whether it exceeded a limit or crashed.

pub mod limits;
pub mod stream;
pub mod sys;
mod watchdog;

use std::cell::Cell;
use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError, RwLock};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use tempfile::{TempDir, TempPath};

use crate::util::files::cannot;
use crate::util::pool::lock;
use crate::util::temporary;
use crate::util::text::display_path;
use limits::{Exit, Fault, Limits, MB, Overdue, Usage};
use stream::head_and_tail;
use sys::{Ceilings, Job, Process, Variable, interrupt};

/// What the judge calls the source, and so what diagnostics and panics call it.
pub const JUDGE_FILE: &str = "Main.rs";

/// A program that is ready to run.
#[derive(Clone)]
pub struct Program {
    pub executable: PathBuf,
    /// The first arguments, such as the script for an interpreter.
    pub args: Vec<OsString>,
    /// Changes to its environment.
    pub variables: Vec<Variable>,
    pub source: PathBuf,
}

impl Program {
    pub fn new(executable: PathBuf, source: &Path) -> Self {
        // A stripped program has no backtrace, and the judge sets no stack size for threads.
        let variables = ["RUST_BACKTRACE", "RUST_MIN_STACK"].map(|name| (name.into(), None));
        Self { executable, args: Vec::new(), variables: variables.to_vec(), source: source.into() }
    }

    pub fn with_backtrace(&self) -> Self {
        let mut program = self.clone();
        program.variables.push(("RUST_BACKTRACE".into(), Some("1".into())));
        program
    }
}

/// A run that has ended.
pub struct Run {
    pub usage: Usage,
    pub fault: Option<Fault>,
    pub stdout: TempPath,
    /// The start and end of standard error, fit to print. `None` if nothing was written.
    pub stderr: Option<String>,
    stderr_file: File,
}

impl Run {
    /// All of standard error, for programs that report to us there.
    pub fn whole_stderr(&self) -> Result<String> {
        let mut file = &self.stderr_file;
        let mut bytes = Vec::new();
        file.rewind()?;
        file.read_to_end(&mut bytes)?;
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }
}

/// Every run holds this for reading, so whoever holds it for writing has the machine alone.
static MACHINE: RwLock<()> = RwLock::new(());
thread_local!(static IS_ALONE: Cell<bool> = const { Cell::new(false) });

/// Waits until our other runs have ended, and lets no new one start during `work`.
pub fn alone<T>(work: impl FnOnce() -> T) -> T {
    let nested = IS_ALONE.replace(true);
    let _machine = (!nested).then(|| MACHINE.write().unwrap_or_else(PoisonError::into_inner));
    let result = work();
    IS_ALONE.set(nested);
    result
}

/// Runs `work` beside our other runs.
pub fn shared<T>(work: impl FnOnce() -> T) -> T {
    let _machine =
        (!IS_ALONE.get()).then(|| MACHINE.read().unwrap_or_else(PoisonError::into_inner));
    work()
}

thread_local!(static TIME_OF_RUNS: Cell<Duration> = const { Cell::new(Duration::ZERO) });

/// Also gives the CPU time of the programs that `work` ran on this thread. Compilers do not count.
pub fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let before = TIME_OF_RUNS.get();
    let result = work();
    (result, TIME_OF_RUNS.get() - before)
}

/// Files are the streams: unlike pipes, they cannot deadlock and need no thread to empty them.
pub fn run(
    program: &Program,
    args: &[&OsStr],
    input: Option<&Path>,
    limits: Limits,
) -> Result<Run> {
    let once = || -> Result<(Run, Overdue)> {
        let input = input.unwrap_or(Path::new(sys::NULL));
        let stdin = File::open(input).with_context(cannot("read", input))?;
        let (stdout, stdout_path) = temporary::file()?.into_parts();
        let mut running = Running::start(program, args, [&stdin, &stdout], limits)?;
        let exit = sys::wait(&mut running.process);
        interrupt::check()?;
        let exit = exit.with_context(cannot("run", &program.source))?;
        Ok((running.finish(&exit, stdout_path, stdout.metadata()?.len())?, exit.overdue))
    };
    let (run, overdue) = shared(once)?;
    TIME_OF_RUNS.set(TIME_OF_RUNS.get() + run.usage.time());
    // Sharing a core also makes the same work cost more CPU time.
    let shared_a_core =
        matches!(run.fault, Some(Fault::Time { .. })) && run.usage.wall > 2 * run.usage.time();
    let was_starved = overdue == Overdue::Starved || shared_a_core;
    Ok(if was_starved && !IS_ALONE.get() { alone(once)?.0 } else { run })
}

/// Runs a tool such as a compiler, with no input and both its streams going to `log`.
pub fn logged(job: &Job, log: &File) -> Result<Exit> {
    let null = File::open(sys::NULL)?;
    // A compiler in the background must not slow a solver that is being timed alone.
    let exit = shared(|| sys::wait(&mut sys::start(job, [&null, log, log])?));
    interrupt::check()?;
    Ok(exit?)
}

/// Folders that a run left empty. Making and deleting one takes a tenth of a small run's time.
static EMPTY_FOLDERS: Mutex<Vec<TempDir>> = Mutex::new(Vec::new());

/// A program that has started.
pub struct Running<'a> {
    pub process: Process,
    program: &'a Program,
    limits: Limits,
    /// The empty folder that it runs in, deleted when dropped.
    folder: TempDir,
    stderr_file: File,
}

impl<'a> Running<'a> {
    pub fn start(
        program: &'a Program,
        args: &[&OsStr],
        [stdin, stdout]: [&File; 2],
        limits: Limits,
    ) -> Result<Self> {
        interrupt::check()?;
        let root = temporary::folder()?;
        let reused = lock(&EMPTY_FOLDERS).pop();
        let folder = match reused {
            Some(folder) => folder,
            None => TempDir::new_in(root).with_context(cannot("write in", root))?,
        };
        let stderr_file = tempfile::tempfile_in(root).with_context(cannot("write in", root))?;
        let job = Job {
            executable: program.executable.clone(),
            args: program.args.iter().cloned().chain(args.iter().map(OsString::from)).collect(),
            folder: folder.path().to_owned(),
            variables: [sys::temporary_folder(folder.path()), program.variables.clone()].concat(),
            limits,
        };
        let process = sys::start(&job, [stdin, stdout, &stderr_file]);
        let process = process.with_context(cannot("run", &program.source))?;
        Ok(Self { process, program, limits, folder, stderr_file })
    }

    /// `written` is the number of bytes on standard output.
    pub fn finish(self, exit: &Exit, stdout: TempPath, written: u64) -> Result<Run> {
        let Self { program, limits, folder, stderr_file, .. } = self;
        if is_as_new(folder.path()) {
            lock(&EMPTY_FOLDERS).push(folder);
        }
        let stderr = head_and_tail(&stderr_file)?.map(|text| with_own_path(&text, &program.source));
        let written = written.max(stderr_file.metadata()?.len());
        let fault = Fault::of(exit, &limits, written, stderr.as_deref().unwrap_or_default());
        if let Some(fault) = fault {
            rule_out_the_machine(fault, &limits, written)?;
        }
        Ok(Run { usage: exit.usage, fault, stdout, stderr, stderr_file })
    }
}

/// Whether the program left its folder empty and writable.
fn is_as_new(folder: &Path) -> bool {
    let is_writable = folder.metadata().is_ok_and(|it| !it.permissions().readonly());
    is_writable && folder.read_dir().is_ok_and(|mut files| files.next().is_none())
}

/// Fails if a full disk or a limit of the user's shell may have caused the fault.
fn rule_out_the_machine(fault: Fault, limits: &Limits, written: u64) -> Result<()> {
    temporary::check_space(temporary::root())?;
    let Ceilings { file, stack } = sys::ceilings();
    ensure!(
        !(file..=limits.output).contains(&written),
        "the system allows no file over {written} bytes; see `ulimit -f`"
    );
    ensure!(
        fault != Fault::StackOverflow || stack >= limits.stack,
        "the stack overflowed, but the system allows only {} MB of it; see `ulimit -Hs`",
        stack / MB
    );
    Ok(())
}

/// Ends the launcher and deletes all temporary files. Call it once, before the process exits.
pub fn shut_down() {
    sys::shut_down();
    temporary::remove_all();
}

/// Puts the user's path where the compiler, a panic or a backtrace names the judge's file.
pub fn with_own_path(message: &str, source: &Path) -> String {
    let judges = format!("{JUDGE_FILE}:");
    let own = format!("{}:", display_path(source));
    let renamed = |line: &str| match line.split_once(&judges) {
        // A backtrace puts the compiler's folder before the name.
        Some((before, place)) if before.trim_start().starts_with("at ") => {
            format!("{}at {own}{place}", before.split("at ").next().unwrap_or_default())
        }
        _ => line.replace(&format!(" {judges}"), &format!(" {own}")),
    };
    message.split_inclusive('\n').map(renamed).collect()
}
