//! Brings in an existing solution, byte for byte. A problem's second one becomes an extra solver.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::main_function;
use super::{Change, Imported, file_name, header};
use crate::util::files::{self, Existing};
use crate::util::language::tr;
use crate::util::text::{self, display_path};
use crate::workspace::id::Id;
use crate::workspace::scaffold::Scaffold;
use crate::workspace::{Workspace, cases, template};

/// The files that the solutions of one command have gone to.
pub type Placed = HashSet<PathBuf>;

pub fn add(
    workspace: &Workspace,
    path: &Path,
    given: Option<Id>,
    differing: Existing,
    placed: &mut Placed,
) -> Result<Imported> {
    let source = main_function::read_source(path)?;
    ensure!(!text::visible(&source).is_empty(), tr!("it is empty", "빈 파일입니다"));
    ensure!(
        given.is_some() || !header::is_for_another_judge(path),
        tr!(
            "it is from another judge, not BOJ; if that is wrong, give --id",
            "BOJ가 아닌 다른 사이트의 풀이입니다. BOJ 풀이라면 --id를 지정하세요"
        )
    );
    ensure!(
        main_function::is_in(&source)?,
        tr!(
            "it has no `fn main`, so it is no solution",
            "`fn main`이 없어서 풀이로 가져오지 않았습니다"
        )
    );
    let id = given.map_or_else(|| header::id_of(path), Ok)?;
    let mut scaffold = Scaffold::open(workspace, id)?;
    let mut imported = Imported::new(workspace, id, &scaffold);
    imported.description = tr!("from {path}", "{path}에서", path = display_path(path));

    if !scaffold.is_new() {
        // A name that has no number says nothing about the solution: `a.rs --id 1000` means `main.rs`.
        let label = if header::id_of(path).is_ok() { file_name::label_of(path) } else { None };
        let settings = scaffold.settings()?;
        let is_free = |path: &Path| {
            let is_untouched =
                |old: Vec<u8>| template::is_untouched(workspace, id, &settings, &old);
            !files::exists(path) || files::read(path).is_ok_and(is_untouched)
        };
        let name = label.map(|label| solver_name(path, id, label));
        let is_main_free = is_free(&workspace.source(id, "main"));
        imported.source = target(workspace, id, &source, name, is_main_free, differing, placed)?;
        let target = &imported.source;
        if !files::read(target).is_ok_and(|old| old == source) {
            ensure!(
                differing == Existing::Replace || is_free(target),
                super::kept(&display_path(target))
            );
            files::write(target, &*source, Existing::Replace)?;
            imported.mark_updated();
        }
    }
    placed.insert(imported.source.clone());
    if imported.change != Change::Unchanged
        && !cases::discover(&workspace.cases_folder(id)).cases.iter().any(|case| case.is_checked())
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
    is_main_free: bool,
    differing: Existing,
    placed: &Placed,
) -> Result<PathBuf> {
    let main = workspace.source(id, "main");
    let mut programs = [main.clone()].into_iter().chain(files::list(&main.with_file_name("bin"))?);
    if let Some(same) = programs.find(|path| files::read(path).is_ok_and(|old| old == source)) {
        return Ok(same);
    }
    let means_main = name.as_ref().is_none_or(|name| {
        differing == Existing::Replace && !files::exists(&workspace.source(id, name))
    });
    if !placed.contains(&main) && (is_main_free || means_main) {
        return Ok(main);
    }
    let name = name.unwrap_or("other".to_owned());
    let mut paths = (1..).map(|number| {
        workspace.source(id, &if number == 1 { name.clone() } else { format!("{name}-{number}") })
    });
    Ok(paths.find(|path| !placed.contains(path)).unwrap_or(main))
}
