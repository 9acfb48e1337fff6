//! Whole reports, so that a change of wording shows in review. `cargo insta review` accepts one.

use crate::support::problems::mixed;
use crate::support::{ECHO, Workspace, source_path};

fn transcript(workspace: &Workspace, lines: &[&str]) -> String {
    Vec::from_iter(lines.iter().map(|line| workspace.boj(line).transcript())).join("\n")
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
    let workspace = Workspace::with("", ECHO, "1\u{200b}\n", "");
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
