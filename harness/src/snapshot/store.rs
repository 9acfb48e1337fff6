//! Compares a problem's lines with its stored snapshot, and records what may be recorded.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::{env, panic};

use anyhow::{Context, Result, anyhow, ensure};

use super::record::{self, Line};
use crate::run::sys;
use crate::util::files::{self, Existing};

const HEADER: &str = "---\nsource: harness/tests/snapshots.rs\n---\n";

#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    /// Records new lines and progress, and upgrades old lines.
    Test,
    /// Writes nothing.
    Ci,
    /// Records any change.
    Accept,
}

pub enum Checked {
    Same,
    Written { upgraded: usize, added: usize, gone: usize, was_accepted: bool },
    OutOfDate { gone: Vec<String>, added: Vec<String> },
    Unreadable(anyhow::Error),
}

impl Mode {
    pub fn from_environment() -> Self {
        if env::var("INSTA_UPDATE").is_ok_and(|mode| mode == "always") {
            Self::Accept
        } else if is_ci() {
            Self::Ci
        } else {
            Self::Test
        }
    }
}

pub fn is_ci() -> bool {
    env::var("CI").is_ok_and(|value| !matches!(&*value, "" | "0" | "false"))
}

/// Makes insta quiet, and keeps it from running Cargo. Call it before any thread is started.
pub fn set_up_insta(root: &Path) {
    sys::set_variable("INSTA_WORKSPACE_ROOT", root.as_os_str());
    sys::set_variable("INSTA_OUTPUT", "none".as_ref());
    // insta fails by panicking, and `insta_agrees` turns that into a value.
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if panic
            .location()
            .is_none_or(|place| !place.file().contains("insta-") && place.file() != file!())
        {
            usual(panic);
        }
    }));
}

pub fn check(path: &Path, lines: &[Line], mode: Mode) -> Result<Checked> {
    let stored = match read(path) {
        Ok(stored) => stored,
        Err(_) if mode == Mode::Accept => String::new(),
        Err(error) => return Ok(Checked::Unreadable(error)),
    };
    // Each old line that a new one accounts for is taken out. What stays is gone or changed.
    let mut gone: HashSet<&str> = stored.lines().collect();
    let by_subject: HashMap<&str, &str> =
        stored.lines().map(|old| (record::subject(old), old)).collect();
    let (mut content, mut added, mut upgraded, mut progressed) =
        (Vec::new(), Vec::new(), 0, Vec::new());
    for line in lines {
        let old = by_subject.get(&*line.subject).copied();
        if let Some(old) = old.filter(|&old| old == line.text || line.is_near(old)) {
            gone.remove(old);
            content.push(old);
            continue;
        }
        content.push(&line.text);
        if gone.remove(&*line.release_1) {
            upgraded += 1;
        } else {
            progressed.extend(old.filter(|old| line.is_progress(old) && gone.remove(old)));
            added.push(line.text.clone());
        }
    }

    let mut content = content.join("\n");
    let mut checked = Checked::Same;
    if gone.is_empty() && added.is_empty() && (upgraded == 0 || mode == Mode::Ci) {
        content = stored.clone();
    } else if mode == Mode::Accept || mode == Mode::Test && gone.is_empty() {
        write(path, &format!("{HEADER}{content}\n"))?;
        let was_accepted = !gone.is_empty();
        checked = Checked::Written {
            upgraded,
            added: added.len(),
            gone: gone.len() + progressed.len(),
            was_accepted,
        };
    }
    gone.extend(progressed);
    let gone = stored.lines().filter(|old| gone.contains(old)).map(String::from).collect();
    Ok(if insta_agrees(path, &content) { checked } else { Checked::OutOfDate { gone, added } })
}

/// If it does not, and we are not in CI, insta writes a `.snap.new` for `cargo insta review`.
fn insta_agrees(path: &Path, content: &str) -> bool {
    let mut settings = insta::Settings::new();
    settings.set_snapshot_path(path.parent().unwrap_or(path));
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    let name = files::name(&path.with_extension(""));
    let assert = || settings.bind(|| insta::assert_snapshot!(name, content));
    panic::catch_unwind(panic::AssertUnwindSafe(assert)).is_ok()
}

/// Replaces a snapshot, all or nothing.
pub fn write(path: &Path, content: &str) -> Result<()> {
    files::write(path, content.as_bytes(), Existing::Replace)
}

/// The lines of a snapshot, or none if there is no snapshot yet.
fn read(path: &Path) -> Result<String> {
    if !path.exists() {
        return Ok(String::new());
    }
    // insta would take a file with no header, such as half a merge, for an empty one.
    ensure!(files::read(path)?.starts_with(b"---"), "it has no header");
    let snapshot = insta::Snapshot::from_file(path).map_err(|error| anyhow!("{error}"))?;
    Ok(snapshot.as_text().context("it is not text")?.to_string())
}
