//! Adds cases to a problem. A case's two files appear together or not at all.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::id::Id;
use super::{Workspace, scaffold};
use crate::util::files::{self, Existing};
use crate::util::language::tr;
use crate::util::text::display_path;

/// The names of the cases in one folder, in lower case: some file systems ignore letter case.
fn names_in(folder: &Path) -> Result<HashSet<String>> {
    let name = |path: &PathBuf| Some(files::name(path).rsplit_once('.')?.0.to_lowercase());
    Ok(files::list(folder)?.iter().filter_map(name).collect())
}

/// Fails if any file of a case with this name exists.
pub fn check_free(folder: &Path, name: &str) -> Result<()> {
    let path = folder.join(name);
    let taken = names_in(path.parent().unwrap_or(folder))?;
    let case = display_path(&path);
    ensure!(
        !taken.contains(&files::name(&path).to_lowercase()),
        tr!("the case {case} already exists", "{case} 케이스가 이미 있습니다")
    );
    Ok(())
}

/// Those of `prefix-1`, `prefix-2`, … that are not taken.
pub fn free_names(folder: &Path, prefix: &str) -> Result<impl Iterator<Item = String> + use<>> {
    let taken = names_in(folder)?;
    let prefix = prefix.to_owned();
    let names = (1..).map(move |number| format!("{prefix}-{number}"));
    Ok(names.filter(move |name| !taken.contains(name)))
}

pub fn free_name(folder: &Path, prefix: &str) -> Result<String> {
    Ok(free_names(folder, prefix)?.next().unwrap_or_default())
}

/// Copies files in as a new case, and returns the path of its input. Each of `others` is an
/// extension, such as `out`, and the file to copy.
pub fn add(
    workspace: &Workspace,
    id: Id,
    name: &str,
    input: &Path,
    others: &[(&str, &Path)],
) -> Result<PathBuf> {
    let stem = workspace.cases_folder(id).join(name);
    let mut moves = workspace.moves_in(stem.parent().unwrap_or(&stem))?;
    // The input comes last. If we are killed in between, the lone answer is reported as an error,
    // where a lone input would pass as a case with no answer.
    for (extension, content) in others.iter().chain([&("in", input)]) {
        let target = file(&stem, extension);
        let staged = moves.stage(&target, files::stream(content)?)?;
        moves.place(&staged, &target)?;
    }
    // `remove` takes the crate first, so it takes these files too if the crate is still there now.
    if !files::exists(&workspace.crate_folder(id)) {
        drop(moves);
        _ = std::fs::remove_dir(workspace.cases_folder(id));
        return Err(workspace.unknown(id));
    }
    moves.commit();
    scaffold::got_cases(workspace, id)?;
    Ok(file(&stem, "in"))
}

/// Copies a file in as the one with this extension beside a case's input, and returns its path.
pub fn add_beside(input: &Path, extension: &str, content: &Path) -> Result<PathBuf> {
    let path = input.with_extension(extension);
    files::write(&path, files::stream(content)?, Existing::Refuse)?;
    Ok(path)
}

/// `stem` with one more extension. `Path::with_extension` would cut a name such as `task.1`.
pub fn file(stem: &Path, extension: &str) -> PathBuf {
    let mut path = stem.as_os_str().to_owned();
    path.push(format!(".{extension}"));
    path.into()
}
