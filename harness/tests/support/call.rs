//! A command for a test to run. Its output comes only together with a check of its exit code.

use std::ffi::OsStr;
use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

#[cfg(unix)]
use super::send;

#[must_use = "nothing runs until `exits`, `transcript` or `spawn`"]
pub struct Call {
    pub command: Command,
    input: Vec<u8>,
}

impl Call {
    pub fn new(command: Command) -> Self {
        Self { command, input: Vec::new() }
    }

    pub fn words(self, line: &str) -> Self {
        self.args(line.split_whitespace())
    }

    pub fn arg(self, arg: impl AsRef<OsStr>) -> Self {
        self.args([arg])
    }

    pub fn args(mut self, args: impl IntoIterator<Item: AsRef<OsStr>>) -> Self {
        self.command.args(args);
        self
    }

    pub fn env(mut self, name: &str, value: impl AsRef<OsStr>) -> Self {
        self.command.env(name, value);
        self
    }

    pub fn current_dir(mut self, folder: impl AsRef<Path>) -> Self {
        self.command.current_dir(folder);
        self
    }

    pub fn stdin(self, input: impl AsRef<[u8]>) -> Self {
        Self { input: input.as_ref().to_vec(), ..self }
    }

    #[track_caller]
    pub fn exits(self, expected: i32) -> Output {
        let (code, output) = self.run();
        assert_eq!(code, Some(expected), "{}", output.all());
        output
    }

    /// For a snapshot: all that it printed, with the measured figures blanked out, and its exit code.
    pub fn transcript(self) -> String {
        let line =
            Vec::from_iter(self.command.get_args().map(|arg| arg.to_str().unwrap())).join(" ");
        let (code, output) = self.run();
        let text = Vec::from_iter(output.all().lines().map(steady)).join("\n");
        format!("$ boj {line}\n{text}\n[exit {}]\n", code.unwrap())
    }

    /// Starts it, with both its streams going to a file.
    pub fn spawn(mut self) -> Background {
        let log = tempfile::NamedTempFile::new().unwrap();
        let stream = || log.as_file().try_clone().unwrap();
        // As a shell does for a job, so that a test can signal the whole job.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut self.command, 0);
        self.command.stdin(Stdio::null()).stdout(stream()).stderr(stream());
        Background { child: self.command.spawn().unwrap(), log }
    }

    fn run(mut self) -> (Option<i32>, Output) {
        self.command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = self.command.spawn().unwrap();
        _ = child.stdin.take().unwrap().write_all(&self.input);
        let output = child.wait_with_output().unwrap();
        let stdout = String::from_utf8(output.stdout).unwrap();
        let stderr = String::from_utf8(output.stderr).unwrap();
        (output.status.code(), Output { stdout, stderr })
    }
}

fn steady(line: &str) -> String {
    if line.contains("rustc 1.") {
        return "(the compiler's version)".to_owned();
    }
    // Windows has its own word for it.
    let mut line = line.replace("exit code: ", "exit status: ");
    for unit in [" ms / ", " MB / "] {
        if let Some((before, after)) = line.split_once(unit) {
            let before = before.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
            line = format!("{} #{unit}{after}", before.trim_end());
        }
    }
    line
}

pub struct Output {
    pub stdout: String,
    pub stderr: String,
}

impl Output {
    pub fn all(&self) -> String {
        format!("{}{}", self.stdout, self.stderr)
    }

    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(self.all().contains(text), "{text:?} is not in:\n{}", self.all());
        self
    }

    #[track_caller]
    pub fn never_says(self, text: &str) -> Self {
        assert!(!self.all().contains(text), "{text:?} is in:\n{}", self.all());
        self
    }

    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|_| panic!("{}", self.all()))
    }
}

/// A `boj` that is still running. It is killed when dropped.
pub struct Background {
    pub child: std::process::Child,
    log: tempfile::NamedTempFile,
}

impl Background {
    pub fn log(&self) -> String {
        fs::read_to_string(self.log.path()).unwrap()
    }

    #[cfg(unix)]
    pub fn signal(&self, signal: i32) {
        assert!(send(self.child.id() as i32, signal));
    }

    /// Sends what Ctrl-C does, and waits for the end.
    #[cfg(unix)]
    pub fn interrupt(&mut self) -> std::process::ExitStatus {
        self.signal(libc::SIGINT);
        self.child.wait().unwrap()
    }

    /// Sends Ctrl-C, which must end `boj` by the signal itself, so that a shell loop stops too.
    #[cfg(unix)]
    pub fn assert_dies_of_ctrl_c(&mut self) {
        use std::os::unix::process::ExitStatusExt;
        assert_eq!(self.interrupt().signal(), Some(libc::SIGINT), "{}", self.log());
    }
}

impl Drop for Background {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
