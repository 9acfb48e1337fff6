//! `boj test` and `boj accept`: judge the problems, and compare the results with their snapshots.

use anyhow::Result;

use super::context::{Context, Jobs, Rustc};
use super::term;

use crate::judge::Status;
use crate::report::summary::Summary;
use crate::report::{self, progress};
use crate::snapshot::library;
use crate::snapshot::passes::{Passes, Unchanged};
use crate::snapshot::report::Narrator;
use crate::snapshot::store::{self, Mode};
use crate::snapshot::suite::{self, Event, Suite};
use crate::workspace::Workspace;
use crate::workspace::problem::Selection;

#[derive(clap::Args)]
pub struct Args {
    /// The problems [default: all, except drafts]
    #[arg(value_name = "ID")]
    ids: Vec<String>,
    /// Also run the problems that passed before and have not changed
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    rustc: Rustc,
}

pub fn run(args: &Args, mode: Mode) -> Result<Status> {
    let workspace = Workspace::find()?;
    store::set_up_insta(&workspace.root);
    let survey = suite::survey(&workspace, &args.ids)?;
    let Context { builder, options } =
        &Context::new(&workspace, &args.rustc)?.with_jobs(&args.jobs);
    let selection = Selection::of(&args.ids);
    let unchanged = if args.all || store::is_ci() { Unchanged::Run } else { Unchanged::Skip };
    let suite = Suite { builder, options, mode, selection, unchanged };
    workspace.missing_clone().into_iter().for_each(term::warning);

    let mut status = if survey.strays.is_empty() { Status::Success } else { Status::Trouble };
    let mut summary = Summary::default();
    survey.strays.iter().for_each(|stray| summary.add_error(stray));
    let mut passes = Passes::load(builder)?;
    let mut narrator = Narrator::new(&workspace, options);
    let bar = progress::bar();
    let mut tell = |event: Event| {
        status = status.max(event.status());
        for line in narrator.tell(&event, &mut summary) {
            bar.suspend(|| term::out(line))?;
        }
        let warning = match event {
            Event::Warning(text) => Some(text.to_owned()),
            Event::Judged(judged) => report::stderr_warning(judged),
            _ => None,
        };
        warning.into_iter().for_each(|text| bar.suspend(|| term::warning(text)));
        Ok(())
    };
    let show_progress = |step| progress::show_batch(&bar, step);
    let result = suite.run(&survey.ids, &mut passes, &show_progress, &mut tell);
    bar.finish_and_clear();
    passes.save();
    result?;
    if selection == Selection::All && library::exists(&workspace) {
        let failure = library::test(&workspace)?;
        if failure.is_some() {
            status = status.max(Status::SolverFailed);
        }
        term::out(crate::snapshot::report::library(failure, &mut summary))?;
    }
    narrator.finish().into_iter().try_for_each(term::out)?;
    let ids = Vec::from_iter(survey.ids);
    super::library::note_on_older_blocks(&workspace, &ids, options.jobs)
        .into_iter()
        .for_each(term::err);
    summary.errors.iter().for_each(term::error);
    term::out(summary.report(&workspace, status))?;
    Ok(status)
}
