//! What runs in the forked processes: the launchers, and their parent.
//!
//! `RLIMIT_AS` would refuse programs that reserve much memory and touch little, which the judge
//! accepts. So a launcher looks at its program's resident memory on every tick instead.

use std::fs::File;
use std::io::{self, Read, Write};
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

use rustix::process::{self, Pid, Resource, WaitOptions};

use super::{calls, observe, wire};
use crate::run::limits::{Exit, Limits, Usage};
use crate::run::sys::{Activity, Job, NULL, TICK};
use crate::run::watchdog::Watchdog;
use crate::util::temporary;

/// Runs `work` in a new process. `unused` is the parent's socket, which the child must close.
fn fork(unused: &UnixStream, work: impl FnOnce()) -> io::Result<Pid> {
    // SAFETY: our callers have one thread, so the child may do anything. It never returns, so
    // `unused` is not closed twice.
    unsafe {
        match libc::fork() {
            -1 => Err(io::Error::last_os_error()),
            0 => {
                libc::close(unused.as_raw_fd());
                _ = catch_unwind(AssertUnwindSafe(work));
                libc::_exit(0)
            }
            pid => Ok(Pid::from_raw_unchecked(pid)),
        }
    }
}

/// Starts the process that forks a launcher for each socket that it is sent.
pub fn fork_parent() -> io::Result<(Pid, UnixStream)> {
    let (ours, theirs) = UnixStream::pair()?;
    let null = File::options().read(true).write(true).open(NULL)?;
    // Chosen before the fork, so that both processes have the same path.
    temporary::root();
    let pid = fork(&ours, || {
        // SAFETY: we have one thread, and the calls take plain numbers and a constant string.
        unsafe {
            libc::setsid();
            // Whoever reads the harness's output must not wait for us too.
            (0..3).for_each(|stream| _ = libc::dup2(null.as_raw_fd(), stream));
            libc::signal(libc::SIGCHLD, libc::SIG_IGN);
            libc::signal(libc::SIGXFSZ, libc::SIG_DFL);
            // `pkill boj` must leave us alive to stop the programs.
            #[cfg(target_os = "linux")]
            libc::prctl(libc::PR_SET_NAME, c"launcher".as_ptr());
        }
        while let Ok(mut sockets) = calls::receive_files(&theirs) {
            // Tells the harness that it may close its copy.
            _ = (&theirs).write_all(&[0]);
            if let Some(socket) = sockets.pop() {
                _ = fork(&theirs, || _ = serve(&socket.into()));
            }
        }
        // With SIGCHLD ignored, this returns when all launchers have ended.
        _ = process::wait(WaitOptions::empty());
        // The harness cannot do this if it was killed.
        temporary::remove_all();
    })?;
    Ok((pid, ours))
}

/// Runs one program after another, until the harness closes the socket.
fn serve(socket: &UnixStream) -> io::Result<()> {
    let (child_signals, writer) = UnixStream::pair()?;
    signal_hook::low_level::pipe::register(libc::SIGCHLD, writer)?;
    calls::set_limit(Resource::Core, 0);
    let usual_stack = process::getrlimit(Resource::Stack).current.unwrap_or(u64::MAX);
    loop {
        // A request to stop may arrive just after the program has ended.
        let Some((job, streams)) = wire::receive_job(socket)? else { continue };
        let start = Instant::now();
        let started = spawn(&job, streams, usual_stack);
        // If the harness has gone, `watch` sees that and stops the program.
        _ = wire::send_started(socket, &started);
        if let Ok(pid) = started {
            wire::send_exit(socket, &watch(pid, start, job.limits, socket, &child_signals)?)?;
        }
    }
}

fn spawn(job: &Job, [stdin, stdout, stderr]: [OwnedFd; 3], usual_stack: u64) -> io::Result<Pid> {
    let Limits { cpu, stack, output, .. } = job.limits;
    let set_limits = move || {
        calls::set_limit(Resource::Stack, if stack == 0 { usual_stack } else { stack & !0xffff });
        calls::set_limit(Resource::Fsize, output + 1);
        // These two end the program if the launcher is killed.
        calls::set_limit(Resource::Cpu, cpu.as_secs() + 2);
        #[cfg(target_os = "linux")]
        process::set_parent_process_death_signal(Some(process::Signal::KILL))?;
        Ok(())
    };
    let mut command = job.command();
    // SAFETY: the closure only makes system calls, which is allowed between fork and exec.
    unsafe { command.pre_exec(set_limits) };
    command.stdin(stdin).stdout(stdout).stderr(stderr).process_group(0);
    Ok(Pid::from_child(&command.spawn()?))
}

/// Waits for the program, and kills its group at a limit or when the harness asks or goes.
fn watch(
    pid: Pid,
    mut last_look: Instant,
    limits: Limits,
    socket: &UnixStream,
    mut child_signals: &UnixStream,
) -> io::Result<Exit> {
    let mut watchdog = Watchdog::new(limits);
    // A program that is ready to run is not idle. Its CPU limit will stop it.
    let is_excused = |lateness: Duration| {
        lateness <= observe::time_without_a_core(pid) || observe::activity(pid) == Activity::Working
    };
    loop {
        let [asked, signalled] = calls::readable([socket, child_signals], TICK);
        if signalled {
            _ = child_signals.read(&mut [0; 64]);
        }
        let gap = std::mem::replace(&mut last_look, Instant::now()).elapsed();
        if asked || calls::has_ended(pid)? {
            watchdog.note(gap, Usage::default());
            break;
        }
        watchdog.note(gap, observe::usage(pid));
        if watchdog.must_stop(is_excused) {
            watchdog.seen.stack = observe::stack_size(pid);
            break;
        }
    }
    calls::kill_group(pid);
    let (status, usage) = calls::reap(pid)?;
    Ok(Exit { status, usage: watchdog.seen.max(usage), overdue: watchdog.overdue })
}
