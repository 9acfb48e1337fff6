//! Keeps built programs, each under a digest of all that went into it.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use anyhow::{Context, Result};
use tempfile::TempDir;
use xxhash_rust::xxh3::xxh3_128;

use super::error::BuildError;
use crate::util::files::{self, Existing, cannot};
use crate::workspace::Workspace;

pub struct Cache {
    _lock: File,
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
    /// The headers that the compiler read. If one changes, the product is built again.
    pub headers: Vec<PathBuf>,
}

impl Product {
    pub fn at(path: PathBuf) -> Self {
        Self { path, warnings: String::new(), headers: Vec::new() }
    }
}

/// Writes down the present state of some headers, for [`are_unchanged`].
pub fn note_headers(note: &Path, headers: &[PathBuf]) -> Result<()> {
    let entry = |path: &PathBuf| format!("{}\n{}", path.display(), files::stamp(path));
    files::write(note, headers.iter().map(entry).collect::<String>().as_bytes(), Existing::Replace)
}

/// With no note, there were no headers.
pub fn are_unchanged(note: &Path) -> bool {
    let text = fs::read_to_string(note).unwrap_or_default();
    let lines = Vec::from_iter(text.split_inclusive('\n'));
    lines.chunks(2).all(|entry| entry[1..] == [files::stamp(Path::new(entry[0].trim_end()))])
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
        if !product.headers.is_empty() {
            // This may be a build with older headers, under the same name.
            _ = files::remove(&self.path);
            note_headers(&self.note("headers"), &product.headers)?;
        }
        let stored = fs::rename(&product.path, &self.path);
        if self.path.exists() { Ok(()) } else { stored.with_context(cannot("write", &self.path)) }
    }
}

impl Cache {
    pub fn new(workspace: &Workspace) -> Result<Self> {
        let private = workspace.private_folder()?;
        Ok(Self { _lock: files::lock_folder(private.path())?, private, links_made: 0.into() })
    }

    /// A private link to the slot's build. If there is none, `build` makes it in an empty folder.
    pub fn get_or_build(
        &self,
        slot: &Slot,
        build: impl FnOnce(&Path) -> Result<Product, BuildError>,
    ) -> Result<Product, BuildError> {
        let path = self.free_path(slot);
        if are_unchanged(&slot.note("headers")) && files::link_tree(&slot.path, &path).is_ok() {
            let warnings = fs::read_to_string(slot.note("notes")).unwrap_or_default();
            return Ok(Product { warnings, ..Product::at(path) });
        }
        let folder = self.build_folder()?;
        let product = build(folder.path())?;
        let path = self.free_path(slot);
        files::link_tree(&product.path, &path)?;
        slot.store(&product)?;
        Ok(Product { path, ..product })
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
