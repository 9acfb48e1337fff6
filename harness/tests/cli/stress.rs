//! `stress`: finding, shrinking and saving counterexamples, and blaming the right program.

use crate::support::Workspace;
use crate::support::problems::{ARRAY, problem};

/// A generator with few inputs, for tests that run the whole test set.
const FEW: &str = "print_line!(1); print_line!(choose.range(0, 5));";

/// The numbers of the counterexample, after its count.
fn shrunk(workspace: &Workspace, flags: &str) -> Vec<i64> {
    workspace
        .boj("stress 1000 --seed 1 --runs 20000")
        .words(flags)
        .exits(1)
        .says("saved as cases/1000/stress-1.in");
    let input = workspace.read("cases/1000/stress-1.in");
    let numbers: Vec<i64> = input.split_whitespace().map(|token| token.parse().unwrap()).collect();
    assert_eq!(numbers[0] as usize, numbers.len() - 1, "{input}");
    numbers[1..].to_vec()
}

#[test]
fn an_input_that_is_already_the_least_is_not_said_to_have_shrunk() {
    let workspace = problem("print_line!(1); print_line!(choose.range(7, 7));", "1", "2");
    workspace.boj("stress 1000 --seed 1").exits(1).says("(1000-generate.rs), 4 bytes\n");
}

#[test]
fn a_maximum_subarray_bug_shrinks_to_one_number_and_is_saved_once() {
    let brute = "(0..a.len()).flat_map(|i| (i..a.len()).map(move |j| (i, j)))
        .map(|(i, j)| a[i..=j].iter().sum::<i64>()).max().unwrap()";
    let solver = "a.iter().fold((0, 0), |(run, best), x| (0.max(run + x), (run + x).max(best))).1";
    let workspace = problem(ARRAY, brute, solver);
    assert_eq!(shrunk(&workspace, ""), [-1]);
    assert_eq!(workspace.read("cases/1000/stress-1.out"), "-1\n");
    workspace.boj("judge").exits(1).says("WA");

    workspace.boj("stress 1000 --init").exits(0).says("kept");
    let before = workspace.files();
    workspace.boj("stress 1000 --seed 2 --runs 999").exits(1).says("WA cases/1000/stress-1.in");
    workspace.boj("stress 1000 --init").exits(2);
    assert_eq!(workspace.files(), before);
    workspace.case(1000, "stress-1", "1\n5\n", "5\n");
    workspace.boj("stress 1000 --seed 2 --runs 999").exits(1).says("stress-2.in");
    workspace.assert_tidy();
}

#[test]
fn a_bug_that_needs_twenty_numbers_shrinks_to_twenty() {
    let workspace = problem(ARRAY, "false", "a.len() >= 20 && a.iter().any(|&x| x > 1000)");
    let mut numbers = shrunk(&workspace, "");
    numbers.sort();
    assert_eq!(numbers, [vec![0; 19], vec![1001]].concat());
}

#[test]
fn a_generator_that_draws_until_it_gets_a_new_value_still_shrinks() {
    let distinct = r#"let (n, mut set) = (choose.len(1, 50), std::collections::BTreeSet::new());
        while set.len() < n { set.insert(choose.range(1, 100)); }
        println!("{n}"); set.iter().for_each(|x| println!("{x}"));"#;
    assert_eq!(shrunk(&problem(distinct, "false", "a.len() >= 3"), ""), [1, 2, 3]);
}

#[test]
fn the_number_of_jobs_does_not_change_the_counterexample() {
    // Many inputs are as small as can be, so the result depends on the path taken.
    let generate = ARRAY.replace("1_000_000_000", "20").replace("1000", "4");
    let solver = "a.len() > 2 && a.iter().fold(7, |hash, x| (hash * 31 + x) % 1009) % 11 == 5";
    let workspace = problem(&generate, "false", solver);
    let alone = shrunk(&workspace, "--jobs 1");
    workspace.delete("cases/1000");
    assert_eq!(shrunk(&workspace, "--jobs 5"), alone);
}

#[test]
fn a_crash_is_a_counterexample_and_a_right_solver_has_none() {
    let workspace = problem(ARRAY, "0", "a[..2].len() * 0");
    assert_eq!(shrunk(&workspace, ""), [0]);
    let workspace = problem(FEW, "1.0", "1.00001");
    workspace.set("tolerance", "1e-3");
    workspace.boj("stress 1000 --runs 20").exits(0).says("no counterexample in 20 runs");
}

