//! Whole reports, so that a change of wording shows in review. `cargo insta review` accepts one.

use crate::support::{ECHO, Workspace, source_path};

/// Runs each line, and gives all that it printed with the measured figures blanked out.
fn transcript(workspace: &Workspace, lines: &[&str]) -> String {
    let run = |line: &&str| {
        let output = workspace.boj(&Vec::from_iter(line.split(' ')));
        let text = Vec::from_iter(output.all().lines().map(steady)).join("\n");
        format!("$ boj {line}\n{text}\n[exit {}]\n", output.code.unwrap())
    };
    Vec::from_iter(lines.iter().map(run)).join("\n")
}

pub fn steady(line: &str) -> String {
    if line.contains("rustc 1.") {
        return "(the compiler's version)".to_owned();
    }
    // Windows has its own word for it.
    let mut line = line.replace("exit code: ", "exit status: ");
    for unit in [" ms / ", " MB / "] {
        if let Some((before, after)) = line.split_once(unit) {
            let before = before.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
            line = format!("{} #{unit}{after}", before.trim_end());
        }
    }
    line
}

pub fn mixed() -> Workspace {
    let workspace = Workspace::with("title = \"메아리\"", ECHO, "1\n", "1\n");
    workspace.case(1000, "spacing", "1  2\n", "1 2\n");
    workspace.case(1000, "wrapped", "1\n2\n", "1 2\n");
    workspace.case(1000, "wrong", "1\n2 34\n", "1\n2 35\n");
    workspace.write("cases/1000/open.in", "5\n");
    workspace.problem(1001, "special-judge = true", ECHO);
    workspace.case(1001, "a", "mine\n", "theirs\n");
    workspace.problem(1002, "draft = true\ntolerance = 1e-6", ECHO);
    workspace.problem(1003, "", "eprintln!(\"giving up\"); std::process::exit(3);");
    workspace.case(1003, "a", "", "");
    workspace
}

#[test]
fn judge() {
    let lines = ["judge", "judge 1000", "judge 1002", "judge 100", "judge 1000 --case x", "list"];
    insta::assert_snapshot!(transcript(&mixed(), &lines));
}

#[test]
fn test() {
    let workspace = mixed();
    workspace.problem(1004, "time-limit = 60", ECHO);
    workspace.case(1004, "a", "1\n", "1\n");
    let first = transcript(&workspace, &["test 1004", "test 1004"]);
    workspace.case(1004, "a", "2\n", "2\n");
    insta::assert_snapshot!(first + &transcript(&workspace, &["test 1004", "accept 1004"]));
}

#[test]
fn errors() {
    let workspace = Workspace::with("", ECHO, "1\u{a0}\n", "");
    workspace.problem(1001, "time-limit = \"2 s\"", ECHO);
    workspace.write("cases/1000/lone.out", "");
    workspace.case(1002, "a", "", "");
    let lines = ["judge", "list", "submit 1001", "stress 1000", "new 1000", "remove 7"];
    insta::assert_snapshot!(transcript(&workspace, &lines));
}

#[test]
fn submit() {
    let lines = ["submit 1000 --print", "submit 1001 --print"];
    insta::assert_snapshot!(transcript(&mixed(), &lines));
}

#[test]
fn import() {
    let workspace = Workspace::new();
    workspace.write("page.html", include_str!("../fixtures/page.html"));
    workspace.write("payload.json", include_str!("../fixtures/companion.json"));
    workspace.write("1000.rs", "fn main() {}");
    workspace.write("notes.txt", "notes");
    let lines = ["import page.html payload.json 1000.rs notes.txt", "import page.html", "list"];
    insta::assert_snapshot!(transcript(&workspace, &lines));
}

#[test]
fn stress() {
    let workspace = Workspace::release_1();
    workspace.edit(&source_path(1001, "main"), ".sum()", ".product()");
    workspace.delete("cases/1001");
    let line = "stress 1001 --seed 5 --runs 50";
    insta::assert_snapshot!(transcript(&workspace, &[line, line]));
}
