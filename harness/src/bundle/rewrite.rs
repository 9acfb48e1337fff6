//! Copies library code so that inside `mod lib` it means what it meant as a crate.

use std::ops::Range;

use super::cfg::Features;
use super::tokens::{Kind, Token, closing, is_macro_call, text_at, text_before};

/// Stands for a line break inside a string until the block is indented. Sources have no CR.
pub const FIXED_BREAK: &str = "\r";
/// An exported macro lands in the solver's own top level, so it gets a name that cannot clash.
pub const MACRO_PREFIX: &str = "__lib_";

/// A piece of a module's text.
#[derive(Clone)]
pub enum Part {
    Code(String),
    /// Code that means exactly what it does under Cargo, and a form that allows the solver more.
    Either {
        exact: &'static str,
        lenient: &'static str,
    },
    /// The name of a macro that is called with no path. An exported one needs a path now.
    MacroCall(String),
    /// The end of an exported macro's definition, by its index in the module.
    AfterExport(usize),
    /// Why this code cannot be bundled.
    Clash(&'static str),
    /// A module inside this one: `pub mod name`, and its index.
    Child(Vec<Part>, usize),
    /// A `use` item: all that stands before its tree, its whole text, and the indices of its leaves.
    Use {
        head: Vec<Part>,
        text: Vec<Part>,
        leaves: Range<usize>,
    },
}

/// One file of the library, and the changes that its text needs.
pub struct Rewriter<'a> {
    pub text: &'a str,
    pub tokens: &'a [Token<'a>],
    /// In order. With no part, the text is left out.
    edits: Vec<(Range<usize>, Option<Part>)>,
}

/// What surrounds a token. Each field is the place at which that ends.
#[derive(Default)]
struct Around {
    any_macro: usize,
    exported_macro: usize,
    condition: usize,
}

impl<'a> Rewriter<'a> {
    pub fn new(
        text: &'a str,
        tokens: &'a [Token<'a>],
        comments: &[Token],
        features: &Features,
    ) -> Self {
        let mut rewriter = Self { text, tokens, edits: Vec::new() };
        let mut around = Around::default();
        let mut comments = comments.iter().peekable();
        for at in 0..=tokens.len() {
            let start = tokens.get(at).map_or(text.len(), |token| token.start);
            while let Some(comment) = comments.next_if(|comment| comment.start < start) {
                // A macro can read a doc comment.
                if is_doc(comment.text) && at >= around.any_macro
                    || comment.text.starts_with("// boj bundle:")
                {
                    rewriter.edits.push((comment.range(), None));
                }
            }
            if at < tokens.len() {
                rewriter.edits.extend(edit(tokens, at, &around, features));
                around.enter(tokens, at);
            }
        }
        rewriter
    }

    /// The text in this range, without the `omitted` ranges in it, which are in order.
    pub fn copy(&self, range: Range<usize>, omitted: &[Range<usize>]) -> Vec<Part> {
        let first = self.edits.partition_point(|(edit, _)| edit.start < range.start);
        let edits = self.edits[first..].iter().take_while(|(edit, _)| edit.end <= range.end);
        let mut edits =
            Vec::from_iter(omitted.iter().map(|range| (range.clone(), None)).chain(edits.cloned()));
        edits.sort_by_key(|(edit, _)| edit.start);
        let mut parts = Vec::new();
        let mut copied = range.start;
        for (edit, part) in edits {
            if edit.start < copied {
                continue;
            }
            let end =
                if part.is_some() { edit.start } else { self.start_with_line(&edit).max(copied) };
            parts.push(Part::Code(self.text[copied..end].to_owned()));
            parts.extend(part);
            copied = edit.end;
        }
        parts.push(Part::Code(self.text[copied..range.end].to_owned()));
        parts
    }

    /// Text that is left out takes its lines with it, if nothing else is on them.
    pub fn start_with_line(&self, range: &Range<usize>) -> usize {
        let before = self.text[..range.start].trim_end_matches([' ', '\t']);
        let is_alone = self.text[range.end..].trim_start_matches([' ', '\t']).starts_with('\n');
        match before.strip_suffix('\n') {
            Some(earlier_lines) if is_alone => earlier_lines.len(),
            _ => range.start,
        }
    }
}

fn is_doc(comment: &str) -> bool {
    let starts = |starts: &[&str]| starts.iter().any(|start| comment.starts_with(start));
    starts(&["///", "//!", "/**", "/*!"]) && !starts(&["////", "/***", "/**/"])
}

