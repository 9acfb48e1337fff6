//! Case files and manifests as people save them, and all that must not be skipped.

use std::fs;

use crate::support::{BOJ, ECHO, MAIN, Workspace};

#[test]
fn however_a_case_is_saved_the_solver_gets_utf8_with_lf() {
    let main = r#"assert_eq!(std::io::read_to_string(std::io::stdin()).unwrap(), "한 1\n2\n");
        println!("답\n3");"#;
    let workspace = Workspace::with("", main, "한 1\n2\n", "답\n3\n");
    let utf16 = |text: &str| Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    workspace.case(1000, "crlf", "한 1\r\n2\r\n", "답\r\n3\r\n");
    workspace.case(1000, "bom", "\u{feff}한 1\n2\n", "\u{feff}답\n3\n");
    workspace.case(1000, "utf16", utf16("\u{feff}한 1\r\n2\r\n"), utf16("\u{feff}답\r\n3\r\n"));
    workspace.case(1000, "폴더/마지막 줄", "한 1\n2", "답\n3");
    workspace.write("cases/1000/upper.IN", "한 1\n2\n");
    workspace.write("cases/1000/upper.OUT", "답\n3\n");
    for clutter in ["a.in~", ".a.in.swp", "#a.in#", "a.out.bak", "._a.in", ".git/x.in", "notes.md"]
    {
        workspace.write(&format!("cases/1000/{clutter}"), "clutter");
    }
    workspace.boj("judge").exits(0).says("6 cases accepted").says("폴더/마지막 줄");
}

#[test]
fn an_unusable_case_is_named_with_the_cause_and_the_rest_is_judged() {
    let workspace = Workspace::with("", ECHO, "", "");
    let refused = |cause: &str| {
        workspace.boj("judge").exits(2).says(cause).says("1 case accepted");
        workspace.delete("cases/1000/bad");
    };
    workspace.write("cases/1000/bad/1.in.txt", "");
    refused("cases/1000/bad/1.in.txt has an extra extension");
    workspace.write("cases/1000/bad/1.out", "");
    refused("cases/1000/bad/1.out has no .in file");
    workspace.case(1000, "bad/1", "1\n1\u{200b}2\n", "");
    refused("cases/1000/bad/1.in, line 2: a thin or invisible space");
    workspace.case(1000, "bad/1", "1 2\n", "1\u{200b}2\n");
    refused("cases/1000/bad/1.out, line 1: a thin or invisible space");
    workspace.case(1000, "bad/1", b"\xc7\xd1\n", "");
    refused("cases/1000/bad/1.in, line 1: this is not UTF-8");

    let path = workspace.root.join("cases/1000/bad/1.in");
    workspace.case(1000, "bad/1", "", "");
    fs::File::create(&path).unwrap().set_len((1 << 30) + 1).unwrap();
    refused("cases/1000/bad/1.in is over 1 GB");
}

#[test]
fn cases_run_in_natural_order() {
    let workspace = Workspace::with("", ECHO, "", "");
    for name in ["10", "2", "a-10", "a-9", "1"] {
        workspace.case(1000, name, "", "");
    }
    let json = workspace.boj("judge --json --jobs 4").exits(0).json();
    let cases = json["results"][0]["cases"].as_array().unwrap();
    let names = Vec::from_iter(cases.iter().map(|case| &case["name"]));
    assert_eq!(names, ["1", "2", "10", "a", "a-9", "a-10"]);
}

#[test]
fn a_bad_setting_is_named_and_the_other_problems_are_judged() {
    let workspace = Workspace::with("", ECHO, "", "");
    for (setting, cause) in [
        ("time_limit = 1", "unknown key \"time_limit\""),
        ("time-limit = \"2 s\"", "time-limit must be"),
        ("time-limit = nan", "time-limit must be"),
        ("memory-limit = -1", "memory-limit must be"),
        ("tolerance = inf", "tolerance must be"),
        ("draft = 1", "draft must be true or false"),
        ("title = ", "TOML parse error"),
    ] {
        workspace.problem(1, setting, ECHO);
        let output = workspace.boj("judge").exits(2).says("1 solver passed");
        output.says(&format!("crates/boj-1/Cargo.toml: {cause}"));
    }
    workspace.write("crates/boj-1/Cargo.toml", "");
    workspace.boj("judge").exits(2).says("crates/boj-1/Cargo.toml has no [package]");
    let import = workspace.boj("import crates/boj-1000/src/main.rs --id 1");
    import.exits(2).says("crates/boj-1/Cargo.toml has no [package]");
}

#[test]
fn nothing_passes_by_being_skipped() {
    let workspace = Workspace::new();
    workspace.problem(1, "", ECHO);
    workspace.boj("judge").exits(1).says("no cases in cases/1");
    workspace.write("cases/1/a.in", "");
    workspace.boj("judge").exits(1).says("UNCHECKED").says("no case with an .out file");
    workspace.case(1, "b", "", "");
    workspace.boj("judge").exits(0).says("1 case accepted, 1 unchecked");

    workspace.case(2, "a", "", "");
    workspace.write("cases/three/a.in", "");
    workspace.write("crates/.half/src/main.rs", "");
    let output = workspace.boj("judge").exits(2).says("cases/2 has no crate");
    output.says("cases/three belongs to no crate").says("crates/.half has no Cargo.toml");
}

#[test]
fn a_draft_is_counted_and_runs_only_when_named() {
    let workspace = Workspace::with("draft = true", "panic!();", "", "");
    workspace.boj("judge").exits(0).says("1 draft left out (1000)");
    workspace.boj("judge 1000").exits(1);
}

#[test]
fn an_id_has_many_forms_and_matches_exactly() {
    let workspace = Workspace::with("", ECHO, "", "");
    workspace.problem(10000, "", "panic!();");
    let absolute = workspace.root.join(MAIN);
    let urls = ["https://www.acmicpc.net/problem/1000?x", "acmicpc.net/submit/1000"];
    for id in
        ["1000", "boj-1000", "./crates/boj-1000/", absolute.to_str().unwrap(), urls[0], urls[1]]
    {
        workspace.boj("judge").arg(id).exits(0).says("1 solver passed");
    }
    workspace.boj("judge crates/boj-10000/../boj-1000").exits(0).says("1 solver passed");
    workspace
        .command(BOJ)
        .current_dir(absolute.parent().unwrap())
        .args(["judge", "."])
        .exits(0)
        .says("1 solver passed");
    workspace.boj("judge 100").exits(2).says("did you mean 1000?");
    workspace.boj("judge https://example.com/problem/1000").exits(2).says("not a problem ID");
    workspace.boj("judge 1000 --case b").exits(2).says("no case \"b\"");
}

#[test]
#[cfg(unix)]
fn a_dangling_link_is_named() {
    let workspace = Workspace::with("", ECHO, "", "");
    std::os::unix::fs::symlink("gone", workspace.root.join("cases/1000/b.in")).unwrap();
    workspace.boj("judge").exits(2).says("cases/1000/b.in is a dangling link");
}
