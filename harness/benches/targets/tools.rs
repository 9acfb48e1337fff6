//! `stress` and `bundle`.

use std::cell::Cell;
use std::fs::{self, File};
use std::process::{Command, Stdio};
use std::thread;

use crate::measure::{Target, race, report};
use crate::scale::filled;
use crate::support::{Workspace, files_under, source_path};
use crate::{IDLE, compile, run};

const RUNS: usize = 2000;

pub fn stress() {
    let workspace = Workspace::new();
    workspace.problem(1, "", IDLE);
    workspace.program(1, "brute", &format!("{IDLE} // the brute force"));
    workspace.generator(
        1,
        "let n = choose.len(1, 10); print_line!(n); print_line!(choose.list(n, 1, 99));",
    );
    run(&workspace, "boj stress 1 --runs 1");
    workspace.write("input", "1 10\n");
    let builds = workspace.root.join("target/boj/builds/1");
    let names =
        files_under(&builds).into_keys().filter(|name| name.to_string_lossy().contains(".Judge."));
    let programs = Vec::from_iter(names.map(|name| builds.join(name)));
    assert_eq!(programs.len(), 3);

    let cores = thread::available_parallelism().map_or(1, usize::from);
    let start = || {
        for program in programs.iter().cycle().take(3 * RUNS / cores) {
            let mut command = Command::new(program);
            command.env_clear().stdin(File::open(workspace.root.join("input")).unwrap());
            assert!(
                command.stdout(Stdio::null()).stderr(Stdio::null()).status().unwrap().success()
            );
        }
    };
    let only_start = || thread::scope(|scope| (0..cores).for_each(|_| _ = scope.spawn(start)));
    let times =
        race(7, || run(&workspace, &format!("boj stress 1 --seed 1 --runs {RUNS}")), only_start);
    let rates = times.map(|milliseconds| RUNS as f64 * 1000.0 / milliseconds);
    report(
        "stress, against only starting its three programs",
        rates,
        "runs a second",
        Target::AtLeast(0.75),
    );
}

/// Twenty modules of a hundred lines. Each uses the one before it, in chains of three.
fn add_library(workspace: &Workspace) {
    workspace.boj(&["bundle"]).exits(0);
    let root: String = (0..20).map(|module| format!("pub mod m{module};\n")).collect();
    workspace.write("crates/lib/src/lib.rs", root);
    for module in 0..20 {
        let call =
            if module % 3 == 0 { "x".to_owned() } else { format!("crate::m{}::f0(x)", module - 1) };
        let function = |number| {
            format!(
                "/// Mixes.\npub fn f{number}(x: usize) -> usize {{\n    (0..x).fold({call}, |sum, y| sum ^ y)\n}}\n\n"
            )
        };
        workspace.write(
            &format!("crates/lib/src/m{module}.rs"),
            (0..20).map(function).collect::<String>(),
        );
    }
}

pub fn bundle() {
    const MAIN: &str = r#"println!("{}", lib::m2::f0(std::env::args().count()));"#;
    let [one, hundred, thousand] = [1, 100, 1000].map(|count| filled(count, MAIN));
    [&one, &hundred, &thousand].into_iter().for_each(add_library);
    let edits = Cell::new(0);
    // Each round edits the library, so that every block must be written again.
    let edit_and_bundle = |workspace: &Workspace| {
        let path = workspace.root.join("crates/lib/src/m2.rs");
        let code = fs::read_to_string(&path).unwrap();
        fs::write(path, format!("{code}const C{}: u8 = 0;\n", edits.replace(edits.get() + 1)))
            .unwrap();
        run(workspace, "boj bundle");
    };
    let times = race(21, || edit_and_bundle(&one), || compile(&one, 1, "main"));
    assert!(one.read(&source_path(1, "main")).contains("pub mod m0"));
    report("bundling one solver, against compiling it", times, "ms", Target::AtMost(0.2));
    let times = race(5, || edit_and_bundle(&thousand), || edit_and_bundle(&hundred));
    report("bundling 1,000 solvers, against 100", times, "ms", Target::AtMost(11.0));
}
