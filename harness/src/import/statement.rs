//! Writes a page's statement as Markdown, in which the page's text can be neither a link nor HTML.

use anyhow::Result;

use super::html::{Node, Page};
use crate::util::text;

const SECTIONS: [(&str, &str); 5] = [
    ("problem_description", "Problem"),
    ("problem_input", "Input"),
    ("problem_output", "Output"),
    ("problem_limit", "Limits"),
    ("problem_hint", "Hint"),
];
/// A browser that has drawn the formulas saves each one twice: as MathML, and as its TeX.
const HIDDEN: [&[u8]; 3] = [b"script", b"style", b"mjx-assistive-mml"];

/// Each section that has any text, under its heading.
pub fn sections(page: &Page) -> Result<String> {
    let mut all = String::new();
    for (id, heading) in SECTIONS {
        let text = markdown(page.by_id(id)?.unwrap_or_default());
        if !text.is_empty() {
            all += &format!("\n## {heading}\n\n{text}\n");
        }
    }
    Ok(all)
}

fn markdown(nodes: &[Node]) -> String {
    let mut paragraphs = Vec::new();
    let mut text = String::new();
    let (mut is_hidden, mut is_code) = (false, false);
    for node in nodes.iter().chain([&Node::Close(b"p"[..].into())]) {
        let (is_open, name) = match node {
            Node::Text(piece) => {
                text += if is_hidden { "" } else { piece };
                continue;
            }
            Node::Open(name) => (true, &**name),
            Node::Close(name) => (false, &**name),
        };
        match (name, is_open) {
            _ if HIDDEN.contains(&name) => is_hidden = is_open,
            (b"sup", true) => text += "^{",
            (b"sub", true) => text += "_{",
            (b"sup" | b"sub", false) => text += "}",
            (b"img", true) => text += "(image)",
            (b"td" | b"th", false) => text += " | ",
            (b"br", _) if is_code => text += "\n",
            (b"p" | b"li" | b"br" | b"div" | b"tr" | b"pre" | b"blockquote" | b"h3" | b"h4", _) => {
                paragraphs.push(if is_code { code(&text) } else { line(&text) });
                is_code = name == b"pre" && is_open;
                text = if name == b"li" && is_open { "- " } else { "" }.to_owned();
            }
            _ => {}
        }
    }
    paragraphs.retain(|paragraph| !matches!(paragraph.trim(), "" | "-"));
    paragraphs.join("\n\n")
}

fn code(text: &str) -> String {
    let lines = text
        .trim_matches('\n')
        .lines()
        .map(|line| format!("    {}", text::escape(line.replace('\u{a0}', " "))));
    Vec::from_iter(lines).join("\n")
}

/// Text on one line. A blank after `<` or `]` keeps it from being markup, and changes no formula.
pub fn line(text: &str) -> String {
    let text =
        text::escape(Vec::from_iter(text.replace('\u{200b}', "").split_whitespace()).join(" "));
    let mut line = String::from(if text.starts_with(['#', '`', '~', '[']) { "\\" } else { "" });
    for next in text.chars() {
        let is_tag = line.ends_with('<') && (next.is_ascii_alphabetic() || "/!?".contains(next));
        if is_tag || line.ends_with(']') && next == '(' {
            line.push(' ');
        }
        line.push(next);
    }
    line
}
