//! `bundle`: the user's library inside a solver's own file.

use crate::support::Workspace;

const MAIN: &str = "crates/boj-1000/src/main.rs";
const LIBRARY: [(&str, &str); 9] = [
    (
        "lib.rs",
        "//! Root docs.\n#![deny(missing_docs)]\n#[macro_use]\nmod macros;\npub mod graph;\nmod math;\npub mod text;\npub mod unused;\n\
        pub use math::{gcd, Double};\npub use unused::*;\npub mod prelude {\n    pub use crate::{graph::paths::*, math::Double};\n}\n",
    ),
    (
        "macros.rs",
        "macro_rules! one { () => { 1 }; }\n/// Macro docs.\n#[macro_export]\nmacro_rules! gcd_of {\n    \
        ($a:expr) => { $a };\n    ($a:expr, $($b:expr),+) => { $crate::gcd($a, gcd_of!($($b),+)) };\n}\n",
    ),
    (
        "math.rs",
        "/** Block docs. */\npub fn gcd(a: u32, b: u32) -> u32 { if b == 0 { a } else { gcd(b, a % b) } }\n\
        pub trait Double { fn double(self) -> u32; }\nimpl Double for u32 { fn double(self) -> u32 { self * 2 } }\n\
        #[cfg(test)]\nmod tests {\n    #[test]\n    fn gcd_works() { assert_eq!(crate::gcd(4, 6), 2); }\n}\n",
    ),
    ("graph/mod.rs", "pub mod flow;\nmod more;\npub mod paths;\npub struct Graph(pub u32);\n"),
    (
        "graph/paths.rs",
        "use super::Graph;\npub fn length(graph: Graph) -> u32 { graph.size() + one!() + crate::math::gcd(2, 2) }\n",
    ),
    ("graph/more.rs", "impl super::Graph { pub fn size(&self) -> u32 { self.0 } }\n"),
    ("graph/flow.rs", "pub fn max_flow() {}\n"),
    (
        "text.rs",
        "// crate::unused stays\npub const TEXT: &str = \"crate::unused::never\n/// no doc  \n\n\nend\";\n",
    ),
    ("unused.rs", "pub fn never() {}\n"),
];

fn with_library(source: &str, answer: &str) -> Workspace {
    let workspace = Workspace::with("", "", "", answer);
    workspace.boj(&["bundle"]).exits(0).says("created an empty library");
    LIBRARY
        .iter()
        .for_each(|(name, code)| workspace.write(&format!("crates/lib/src/{name}"), code));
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
        workspace.boj(&["judge"]).exits(1).says("CE").says("boj bundle 1000");
        workspace.boj(&["bundle", "1000"]).exits(0);
        let bundled = workspace.read(MAIN);
        assert!(bundled.contains(has), "{bundled}");
        for text in [lacks, "docs", "gcd_works", "fn never"] {
            assert!(!bundled.contains(text), "{text} is in {bundled}");
        }
        workspace.boj(&["judge", "1000"]).exits(0).never_says("warning");
    }
}

#[test]
fn the_users_own_bytes_and_edits_are_safe() {
    let source = "\u{feff}fn main() {\r\n    println!(\"{}\",  lib::gcd(4, 6));\r\n}";
    let workspace = with_library(source, "2");
    workspace.boj(&["bundle"]).exits(0).says("1 file changed");
    let bundled = workspace.read(MAIN);
    assert!(bundled.starts_with(source) && !bundled.replace("\r\n", "").contains('\n'));
    workspace.boj(&["bundle"]).exits(0).says("0 files changed");

    workspace.edit(MAIN, "a % b", "a % b + 0");
    workspace.boj(&["bundle"]).exits(2).says("edited by hand");
    assert!(workspace.read(MAIN).contains("+ 0"));
    workspace.boj(&["bundle", "--force"]).exits(0);
    assert_eq!(workspace.read(MAIN), bundled);
    workspace.edit(MAIN, "lib::gcd(4, 6)", "2");
    workspace.boj(&["bundle"]).exits(0).says("removed the block");
    assert_eq!(workspace.read(MAIN), source.replace("lib::gcd(4, 6)", "2"));
}

#[test]
fn a_stale_block_is_named_and_judged_as_it_is() {
    let workspace = with_library("fn main() { println!(\"{}\", lib::gcd(4, 6)) }", "2");
    workspace.boj(&["bundle"]).exits(0);
    workspace.edit("crates/lib/src/unused.rs", "{}", "{ }");
    workspace.boj(&["test", "1000"]).exits(0).never_says("older");
    workspace.edit("crates/lib/src/math.rs", "{ a }", "{ a + 1 }");
    for command in [&["judge"][..], &["submit", "1000", "--print"], &["test", "1000"]] {
        workspace.boj(command).exits(0).says("older than the library");
    }
    workspace.boj(&["bundle"]).exits(0);
    workspace.boj(&["test", "1000"]).exits(1).says("WA");
    workspace.boj(&["list"]).exits(0).never_says("lib");
    workspace.boj(&["remove", "crates/lib", "--yes"]).exits(2);
}

#[test]
fn a_library_that_cannot_be_bundled_changes_no_file() {
    let workspace = with_library("fn main() { lib::gcd(4, 6); lib::typo::f(); }", "");
    let refused = |cause: &str| {
        let before = workspace.files();
        workspace.boj(&["bundle"]).exits(2).says(cause);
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
    let test = || {
        crate::support::Output::of(
            workspace.command(crate::support::BOJ).arg("test").env_remove("CARGO_TARGET_DIR"),
            "",
        )
    };
    workspace.edit("crates/lib/src/lib.rs", "#![deny(missing_docs)]", "");
    test().exits(0).says("the tests of crates/lib passed");
    test().exits(0).never_says("crates/lib");
    workspace.edit("crates/lib/src/math.rs", "{ a }", "{ a + 1 }");
    test().exits(1).says("gcd_works");
}
