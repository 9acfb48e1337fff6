//! The runner that needs only the standard library. It judges by wall-clock time and sees no memory.

use std::fs::File;
use std::io;
use std::process::{Child, ExitStatus};
use std::thread;
use std::time::{Duration, Instant};

use super::{Activity, Job, Process, interrupt};
use crate::run::limits::{Exit, Limits, Overdue, Usage};

struct Plain {
    child: Child,
    start: Instant,
    limits: Limits,
    outputs: OutputFiles,
}

/// The output streams that are files, for systems that cannot limit the size of a file.
pub struct OutputFiles(Vec<File>);

impl OutputFiles {
    /// Keeps no pipe: a copy of one would hide its end from the reader.
    pub fn of(streams: [&File; 3]) -> io::Result<Self> {
        let files = streams[1..].iter().filter(|file| is_regular(file));
        Ok(Self(files.map(|file| file.try_clone()).collect::<io::Result<_>>()?))
    }

    pub fn pass(&self, limit: u64) -> bool {
        self.0.iter().any(|file| file.metadata().is_ok_and(|file| file.len() > limit))
    }
}

#[cfg(not(windows))]
fn is_regular(file: &File) -> bool {
    file.metadata().is_ok_and(|file| file.is_file())
}
#[cfg(windows)]
use super::windows::is_regular;

pub fn start(job: &Job, streams: [&File; 3]) -> io::Result<Box<dyn Process>> {
    let (outputs, child) = (OutputFiles::of(streams)?, job.command_with(streams)?.spawn()?);
    Ok(Box::new(Plain { child, start: Instant::now(), limits: job.limits, outputs }))
}

impl Process for Plain {
    fn poll(&mut self) -> io::Result<Option<Exit>> {
        thread::sleep(Duration::from_millis(1));
        let usage = Usage { wall: self.start.elapsed(), ..Usage::default() };
        if self.limits.must_stop(&usage) || self.outputs.pass(self.limits.output) {
            self.stop();
        }
        Ok(self.child.try_wait()?.map(|status| Exit { status, usage, overdue: Overdue::No }))
    }

    fn stop(&mut self) {
        _ = self.child.kill();
    }

    fn activity(&self) -> Activity {
        Activity::Unknown(Duration::ZERO)
    }
}

impl Drop for Plain {
    fn drop(&mut self) {
        self.stop();
        _ = self.child.wait();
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

/// What stands in for `unix` and `windows` on other systems.
#[cfg(not(any(target_os = "linux", target_os = "macos", windows)))]
pub mod native {
    use std::process::Command;

    pub use super::start;
    use super::*;

    pub fn prepare() {}

    pub fn shut_down() {}

    pub fn catch_interrupts() {}

    pub fn detach(_: &mut Command) {}

    pub fn run_attached(mut command: Command, _stack: u64) -> io::Result<Exit> {
        let (start, status) = (Instant::now(), command.status()?);
        let usage = Usage { wall: start.elapsed(), ..Usage::default() };
        Ok(Exit { status, usage, overdue: Overdue::No })
    }
}
