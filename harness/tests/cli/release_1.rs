//! A workspace as the first release stored it must open whole, for ever.

use crate::support::Workspace;

#[test]
fn its_snapshots_pass_unchanged_in_ci_and_are_upgraded_elsewhere() {
    let workspace = Workspace::release_1();
    let in_ci = || workspace.boj("test").env("CI", "true");
    let before = workspace.files();
    in_ci().exits(0).says("4 solvers passed").says("1 draft left out (1004)");
    assert_eq!(workspace.files(), before);
    workspace.boj("test").exits(0).says("upgraded harness/snapshots/1002.snap");
    workspace.boj("test --all").exits(0).never_says("upgraded");
    in_ci().exits(0);
    workspace.write("cases/1003/a.out", "zz\n");
    in_ci().exits(1).says("1003.snap is out of date");
}

#[test]
fn an_old_snapshot_still_catches_a_change() {
    let workspace = Workspace::release_1();
    workspace.write("cases/1002/open.in", "0.75\n");
    workspace.boj("test").exits(1).says("1002.snap is out of date");
}

#[test]
fn its_generator_draft_and_justfile_still_work() {
    let workspace = Workspace::release_1();
    workspace.boj("stress 1001 --runs 20").exits(0).says("largest input run:      1804 bytes");
    workspace.boj("case 1004").stdin("1").exits(0);
    assert!(!workspace.read("crates/boj-1004/Cargo.toml").contains("draft"));

    workspace.boj("init --update").exits(0).says("updated justfile");
    assert_eq!(workspace.read("justfile"), Workspace::new().read("justfile"));
    workspace.write("justfile", "mine:\n");
    workspace.boj("init --update").exits(0).says("justfile.new");
    assert_eq!(workspace.read("justfile"), "mine:\n");
    workspace.edit("justfile.new", "_list:", "mine:\n_list:");
    let before = workspace.files();
    workspace.boj("init --update").exits(0);
    assert_eq!(workspace.files(), before);
}
