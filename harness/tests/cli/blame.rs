//! `stress` never passes a wrong solver, never blames a right one, and keeps a found bug red.

use crate::support::MAIN;
use crate::support::problems::{
    ARRAY, SUM, WRONG_SUM, printing, problem, stress, theirs, with_clone,
};

#[test]
fn the_problems_own_cases_run_first_and_meet_the_reference() {
    let workspace = problem("print_line!(1); print_line!(choose.range(1, 1));", "a[0]", "1");
    workspace.write("cases/1000/open.in", "1\n2\n");
    workspace.boj("stress 1000 --runs 3").exits(1).says("on cases/1000/open.in");
    assert_eq!(workspace.read("cases/1000/open.out"), "2\n");
    workspace.delete("crates/boj-1000/src/bin/1000-brute.rs");
    workspace.boj("stress 1000 --runs 3").exits(1).says("WA cases/1000/open.in");
}

#[test]
fn an_overflow_stays_red_until_it_is_fixed() {
    let narrow = "a.iter().map(|&x| x as i32).fold(0, |sum, x| sum + x)";
    let workspace =
        problem("print_line!(2); print_line!(choose.list(2, 1 << 30, 1 << 30));", "0", narrow);
    workspace.delete("crates/boj-1000/src/bin/1000-brute.rs");
    // Code that only a debug build sees must not keep the checks from compiling.
    workspace.edit(MAIN, "fn main", "#[cfg(debug_assertions)] mod missing;\nfn main");
    workspace.boj("stress 1000 --runs 3").exits(1).says("stress-1.overflow");
    workspace.boj("test").exits(1).says("add with overflow");
    workspace.edit(MAIN, "as i32", "as i64");
    workspace.boj("test").env("CI", "1").exits(0);
    assert!(!workspace.has("harness/snapshots/1000.snap"));
}

#[test]
fn a_failure_under_a_borrowed_limit_stays_red() {
    let workspace =
        with_clone("std::hint::black_box(vec![1_u8; 60 << 20]).len() as i64 * 0 + a[0]");
    workspace.edit("crates/boj-1000/Cargo.toml", "memory-limit = 256", "");
    theirs(&workspace, "correct_b.rs", &printing("a[0]"));
    theirs(&workspace, "metadata.yaml", "memoryLimitMb: 16\n");
    stress(&workspace).exits(1).says("now has the limit");
    workspace.boj("test").exits(1).says("MLE");
}

#[test]
#[ignore = "needs g++"]
fn a_validator_that_refuses_a_sample_or_crashes_is_set_aside() {
    for (body, why) in
        [("return 3;", "refuses the sample"), ("__builtin_trap();", "it ended with signal")]
    {
        let workspace = with_clone(WRONG_SUM);
        workspace.case(1000, "sample-1", "1\n1\n", "1\n");
        theirs(&workspace, "validator.cpp", &format!("int main() {{ {body} }}"));
        stress(&workspace).exits(1).says("validator.cpp is set aside").says(why);
    }
}

#[test]
#[ignore = "needs g++"]
fn their_checker_gets_trimmed_outputs_and_its_refusal_stays_red() {
    // Any number that is not below the answer is right, with nothing after it.
    let checker = r#"#include <cstdio>
        int main(int, char** files) { long output, answer; FILE* mine = fopen(files[2], "r");
            fscanf(fopen(files[3], "r"), "%ld", &answer);
            return fscanf(mine, "%ld", &output) != 1 || output < answer || fgetc(mine) != EOF; }"#;
    let workspace = with_clone(&format!("format!(\"{{}}  \\n\", {SUM} + 1)"));
    theirs(&workspace, "checker.cpp", checker);
    stress(&workspace).exits(0);
    workspace.write(MAIN, printing(WRONG_SUM));
    stress(&workspace).exits(1);
    workspace.boj("test").exits(1).says("stress-1.refused");
    workspace.write(MAIN, printing(SUM));
    workspace.boj("test").exits(0);

    workspace.write(MAIN, printing(WRONG_SUM));
    workspace.delete("cases/1000");
    for broken in ["int main() {}", "nonsense"] {
        theirs(&workspace, "checker.cpp", broken);
        stress(&workspace).exits(2).says("is not blamed").says("input:");
    }
}

#[test]
fn after_a_brute_force_is_fixed_its_saved_answer_is_in_doubt() {
    let workspace = problem(ARRAY, WRONG_SUM, SUM);
    workspace.boj("stress 1000 --seed 1 --runs 99").exits(1);
    workspace.write("crates/boj-1000/src/bin/1000-brute.rs", printing(SUM));
    workspace.boj("stress 1000 --runs 9").exits(2).says("but cases/1000/stress-1.out differs");
}

#[test]
fn an_empty_output_of_an_accepted_reference_is_an_opinion() {
    let workspace = with_clone("\"\"");
    theirs(&workspace, "correct_c.rs", &printing("\"\""));
    stress(&workspace).exits(0).says("correct_c.rs prints what the solver prints");
    assert!(!workspace.has("cases/1000/stress-1.out"));
}

#[test]
fn the_samples_alone_earn_no_pass() {
    let workspace = with_clone(SUM);
    workspace.case(1000, "sample-1", "1\n1\n", "1\n");
    theirs(&workspace, "correct_b.rs", &printing("[1][a.len() - 1]"));
    stress(&workspace).exits(2).says("nothing was compared").says("correct_b.rs");
    theirs(&workspace, "generator_1.rs", "fn main() { panic!() }");
    stress(&workspace).exits(2).says("no inputs to try").says("generator_1.rs");
}

#[test]
fn stress_does_not_pass_while_a_case_is_red() {
    let workspace = problem(ARRAY, SUM, SUM);
    workspace.case(1000, "sample-1", "1\n1\n", "2\n");
    workspace.boj("stress 1000 --runs 9").exits(1).says("sample-1");
}

#[test]
fn an_untouched_generator_template_is_not_run() {
    let workspace = crate::support::Workspace::with("", "println!(\"1\");", "", "1\n");
    workspace.boj("stress 1000 --init").exits(0);
    workspace.boj("stress 1000 --runs 9").exits(2).says("still the template");
}

#[test]
fn an_empty_first_line_that_the_reference_skips_blames_nobody() {
    let workspace = with_clone("if text.starts_with('\\n') { -1 } else { a.iter().sum() }");
    theirs(&workspace, "testcase_1.txt", "\n1\n5\n");
    stress(&workspace).exits(0);
    theirs(
        &workspace,
        "correct_b.rs",
        &printing(&format!("{SUM} + i64::from(text.starts_with('\\n'))")),
    );
    stress(&workspace).exits(1).says("testcase_1.txt");
}

#[test]
fn a_failed_debug_assertion_stays_red_until_it_is_fixed() {
    let workspace = problem(ARRAY, "0", "{ debug_assert!(a.len() < 2, \"too long\"); 0 }");
    workspace.boj("stress 1000 --seed 1 --runs 99 --debug").exits(1).says("stress-1.assertion");
    workspace.boj("test").exits(1).says("too long");
    workspace.edit(MAIN, "< 2", "< 2000");
    workspace.boj("test").exits(0);
}
