//! `stress`, `submit` and `bundle`.

use std::fs;

use crate::measure::{Target, race, report};
use crate::support::problems::{SUM, name_the_clone};
use crate::support::validators::with_validator;
use crate::support::{Workspace, eventually};
use crate::{run, shell};

const FOLDER: &str = "../clone/testcase/boj/1";
const PROGRAMS: [(&str, &str); 3] = [
    (
        "validator",
        "registerValidation(argc, argv); inf.readInt(1, 999, \"n\"); inf.readEoln(); inf.readEof();",
    ),
    ("generator", "std::printf(\"%d\\n\", 1 + std::atoi(argv[1]) % 999);"),
    ("correct", "std::puts(\"1\");"),
];

/// Like testlib, it includes much of the standard library and defines many functions.
fn heavy_header() -> String {
    let function = |number: usize| {
        format!(
            "struct Key{number} {{ int id; auto operator<=>(const Key{number}&) const = default; }};
            size_t helper{number}(int id) {{ std::map<Key{number}, std::vector<Key{number}>> all;
                all[{{id}}].push_back({{id}}); return all.size(); }}\n"
        )
    };
    let reads = include_str!("../../tests/fixtures/testlib.h");
    format!("#include <bits/stdc++.h>\n{reads}{}", (0..12).map(function).collect::<String>())
}

pub fn stress() {
    let workspace = Workspace::new().cold();
    // The solver runs once an input is made and the reference has answered it.
    let compared = workspace.outside.path().join("compared");
    workspace.problem(
        1,
        "",
        &format!("std::fs::write({compared:?}, \"\").unwrap(); println!(\"1\");"),
    );
    workspace.write("../clone/third_party/testlib/testlib.h", heavy_header());
    for (name, body) in PROGRAMS {
        workspace.write(&format!("{FOLDER}/{name}.cpp"), program(body));
    }
    run(&workspace, "boj stress 1 --testcase-ac ../clone --runs 1");
    let first_input = |forgotten: &str| {
        fs::remove_dir_all(workspace.root.join(forgotten)).unwrap();
        fs::remove_file(&compared).unwrap();
        let mut boj = workspace.boj("stress 1 --testcase-ac ../clone").spawn();
        eventually(|| compared.exists());
        #[cfg(unix)]
        boj.interrupt();
        _ = boj.child.kill();
    };
    let one_by_one = || {
        let compile = "g++ -std=gnu++23 -I ../clone/third_party/testlib -o program";
        shell(
            &workspace,
            &format!(
                "{compile} {FOLDER}/validator.cpp; {compile} {FOLDER}/generator.cpp; {compile} -O2 {FOLDER}/correct.cpp"
            ),
        );
    };
    let times = race(5, || first_input("target/boj/builds"), one_by_one);
    let what = "a new problem's first compared input, against building its three programs";
    report(what, times, "ms", Target::AtMost(0.6));
    let times = race(3, || first_input("target/boj"), one_by_one);
    report("the same on a workspace's first problem", times, "ms", Target::None);
}

/// A solver that never ends on a large input, from `stress` to the end of its report.
pub fn time_limit() {
    let workspace = Workspace::new().cold();
    let main = "let size = std::io::read_to_string(std::io::stdin()).unwrap().len();
        while size > 500_000 { std::hint::black_box(0); }
        println!(\"1\");";
    workspace.problem(1, "time-limit = 1", main);
    workspace.write("../clone/third_party/testlib/testlib.h", heavy_header());
    let validator =
        "registerValidation(argc, argv); int n = inf.readInt(1, 200000, \"n\"); inf.readEoln();
        inf.readInts(n, 1, 1000000000, \"a\"); inf.readEoln(); inf.readEof();";
    for (name, body) in [("validator", validator), PROGRAMS[2]] {
        workspace.write(&format!("{FOLDER}/{name}.cpp"), program(body));
    }
    let wait = || {
        _ = fs::remove_dir_all(workspace.root.join("cases/1"));
        workspace.boj("stress 1 --testcase-ac ../clone --seed 1").exits(1).says("TLE");
    };
    let times = race(5, wait, || std::thread::sleep(std::time::Duration::from_secs(1)));
    report(
        "`stress` to the end of a TLE's report, against the time limit",
        times,
        "ms",
        Target::AtMost(2.2),
    );
}

/// A `submit` that passes, on a list of up to 200,000 numbers.
pub fn test_set() {
    let workspace = with_validator(
        SUM,
        "int n = inf.readInt(1, 200000, \"n\"); inf.readEoln(); inf.readInts(n, 1, 1000000000, \"a\"); inf.readEoln();",
    );
    name_the_clone(&workspace);
    workspace.case(1000, "sample-1", "1\n1\n", "1\n");
    let submit = || run(&workspace, "boj submit 1000 --print");
    let with_no_set = || {
        workspace.delete("target/boj/test-sets");
        submit();
    };
    let what = "`submit` with a ready test set, against making it too";
    report(what, race(5, submit, with_no_set), "ms", Target::AtMost(0.5));
}

fn program(body: &str) -> String {
    format!("#include \"testlib.h\"\nint main(int argc, char** argv) {{ {body} }}\n")
}

/// Its modules share their names through globs.
fn with_library(modules: usize) -> Workspace {
    let workspace = Workspace::with("", "println!(\"{}\", lib::f0_0(1));", "", "");
    run(&workspace, "boj bundle");
    let declare = |module| format!("pub mod m{module};\npub use m{module}::*;\n");
    workspace.write("crates/lib/src/lib.rs", (0..modules).map(declare).collect::<String>());
    for module in 0..modules {
        let function =
            |number| format!("pub fn f{module}_{number}(x: usize) -> usize {{ (0..x).sum() }}\n");
        let code = format!("use crate::*;\n{}", (0..10).map(function).collect::<String>());
        workspace.write(&format!("crates/lib/src/m{module}.rs"), code);
    }
    workspace
}

pub fn bundle() {
    let [small, large] = [100, 1000].map(with_library);
    let times = race(5, || run(&large, "boj bundle"), || run(&small, "boj bundle"));
    report("`boj bundle` with 1,000 modules, against 100", times, "ms", Target::AtMost(11.0));
}
