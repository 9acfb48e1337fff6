//! Where a problem's statement is kept. It belongs to its setters, so Git must ignore it.
//!
//! Git leaves an ignored file behind when it takes a problem away. In `crates/` that would stop Cargo.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::Workspace;
use super::id::Id;
use crate::util::files::{self, Existing};
use crate::util::text::display_path;

pub const NAME: &str = "statement.md";

impl Workspace {
    pub fn statement(&self, id: Id) -> PathBuf {
        self.cases_folder(id).join(NAME)
    }

    pub fn add_statement(&self, id: Id, text: &[u8]) -> Result<()> {
        // This file ignores itself too, so it stays beside the statement on every branch.
        let ignore = self.cases_folder(id).join(".gitignore");
        let old =
            if files::exists(&ignore) { files::read(&ignore)? } else { b"/.gitignore".to_vec() };
        if memchr::memmem::find(&old, NAME.as_bytes()).is_none() {
            files::write(&ignore, &*[&*old, b"\n/statement.md\n"].concat(), Existing::Replace)?;
        }
        files::write(&self.statement(id), text, Existing::Refuse)
    }

    /// Moves the statements that version 0.2.0 kept in the crates, and gives their new paths.
    pub fn move_old_statements(&self) -> Result<Vec<PathBuf>> {
        let mut moved = Vec::new();
        for id in self.survey()?.ids {
            let (old, new) = (self.crate_folder(id).join(NAME), self.statement(id));
            if !old.is_file() {
                continue;
            }
            if !files::exists(&new) {
                self.add_statement(id, &files::read(&old)?)?;
            }
            ensure!(
                files::identical(&old, &new)?,
                "{} and {} differ; keep only the second",
                display_path(&old),
                display_path(&new)
            );
            files::remove(&old)?;
            // Only if the statement was all that Git had left of the crate.
            _ = std::fs::remove_dir(self.crate_folder(id));
            moved.push(new);
        }
        Ok(moved)
    }
}
