//! Keeps built programs, each under a digest of all that went into it.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use anyhow::{Context, Result};
use tempfile::TempDir;
use xxhash_rust::xxh3::xxh3_128;

use crate::util::files::{self, Existing, cannot};
use crate::workspace::Workspace;

pub struct Cache {
    /// Programs run from links in here, so another process may replace them in the cache.
    private: TempDir,
    next: AtomicUsize,
}

/// The place of one build. A slot holds one build at a time, so the cache does not grow with edits.
pub struct Slot {
    name: String,
    pub path: PathBuf,
}

impl Slot {
    pub fn new(folder: &Path, name: String, ingredients: &[&[u8]]) -> Self {
        let path = folder.join(format!("{name}.{:032x}", xxh3_128(&ingredients.join(&0))));
        Self { name, path }
    }

    fn notes_path(&self) -> PathBuf {
        let mut path = self.path.clone().into_os_string();
        path.push("-notes");
        path.into()
    }

    /// The text that was stored with the build.
    pub fn notes(&self) -> String {
        fs::read_to_string(self.notes_path()).unwrap_or_default()
    }

    /// Moves a built file or folder in, and deletes the older build.
    pub fn store(&self, built: &Path, notes: &str) -> Result<()> {
        let folder = self.path.parent().unwrap_or(&self.path);
        files::create_folder(folder)?;
        // Another process may store the same build at the same time. That is no error.
        for old in files::list(folder)? {
            let is_current = old == self.path || old == self.notes_path();
            if old.file_stem().is_some_and(|stem| *stem == *self.name) && !is_current {
                _ = files::remove(&old);
            }
        }
        if !notes.is_empty() {
            _ = files::write(&self.notes_path(), notes.as_bytes(), Existing::Replace);
        }
        let stored = fs::rename(built, &self.path);
        if self.path.exists() { Ok(()) } else { stored.with_context(cannot("write", &self.path)) }
    }
}

impl Cache {
    pub fn new(workspace: &Workspace) -> Result<Self> {
        Ok(Self { private: workspace.private_folder()?, next: 0.into() })
    }

    /// A private path that nothing has yet, with this before and after a number.
    pub fn free_path(&self, prefix: &str, suffix: &str) -> PathBuf {
        self.private.path().join(format!("{prefix}{}{suffix}", self.next.fetch_add(1, Relaxed)))
    }

    /// An empty private folder to build in.
    pub fn build_folder(&self) -> Result<TempDir> {
        TempDir::new_in(&self.private).with_context(cannot("write in", self.private.path()))
    }
}

/// Copies where the file system has no hard links.
pub fn link(from: &Path, to: &Path) -> Result<()> {
    fs::hard_link(from, to)
        .or_else(|_| fs::copy(from, to).map(drop))
        .with_context(cannot("link", from))
}
