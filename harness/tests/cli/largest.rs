//! The largest stage of `stress`: what a generator with the real bounds finds by itself.

use crate::support::problems::problem;
use crate::support::{Call, Workspace};

const ARRAY: &str =
    "let n = choose.len(1, 200_000); print_line!(n); print_line!(choose.list(n, 1, 20_000));";

/// A problem with no brute force, whose solver prints this expression of `a`.
fn alone(generate: &str, settings: &str, solver: &str) -> Workspace {
    let workspace = problem(generate, "0", solver);
    workspace.delete("crates/boj-1000/src/bin/1000-brute.rs");
    workspace.edit("crates/boj-1000/Cargo.toml", "boj]", &format!("boj]\n{settings}"));
    workspace
}

fn stress(workspace: &Workspace) -> Call {
    workspace.boj("stress 1000 --seed 1 --runs 8")
}

#[test]
fn a_solver_that_is_slow_only_on_sorted_input_is_saved_at_full_size() {
    let solver = "{ while a.len() == 200_000 && a.is_sorted() && a[0] < a[199_999] { std::hint::black_box(0); } 0 }";
    let workspace = alone(ARRAY, "time-limit = 0.5", solver);
    stress(&workspace).exits(1).says("TLE").says("of the test set").says("with no .out");
    assert!(workspace.read("cases/1000/stress-1.in").starts_with("200000\n"));
}

#[test]
fn a_table_that_is_too_large_only_at_the_bound_is_found() {
    let workspace =
        alone(ARRAY, "memory-limit = 32", "std::hint::black_box(vec![1_u8; a.len() * 200]).len()");
    stress(&workspace).exits(1).says("MLE");
}

#[test]
fn an_overflow_fails_unless_a_reference_agrees() {
    let narrow = "a.iter().map(|&x| x as i32).fold(0, |sum, x| sum + x)";
    let workspace = alone(ARRAY, "", narrow);
    stress(&workspace).exits(1).says("integer overflow").says("--case stress-1 --debug");
    workspace.boj("judge 1000 --debug").exits(1).says("add with overflow");
    stress(&problem(ARRAY, "a.iter().sum::<i64>() as i32", narrow)).exits(0);
}

#[test]
fn a_generator_alone_says_what_it_did_not_check() {
    let output = stress(&alone(ARRAY, "", "a.len()")).exits(0);
    output.says("wrong answers were not looked for").says("1.1 MB").says("/ 2 s").says("/ 256 MB");
}

#[test]
fn a_slow_brute_force_ends_the_growth_and_not_the_run() {
    let workspace =
        problem(ARRAY, "{ while a.len() > 12 { std::hint::black_box(0); } a.len() }", "a.len()");
    let output = workspace.boj("stress 1000 --seed 1 --runs 100").exits(0);
    output.says("no counterexample in 100 runs").says("too slow for more").says("1.1 MB");
}

#[test]
fn submit_refuses_on_a_counterexample_and_otherwise_says_how_little_it_checked() {
    let workspace = problem(ARRAY, "1", "1 + a.len() / 3");
    workspace.case(1000, "a", "1\n5\n", "1\n");
    let submit = |flag: &str| workspace.boj("submit 1000 --print").words(flag);
    for flag in ["--no-stress", "--force"] {
        submit(flag).exits(0).says("Checked on 1 case only");
    }
    assert_eq!(submit("").exits(1).says("saved as cases/1000/stress-1.in").stdout, "");
    workspace.delete("cases/1000/stress-1.in");
    workspace.delete("cases/1000/stress-1.out");
    workspace.generator(1000, "nonsense");
    assert_eq!(submit("").exits(2).says("1000-generate.rs does not compile").stdout, "");
    workspace.delete("crates/boj-1000/src/bin");
    workspace.boj("stress 1000 --init").exits(0);
    submit("").exits(0).says("boj setup").says("Checked on 1 case only");
}

#[test]
fn submit_refuses_on_a_counterexample_that_cannot_be_saved() {
    let workspace = problem(ARRAY, "1", "1 + a.len() / 3");
    workspace.case(1000, "a", "1\n5\n", "1\n");
    let folder = workspace.root.join("cases/1000");
    let spoil =
        format!("_ = std::fs::remove_dir_all({folder:?}); _ = std::fs::write({folder:?}, []);");
    workspace.generator(1000, &format!("{spoil} {ARRAY}"));
    let output = workspace.boj("submit 1000 --print").exits(2);
    assert_eq!(output.says("WA").says("cases/1000").says("was not copied").stdout, "");
}

#[test]
fn a_brute_force_that_overflows_does_not_blame_the_solver() {
    let generate =
        "let n = choose.len(1, 9); print_line!(n); print_line!(choose.list(n, 1, 2_000_000_000));";
    let narrow = "a.iter().map(|&x| x as i32).fold(0, |sum, x| sum + x)";
    let workspace = problem(generate, narrow, "a.iter().sum::<i64>()");
    let output = workspace.boj("stress 1000 --seed 1 --runs 200").exits(2);
    output.says("1000-brute.rs failed").says("add with overflow");
    assert!(!workspace.has("cases/1000/stress-1.in"));
}
