//! Temporary files. All of a process's files are in one folder, so that one step removes them.

use std::hash::{BuildHasher, RandomState};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Mutex};
use std::time::{Duration, Instant};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use tempfile::{NamedTempFile, TempPath};

use super::files::cannot;
use super::pool::lock;
use super::text::display_path;

/// The folder's path. The folder is created when it is first needed.
pub fn root() -> &'static Path {
    static ROOT: LazyLock<PathBuf> = LazyLock::new(|| {
        let path = env::temp_dir().join(format!("boj-{:016x}", RandomState::new().hash_one(0)));
        std::path::absolute(&path).unwrap_or(path)
    });
    &ROOT
}

/// The folder, which exists after this call.
pub fn folder() -> Result<&'static Path> {
    static CREATED: Mutex<bool> = Mutex::new(false);
    let mut created = lock(&CREATED);
    if !*created {
        fs::create_dir(root()).with_context(cannot("create the temporary folder", root()))?;
        *created = true;
    }
    Ok(root())
}

pub fn remove_all() {
    _ = fs::remove_dir_all(root());
}

/// An empty file, deleted when dropped.
pub fn file() -> Result<NamedTempFile> {
    NamedTempFile::new_in(folder()?).with_context(cannot("create a file in", root()))
}

/// A file with this content, deleted when dropped.
pub fn file_with(content: &[u8]) -> Result<TempPath> {
    let mut file = file()?;
    file.write_all(content).with_context(cannot("write in", root()))?;
    Ok(file.into_temp_path())
}

/// Fails if the disk of `folder` is full. Call it before blaming a program for its output.
pub fn check_space(folder: &Path) -> Result<()> {
    // The job that filled the disk frees it again, while other jobs that it harmed still run.
    static LAST_FULL: Mutex<Option<Instant>> = Mutex::new(None);
    let probe = tempfile::tempfile_in(folder).and_then(|mut file| file.write_all(&[1; 16 << 10]));
    let mut last_full = lock(&LAST_FULL);
    if probe.is_err_and(|e| matches!(e.kind(), ErrorKind::StorageFull | ErrorKind::QuotaExceeded)) {
        *last_full = Some(Instant::now());
    }
    ensure!(
        last_full.is_none_or(|time| time.elapsed() > Duration::from_secs(5)),
        "no space is left on the disk of {}; free some and try again",
        display_path(folder.parent().unwrap_or(folder))
    );
    Ok(())
}
