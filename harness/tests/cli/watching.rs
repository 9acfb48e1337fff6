//! `judge --watch`.

use crate::support::{ECHO, MAIN, Workspace, eventually};

#[test]
fn watch_judges_on_every_kind_of_save() {
    let workspace = Workspace::with("", ECHO, "1\n", "1\n");
    let boj = workspace.boj("judge 1000 --watch").spawn();
    let mut seen = 0;
    let mut then = |text: &str| {
        let is_done = |log: &str| log.split_once(text).is_some_and(|(_, r)| r.contains("watching"));
        eventually(|| is_done(&boj.log()[seen..]));
        seen = boj.log().len();
    };
    then("1 case accepted");
    workspace.program(1000, "main", "no such code");
    then("does not compile");
    workspace.write("saved", "fn main() { println!(\"2\") }");
    std::fs::rename(workspace.root.join("saved"), workspace.root.join(MAIN)).unwrap();
    then("WA");
    workspace.write("cases/1000/a.out", "2 \n");
    then("1 case accepted");
    workspace.problem(1000, "typo = 1", ECHO);
    then("unknown key");
    workspace.problem(1000, "", "let async = 2; println!(\"{}\", async);");
    then("does not compile");
    workspace.edit("Cargo.toml", "2021", "2015");
    then("1 case accepted");
}

#[test]
fn watch_updates_the_block_after_a_change_in_the_library_and_does_not_wake_itself() {
    let workspace = Workspace::with("", "lib::f();", "", "");
    workspace.boj("bundle").exits(0);
    workspace.write("crates/lib/src/lib.rs", "pub fn f() {}");
    let watch = workspace.boj("judge 1000 --watch").spawn();
    eventually(|| watch.log().contains("watching"));
    workspace.edit("crates/lib/src/lib.rs", "{}", "{ print!(\"1\") }");
    let is_done = |log: &str| log.split_once("WA").is_some_and(|it| it.1.contains("watching"));
    eventually(|| is_done(&watch.log()));
    assert_eq!(watch.log().matches("1 case accepted").count(), 1, "{}", watch.log());
}

#[test]
#[cfg(unix)]
fn watch_builds_what_stress_needs_while_it_waits() {
    use crate::support::problems::{SUM, stress, with_clone};
    let workspace = with_clone(SUM).cold();
    workspace.case(1000, "a", "1\n1\n", "1\n");
    workspace.script("logging", "rustc \"$@\" && echo \"$@\" >> \"$LOG\"");
    let (rustc, log) = (workspace.root.join("logging"), workspace.root.join("log"));
    let logged = |call: crate::support::Call| call.arg("--rustc").arg(&rustc).env("LOG", &log);
    let builds = || std::fs::read_to_string(&log).unwrap_or_default().matches(" -o ").count();
    let watch = logged(workspace.boj("judge 1000 --watch")).env("BOJ_TESTCASE_AC", "../clone");
    let watch = watch.spawn();
    // The solver, the reference, the generator, and the solver with overflow checks.
    eventually(|| builds() == 4);
    assert!(watch.log().trim_end().lines().last().unwrap().contains("watching"));
    logged(stress(&workspace)).exits(0);
    assert_eq!(builds(), 4);
}
