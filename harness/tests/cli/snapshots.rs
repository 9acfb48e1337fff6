//! `boj test` and `boj accept`, and the test binary that does the same for `cargo test`.

use crate::support::{Call, ECHO, Workspace, repository};

const SNAPSHOT: &str = "harness/snapshots/1000.snap";

fn recorded() -> Workspace {
    let workspace = Workspace::with("", ECHO, "1\n", "1\n");
    workspace.boj("test").exits(0).says(&format!("recorded {SNAPSHOT}"));
    workspace
}

#[test]
#[cfg(unix)] // Windows allows no quote in a name.
fn the_stored_form_is_stable() {
    let workspace = recorded();
    workspace.write("cases/1000/b \"c\".in", "\u{1b} \\\r\n");
    workspace.case(1000, "long", "x".repeat(99), "x".repeat(99));
    workspace.problem(2000, "tolerance = 0.1", ECHO);
    workspace.case(2000, "a", "1\n", "1\n");
    workspace.boj("test").exits(0).says("1 unchecked");
    let stored = workspace.read(SNAPSHOT) + &workspace.read("harness/snapshots/2000.snap");
    assert_eq!(stored, include_str!("../fixtures/snapshots.txt"));
}

#[test]
fn additions_are_recorded_but_not_in_ci() {
    let workspace = recorded();
    workspace.boj("test").env("CI", "true").exits(0).never_says("recorded");
    workspace.case(1000, "b", "2\n", "2\n");
    workspace.problem(2000, "", ECHO);
    workspace.case(2000, "a", "", "");
    let before = workspace.files();
    workspace
        .boj("test")
        .env("CI", "true")
        .exits(1)
        .says("1000.snap is out of date")
        .says("2000.snap is missing");
    assert_eq!(workspace.files(), before);
    workspace.boj("test").exits(0).says("1000.snap (+1 -0)");
    workspace.boj("test").env("CI", "true").exits(0);
}

