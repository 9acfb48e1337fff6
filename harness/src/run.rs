//! Runs a program once, in a folder of its own, and says whether it passed a limit or crashed.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use tempfile::{TempDir, TempPath};

use crate::build::{self, Program};
use crate::files::{self, cannot};
use crate::manifest::Settings;
use crate::sys::{self, Limits, Usage};
use crate::text::{self, shown};
use crate::verdict::Verdict;

const MB: u64 = 1 << 20;

pub struct Run {
    pub status: ExitStatus,
    pub usage: Usage,
    /// The limit that the program passed, or else its crash.
    pub fault: Option<(Verdict, String)>,
    pub stdout: TempPath,
    pub stderr: File,
    /// The start and end of standard error, fit to print. `None` if nothing was written.
    pub complaint: Option<String>,
}

/// A solver's limits, on a case whose answer has this many bytes.
pub fn solver_limits(settings: &Settings, answer_size: u64) -> Limits {
    let (cpu, output) = (settings.time(), (2 * answer_size).max(64 * MB));
    Limits { cpu, wall: 3 * cpu + Duration::from_secs(1), memory: settings.memory(), output }
}

/// The limits of a checker, generator or brute force, which need not be as frugal as a solver.
pub fn tool_limits(settings: &Settings) -> Limits {
    let cpu = settings.time().max(Duration::from_secs(5));
    Limits { cpu, wall: 2 * cpu, memory: settings.memory().max(1024 * MB), output: 256 * MB }
}

/// Files are the streams: unlike pipes they cannot deadlock, and their data never enters our heap.
pub fn run(program: &Program, args: &[&Path], input: Option<&Path>, limits: Limits) -> Result<Run> {
    sys::check_interrupt()?;
    let folder = TempDir::with_prefix("boj-").context("cannot create a temporary folder")?;
    let (stdout, stdout_path) = files::temporary()?.into_parts();
    let stderr = tempfile::tempfile().context("cannot create a temporary file")?;
    let stdin = match input {
        Some(path) => File::open(path).with_context(cannot("read", path))?.into(),
        None => Stdio::null(),
    };
    let mut command = Command::new(&program.executable);
    command.args(args).current_dir(&folder).env("TMPDIR", folder.path());
    // A backtrace of a stripped program says nothing, and the judge sets no stack size for threads.
    command.env_remove("RUST_BACKTRACE").env_remove("RUST_MIN_STACK");
    command.stdin(stdin).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
    let result = sys::execute(&mut command, limits, [&stdout, &stderr]);
    sys::check_interrupt()?;
    let (status, usage) = result.with_context(cannot("run", &program.source))?;

    let complaint = gist(&stderr)?.map(|text| build::with_own_path(&text, &program.source));
    let written = stdout.metadata()?.len().max(stderr.metadata()?.len());
    let fault = fault(status, usage, limits, written, complaint.as_deref().unwrap_or_default());
    Ok(Run { status, usage, fault, stdout: stdout_path, stderr, complaint })
}

impl Run {
    /// The error for a tool, such as "the checker", whose run went wrong.
    pub fn blame(&self, role: &str, program: &Program) -> anyhow::Error {
        let reason = self.fault.as_ref().map_or("", |(_, reason)| reason);
        let complaint = self.complaint.as_deref().unwrap_or_default();
        anyhow!("{role} {} failed: {reason}\n{complaint}", shown(&program.source))
    }
}

/// A limit outranks a crash, since stopping a program makes it look crashed.
fn fault(
    status: ExitStatus,
    usage: Usage,
    limits: Limits,
    written: u64,
    stderr: &str,
) -> Option<(Verdict, String)> {
    let aborted_with = |words: &str| !status.success() && stderr.contains(words);
    // Endless recursion can reach a limit before it overflows the stack.
    let deep = usage.stack.filter(|&stack| stack >= 16 * MB).map_or(String::new(), |stack| {
        format!(", with {} MB of stack: is the recursion endless?", stack / MB)
    });
    Some(if written > limits.output {
        (Verdict::Output, format!("it wrote more than {} MB", limits.output / MB))
    } else if usage.memory > Some(limits.memory) {
        (
            Verdict::Memory,
            format!("it used more than {} MB{deep}", limits.memory as f64 / MB as f64),
        )
    } else if usage.time() > limits.cpu {
        (Verdict::Time, format!("it ran for more than {} s{deep}", limits.cpu.as_secs_f64()))
    } else if usage.wall > limits.wall {
        let wall = limits.wall.as_secs_f64();
        (Verdict::Time, format!("it had not ended after {wall} s, asleep or blocked"))
    } else if aborted_with("memory allocation of ") {
        (Verdict::Memory, "it asked for more memory than the system has".to_owned())
    } else if aborted_with("has overflowed its stack") {
        (Verdict::Runtime, "stack overflow".to_owned())
    } else if aborted_with("panicked at ") {
        (Verdict::Runtime, "it panicked".to_owned())
    } else if !status.success() {
        (Verdict::Runtime, format!("it ended with {status}"))
    } else {
        return None;
    })
}

/// The first and last lines of a stream, fit to print: a panic comes after any amount of logging.
pub fn gist(mut stream: &File) -> io::Result<Option<String>> {
    const HALF: u64 = 16 << 10;
    let size = stream.metadata()?.len();
    if size == 0 {
        return Ok(None);
    }
    let mut bytes = Vec::new();
    stream.rewind()?;
    stream.take(HALF).read_to_end(&mut bytes)?;
    if size > 2 * HALF {
        bytes.push(b'\n');
        stream.seek(SeekFrom::Start(size - HALF))?;
    }
    stream.take(HALF).read_to_end(&mut bytes)?;

    let lines = bytes.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end);
    let mut lines: Vec<&[u8]> =
        lines.filter(|line| !line.is_empty() && !line.starts_with(b"note: run with `")).collect();
    if lines.len() > 13 {
        lines.splice(6..lines.len() - 6, ["…".as_bytes()]);
    }
    let show = |line: &[u8]| match line.split_at_checked(300) {
        Some((start, [_, ..])) => text::escape(start) + "…",
        _ => text::escape(line),
    };
    Ok(Some(lines.into_iter().map(show).collect::<Vec<_>>().join("\n")))
}
