//! Keeps the library modules that a solver uses in one block of its own file.
//!
//! `library` reads `crates/lib`, `resolve` chooses what a solver needs of it, `render` writes that
//! down, `check` asks the compiler, and `block` puts it in the file.

pub mod block;
mod cfg;
mod check;
mod impls;
mod library;
mod module;
mod names;
mod render;
mod resolve;
mod rewrite;
mod solver;
mod tokens;

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Context, Result, bail};
use memchr::memmem::find;

use crate::build::Builder;
use crate::util::files;
use crate::workspace::Workspace;
use crate::workspace::id::Id;
use crate::workspace::problem::Source;
use block::Split;
use library::Library;
use render::{Extent, render};
use resolve::Rules;
use solver::Solver;

pub struct Bundler {
    library: Library,
    rules: Rules,
}

/// A file as it is, and as it should be.
pub struct Bundled {
    pub path: PathBuf,
    pub old: String,
    pub new: String,
    pub content: Content,
    pub was_edited: bool,
    /// The library's edition, if the file has another one.
    pub other_edition: Option<String>,
}

/// What a block holds.
#[derive(Clone, Copy, PartialEq)]
pub enum Content {
    Nothing,
    Chosen,
    WholeLibrary,
}

impl Bundler {
    pub fn new(workspace: &Workspace) -> Result<Self> {
        let library = Library::read(workspace)?;
        Ok(Self { rules: Rules::of(&library), library })
    }

    /// `None` if the file has nothing to do with the library.
    pub fn bundle(&self, builder: &Builder, source: &Source) -> Result<Option<Bundled>> {
        let bytes = files::read(&source.path)?;
        if find(&bytes, b"lib").is_none() {
            return Ok(None);
        }
        let old = String::from_utf8(bytes).ok().context("it is not UTF-8 text")?;
        let split = Split::of(&old)?;
        let (content, code) = match Solver::read(&split.outside()) {
            Some(solver) => self
                .choose(builder, source, &split, &solver)
                .map(|(content, code)| (content, Some(code)))?,
            None if split.stored_digest().is_some() => (Content::Nothing, None),
            None => return Ok(None),
        };
        let was_edited = split.was_edited();
        let is_fresh =
            !was_edited && split.stored_digest() == code.as_deref().map(block::digest).as_deref();
        let new = if is_fresh { old.clone() } else { split.with(code.as_deref()) };
        let other_edition =
            Some(self.library.edition.clone()).filter(|edition| *edition != source.edition);
        Ok(Some(Bundled {
            path: source.path.clone(),
            old,
            new,
            content,
            was_edited,
            other_edition,
        }))
    }

    /// The shorter block with which the file compiles. If the solver is half written, the shorter
    /// one that compiles by itself.
    fn choose(
        &self,
        builder: &Builder,
        source: &Source,
        split: &Split,
        solver: &Solver,
    ) -> Result<(Content, String)> {
        let mut blocks = vec![(Content::Chosen, self.chosen(solver)?)];
        let fits = |code: &str| {
            anyhow::Ok(check::errors(builder, source, &split.with(Some(code)))?.is_none())
        };
        if fits(&blocks[0].1)? {
            return Ok(blocks.remove(0));
        }
        if let Ok(whole) = render(&self.library, solver, Extent::Whole) {
            if fits(&whole)? {
                return Ok((Content::WholeLibrary, whole));
            }
            blocks.push((Content::WholeLibrary, whole));
        }
        if let Some(name) = solver.library_names.iter().find(|name| !self.library.may_have(name)) {
            bail!(
                "it uses lib::{name}, which the library does not have; is `pub mod {name};` in its lib.rs?"
            );
        }
        let mut errors = String::new();
        for (content, code) in blocks {
            match check::errors(builder, source, &code)? {
                Some(found) => errors = found,
                None => return Ok((content, code)),
            }
        }
        bail!(
            "the library does not compile as a block; the line numbers count from the block's start:\n{errors}"
        )
    }

    fn chosen(&self, solver: &Solver) -> Result<String> {
        render(&self.library, solver, Extent::Chosen(&self.rules.facts_for(solver)))
    }

    /// Whether the file's block was made from an older library, or for other uses.
    fn is_stale(&self, file: &Path) -> Result<bool> {
        let text = String::from_utf8(files::read(file)?)?;
        let split = Split::of(&text)?;
        let Some(stored) = split.stored_digest() else { return Ok(false) };
        let Some(solver) = Solver::read(&split.outside()) else { return Ok(true) };
        Ok(block::digest(&self.chosen(&solver)?) != stored
            && block::digest(&render(&self.library, &solver, Extent::Whole)?) != stored)
    }
}

/// Finds blocks that are older than the library. It reads the library only when it meets a block.
pub struct Freshness<'a> {
    workspace: &'a Workspace,
    bundler: OnceLock<Option<Bundler>>,
}

impl<'a> Freshness<'a> {
    pub fn new(workspace: &'a Workspace) -> Self {
        Self { workspace, bundler: OnceLock::new() }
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
                && match self.bundler.get_or_init(|| Bundler::new(self.workspace).ok()) {
                    Some(bundler) => bundler.is_stale(file).unwrap_or(true),
                    None => true,
                }
        };
        let main = self.workspace.source(id, "main");
        let others = files::list(&main.with_file_name("bin")).unwrap_or_default();
        let is_source = |file: &PathBuf| file.extension().is_some_and(|ending| ending == "rs");
        [main].into_iter().chain(others).filter(is_source).filter(is_stale).collect()
    }
}
