//! `boj case-names`: what a shell offers after `--case`. Users never type it.

use anyhow::Result;

use super::term;
use crate::judge::Status;
use crate::util::text;
use crate::workspace::{Workspace, cases};

#[derive(clap::Args)]
#[command(hide = true, disable_help_flag = true)]
pub struct Args {
    /// The command line so far
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    words: Vec<String>,
}

pub fn run(args: &Args) -> Result<Status> {
    let workspace = Workspace::find()?;
    let typed = args.words.iter().find_map(|word| workspace.existing_id(word).ok());
    let id = typed.map_or_else(|| workspace.given_or_current(None), Ok)?;
    for case in cases::discover(&workspace.cases_folder(id)).cases {
        if !case.name.contains(text::is_invisible) {
            term::out(case.name)?;
        }
    }
    Ok(Status::Success)
}
