//! What a program may use, what it did use, and the ways in which a run can go wrong.

use std::path::Path;
use std::process::ExitStatus;
use std::time::Duration;

use anyhow::Result;

use crate::util::files;
use crate::workspace::manifest::Settings;

pub const MB: u64 = 1 << 20;
/// A program is stopped only this far past its memory limit. That lets endless recursion reach the
/// end of its stack, so the report can name it.
pub const MEMORY_MARGIN: u64 = 16 * MB;
/// A time limit that is never reached.
const FOREVER: Duration = Duration::from_secs(1 << 30);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limits {
    pub cpu: Duration,
    /// Stops a program that waits instead of working.
    pub wall: Duration,
    /// Resident bytes.
    pub memory: u64,
    /// Bytes of the main thread's stack, or 0 for the system's usual size.
    pub stack: u64,
    /// Bytes on each output stream.
    pub output: u64,
}

impl Limits {
    /// For a program that may take as long as it likes.
    pub const NONE: Self =
        Self { cpu: FOREVER, wall: FOREVER, memory: u64::MAX, stack: 0, output: 1 << 40 };

    /// For a solver, on a case whose answer has this many bytes.
    pub fn solver(settings: &Settings, answer_size: u64) -> Self {
        let cpu = settings.time();
        let memory = settings.memory();
        let wall = 3 * cpu + Duration::from_secs(1);
        let output = (2 * answer_size).max(64 * MB);
        Self { cpu, wall, memory, stack: memory, output }
    }

    /// For a solver, on a case with this answer file.
    pub fn on_case(settings: &Settings, answer: Option<&Path>) -> Result<Self> {
        Ok(Self::solver(settings, answer.map_or(Ok(0), files::size)?))
    }

    /// For a solver's build with checks, which is slower and has larger stack frames.
    pub fn checked(settings: &Settings) -> Self {
        let usual = Self::solver(settings, 128 * MB);
        let memory = 2 * usual.memory + 64 * MB;
        Self { cpu: 3 * usual.cpu, wall: 3 * usual.wall, memory, stack: 2 * usual.stack, ..usual }
    }

    /// For a checker, generator or brute force, which may use more than a solver.
    pub fn tool(settings: &Settings) -> Self {
        let cpu = settings.time().max(Duration::from_secs(5));
        let memory = settings.memory().max(1024 * MB);
        Self { cpu, wall: 2 * cpu, memory, stack: memory, output: 256 * MB }
    }

    /// The same limits, with this much CPU time and twice as much wall-clock time.
    pub fn with_time(self, cpu: Duration) -> Self {
        Self { cpu, wall: 2 * cpu, ..self }
    }
}

/// What a program used.
#[derive(Clone, Copy, Debug, Default)]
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

    pub fn is_near(&self, limits: &Limits) -> bool {
        self.is_near_time(limits) || self.is_near_memory(limits)
    }

    pub fn is_near_time(&self, limits: &Limits) -> bool {
        self.time() > limits.cpu / 2
    }

    pub fn is_near_memory(&self, limits: &Limits) -> bool {
        self.memory > Some(limits.memory / 4 * 3)
    }

    /// The larger of each figure.
    pub fn max(self, other: Self) -> Self {
        Self {
            wall: self.wall.max(other.wall),
            cpu: self.cpu.max(other.cpu),
            memory: self.memory.max(other.memory),
            stack: self.stack.max(other.stack),
        }
    }
}

/// Whether a program was stopped at its wall-clock limit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Overdue {
    No,
    /// It had stopped using the CPU.
    Idle,
    /// It was still using some CPU time, so a busy machine may be the cause.
    Starved,
}

/// How a program ended.
#[derive(Clone, Copy)]
pub struct Exit {
    pub status: ExitStatus,
    pub usage: Usage,
    pub overdue: Overdue,
}

/// The limit that a program exceeded, or else its crash.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    Output {
        limit: u64,
    },
    Memory {
        limit: u64,
        stack: Option<u64>,
    },
    /// The system refused an allocation.
    Allocation,
    Time {
        limit: Duration,
        stack: Option<u64>,
    },
    Idle {
        wall: Duration,
    },
    StackOverflow,
    Panic,
    Exit(ExitStatus),
}

impl Fault {
    /// A limit outranks a crash, since stopping a program makes it look crashed.
    pub fn of(exit: &Exit, limits: &Limits, written: u64, stderr: &str) -> Option<Self> {
        let Exit { status, usage, overdue } = *exit;
        let aborted_with = |words: &str| !status.success() && stderr.contains(words);
        // Under Wine, a program that overflows its stack may exit with 0.
        let overflowed =
            stderr.contains("has overflowed its stack") && (cfg!(windows) || !status.success());
        // Under `#![no_main]` nothing says so, and all we see is a crash with a full stack.
        let overflowed = overflowed
            || is_segfault(status) && limits.stack > 0 && usage.memory >= Some(limits.stack);
        let stack = usage.stack.filter(|&stack| stack >= 16 * MB);
        Some(if written > limits.output {
            Self::Output { limit: limits.output }
        } else if overflowed {
            Self::StackOverflow
        } else if usage.memory > Some(limits.memory) {
            Self::Memory { limit: limits.memory, stack }
        } else if usage.time() > limits.cpu {
            Self::Time { limit: limits.cpu, stack }
        } else if overdue != Overdue::No {
            Self::Idle { wall: limits.wall }
        } else if aborted_with("memory allocation of ") {
            Self::Allocation
        } else if aborted_with("panicked at ") {
            Self::Panic
        } else if !status.success() {
            Self::Exit(status)
        } else {
            return None;
        })
    }

    /// Whether the program ran out of something, as opposed to failing by itself.
    pub fn is_limit(self) -> bool {
        !matches!(self, Self::Panic | Self::Exit(_))
    }

    /// Whether a build with overflow checks stopped at one.
    pub fn is_overflow(self, stderr: Option<&str>) -> bool {
        // Every build checks division and remainder, so those crash on BOJ too.
        let is_check = |line: &str| {
            let verb =
                line.strip_prefix("attempt to ").and_then(|l| l.strip_suffix(" with overflow"));
            verb.is_some_and(|verb| !matches!(verb, "divide" | "calculate the remainder"))
        };
        self == Self::Panic && stderr.is_some_and(|stderr| stderr.lines().any(is_check))
    }

    pub fn is_timeout(self) -> bool {
        matches!(self, Self::Time { .. } | Self::Idle { .. })
    }
}

#[cfg(unix)]
fn is_segfault(status: ExitStatus) -> bool {
    std::os::unix::process::ExitStatusExt::signal(&status) == Some(signal_hook::consts::SIGSEGV)
}

#[cfg(not(unix))]
fn is_segfault(_: ExitStatus) -> bool {
    false
}
