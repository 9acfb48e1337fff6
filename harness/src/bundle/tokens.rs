//! Rust source as trees of tokens, each with its place in the text. Strings and comments are
//! never taken for code.

use std::ops::Range;

use anyhow::{Result, anyhow, ensure};
use proc_macro2::{Delimiter, LineColumn, Span, TokenStream, TokenTree};

/// Deeper nesting could overflow our stack. Real code stays far below it.
const MAX_DEPTH: usize = 100;

pub struct Token {
    pub kind: Kind,
    /// In bytes.
    pub range: Range<usize>,
}

pub enum Kind {
    Word(String),
    Mark(char),
    Literal,
    Group(Delimiter, Vec<Token>),
}

impl Token {
    pub fn word(&self) -> Option<&str> {
        match &self.kind {
            Kind::Word(word) => Some(word.trim_start_matches("r#")),
            _ => None,
        }
    }

    pub fn is(&self, mark: char) -> bool {
        matches!(self.kind, Kind::Mark(own) if own == mark)
    }

    pub fn inside(&self, delimiter: Delimiter) -> Option<&[Token]> {
        match &self.kind {
            Kind::Group(own, tokens) if *own == delimiter => Some(tokens),
            _ => None,
        }
    }
}

/// What follows a leading `::`.
pub fn after_colons(tokens: &[Token]) -> Option<&[Token]> {
    match tokens {
        [first, second, rest @ ..]
            if first.is(':') && second.is(':') && first.range.end == second.range.start =>
        {
            Some(rest)
        }
        _ => None,
    }
}

/// With `check_syntax`, the tokens must also form a whole file of Rust.
pub fn read(text: &str, check_syntax: bool) -> Result<Vec<Token>> {
    let at = |span: Span, cause: &str| anyhow!("line {}: {cause}", span.start().line);
    let result = text
        .parse::<TokenStream>()
        .map_err(|error| at(error.span(), "a bracket, string or comment is not closed"));
    let result = result.and_then(|stream| {
        let copy = check_syntax.then(|| stream.clone());
        let tokens = convert(stream, &Offsets::of(text), 0)?;
        copy.map(syn::parse2::<syn::File>)
            .transpose()
            .map_err(|error| at(error.span(), &error.to_string()))?;
        Ok(tokens)
    });
    // proc-macro2 would otherwise keep every text that it has seen.
    proc_macro2::extra::invalidate_current_thread_spans();
    result
}

/// Turns a line and a column into a byte offset. `Span::byte_range` does that far more slowly.
struct Offsets {
    /// For each line, the number of characters before it.
    lines: Vec<usize>,
    /// For each character, and for the end, its offset. Empty if the text is ASCII.
    characters: Vec<usize>,
}

impl Offsets {
    fn of(text: &str) -> Self {
        let mut lines = vec![0];
        for line in text.split_inclusive('\n') {
            lines.push(lines[lines.len() - 1] + line.chars().count());
        }
        let offsets = text.char_indices().map(|(offset, _)| offset).chain([text.len()]);
        Self { lines, characters: if text.is_ascii() { Vec::new() } else { offsets.collect() } }
    }

    fn at(&self, place: LineColumn) -> usize {
        let character = self.lines[place.line - 1] + place.column;
        if self.characters.is_empty() { character } else { self.characters[character] }
    }
}

fn convert(stream: TokenStream, offsets: &Offsets, depth: usize) -> Result<Vec<Token>> {
    ensure!(depth < MAX_DEPTH, "brackets are nested more than {MAX_DEPTH} deep");
    let mut tokens = Vec::new();
    for tree in stream {
        let range = offsets.at(tree.span().start())..offsets.at(tree.span().end());
        let kind = match tree {
            TokenTree::Ident(word) => Kind::Word(word.to_string()),
            TokenTree::Punct(mark) => Kind::Mark(mark.as_char()),
            TokenTree::Literal(_) => Kind::Literal,
            TokenTree::Group(group) => {
                let delimiter = group.delimiter();
                let stream = group.stream();
                // Without another owner, the stream is taken apart instead of copied.
                drop(group);
                Kind::Group(delimiter, convert(stream, offsets, depth + 1)?)
            }
        };
        tokens.push(Token { kind, range });
    }
    Ok(tokens)
}

