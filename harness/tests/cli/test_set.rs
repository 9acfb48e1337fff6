//! The test set: when it is made, that it is always the same, and that nothing cuts it short unseen.

use std::path::PathBuf;

use crate::support::problems::{SUM, WRONG_SUM, printing, ready_to_submit, submit, theirs};
use crate::support::{MAIN, Workspace, eventually, files_under};

const SETS: &str = "target/boj/test-sets";

/// A right reference, which adds a byte to the file `runs` each time that it runs.
fn with_counted_reference() -> Workspace {
    let workspace = ready_to_submit(SUM);
    workspace.write("../runs", "");
    let count = format!(
        "std::io::Write::write(&mut std::fs::File::options().append(true).open({:?}).unwrap(), b\"x\").unwrap()",
        workspace.outside.path().join("runs")
    );
    theirs(&workspace, "correct_b.rs", &printing(&format!("{{ {count}; {SUM} }}")));
    workspace
}

/// How often the reference has run since the last call.
fn runs(workspace: &Workspace) -> usize {
    let runs = workspace.read("../runs").len();
    workspace.write("../runs", "");
    runs
}

fn last_line(workspace: &Workspace) -> String {
    submit(workspace).exits(0).stderr.lines().last().unwrap().to_owned()
}

fn packs(workspace: &Workspace) -> Vec<PathBuf> {
    let sets = workspace.root.join(SETS);
    let files = files_under(&sets).into_iter().filter(|(_, content)| !content.is_empty());
    files.map(|(path, _)| sets.join(path)).collect()
}

#[test]
fn it_is_made_again_when_a_source_changes_and_never_for_the_solver() {
    let workspace = with_counted_reference();
    workspace.boj("prepare 1000").exits(0).says("ready 1000: 18 tests, 18 with an answer");
    assert!(runs(&workspace) >= 18);
    workspace.write(MAIN, printing("a.into_iter().sum::<i64>()"));
    submit(&workspace).exits(0).says("18 generated inputs");
    assert_eq!(runs(&workspace), 0);

    let changes: [&dyn Fn(); 4] = [
        &|| theirs(&workspace, "testcase_1.txt", "1\n5\n"),
        &|| workspace.set("ignore", "[\"testcase_1.txt\"]"),
        &|| workspace.edit("crates/boj-1000/Cargo.toml", "time-limit = 2", "time-limit = 3"),
        &|| workspace.generator(1000, "print_line!(1); print_line!(choose.range(1, 2));"),
    ];
    for change in changes {
        change();
        workspace.boj("prepare 1000").exits(0);
        assert!(runs(&workspace) >= 18);
    }
    assert_eq!(std::fs::read_dir(workspace.root.join(SETS).join("1000")).unwrap().count(), 1);
}

#[test]
fn a_set_that_is_damaged_or_cut_short_is_finished_and_gives_the_same_tests() {
    let workspace = ready_to_submit(SUM);
    let whole = last_line(&workspace);
    let pack = packs(&workspace).remove(0);
    let bytes = std::fs::read(&pack).unwrap();
    std::fs::write(&pack, &bytes[..bytes.len() - 3]).unwrap();
    assert_eq!(last_line(&workspace), whole);
    std::fs::remove_file(&packs(&workspace)[1]).unwrap();
    assert_eq!(last_line(&workspace), whole);

    workspace.delete(SETS);
    let killed = workspace.boj("prepare 1000").spawn();
    eventually(|| workspace.has(SETS));
    drop(killed);
    let mut other = workspace.boj("prepare 1000 --jobs 1").spawn();
    assert_eq!(last_line(&workspace), whole);
    assert!(other.child.wait().unwrap().success(), "{}", other.log());
}

