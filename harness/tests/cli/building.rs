//! Compiling as the judge does, and the cache.

use crate::support::{ECHO, Workspace};

#[test]
fn what_only_cargo_can_build_fails_its_own_problem() {
    let workspace = Workspace::with("", ECHO, "1\n", "1\n");
    let outside = workspace.root.join("Cargo.toml");
    for (id, main, reason) in [
        (1, "let x: u8 = \"\";".to_owned(), "crates/boj-1/src/main.rs:2:"),
        (2, "} mod helper; fn other() {".to_owned(), "file not found for module"),
        (3, "use itertools::Itertools;".to_owned(), "itertools"),
        (4, format!("include_str!({outside:?});"), "it reads the file"),
        (5, "env!(\"PATH\");".to_owned(), "the environment variable PATH"),
        (6, "env!(\"BOJ_LANG\");".to_owned(), "BOJ_LANG"),
    ] {
        workspace.problem(id, "", &main);
        workspace.write(&format!("crates/boj-{id}/src/helper.rs"), "");
        workspace.case(id, "a", "", "");
        workspace.boj("judge").arg(id.to_string()).exits(1).says("CE").says(reason);
    }
    workspace.boj("judge").exits(1).says("1 of 7 solvers passed");
}

#[test]
fn the_crates_edition_is_used() {
    let workspace = Workspace::with("", "let async = 1; println!(\"{}\", async);", "", "1\n");
    workspace.boj("judge").exits(1).says("CE");
    workspace.edit("crates/boj-1000/Cargo.toml", "edition.workspace = true", "edition = \"2015\"");
    workspace.boj("judge").exits(0);
}

#[test]
fn the_build_does_not_see_our_environment() {
    let main = r#"println!("{:?} {:?}", option_env!("NOT_SET"), option_env!("BOJ_LANG"));"#;
    Workspace::with("", main, "", "None None\n").boj("judge").exits(0);
}

#[test]
fn one_problem_shows_the_compilers_warnings_and_standard_error() {
    let workspace = Workspace::with("", "let unused = 1; eprintln!(\"a remark\");", "", "");
    workspace.problem(1, "", ECHO);
    workspace.case(1, "a", "", "");
    workspace.boj("judge").exits(0).never_says("unused").never_says("a remark");
    workspace
        .boj("judge 1000")
        .exits(0)
        .says("unused variable")
        .says("src/main.rs:2:")
        .says("a remark");
}

#[test]
fn a_missing_or_false_compiler_is_not_a_compile_error() {
    let workspace = Workspace::with("", ECHO, "", "");
    workspace.boj("judge --rustc no/such").exits(2).says("no/such");
    #[cfg(unix)]
    workspace.boj("judge --rustc false").exits(2).says("does not work as rustc");
}

#[test]
fn every_solver_is_judged_and_the_brute_force_only_when_named() {
    let workspace = Workspace::with("", ECHO, "1\n", "1\n");
    workspace.program(1000, "second", ECHO);
    workspace.program(1000, "brute", "panic!();");
    workspace.program(1000, "generate", "panic!();");
    workspace.boj("judge").exits(0).says("2 solvers passed");
    workspace.boj("judge --solver brute").exits(1).says("RE");
    workspace.boj("judge --solver x").exits(2).says("it has main, brute, second");
    workspace.write("crates/boj-1000/src/bin/fast.rs", "");
    workspace.boj("judge").exits(2).says("src/bin/fast.rs is not named 1000-<solver>.rs");
}

#[test]
fn a_crate_with_no_edition_earns_a_warning() {
    let workspace = Workspace::with("", ECHO, "", "");
    workspace.edit("crates/boj-1000/Cargo.toml", "edition.workspace = true", "");
    workspace.boj("judge").exits(0).says("Cargo uses 2015");
}

#[test]
#[cfg(unix)]
fn a_linker_that_fails_by_itself_is_not_a_compile_error() {
    let workspace = Workspace::with("", ECHO, "", "");
    workspace.script("wrapper", "exec rustc -Clinker=false \"$@\"");
    workspace.boj("judge --rustc ./wrapper").exits(2).says("ERROR").never_says("CE");
    workspace.program(1000, "main", "extern \"C\" { fn no_such(); } unsafe { no_such() }");
    workspace.boj("judge").exits(1).says("CE");
}

#[test]
#[cfg(unix)]
fn the_compiler_runs_only_when_the_source_or_a_shims_choice_changed() {
    let workspace = Workspace::with("", ECHO, "1\n", "1\n").cold();
    let log = workspace.root.join("log");
    workspace.script("shim", "case $1 in -vV) rustc -vV; exec cat choice;; --edition*) echo >> log;; esac\nexec rustc \"$@\"");
    let compiles = || {
        std::fs::write(&log, "").unwrap();
        workspace.boj("judge --rustc ./shim").exits(0);
        std::fs::read(&log).unwrap().len()
    };
    workspace.write("choice", "old");
    assert_eq!([compiles(), compiles()], [1, 0]);
    workspace.program(1000, "main", ECHO);
    assert_eq!(compiles(), 0);
    workspace.program(1000, "main", &format!("{ECHO} // edited"));
    assert_eq!(compiles(), 1);
    workspace.write("choice", "new");
    assert_eq!(compiles(), 1);
    assert_eq!(
        std::fs::read_dir(workspace.root.join("target/boj/builds/1000")).unwrap().count(),
        1
    );
}

#[test]
#[cfg(target_os = "linux")]
fn our_additions_to_the_compile_command_do_not_change_what_it_builds() {
    let workspace = Workspace::with("", "", "", "");
    let library = "#![crate_type = \"cdylib\"]\n#[no_mangle] extern \"C\" fn entry() {}";
    workspace.write(crate::support::MAIN, library);
    // The judge's command gives a file named `Main` too, which dies when it starts.
    workspace.boj("judge 1000").exits(1).says("RE").never_says("ERROR");
}
