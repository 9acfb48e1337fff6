//! `boj setup`: gets the clone of testcase.ac, and names it in the workspace.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::term;
use crate::judge::Status;
use crate::report::style::{GOOD, paint};
use crate::run::sys::interrupt;
use crate::testcase_ac::{CloneFolder, URL};
use crate::toolchains::missing_toolchains;
use crate::util::language::tr;
use crate::util::launch::boj;
use crate::util::text::{display_path, escape};
use crate::workspace::Workspace;
use crate::workspace::testcase_ac::VARIABLE;

/// Get testcase.ac with Git, or update it: cases, checkers and full-size inputs for most problems
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  boj setup\n  boj setup ~/code/testcase-ac")]
pub struct Args {
    /// The clone's folder [default: the one that the workspace names, or ~/.boj/testcase-ac]
    dir: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<Status> {
    let workspace = Workspace::find()?;
    let named = args.dir.clone().or(workspace.testcase_ac.clone());
    let folder = std::path::absolute(named.map_or_else(CloneFolder::usual, Ok)?)?;
    let (name, path) = (workspace.clone_name(&folder)?, display_path(&folder));
    let is_in = |own: &&str| folder.starts_with(workspace.root.join(own));
    ensure!(
        !["crates", "cases"].iter().any(is_in),
        "{path} is among the problems; name another folder"
    );
    let clone = CloneFolder(folder.clone());
    let is_filled = clone.is_filled()?;
    interrupt::catch();
    term::out(tr!(
        "testcase.ac is a community's set of test programs for BOJ problems ({URL}).\n\
         It takes about 270 MB in {path}. Its programs will run with your rights.",
        "testcase.ac는 커뮤니티가 만든 BOJ 문제의 테스트 프로그램 모음입니다 ({URL}).\n\
         {path} 폴더에 약 270 MB를 씁니다. 그 프로그램은 내 권한으로 실행됩니다."
    ))?;
    let mut status = Status::Success;
    if is_filled {
        status = update(&clone)?;
    } else {
        clone.fetch().context(tr!("nothing was changed", "아무것도 바꾸지 않았습니다"))?;
    }
    let variable = std::env::var_os(VARIABLE).filter(|value| !value.is_empty());
    let is_named = workspace.testcase_ac.as_ref() == Some(&folder);
    if variable.is_some() || !is_named {
        workspace.name_clone(&name)?;
    }
    if variable.is_some() && !is_named {
        term::warning(tr!(
            "{VARIABLE} names another folder, and comes first; unset it",
            "{VARIABLE} 환경 변수가 다른 폴더를 가리키고 있어 그쪽이 먼저 쓰입니다. 변수를 지우세요"
        ));
    }
    missing_toolchains().iter().for_each(term::warning);
    term::out(tr!(
        "{ready} Cargo.toml names {name}\nNext: `{boj} new ID` adds a problem, or the cases that it lacks",
        "{ready} Cargo.toml에 {name} 폴더를 지정했습니다\n다음 단계: `{boj} new 번호` 명령으로 문제나 빠진 케이스를 추가하세요",
        ready = paint(GOOD, tr!("ready:", "준비 완료:")),
        name = escape(&name),
        boj = boj()
    ))?;
    Ok(status)
}

/// A clone that cannot be updated is still of use.
fn update(clone: &CloneFolder) -> Result<Status> {
    let Err(error) = clone.update() else { return Ok(Status::Success) };
    interrupt::check()?;
    let path = display_path(&clone.0);
    if clone.has_local_edits() {
        term::error(tr!(
            "{path} was not updated. It has local edits, which were kept; `git stash` there puts them aside",
            "{path} 폴더를 갱신하지 못했습니다. 직접 고친 파일은 그대로 두었습니다. 그 폴더에서 `git stash`로 치워 두세요"
        ));
        return Ok(Status::Trouble);
    }
    term::warning(tr!(
        "{path} was not updated: {error:#}",
        "{path} 폴더를 갱신하지 못했습니다: {error:#}"
    ));
    Ok(Status::Success)
}
