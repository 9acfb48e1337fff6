//! Finds the files to import in a folder, and puts solutions in a good order.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::data::archive::MAX_ENTRIES;
use super::file_name;
use crate::util::{files, text};
use crate::workspace::case_names::strip_ending;
use crate::workspace::{Workspace, cases};

/// How a file came to be imported.
#[derive(Clone, Copy, PartialEq)]
pub enum Mention {
    Named,
    FoundInFolder,
}

pub fn has_ending(path: &Path, endings: &[&str]) -> bool {
    endings.iter().any(|ending| strip_ending(&files::name(path), ending).is_some())
}

/// The solutions, pages and payloads under `folder`. What cannot be read is added to `flaws`.
pub fn walk(workspace: &Workspace, folder: &Path, flaws: &mut Vec<String>) -> Result<Vec<PathBuf>> {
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
    paths.retain(|path| {
        has_ending(path, &[".rs", ".html", ".htm", ".json", ".prob"])
            && !own.iter().any(|own| path.starts_with(own))
    });
    paths.sort_by_cached_key(|path| text::natural_key(&path.to_string_lossy()));
    Ok(paths)
}

/// Of a problem's solutions, the one with the plainest name becomes `main.rs`, so it goes first.
pub fn put_plain_solutions_first(paths: &mut [(PathBuf, Mention)]) {
    let key = |path: &Path| {
        let id = file_name::id_of(path).ok().filter(|_| has_ending(path, &[".rs"]))?;
        Some((id.0, (file_name::label_of(path).is_some(), files::name(path).len())))
    };
    let mut best = HashMap::new();
    for (id, rank) in paths.iter().filter_map(|(path, _)| key(path)) {
        best.entry(id)
            .and_modify(|best: &mut (bool, usize)| *best = rank.min(*best))
            .or_insert(rank);
    }
    paths.sort_by_cached_key(|(path, _)| key(path).is_some_and(|(id, rank)| rank > best[&id]));
}

/// A shell on Windows passes `old/*.rs` on as it is.
pub fn expand(pattern: &Path) -> Vec<PathBuf> {
    let text = pattern.to_str().filter(|text| text.contains(['*', '?']) && !files::exists(pattern));
    let matches = text
        .and_then(|text| glob::glob(&text.replace('[', "[[]")).ok())
        .into_iter()
        .flatten()
        .flatten();
    Some(matches.collect::<Vec<_>>())
        .filter(|matches| !matches.is_empty())
        .unwrap_or(vec![pattern.to_owned()])
}
