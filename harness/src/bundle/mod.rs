//! Keeps the library modules that a solver uses in one block of its own file.
//!
//! `library` reads `crates/lib`, `resolve` chooses what a solver needs of it, `render` writes that
//! down, `choice` has `check` ask the compiler, and `block` puts it in the file.

mod block;
mod cfg;
mod check;
mod choice;
mod impls;
mod library;
mod module;
mod names;
mod render;
pub mod report;
mod resolve;
mod rewrite;
mod solver;
mod tokens;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use memchr::memmem::find;

use crate::build::lazy::Lazy;
use crate::build::{BuildError, Builder, CompileError, Profile};
use crate::util::files;
use crate::util::language::tr;
use crate::util::launch::boj;
use crate::workspace::Workspace;
use crate::workspace::id::Id;
use crate::workspace::problem::{Role, Source};
use crate::workspace::template::BLOCK_BEGIN;
use block::Split;
use choice::Blocks;
use solver::Solver;

/// It reads the library only when it meets a file that has to do with it.
pub struct Bundler<'a> {
    workspace: &'a Workspace,
    blocks: Lazy<Blocks>,
}

/// What to do with a block that was edited by hand.
#[derive(Clone, Copy, PartialEq)]
pub enum Edited {
    Keep,
    Replace,
}

pub enum Update {
    /// The file has no block, and needs none.
    NotUsed,
    Same,
    Written(Written),
}

pub struct Written {
    pub content: Content,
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

/// What a file's block is like, as far as we can tell without the compiler.
#[derive(Clone, Copy, PartialEq)]
enum State {
    NotUsed,
    Missing,
    Fresh,
    Older,
}

impl<'a> Bundler<'a> {
    pub fn new(workspace: &'a Workspace) -> Self {
        Self { workspace, blocks: Lazy::new() }
    }

    /// Fails if the library cannot be read.
    pub fn read_library(&self) -> Result<()> {
        self.blocks().map(drop)
    }

    fn blocks(&self) -> Result<&Blocks> {
        self.blocks.get(|| Blocks::read(self.workspace))
    }

    /// For a command that is about to build this program. If nothing has changed, that is the only build.
    pub fn update_if_needed(
        &self,
        builder: &Builder,
        source: &Source,
        profile: Profile,
    ) -> Result<Update> {
        match self.state(&source.path)? {
            State::NotUsed => Ok(Update::NotUsed),
            State::Missing | State::Older => self.update(builder, source, Edited::Keep),
            State::Fresh
                if source.role != Role::Solver || builder.try_build(source, profile)?.is_some() =>
            {
                Ok(Update::Same)
            }
            // Modules are chosen by names, so the compiler may still miss one. If not, its own errors say more.
            State::Fresh => Ok(self.update(builder, source, Edited::Keep).unwrap_or(Update::Same)),
        }
    }

    /// Writes the block that the file needs. After an error, the file is as it was.
    pub fn update(&self, builder: &Builder, source: &Source, edited: Edited) -> Result<Update> {
        let Some(old) = text_about_library(&source.path)? else { return Ok(Update::NotUsed) };
        let split = Split::of(&old)?;
        let (content, code) = match Solver::read(&split.outside()) {
            Some(solver) => {
                let (content, code) = self.blocks()?.choose(builder, source, &split, &solver)?;
                (content, Some(code))
            }
            None if split.stored_digest().is_some() => (Content::Nothing, None),
            None => return Ok(Update::NotUsed),
        };
        if !split.was_edited()
            && split.stored_digest() == code.as_deref().map(block::digest).as_deref()
        {
            return Ok(Update::Same);
        }
        ensure!(
            edited == Edited::Replace || !split.was_edited(),
            tr!(
                "its block was edited by hand; move the change to crates/lib, then run `{boj} bundle {id} --force`",
                "블록을 직접 고친 흔적이 있습니다. 고친 내용을 crates/lib로 옮긴 뒤 `{boj} bundle {id} --force` 명령을 실행하세요",
                boj = boj(),
                id = source.id
            )
        );
        let new = split.with(code.as_deref());
        if let Some(errors) = compile_errors(builder, source, &new)?
            && compile_errors(builder, source, &old)?.is_none()
        {
            bail!(tr!(
                "it compiles now, but would not with the present library:\n{errors}",
                "지금은 컴파일되지만, 현재 라이브러리로는 컴파일되지 않습니다:\n{errors}"
            ));
        }
        let is_written = files::replace_if_unchanged(&source.path, old.as_bytes(), new.as_bytes())?;
        ensure!(
            is_written,
            tr!(
                "it was saved meanwhile; try again",
                "그 사이에 파일이 저장되었습니다. 다시 실행하세요"
            )
        );
        let edition = self.blocks().ok().map(Blocks::edition);
        let other_edition = edition
            .filter(|edition| *edition != source.edition && content != Content::Nothing)
            .map(String::from);
        Ok(Update::Written(Written { content, other_edition }))
    }

    pub fn lacks_block(&self, file: &Path) -> bool {
        self.state(file).is_ok_and(|state| state == State::Missing)
    }

    /// A block also counts as older if it could not be updated.
    pub fn files_with_older_block(&self, id: Id) -> Vec<PathBuf> {
        if !self.workspace.library_folder().is_dir() {
            return Vec::new();
        }
        let main = self.workspace.source(id, "main");
        let others = files::list(&main.with_file_name("bin")).unwrap_or_default();
        let is_source = |file: &PathBuf| file.extension().is_some_and(|ending| ending == "rs");
        let is_older =
            |file: &PathBuf| self.state(file).map_or(true, |state| state == State::Older);
        [main].into_iter().chain(others).filter(is_source).filter(is_older).collect()
    }

    fn state(&self, file: &Path) -> Result<State> {
        if !self.workspace.library_folder().is_dir() {
            return Ok(State::NotUsed);
        }
        // The compiler will say what is wrong with a file that is not text.
        let Ok(Some(text)) = text_about_library(file) else { return Ok(State::NotUsed) };
        if !text.contains(BLOCK_BEGIN) {
            return Ok(if Solver::read(&text).is_some() { State::Missing } else { State::NotUsed });
        }
        let split = Split::of(&text)?;
        Ok(match (split.stored_digest(), Solver::read(&split.outside())) {
            (None, None) => State::NotUsed,
            (None, Some(_)) => State::Missing,
            (Some(stored), Some(solver)) if self.blocks()?.can_give(stored, &solver)? => {
                State::Fresh
            }
            (Some(_), _) => State::Older,
        })
    }
}

/// The file's text, unless it plainly has nothing to do with the library.
fn text_about_library(file: &Path) -> Result<Option<String>> {
    let bytes = files::read(file)?;
    if find(&bytes, b"lib").is_none() {
        return Ok(None);
    }
    String::from_utf8(bytes).ok().context("it is not UTF-8 text").map(Some)
}

/// This is the judge's own build, so a command that goes on to judge the file finds it in the cache.
fn compile_errors(builder: &Builder, source: &Source, code: &str) -> Result<Option<CompileError>> {
    match builder.build_code(source, code.as_bytes(), Profile::Judge) {
        Ok(_) => Ok(None),
        Err(BuildError::Source(errors)) => Ok(Some(errors)),
        Err(BuildError::Machine(error)) => Err(error),
    }
}
