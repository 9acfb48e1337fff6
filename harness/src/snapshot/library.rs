//! Runs the tests of the user's library with Cargo.

use std::env;
use std::process::{Command, Stdio};

use anyhow::{Context, Result};

use super::passes::{Counts, Passes};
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

pub fn test(workspace: &Workspace) -> Result<LibraryTests> {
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
    skips_unchanged: bool,
) -> Result<LibraryTests> {
    if skips_unchanged && passes.recall(NAME, passes.library).is_some() {
        return Ok(LibraryTests::Unchanged);
    }
    let result = test(workspace)?;
    let is_sure = matches!(result, LibraryTests::Passed) && passes.library == passes.library_now();
    passes.set(NAME, is_sure.then_some((Counts::default(), passes.library)));
    Ok(result)
}
