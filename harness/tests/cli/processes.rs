//! What outlives a run: nothing. Also watching, `run`, and two harnesses at once.

use std::fs;

use crate::support::{ECHO, Workspace, eventually, has_stopped, heartbeat};

#[test]
fn a_solver_leaves_no_child_and_no_file() {
    let workspace = Workspace::new();
    let beat = workspace.outside.path().join("beat");
    let main = format!(
        r#"if std::env::args().count() > 1 {{ {} }}
        assert_eq!(std::fs::read_dir(".").unwrap().count(), 0);
        std::fs::write("litter", "x").unwrap();
        std::fs::write(std::env::temp_dir().join("more"), "x").unwrap();
        std::process::Command::new(std::env::current_exe().unwrap()).arg("child").spawn().unwrap();
        while std::fs::metadata({beat:?}).is_err() {{ std::thread::yield_now() }}"#,
        heartbeat(&beat)
    );
    workspace.problem(1000, "time-limit = 60", &main);
    ["a", "b"].iter().for_each(|name| workspace.case(1000, name, "", ""));
    let before = workspace.files();
    workspace.boj("judge --jobs 1").exits(0);
    eventually(|| has_stopped(&beat));
    assert_eq!(workspace.files(), before);
    // Windows cannot delete a folder until the killed child has let go of it.
    #[cfg(unix)]
    workspace.assert_tidy();
}

#[test]
fn harnesses_at_once_do_not_disturb_each_other() {
    let workspace = Workspace::with("", ECHO, "1\n", "1\n");
    let mut all: Vec<_> = (0..4).map(|_| workspace.boj("judge").spawn()).collect();
    for boj in &mut all {
        assert!(boj.child.wait().unwrap().success(), "{}", boj.log());
    }
}

#[test]
fn a_run_survives_its_build_being_replaced() {
    let workspace = Workspace::new();
    let [started, go] = ["started", "go"].map(|name| workspace.outside.path().join(name));
    let main = format!(
        r#"std::fs::write({started:?}, "").unwrap();
        while std::fs::metadata({go:?}).is_err() {{ std::thread::yield_now() }}"#
    );
    workspace.problem(1000, "time-limit = 600", &main);
    workspace.case(1000, "a", "", "");
    workspace.case(1000, "b", "", "");
    let mut first = workspace.boj("judge --jobs 1").spawn();
    eventually(|| started.exists());
    workspace.program(1000, "main", "");
    workspace.boj("judge").exits(0);
    fs::write(go, "").unwrap();
    assert!(first.child.wait().unwrap().success(), "{}", first.log());
}

#[test]
fn run_uses_our_own_streams() {
    let workspace = Workspace::with("", ECHO, "", "");
    let output = workspace.boj("run 1000").stdin("typed\n").exits(0);
    assert!(output.stdout == "typed\n" && output.stderr.contains(" ms / 2 s "), "{}", output.all());
    let utf16 = Vec::from_iter("\u{feff}한\r\n1".encode_utf16().flat_map(u16::to_le_bytes));
    assert_eq!(workspace.boj("run 1000").stdin(utf16).exits(0).stdout, "한\n1\n");
    workspace.boj("run 1000").stdin("1\u{200b}2\n").exits(2).says("invisible space");
    workspace.program(1000, "other", "panic!(\"why\");");
    workspace.boj("run 1000 --solver other").exits(1).says("why").says("1000-other.rs");
}

#[test]
fn run_takes_a_saved_case() {
    let workspace =
        Workspace::with("", &format!("eprintln!(\"look\"); {ECHO}"), "\u{feff}1 2\r\n", "");
    let output = workspace.boj("run 1000 --case a").exits(0).says("look");
    assert_eq!(output.stdout, "1 2\n");
    workspace.boj("run 1000 --case b").exits(2).says("has no case \"b\"; it has: a");
}

#[test]
#[cfg(unix)]
fn a_folder_in_use_is_kept_however_old_it_is() {
    let workspace = Workspace::new();
    let beat = workspace.outside.path().join("beat");
    workspace.problem(1, "time-limit = 600", &heartbeat(&beat));
    workspace.case(1, "a", "", "");
    let _running = workspace.boj("judge").spawn();
    eventually(|| beat.exists());
    workspace.write("target/boj/tmp/left-behind/lock", "");
    let folders =
        || Vec::from_iter(std::fs::read_dir(workspace.root.join("target/boj/tmp")).unwrap());
    for folder in folders() {
        let folder = std::fs::File::open(folder.unwrap().path()).unwrap();
        folder.set_modified(std::time::UNIX_EPOCH).unwrap();
    }
    workspace.boj("new 2").exits(0);
    assert!(folders().len() == 1 && !workspace.has("target/boj/tmp/left-behind"));
}
