//! `boj remove`: deletes all that belongs to a problem.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::term;
use crate::judge::Status;
use crate::report::style::{GOOD, paint};
use crate::run::sys::interrupt;
use crate::util::files;
use crate::util::language::tr;
use crate::util::text::{self, display_path};
use crate::workspace::Workspace;
use crate::workspace::id::Id;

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
        let own = workspace.paths_of(id);
        ensure!(!own.is_empty(), workspace.unknown(id));
        paths.extend(own);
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
    // Windows cannot move the folder that we are in.
    std::env::set_current_dir(&workspace.root)?;
    workspace.remove(&ids).context(tr!("nothing was deleted", "아무것도 삭제하지 않았습니다"))?;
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