#[test]
fn a_changed_or_vanished_case_needs_accepting() {
    let workspace = recorded();
    workspace.case(1000, "a", "2\n", "2\n");
    let output = workspace.boj("test").exits(1).says("- main a in=").says("+ main a in=");
    output.says("just accept 1000").never_says("panicked");
    assert!(workspace.read(&format!("{SNAPSHOT}.new")).contains(r#"AC "2\n""#));
    workspace.boj("accept").exits(0).says("accepted harness");
    assert!(!workspace.has(&format!("{SNAPSHOT}.new")));

    workspace.delete("cases/1000");
    workspace.case(1000, "b", "2\n", "2\n");
    workspace.boj("test").exits(1).says("- main a in=");
}

#[test]
fn accept_refuses_a_wrong_answer_and_takes_the_rest() {
    let workspace = recorded();
    let before = workspace.read(SNAPSHOT);
    workspace.case(1000, "a", "given\n", "wanted\n");
    workspace.problem(2000, "", ECHO);
    workspace.case(2000, "a", "", "");
    let output = workspace.boj("accept").exits(1).says("WA cases/1000/a.in");
    output.says("│ given").says("│ wanted").says("recorded harness/snapshots/2000.snap");
    assert_eq!(workspace.read(SNAPSHOT), before);
}

#[test]
fn a_damaged_snapshot_is_kept_until_accepted() {
    let workspace = recorded();
    workspace.write(SNAPSHOT, "<<<<<<< ours\n");
    workspace.boj("test").exits(1).says(&format!("cannot read {SNAPSHOT}"));
    workspace.boj("accept").exits(0);
    workspace.boj("test").env("CI", "true").exits(0);
}

#[test]
fn only_a_draft_is_left_out_and_ids_match_exactly() {
    let workspace = recorded();
    workspace.problem(1, "draft = true", "broken");
    workspace.boj("test").exits(0).says("1 draft left out (1)");
    workspace.boj("test 1").exits(1).says("does not compile");

    workspace.problem(10000, "", ECHO);
    workspace.case(3, "a", "", "");
    workspace.write("harness/snapshots/4.snap", "");
    let output = workspace.boj("test").exits(2).says("1 of 2 solvers passed");
    output.says("no cases in cases/10000").says("cases/3 has no crate").says("snapshots/4.snap");
    workspace.boj("test 1000").exits(0).says("1 solver passed");
    workspace.boj("test 100").exits(2).says("crates/boj-100 does not exist");
    workspace.write("cases/1000/lone.out", "");
    workspace.boj("test 1000").exits(2).says("cases/1000/lone.out");
}

#[test]
fn an_edited_answer_is_caught_under_a_tolerance_and_a_checker() {
    for settings in ["tolerance = 0.1", ""] {
        let workspace = Workspace::with(settings, ECHO, "1\n", "1\n");
        if settings.is_empty() {
            let output = "std::fs::read(std::env::args().nth(3).unwrap()).unwrap()";
            workspace.program(1000, "check", &format!("assert_eq!({output}[0], b'1');"));
        }
        workspace.boj("test").exits(0);
        workspace.write("cases/1000/a.out", "1\r\n");
        workspace.boj("test").exits(0);
        workspace.write("cases/1000/a.out", "1.01\n");
        workspace.boj("test").exits(1).says("out of date");
    }
}

#[test]
fn under_a_tolerance_an_unchecked_output_may_drift_but_not_change() {
    for count in [1, 500] {
        let workspace = Workspace::with("tolerance = 1e-6", "", "1\n", "1\n");
        workspace.write("cases/1000/open.in", "");
        for (last, code) in [("0.5", 0), ("0.5000004", 0), ("0.6", 1), ("NaN", 1), ("", 1)] {
            let print = format!("print!(\"{{}}{last}\", \"7.25\\n\".repeat({count}))");
            let main = format!(
                "if std::io::stdin().lines().count() > 0 {{ print!(\"1\") }} else {{ {print} }}"
            );
            workspace.program(1000, "main", &main);
            workspace.boj("test").exits(code);
        }
    }
}

#[test]
fn a_draft_cannot_hide_a_snapshot_and_a_new_answer_is_progress() {
    let workspace = recorded();
    workspace.write("cases/1000/b.in", "2\n");
    workspace.boj("test").exits(0);
    workspace.write("cases/1000/b.out", "2\n");
    workspace.boj("test").exits(0).says("recorded");
    workspace.delete("cases/1000/b.out");
    workspace.boj("test").exits(1).says("UNCHECKED");
    workspace.problem(1000, "draft = true", ECHO);
    workspace.boj("test").exits(1).says("is a draft, so nothing checks");
}

/// Cargo tells a test where the binaries are, but not where the other tests are. So we ask it.
fn test_binary(name: &str) -> String {
    let cargo = Call::new(std::process::Command::new(env!("CARGO"))).current_dir(repository());
    let output =
        cargo.words("test -p boj-harness --no-run --message-format=json --test").arg(name).exits(0);
    let mut messages = output.stdout.lines().flat_map(serde_json::from_str::<serde_json::Value>);
    let artifact = messages.rfind(|message| message["target"]["name"] == name).unwrap();
    artifact["executable"].as_str().unwrap().to_owned()
}

#[test]
#[ignore = "slow: starts Cargo"]
fn the_test_binary_has_a_test_for_each_problem_and_the_same_snapshots() {
    let binary = test_binary("snapshots");
    let workspace = recorded();
    let run = |line: &str| workspace.command(&binary).words(line);
    workspace.problem(10000, "", ECHO);
    run("--list").exits(0).says("1000: test").says("10000: test");
    run("").env("CI", "true").exits(1).says("2 passed; 1 failed").says("no cases in cases/10000");
    run("--exact 1000").env("CI", "true").exits(0).says("1 passed; 0 failed");
    workspace.case(1000, "a", "2\n", "2\n");
    run("--exact 1000").exits(1).says("out of date");
    run("--exact 1000").env("INSTA_UPDATE", "always").exits(0);
    workspace.boj("test 1000").env("CI", "true").exits(0);
    workspace.write("harness/snapshots/7.snap", "");
    run("--exact workspace").exits(1).says("7.snap belongs to no problem");
    workspace.assert_tidy();
}

#[test]
fn many_new_snapshots_take_one_line() {
    let workspace = Workspace::new();
    for id in 1000..1003 {
        workspace.problem(id, "", ECHO);
        workspace.case(id, "a", "1\n", "1\n");
    }
    workspace.boj("test").exits(0).says("recorded 3 snapshots").never_says("1001.snap");
}
