//! File operations whose errors name the path, and whose writes are all or nothing.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::NamedTempFile;

use super::language::tr;
use super::text::{self, display_path};

/// The context of a failed operation: `cannot read cases/1107/zero.in`.
pub fn cannot<'a>(verb: &'a str, path: &'a Path) -> impl Fn() -> String + Copy + 'a {
    move || match (verb, display_path(path)) {
        ("read", path) => tr!("cannot read {path}", "{path} 파일을 읽을 수 없습니다"),
        ("write", path) => tr!("cannot write {path}", "{path} 파일에 쓸 수 없습니다"),
        (_, path) => format!("cannot {verb} {path}"),
    }
}

pub fn read(path: &Path) -> Result<Vec<u8>> {
    // A pipe or a device may never end.
    ensure!(
        path.is_file() || !path.exists(),
        "{}: it is not a regular file",
        cannot("read", path)()
    );
    fs::read(path).with_context(cannot("read", path))
}

/// Reads a stream of at most `megabytes`, and refuses a longer one without reading it all.
pub fn read_limited(source: impl Read, megabytes: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take((megabytes << 20) + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= megabytes << 20, "it is over the limit of {megabytes} MB");
    Ok(bytes)
}

/// Opens a file that may be too large to hold in memory.
pub fn stream(path: &Path) -> Result<BufReader<File>> {
    let file = File::open(path).with_context(cannot("read", path))?;
    Ok(BufReader::with_capacity(64 << 10, file))
}

pub fn size(path: &Path) -> Result<u64> {
    Ok(fs::metadata(path).with_context(cannot("read", path))?.len())
}

/// Whether anything has this name, a dangling link included.
pub fn exists(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

/// What a folder holds, sorted. A folder that does not exist holds nothing.
pub fn list(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = match fs::read_dir(folder) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries.with_context(cannot("list", folder))?,
    };
    let paths = entries.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>();
    let mut paths = paths.with_context(cannot("list", folder))?;
    paths.sort();
    Ok(paths)
}

/// The last part of a path.
pub fn name(path: &Path) -> String {
    text::decode_name(path.file_name().unwrap_or_default().as_encoded_bytes())
}

/// Whether this is the name of a hidden file or an editor's backup.
pub fn is_clutter(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    let endings =
        ["~", ".bak", ".bk", ".orig", ".swp", ".swo", ".tmp", ".save", "___", "identifier"];
    name.starts_with('.')
        || name.starts_with('#') && name.ends_with('#')
        || name.contains('.') && endings.iter().any(|ending| name.ends_with(ending))
}

pub fn create_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path).with_context(cannot("create", path))
}

/// What to do when the file to be written is already there.
#[derive(Clone, Copy, PartialEq)]
pub enum Existing {
    Refuse,
    Replace,
}

/// Writes a hidden file beside `path` and renames it, so that `path` is never half written.
pub fn write(path: &Path, content: impl Read, existing: Existing) -> Result<()> {
    let (staged, target) = stage(path, content)?;
    let placed = match existing {
        Existing::Refuse => staged.persist_noclobber(&target),
        Existing::Replace => staged.persist(&target),
    };
    placed.map(drop).map_err(io::Error::from).with_context(cannot("write", path))
}

/// Gives false, and changes nothing, if the file no longer holds `old`. It looks at the last moment.
pub fn replace_if_unchanged(path: &Path, old: &[u8], new: &[u8]) -> Result<bool> {
    let (staged, target) = stage(path, new)?;
    if read(path)? != old {
        return Ok(false);
    }
    staged.persist(&target).map_err(io::Error::from).with_context(cannot("write", path))?;
    Ok(true)
}

/// The hidden file, and the path to rename it to.
fn stage(path: &Path, content: impl Read) -> Result<(NamedTempFile, PathBuf)> {
    // Replacing goes through a link, as an editor's save does.
    let target = dunce::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let folder = target.parent().unwrap_or(Path::new("."));
    create_folder(folder)?;
    // Unlike tempfile's own, this file gets the user's usual permissions.
    let staged = tempfile::Builder::new()
        .make_in(folder, |path| File::create_new(path))
        .with_context(cannot("write", path))?;
    fill(staged.as_file(), content, &target).with_context(cannot("write", path))?;
    Ok((staged, target))
}

/// Writes a file that will take the place of `target`, with the permissions that `target` has.
pub fn fill(mut staged: &File, mut content: impl Read, target: &Path) -> io::Result<()> {
    io::copy(&mut content, &mut staged)?;
    fs::metadata(target).map_or(Ok(()), |old| staged.set_permissions(old.permissions()))
}

/// Gives a file, or all that is in a folder, a second name. Where the file system has no hard
/// links, it copies.
pub fn link_tree(from: &Path, to: &Path) -> Result<()> {
    if from.is_symlink() || !from.is_dir() {
        let linked = fs::hard_link(from, to).or_else(|_| fs::copy(from, to).map(drop));
        return linked.with_context(cannot("link", from));
    }
    create_folder(to)?;
    let link = |path: &PathBuf| link_tree(path, &to.join(path.file_name().unwrap_or_default()));
    list(from)?.iter().try_for_each(link)
}

