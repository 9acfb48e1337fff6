//! Compares an output with the answer, token by token, in constant memory.

use std::io::{self, BufRead};

use crate::excerpt::Position;

/// A longer token is read in pieces, with no gap between them.
const PIECE: usize = 4096;

#[derive(Debug, PartialEq)]
pub enum Comparison {
    /// Equal but for blanks at line ends and blank lines at the very end.
    Same,
    /// Also, somewhere, a single space stands for a line break or the reverse.
    Rewrapped,
    /// The same tokens, spaced otherwise.
    Spacing(Difference),
    Wrong(Difference),
}

/// Where the two first part, and the token that each has there. At the end it is empty.
#[derive(Debug, PartialEq)]
pub struct Difference {
    pub in_answer: Position,
    pub in_output: Position,
    pub expected: Vec<u8>,
    pub found: Vec<u8>,
}

pub fn compare(
    answer: impl BufRead,
    output: impl BufRead,
    tolerance: Option<f64>,
) -> io::Result<Comparison> {
    let (mut answer, mut output) = (Tokens::new(answer), Tokens::new(output));
    let mut result = Comparison::Same;
    let mut first = true;
    loop {
        answer.advance()?;
        output.advance()?;
        let (a, b) = (&answer.token, &output.token);
        if a.text.is_empty() && b.text.is_empty() {
            return Ok(result);
        }
        if !a.matches(b, tolerance) || !first && a.gap.is_empty() != b.gap.is_empty() {
            return Ok(Comparison::Wrong(difference(a, b, Token::parting)));
        }
        if a.gap != b.gap && !matches!(result, Comparison::Spacing(_)) {
            result = match !first && a.gap.is_single() && b.gap.is_single() {
                true => Comparison::Rewrapped,
                false => Comparison::Spacing(difference(a, b, Token::gap_parting)),
            };
        }
        first = false;
    }
}

fn difference(a: &Token, b: &Token, parting: fn(&Token, &Token) -> Position) -> Difference {
    let (expected, found) = (a.text.clone(), b.text.clone());
    Difference { in_answer: parting(a, b), in_output: parting(b, a), expected, found }
}

/// The white space before a token, less the blanks at line ends.
#[derive(Default, PartialEq)]
struct Gap {
    breaks: u64,
    /// How many blanks follow the last line break.
    blanks: u64,
    /// A hash of those blanks, which is 0 if all are spaces.
    tabs: u64,
}

impl Gap {
    fn is_empty(&self) -> bool {
        self.breaks + self.blanks == 0
    }

    fn is_single(&self) -> bool {
        self.breaks + self.blanks == 1 && self.tabs == 0
    }
}

#[derive(Default)]
struct Token {
    gap: Gap,
    gap_start: Position,
    start: Position,
    text: Vec<u8>,
    /// Whether this is only a piece of a longer token.
    partial: bool,
}

impl Token {
    /// Adds the byte at `position` to the gap or the text, unless it belongs to the next token.
    #[inline(always)]
    fn take(&mut self, byte: u8, position: &mut Position) -> bool {
        let is_blank = matches!(byte, b' ' | b'\t' | b'\r' | b'\n');
        if self.text.len() == PIECE || is_blank && !self.text.is_empty() {
            return false;
        }
        position.step(byte);
        if !is_blank {
            self.text.push(byte);
            return true;
        }
        self.start = *position;
        if byte == b'\n' {
            self.gap = Gap { breaks: self.gap.breaks + 1, blanks: 0, tabs: 0 };
        } else {
            self.gap.blanks += 1;
            self.gap.tabs = self.gap.tabs.wrapping_mul(131).wrapping_add(u64::from(byte ^ b' '));
        }
        true
    }

    fn matches(&self, output: &Self, tolerance: Option<f64>) -> bool {
        let close = || {
            let (tolerance, expected, found) = (tolerance?, self.number()?, output.number()?);
            // EPSILON admits an error of exactly the tolerance, which binary cannot always hold.
            Some((expected - found).abs() <= (tolerance + f64::EPSILON) * expected.abs().max(1.0))
        };
        self.text == output.text || close() == Some(true)
    }

    fn number(&self) -> Option<f64> {
        let number = str::from_utf8(&self.text).ok()?.parse::<f64>().ok()?;
        (number.is_finite() && !self.partial).then_some(number)
    }

    /// The first character that the other token does not share.
    fn parting(&self, other: &Self) -> Position {
        if self.text.is_empty() {
            return self.gap_start;
        }
        let shared = self.text.iter().zip(&other.text).take_while(|(a, b)| a == b).count();
        let shared = self.text[..shared].utf8_chunks().map(|chunk| chunk.valid().chars().count());
        Position { column: self.start.column + shared.sum::<usize>() as u64, ..self.start }
    }

    /// The first white space that the other token's gap does not share.
    fn gap_parting(&self, other: &Self) -> Position {
        let (gap, other) = (&self.gap, &other.gap);
        if gap.breaks == other.breaks {
            let shared = if gap.tabs == other.tabs { gap.blanks.min(other.blanks) } else { 0 };
            return Position { column: self.start.column - gap.blanks + shared, ..self.start };
        }
        match gap.breaks.min(other.breaks) {
            0 => self.gap_start,
            shared => Position { line: self.gap_start.line + shared, column: 0 },
        }
    }
}

struct Tokens<R> {
    reader: R,
    position: Position,
    token: Token,
}

impl<R: BufRead> Tokens<R> {
    fn new(reader: R) -> Self {
        Self { reader, position: Position::default(), token: Token::default() }
    }

    /// Reads the next gap and token.
    fn advance(&mut self) -> io::Result<()> {
        let Self { reader, position, token } = self;
        let after_piece = token.text.len() == PIECE;
        (token.gap, token.gap_start, token.start) = (Gap::default(), *position, *position);
        token.text.clear();
        loop {
            let block = reader.fill_buf()?;
            let mut taken = 0;
            while taken < block.len() && token.take(block[taken], position) {
                taken += 1;
            }
            let complete = taken < block.len() || block.is_empty();
            reader.consume(taken);
            if complete {
                token.partial = token.text.len() == PIECE || after_piece && token.gap.is_empty();
                return Ok(());
            }
        }
    }
}

#[cfg(test)]
mod tests;
