//! Collects the names that some code mentions, and those that a `use` item brings in.

use std::collections::HashSet;

use syn::UseTree;
use syn::ext::IdentExt;

use super::tokens::{Kind, Token, is_macro_call, text_at, text_before};

/// A name in some code, by the way in which it is used.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Mention {
    /// After a dot, or anywhere else. It can call a trait that the code never names.
    Member(String),
    /// Anywhere but after a dot.
    Word(String),
    /// Before `::`.
    Prefix(String),
    /// In a `use` that may lead into the library.
    Imported(String),
    /// Before `!`.
    Macro(String),
}

/// One leaf of a `use` item.
pub struct Import {
    /// For `::std`, it begins with an empty name.
    pub path: Vec<String>,
    /// The name that it gets, or `*`.
    pub name: String,
    pub is_public: bool,
}

impl Mention {
    /// The wider kind of mention that this one is too.
    pub fn weaker(self) -> Option<Self> {
        match self {
            Self::Imported(name) => Some(Self::Prefix(name)),
            Self::Prefix(name) | Self::Macro(name) => Some(Self::Word(name)),
            Self::Word(name) => Some(Self::Member(name)),
            Self::Member(_) => None,
        }
    }
}

impl Import {
    pub fn is_standard(&self) -> bool {
        self.path.first().is_none_or(|first| is_standard_crate(first))
    }
}

fn is_standard_crate(name: &str) -> bool {
    matches!(name, "" | "std" | "core" | "alloc")
}

pub fn mentions(tokens: &[Token]) -> HashSet<Mention> {
    let mut mentions = HashSet::new();
    let mut is_in_use = false;
    for (at, token) in tokens.iter().enumerate() {
        if token.kind == Kind::Literal {
            mentions.extend(names_in_braces(token.text).map(|name| Mention::Word(name.into())));
        }
        is_in_use &= token.text != ";";
        let Some(word) = token.word().map(String::from) else { continue };
        let is_defined =
            matches!(text_before(tokens, at, 1), "fn" | "const" | "struct" | "enum" | "trait");
        if is_defined && text_before(tokens, at, 2) != "*" && text_before(tokens, at, 2) != "raw" {
            continue;
        }
        let is_after_dot = text_before(tokens, at, 1) == "." && text_before(tokens, at, 2) != ".";
        mentions.insert(match text_at(tokens, at + 1) {
            _ if is_after_dot => Mention::Member(word),
            _ if is_in_use => Mention::Imported(word),
            _ if is_macro_call(tokens, at) => Mention::Macro(word),
            "::" => Mention::Prefix(word),
            _ => Mention::Word(word),
        });
        is_in_use |= token.text == "use" && !is_standard_crate(text_at(tokens, at + 1));
    }
    mentions
}

/// A format string can name a constant: `"{MOD}"` or `"{:WIDTH$}"`.
fn names_in_braces(text: &str) -> impl Iterator<Item = &str> {
    let braces = text.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
    let names = braces.flat_map(|inner| inner.split(|c: char| !c.is_alphanumeric() && c != '_'));
    names.map(|name| name.trim_start_matches(|c: char| c.is_ascii_digit()))
}

pub fn imports(item: &syn::ItemUse) -> Vec<Import> {
    let is_public = !matches!(item.vis, syn::Visibility::Inherited);
    let start = Vec::from_iter(item.leading_colon.map(|_| String::new()));
    let leaves = leaves(&item.tree, &start).into_iter();
    leaves.map(|(path, name)| Import { path, name, is_public }).collect()
}

fn leaves(tree: &UseTree, prefix: &[String]) -> Vec<(Vec<String>, String)> {
    let joined = |name: &syn::Ident| match name == "self" && !prefix.is_empty() {
        true => prefix.to_vec(),
        false => [prefix, &[name.unraw().to_string()]].concat(),
    };
    match tree {
        UseTree::Path(step) => leaves(&step.tree, &joined(&step.ident)),
        UseTree::Group(group) => group.items.iter().flat_map(|tree| leaves(tree, prefix)).collect(),
        UseTree::Glob(_) => vec![(prefix.to_vec(), "*".to_owned())],
        UseTree::Rename(leaf) => vec![(joined(&leaf.ident), leaf.rename.unraw().to_string())],
        UseTree::Name(leaf) => {
            let path = joined(&leaf.ident);
            vec![(path.clone(), path.last().cloned().unwrap_or_default())]
        }
    }
}