/// Marks a folder as in use, for as long as the result is kept and this process lives.
pub fn lock_folder(folder: &Path) -> Result<File> {
    let file = File::create(folder.join("lock")).with_context(cannot("write in", folder))?;
    // Some network drives have no locks.
    _ = fs4::FileExt::try_lock(&file);
    Ok(file)
}

pub fn is_locked(folder: &Path) -> bool {
    let attempt = File::open(folder.join("lock")).map(|file| fs4::FileExt::try_lock(&file));
    matches!(attempt, Ok(Err(fs4::TryLockError::WouldBlock)))
}

/// Deletes a file, a link or a whole folder, if it is there. Links are not followed.
pub fn remove(path: &Path) -> Result<()> {
    match path.symlink_metadata() {
        Ok(found) if found.is_dir() => fs::remove_dir_all(path),
        Ok(_) => fs::remove_file(path),
        Err(_) => Ok(()),
    }
    .with_context(cannot("delete", path))
}

/// Calls `each` with the file's bytes, a block at a time, until it returns false.
/// Returns whether the end was reached.
pub fn all_blocks(path: &Path, mut each: impl FnMut(&[u8]) -> bool) -> Result<bool> {
    let mut reader = stream(path)?;
    loop {
        let block = reader.fill_buf().with_context(cannot("read", path))?;
        let length = block.len();
        if length == 0 || !each(block) {
            return Ok(length == 0);
        }
        reader.consume(length);
    }
}

/// Whether two files hold the same bytes.
pub fn identical(left: &Path, right: &Path) -> Result<bool> {
    if size(left)? != size(right)? {
        return Ok(false);
    }
    let mut other = File::open(right).with_context(cannot("read", right))?;
    let mut twin = Vec::new();
    all_blocks(left, |block| {
        twin.resize(block.len(), 0);
        other.read_exact(&mut twin).is_ok() && twin == block
    })
}

/// The file's XXH3 digest. Snapshots store it, so the algorithm cannot change.
pub fn digest(path: &Path) -> Result<u64> {
    let mut hasher = xxhash_rust::xxh3::Xxh3Default::new();
    all_blocks(path, |block| {
        hasher.update(block);
        true
    })?;
    Ok(hasher.digest())
}

/// Text that changes when the file is saved, replaced or deleted.
pub fn stamp(path: &Path) -> String {
    let found = path.metadata().ok().map(|found| version(&found));
    format!("{path:?} {found:?}\n")
}

/// The size and time of a file, and on Unix the change time, which no program can set back.
fn version(file: &fs::Metadata) -> String {
    let version = format!("{} {:?}", file.len(), file.modified().ok());
    #[cfg(unix)]
    let version = {
        use std::os::unix::fs::MetadataExt;
        format!("{version} {} {}", file.ctime(), file.ctime_nsec())
    };
    version
}

/// Whether a rename can move a file from one of these folders to the other.
pub fn same_file_system(one: &Path, other: &Path) -> bool {
    #[cfg(unix)]
    let device = |path: &Path| Some(std::os::unix::fs::MetadataExt::dev(&path.metadata().ok()?));
    #[cfg(not(unix))]
    let device = |path: &Path| Some(path.canonicalize().ok()?.iter().next()?.to_owned());
    device(one) == device(other)
}

/// Whether the file holds nothing but white space.
pub fn is_blank(path: &Path) -> Result<bool> {
    all_blocks(path, |block| block.trim_ascii().is_empty())
}

/// The files after the first colon of what a compiler writes to say which files it read.
pub fn named_in_make_rule(text: &str) -> Vec<PathBuf> {
    let text = text.replace("\\\r\n", " ").replace("\\\n", " ");
    let rule = text.lines().next().and_then(|line| line.split_once(": "));
    // No path holds a NUL, so it can stand for a blank inside one.
    let names = rule.map_or(String::new(), |(_, names)| names.replace("\\ ", "\0"));
    let unescape = |name: &str| name.replace('\0', " ").replace("\\#", "#").replace("$$", "$");
    names.split(' ').filter(|name| !name.is_empty()).map(|name| unescape(name).into()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_make_rule_gives_back_any_names() {
        let mut rng = fastrand::Rng::with_seed(1);
        let parts = ["a", "/", " ", "#", "$", "한", "C:\\b"];
        for _ in 0..1000 {
            let mut name = || (0..rng.usize(1..5)).map(|_| parts[rng.usize(..7)]).collect();
            let names: [String; 3] = [name(), name(), name()];
            let [a, b, c] = names
                .clone()
                .map(|name| name.replace(' ', "\\ ").replace('#', "\\#").replace('$', "$$"));
            let rule = format!("out: {a} {b} \\\n {c}\n\n{a}:\n");
            assert_eq!(named_in_make_rule(&rule), names.map(PathBuf::from));
        }
    }
}
