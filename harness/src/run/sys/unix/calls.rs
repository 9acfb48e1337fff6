//! The system calls that the standard library lacks. `rustix` has safe forms of all but two.

use std::io::{self, IoSlice, IoSliceMut};
use std::mem::{MaybeUninit, zeroed};
use std::os::fd::{BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{FdFlags, fcntl_setfd, retry_on_intr};
use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags, recvmsg, sendmsg,
};
use rustix::process::{self, Pid, Resource, Rlimit, Signal, WaitId, WaitIdOptions};

use crate::run::limits::Usage;

/// Room for the files that go with a message: a program's three streams.
const CONTROL_BYTES: usize = rustix::cmsg_space!(ScmRights(3));

/// Whether a child has ended. It stays unreaped, so its number cannot pass to another process.
pub fn has_ended(pid: Pid) -> io::Result<bool> {
    let options = WaitIdOptions::EXITED | WaitIdOptions::NOWAIT | WaitIdOptions::NOHANG;
    Ok(retry_on_intr(|| process::waitid(WaitId::Pid(pid), options))?.is_some())
}

/// Waits for a child, and gives its CPU time and peak memory.
pub fn reap(pid: Pid) -> io::Result<(ExitStatus, Usage)> {
    let mut status = 0;
    // SAFETY: all zeroes are valid for this C struct, and the pointers outlive the call.
    let mut usage: libc::rusage = unsafe { zeroed() };
    while unsafe { libc::wait4(pid.as_raw_pid(), &mut status, 0, &mut usage) } < 0 {
        let error = io::Error::last_os_error();
        if error.kind() != io::ErrorKind::Interrupted {
            return Err(error);
        }
    }
    let time = |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    let cpu = Some(time(usage.ru_utime) + time(usage.ru_stime));
    let memory = Some(usage.ru_maxrss as u64 * if cfg!(target_os = "macos") { 1 } else { 1024 });
    Ok((ExitStatus::from_raw(status), Usage { cpu, memory, ..Usage::default() }))
}

/// Kills a program's process group, and the program itself, which may have left that group.
pub fn kill_group(pid: Pid) {
    _ = process::kill_process_group(pid, Signal::KILL);
    _ = process::kill_process(pid, Signal::KILL);
}

/// The highest value that one of our limits can be given.
pub fn hard_limit(resource: Resource) -> u64 {
    process::getrlimit(resource).maximum.unwrap_or(u64::MAX)
}

/// Sets one of our soft limits, as far as the system allows.
pub fn set_limit(resource: Resource, value: u64) {
    let maximum = process::getrlimit(resource).maximum;
    let current = Some(value.min(maximum.unwrap_or(value)));
    _ = process::setrlimit(resource, Rlimit { current, maximum });
}

pub fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: all zeroes are valid for this C struct, and a null action changes nothing.
    unsafe {
        let mut action: libc::sigaction = zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action);
        action.sa_sigaction == libc::SIG_IGN
    }
}

/// Waits until one of these can be read, a signal comes, or the time is up.
pub fn readable<const N: usize>(sockets: [&UnixStream; N], time: Duration) -> [bool; N] {
    let mut sockets = sockets.map(|socket| PollFd::new(socket, PollFlags::IN));
    _ = poll(&mut sockets, Timespec::try_from(time).ok().as_ref());
    sockets.map(|socket| !socket.revents().is_empty())
}

/// Sends one byte that carries one to three open files.
pub fn send_files(socket: &UnixStream, files: &[BorrowedFd]) -> io::Result<()> {
    let mut room = [MaybeUninit::uninit(); CONTROL_BYTES];
    let mut control = SendAncillaryBuffer::new(&mut room);
    control.push(SendAncillaryMessage::ScmRights(files));
    retry_on_intr(|| sendmsg(socket, &[IoSlice::new(&[0])], &mut control, SendFlags::empty()))?;
    Ok(())
}

/// Reads one byte, and returns the files that it carried.
pub fn receive_files(socket: &UnixStream) -> io::Result<Vec<OwnedFd>> {
    let mut room = [MaybeUninit::uninit(); CONTROL_BYTES];
    let mut control = RecvAncillaryBuffer::new(&mut room);
    let receive =
        || recvmsg(socket, &mut [IoSliceMut::new(&mut [0])], &mut control, RecvFlags::empty());
    if retry_on_intr(receive)?.bytes == 0 {
        return Err(io::ErrorKind::UnexpectedEof.into());
    }
    let Some(RecvAncillaryMessage::ScmRights(files)) = control.drain().next() else {
        return Ok(Vec::new());
    };
    // No program that we start may inherit them.
    files.map(|file| Ok(fcntl_setfd(&file, FdFlags::CLOEXEC).map(|()| file)?)).collect()
}
