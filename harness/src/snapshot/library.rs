//! Runs the tests of the user's library with Cargo.

use std::env;
use std::process::{Command, Stdio};

use anyhow::{Context, Result};

use super::passes::{Counts, Digest, Passes, Unchanged, files_in};
use crate::run::sys::interrupt;
use crate::workspace::Workspace;

const NAME: &str = "lib";

pub enum LibraryTests {
    Passed,
    Unchanged,
    /// With what Cargo printed.
    Failed(String),
}

pub fn exists(workspace: &Workspace) -> bool {
    workspace.library_folder().join("Cargo.toml").exists()
}

fn test(workspace: &Workspace) -> Result<LibraryTests> {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo
        .args(["test", "--quiet", "--manifest-path"])
        .arg(workspace.library_folder().join("Cargo.toml"));
    let output = cargo.current_dir(&workspace.root).stdin(Stdio::null()).output();
    interrupt::check()?;
    let output = output.context("cannot run cargo, which tests crates/lib")?;
    let printed =
        String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).trim().to_owned();
    Ok(if output.status.success() { LibraryTests::Passed } else { LibraryTests::Failed(printed) })
}

/// Like [`test`], but it remembers a pass.
pub fn test_if_changed(
    workspace: &Workspace,
    passes: &mut Passes,
    unchanged: Unchanged,
) -> Result<LibraryTests> {
    let digest = |passes: &Passes| -> Option<Digest> {
        let folder = workspace.library_folder();
        let mut paths = files_in(&folder).ok()?;
        paths.retain(|path| !path.starts_with(folder.join("target")));
        passes.shared.with_files(&paths).ok()
    };
    let before = digest(passes);
    let has_passed = before.is_some_and(|digest| passes.recall(NAME, digest).is_some());
    if has_passed && unchanged == Unchanged::Skip {
        return Ok(LibraryTests::Unchanged);
    }
    let result = test(workspace)?;
    let is_sure = matches!(result, LibraryTests::Passed) && before == digest(passes);
    passes.set(NAME, before.filter(|_| is_sure).map(|digest| (Counts::default(), digest)));
    Ok(result)
}
