//! Reads `crates/lib` into a tree of modules.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::thread;

use anyhow::{Context, Result, anyhow, bail, ensure};
use syn::ext::IdentExt;
use syn::{AttrStyle, Item};
use toml_edit::DocumentMut;

use super::cfg::Features;
use super::module::{Module, is_omitted, span_of};
use super::names::{Import, Mention};
use super::rewrite::{Part, Rewriter, range_of};
use super::tokens::{self, Token, attribute_name};
use crate::util::files;
use crate::util::text::{self, display_path};
use crate::workspace::{Workspace, cases, manifest};

pub const ROOT: usize = 0;
/// Enough for `syn` on any code that `tokens::check_depth` lets through.
const STACK: usize = 256 << 20;
const MOST_NESTED: usize = 32;

pub struct Library {
    /// The root first, and every module before those inside it.
    pub modules: Vec<Module>,
    pub edition: String,
    features: Features,
}

/// Where a module's code is.
struct ModulePath<'a> {
    code: &'a Rewriter<'a>,
    file: &'a Path,
    /// Where the files of the modules inside it are.
    folder: PathBuf,
    /// What `#[path]` is relative to.
    base: PathBuf,
}

impl Library {
    pub fn read(workspace: &Workspace) -> Result<Self> {
        let folder = workspace.library_folder();
        let path = folder.join("Cargo.toml");
        let document = manifest::parse(&path)?;
        check_manifest(&document, &path)?;
        let mut library = Self {
            modules: vec![Module::default()],
            edition: manifest::edition(&document, workspace.edition.as_deref())?,
            features: Features::of(&document),
        };
        let root = manifest::lookup_text(&document, "lib.path").unwrap_or("src/lib.rs".to_owned());
        let root = folder.join(root);
        let read = || library.read_file(ROOT, &root, root.parent().unwrap_or(&folder).to_owned());
        thread::scope(|scope| {
            let reader = thread::Builder::new().stack_size(STACK).spawn_scoped(scope, read)?;
            reader.join().map_err(|_| anyhow!("cannot read {}", display_path(&folder)))?
        })?;
        Ok(library)
    }

    /// Whether any module has this name, or something that could be it.
    pub fn may_have(&self, name: &str) -> bool {
        let root = &self.modules[ROOT];
        let is_foreign_glob =
            |import: &Import| import.name == "*" && import.is_public && import.is_standard();
        let has = |module: &Module| {
            let mut names =
                module.public_names.iter().chain(&module.private_names).chain([&module.name]);
            names.any(|own| own == name)
                || module.imports.iter().any(|import| import.name == name)
                || module.mentions.contains(&Mention::Word(name.to_owned()))
        };
        root.has_macro_items
            || root.imports.iter().any(is_foreign_glob)
            || self.modules.iter().any(has)
    }

    fn read_file(&mut self, index: usize, file: &Path, folder: PathBuf) -> Result<()> {
        let name = display_path(file);
        let depth =
            std::iter::successors(Some(index), |&module| self.modules[module].parent).count();
        ensure!(depth < MOST_NESTED, "{name} is a module inside itself, or is nested too deep");
        cases::check_file(file)?;
        let text = String::from_utf8(files::read(file)?).ok();
        let text = text.with_context(|| format!("{name} is not UTF-8 text"))?;
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        let (tokens, comments) = tokens::read(&text);
        tokens::check_depth(&text, &tokens).context(name.clone())?;
        let syntax: syn::File = syn::parse_str(&text).map_err(|error| {
            anyhow!("{name} does not parse: line {}: {error}", error.span().start().line)
        })?;
        let code = &Rewriter::new(&text, &tokens, &comments, &self.features);
        let place =
            ModulePath { code, file, folder, base: file.parent().unwrap_or(file).to_owned() };
        self.read_items(index, &syntax.attrs, &syntax.items, 0..text.len(), &place)
    }

