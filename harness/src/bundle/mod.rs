//! Keeps the library modules that a solver uses in one block of its own file.
//!
//! `library` reads `crates/lib`, `resolve` finds what a solver needs of it, `render` writes that
//! down, and `block` puts it in the file.

pub mod block;
mod library;
mod module;
mod names;
mod render;
mod resolve;
mod rewrite;
mod tokens;

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Context, Result, bail};
use memchr::memmem::find;

use crate::util::files;
use crate::workspace::Workspace;
use crate::workspace::id::Id;
use block::Split;
pub use library::Library;
use names::Mentions;
use resolve::{Resolver, after_lib};

/// A file as it is, and as it should be.
pub struct Bundled {
    pub path: PathBuf,
    pub old: String,
    pub new: String,
    pub has_block: bool,
    pub was_edited: bool,
    /// Whether its block was made from an older library, or for other uses.
    pub is_stale: bool,
}

/// `None` if the file has nothing to do with the library.
pub fn bundle(library: &Library, file: &Path) -> Result<Option<Bundled>> {
    let bytes = files::read(file)?;
    if find(&bytes, b"lib").is_none() {
        return Ok(None);
    }
    let old = String::from_utf8(bytes).ok().context("it is not UTF-8 text")?;
    let split = Split::of(&old)?;
    let outside = split.outside();
    let tokens =
        tokens::read(outside.trim_start_matches('\u{feff}'), false).context("it does not parse")?;
    let mut mentions = Mentions::default();
    mentions.add(&tokens);
    let has_own_lib = tokens
        .windows(2)
        .any(|pair| pair[0].word() == Some("mod") && pair[1].word() == Some("lib"));
    let is_used = mentions.imports.iter().any(|import| after_lib(&import.path).is_some())
        || mentions.paths.iter().any(|path| after_lib(path).is_some_and(|rest| !rest.is_empty()));

    let mut code = None;
    if is_used && !has_own_lib {
        let resolver = Resolver::new(library, &mentions);
        if let Some(name) = resolver.unknown_name() {
            bail!(
                "it uses lib::{name}, which the library does not have; is `pub mod {name};` in its lib.rs?"
            );
        }
        code = Some(render::render(library, &resolver.needs()));
    } else if split.stored_digest().is_none() {
        return Ok(None);
    }
    let is_stale = split
        .stored_digest()
        .is_some_and(|stored| code.as_deref().is_none_or(|code| block::digest(code) != stored));
    let was_edited = split.was_edited();
    let is_fresh = split.stored_digest().is_some() && !is_stale && !was_edited;
    let new = if is_fresh { old.clone() } else { split.with(code.as_deref()) };
    Ok(Some(Bundled {
        path: file.to_owned(),
        old,
        new,
        has_block: code.is_some(),
        was_edited,
        is_stale,
    }))
}

/// Finds blocks that are older than the library. It reads the library only when it meets a block.
pub struct Freshness<'a> {
    workspace: &'a Workspace,
    library: OnceLock<Option<Library>>,
}

impl<'a> Freshness<'a> {
    pub fn new(workspace: &'a Workspace) -> Self {
        Self { workspace, library: OnceLock::new() }
    }

    /// A block also counts as stale if `boj bundle` would fail, since that tells why.
    pub fn stale_files(&self, id: Id) -> Vec<PathBuf> {
        if !self.workspace.library_folder().is_dir() {
            return Vec::new();
        }
        let is_stale = |file: &PathBuf| {
            let has_block =
                files::read(file).is_ok_and(|bytes| find(&bytes, block::END.as_bytes()).is_some());
            has_block
                && match self.library.get_or_init(|| Library::read(self.workspace).ok()) {
                    Some(library) => bundle(library, file)
                        .map_or(true, |bundled| bundled.is_some_and(|bundled| bundled.is_stale)),
                    None => true,
                }
        };
        let main = self.workspace.source(id, "main");
        let others = files::list(&main.with_file_name("bin")).unwrap_or_default();
        let is_source = |file: &PathBuf| file.extension().is_some_and(|ending| ending == "rs");
        [main].into_iter().chain(others).filter(is_source).filter(is_stale).collect()
    }
}
