//! Gets the clone of testcase.ac for the first time.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, ensure};

use super::git::Git;
use crate::run::sys::interrupt;
use crate::util::files::{self, cannot};
use crate::util::language::tr;
use crate::util::text::display_path;

pub const URL: &str = "https://github.com/testcase-ac/testcase-ac";
/// Begins the name of the folder that holds a clone until it is whole.
const STAGING: &str = ".boj-setup-";
/// The first version with `sparse-checkout`.
const OLDEST_GIT: [u32; 2] = [2, 25];

/// The folder that is to hold the clone.
pub struct CloneFolder(pub PathBuf);

impl CloneFolder {
    /// All workspaces share it.
    pub fn usual() -> Result<PathBuf> {
        let home =
            env::home_dir().context("there is no home folder; name a folder for the clone")?;
        Ok(home.join(".boj").join("testcase-ac"))
    }

    /// Whether it has the files already. If it holds anything else, that is an error.
    pub fn is_filled(&self) -> Result<bool> {
        let folder = &self.0;
        if files::list(folder)?.is_empty() {
            return Ok(false);
        }
        ensure!(
            folder.join("testcase").join("boj").is_dir() || self.is_git_clone(),
            tr!(
                "{folder} holds other files, so nothing was changed; name a new or empty folder",
                "{folder} 폴더에 다른 파일이 있어서 아무것도 바꾸지 않았습니다. 새 폴더나 빈 폴더를 지정하세요",
                folder = display_path(folder)
            )
        );
        Ok(true)
    }

    pub(super) fn is_git_clone(&self) -> bool {
        let config = fs::read_to_string(self.0.join(".git").join("config"));
        config.is_ok_and(|config| config.contains("testcase-ac/testcase-ac"))
    }

    /// The clone is made beside the folder and then renamed, so half a clone never counts as one.
    pub fn fetch(&self) -> Result<()> {
        let folder = &self.without_links();
        let parent = folder.parent().unwrap_or(folder);
        files::create_folder(parent)?;

        let staging = tempfile::TempDir::with_prefix_in(STAGING, parent);
        let staging = staging.with_context(cannot("write in", parent))?;
        let _in_use = files::lock_folder(staging.path())?;

        // `clone --sparse` would be shorter. But Git 2.25 fails at it, and before 2.37 it uses no cone.
        let flags = "--depth 1 --filter=blob:none --no-checkout";
        // Files are fetched when they are checked out. That needs protocol 2, the default only from Git 2.26.
        let settings = "--config core.autocrlf=false --config protocol.version=2";
        Git { folder: staging.path() }.run(&format!("clone {flags} {settings} {URL} clone"))?;
        let clone = &staging.path().join("clone");
        let git = Git { folder: clone };
        if let Err(error) = git.run("sparse-checkout init --cone") {
            interrupt::check()?;
            check_version(parent)?;
            return Err(error);
        }
        git.run("sparse-checkout set third_party testcase/boj")?;
        git.run("read-tree -m -u HEAD")?;
        ensure!(clone.join("testcase").join("boj").is_dir(), "{URL} has no testcase/boj");

        _ = fs::remove_dir(folder);
        fs::rename(clone, folder).with_context(cannot("create", folder))
    }

    /// Deletes the half clones that a killed `setup` left beside the folder.
    pub fn clear_remains(&self) -> Result<()> {
        let folder = &self.without_links();
        for path in files::list(folder.parent().unwrap_or(folder))? {
            if files::name(&path).starts_with(STAGING) && !files::is_locked(&path) {
                files::remove(&path)?;
            }
        }
        Ok(())
    }

    fn without_links(&self) -> PathBuf {
        dunce::canonicalize(&self.0).unwrap_or(self.0.clone())
    }
}

fn check_version(folder: &Path) -> Result<()> {
    // For example, "git version 2.39.5 (Apple Git-154)".
    let text = String::from_utf8_lossy(&Git { folder }.output("--version")?).into_owned();
    let numbers = text.split([' ', '.']).filter_map(|word| word.parse::<u32>().ok());
    let [major, minor] = OLDEST_GIT;
    ensure!(
        numbers.ge(OLDEST_GIT),
        tr!(
            "this needs Git {major}.{minor} or later, and you have {text}",
            "Git {major}.{minor} 이상이 필요합니다. 지금 버전: {text}",
            text = text.trim()
        )
    );
    Ok(())
}
