//! The messages between the harness and a launcher: a few numbers, then for a job its texts.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::os::unix::net::UnixStream;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::Duration;

use libc::pid_t;

use super::calls;
use crate::run::limits::{Exit, Limits, Overdue, Usage};
use crate::run::sys::Job;

type Head = [u64; 8];

fn encode(head: Head) -> Vec<u8> {
    head.map(u64::to_le_bytes).concat()
}

fn receive_head(socket: &UnixStream) -> io::Result<(Head, Vec<OwnedFd>)> {
    let mut bytes = [[0; 8]; 8];
    let files = calls::receive(socket, bytes.as_flattened_mut())?;
    Ok((bytes.map(u64::from_le_bytes), files))
}

fn nanos(time: Duration) -> u64 {
    time.as_nanos() as u64
}

/// A program to start. On the wire, a request with no program asks to stop the running one.
pub struct Request(pub Job, pub [OwnedFd; 3]);

impl Request {
    pub fn send_start(socket: &UnixStream, job: &Job, streams: [&File; 3]) -> io::Result<()> {
        let paths = [&job.executable, &job.folder, &job.temporary].map(|path| path.as_os_str());
        let texts = paths.into_iter().chain(job.unset.iter().chain(&job.args).map(|text| &**text));
        let body = texts.map(|text| text.as_bytes()).collect::<Vec<_>>().join(&0);
        let Limits { cpu, wall, memory, stack, output, exact_memory } = job.limits;
        let (length, unset) = (body.len() as u64, job.unset.len() as u64);
        let flags = u64::from(job.observed) | u64::from(exact_memory) << 1;
        let head = encode([length, unset, flags, nanos(cpu), nanos(wall), memory, stack, output]);
        calls::send(socket, &[head, body].concat(), &streams.map(File::as_fd))
    }

    pub fn send_stop(mut socket: &UnixStream) -> io::Result<()> {
        socket.write_all(&encode([0; 8]))
    }

    pub fn receive(mut socket: &UnixStream) -> io::Result<Option<Self>> {
        let ([length, unset, flags, cpu, wall, memory, stack, output], files) =
            receive_head(socket)?;
        if length == 0 {
            return Ok(None);
        }
        let mut body = vec![0; length as usize];
        socket.read_exact(&mut body)?;
        let mut texts = body.split(|&byte| byte == 0).map(|text| OsString::from_vec(text.to_vec()));
        let [executable, folder, temporary] =
            [(); 3].map(|()| texts.next().unwrap_or_default().into());
        let unset = texts.by_ref().take(unset as usize).collect();
        let [cpu, wall] = [cpu, wall].map(Duration::from_nanos);
        let (observed, exact_memory) = (flags & 1 != 0, flags & 2 != 0);
        let limits = Limits { cpu, wall, memory, stack, output, exact_memory };
        let job =
            Job { executable, args: texts.collect(), folder, temporary, unset, limits, observed };
        Ok(Some(Self(job, files.try_into().map_err(|_| ErrorKind::InvalidData)?)))
    }
}

pub enum Reply {
    /// Sent only for a job that is observed.
    Started(pid_t),
    Ended(Exit),
}

impl Reply {
    pub fn send(mut socket: &UnixStream, reply: io::Result<Self>) -> io::Result<()> {
        socket.write_all(&encode(match reply {
            Err(error) => {
                [0, error.raw_os_error().unwrap_or(libc::EINVAL) as u64, 0, 0, 0, 0, 0, 0]
            }
            Ok(Self::Started(pid)) => [1, pid as u64, 0, 0, 0, 0, 0, 0],
            Ok(Self::Ended(Exit { status, usage, overdue })) => {
                let [memory, stack] = [usage.memory, usage.stack].map(Option::unwrap_or_default);
                let [wall, cpu] = [usage.wall, usage.time()].map(nanos);
                [2, status.into_raw() as u64, overdue as u64, wall, cpu, memory, stack, 0]
            }
        }))
    }

    pub fn receive(socket: &UnixStream) -> io::Result<Self> {
        let lost = |_| io::Error::other("the launcher process has gone");
        let ([kind, number, overdue, wall, cpu, memory, stack, _], _) =
            receive_head(socket).map_err(lost)?;
        let [wall, cpu] = [wall, cpu].map(Duration::from_nanos);
        match kind {
            0 => Err(io::Error::from_raw_os_error(number as i32)),
            1 => Ok(Self::Started(number as pid_t)),
            _ => Ok(Self::Ended(Exit {
                status: ExitStatus::from_raw(number as i32),
                usage: Usage { wall, cpu: Some(cpu), memory: Some(memory), stack: Some(stack) },
                overdue: [Overdue::No, Overdue::Idle, Overdue::Starved][overdue as usize],
            })),
        }
    }
}
