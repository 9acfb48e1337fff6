//! Keeps a problem's files up with the user's library, for the commands other than `bundle`.

use std::path::PathBuf;

use anyhow::Result;

use super::context::{Context, Rustc};
use super::term;
use crate::bundle::{Bundler, Update, report as words};
use crate::run::sys::interrupt;
use crate::util::pool;
use crate::workspace::Workspace;
use crate::workspace::id::Id;
use crate::workspace::problem::{Problem, Role, Source};

/// Brings the blocks of these programs up to date, and says whether it wrote to a file.
/// A block that cannot be updated only gives a warning, and the file is judged as it is.
pub fn update_blocks<'s>(context: &Context, sources: impl IntoIterator<Item = &'s Source>) -> bool {
    let Context { builder, options } = context;
    let bundler = Bundler::new(builder.workspace);
    let mut has_written = false;
    for source in sources {
        match bundler.update_if_needed(builder, source, options.profile) {
            Ok(Update::Written(written)) => {
                term::err(words::updated(&source.path, &written));
                words::other_edition(&source.path, &written).into_iter().for_each(term::warning);
                has_written = true;
            }
            Ok(Update::NotUsed | Update::Same) => {}
            Err(_) if interrupt::check().is_err() => break,
            Err(why) => term::warning(words::kept(&source.path, &why)),
        }
    }
    has_written
}

/// For `stress` and `submit`: the solver, and the programs that test it.
pub fn update_solver_and_tools(context: &Context, problem: &Problem, solver: &Source) {
    let tools =
        problem.programs.iter().filter(|it| it.role != Role::Solver && it.path != solver.path);
    update_blocks(context, [solver].into_iter().chain(tools));
}

/// For problems that were just made from a `template.rs` which may use the library.
pub fn add_first_blocks(workspace: &Workspace, ids: &[Id]) -> Result<()> {
    if !workspace.library_folder().is_dir() {
        return Ok(());
    }
    for &id in ids {
        let problem = Problem::load(workspace, id)?;
        let main = problem.solver("main")?;
        if problem.is_not_started(workspace) && Bundler::new(workspace).lacks_block(&main.path) {
            update_blocks(&Context::new(workspace, &Rustc::from_environment())?, [main]);
        }
    }
    Ok(())
}

/// For the commands that write to no solver: one line, if some of these problems have an older block.
pub fn note_on_older_blocks(workspace: &Workspace, ids: &[Id], jobs: usize) -> Option<String> {
    let bundler = Bundler::new(workspace);
    let files: Vec<PathBuf> =
        pool::map(ids, jobs, |&id| bundler.files_with_older_block(id)).concat();
    (!files.is_empty()).then(|| words::older_blocks(files.len()))
}
