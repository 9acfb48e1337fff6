//! `boj new`: scaffolds a problem.

use anyhow::{Result, ensure};

use super::term;
use crate::judge::verdict::Status;
use crate::report::style;
use crate::run::sys::interrupt;
use crate::util::text::display_path;
use crate::workspace::Workspace;
use crate::workspace::scaffold::{self, Scaffold};

/// Add a problem, from the workspace's template.rs if it has one
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  boj new 1008 --title 'A/B' --memory-limit 128 --tolerance 1e-9"
)]
pub struct Args {
    /// The problem's number or URL
    id: String,
    /// The name shown in lists and reports
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    title: Option<String>,
    /// CPU time for one case [default: 2]
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true)]
    time_limit: Option<f64>,
    /// Resident memory [default: 256]
    #[arg(long, value_name = "MB", allow_negative_numbers = true)]
    memory_limit: Option<f64>,
    /// Numbers match within this absolute or relative error
    #[arg(long, value_name = "ERROR", allow_negative_numbers = true)]
    tolerance: Option<f64>,
}

pub fn run(args: &Args) -> Result<Status> {
    interrupt::catch();
    let workspace = Workspace::find()?;
    let id = workspace.parse_id(&args.id)?;
    let mut scaffold = Scaffold::open(&workspace, id)?;
    ensure!(scaffold.is_new(), "{} already exists", display_path(&workspace.crate_folder(id)));
    if let Some(title) = &args.title {
        scaffold.set("title", scaffold::text_value(title)?)?;
    }
    for (key, number) in [
        ("time-limit", args.time_limit),
        ("memory-limit", args.memory_limit),
        ("tolerance", args.tolerance),
    ] {
        number.map_or(Ok(()), |number| scaffold.set(key, scaffold::number_value(number)))?;
    }
    scaffold.settings()?.doubtful_tolerance().into_iter().for_each(term::warning);
    scaffold.save(None)?;

    let [source, cases] =
        [workspace.source(id, "main"), workspace.cases_folder(id)].map(|p| display_path(&p));
    let boj = crate::report::boj();
    term::out(format!(
        "{} {source} and {cases}\nNext:\n  \
         {boj} case {id}            paste a sample (or import the saved page)\n  \
         {boj} judge {id} --watch   judge on every save\n  \
         {boj} submit {id}          check it and copy it",
        style::paint(style::GOOD, "created")
    ))?;
    super::warn_of_strays(&workspace)?;
    Ok(Status::Success)
}
