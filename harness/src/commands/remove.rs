//! `boj remove`: deletes all that belongs to a problem.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::term;
use crate::judge::Status;
use crate::report::style::{GOOD, paint};
use crate::run::sys::interrupt;
use crate::util::files::{self, Existing};
use crate::util::language::tr;
use crate::util::moves::Moves;
use crate::util::text::{self, display_path};
use crate::workspace::id::Id;
use crate::workspace::{Workspace, manifest};

/// Delete problems, with their crates, cases and snapshots
#[derive(clap::Args)]
#[command(after_help = "Example:\n  boj remove 1107 1783 --yes")]
pub struct Args {
    /// The problems [default: the one whose own folder you are in]
    #[arg(value_name = "ID", default_value = ".", hide_default_value = true)]
    ids: Vec<String>,
    /// Do not ask first
    #[arg(long, short)]
    yes: bool,
}

pub fn run(args: &Args) -> Result<Status> {
    let workspace = Workspace::find()?;
    let ids = args.ids.iter().map(|typed| whole_problem(&workspace, typed));
    let ids: BTreeSet<Id> = ids.collect::<Result<_>>()?;
    let mut paths = Vec::new();
    for &id in &ids {
        let snapshot = workspace.snapshot(id);
        let pending = snapshot.with_extension("snap.new");
        let own = [workspace.crate_folder(id), workspace.cases_folder(id), snapshot, pending];
        if !own.iter().any(|path| files::exists(path)) {
            return Err(workspace.unknown(id));
        }
        paths.extend(own.into_iter().filter(|path| files::exists(path)));
    }
    let list = paths.iter().map(|path| display_path(path)).collect::<Vec<_>>().join(", ");
    if !args.yes {
        term::err(tr!("Delete {list}? [y/N]", "{list} 삭제할까요? [y/N]"));
        let mut reply = String::new();
        io::stdin().read_line(&mut reply).context("cannot read the reply")?;
        let agreed = matches!(&*reply.trim().to_lowercase(), "y" | "yes");
        ensure!(
            agreed,
            tr!(
                "nothing was deleted; --yes deletes without asking",
                "아무것도 삭제하지 않았습니다. 묻지 않고 삭제하려면 --yes를 쓰세요"
            )
        );
    }

    interrupt::catch();
    let nothing_deleted = || tr!("nothing was deleted", "아무것도 삭제하지 않았습니다");
    // Windows cannot move the folder that we are in.
    std::env::set_current_dir(&workspace.root)?;
    let moves = take_away(&workspace, &paths).with_context(nothing_deleted)?;
    unlock(&workspace, &ids).with_context(nothing_deleted)?;
    moves.into_iter().for_each(Moves::commit);
    for id in ids {
        _ = files::remove(&workspace.builds_folder(id));
    }
    term::out(format!("{} {list}", paint(GOOD, tr!("removed", "삭제"))))?;
    Ok(Status::Success)
}

/// Other commands take any path inside a problem for the problem. Here that would delete too much.
fn whole_problem(workspace: &Workspace, typed: &str) -> Result<Id> {
    let id = workspace.parse_id(typed)?;
    let path = Path::new(typed);
    let folders = [workspace.crate_folder(id), workspace.cases_folder(id)];
    let is_folder = |folder: &PathBuf| {
        *folder == workspace.root.join(path) && !files::exists(path)
            || folder
                .canonicalize()
                .is_ok_and(|folder| path.canonicalize().is_ok_and(|path| path == folder))
    };
    let name = Id::from_number(typed).or(Id::from_url(typed)).or(Id::from_crate_name(typed));
    ensure!(
        name.is_some() || folders.iter().any(is_folder),
        tr!(
            "{typed} is only a part of problem {id}, and `remove` deletes whole problems; \
         delete it yourself, or write `remove {id}`",
            "{typed}: {id}번 문제의 일부입니다. `remove`는 문제 전체를 삭제합니다. 직접 지우거나 `remove {id}`로 적으세요",
            typed = text::quote(typed)
        )
    );
    Ok(id)
}

/// Moves the paths out of the workspace. They come back unless the result is committed.
fn take_away(workspace: &Workspace, paths: &[PathBuf]) -> Result<Vec<Moves>> {
    let mut all = Vec::new();
    // Each of these folders may be on a file system of its own. The crates go first, which stops a `new` that adds cases.
    let mut folders =
        Vec::from_iter(BTreeSet::from_iter(paths.iter().filter_map(|path| path.parent())));
    folders.sort_by_key(|folder| !folder.ends_with("crates"));
    for folder in folders {
        let mut moves = workspace.moves_in(folder)?;
        paths
            .iter()
            .filter(|path| path.parent() == Some(folder))
            .try_for_each(|path| moves.remove(path))?;
        all.push(moves);
    }
    Ok(all)
}

/// Takes the crates out of `Cargo.lock`, as Cargo would on its next run.
fn unlock(workspace: &Workspace, ids: &BTreeSet<Id>) -> Result<()> {
    let path = workspace.root.join("Cargo.lock");
    let Ok(mut lock) = manifest::parse(&path) else { return Ok(()) };
    let before = lock.to_string();
    if let Some(packages) = lock.get_mut("package").and_then(|item| item.as_array_of_tables_mut()) {
        packages.retain(|package| {
            let id = package.get("name").and_then(|name| Id::from_crate_name(name.as_str()?));
            id.is_none_or(|id| !ids.contains(&id))
        });
    }
    match lock.to_string() {
        after if after == before => Ok(()),
        after => files::write(&path, after.as_bytes(), Existing::Replace),
    }
}
