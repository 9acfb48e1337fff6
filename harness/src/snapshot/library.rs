//! Runs the tests of the user's library with Cargo.

use std::env;

use anyhow::{Context, Result};

use crate::build::compiler::locate;
use crate::run;
use crate::run::limits::Limits;
use crate::run::sys::Job;
use crate::util::{files, temporary};
use crate::workspace::Workspace;

pub fn exists(workspace: &Workspace) -> bool {
    workspace.library_folder().join("Cargo.toml").exists()
}

/// What Cargo printed, if they fail.
pub fn test(workspace: &Workspace) -> Result<Option<String>> {
    const CANNOT: &str = "cannot run cargo, which tests crates/lib";
    let manifest = workspace.library_folder().join("Cargo.toml");
    let job = Job {
        executable: locate(env::var_os("CARGO").unwrap_or("cargo".into()).as_ref())
            .context(CANNOT)?,
        args: vec!["test".into(), "--quiet".into(), "--manifest-path".into(), manifest.into()],
        folder: workspace.root.clone(),
        variables: Vec::new(),
        limits: Limits::NONE,
    };
    let log = temporary::file()?;
    if run::logged(&job, log.as_file()).context(CANNOT)?.status.success() {
        return Ok(None);
    }
    Ok(Some(String::from_utf8_lossy(&files::read(log.path())?).trim().to_owned()))
}
