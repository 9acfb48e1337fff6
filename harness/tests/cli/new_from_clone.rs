//! What `new` takes from a made-up clone of testcase.ac.

use crate::support::Workspace;
use crate::support::problems::theirs;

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
    output.says("taken from testcase.ac: the title, the time limit, 2 samples");
    workspace.boj("list").exits(0).says("a \"b\"  0.5 s  99 MB");
    assert_eq!(workspace.read("cases/1000/sample-2.in"), "two\n");

    new(&["1001"]).says("1001 is not covered");
    workspace.boj("remove 1000 --yes").exits(0);
    theirs(&workspace, "metadata.yaml", "title: [");
    new(&["1000"]).says("not taken from testcase.ac").says("metadata.yaml");
    assert!(workspace.has("cases/1000/sample-2.out") && workspace.has("crates/boj-1001"));
}
