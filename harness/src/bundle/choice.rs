//! Chooses a file's block: the modules that it names, or else the whole library.

use anyhow::{Result, bail};

use super::block::{self, Split};
use super::library::Library;
use super::render::{Extent, render};
use super::resolve::Rules;
use super::solver::Solver;
use super::{Content, check};
use crate::build::Builder;
use crate::workspace::Workspace;
use crate::workspace::problem::Source;

/// The blocks that the library can give today.
pub struct Blocks {
    library: Library,
    rules: Rules,
}

impl Blocks {
    pub fn read(workspace: &Workspace) -> Result<Self> {
        let library = Library::read(workspace)?;
        Ok(Self { rules: Rules::of(&library), library })
    }

    pub fn edition(&self) -> &str {
        &self.library.edition
    }

    /// Whether one of the two blocks for this solver has this digest.
    pub fn can_give(&self, digest: &str, solver: &Solver) -> Result<bool> {
        let is_whole = || {
            render(&self.library, solver, Extent::Whole)
                .is_ok_and(|whole| block::digest(&whole) == digest)
        };
        Ok(block::digest(&self.chosen(solver)?) == digest || is_whole())
    }

    /// The shorter block with which the file compiles. If the solver is half written, the shorter
    /// one that compiles by itself.
    pub fn choose(
        &self,
        builder: &Builder,
        source: &Source,
        split: &Split,
        solver: &Solver,
    ) -> Result<(Content, String)> {
        let fits = |code: &str| {
            anyhow::Ok(check::errors(builder, source, &split.with(Some(code)))?.is_none())
        };
        let chosen = self.chosen(solver)?;
        if fits(&chosen)? {
            return Ok((Content::Chosen, chosen));
        }
        let mut blocks = vec![(Content::Chosen, chosen)];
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
}
