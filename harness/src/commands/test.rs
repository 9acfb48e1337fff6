//! `boj test` and `boj accept`: judge the problems, and compare the results with their snapshots.

use anyhow::Result;

use super::{Jobs, Rustc, term};
use crate::build::Builder;
use crate::judge::batch::Options;
use crate::judge::verdict::Status;
use crate::report::progress;
use crate::report::snapshot::{Narrator, Said};
use crate::report::summary::Summary;
use crate::snapshot::library;
use crate::snapshot::passes::Passes;
use crate::snapshot::store::{self, Mode};
use crate::snapshot::suite::{self, Event, Suite};
use crate::workspace::Workspace;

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
    let options = Options { for_snapshot: true, ..args.rustc.options(false, args.jobs.jobs) };
    let builder = Builder::new(&workspace, options.rustc.as_deref())?;
    let (are_named, skips_unchanged) = (!args.ids.is_empty(), !args.all && !store::is_ci());
    let suite = Suite {
        builder: &builder,
        options: &options,
        mode: Some(mode),
        are_named,
        skips_unchanged,
    };

    let (mut summary, mut passes) = (Summary::default(), Passes::load(&builder));
    survey.strays.iter().for_each(|stray| summary.add_error(stray));
    let (mut narrator, bar) = (Narrator::new(&workspace, &options), progress::bar());
    let print = |said: Said| match said {
        Said::Pass(text) | Said::Failure(text) | Said::Note(text) => term::out(text),
        Said::Warning(text) => {
            term::warning(text);
            Ok(())
        }
    };
    let show_progress = |step| progress::show_batch(&bar, step);
    let result = suite.run(&survey.ids, Some(&mut passes), &show_progress, &mut |event| {
        let said = narrator.tell(&event, &mut summary);
        said.into_iter().try_for_each(|said| bar.suspend(|| print(said)))
    });
    drop(bar);
    passes.save();
    result?;
    if !are_named && library::exists(&workspace) {
        let event =
            Event::Library(library::test_if_changed(&workspace, &mut passes, skips_unchanged)?);
        passes.save();
        narrator.tell(&event, &mut summary).into_iter().try_for_each(print)?;
    }
    summary.errors.iter().for_each(term::error);
    term::out(summary.line())?;
    Ok(summary.status)
}
