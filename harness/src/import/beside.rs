//! Cases that an editor's plug-in keeps beside a solution, such as `5001_input0.txt` and `5001_output0.txt`.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::Imported;
use crate::util::decode::NormalizedFile;
use crate::util::files;
use crate::util::language::tr;
use crate::util::text::display_path;
use crate::workspace::cases::{self, Case};
use crate::workspace::id::Id;
use crate::workspace::scaffold::Scaffold;
use crate::workspace::{Workspace, new_cases};

/// The word in an input's name, and in its answer's.
const WORDS: [(&str, &str); 4] =
    [("input", "output"), (".in", ".out"), (".in", ".ans"), ("_in", "_out")];

/// `None` unless the file is named like an input. Otherwise its answer, if there is one.
pub fn answer_of(input: &Path) -> Option<Option<PathBuf>> {
    let name = files::name(input);
    let is_word = |rest: &str| rest.trim_end_matches(".txt").chars().all(|c| !c.is_alphabetic());
    let answers = Vec::from_iter(WORDS.iter().filter_map(|(word, other)| {
        let (start, rest) = name.rsplit_once(word).filter(|(_, rest)| is_word(rest))?;
        Some(input.with_file_name(format!("{start}{other}{rest}")))
    }));
    (!answers.is_empty()).then(|| answers.into_iter().find(|answer| answer.is_file()))
}

pub fn add(workspace: &Workspace, id: Id, path: &Path) -> Result<Imported> {
    let mut imported = Imported::new(workspace, id, &Scaffold::open(workspace, id)?);
    imported.description = tr!("a case from {path}", "{path}의 케이스", path = display_path(path));
    let input = cases::decoded(path)?;
    // A plug-in makes an empty answer for an input that has none.
    let answer =
        answer_of(path).flatten().filter(|answer| !files::is_blank(answer).unwrap_or(false));
    let answer = answer.as_deref().map(cases::decoded).transpose()?;
    let is_same =
        |old: &Path, new: &NormalizedFile| cases::same_content(old, &new.path).unwrap_or(false);
    let has_it = |case: &Case| {
        is_same(&case.input, &input)
            && answer
                .as_ref()
                .is_none_or(|new| case.answer.as_ref().is_some_and(|old| is_same(old, new)))
    };
    let folder = workspace.cases_folder(id);
    if let Some(case) = cases::discover(&folder).cases.into_iter().find(has_it) {
        imported.source = case.input;
        return Ok(imported);
    }
    let out = answer.as_ref().map(|answer| ("out", &*answer.path));
    imported.source = new_cases::add(
        workspace,
        id,
        &new_cases::free_name(&folder, "imported")?,
        &input.path,
        out.as_slice(),
    )?;
    imported.mark_updated();
    Ok(imported)
}
