//! The kit in real programs: printing, checkers, and who may use it.

use crate::support::problems::{ARRAY, problem};
use crate::support::{ECHO, Workspace};

const TOPOLOGICAL: &str = "use boj_kit::{reject, Reader};
    let (mut input, mut output) = (Reader::input(), Reader::output());
    let (n, m): (usize, usize) = (input.read(), input.read());
    let mut place = vec![0; n + 1];
    for index in 1..=n {
        let vertex = output.within(1, n);
        if place[vertex] > 0 { reject!(\"{vertex} is printed twice\"); }
        place[vertex] = index;
    }
    for _ in 0..m {
        let (a, b): (usize, usize) = (input.read(), input.read());
        if place[a] > place[b] { reject!(\"{a} must come before {b}\"); }
    }";

#[test]
fn print_line_joins_values_and_keeps_its_order_with_println() {
    let workspace = Workspace::with("", ECHO, "", "");
    let lines = "print_line!(1, vec![2, 3], Vec::<u8>::new(), \"a\", ('b', 0.5), choose.range(7, 7)); print_line!();";
    for (more, printed) in [("", ""), ("println!(\"x\"); print_line!([&8, &9]);", "x\n8 9\n")] {
        workspace.generator(1000, &format!("{lines} {more}"));
        let output = workspace.boj("run 1000 --solver generate").exits(0);
        assert_eq!(output.stdout, format!("1 2 3 a b 0.5 7\n\n{printed}"));
    }
}

#[test]
fn a_solver_may_not_use_the_kit_but_a_brute_force_may() {
    let workspace = Workspace::with("", "boj_kit::print_line!(1);", "", "1\n");
    workspace.program(1000, "brute", "boj_kit::print_line!(1);");
    // The other tests borrow a compiled kit. This one builds it.
    workspace.delete("target");
    workspace.boj("judge").exits(1).says("CE").says("boj_kit");
    workspace.boj("judge --solver brute").exits(0);
    workspace.boj("submit 1000 --solver brute --print").exits(1).says("CE");
}

#[test]
fn the_checker_template_works_and_needs_an_answer() {
    let workspace = Workspace::with("", ECHO, "1  2\n", "1 2\n");
    workspace.boj("new 1000 --checker").exits(0).says("1000-check.rs");
    workspace.boj("new 1000 --checker").exits(2).says("already exist");
    workspace.write("cases/1000/open.in", "1\n");
    workspace.boj("judge").exits(0).says("1 case accepted, 1 unchecked");
    workspace.write("cases/1000/a.out", "1 3\n");
    workspace.boj("judge").exits(1).says("expected 3, found 2");
}

#[test]
fn a_checker_that_needs_no_answer_names_each_bad_token_and_replaces_the_brute_force() {
    // The solver prints what follows the `#` of its input.
    let solver = "print!(\"{}\", std::io::read_to_string(std::io::stdin()).unwrap().split('#').nth(1).unwrap());";
    let workspace = Workspace::new();
    workspace.problem(1000, "", solver);
    workspace.program(1000, "check", TOPOLOGICAL);
    for (output, code, said) in [
        ("3 2 1", 0, "1 case accepted"),
        ("1 2 3", 1, "2 must come before 1"),
        ("2 1", 1, "token 3 of the output is missing"),
        ("2 x", 1, "token 2 of the output is \"x\"; expected an integer"),
        ("2 4", 1, "is 4, which is out of the range 1 to 3"),
        ("2 1 3 3", 1, "the output should have ended"),
    ] {
        workspace.write("cases/1000/a.in", format!("3 1\n2 1\n#{output}"));
        workspace.boj("judge").exits(code).says(said);
    }
    workspace.write("cases/1000/a.in", "three #1");
    workspace.boj("judge").exits(2).says("token 1 of the input").never_says("WA");

    workspace.delete("cases/1000");
    workspace.program(
        1000,
        "main",
        "let mut n = String::new(); std::io::stdin().read_line(&mut n).unwrap();
        for v in 1..=n.split(' ').next().unwrap().parse().unwrap() { println!(\"{v}\") }",
    );
    workspace.generator(1000, "let n = choose.len(2, 99); print_line!(n, n - 1); for edge in choose.dag(n, n - 1) { print_line!(edge); }");
    workspace.boj("stress 1000 --seed 1 --runs 99").exits(1);
    assert_eq!(workspace.read("cases/1000/stress-1.in"), "2 1\n2 1\n");
    workspace.boj("judge").exits(1).says("must come before");
}

#[test]
fn a_brute_force_can_read_with_the_kit() {
    let workspace = problem(&ARRAY.replace("1000", "9"), "0", "a.len()");
    workspace.program(1000, "brute", "println!(\"{}\", boj_kit::Reader::input().read::<u8>());");
    workspace.boj("stress 1000 --runs 3").exits(0).says("no counterexample");
}
