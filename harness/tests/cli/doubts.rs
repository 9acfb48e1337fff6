//! For each kind of doubt, the step that `submit` prints makes the doubt go.

use crate::support::problems::{SUM, WRONG_SUM, printing, ready_to_submit, submit, theirs};
use crate::support::validators::validator;
use crate::support::{BRUTE, GENERATOR, MAIN, Workspace};

/// What `submit` says of a doubt with this cause.
#[track_caller]
fn doubt(workspace: &Workspace, cause: &str) -> String {
    let said = submit(workspace).exits(2).says("DOUBT").says(cause).all();
    // The input is in a case, or else in the file that the message names.
    match said.lines().find_map(|line| line.strip_prefix("The input is in ")) {
        Some(path) => assert!(!workspace.read(path).is_empty()),
        None => assert!(said.contains("DOUBT cases/1000/"), "{said}"),
    }
    assert!(!said.contains("delete cases/1000/sample"), "{said}");
    said
}

/// Puts the printed `ignore` line that has this name in the manifest.
#[track_caller]
fn ignore(workspace: &Workspace, said: &str, name: &str) {
    let mut lists = said.lines().filter_map(|line| line.trim().strip_prefix("ignore = "));
    workspace.set("ignore", lists.find(|list| list.contains(name)).expect(said));
}

#[track_caller]
fn drop_case(workspace: &Workspace, said: &str, name: &str) {
    assert!(
        said.contains(&format!("delete cases/1000/{name}.* and run `boj accept 1000`")),
        "{said}"
    );
    for ending in ["in", "out"] {
        workspace.delete(&format!("cases/1000/{name}.{ending}"));
    }
    workspace.boj("accept 1000").exits(0);
}

#[track_caller]
fn assert_settled(workspace: &Workspace, code: i32) {
    submit(workspace).exits(code).never_says("DOUBT");
}

#[test]
fn only_the_brute_force_backs_the_solver() {
    let workspace = ready_to_submit(WRONG_SUM);
    workspace.write(BRUTE, printing(WRONG_SUM));
    let said = doubt(&workspace, "1000-brute.rs is wrong, fix it");
    workspace.write(BRUTE, printing(SUM));
    assert_settled(&workspace, 1);

    workspace.write(BRUTE, printing(WRONG_SUM));
    drop_case(&workspace, &doubt(&workspace, "stress-1.out differs"), "stress-1");
    ignore(&workspace, &said, "correct_b.rs");
    assert_settled(&workspace, 0);
}

#[test]
fn the_users_case_contradicts_every_reference() {
    let workspace = ready_to_submit(WRONG_SUM);
    workspace.case(1000, "mine", "1\n70\n", "50\n");
    let said = doubt(&workspace, "cases/1000/mine.out agree");
    drop_case(&workspace, &said, "mine");
    assert_settled(&workspace, 1);
}

#[test]
fn a_saved_answer_comes_from_a_reference_that_fails_a_sample() {
    let workspace = ready_to_submit(SUM);
    theirs(&workspace, "correct_b.rs", &printing("50"));
    workspace.case(1000, "unofficial-1", "1\n70\n", "50\n");
    drop_case(&workspace, &doubt(&workspace, "which fails"), "unofficial-1");
    assert_settled(&workspace, 0);
}

#[test]
fn the_only_reference_is_unsteady_or_overflows() {
    for (answer, cause) in [
        ("std::process::id() as i64", "another answer in a second build"),
        ("a[0].max(2) * i64::MAX", "overflows"),
    ] {
        let workspace = ready_to_submit(SUM);
        let reference = printing(&format!("if a.len() == 1 {{ a[0] }} else {{ {answer} }}"));
        theirs(&workspace, "correct_b.rs", &reference);
        ignore(&workspace, &doubt(&workspace, cause), "correct_b.rs");
        assert_settled(&workspace, 0);
    }
}

