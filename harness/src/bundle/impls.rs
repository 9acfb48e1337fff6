//! Finds each `impl` in some tokens, also inside a function or a macro. No path leads to one.

use super::tokens::{Token, closing, is_macro_call, text_at, text_before};

/// Names that macro calls often have, and never define.
const NOT_NEW: [&str; 10] =
    ["Self", "Clone", "Copy", "Debug", "Default", "Eq", "Hash", "Ord", "PartialEq", "PartialOrd"];

/// The heading of an `impl`, or a macro call that may make one.
#[derive(Default)]
pub struct Impl {
    /// The words that may be its trait or its types.
    pub words: Vec<String>,
    /// Those that surely are, and have no path before them.
    pub plain_words: Vec<String>,
    /// The macro, if this is a call.
    pub by_macro: Option<String>,
}

pub fn words(tokens: &[Token]) -> Vec<String> {
    tokens.iter().filter_map(Token::word).map(String::from).collect()
}

/// Leaves out `impl Trait` as the type of an argument or a result.
pub fn headings(tokens: &[Token]) -> Vec<Impl> {
    let is_item = |&at: &usize| {
        let is_type =
            matches!(text_before(tokens, at, 1), ":" | ">" | "&" | "<" | "mut" | "," | "=");
        tokens[at].text == "impl" && !is_type
    };
    (0..tokens.len()).filter(is_item).map(|at| heading(&tokens[at + 1..])).collect()
}

/// Reads what follows `impl`: `<T: Bound> Trait for Type<T> where … {`.
fn heading(tokens: &[Token]) -> Impl {
    let mut found = Impl::default();
    let mut is_in_bounds = text_at(tokens, 0) == "<";
    let mut depth = 0;
    for (at, token) in tokens.iter().enumerate() {
        let before = text_before(tokens, at, 1);
        depth += i32::from(token.text == "<") - i32::from(token.text == ">" && before != "-");
        is_in_bounds &= depth > 0;
        if token.text == "where" || token.text == "{" && depth <= 0 {
            break;
        }
        // In `Add<Output = T>`, `Output` names no type.
        if let Some(word) = token.word()
            && !is_in_bounds
            && text_at(tokens, at + 1) != "="
        {
            found.words.push(word.to_owned());
            if !matches!(before, "::" | "$") {
                found.plain_words.push(word.to_owned());
            }
        }
    }
    found
}

/// The macro calls that are not inside a function.
pub fn item_calls(tokens: &[Token]) -> Vec<Impl> {
    let mut calls = Vec::new();
    let mut at = 0;
    while at < tokens.len() {
        if tokens[at].text == "fn" && text_at(tokens, at + 1) != "(" {
            let ends_heading = |token: &Token| matches!(token.text, "{" | ";");
            let body = tokens[at..].iter().position(ends_heading).map(|place| at + place);
            at = body.and_then(|body| closing(tokens, body)).unwrap_or(at);
        } else if is_macro_call(tokens, at) {
            let name = tokens[at].word().map(String::from);
            let end = closing(tokens, at + 2).unwrap_or(at + 2);
            calls.push(Impl {
                words: words(&tokens[at + 2..end]),
                plain_words: Vec::new(),
                by_macro: name,
            });
            at = end;
        }
        at += 1;
    }
    calls
}

/// The types and traits that are defined anywhere in these tokens. For `struct $name`, it is `name`.
pub fn defined_types(tokens: &[Token]) -> Vec<String> {
    let is_keyword = |&at: &usize| matches!(tokens[at].text, "struct" | "enum" | "union" | "trait");
    let name = |at: usize| tokens[at + 1..].iter().take(2).find_map(Token::word).map(String::from);
    (0..tokens.len()).filter(is_keyword).filter_map(name).collect()
}

/// The arguments of a macro call that may be the names of new types.
pub fn name_arguments(tokens: &[Token]) -> Vec<String> {
    let is_name = |&at: &usize| {
        let stands_alone =
            !matches!(text_before(tokens, at, 1), "::" | "<" | ":" | "+" | "=" | "&");
        stands_alone
            && tokens[at].text.starts_with(char::is_uppercase)
            && !NOT_NEW.contains(&tokens[at].text)
    };
    (0..tokens.len()).filter(is_name).map(|at| tokens[at].text.to_owned()).collect()
}
