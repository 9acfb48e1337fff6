//! `stress` never passes a wrong solver, never blames a right one, and keeps a found bug red.

use crate::stress::{ARRAY, problem};
use crate::support::{BOJ, Output};
use crate::testcase_ac::{SUM, WRONG_SUM, printing, stress, theirs, with_clone};

const MAIN: &str = "crates/boj-1000/src/main.rs";

#[test]
fn the_problems_own_cases_run_first_and_meet_the_reference() {
    let workspace = problem("print_line!(1); print_line!(choose.range(1, 1));", "a[0]", "1");
    workspace.write("cases/1000/open.in", "1\n2\n");
    workspace.boj(&["stress", "1000", "--runs", "3"]).exits(1).says("on cases/1000/open.in");
    assert_eq!(workspace.read("cases/1000/open.out"), "2\n");
    workspace.delete("crates/boj-1000/src/bin/1000-brute.rs");
    workspace.boj(&["stress", "1000", "--runs", "3"]).exits(1).says("already saved");
}

#[test]
fn an_overflow_stays_red_until_it_is_mended() {
    let narrow = "a.iter().map(|&x| x as i32).fold(0, |sum, x| sum + x)";
    let workspace =
        problem("print_line!(2); print_line!(choose.list(2, 1 << 30, 1 << 30));", "0", narrow);
    workspace.delete("crates/boj-1000/src/bin/1000-brute.rs");
    // Code that only a debug build sees must not keep the checks from compiling.
    workspace.edit(MAIN, "fn main", "#[cfg(debug_assertions)] mod missing;\nfn main");
    workspace.boj(&["stress", "1000", "--runs", "3"]).exits(1).says("stress-1.overflow");
    workspace.boj(&["test"]).exits(1).says("add with overflow");
    workspace.edit(MAIN, "as i32", "as i64");
    Output::of(workspace.command(BOJ).arg("test").env("CI", "1"), "").exits(0);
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
    workspace.boj(&["test"]).exits(1).says("MLE");
}

#[test]
fn a_brute_force_can_read_with_the_kit() {
    let workspace = problem(&ARRAY.replace("1000", "9"), "0", "a.len()");
    workspace.program(1000, "brute", "println!(\"{}\", boj_kit::Reader::input().read::<u8>());");
    workspace.boj(&["stress", "1000", "--runs", "3"]).exits(0).says("no counterexample");
}

#[test]
fn what_cannot_be_used_is_named() {
    let workspace = with_clone(SUM);
    workspace.case(1000, "a", "1\n1\n", "1\n");
    workspace.boj(&["submit", "1000", "--print", "--against", "gone.cpp"]).says("gone.cpp");
    let skipped = ["submit", "1000", "--print", "--no-stress", "--against", "x.py"];
    workspace.boj(&skipped).exits(0).says("--against is not used");
    theirs(&workspace, "metadata.yaml", "timeLimitMs: soon\n");
    stress(&workspace).exits(0).says("metadata.yaml: timeLimitMs must be");
    theirs(&workspace, "generator_2.cpp", "int main() {}");
    let mut boj = workspace.command(BOJ);
    boj.args(["stress", "1000", "--runs", "40", "--testcase-ac", "../clone"]);
    Output::of(boj.env("CXX", "no-such"), "").exits(0).says("CXX is \"no-such\"");
}

#[test]
#[cfg(unix)]
fn a_folder_in_use_is_kept_however_old_it_is() {
    let workspace = crate::support::Workspace::new();
    let beat = workspace.outside.path().join("beat");
    workspace.problem(1, "time-limit = 600", &crate::support::heartbeat(&beat));
    workspace.case(1, "a", "", "");
    let _running = workspace.spawn(&["judge"]);
    crate::support::eventually(|| beat.exists());
    workspace.write("target/boj/tmp/left-behind/lock", "");
    let folders =
        || Vec::from_iter(std::fs::read_dir(workspace.root.join("target/boj/tmp")).unwrap());
    for folder in folders() {
        let folder = std::fs::File::open(folder.unwrap().path()).unwrap();
        folder.set_modified(std::time::UNIX_EPOCH).unwrap();
    }
    workspace.boj(&["new", "2"]).exits(0);
    assert!(folders().len() == 1 && !workspace.has("target/boj/tmp/left-behind"));
}

#[test]
#[ignore = "needs g++"]
fn a_validator_that_refuses_a_sample_or_crashes_is_set_aside() {
    for (body, why) in [("return 3;", "refuses the sample"), ("__builtin_trap();", "it crashed")] {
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
    workspace.boj(&["test"]).exits(1).says("stress-1.refused");
    workspace.write(MAIN, printing(SUM));
    workspace.boj(&["test"]).exits(0);

    workspace.write(MAIN, printing(WRONG_SUM));
    for broken in ["int main() {}", "nonsense"] {
        theirs(&workspace, "checker.cpp", broken);
        stress(&workspace).exits(2).says("another program may be the cause").says("input:");
    }
}

#[test]
#[ignore = "needs g++"]
fn a_build_depends_on_its_headers_and_names_a_missing_boost() {
    let workspace = with_clone("7");
    let header = "../clone/third_party/testlib/my answer.h";
    workspace.delete("../clone/testcase/boj/1000/correct_b.rs");
    let reference = "#include <cstdio>\n#include \"my answer.h\"\nint main() { puts(ANSWER); }";
    theirs(&workspace, "correct.cpp", reference);
    workspace.case(1000, "a", "0\n", "7\n");
    for (text, code, said) in [
        ("#define ANSWER \"8\"", 2, "is not trusted"),
        ("#define ANSWER \"7\"", 0, "no counterexample"),
        ("#include <boost/no_such.hpp>", 2, "install libboost-dev"),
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
    let mut boj = workspace.command(BOJ);
    boj.args([
        "stress",
        "1000",
        "--runs",
        "2",
        "--against",
        "gnu.cpp",
        "--testcase-ac",
        "../clone",
    ]);
    Output::of(boj.env("CXX", "clang++ -stdlib=libc++"), "").exits(0);
}
