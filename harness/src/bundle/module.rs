//! One module of the library: its text, what it defines and what it mentions.

use std::collections::HashSet;

use proc_macro2::Delimiter;

use super::names::{self, Mentions};
use super::rewrite::{Copier, MACRO_PREFIX, Part};
use super::tokens::{self, Item, Token};

#[derive(Default)]
pub struct Module {
    pub name: String,
    pub parent: Option<usize>,
    pub parts: Vec<Part>,
    pub mentions: Mentions,
    /// The names of its items, apart from modules and exported macros.
    pub defines: HashSet<String>,
    pub local_macros: HashSet<String>,
    pub exported_macros: Vec<String>,
    /// Each trait's name, with the names of its methods and constants.
    pub traits: Vec<(String, HashSet<String>)>,
    /// For each `impl`, the paths of its trait and its type.
    pub impls: Vec<Vec<names::Path>>,
    /// Whether it calls a macro among its items, which may define any name.
    pub has_macro_items: bool,
}

impl Module {
    pub fn exports_macro(&self, name: &str) -> bool {
        self.exported_macros.iter().any(|own| own == name)
    }

    pub fn add_item(&mut self, item: &Item, copier: &mut Copier) {
        let name = item.name().and_then(Token::word).unwrap_or_default().to_owned();
        if item.keyword == "use" {
            let first = self.mentions.imports.len();
            self.mentions.add_use(item, item.is_public);
            let head = copier.text_of(&item.tokens[..=item.keyword_at]);
            let text = copier.text_of(item.tokens);
            return copier.replace(
                item.range(),
                Part::Use { head, text, leaves: first..self.mentions.imports.len() },
            );
        }
        self.mentions.add(item.tokens);
        let last = item.tokens.len() - 1;
        let before_last = &item.tokens[item.keyword_at + 1..item.tokens.len() - 1];
        match (item.keyword, item.name()) {
            ("macro_rules", Some(token)) if item.has_attribute("macro_export") => {
                let head = copier
                    .text_of(&item.tokens[..item.keyword_at + 2])
                    .replace("(local_inner_macros)", "");
                copier.replace(
                    item.range().start..token.range.end,
                    Part::Code(format!("{head} {MACRO_PREFIX}{name}")),
                );
                self.exported_macros.push(name);
                return copier.copy(&item.tokens[item.keyword_at + 3..], true);
            }
            ("macro_rules", _) => _ = self.local_macros.insert(name.clone()),
            ("trait", _) => {
                let inner = item.tokens[last].inside(Delimiter::Brace).unwrap_or_default();
                let names =
                    inner.windows(2).filter(|pair| matches!(pair[0].word(), Some("fn" | "const")));
                self.traits.push((
                    name.clone(),
                    names.filter_map(|pair| pair[1].word().map(String::from)).collect(),
                ));
            }
            ("impl", _) => self.impls.push(outer_paths(before_last)),
            ("extern", _) => self.has_macro_items = true,
            _ => {}
        }
        if item.keyword != "impl" {
            self.defines.insert(name);
        }
        copier.copy(item.tokens, false);
    }
}

/// The paths in an `impl`'s heading that are outside all `<…>`.
fn outer_paths(mut tokens: &[Token]) -> Vec<names::Path> {
    let mut paths = Vec::new();
    let mut depth = 0;
    let mut after_dash = false;
    while let [first, rest @ ..] = tokens {
        tokens = rest;
        depth = depth + i32::from(first.is('<')) - i32::from(first.is('>') && !after_dash);
        after_dash = first.is('-');
        match first.word().filter(|_| depth == 0) {
            Some("where") => break,
            Some(word) => {
                let (more, rest) =
                    tokens::after_colons(rest).map_or((Vec::new(), rest), names::split_path);
                paths.push([vec![word.to_owned()], more].concat());
                tokens = rest;
            }
            None => {}
        }
    }
    paths
}
