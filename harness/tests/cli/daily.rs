//! The daily round: problems that are not started, the current folder, warnings and recipes.

use crate::support::{BOJ, ECHO, Output, Workspace};

#[test]
fn a_template_is_not_started_and_never_submitted() {
    for own_template in [false, true] {
        let workspace = Workspace::new();
        if own_template {
            workspace.write("template.rs", "fn main() {\n    println!(\"0\");\n}\n");
        }
        workspace.boj(&["new", "1"]).exits(0);
        workspace.edit("crates/boj-1/src/main.rs", "\n", "\r\n");
        workspace.edit("crates/boj-1/Cargo.toml", "boj]", "boj]\nspecial-judge = true");
        workspace.case(1, "a", "0\n", "5\n");
        for command in ["test", "judge"] {
            workspace.boj(&[command]).exits(0).says("1 not started (1)");
        }
        assert!(!workspace.has("harness/snapshots/1.snap"));
        assert_eq!(
            workspace
                .boj(&["submit", "1", "--print", "--force"])
                .exits(1)
                .says("still the template")
                .stdout,
            ""
        );
    }
}

#[test]
fn inside_a_problem_no_id_is_needed() {
    let workspace = Workspace::with("", ECHO, "1\n", "1\n");
    for (folder, name) in [("crates/boj-1000/src", "b"), ("cases/1000", "c")] {
        let boj = |args: &[&str]| {
            Output::of(
                workspace.command(BOJ).current_dir(workspace.root.join(folder)).args(args),
                "2\n",
            )
        };
        assert_eq!(boj(&["run"]).exits(0).stdout, "2\n");
        boj(&["case", name]).exits(0);
        boj(&["submit", "--print"]).exits(0);
        boj(&["test", "."]).exits(0);
        assert!(workspace.has(&format!("cases/1000/{name}.in")));
    }
    workspace.boj(&["run"]).exits(2).says("no problem was named");
}

#[test]
fn a_crate_with_no_edition_earns_a_warning() {
    let workspace = Workspace::with("", ECHO, "", "");
    workspace.edit("crates/boj-1000/Cargo.toml", "edition.workspace = true", "");
    workspace.boj(&["judge"]).exits(0).says("Cargo uses 2015");
}

#[test]
#[ignore = "needs Clippy"]
fn submit_names_what_is_newer_than_the_rust_version() {
    let workspace = Workspace::with("", "println!(\"{}\", 4_u32.isqrt());", "", "2\n");
    workspace.edit("crates/boj-1000/Cargo.toml", "[package]", "[package]\nrust-version = \"1.73\"");
    workspace
        .boj(&["submit", "1000", "--print"])
        .exits(0)
        .says("main.rs:2: `isqrt()` needs Rust 1.84");
}

#[test]
#[ignore = "needs rustfmt and Clippy"]
fn cargo_accepts_all_that_boj_writes_in_a_new_and_in_an_old_workspace() {
    for workspace in [Workspace::new(), Workspace::release_1()] {
        _ = std::fs::remove_dir_all(workspace.root.join("crates/boj-1003"));
        for line in ["new 1 --checker", "new 2 --interactor", "stress 1 --init", "bundle"] {
            workspace.boj(&Vec::from_iter(line.split(' '))).exits(0);
        }
        workspace.write("crates/lib/src/lib.rs", "pub fn unused() {}\n\n#[macro_export]\nmacro_rules! one {\n    () => {\n        1\n    };\n}\n");
        workspace.write(
            "crates/boj-2/src/main.rs",
            "fn main() {\n    take(lib::one!());\n}\n\nfn take(_: u8) {}\n",
        );
        workspace.boj(&["bundle"]).exits(0).says("1 file changed");
        for args in [&["fmt", "--all", "--check"][..], &["clippy", "--offline", "--", "-Dwarnings"]]
        {
            let mut cargo = workspace.command(env!("CARGO"));
            Output::of(cargo.args(args).env_remove("CARGO_TARGET_DIR"), "").exits(0);
        }
    }
}

#[test]
#[ignore = "needs just"]
fn a_recipe_passes_its_arguments_on_unchanged() {
    let workspace = Workspace::with("", ECHO, "1\n", "2\n");
    let title = "\"두 수\" 'A+B' $HOME %PATH% & \\";
    workspace.just(&["new", "1", "--title", title]).exits(0);
    workspace.just(&["list"]).exits(0).says(title);
    workspace.just(&["test"]).exits(1).says("WA").says("repeat: just judge 1000 --case a");
    workspace.just(&["judge", "--help"]).exits(0).says("--watch");
    workspace.just(&["judge", "7"]).exits(2);
}
