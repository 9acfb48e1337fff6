//! `boj setup`: gets the clone of testcase.ac, and names it in the workspace.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::term;
use crate::judge::Status;
use crate::report::style::{self, GOOD, paint};
use crate::run::sys::interrupt;
use crate::testcase_ac::{CloneFolder, URL, Update};
use crate::toolchains::missing_toolchains;
use crate::util::language::tr;
use crate::util::launch::boj;
use crate::util::text::{self, display_path};
use crate::workspace::Workspace;
use crate::workspace::testcase_ac::{self, VARIABLE};
use crate::workspace::tools::Action;

const TESTLIB: &str = "third_party/testlib/testlib.h";

/// Get testcase.ac with Git, or update it: cases, checkers and full-size inputs for most problems
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  boj setup\n  boj setup ~/code/testcase-ac")]
pub struct Args {
    /// The clone's folder [default: the one that the workspace names, or ~/.boj/testcase-ac]
    dir: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<Status> {
    let workspace = Workspace::find()?;
    let Choice { folder, new_name } = choose_folder(&workspace, args)?;
    let path = display_path(&folder);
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

    if let Err(error) = clone.clear_remains() {
        term::warning(format!("{error:#}"));
    }
    let mut status = Status::Success;
    if is_filled {
        status = update(&clone)?;
    } else {
        clone.fetch().context(tr!("nothing was changed", "아무것도 바꾸지 않았습니다"))?;
    }
    if let Some(name) = new_name {
        name_clone(&workspace, &name, &folder)?;
    }

    if !folder.join(TESTLIB).exists() {
        term::warning(tr!(
            "{TESTLIB} is missing in {path}, so most of its programs cannot be built",
            "{path} 폴더에 {TESTLIB} 파일이 없어서 대부분의 프로그램을 컴파일할 수 없습니다"
        ));
    }
    missing_toolchains().iter().for_each(term::warning);
    term::out(tr!(
        "{ready} testcase.ac is in {path}\nNext: `{boj} new ID` adds a problem, or the cases that it lacks",
        "{ready} testcase.ac는 {path} 폴더에 있습니다\n다음 단계: `{boj} new 번호` 명령으로 문제나 빠진 케이스를 추가하세요",
        ready = paint(GOOD, tr!("ready:", "준비 완료:")),
        boj = boj()
    ))?;
    Ok(status)
}

struct Choice {
    folder: PathBuf,
    /// What to write in the root manifest. `None` if it or the environment names the folder already.
    new_name: Option<String>,
}

fn choose_folder(workspace: &Workspace, args: &Args) -> Result<Choice> {
    let name = match (&args.dir, &workspace.testcase_ac) {
        (Some(dir), _) => workspace.clone_name(dir)?,
        (None, Some(named)) => return Ok(Choice { folder: named.clone(), new_name: None }),
        (None, None) => workspace.clone_name(&CloneFolder::usual()?)?,
    };
    let folder = testcase_ac::resolve(&workspace.root, Path::new(&name));
    Ok(Choice { folder, new_name: Some(name) })
}

fn name_clone(workspace: &Workspace, name: &str, folder: &Path) -> Result<()> {
    let real = |path: &Path| dunce::canonicalize(path).ok();
    let is_named = workspace.testcase_ac.as_deref().and_then(real) == real(folder);
    let is_variable_set = testcase_ac::from_environment().is_some();
    if is_variable_set || !is_named {
        workspace.name_clone(name)?;
        term::action(Action::Updated, &workspace.root.join("Cargo.toml"))?;
    }
    if is_variable_set && !is_named {
        term::warning(tr!(
            "{VARIABLE} names another folder, and comes first; unset it",
            "{VARIABLE} 환경 변수가 다른 폴더를 가리키고 있어 그쪽이 먼저 쓰입니다. 변수를 지우세요"
        ));
    }
    Ok(())
}

/// A clone that cannot be updated is still of use. Only what the user must settle is an error.
fn update(clone: &CloneFolder) -> Result<Status> {
    let path = display_path(&clone.0);
    let boj = boj();
    let not_updated = tr!("{path} was not updated", "{path} 폴더를 갱신하지 못했습니다");
    let why = match restore(clone).and_then(|()| clone.update()) {
        Ok(Update::Done) => return Ok(Status::Success),
        Ok(Update::WouldOverwrite(names)) => tr!(
            "testcase.ac has changed files in which you have local edits: {names}\n\
             Your files were kept. Move them out of that folder, and run `{boj} setup` again",
            "직접 만들거나 고친 파일을 testcase.ac도 바꿨습니다: {names}\n\
             내 파일은 그대로 두었습니다. 그 폴더 밖으로 옮긴 뒤 `{boj} setup` 명령을 다시 실행하세요",
            names = text::some_of(names)
        ),
        Ok(Update::HistoriesDiffer) => tr!(
            "it has commits that testcase.ac does not have: its history was rewritten, or you have committed there\n\
             For a fresh clone, rename that folder and run `{boj} setup` again",
            "testcase.ac에 없는 커밋이 있습니다. 원본의 이력이 바뀌었거나(force push) 그 폴더에 직접 커밋했습니다\n\
             새로 받으려면 그 폴더의 이름을 바꾼 뒤 `{boj} setup` 명령을 다시 실행하세요"
        ),
        Err(error) => {
            interrupt::check()?;
            term::warning(format!("{not_updated}: {error:#}"));
            return Ok(Status::Success);
        }
    };
    term::error(format!("{not_updated}: {why}"));
    Ok(Status::Trouble)
}

fn restore(clone: &CloneFolder) -> Result<()> {
    let names = clone.restore_missing_files()?;
    if names.is_empty() {
        return Ok(());
    }
    term::out(style::note(&tr!(
        "restored these missing files: {names}\nTo leave a program out, name it in `ignore` in the problem's Cargo.toml",
        "없어진 파일을 되살렸습니다: {names}\n어떤 프로그램을 빼려면 문제의 Cargo.toml에서 `ignore`에 그 이름을 적으세요",
        names = text::some_of(names)
    )))
}
