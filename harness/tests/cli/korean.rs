//! Reports in Korean, and what must not change with the language.

use unicode_width::UnicodeWidthStr;

use crate::support::problems::{ARRAY, mixed, problem};
use crate::support::{Call, ECHO, Workspace};

fn in_korean(workspace: &Workspace, line: &str) -> Call {
    workspace.boj(line).env("BOJ_LANG", "ko")
}

#[test]
fn reports() {
    let workspace = mixed();
    let wrong = problem(ARRAY, "1", "a.len()");
    let calls = [
        in_korean(&workspace, "judge"),
        in_korean(&workspace, "test 1001"),
        in_korean(&workspace, "submit 1001 --print"),
        in_korean(&wrong, "stress 1000 --seed 1 --runs 99"),
    ];
    insta::assert_snapshot!(calls.map(Call::transcript).join("\n"));
}

#[test]
fn columns_line_up() {
    let output = in_korean(&mixed(), "judge 1000").exits(1).stdout;
    let columns = Vec::from_iter(
        output.lines().filter_map(|line| Some(line.split_once(" ms / ")?.0.width())),
    );
    assert!(columns.len() == 5 && columns.iter().all(|column| *column == columns[0]), "{output}");
}

#[test]
fn the_locale_chooses_unless_boj_lang_does() {
    let workspace = Workspace::with("", ECHO, "", "");
    for (lang, all, own, word) in [
        ("ko_KR.UTF-8", "", "", "맞았습니다!!"),
        ("ko_KR", "C", "", "AC"),
        ("ko_KR", "", "en", "AC"),
        ("kok_IN", "", "", "AC"),
    ] {
        let judge = workspace.boj("judge").env("LANG", lang).env("LC_ALL", all);
        judge.env("LC_MESSAGES", "").env("BOJ_LANG", own).exits(0).says(word);
    }
}

#[test]
fn json_and_snapshots_are_the_same_in_both_languages() {
    let workspace = mixed();
    let messages = |call: Call| {
        let cases = call.exits(1).json()["results"][0]["cases"].as_array().unwrap().clone();
        Vec::from_iter(cases.iter().map(|case| format!("{} {}", case["verdict"], case["message"])))
    };
    assert_eq!(
        messages(in_korean(&workspace, "judge --json")),
        messages(workspace.boj("judge --json"))
    );
    in_korean(&workspace, "test 1001").exits(0);
    workspace.boj("test 1001 --all").exits(0).never_says("recorded");
}

#[test]
fn the_daily_commands_and_their_mistakes_have_no_english_sentence() {
    let workspace = Workspace::with("", ECHO, "1", "1");
    workspace.write("page.html", include_str!("../fixtures/page.html"));
    workspace.write("data/1.in", "1");
    for (line, code) in [
        ("new 7", 0),
        ("new 7", 2),
        ("new x", 2),
        ("new 8 --time-limit 0", 2),
        ("case 7", 2),
        ("case 7 b --input data/1.in", 0),
        ("case 7 b --input data/1.in", 2),
        ("run 1000 --case b", 2),
        ("run", 2),
        ("import page.html", 0),
        ("import data", 2),
        ("import data --id 7", 0),
        ("list", 0),
        ("remove 9", 2),
        ("remove 7", 2),
        ("remove 7 --yes", 0),
    ] {
        let said = in_korean(&workspace, line).exits(code).all();
        let has_korean = |line: &str| line.chars().any(|c| ('가'..='힣').contains(&c));
        let is_row = |said: &str| line == "list" && said.starts_with(char::is_numeric);
        assert!(!said.is_empty() && said.lines().all(|it| has_korean(it) || is_row(it)), "{said}");
        for word in [" the ", " is ", " has ", " no ", " and ", " with "] {
            assert!(!said.contains(word), "{said}");
        }
    }
}

#[test]
fn help_is_korean_for_every_argument_of_the_daily_commands() {
    let workspace = Workspace::new();
    let is_korean = |text: &str| text.chars().any(|letter| ('가'..='힣').contains(&letter));
    for command in ["", "new", "case", "judge", "test", "accept", "run", "stress", "submit"] {
        let help = in_korean(&workspace, &format!("{command} --help")).exits(0).says("사용법");
        let entries = help.stdout.split("\n예:").next().unwrap().lines();
        for entry in entries.filter(|line| line.starts_with("  ")) {
            assert!(is_korean(entry), "{command}: {entry}");
        }
    }
    workspace.boj("--help").exits(0).says("Usage");
}
