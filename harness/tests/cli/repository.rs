//! Rules of the repository itself.

use std::fs;

use crate::support::{Workspace, files_under, repository};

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
