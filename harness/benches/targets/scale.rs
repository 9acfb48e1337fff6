//! Large workspaces.

use std::fs;

use crate::measure::{self, Target, race, report};
use crate::support::{ECHO, Workspace, repository};
use crate::{command, run};

/// Problems with three cases each. They have one source, so they can share one real build.
fn filled(count: u32, main: &str) -> Workspace {
    let workspace = Workspace::new().cold();
    workspace.problem(1, "", main);
    // It fails for want of a case, but leaves the build.
    workspace.boj("judge").transcript();
    let builds = workspace.root.join("target/boj/builds");
    let built = Vec::from_iter(fs::read_dir(builds.join("1")).into_iter().flatten().flatten());
    for id in 1..=count {
        workspace.problem(id, "", main);
        ["a", "b", "c"].iter().for_each(|name| workspace.case(id, name, "1\n", "1\n"));
        for build in built.iter().filter(|_| id > 1) {
            fs::create_dir_all(builds.join(id.to_string())).unwrap();
            fs::hard_link(build.path(), builds.join(id.to_string()).join(build.file_name()))
                .unwrap();
        }
    }
    workspace
}

pub fn scale() {
    let [three, hundred, thousand, ten_thousand] =
        [3, 100, 1000, 10_000].map(|count| filled(count, ECHO));
    let builds = || {
        let paths =
            walkdir::WalkDir::new(thousand.root.join("target/boj/builds")).sort_by_file_name();
        Vec::from_iter(
            paths.into_iter().map(|entry| entry.unwrap().metadata().unwrap().modified().unwrap()),
        )
    };
    let before = builds();
    let times = race(101, || run(&thousand, "boj judge 2"), || run(&three, "boj judge 2"));
    report("`boj judge 2` among 1,000, against among 3", times, "ms", Target::AtMost(1.2));
    let times = race(7, || run(&thousand, "boj judge"), || run(&hundred, "boj judge"));
    report("`boj judge` of 1,000, against of 100", times, "ms", Target::AtMost(11.0));
    let unchanged = || run(&thousand, "boj test");
    let times = race(5, unchanged, || run(&thousand, "boj test --all"));
    report("`boj test` of 1,000 unchanged, against `--all`", times, "ms", Target::AtMost(0.1));
    let times = race(15, || run(&ten_thousand, "boj test"), unchanged);
    report("`boj test` of 10,000 unchanged, against of 1,000", times, "ms", Target::AtMost(11.0));
    assert!(builds() == before, "an unchanged problem was compiled");
}

/// What Cargo adds to each command in this repository, once it holds many problems.
pub fn with_cargo() {
    let ours = Workspace::new();
    fs::remove_dir_all(&ours.root).unwrap();
    fs::create_dir(&ours.root).unwrap();
    let script = "git -C \"$0\" archive HEAD | tar -x";
    measure::run(command(&ours, "bash -ec").arg(script).arg(repository()));
    (1..=1000).for_each(|id| ours.problem(id, "", ECHO));
    let times = race(11, || run(&ours, "just judge 1783"), || run(&ours, "boj judge 1783"));
    report("`just judge 1783` among 1,000, against `boj judge 1783`", times, "ms", Target::None);
}
