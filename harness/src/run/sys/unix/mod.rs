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
use std::io::{self, ErrorKind};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use libc::pid_t;

use super::{Activity, Job, Process, TICK, interrupt};
use crate::run::limits::{Exit, Overdue, Usage};
use crate::util::pool::lock;
pub use calls::hard_limit;
use wire::{Reply, Request};

struct Launchers {
    /// The process that forks launchers, and our socket to it.
    parent: (pid_t, UnixStream),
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
    calls::send(&launchers.parent.1, &[0], &[theirs.as_fd()])?;
    Ok(ours)
}

struct Launched {
    /// `None` once the program has ended.
    socket: Option<UnixStream>,
    pid: Option<pid_t>,
}

pub fn start(job: &Job, streams: [&File; 3]) -> io::Result<Box<dyn Process>> {
    let socket = idle_launcher()?;
    Request::send_start(&socket, job, streams)?;
    let pid = match job.observed.then(|| Reply::receive(&socket)).transpose()? {
        Some(Reply::Started(pid)) => Some(pid),
        _ => None,
    };
    Ok(Box::new(Launched { socket: Some(socket), pid }))
}

impl Process for Launched {
    fn poll(&mut self) -> io::Result<Option<Exit>> {
        let socket = self.socket.as_ref().ok_or(ErrorKind::NotConnected)?;
        if calls::readable([socket.as_fd()], TICK) == [false] {
            return Ok(None);
        }
        let Reply::Ended(exit) = Reply::receive(socket)? else { return Ok(None) };
        if let Some(launchers) = &mut *lock(&LAUNCHERS) {
            launchers.idle.extend(self.socket.take());
        }
        Ok(Some(exit))
    }

    fn stop(&mut self) {
        _ = self.socket.as_ref().map(Request::send_stop);
    }

    fn activity(&self) -> Activity {
        self.pid.map_or(Activity::Unknown(Duration::ZERO), observe::activity)
    }
}

/// Runs a program on our own terminal with no limits, so that Ctrl-C and Ctrl-Z reach it too.
pub fn run_attached(mut command: Command, stack: u64) -> io::Result<Exit> {
    // SAFETY: the closure only makes system calls, which is allowed between fork and exec.
    unsafe {
        command.pre_exec(move || {
            calls::set_limit(libc::RLIMIT_STACK as _, stack & !0xffff);
            Ok(())
        });
    }
    let (start, pid) = (Instant::now(), command.spawn()?.id() as pid_t);
    // The command holds our copy of the program's standard input.
    drop(command);
    while !calls::has_ended(pid)? {
        if interrupt::check().is_err() {
            calls::kill(pid);
        }
        std::thread::sleep(Duration::from_millis(1));
    }
    let (status, usage) = calls::reap(pid)?;
    Ok(Exit { status, usage: Usage { wall: start.elapsed(), ..usage }, overdue: Overdue::No })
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
