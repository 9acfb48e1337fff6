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
    workspace.boj("judge 2003").exits(0).says("1 case accepted").never_says("unchecked");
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

#[test]
fn the_starting_file_is_recorded_so_no_edit_is_lost_and_no_template_starts_a_problem() {
    let workspace = Workspace::new();
    workspace.write("template.rs", "// {{boj:title}}\nfn main() {}\n");
    for id in [1000, 1001] {
        workspace.boj(&format!("new {id} --title Sum")).exits(0);
        workspace.write(&format!("../old/{id}.rs"), "fn main() { println!() }");
    }
    workspace.edit("crates/boj-1000/src/main.rs", "Sum", "Sum: sort first");
    workspace.write("template.rs", "fn main() { todo!() }\n");
    workspace
        .boj("import ../old")
        .exits(2)
        .says("kept crates/boj-1000/src/main.rs")
        .says("updated 1001");
    // With no record, only the very template counts.
    workspace.write("template.rs", "// {{boj:title}}\nfn main() {}\n");
    workspace.edit("crates/boj-1000/Cargo.toml", "started-from", "# started-from");
    workspace.boj("import ../old/1000.rs").exits(2);
    workspace.edit("crates/boj-1000/src/main.rs", ": sort first", "");
    workspace.boj("import ../old/1000.rs").exits(0);
}

#[test]
fn the_first_comment_gives_the_number_and_one_reason_gets_one_message() {
    let workspace = Workspace::new();
    for (name, comment) in [
        ("1-1", "// 5001번, 조약돌"),
        ("1-2", "\u{feff}/*\n * https://www.acmicpc.net/problem/5002\n */"),
        ("1-3", "//! # Problem 5003: Pebbles"),
        ("1-4", "// 2024-05-01"),
        ("1-5", "// 2023 was a good year"),
        ("5043", "// BOJ #5034"),
    ] {
        workspace
            .write(&format!("../old/{name}.rs"), format!("{comment}\nfn main() {{}} // 7777번"));
    }
    let output = workspace.boj("import ../old").exits(2).says("3 created");
    output
        .says("1-4.rs, ../old/1-5.rs: no problem number")
        .says("5043, but its first comment says 5034");
    assert!(
        (5001..=5003).all(|id| workspace.has(&format!("crates/boj-{id}")))
            && !workspace.has("crates/boj-5043")
    );
}

#[test]
fn other_judges_empty_sources_and_scratch_inputs_are_named_and_left() {
    let workspace = Workspace::new();
    let prob =
        r#"{"url":"https://www.luogu.com.cn/problem/P1001","tests":[],"srcPath":"/x/P1001.rs"}"#;
    for (path, text) in [
        ("P1001.rs", "fn main() {}"),
        (".cph/.P1001.rs_a.prob", prob),
        ("1520A.rs", "fn main() {}"),
        ("1002.two-sum.rs", "// @lc app=leetcode id=1002\nimpl Solution {}"),
        ("1003.rs", "\n"),
        ("1004/main.rs", "fn main() { panic!() }"),
        ("1004/input.txt", "1\n"),
    ] {
        workspace.write(&format!("../old/{path}"), text);
    }
    let output = workspace.boj("import ../old").exits(0);
    output
        .says("judges: ../old/1002.two-sum.rs, ../old/1520A.rs, ../old/P1001.rs")
        .says("answer: ../old/1003.rs, ../old/1004/input.txt");
    assert_eq!(workspace.boj("list").exits(0).stdout.lines().count(), 2);
    workspace.boj("test").exits(0);
    workspace
        .boj("import ../old/1003.rs ../old/1520A.rs")
        .exits(2)
        .says("it is empty")
        .says("another judge");
}

#[test]
fn a_page_with_no_extra_memory_lowers_the_limit_once() {
    let workspace = Workspace::new();
    workspace.boj("new 1000 --memory-limit 32").exits(0);
    let page = r#"<span id="problem_title">A</span><table id="problem-info"><td>1 초</td><td>32 MB (추가 메모리 없음)</td></table></body>"#;
    for _ in 0..2 {
        workspace
            .boj("import - --id 1000")
            .stdin(page)
            .exits(0)
            .says("stored as 16 MB")
            .never_says("warning");
        workspace.boj("list").exits(0).says("16 MB");
    }
}

#[test]
fn every_spelling_of_a_first_comment_gives_its_number() {
    let mut rng = fastrand::Rng::with_seed(1);
    let spellings = [
        "문제 #",
        "#번",
        "BOJ #",
        "[백준] #. 제목",
        "https://www.acmicpc.net/problem/#",
        "boj.kr/#",
    ];
    let comments = [
        "// @\n",
        "//! @\r\n",
        "/* @ */",
        "\u{feff}\n/**\n * @\n */\n",
        "// @\n// 2024-01-05, 100000 items\n",
    ];
    let workspace = Workspace::new();
    let sources = Vec::from_iter((0..60).map(|step| {
        let id = 3000 + 401 * step;
        let words = spellings[rng.usize(..spellings.len())].replace('#', &id.to_string());
        let source =
            comments[rng.usize(..comments.len())].replace('@', &words) + "fn main() {} // 9999";
        workspace.write(&format!("../old/step-{step}.rs"), &source);
        (id, source)
    }));
    workspace.boj("import ../old").exits(0).says("60 created");
    for (id, source) in sources {
        assert_eq!(workspace.read(&format!("crates/boj-{id}/src/main.rs")), source);
    }
}

#[test]
fn a_library_file_is_no_solution_and_a_bare_number_names_no_problem() {
    let workspace = tree(&[
        ("lib/flow.rs", "// Checked on boj.kr/1000. Use it in `fn main`.\npub fn flow() {}"),
        ("lib/1000.rs", "pub fn sieve() {}"),
        ("2001.rs", "// 9901로 나눈다\n// 1000번 반복, 백준 4096 KB\nRUST"),
    ]);
    workspace.problem(1000, "", "println!(\"finished\");");
    workspace.boj("import ../old --force").exits(0).says("no `fn main`: ../old/lib/1000.rs, ");
    workspace.boj("import ../old/lib/flow.rs --force").exits(2).says("no `fn main`");
    assert!(workspace.read("crates/boj-1000/src/main.rs").contains("finished"));
    assert!(workspace.has("crates/boj-2001") && !workspace.has("crates/boj-1000/src/bin"));

    workspace.write("../primes.rs", "// 1000 이하의 소수\nfn main() {}");
    workspace.boj("import ../primes.rs --force").exits(2).says("no problem number");
}

#[test]
fn equal_cases_beside_a_source_come_in_once_whatever_counts_them() {
    let workspace = tree(&[("2001.rs", "RUST")]);
    for (counter, text) in [(1, "1\n"), (2, "1\r\n"), (1000, "2\n")] {
        workspace.write(&format!("../old/2001_input{counter}.txt"), text);
        workspace.write(&format!("../old/2001_output{counter}.txt"), text);
    }
    workspace.boj("import ../old").exits(0).says("2 updated, 1 unchanged");
    assert_eq!(workspace.read("cases/2001/imported-2.in"), "2\n");
}
