//! Finds the text of elements in a page.
//!
//! That is all that we need, so a tokenizer is enough: a full HTML parser would add much to the
//! time that the first build takes.

use std::collections::{BTreeSet, HashMap};

use anyhow::{Context, Result};
use html5gum::{DefaultEmitter, Token, Tokenizer};

use super::table::Span;

/// A token without its attributes, which would take most of the memory.
#[derive(PartialEq)]
pub enum Node {
    Open(Box<[u8]>),
    Close(Box<[u8]>),
    Text(String),
    /// It follows the start of a numbered list that does not count from 1.
    FirstNumber(u32),
    /// It follows the start of a cell that covers more than one place.
    Span(Span),
}

#[derive(Default)]
pub struct Page {
    nodes: Vec<Node>,
    /// Where the first element with each `id` opens.
    ids: HashMap<String, usize>,
    /// What follows `problem-label-` in the classes of `<span>`s.
    pub labels: BTreeSet<String>,
    /// The content of `<meta name="problem-id">`.
    pub number: Option<String>,
    pub asks_password: bool,
    /// Whether `</body>` or `</html>` was seen.
    pub is_whole: bool,
}

impl Page {
    pub fn parse(html: &str) -> Self {
        let mut page = Self::default();
        let mut emitter = DefaultEmitter::default();
        // Otherwise markup inside a script would count as part of the page.
        emitter.naively_switch_states(true);
        for token in Tokenizer::new_with_emitter(html, emitter).flatten() {
            let node = match token {
                Token::StartTag(tag) => {
                    let attribute = |name: &str| {
                        let value = tag.attributes.get(name.as_bytes());
                        value.map_or("", |value| str::from_utf8(value).unwrap_or("").trim())
                    };
                    if !attribute("id").is_empty() {
                        page.ids.entry(attribute("id").to_owned()).or_insert(page.nodes.len());
                    }
                    if attribute("name") == "problem-id" {
                        page.number.get_or_insert(attribute("content").to_owned());
                    }
                    if tag.name[..] == *b"span" {
                        let classes = attribute("class").split_ascii_whitespace();
                        let labels = classes.filter_map(|it| it.strip_prefix("problem-label-"));
                        page.labels.extend(labels.map(String::from));
                    }
                    page.asks_password |= attribute("type") == "password";
                    page.nodes.push(Node::Open(tag.name[..].into()));
                    let span = Span {
                        rows: attribute("rowspan").parse().unwrap_or(1),
                        columns: attribute("colspan").parse().unwrap_or(1),
                    };
                    match attribute("start").parse() {
                        Ok(first) => Node::FirstNumber(first),
                        Err(_) if span != Span::default() => Node::Span(span),
                        Err(_) => continue,
                    }
                }
                Token::EndTag(tag) => {
                    page.is_whole |= matches!(&tag.name[..], b"body" | b"html");
                    Node::Close(tag.name[..].into())
                }
                Token::String(text) => Node::Text(String::from_utf8_lossy(&text).into_owned()),
                _ => continue,
            };
            page.nodes.push(node);
        }
        page
    }

    pub fn has(&self, id: &str) -> bool {
        self.ids.contains_key(id)
    }

    /// What is inside the element with this ID, if there is one.
    pub fn by_id(&self, id: &str) -> Result<Option<&[Node]>> {
        let cut_short = || format!("the page is cut short in #{id}; save it again");
        self.ids
            .get(id)
            .map(|&start| inside(&self.nodes[start..]).with_context(cut_short))
            .transpose()
    }
}

/// What lies between the start tag that `nodes` begins with and its end tag.
fn inside(nodes: &[Node]) -> Option<&[Node]> {
    let Node::Open(name) = nodes.first()? else { return None };
    let mut depth = 0;
    let length = nodes.iter().position(|node| {
        depth += i32::from(matches!(node, Node::Open(other) if other == name));
        depth -= i32::from(matches!(node, Node::Close(other) if other == name));
        depth == 0
    })?;
    Some(&nodes[1..length])
}

/// The text of each `<td>`.
pub fn cells(nodes: &[Node]) -> impl Iterator<Item = String> {
    let starts =
        (0..nodes.len()).filter(|&at| matches!(&nodes[at], Node::Open(name) if **name == *b"td"));
    starts.map(|at| text(inside(&nodes[at..]).unwrap_or(&nodes[at..])))
}

pub fn text(nodes: &[Node]) -> String {
    let parts = nodes.iter().map(|node| match node {
        Node::Text(text) => text,
        Node::Open(name) if **name == *b"br" => "\n",
        _ => "",
    });
    parts.collect()
}
