//! Keeps text from being read as Markdown's markup, with as few backslashes as will do.

use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

use crate::util::text;

/// A formula in TeX, or else what could begin a link, HTML, an entity, code or emphasis.
static MARKUP: LazyLock<Regex> = LazyLock::new(|| {
    let formula = r"\$\$[^`]+?\$\$|\$[^$`]+\$|\\\([^`]+?\\\)";
    Regex::new(&format!(r"({formula})|[\\`*~_&<\]]")).expect("the tests compile it")
});

/// Text on one line.
pub fn line(text: &str) -> String {
    let text = Vec::from_iter(text.split_whitespace()).join(" ").replace(text::is_invisible, "");
    let mut line = MARKUP.replace_all(&text, |found: &Captures| {
        let start = found.get(0).map_or(0, |it| it.start());
        let whole = &found[0];
        let needs_escape = |at: usize| is_markup(&text, start + at);
        match found.get(1) {
            _ if !whole.char_indices().any(|(at, _)| needs_escape(at)) => whole.to_owned(),
            None => format!("\\{whole}"),
            // A backslash would change a formula. Editors that draw formulas know this form.
            Some(_) if whole.starts_with('$') => format!("$`{}`$", whole.trim_matches('$')),
            Some(_) => format!("`{whole}`"),
        }
    });
    // At a line's start, these would begin a heading, a quote, a list or a rule.
    let digits = line.bytes().take_while(u8::is_ascii_digit).count();
    let is_numbered =
        digits > 0 && [".", ")"].contains(&line[digits..].split(' ').next().unwrap_or_default());
    if is_numbered || line.starts_with(['#', '>', '-', '+', '*', '[']) {
        line.to_mut().insert(digits, '\\');
    }
    line.into_owned()
}

fn is_markup(text: &str, at: usize) -> bool {
    let mut rest = text[at..].chars();
    let own = rest.next();
    let next = rest.next().unwrap_or(' ');
    match own {
        Some('`' | '~') => true,
        Some('\\') => next.is_ascii_punctuation(),
        Some('*') => next != ' ',
        Some('_') => !text[..at].ends_with(char::is_alphanumeric),
        Some('&') => next.is_ascii_alphabetic() || next == '#',
        Some('<') => next.is_ascii_alphabetic() || "/!?".contains(next),
        Some(']') => next == '(',
        _ => false,
    }
}

/// A fenced block. Its lines begin with a blank, so that none is taken for one of our headings.
pub fn code(text: &str) -> String {
    if text.trim().is_empty() {
        return String::new();
    }
    let fence = "`".repeat(text.split(|c| c != '`').map(str::len).max().unwrap_or(0) + 3);
    let shown = |line: &str| {
        line.replace('\u{a0}', " ").replace(|c| c != '\t' && text::is_invisible(c), "")
    };
    let lines: String =
        text.trim_matches('\n').lines().map(|line| format!(" {}\n", shown(line))).collect();
    format!(" {fence}\n{lines} {fence}")
}
