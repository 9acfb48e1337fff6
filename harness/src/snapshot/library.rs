//! Runs the tests of the user's library with Cargo.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::passes::{self, Counts, Digest, Passes, Unchanged};
use crate::build::compiler::{locate, toolchain_choice};
use crate::run::limits::Limits;
use crate::run::{self, sys::Job};
use crate::util::{files, temporary, text};
use crate::workspace::{Workspace, cases};

const NAME: &str = "lib";

/// With one of these words, a source may reach outside the library's folder.
const REACHING_WORDS: [&str; 9] = [
    "include",
    "include_str",
    "include_bytes",
    "env",
    "option_env",
    "fs",
    "Path",
    "PathBuf",
    "Command",
];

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
        return Ok(LibraryTests::Passed);
    }
    Ok(LibraryTests::Failed(String::from_utf8_lossy(&files::read(log.path())?).trim().to_owned()))
}

/// Like [`test`], but it remembers a pass if it knows all that the tests read.
pub fn test_if_changed(
    workspace: &Workspace,
    passes: &mut Passes,
    unchanged: Unchanged,
) -> Result<LibraryTests> {
    let history = || Some(passes::history(&workspace.root, &own_files(workspace)?));
    let before = history();
    let digest = key(workspace, passes);
    let has_passed = digest.is_some_and(|digest| passes.recall(NAME, digest).is_some());
    if has_passed && unchanged == Unchanged::Skip {
        return Ok(LibraryTests::Unchanged);
    }
    let result = test(workspace)?;
    let is_sure = matches!(result, LibraryTests::Passed) && before == history();
    match digest {
        Some(digest) if is_sure => passes.set(NAME, Some((Counts::default(), digest))),
        _ => passes.set(NAME, None),
    }
    Ok(result)
}

fn own_files(workspace: &Workspace) -> Option<Vec<PathBuf>> {
    let folder = workspace.library_folder();
    let mut paths = passes::files_in(&folder).ok()?;
    paths.retain(|path| !path.starts_with(folder.join("target")));
    Some(paths)
}

/// `None` if the tests may read something outside the folder. Then Cargo runs every time.
fn key(workspace: &Workspace, passes: &Passes) -> Option<Digest> {
    let mut paths = own_files(workspace)?;
    if paths.iter().any(|path| may_reach_outside(path).unwrap_or(true)) {
        return None;
    }
    let cargo_home = env::var_os("CARGO_HOME")
        .map(PathBuf::from)
        .or_else(|| Some(env::home_dir()?.join(".cargo")));
    for folder in workspace.root.ancestors().map(|folder| folder.join(".cargo")).chain(cargo_home) {
        paths.extend(["config", "config.toml"].map(|name| folder.join(name)));
    }
    let is_setting = |name: &str| {
        ["RUST", "CARGO_BUILD", "CARGO_ENCODED", "CARGO_PROFILE", "CARGO_TARGET"]
            .iter()
            .any(|start| name.starts_with(start))
    };
    let mut variables =
        Vec::from_iter(env::vars_os().filter(|(name, _)| is_setting(&name.to_string_lossy())));
    variables.sort();
    let settings = format!("{variables:?} {}", toolchain_choice(&workspace.root));
    passes.shared.with(settings.as_bytes()).with_files(&paths).ok()
}

fn may_reach_outside(path: &Path) -> Result<bool> {
    let is_manifest = files::name(path) == "Cargo.toml";
    if !is_manifest && path.extension().is_none_or(|ending| ending != "rs") {
        return Ok(false);
    }
    cases::check_file(path)?;
    let bytes = files::read(path)?;
    let source = String::from_utf8_lossy(&bytes);
    let mut words = source.split(|c: char| !c.is_alphanumeric() && c != '_');
    if is_manifest {
        return Ok(words
            .any(|word| matches!(word, "dependencies" | "dev_dependencies" | "path" | "build")));
    }
    let packed = String::from_utf8_lossy(&text::visible(&bytes)).into_owned();
    Ok(packed.contains("[path=")
        || packed.contains(",path=")
        || words.any(|word| REACHING_WORDS.contains(&word)))
}
