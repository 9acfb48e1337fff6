//! Rules of the repository itself.

use std::fs;

use crate::support::{ECHO, Workspace, files_under, repository};

/// Each folder may use only those before it.
const STAGES: [&str; 11] = [
    "util",
    "workspace",
    "run",
    "build",
    "judge",
    "import",
    "stress",
    "snapshot",
    "submit",
    "report",
    "commands",
];

#[test]
fn a_stage_uses_only_earlier_ones_and_only_commands_prints() {
    for (index, stage) in STAGES.iter().enumerate() {
        for (path, code) in files_under(&repository().join("harness/src").join(stage)) {
            let code = String::from_utf8(code).unwrap();
            let later = STAGES[index + 1..].iter().map(|later| format!("crate::{later}"));
            let printing = ["println!(", "io::stdout()", "anstream::stdout"].map(String::from);
            for text in later.chain(printing.into_iter().filter(|_| *stage != "commands")) {
                assert!(!code.contains(&text), "{stage}/{} has {text}", path.display());
            }
        }
    }
}

#[test]
fn init_writes_the_recipes_and_lints_that_a_clone_has() {
    let workspace = Workspace::new();
    let ours =
        |name: &str| fs::read_to_string(repository().join(name)).unwrap().replace("\r\n", "\n");
    let recipes = workspace.read("justfile");
    assert!(
        ours("justfile")
            .replace("{{ boj }}", "boj")
            .contains(&recipes[recipes.find("_list").unwrap()..])
    );
    let [theirs, ours] = [workspace.read("Cargo.toml"), ours("Cargo.toml")]
        .map(|text| text.parse::<toml_edit::DocumentMut>().unwrap());
    for key in ["resolver", "package"] {
        assert_eq!(theirs["workspace"][key].to_string(), ours["workspace"][key].to_string());
    }
    let lints =
        |document: &toml_edit::DocumentMut| document["workspace"]["lints"]["clippy"].to_string();
    assert_eq!(lints(&theirs), lints(&ours));
}

/// Runs each `boj` line of a README's shell blocks, on a made-up page and a made-up testcase.ac.
#[test]
fn the_walk_through_of_each_readme_works() {
    let page = include_str!("../fixtures/page.html").replace("91234", "9465");
    let echo = format!("fn main() {{ {ECHO} }}");
    for name in ["README.md", "README.ko.md"] {
        let mut workspace = Workspace::new();
        workspace.root = workspace.outside.path().to_owned();
        workspace.write("9465.html", &page);
        workspace.write("testcase-ac/testcase/boj/9465/correct.rs", &echo);
        workspace.write("testcase-ac/testcase/boj/9465/testcase_1.txt", "1\n");
        let readme = fs::read_to_string(repository().join(name)).unwrap();
        let blocks = readme.split("```sh").skip(1).flat_map(|block| block.split("```").next());
        let mut last = String::new();
        for line in blocks.flat_map(str::lines).flat_map(|line| line.split('#').next()) {
            match Vec::from_iter(line.split_whitespace())[..] {
                ["cd", folder] => workspace.root.push(folder),
                // A test must not replace what is on the clipboard.
                ["boj", "submit", id] => {
                    last = workspace.boj(&["submit", id, "--print"]).exits(0).stdout
                }
                ["boj", command, ref rest @ ..] => {
                    workspace.boj(&[&[command], rest].concat()).exits(0);
                    if command == "import" {
                        workspace.write("crates/boj-9465/src/main.rs", &echo);
                    }
                }
                _ => {}
            }
        }
        assert!(last == echo && workspace.has("harness/snapshots/9465.snap"), "{name}");
    }
}
