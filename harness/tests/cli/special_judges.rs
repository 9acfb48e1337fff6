//! Tolerances, checkers, and problems with many right answers.

use crate::support::problems::{printing, stress, theirs, with_clone};
use crate::support::{ECHO, Workspace};

#[test]
fn a_tolerance_applies_to_numbers_only() {
    let workspace = Workspace::with("tolerance = 1e-3", ECHO, "x 1.0005\n", "x 1\n");
    workspace.boj("judge").exits(0);
    for wrong in ["x 1.002", "x nan", "X 1"] {
        workspace.write("cases/1000/a.in", wrong);
        workspace.boj("judge").exits(1).says("WA");
    }
}

#[test]
fn a_checker_gets_input_answer_and_output_and_has_the_last_word() {
    let workspace = Workspace::with("", "println!(\"out\");", "in\r\n", "answer");
    let check = r#"let texts = std::env::args().skip(1).map(|path| std::fs::read_to_string(path).unwrap());
        let texts = texts.collect::<String>();
        if !["in\nanswer\nout\n", "in\nanswer\nanswer\n"].contains(&&*texts) { println!("no good"); std::process::exit(1) }"#;
    workspace.program(1000, "check", check);
    workspace.boj("judge").exits(0);
    workspace.program(1000, "main", ECHO);
    workspace.boj("judge").exits(1).says("WA").says("the checker says: no good");
}

#[test]
fn a_broken_checker_is_not_a_wrong_answer() {
    let workspace = Workspace::with("", ECHO, "", "");
    for (check, cause) in [("panic!(\"oops\");", "oops"), ("nonsense", "does not compile")] {
        workspace.program(1000, "check", check);
        workspace.boj("judge").exits(2).says("1000-check.rs").says(cause).never_says("WA");
    }
}

#[test]
fn with_many_answers_a_mismatch_is_shown_but_a_crash_still_fails() {
    let workspace = Workspace::with("special-judge = true", ECHO, "mine\n", "theirs\n");
    for line in ["judge", "test", "test"] {
        let output = workspace.boj(line).exits(0).says("1 solver unchecked").never_says("passed");
        assert!(output.says("--checker").never_says("setup").stdout.lines().count() < 12);
    }
    let output = workspace.boj("judge --case a").exits(0);
    output.says("expected:\n  >  1 │ theirs").says("actual:\n  >  1 │ mine");
    workspace.program(1000, "main", "panic!();");
    workspace.boj("judge").exits(1).says("RE");
}

#[test]
fn a_failed_assertion_refuses_that_one_output() {
    let workspace = Workspace::with("", ECHO, "x\n", "1\n");
    workspace.case(1000, "b", "1\n", "1\n");
    let check = "let output = std::fs::read_to_string(std::env::args().nth(3).unwrap()).unwrap();
        assert!(output.trim().parse::<u8>().is_ok(), \"not a number\");";
    workspace.program(1000, "check", check);
    workspace.boj("judge --jobs 1").exits(1).says("WA  a").says("not a number").says("AC  b");
    workspace.write("cases/1000/a.out", "y\n");
    workspace.boj("judge --jobs 1").exits(2).says("DOUBT  a").says("AC  b");
}

#[test]
fn a_checker_gets_decoded_copies() {
    let workspace = Workspace::with("", "print!(\"1\\r\\n2\");", "1\n2\n", "1\n2\n");
    let check = r#"for path in std::env::args().skip(1) {
        assert_eq!(std::fs::read(&path).unwrap(), b"1\n2\n"); std::fs::write(path, "").unwrap(); }"#;
    workspace.program(1000, "check", check);
    let before = workspace.files();
    workspace.boj("judge").exits(0);
    assert_eq!(workspace.files(), before);
}

