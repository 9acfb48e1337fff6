//! All that depends on the platform, and nearly all `unsafe`: processes under limits, and signals.

pub mod interrupt;
#[cfg(any(target_os = "linux", target_os = "macos"))]
#[allow(unsafe_code)]
mod unix;
#[cfg(windows)]
#[allow(unsafe_code)]
mod windows;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};
use std::{io, thread};

use super::limits::{Exit, Limits};

#[cfg(any(target_os = "linux", target_os = "macos"))]
use unix as native;
#[cfg(windows)]
use windows as native;

/// A `Process` is stopped soon after it exceeds a limit, or when it is dropped. Its `poll` waits for
/// one [`TICK`] at most, until it has given the exit. Its `stop` kills all that it started, too.
pub use native::{
    Process, ceilings, detach, prepare, run_attached, shut_down, start, start_in_background,
};

#[cfg(not(any(target_os = "linux", target_os = "macos", windows)))]
compile_error!("boj runs on Linux, macOS and Windows");

/// The file that is always empty.
pub const NULL: &str = if cfg!(windows) { "NUL" } else { "/dev/null" };
/// How often a running program is looked at.
pub const TICK: Duration = Duration::from_millis(10);

/// A program to start.
#[derive(Debug, PartialEq)]
pub struct Job {
    pub executable: PathBuf,
    pub args: Vec<OsString>,
    /// Its current folder.
    pub folder: PathBuf,
    /// Changes to its environment.
    pub variables: Vec<Variable>,
    pub limits: Limits,
}

/// An environment variable's name, and its new value or `None` to take it away.
pub type Variable = (OsString, Option<OsString>);

/// The variables that tell a program where to put its temporary files.
pub fn temporary_folder(folder: &Path) -> Vec<Variable> {
    let names: &[&str] = if cfg!(windows) { &["TMP", "TEMP"] } else { &["TMPDIR"] };
    names.iter().map(|name| (name.into(), Some(folder.into()))).collect()
}

impl Job {
    fn command(&self) -> Command {
        let mut command = Command::new(&self.executable);
        command.args(&self.args).current_dir(&self.folder);
        for (name, value) in &self.variables {
            match value {
                Some(value) => command.env(name, value),
                None => command.env_remove(name),
            };
        }
        command
    }
}

/// What a running program is doing now.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(not(target_os = "linux"), allow(dead_code))]
pub enum Activity {
    Working,
    /// Blocked on reading or writing a pipe.
    OnPipe,
    Asleep,
    /// The system tells at most the CPU time so far.
    Unknown(Duration),
}

/// Waits for the end of a program, and stops it if we are interrupted.
pub fn wait(process: &mut Process) -> io::Result<Exit> {
    loop {
        if let Some(exit) = process.poll()? {
            return Ok(exit);
        }
        if interrupt::check().is_err() {
            process.stop();
        }
    }
}

/// Waits for a child, and kills it after `patience` or if we are interrupted.
pub fn wait_for_child(mut child: Child, patience: Duration) -> io::Result<ExitStatus> {
    let start = Instant::now();
    loop {
        if let Some(status) = child.try_wait()? {
            return Ok(status);
        }
        if start.elapsed() > patience || interrupt::check().is_err() {
            _ = child.kill();
            return child.wait();
        }
        thread::sleep(Duration::from_millis(1));
    }
}

/// The bytes that `ulimit` allows our programs at most, whatever limits we give them.
pub struct Ceilings {
    pub file: u64,
    pub stack: u64,
}
