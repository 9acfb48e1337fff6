//! A failure names the line that causes it, and never one that does not.

use crate::support::problems::problem;
use crate::support::{MAIN, Workspace};

const READ: &str =
    "let n: usize = std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap();";

/// The solver reads `n` on line 2, and this code begins on line 3.
fn failing(settings: &str, code: &str, input: &str) -> Workspace {
    Workspace::with(settings, &format!("{READ}\n{code}"), input, "7")
}

#[test]
fn an_overflow_is_named_once_on_the_smallest_case() {
    let workspace =
        failing("", "let m = n as u8;\nprintln!(\"{}\", m * m); // \u{1b}[2J", "100   ");
    workspace.case(1000, "b", "99", "7");
    let output = workspace.boj("judge 1000").exits(1).says("WA").never_says("\u{1b}");
    let output = output.says("why cases/1000/b.in fails").says("multiply with overflow");
    assert_eq!(output.stdout.matches("main.rs:4: println!(\"{}\", m * m);").count(), 1);
    workspace.boj("submit 1000").exits(1).says("main.rs:4:");
    workspace.boj("test").exits(1).never_says("main.rs:4");
    workspace.boj("judge 1000 --json").exits(1).json();
    workspace.boj("judge 1000 --debug").exits(1).says("OVERFLOW").never_says(" RE ");

    workspace.edit(MAIN, "m * m", "m.wrapping_mul(m)");
    workspace.boj("judge 1000").exits(1).never_says("why");
}

#[test]
fn a_panic_names_its_callers_and_not_the_standard_library() {
    let code = "fn last(v: &[usize]) -> usize {\nv.chunks(v.len() - 1).count() }\nprintln!(\"{}\", last(&[n]));";
    let workspace = failing("", code, "1");
    let output = workspace.boj("judge 1000").exits(1).says("RE").stdout;
    let (_, why) = output.split_once("why: the panic").unwrap();
    assert!(why.contains("main.rs:4: v.chunks") && !why.contains("/rustc/"), "{why}");
    // Wine has no symbols for its backtraces.
    if cfg!(unix) {
        assert!(why.contains("called from crates/boj-1000/src/main.rs:5: println"), "{why}");
        workspace
            .boj("run 1000 --case a --debug")
            .env("RUST_BACKTRACE", "1")
            .exits(1)
            .says("Main.rs:5");
    }
}

#[test]
#[cfg(unix)]
fn a_time_out_names_the_running_line_and_shows_no_large_input() {
    let code = "let mut v = vec![1_u8; n];\nlet mut sum = 0_u64;\n\
        while !v.is_empty() {\nsum += v.remove(0) as u64;\n}\nprintln!(\"{sum}\");";
    let workspace = failing("time-limit = 0.1", code, &format!("5000000{}", "\n".repeat(20_000)));
    let output = workspace.boj("judge 1000").exits(1).says("TLE").says("input: 19 KB");
    output.says("main.rs:6: sum += v.remove(0)").never_says("expected").never_says("BufWriter");

    workspace.program(1000, "main", "for i in 0..99_000_000 {\nprintln!(\"{}\", i % 2);\n}");
    workspace.edit("crates/boj-1000/Cargo.toml", "edition.workspace = true", "edition = \"2024\"");
    workspace.boj("judge 1000").exits(1).says("far longer").never_says("BufWriter");
    workspace.write("cases/1000/a.out", "0\n1\n".repeat(2_000_000));
    workspace.boj("judge 1000").exits(1).says("BufWriter").says("main.rs:3: println");
}

#[test]
fn stress_explains_its_counterexample() {
    let workspace = problem(
        "print_line!(1); print_line!(choose.range(99, 99));",
        "a[0] * a[0]",
        "a[0] as u8 * a[0] as u8",
    );
    workspace.boj("stress 1000 --runs 3").exits(1).says("overflows first");
}

