//! `boj bundle`: writes the library modules that each solver uses into its own file.

use std::path::Path;

use anyhow::Result;

use super::context::{self, Rustc};
use super::term;
use crate::bundle::{Bundler, Content, Edited, Update, report as words};
use crate::judge::Status;
use crate::report::style::{GOOD, paint};
use crate::run::sys::interrupt;
use crate::util::files::{self};
use crate::util::launch::boj;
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
    let bundler = Bundler::new(&workspace);
    bundler.read_library()?;
    let context = context::Context::new(&workspace, &Rustc::from_environment())?;
    let edited = if args.force { Edited::Replace } else { Edited::Keep };
    if ids.is_empty() {
        ids = workspace.survey()?.ids;
        ids.retain(|&id| files::exists(&workspace.crate_folder(id)));
    }
    let mut tally = Tally::default();
    let mut sources = Vec::new();
    for id in ids {
        match Problem::load(&workspace, id) {
            Ok(problem) => sources.extend(problem.programs),
            Err(error) => tally.add_error(&format!("{error:#}")),
        }
    }
    let update = |source| bundler.update(&context.builder, source, edited);
    // A file that fails is reported, and does not stop the others.
    pool::in_order(&sources, pool::cores(), update, |source, result| {
        interrupt::check()?;
        tally.add(&source.path, result)
    })?;
    term::out(format!(
        "{} changed; the library is used by {}",
        count(tally.changed, "file"),
        count(tally.users, "file")
    ))?;
    Ok(tally.status)
}

#[derive(Default)]
struct Tally {
    changed: usize,
    /// The files that use the library.
    users: usize,
    status: Status,
}

impl Tally {
    /// Prints what became of this file, and counts it.
    fn add(&mut self, file: &Path, result: Result<Update>) -> Result<()> {
        match result {
            Ok(Update::NotUsed) => {}
            Ok(Update::Same) => self.users += 1,
            Ok(Update::Written(written)) => {
                self.changed += 1;
                self.users += usize::from(written.content != Content::Nothing);
                term::out(words::updated(file, &written))?;
                words::other_edition(file, &written).into_iter().for_each(term::warning);
            }
            Err(why) => self.add_error(&words::kept(file, &why)),
        }
        Ok(())
    }

    fn add_error(&mut self, message: &str) {
        term::error(message);
        self.status = Status::Trouble;
    }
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
         3. Run `{boj} judge ID`, which copies the modules that it uses into the solver."
    ))?;
    Ok(Status::Success)
}
