//! An input as lines of tokens, and the edits that can be made to it.

use std::borrow::Cow;
use std::ops::Range;

/// Lines of tokens, split at each single blank. A `String` for each token would take fifty times the room.
pub struct Text {
    text: String,
    /// Where each line is, and how many tokens it has.
    lines: Vec<(Range<usize>, usize)>,
}

/// A token's line and its index in that line.
pub type TokenAt = (usize, usize);

/// Changes to make together. Places refer to the text before any of them.
#[derive(Clone, Default)]
pub struct Edit {
    /// A token and its new value.
    value: Option<(TokenAt, i128)>,
    /// Numbers in the lines after that token that are at least the first go down by the second.
    renumber: Option<(i128, i128)>,
    /// In these lines, the columns to delete: tokens, or the characters of a line's only token.
    columns: Option<(Range<usize>, Range<usize>)>,
    /// The lines to delete.
    lines: Vec<Range<usize>>,
}

impl Edit {
    pub fn set(place: TokenAt, value: i128) -> Self {
        Self { value: Some((place, value)), ..Self::default() }
    }

    /// Also lowers the later numbers that are at least `least`.
    pub fn renumber(&self, least: i128, amount: i128) -> Self {
        Self { renumber: Some((least, amount)), ..self.clone() }
    }

    pub fn delete_columns(&self, lines: Range<usize>, columns: Range<usize>) -> Self {
        Self { columns: Some((lines, columns)), ..self.clone() }
    }

    fn token<'a>(&self, place: TokenAt, token: &'a str) -> Cow<'a, str> {
        match (self.value, self.renumber) {
            (Some((changed, value)), _) if changed == place => value.to_string().into(),
            (Some(((line, _), _)), Some((least, amount))) if place.0 > line => {
                match token.parse::<i128>() {
                    Ok(number) if number >= least => (number - amount).to_string().into(),
                    _ => token.into(),
                }
            }
            _ => token.into(),
        }
    }

    pub fn delete_lines(&self, lines: Range<usize>) -> Self {
        let mut edit = self.clone();
        edit.lines.push(lines);
        edit
    }
}

impl Text {
    pub fn parse(bytes: &[u8]) -> Self {
        let text = String::from_utf8_lossy(bytes).into_owned();
        let mut lines = Vec::new();
        let mut start = 0;
        for line in text.split_terminator('\n') {
            lines.push((start..start + line.len(), line.split(' ').count()));
            start += line.len() + 1;
        }
        Self { text, lines }
    }

    pub fn as_bytes(&self) -> &[u8] {
        self.text.as_bytes()
    }

    pub fn line_count(&self) -> usize {
        self.lines.len()
    }

    pub fn token_count(&self, line: usize) -> usize {
        self.lines[line].1
    }

    fn line(&self, line: usize) -> &str {
        &self.text[self.lines[line].0.clone()]
    }

    /// The token at this place, if it is a number in its plain spelling.
    pub fn number(&self, (line, index): TokenAt) -> Option<i128> {
        self.lines.get(line)?;
        let token = self.line(line).split(' ').nth(index)?;
        token.parse().ok().filter(|number: &i128| number.to_string() == token)
    }

    /// How many columns a line has.
    pub fn width(&self, line: usize) -> usize {
        match self.token_count(line) {
            1 => self.line(line).chars().count(),
            tokens => tokens,
        }
    }

    pub fn with(&self, edit: &Edit) -> Vec<u8> {
        let mut edited = String::new();
        for line in without(0..self.lines.len(), &edit.lines) {
            let columns = match &edit.columns {
                Some((rows, columns)) if rows.contains(&line) => std::slice::from_ref(columns),
                _ => &[],
            };
            let tokens = self.line(line).split(' ').enumerate();
            let mut tokens = tokens.map(|(index, token)| edit.token((line, index), token));
            if self.token_count(line) == 1 {
                edited.extend(without(tokens.next().unwrap_or_default().chars(), columns));
            } else {
                for (index, token) in without(tokens, columns).enumerate() {
                    edited += if index > 0 { " " } else { "" };
                    edited += &token;
                }
            }
            edited.push('\n');
        }
        edited.into_bytes()
    }
}

/// The items whose indices are in none of the ranges.
fn without<T>(items: impl Iterator<Item = T>, ranges: &[Range<usize>]) -> impl Iterator<Item = T> {
    let is_kept = move |index: &usize| !ranges.iter().any(|range| range.contains(index));
    items.enumerate().filter(move |(index, _)| is_kept(index)).map(|(_, item)| item)
}
