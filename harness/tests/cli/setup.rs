//! `setup` against a made-up repository, and the advice that leads to it.

use std::path::PathBuf;

use crate::support::problems::{SUM, printing, theirs, with_clone};
use crate::support::{Call, ECHO, MAIN, Workspace, eventually, files_under};

const METADATA: &str = "testcase/boj/1000/metadata.yaml";

fn home(workspace: &Workspace) -> PathBuf {
    workspace.outside.path().join("home")
}

fn commit(workspace: &Workspace, title: &str) {
    workspace.write(&format!("../upstream/{METADATA}"), format!("title: {title}\n"));
    for line in [
        "init -q",
        "add -A",
        "-c user.name=a -c user.email=a@example.invalid -c commit.gpgsign=false commit -qm one",
    ] {
        workspace.command("git").words("-C ../upstream").words(line).exits(0);
    }
}

fn with_upstream() -> Workspace {
    let workspace = Workspace::new();
    workspace.write("../upstream/third_party/testlib/testlib.h", "");
    workspace.write("../upstream/web/large.js", "");
    commit(&workspace, "First");
    workspace
}

/// Git takes the folder `from` for the real address.
fn setup(workspace: &Workspace, from: &str) -> Call {
    let base = format!("url.file://{}.insteadOf", workspace.outside.path().join(from).display());
    let call = workspace.boj("setup").env("HOME", home(workspace)).env("GIT_CONFIG_COUNT", "1");
    call.env("GIT_CONFIG_KEY_0", base)
        .env("GIT_CONFIG_VALUE_0", "https://github.com/testcase-ac/testcase-ac")
}

#[test]
fn setup_clones_the_part_that_is_needed_changes_one_key_and_updates_later() {
    let workspace = with_upstream();
    let before = workspace.read("Cargo.toml").replace('\n', "\r\n");
    workspace.write("Cargo.toml", &before);
    setup(&workspace, "upstream").exits(0).says("270 MB").says("your rights");
    let key = "testcase-ac = \"~/.boj/testcase-ac\"\r\n";
    assert_eq!(workspace.read("Cargo.toml"), before.replace("boj]\r\n", &format!("boj]\r\n{key}")));
    assert!(!workspace.has("../home/.boj/testcase-ac/web"));
    commit(&workspace, "Second");
    setup(&workspace, "upstream").exits(0);
    workspace.boj("new 1000").env("HOME", home(&workspace)).exits(0).never_says("setup");
    workspace.boj("list").exits(0).says("Second");
}

#[test]
fn a_clone_that_cannot_be_updated_is_kept_and_still_named() {
    let workspace = with_upstream();
    let named = workspace.read("Cargo.toml").replace("boj]", "boj]\ntestcase-ac = 'old' # mine");
    let folder = workspace.outside.path().join("내 \"클론\" 폴더");
    setup(&workspace, "upstream").arg(&folder).exits(0);
    workspace.write("Cargo.toml", named);
    setup(&workspace, "unreachable").arg(&folder).exits(0).says("was not updated");
    assert!(workspace.read("Cargo.toml").contains("\\\"클론\\\" 폴더\" # mine"));
    std::fs::write(folder.join(METADATA), "my edit").unwrap();
    commit(&workspace, "Second");
    setup(&workspace, "upstream").exits(2).says("local edits");
    assert_eq!(std::fs::read(folder.join(METADATA)).unwrap(), b"my edit");
}

