//! The state of the harness and of the machine is never charged to a solver, and loses no file.

use std::fs;
use std::os::unix::fs::symlink;

use crate::support::{BOJ, ECHO, Output, Workspace};

#[test]
fn the_evidence_of_many_failures_is_not_the_next_solvers_memory() {
    let workspace = Workspace::new();
    let text = ("2 ".repeat(40) + "\n").repeat(14);
    workspace.problem(1, "", "for _ in 0..14 { println!(\"{}\", \"1 \".repeat(40)) }");
    (0..600).for_each(|number| workspace.case(1, &number.to_string(), &text, &text));
    workspace.problem(2, "memory-limit = 4", ECHO);
    workspace.case(2, "a", "1\n", "1\n");
    assert_eq!(workspace.boj(&["judge", "--json"]).exits(1).json()["results"][1]["verdict"], "AC");
}

#[test]
fn a_solver_may_use_all_of_a_small_limit_as_stack() {
    let main = "fn down(n: u32) { let pad = [0_u8; 1000]; if n > 0 { down(n - 1) } std::hint::black_box(&pad); }
        down(std::hint::black_box(4500));";
    Workspace::with("memory-limit = 8", main, "", "").boj(&["judge"]).exits(0);
}

#[test]
fn more_jobs_than_cores_cause_no_tle() {
    let main = r#"extern "C" { fn clock() -> i64; } while unsafe { clock() } < 40_000 {}"#;
    let workspace = Workspace::with("time-limit = 0.2", main, "", "");
    (0..100).for_each(|number| workspace.case(1000, &number.to_string(), "", ""));
    workspace.boj(&["judge", "--jobs", "100"]).exits(0);
}

#[test]
fn a_linker_that_fails_by_itself_is_not_a_compile_error() {
    let workspace = Workspace::with("", ECHO, "", "");
    workspace.script("wrapper", "exec rustc -Clinker=false \"$@\"");
    workspace.boj(&["judge", "--rustc", "./wrapper"]).exits(2).says("ERROR").never_says("CE");
    workspace.program(1000, "main", "extern \"C\" { fn no_such(); } unsafe { no_such() }");
    workspace.boj(&["judge"]).exits(1).says("CE");
}

#[test]
fn the_compiler_runs_only_when_the_source_or_a_shims_choice_changed() {
    let workspace = Workspace::with("", ECHO, "1\n", "1\n").cold();
    let log = workspace.root.join("log");
    workspace.script("shim", "case $1 in -vV) rustc -vV; exec cat choice;; --edition*) echo >> log;; esac\nexec rustc \"$@\"");
    let compiles = || {
        fs::write(&log, "").unwrap();
        workspace.boj(&["judge", "--rustc", "./shim"]).exits(0);
        fs::read(&log).unwrap().len()
    };
    workspace.write("choice", "old");
    assert_eq!([compiles(), compiles()], [1, 0]);
    workspace.program(1000, "main", ECHO);
    assert_eq!(compiles(), 0);
    workspace.program(1000, "main", &format!("{ECHO} // edited"));
    assert_eq!(compiles(), 1);
    workspace.write("choice", "new");
    assert_eq!(compiles(), 1);
    assert_eq!(fs::read_dir(workspace.root.join("target/boj/builds/1000")).unwrap().count(), 1);
}

#[test]
fn a_write_that_fails_leaves_the_old_case_whole() {
    let workspace = Workspace::with("", ECHO, "", "");
    workspace.case(1000, "sample-1", "old\n", "old\n");
    let test = serde_json::json!([{ "input": "new\n", "output": "7".repeat(20_000) }]);
    workspace.write(
        "p.json",
        serde_json::json!({ "url": "acmicpc.net/problem/1000", "tests": test }).to_string(),
    );
    let before = workspace.files();
    let script = "ulimit -f 8; exec \"$0\" import --force p.json";
    Output::of(workspace.command("sh").args(["-c", script, BOJ]), "").exits(2).says("sample-1.out");
    assert_eq!(workspace.files(), before);
}

#[test]
#[cfg(target_os = "linux")]
fn target_and_cases_may_be_links_to_another_file_system() {
    for linked in ["target", "cases"] {
        let workspace = Workspace::new();
        let elsewhere = tempfile::tempdir_in("/dev/shm").unwrap();
        _ = fs::remove_dir(workspace.root.join(linked));
        symlink(&elsewhere, workspace.root.join(linked)).unwrap();
        let before = workspace.files();
        workspace.boj(&["new", "1"]).exits(0);
        workspace.boj_with_input(&["case", "1"], "1").exits(0);
        workspace.boj(&["remove", "1", "--yes"]).exits(0);
        assert!(!workspace.has("cases/1"));
        assert_eq!(workspace.files(), before);
    }
}

#[test]
fn a_dangling_link_is_named() {
    let workspace = Workspace::with("", ECHO, "", "");
    symlink("gone", workspace.root.join("cases/1000/b.in")).unwrap();
    workspace.boj(&["judge"]).exits(2).says("cases/1000/b.in is a dangling link");
}

#[test]
fn output_that_the_system_cannot_store_is_an_error() {
    let text = "1\n".repeat(20_000);
    let workspace = Workspace::with("", ECHO, &text, &text);
    workspace.boj(&["judge"]).exits(0);
    let mut shell = workspace.command("sh");
    Output::of(shell.args(["-c", "ulimit -f 8; exec \"$0\" judge", BOJ]), "")
        .exits(2)
        .says("ERROR")
        .says("ulimit -f");
}

#[test]
#[cfg(target_os = "linux")]
fn a_stack_that_the_shell_keeps_small_is_an_error_and_not_a_crash() {
    let main =
        "fn down(n: u32) -> u32 { if n == 0 { 0 } else { std::hint::black_box(down(n - 1)) + 1 } }
        println!(\"{}\", down(std::hint::black_box(3_000_000)));";
    let workspace = Workspace::with("", main, "", "3000000\n");
    workspace.boj(&["judge"]).exits(0);
    let script = "ulimit -s 8192; exec \"$0\" judge";
    Output::of(workspace.command("sh").args(["-c", script, BOJ]), "").exits(2).says("only 8 MB");
}
