//! `judge`, `test`, `stress` and `submit` give one verdict on one case.

use crate::support::problems::{SUM, printing, theirs, with_clone};
use crate::support::{BRUTE, MAIN, Workspace};

const COMMANDS: [&str; 4] =
    ["judge 1000", "test", "stress 1000 --seed 1 --runs 3", "submit 1000 --print"];
/// Each of them shows the time limit after a pass.
const PASSED: &str = "/ 2 s";

/// The sum, except on the disputed input. No generator makes that one.
fn saying(disputed: i64) -> String {
    printing(&format!("if a == [700] {{ {disputed} }} else {{ {SUM} }}"))
}

#[track_caller]
fn all_exit(workspace: &Workspace, code: i32, words: &str) {
    let cases = crate::support::files_under(&workspace.root.join("cases"));
    for line in COMMANDS {
        workspace.boj(line).env("BOJ_TESTCASE_AC", "../clone").exits(code).says(words);
    }
    assert_eq!(crate::support::files_under(&workspace.root.join("cases")), cases);
}

/// What the clone's reference makes of the disputed input, whose saved answer is 1.
#[derive(Clone, Copy)]
enum Reference {
    Agrees,
    Says2,
    /// It says 1, and fails a sample.
    AgreesAndIsWrong,
    /// It says 2, and fails a sample.
    Says2AndIsWrong,
}

/// `judge/ruling/tests.rs` has the whole table.
#[test]
fn every_command_gives_one_verdict() {
    use Reference::*;
    for (case, reference, printed, code) in [
        ("sample-2", Agrees, 1, 0),
        ("data/2", Says2, 2, 1),
        ("mine", Says2, 2, 2),
        ("mine", Says2AndIsWrong, 2, 1),
        ("unofficial-1", AgreesAndIsWrong, 3, 2),
        ("stress-1", Says2, 3, 1),
    ] {
        let workspace = with_clone(SUM);
        workspace.case(1000, "sample-1", "1\n800\n", "800\n");
        workspace.case(1000, case, "1\n700\n", "1\n");
        let source = saying(if matches!(reference, Agrees | AgreesAndIsWrong) { 1 } else { 2 });
        let is_wrong = matches!(reference, AgreesAndIsWrong | Says2AndIsWrong);
        let wrong = source.replace("if a", "if a == [800] { 0 } else if a");
        theirs(&workspace, "correct_b.rs", if is_wrong { &wrong } else { &source });
        workspace.write(MAIN, saying(printed));
        let step = format!("delete cases/1000/{case}.* and run `boj accept 1000`");
        all_exit(&workspace, code, [PASSED, "WA", &step][code as usize]);
        // With no clone, as in CI, the same cases are red.
        workspace.boj("judge").exits(code.min(1));
    }
}

#[test]
fn a_brute_force_can_raise_a_doubt_but_never_clears_a_solver() {
    let workspace = with_clone(SUM);
    theirs(&workspace, "correct_b.rs", &saying(1));
    workspace.case(1000, "unofficial-1", "1\n700\n", "1\n");
    workspace.write(MAIN, saying(2));
    let boj = |line: &str| workspace.boj(line).env("BOJ_TESTCASE_AC", "../clone");
    for (brute, code) in [(printing("0"), 1), ("nonsense".to_owned(), 1), (saying(2), 2)] {
        workspace.write(BRUTE, brute);
        boj("test").exits(1).never_says("brute.rs");
        boj("stress 1000 --runs 3").exits(code).says("unofficial-1");
        assert_eq!(boj("submit 1000 --print").exits(code).stdout, "");
    }
}

#[test]
fn an_answer_that_a_program_left_in_the_clone_sets_no_reference_aside() {
    let workspace = with_clone(SUM);
    theirs(&workspace, "testcase_1.in", "1\n700\n");
    theirs(&workspace, "testcase_1.out", "1\n");
    let output = crate::support::problems::stress(&workspace).exits(0);
    output.says("testcase_1.out gives another answer").never_says("not trusted");
    assert!(!workspace.has("cases/1000/stress-1.in"));
}

#[test]
fn where_the_references_differ_a_solver_that_matches_none_fails_and_no_answer_is_saved() {
    let workspace = with_clone("-3");
    theirs(&workspace, "correct_a.rs", &printing(&format!("{SUM} + 1")));
    crate::support::problems::stress(&workspace).exits(1).says("with no .out");
    workspace.boj("test").exits(1).says("stress-1.refused");
}