#[test]
#[ignore = "slow: waits for the checker's time limit"]
fn a_checker_that_always_hangs_is_not_waited_for_on_every_case() {
    let workspace = Workspace::with("", ECHO, "", "");
    let log = workspace.outside.path().join("log");
    workspace.program(1000, "second", ECHO);
    ["b", "c"].iter().for_each(|name| workspace.case(1000, name, name, name));
    let check = format!(
        "let mut log = std::fs::read({log:?}).unwrap_or_default(); log.push(1);
        std::fs::write({log:?}, log).unwrap(); loop {{ std::hint::black_box(0); }}"
    );
    workspace.program(1000, "check", &check);
    let output = workspace.boj("judge --jobs 1").exits(2);
    let output = output.says("1000-check.rs failed").never_says("WA");
    // On a busy machine, the limit on wall time can come before the one on CPU time.
    let all = output.stdout + &output.stderr;
    let reasons = ["ran for more than 5 s", "had not ended"];
    assert!(reasons.iter().any(|reason| all.contains(reason)), "{all}");
    // There are six outputs to check. On a busy machine, each of the two runs is tried again.
    assert!((2..=4).contains(&std::fs::read(log).unwrap().len()));
}

#[test]
fn an_empty_output_is_never_one_of_many_answers() {
    let workspace = Workspace::with("special-judge = true", "println!();", "", "1\n");
    workspace.boj("judge").exits(1).says("WA").says("the output is empty");
}

#[test]
fn a_doubtful_tolerance_earns_a_warning() {
    for (tolerance, is_doubtful) in [("1e6", true), ("1e-16", true), ("1", false), ("1e-15", false)]
    {
        let workspace = Workspace::with(&format!("tolerance = {tolerance}"), ECHO, "", "");
        for line in ["list", &format!("new 1 --tolerance {tolerance}")] {
            assert_eq!(workspace.boj(line).exits(0).stderr.contains("warning"), is_doubtful);
        }
    }
}

/// A checker that reads the numbers in its three files as `input`, `second` and `third`.
fn checker(workspace: &Workspace, code: &str) {
    let read = "let [input, second, third] = [1, 2, 3].map(|at| std::fs::read_to_string(std::env::args().nth(at).unwrap())
        .unwrap().trim().parse::<i64>().unwrap()); _ = (input, second, third);";
    workspace.program(1000, "check", &format!("{read} std::process::exit({code});"));
}

#[test]
fn a_checker_that_accepts_nonsense_or_refuses_the_answer_is_an_error_with_its_cause() {
    let workspace = Workspace::with("", "println!(\"3\");", "12\n", "6\n");
    for (code, flaw, cause) in [
        ("(input % second != 0) as i32", "accepts nonsense", "order of its files"),
        ("0", "accepts nonsense", "exit code"),
        ("if input % third == 0 { 42 } else { 43 }", "refuses the answer", "exit code"),
        ("(third % input != 0) as i32", "refuses the answer", "order of its files"),
    ] {
        checker(&workspace, code);
        workspace.boj("judge").exits(2).says(flaw).says(cause);
    }
    checker(&workspace, "(input % third != 0) as i32");
    workspace.boj("judge").exits(0).says("1 solver passed");
}

#[test]
fn adding_a_checker_does_not_make_test_fail() {
    for (settings, answer) in [("special-judge = true", "6\n"), ("", "3\n")] {
        let workspace = Workspace::with(settings, "println!(\"3\");", "12\n", answer);
        workspace.write("cases/1000/open.in", "9\n");
        workspace.boj("test").exits(0);
        workspace.boj("new 1000 --checker").exits(0);
        workspace.boj("test").exits(0);
        checker(&workspace, "(input % third != 0) as i32");

        workspace.boj("test").exits(0).says("1 solver passed");
        let snapshot = workspace.read("harness/snapshots/1000.snap");
        assert!(snapshot.lines().any(|line| line.contains(" ans=") && line.ends_with(" AC")));
        workspace.program(1000, "main", "println!(\"5\");");
        workspace.boj("test").exits(1).says("WA");
    }
}

