//! Brings in an existing solution, byte for byte. A problem's second one becomes an extra solver.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::{Change, Imported, file_name};
use crate::util::files::{self, Existing};
use crate::util::language::tr;
use crate::util::text::display_path;
use crate::workspace::id::Id;
use crate::workspace::scaffold::Scaffold;
use crate::workspace::{Workspace, cases, template};

/// Far above the 512 KB that BOJ takes.
const MAX_MEGABYTES: u64 = 16;

/// The files that the solutions of one command have gone to.
pub type Placed = HashSet<PathBuf>;

pub fn add(
    workspace: &Workspace,
    path: &Path,
    given: Option<Id>,
    differing: Existing,
    placed: &mut Placed,
) -> Result<Imported> {
    let source = files::read_limited(files::stream(path)?, MAX_MEGABYTES)?;
    let id = given.map_or_else(|| file_name::id_of(path), Ok)?;
    let mut scaffold = Scaffold::open(workspace, id)?;
    let mut imported = Imported::new(workspace, id, &scaffold);
    imported.description = tr!("from {path}", "{path}에서", path = display_path(path));

    if !scaffold.is_new() {
        let label =
            file_name::label_of(path).filter(|_| given.is_none() || file_name::id_of(path).is_ok());
        imported.source = target(
            workspace,
            id,
            &source,
            label.map(|label| solver_name(path, id, label)),
            differing,
            placed,
        )?;
        let target = &imported.source;
        let old = files::exists(target).then(|| files::read(target)).transpose()?;
        if old.as_ref() != Some(&source) {
            if differing == Existing::Refuse
                && !old.map_or(Ok(true), |old| template::is_untouched(workspace, id, &old))?
            {
                bail!(super::kept(&display_path(target)));
            }
            files::write(target, &*source, Existing::Replace)?;
            imported.mark_updated();
        }
    }
    placed.insert(imported.source.clone());
    if imported.change != Change::Unchanged
        && cases::discover(&workspace.cases_folder(id)).cases.is_empty()
    {
        scaffold.await_cases()?;
        imported.description +=
            &tr!(", a draft until it has a case", ", 케이스가 생길 때까지 초안");
    }
    scaffold.save(Some(&source))?;
    Ok(imported)
}

/// `1000 (check).rs` must not become the checker, but another workspace's checker stays one.
fn solver_name(path: &Path, id: Id, label: String) -> String {
    let is_role = ["brute", "generate", "check", "interact"].contains(&&*label);
    if is_role && !path.ends_with(format!("bin/{id}-{label}.rs")) {
        format!("{label}-solver")
    } else {
        label
    }
}

/// Where a solution belongs in a crate that exists.
fn target(
    workspace: &Workspace,
    id: Id,
    source: &[u8],
    name: Option<String>,
    differing: Existing,
    placed: &Placed,
) -> Result<PathBuf> {
    let main = workspace.source(id, "main");
    let mut programs = [main.clone()].into_iter().chain(files::list(&main.with_file_name("bin"))?);
    if let Some(same) = programs.find(|path| files::read(path).is_ok_and(|old| old == source)) {
        return Ok(same);
    }
    let is_free =
        !files::exists(&main) || template::is_untouched(workspace, id, &files::read(&main)?)?;
    let means_main = name.as_ref().is_none_or(|name| {
        differing == Existing::Replace && !files::exists(&workspace.source(id, name))
    });
    if !placed.contains(&main) && (is_free || means_main) {
        return Ok(main);
    }
    let name = name.unwrap_or("other".to_owned());
    let mut paths = (1..).map(|number| {
        workspace.source(id, &if number == 1 { name.clone() } else { format!("{name}-{number}") })
    });
    Ok(paths.find(|path| !placed.contains(path)).unwrap_or(main))
}
