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

    /// Moves the statements that version 0.2.0 kept in the crates. For each, it gives the new path
    /// or the reason that it stayed.
    pub fn move_old_statements(&self) -> Result<Vec<Result<PathBuf>>> {
        let ids = self.survey()?.ids.into_iter();
        let ids = ids.filter(|&id| self.crate_folder(id).join(NAME).is_file());
        Ok(ids.map(|id| self.move_old_statement(id)).collect())
    }

    fn move_old_statement(&self, id: Id) -> Result<PathBuf> {
        let old = self.crate_folder(id).join(NAME);
        let new = self.statement(id);
        if !files::exists(&new) {
            self.add_statement(id, &files::read(&old)?)?;
        }
        ensure!(
            files::identical(&old, &new)?,
            "{} and {} differ, so both were kept; copy your notes from the first into the second, and then delete the first",
            display_path(&old),
            display_path(&new)
        );
        files::remove(&old)?;
        // This works only if the statement was all that Git had left of the crate.
        _ = std::fs::remove_dir(self.crate_folder(id));
        Ok(new)
    }
}
