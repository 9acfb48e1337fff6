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
    let workspace = failing("memory-limit = 30", code, "32");
    workspace.boj("judge").exits(1).says("MLE").says("16 MB more");
    workspace.case(1000, "a", "60", "7");
    workspace.boj("judge").exits(1).says("MLE").never_says("16 MB more");
}
