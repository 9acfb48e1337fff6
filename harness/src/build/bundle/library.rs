//! Reads `crates/lib` into a tree of modules, each with what it defines and what it mentions.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use proc_macro2::Delimiter;
use xxhash_rust::xxh3::xxh3_64;

use super::names::{self, Mentions};
use super::rewrite::{Copier, MACRO_PREFIX, Part};
use super::tokens::{self, Attribute, Item, Token};
use crate::util::files::{self, Existing};
use crate::util::text::{self, display_path};
use crate::workspace::{Workspace, manifest};

pub const ROOT: usize = 0;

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

pub struct Library {
    /// The root first, and every module before those inside it.
    pub modules: Vec<Module>,
    /// Digests of the files whose syntax has been checked. That check is the slow part.
    checked: Vec<String>,
}

/// Where a module's code is.
struct Place<'a> {
    text: &'a str,
    file: &'a Path,
    /// Where the files of the modules inside it are.
    folder: PathBuf,
    /// What `#[path]` is relative to.
    base: PathBuf,
}

impl Library {
    pub fn read(workspace: &Workspace) -> Result<Self> {
        let (folder, memo) = (workspace.library_folder(), workspace.cache_folder().join("library"));
        let path = folder.join("Cargo.toml");
        let document = manifest::parse(&path)?;
        let targets = document
            .get("target")
            .and_then(|item| item.as_table_like())
            .into_iter()
            .flat_map(|table| table.iter());
        let tables = targets
            .map(|(_, target)| target)
            .chain([document.as_item()])
            .filter_map(|item| item.get("dependencies")?.as_table_like());
        let crates = text::some_of(
            tables.flat_map(|table| table.iter()).map(|(name, _)| text::escape(name)),
        );
        ensure!(
            crates.is_empty(),
            "{} depends on {crates}, but BOJ has no crates; only dev-dependencies are allowed",
            display_path(&path)
        );

        let stored = std::fs::read_to_string(&memo).unwrap_or_default();
        let mut library = Self { modules: vec![Module::default()], checked: Vec::new() };
        let root = folder
            .join(manifest::lookup_text(&document, "lib.path").unwrap_or("src/lib.rs".to_owned()));
        library.read_file(ROOT, &root, root.parent().unwrap_or(&folder).to_owned(), &stored)?;
        let checked = library.checked.join("\n");
        if checked != stored {
            _ = files::write(&memo, checked.as_bytes(), Existing::Replace);
        }
        Ok(library)
    }

    fn read_file(
        &mut self,
        index: usize,
        file: &Path,
        folder: PathBuf,
        checked_before: &str,
    ) -> Result<()> {
        let depth =
            std::iter::successors(Some(index), |&module| self.modules[module].parent).count();
        ensure!(
            depth < 32,
            "{} is a module inside itself, or is nested too deep",
            display_path(file)
        );
        let text = String::from_utf8(files::read(file)?)
            .ok()
            .with_context(|| format!("{} is not UTF-8 text", display_path(file)))?;
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        let digest = format!("{:016x}", xxh3_64(text.as_bytes()));
        let tokens = tokens::read(&text, !checked_before.contains(&digest));
        let tokens = tokens.with_context(|| format!("{} does not parse", display_path(file)))?;
        self.checked.push(digest);
        let place =
            Place { text: &text, file, folder, base: file.parent().unwrap_or(file).to_owned() };
        self.read_items(
            index,
            &tokens,
            Copier::new(&text, 0, ""),
            text.len(),
            &place,
            checked_before,
        )
    }

