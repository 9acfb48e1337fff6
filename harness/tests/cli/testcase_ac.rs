//! `stress` with other people's programs, from a made-up clone of testcase.ac or with `--against`.
//!
//! Validators and checkers there are C++, so the tests with those need `g++`, and run only with
//! `cargo test -- --ignored`.

use crate::support::problems::{
    SUM, WRONG_SUM, name_the_clone, printing, stress, theirs, with_clone,
};
use crate::support::{Call, MAIN};

const VALIDATOR: &str = r#"#include <cstdio>
int main() {
    int n, x;
    if (scanf("%d", &n) != 1 || n < 1 || getchar() != '\n') return 3;
    while (n--) if (scanf("%d", &x) != 1 || x < 0 || x > LIMIT || getchar() != (n ? ' ' : '\n')) return 3;
    return getchar() != EOF;
}"#;

#[test]
fn a_counterexample_needs_no_code_and_judges_without_the_clone() {
    let workspace = with_clone(WRONG_SUM);
    stress(&workspace)
        .exits(1)
        .says("generator_1.rs (testcase.ac)")
        .says("correct_b.rs (testcase.ac)");
    workspace.delete("../clone");
    workspace.boj("judge").exits(1).says("WA");
    workspace.write(MAIN, printing(SUM));
    workspace.boj("judge").exits(0);
}

#[test]
fn fixed_inputs_and_single_generators_are_used_and_the_clone_is_named_in_three_ways() {
    for (file, content) in [
        ("testcase_1.txt", "1\r\n777".to_owned()),
        ("singlegen_1.rs", "fn main() { println!(\"1\\n777\") }".to_owned()),
    ] {
        let workspace = with_clone(&format!("{SUM} + i64::from(a[0] == 777)"));
        name_the_clone(&workspace);
        workspace.boj("stress 1000 --runs 30").exits(0).says("no counterexample");
        theirs(&workspace, file, &content);
        workspace.edit("Cargo.toml", "../clone", "nowhere");
        workspace
            .boj("stress 1000 --runs 30")
            .env("BOJ_TESTCASE_AC", "../clone")
            .exits(1)
            .says(file);
    }
}

#[test]
fn a_wrong_reference_never_blames_a_right_solver() {
    let workspace = with_clone(SUM);
    theirs(&workspace, "correct_a.rs", &printing(WRONG_SUM));
    stress(&workspace).exits(0).says("correct_a.rs gives another answer").never_says("saved as");
    workspace.case(1000, "sample", "1\n99\n", "99\n");
    stress(&workspace).exits(0).says("correct_a.rs is not trusted");
    workspace.delete("../clone/testcase/boj/1000/correct_b.rs");
    stress(&workspace).exits(2).says("because it fails cases/1000/sample.in");
}

#[test]
fn with_many_answers_and_no_checker_no_output_is_wrong() {
    let workspace = with_clone("-1");
    theirs(&workspace, "metadata.yaml", "isSpecialJudge: true\n");
    stress(&workspace).exits(2).says("special-judge = true").never_says("saved as");
}

