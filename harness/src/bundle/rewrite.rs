//! Copies library code for use inside `mod lib`: `crate::` becomes `crate::lib::`, and doc comments
//! and tests are left out.

use std::ops::Range;

use super::tokens::{Attribute, Item, Kind, Token, after_colons};

/// Stands for a line break inside a string until the block is indented. Sources have no CR.
pub const FIXED_BREAK: &str = "\r";
/// An exported macro lands in the solver's own top level, so it gets a name that cannot clash.
pub const MACRO_PREFIX: &str = "__lib_";

/// A piece of a module's text.
pub enum Part {
    Code(String),
    /// The name of a macro that is called with no path. An exported one needs a path now.
    MacroCall(String),
    /// A module inside this one: `pub mod name`, and its index.
    Child(String, usize),
    /// A `use` item: all that stands before its tree, its whole text, and the indices of its leaves.
    Use {
        head: String,
        text: String,
        leaves: Range<usize>,
    },
}

pub struct Copier<'a> {
    text: &'a str,
    /// How far the text has been copied or left out.
    at: usize,
    /// A line break and the indentation of the module that is being copied.
    line_start: String,
    pub parts: Vec<Part>,
}

impl<'a> Copier<'a> {
    pub fn new(text: &'a str, at: usize, indentation: &str) -> Self {
        Self { text, at, line_start: format!("\n{indentation}"), parts: Vec::new() }
    }

    fn push(&mut self, code: &str) {
        match self.parts.last_mut() {
            Some(Part::Code(last)) => last.push_str(code),
            _ => self.parts.push(Part::Code(code.to_owned())),
        }
    }

    pub fn copy_to(&mut self, end: usize) {
        if end > self.at {
            self.push(&self.text[self.at..end].replace(&self.line_start, "\n"));
            self.at = end;
        }
    }

    /// Puts `part` in the place of some text.
    pub fn replace(&mut self, range: Range<usize>, part: Part) {
        self.copy_to(range.start);
        match part {
            Part::Code(code) => self.push(&code),
            part => self.parts.push(part),
        }
        self.at = range.end;
    }

    /// Leaves out some text, together with its lines if nothing else is on them.
    pub fn skip(&mut self, range: Range<usize>) {
        let before = self.text[..range.start].trim_end_matches([' ', '\t']);
        let is_alone = self.text[range.end..].trim_start_matches([' ', '\t']).starts_with('\n');
        self.copy_to(before.strip_suffix('\n').filter(|_| is_alone).map_or(range.start, str::len));
        self.at = self.at.max(range.end);
    }

    /// Inside a macro's definition or call, only real doc comments and `crate::` are touched.
    pub fn copy(&mut self, tokens: &[Token], is_in_macro: bool) {
        let mut at = 0;
        while let Some(token) = tokens.get(at) {
            if let Some(attribute) = Attribute::at(&tokens[at..]) {
                let item = Item::at(&tokens[at..]).filter(|_| !is_in_macro);
                if let Some(item) =
                    item.filter(|item| item.attributes.iter().any(Attribute::is_test_only))
                {
                    self.skip(item.range());
                    at += item.tokens.len();
                    continue;
                }
                let is_comment = self.text[attribute.range.clone()].starts_with('/');
                if is_comment || !is_in_macro && attribute.name() == "doc" {
                    self.skip(attribute.range);
                    at += attribute.length;
                    continue;
                }
            }
            let before = &tokens[at.saturating_sub(2)..at];
            let after = &tokens[at + 1..];
            match &token.kind {
                Kind::Word(word) if word == "crate" && after_colons(after).is_some() => {
                    self.replace(token.range.clone(), Part::Code("crate::lib".to_owned()));
                }
                Kind::Word(word)
                    if is_call(after)
                        && after_colons(before).is_none()
                        && !before.last().is_some_and(|last| last.is('$')) =>
                {
                    self.replace(token.range.clone(), Part::MacroCall(word.clone()));
                }
                Kind::Literal if self.text[token.range.clone()].contains('\n') => {
                    let literal = self.text[token.range.clone()].replace('\n', FIXED_BREAK);
                    self.replace(token.range.clone(), Part::Code(literal));
                }
                Kind::Group(_, inner) => {
                    self.copy(inner, is_in_macro || before.iter().any(|mark| mark.is('!')))
                }
                _ => {}
            }
            at += 1;
        }
    }

    /// The copy of a few tokens as plain text.
    pub fn text_of(&self, tokens: &[Token]) -> String {
        let (Some(first), Some(last)) = (tokens.first(), tokens.last()) else {
            return String::new();
        };
        let mut copier = Copier::new(self.text, first.range.start, &self.line_start[1..]);
        copier.copy(tokens, false);
        copier.copy_to(last.range.end);
        let texts = copier.parts.iter().map(|part| match part {
            Part::Code(text) | Part::MacroCall(text) => text,
            _ => "",
        });
        texts.collect::<String>().trim_start().to_owned()
    }
}

fn is_call(after_name: &[Token]) -> bool {
    matches!(after_name, [bang, Token { kind: Kind::Group(..), .. }, ..] if bang.is('!'))
}
