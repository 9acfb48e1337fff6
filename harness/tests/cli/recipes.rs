//! What `boj` writes for other tools: recipes, completions, and crates that Cargo must accept.

use crate::support::{ECHO, Workspace};

#[test]
#[ignore = "needs rustfmt and Clippy"]
fn cargo_accepts_all_that_boj_writes_in_a_new_and_in_an_old_workspace() {
    for workspace in [Workspace::new(), Workspace::release_1()] {
        _ = std::fs::remove_dir_all(workspace.root.join("crates/boj-1003"));
        for line in ["new 1 --checker", "new 2 --interactor", "stress 1 --init", "bundle"] {
            workspace.boj(line).exits(0);
        }
        workspace.write("crates/lib/src/lib.rs", "pub fn unused() {}\n\n#[macro_export]\nmacro_rules! one {\n    () => {\n        1\n    };\n}\n");
        workspace.write(
            "crates/boj-2/src/main.rs",
            "fn main() {\n    take(lib::one!());\n}\n\nfn take(_: u8) {}\n",
        );
        workspace.boj("bundle").exits(0).says("1 file changed");
        for args in [&["fmt", "--all", "--check"][..], &["clippy", "--offline", "--", "-Dwarnings"]]
        {
            workspace.command(env!("CARGO")).args(args).exits(0);
        }
    }
}

#[test]
#[ignore = "needs just"]
fn a_recipe_passes_its_arguments_on_unchanged() {
    let workspace = Workspace::with("", ECHO, "1\n", "2\n");
    let title = "\"두 수\" 'A+B' $HOME %PATH% & \\";
    workspace.just("new 1 --title").arg(title).exits(0);
    workspace.just("list").exits(0).says(title);
    workspace.just("test").exits(1).says("WA").says("repeat: just judge 1000 --case a");
    workspace.just("judge --help").exits(0).says("--watch");
    workspace.just("judge 7").exits(2);
}

#[test]
#[ignore = "needs bash and fish"]
fn shells_complete_case_names_as_text() {
    let workspace = Workspace::with("", "", "", "");
    workspace.case(1000, "b $(touch ran)", "", "");
    let bash = "source <(boj completions bash); COMP_WORDS=(boj run 1000 --case b); \
        _boj_with_cases boj b --case; echo \"${COMPREPLY[@]}\"";
    let output = workspace.command("bash").args(["-c", bash]).exits(0);
    assert_eq!(output.stdout, "b\\ \\$\\(touch\\ ran\\)\n");
    let fish = "boj completions fish | source; complete -C 'boj judge 1000 --case '";
    workspace.command("fish").args(["-c", fish]).exits(0).says("b $(touch ran)");
    workspace.boj("completions zsh").exits(0).says(":CASE:_boj_cases").says("_boj_cases() {");
    assert!(!workspace.has("ran"));
}