/// An attribute, or a doc comment, which the tokenizer turns into one.
pub struct Attribute<'a> {
    pub content: &'a [Token],
    pub range: Range<usize>,
    pub is_inner: bool,
    /// How many tokens it takes.
    pub length: usize,
}

impl<'a> Attribute<'a> {
    pub fn at(tokens: &'a [Token]) -> Option<Self> {
        let is_inner = tokens.get(1)?.is('!');
        let group = tokens.get(1 + usize::from(is_inner)).filter(|_| tokens[0].is('#'))?;
        let range = tokens[0].range.start..group.range.end;
        Some(Self {
            content: group.inside(Delimiter::Bracket)?,
            range,
            is_inner,
            length: 2 + usize::from(is_inner),
        })
    }

    pub fn name(&self) -> &'a str {
        self.content.first().and_then(Token::word).unwrap_or_default()
    }

    /// `#[test]`, `#[cfg(test)]` or `#[cfg(all(test, …))]`.
    pub fn is_test_only(&self) -> bool {
        let arguments = |tokens: &'a [Token]| {
            tokens.get(1).and_then(|group| group.inside(Delimiter::Parenthesis)).unwrap_or_default()
        };
        let mut condition = arguments(self.content);
        if condition.first().and_then(Token::word) == Some("all") {
            condition = arguments(condition);
        }
        self.name() == "test"
            || self.name() == "cfg"
                && condition.iter().any(|token| matches!(token.word(), Some("test" | "doctest")))
    }
}

/// The start of an item, such as `#[inline] pub const fn name`.
pub struct Item<'a> {
    pub attributes: Vec<Attribute<'a>>,
    pub is_public: bool,
    /// `fn`, `use`, `mod` and so on.
    pub keyword: &'a str,
    /// Where the keyword is among the item's tokens.
    pub keyword_at: usize,
    /// All of the item, attributes included.
    pub tokens: &'a [Token],
}

impl<'a> Item<'a> {
    /// The item that `tokens` begins with, if it begins with one.
    pub fn at(tokens: &'a [Token]) -> Option<Self> {
        let mut at = 0;
        let mut attributes = Vec::new();
        while let Some(attribute) =
            Attribute::at(&tokens[at..]).filter(|attribute| !attribute.is_inner)
        {
            at += attribute.length;
            attributes.push(attribute);
        }
        let word = |at: usize| tokens.get(at).and_then(Token::word);
        let is_public = word(at) == Some("pub");
        if is_public {
            at += 1 + usize::from(tokens.get(at + 1)?.inside(Delimiter::Parenthesis).is_some());
        }
        while matches!(word(at), Some("unsafe" | "async"))
            || word(at)? == "const" && matches!(word(at + 1), Some("fn" | "unsafe" | "async"))
        {
            at += 1;
        }
        let keyword = word(at)?;
        let ends_at_braces = match keyword {
            "use" | "const" | "static" | "type" | "let" => false,
            "fn" | "mod" | "impl" | "trait" | "struct" | "enum" | "union" | "extern"
            | "macro_rules" => true,
            _ => return None,
        };
        let is_end = |token: &Token| {
            token.is(';') || ends_at_braces && token.inside(Delimiter::Brace).is_some()
        };
        // Braces inside `<…>` hold a constant, and more of the item follows.
        let goes_on = |end: usize| {
            tokens
                .get(end + 1)
                .is_some_and(|next| !tokens[end].is(';') && (next.is('>') || next.is(',')))
        };
        let end = (at..tokens.len()).find(|&end| is_end(&tokens[end]) && !goes_on(end))?;
        Some(Self { attributes, is_public, keyword, keyword_at: at, tokens: &tokens[..=end] })
    }

    pub fn name(&self) -> Option<&'a Token> {
        let is_name =
            |token: &&Token| token.word().is_some_and(|word| !matches!(word, "mut" | "fn"));
        self.tokens[self.keyword_at + 1..].iter().find(is_name)
    }

    pub fn has_attribute(&self, name: &str) -> bool {
        self.attributes.iter().any(|attribute| attribute.name() == name)
    }

    pub fn range(&self) -> Range<usize> {
        self.tokens[0].range.start..self.tokens[self.tokens.len() - 1].range.end
    }
}
