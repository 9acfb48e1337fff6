//! Compares a problem's lines with its stored snapshot, and records what may be recorded.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::{env, panic};

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::record::{self, Line};
use crate::util::files::{self, Existing};
use crate::util::text::display_path;

const HEADER: &str = "---\nsource: harness/tests/snapshots.rs\n---\n";

#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    /// Records new lines and progress, and upgrades old lines.
    Test,
    /// Writes no snapshot. insta may write a `.snap.new`.
    Check,
    /// Like `Check`, but it records a problem that has no snapshot yet.
    Unseen,
    /// Records any change.
    Accept,
}

pub enum Comparison {
    Same,
    Written {
        upgraded: usize,
        added: usize,
        gone: usize,
        was_accepted: bool,
    },
    /// With `INSTA_FORCE_PASS=1` it is excused, and does not fail the test.
    OutOfDate {
        gone: Vec<String>,
        added: Vec<String>,
        is_excused: bool,
    },
    Unreadable(anyhow::Error),
}

impl Mode {
    /// Follows insta's documentation of its variables.
    pub fn from_environment() -> Result<Self> {
        let force_pass = env::var("INSTA_FORCE_PASS").unwrap_or_default();
        ensure!(
            matches!(&*force_pass, "" | "0" | "1"),
            "INSTA_FORCE_PASS is {force_pass:?}, not 0 or 1"
        );
        Ok(match &*env::var("INSTA_UPDATE").unwrap_or_default() {
            "" | "auto" if !is_ci() => Self::Test,
            "" | "auto" | "new" | "no" => Self::Check,
            "unseen" => Self::Unseen,
            "always" | "1" | "force" => Self::Accept,
            other => bail!("INSTA_UPDATE is {other:?}, not auto, new, no, unseen, always or force"),
        })
    }
}

pub fn is_ci() -> bool {
    env::var("CI").is_ok_and(|value| !matches!(&*value, "" | "0" | "false"))
}

/// Makes insta quiet, and keeps it from running Cargo. Call it before any thread is started.
#[allow(unsafe_code)]
pub fn set_up_insta(root: &Path) {
    // SAFETY: `test` calls this first, before it starts a thread.
    unsafe {
        env::set_var("INSTA_WORKSPACE_ROOT", root);
        env::set_var("INSTA_OUTPUT", "none");
    }
    // insta fails by panicking, and `insta_agrees` turns that into a value.
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        let is_instas = |file: &str| file.contains("insta-") || file == file!();
        if !panic.location().is_some_and(|place| is_instas(place.file())) {
            usual(panic);
        }
    }));
}

pub fn check(path: &Path, lines: &[Line], mode: Mode) -> Result<Comparison> {
    let stored = match read(path) {
        Ok(stored) => stored,
        Err(_) if mode == Mode::Accept => String::new(),
        Err(error) => return Ok(Comparison::Unreadable(error)),
    };
    let changes = LineChanges::between(&stored, lines);
    if changes.content.is_empty() && !path.exists() {
        return Ok(Comparison::Same);
    }
    let is_same = changes.gone.is_empty() && changes.added.is_empty();
    let may_write = match mode {
        Mode::Accept => true,
        Mode::Test => !changes.needs_accepting,
        Mode::Unseen => !path.exists(),
        Mode::Check => false,
    };
    let content = changes.content.join("\n");
    let is_kept = is_same && (changes.upgraded == 0 || !may_write);
    if is_kept && insta_agrees(path, &stored) {
        return Ok(Comparison::Same);
    }
    if !is_kept && may_write {
        write(path, &content)?;
        ensure!(insta_agrees(path, &content), "insta cannot read back {}", display_path(path));
        return Ok(Comparison::Written {
            upgraded: changes.upgraded,
            added: changes.added.len(),
            gone: changes.gone.len(),
            was_accepted: changes.needs_accepting,
        });
    }
    if mode == Mode::Unseen {
        // In this mode insta would replace the snapshot, though its documentation says otherwise.
        write(&path.with_extension("snap.new"), &content)?;
    } else {
        insta_agrees(path, &content);
    }
    let is_excused = env::var_os("INSTA_FORCE_PASS").is_some_and(|value| value == "1");
    Ok(Comparison::OutOfDate { gone: changes.gone, added: changes.added, is_excused })
}

/// How new lines differ from a stored snapshot.
#[derive(Default)]
struct LineChanges {
    /// The lines that the snapshot should have now.
    content: Vec<String>,
    added: Vec<String>,
    gone: Vec<String>,
    /// How many lines say what they did before, but in the present format.
    upgraded: usize,
    /// Whether a line is gone for a reason other than its case getting an answer or a checker.
    needs_accepting: bool,
}

impl LineChanges {
    fn between(stored: &str, lines: &[Line]) -> Self {
        let by_subject: HashMap<&str, &str> =
            stored.lines().map(|old| (record::subject(old), old)).collect();
        // Each old line that a new one accounts for is taken out.
        let mut left: HashSet<&str> = stored.lines().collect();
        let mut outgrown = HashSet::new();
        let mut changes = Self::default();
        for line in lines {
            let old = by_subject.get(&*line.subject).copied();
            let is_good = |&old: &&str| !line.is_recorded || old == line.text || line.is_near(old);
            if let Some(old) = old.filter(is_good) {
                left.remove(old);
                changes.content.push(old.to_owned());
                continue;
            }
            if !line.is_recorded {
                continue;
            }
            changes.content.push(line.text.clone());
            if left.remove(&*line.release_1) {
                changes.upgraded += 1;
            } else {
                changes.added.push(line.text.clone());
                outgrown.extend(old.filter(|old| line.is_progress(old)));
            }
        }
        changes.needs_accepting = !left.is_subset(&outgrown);
        changes.gone = stored.lines().filter(|old| left.contains(old)).map(String::from).collect();
        changes
    }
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
fn write(path: &Path, content: &str) -> Result<()> {
    files::write(path, format!("{HEADER}{content}\n").as_bytes(), Existing::Replace)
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
