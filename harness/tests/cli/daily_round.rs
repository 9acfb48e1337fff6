//! `run --case`, completion of case names, `new` with a clone, and a watched library.

use crate::support::{BOJ, ECHO, Output, Workspace, eventually};
use crate::testcase_ac::theirs;

#[test]
fn run_takes_a_saved_case() {
    let workspace =
        Workspace::with("", &format!("eprintln!(\"look\"); {ECHO}"), "\u{feff}1 2\r\n", "");
    let output = workspace.boj(&["run", "1000", "--case", "a"]).exits(0).says("look");
    assert_eq!(output.stdout, "1 2\n");
    workspace.boj(&["run", "1000", "--case", "b"]).exits(2).says("has no case \"b\"; it has: a");
}

#[test]
#[ignore = "needs bash and fish"]
fn shells_complete_case_names_as_text() {
    let workspace = Workspace::with("", "", "", "");
    workspace.case(1000, "b $(touch ran)", "", "");
    let bash = "source <(boj completions bash); COMP_WORDS=(boj run 1000 --case b); \
        _boj_with_cases boj b --case; echo \"${COMPREPLY[@]}\"";
    let output = Output::of(workspace.command_with_boj("bash").args(["-c", bash]), "");
    assert_eq!(output.stdout, "b\\ \\$\\(touch\\ ran\\)\n");
    let fish = "boj completions fish | source; complete -C 'boj judge 1000 --case '";
    Output::of(workspace.command_with_boj("fish").args(["-c", fish]), "").says("b $(touch ran)");
    workspace.boj(&["completions", "zsh"]).says(":CASE:_boj_cases").says("_boj_cases() {");
    assert!(!workspace.has("ran"));
}

#[test]
fn new_takes_what_the_clone_has_and_flags_win() {
    let workspace = Workspace::new();
    let new = |args: &[&str]| {
        let mut boj = workspace.command(BOJ);
        Output::of(boj.arg("new").args(args).env("BOJ_TESTCASE_AC", "../clone"), "").exits(0)
    };
    theirs(&workspace, "metadata.yaml", "title: 'a \"b\"'\ntimeLimitMs: 500\nmemoryLimitMb: 64\n");
    for (name, text) in [("2.in", "two\r\n"), ("2.out", "2"), ("10.in", "\0"), ("1.in", "one")] {
        theirs(&workspace, &format!("sample_{name}"), text);
    }
    let output = new(&["1000", "--memory-limit", "99"]).says("sample_10.in, line 1");
    output.says("taken from testcase.ac: the title, the time limit, 2 samples");
    workspace.boj(&["list"]).says("a \"b\"  0.5 s  99 MB");
    assert_eq!(workspace.read("cases/1000/sample-2.in"), "two\n");

    new(&["1001"]).says("1001 is not covered");
    workspace.boj(&["remove", "1000", "--yes"]).exits(0);
    theirs(&workspace, "metadata.yaml", "title: [");
    new(&["1000"]).says("not taken from testcase.ac").says("metadata.yaml");
    assert!(workspace.has("cases/1000/sample-2.out") && workspace.has("crates/boj-1001"));
}

#[test]
fn watch_notices_a_change_in_the_library() {
    let workspace = Workspace::with("", "lib::f();", "", "");
    workspace.boj(&["bundle"]).exits(0);
    workspace.write("crates/lib/src/lib.rs", "pub fn f() {}");
    workspace.boj(&["bundle"]).exits(0);
    let watch = workspace.spawn(&["judge", "1000", "--watch"]);
    eventually(|| watch.log().contains("watching"));
    assert!(!watch.log().contains("out of date"));
    workspace.write("crates/lib/src/lib.rs", "pub fn f() { print!(\"\") }");
    eventually(|| watch.log().contains("main.rs is out of date"));
}
