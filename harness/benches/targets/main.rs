//! `just bench [GROUP…]`: measures each speed target beside its baseline, in temporary workspaces.
//! It times the build that `cargo boj` runs, which is slower than an installed one.

mod measure;
mod scale;
#[path = "../../tests/support/mod.rs"]
mod support;
mod tools;

use std::cell::Cell;
use std::fs;
use std::process::{Command, ExitCode};

use measure::{Target, race, report, valgrind};
use support::{BOJ, Workspace, files_under, source_path};

const GROUPS: [(&str, fn()); 10] = [
    ("solvers", solvers),
    ("cases", cases),
    ("edit", edit),
    ("large", large),
    ("stress", tools::stress),
    ("submit", tools::test_set),
    ("tle", tools::time_limit),
    ("bundle", tools::bundle),
    ("scale", scale::scale),
    ("cargo", scale::with_cargo),
];
/// Reads its input and prints a number.
const IDLE: &str = r#"println!("{}", std::io::read_to_string(std::io::stdin()).unwrap().len());"#;

fn main() -> ExitCode {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|arg| arg != "--bench").collect();
    if let Some(unknown) = wanted.iter().find(|name| GROUPS.iter().all(|group| group.0 != *name)) {
        eprintln!("no group {unknown:?}; the groups are {:?}", GROUPS.map(|(name, _)| name));
        return ExitCode::from(2);
    }
    for tool in ["valgrind", "g++", "just"] {
        if Command::new(tool).arg("--help").output().is_err() {
            eprintln!("the benchmark needs {tool}; see docs/performance.md");
            return ExitCode::from(2);
        }
    }
    println!("| what | measured | baseline | ratio | target |\n|---|---|---|---|---|");
    for (name, group) in GROUPS {
        if wanted.is_empty() || wanted.iter().any(|wanted| wanted == name) {
            group();
        }
    }
    ExitCode::SUCCESS
}

/// A command line in the workspace. `boj` stands for the one just built, except as Cargo's alias.
fn command(workspace: &Workspace, line: &str) -> Command {
    let boj = if line.starts_with("cargo ") { "boj" } else { BOJ };
    let mut words = line.split(' ').map(|word| if word == "boj" { boj } else { word });
    let mut command = workspace.command(words.next().unwrap()).command;
    // Cargo sets the first for us, and it slows the start of every process.
    command.args(words).env_remove("LD_LIBRARY_PATH");
    command
}

fn run(workspace: &Workspace, line: &str) {
    measure::run(&mut command(workspace, line));
}

fn shell(workspace: &Workspace, script: &str) {
    measure::run(command(workspace, "bash -ec").arg(script));
}

/// Builds a program with the judge's line, as `./Main`.
fn compile(workspace: &Workspace, id: u32, program: &str) {
    run(workspace, &format!("rustc --edition 2021 -O -o Main {}", source_path(id, program)));
}

/// Instructions, on whichever case takes the most.
fn solvers() {
    let workspace = Workspace::new();
    [1107, 1783, 17780].into_iter().for_each(|id| workspace.copy_shipped(id));
    workspace.program(1, "main", IDLE);
    let worst = |id: u32, program: &str, cases: &[String]| {
        compile(&workspace, id, program);
        let count = |case: &String| {
            let mut callgrind = command(&workspace, "valgrind --tool=callgrind ./Main");
            callgrind.stdin(fs::File::open(workspace.root.join(case)).unwrap());
            (valgrind(&mut callgrind, "Collected :"), case.clone())
        };
        cases.iter().map(count).max_by(|a, b| a.0.total_cmp(&b.0)).unwrap()
    };
    let cases_of = |id: u32| -> Vec<String> {
        let files = files_under(&workspace.root.join(format!("cases/{id}"))).into_keys();
        let paths = files.map(|file| format!("cases/{id}/{}", file.display()));
        paths.filter(|path| path.ends_with(".in")).collect()
    };
    for (id, program, target) in [
        (1107, "main", Target::AtMost(1.05)),
        (1107, "bfs", Target::None),
        (1107, "brute", Target::None),
        (1783, "main", Target::AtMost(1.05)),
        (17780, "main", Target::AtMost(3.0)),
    ] {
        let (count, case) = worst(id, program, &cases_of(id));
        let what = format!("{id} {program}, on {}", case.rsplit('/').next().unwrap());
        report(&what, [count, worst(1, "main", &[case]).0], "instructions", target);
    }
}

fn with_cases(count: usize) -> Workspace {
    let workspace = Workspace::new();
    workspace.problem(1, "", IDLE);
    for number in 0..count {
        workspace.case(1, &number.to_string(), format!("{number:04}\n"), "5\n");
    }
    workspace
}

fn cases() {
    let [workspace, many] = [200, 2000].map(with_cases);
    let times = race(5, || run(&many, "boj judge"), || run(&workspace, "boj judge"));
    report("2,000 cases, against 200", times, "ms", Target::AtMost(11.0));
    compile(&workspace, 1, "main");
    let bash = || shell(&workspace, "for f in cases/1/*.in; do ./Main < $f > /dev/null; done");
    let times = race(11, || run(&workspace, "boj judge --jobs 1"), bash);
    report("200 cases with `--jobs 1`, against a bash loop", times, "ms", Target::AtMost(1.5));
}

fn edit() {
    let workspace = Workspace::new().cold();
    workspace.copy_shipped(1783);
    let path = source_path(1783, "main");
    let edits = Cell::new(0);
    let source = workspace.read(&path);
    let save_and_judge = || {
        workspace.write(&path, format!("{source}// edit {}\n", edits.replace(edits.get() + 1)));
        run(&workspace, "boj judge 1783");
    };
    let cache = || {
        let files = files_under(&workspace.root.join("target"));
        files.values().map(|bytes| bytes.len() as f64 / 1024.0).sum()
    };
    save_and_judge();
    let first = cache();
    let times = race(21, save_and_judge, || compile(&workspace, 1783, "main"));
    report("an edit of 1783 to its verdict, against `rustc -O`", times, "ms", Target::AtMost(1.3));
    let what = format!("the cache after {} edits, against after one", edits.get());
    report(&what, [cache(), first], "KB", Target::AtMost(1.0));
}

fn large() {
    let main = "let mut all = Vec::new();
        std::io::Read::read_to_end(&mut std::io::stdin(), &mut all).unwrap();
        std::io::Write::write_all(&mut std::io::stdout(), &all).unwrap();";
    let text = "123456789\n".repeat(5 << 20);
    let workspace = Workspace::with("", main, &text, &text);
    compile(&workspace, 1000, "main");
    let alone =
        || shell(&workspace, "./Main < cases/1000/a.in > out; cmp out cases/1000/a.out; rm out");
    let times = race(15, || run(&workspace, "boj judge"), alone);
    report("50 MB in and out, against the solver and `cmp`", times, "ms", Target::AtMost(1.5));

    // With other spacing, every token must be compared.
    let [small, large] = [5, 50].map(|megabytes| {
        let text = &text[..megabytes << 20];
        Workspace::with("", main, text, &text.replace('\n', " \n"))
    });
    let times = race(5, || run(&large, "boj judge"), || run(&small, "boj judge"));
    report("comparing 50 MB token by token, against 5 MB", times, "ms", Target::AtMost(11.0));
    let heap = [&large, &small].map(|workspace| {
        let line = "valgrind --tool=dhat --child-silent-after-fork=yes boj judge";
        valgrind(&mut command(workspace, line), "At t-gmax:") / 1024.0
    });
    report("the peak heap of those two", heap, "KB", Target::AtMost(1.1));
}
