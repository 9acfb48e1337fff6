//! Compares an output with the answer, token by token, in constant memory.

use std::io::{self, BufRead};

use crate::judge::excerpt::Position;

/// A longer token is read in pieces, with no gap between them.
const PIECE: usize = 4096;
/// Of the lines between two tokens that end in blanks, only this many are compared.
const MAX_ENDS: usize = 4096;

#[derive(Debug, PartialEq)]
pub enum Comparison {
    /// Equal but for one blank at a line's end, CRLF, and white space at the very end.
    Same,
    /// Also, some line ends in at least two blanks fewer than the answer's.
    FewerBlanks,
    /// Also, somewhere, a single space stands for a line break or the reverse.
    Rewrapped,
    /// The same tokens, spaced otherwise.
    Spacing(Difference),
    /// The same tokens, but a line ends in at least two blanks more than the answer's.
    Padded(Difference),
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
    answer: &mut dyn BufRead,
    output: &mut dyn BufRead,
    tolerance: Option<f64>,
) -> io::Result<Comparison> {
    let mut answer = Tokens::new(answer);
    let mut output = Tokens::new(output);
    let mut result = Comparison::Same;
    let mut first = true;
    loop {
        answer.advance()?;
        output.advance()?;
        let a = &answer.token;
        let b = &output.token;
        if a.text.is_empty() && b.text.is_empty() {
            return Ok(result);
        }
        if !a.matches(b, tolerance) || !first && a.gap.is_empty() != b.gap.is_empty() {
            return Ok(Comparison::Wrong(difference(a, b, Token::parting)));
        }
        if a.gap != b.gap && !matches!(result, Comparison::Spacing(_) | Comparison::Padded(_)) {
            // Before the first token, no white space can stand for another.
            let may_rewrap = !first && a.gap.is_single() && b.gap.is_single();
            if a.gap.shape() == b.gap.shape() {
                result = compare_line_ends(a, b, result);
            } else if may_rewrap {
                result = compare_line_ends(a, b, Comparison::Rewrapped);
            } else {
                result = Comparison::Spacing(difference(a, b, Token::gap_parting));
            }
        }
        first = false;
    }
}

/// The result after two gaps that may differ in the blanks at their line ends.
fn compare_line_ends(answer: &Token, output: &Token, so_far: Comparison) -> Comparison {
    if let Some(line) = output.gap.first_longer_end(&answer.gap) {
        let allowed = answer.gap.end(line);
        return Comparison::Padded(Difference {
            in_answer: answer.line_end(line, allowed),
            in_output: output.line_end(line, allowed),
            ..difference(answer, output, Token::gap_parting)
        });
    }
    let has_fewer_blanks = answer.gap.first_longer_end(&output.gap).is_some();
    if so_far == Comparison::Same && has_fewer_blanks { Comparison::FewerBlanks } else { so_far }
}

/// Whether two numbers match within an absolute or relative error.
pub fn is_close(expected: f64, found: f64, tolerance: f64) -> bool {
    // EPSILON admits an error of exactly the tolerance, which binary cannot always hold.
    (expected - found).abs() <= (tolerance + f64::EPSILON) * expected.abs().max(1.0)
}

/// The token's value, if it is a finite number.
pub fn number(token: &[u8]) -> Option<f64> {
    str::from_utf8(token).ok()?.parse::<f64>().ok().filter(|number| number.is_finite())
}

/// Calls `each` with every token. A very long token comes in pieces.
pub fn for_each_token(text: &mut dyn BufRead, each: &mut dyn FnMut(&[u8])) -> io::Result<()> {
    let mut tokens = Tokens::new(text);
    loop {
        tokens.advance()?;
        if tokens.token.text.is_empty() {
            return Ok(());
        }
        each(&tokens.token.text);
    }
}

fn difference(a: &Token, b: &Token, parting: fn(&Token, &Token) -> Position) -> Difference {
    let expected = a.text.clone();
    let found = b.text.clone();
    Difference { in_answer: parting(a, b), in_output: parting(b, a), expected, found }
}

/// The white space before a token.
#[derive(Default, PartialEq)]
struct Gap {
    breaks: u64,
    /// How many blanks follow the last line break.
    blanks: u64,
    /// A hash of those blanks, which is 0 if all are spaces.
    tabs: u64,
    /// Each line of the gap that ends in blanks, counted from 0, with the number of those.
    ends: Vec<(u64, u64)>,
    /// Whether the last byte was a CR, which is no blank if an LF follows.
    after_return: bool,
}

impl Gap {
    /// All but the blanks at line ends.
    fn shape(&self) -> [u64; 3] {
        [self.breaks, self.blanks, self.tabs]
    }

    /// The number of blanks that this line ends in.
    fn end(&self, line: u64) -> u64 {
        self.ends.binary_search_by_key(&line, |end| end.0).map_or(0, |at| self.ends[at].1)
    }

    /// The first line that ends in at least two blanks more than the other gap's.
    fn first_longer_end(&self, other: &Self) -> Option<u64> {
        self.ends.iter().find(|&&(line, blanks)| blanks >= other.end(line) + 2).map(|end| end.0)
    }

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
            let gap = &mut self.gap;
            let blanks = gap.blanks - u64::from(gap.after_return);
            if blanks > 0 && gap.ends.len() < MAX_ENDS {
                gap.ends.push((gap.breaks, blanks));
            }
            gap.breaks += 1;
            gap.blanks = 0;
            gap.tabs = 0;
        } else {
            self.gap.blanks += 1;
            self.gap.tabs = self.gap.tabs.wrapping_mul(131).wrapping_add(u64::from(byte ^ b' '));
        }
        self.gap.after_return = byte == b'\r';
        true
    }

    fn matches(&self, output: &Self, tolerance: Option<f64>) -> bool {
        let close = || Some(is_close(self.number()?, output.number()?, tolerance?));
        self.text == output.text || close() == Some(true)
    }

    fn number(&self) -> Option<f64> {
        if self.partial { None } else { number(&self.text) }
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

    /// The place `blanks` after the last visible character of one of the gap's lines.
    fn line_end(&self, line: u64, blanks: u64) -> Position {
        let column = if line == 0 { self.gap_start.column } else { 0 };
        Position { line: self.gap_start.line + line, column: column + blanks }
    }

    /// The first white space that the other token's gap does not share.
    fn gap_parting(&self, other: &Self) -> Position {
        let gap = &self.gap;
        let other = &other.gap;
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

struct Tokens<'a> {
    reader: &'a mut dyn BufRead,
    position: Position,
    token: Token,
}

impl<'a> Tokens<'a> {
    fn new(reader: &'a mut dyn BufRead) -> Self {
        Self { reader, position: Position::default(), token: Token::default() }
    }

    /// Reads the next gap and token.
    fn advance(&mut self) -> io::Result<()> {
        let Self { reader, position, token } = self;
        let after_piece = token.text.len() == PIECE;
        token.gap_start = *position;
        token.start = *position;
        token.gap.ends.clear();
        token.gap = Gap { ends: std::mem::take(&mut token.gap.ends), ..Gap::default() };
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
