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
    workspace.boj(&["judge", "--jobs", "1"]).exits(0);
    eventually(|| has_stopped(&beat));
    assert_eq!(workspace.files(), before);
    // Windows cannot delete a folder until the killed child has let go of it.
    #[cfg(unix)]
    workspace.assert_tidy();
}

#[test]
fn harnesses_at_once_do_not_disturb_each_other() {
    let workspace = Workspace::with("", ECHO, "1\n", "1\n");
    let mut all: Vec<_> = (0..4).map(|_| workspace.spawn(&["judge"])).collect();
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
    let mut first = workspace.spawn(&["judge", "--jobs", "1"]);
    eventually(|| started.exists());
    workspace.program(1000, "main", "");
    workspace.boj(&["judge"]).exits(0);
    fs::write(go, "").unwrap();
    assert!(first.child.wait().unwrap().success(), "{}", first.log());
}

#[test]
fn watch_judges_on_every_kind_of_save() {
    let workspace = Workspace::with("", ECHO, "1\n", "1\n");
    let boj = workspace.spawn(&["judge", "1000", "--watch"]);
    let mut seen = 0;
    let mut then = |text: &str| {
        let is_done = |log: &str| log.split_once(text).is_some_and(|(_, r)| r.contains("watching"));
        eventually(|| is_done(&boj.log()[seen..]));
        seen = boj.log().len();
    };
    then("1 case accepted");
    workspace.program(1000, "main", "no such code");
    then("does not compile");
    workspace.write("saved", "fn main() { println!(\"2\") }");
    fs::rename(workspace.root.join("saved"), workspace.root.join("crates/boj-1000/src/main.rs"))
        .unwrap();
    then("WA");
    workspace.write("cases/1000/a.out", "2 \n");
    then("1 case accepted");
    workspace.problem(1000, "typo = 1", ECHO);
    then("unknown key");
    workspace.problem(1000, "", "let async = 2; println!(\"{}\", async);");
    then("does not compile");
    workspace.edit("Cargo.toml", "2021", "2015");
    then("1 case accepted");
}

#[test]
fn run_uses_our_own_streams() {
    let workspace = Workspace::with("", ECHO, "", "");
    let output = workspace.boj_with_input(&["run", "1000"], "typed\n").exits(0);
    assert!(output.stdout == "typed\n" && output.stderr.contains(" ms / 2 s "), "{}", output.all());
    let utf16 = Vec::from_iter("\u{feff}한\r\n1".encode_utf16().flat_map(u16::to_le_bytes));
    assert_eq!(workspace.boj_with_input(&["run", "1000"], utf16).exits(0).stdout, "한\n1\n");
    workspace.boj_with_input(&["run", "1000"], "1\u{a0}2\n").exits(2).says("no-break space");
    workspace.program(1000, "other", "panic!(\"why\");");
    workspace.boj(&["run", "1000", "--solver", "other"]).exits(1).says("why").says("1000-other.rs");
}
