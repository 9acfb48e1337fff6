//! Colour, labels and indentation. `commands` takes the colour off for pipes and `NO_COLOR`.

use std::fmt::Display;

use anstyle::{AnsiColor, Style};

use crate::util::language::tr;
use crate::util::text;

pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const NOTABLE: Style = AnsiColor::Yellow.on_default().bold();
pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();

pub fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

/// `label: message`. Libraries quote users' text in their errors, so the message is escaped.
pub fn labelled(style: Style, label: &str, message: &str) -> String {
    format!("{}: {}", paint(style, label), text::escape_lines(message))
}

pub fn error(message: &str) -> String {
    labelled(BAD, &tr!("error", "오류"), message)
}

pub fn failed(message: &str) -> String {
    labelled(BAD, &tr!("failed", "실패"), message)
}

pub fn warning(message: &str) -> String {
    labelled(NOTABLE, &tr!("warning", "경고"), message)
}

pub fn note(message: &str) -> String {
    labelled(BOLD, &tr!("note", "참고"), message)
}

pub fn indent(text: &str, spaces: usize) -> String {
    let indented = |line: &str| format!("{:spaces$}{line}", "").trim_end().to_owned();
    text.lines().map(indented).collect::<Vec<_>>().join("\n")
}