#[test]
fn a_wrong_solver_fails_on_the_same_test_with_and_without_a_ready_set() {
    let workspace = ready_to_submit(&format!("{SUM} + i64::from(a.len() == 11)"));
    let failure = || {
        let said = submit(&workspace).exits(1).stderr;
        workspace.delete("cases/1000/stress-1.in");
        workspace.delete("cases/1000/stress-1.out");
        said.lines().find(|line| line.starts_with("WA")).unwrap().to_owned()
    };
    let first = failure();
    workspace.boj("prepare 1000 --jobs 3").exits(0);
    assert_eq!(failure(), first);
}

#[test]
#[ignore = "needs g++"]
fn a_missing_compiler_leaves_the_set_incomplete_and_a_ready_set_needs_none() {
    let workspace = ready_to_submit(WRONG_SUM);
    workspace.delete("../clone/testcase/boj/1000/correct_b.rs");
    let sum = "#include <cstdio>\nint main() { long x, sum = 0; scanf(\"%ld\", &x);
        while (scanf(\"%ld\", &x) == 1) sum += x; printf(\"%ld\\n\", sum); }";
    theirs(&workspace, "correct.cpp", sum);
    workspace.boj("prepare 1000").env("CXX", "no-such").exits(0).says("incomplete");
    workspace.boj("prepare 1000").exits(0).says("18 with an answer");

    workspace.delete("target/boj/builds");
    submit(&workspace).env("CXX", "no-such").exits(1).says("WA");
    workspace.write(MAIN, printing(SUM));
    submit(&workspace).env("CXX", "no-such").exits(0).never_says("no-such");
}

/// `script` gives a command a terminal.
#[cfg(target_os = "linux")]
mod in_the_background {
    use super::*;
    use crate::support::{Call, has_stopped, heartbeat};

    const STARTED: &str = "in the background";

    fn at_a_terminal(workspace: &Workspace, line: &str) -> Call {
        workspace.command("script").args(["-qec", line, "/dev/null"])
    }

    /// The clone has the problem and a sample, and the workspace does not have it yet.
    fn before_new() -> Workspace {
        let workspace = ready_to_submit(SUM);
        theirs(&workspace, "sample_1.in", "1\n1\n");
        theirs(&workspace, "sample_1.out", "1\n");
        workspace.boj("remove 1000 --yes").exits(0);
        workspace
    }

    #[test]
    #[ignore = "needs script"]
    fn new_and_import_start_it_only_at_a_terminal_and_unless_it_is_turned_off() {
        let workspace = before_new();
        workspace.boj("new 1000").exits(0).never_says(STARTED);
        for variable in ["CI", "BOJ_NO_BACKGROUND"] {
            workspace.boj("remove 1000 --yes").exits(0);
            at_a_terminal(&workspace, "boj new 1000")
                .env(variable, "1")
                .exits(0)
                .never_says(STARTED);
        }
        workspace.boj("remove 1000 --yes").exits(0);
        at_a_terminal(&workspace, "boj new $(seq 1000 1010)").exits(0).never_says(STARTED);
        assert!(!workspace.has("target/boj/queue"));

        workspace.write("page.json", r#"{"url": "acmicpc.net/problem/1000", "tests": []}"#);
        at_a_terminal(&workspace, "boj import page.json").exits(0).says(STARTED);
        let is_whole = |set: std::fs::DirEntry| set.path().join("finished").exists();
        let folder = workspace.root.join(SETS).join("1000");
        eventually(|| std::fs::read_dir(&folder).is_ok_and(|sets| sets.flatten().any(is_whole)));
    }

    #[test]
    #[ignore = "needs script"]
    fn it_holds_no_pipe_and_ends_when_the_workspace_is_deleted() {
        let workspace = before_new();
        let alive = workspace.outside.path().join("alive");
        theirs(&workspace, "correct_b.rs", &format!("fn main() {{ {} }}", heartbeat(&alive)));
        at_a_terminal(&workspace, "boj new 1000 --time-limit 600 | cat").exits(0).says(STARTED);
        eventually(|| alive.exists());
        assert!(!has_stopped(&alive));
        std::fs::remove_dir_all(&workspace.root).unwrap();
        eventually(|| has_stopped(&alive));
    }
}