#[test]
fn the_users_own_programs_add_to_those_of_the_clone() {
    let workspace = with_clone(SUM);
    workspace.boj("stress 1000 --init").exits(0);
    stress(&workspace).exits(0).never_says("(yours)");
    workspace
        .write("crates/boj-1000/src/bin/1000-brute.rs", printing("a.into_iter().sum::<i64>()"));
    stress(&workspace).exits(0).says("(testcase.ac), 1000-brute.rs (yours)").says("generator_1.rs");
    workspace.generator(1000, "print_line!(1); print_line!(choose.range(0, 9));");
    stress(&workspace).exits(0).says("1000-generate.rs (yours), generator_1.rs");
    workspace.set("ignore", r#"["generator_1.rs", "renamed.cpp"]"#);
    stress(&workspace).exits(0).never_says("generator_1.rs").says("renamed.cpp");
}

#[test]
fn what_is_missing_gets_one_line() {
    let workspace = with_clone(SUM);
    let one_line = |call: Call, cause: &str| {
        let output = call.exits(2).says(cause);
        assert_eq!(output.all().lines().count(), 1);
        output
    };
    workspace.delete("../clone/testcase/boj/1000");
    one_line(stress(&workspace), "problem 1000 is not covered").never_says("sparse");
    // The patterns of a whole set of problems, as a cone and as Git 2.34 writes them by default.
    for patterns in
        ["/*\n!/*/\n/testcase/\n!/testcase/*/\n/testcase/boj/\n", "third_party\ntestcase/boj\n"]
    {
        workspace.write("../clone/.git/info/sparse-checkout", patterns);
        one_line(stress(&workspace), "not covered").never_says("sparse");
    }
    workspace.write("../clone/.git/info/sparse-checkout", "/*\n!/*/\n/third_party/\n");
    one_line(stress(&workspace), "sparse-checkout add testcase/boj/1000");
    workspace.delete("../clone");
    one_line(stress(&workspace), "is not a clone of testcase.ac");
}

#[test]
fn case_takes_its_answer_from_the_reference() {
    let workspace = with_clone(SUM);
    workspace.boj("case 1000 --testcase-ac ../clone").stdin("2\n3 4").exits(0);
    assert_eq!(workspace.read("cases/1000/case-1.out"), "7\n");
    workspace.write("cases/1000/open.in", "1\n5\n");
    workspace.boj("case 1000 open --reference").exits(2).says("--against");
    workspace.write("mine.rs", printing(SUM));
    workspace.boj("case 1000 open --against mine.rs").exits(0);
    assert_eq!(workspace.read("cases/1000/open.out"), "5\n");
}

#[test]
#[ignore = "needs g++"]
fn the_validator_guides_the_shrinking_and_protects_the_solver() {
    let workspace = with_clone(WRONG_SUM);
    theirs(&workspace, "validator.cpp", &VALIDATOR.replace("LIMIT", "50"));
    stress(&workspace).exits(2).says("refuses a generated input").never_says("saved as");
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
    workspace.write(MAIN, printing(WRONG_SUM));
    stress(&workspace).exits(1).says("this case needs a checker");
    assert!(workspace.has("cases/1000/stress-1.in") && !workspace.has("cases/1000/stress-1.out"));
}

#[test]
#[cfg(unix)]
#[ignore = "needs g++, gcc, python3 and a JDK"]
fn against_takes_any_language_and_an_old_or_missing_compiler() {
    let c = "int main() { long n, x, sum = 0; scanf(\"%ld\", &n); while (n--) { scanf(\"%ld\", &x); sum += x; } printf(\"%ld\\n\", sum); }";
    let java = "package my.sums;\npublic class Sum { public static void main(String[] args) { var in = new java.util.Scanner(System.in);
        long sum = 0; for (int n = in.nextInt(); n > 0; n--) sum += in.nextLong(); System.out.println(sum); } }";
    let mut workspace = with_clone(SUM);
    let with_colon = workspace.root.with_file_name("a:b");
    std::fs::rename(&workspace.root, &with_colon).unwrap();
    workspace.root = with_colon;
    workspace.script("old-g++", "case \"$*\" in *-std=gnu++2*) echo \"unrecognized option $*\"; exit 1;; esac\nexec g++ \"$@\"");
    for (file, code) in [
        ("sum.c", format!("#include <stdio.h>\n{c}")),
        ("내 풀이.cpp", format!("#include <bits/stdc++.h>\n{c}")),
        ("sum.py", "input()\nprint(sum(map(int, input().split())))".to_owned()),
        ("sum.java", java.to_owned()),
    ] {
        workspace.write(file, code);
        workspace
            .boj("stress 1000 --against")
            .args([file, "--testcase-ac", "../clone", "--runs", "3"])
            .env("CXX", "./old-g++")
            .exits(0)
            .says(&format!("{file} (--against)"));
    }
    let sysroot = workspace.command("rustc").arg("--print=sysroot").exits(0).stdout;
    let rustc = format!("{}/bin/rustc", sysroot.trim());
    workspace.boj("judge --rustc").arg(&rustc).exits(1).says("no cases");
    workspace
        .boj("stress 1000 --against sum.py --rustc")
        .arg(rustc)
        .env("PATH", "")
        .exits(2)
        .says("python3 was not found; install Python 3");
}

#[test]
fn what_cannot_be_used_is_named() {
    let workspace = with_clone(SUM);
    workspace.case(1000, "a", "1\n1\n", "1\n");
    workspace
        .boj("submit 1000 --print --no-stress --against x.py")
        .exits(0)
        .says("--against is not used");
    theirs(&workspace, "metadata.yaml", "timeLimitMs: soon\n");
    stress(&workspace).exits(0).says("metadata.yaml: timeLimitMs must be");
    theirs(&workspace, "generator_2.cpp", "int main() {}");
    workspace
        .boj("stress 1000 --runs 40 --testcase-ac ../clone")
        .env("CXX", "no-such")
        .exits(0)
        .says("CXX is \"no-such\"");
}

#[test]
#[ignore = "needs g++"]
fn a_build_depends_on_its_headers_and_names_a_missing_boost() {
    let workspace = with_clone("7");
    let header = "../clone/third_party/testlib/my answer.h";
    workspace.delete("../clone/testcase/boj/1000/correct_b.rs");
    let reference = "#include <cstdio>\n#include \"my answer.h\"\nint main() { puts(ANSWER); }";
    theirs(&workspace, "correct.cpp", reference);
    workspace.case(1000, "sample-1", "0\n", "7\n");
    for (text, code, said) in [
        ("#define ANSWER \"8\"", 2, "is not trusted"),
        ("#define ANSWER \"7\"", 0, "no counterexample"),
        ("#include <boost/no_such.hpp>", 0, "install libboost-dev"),
    ] {
        workspace.write(header, text);
        stress(&workspace).exits(code).says(said);
    }
}

#[test]
#[ignore = "needs clang++ and libc++"]
fn gnu_extensions_build_with_clang_and_its_own_library() {
    let workspace = with_clone("3");
    let code = "#include <bits/stdc++.h>\nusing namespace std;
        int main() { long long n = 6; int narrow{n}; cout << __gcd(narrow, 9) * __lg(2); }";
    workspace.write("gnu.cpp", code);
    workspace.delete("../clone/testcase/boj/1000/correct_b.rs");
    workspace
        .boj("stress 1000 --runs 2 --against gnu.cpp --testcase-ac ../clone")
        .env("CXX", "clang++ -stdlib=libc++")
        .exits(0);
}