#[test]
fn a_setup_that_fails_changes_nothing() {
    let workspace = with_upstream();
    workspace.write("../home/mine/notes.txt", "mine");
    let before = (workspace.files(), files_under(&home(&workspace)));
    setup(&workspace, "unreachable").exits(2).says("check the network");
    setup(&workspace, "upstream").env("PATH", "").exits(2).says("install Git");
    setup(&workspace, "upstream").arg("../home/mine").exits(2).says("holds other files");
    setup(&workspace, "upstream").arg("crates/clone").exits(2).says("among the problems");
    workspace.script(
        "../git",
        "mkdir -p clone/testcase/boj; touch clone/half \"$HOME/../started\"; exec sleep 100",
    );
    let path = format!("{}:{}", workspace.outside.path().display(), std::env::var("PATH").unwrap());
    let mut boj = setup(&workspace, "upstream").env("PATH", path).spawn();
    eventually(|| workspace.has("../started"));
    boj.assert_dies_of_ctrl_c();
    assert_eq!((workspace.files(), files_under(&home(&workspace))), before);
}

#[test]
fn setup_names_the_compilers_that_are_missing() {
    let workspace = with_upstream();
    setup(&workspace, "upstream").exits(0);
    setup(&workspace, "upstream")
        .env("PATH", "")
        .exits(0)
        .says("install GCC")
        .says("install Python 3");
}

#[test]
fn the_daily_commands_name_setup_once_and_test_only_where_there_is_no_case() {
    let workspace = Workspace::with("", ECHO, "1\n", "1\n");
    workspace.boj("test").exits(0).never_says("setup");
    for line in ["init ../other", "new 1001 1002", "submit 1000 --print"] {
        assert_eq!(workspace.boj(line).exits(0).all().matches("boj setup").count(), 1, "{line}");
    }
    workspace.program(1001, "main", ECHO);
    workspace.boj("test").exits(1).says("`boj setup` once, and then `boj new 1001`");
    workspace
        .boj("new 1002 1003")
        .exits(2)
        .says("boj-1002 already exists")
        .says("boj-1003/src/main.rs");
    workspace.boj("list").exits(0).says("(2 s)  (256 MB)");
}

#[test]
fn a_clone_that_is_named_later_gives_only_what_the_problem_lacks() {
    let workspace = with_clone(SUM);
    workspace.edit("crates/boj-1000/Cargo.toml", "memory-limit = 256", "");
    theirs(&workspace, "metadata.yaml", "title: Sum\ntimeLimitMs: 9000\nmemoryLimitMb: 64\n");
    let boj = |line: &str| workspace.boj(line).env("BOJ_TESTCASE_AC", "../clone");
    boj("test").exits(1).says("`boj new 1000`").never_says("setup");
    boj("new 1000").exits(0);
    workspace.boj("list").exits(0).says("Sum    2 s   64 MB");
    assert_eq!(workspace.read(MAIN), printing(SUM));
    let output = boj("submit 1000 --print").exits(0);
    let last = output.stderr.lines().last().unwrap();
    assert!(
        last.starts_with("Checked on 3 cases and ") && last.contains("generated inputs, up to"),
        "{last}"
    );
}

#[test]
fn in_tmux_the_source_goes_to_its_buffer_and_is_not_called_copied() {
    let workspace = Workspace::with("", ECHO, "1\n", "1\n");
    workspace.script("tmux", "[ \"$2\" = - ] && cat > buffer");
    let script = "PATH=$PWD:$PATH TMUX=1 SSH_TTY=1 exec \"$0\" submit 1000";
    let output = workspace.command("sh").args(["-c", script, crate::support::BOJ]).exits(0);
    output.says("tmux's buffer").says(MAIN).never_says("copied");
    assert_eq!(workspace.read("buffer"), workspace.read(MAIN));
}

#[test]
fn a_solvers_line_fits_in_80_columns_in_both_languages() {
    use unicode_width::UnicodeWidthStr;
    let workspace = Workspace::with(
        "title = \"가장 긴 증가하는 부분 수열의 아주 긴 제목 5\"",
        ECHO,
        "1  2\n",
        "1 2\n",
    );
    workspace.write("cases/1000/open.in", "");
    for language in ["en", "ko"] {
        let output =
            workspace.boj("test").env("BOJ_LANG", language).exits(1).says("가장 긴 증가하는");
        assert!(output.stdout.lines().take(2).all(|line| line.width() <= 80), "{}", output.stdout);
    }
}
