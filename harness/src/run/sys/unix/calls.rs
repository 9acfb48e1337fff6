//! Safe wrappers for the system calls that the standard library lacks.

use std::io;
use std::mem::zeroed;
use std::os::fd::{AsRawFd, BorrowedFd, FromRawFd, OwnedFd, RawFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::Duration;

use libc::{c_int, pid_t};

use crate::run::limits::Usage;

/// Repeats a system call that a signal cut short.
fn retry(mut call: impl FnMut() -> isize) -> io::Result<usize> {
    loop {
        match usize::try_from(call()).map_err(|_| io::Error::last_os_error()) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            result => return result,
        }
    }
}

/// Whether a child has ended. It stays unreaped, so its number cannot pass to another process.
pub fn has_ended(pid: pid_t) -> io::Result<bool> {
    // SAFETY: all zeroes are valid for this C struct, and the pointer outlives the call.
    let mut info: libc::siginfo_t = unsafe { zeroed() };
    let flags = libc::WEXITED | libc::WNOWAIT | libc::WNOHANG;
    retry(|| unsafe { libc::waitid(libc::P_PID, pid as _, &mut info, flags) } as isize)?;
    Ok(info.si_signo != 0)
}

/// Waits for a child, and gives its CPU time and peak memory.
pub fn reap(pid: pid_t) -> io::Result<(ExitStatus, Usage)> {
    // SAFETY: all zeroes are valid for this C struct, and the pointers outlive the call.
    let (mut usage, mut status) = (unsafe { zeroed::<libc::rusage>() }, 0);
    retry(|| unsafe { libc::wait4(pid, &mut status, 0, &mut usage) } as isize)?;
    let time = |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    let cpu = Some(time(usage.ru_utime) + time(usage.ru_stime));
    let memory = Some(usage.ru_maxrss as u64 * if cfg!(target_os = "macos") { 1 } else { 1024 });
    Ok((ExitStatus::from_raw(status), Usage { cpu, memory, ..Usage::default() }))
}

/// Kills a process, or with a negative number a process group.
pub fn kill(pid: pid_t) {
    // SAFETY: `kill` takes no pointers.
    unsafe { libc::kill(pid, libc::SIGKILL) };
}

/// Sets one of our soft limits, as far as the system allows, and returns the old value.
pub fn set_limit(resource: c_int, value: u64) -> u64 {
    let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
    // SAFETY: the pointers outlive both calls.
    unsafe {
        if libc::getrlimit(resource as _, &mut limit) == 0 {
            let new = libc::rlimit { rlim_cur: limit.rlim_max.min(value as _), ..limit };
            libc::setrlimit(resource as _, &new);
        }
    }
    limit.rlim_cur as _
}

pub fn is_ignored(signal: c_int) -> bool {
    // SAFETY: all zeroes are valid for this C struct, and a null action changes nothing.
    unsafe {
        let mut action: libc::sigaction = zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action);
        action.sa_sigaction == libc::SIG_IGN
    }
}

/// Waits until one of these can be read, a signal comes, or the time is up.
pub fn readable<const N: usize>(files: [BorrowedFd; N], time: Duration) -> [bool; N] {
    let mut files =
        files.map(|file| libc::pollfd { fd: file.as_raw_fd(), events: libc::POLLIN, revents: 0 });
    // SAFETY: the pointer is to `N` entries, and outlives the call.
    unsafe { libc::poll(files.as_mut_ptr(), N as _, time.as_millis() as c_int) };
    files.map(|file| file.revents != 0)
}

/// Room for a control message with three files, aligned as its header needs.
type Control = [u64; 8];

fn message(data: &mut libc::iovec, control: &mut Control, length: usize) -> libc::msghdr {
    // SAFETY: all zeroes are valid for this C struct.
    let mut message: libc::msghdr = unsafe { zeroed() };
    (message.msg_iov, message.msg_iovlen) = (data, 1);
    (message.msg_control, message.msg_controllen) = (control.as_mut_ptr().cast(), length as _);
    message
}

/// Sends bytes together with one to three open files.
pub fn send(mut socket: &UnixStream, bytes: &[u8], files: &[BorrowedFd]) -> io::Result<()> {
    assert!((1..=3).contains(&files.len()));
    let mut data = libc::iovec { iov_base: bytes.as_ptr().cast_mut().cast(), iov_len: bytes.len() };
    let (mut control, size) = (Control::default(), size_of_val(files) as u32);
    // SAFETY: `control` has room for the header and the files, a `BorrowedFd` is laid out as a
    // `RawFd`, and all pointers outlive the call.
    let sent = unsafe {
        let message = message(&mut data, &mut control, libc::CMSG_SPACE(size) as usize);
        let header = libc::CMSG_FIRSTHDR(&message);
        ((*header).cmsg_level, (*header).cmsg_type) = (libc::SOL_SOCKET, libc::SCM_RIGHTS);
        (*header).cmsg_len = libc::CMSG_LEN(size) as _;
        libc::CMSG_DATA(header).copy_from(files.as_ptr().cast(), size as usize);
        retry(|| libc::sendmsg(socket.as_raw_fd(), &message, 0))?
    };
    io::Write::write_all(&mut socket, &bytes[sent..])
}

/// Fills `bytes`, and returns the files that were sent with them.
pub fn receive(mut socket: &UnixStream, bytes: &mut [u8]) -> io::Result<Vec<OwnedFd>> {
    let mut data = libc::iovec { iov_base: bytes.as_mut_ptr().cast(), iov_len: bytes.len() };
    let (mut control, mut files) = (Control::default(), Vec::new());
    let mut message = message(&mut data, &mut control, size_of::<Control>());
    // SAFETY: all pointers outlive the call. The kernel writes a whole header or none, and the
    // numbers after it are new files that nothing else owns.
    let received = unsafe {
        let received = retry(|| libc::recvmsg(socket.as_raw_fd(), &mut message, 0))?;
        let header = libc::CMSG_FIRSTHDR(&message);
        if !header.is_null() {
            let size = (*header).cmsg_len as usize - libc::CMSG_LEN(0) as usize;
            for index in 0..size / size_of::<RawFd>() {
                let file = libc::CMSG_DATA(header).cast::<RawFd>().add(index).read_unaligned();
                libc::fcntl(file, libc::F_SETFD, libc::FD_CLOEXEC);
                files.push(OwnedFd::from_raw_fd(file));
            }
        }
        received
    };
    io::Read::read_exact(&mut socket, &mut bytes[received..])?;
    Ok(files)
}

/// The highest value that one of our limits can be given.
pub fn hard_limit(resource: c_int) -> u64 {
    let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: libc::RLIM_INFINITY };
    // SAFETY: the pointer outlives the call.
    unsafe { libc::getrlimit(resource as _, &mut limit) };
    limit.rlim_max as _
}
