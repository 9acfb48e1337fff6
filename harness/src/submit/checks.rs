//! Finds what the cases cannot show, but BOJ may refuse.

use std::process::{Command, Stdio};

use anyhow::Result;
use serde_json::Value;

use super::firewall;
use crate::build::compiler::locate;
use crate::judge::Panic;
use crate::stress::StressTest;
use crate::util::decode::NormalizedFile;
use crate::util::{pool, temporary};
use crate::workspace::Workspace;
use crate::workspace::cases::Case;
use crate::workspace::problem::{Problem, Source};

/// The largest source that the submit form takes, in bytes.
pub const MAX_SOURCE: usize = 512 << 10;

pub struct Risk {
    /// Counted from 1.
    pub line: usize,
    pub kind: RiskKind,
}

pub enum RiskKind {
    /// The submit form's firewall may take this text for HTML.
    Firewall(String),
    WritesToStderr,
    /// This item of the standard library is newer than the crate's `rust-version`.
    TooNew {
        item: String,
        since: String,
        allowed: String,
    },
}

pub fn risks(
    workspace: &Workspace,
    problem: &Problem,
    solver: &Source,
    source: &[u8],
) -> Vec<Risk> {
    let source = &*String::from_utf8_lossy(source);
    let trips = firewall::trips(source).into_iter();
    let mut risks = Vec::from_iter(
        trips.map(|(line, text)| Risk { line, kind: RiskKind::Firewall(text.into()) }),
    );
    // A line that writes to standard error may not run on any case, so the source is searched too.
    for (line, text) in (1..).zip(source.lines()) {
        let code = text.split("//").next().unwrap_or_default();
        if ["eprint!", "eprintln!", "dbg!", "stderr()"].iter().any(|call| code.contains(call)) {
            risks.push(Risk { line, kind: RiskKind::WritesToStderr });
        }
    }
    risks.extend(too_new_items(workspace, problem, solver).unwrap_or_default());
    risks
}

/// The first case on which the solver overflows, at a line that may do harm.
pub fn first_overflow<'a>(stress: &StressTest<'a>) -> Result<Option<(&'a Case, Panic)>> {
    let overflows = stress.overflows;
    let cases = &stress.entry.cases;
    let on = |case: &Case| overflows.harmful(&NormalizedFile::lenient(&case.input)?.path);
    let found = pool::find_first(cases.len(), stress.options.jobs, |at| on(cases[at]).transpose());
    found.map(|(at, panic)| Ok((cases[at], panic?))).transpose()
}

/// Asks Clippy. `None` if Clippy is not installed, or the crate has no `rust-version`.
fn too_new_items(workspace: &Workspace, problem: &Problem, solver: &Source) -> Option<Vec<Risk>> {
    let allowed = problem.rust_version.as_ref()?;
    let folder = tempfile::tempdir_in(temporary::folder().ok()?).ok()?;
    std::fs::write(folder.path().join("clippy.toml"), format!("msrv = {allowed:?}\n")).ok()?;
    let output = Command::new(locate("clippy-driver".as_ref())?)
        .args([
            "--edition",
            &solver.edition,
            "--crate-name=main",
            "--emit=metadata",
            "--error-format=json",
        ])
        .args(["-Aclippy::all", "--force-warn=clippy::incompatible_msrv", "--out-dir"])
        .args([folder.path(), &solver.path])
        .current_dir(&workspace.root)
        .env("CLIPPY_CONF_DIR", folder.path())
        .env_remove("CARGO_PKG_RUST_VERSION")
        .stdin(Stdio::null())
        .output()
        .ok()?;
    let risk = |line: &str| {
        let message: Value = serde_json::from_str(line).ok()?;
        if message["code"]["code"] != "clippy::incompatible_msrv" {
            return None;
        }
        let span = &message["spans"][0];
        let text = &message["spans"][0]["text"][0];
        let [start, end] = ["highlight_start", "highlight_end"]
            .map(|key| text[key].as_u64().unwrap_or(1) as usize - 1);
        let item = text["text"].as_str()?.chars().take(end).skip(start).collect();
        // "current MSRV … is `1.73.0` but this item is stable since `1.84.0`"
        let since = message["message"].as_str()?.rsplit('`').nth(1)?.to_owned();
        let kind = RiskKind::TooNew { item, since, allowed: allowed.clone() };
        Some(Risk { line: span["line_start"].as_u64()? as usize, kind })
    };
    Some(String::from_utf8_lossy(&output.stderr).lines().filter_map(risk).collect())
}
