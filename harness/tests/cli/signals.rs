//! Ctrl-C, Ctrl-Z, kills and closed pipes.

use std::fs;
use std::io::Read;
use std::process::Stdio;
use std::time::Duration;

use crate::support::{ECHO, MAIN, Workspace, eventually, has_stopped, heartbeat, send};

/// Never finishes compiling.
const ENDLESS: &str =
    "#![allow(long_running_const_eval)]\nconst N: u8 = loop {};\nfn main() { println!(\"{N}\") }";

#[test]
fn a_solver_ends_with_the_harness_however_that_ends() {
    for signal in [libc::SIGINT, libc::SIGKILL] {
        let workspace = Workspace::new();
        let beat = workspace.outside.path().join("beat");
        workspace.problem(1000, "time-limit = 600", &heartbeat(&beat));
        workspace.case(1000, "a", "", "");
        let mut boj = workspace.boj("judge").spawn();
        eventually(|| beat.exists());
        if signal == libc::SIGINT {
            boj.assert_dies_of_ctrl_c();
            workspace.assert_tidy();
        } else {
            boj.signal(signal);
        }
        eventually(|| has_stopped(&beat));
        eventually(|| fs::read_dir(workspace.outside.path().join("tmp")).unwrap().count() == 0);
    }
}

#[test]
fn after_ctrl_z_a_solver_is_still_watched_and_not_blamed() {
    let workspace = Workspace::new();
    let [started, go, beat] =
        ["started", "go", "beat"].map(|name| workspace.outside.path().join(name));
    let wait = format!(
        "std::fs::write({started:?}, \"\").unwrap();
        while std::fs::metadata({go:?}).is_err() {{ std::thread::sleep(std::time::Duration::from_millis(5)) }}"
    );
    workspace.problem(1, "time-limit = 0.5", &wait);
    workspace.problem(2, "time-limit = 0.5", &heartbeat(&beat));
    [1, 2].into_iter().for_each(|id| workspace.case(id, "a", "", ""));
    let mut boj = workspace.boj("judge --jobs 2").spawn();
    eventually(|| started.exists() && beat.exists());
    assert!(send(-(boj.child.id() as i32), libc::SIGSTOP));
    fs::write(go, "").unwrap();
    // The second solver is stopped at the wall-clock limit, which the first one has too.
    eventually(|| has_stopped(&beat));
    std::thread::sleep(Duration::from_millis(500));
    boj.signal(libc::SIGCONT);
    boj.child.wait().unwrap();
    assert!(boj.log().contains("AC  1") && boj.log().contains("TLE  2"), "{}", boj.log());
}

#[test]
fn the_compiler_stops_for_a_newer_save_and_for_a_signal() {
    let workspace = Workspace::with("", ECHO, "1\n", "1\n");
    let is_compiling = || {
        let files = walkdir::WalkDir::new(workspace.root.join("target/boj/tmp")).into_iter();
        files.flatten().any(|file| file.file_name() == "log")
    };
    workspace.write(MAIN, ENDLESS);
    let mut boj = workspace.boj("judge --watch").spawn();
    eventually(is_compiling);
    workspace.program(1000, "main", ECHO);
    eventually(|| boj.log().contains("watching"));
    assert!(boj.log().contains("1 case accepted") && !boj.log().contains("CE"), "{}", boj.log());
    workspace.write(MAIN, ENDLESS);
    eventually(is_compiling);
    boj.assert_dies_of_ctrl_c();
    assert!(!boj.log().contains("CE"));
    workspace.assert_tidy();
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    // More than a pipe holds, so `boj` is still writing when the reader goes.
    let workspace = Workspace::with(&format!("title = \"{}\"", "x".repeat(1 << 20)), ECHO, "", "");
    for command in ["judge", "list"] {
        let mut boj = workspace.boj(command).command;
        let mut boj = boj.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        boj.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
        let output = boj.wait_with_output().unwrap();
        assert_eq!((output.status.code(), &*output.stderr), (Some(141), &b""[..]));
    }
}