#[test]
fn a_broken_tool_is_never_the_solvers_fault() {
    let stress = |workspace: &Workspace| {
        let output = workspace.boj("stress 1000 --runs 1").exits(2);
        assert!(!workspace.has("cases/1000/stress-1.in"));
        output
    };
    stress(&problem("panic!(\"oops\");", "0", "1")).says("the generator").says("oops");
    stress(&problem("std::process::exit(0);", "0", "1")).says("reported no choices");
    stress(&problem(ARRAY, "a[9999]", "1")).says("the brute force").says("input:");
    stress(&problem(ARRAY, "nonsense", "1")).says("1000-brute.rs does not compile");
    stress(&Workspace::with("", "", "", "")).says("--init");
}

#[test]
#[ignore = "slow: waits for the brute force's time limit"]
fn a_brute_force_that_never_ends_is_not_the_solvers_fault() {
    let workspace = problem(FEW, "loop { std::hint::black_box(0); } as u8", "1");
    workspace.boj("stress 1000 --runs 1").exits(2).says("the brute force");
    assert!(!workspace.has("cases/1000/stress-1.in"));
}

#[test]
fn a_run_that_compared_nothing_is_not_a_pass() {
    let workspace = problem(FEW, "0", "1");
    workspace.set("special-judge", "true");
    workspace.boj("stress 1000 --runs 5").exits(2).says("nothing was compared");
}

#[test]
#[cfg(unix)]
fn ctrl_c_while_shrinking_keeps_the_best_so_far() {
    // The solver is wrong on one input, and hangs on any other.
    let markers = tempfile::tempdir().unwrap();
    let [wrong, hung] = ["wrong", "hung"].map(|name| markers.path().join(name));
    let solver = format!(
        r#"{{ let seen = format!("{{a:?}}");
        if std::fs::File::create_new({wrong:?}).is_ok() {{ std::fs::write({wrong:?}, &seen).unwrap() }}
        if std::fs::read_to_string({wrong:?}).unwrap() != seen {{
            std::fs::write({hung:?}, "").unwrap(); loop {{ std::thread::park() }}
        }} 1 }}"#
    );
    let workspace = problem(&ARRAY.replace("len(1,", "len(9,"), "0", &solver);
    workspace.set("time-limit", "600");
    let mut boj = workspace.boj("stress 1000 --seed 1 --jobs 1").spawn();
    crate::support::eventually(|| hung.exists());
    assert_eq!(boj.interrupt().code(), Some(1), "{}", boj.log());
    assert!(boj.log().contains("shrinking was interrupted"));
    assert_eq!(workspace.read("cases/1000/stress-1.out"), "0\n");
}

#[test]
fn the_users_own_programs_are_not_trusted_blindly() {
    let refused = |workspace: &Workspace, cause: &str| {
        workspace.boj("stress 1000 --runs 20").exits(2).says(cause);
        assert!(!workspace.has("cases/1000/stress-1.in"));
    };
    let workspace = problem(FEW, "\"\"", "1");
    refused(&workspace, "nothing was compared");
    workspace.program(1000, "brute", "println!(\"{}\", std::process::id());");
    refused(&workspace, "in a second build or run");
    workspace.program(1000, "brute", "println!(\"2\");");
    workspace.case(1000, "sample-1", "1\n0\n", "1\n");
    refused(&workspace, "because it fails cases/1000/sample-1.in");
    workspace.program(1000, "brute", "println!(\"1\");");
    workspace.program(1000, "check", "std::process::exit(1);");
    refused(&workspace, "1000-check.rs refuses the answer itself");
    workspace.program(1000, "check", "");
    workspace.program(1000, "brute", "println!(\"2\");");
    refused(&workspace, "accepts nonsense");
    workspace.program(1000, "brute", "println!(\"1\");");
    workspace.generator(1000, "choose.chance(50);");
    refused(&workspace, "printed nothing in every run");
}

#[test]
fn debug_makes_an_overflow_a_counterexample() {
    let workspace = problem(ARRAY, "0", "std::hint::black_box(a[0] * i64::MAX) & 0");
    assert_eq!(shrunk(&workspace, "--debug"), [2]);
}

#[test]
fn a_bug_that_needs_three_neighbours_shrinks_to_four_vertices() {
    let tree = "let n = choose.len(2, 1000); print_line!(n);
        for (a, b) in choose.tree(n) { print_line!(a, b, choose.range(2000, 9000)); }";
    let solver = "(1..1001).any(|v| a.iter().filter(|&&x| x == v).count() >= 3)";
    let workspace = problem(tree, "false", solver);
    workspace.boj("stress 1000 --seed 3 --runs 999").exits(1);
    assert_eq!(workspace.read("cases/1000/stress-1.in"), "4\n1 2 2000\n1 3 2000\n1 4 2000\n");
}
