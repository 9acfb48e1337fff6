//! `boj bundle`: writes the library modules that each solver uses into its own file.

use std::path::Path;

use anyhow::{Result, ensure};

use super::term;
use crate::build::bundle::{self, Bundled, Library};
use crate::judge::verdict::Status;
use crate::report::boj;
use crate::report::style::{GOOD, paint};
use crate::run::sys::interrupt;
use crate::util::files::{self, Existing};
use crate::util::pool;
use crate::util::text::{count, display_path};
use crate::workspace::Workspace;
use crate::workspace::problem::Problem;

/// Copy the modules of crates/lib that a solver uses into a block at the end of its file
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  boj bundle 1717\n  boj bundle")]
pub struct Args {
    /// The problems [default: all that use the library]
    #[arg(value_name = "ID")]
    ids: Vec<String>,
    /// Also replace a block that was edited by hand
    #[arg(long)]
    force: bool,
}

pub fn run(args: &Args) -> Result<Status> {
    let workspace = Workspace::find()?;
    let mut ids = workspace.existing_ids(&args.ids)?;
    interrupt::catch();
    if !files::exists(&workspace.library_folder()) {
        return set_up(&workspace);
    }
    let library = Library::read(&workspace)?;
    if ids.is_empty() {
        ids = workspace.survey()?.ids;
        ids.retain(|&id| files::exists(&workspace.crate_folder(id)));
    }
    let (mut users, mut changed, mut status) = (0, 0, Status::Success);
    let work = |&id: &_| -> Result<Vec<_>> {
        let paths = Problem::load(&workspace, id)?.programs.into_iter().map(|program| program.path);
        Ok(paths.map(|path| (bundle::bundle(&library, &path), path)).collect())
    };
    pool::in_order(&Vec::from_iter(ids), pool::cores(), work, |_, programs| {
        interrupt::check()?;
        let mut fail = |error: anyhow::Error| {
            term::failure(&error);
            status = Status::Trouble;
        };
        for (bundled, path) in programs.map_err(&mut fail).unwrap_or_default() {
            let Some(bundled) = bundled.transpose() else { continue };
            match bundled
                .and_then(|bundled| Ok((save(&path, &bundled, args.force)?, bundled.has_block)))
            {
                Ok((false, _)) => users += 1,
                Ok((true, has_block)) => {
                    (users, changed) = (users + usize::from(has_block), changed + 1);
                    let verb =
                        paint(GOOD, if has_block { "bundled" } else { "removed the block from" });
                    term::out(format!("{verb} {}", display_path(&path)))?;
                }
                Err(error) => fail(error.context(display_path(&path))),
            }
        }
        Ok(())
    })?;
    term::out(format!(
        "{} changed; the library is used by {}",
        count(changed, "file"),
        count(users, "file")
    ))?;
    Ok(status)
}

/// Returns whether the file changed.
fn save(path: &Path, bundled: &Bundled, force: bool) -> Result<bool> {
    if bundled.old == bundled.new {
        return Ok(false);
    }
    ensure!(
        force || !bundled.was_edited,
        "its block was edited by hand; move the change to crates/lib, then use --force"
    );
    ensure!(files::read(path)? == bundled.old.as_bytes(), "it was saved meanwhile; try again");
    files::write(path, bundled.new.as_bytes(), Existing::Replace)?;
    Ok(true)
}

fn set_up(workspace: &Workspace) -> Result<Status> {
    let folder = workspace.library_folder();
    let mut moves = workspace.moves_in(&folder)?;
    let staged = moves.free_path();
    let (manifest, source) =
        (include_str!("../../templates/library.toml"), include_str!("../../templates/library.rs"));
    files::write(&staged.join("Cargo.toml"), manifest.as_bytes(), Existing::Refuse)?;
    files::write(&staged.join("src/lib.rs"), source.as_bytes(), Existing::Refuse)?;
    moves.place(&staged, &folder)?;
    moves.commit();
    let (created, folder, boj) = (paint(GOOD, "created"), display_path(&folder), boj());
    term::out(format!(
        "{created} an empty library in {folder}\nNext:\n  \
         1. Write a module, such as src/dsu.rs, and add `pub mod dsu;` to src/lib.rs.\n  \
         2. In a solver, write `use crate::lib::dsu::Dsu;`.\n  \
         3. Run `{boj} bundle` again, and after each change to the library."
    ))?;
    Ok(Status::Success)
}
