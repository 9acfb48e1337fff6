//! What `boj new` takes from a clone of testcase.ac: the title, the limits and some cases.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::context::{Context, Rustc};
use super::term;
use crate::helpers::{FirstCase, OwnReference, Package, Programs, Warnings, first_cases};
use crate::report::{progress, style};
use crate::run::sys::interrupt;
use crate::util::decode::NormalizedFile;
use crate::util::files;
use crate::util::language::tr;
use crate::util::launch::boj;
use crate::util::pool::lock;
use crate::util::text::{count, display_path, natural_key};
use crate::workspace::id::Id;
use crate::workspace::problem::Problem;
use crate::workspace::scaffold::{self, Scaffold};
use crate::workspace::{Workspace, cases, new_cases};

/// Nothing in here stops `new`. What cannot be taken is a warning.
pub struct FromClone {
    package: Package,
    /// What was taken, in words.
    taken: Vec<String>,
    pub has_samples: bool,
}

impl FromClone {
    /// `None` if the user has named no clone, or it lacks the problem.
    pub fn open(workspace: &Workspace, id: Id) -> Option<Self> {
        let warnings = Warnings::default();
        let package = Package::read(workspace, id, &warnings);
        let warnings =
            Vec::from_iter(workspace.missing_clone().into_iter().chain(warnings.take_all()));
        for warning in &warnings {
            term::warning(could_not_take(warning));
        }
        workspace.folder_in_clone(id)?.is_dir().then(|| Self {
            package,
            taken: Vec::new(),
            has_samples: false,
        })
    }

    /// Sets the keys that are not among those that flags have `given`.
    pub fn set_settings(&mut self, scaffold: &mut Scaffold, given: &[&str]) {
        let metadata = &self.package.metadata;
        let title = metadata
            .title
            .as_deref()
            .and_then(|title| scaffold::text_value(title).inspect_err(warn).ok());
        let is_special = self.package.is_special();
        for (key, value, words) in [
            ("title", title, tr!("the title", "제목")),
            (
                "time-limit",
                metadata.time_limit.map(scaffold::number_value),
                tr!("the time limit", "시간 제한"),
            ),
            (
                "memory-limit",
                metadata.memory_limit.map(scaffold::number_value),
                tr!("the memory limit", "메모리 제한"),
            ),
            (
                "special-judge",
                is_special.then(|| true.into()),
                tr!("the special-judge mark", "스페셜 저지 여부"),
            ),
        ] {
            if let Some(value) = value
                && !given.contains(&key)
            {
                match scaffold.set(key, value) {
                    Ok(()) => self.taken.push(words),
                    Err(error) => warn(&error),
                }
            }
        }
    }

    pub fn add_samples(&mut self, workspace: &Workspace, id: Id) {
        let mut samples = self.package.fixed.clone();
        samples.retain(|(input, _)| cases::is_sample(&files::name(input)));
        samples.sort_by_cached_key(|(input, _)| natural_key(&files::name(input)));
        let added = (1..).zip(&samples).filter(|(number, sample)| {
            add_sample(workspace, id, &format!("sample-{number}"), sample).inspect_err(warn).is_ok()
        });
        match added.count() {
            0 => {}
            number => self.taken.push(tr!(
                "{samples}",
                "예제 {number}개",
                samples = count(number, "sample")
            )),
        }
        self.has_samples = !samples.is_empty();
    }

    pub fn note(&self) -> Option<String> {
        let taken = Some(self.taken.join(", ")).filter(|taken| !taken.is_empty())?;
        Some(style::note(&tr!(
            "taken from testcase.ac: {taken}",
            "testcase.ac에서 가져옴: {taken}"
        )))
    }
}

/// For a problem with no sample. It fails only if we are interrupted.
pub fn add_unofficial_cases(workspace: &Workspace, id: Id) -> Result<()> {
    let status = progress::status_line();
    status.set_message(tr!(
        "testcase.ac has no sample, so its programs are built to make some cases (Ctrl-C skips this)",
        "testcase.ac에 예제가 없어서, 케이스를 만들 프로그램을 컴파일하는 중 (Ctrl-C를 누르면 건너뜀)"
    ));
    let mut unbuilt = Vec::new();
    let added = save_first_cases(workspace, id, &mut unbuilt);
    status.finish_and_clear();
    interrupt::check()?;
    for path in unbuilt {
        term::warning(tr!(
            "{path} could not be built, so it was not used; `{boj} stress {id}` shows why",
            "{path} 파일은 컴파일하지 못해 쓰지 않았습니다. 이유는 `{boj} stress {id}` 명령으로 볼 수 있습니다",
            path = display_path(&path),
            boj = boj()
        ));
    }
    match added {
        Ok(names) => term::out(style::note(&tr!(
            "added {names}. These are not BOJ's samples: programs of testcase.ac made the inputs and the answers",
            "{names} 케이스를 추가했습니다. BOJ의 예제가 아니라 testcase.ac의 프로그램으로 만든 입력과 정답입니다",
            names = names.join(", ")
        ))),
        Err(error) => {
            term::warning(tr!(
                "testcase.ac has no samples for {id}, and no case could be made: {error:#}",
                "testcase.ac에 {id}번 문제의 예제가 없고, 케이스도 만들지 못했습니다: {error:#}"
            ));
            Ok(())
        }
    }
}

fn save_first_cases(
    workspace: &Workspace,
    id: Id,
    unbuilt: &mut Vec<PathBuf>,
) -> Result<Vec<String>> {
    let problem = Problem::load(workspace, id)?;
    let context = Context::new(workspace, &Rustc::from_environment())?;
    let programs = Programs::new(&context.builder, &problem, OwnReference::Brute);
    let made = first_cases(&programs, context.options.jobs);
    unbuilt.extend(lock(&programs.session.warnings.unbuilt).iter().cloned());
    let made = made?;
    let mut names = Vec::new();
    for FirstCase { input, answer } in made {
        let name = new_cases::free_name(&workspace.cases_folder(id), cases::UNOFFICIAL)?;
        new_cases::add(workspace, id, &name, &input.path, &[("out", &answer.path)])?;
        names.push(name);
    }
    Ok(names)
}

fn add_sample(
    workspace: &Workspace,
    id: Id,
    name: &str,
    (input, answer): &(PathBuf, Option<PathBuf>),
) -> Result<()> {
    let decoded = |path: &Path| cases::check_file(path).and_then(|()| NormalizedFile::strict(path));
    let input = decoded(input)?;
    let answer = answer.as_deref().map(decoded).transpose()?;
    let out = answer.as_ref().map(|answer| ("out", &*answer.path));
    new_cases::check_free(&workspace.cases_folder(id), name)?;
    new_cases::add(workspace, id, name, &input.path, out.as_slice()).map(drop)
}

fn warn(error: &anyhow::Error) {
    term::warning(could_not_take(&format!("{error:#}")));
}

fn could_not_take(why: &str) -> String {
    tr!("not taken from testcase.ac: {why}", "testcase.ac에서 가져오지 못함: {why}")
}
