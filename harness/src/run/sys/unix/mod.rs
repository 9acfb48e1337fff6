//! The runner for Linux and macOS: our side of the launchers.
//!
//! A child's peak memory starts from its parent's, so the harness must not be the parent. At its
//! start it forks a tiny process, which forks one launcher for each program that runs at a time.
//! A launcher starts a program, watches its limits and reports how it ended. Launchers are outside
//! our process group, so they keep watching after Ctrl-Z, and they stop the program if we die.

mod calls;
mod launcher;
mod observe;
mod wire;

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use rustix::process::{Pid, Resource};

use super::{Activity, Ceilings, Job, TICK, interrupt};
use crate::run::limits::{Exit, Overdue, Usage};
use crate::util::pool::lock;

struct Launchers {
    /// The process that forks launchers, and our socket to it.
    parent: (Pid, UnixStream),
    idle: Vec<UnixStream>,
}

static LAUNCHERS: Mutex<Option<Launchers>> = Mutex::new(None);

/// Forks the launchers' parent. Call it early, while this process is small and has one thread.
pub fn prepare() {
    let mut launchers = lock(&LAUNCHERS);
    if launchers.is_none() {
        *launchers =
            launcher::fork_parent().ok().map(|parent| Launchers { parent, idle: Vec::new() });
    }
}

/// Ends the launchers and waits for them, so that none is left as a zombie.
pub fn shut_down() {
    if let Some(Launchers { parent: (pid, socket), idle }) = lock(&LAUNCHERS).take() {
        drop((socket, idle));
        _ = calls::reap(pid);
    }
}

fn idle_launcher() -> io::Result<UnixStream> {
    let mut launchers = lock(&LAUNCHERS);
    let launchers =
        launchers.as_mut().ok_or_else(|| io::Error::other("no launcher could start"))?;
    if let Some(socket) = launchers.idle.pop() {
        return Ok(socket);
    }
    let (ours, theirs) = UnixStream::pair()?;
    let mut parent = &launchers.parent.1;
    calls::send_files(parent, &[theirs.as_fd()])?;
    // macOS may discard a descriptor that is closed in transit, so `theirs` waits for the answer.
    parent.read_exact(&mut [0])?;
    Ok(ours)
}

pub struct Process {
    /// `None` once the program has ended.
    socket: Option<UnixStream>,
    pid: Pid,
}

pub fn start(job: &Job, streams: [&File; 3]) -> io::Result<Process> {
    let socket = idle_launcher()?;
    wire::send_job(&socket, job, streams)?;
    let pid = wire::receive_started(&socket)?;
    Ok(Process { socket: Some(socket), pid })
}

impl Process {
    pub fn poll(&mut self) -> io::Result<Option<Exit>> {
        let socket = self.socket.as_ref().ok_or(ErrorKind::NotConnected)?;
        if calls::readable([socket], TICK) == [false] {
            return Ok(None);
        }
        // If the launcher was killed, nobody else would stop what the program has started.
        let exit = wire::receive_exit(socket).inspect_err(|_| calls::kill_group(self.pid))?;
        if let Some(launchers) = &mut *lock(&LAUNCHERS) {
            launchers.idle.extend(self.socket.take());
        }
        Ok(Some(exit))
    }

    pub fn stop(&mut self) {
        _ = self.socket.as_ref().map(wire::send_stop);
    }

    pub fn activity(&self) -> Activity {
        observe::activity(self.pid)
    }
}

/// Runs a program on our own terminal with no limits, so that Ctrl-C and Ctrl-Z reach it too.
pub fn run_attached(mut command: Command, stack: u64) -> io::Result<Exit> {
    // SAFETY: the closure only makes system calls, which is allowed between fork and exec.
    unsafe {
        command.pre_exec(move || {
            calls::set_limit(Resource::Stack, stack & !0xffff);
            Ok(())
        });
    }
    let start = Instant::now();
    let pid = Pid::from_child(&command.spawn()?);
    // The command holds our copy of the program's standard input.
    drop(command);
    while !calls::has_ended(pid)? {
        if interrupt::check().is_err() {
            calls::kill_group(pid);
        }
        std::thread::sleep(Duration::from_millis(1));
    }
    let (status, usage) = calls::reap(pid)?;
    Ok(Exit { status, usage: Usage { wall: start.elapsed(), ..usage }, overdue: Overdue::No })
}

pub fn ceilings() -> Ceilings {
    // macOS has a ceiling on the stack that no user can raise, so there an error would not help.
    let stack =
        if cfg!(target_os = "macos") { u64::MAX } else { calls::hard_limit(Resource::Stack) };
    Ceilings { file: calls::hard_limit(Resource::Fsize), stack }
}

pub fn catch_interrupts() {
    // Then a write past `ulimit -f` fails with an error, and does not end the process.
    _ = signal_hook::flag::register(libc::SIGXFSZ, Arc::default());
    // `nohup` asks for SIGHUP to be ignored.
    let hang_up = Some(libc::SIGHUP).filter(|&signal| !calls::is_ignored(signal));
    for signal in [libc::SIGINT, libc::SIGTERM].into_iter().chain(hang_up) {
        _ = signal_hook::flag::register_usize(
            signal,
            Arc::clone(&interrupt::SIGNAL),
            signal as usize,
        );
    }
}

/// Lets what the command leaves behind outlive a Ctrl-C or hang-up that is meant for us.
pub fn detach(command: &mut Command) {
    command.process_group(0);
}

/// Starts a program at the lowest priority. It has no terminal, and none of our open files:
/// whoever reads a pipe of ours must not wait for it.
pub fn start_in_background(mut command: Command) -> io::Result<()> {
    let names = std::fs::read_dir("/dev/fd")?.flatten().map(|entry| entry.file_name());
    let open_files: Vec<i32> = names.filter_map(|name| name.to_str()?.parse().ok()).collect();
    // SAFETY: the closure only makes system calls, which is allowed between fork and exec.
    unsafe {
        command.pre_exec(move || {
            for &file in open_files.iter().filter(|&&file| file > 2) {
                libc::fcntl(file, libc::F_SETFD, libc::FD_CLOEXEC);
            }
            libc::nice(19);
            rustix::process::setsid()?;
            Ok(())
        });
    }
    let mut child =
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
    // `listen` outlives its children, and they must not stay as zombies.
    std::thread::spawn(move || child.wait());
    Ok(())
}
