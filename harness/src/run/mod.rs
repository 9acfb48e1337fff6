//! Runs a program once, in a folder of its own, and says whether it passed a limit or crashed.

pub mod limits;
pub mod stream;
pub mod sys;

use std::cell::Cell;
use std::ffi::{OsStr, OsString};
use std::fmt;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError, RwLock};

use anyhow::{Context, Result, ensure};
use tempfile::{TempDir, TempPath};

use crate::util::files::cannot;
use crate::util::pool::lock;
use crate::util::temporary;
use crate::util::text::display_path;
use crate::workspace::problem::Role;
use limits::{Exit, Fault, Limits, MB, Overdue, Usage};
use stream::head_and_tail;
use sys::{Ceilings, Job, Process, interrupt};

/// What the judge calls the source, and so what diagnostics and panics call it.
pub const JUDGE_FILE: &str = "Main.rs";

/// A program that is ready to run.
#[derive(Clone)]
pub struct Program {
    pub executable: PathBuf,
    /// The first arguments, such as the script for an interpreter.
    pub args: Vec<OsString>,
    pub source: PathBuf,
}

/// A run that has ended.
pub struct Run {
    pub usage: Usage,
    pub fault: Option<Fault>,
    pub stdout: TempPath,
    /// The start and end of standard error, fit to print. `None` if nothing was written.
    pub stderr: Option<String>,
    /// All of standard error, if anything was written.
    pub stderr_file: Option<File>,
}

/// The error for a program other than the solver whose run went wrong. `report` words it.
#[derive(Clone, Debug)]
pub struct ToolFailure {
    pub role: Role,
    pub source: PathBuf,
    pub fault: Fault,
    pub stderr: Option<String>,
}

impl fmt::Display for ToolFailure {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}: {:?}", display_path(&self.source), self.fault)
    }
}

impl std::error::Error for ToolFailure {}

impl Run {
    /// What went wrong in this run of a tool, if anything did.
    pub fn failure(&self, role: Role, program: &Program) -> Option<ToolFailure> {
        let (source, stderr) = (program.source.clone(), self.stderr.clone());
        Some(ToolFailure { role, source, fault: self.fault?, stderr })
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
        let mut running = Running::start(program, args, [&stdin, &stdout], limits, false)?;
        let exit = sys::wait(&mut *running.process);
        interrupt::check()?;
        let exit = exit.with_context(cannot("run", &program.source))?;
        Ok((running.finish(&exit, stdout_path, stdout.metadata()?.len())?, exit.overdue))
    };
    let (run, overdue) = shared(once)?;
    // Sharing a core also makes the same work cost more CPU time.
    let shared_a_core =
        matches!(run.fault, Some(Fault::Time { .. })) && run.usage.wall > 2 * run.usage.time();
    let was_starved = overdue == Overdue::Starved || shared_a_core;
    Ok(if was_starved && !IS_ALONE.get() { alone(once)?.0 } else { run })
}

/// An empty folder to run in, and an empty file for standard error.
struct Place {
    folder: TempDir,
    stderr: File,
}

/// Places that earlier runs left clean. Making a new one takes a tenth as long as a small run.
static CLEAN_PLACES: Mutex<Vec<Place>> = Mutex::new(Vec::new());

/// A program that has started.
pub struct Running<'a> {
    pub process: Box<dyn Process>,
    program: &'a Program,
    limits: Limits,
    place: Place,
}

impl<'a> Running<'a> {
    /// With `observed`, [`Process::activity`] works, at the cost of a slower start.
    pub fn start(
        program: &'a Program,
        args: &[&OsStr],
        [stdin, stdout]: [&File; 2],
        limits: Limits,
        observed: bool,
    ) -> Result<Self> {
        interrupt::check()?;
        let clean = lock(&CLEAN_PLACES).pop();
        let place = match clean {
            Some(place) => place,
            None => {
                let root = temporary::folder()?;
                let folder = TempDir::new_in(root).with_context(cannot("write in", root))?;
                Place { folder, stderr: error_file()? }
            }
        };
        let job = Job {
            executable: program.executable.clone(),
            args: program.args.iter().cloned().chain(args.iter().map(OsString::from)).collect(),
            folder: place.folder.path().to_owned(),
            temporary: if cfg!(unix) { ".".into() } else { place.folder.path().to_owned() },
            unset: sys::NOT_FOR_PROGRAMS.map(OsString::from).to_vec(),
            limits,
            observed,
        };
        let process = sys::start(&job, [stdin, stdout, &place.stderr]);
        let process = process.with_context(cannot("run", &program.source))?;
        Ok(Self { process, program, limits, place })
    }

    /// `written` is the number of bytes on standard output.
    pub fn finish(self, exit: &Exit, stdout: TempPath, written: u64) -> Result<Run> {
        let Self { program, limits, mut place, .. } = self;
        let stderr =
            head_and_tail(&place.stderr)?.map(|text| with_own_path(&text, &program.source));
        let (mut written, mut stderr_file) = (written, None);
        if stderr.is_some() {
            written = written.max(place.stderr.metadata()?.len());
            stderr_file = Some(std::mem::replace(&mut place.stderr, error_file()?));
        }
        let fault = Fault::of(exit, &limits, written, stderr.as_deref().unwrap_or_default());
        if let Some(fault) = fault {
            rule_out_the_machine(fault, &limits, written)?;
        }
        if fs::read_dir(&place.folder).is_ok_and(|mut entries| entries.next().is_none()) {
            lock(&CLEAN_PLACES).push(place);
        }
        Ok(Run { usage: exit.usage, fault, stdout, stderr, stderr_file })
    }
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

fn error_file() -> Result<File> {
    tempfile::tempfile_in(temporary::folder()?).with_context(cannot("write in", temporary::root()))
}

/// Ends the launcher and deletes all temporary files. Call it once, before the process exits.
pub fn shut_down() {
    lock(&CLEAN_PLACES).clear();
    sys::shut_down();
    temporary::remove_all();
}

/// Puts the user's path where the compiler or a panic names the judge's file.
pub fn with_own_path(message: &str, source: &Path) -> String {
    message.replace(&format!(" {JUDGE_FILE}:"), &format!(" {}:", display_path(source)))
}
