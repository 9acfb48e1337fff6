//! Compares a case that an import wants to write with the files that are in its way.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::Imported;
use crate::run::sys::interrupt;
use crate::util::files::{self, Existing};
use crate::util::moves::Moves;
use crate::util::text::display_path;
use crate::workspace::cases::{self, ExtraCheck};
use crate::workspace::{case_names, new_cases};

/// How a file that exists compares with the new one.
#[derive(Clone, Copy, PartialEq)]
pub enum Likeness {
    /// It is as good as the new one, and stays.
    Same,
    /// It is the same sample, as a source that knew less gave it.
    Outdated,
    /// It may be the user's work.
    Different,
}

/// Takes the file that exists, and the staged one.
pub type Compare<'a> = &'a dyn Fn(&Path, &Path) -> Result<Likeness>;

pub struct Planner<'a> {
    folder: &'a Path,
    /// The inputs and the answers of each case, by its name in lower case.
    old: HashMap<String, [Vec<PathBuf>; 2]>,
    compare: Compare<'a>,
    differing: Existing,
}

/// What must change for some cases. Paths are inside the planner's folder.
#[derive(Default)]
pub struct FileChanges {
    pub removed: Vec<PathBuf>,
    /// A staged file, and where it goes. An answer comes before its input.
    pub added: Vec<(PathBuf, PathBuf)>,
}

impl<'a> Planner<'a> {
    /// `paths` are the files that are in `folder` now.
    pub fn new(
        folder: &'a Path,
        paths: Vec<PathBuf>,
        compare: Compare<'a>,
        differing: Existing,
    ) -> Self {
        let mut old = HashMap::<String, [Vec<PathBuf>; 2]>::new();
        for path in paths {
            if let Some((name, side)) = case_names::side(&cases::relative_name(folder, &path)) {
                old.entry(name.to_lowercase()).or_default()[side as usize].push(path);
            }
        }
        Self { folder, old, compare, differing }
    }

    /// Adds a case's changes, or else records a conflict. The input and the answer are staged files.
    pub fn plan(
        &self,
        name: &str,
        input: PathBuf,
        answer: Option<PathBuf>,
        changes: &mut FileChanges,
        imported: &mut Imported,
    ) -> Result<()> {
        let [old_inputs, old_answers] =
            self.old.get(&name.to_lowercase()).cloned().unwrap_or_default();
        // A file that stays decides how the case's name is spelled.
        let first_old = old_inputs.iter().chain(&old_answers).next();
        let stem = first_old.map_or_else(|| self.folder.join(name), |old| old.with_extension(""));
        let inputs = self.likeness(old_inputs, &input)?;
        let answers = match &answer {
            Some(answer) => self.likeness(old_answers, answer)?,
            // An old answer stays, but only with its own input.
            None if inputs.iter().all(|(_, it)| *it != Likeness::Different) => Vec::new(),
            None => old_answers.into_iter().map(|old| (old, Likeness::Different)).collect(),
        };

        // Half of our pair beside half of the user's would make a false case.
        let different = inputs.iter().chain(&answers).filter(|(_, it)| *it == Likeness::Different);
        let different = Vec::from_iter(different.map(|(old, _)| display_path(old)));
        if !different.is_empty() && self.differing == Existing::Refuse {
            imported.conflicts.push(super::kept(&different.join(" and ")));
            return Ok(());
        }
        // What a bug left beside the old input says nothing about the new one.
        for (old, _) in inputs.iter().filter(|(_, it)| *it != Likeness::Same) {
            let extra_checks = ExtraCheck::ALL.map(|kind| kind.beside(old));
            changes.removed.extend(extra_checks.into_iter().filter(|path| files::exists(path)));
        }
        for (extension, new, old) in [("out", answer, answers), ("in", Some(input), inputs)] {
            let (same, others): (Vec<_>, Vec<_>) =
                old.into_iter().partition(|(_, it)| *it == Likeness::Same);
            changes.removed.extend(others.into_iter().map(|(old, _)| old));
            if let Some(new) = new
                && same.is_empty()
            {
                changes.added.push((new, new_cases::file(&stem, extension)));
            }
        }
        Ok(())
    }

    fn likeness(&self, old: Vec<PathBuf>, new: &Path) -> Result<Vec<(PathBuf, Likeness)>> {
        let compare = |old: PathBuf| {
            cases::check_file(&old)?;
            (self.compare)(&old, new).map(|likeness| (old, likeness))
        };
        old.into_iter().map(compare).collect()
    }
}

impl FileChanges {
    /// If one move fails, or we are interrupted, the earlier ones are undone.
    pub fn apply(self, mut moves: Moves, imported: &mut Imported) -> Result<()> {
        self.removed.iter().try_for_each(|old| moves.remove(old))?;
        for (staged, target) in &self.added {
            interrupt::check()?;
            moves.place(staged, target)?;
        }
        moves.commit();
        if !self.removed.is_empty() || !self.added.is_empty() {
            imported.mark_updated();
        }
        Ok(())
    }
}
