//! The messages between the harness and a launcher. Each is a length, and then a tuple in JSON.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;

use rustix::process::Pid;
use serde_json::{from_slice, to_vec};

use super::calls;
use crate::run::limits::{Exit, Limits, Overdue, Usage};
use crate::run::sys::Job;

/// Asks a launcher to start a program on these streams. It answers with [`send_started`].
pub fn send_job(socket: &UnixStream, job: &Job, streams: [&File; 3]) -> io::Result<()> {
    let Job { executable, args, folder, variables, limits } = job;
    let Limits { cpu, wall, memory, stack, output } = limits;
    // Unlike a `Path`, an `OsStr` need not be UTF-8 for serde.
    let paths = [executable.as_os_str(), folder.as_os_str()];
    calls::send_files(socket, &streams.map(File::as_fd))?;
    send(socket, &to_vec(&(paths, args, variables, cpu, wall, memory, stack, output))?)
}

/// Asks a launcher to stop its program: a byte that carries no files.
pub fn send_stop(mut socket: &UnixStream) -> io::Result<()> {
    socket.write_all(&[0])
}

/// `None` is a request to stop.
pub fn receive_job(socket: &UnixStream) -> io::Result<Option<(Job, [OwnedFd; 3])>> {
    let Ok(streams) = calls::receive_files(socket)?.try_into() else { return Ok(None) };
    let (paths, args, variables, cpu, wall, memory, stack, output) = from_slice(&receive(socket)?)?;
    let [executable, folder]: [OsString; 2] = paths;
    let limits = Limits { cpu, wall, memory, stack, output };
    let job = Job { executable: executable.into(), args, folder: folder.into(), variables, limits };
    Ok(Some((job, streams)))
}

pub fn send_started(socket: &UnixStream, started: &io::Result<Pid>) -> io::Result<()> {
    let pid_and_error = match started {
        Ok(pid) => (pid.as_raw_pid(), 0),
        Err(error) => (0, error.raw_os_error().unwrap_or(libc::EINVAL)),
    };
    send(socket, &to_vec(&pid_and_error)?)
}

pub fn receive_started(socket: &UnixStream) -> io::Result<Pid> {
    let (pid, error) = from_slice(&receive(socket)?)?;
    Pid::from_raw(pid).ok_or(io::Error::from_raw_os_error(error))
}

pub fn send_exit(socket: &UnixStream, exit: &Exit) -> io::Result<()> {
    let Usage { wall, cpu, memory, stack } = exit.usage;
    send(socket, &to_vec(&(exit.status.into_raw(), exit.overdue as u8, wall, cpu, memory, stack))?)
}

pub fn receive_exit(socket: &UnixStream) -> io::Result<Exit> {
    let (status, overdue, wall, cpu, memory, stack): (_, usize, _, _, _, _) =
        from_slice(&receive(socket)?)?;
    Ok(Exit {
        status: ExitStatus::from_raw(status),
        usage: Usage { wall, cpu, memory, stack },
        overdue: [Overdue::No, Overdue::Idle, Overdue::Starved][overdue],
    })
}

fn send(mut socket: &UnixStream, message: &[u8]) -> io::Result<()> {
    socket.write_all(&[&message.len().to_ne_bytes(), message].concat())
}

/// It reads no further than the message, since the next byte may carry files.
fn receive(mut socket: &UnixStream) -> io::Result<Vec<u8>> {
    let lost = |_| io::Error::new(ErrorKind::BrokenPipe, "the launcher process has gone");
    let mut length = [0; size_of::<usize>()];
    socket.read_exact(&mut length).map_err(lost)?;
    let mut message = vec![0; usize::from_ne_bytes(length)];
    socket.read_exact(&mut message).map_err(lost)?;
    Ok(message)
}

#[cfg(test)]
mod tests {
    use std::os::unix::ffi::OsStringExt;

    use super::*;

    #[test]
    fn any_job_arrives_whole_also_after_a_request_to_stop() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut text = || OsString::from_vec((0..rng.usize(..4)).map(|_| rng.u8(..)).collect());
        let (ours, theirs) = UnixStream::pair().unwrap();
        let file = tempfile::tempfile().unwrap();
        for _ in 0..200 {
            let job = Job {
                executable: text().into(),
                args: vec![text(), text()],
                folder: text().into(),
                variables: vec![(text(), None), (text(), Some(text()))],
                limits: Limits { memory: 1, stack: 2, output: 3, ..Limits::NONE },
            };
            send_stop(&ours).unwrap();
            send_job(&ours, &job, [&file; 3]).unwrap();
            assert!(receive_job(&theirs).unwrap().is_none());
            assert_eq!(receive_job(&theirs).unwrap().unwrap().0, job);
        }
    }

    #[test]
    fn a_failed_start_keeps_its_cause() {
        let (ours, theirs) = UnixStream::pair().unwrap();
        send_started(&theirs, &Err(io::Error::from_raw_os_error(libc::ENOENT))).unwrap();
        assert_eq!(receive_started(&ours).unwrap_err().kind(), ErrorKind::NotFound);
    }
}