#[test]
fn the_clones_limits_apply_in_every_command() {
    let workspace =
        with_clone(&format!("std::hint::black_box(vec![1_u8; 60 << 20])[0] as i64 * {SUM}"));
    workspace.edit("crates/boj-1000/Cargo.toml", "memory-limit = 256", "");
    workspace.case(1000, "sample-1", "1\n1\n", "1\n");
    theirs(&workspace, "metadata.yaml", "memoryLimitMb: 16\n");
    all_exit(&workspace, 1, "MLE");
}

#[test]
fn a_checker_on_the_kit_is_not_blamed_for_a_bad_answer_file() {
    let workspace = with_clone(SUM);
    workspace.set("special-judge", "true");
    let check = "use boj_kit::*; let (wanted, found): (i64, i64) = (Reader::answer().read(), Reader::output().read());
        if found < wanted { reject!(\"too small\") }";
    workspace.program(1000, "check", check);
    for answer in ["", "five\n"] {
        workspace.case(1000, "a", "1\n5\n", answer);
        all_exit(&workspace, 2, "If cases/1000/a.out is wrong");
        workspace.boj("judge").exits(2).never_says("likely cause");
    }
}

#[test]
fn a_clone_that_is_not_there_is_named_by_every_command() {
    let workspace = Workspace::with("", crate::support::ECHO, "1\n", "1\n");
    for (line, code) in COMMANDS.into_iter().zip([0, 0, 2, 2]) {
        workspace
            .boj(line)
            .env("BOJ_TESTCASE_AC", "mistyped")
            .exits(code)
            .says("mistyped is not a clone");
    }
}

#[test]
fn a_brute_force_is_run_once_its_todo_is_in_a_comment() {
    let workspace = with_clone(SUM);
    let todo = "todo!(\"print the answer for {numbers:?}\");";
    for comment in [format!("// {todo}\n"), format!("/*\n{todo}\n*/")] {
        workspace.write(BRUTE, comment + &saying(1));
        crate::support::problems::stress(&workspace).exits(0).says("1000-brute.rs (yours)");
    }
    workspace.write(BRUTE, format!("fn main() {{ {todo} }}"));
    crate::support::problems::stress(&workspace).exits(0).says("still has its `todo!`");
}

#[test]
#[ignore = "needs g++"]
fn the_clones_checker_is_asked_only_about_a_difference_and_gets_a_tidy_input() {
    let workspace = with_clone(&format!("{SUM} as f64 + 0.001"));
    workspace.case(1000, "sample-1", "1 \n5 \n", "5\n");
    let strict = "#include <fstream>\n#include <string>\nint main(int, char** files) {
        std::string line; std::ifstream input(files[1]); while (getline(input, line)) if (line.back() == ' ') return 3;
        double output = 0, answer = 0; std::ifstream(files[2]) >> output; std::ifstream(files[3]) >> answer;
        return output < answer + 0.5 && output != answer; }";
    theirs(&workspace, "checker.cpp", strict);
    all_exit(&workspace, 1, "WA");
    workspace.set("tolerance", "1e-2");
    all_exit(&workspace, 0, PASSED);
    workspace.write(MAIN, printing(&format!("{SUM} * 2 + 1")));
    all_exit(&workspace, 0, PASSED);
}

#[test]
#[ignore = "needs g++"]
fn a_references_own_limit_is_a_doubt() {
    let read =
        "#include <iostream>\nint a[99]; char word[3]; int main() { int n, sum = 0; std::cin >> n;";
    for (rest, input, cause) in [
        (
            "std::cin >> word; std::cout << std::stoi(std::string(word, 3)); }",
            "1\n123\n",
            "another answer",
        ),
        (
            "while (n--) { std::cin >> a[0]; sum += a[0]; } std::cout << sum; }",
            "2\n2000000000 2000000000\n",
            "overflows",
        ),
    ] {
        let workspace = with_clone(SUM);
        for name in ["generator_1.rs", "correct_b.rs"] {
            workspace.delete(&format!("../clone/testcase/boj/1000/{name}"));
        }
        theirs(&workspace, "correct.cpp", &format!("{read} {rest}"));
        theirs(&workspace, "testcase_1.txt", input);
        crate::support::problems::stress(&workspace)
            .exits(2)
            .says(cause)
            .says("ignore = [\"correct.cpp\"]");
        assert!(!workspace.has("cases/1000/stress-1.in"));
    }
}
