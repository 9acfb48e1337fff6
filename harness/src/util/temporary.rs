//! Temporary files. All of a process's files are in one folder, so that one step removes them.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, ErrorKind, Write};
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
    fs::create_dir_all(root()).with_context(cannot("create the temporary folder", root()))?;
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

/// A copy of a file, deleted when dropped.
pub fn copy_of(original: &Path) -> Result<TempPath> {
    let copy = file()?.into_temp_path();
    fs::copy(original, &copy).with_context(cannot("write in", root()))?;
    Ok(copy)
}

/// Fails if the disk of `folder` is full. Call it before blaming a program for its output.
pub fn check_space(folder: &Path) -> Result<()> {
    let probe = tempfile::tempfile_in(folder).and_then(|mut file| file.write_all(&[1; 16 << 10]));
    static LAST_FULL: Mutex<Option<Instant>> = Mutex::new(None);
    ensure!(
        !was_full_lately(probe, &mut lock(&LAST_FULL), Instant::now()),
        "no space is left on the disk of {}; free some and try again",
        display_path(folder.parent().unwrap_or(folder))
    );
    Ok(())
}

/// The job that filled the disk frees it again, while other jobs that it harmed still run.
fn was_full_lately(probe: io::Result<()>, last_full: &mut Option<Instant>, now: Instant) -> bool {
    if probe.is_err_and(|e| matches!(e.kind(), ErrorKind::StorageFull | ErrorKind::QuotaExceeded)) {
        *last_full = Some(now);
    }
    last_full.is_some_and(|time| now - time <= Duration::from_secs(5))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_lack_of_space_counts_and_it_counts_for_five_seconds() {
        let start = Instant::now();
        let mut last_full = None;
        let mut at = |second, probe: Result<(), ErrorKind>| {
            was_full_lately(
                probe.map_err(Into::into),
                &mut last_full,
                start + Duration::from_secs(second),
            )
        };
        assert!(!at(0, Ok(())) && !at(1, Err(ErrorKind::PermissionDenied)));
        assert!(at(2, Err(ErrorKind::StorageFull)) && at(7, Ok(())) && !at(8, Ok(())));
        assert!(at(9, Err(ErrorKind::QuotaExceeded)));
        check_space(folder().unwrap()).unwrap();
    }
}
