//! `boj test` skips a problem only while nothing that decides its verdict has changed.

use std::fs::{self, File};

use crate::support::{ECHO, MAIN, Workspace};

const SKIPPED: &str = "1 unchanged problem skipped";

fn remembered(settings: &str) -> Workspace {
    let workspace = Workspace::with(&format!("time-limit = 60\n{settings}"), ECHO, "1\n", "1\n");
    workspace.boj("test").exits(0).never_says(SKIPPED);
    workspace.boj("test").exits(0).says(SKIPPED).says("1 solver passed; 1 case accepted");
    workspace
}

#[test]
fn every_change_makes_it_run_again() {
    let workspace = remembered("");
    let changes: [&dyn Fn(); 11] = [
        &|| workspace.edit(MAIN, "fn main", "fn  main"),
        &|| workspace.program(1000, "second", ECHO),
        &|| workspace.edit("crates/boj-1000/Cargo.toml", "60", "61"),
        &|| workspace.edit("Cargo.toml", "2021", "2018"),
        &|| workspace.case(1000, "deep/b", "2\n", "2\n"),
        &|| workspace.write("cases/1000/a.out", "1 \n"),
        &|| workspace.delete("harness/snapshots/1000.snap"),
        &|| workspace.write("template.rs", ""),
        &|| workspace.delete("target/boj/passes"),
        &|| workspace.write("target/boj/passes", b"\xff\0 1000"),
        &|| workspace.edit("target/boj/passes", "\"solvers\":2", "\"solvers\":3"),
    ];
    for change in changes {
        change();
        workspace.boj("test").exits(0).never_says(SKIPPED);
        workspace.boj("test").exits(0).says(SKIPPED);
    }
}

#[test]
fn all_ci_another_compiler_and_another_harness_run_everything() {
    let workspace = remembered("");
    workspace.boj("test --all").exits(0).never_says(SKIPPED);
    workspace.boj("test").env("CI", "1").exits(0).never_says(SKIPPED);
    #[cfg(unix)]
    {
        workspace.script("other", "exec rustc \"$@\"");
        workspace.boj("test --rustc ./other").exits(0).never_says(SKIPPED);
        workspace.boj("test").exits(0);
        workspace.command("cp").args([crate::support::BOJ, "newer"]).exits(0);
        workspace.command(workspace.root.join("newer")).arg("test").exits(0).never_says(SKIPPED);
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
        workspace.boj("test").exits(1).says("WA");
    }
}

#[test]
#[cfg(unix)]
fn a_pass_near_a_limit_is_not_remembered() {
    let workspace =
        Workspace::with("memory-limit = 64", "std::hint::black_box(vec![1_u8; 52 << 20]);", "", "");
    for _ in 0..2 {
        workspace.boj("test").exits(0).never_says(SKIPPED);
    }
}

#[test]
fn an_edit_that_is_undone_during_the_run_leaves_no_pass() {
    let workspace = Workspace::with("", "", "mend", "1");
    workspace.case(1000, "b", "", "2");
    workspace.case(1000, "c", "undo", "1");
    let code = format!(
        "let text = std::io::read_to_string(std::io::stdin()).unwrap();
        let path = {:?};
        if text.trim() == \"mend\" && std::fs::create_dir({:?}).is_ok() {{ std::fs::write(path, \"1\").unwrap(); }}
        if text.trim() == \"undo\" {{ std::fs::write(path, \"2\").unwrap(); }}
        print!(\"1\");",
        workspace.root.join("cases/1000/b.out"),
        workspace.outside.path().join("once"),
    );
    workspace.program(1000, "main", &code);
    workspace.boj("test --jobs 1").exits(0);
    workspace.boj("test --jobs 1").exits(1).says("WA");
}

#[test]
fn instas_variables_mean_what_its_documentation_says() {
    let workspace = Workspace::with("", "print!(\"1\");", "a", "1");
    let test = |name: &str, value: &str| workspace.boj("test").env(name, value);
    let [snapshot, pending] = ["harness/snapshots/1000.snap", "harness/snapshots/1000.snap.new"];
    let before = workspace.files();
    test("INSTA_UPDATE", "no").exits(1);
    test("INSTA_UPDATE", "never").exits(2).says("INSTA_UPDATE is \"never\"");
    assert_eq!(workspace.files(), before);
    test("INSTA_UPDATE", "new").exits(1);
    assert!(workspace.has(pending) && !workspace.has(snapshot));
    test("INSTA_UPDATE", "unseen").exits(0);

    let recorded = workspace.read(snapshot);
    workspace.write("cases/1000/a.in", "b");
    test("INSTA_UPDATE", "unseen").exits(1);
    assert!(workspace.has(pending) && workspace.read(snapshot) == recorded);
    test("INSTA_FORCE_PASS", "1").exits(0).says("out of date");
    workspace.boj("test").exits(1);
    test("INSTA_UPDATE", "force").exits(0);
    workspace.boj("test").exits(0);
}

#[test]
#[cfg(unix)]
fn the_librarys_tests_see_a_file_outside_it_and_end_on_a_signal() {
    let workspace = Workspace::new();
    workspace.boj("bundle").exits(0);
    workspace.write("crates/lib/src/lib.rs", "#[path = \"../../../a.rs\"] mod a;");
    workspace.write("a.rs", "#[test] fn one() {}");
    workspace.boj("test").exits(0);
    let beat = workspace.outside.path().join("beat");
    workspace.write("a.rs", format!("#[test] fn one() {{ {} }}", crate::support::heartbeat(&beat)));
    let mut test = workspace.boj("test").spawn();
    crate::support::eventually(|| beat.exists());
    test.assert_dies_of_ctrl_c();
    crate::support::eventually(|| crate::support::has_stopped(&beat));
}

#[test]
#[cfg(unix)]
fn a_file_that_never_ends_is_refused() {
    let workspace = Workspace::with("", "", "", "");
    let huge = std::fs::File::create(workspace.root.join("cases/1000/huge.in")).unwrap();
    huge.set_len(200 << 30).unwrap();
    for name in ["one", "two"] {
        std::os::unix::fs::symlink(".", workspace.root.join("cases/1000").join(name)).unwrap();
    }
    workspace.boj("test").exits(2).says("over 1 GB").says("cases/1000/two");
    workspace.delete(MAIN);
    std::os::unix::fs::symlink("/dev/zero", workspace.root.join(MAIN)).unwrap();
    workspace.boj("test").exits(2).says("main.rs: it is not a regular file");
}
