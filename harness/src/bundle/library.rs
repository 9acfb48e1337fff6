//! Reads `crates/lib` into a tree of modules.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use proc_macro2::Delimiter;
use xxhash_rust::xxh3::xxh3_64;

use super::module::Module;
use super::rewrite::{Copier, Part};
use super::tokens::{self, Attribute, Item, Token};
use crate::util::files::{self, Existing};
use crate::util::text::{self, display_path};
use crate::workspace::{Workspace, manifest};

pub const ROOT: usize = 0;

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
        let folder = workspace.library_folder();
        let memo = workspace.cache_folder().join("library");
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
        let index = self.modules.len();
        let last = &item.tokens[item.tokens.len() - 1];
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
            let copier = Copier::new(place.text, last.range.start + 1, indentation);
            let folder = path.unwrap_or(folder);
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
