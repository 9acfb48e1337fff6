//! Rust source as a flat list of tokens. Any text has them, also a solver that is half written.

use std::ops::Range;

use anyhow::{Result, ensure};
use rustc_lexer::{LiteralKind, TokenKind};

/// `syn` recurses for each bracket and each operator. Real code stays far below these.
const MOST_BRACKETS: usize = 100;
const MOST_CHAINED: usize = 5000;

#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    /// In bytes.
    pub start: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Word,
    /// One character of punctuation, or `::`.
    Mark,
    Open,
    Close,
    Literal,
    Comment,
    /// A string or a comment that goes on to the end of the text.
    Unclosed,
}

impl<'a> Token<'a> {
    pub fn word(&self) -> Option<&'a str> {
        (self.kind == Kind::Word).then(|| self.text.trim_start_matches("r#"))
    }

    pub fn range(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }
}

/// The tokens of the code, and apart from them the comments.
pub fn read(text: &str) -> (Vec<Token<'_>>, Vec<Token<'_>>) {
    let mut tokens = Vec::new();
    let mut start = if text.starts_with('\u{feff}') { '\u{feff}'.len_utf8() } else { 0 };
    while start < text.len() {
        let token = rustc_lexer::first_token(&text[start..]);
        let end = start + if text[start..].starts_with("::") { 2 } else { token.len };
        tokens.extend(kind_of(token.kind).map(|kind| Token {
            kind,
            text: &text[start..end],
            start,
        }));
        start = end;
    }
    tokens.into_iter().partition(|token| token.kind != Kind::Comment)
}

fn kind_of(kind: TokenKind) -> Option<Kind> {
    use LiteralKind::{ByteStr, RawByteStr, RawStr, Str};
    Some(match kind {
        TokenKind::Whitespace => return None,
        TokenKind::BlockComment { terminated: false } => Kind::Unclosed,
        TokenKind::LineComment | TokenKind::BlockComment { .. } => Kind::Comment,
        TokenKind::Literal {
            kind: Str { terminated: false } | ByteStr { terminated: false },
            ..
        }
        | TokenKind::Literal {
            kind: RawStr { terminated: false, .. } | RawByteStr { terminated: false, .. },
            ..
        } => Kind::Unclosed,
        TokenKind::Literal { .. } | TokenKind::Lifetime { .. } => Kind::Literal,
        TokenKind::Ident | TokenKind::RawIdent => Kind::Word,
        TokenKind::OpenParen | TokenKind::OpenBrace | TokenKind::OpenBracket => Kind::Open,
        TokenKind::CloseParen | TokenKind::CloseBrace | TokenKind::CloseBracket => Kind::Close,
        _ => Kind::Mark,
    })
}

/// The text of the token at this place, or nothing past either end.
pub fn text_at<'a>(tokens: &[Token<'a>], at: usize) -> &'a str {
    tokens.get(at).map_or("", |token| token.text)
}

/// The text of the token that comes this many places before `at`.
pub fn text_before<'a>(tokens: &[Token<'a>], at: usize, places: usize) -> &'a str {
    at.checked_sub(places).map_or("", |at| text_at(tokens, at))
}

/// The tokens that begin in this range of bytes.
pub fn within<'a, 'b>(tokens: &'b [Token<'a>], range: &Range<usize>) -> &'b [Token<'a>] {
    let place = |offset: usize| tokens.partition_point(|token| token.start < offset);
    &tokens[place(range.start)..place(range.end)]
}

/// The place of the bracket that closes the one at `open`.
pub fn closing(tokens: &[Token], open: usize) -> Option<usize> {
    let mut depth = 0;
    (open..tokens.len()).find(|&at| {
        depth +=
            i32::from(tokens[at].kind == Kind::Open) - i32::from(tokens[at].kind == Kind::Close);
        depth == 0
    })
}

/// Whether `name!(…)` begins here.
pub fn is_macro_call(tokens: &[Token], at: usize) -> bool {
    let is_keyword = matches!(tokens[at].text, "if" | "while" | "match" | "return" | "in");
    let has_arguments = tokens.get(at + 2).is_some_and(|token| token.kind == Kind::Open);
    tokens[at].kind == Kind::Word && !is_keyword && text_at(tokens, at + 1) == "!" && has_arguments
}

/// Splits off the attributes at the start, each with its `#[` and `]`.
pub fn attributes<'a, 'b>(mut tokens: &'b [Token<'a>]) -> (Vec<&'b [Token<'a>]>, &'b [Token<'a>]) {
    let mut attributes = Vec::new();
    while text_at(tokens, 0) == "#"
        && let Some(end) = closing(tokens, 1 + usize::from(text_at(tokens, 1) == "!"))
    {
        attributes.push(&tokens[..=end]);
        tokens = &tokens[end + 1..];
    }
    (attributes, tokens)
}

pub fn attribute_name<'a>(attribute: &[Token<'a>]) -> &'a str {
    attribute.iter().filter_map(Token::word).find(|word| *word != "unsafe").unwrap_or_default()
}

pub fn line_of(text: &str, offset: usize) -> usize {
    text[..offset].matches('\n').count() + 1
}

/// Refuses code that could overflow our stack. A chain is a row of tokens such as `!!!x` or `A<A<B>>`.
pub fn check_depth(text: &str, tokens: &[Token]) -> Result<()> {
    #[derive(Clone, Copy, Default)]
    struct Chain {
        /// This count includes the chains around this one.
        length: usize,
        /// After `<` or `|`, a comma may not be its end.
        spans_commas: bool,
    }
    let mut outer = Vec::new();
    let mut chain = Chain::default();
    for (at, token) in tokens.iter().enumerate() {
        chain.length += usize::from(token.kind != Kind::Literal);
        chain.spans_commas |= matches!(token.text, "<" | "|");
        if token.kind == Kind::Open {
            outer.push(chain);
            chain.spans_commas = false;
        } else if token.kind == Kind::Close {
            chain = outer.pop().unwrap_or_default();
        }
        let next = tokens.get(at + 1).unwrap_or(token);
        let goes_on =
            next.kind == Kind::Mark && next.text != "#" || matches!(next.text, "else" | "as");
        let is_arm = token.text == "=" && next.text == ">";
        if token.text == ";"
            || is_arm
            || token.text == "," && !chain.spans_commas
            || token.text == "}" && !goes_on
        {
            chain =
                Chain { length: outer.last().map_or(0, |outer| outer.length), spans_commas: false };
        }
        ensure!(
            outer.len() <= MOST_BRACKETS && chain.length <= MOST_CHAINED,
            "line {}: the code is nested too deep; the limits are {MOST_BRACKETS} brackets, and {MOST_CHAINED} tokens in one expression",
            line_of(text, token.start)
        );
    }
    Ok(())
}
