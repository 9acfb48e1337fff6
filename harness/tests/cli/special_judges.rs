//! Tolerances, checkers, and problems with many right answers.

use crate::support::{ECHO, Workspace};

#[test]
fn a_tolerance_applies_to_numbers_only() {
    let workspace = Workspace::with("tolerance = 1e-3", ECHO, "x 1.0005\n", "x 1\n");
    workspace.boj(&["judge"]).exits(0);
    for wrong in ["x 1.002", "x nan", "X 1"] {
        workspace.write("cases/1000/a.in", wrong);
        workspace.boj(&["judge"]).exits(1).says("WA");
    }
}

#[test]
fn a_checker_gets_input_answer_and_output_and_has_the_last_word() {
    let workspace = Workspace::with("", "println!(\"out\");", "in\r\n", "answer");
    let check = r#"let texts = std::env::args().skip(1).map(|path| std::fs::read_to_string(path).unwrap());
        if texts.collect::<String>() != "in\nanswer\nout\n" { println!("no good"); std::process::exit(1) }"#;
    workspace.program(1000, "check", check);
    workspace.boj(&["judge"]).exits(0);
    workspace.write("cases/1000/a.out", "out\n");
    workspace.boj(&["judge"]).exits(1).says("WA").says("the checker says: no good");
}

#[test]
fn a_broken_checker_is_not_a_wrong_answer() {
    let workspace = Workspace::with("", ECHO, "", "");
    for (check, cause) in [
        ("panic!(\"oops\");", "oops"),
        ("nonsense", "does not compile"),
        ("loop { std::thread::park() }", "had not ended"),
    ] {
        workspace.program(1000, "check", check);
        workspace.boj(&["judge"]).exits(2).says("1000-check.rs").says(cause).never_says("WA");
    }
}

#[test]
fn with_many_answers_a_mismatch_is_shown_but_a_crash_still_fails() {
    let workspace = Workspace::with("special-judge = true", ECHO, "mine\n", "theirs\n");
    let output = workspace.boj(&["judge"]).exits(0).says("0 cases accepted, 1 unchecked");
    output.says("expected:\n  >  1 │ theirs").says("actual:\n  >  1 │ mine");
    workspace.program(1000, "main", "panic!();");
    workspace.boj(&["judge"]).exits(1).says("RE");
}
