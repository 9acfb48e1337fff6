//! The runner that needs only the standard library. It judges by wall time and cannot see memory.

use std::fs::File;
use std::io;
use std::process::{Child, Command, ExitStatus};
use std::thread;
use std::time::{Duration, Instant};

use super::{Limits, Usage, check_interrupt};

pub fn execute(
    command: &mut Command,
    limits: Limits,
    outputs: [&File; 2],
) -> io::Result<(ExitStatus, Usage)> {
    let child = command.spawn()?;
    let start = Instant::now();
    let too_long = |file: &&File| file.metadata().is_ok_and(|file| file.len() > limits.output);
    let status = wait(child, || start.elapsed() > limits.cpu || outputs.iter().any(too_long))?;
    Ok((status, Usage { wall: start.elapsed(), ..Usage::default() }))
}

/// Waits for a child, and kills it if `should_stop` says so or we are interrupted.
pub fn wait(mut child: Child, should_stop: impl Fn() -> bool) -> io::Result<ExitStatus> {
    loop {
        if let Some(status) = child.try_wait()? {
            return Ok(status);
        }
        if should_stop() || check_interrupt().is_err() {
            _ = child.kill();
            return child.wait();
        }
        thread::sleep(Duration::from_millis(1));
    }
}

/// What stands in for the `unix` module on other systems.
#[cfg(not(any(target_os = "linux", target_os = "macos")))]
pub mod native {
    use std::process::Command;

    pub use super::execute;

    /// The console sends Ctrl-C to our children too, so all simply end.
    pub fn catch_interrupts() {}

    pub fn detach(_: &mut Command) {}

    /// The size of the stack is fixed when the program is linked.
    pub fn grow_stack(_: &mut Command, _memory: u64) {}
}
