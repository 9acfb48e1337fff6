//! Writes to the terminal: colour and progress only where there is one, and never a panic.

use std::fmt::Display;
use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::sys::Interrupted;
use crate::text;

pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const NOTABLE: Style = AnsiColor::Yellow.on_default().bold();
pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();

/// What to press to end the input at a terminal.
pub const END_OF_INPUT: &str =
    if cfg!(windows) { "Ctrl-Z and Enter on a new line" } else { "Ctrl-D on a new line" };

/// Styles text. [`out`] and [`err`] take the style off again for pipes and `NO_COLOR`.
pub fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

/// Prints a line on standard output.
pub fn out(line: impl Display) -> Result<()> {
    written(anstream::stdout().write_all(format!("{line}\n").as_bytes()))
}

/// Puts exactly these bytes on standard output.
pub fn raw(bytes: &[u8]) -> Result<()> {
    written(io::stdout().write_all(bytes).and_then(|()| io::stdout().flush()))
}

fn written(result: io::Result<()>) -> Result<()> {
    match result {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Err(Interrupted::PIPE.into()),
        result => result.context("cannot write to standard output"),
    }
}

/// Prints a line on standard error. If that fails, there is nowhere left to say so.
pub fn err(line: impl Display) {
    _ = anstream::stderr().write_all(format!("{line}\n").as_bytes());
}

pub fn error(message: impl Display) {
    err(labelled(BAD, "error", message));
}

pub fn warning(message: impl Display) {
    err(labelled(NOTABLE, "warning", message));
}

/// `label: message`. Libraries quote users' text in their errors, so the message is escaped.
pub fn labelled(style: Style, label: &str, message: impl Display) -> String {
    format!("{}: {}", paint(style, label), text::escape_lines(&format!("{message:#}")))
}

/// How this user starts us, for commands that they can paste.
pub fn boj() -> &'static str {
    if std::env::var_os("CARGO_MANIFEST_DIR").is_some() { "cargo boj" } else { "boj" }
}

/// A progress display on standard error, which is hidden unless that is a terminal.
pub fn progress(template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template);
    let style = style.unwrap_or_else(|_| ProgressStyle::default_bar()).progress_chars("=> ");
    ProgressBar::new(0).with_style(style).with_finish(ProgressFinish::AndClear)
}

/// Progress through a known number of steps.
pub fn bar() -> ProgressBar {
    progress("{prefix:>9} [{bar:30}] {pos}/{len} {msg}")
}