impl Around {
    /// The body of an exported macro belongs to the crate that calls it.
    fn is_callers(&self, at: usize) -> bool {
        at < self.exported_macro && at < self.any_macro
    }

    fn enter(&mut self, tokens: &[Token], at: usize) {
        let end_of = |open: usize| closing(tokens, open).map_or(tokens.len(), |close| close + 1);
        let word = tokens[at].text;
        if at >= self.any_macro && is_macro_call(tokens, at) {
            self.any_macro = end_of(at + 2);
        } else if at >= self.any_macro && word == "macro_rules" {
            self.any_macro = end_of(at + 3);
        } else if at >= self.any_macro && word == "macro_export" {
            let definition = (at..tokens.len()).find(|&at| tokens[at].text == "macro_rules");
            self.exported_macro = definition.map_or(0, |at| end_of(at + 3));
        }
        let is_attribute =
            matches!(text_before(tokens, at, 1), "[" | ",") && text_at(tokens, at + 1) == "(";
        if word == "cfg" && is_macro_call(tokens, at) {
            self.condition = end_of(at + 2);
        } else if word == "cfg" && is_attribute {
            self.condition = end_of(at + 1);
        } else if word == "cfg_attr" && is_attribute {
            let has_list = text_at(tokens, at + 3) == "(";
            let has_value = text_at(tokens, at + 3) == "=";
            self.condition =
                if has_list { end_of(at + 3) } else { at + 3 + 2 * usize::from(has_value) };
        }
    }
}

/// The change that begins at this token, if any.
fn edit(
    tokens: &[Token],
    at: usize,
    around: &Around,
    features: &Features,
) -> Option<(Range<usize>, Option<Part>)> {
    let token = tokens[at];
    let up_to = |last: usize| token.start..tokens[last].range().end;
    let code = |text: &str| Some(Part::Code(text.to_owned()));
    let before = text_before(tokens, at, 1);
    let after = text_at(tokens, at + 1);
    let is_callers = around.is_callers(at);

    if at < around.condition
        && let Some((value, length)) = features.option(&tokens[at..])
    {
        let clash =
            Part::Clash("an exported macro tests a default feature, which its caller may lack");
        let part = match (value, is_callers) {
            (true, true) => Some(clash),
            (true, false) => code("all()"),
            (false, _) => code("any()"),
        };
        return Some((up_to(at + length - 1), part));
    }
    let part = match token.text {
        "crate" => Some(crate_in_block(tokens, at, around)?),
        "module_path" if after == "!" && !is_callers => {
            Some(Part::Clash("`module_path!` gives another path inside a solver"))
        }
        "#" if at >= around.any_macro => {
            let open = at + 1 + usize::from(after == "!");
            let is_doc = text_at(tokens, open + 1) == "doc";
            return is_doc.then(|| Some((up_to(closing(tokens, open)?), None)))?;
        }
        "(" if before == "macro_export" => return Some((up_to(closing(tokens, at)?), None)),
        name if is_macro_call(tokens, at) && !matches!(before, "::" | "$") => {
            Some(Part::MacroCall(name.to_owned()))
        }
        text if token.kind == Kind::Literal && text.contains('\n') => {
            code(&text.replace('\n', FIXED_BREAK))
        }
        _ => return None,
    };
    Some((token.range(), part))
}

/// What this `crate` must become, if it names the library.
fn crate_in_block(tokens: &[Token], at: usize, around: &Around) -> Option<Part> {
    let moved = Part::Code("crate::lib".to_owned());
    let is_visibility = text_before(tokens, at, 2) == "pub";
    match (text_before(tokens, at, 1), text_at(tokens, at + 1)) {
        ("$", _) => Some(moved),
        ("(", ")") if is_visibility && !around.is_callers(at) => {
            Some(Part::Either { exact: "in crate::lib", lenient: "crate" })
        }
        (_, "::" | "as") if around.is_callers(at) => {
            Some(Part::Either { exact: "crate", lenient: "crate::lib" })
        }
        (_, "::" | "as") => Some(moved),
        _ => None,
    }
}

/// The range of bytes that these tokens cover.
pub fn range_of(tokens: &[Token]) -> Range<usize> {
    tokens.first().map_or(0, |first| first.start)..tokens.last().map_or(0, |last| last.range().end)
}
