//! `boj init`: makes an empty workspace for an installed `boj`, or brings an older one up to date.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::term;
use crate::judge::Status;
use crate::report;
use crate::report::style::{GOOD, paint};
use crate::run::sys::interrupt;
use crate::util::language::tr;
use crate::util::text::display_path;
use crate::workspace::tools::Action;
use crate::workspace::{Workspace, init, kit};

/// Make an empty workspace
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  boj init my-problems\n  boj init --update")]
pub struct Args {
    /// The folder. It is created if it does not exist
    #[arg(default_value = ".")]
    dir: PathBuf,
    /// Give a workspace from an older `boj` the present justfile and the kit, and move its statements
    #[arg(long)]
    update: bool,
}

pub fn run(args: &Args) -> Result<Status> {
    interrupt::catch();
    let root = std::path::absolute(&args.dir)?;
    if args.update {
        return update(&root);
    }
    let workspace = init::create(&root)?;
    term::out(tr!(
        "{created} a workspace in {root}\nNext, in that folder: `just new ID`, or without just, `boj new ID`",
        "{created} 작업 공간 {root}\n다음 단계: 그 폴더에서 `just new 번호` (just가 없으면 `boj new 번호`)",
        created = paint(GOOD, tr!("created", "생성")),
        root = display_path(&root)
    ))?;
    report::setup_would_add(&workspace).map_or(Ok(()), term::out)?;
    Ok(Status::Success)
}

fn update(folder: &Path) -> Result<Status> {
    let workspace = Workspace::around(folder)?;
    let status = super::move_old_statements(&workspace)?;
    if workspace.has_harness_sources() {
        term::out("This workspace holds the sources of `boj`, so `git pull` updates all else.")?;
        return Ok(status);
    }
    kit::install(&workspace)?.iter().try_for_each(|path| term::action(Action::Updated, path))?;
    let (action, path) = init::update_justfile(&workspace)?;
    term::action(action, &path)?;
    if !path.ends_with("justfile") {
        term::warning(
            "you have edited the justfile, so it was kept; copy your recipes into justfile.new and rename that",
        );
    }
    Ok(status)
}
