//! Tells the kinds of files apart, and imports each in its own way.

use std::collections::hash_map::{Entry, HashMap};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::beside::KnownCases;
use super::data::{Data, archive};
use super::solution::{self, Placed};
use super::sorting::{self, Mention};
use super::{Imported, Medium, Statement, add, read_statement};
use crate::util::files::{self, Existing};
use crate::util::language::tr;
use crate::workspace::Workspace;
use crate::workspace::id::Id;

pub struct Importer<'a> {
    pub workspace: &'a Workspace,
    pub id: Option<Id>,
    pub parts: &'a [String],
    pub differing: Existing,
    /// What standard input held.
    pub piped: Option<Result<Statement>>,
    pub placed: Placed,
    /// For the cases that lie beside solutions.
    pub known_cases: HashMap<Id, KnownCases>,
}

impl Importer<'_> {
    /// `None` for a page or JSON file that was only found in a folder, and is not about BOJ.
    pub fn import(&mut self, path: &Path, mention: Mention) -> Result<Option<Imported>> {
        let Self { workspace, id, differing, .. } = *self;
        if let Some(statement) = self.piped.take_if(|_| path == Path::new("-")) {
            return add(workspace, statement?, id, differing).map(Some);
        }
        if path.is_dir() || archive::is_zip(path) {
            let id = id.context(tr!(
                "test data needs the problem's number; give it with --id",
                "테스트 데이터에는 문제 번호가 필요합니다. --id로 지정하세요"
            ))?;
            return Data::open(path)?.add(workspace, id, self.parts, differing).map(Some);
        }
        files::size(path)?;
        ensure!(path.is_file(), tr!("this is not a regular file", "일반 파일이 아닙니다"));
        if let Mention::CaseOf(id) = mention {
            let known = match self.known_cases.entry(id) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(place) => place.insert(KnownCases::read(workspace, id)?),
            };
            return known.add(workspace, path).map(Some);
        }
        if sorting::is_solution(path) {
            let id = if let Mention::SourceOf(id) = mention { Some(id) } else { id };
            return solution::add(workspace, path, id, differing, &mut self.placed).map(Some);
        }
        let medium = if sorting::has_ending(path, &[".prob"]) { Medium::Cph } else { Medium::Page };
        match read_statement(files::stream(path)?, medium) {
            Err(_) if mention == Mention::FoundInFolder && !mentions_boj(path) => Ok(None),
            statement => add(workspace, statement?, id, differing).map(Some),
        }
    }
}

fn mentions_boj(path: &Path) -> bool {
    let has = |block: &[u8], word: &str| memchr::memmem::find(block, word.as_bytes()).is_some();
    !files::all_blocks(path, |block| !has(block, "acmicpc") && !has(block, "problem_title"))
        .unwrap_or(false)
}
