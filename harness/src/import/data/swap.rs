//! Puts a changed copy of a folder in its place, and keeps what others added to it meanwhile.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{fs, io};

use anyhow::{Context, Result, ensure};
use walkdir::WalkDir;

use crate::import::planned::Changes;
use crate::run::sys::interrupt;
use crate::util::moves::Moves;
use crate::util::{files, text};

/// Each file's path inside a folder, with its size and time.
type Listing = HashMap<PathBuf, (u64, Option<SystemTime>)>;

pub struct Swap {
    folder: PathBuf,
    staged: PathBuf,
    /// From before the copy was made.
    before: Listing,
    /// The paths inside the folder that the import writes.
    written: Vec<PathBuf>,
}

impl Swap {
    pub fn stage(folder: &Path, changes: &Changes, moves: &mut Moves) -> Result<Self> {
        let before = listing(folder);
        let written = changes
            .added
            .iter()
            .filter_map(|(_, path)| Some(path.strip_prefix(folder).ok()?.into()));
        let staged = stage_folder(folder, changes, moves)?;
        // The folder may be a link to one elsewhere.
        let real = dunce::canonicalize(folder).unwrap_or(folder.into());
        Ok(Self { folder: real, staged, before, written: written.collect() })
    }

    pub fn finish(self, mut moves: Moves) -> Result<()> {
        let old = moves.replace_folder(&self.staged, &self.folder)?;
        let mut news = listing(&old);
        news.retain(|name, version| self.before.get(name) != Some(version));
        // A case's files go together, also if only one of them has a name that the import took.
        let clashes = news.keys().filter(|name| self.written.contains(name));
        let clashes = Vec::from_iter(clashes.map(|name| name.with_extension("")));
        for name in news.keys() {
            let place = if clashes.contains(&name.with_extension("")) { "kept" } else { "" };
            let target = self.folder.join(place).join(name);
            if let Err(error) = move_file(&old.join(name), &target) {
                moves.keep_staging();
                return Err(error).with_context(files::cannot("put back", &old.join(name)));
            }
        }
        moves.commit();
        Ok(())
    }
}

fn move_file(from: &Path, to: &Path) -> io::Result<()> {
    to.parent().map_or(Ok(()), fs::create_dir_all)?;
    fs::rename(from, to)
}

/// `files::stamp` would not do: the copy's hard links give every file a new change time.
fn listing(folder: &Path) -> Listing {
    let version = |entry: walkdir::DirEntry| {
        let file = entry.metadata().ok().filter(|file| !file.is_dir())?;
        Some((
            entry.path().strip_prefix(folder).ok()?.to_owned(),
            (file.len(), file.modified().ok()),
        ))
    };
    WalkDir::new(folder).min_depth(1).into_iter().flatten().filter_map(version).collect()
}

/// Builds all of the future folder, so that one rename can put it in place.
fn stage_folder(folder: &Path, changes: &Changes, moves: &mut Moves) -> Result<PathBuf> {
    let staged = moves.free_path();
    if files::exists(folder) {
        ensure!(folder.is_dir(), "{} is not a folder", text::display_path(folder));
        files::link_tree(&dunce::canonicalize(folder)?, &staged)?;
    }
    let inside = |path: &Path| {
        let name = path.strip_prefix(folder)?;
        // A change behind a link would happen at once, and outside the folder.
        let link = name.ancestors().skip(1).find(|above| staged.join(above).is_symlink());
        ensure!(link.is_none(), "{} lies behind a link", text::display_path(path));
        Ok(staged.join(name))
    };
    for old in &changes.removed {
        files::remove(&inside(old)?)?;
    }
    for (new, target) in &changes.added {
        interrupt::check()?;
        let path = inside(target)?;
        ensure!(!files::exists(&path), "{} is in the way", text::display_path(target));
        move_file(new, &path).with_context(files::cannot("create", target))?;
    }
    Ok(staged)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_case_that_was_added_during_the_import_is_kept() {
        let root = tempfile::tempdir().unwrap();
        let (folder, new) = (root.path().join("data"), root.path().join("new"));
        fs::create_dir(&folder).unwrap();
        fs::write(&new, "imported").unwrap();
        let changes = Changes { added: vec![(new, folder.join("1.in"))], ..Changes::default() };
        let mut moves = Moves::new(tempfile::tempdir_in(root.path()).unwrap());
        let swap = Swap::stage(&folder, &changes, &mut moves).unwrap();
        for name in ["1.in", "1.out", "2.in"] {
            fs::write(folder.join(name), "mine").unwrap();
        }
        swap.finish(moves).unwrap();
        let read = |name| fs::read_to_string(folder.join(name)).unwrap();
        assert_eq!(read("1.in"), "imported");
        assert_eq!(["kept/1.in", "kept/1.out", "2.in"].map(read), ["mine"; 3]);
    }
}
