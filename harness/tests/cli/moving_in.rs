//! `import` of a user's whole tree: each file that looks like a solution or a case is taken or named.

use super::importing::PAYLOAD;
use crate::support::{ECHO, Workspace};

fn tree(files: &[(&str, &str)]) -> Workspace {
    let workspace = Workspace::new();
    for (path, content) in files {
        workspace.write(
            &format!("../old/{path}"),
            content.replace("RUST", &format!("fn main() {{ {ECHO} }}")),
        );
    }
    workspace
}

#[test]
fn a_wrong_extension_and_cases_beside_the_source_are_taken_once() {
    let workspace = tree(&[
        ("2001. Echo/Echo.undefined", "RUST"),
        ("2002. Other/Other.undefined", "print(1)"),
        ("2003.rs", "RUST"),
        ("2003_input0.txt", "1\u{a0}2\r\n"),
        ("2003_output0.txt", "1 2"),
        ("2003_input1.txt", "5\n"),
        ("2004.py", "print(1)"),
        ("2005_input0.txt", "1\n"),
    ]);
    let output = workspace.boj("import ../old").exits(0);
    output
        .says("Other.undefined")
        .says("2004.py")
        .says("2005_input0.txt")
        .never_says("2003_output0");
    assert!(
        workspace.has("crates/boj-2001")
            && !workspace.has("crates/boj-2002")
            && !workspace.has("cases/2005")
    );
    workspace.boj("judge 2003").exits(0).says("1 case accepted, 1 unchecked");
    let before = workspace.files();
    workspace.boj("import ../old").exits(0);
    assert_eq!(workspace.files(), before);
}

#[test]
fn other_judges_are_skipped_in_one_line() {
    let workspace = tree(&[
        ("Leet Code/2001-two/main.rs", "RUST"),
        ("contests/codeforces/2002.rs", "RUST"),
        ("프로그래머스/1/2003. 셈/셈.rs", "RUST"),
        ("atcoder-and-more/boj/2004.rs", "RUST"),
        ("백준/Gold/2005. Codeforces/Codeforces.rs", "RUST"),
    ]);
    let output = workspace.boj("import ../old").exits(0).says("2 created");
    assert_eq!(output.stdout.lines().filter(|line| line.contains("other judges")).count(), 1);
    assert!(workspace.has("crates/boj-2004") && workspace.has("crates/boj-2005"));
}

#[test]
fn a_prob_file_names_its_source_also_after_a_move_but_only_inside_the_tree() {
    let prob = |source: &str| PAYLOAD.replacen('{', &format!("{{\"srcPath\": {source:?},"), 1);
    let moved = prob("C:\\work\\week\\Echo.rs");
    let workspace = tree(&[("week/.cph/.Echo.rs_1.prob", &moved), ("week/Echo.rs", "RUST")]);
    workspace.boj("import ../old").exits(0);
    assert!(workspace.read("crates/boj-91235/src/main.rs").contains(ECHO));

    let workspace = Workspace::new();
    workspace.write("../secret.rs", "fn main() { secret }");
    workspace.write(
        "../old/.cph/a.prob",
        prob(workspace.outside.path().join("secret.rs").to_str().unwrap()),
    );
    workspace.boj("import ../old").exits(0);
    assert!(!workspace.read("crates/boj-91235/src/main.rs").contains("secret"));
}
