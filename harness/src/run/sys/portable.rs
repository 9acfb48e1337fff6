//! The runner that needs only the standard library. It judges by wall-clock time and sees no memory.

use std::fs::File;
use std::io;
use std::process::{Child, ExitStatus};
use std::thread;
use std::time::{Duration, Instant};

use super::{Activity, Job, Process, interrupt};
use crate::run::limits::{Exit, Overdue, Usage};
use crate::run::watchdog::Watchdog;

struct Plain {
    child: Child,
    start: Instant,
    watchdog: Watchdog,
    output_limit: u64,
    outputs: OutputFiles,
}

/// The output streams that are files, for systems that cannot limit the size of a file.
#[derive(Default)]
pub struct OutputFiles(Vec<File>);

impl OutputFiles {
    /// Keeps no pipe: a copy of one would hide its end from the reader.
    pub fn of(streams: [&File; 3]) -> io::Result<Self> {
        let files = streams[1..].iter().filter(|file| is_regular(file));
        Ok(Self(files.map(|file| file.try_clone()).collect::<io::Result<_>>()?))
    }

    pub fn exceed(&self, limit: u64) -> bool {
        self.0.iter().any(|file| file.metadata().is_ok_and(|file| file.len() > limit))
    }
}

#[cfg(not(windows))]
fn is_regular(file: &File) -> bool {
    file.metadata().is_ok_and(|file| file.is_file())
}

/// On Windows, `metadata` takes a pipe for a file.
#[cfg(windows)]
#[allow(unsafe_code)]
fn is_regular(file: &File) -> bool {
    use std::os::windows::io::AsRawHandle;
    use windows_sys::Win32::Storage::FileSystem::{FILE_TYPE_DISK, GetFileType};
    // SAFETY: the handle is open.
    unsafe { GetFileType(file.as_raw_handle()) == FILE_TYPE_DISK }
}

pub fn start(job: &Job, streams: [&File; 3]) -> io::Result<Box<dyn Process>> {
    let outputs = OutputFiles::of(streams)?;
    let child = job.command_with(streams)?.spawn()?;
    Ok(Box::new(Plain {
        child,
        start: Instant::now(),
        watchdog: Watchdog::new(job.limits),
        output_limit: job.limits.output,
        outputs,
    }))
}

impl Process for Plain {
    fn poll(&mut self) -> io::Result<Option<Exit>> {
        thread::sleep(Duration::from_millis(1));
        let usage = Usage { wall: self.start.elapsed(), ..Usage::default() };
        self.watchdog.note(Duration::ZERO, usage);
        if self.watchdog.must_stop(|_| true) || self.outputs.exceed(self.output_limit) {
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
        let start = Instant::now();
        let status = command.status()?;
        let usage = Usage { wall: start.elapsed(), ..Usage::default() };
        Ok(Exit { status, usage, overdue: Overdue::No })
    }
}
