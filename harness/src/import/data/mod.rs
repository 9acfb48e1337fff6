//! Brings in a contest's test data from a folder or a zip, all or nothing.

pub mod archive;
mod layout;
mod parts;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use super::planned::{FileChanges, Likeness, Planner};
use super::{Change, Imported};
use crate::run::sys::interrupt;
use crate::util::files::{self, Existing};
use crate::util::language::tr;
use crate::util::moves::Moves;
use crate::util::text::{self, count, escape};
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
        imported.source = folder.clone();
        let mut moves = workspace.moves_in(&folder)?;

        let compare = |old: &Path, new: &Path| {
            Ok(if cases::same_content(old, new)? { Likeness::Same } else { Likeness::Different })
        };
        let planner =
            Planner::new(&folder, cases::walk(&folder, &mut Vec::new()), &compare, differing);
        let mut changes = FileChanges::default();
        for pair in &pairs {
            interrupt::check()?;
            let (input, answer) = self.stage(pair, &folder, &mut moves)?;
            planner.plan(&pair.name, input, answer, &mut changes, &mut imported)?;
        }
        if !imported.conflicts.is_empty() {
            let conflicts = imported.conflicts.iter().take(10).cloned();
            bail!(tr!(
                "no case was imported, because some are in the way:\n{conflicts}",
                "이미 있는 케이스와 겹쳐서 아무것도 가져오지 않았습니다:\n{conflicts}",
                conflicts = Vec::from_iter(conflicts).join("\n")
            ));
        }
        scaffold.save(None)?;
        let placed = changes.apply(moves, &mut imported);
        if placed.is_err() && imported.change == Change::Created {
            _ = files::remove(&workspace.crate_folder(id));
            _ = std::fs::remove_dir(&folder);
            _ = std::fs::remove_dir(workspace.cases_folder(id));
        }
        placed?;
        if scaffold::got_cases(workspace, id)? {
            imported.mark_updated();
        }
        self.describe(&pairs, &taken, &mut imported);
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
        let number = pairs.len();
        imported.description =
            tr!("{cases} of test data", "테스트 데이터 {number}개", cases = count(number, "case"));
        let name = |index: usize| escape(&entries[index].name);
        let inputs = text::some_of(pairs.iter().map(|pair| name(pair.input)));
        imported.notes.push(tr!("took {inputs}", "가져온 입력: {inputs}"));

        let left = (0..entries.len()).filter(|index| !taken.contains(index));
        let (other, refused): (Vec<_>, Vec<_>) = left.partition(|&index| entries[index].is_safe);
        let unanswered = pairs.iter().filter(|pair| pair.answers.is_empty());
        let unanswered = unanswered.map(|pair| pair.input).collect();
        let line = |words: String, indices: Vec<usize>| {
            let list = text::some_of(indices.into_iter().map(name));
            (!list.is_empty()).then(|| format!("{words} {list}"))
        };
        imported.notes.extend(line(tr!("left", "가져오지 않은 파일:"), other));
        let words = tr!(
            "left these, which are links or have unsafe names:",
            "링크이거나 이름이 안전하지 않아 가져오지 않은 파일:"
        );
        imported.warnings.extend(line(words, refused));
        let words = tr!(
            "these have no answer, and will be UNCHECKED:",
            "정답이 없어 출력을 확인하지 못하는 입력:"
        );
        imported.warnings.extend(line(words, unanswered));
    }
}
