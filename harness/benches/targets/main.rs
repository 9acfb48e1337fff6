//! `just bench [GROUP…]`: measures each speed target beside its baseline, in temporary workspaces.
//! It times the build that `cargo boj` runs, which is slower than an installed one.

mod measure;
#[path = "../../tests/support/mod.rs"]
mod support;

use std::cell::Cell;
use std::process::{Command, ExitCode, Stdio};
use std::{fs, thread};

use measure::{Target, race, report, valgrind};
use support::{BOJ, ECHO, Workspace, files_under, repository, source_path};

const GROUPS: [(&str, fn()); 5] =
    [("solvers", solvers), ("cases", cases), ("edit", edit), ("large", large), ("scale", scale)];
/// Reads its input and prints a number.
const IDLE: &str = r#"println!("{}", std::io::read_to_string(std::io::stdin()).unwrap().len());"#;

fn main() -> ExitCode {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|arg| arg != "--bench").collect();
    if let Some(unknown) = wanted.iter().find(|name| GROUPS.iter().all(|group| group.0 != *name)) {
        eprintln!("no group {unknown:?}; the groups are {:?}", GROUPS.map(|(name, _)| name));
        return ExitCode::from(2);
    }
    for tool in ["valgrind", "oj", "just"] {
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
    let mut command = workspace.command(words.next().unwrap());
    // Cargo sets the first for us, and it slows the start of every process.
    command.args(words).env_remove("LD_LIBRARY_PATH").env_remove("CARGO_TARGET_DIR");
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

fn cases() {
    let workspace = Workspace::new();
    workspace.problem(1, "", IDLE);
    (0..200)
        .for_each(|number| workspace.case(1, &number.to_string(), format!("{number:03}\n"), "4\n"));
    compile(&workspace, 1, "main");
    let oj = || run(&workspace, "oj test -j2 -c ./Main -d cases/1");
    let times = race(5, || run(&workspace, "boj judge"), oj);
    report("200 cases, against `oj test -j2`", times, "ms", Target::AtMost(0.1));
    let start = || {
        (0..100).for_each(|_| {
            let input = fs::File::open(workspace.root.join("cases/1/0.in")).unwrap();
            let mut main = Command::new(workspace.root.join("Main"));
            assert!(
                main.env_clear().stdin(input).stdout(Stdio::null()).status().unwrap().success()
            );
        })
    };
    let only_start = || thread::scope(|scope| _ = [scope.spawn(start), scope.spawn(start)]);
    report(
        "only starting those 200 runs, against the same",
        race(5, only_start, oj),
        "ms",
        Target::None,
    );
    let bash = || shell(&workspace, "for f in cases/1/*.in; do ./Main < $f > /dev/null; done");
    let times = race(11, || run(&workspace, "boj judge --jobs 1"), bash);
    report("200 cases with `--jobs 1`, against a bash loop", times, "ms", Target::AtMost(1.5));
}

fn edit() {
    let workspace = Workspace::new();
    workspace.copy_shipped(1783);
    let (path, edits) = (source_path(1783, "main"), Cell::new(0));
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
    run(&workspace, "boj judge --debug");
    report(
        "the cache with a debug build too, against 1 MB",
        [cache(), 1024.0],
        "KB",
        Target::AtMost(1.0),
    );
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

    workspace.case(1000, "tiny", "1\n", "1\n");
    let heap = ["a", "tiny"].map(|case| {
        let line =
            format!("valgrind --tool=dhat --child-silent-after-fork=yes boj judge --case {case}");
        valgrind(&mut command(&workspace, &line), "At t-gmax:") / 1024.0
    });
    report("peak heap on that case, against on a tiny one", heap, "KB", Target::None);
}

fn scale() {
    let [three, hundred, thousand] = [(); 3].map(|()| Workspace::new());
    // Two are copies of this repository, in which `just` builds the harness.
    for workspace in [&three, &thousand] {
        for (path, content) in files_under(&repository().join("harness")) {
            if !path.starts_with("snapshots") {
                workspace.write(&format!("harness/{}", path.display()), content);
            }
        }
        for file in ["Cargo.toml", "Cargo.lock", "justfile", ".cargo/config.toml"] {
            workspace.write(file, fs::read(repository().join(file)).unwrap());
        }
    }
    three.copy_shipped(1107);
    let cold = measure::time(|| run(&three, "cargo boj judge"));
    let floor = measure::time(|| compile(&three, 1107, "main"));
    report(
        "a fresh copy to its first verdict, against one `rustc -O`",
        [cold, floor],
        "ms",
        Target::None,
    );
    run(&three, "boj remove 1107 --yes");

    for (workspace, count) in [(&three, 3), (&hundred, 100), (&thousand, 1000)] {
        for id in 1..=count {
            workspace.problem(id, "", &format!("{ECHO} // {id}"));
            ["a", "b", "c"].iter().for_each(|name| workspace.case(id, name, "1\n", "1\n"));
        }
        run(workspace, "boj judge");
    }
    let builds = || {
        let paths =
            walkdir::WalkDir::new(thousand.root.join("target/boj/builds")).sort_by_file_name();
        Vec::from_iter(
            paths.into_iter().map(|e| e.unwrap().path().metadata().unwrap().modified().unwrap()),
        )
    };
    let before = builds();
    for (line, rounds, target) in
        [("boj judge 2", 101, Target::AtMost(1.2)), ("just judge 2", 11, Target::None)]
    {
        let times = race(rounds, || run(&thousand, line), || run(&three, line));
        report(&format!("`{line}` among 1,000, against among 3"), times, "ms", target);
    }
    let all = || run(&thousand, "boj judge");
    let times = race(7, all, || run(&hundred, "boj judge"));
    report("`boj judge` of 1,000, against of 100", times, "ms", Target::AtMost(11.0));
    let times = race(3, || run(&thousand, "just test"), all);
    report("`just test` of 1,000, against `boj judge`", times, "ms", Target::None);
    assert!(builds() == before, "an unchanged problem was compiled");
}