#[test]
#[ignore = "needs g++"]
fn the_clones_checker_decides_and_changes_no_stored_line() {
    let workspace = Workspace::with("special-judge = true", "println!(\"3\");", "12\n", "6\n");
    let divides = "#include <fstream>\nint main(int, char** files) { long n, output = 99;
        std::ifstream(files[1]) >> n; std::ifstream(files[2]) >> output; return n % output != 0; }";
    theirs(&workspace, "checker.cpp", divides);
    let boj = |line: &str| workspace.boj(line).env("BOJ_TESTCASE_AC", "../clone");
    boj("judge")
        .env("CXX", "no-such")
        .exits(0)
        .says("UNCHECKED")
        .says("no-such")
        .never_says("setup");
    boj("test").exits(0).says("1 solver passed");
    let stored = workspace.read("harness/snapshots/1000.snap");
    workspace.boj("test").exits(0).says("1 solver unchecked");
    assert_eq!(workspace.read("harness/snapshots/1000.snap"), stored);

    workspace.program(1000, "main", "println!(\"5\");");
    workspace.boj("test").exits(0);
    for line in ["test", "judge", "submit 1000 --print"] {
        boj(line).exits(1).says("WA");
    }
    workspace.program(1000, "main", "println!(\"6\");");
    boj("judge").env("CXX", "no-such").exits(0).never_says("no-such");
}

#[test]
#[ignore = "slow: waits for the checker's time limit"]
fn a_checker_that_is_slow_on_one_large_input_costs_only_that_input() {
    let workspace = with_clone("a[0]");
    theirs(&workspace, "correct_b.rs", &printing("a[0]"));
    theirs(&workspace, "testcase_1.txt", &format!("1\n{}", "7\n".repeat(50_000)));
    let check = "let [input, answer, output] = [1, 2, 3].map(|at| std::fs::read(std::env::args().nth(at).unwrap()).unwrap());
        while input.len() > 9999 { std::hint::black_box(0); } assert_eq!(answer, output);";
    workspace.program(1000, "check", check);
    workspace.case(1000, "a", "1\n1\n", "1\n");
    stress(&workspace).exits(0).says("1000-check.rs failed: it ran for more than");
}

#[test]
fn a_plain_checker_may_accept_almost_anything_but_not_with_its_files_swapped() {
    let files = "let [input, second, third] = [1, 2, 3].map(|at| std::fs::read_to_string(std::env::args().nth(at).unwrap()).unwrap());";
    let workspace = Workspace::with("", "println!(\"8\");", "4\n", "5\n");
    workspace.program(1000, "check", &format!("{files} _ = second; assert_ne!(input, third);"));
    workspace.boj("judge").exits(0).says("1 solver passed");

    let sum = "let words = Vec::from_iter(OUTPUT.split_whitespace()); assert_eq!(second[..3], third[..3]);
        assert_eq!(words[1..].iter().map(|it| it.parse::<i64>().unwrap()).sum::<i64>().to_string(), input.trim());";
    workspace.case(1000, "a", "10\n", "YES\n5 5\n");
    for (output, printed, code) in [
        ("second", "5 9", 2),
        ("second", "9 9", 2),
        ("second", "3 7", 2),
        ("third", "9 9", 1),
        ("third", "3 7", 0),
    ] {
        workspace.program(1000, "check", &format!("{files} {}", sum.replace("OUTPUT", output)));
        workspace.program(1000, "main", &format!("println!(\"YES\\n{printed}\");"));
        workspace
            .boj("judge")
            .exits(code)
            .says(["1 solver passed", "WA", "order of its files"][code as usize]);
    }
}

#[test]
fn a_wrong_answer_under_a_tolerance_shows_how_far_off_it_is() {
    let workspace = Workspace::with("tolerance = 1e-3", ECHO, "10.5\n", "10\n");
    workspace.boj("judge").exits(1).says("the error is 5.00e-2, and the tolerance is 1e-3");
}
