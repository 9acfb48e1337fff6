//! Brings in a contest's test data from a folder or a zip, all or nothing.

pub mod archive;
mod layout;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use super::Imported;
use super::planned::Planned;
use crate::run::sys::interrupt;
use crate::util::files::{self, Existing};
use crate::util::moves::Moves;
use crate::util::text::{self, count, display_path, escape, shell_word};
use crate::workspace::id::Id;
use crate::workspace::scaffold::{self, Scaffold};
use crate::workspace::{Workspace, cases, new_cases};
use archive::Archive;
use layout::Pair;

const MAX_TOTAL: u64 = 8 << 30;

/// Test data whose names have been read, but nothing else.
pub struct Data {
    archive: Archive,
    problems: Vec<(String, Vec<Pair>)>,
}

impl Data {
    pub fn open(path: &Path) -> Result<Self> {
        let archive = Archive::open(path)?;
        let names = Vec::from_iter(
            archive.entries.iter().map(|entry| entry.is_safe.then_some(&*entry.name)),
        );
        let mut problems = layout::problems(&names);
        // Inputs with no answer, such as a stray `input.txt`, make no problem beside a real one.
        let has_answer =
            |(_, pairs): &(String, Vec<Pair>)| pairs.iter().any(|pair| !pair.answers.is_empty());
        if problems.iter().any(has_answer) {
            problems.retain(has_answer);
        }
        Ok(Self { problems, archive })
    }

    pub fn has_cases(&self) -> bool {
        !self.problems.is_empty()
    }

    /// The cases of the problems that `parts` names, or of the only one.
    fn choose(&mut self, parts: &[String]) -> Result<Vec<Pair>> {
        let left = text::some_of(self.archive.entries.iter().map(|entry| escape(&entry.name)));
        ensure!(
            self.has_cases(),
            "it holds no test data in a layout that `boj` knows; its files: {left}"
        );
        let name =
            |(name, _): &(String, _)| if name.is_empty() { ".".into() } else { name.clone() };
        let names: Vec<String> = self.problems.iter().map(name).collect();
        let list = Vec::from_iter(names.iter().take(50).map(|name| shell_word(name))).join(", ");
        if parts.is_empty() {
            ensure!(
                names.len() == 1,
                "it holds several problems: {list}. Which one is it? Choose with --part NAME"
            );
            return Ok(self.problems.remove(0).1);
        }
        let mut all = Vec::new();
        for part in parts {
            let Some(index) = find_part(&names, part.trim_end_matches('/')) else {
                bail!("--part {} names no single problem; it holds: {list}", text::quote(part))
            };
            let (problem, pairs) = &mut self.problems[index];
            for mut pair in pairs.drain(..) {
                if parts.len() > 1 && !problem.is_empty() {
                    pair.name = format!("{problem}/{}", pair.name);
                }
                all.push(pair);
            }
        }
        Ok(all)
    }

    /// Adds the cases under `cases/<id>/data/`.
    pub fn add(
        mut self,
        workspace: &Workspace,
        id: Id,
        parts: &[String],
        differing: Existing,
    ) -> Result<Imported> {
        let pairs = self.choose(parts)?;
        let taken: HashSet<usize> = pairs
            .iter()
            .flat_map(|pair| pair.answers.iter().chain([&pair.input]))
            .copied()
            .collect();
        self.check_limits(&pairs, &taken)?;
        let scaffold = Scaffold::open(workspace, id)?;
        let mut imported = Imported::new(workspace, id, &scaffold);
        let folder = workspace.cases_folder(id).join("data");
        let mut moves = workspace.moves_in(&folder)?;

        let mut changes = Vec::new();
        for pair in &pairs {
            interrupt::check()?;
            let (input, answer) = self.stage(pair, &folder, &mut moves)?;
            let case = plan(folder.join(&pair.name), [Some(input), answer])?;
            changes.extend(case.approve(differing, &mut imported));
        }
        scaffold.save(None)?;
        changes.into_iter().try_for_each(|case| case.place(&mut moves, &mut imported))?;
        moves.commit();
        if scaffold::got_cases(workspace, id)? {
            imported.mark_updated();
        }
        self.describe(&pairs, &taken, &mut imported);
        imported.source = folder;
        Ok(imported)
    }

