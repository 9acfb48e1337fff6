//! Starting a workspace or a problem: templates, odd folders, and a start that was cut short.

use crate::support::{ECHO, MAIN, Workspace};

#[test]
fn a_template_gets_the_number_the_title_and_the_url_and_is_not_started() {
    let workspace = Workspace::new();
    let template = "// {{boj:id}} {{boj:title}} {{boj:url}}\n/* {{boj:title}} */\nfn main() { print!(\"{}{{id}}\", \"{{boj:title}}\"); }\n";
    workspace.write("template.rs", template);
    let title = "A \"*/\\\" {{boj:id}}\nB /*";
    workspace.boj("new 1000 --title").arg(title).exits(0);
    assert!(
        workspace
            .read(MAIN)
            .starts_with("// 1000 A \"*/\\\" {{boj:id}}\\nB /* https://acmicpc.net/problem/1000\n")
    );
    assert_eq!(workspace.boj("run 1000").exits(0).stdout, format!("{title}{{id}}"));
    workspace.boj("test").exits(0).says("1 not started");
    workspace.edit(MAIN, "print!", "println!");
    workspace.edit(MAIN, "fn main", "use std::io as _;\nfn main");
    workspace.boj("test").exits(1).never_says("not started");
}

#[test]
fn a_failed_init_can_be_run_again() {
    let workspace = Workspace::new();
    workspace.write("../second/harness", "in the way");
    workspace.boj("init ../second").exits(2);
    workspace.delete("../second/harness");
    workspace.boj("init ../second").exits(0);
    workspace.boj("init ../second").exits(2);
    assert!(workspace.has("../second/harness/kit/lib.rs"));
}

#[test]
fn a_workspace_works_under_any_folder_name() {
    let mut workspace = Workspace::with("", ECHO, "1\n", "1\n").cold();
    let odd = workspace.root.with_file_name("50%20 a,b=c #1 $x [y] (z) @'&;");
    std::fs::rename(&workspace.root, &odd).unwrap();
    workspace.root = odd;
    workspace.boj("test").exits(0).says("1 solver passed");
}
