//! `boj bundle`: writes the library modules that each solver uses into its own file.

use anyhow::{Context, Result, ensure};

use super::context::{self, Rustc};
use super::term;
use crate::build::Builder;
use crate::bundle::{Bundled, Bundler, Content};
use crate::judge::Status;
use crate::report::style::{self, GOOD, paint};
use crate::run::sys::interrupt;
use crate::util::files::{self, Existing};
use crate::util::launch::boj;
use crate::util::pool;
use crate::util::text::{count, display_path};
use crate::workspace::Workspace;
use crate::workspace::id::Id;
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
    let bundler = Bundler::new(&workspace)?;
    let context = context::Context::new(&workspace, &Rustc::from_environment())?;
    let edited = if args.force { Existing::Replace } else { Existing::Refuse };
    if ids.is_empty() {
        ids = workspace.survey()?.ids;
        ids.retain(|&id| files::exists(&workspace.crate_folder(id)));
    }
    let (mut changed, mut users, mut status) = (0, 0, Status::Success);
    let work = |&id: &Id| bundle_problem(&context.builder, &bundler, id);
    pool::in_order(&Vec::from_iter(ids), pool::cores(), work, |_, results| {
        interrupt::check()?;
        // A file that fails is reported, and does not stop the others.
        for result in results {
            let saved = result.and_then(|it| {
                save(&it, edited).with_context(|| display_path(&it.path)).map(|()| it)
            });
            let Ok(bundled) = saved.inspect_err(term::failure) else {
                status = Status::Trouble;
                continue;
            };
            users += usize::from(bundled.content != Content::Nothing);
            if bundled.old != bundled.new {
                changed += 1;
                print(&bundled)?;
            }
        }
        Ok(())
    })?;
    let (changed, users) = (count(changed, "file"), count(users, "file"));
    term::out(format!("{changed} changed; the library is used by {users}"))?;
    Ok(status)
}

/// A result for each of the problem's files that has to do with the library.
fn bundle_problem(builder: &Builder, bundler: &Bundler, id: Id) -> Vec<Result<Bundled>> {
    let problem = match Problem::load(builder.workspace, id) {
        Ok(problem) => problem,
        Err(error) => return vec![Err(error)],
    };
    let results = problem
        .programs
        .iter()
        .map(|source| bundler.bundle(builder, source).with_context(|| display_path(&source.path)));
    results.filter_map(Result::transpose).collect()
}

fn print(bundled: &Bundled) -> Result<()> {
    let path = display_path(&bundled.path);
    if bundled.content == Content::Nothing {
        return term::out(format!("{} {path}", paint(GOOD, "removed the block from")));
    }
    term::out(format!("{} {path}", paint(GOOD, "bundled")))?;
    if bundled.content == Content::WholeLibrary {
        term::out(style::note(&format!(
            "{path} got the whole library, since the modules that it names did not compile alone"
        )))?;
    }
    if let Some(edition) = &bundled.other_edition {
        term::warning(format!(
            "the library has edition {edition}, but {path} has another one; a few things, such as `into_iter` on an array, differ between editions"
        ));
    }
    Ok(())
}

fn save(Bundled { path, old, new, was_edited, .. }: &Bundled, edited: Existing) -> Result<()> {
    if old == new {
        return Ok(());
    }
    ensure!(
        edited == Existing::Replace || !was_edited,
        "its block was edited by hand; move the change to crates/lib, then use --force"
    );
    ensure!(files::read(path)? == old.as_bytes(), "it was saved meanwhile; try again");
    files::write(path, new.as_bytes(), Existing::Replace)
}

fn set_up(workspace: &Workspace) -> Result<Status> {
    let folder = workspace.library_folder();
    let manifest = include_bytes!("../../templates/library.toml");
    let source = include_bytes!("../../templates/library.rs");
    workspace.create_crate(&folder, [("Cargo.toml", manifest), ("src/lib.rs", source)])?;
    let created = paint(GOOD, "created");
    let folder = display_path(&folder);
    let boj = boj();
    term::out(format!(
        "{created} an empty library in {folder}\nNext:\n  \
         1. Write a module, such as src/dsu.rs, and add `pub mod dsu;` to src/lib.rs.\n  \
         2. In a solver, write `use crate::lib::dsu::Dsu;`.\n  \
         3. Run `{boj} bundle` again, and after each change to the library."
    ))?;
    Ok(Status::Success)
}
