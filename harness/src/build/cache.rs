//! Keeps built programs, each under a digest of all that went into it.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use anyhow::{Context, Result};
use tempfile::TempDir;
use xxhash_rust::xxh3::xxh3_128;

use super::compile::Built;
use crate::util::files::{self, Existing, cannot};
use crate::workspace::Workspace;

pub struct Cache {
    /// Programs run from links in here, so another process may replace them in the cache.
    private: TempDir,
    links_made: AtomicUsize,
}

/// The place of one build. A slot holds one build at a time, so the cache does not grow with edits.
pub struct Slot {
    name: String,
    pub path: PathBuf,
    /// What the file's name must end in when it is used, such as `.exe`.
    ending: &'static str,
}

/// What a compiler made.
pub struct Product {
    /// A file, or a folder of files.
    pub path: PathBuf,
    pub warnings: String,
}

impl Slot {
    pub fn new(folder: &Path, name: String, ending: &'static str, ingredients: &[&[u8]]) -> Self {
        let path = folder.join(format!("{name}.{:032x}", xxh3_128(&ingredients.join(&0))));
        Self { name, path, ending }
    }

    /// The path of a note that is stored with the build.
    fn note(&self, kind: &str) -> PathBuf {
        self.path.with_file_name(format!("{}-{kind}", files::name(&self.path)))
    }

    /// Moves a product in, and deletes the older build.
    fn store(&self, product: &Product) -> Result<()> {
        let folder = self.path.parent().unwrap_or(&self.path);
        files::create_folder(folder)?;
        // Another process may store the same build at the same time. That is no error.
        for old in files::list(folder)? {
            let is_current = files::name(&old).starts_with(&files::name(&self.path));
            if old.file_stem().is_some_and(|stem| *stem == *self.name) && !is_current {
                _ = files::remove(&old);
            }
        }
        if !product.warnings.is_empty() {
            _ = files::write(&self.note("notes"), product.warnings.as_bytes(), Existing::Replace);
        }
        let stored = fs::rename(&product.path, &self.path);
        if self.path.exists() { Ok(()) } else { stored.with_context(cannot("write", &self.path)) }
    }
}

impl Cache {
    pub fn new(workspace: &Workspace) -> Result<Self> {
        Ok(Self { private: workspace.private_folder()?, links_made: 0.into() })
    }

    /// A private link to the slot's build. If there is none, `build` makes it in an empty folder.
    pub fn get_or_build(
        &self,
        slot: &Slot,
        build: impl FnOnce(&Path) -> Result<Built<Product>>,
    ) -> Result<Built<Product>> {
        let path = self.free_path(slot);
        if files::link_tree(&slot.path, &path).is_ok() {
            let warnings = fs::read_to_string(slot.note("notes")).unwrap_or_default();
            return Ok(Ok(Product { path, warnings }));
        }
        let folder = self.build_folder()?;
        let product = match build(folder.path())? {
            Ok(product) => product,
            Err(error) => return Ok(Err(error)),
        };
        let path = self.free_path(slot);
        files::link_tree(&product.path, &path)?;
        slot.store(&product)?;
        Ok(Ok(Product { path, ..product }))
    }

    /// An empty private folder to build in.
    pub fn build_folder(&self) -> Result<TempDir> {
        TempDir::new_in(&self.private).with_context(cannot("write in", self.private.path()))
    }

    /// `rustc` takes a library only if its name begins with `lib`.
    fn free_path(&self, slot: &Slot) -> PathBuf {
        let number = self.links_made.fetch_add(1, Relaxed);
        self.private.path().join(format!("lib{number}{}", slot.ending))
    }
}
