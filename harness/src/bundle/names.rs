//! Collects the paths that some code mentions, and the names that its `use` items bring in.

use std::collections::HashSet;

use proc_macro2::Delimiter;

use super::tokens::{Item, Kind, Token, after_colons};

pub type Path = Vec<String>;

/// One leaf of a `use` item.
pub struct Import {
    pub path: Path,
    /// The name that it gets, or `*`.
    pub name: String,
    /// Whether it only passes a name on to other modules. Then it is needed only if they ask.
    pub is_reexport: bool,
}

#[derive(Default)]
pub struct Mentions {
    pub paths: HashSet<Path>,
    /// Names after a dot. They can call a trait that the code never names.
    pub methods: HashSet<String>,
    /// Macros that are called with no path.
    pub macros: HashSet<String>,
    pub imports: Vec<Import>,
}

impl Mentions {
    pub fn add(&mut self, tokens: &[Token]) {
        let mut at = 0;
        while let Some(token) = tokens.get(at) {
            let item = (token.is('#') || token.word() == Some("use"))
                .then(|| Item::at(&tokens[at..]))
                .flatten();
            match (item, &token.kind) {
                (Some(item), _)
                    if item.attributes.iter().any(|attribute| attribute.is_test_only()) =>
                {
                    at += item.tokens.len()
                }
                (Some(item), _) if item.keyword == "use" => {
                    self.add_use(&item, false);
                    at += item.tokens.len();
                }
                (_, Kind::Word(_)) => at += self.add_path(&tokens[..at], &tokens[at..]),
                (_, kind) => {
                    if let Kind::Group(_, inner) = kind {
                        self.add(inner);
                    }
                    at += 1;
                }
            }
        }
    }

    /// Returns how many tokens the path takes.
    fn add_path(&mut self, before: &[Token], tokens: &[Token]) -> usize {
        let (path, rest) = split_path(tokens);
        let is_after_dot = matches!(before, [.., other, dot] if dot.is('.') && !other.is('.'));
        if is_after_dot || after_colons(&before[before.len().saturating_sub(2)..]).is_some() {
            self.methods.extend(path);
        } else {
            if let ([name], Some(true)) = (&path[..], rest.first().map(|next| next.is('!'))) {
                self.macros.insert(name.clone());
            }
            self.methods.extend(path.iter().skip(1).cloned());
            self.paths.insert(path);
        }
        tokens.len() - rest.len()
    }

    pub fn add_use(&mut self, item: &Item, is_reexport: bool) {
        self.add_tree(&[], &item.tokens[item.keyword_at + 1..item.tokens.len() - 1], is_reexport);
    }

    fn add_tree(&mut self, prefix: &[String], tokens: &[Token], is_reexport: bool) {
        // `::std` begins outside every module, so its first name must match none of ours.
        let outside = after_colons(tokens).map(|_| String::new());
        let tokens = after_colons(tokens).unwrap_or(tokens);
        let (more, rest) = split_path(if tokens.first().is_some_and(|first| first.is('$')) {
            &tokens[1..]
        } else {
            tokens
        });
        let mut path: Path = prefix.iter().cloned().chain(outside).chain(more).collect();
        let rest = after_colons(rest).unwrap_or(rest);
        if let Some(branches) = rest.first().and_then(|group| group.inside(Delimiter::Brace)) {
            let branches =
                branches.split(|token| token.is(',')).filter(|branch| !branch.is_empty());
            return branches.for_each(|branch| self.add_tree(&path, branch, is_reexport));
        }
        if path.len() > 1 {
            path.pop_if(|last| last == "self");
        }
        let name = match rest {
            [star] if star.is('*') => Some("*"),
            [_as, name] => name.word(),
            _ => path.last().map(String::as_str),
        };
        let name = name.unwrap_or_default().to_owned();
        self.imports.push(Import { path, name, is_reexport });
    }
}

/// Splits `a::b::c` off the start.
pub fn split_path(mut tokens: &[Token]) -> (Path, &[Token]) {
    let mut path = Vec::new();
    let mut next = Some(tokens);
    while let Some(([first], rest)) = next.and_then(|next| next.split_first_chunk()) {
        let Some(word) = first.word() else { break };
        path.push(word.to_owned());
        tokens = rest;
        next = after_colons(rest);
    }
    (path, tokens)
}
