//! What `boj new` takes from a clone of testcase.ac: the title, the limits and the samples.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::term;
use crate::report::style;
use crate::stress::notice::Warnings;
use crate::stress::testcase_ac::{self, Package};
use crate::util::decode::NormalizedFile;
use crate::util::files;
use crate::util::language::tr;
use crate::util::text::{count, natural_key};
use crate::workspace::id::Id;
use crate::workspace::scaffold::{self, Scaffold};
use crate::workspace::{Workspace, cases, new_cases};

/// Nothing in here stops `new`. What cannot be taken is a warning.
pub struct FromClone {
    package: Package,
    /// What was taken, in words.
    taken: Vec<String>,
}

impl FromClone {
    /// `None` if the user has named no clone, or it lacks the problem.
    pub fn open(workspace: &Workspace, id: Id) -> Option<Self> {
        let clone = testcase_ac::locate(workspace, None).inspect_err(warn).ok()??;
        let warnings = Warnings::default();
        let package = Package::read(&clone, id, &warnings).inspect_err(warn).ok()?;
        let warnings = warnings.take_all();
        for warning in &warnings {
            term::warning(could_not_take(warning));
        }
        testcase_ac::folder(&clone, id).is_dir().then(|| Self { package, taken: Vec::new() })
    }

    /// Sets the keys that are not among those that flags have `given`.
    pub fn set_settings(&mut self, scaffold: &mut Scaffold, given: &[&str]) -> Result<()> {
        let metadata = &self.package.metadata;
        let title = metadata.title.as_deref().map(scaffold::text_value).transpose()?;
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
            if let Some(value) = value.filter(|_| !given.contains(&key)) {
                scaffold.set(key, value)?;
                self.taken.push(words);
            }
        }
        Ok(())
    }

    pub fn add_samples(&mut self, workspace: &Workspace, id: Id) {
        let mut samples = self.package.fixed.clone();
        samples.retain(|(input, _)| files::name(input).starts_with("sample"));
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
        if samples.is_empty() {
            term::warning(could_not_take(&tr!(
                "it has no samples for {id}",
                "{id}번 문제의 예제가 없습니다"
            )));
        }
    }

    pub fn note(&self) -> Option<String> {
        let taken = Some(self.taken.join(", ")).filter(|taken| !taken.is_empty())?;
        Some(style::note(&tr!(
            "taken from testcase.ac: {taken}",
            "testcase.ac에서 가져옴: {taken}"
        )))
    }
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
