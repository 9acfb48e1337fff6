//! Finds the files to import in a folder, and puts solutions in a good order.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::data::Data;
use super::data::archive::MAX_ENTRIES;
use super::sorting::{self, Mention, Sorted};
use super::{file_name, header};
use crate::util::files;
use crate::util::language::tr;
use crate::util::text::{self, display_path};
use crate::workspace::id::Id;
use crate::workspace::{Workspace, cases};

/// The files to import, and what was wrong with the folders that were named.
#[derive(Default)]
pub struct Chosen {
    pub paths: Vec<(PathBuf, Mention)>,
    pub notes: Vec<String>,
    pub errors: Vec<String>,
}

pub fn choose(workspace: &Workspace, named: Vec<PathBuf>, id: Option<Id>) -> Chosen {
    let mut chosen = Chosen::default();
    for path in named {
        if !path.is_dir() || id.is_some() && Data::open(&path).map_or(true, |data| data.has_cases())
        {
            chosen.paths.push((path, Mention::Named));
            continue;
        }
        match files_in(workspace, &path, id, &mut chosen) {
            Ok(found) => chosen.paths.extend(found),
            Err(error) => chosen.errors.push(format!("{}: {error:#}", display_path(&path))),
        }
    }
    put_plain_solutions_first(&mut chosen.paths);
    chosen
}

fn files_in(
    workspace: &Workspace,
    folder: &Path,
    id: Option<Id>,
    chosen: &mut Chosen,
) -> Result<Vec<(PathBuf, Mention)>> {
    let Sorted { taken: found, other_judges, empty, libraries, left_out } =
        sorting::sort(folder, walk(workspace, folder, &mut chosen.errors)?);
    let mut note = |why: String, paths: Vec<PathBuf>| {
        let paths = text::some_of(paths.iter().map(|path| display_path(path)));
        if !paths.is_empty() {
            chosen.notes.push(format!("{why}: {paths}"));
        }
    };
    note(
        tr!("skipped these, which are for other judges", "다른 사이트의 것이어서 건너뛰었습니다"),
        Vec::from_iter(other_judges),
    );
    note(
        tr!(
            "skipped these, which are empty or have no answer",
            "비어 있거나 정답이 없어서 건너뛰었습니다"
        ),
        empty,
    );
    note(
        tr!("skipped these, which have no `fn main`", "`fn main`이 없어서 건너뛰었습니다"),
        libraries,
    );
    ensure!(
        id.is_none() || found.len() <= 1,
        tr!(
            "it holds no test data, and --id goes with one file, not several",
            "테스트 데이터가 없습니다. --id는 파일 하나에만 쓸 수 있습니다"
        )
    );
    ensure!(
        !found.is_empty() || !Data::open(folder).is_ok_and(|data| data.has_cases()),
        tr!(
            "it holds test data; give the problem's number with --id",
            "테스트 데이터입니다. --id로 문제 번호를 지정하세요"
        )
    );
    let why = tr!(
        "skipped these, which are not Rust, or are test data that needs --id",
        "Rust 코드가 아니거나 --id가 필요한 테스트 데이터여서 건너뛰었습니다"
    );
    note(why, left_out);
    ensure!(
        !found.is_empty(),
        tr!(
            "it holds no solution, page or test data that `boj` knows",
            "가져올 수 있는 풀이, 문제 페이지, 테스트 데이터가 없습니다"
        )
    );
    Ok(found)
}

/// The user's files under `folder`. What cannot be read is added to `flaws`.
fn walk(workspace: &Workspace, folder: &Path, flaws: &mut Vec<String>) -> Result<Vec<PathBuf>> {
    let is_wanted = |name: &str| {
        // CPH hides its files. A browser saves a page's scripts and frames in `NAME_files`.
        let is_cph = name == ".cph" || name.ends_with(".prob");
        is_cph
            || !files::is_clutter(name)
                && !matches!(name, "target" | "node_modules")
                && !name.ends_with("_files")
    };
    let mut paths = cases::walk_some(folder, MAX_ENTRIES + 1, &is_wanted, flaws);
    ensure!(paths.len() <= MAX_ENTRIES, "it has more than {MAX_ENTRIES} files, which is the limit");
    // The workspace may lie inside the folder.
    let whole = dunce::canonicalize(folder)?;
    let own = ["crates", "cases", "harness", "template.rs"].map(|name| workspace.root.join(name));
    let own = Vec::from_iter(
        own.iter().filter_map(|path| Some(folder.join(path.strip_prefix(&whole).ok()?))),
    );
    paths.retain(|path| !own.iter().any(|own| path.starts_with(own)));
    paths.sort_by_cached_key(|path| text::natural_key(&path.to_string_lossy()));
    Ok(paths)
}

/// Of a problem's solutions, the one with the plainest name becomes `main.rs`, so it goes first.
fn put_plain_solutions_first(paths: &mut [(PathBuf, Mention)]) {
    let key = |path: &Path| {
        if !sorting::is_solution(path) {
            return None;
        }
        let id = header::id_of(path).ok()?;
        Some((id.0, (file_name::label_of(path).is_some(), files::name(path).len())))
    };
    let mut best = HashMap::new();
    for (id, rank) in paths.iter().filter_map(|(path, _)| key(path)) {
        let best = best.entry(id).or_insert(rank);
        *best = rank.min(*best);
    }
    paths.sort_by_cached_key(|(path, _)| key(path).is_some_and(|(id, rank)| rank > best[&id]));
}

/// A shell on Windows passes `old/*.rs` on as it is.
pub fn expand(pattern: &Path) -> Vec<PathBuf> {
    let text = pattern.to_str().filter(|text| text.contains(['*', '?']) && !files::exists(pattern));
    let paths = text.and_then(|text| glob::glob(&text.replace('[', "[[]")).ok());
    let matches = Vec::from_iter(paths.into_iter().flatten().flatten());
    if matches.is_empty() { vec![pattern.to_owned()] } else { matches }
}
