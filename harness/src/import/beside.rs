//! Cases that an editor's plug-in keeps beside a solution, such as `5001_input0.txt` and `5001_output0.txt`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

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

/// A scratch input is empty or has no answer, and may be for another problem. A plug-in makes empty answers.
pub fn is_whole(input: &Path, answer: &Path) -> bool {
    [input, answer].iter().all(|path| !files::is_blank(path).unwrap_or(false))
}

pub fn add(workspace: &Workspace, id: Id, path: &Path) -> Result<Imported> {
    let mut imported = Imported::new(workspace, id, &Scaffold::open(workspace, id)?);
    imported.description = tr!("a case from {path}", "{path}의 케이스", path = display_path(path));
    let input = cases::decoded(path)?;
    let answer = cases::decoded(&answer_of(path).flatten().context("its answer is gone")?)?;
    let is_same =
        |old: &Path, new: &NormalizedFile| cases::same_content(old, &new.path).unwrap_or(false);
    let has_it = |case: &Case| {
        is_same(&case.input, &input)
            && case.answer.as_ref().is_some_and(|old| is_same(old, &answer))
    };
    let folder = workspace.cases_folder(id);
    if let Some(case) = cases::discover(&folder).cases.into_iter().find(has_it) {
        imported.source = case.input;
        return Ok(imported);
    }
    let name = new_cases::free_name(&folder, "imported")?;
    imported.source = new_cases::add(workspace, id, &name, &input.path, &[("out", &answer.path)])?;
    imported.mark_updated();
    Ok(imported)
}
