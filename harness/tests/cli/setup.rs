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

const MINE: &str = "../home/.boj/testcase-ac";

#[test]
fn an_update_writes_over_no_file_that_git_does_not_track() {
    let workspace = with_upstream();
    workspace.write("../upstream/.gitignore", "*.in\n");
    commit(&workspace, "First");
    setup(&workspace, "upstream").exits(0);
    let names = ["testcase/boj/7/correct.py", "testcase/boj/1000/mine.in"];
    for name in names {
        workspace.write(&format!("{MINE}/{name}"), "mine");
        workspace.write(&format!("../upstream/{name}"), "theirs");
    }
    workspace.write(&format!("{MINE}/testcase/boj/1000/notes.txt"), "mine");
    workspace.command("git").words("-C ../upstream add --force .").exits(0);
    commit(&workspace, "Second");

    setup(&workspace, "upstream").exits(2).says(names[0]).says(names[1]).never_says("notes.txt");
    for name in names {
        assert_eq!(workspace.read(&format!("{MINE}/{name}")), "mine");
        workspace.delete(&format!("{MINE}/{name}"));
    }
    setup(&workspace, "upstream").exits(0);
    assert_eq!(workspace.read(&format!("{MINE}/{}", names[0])), "theirs");
    assert_eq!(workspace.read(&format!("{MINE}/testcase/boj/1000/notes.txt")), "mine");
}

#[test]
fn missing_files_come_back_and_half_a_clone_goes_also_with_no_network() {
    let workspace = with_upstream();
    setup(&workspace, "upstream").exits(0);
    workspace.delete(&format!("{MINE}/testcase"));
    workspace.write(&format!("{MINE}/third_party/testlib/testlib.h"), "my edit");
    workspace.write("../home/.boj/.boj-setup-killed/clone/half", "");

    let output = setup(&workspace, "unreachable").exits(0);
    output.says(METADATA).says("check the network").never_says("local edits");
    assert_eq!(workspace.read(&format!("{MINE}/{METADATA}")), "title: First\n");
    assert_eq!(workspace.read(&format!("{MINE}/third_party/testlib/testlib.h")), "my edit");
    assert!(
        !workspace.has("../home/.boj/.boj-setup-killed") && !workspace.has(&format!("{MINE}/web"))
    );
}

#[test]
fn the_network_is_not_blamed_for_a_new_branch_a_hook_or_a_force_push() {
    let workspace = with_upstream();
    let upstream =
        |line: &str| workspace.command("git").words("-C ../upstream").words(line).exits(0);
    setup(&workspace, "upstream").exits(0);
    upstream("branch -m renamed");
    commit(&workspace, "Second");
    setup(&workspace, "upstream").exits(0);
    assert_eq!(workspace.read(&format!("{MINE}/{METADATA}")), "title: Second\n");

    commit(&workspace, "Third");
    let hook = format!("{MINE}/.git/hooks/reference-transaction");
    workspace.write(&hook, "");
    workspace.script(&hook, "echo the hook refuses >&2; exit 1");
    setup(&workspace, "upstream").exits(0).says("the hook refuses").never_says("network");
    workspace.delete(&hook);

    upstream("checkout -q --orphan rewritten");
    commit(&workspace, "Fourth");
    setup(&workspace, "upstream").exits(2).says("history was rewritten").never_says("network");
}

#[test]
fn the_manifest_gets_no_path_of_this_computer_from_a_relative_folder_or_the_environment() {
    let workspace = with_upstream();
    let before = workspace.read("Cargo.toml");
    let folder = workspace.outside.path().join("by-variable");
    setup(&workspace, "upstream").env("BOJ_TESTCASE_AC", &folder).exits(0);
    assert!(folder.join(METADATA).exists());
    assert_eq!(workspace.read("Cargo.toml"), before);

    let inside = workspace.root.join("cases");
    setup(&workspace, "upstream").arg("../.././beside").current_dir(inside).exits(0);
    assert!(workspace.read("Cargo.toml").contains("testcase-ac = \"../beside\""));
    workspace.boj("new 1000").exits(0).says("the title");
}

#[test]
fn new_is_not_advised_after_it_found_nothing_until_the_clone_has_more() {
    let workspace = Workspace::new();
    theirs(&workspace, "correct.rs", &printing(SUM));
    let boj = |line: &str| workspace.boj(line).env("BOJ_TESTCASE_AC", "../clone");
    boj("new 1000").exits(0).says("no case could be made");
    workspace.program(1000, "main", ECHO);
    boj("test").exits(1).never_says("boj new");
    theirs(&workspace, "sample_1.in", "1\n");
    boj("test").exits(1).says("`boj new 1000`");
}

#[test]
#[cfg(target_os = "linux")]
fn on_a_desktop_with_no_clipboard_program_submit_says_to_install_one() {
    let workspace = Workspace::with("", ECHO, "1\n", "1\n");
    workspace.script("tmux", "cat > buffer");
    let script = "PATH=$PWD:$PATH TMUX=1 WAYLAND_DISPLAY=made-up exec \"$0\" submit 1000";
    let output = workspace.command("sh").args(["-c", script, crate::support::BOJ]).exits(0);
    output.says("tmux's buffer").says("wl-copy");
}

#[test]
fn on_a_computer_with_no_clone_submit_names_both_ways_on() {
    let workspace = Workspace::with("", ECHO, "1\n", "1\n");
    workspace.edit("Cargo.toml", "boj]", "boj]\ntestcase-ac = '../elsewhere'");
    workspace.boj("submit 1000 --print").exits(2).says("boj setup").says("--no-stress");
    workspace.boj("submit 1000 --print --no-stress").exits(0);
}
