//! What outlives a run: nothing. Also Ctrl-C, watching, and two harnesses at once.

use std::fs;
use std::process::{Command, Stdio};

use crate::support::{BOJ, ECHO, Output, Workspace, eventually};

/// A zombie that nobody has reaped yet is not running.
fn is_running(pid: &str) -> bool {
    let state = Output::of(Command::new("ps").args(["-o", "stat=", "-p", pid]), "").stdout;
    !state.trim().is_empty() && !state.trim().starts_with('Z')
}

#[test]
fn a_solver_leaves_no_child_and_no_file() {
    let main = r#"std::fs::write("litter", "x").unwrap();
        std::fs::write(std::env::temp_dir().join("litter"), "x").unwrap();
        eprint!("{}", std::process::Command::new("sleep").arg("600").spawn().unwrap().id());"#;
    let workspace = Workspace::with("", main, "", "");
    let before = workspace.files();
    let json = workspace.boj(&["judge", "--json"]).exits(0).json();
    let pid = json["results"][0]["cases"][0]["stderr"].as_str().unwrap();
    eventually(|| !is_running(pid));
    assert_eq!(workspace.files(), before);
    workspace.assert_tidy();
}

#[test]
fn ctrl_c_stops_the_solver_and_spares_the_cache() {
    let workspace = Workspace::new();
    let marker = workspace.outside.path().join("pid");
    let main = format!(
        r#"if std::fs::metadata({marker:?}).is_err() {{
            std::fs::write({marker:?}, std::process::id().to_string()).unwrap();
            loop {{ std::thread::park() }}
        }}"#
    );
    workspace.problem(1000, "time-limit = 600", &main);
    workspace.case(1000, "a", "", "");
    let mut boj = workspace.spawn(&["judge"]);
    eventually(|| fs::read(&marker).is_ok_and(|pid| !pid.is_empty()));
    assert_eq!(boj.interrupt(), Some(130));
    assert!(!is_running(&fs::read_to_string(&marker).unwrap()));
    workspace.assert_tidy();
    workspace.boj(&["judge"]).exits(0);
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
fn a_closed_pipe_ends_the_run_quietly() {
    let workspace = Workspace::with("", ECHO, "1\n", "1\n");
    for args in [&["judge"][..], &["list"], &["completions", "bash"]] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = workspace.command(BOJ);
        let output = command.args(args).stdout(writer).stderr(Stdio::piped()).output().unwrap();
        // Another test's fork can hold the pipe open for an instant, and then the write succeeds.
        assert!(matches!(output.status.code(), Some(141 | 0)), "{output:?}");
        assert_eq!(output.stderr, b"");
    }
}

#[test]
fn watch_judges_on_every_kind_of_save() {
    let workspace = Workspace::with("", ECHO, "1\n", "1\n");
    let mut boj = workspace.spawn(&["judge", "1000", "--watch"]);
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
    assert_eq!(boj.interrupt(), Some(130));
}

#[test]
fn run_uses_our_own_streams() {
    let workspace = Workspace::with("", ECHO, "", "");
    assert_eq!(workspace.boj_with_input(&["run", "1000"], "typed\n").exits(0).all(), "typed\n");
    workspace.program(1000, "other", "panic!(\"why\");");
    workspace.boj(&["run", "1000", "--solver", "other"]).exits(1).says("why").says("1000-other.rs");
}