    fn check_limits(&self, pairs: &[Pair], taken: &HashSet<usize>) -> Result<()> {
        let entries = || taken.iter().map(|&index| &self.archive.entries[index]);
        if let Some(entry) = entries().find(|entry| entry.size > cases::MAX_SIZE) {
            bail!("{} is over 1 GB, which is too large for a case", escape(&entry.name));
        }
        ensure!(
            entries().map(|entry| entry.size).sum::<u64>() <= MAX_TOTAL,
            "its cases are over {} GB unpacked, which is the limit",
            MAX_TOTAL >> 30
        );
        let mut names = HashSet::new();
        match pairs.iter().find(|pair| !names.insert(pair.name.to_lowercase())) {
            Some(pair) => bail!("two of its cases would both be named {}", text::quote(&pair.name)),
            None => Ok(()),
        }
    }

    /// Unpacks a case's input and answer into the staging folder.
    fn stage(
        &self,
        pair: &Pair,
        folder: &Path,
        moves: &mut Moves,
    ) -> Result<(PathBuf, Option<PathBuf>)> {
        let mut stage = |index: usize, side: &str| {
            self.archive.read(index, |content| {
                moves.stage(&new_cases::file(&folder.join(&pair.name), side), content)
            })
        };
        let input = stage(pair.input, "in")?;
        let answers =
            pair.answers.iter().map(|&index| stage(index, "out")).collect::<Result<Vec<_>>>()?;
        for (other, &index) in answers.iter().zip(&pair.answers).skip(1) {
            let [first, second] =
                [pair.answers[0], index].map(|index| escape(&self.archive.entries[index].name));
            ensure!(
                cases::same_content(&answers[0], other)?,
                "{first} and {second} are different answers to one case; keep the right one"
            );
        }
        Ok((input, answers.into_iter().next()))
    }

    fn describe(&self, pairs: &[Pair], taken: &HashSet<usize>, imported: &mut Imported) {
        let entries = &self.archive.entries;
        imported.description = format!("{} of test data", count(pairs.len(), "case"));
        let name = |index: usize| escape(&entries[index].name);
        let inputs = text::some_of(pairs.iter().map(|pair| name(pair.input)));
        imported.notes.push(format!("took {inputs}"));

        let left = (0..entries.len()).filter(|index| !taken.contains(index));
        let (other, refused): (Vec<_>, Vec<_>) = left.partition(|&index| entries[index].is_safe);
        let unanswered = pairs.iter().filter(|pair| pair.answers.is_empty());
        let unanswered = unanswered.map(|pair| pair.input).collect();
        let line = |words: &str, indices: Vec<usize>| {
            let list = text::some_of(indices.into_iter().map(name));
            (!list.is_empty()).then(|| format!("{words} {list}"))
        };
        imported.notes.extend(line("left", other));
        let warnings = &mut imported.warnings;
        warnings.extend(line("left these, which are links or have unsafe names:", refused));
        warnings.extend(line("these have no answer, and will be UNCHECKED:", unanswered));
    }
}

/// Compares a staged input and answer with the files that the case already has.
fn plan(stem: PathBuf, staged: [Option<PathBuf>; 2]) -> Result<Planned> {
    let mut case = Planned { stem, staged, ..Planned::default() };
    for (extension, new) in ["in", "out"].into_iter().zip(&case.staged) {
        let path = new_cases::file(&case.stem, extension);
        if !files::exists(&path) {
            case.has_news |= new.is_some();
            continue;
        }
        if let Some(new) = new
            && !cases::same_content(&path, new)?
        {
            case.differing.push(display_path(&path));
            case.has_news = true;
        }
        case.old.push(path);
    }
    Ok(case)
}

/// The problem with this name, or else the only one whose path ends in it.
fn find_part(names: &[String], part: &str) -> Option<usize> {
    let ending = format!("/{part}");
    let near = Vec::from_iter((0..names.len()).filter(|&index| names[index].ends_with(&ending)));
    names.iter().position(|name| name == part).or((near.len() == 1).then(|| near[0]))
}
