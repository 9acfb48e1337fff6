//! `bundle`: the user's library inside a solver's own file.

use crate::support::{MAIN, Workspace, files_under, repository};

fn with_library(source: &str, answer: &str) -> Workspace {
    let workspace = Workspace::with("", "", "", answer);
    workspace.boj("bundle").exits(0).says("created an empty library");
    for (name, code) in files_under(&repository().join("harness/tests/fixtures/library")) {
        workspace.write(&format!("crates/lib/src/{}", name.display()), code);
    }
    workspace.write(MAIN, source);
    workspace
}

#[test]
fn a_solver_gets_what_it_uses_and_no_more() {
    let workspace = with_library("", "");
    for (code, answer, has, lacks) in [
        ("println!(\"{}\", lib::gcd(4, 6));", "2", "fn gcd", "Graph"),
        (
            "use crate::lib::{graph::{self, paths::length as len}}; println!(\"{}\", len(graph::Graph(4)));",
            "7",
            "fn size",
            "max_flow",
        ),
        ("use lib::prelude::*; println!(\"{}\", 4.double());", "8", "trait Double", "TEXT"),
        (
            "use lib::gcd_of; println!(\"{}\", gcd_of!(8, 12) + lib::gcd_of!(9, 6, 3));",
            "7",
            "$crate::lib::gcd",
            "Graph",
        ),
        (
            "print!(\"{:?}\", lib::text::TEXT);",
            "\"crate::unused::never\\n/// no doc  \\n\\n\\nend\"",
            "// crate::unused stays",
            "fn gcd",
        ),
    ] {
        workspace.write(MAIN, format!("fn main() {{ {code} }} // lib::unused::never()\n"));
        workspace.write("cases/1000/a.out", answer);
        workspace.boj("judge").exits(1).says("CE").says("boj bundle 1000");
        workspace.boj("bundle 1000").exits(0);
        let bundled = workspace.read(MAIN);
        assert!(bundled.contains(has), "{bundled}");
        for text in [lacks, "docs", "gcd_works", "fn never"] {
            assert!(!bundled.contains(text), "{text} is in {bundled}");
        }
        workspace.boj("judge 1000").exits(0).never_says("warning");
    }
}

#[test]
fn the_users_own_bytes_and_edits_are_safe() {
    let source = "\u{feff}fn main() {\r\n    println!(\"{}\",  lib::gcd(4, 6));\r\n}";
    let workspace = with_library(source, "2");
    workspace.boj("bundle").exits(0).says("1 file changed");
    let bundled = workspace.read(MAIN);
    assert!(bundled.starts_with(source) && !bundled.replace("\r\n", "").contains('\n'));
    workspace.boj("bundle").exits(0).says("0 files changed");

    workspace.edit(MAIN, "a % b", "a % b + 0");
    workspace.boj("bundle").exits(2).says("edited by hand");
    assert!(workspace.read(MAIN).contains("+ 0"));
    workspace.boj("bundle --force").exits(0);
    assert_eq!(workspace.read(MAIN), bundled);
    workspace.edit(MAIN, "lib::gcd(4, 6)", "2");
    workspace.boj("bundle").exits(0).says("removed the block");
    assert_eq!(workspace.read(MAIN), source.replace("lib::gcd(4, 6)", "2"));
}

#[test]
fn test_leaves_an_older_block_alone_and_a_command_for_one_problem_updates_it() {
    let workspace = with_library("fn main() { println!(\"{}\", lib::gcd(4, 6)) }", "2");
    workspace.boj("bundle").exits(0);
    workspace.edit("crates/lib/src/unused.rs", "{}", "{ }");
    workspace.boj("test 1000").exits(0).never_says("library has changed");
    workspace.edit("crates/lib/src/math.rs", "{ a }", "{ a + 1 }");
    let before = workspace.files();
    for command in ["judge", "test 1000"] {
        let said = workspace.boj(command).exits(0).all();
        assert_eq!(said.matches("library has changed").count(), 1, "{said}");
    }
    assert_eq!(workspace.files(), before);
    workspace.boj("judge 1000").exits(1).says("bundled crates/boj-1000/src/main.rs").says("WA");
    workspace.boj("list").exits(0).never_says("lib");
    workspace.boj("remove crates/lib --yes").exits(2);
}

#[test]
fn each_command_for_one_problem_brings_the_block_up_to_date_and_keeps_its_output_clean() {
    let source = "fn main() { println!(\"{}\", lib::gcd(4, 6)) }\n";
    let workspace = with_library(source, "2");
    for (line, code) in
        [("judge 1000 --json", 0), ("run 1000", 0), ("stress 1000", 2), ("submit 1000 --print", 0)]
    {
        workspace.write(MAIN, source);
        let output = workspace.boj(line).exits(code);
        assert!(output.stderr.contains("bundled") && !output.stdout.contains("bundled"), "{line}");
        assert!(
            workspace.read(MAIN).starts_with(source) && workspace.read(MAIN).contains("fn gcd")
        );
        workspace.boj(line).exits(code).never_says("bundled");
    }
}