    /// Reads a module's items, whose text ends at `end`.
    fn read_items(
        &mut self,
        index: usize,
        mut tokens: &[Token],
        mut copier: Copier,
        end: usize,
        place: &Place,
        checked: &str,
    ) -> Result<()> {
        while !tokens.is_empty() {
            let length = if let Some(attribute) =
                Attribute::at(tokens).filter(|attribute| attribute.is_inner)
            {
                if attribute.is_test_only() {
                    return Ok(());
                }
                // The others are for a whole crate, or would turn a warning into an error.
                if !matches!(attribute.name(), "allow" | "cfg" | "macro_use") {
                    copier.skip(attribute.range);
                }
                attribute.length
            } else if let Some(item) = Item::at(tokens) {
                match item.keyword {
                    _ if item.attributes.iter().any(Attribute::is_test_only) => {
                        copier.skip(item.range())
                    }
                    "mod" => self.read_child(index, &item, &mut copier, place, checked)?,
                    _ => self.modules[index].add_item(&item, &mut copier),
                }
                item.tokens.len()
            } else {
                let is_end =
                    |token: &Token| token.is(';') || token.inside(Delimiter::Brace).is_some();
                let call =
                    &tokens[..tokens.iter().position(is_end).map_or(tokens.len(), |end| end + 1)];
                self.modules[index].has_macro_items = true;
                self.modules[index].mentions.add(call);
                copier.copy(call, false);
                call.len()
            };
            tokens = &tokens[length..];
        }
        copier.copy_to(end);
        self.modules[index].parts = copier.parts;
        Ok(())
    }

    fn read_child(
        &mut self,
        parent: usize,
        item: &Item,
        copier: &mut Copier,
        place: &Place,
        checked: &str,
    ) -> Result<()> {
        let name = item.name().and_then(Token::word).unwrap_or_default();
        let (index, last) = (self.modules.len(), &item.tokens[item.tokens.len() - 1]);
        self.modules.push(Module {
            name: name.to_owned(),
            parent: Some(parent),
            ..Module::default()
        });
        let path = item.attributes.iter().find(|attribute| attribute.name() == "path");
        let mut head = copier.text_of(&item.tokens[..item.tokens.len() - 1]);
        if let Some(path) = path {
            head = head.replace(&place.text[path.range.clone()], "").trim_start().to_owned();
        }
        copier.replace(item.range(), Part::Child(head, index));

        let path = path.and_then(|path| {
            Some(place.base.join(place.text[path.content.last()?.range.clone()].trim_matches('"')))
        });
        let folder = place.folder.join(name);
        if let Some(inner) = last.inside(Delimiter::Brace) {
            let line =
                inner.first().and_then(|first| place.text[..first.range.start].rsplit_once('\n'));
            let indentation = line
                .map(|(_, start)| start)
                .filter(|start| start.trim().is_empty())
                .unwrap_or_default();
            let (copier, folder) = (
                Copier::new(place.text, last.range.start + 1, indentation),
                path.unwrap_or(folder),
            );
            let place = Place { base: folder.clone(), folder, ..*place };
            return self.read_items(index, inner, copier, last.range.end - 1, &place, checked);
        }
        match (path, [place.folder.join(format!("{name}.rs")), folder.join("mod.rs")]) {
            (Some(file), _) => {
                self.read_file(index, &file, file.parent().unwrap_or(&file).to_owned(), checked)
            }
            (None, [file, _] | [_, file]) if file.is_file() => {
                self.read_file(index, &file, folder, checked)
            }
            (None, [file, _]) => bail!(
                "{} has `mod {name};`, but {} does not exist",
                display_path(place.file),
                display_path(&file)
            ),
        }
    }
}

impl Module {
    pub fn exports_macro(&self, name: &str) -> bool {
        self.exported_macros.iter().any(|own| own == name)
    }

    fn add_item(&mut self, item: &Item, copier: &mut Copier) {
        let name = item.name().and_then(Token::word).unwrap_or_default().to_owned();
        if item.keyword == "use" {
            let first = self.mentions.imports.len();
            self.mentions.add_use(item, item.is_public);
            let (head, text) =
                (copier.text_of(&item.tokens[..=item.keyword_at]), copier.text_of(item.tokens));
            return copier.replace(
                item.range(),
                Part::Use { head, text, leaves: first..self.mentions.imports.len() },
            );
        }
        self.mentions.add(item.tokens);
        let (last, before_last) =
            (item.tokens.len() - 1, &item.tokens[item.keyword_at + 1..item.tokens.len() - 1]);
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
    let (mut paths, mut depth, mut after_dash) = (Vec::new(), 0, false);
    while let [first, rest @ ..] = tokens {
        (tokens, depth) =
            (rest, depth + i32::from(first.is('<')) - i32::from(first.is('>') && !after_dash));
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
