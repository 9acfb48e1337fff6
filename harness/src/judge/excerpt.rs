//! Cuts a few lines out of a file of any size, to show around a difference.

use std::path::Path;

use anyhow::Result;

use crate::util::files;

const LINES: u64 = 14;
const COLUMNS: u64 = 80;
/// An input within both of these is shown whole.
const SMALL_LINES: u64 = 100;
const SMALL_BYTES: u64 = 2 << 10;

/// A place in a text, counted from 0. Columns are characters.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Position {
    pub line: u64,
    pub column: u64,
}

impl Position {
    /// Moves past a byte.
    #[inline]
    pub fn step(&mut self, byte: u8) {
        if byte == b'\n' {
            *self = Self { line: self.line + 1, column: 0 };
        } else if byte & 0xc0 != 0x80 {
            self.column += 1;
        }
    }
}

pub struct Excerpt {
    /// Where the excerpt begins: every line is cut to the same columns.
    pub start: Position,
    pub lines: Vec<Line>,
    /// The line that holds the difference.
    pub focus: Option<u64>,
    /// Whether more lines follow.
    pub more: bool,
    /// The size of the whole file, in bytes.
    pub size: u64,
}

#[derive(Default)]
pub struct Line {
    pub text: Vec<u8>,
    /// Whether the line goes on past the last column.
    pub cut: bool,
    /// Whether it ends in a line break.
    pub ended: bool,
}

impl Excerpt {
    /// All of a small input, or else its first lines.
    pub fn of_input(path: &Path) -> Result<Self> {
        let whole = Self::cut(path, Position::default(), SMALL_LINES, SMALL_BYTES)?;
        if whole.size <= SMALL_BYTES && !whole.more { Ok(whole) } else { Self::of(path, None) }
    }

    pub fn is_whole(&self) -> bool {
        !self.more && !self.lines.iter().any(|line| line.cut)
    }

    /// The lines around `focus`, or with none the first ones.
    pub fn of(path: &Path, focus: Option<Position>) -> Result<Self> {
        let Position { line, column } = focus.unwrap_or_default();
        let (first, end) = if line + 3 <= LINES { (0, LINES) } else { (line - 3, line + 3) };
        let left = if column + 10 <= COLUMNS { 0 } else { column - COLUMNS / 2 };

        let excerpt = Self::cut(path, Position { line: first, column: left }, end, COLUMNS)?;
        Ok(Self { focus: focus.map(|at| at.line), ..excerpt })
    }

    /// So many columns of the lines from `start` up to `end`.
    fn cut(path: &Path, start: Position, end: u64, columns: u64) -> Result<Self> {
        let Position { line: first, column: left } = start;
        let mut lines = Vec::<Line>::new();
        let mut at = Position::default();
        let whole = files::all_blocks(path, |block| {
            block.iter().all(|&byte| {
                let line = at.line;
                at.step(byte);
                if (first..end).contains(&line) {
                    let index = (line - first) as usize;
                    lines.resize_with(index + 1, Line::default);
                    lines[index].push(
                        byte,
                        at.column.checked_sub(left + u64::from(left > 0)),
                        columns,
                    );
                }
                line < end
            })
        })?;
        Ok(Self { start, lines, focus: None, more: !whole, size: files::size(path)? })
    }
}

impl Line {
    /// Takes a byte, given how far into the window it is, if it is not left of that.
    fn push(&mut self, byte: u8, column: Option<u64>, columns: u64) {
        match column {
            _ if byte == b'\n' => self.ended = true,
            // Bytes that are not UTF-8 can fill a line without ever reaching a new column.
            Some(at) if at <= columns && self.text.len() < 4 * columns as usize => {
                self.text.push(byte)
            }
            Some(_) => self.cut = true,
            None => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn excerpt(text: &str, focus: Option<(u64, u64)>) -> (Excerpt, Vec<String>) {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, text).unwrap();
        let focus = focus.map(|(line, column)| Position { line, column });
        let excerpt = Excerpt::of(file.path(), focus).unwrap();
        let lines = excerpt.lines.iter().map(|line| String::from_utf8(line.text.clone()).unwrap());
        let lines = lines.collect();
        (excerpt, lines)
    }

    #[test]
    fn a_short_text_is_whole() {
        let (excerpt, lines) = excerpt("a\n\nb", None);
        assert_eq!(lines, ["a", "", "b"]);
        assert!(excerpt.lines[0].ended && !excerpt.lines[2].ended && !excerpt.more);
    }

    #[test]
    fn a_late_line_comes_with_its_neighbours() {
        let text: String = (0..100).map(|number| format!("{number}\n")).collect();
        let (excerpt, lines) = excerpt(&text, Some((50, 0)));
        assert_eq!(lines, ["47", "48", "49", "50", "51", "52"]);
        assert!(excerpt.more && excerpt.start.line == 47 && excerpt.focus == Some(50));
    }

    #[test]
    fn a_long_line_is_cut_between_characters_around_the_column() {
        let text = format!("{}x{}", "가".repeat(500), "나".repeat(500));
        let (excerpt, lines) = excerpt(&text, Some((0, 500)));
        assert!(excerpt.lines[0].cut && lines[0].starts_with(&format!("{}x나", "가".repeat(40))));
        assert!(lines[0].chars().count() < 90);
    }
}
