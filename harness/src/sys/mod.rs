//! All that depends on the platform, and all `unsafe`: processes under limits, and Ctrl-C.

use std::fmt;
use std::fs::File;
use std::io;
use std::process::{Command, ExitStatus};
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};
use std::time::Duration;

mod portable;
#[cfg(any(target_os = "linux", target_os = "macos"))]
#[allow(unsafe_code)]
mod unix;

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
use portable::native;
#[cfg(any(target_os = "linux", target_os = "macos"))]
use unix as native;

pub use native::{catch_interrupts, detach, grow_stack};
pub use portable::wait;

#[derive(Clone, Copy)]
pub struct Limits {
    pub cpu: Duration,
    /// Stops a program that waits instead of working.
    pub wall: Duration,
    /// Resident bytes.
    pub memory: u64,
    /// Bytes on each output stream.
    pub output: u64,
}

/// What a program used. The portable runner knows only the wall time.
#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub wall: Duration,
    pub cpu: Option<Duration>,
    /// Peak resident bytes.
    pub memory: Option<u64>,
    /// Bytes of stack, if we stopped the program and the system tells.
    pub stack: Option<u64>,
}

impl Usage {
    /// The time that is judged.
    pub fn time(&self) -> Duration {
        self.cpu.unwrap_or(self.wall)
    }
}

/// Runs a command whose `outputs` are files, and stops it soon after it passes a limit.
/// The usage, or the size of an output, then shows which.
pub fn execute(
    command: &mut Command,
    limits: Limits,
    outputs: [&File; 2],
) -> io::Result<(ExitStatus, Usage)> {
    if std::env::var_os("BOJ_RUNNER").is_some_and(|runner| runner == "portable") {
        portable::execute(command, limits, outputs)
    } else {
        native::execute(command, limits, outputs)
    }
}

/// The signal that asked us to stop, or 0.
static SIGNAL: AtomicI32 = AtomicI32::new(0);

/// The error that carries a signal up to `main`, so that destructors clean up on the way.
#[derive(Debug)]
pub struct Interrupted(i32);

impl Interrupted {
    /// The reader of our output has gone, as `head` does.
    pub const PIPE: Self = Self(13);

    /// What a shell reports for a process that this signal killed.
    pub fn exit_code(&self) -> u8 {
        128 + self.0 as u8
    }
}

impl fmt::Display for Interrupted {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("interrupted")
    }
}

impl std::error::Error for Interrupted {}

/// Fails once a signal has come. After [`catch_interrupts`], every long loop must call this.
pub fn check_interrupt() -> Result<(), Interrupted> {
    match SIGNAL.load(Relaxed) {
        0 => Ok(()),
        signal => Err(Interrupted(signal)),
    }
}
