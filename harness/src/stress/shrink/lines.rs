//! An input as lines of tokens, and the edits that can be made to it.

use std::ops::Range;

/// Lines of tokens, split at each single blank.
#[derive(Clone)]
pub struct Text(pub Vec<Vec<String>>);

/// A token's line and its index in that line.
pub type Place = (usize, usize);

/// Changes to make together. Places refer to the text before any of them.
#[derive(Clone, Default)]
pub struct Edit {
    /// A token and its new value.
    value: Option<(Place, i128)>,
    /// Numbers in the lines after that token that are at least the first go down by the second.
    renumber: Option<(i128, i128)>,
    /// In these lines, the columns to delete: tokens, or the characters of a line's only token.
    columns: Option<(Range<usize>, Range<usize>)>,
    /// The lines to delete.
    lines: Vec<Range<usize>>,
}

impl Edit {
    pub fn set(place: Place, value: i128) -> Self {
        Self { value: Some((place, value)), ..Self::default() }
    }

    /// Also lowers the later numbers that are at least `least`.
    pub fn renumber(&self, least: i128, amount: i128) -> Self {
        Self { renumber: Some((least, amount)), ..self.clone() }
    }

    pub fn delete_columns(&self, lines: Range<usize>, columns: Range<usize>) -> Self {
        Self { columns: Some((lines, columns)), ..self.clone() }
    }

    pub fn delete_lines(&self, lines: Range<usize>) -> Self {
        let mut edit = self.clone();
        edit.lines.push(lines);
        edit
    }
}

impl Text {
    pub fn parse(bytes: &[u8]) -> Self {
        let tokens = |line: &str| line.split(' ').map(String::from).collect();
        Self(String::from_utf8_lossy(bytes).lines().map(tokens).collect())
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.iter().map(|line| line.join(" ") + "\n").collect::<String>().into_bytes()
    }

    /// The token at this place, if it is a number in its plain spelling.
    pub fn number(&self, (line, index): Place) -> Option<i128> {
        let token = self.0.get(line)?.get(index)?;
        token.parse().ok().filter(|number: &i128| number.to_string() == *token)
    }

    /// How many columns a line has.
    pub fn width(&self, line: usize) -> usize {
        match &self.0[line][..] {
            [only] => only.chars().count(),
            tokens => tokens.len(),
        }
    }

    pub fn with(&self, edit: &Edit) -> Self {
        let mut lines = self.0.clone();
        if let Some(((line, index), value)) = edit.value {
            lines[line][index] = value.to_string();
            if let Some((least, amount)) = edit.renumber {
                for token in lines[line + 1..].iter_mut().flatten() {
                    if let Some(number) = token.parse::<i128>().ok().filter(|&n| n >= least) {
                        *token = (number - amount).to_string();
                    }
                }
            }
        }
        if let Some((rows, columns)) = &edit.columns {
            let columns = std::slice::from_ref(columns);
            for line in &mut lines[rows.clone()] {
                *line = match &line[..] {
                    [only] => vec![without(only.chars(), columns).collect()],
                    tokens => without(tokens.iter().cloned(), columns).collect(),
                };
            }
        }
        Self(without(lines.into_iter(), &edit.lines).collect())
    }
}

/// The items whose indices are in none of the ranges.
fn without<T>(items: impl Iterator<Item = T>, ranges: &[Range<usize>]) -> impl Iterator<Item = T> {
    let is_kept = move |index: &usize| !ranges.iter().any(|range| range.contains(index));
    items.enumerate().filter(move |(index, _)| is_kept(index)).map(|(_, item)| item)
}
