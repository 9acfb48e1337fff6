//! What the judge prints.

use unicode_width::UnicodeWidthStr;

use crate::support::{BOJ, ECHO, Output, Workspace};

#[test]
fn a_failure_shows_the_case_and_a_command_that_repeats_it() {
    let workspace = Workspace::with("", ECHO, "", "");
    workspace.case(1000, "-it's $HOME", "1\n2 34\n", "1\n2 35\n");
    let output = workspace.boj("judge").exits(1);
    let output = output.says("line 2, column 4: expected \"35\", found \"34\"");
    let output = output.says("input:\n     1 │ 1\n     2 │ 2 34\n").says(">  2 │ 2 35");
    let repeat = output.stdout.lines().find_map(|line| line.split_once("repeat: boj")).unwrap().1;
    if cfg!(windows) {
        return assert_eq!(repeat, " judge 1000 --case=\"-it's $HOME\"");
    }
    let again = workspace.command("sh").args(["-c", &format!("\"$0\"{repeat}"), BOJ]);
    again.exits(1).says("0 cases accepted, 1 failed");
}

#[test]
fn spacing_is_made_visible_or_noted() {
    let workspace = Workspace::with("", ECHO, "1  2\n", "1 2\n");
    workspace.boj("judge").exits(1).says("PE").says("1··2↵");
    workspace.case(1000, "a", "*  \n*\n", "*\n*\n");
    workspace.boj("judge").exits(1).says("PE").says("*··↵").says("saved page");
    workspace.case(1000, "a", "1\n2\n", "1 2\n");
    workspace.boj("judge").exits(0).says("a space stands where the answer has a line break");
    workspace.boj("submit 1000 --print").exits(0).says("a: a space stands where");
}

#[test]
fn huge_output_gives_a_short_report_around_the_difference() {
    let text = |middle: &str| {
        let lines = "line\n".repeat(50_000);
        let words = "word ".repeat(50_000);
        format!("{lines}{words}{middle} {words}\n{lines}")
    };
    let workspace = Workspace::with("", ECHO, &text("left"), &text("right"));
    let output = workspace.boj("judge").exits(1).says("line 50001, column 250001");
    assert!(output.says("word left word").says("word right word").all().len() < 2500);
}

#[test]
fn users_text_cannot_drive_the_terminal() {
    let main = r#"use std::io::Write; std::io::stdout().write_all(b"\xff\x1b[2J\n").unwrap();
        eprintln!("\x1b]0;x\x07");"#;
    let workspace = Workspace::with(r#"title = "\u001b[9m\n""#, main, "", "\u{fffd}\u{1b}[2J\n");
    // Windows allows no control character in a name.
    workspace.case(1000, if cfg!(windows) { "b" } else { "b\u{1b}[5m" }, "", b"\xff\x1b[2J\n");
    let output = workspace.boj("judge").env("CLICOLOR_FORCE", "1");
    let output = output.exits(1).says(r"\xff\x1b[2J").says(r"\x1b[9m\n").says(r"\x1b]0;x\x07");
    let output = output.says("1 case accepted").says("BOJ may refuse").says("\x1b[1m");
    ["\x1b[2J", "\x1b[9m", "\x1b[5m", "\x1b]"].into_iter().fold(output, Output::never_says);
    workspace.boj("judge").exits(1).never_says("\x1b");
}

#[test]
fn columns_line_up_with_korean_titles() {
    let workspace = Workspace::with("title = \"병든 나이트\"", ECHO, "", "");
    workspace.problem(20000, "title = \"A+B\"", ECHO);
    workspace.case(20000, "a", "", "");
    for command in ["judge", "list"] {
        let output = workspace.boj(command).exits(0).stdout;
        let columns =
            Vec::from_iter(output.lines().filter_map(|l| Some(l.split_once("main")?.0.width())));
        assert!(columns.len() == 2 && columns[0] == columns[1], "{output}");
    }
}

#[test]
fn a_large_workspace_is_one_run_and_one_document() {
    let workspace = Workspace::new();
    assert_eq!(workspace.boj("judge --json").exits(0).json()["results"], serde_json::json!([]));
    for id in 1..=250 {
        workspace.problem(id, if id % 100 == 50 { "" } else { "draft = true" }, ECHO);
        workspace.case(id, &id.to_string(), "", "");
    }
    workspace.boj("judge").exits(0).says("3 solvers passed").says("247 drafts");
    workspace.boj("judge --case 250").exits(0).says("1 solver passed");
    workspace.boj("judge --case 7").exits(2).says("nothing matches");
    let json = workspace.boj("judge --json").exits(0).json();
    let ids =
        Vec::from_iter(json["results"].as_array().unwrap().iter().map(|result| &result["id"]));
    assert_eq!(ids, [50, 150, 250]);
}

#[test]
fn json_is_one_document_even_with_errors() {
    let workspace = Workspace::with("", ECHO, "", "");
    workspace.problem(1, "", "broken");
    workspace.problem(2, "draft = true", "");
    workspace.case(3, "a", "", "");
    let json = workspace.boj("judge --json").exits(2).json();
    assert_eq!(json["version"], 1);
    assert_eq!(json["results"][0]["verdict"], "CE");
    assert_eq!(json["drafts"], serde_json::json!([2]));
    assert!(json["errors"][0].as_str().unwrap().contains("cases/3"));
    let result = &json["results"][1];
    let case = &json["results"][1]["cases"][0];
    assert_eq!(result["id"], 1000);
    let texts = [&result["solver"], &result["verdict"], &case["name"], &case["verdict"]];
    assert_eq!(texts, ["main", "AC", "a", "AC"]);
    assert!(["wall_ms", "memory_kib"].iter().all(|key| case[key].as_f64() > Some(0.0)));
    // Windows counts CPU time in steps of about 16 ms.
    assert!(case["cpu_ms"].as_f64().is_some_and(|time| time > 0.0 || cfg!(windows)));
}
