//! What `new` takes from testcase.ac. What cannot be taken is a warning, and stops nothing.

use std::path::Path;

use anyhow::Result;

use crate::testcase_ac::{ProblemFolder, origin_of};
use crate::util::files;
use crate::util::language::tr;
use crate::util::text::natural_key;
use crate::util::warnings::Warnings;
use crate::workspace::cases::{self, Origin};
use crate::workspace::id::Id;
use crate::workspace::scaffold::{self, Scaffold, number_value};
use crate::workspace::{Workspace, new_cases};

/// Sets the keys that the manifest lacks, and gives the words for each.
pub fn take_settings(
    folder: &ProblemFolder,
    scaffold: &mut Scaffold,
    warnings: &Warnings,
) -> Vec<String> {
    let metadata = &folder.metadata;
    let title = metadata.title.as_deref().and_then(|title| scaffold::text_value(title).ok());
    let special = folder.allows_many_answers().then(|| true.into());
    let mut taken = Vec::new();
    for (key, value, words) in [
        ("title", title, tr!("the title", "제목")),
        ("time-limit", metadata.time_limit.map(number_value), tr!("the time limit", "시간 제한")),
        (
            "memory-limit",
            metadata.memory_limit.map(number_value),
            tr!("the memory limit", "메모리 제한"),
        ),
        ("special-judge", special, tr!("the special-judge mark", "스페셜 저지 여부")),
    ] {
        if let Some(value) = value
            && scaffold.get(key).is_none()
        {
            match scaffold.set(key, value) {
                Ok(()) => taken.push(words),
                Err(error) => warnings.add(format!("{error:#}")),
            }
        }
    }
    taken
}

/// Says how many it added.
pub fn take_samples(
    folder: &ProblemFolder,
    workspace: &Workspace,
    id: Id,
    warnings: &Warnings,
) -> usize {
    let mut samples =
        Vec::from_iter(folder.fixed.iter().filter(|it| origin_of(&it.0) == Origin::Official));
    samples.sort_by_cached_key(|(input, _)| natural_key(&files::name(input)));
    let add = |input: &Path, answer: Option<&Path>, name: &str| -> Result<()> {
        let input = cases::decoded(input)?;
        let answer = answer.map(cases::decoded).transpose()?;
        let out = answer.as_ref().map(|answer| ("out", &*answer.path));
        new_cases::check_free(&workspace.cases_folder(id), name)?;
        new_cases::add(workspace, id, name, &input.path, out.as_slice()).map(drop)
    };
    let mut added = 0;
    for (number, (input, answer)) in (1..).zip(samples) {
        match add(input, answer.as_deref(), &format!("sample-{number}")) {
            Ok(()) => added += 1,
            Err(error) => warnings.add(format!("{error:#}")),
        }
    }
    added
}
