//! `init`, `new`, `case`, `list`, `remove`, and the help.

use std::fs;

use crate::support::{BOJ, ECHO, MAIN, Workspace};

#[test]
fn the_template_solves_a_large_case() {
    let workspace = Workspace::new();
    workspace.boj("new 1000 --time-limit 30").exits(0).says("boj judge 1000");
    workspace.edit(MAIN, "# Problem", "# The sum,");
    workspace.case(1000, "a", format!("1000000\n{}", "3 ".repeat(1_000_000)), "3000000\n");
    workspace.boj("submit 1000 --print").exits(0).never_says("warning");
}

#[test]
fn new_keeps_a_title_as_text_and_never_overwrites() {
    let workspace = Workspace::new();
    let title = "\"\\ '''\n[dependencies]\n\u{1b}[2J {{id}} 한";
    workspace.boj("new 1 --title").args([title, "--tolerance", "1e-9"]).exits(0);
    let manifest: toml_edit::DocumentMut =
        workspace.read("crates/boj-1/Cargo.toml").parse().unwrap();
    assert_eq!(manifest["package"]["metadata"]["boj"]["title"].as_str(), Some(title));
    assert!(workspace.has("cases/1"));
    workspace.boj("list").exits(0).says(r"\n[dependencies]\n\x1b[2J").says("tolerance 1e-9");

    let before = workspace.files();
    workspace.boj("new 1").exits(2).says("crates/boj-1 already exists");
    workspace.boj("new 2 --time-limit -1").exits(2).says("time-limit must be");
    workspace.boj("new ../2").exits(2);
    workspace.boj("init").exits(2).says("Cargo.toml");
    assert_eq!(workspace.files(), before);
}

#[test]
fn new_uses_the_users_template_and_names_half_a_crate() {
    let workspace = Workspace::new();
    workspace.write("template.rs", "// mine\r\n");
    fs::create_dir(workspace.root.join("crates/boj-2")).unwrap();
    workspace.boj("new 1").exits(0).says("crates/boj-2 has no Cargo.toml");
    assert_eq!(workspace.read("crates/boj-1/src/main.rs"), "// mine\r\n");
    workspace.boj("new 2").exits(2).says("crates/boj-2 has no Cargo.toml");
}

#[test]
fn a_new_that_fails_leaves_nothing() {
    let workspace = Workspace::new();
    fs::create_dir(workspace.root.join("template.rs")).unwrap();
    workspace.boj("new 1").exits(2).says("cannot read template.rs");
    assert!(!workspace.has("crates/boj-1") && !workspace.has("cases/1"));
}

#[test]
fn case_takes_files_or_standard_input_and_never_overwrites() {
    let workspace = Workspace::with("", ECHO, "", "");
    workspace.write("given", "\u{feff} 1\r\n");
    workspace.boj("case 1000 deep/b --input given --output given").exits(0);
    assert_eq!(workspace.read("cases/1000/deep/b.out"), " 1\n");
    workspace.boj("case 1000").stdin("2").exits(0).says("UNCHECKED");
    workspace.boj("case 1000 --output given").stdin("3").exits(0);
    assert_eq!([1, 2].map(|n| workspace.read(&format!("cases/1000/case-{n}.in"))), ["2\n", "3\n"]);

    let before = workspace.files();
    for name in ["a", "a.in", "../x", "/x", ".hidden", "two\nlines"] {
        workspace.boj("case 1000").args([name, "--input", "given"]).exits(2);
    }
    workspace.boj("case 1000 --input given --output gone").exits(2).says("gone");
    workspace.boj("case 1000").stdin("1\u{200b}2").exits(2).says("invisible space");
    workspace.boj("case 1000").exits(2);
    assert_eq!(workspace.files(), before);
}

#[test]
fn remove_asks_and_then_leaves_no_trace() {
    let workspace = Workspace::with("", ECHO, "", "");
    let lock = || workspace.command(env!("CARGO")).args(["generate-lockfile", "--offline"]);
    lock().exits(0);
    let before = workspace.files();
    workspace.problem(100, "", ECHO);
    workspace.case(100, "a", "", "");
    workspace.write("harness/snapshots/100.snap", "");
    workspace.write("harness/snapshots/100.snap.new", "");
    lock().exits(0);
    workspace.boj("judge").exits(0);

    workspace.boj("remove 100").stdin("n\n").exits(2).says("nothing was deleted");
    workspace.boj("remove 100").exits(2);
    workspace.boj("remove 100").stdin("y\n").exits(0);
    assert_eq!(workspace.files(), before);
    assert!(!workspace.has("target/boj/builds/100") && workspace.has("target/boj/builds/1000"));
    workspace.boj("remove 100 --yes").exits(2).says("did you mean 1000?");
}

