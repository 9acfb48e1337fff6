//! Chooses which of the problems in some test data to import.

use anyhow::{Context, Result, ensure};

use super::Data;
use super::layout::{self, Pair};
use crate::util::language::tr;
use crate::util::text::{self, escape, shell_word};

impl Data {
    /// The cases of the problems that `parts` names, or of the only one.
    pub(super) fn choose(&mut self, parts: &[String]) -> Result<Vec<Pair>> {
        ensure!(!self.archive.entries.is_empty(), tr!("it is empty", "비어 있습니다"));
        if !self.has_cases() {
            self.archive.check_folder("")?;
        }
        let files = text::some_of(self.archive.entries.iter().map(|entry| escape(&entry.name)));
        ensure!(
            self.has_cases(),
            tr!(
                "it holds no test data in a layout that `boj` knows; its files: {files}",
                "알려진 형식의 테스트 데이터가 없습니다. 들어 있는 파일: {files}"
            )
        );
        if !parts.iter().any(|part| self.find_part(part).is_some()) {
            self.problems = layout::join_numbered(std::mem::take(&mut self.problems));
        }
        let names = self
            .problems
            .iter()
            .take(50)
            .map(|(name, _)| shell_word(if name.is_empty() { "." } else { name }));
        let list = Vec::from_iter(names).join(", ");
        ensure!(
            !parts.is_empty() || self.problems.len() == 1,
            tr!(
                "it holds several problems: {list}. Which one is it? Choose with --part NAME",
                "여러 문제가 들어 있습니다: {list}. --part NAME으로 하나를 고르세요"
            )
        );
        let find = |part: &String| {
            self.find_part(part).with_context(|| {
                tr!(
                    "--part {part} names no single problem; it holds: {list}",
                    "--part {part}에 해당하는 문제가 하나가 아닙니다. 들어 있는 문제: {list}",
                    part = text::quote(part)
                )
            })
        };
        let chosen = if parts.is_empty() {
            vec![0]
        } else {
            parts.iter().map(find).collect::<Result<_>>()?
        };
        let mut all = Vec::new();
        for index in chosen {
            let (problem, pairs) = &mut self.problems[index];
            self.archive.check_folder(problem)?;
            for mut pair in pairs.drain(..) {
                if parts.len() > 1 && !problem.is_empty() {
                    pair.name = format!("{problem}/{}", pair.name);
                }
                all.push(pair);
            }
        }
        Ok(all)
    }

    /// The problem with this name, or else the only one whose path ends in it.
    fn find_part(&self, part: &str) -> Option<usize> {
        let part = part.trim_end_matches('/');
        let part = if part == "." { "" } else { part };
        let ending = format!("/{part}");
        let names = || self.problems.iter().map(|(name, _)| name).enumerate();
        let near = Vec::from_iter(names().filter(|(_, name)| name.ends_with(&ending)));
        let exact = names().find(|(_, name)| *name == part);
        exact.or((near.len() == 1).then(|| near[0])).map(|(index, _)| index)
    }
}
