//! Writes to the terminal: colour only where there is one, and never a panic.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::report::style;
use crate::run::sys::interrupt::Interrupted;
use crate::util::language::tr;
use crate::util::text::display_path;
use crate::workspace::tools::Action;

/// What to press to end the input at a terminal.
pub fn end_of_input() -> String {
    match cfg!(windows) {
        true => tr!("Ctrl-Z and Enter on a new line", "새 줄에서 Ctrl-Z와 Enter"),
        false => tr!("Ctrl-D on a new line", "새 줄에서 Ctrl-D"),
    }
}

/// Prints a line on standard output.
pub fn out(line: impl Display) -> Result<()> {
    written(anstream::stdout().write_all(format!("{line}\n").as_bytes()))
}

/// Puts exactly these bytes on standard output.
pub fn raw(bytes: &[u8]) -> Result<()> {
    written(io::stdout().write_all(bytes).and_then(|()| io::stdout().flush()))
}

/// Prints a source file. A file or a pipe gets its exact bytes. A terminal must not obey its control characters.
pub fn source(bytes: &[u8]) -> Result<()> {
    if !io::stdout().is_terminal() {
        return raw(bytes);
    }
    let text = String::from_utf8_lossy(bytes).replace("\r\n", "\n");
    let shown = |c: char| {
        if c.is_control() && c != '\n' && c != '\t' {
            c.escape_default().to_string()
        } else {
            c.to_string()
        }
    };
    raw(String::from_iter(text.chars().map(shown)).as_bytes())
}

fn written(result: io::Result<()>) -> Result<()> {
    match result {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {
            Err(Interrupted::ClosedPipe.into())
        }
        result => result.context("cannot write to standard output"),
    }
}

/// Prints a line on standard error. If that fails, there is nowhere left to say so.
pub fn err(line: impl Display) {
    _ = anstream::stderr().write_all(format!("{line}\n").as_bytes());
}

/// Sends an escape sequence as it is, and says whether there is a terminal to take it.
pub fn to_terminal(sequence: &str) -> bool {
    io::stderr().is_terminal() && io::stderr().write_all(sequence.as_bytes()).is_ok()
}

pub fn error(message: impl AsRef<str>) {
    err(style::error(message.as_ref()));
}

pub fn warning(message: impl AsRef<str>) {
    err(style::warning(message.as_ref()));
}

/// Prints an error with its causes.
pub fn failure(failure: &anyhow::Error) {
    error(format!("{failure:#}"));
}

/// Prints what was done with a file.
pub fn action(action: Action, path: &Path) -> Result<()> {
    let verb = match action {
        Action::Created => style::paint(style::GOOD, tr!("created", "생성")),
        Action::Updated => style::paint(style::GOOD, tr!("updated", "갱신")),
        Action::Moved => style::paint(style::GOOD, tr!("  moved", "이동")),
        Action::Kept => tr!("   kept", "유지"),
    };
    out(format!("{verb} {}", display_path(path)))
}

pub fn actions(done: &[(Action, PathBuf)]) -> Result<()> {
    done.iter().try_for_each(|(what, path)| action(*what, path))
}
