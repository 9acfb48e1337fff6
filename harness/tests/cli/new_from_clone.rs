//! What `new` takes from a made-up clone of testcase.ac.

use crate::support::problems::{SUM, WRONG_SUM, printing, theirs, with_clone};
use crate::support::{Call, MAIN, Workspace, files_under};

#[test]
fn new_takes_what_the_clone_has_and_flags_win() {
    let workspace = Workspace::new();
    let new =
        |args: &[&str]| workspace.boj("new").args(args).env("BOJ_TESTCASE_AC", "../clone").exits(0);
    theirs(&workspace, "metadata.yaml", "title: 'a \"b\"'\ntimeLimitMs: 500\nmemoryLimitMb: 64\n");
    for (name, text) in [("2.in", "two\r\n"), ("2.out", "2"), ("10.in", "\0"), ("1.in", "one")] {
        theirs(&workspace, &format!("sample_{name}"), text);
    }
    let output = new(&["1000", "--memory-limit", "99"]).says("sample_10.in, line 1");
    output
        .says("taken from testcase.ac: the title, the time limit, 2 samples")
        .never_says("paste a sample");
    workspace.boj("list").exits(0).says("a \"b\"  0.5 s  99 MB");
    assert_eq!(workspace.read("cases/1000/sample-2.in"), "two\n");

    new(&["1001"]).says("1001 is not covered");
    workspace.boj("remove 1000 --yes").exits(0);
    theirs(&workspace, "metadata.yaml", "title: [");
    new(&["1000"]).says("not taken from testcase.ac").says("metadata.yaml");
    assert!(workspace.has("cases/1000/sample-2.out") && workspace.has("crates/boj-1001"));
}

#[test]
fn a_bad_key_costs_only_that_key() {
    let workspace = Workspace::new();
    theirs(&workspace, "metadata.yaml", "title: Sum\ntimeLimitMs: 0\nmemoryLimitMb: plenty\n");
    new(&workspace).exits(0).says("memoryLimitMb").never_says("timeLimitMs");
    workspace.boj("list").exits(0).says("Sum    (2 s)  (256 MB)");
}

fn new(workspace: &Workspace) -> Call {
    workspace.boj("new 1000").env("BOJ_TESTCASE_AC", "../clone")
}

/// No problem yet, and a clone with a generator and a reference but no sample.
fn without_samples() -> Workspace {
    let workspace = with_clone(SUM);
    workspace.boj("remove 1000 --yes").exits(0);
    workspace
}

#[test]
fn with_no_sample_new_makes_the_same_three_cases_each_time() {
    let workspace = without_samples();
    new(&workspace).exits(0).says("unofficial-3").says("not BOJ's samples");
    let cases = files_under(&workspace.root.join("cases/1000"));
    workspace.write(MAIN, printing(SUM));
    workspace.boj("test").exits(0).says("3 cases accepted");
    workspace.write(MAIN, printing(WRONG_SUM));
    workspace.boj("test").exits(1).says("WA");

    workspace.boj("remove 1000 --yes").exits(0);
    new(&workspace).exits(0);
    assert_eq!(files_under(&workspace.root.join("cases/1000")), cases);
}

#[test]
fn a_dispute_a_crash_or_an_empty_answer_gives_a_problem_with_no_case() {
    for (file, code) in [
        ("correct_a.rs", printing("-1")),
        ("correct_b.rs", printing("a[999]")),
        ("correct_b.rs", printing("\"\"")),
        ("correct_b.rs", "nonsense".to_owned()),
    ] {
        let workspace = without_samples();
        theirs(&workspace, file, &code);
        new(&workspace).exits(0).says("no case could be made");
        assert!(workspace.has(MAIN) && !workspace.has("cases/1000/unofficial-1.in"));
    }
}

#[test]
fn the_cases_of_a_wrong_reference_are_in_doubt_once_it_fails_a_sample() {
    let workspace = without_samples();
    let boj = |line: &str| workspace.boj(line).env("BOJ_TESTCASE_AC", "../clone");
    theirs(&workspace, "correct_b.rs", &printing(WRONG_SUM));
    new(&workspace).exits(0).says("paste a sample");
    workspace.write(MAIN, printing(SUM));
    boj("test").exits(1).says("is not BOJ's");
    workspace.case(1000, "sample-1", "1\n99\n", "99\n");
    for line in ["judge", "test", "stress 1000", "submit 1000 --print"] {
        boj(line).exits(2).says("which fails cases/1000/sample-1.in").never_says("WA");
    }
    assert!(
        workspace.has("cases/1000/unofficial-1.out")
            && !workspace.has("harness/snapshots/1000.snap")
    );
}

#[test]
#[cfg(unix)]
fn ctrl_c_during_new_leaves_the_problem_whole() {
    let workspace = without_samples();
    let started = workspace.root.join("started");
    let hang =
        format!("std::fs::write({started:?}, \"\").unwrap(); loop {{ std::thread::park() }}");
    theirs(&workspace, "correct_b.rs", &format!("fn main() {{ {hang} }}"));
    theirs(&workspace, "metadata.yaml", "timeLimitMs: 60000\n");
    let mut boj = new(&workspace).spawn();
    crate::support::eventually(|| started.exists());
    assert!(boj.log().contains("main.rs"));
    boj.assert_dies_of_ctrl_c();
    workspace.boj("list").exits(0).says("1000");
    theirs(&workspace, "correct_b.rs", &printing(SUM));
    new(&workspace).exits(0).says("unofficial-3");
    new(&workspace).exits(2).says("already exists");
}

#[test]
fn remove_during_new_leaves_nothing() {
    let workspace = without_samples();
    let [started, go] = ["started", "go"].map(|name| workspace.outside.path().join(name));
    let wait = format!("std::fs::write({started:?}, \"\").unwrap();
        while !std::path::Path::new({go:?}).exists() {{ std::thread::sleep(std::time::Duration::from_millis(5)) }}");
    theirs(&workspace, "correct_b.rs", &printing(&format!("{{ {wait} {SUM} }}")));
    theirs(&workspace, "metadata.yaml", "timeLimitMs: 60000\n");
    let mut boj = new(&workspace).spawn();
    crate::support::eventually(|| started.exists());
    workspace.boj("remove 1000 --yes").exits(0);
    std::fs::write(go, "").unwrap();
    assert_eq!(boj.child.wait().unwrap().code(), Some(2), "{}", boj.log());
    assert!(!workspace.has("cases/1000") && !workspace.has("crates/boj-1000"));
}

#[test]
fn new_names_each_program_that_does_not_build() {
    let workspace = without_samples();
    theirs(&workspace, "correct_a.rs", "nonsense");
    theirs(&workspace, "correct_c.rs", "more nonsense");
    new(&workspace)
        .exits(0)
        .says("correct_a.rs could not")
        .says("correct_c.rs could not")
        .says("unofficial-3");
}
