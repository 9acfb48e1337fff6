//! Runs the user's Git in one folder. Git does all the work on the network.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use super::URL;
use crate::build::compiler::locate;
use crate::run::sys::{self, interrupt};
use crate::util::language::tr;
use crate::util::text::escape_lines;

/// Each method takes Git's arguments as one line, with a space between them.
pub struct Git<'a> {
    pub folder: &'a Path,
}

impl Git<'_> {
    pub fn command(&self, line: &str) -> Result<Command> {
        let mut git = Command::new(locate("git".as_ref()).context(tr!(
            "git was not found; install Git (https://git-scm.com), and put it on the PATH",
            "git 명령을 찾지 못했습니다. Git(https://git-scm.com)을 설치하고 PATH에 추가하세요"
        ))?);
        git.args(line.split(' ')).current_dir(self.folder).stdin(Stdio::null());
        // In a hook, these would point Git at the user's own repository.
        git.env_remove("GIT_DIR").env_remove("GIT_WORK_TREE").env_remove("GIT_INDEX_FILE");
        Ok(git)
    }

    /// What Git prints on standard output.
    pub fn output(&self, line: &str) -> Result<Vec<u8>> {
        let output = self.command(line)?.output()?;
        let why = escape_lines(&String::from_utf8_lossy(&output.stderr));
        ensure!(output.status.success(), "`git {line}` failed: {why}");
        Ok(output.stdout)
    }

    /// Git shows its own progress, and its own reason for a failure.
    pub fn run(&self, line: &str) -> Result<()> {
        if succeeds(self.command(line)?)? {
            return Ok(());
        }
        // The network is blamed only when it is seen to fail.
        let mut ask = self.command(&format!("ls-remote {URL} HEAD"))?;
        ask.stdout(Stdio::null()).stderr(Stdio::null());
        if !succeeds(ask)? {
            bail!(tr!(
                "Git cannot reach {URL}; check the network",
                "Git이 {URL}에 연결하지 못했습니다. 네트워크를 확인하세요"
            ));
        }
        bail!(tr!("Git failed, and says why above", "Git이 실패했습니다. 이유는 위에 있습니다"))
    }
}

pub fn succeeds(mut command: Command) -> Result<bool> {
    let status = sys::wait_for_child(command.spawn()?, Duration::MAX)?;
    interrupt::check()?;
    Ok(status.success())
}
