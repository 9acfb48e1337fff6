//! `submit`. The real clipboard is tried in `.ci/installed`.

use crate::support::{ECHO, MAIN, Workspace};

#[test]
fn the_source_alone_goes_to_standard_output() {
    let workspace = Workspace::with("", ECHO, "1\n", "1\n");
    workspace.write(MAIN, format!("// 한글 \u{1b}[0m\r\nfn main() {{ {ECHO} }}"));
    let output = workspace.boj("submit 1000 --print").exits(0).never_says("warning");
    assert_eq!(output.stdout, workspace.read(MAIN));
    output.says("https://acmicpc.net/submit/1000").says("Rust 2021");
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_clipboard_the_source_is_printed() {
    let workspace = Workspace::with("", ECHO, "1\n", "1\n");
    let output = workspace.boj("submit 1000").exits(0).says("no clipboard");
    assert_eq!(output.stdout, workspace.read(MAIN));
}

#[test]
#[cfg(target_os = "linux")]
fn a_clipboard_tool_with_no_display_is_not_said_to_be_missing() {
    let workspace = Workspace::with("", ECHO, "1\n", "1\n");
    workspace.script("xsel", "exit 1");
    let script = "PATH=$PWD:$PATH exec \"$0\" submit 1000";
    let output = workspace.command("sh").args(["-c", script, crate::support::BOJ]);
    output.exits(0).says("there is no display").never_says("install");
}

#[test]
fn what_the_judge_would_refuse_needs_force() {
    let oversized = format!("{ECHO} // {}", "x".repeat(512 << 10));
    for (main, cause) in [("", "WA"), ("broken", "CE"), (&oversized, "512 KB")] {
        let workspace = Workspace::with("", main, "1\n", "1\n");
        assert_eq!(workspace.boj("submit 1000 --print").exits(1).says(cause).stdout, "");
        let forced = workspace.boj("submit 1000 --print --force").exits(0);
        assert_eq!(forced.stdout, workspace.read(MAIN));
    }
}

#[test]
fn risks_are_warned_of() {
    let main = r#"let base = std::hint::black_box(255_u8);
        if 1 < base { eprintln!("note") }
        println!("{}", base + 1);"#;
    let workspace = Workspace::with("", main, "", "0\n");
    workspace.write("cases/1000/b.in", "");
    let output = workspace.boj("submit 1000 --print").exits(0);
    let output = output.says("main.rs:3: the submit form's firewall").says("output is unchecked");
    output.says("main.rs:3: this writes to standard error").says("add with overflow");
}

#[test]
#[ignore = "needs Clippy"]
fn submit_names_what_is_newer_than_the_rust_version() {
    let workspace = Workspace::with("", "println!(\"{}\", 4_u32.isqrt());", "", "2\n");
    workspace.edit("crates/boj-1000/Cargo.toml", "[package]", "[package]\nrust-version = \"1.73\"");
    workspace.boj("submit 1000 --print").exits(0).says("main.rs:2: `isqrt()` needs Rust 1.84");
    workspace.edit(MAIN, "fn main", "#![allow(warnings, clippy::all)] fn main");
    workspace.boj("submit 1000 --print").exits(0).says("needs Rust 1.84");
}

#[test]
fn a_solver_that_needs_tidy_input_gets_a_warning() {
    let read = "let text = std::io::read_to_string(std::io::stdin()).unwrap();";
    let sum = "map(|n| n.parse::<u32>().unwrap()).sum::<u32>()";
    let submit = |numbers: &str| {
        let main = format!("{read}\nprintln!(\"{{}}\", {numbers}.{sum});");
        Workspace::with("", &main, "1\n2\n", "3\n").boj("submit 1000 --print").exits(0)
    };
    submit("text.lines()").says("a blank at").says("main.rs:3:").says("read tokens");
    submit("text[..text.len() - 1].split_whitespace()").says("last line break");
    submit("text.split_whitespace()").never_says("warning");
}

#[test]
fn an_overflow_on_a_case_with_no_answer_is_refused() {
    let main = "let line = std::io::stdin().lines().next().unwrap().unwrap();
        println!(\"{}\", line.parse::<u8>().unwrap() + 9);";
    let workspace = Workspace::with("", main, "1\n", "10\n");
    workspace.write("cases/1000/open.in", "250\n");
    assert_eq!(
        workspace.boj("submit 1000 --print").exits(1).says("overflows on case open").stdout,
        ""
    );
}

#[test]
fn what_the_user_named_must_be_there_and_agree_with_the_samples() {
    let workspace = Workspace::with("", ECHO, "1\n", "1\n");
    let refused = |flags: &str, cause: &str| {
        assert_eq!(
            workspace.boj("submit 1000 --print").words(flags).exits(2).says(cause).stdout,
            ""
        );
    };
    refused("--against gone.cpp", "gone.cpp");
    refused("--testcase-ac gone", "not a clone");
    workspace.case(1000, "sample/1", "2\n", "2\n");
    workspace.generator(1000, "print_line!(choose.range(1, 9));");
    workspace.program(1000, "brute", "println!(\"1\");");
    refused("", "1000-brute.rs is not trusted");
}

#[test]
fn advice_fits_a_clone_that_lacks_the_problem() {
    let workspace = Workspace::with("", ECHO, "1\n", "1\n");
    workspace.write("../clone/testcase/boj/1/metadata.yaml", "");
    let submit = || workspace.boj("submit 1000 --print --testcase-ac ../clone").exits(0);
    submit().says("not covered").never_says("--testcase-ac");
    workspace.generator(1000, "print_line!(choose.range(1, 9));");
    workspace.program(1000, "brute", ECHO);
    submit().says("9 generated inputs").never_says("not covered");
}
