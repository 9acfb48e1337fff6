//! `boj remove`: deletes all that belongs to a problem.

use std::fs;
use std::io;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use crate::files::{self, Existing, cannot};
use crate::id::Id;
use crate::text::shown;
use crate::verdict::Status;
use crate::workspace::Workspace;
use crate::{manifest, sys, term};

/// Delete a problem's crate, cases and snapshot
#[derive(clap::Args)]
#[command(after_help = "Example:\n  boj remove 1107 --yes")]
pub struct Args {
    /// The problem
    id: String,
    /// Do not ask first
    #[arg(long, short)]
    yes: bool,
}

pub fn run(args: &Args) -> Result<Status> {
    let workspace = Workspace::find()?;
    let id = workspace.parse_id(&args.id)?;
    let (krate, snapshot) = (workspace.crate_folder(id), workspace.snapshot(id));
    let pending = snapshot.with_extension("snap.new");
    let paths = [krate.clone(), workspace.cases_folder(id), snapshot, pending];
    let paths: Vec<PathBuf> = paths.into_iter().filter(|path| files::exists(path)).collect();
    if paths.is_empty() {
        return Err(workspace.unknown(id));
    }
    let list = paths.iter().map(|path| shown(path)).collect::<Vec<_>>().join(", ");
    if !args.yes {
        term::err(format!("Delete {list}? [y/N]"));
        let mut reply = String::new();
        io::stdin().read_line(&mut reply).context("cannot read the reply")?;
        let agreed = matches!(&*reply.trim().to_lowercase(), "y" | "yes");
        ensure!(agreed, "nothing was deleted; --yes deletes without asking");
    }

    sys::catch_interrupts();
    // Half a crate would stop Cargo for the whole workspace, so move it out in one step.
    let trash = workspace.staging_folder()?;
    if files::exists(&krate) {
        fs::rename(&krate, trash.path().join("crate")).with_context(cannot("delete", &krate))?;
    }
    paths.iter().chain([&workspace.builds_folder(id)]).try_for_each(|path| files::remove(path))?;
    unlock(&workspace, id)?;
    term::out(format!("{} {list}", term::paint(term::GOOD, "removed")))?;
    Ok(Status::Success)
}

/// Takes the crate out of `Cargo.lock`, as Cargo would on its next run.
fn unlock(workspace: &Workspace, id: Id) -> Result<()> {
    let path = workspace.root.join("Cargo.lock");
    let Ok(mut lock) = manifest::parse(&path) else { return Ok(()) };
    let (before, name) = (lock.to_string(), format!("boj-{id}"));
    if let Some(packages) = lock.get_mut("package").and_then(|item| item.as_array_of_tables_mut()) {
        packages
            .retain(|package| package.get("name").and_then(|item| item.as_str()) != Some(&name));
    }
    match lock.to_string() {
        after if after == before => Ok(()),
        after => files::write(&path, after.as_bytes(), Existing::Replace),
    }
}
