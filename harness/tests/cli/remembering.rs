//! `boj test` skips a problem only while nothing that decides its verdict has changed.

use std::fs::{self, File};

use crate::support::{BOJ, ECHO, Output, Workspace};

const SKIPPED: &str = "1 unchanged problem skipped";

fn remembered(settings: &str) -> Workspace {
    let workspace = Workspace::with(&format!("time-limit = 60\n{settings}"), ECHO, "1\n", "1\n");
    workspace.boj(&["test"]).exits(0).never_says(SKIPPED);
    workspace.boj(&["test"]).exits(0).says(SKIPPED).says("1 solver passed; 1 case accepted");
    workspace
}

#[test]
fn every_change_makes_it_run_again() {
    let workspace = remembered("");
    let changes: [&dyn Fn(); 11] = [
        &|| workspace.edit("crates/boj-1000/src/main.rs", "fn main", "fn  main"),
        &|| workspace.program(1000, "second", ECHO),
        &|| workspace.edit("crates/boj-1000/Cargo.toml", "60", "61"),
        &|| workspace.edit("Cargo.toml", "2021", "2018"),
        &|| workspace.case(1000, "deep/b", "2\n", "2\n"),
        &|| workspace.write("cases/1000/a.out", "1 \n"),
        &|| workspace.delete("harness/snapshots/1000.snap"),
        &|| workspace.write("template.rs", ""),
        &|| workspace.delete("target/boj/passes"),
        &|| workspace.write("target/boj/passes", b"\xff\0 1000"),
        &|| workspace.edit("target/boj/passes", "1000 2 ", "1000 3 "),
    ];
    for change in changes {
        change();
        workspace.boj(&["test"]).exits(0).never_says(SKIPPED);
        workspace.boj(&["test"]).exits(0).says(SKIPPED);
    }
}

#[test]
fn all_ci_another_compiler_and_another_harness_run_everything() {
    let workspace = remembered("");
    workspace.boj(&["test", "--all"]).exits(0).never_says(SKIPPED);
    Output::of(workspace.command(BOJ).arg("test").env("CI", "1"), "").exits(0).never_says(SKIPPED);
    #[cfg(unix)]
    {
        workspace.script("other", "exec rustc \"$@\"");
        workspace.boj(&["test", "--rustc", "./other"]).exits(0).never_says(SKIPPED);
        workspace.boj(&["test"]).exits(0);
        Output::of(workspace.command("cp").args([BOJ, "newer"]), "").exits(0);
        Output::of(workspace.command(workspace.root.join("newer")).arg("test"), "")
            .exits(0)
            .never_says(SKIPPED);
    }
}

#[test]
fn an_edit_that_keeps_the_size_and_time_is_seen_and_a_failure_is_not_remembered() {
    let workspace = remembered("");
    let path = workspace.root.join("cases/1000/a.out");
    let time = fs::metadata(&path).unwrap().modified().unwrap();
    fs::write(&path, "2\n").unwrap();
    File::options().write(true).open(&path).unwrap().set_modified(time).unwrap();
    for _ in 0..2 {
        workspace.boj(&["test"]).exits(1).says("WA");
    }
}

#[test]
#[cfg(unix)]
fn a_pass_near_a_limit_is_not_remembered() {
    let workspace =
        Workspace::with("memory-limit = 64", "std::hint::black_box(vec![1_u8; 52 << 20]);", "", "");
    for _ in 0..2 {
        workspace.boj(&["test"]).exits(0).never_says(SKIPPED);
    }
}
