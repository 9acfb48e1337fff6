//! What runs in the forked processes: the launchers, and their parent.
//!
//! `RLIMIT_AS` would refuse programs that reserve much memory and touch little, which the judge
//! accepts. So a launcher looks at its program's resident memory on every tick instead.

use std::fs::File;
use std::io::{self, Read};
use std::os::fd::{AsFd, AsRawFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

use libc::pid_t;

use super::wire::{Reply, Request};
use super::{calls, observe};
use crate::run::limits::{Exit, Limits, Overdue, Usage};
use crate::run::sys::{Activity, Job, NOT_FOR_PROGRAMS, NULL, TICK};
use crate::util::temporary;

/// Runs `work` in a new process. `unused` is the parent's socket, which the child must close.
fn fork(unused: &UnixStream, work: impl FnOnce()) -> io::Result<pid_t> {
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
            pid => Ok(pid),
        }
    }
}

/// Starts the process that forks a launcher for each socket that it is sent.
pub fn fork_parent() -> io::Result<(pid_t, UnixStream)> {
    let (ours, theirs) = UnixStream::pair()?;
    let null = File::options().read(true).write(true).open(NULL)?;
    // Chosen before the fork, so that both processes have the same path.
    temporary::root();
    let pid = fork(&ours, || {
        // SAFETY: we have one thread, and the calls take plain numbers and a constant string.
        unsafe {
            // What most jobs ask for, so that they need no environment of their own.
            std::env::set_var("TMPDIR", ".");
            NOT_FOR_PROGRAMS.iter().for_each(|name| std::env::remove_var(name));
            libc::setsid();
            // Whoever reads the harness's output must not wait for us too.
            (0..3).for_each(|stream| _ = libc::dup2(null.as_raw_fd(), stream));
            libc::signal(libc::SIGCHLD, libc::SIG_IGN);
            libc::signal(libc::SIGXFSZ, libc::SIG_DFL);
            // `pkill boj` must leave us alive to stop the programs.
            #[cfg(target_os = "linux")]
            libc::prctl(libc::PR_SET_NAME, c"launcher".as_ptr());
        }
        while let Ok(mut sockets) = calls::receive(&theirs, &mut [0]) {
            if let Some(socket) = sockets.pop() {
                _ = fork(&theirs, || _ = serve(&socket.into()));
            }
        }
        // With SIGCHLD ignored, this returns when all launchers have ended.
        _ = calls::reap(-1);
        // The harness cannot do this if it was killed.
        temporary::remove_all();
    })?;
    Ok((pid, ours))
}

/// Runs one program after another, until the harness closes the socket.
fn serve(socket: &UnixStream) -> io::Result<()> {
    let (child_signals, writer) = UnixStream::pair()?;
    signal_hook::low_level::pipe::register(libc::SIGCHLD, writer)?;
    calls::set_limit(libc::RLIMIT_CORE as _, 0);
    let usual_stack = calls::set_limit(libc::RLIMIT_STACK as _, 8 << 20);
    loop {
        // A request to stop may arrive just after the program has ended.
        let Some(Request(job, streams)) = Request::receive(socket)? else { continue };
        let start = Instant::now();
        let exit = spawn(&job, streams, usual_stack).and_then(|pid| {
            if job.observed {
                _ = Reply::send(socket, Ok(Reply::Started(pid)));
            }
            watch(pid, start, &job.limits, socket, &child_signals)
        });
        Reply::send(socket, exit.map(Reply::Ended))?;
    }
}

/// The program inherits our own limits on the stack and on the size of files.
fn spawn(job: &Job, [stdin, stdout, stderr]: [OwnedFd; 3], usual_stack: u64) -> io::Result<pid_t> {
    let (Limits { cpu, stack, output, exact_memory, .. }, mut command) =
        (job.limits, job.command());
    calls::set_limit(
        libc::RLIMIT_STACK as _,
        if stack == 0 { usual_stack } else { stack & !0xffff },
    );
    calls::set_limit(libc::RLIMIT_FSIZE as _, output + 1);
    // `pre_exec` makes `Command` fork. `posix_spawn` is quicker, but then the program's peak memory
    // starts from ours, which counts all the code that we have run.
    if exact_memory {
        // SAFETY: the closure only makes system calls, which is allowed between fork and exec.
        unsafe {
            command.pre_exec(move || {
                // These two end the program if the launcher is killed.
                calls::set_limit(libc::RLIMIT_CPU as _, cpu.as_secs() + 2);
                #[cfg(target_os = "linux")]
                libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL as libc::c_ulong);
                Ok(())
            });
        }
    }
    Ok(command.stdin(stdin).stdout(stdout).stderr(stderr).process_group(0).spawn()?.id() as pid_t)
}

/// Waits for the program, and kills its group at a limit or when the harness asks or goes.
fn watch(
    pid: pid_t,
    start: Instant,
    limits: &Limits,
    socket: &UnixStream,
    mut child_signals: &UnixStream,
) -> io::Result<Exit> {
    let (mut seen, mut overdue) =
        (Usage { cpu: Some(Duration::ZERO), ..Usage::default() }, Overdue::No);
    let (mut last_look, mut last_progress) = (start, Duration::ZERO);
    loop {
        let [asked, signalled] = calls::readable([socket.as_fd(), child_signals.as_fd()], TICK);
        if signalled {
            _ = child_signals.read(&mut [0; 64]);
        }
        // A longer gap means that we were frozen too, as when the whole session is suspended.
        seen.wall += last_look.elapsed().min(25 * TICK);
        last_look = Instant::now();
        if asked || calls::has_ended(pid)? {
            break;
        }
        let now = observe::usage(pid);
        if now.cpu > seen.cpu {
            last_progress = seen.wall;
        }
        seen = seen.max(now);
        // A program that is ready to run is not idle. Its CPU limit will stop it.
        if seen.wall > limits.wall
            && seen.wall > limits.wall + observe::time_without_a_core(pid)
            && observe::activity(pid) != Activity::Working
        {
            overdue = Overdue::after(seen.wall, last_progress);
        }
        if limits.must_stop(&seen) || overdue != Overdue::No {
            seen.stack = observe::stack_size(pid);
            break;
        }
    }
    calls::kill(-pid);
    // The program may have left its own group.
    calls::kill(pid);
    let (status, usage) = calls::reap(pid)?;
    Ok(Exit { status, usage: seen.max(usage), overdue })
}
