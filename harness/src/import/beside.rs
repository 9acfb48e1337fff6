//! Cases that an editor's plug-in keeps beside a solution, such as `5001_input0.txt` and `5001_output0.txt`.

use std::collections::HashMap;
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
    let answers = WORDS.iter().filter_map(|(word, other)| {
        let (start, counter) = around(&name, word)?;
        Some(input.with_file_name(format!("{start}{other}{counter}")))
    });
    let answers = Vec::from_iter(answers);
    if answers.is_empty() {
        None
    } else {
        Some(answers.into_iter().find(|answer| answer.is_file()))
    }
}

/// `5001_.txt`, for `5001_input7.txt`.
pub fn without_counter(input: &Path) -> PathBuf {
    let name = files::name(input);
    match WORDS.iter().find_map(|(word, _)| around(&name, word)) {
        Some((start, _)) => input.with_file_name(format!("{start}.txt")),
        None => input.to_owned(),
    }
}

/// What stands before and after the word, if no other word follows it.
fn around<'a>(name: &'a str, word: &str) -> Option<(&'a str, &'a str)> {
    let is_counter = |rest: &str| !rest.trim_end_matches(".txt").contains(char::is_alphabetic);
    name.rsplit_once(word).filter(|(_, rest)| is_counter(rest))
}

/// A scratch input is empty or has no answer, and may be for another problem. A plug-in makes empty answers.
pub fn is_whole(input: &Path, answer: &Path) -> bool {
    [input, answer].iter().all(|path| !files::is_blank(path).unwrap_or(false))
}

/// The cases that one problem has. They are read once, and not for each new case.
pub struct KnownCases {
    id: Id,
    /// The path of each case's input, by the digests of its input and its answer.
    inputs: HashMap<[u64; 2], PathBuf>,
    free_names: Box<dyn Iterator<Item = String>>,
}

impl KnownCases {
    pub fn read(workspace: &Workspace, id: Id) -> Result<Self> {
        let folder = workspace.cases_folder(id);
        let digest = |path: &Path| files::digest(&NormalizedFile::lenient(path).ok()?.path).ok();
        let entry = |case: Case| Some(([digest(&case.input)?, digest(&case.answer?)?], case.input));
        let inputs = cases::discover(&folder).cases.into_iter().filter_map(entry).collect();
        Ok(Self { id, inputs, free_names: Box::new(new_cases::free_names(&folder, "imported")?) })
    }

    /// Adds the case with this input, unless the problem has it.
    pub fn add(&mut self, workspace: &Workspace, path: &Path) -> Result<Imported> {
        let id = self.id;
        let mut imported = Imported::new(workspace, id, &Scaffold::open(workspace, id)?);
        imported.description =
            tr!("a case from {path}", "{path}의 케이스", path = display_path(path));
        let input = cases::decoded(path)?;
        let answer = cases::decoded(&answer_of(path).flatten().context("its answer is gone")?)?;
        let digests = [files::digest(&input.path)?, files::digest(&answer.path)?];
        if let Some(old) = self.inputs.get(&digests) {
            imported.source = old.clone();
            return Ok(imported);
        }
        let name = self.free_names.next().unwrap_or_default();
        imported.source =
            new_cases::add(workspace, id, &name, &input.path, &[("out", &answer.path)])?;
        self.inputs.insert(digests, imported.source.clone());
        imported.mark_updated();
        Ok(imported)
    }
}