#[test]
fn the_templates_reader_blames_its_caller_and_the_old_template_is_not_started() {
    let workspace = Workspace::new();
    workspace.boj("new 1000").exits(0);
    workspace.edit(MAIN, "sum()", "sum::<i64>()");
    for input in ["3\n1 2\n", "3\n1 x 2\n"] {
        workspace.case(1000, "a", input, "3");
        let output = workspace.boj("judge 1000").exits(1).says(": let numbers: Vec<i64> =");
        output.never_says("let token");
    }
    workspace.write(MAIN, include_str!("../../templates/old-main.rs").replace("{{id}}", "1000"));
    workspace.boj("test").exits(0).says("1 not started");
}

#[test]
fn reports_read_at_a_glance() {
    let long = format!("{}{}END\n", "1\n".repeat(40), "2 ".repeat(100));
    let workspace = Workspace::with("", "println!(\"1\");", &long, "2");
    workspace.boj("judge").exits(1).says("2 2 END").never_says("…");
    workspace.case(1000, "a", "", "1");
    workspace.write("cases/1000/b.in", "");
    workspace.boj("test").exits(0).says("1/1").says("MB  1 unchecked");

    let code = "println!(\"{}\", std::hint::black_box(vec![7_u8; n << 20])[0]);";
    let workspace = failing("memory-limit = 30", code, "30");
    workspace.boj("judge").exits(0);
    workspace.case(1000, "a", "36", "7");
    workspace.boj("judge").exits(1).says("MLE").says("more than 35 MB").says("5 MB more");
}

/// The usual way to visit both neighbours. It wraps for 0, and does no harm.
const NEIGHBOURS: &str =
    "let i = n % 2; let near = [i - 1, i + 1].iter().filter(|&&j| j < 9).count();";

#[test]
fn a_line_that_also_wraps_on_an_accepted_case_is_no_cause_and_no_failure() {
    let workspace =
        failing("", &format!("{NEIGHBOURS}\nprintln!(\"{{}}\", [7, 8][n / 2] * near);"), "0");
    workspace.boj("submit 1000 --print").exits(0).says("`wrapping_sub`");
    workspace.case(1000, "wrong", "2", "7");
    workspace.boj("judge 1000").exits(1).says("WA").never_says("overflows first");
    workspace.case(1000, "wrong", "4", "7");
    workspace.boj("judge 1000").exits(1).says("main.rs:4:").never_says("overflows first");
}

#[test]
fn an_overflow_in_a_thread_whose_result_is_dropped_is_named() {
    let code = "_ = std::thread::spawn(move || {\nprintln!(\"{}\", n as u8 * n as u8);\n}).join();";
    failing("", code, "99").boj("judge 1000").exits(1).says("overflows first").says("main.rs:4:");
}

#[test]
fn a_loop_that_misses_the_end_of_the_input_is_not_told_to_buffer() {
    let workspace = failing("time-limit = 0.2", "loop { println!(\"{n}\"); }", "5");
    workspace.boj("judge 1000").exits(1).says("end of the input").never_says("BufWriter");
}

#[test]
#[cfg(target_os = "linux")]
fn endless_recursion_is_a_stack_overflow_wherever_it_runs() {
    let dive = "fn dive(n: u64) -> u64 { std::hint::black_box(dive(std::hint::black_box(n + 1))) }";
    let workspace =
        failing("", &format!("{dive}\nstd::thread::spawn(|| dive(0)).join().unwrap();"), "1");
    workspace.boj("judge 1000").exits(1).says("recursion of `dive`").says("only 2 MB");
    let entry = "#[no_mangle] extern \"C\" fn main() -> i32 { dive(0) as i32 }";
    workspace.write(MAIN, format!("#![no_main]\n{dive}\n{entry}"));
    let output = workspace.boj("judge 1000").exits(1).says("stack overflow");
    output.never_says("may pass there").never_says("only 2 MB");
}

#[test]
fn an_output_that_depends_on_chance_is_said_to() {
    let code = "println!(\"{:?}\", std::collections::HashSet::<usize>::from_iter(0..n));";
    failing("", code, "30").boj("judge 1000").exits(1).says("differs between two runs");
    failing("", &code.replace("Hash", "BTree"), "30").boj("judge 1000").exits(1).never_says("why");
}