#[test]
fn no_command_replaces_an_edited_block_or_breaks_a_file_that_compiled() {
    let workspace = with_library("fn main() { println!(\"{}\", lib::gcd(4, 6)) }\n", "2");
    workspace.boj("bundle").exits(0);
    let solved = workspace.read(MAIN);
    workspace.write("crates/lib/src/lib.rs", "pub fn gcd(a: u8) -> u8 { a }");
    workspace.boj("judge 1000").exits(0).says("was not changed");
    workspace.boj("bundle").exits(2);
    assert_eq!(workspace.read(MAIN), solved);

    workspace.write("crates/lib/src/lib.rs", "pub fn gcd(_: u8, _: u8) -> u8 { 2 }");
    let edited = solved.replace("a % b", "a % b + 0");
    workspace.write(MAIN, &edited);
    workspace.boj("submit 1000 --print").exits(0).says("edited by hand");
    assert_eq!(workspace.read(MAIN), edited);
}

#[test]
#[cfg(unix)]
fn a_save_while_the_block_is_checked_is_not_lost() {
    let workspace = with_library("fn main() { lib::gcd(4, 6); }\n", "");
    let path = workspace.root.join(MAIN);
    let save =
        format!("case \"$*\" in *--edition*) echo 'fn main() {{}} // saved' > {path:?};; esac");
    workspace.script("saving", &format!("{save}\nexec rustc \"$@\""));
    workspace.boj("judge 1000 --rustc ./saving").exits(0).says("was not changed");
    assert_eq!(workspace.read(MAIN), "fn main() {} // saved\n");
}

#[test]
fn a_template_that_uses_the_library_compiles_at_once_and_stays_not_started() {
    let workspace = with_library("fn main() {}", "");
    workspace.write("template.rs", "fn main() { lib::gcd(4, 6); }\n");
    workspace.boj("new 1001").exits(0);
    workspace
        .command("rustc")
        .words("--edition 2021 --emit metadata crates/boj-1001/src/main.rs")
        .exits(0);
    workspace.edit("crates/lib/src/math.rs", "{ a }", "{ a + 0 }");
    workspace.boj("bundle").exits(0);
    workspace.boj("submit 1001 --print").exits(1).says("not started");
}

#[test]
fn a_library_that_cannot_be_bundled_changes_no_file() {
    let workspace = with_library("fn main() { lib::gcd(4, 6); lib::typo::f(); }", "");
    let refused = |cause: &str| {
        let before = workspace.files();
        workspace.boj("bundle").exits(2).says(cause);
        assert_eq!(workspace.files(), before);
    };
    refused("it uses lib::typo");
    workspace.write("crates/lib/src/unused.rs", "\nfn f() { let = ; }");
    refused("crates/lib/src/unused.rs does not parse: line 2");
    workspace.delete("crates/lib/src/unused.rs");
    refused("unused.rs does not exist");
    workspace.edit("crates/lib/Cargo.toml", "[lints]", "[dependencies]\nitoa = \"1\"\n[lints]");
    refused("depends on itoa");
}

#[test]
#[cfg(unix)]
fn test_runs_the_librarys_own_tests() {
    let workspace = with_library("fn main() {}", "");
    let test = || workspace.boj("test");
    workspace.edit("crates/lib/src/lib.rs", "#![deny(missing_docs)]", "");
    test().exits(0).says("the tests of crates/lib passed");
    workspace.edit("crates/lib/src/math.rs", "{ a }", "{ a + 1 }");
    test().exits(1).says("gcd_works");
}

/// Bundles this library into this solver, which must then print `answer`.
fn assert_prints(workspace: &Workspace, library: &str, solver: &str, answer: &str) -> String {
    workspace.write("crates/lib/src/lib.rs", library);
    workspace.write(MAIN, solver);
    let said = workspace.boj("bundle").exits(0).all();
    let output = workspace.boj("run 1000").exits(0).stdout;
    assert_eq!(output, answer, "{}", workspace.read(MAIN));
    said
}

