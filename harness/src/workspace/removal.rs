//! Deletes all that belongs to some problems, in one step.

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::Result;

use super::id::Id;
use super::{Workspace, manifest};
use crate::util::files::{self, Existing};
use crate::util::moves::Moves;

impl Workspace {
    /// The crate, the cases and the snapshot, as far as they exist.
    pub fn paths_of(&self, id: Id) -> Vec<PathBuf> {
        let pending = self.snapshot(id).with_extension("snap.new");
        let all = [self.crate_folder(id), self.cases_folder(id), self.snapshot(id), pending];
        all.into_iter().filter(|path| files::exists(path)).collect()
    }

    pub fn remove(&self, ids: &BTreeSet<Id>) -> Result<()> {
        let paths = Vec::from_iter(ids.iter().flat_map(|&id| self.paths_of(id)));
        // Each of these folders may be on a file system of its own. The crates go first, which stops a `new` that adds cases.
        let mut folders =
            Vec::from_iter(BTreeSet::from_iter(paths.iter().filter_map(|path| path.parent())));
        folders.sort_by_key(|folder| !folder.ends_with("crates"));
        let mut all = Vec::new();
        for folder in folders {
            let mut moves = self.moves_in(folder)?;
            for path in paths.iter().filter(|path| path.parent() == Some(folder)) {
                moves.remove(path)?;
            }
            all.push(moves);
        }
        self.unlock(ids)?;
        all.into_iter().for_each(Moves::commit);
        ids.iter().for_each(|&id| self.forget(id));
        Ok(())
    }

    /// Takes the crates out of `Cargo.lock`, as Cargo would on its next run.
    fn unlock(&self, ids: &BTreeSet<Id>) -> Result<()> {
        let path = self.root.join("Cargo.lock");
        let Ok(mut lock) = manifest::parse(&path) else { return Ok(()) };
        let before = lock.to_string();
        if let Some(packages) =
            lock.get_mut("package").and_then(|item| item.as_array_of_tables_mut())
        {
            packages.retain(|package| {
                let id = package.get("name").and_then(|name| Id::from_crate_name(name.as_str()?));
                id.is_none_or(|id| !ids.contains(&id))
            });
        }
        match lock.to_string() {
            after if after == before => Ok(()),
            after => files::write(&path, after.as_bytes(), Existing::Replace),
        }
    }
}