    /// Reads a module whose text, with no braces around it, is in `range`.
    fn read_items(
        &mut self,
        index: usize,
        attributes: &[syn::Attribute],
        items: &[Item],
        range: Range<usize>,
        place: &ModulePath,
    ) -> Result<()> {
        let code = place.code;
        let mut omitted = Vec::new();
        for attribute in attributes.iter().filter(|it| matches!(it.style, AttrStyle::Inner(_))) {
            let tokens = tokens::within(code.tokens, &span_of(attribute));
            if self.features.rules_out(tokens) {
                return Ok(());
            }
            let module = &mut self.modules[index];
            module.conditions = module.conditions_with(&[tokens], code);
            module.has_macro_use |= attribute_name(tokens) == "macro_use";
            // The others are for a whole crate, or would turn a warning into an error.
            if !matches!(attribute_name(tokens), "allow" | "cfg" | "macro_use") {
                omitted.push(span_of(attribute));
            }
        }
        let mut copied = range.start;
        for item in items {
            let span = span_of(item);
            let is_omitted = is_omitted(&span, code, &self.features);
            let start = match is_omitted {
                true => code.start_with_line(&span).max(copied),
                false => range_of(tokens::within(code.tokens, &span)).start,
            };
            self.modules[index]
                .parts
                .extend(code.copy(copied..start, &std::mem::take(&mut omitted)));
            copied = span.end;
            match item {
                _ if is_omitted => {}
                Item::Mod(child) => self.read_child(index, child, span, place)?,
                _ => self.modules[index].add_item(item, span, code, &self.features),
            }
        }
        self.modules[index].parts.extend(code.copy(copied..range.end, &omitted));
        Ok(())
    }

    fn read_child(
        &mut self,
        parent: usize,
        item: &syn::ItemMod,
        span: Range<usize>,
        place: &ModulePath,
    ) -> Result<()> {
        let code = place.code;
        let name = item.ident.unraw().to_string();
        let tokens = tokens::within(code.tokens, &span);
        let (attributes, _) = tokens::attributes(tokens);
        let path = attributes.iter().find(|it| it.iter().any(|token| token.text == "path"));
        let index = self.modules.len();
        self.modules.push(Module {
            name: name.clone(),
            parent: Some(parent),
            conditions: self.modules[parent].conditions_with(&attributes, code),
            has_macro_use: attributes.iter().any(|it| attribute_name(it) == "macro_use"),
            ..Module::default()
        });
        let omitted = Vec::from_iter(path.map(|path| range_of(path)));
        let head = code.copy(tokens[0].start..span_of(&item.ident).end, &omitted);
        self.modules[parent].parts.push(Part::Child(head, index));

        let path = path.map(|attribute| path_in(attribute, &name, place)).transpose()?;
        let folder = place.folder.join(&name);
        if let Some((braces, items)) = &item.content {
            let inside = braces.span.open().byte_range().end..span.end - 1;
            let first_line =
                code.text[inside.clone()].lines().skip(1).find(|line| !line.trim().is_empty());
            self.modules[index].indentation =
                first_line.unwrap_or_default().chars().take_while(|c| c.is_whitespace()).collect();
            let folder = path.unwrap_or(folder);
            let place = ModulePath { base: folder.clone(), folder, ..*place };
            return self.read_items(index, &item.attrs, items, inside, &place);
        }
        match (path, [place.folder.join(format!("{name}.rs")), folder.join("mod.rs")]) {
            (Some(file), _) => {
                self.read_file(index, &file, file.parent().unwrap_or(&file).to_owned())
            }
            (None, [file, _] | [_, file]) if file.is_file() => self.read_file(index, &file, folder),
            (None, [file, _]) => bail!(
                "{} has `mod {name};`, but {} does not exist",
                display_path(place.file),
                display_path(&file)
            ),
        }
    }
}

/// Where `#[path = "…"]` points.
fn path_in(attribute: &[Token], module: &str, place: &ModulePath) -> Result<PathBuf> {
    ensure!(
        attribute_name(attribute) == "path",
        "{}: the path of `mod {module}` depends on a condition; write one `mod` for each, with `#[cfg]`",
        display_path(place.file)
    );
    Ok(place.base.join(syn::parse_str::<syn::LitStr>(tokens::text_at(attribute, 4))?.value()))
}

/// Refuses what Cargo would add to the library, since BOJ has only the one file.
fn check_manifest(document: &DocumentMut, path: &Path) -> Result<()> {
    let targets = document.get("target").and_then(|item| item.as_table_like());
    let targets = targets.into_iter().flat_map(|table| table.iter()).map(|(_, target)| target);
    let tables = targets
        .chain([document.as_item()])
        .filter_map(|item| item.get("dependencies")?.as_table_like());
    let crates =
        text::some_of(tables.flat_map(|table| table.iter()).map(|(name, _)| text::escape(name)));
    let manifest = display_path(path);
    ensure!(
        crates.is_empty(),
        "{manifest} depends on {crates}, but BOJ has no crates; only dev-dependencies are allowed"
    );
    let has_script = match manifest::lookup(document, "package.build") {
        Some(setting) => setting.as_bool() != Some(false),
        None => path.with_file_name("build.rs").exists(),
    };
    ensure!(!has_script, "{manifest} has a build script, which BOJ would not run");
    Ok(())
}
