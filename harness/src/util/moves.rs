//! Changes several files as one step: if one change fails, the earlier ones are undone.

use std::fs::{self, File};
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tempfile::TempDir;

use super::files::{self, cannot};

/// Renames that are undone when this is dropped, unless [`Moves::commit`] was called.
pub struct Moves {
    /// Holds new files until they are complete, and old ones until the commit.
    staging: TempDir,
    names_used: usize,
    done: Vec<(PathBuf, PathBuf)>,
}

impl Moves {
    /// `staging` must be on the same file system as the files to change.
    pub fn new(staging: TempDir) -> Self {
        Self { staging, names_used: 0, done: Vec::new() }
    }

    /// A free path in the staging folder.
    pub fn free_path(&mut self) -> PathBuf {
        self.names_used += 1;
        self.staging.path().join(self.names_used.to_string())
    }

    /// Writes the future content of `target` in the staging folder, and returns its path there.
    pub fn stage(&mut self, target: &Path, content: impl Read) -> Result<PathBuf> {
        let path = self.free_path();
        let written = File::create_new(&path).and_then(|file| files::fill(&file, content, target));
        written.with_context(cannot("write", target))?;
        Ok(path)
    }

    /// Moves a staged file or folder to `target`, which must not exist.
    pub fn place(&mut self, staged: &Path, target: &Path) -> Result<()> {
        files::create_folder(target.parent().unwrap_or(target))?;
        // A rename would replace a file that another process has just made. A link does not.
        match fs::hard_link(staged, target) {
            Ok(()) => fs::remove_file(staged),
            Err(_) if files::exists(target) => Err(ErrorKind::AlreadyExists.into()),
            Err(_) => fs::rename(staged, target),
        }
        .with_context(cannot("create", target))?;
        self.done.push((staged.to_owned(), target.to_owned()));
        Ok(())
    }

    /// Takes away a file, a link or a folder, if it exists.
    pub fn remove(&mut self, path: &Path) -> Result<()> {
        if files::exists(path) {
            let trash = self.free_path();
            fs::rename(path, &trash).with_context(cannot("delete", path))?;
            self.done.push((path.to_owned(), trash));
        }
        Ok(())
    }

    pub fn commit(mut self) {
        self.done.clear();
    }
}

impl Drop for Moves {
    fn drop(&mut self) {
        for (from, to) in self.done.iter().rev() {
            if fs::rename(to, from).is_err() {
                // The staging folder may now hold the only copy of a user's file.
                self.staging.disable_cleanup(true);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_step_undoes_the_earlier_ones() {
        let folder = tempfile::tempdir().unwrap();
        let [old, taken] = ["old", "taken"].map(|name| folder.path().join(name));
        [&old, &taken].into_iter().for_each(|path| fs::write(path, "mine").unwrap());
        let mut moves = Moves::new(tempfile::tempdir_in(&folder).unwrap());
        let staged = [&old, &taken].map(|path| moves.stage(path, &b"new"[..]).unwrap());
        moves.remove(&old).unwrap();
        moves.place(&staged[0], &old).unwrap();
        assert_eq!(fs::read(&old).unwrap(), b"new");
        assert!(moves.place(&staged[1], &taken).is_err());
        drop(moves);
        assert_eq!([&old, &taken].map(|path| fs::read(path).unwrap()), [b"mine"; 2]);
        assert_eq!(files::list(folder.path()).unwrap(), [old, taken]);
    }
}
