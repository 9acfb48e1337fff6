//! Makes test sets in a background process, while the user writes the solver.
//!
//! A command puts a file for each problem in `target/boj/queue`, and starts `boj prepare --queued`.
//! That process ends at once if another one holds the queue's lock. Else it ends when the queue is
//! empty, or is deleted. No command ever waits for it.

use std::fs::{self, File};
use std::process::Command;
use std::time::Duration;
use std::{env, path::PathBuf};

use anyhow::{Context, Result};

use crate::run::sys::{self, interrupt};
use crate::util::environment::is_set;
use crate::util::files::{self, Existing, cannot};
use crate::workspace::id::Id;
use crate::workspace::problem::Role;
use crate::workspace::{Workspace, testcase_ac};

/// Any value but the empty one turns the background process off.
pub const OFF_SWITCH: &str = "BOJ_NO_BACKGROUND";
/// A command that adds more problems than this is no sign that the user will soon submit them.
pub const MOST_PROBLEMS: usize = 10;
const LOOK_EVERY: Duration = Duration::from_millis(50);

fn queue(workspace: &Workspace) -> PathBuf {
    workspace.cache_folder().join("queue")
}

/// Starts the process for those of these problems that can have a test set, and gives them.
pub fn start(workspace: &Workspace, ids: &[Id]) -> Result<Vec<Id>> {
    if cfg!(windows) || is_set("CI") || is_set(OFF_SWITCH) || ids.len() > MOST_PROBLEMS {
        return Ok(Vec::new());
    }
    let has_sources = |id: &Id| {
        workspace.folder_in_clone(*id).is_some_and(|folder| folder.is_dir())
            || workspace.source(*id, Role::Generator.file_name()).exists()
    };
    let ids = Vec::from_iter(ids.iter().copied().filter(has_sources));
    if ids.is_empty() {
        return Ok(ids);
    }
    for id in &ids {
        files::write(&queue(workspace).join(id.to_string()), &[][..], Existing::Replace)?;
    }
    let mut command = Command::new(env::current_exe()?);
    command.args(["prepare", "--queued"]).current_dir(&workspace.root);
    // The variable may hold a path from the user's own folder.
    command.envs(workspace.testcase_ac.iter().map(|clone| (testcase_ac::VARIABLE, clone)));
    sys::start_in_background(command).context("cannot start the background process")?;
    Ok(ids)
}

/// What the background process does. `prepare` is interrupted if its problem or the queue is deleted.
pub fn work_through_queue(workspace: &Workspace, prepare: impl Fn(Id)) -> Result<()> {
    let lock_path = queue(workspace).join("lock");
    // A problem that is queued just before the lock is given up is seen here.
    while !queued(workspace).is_empty() {
        let lock = File::options().create(true).append(true).open(&lock_path);
        let lock = lock.with_context(cannot("write", &lock_path))?;
        if fs4::FileExt::try_lock(&lock).is_err() {
            return Ok(());
        }
        let stamp = files::stamp(&lock_path);
        let is_queue_gone = || files::stamp(&lock_path) != stamp;
        for id in queued(workspace) {
            files::remove(&queue(workspace).join(id.to_string()))?;
            let is_problem_gone = || !workspace.manifest(id).exists();
            interrupt::cancel_if(&|| is_queue_gone() || is_problem_gone(), LOOK_EVERY, || {
                prepare(id)
            });
            if is_problem_gone() {
                workspace.forget(id);
            }
            if !workspace.root.join("Cargo.toml").exists() {
                remove_remains(workspace);
                return Ok(());
            }
            interrupt::check()?;
            if is_queue_gone() {
                return Ok(());
            }
        }
    }
    Ok(())
}

fn queued(workspace: &Workspace) -> Vec<Id> {
    let paths = files::list(&queue(workspace)).unwrap_or_default();
    paths.iter().filter_map(|path| Id::from_number(&files::name(path))).collect()
}

/// A write that came just after the workspace was deleted has made its folders again.
fn remove_remains(workspace: &Workspace) {
    _ = files::remove(&workspace.cache_folder());
    _ = fs::remove_dir(workspace.root.join("target"));
    let was_root_deleted = env::current_dir().ok().as_ref() != Some(&workspace.root);
    if was_root_deleted {
        _ = fs::remove_dir(&workspace.root);
    }
}
