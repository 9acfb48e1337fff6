//! `just test` and `just accept`, by way of the test binary that they run.

use std::process::Command;
use std::sync::LazyLock;

use crate::support::{ECHO, Output, Workspace, repository};

const SNAPSHOT: &str = "harness/snapshots/1000.snap";
const CI: (&str, &str) = ("CI", "true");
const ACCEPT: (&str, &str) = ("INSTA_UPDATE", "always");

/// Cargo tells a test where the binaries are, but not where the other tests are.
static EXECUTABLE: LazyLock<String> = LazyLock::new(|| {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["test", "-p", "boj-harness", "--test", "snapshots", "--no-run"]);
    let output =
        Output::of(cargo.arg("--message-format=json").current_dir(repository()), "").exits(0);
    let mut messages = output.stdout.lines().flat_map(serde_json::from_str::<serde_json::Value>);
    let artifact = messages.rfind(|message| message["target"]["name"] == "snapshots").unwrap();
    artifact["executable"].as_str().unwrap().to_owned()
});

fn test(workspace: &Workspace, env: Option<(&str, &str)>, ids: &[&str]) -> Output {
    let mut command = workspace.command(&*EXECUTABLE);
    command.env("INSTA_WORKSPACE_ROOT", &workspace.root).env("INSTA_OUTPUT", "none");
    Output::of(command.envs(env).arg("--problems").args(ids), "")
}

fn recorded() -> Workspace {
    let workspace = Workspace::with("", ECHO, "1\n", "1\n");
    test(&workspace, None, &[]).exits(0).says(&format!("recorded {SNAPSHOT}"));
    workspace
}

#[test]
fn the_stored_form_is_stable() {
    let workspace = recorded();
    workspace.write("cases/1000/b \"c\".in", "\u{1b} \\\r\n");
    workspace.case(1000, "long", "x".repeat(99), "x".repeat(99));
    workspace.problem(2000, "tolerance = 0.1", ECHO);
    workspace.case(2000, "a", "1\n", "1\n");
    test(&workspace, None, &[]).exits(0).says("1 unchecked");
    let stored = workspace.read(SNAPSHOT) + &workspace.read("harness/snapshots/2000.snap");
    assert_eq!(stored, include_str!("../fixtures/snapshots.txt"));
}

#[test]
fn additions_are_recorded_but_not_in_ci() {
    let workspace = recorded();
    test(&workspace, Some(CI), &[]).exits(0).never_says("recorded");
    workspace.case(1000, "b", "2\n", "2\n");
    workspace.problem(2000, "", ECHO);
    workspace.case(2000, "a", "", "");
    let before = workspace.files();
    test(&workspace, Some(CI), &[])
        .exits(1)
        .says("1000.snap is out of date")
        .says("2000.snap is missing");
    assert_eq!(workspace.files(), before);
    test(&workspace, None, &[]).exits(0).says("1000.snap (+1 -0)");
    test(&workspace, Some(CI), &[]).exits(0);
}

#[test]
fn a_changed_or_vanished_case_needs_accepting() {
    let workspace = recorded();
    workspace.case(1000, "a", "2\n", "2\n");
    let output = test(&workspace, None, &[]).exits(1).says("- main a in=").says("+ main a in=");
    output.says("just accept 1000").never_says("panicked");
    assert!(workspace.read(&format!("{SNAPSHOT}.new")).contains(r#"AC "2\n""#));
    test(&workspace, Some(ACCEPT), &[]).exits(0).says("accepted harness");
    assert!(!workspace.has(&format!("{SNAPSHOT}.new")));

    workspace.delete("cases/1000");
    workspace.case(1000, "b", "2\n", "2\n");
    test(&workspace, None, &[]).exits(1).says("- main a in=");
}

#[test]
fn accept_refuses_a_wrong_answer_and_takes_the_rest() {
    let workspace = recorded();
    let before = workspace.read(SNAPSHOT);
    workspace.case(1000, "a", "given\n", "wanted\n");
    workspace.problem(2000, "", ECHO);
    workspace.case(2000, "a", "", "");
    let output = test(&workspace, Some(ACCEPT), &[]).exits(1).says("WA cases/1000/a.in");
    output.says("│ given").says("│ wanted").says("recorded harness/snapshots/2000.snap");
    assert_eq!(workspace.read(SNAPSHOT), before);
}

#[test]
fn a_damaged_snapshot_is_kept_until_accepted() {
    let workspace = recorded();
    workspace.write(SNAPSHOT, "<<<<<<< ours\n");
    test(&workspace, None, &[]).exits(1).says(&format!("cannot read {SNAPSHOT}"));
    test(&workspace, Some(ACCEPT), &[]).exits(0);
    test(&workspace, Some(CI), &[]).exits(0);
}

#[test]
fn only_a_draft_is_left_out_and_ids_match_exactly() {
    let workspace = recorded();
    workspace.problem(1, "draft = true", "broken");
    test(&workspace, None, &[]).exits(0).says("1 draft left out (1)");
    test(&workspace, None, &["1"]).exits(1).says("does not compile");

    workspace.problem(10000, "", ECHO);
    workspace.case(3, "a", "", "");
    workspace.write("harness/snapshots/4.snap", "");
    let output = test(&workspace, None, &[]).exits(1).says("1 passed; 3 failed");
    output.says("no cases in cases/10000").says("cases/3 has no crate").says("snapshots/4.snap");
    test(&workspace, None, &["1000"]).exits(0).says("1 passed; 0 failed");
    test(&workspace, None, &["100"]).exits(2).says("crates/boj-100 does not exist");
    workspace.write("cases/1000/lone.out", "");
    test(&workspace, None, &["1000"]).exits(1).says("cases/1000/lone.out");
}
