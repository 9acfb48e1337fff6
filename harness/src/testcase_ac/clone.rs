//! Gets or updates the clone of testcase.ac. The user's Git does all the work on the network.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, fs};

use anyhow::{Context, Result, ensure};

use crate::build::compiler::locate;
use crate::run::sys::{self, interrupt};
use crate::util::files::{self, cannot};
use crate::util::language::tr;
use crate::util::text::display_path;

pub const URL: &str = "https://github.com/testcase-ac/testcase-ac";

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
            folder.join("testcase").join("boj").is_dir(),
            tr!(
                "{folder} holds other files, so nothing was changed; name a new or empty folder",
                "{folder} 폴더에 다른 파일이 있어서 아무것도 바꾸지 않았습니다. 새 폴더나 빈 폴더를 지정하세요",
                folder = display_path(folder)
            )
        );
        Ok(true)
    }

    /// The clone is made beside the folder and then renamed, so half a clone never counts as one.
    pub fn fetch(&self) -> Result<()> {
        let folder = &dunce::canonicalize(&self.0).unwrap_or(self.0.clone());
        let parent = folder.parent().unwrap_or(folder);
        files::create_folder(parent)?;
        let staging = tempfile::TempDir::with_prefix_in(".boj-setup-", parent);
        let staging = staging.with_context(cannot("write in", parent))?;
        let clone = staging.path().join("clone");
        let flags = "--depth 1 --filter=blob:none --sparse --config core.autocrlf=false";
        run(staging.path(), &format!("clone {flags} {URL} clone"))?;
        run(&clone, "sparse-checkout set third_party testcase/boj")?;
        ensure!(clone.join("testcase").join("boj").is_dir(), "{URL} has no testcase/boj");
        _ = fs::remove_dir(folder);
        fs::rename(&clone, folder).with_context(cannot("create", folder))
    }

    /// Git refuses this if it would overwrite an edit or drop a commit.
    pub fn update(&self) -> Result<()> {
        let config = fs::read_to_string(self.0.join(".git").join("config")).unwrap_or_default();
        ensure!(
            config.contains("testcase-ac/testcase-ac"),
            tr!("it is not a Git clone of {URL}", "{URL}의 Git 클론이 아닙니다")
        );
        run(&self.0, "-c merge.autoStash=false pull --ff-only --no-rebase --no-stat")
    }

    pub fn has_local_edits(&self) -> bool {
        let git = git(
            &self.0,
            "--git-dir=.git --no-optional-locks status --porcelain --untracked-files=no",
        );
        git.is_ok_and(|mut git| git.output().is_ok_and(|status| !status.stdout.is_empty()))
    }
}

fn git(folder: &Path, line: &str) -> Result<Command> {
    let mut git = Command::new(locate("git".as_ref()).context(tr!(
        "git was not found; install Git (https://git-scm.com), and put it on the PATH",
        "git 명령을 찾지 못했습니다. Git(https://git-scm.com)을 설치하고 PATH에 추가하세요"
    ))?);
    git.args(line.split(' ')).current_dir(folder).stdin(Stdio::null());
    // In a hook, these would point Git at the user's own repository.
    git.env_remove("GIT_DIR").env_remove("GIT_WORK_TREE").env_remove("GIT_INDEX_FILE");
    Ok(git)
}

/// Git shows its own progress and its own reason for a failure.
fn run(folder: &Path, line: &str) -> Result<()> {
    let status = sys::wait_for_child(git(folder, line)?.spawn()?, Duration::MAX)?;
    interrupt::check()?;
    ensure!(
        status.success(),
        tr!(
            "Git failed, and says why above; check the network and the free disk space",
            "Git이 실패했습니다(이유는 위에 있습니다). 네트워크와 디스크의 남은 공간을 확인하세요"
        )
    );
    Ok(())
}
