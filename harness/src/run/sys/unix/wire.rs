//! The messages between the harness and a launcher. Each is a list of numbers and texts.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::os::unix::net::UnixStream;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::Duration;

use rustix::process::Pid;

use super::calls;
use crate::run::limits::{Exit, Limits, Overdue, Usage};
use crate::run::sys::Job;

/// Asks a launcher to start a program on these streams. It answers with [`send_started`].
pub fn send_job(mut socket: &UnixStream, job: &Job, streams: [&File; 3]) -> io::Result<()> {
    let mut message = Writer::default();
    message.text(job.executable.as_os_str());
    message.text(job.folder.as_os_str());
    message.number(job.args.len() as u64);
    job.args.iter().for_each(|arg| message.text(arg));
    message.number(job.variables.len() as u64);
    for (name, value) in &job.variables {
        message.text(name);
        message.number(value.iter().len() as u64);
        value.iter().for_each(|value| message.text(value));
    }
    message.time(job.limits.cpu);
    message.time(job.limits.wall);
    message.number(job.limits.memory);
    message.number(job.limits.stack);
    message.number(job.limits.output);
    calls::send_files(socket, &streams.map(File::as_fd))?;
    socket.write_all(&message.finish())
}

/// Asks a launcher to stop its program: a byte that carries no files.
pub fn send_stop(mut socket: &UnixStream) -> io::Result<()> {
    socket.write_all(&[0])
}

/// `None` is a request to stop.
pub fn receive_job(socket: &UnixStream) -> io::Result<Option<(Job, [OwnedFd; 3])>> {
    let Ok(streams) = calls::receive_files(socket)?.try_into() else { return Ok(None) };
    let mut message = Reader::receive(socket)?;
    let job = Job {
        executable: message.text()?.into(),
        folder: message.text()?.into(),
        args: message.list(Reader::text)?,
        variables: message.list(|item| Ok((item.text()?, item.list(Reader::text)?.pop())))?,
        limits: Limits {
            cpu: message.time()?,
            wall: message.time()?,
            memory: message.number()?,
            stack: message.number()?,
            output: message.number()?,
        },
    };
    Ok(Some((job, streams)))
}

pub fn send_started(mut socket: &UnixStream, started: &io::Result<Pid>) -> io::Result<()> {
    let (pid, error) = match started {
        Ok(pid) => (pid.as_raw_pid(), 0),
        Err(error) => (0, error.raw_os_error().unwrap_or(libc::EINVAL)),
    };
    let mut message = Writer::default();
    message.number(pid as u64);
    message.number(error as u64);
    socket.write_all(&message.finish())
}

pub fn receive_started(socket: &UnixStream) -> io::Result<Pid> {
    let mut message = Reader::receive(socket)?;
    let pid = Pid::from_raw(message.number()? as i32);
    pid.ok_or(io::Error::from_raw_os_error(message.number()? as i32))
}

pub fn send_exit(mut socket: &UnixStream, exit: &Exit) -> io::Result<()> {
    let mut message = Writer::default();
    message.number(exit.status.into_raw() as u64);
    message.time(exit.usage.wall);
    message.time(exit.usage.time());
    message.number(exit.usage.memory.unwrap_or(0));
    message.number(exit.usage.stack.unwrap_or(0));
    message.number(exit.overdue as u64);
    socket.write_all(&message.finish())
}

pub fn receive_exit(socket: &UnixStream) -> io::Result<Exit> {
    let mut message = Reader::receive(socket)?;
    Ok(Exit {
        status: ExitStatus::from_raw(message.number()? as i32),
        usage: Usage {
            wall: message.time()?,
            cpu: Some(message.time()?),
            memory: Some(message.number()?),
            stack: Some(message.number()?),
        },
        overdue: [Overdue::No, Overdue::Idle, Overdue::Starved][message.number()? as usize],
    })
}

#[derive(Default)]
struct Writer(Vec<u8>);

impl Writer {
    fn number(&mut self, number: u64) {
        self.0.extend(number.to_le_bytes());
    }

    fn time(&mut self, time: Duration) {
        self.number(time.as_nanos() as u64);
    }

    fn text(&mut self, text: &OsStr) {
        self.number(text.len() as u64);
        self.0.extend_from_slice(text.as_bytes());
    }

    /// The whole message goes as one text, so that the reader knows where it ends.
    fn finish(self) -> Vec<u8> {
        let mut outer = Self::default();
        outer.text(OsStr::from_bytes(&self.0));
        outer.0
    }
}

struct Reader<R = io::Cursor<Vec<u8>>>(R);

impl Reader {
    fn receive(socket: &UnixStream) -> io::Result<Self> {
        let lost = |_| io::Error::new(ErrorKind::BrokenPipe, "the launcher process has gone");
        Ok(Self(io::Cursor::new(Reader(socket).text().map_err(lost)?.into_vec())))
    }
}

impl<R: Read> Reader<R> {
    fn number(&mut self) -> io::Result<u64> {
        let mut bytes = [0; 8];
        self.0.read_exact(&mut bytes)?;
        Ok(u64::from_le_bytes(bytes))
    }

    fn time(&mut self) -> io::Result<Duration> {
        self.number().map(Duration::from_nanos)
    }

    fn text(&mut self) -> io::Result<OsString> {
        let mut bytes = vec![0; self.number()? as usize];
        self.0.read_exact(&mut bytes)?;
        Ok(OsString::from_vec(bytes))
    }

    fn list<T>(&mut self, item: fn(&mut Self) -> io::Result<T>) -> io::Result<Vec<T>> {
        (0..self.number()?).map(|_| item(self)).collect()
    }
}

#[cfg(test)]
mod tests {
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
