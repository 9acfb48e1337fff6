//! `stress` with other people's programs, from a made-up clone of testcase.ac or with `--against`.
//!
//! Validators and checkers there are C++, so the tests with those need `g++`, and run only with
//! `cargo test -- --ignored`.

use crate::support::{BOJ, Output, Workspace};

const READ: &str = "let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let a: Vec<i64> = text.split_whitespace().skip(1).map(|t| t.parse().unwrap()).collect();";
const GENERATOR: &str = r#"fn main() {
    let seed: i64 = std::env::args().nth(1).unwrap().parse().unwrap();
    let items: Vec<String> = (0..4 + seed % 9).map(|i| ((seed / 9 + i * i * 37) % 100).to_string()).collect();
    println!("{}\n{}", items.len(), items.join(" "));
}"#;
const VALIDATOR: &str = r#"#include <cstdio>
int main() {
    int n, x;
    if (scanf("%d", &n) != 1 || n < 1 || getchar() != '\n') return 3;
    while (n--) if (scanf("%d", &x) != 1 || x < 0 || x > LIMIT || getchar() != (n ? ' ' : '\n')) return 3;
    return getchar() != EOF;
}"#;
pub const SUM: &str = "a.iter().sum::<i64>()";
pub const WRONG_SUM: &str = "a.iter().map(|&x| x.min(50)).sum::<i64>()";

pub fn printing(expression: &str) -> String {
    format!("fn main() {{ {READ} println!(\"{{}}\", {expression}); }}")
}

/// A workspace whose solver prints this, beside a clone with a generator and a right reference.
pub fn with_clone(solver: &str) -> Workspace {
    let workspace = Workspace::new();
    workspace.problem(1000, "time-limit = 2\nmemory-limit = 256", "");
    workspace.write("crates/boj-1000/src/main.rs", printing(solver));
    theirs(&workspace, "generator_1.rs", GENERATOR);
    theirs(&workspace, "correct_b.rs", &printing(SUM));
    workspace
}

pub fn theirs(workspace: &Workspace, name: &str, content: &str) {
    workspace.write(&format!("../clone/testcase/boj/1000/{name}"), content);
}

pub fn stress(workspace: &Workspace) -> Output {
    workspace.boj(&["stress", "1000", "--testcase-ac", "../clone", "--seed", "1", "--runs", "30"])
}

#[test]
fn a_counterexample_needs_no_code_and_judges_without_the_clone() {
    let workspace = with_clone(WRONG_SUM);
    stress(&workspace)
        .exits(1)
        .says("generator_1.rs (testcase.ac)")
        .says("correct_b.rs (testcase.ac)");
    workspace.delete("../clone");
    workspace.boj(&["judge"]).exits(1).says("WA");
    workspace.write("crates/boj-1000/src/main.rs", printing(SUM));
    workspace.boj(&["judge"]).exits(0);
}

#[test]
fn fixed_inputs_and_single_generators_are_used_and_the_clone_is_named_in_three_ways() {
    for (file, content) in [
        ("testcase_1.txt", "1\r\n777".to_owned()),
        ("singlegen_1.rs", "fn main() { println!(\"1\\n777\") }".to_owned()),
    ] {
        let workspace = with_clone(&format!("{SUM} + i64::from(a[0] == 777)"));
        workspace.edit("Cargo.toml", "metadata.boj]", "metadata.boj]\ntestcase-ac = \"../clone\"");
        workspace.boj(&["stress", "1000", "--runs", "30"]).exits(0).says("no counterexample");
        theirs(&workspace, file, &content);
        workspace.edit("Cargo.toml", "../clone", "nowhere");
        let mut boj = workspace.command(BOJ);
        Output::of(
            boj.args(["stress", "1000", "--runs", "30"]).env("BOJ_TESTCASE_AC", "../clone"),
            "",
        )
        .exits(1)
        .says(file);
    }
}

#[test]
fn a_wrong_reference_never_blames_a_right_solver() {
    let workspace = with_clone(SUM);
    theirs(&workspace, "correct_a.rs", &printing(WRONG_SUM));
    stress(&workspace).exits(2).says("disagree, so the solver is not blamed").never_says("saved");
    workspace.case(1000, "sample", "1\n99\n", "99\n");
    stress(&workspace).exits(0).says("correct_a.rs is not trusted");
    workspace.delete("../clone/testcase/boj/1000/correct_b.rs");
    stress(&workspace).exits(2).says("because it fails cases/1000/sample.in");
    workspace.delete("cases/1000");
    theirs(&workspace, "correct_a.rs", &printing("\"debugging\""));
    stress(&workspace).exits(2).says("prints the same for every input");
}

#[test]
fn with_many_answers_and_no_checker_no_output_is_wrong() {
    let workspace = with_clone("-1");
    theirs(&workspace, "metadata.yaml", "isSpecialJudge: true\n");
    stress(&workspace).exits(2).says("nothing was compared").never_says("saved");
}

#[test]
fn the_users_own_programs_come_first() {
    let workspace = with_clone(SUM);
    workspace.boj(&["stress", "1000", "--init"]).exits(0);
    stress(&workspace).exits(0).never_says("(yours)");
    workspace
        .write("crates/boj-1000/src/bin/1000-brute.rs", printing("a.into_iter().sum::<i64>()"));
    stress(&workspace).exits(0).says("answers  1000-brute.rs (yours)").says("generator_1.rs");
    workspace.generator(1000, "print_line!(1); print_line!(choose.range(0, 9));");
    stress(&workspace).exits(0).says("1000-generate.rs (yours)").never_says("generator_1.rs");
}