#[test]
fn bundled_code_means_what_it_means_under_cargo() {
    let workspace = with_library("", "");
    workspace.edit(
        "crates/lib/Cargo.toml",
        "[lints]",
        "[features]\ndefault = ['a']\na = ['b']\nb = []\nc = []\n[lints]",
    );
    let library = r#"use std::fmt::Write;
        pub mod early { pub fn f() { print!("a"); } }
        #[macro_use] mod loud { #[macro_export] macro_rules! print { ($text:expr) => { std::print!("{}!", $text) } } }
        pub mod late { use super::*; pub fn f() { let mut s = String::new(); write!(s, "b").unwrap(); print!(s); } }
        #[cfg(feature = "c")] mod absent;
        pub fn features() -> u8 { let mut n = 1; #[cfg(test)] { n = 9; } n += cfg!(feature = "b") as u8; n }
        #[cfg(debug_assertions)] #[macro_export] macro_rules! mode { () => { "debug" } }
        #[cfg(not(debug_assertions))] #[macro_export] macro_rules! mode { () => { crate::own() } }
        pub fn list() -> Vec<u8> { vec![3] }
        pub fn own() -> &'static str { "library" }
        pub struct S; impl S { pub(crate) fn name(&self) -> u8 { 0 } }"#;
    let solver = r#"macro_rules! vec { ($n:expr) => { Vec::new() } }
        fn own() -> &'static str { "own" }
        trait Name { fn name(&self) -> u8 { 4 } } impl Name for lib::S {}
        fn main() { lib::early::f(); lib::late::f();
            print!("{} {} {:?} {}", lib::features(), lib::mode!(), lib::list(), lib::S.name()); }"#;
    let said = assert_prints(&workspace, library, solver, "ab!2 own [3] 4");
    assert!(!said.contains("whole library"));
}

#[test]
fn the_compiler_has_the_last_word_and_is_asked_once() {
    let workspace = with_library("", "");
    let library = "#[macro_export] macro_rules! call { ($m:ident) => { $crate::$m::f() } }
        pub mod a { pub fn f() -> u8 { 1 } } pub mod b { pub fn g() {} }";
    let said =
        assert_prints(&workspace, library, "fn main() { print!(\"{}\", lib::call!(a)) }", "1");
    assert!(said.contains("with the whole library"), "{said}");
    workspace.boj("judge").exits(1).says("WA").never_says("library has changed");
    #[cfg(unix)]
    {
        workspace.script("noting", "echo \"$1\" >> calls; exec rustc \"$@\"");
        for _ in 0..2 {
            workspace.write("calls", "");
            workspace.boj("bundle").env("BOJ_RUSTC", "./noting").exits(0);
        }
        assert_eq!(workspace.read("calls"), "-vV\n");
    }

    workspace.write(MAIN, "fn main() { let x: u8 = lib::b::g(");
    workspace.boj("bundle").exits(0).says("1 file changed").never_says("whole");
    workspace.boj("bundle").exits(0).says("0 files changed");
    workspace.edit("crates/lib/src/lib.rs", "g() {}", "g() { 1 }");
    workspace.boj("bundle").exits(2).says("does not compile as a block");
}

#[test]
fn a_clash_and_deep_nesting_are_refused_by_name() {
    let workspace = with_library("macro_rules! m { () => { 2 } } fn main() { lib::f(); }", "");
    let deep = |start: &str, end: &str| {
        format!("pub fn f() {{ let _: {}x{}; }}", start.repeat(20_000), end.repeat(20_000))
    };
    for (library, cause) in [
        ("mod a { macro_rules! m { () => { 1 } } pub(crate) use m; } use a::m; pub fn f() { m!(); }".into(), "`m!`"),
        ("pub fn f() { module_path!(); }".into(), "module_path!"),
        (deep("!", "").replace(':', " ="), "nested too deep"),
        (deep("A<u8, ", ">"), "nested too deep"),
        (deep("(", ")"), "nested too deep"),
        (deep("if a {} else ", "").replace(':', " ="), "nested too deep"),
        // This one is just inside the limit.
        (format!("type T = {}u8{}; mod missing;", "A<".repeat(1650), ">".repeat(1650)), "missing.rs"),
        (format!("const T: u8 = {}1; mod missing;", "return ".repeat(4900)), "missing.rs"),
    ] {
        workspace.write("crates/lib/src/lib.rs", library);
        workspace.boj("bundle").exits(2).says(cause);
    }
}

#[test]
fn code_outside_the_block_survives_force() {
    let workspace = with_library("fn main() { lib::gcd(4, 6); }\n", "");
    workspace.boj("bundle").exits(0);
    let bundled = workspace.read(MAIN);
    let end = "// boj bundle: end.\n";
    for (text, code) in [
        (format!("{}fn mine() {{}}\n/*\n{bundled}*/", bundled.replace("a % b", "a % b + 0")), 0),
        (format!("{bundled}fn mine() {{}}\n{end}"), 0),
        (format!("{}fn mine() {{}}\n{end}", bundled.replace(end, "")), 2),
        (format!("{}fn mine() {{}}\n{bundled}", bundled.replace(end, "")), 2),
    ] {
        workspace.write(MAIN, text);
        workspace.boj("bundle --force").exits(code);
        assert!(workspace.read(MAIN).contains("fn mine"));
    }
}

#[test]
fn a_block_of_release_2_is_neither_edited_nor_out_of_date() {
    let stored = include_str!("../fixtures/release-2/main.rs.stored");
    let workspace = with_library(stored, "6");
    workspace.write("crates/lib/src/lib.rs", include_str!("../fixtures/release-2/lib.rs.stored"));
    workspace.boj("judge").exits(0).never_says("library");
    workspace.edit("crates/lib/src/lib.rs", "a + b", "b + a");
    workspace.boj("bundle").exits(0).says("1 file changed");
}
