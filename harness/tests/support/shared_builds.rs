//! Many tests compile the same tiny program. This lends one test's build to the next.
//!
//! A build's name holds a digest of its source, compiler and flags, so `boj` uses a lent one only
//! where its own cache would have it. Each new `boj` starts with nothing lent.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use xxhash_rust::xxh3::xxh3_64;

const BUILDS: &str = "target/boj/builds";

static STORE: LazyLock<PathBuf> = LazyLock::new(|| {
    let parent = Path::new(env!("CARGO_TARGET_TMPDIR")).join("builds");
    let version = format!("{:?}", fs::metadata(super::BOJ).unwrap().modified().unwrap());
    let store = parent.join(xxh3_64(version.as_bytes()).to_string());
    for old in fs::read_dir(&parent).into_iter().flatten().flatten().filter(|it| it.path() != store)
    {
        _ = fs::remove_dir_all(old.path());
    }
    store
});

/// Puts builds that may be of this source in the workspace's cache.
pub fn borrow(root: &Path, source: &[u8]) {
    link_builds(&STORE.join(xxh3_64(source).to_string()), &root.join(BUILDS));
}

pub fn lend(root: &Path, source: &[u8]) {
    link_builds(&root.join(BUILDS), &STORE.join(xxh3_64(source).to_string()));
}

/// Only a build that is one file can be linked in one step. If a link fails, the test compiles.
fn link_builds(from: &Path, to: &Path) {
    for entry in walkdir::WalkDir::new(from).min_depth(2).max_depth(2).into_iter().flatten() {
        let name = entry.file_name().to_string_lossy();
        let has_warnings = entry.path().with_file_name(format!("{name}-notes")).exists();
        if name.contains(".Judge.") && !name.ends_with("-notes") && !has_warnings {
            let target = to.join(entry.path().strip_prefix(from).unwrap());
            _ = fs::create_dir_all(target.parent().unwrap());
            _ = fs::hard_link(entry.path(), target);
        }
    }
}
