//! `submit` with its test set: it copies only after a pass, and an error hides nothing.

use crate::support::problems::{SUM, WRONG_SUM, printing, ready_to_submit, submit, theirs};
use crate::support::{BRUTE, MAIN, Workspace};

const THEIR_REFERENCE: &str = "../clone/testcase/boj/1000/correct_b.rs";

#[track_caller]
fn assert_refused(workspace: &Workspace, code: i32, words: &str) {
    assert_eq!(submit(workspace).exits(code).says(words).says("was not copied").stdout, "");
}

#[test]
fn a_program_of_the_users_that_fails_stops_the_copy() {
    let workspace = ready_to_submit(SUM);
    workspace.write(BRUTE, printing("[1][a.len() - 1]"));
    assert_refused(&workspace, 2, "1000-brute.rs failed");
    workspace.delete(BRUTE);
    workspace.generator(1000, "choose.chance(50); panic!(\"oops\");");
    assert_refused(&workspace, 2, "oops");
}

#[test]
fn a_brute_force_with_the_solvers_mistake_hides_no_reference() {
    let workspace = ready_to_submit(WRONG_SUM);
    workspace.write(BRUTE, printing(WRONG_SUM));
    assert_refused(&workspace, 2, "correct_b.rs differs");
}

#[test]
fn an_error_after_a_doubt_does_not_drop_the_doubt() {
    let workspace = ready_to_submit(WRONG_SUM);
    workspace.write(
        THEIR_REFERENCE,
        printing(&format!("{SUM} + (a.len() > 1) as i64 * std::process::id() as i64")),
    );
    theirs(&workspace, "testcase_1.txt", "2\n70 70\n");
    workspace.generator(1000, "choose.chance(50); panic!(\"oops\");");
    submit(&workspace).exits(2).says("DOUBT").says("oops");
}

#[test]
fn a_solver_that_agrees_with_one_accepted_reference_is_copied_with_a_note() {
    let workspace = ready_to_submit(SUM);
    theirs(&workspace, "correct_a.rs", &printing(WRONG_SUM));
    let output = submit(&workspace).exits(0).says("note: correct_a.rs gives another answer");
    assert_eq!(output.stdout, workspace.read(MAIN));
}

#[test]
fn a_reference_that_cannot_be_built_costs_only_the_answers() {
    let workspace = ready_to_submit(WRONG_SUM);
    workspace.delete(THEIR_REFERENCE);
    theirs(&workspace, "correct.cs", "");
    let output = submit(&workspace).exits(0).says("correct.cs cannot be built");
    output.says(
        "Checked on 1 sample only. Only time and crashes were checked on 18 generated inputs",
    );
    workspace.write(MAIN, printing("[1][a.len() - 1]"));
    assert_refused(&workspace, 1, "RE");
}

#[test]
fn the_last_line_gives_the_sizes_of_compared_and_of_other_inputs_apart() {
    let workspace = ready_to_submit(SUM);
    workspace.write(THEIR_REFERENCE, printing(&format!("{{ assert!(a.len() < 99); {SUM} }}")));
    theirs(&workspace, "testcase_1.txt", &format!("500\n{}", "1\n".repeat(500)));
    let last = submit(&workspace).exits(0).stderr.lines().last().unwrap().to_owned();
    let (compared, others) = last.split_once(" Only time and crashes").unwrap();
    assert!(compared.contains("18 generated inputs") && !compared.contains("1004"), "{last}");
    assert!(others.ends_with("1 generated input, up to 1004 bytes."), "{last}");
}

#[test]
fn a_reference_that_wraps_also_where_it_agrees_with_the_solver_shields_nobody() {
    let workspace = ready_to_submit("a.iter().sum::<i64>() + i64::from(a.len() == 12)");
    let hash = "std::hint::black_box(i64::MAX) * std::hint::black_box(a.len() as i64 + 1)";
    workspace
        .write(THEIR_REFERENCE, printing(&format!("{{ std::hint::black_box({hash}); {SUM} }}")));
    assert_refused(&workspace, 1, "WA");
}