#[test]
fn remove_takes_whole_problems_and_all_or_none() {
    let workspace = Workspace::with("", ECHO, "", "");
    [1, 2].into_iter().for_each(|id| workspace.problem(id, "", ECHO));
    let before = workspace.files();
    for part in ["cases/1000/a.in", "cases/1000/typo.in", "crates/boj-1000/src", MAIN] {
        workspace
            .boj("remove 1")
            .args([part, "--yes"])
            .exits(2)
            .says("only a part of problem 1000");
    }
    workspace.boj("remove 1 7 --yes").exits(2);
    assert_eq!(workspace.files(), before);
    workspace.boj("remove 1 crates/boj-2/ cases/1000 --yes").exits(0);
    assert_eq!(workspace.boj("list").exits(0).stdout.lines().count(), 1);
}

#[test]
fn outside_a_workspace_boj_names_init() {
    let workspace = Workspace::new();
    workspace.boj("judge").current_dir(&workspace.outside).exits(2).says("boj init");
}

#[test]
fn every_command_has_an_example_and_every_shell_a_script() {
    let workspace = Workspace::new();
    let help = workspace.boj("--help").exits(0).stdout;
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let commands: Vec<_> = listed.map_while(|line| line.split_whitespace().next()).collect();
    assert!(commands.contains(&"completions"), "{help}");
    for command in commands.into_iter().filter(|&command| command != "help") {
        workspace.boj("").args([command, "--help"]).exits(0).says(&format!("\n  boj {command}"));
    }
    for shell in ["bash", "zsh", "fish", "powershell"] {
        workspace.boj("completions").arg(shell).exits(0).says("memory-limit");
    }
}

#[test]
fn a_template_is_not_started_and_never_submitted() {
    for own_template in [false, true] {
        let workspace = Workspace::new();
        if own_template {
            workspace.write("template.rs", "fn main() {\n    println!(\"0\");\n}\n");
        }
        workspace.boj("new 1").exits(0);
        workspace.edit("crates/boj-1/src/main.rs", "\n", "\r\n");
        workspace.edit("crates/boj-1/Cargo.toml", "boj]", "boj]\nspecial-judge = true");
        workspace.case(1, "a", "0\n", "5\n");
        for command in ["test", "judge"] {
            workspace.boj(command).exits(0).says("1 not started (1)");
        }
        assert!(!workspace.has("harness/snapshots/1.snap"));
        assert_eq!(
            workspace.boj("submit 1 --print --force").exits(1).says("still the template").stdout,
            ""
        );
    }
}

#[test]
fn inside_a_problem_no_id_is_needed() {
    let workspace = Workspace::with("", ECHO, "1\n", "1\n");
    for (folder, name) in [("crates/boj-1000/src", "b"), ("cases/1000", "c")] {
        let boj = |args: &[&str]| {
            workspace.command(BOJ).current_dir(workspace.root.join(folder)).args(args).stdin("2\n")
        };
        assert_eq!(boj(&["run"]).exits(0).stdout, "2\n");
        boj(&["case", name]).exits(0);
        boj(&["submit", "--print"]).exits(0);
        boj(&["test", "."]).exits(0);
        assert!(workspace.has(&format!("cases/1000/{name}.in")));
    }
    workspace.boj("run").exits(2).says("no problem was named");
}

#[test]
#[cfg(target_os = "linux")]
fn target_and_cases_may_be_links_to_another_file_system() {
    for linked in ["target", "cases"] {
        let workspace = Workspace::new();
        let elsewhere = tempfile::tempdir_in("/dev/shm").unwrap();
        _ = std::fs::remove_dir(workspace.root.join(linked));
        std::os::unix::fs::symlink(&elsewhere, workspace.root.join(linked)).unwrap();
        let before = workspace.files();
        workspace.boj("new 1").exits(0);
        workspace.boj("case 1").stdin("1").exits(0);
        workspace.boj("remove 1 --yes").exits(0);
        assert!(!workspace.has("cases/1"));
        assert_eq!(workspace.files(), before);
    }
}

#[test]
#[cfg(unix)]
fn run_passes_a_redirected_file_on_as_a_file() {
    let main = "println!(\"{}\", std::fs::metadata(\"/dev/stdin\").unwrap().is_file());";
    let workspace = Workspace::with("", main, "1\n", "true\n");
    let redirected = ["-c", "exec \"$0\" run 1000 < cases/1000/a.in", crate::support::BOJ];
    assert_eq!(workspace.command("sh").args(redirected).exits(0).stdout, "true\n");
}
