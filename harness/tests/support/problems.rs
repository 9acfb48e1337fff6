//! Made-up problems that several test files use.

use super::{Call, ECHO, MAIN, Workspace};

pub const ARRAY: &str = "let n = choose.len(1, 1000); print_line!(n);
    print_line!(choose.list(n, -1_000_000_000, 1_000_000_000));";
const READ: &str = "let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let a: Vec<i64> = text.split_whitespace().skip(1).map(|t| t.parse().unwrap()).collect();";

/// A problem with this generator, whose brute force and solver print these expressions of `a`.
pub fn problem(generate: &str, brute: &str, solver: &str) -> Workspace {
    let workspace = Workspace::new();
    let print = |expression: &str| format!("{READ} println!(\"{{}}\", {expression});");
    workspace.problem(1000, "", &print(solver));
    workspace.program(1000, "brute", &print(brute));
    workspace.generator(1000, generate);
    workspace
}

/// It has only 18 inputs, which keeps the test set small and the tests quick.
const GENERATOR: &str = r#"fn main() {
    let seed = std::env::args().nth(1).unwrap().parse::<i64>().unwrap() % 18;
    let items: Vec<String> = (0..4 + seed % 9).map(|i| ((seed / 9 + i * i * 37) % 100).to_string()).collect();
    println!("{}\n{}", items.len(), items.join(" "));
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
    workspace.write(MAIN, printing(solver));
    theirs(&workspace, "generator_1.rs", GENERATOR);
    theirs(&workspace, "correct_b.rs", &printing(SUM));
    workspace
}

pub fn theirs(workspace: &Workspace, name: &str, content: &str) {
    workspace.write(&format!("../clone/testcase/boj/1000/{name}"), content);
}

pub fn stress(workspace: &Workspace) -> Call {
    workspace.boj("stress 1000 --testcase-ac ../clone --seed 1 --runs 30")
}

/// Problems with many different results.
pub fn mixed() -> Workspace {
    let workspace = Workspace::with("title = \"메아리\"", ECHO, "1\n", "1\n");
    workspace.case(1000, "spacing", "1  2\n", "1 2\n");
    workspace.case(1000, "wrapped", "1\n2\n", "1 2\n");
    workspace.case(1000, "wrong", "1\n2 34\n", "1\n2 35\n");
    workspace.write("cases/1000/open.in", "5\n");
    workspace.problem(1001, "special-judge = true", ECHO);
    workspace.case(1001, "a", "mine\n", "theirs\n");
    workspace.problem(1002, "draft = true\ntolerance = 1e-6", ECHO);
    workspace.problem(1003, "", "eprintln!(\"giving up\"); std::process::exit(3);");
    workspace.case(1003, "a", "", "");
    workspace
}

/// Names the made-up clone in the root manifest, so that every command uses it.
pub fn name_the_clone(workspace: &Workspace) {
    workspace.edit("Cargo.toml", "metadata.boj]", "metadata.boj]\ntestcase-ac = \"../clone\"");
}

/// Like [`with_clone`], but the clone is named, and the problem has a sample.
pub fn ready_to_submit(solver: &str) -> Workspace {
    let workspace = with_clone(solver);
    name_the_clone(&workspace);
    workspace.case(1000, "sample-1", "1\n1\n", "1\n");
    workspace
}

pub fn submit(workspace: &Workspace) -> Call {
    workspace.boj("submit 1000 --print")
}