#[test]
fn what_is_missing_gets_one_line() {
    let workspace = with_clone(SUM);
    let one_line = |output: Output, cause: &str| {
        assert_eq!(output.exits(2).says(cause).all().lines().count(), 1)
    };
    workspace.delete("../clone/testcase/boj/1000/correct_b.rs");
    theirs(&workspace, "correct.cs", "");
    one_line(stress(&workspace), "correct.cs is not supported");
    workspace.delete("../clone/testcase/boj/1000");
    one_line(stress(&workspace).never_says("sparse"), "problem 1000 is not covered");
    workspace.write("../clone/.git/info/sparse-checkout", "/*\n!/*/\n/third_party/\n");
    one_line(stress(&workspace), "sparse-checkout add testcase/boj/1000");
    workspace.delete("../clone");
    one_line(stress(&workspace), "is not a clone of testcase.ac");
}

#[test]
fn case_takes_its_answer_from_the_reference() {
    let workspace = with_clone(SUM);
    workspace.boj_with_input(&["case", "1000", "--testcase-ac", "../clone"], "2\n3 4").exits(0);
    assert_eq!(workspace.read("cases/1000/case-1.out"), "7\n");
    workspace.write("cases/1000/open.in", "1\n5\n");
    workspace.boj(&["case", "1000", "open", "--reference"]).exits(2).says("--against");
    workspace.write("mine.rs", printing(SUM));
    workspace.boj(&["case", "1000", "open", "--against", "mine.rs"]).exits(0);
    assert_eq!(workspace.read("cases/1000/open.out"), "5\n");
}

#[test]
#[ignore = "needs g++"]
fn the_validator_guides_the_shrinking_and_protects_the_solver() {
    let workspace = with_clone(WRONG_SUM);
    theirs(&workspace, "validator.cpp", &VALIDATOR.replace("LIMIT", "50"));
    stress(&workspace).exits(2).says("refuses a generated input").never_says("saved");
    theirs(&workspace, "validator.cpp", &VALIDATOR.replace("LIMIT", "99"));
    stress(&workspace).exits(1);
    assert_eq!(workspace.read("cases/1000/stress-1.in"), "1\n51\n");
}

#[test]
#[ignore = "needs g++"]
fn their_checker_gets_the_output_before_the_answer() {
    // Any number that is not below the answer is right.
    let checker = r#"#include <fstream>
        int main(int, char** files) { long output, answer; std::ifstream(files[2]) >> output;
            std::ifstream(files[3]) >> answer; return output < answer; }"#;
    let workspace = with_clone(&format!("{SUM} + 1"));
    theirs(&workspace, "checker.cpp", checker);
    stress(&workspace).exits(0).says("checker.cpp (testcase.ac)");
    workspace.write("crates/boj-1000/src/main.rs", printing(WRONG_SUM));
    stress(&workspace).exits(1).says("This case needs a checker");
    assert!(workspace.has("cases/1000/stress-1.in") && !workspace.has("cases/1000/stress-1.out"));
}

#[test]
#[cfg(unix)]
#[ignore = "needs g++, gcc, python3 and a JDK"]
fn against_takes_any_language_and_an_old_or_missing_compiler() {
    let c = "int main() { long n, x, sum = 0; scanf(\"%ld\", &n); while (n--) { scanf(\"%ld\", &x); sum += x; } printf(\"%ld\\n\", sum); }";
    let java = "public class Sum { public static void main(String[] args) { var in = new java.util.Scanner(System.in);
        long sum = 0; for (int n = in.nextInt(); n > 0; n--) sum += in.nextLong(); System.out.println(sum); } }";
    let workspace = with_clone(SUM);
    workspace.script("old-g++", "case \"$*\" in *-std=gnu++2*) echo \"unrecognized option $*\"; exit 1;; esac\nexec g++ \"$@\"");
    for (file, code) in [
        ("sum.c", format!("#include <stdio.h>\n{c}")),
        ("내 풀이.cpp", format!("#include <bits/stdc++.h>\n{c}")),
        ("sum.py", "input()\nprint(sum(map(int, input().split())))".to_owned()),
        ("sum.java", java.to_owned()),
    ] {
        workspace.write(file, code);
        let mut boj = workspace.command(BOJ);
        boj.args(["stress", "1000", "--against", file, "--testcase-ac", "../clone", "--runs", "3"]);
        Output::of(boj.env("CXX", "./old-g++"), "").exits(0).says(&format!("{file} (--against)"));
    }
    let sysroot = Output::of(workspace.command("rustc").arg("--print=sysroot"), "").stdout;
    let rustc = format!("{}/bin/rustc", sysroot.trim());
    workspace.boj(&["judge", "--rustc", &rustc]);
    let mut boj = workspace.command(BOJ);
    boj.args(["stress", "1000", "--against", "sum.py", "--rustc", &rustc]).env("PATH", "");
    Output::of(&mut boj, "").exits(2).says("python3 was not found; install Python 3");
}
