//! One test for each problem, which runs `boj test --all` on it.

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs};

use libtest_mimic::{Arguments, Failed, Trial};

const BOJ: &str = env!("CARGO_BIN_EXE_boj");

fn main() -> ExitCode {
    let here = env::current_dir().unwrap();
    let root =
        here.ancestors().find(|folder| folder.join("crates").is_dir()).expect("no workspace");
    let trial = |name: &str, program: &'static str, line: String| {
        let root = root.to_owned();
        Trial::test(name, move || run(root, program, &line))
    };
    let whole = root.to_owned();
    let mut trials = vec![Trial::test("workspace", move || check_for_strays(whole))];
    for entry in fs::read_dir(root.join("crates")).unwrap().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        if let Some(id) = name.strip_prefix("boj-") {
            let has_snapshot = root.join(format!("harness/snapshots/{id}.snap")).exists();
            let is_ignored = is_draft(&entry.path()) == Some(true) && !has_snapshot;
            trials.push(
                trial(id, BOJ, format!("test --all --jobs 1 {id}")).with_ignored_flag(is_ignored),
            );
        } else if name == "lib" {
            let line = "test --quiet --manifest-path crates/lib/Cargo.toml";
            trials.push(trial("lib", env!("CARGO"), line.to_owned()));
        }
    }
    trials.sort_by(|one, other| one.name().cmp(other.name()));
    u8::from(libtest_mimic::run(&Arguments::from_args(), trials).has_failed()).into()
}

/// Fails on a folder or a snapshot that belongs to no problem.
fn check_for_strays(root: PathBuf) -> Result<(), Failed> {
    for entry in fs::read_dir(root.join("harness/snapshots")).into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        if let Some(id) = name.strip_suffix(".snap")
            && !root.join(format!("crates/boj-{id}")).is_dir()
        {
            return Err(format!("harness/snapshots/{name} belongs to no problem; delete it").into());
        }
    }
    run(root, BOJ, "list")
}

fn is_draft(krate: &Path) -> Option<bool> {
    let manifest: toml_edit::DocumentMut =
        fs::read_to_string(krate.join("Cargo.toml")).ok()?.parse().ok()?;
    manifest.get("package")?.get("metadata")?.get("boj")?.get("draft")?.as_bool()
}

fn run(root: PathBuf, program: &str, line: &str) -> Result<(), Failed> {
    let output = Command::new(program).args(line.split(' ')).current_dir(root).output()?;
    if output.status.success() {
        return Ok(());
    }
    Err(String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into())
}