#[test]
fn a_draft_made_the_input() {
    let workspace = ready_to_submit("a.iter().sum::<i64>() + i64::from(a[0] == 777)");
    let mark = "// Drafted from statement.md\n";
    workspace
        .generator(1000, &format!("\n{mark}print_line!(1); print_line!(choose.range(777, 778));"));
    doubt(&workspace, "delete its line that begins with \"Drafted from\"");
    workspace.edit(GENERATOR, mark, "");
    assert_settled(&workspace, 1);
}

#[test]
fn many_answers_are_right_and_the_manifest_does_not_say_so() {
    let workspace = ready_to_submit(WRONG_SUM);
    theirs(&workspace, "metadata.yaml", "isSpecialJudge: true\n");
    doubt(&workspace, "`special-judge = true`");
    workspace.set("special-judge", "true");
    assert_settled(&workspace, 0);
}

#[test]
fn the_users_checker_refuses_a_sample() {
    let workspace = ready_to_submit(SUM);
    workspace.program(1000, "check", "std::process::exit(1);");
    doubt(&workspace, "1000-check.rs is wrong, fix it");
    let same = "let [_, answer, output] = [1, 2, 3].map(|at| std::fs::read(std::env::args().nth(at).unwrap()).unwrap());
        assert_eq!(answer, output);";
    workspace.program(1000, "check", same);
    assert_settled(&workspace, 0);
}

#[test]
#[ignore = "needs g++"]
fn their_checker_refuses_the_answer() {
    let workspace = ready_to_submit(WRONG_SUM);
    theirs(&workspace, "checker.cpp", "int main() { return 1; }");
    workspace.set("special-judge", "true");
    ignore(&workspace, &doubt(&workspace, "the checker and"), "checker.cpp");
    assert_settled(&workspace, 0);
}

#[test]
#[ignore = "needs g++"]
fn the_validator_refuses_the_users_input() {
    let workspace = ready_to_submit("a.iter().sum::<i64>() + i64::from(a[0] == 777)");
    validator(&workspace, "inf.readInt(1, 1); inf.readEoln(); inf.readInt(1, 5); inf.readEoln();");
    workspace.generator(1000, "print_line!(1); print_line!(choose.range(777, 778));");
    let said = doubt(&workspace, "1000-generate.rs is wrong, fix it");
    ignore(&workspace, &said, "validator.cpp");
    assert_settled(&workspace, 1);
}

#[test]
#[ignore = "slow: waits for the reference's time limit"]
fn no_reference_can_finish_the_input() {
    let slow = printing(&format!("{{ while a[0] == 777 {{ std::hint::black_box(0); }} {SUM} }}"));
    let workspace = ready_to_submit(SUM);
    workspace.edit("crates/boj-1000/Cargo.toml", "time-limit = 2", "time-limit = 0.3");
    workspace.write(MAIN, &slow);
    theirs(&workspace, "correct_b.rs", &slow);
    theirs(&workspace, "testcase_1.txt", "1\n777\n");
    ignore(&workspace, &doubt(&workspace, "may have no such input"), "testcase_1.txt");
    assert_settled(&workspace, 0);
}

#[test]
fn a_reference_that_overflows_only_on_large_inputs_is_not_cleared_by_a_lucky_one() {
    let workspace = ready_to_submit(SUM);
    let wrong_for_sevens =
        format!("{SUM} + (a.len() as i64 / 400 * i64::MAX * 4 + 4) * i64::from(a[0] == 7)");
    let reference = format!("if a.len() < 400 {{ {SUM} }} else {{ {wrong_for_sevens} }}");
    theirs(&workspace, "correct_b.rs", &printing(&reference));
    for (name, item) in [("testcase_1.txt", "5\n"), ("testcase_2.txt", "7\n")] {
        theirs(&workspace, name, &format!("800\n{}", item.repeat(800)));
    }
    ignore(&workspace, &doubt(&workspace, "overflows"), "correct_b.rs");
    assert_settled(&workspace, 0);
}
