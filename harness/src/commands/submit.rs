//! `boj submit`: checks a solver as the judge and the submit form would, and copies it.
//!
//! Reports go to standard error, which leaves standard output free for the source.

use std::time::Duration;

use anyhow::{Result, ensure};

use super::context::{Context, Others, Rustc};
use super::hunt::{self, Ending, Hunt};
use super::{explain, term};
use crate::build::Profile;
use crate::bundle::Freshness;
use crate::explain::Failure;
use crate::helpers::{OwnReference, Session};
use crate::judge::{Entry, Judged, Reason, Status, Wraps};
use crate::report;
use crate::report::summary::Summary;
use crate::run::limits::Fault;
use crate::run::sys::interrupt;
use crate::stress::{self, Budget};
use crate::submit::report::Generated;
use crate::submit::{checks, clipboard, report as words, untidy};
use crate::util::files;
use crate::util::text::display_path;
use crate::workspace::problem::{Problem, Role, Source};
use crate::workspace::{template, tools};

/// Check a solver and put it on the clipboard, ready for the submit form
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  boj submit 1107\n  boj submit 1107 --solver bfs --print > Main.rs"
)]
pub struct Args {
    /// The problem [default: the one whose folder you are in]
    id: Option<String>,
    /// The solver: main, or NAME for src/bin/<id>-NAME.rs
    #[arg(long, value_name = "NAME", default_value = "main")]
    solver: String,
    /// Write the source to standard output instead of the clipboard
    #[arg(long)]
    print: bool,
    /// Copy the source even if it fails
    #[arg(long)]
    force: bool,
    /// Leave out the short stress test
    #[arg(long)]
    no_stress: bool,
    #[command(flatten)]
    others: Others,
    #[command(flatten)]
    rustc: Rustc,
}

pub fn run(args: &Args) -> Result<Status> {
    let workspace = args.others.workspace()?;
    let problem = Problem::named(&workspace, args.id.as_deref())?;
    // A brute force that is submitted is a solver, and may not use the kit.
    let solver = &Source { role: Role::Solver, ..problem.solver(&args.solver)?.clone() };
    let source = files::read(&solver.path)?;
    if template::is_untouched(&workspace, problem.id, &problem.settings, &source) {
        term::error(words::not_started(solver));
        return Ok(Status::SolverFailed);
    }
    let own = match args.skipping_flag() {
        Some(_) => OwnReference::None,
        None => args.others.reference(&workspace)?,
    };
    let context = &Context::new(&workspace, &args.rustc)?;
    // The warnings and the last line come after the source, so that they do not scroll away.
    let (status, last_line) = hunt::with_programs(context, &problem, own, |programs| {
        let entry = &Entry::whole(programs, solver);
        let wraps = &Wraps::new(&context.builder, programs, solver);
        let print = &|text| {
            term::err(text);
            Ok(())
        };
        check_and_copy(args, &Hunt { context, programs, entry, wraps, print }, &source)
    })?;
    term::err(last_line);
    Ok(status)
}

impl Args {
    /// The flag that leaves out the stress test, if one was given.
    fn skipping_flag(&self) -> Option<&'static str> {
        self.force.then_some("--force").or(self.no_stress.then_some("--no-stress"))
    }
}

/// Gives the status and the last line.
fn check_and_copy(args: &Args, hunt: &Hunt, source: &[u8]) -> Result<(Status, String)> {
    let Entry { problem, solver, .. } = *hunt.entry;
    let workspace = hunt.context.builder.workspace;
    let judged = hunt.judge_cases()?;
    hunt.show_cases(&judged)?;
    let mut summary = Summary::default();
    summary.add(&judged);
    let mut warnings = super::warnings_on(problem, &Freshness::new(workspace));
    warnings.extend(workspace.missing_clone());
    if let (Some(_), Some(flag)) = (&args.others.against, args.skipping_flag()) {
        warnings.push(hunt::unused("--against", flag));
    }
    warnings.extend(report::stderr_warning(&judged));
    warnings.extend(summary.unchecked_notes(workspace));
    warnings.extend(
        checks::risks(workspace, problem, solver, source).iter().map(|it| words::risk(solver, it)),
    );
    warnings.into_iter().for_each(|warning| hunt.programs.session.warn(warning));

    let mut status = judged.status();
    let mut generated = Generated::default();
    if status == Status::Success {
        warn_of_untidy_input(hunt, &judged)?;
        match stress_briefly(args, hunt)? {
            Some(Ending::Red(red)) => status = red,
            Some(Ending::Passed(stats)) => {
                generated = Generated {
                    run: stats.passed,
                    compared: stats.compared,
                    largest: stress::report::largest(&stats),
                };
            }
            None => {}
        }
    }
    // The stress test comes first, since it may show that a line wraps and does no harm.
    let has_passed = (status == Status::Success).then_some(&judged);
    for refusal in checks::refusals(source, hunt.wraps, has_passed, hunt.context.options.jobs)? {
        term::error(words::refusal(solver, &refusal));
        status = status.max(Status::SolverFailed);
    }
    let path = display_path(&solver.path);
    ensure!(files::read(&solver.path)? == source, "{path} changed while it was checked; try again");
    let is_copied = status == Status::Success || args.force;
    if is_copied {
        term::err(words::built_with(hunt.context.builder.compiler.version()));
        hand_over(args, hunt, source)?;
    }
    report::harmless_wrap(hunt.wraps).into_iter().for_each(term::err);
    if !is_copied {
        let has_run = !judged.outcomes.is_empty() && source.len() <= checks::MAX_SOURCE;
        return Ok((status, words::refused(solver, has_run)));
    }
    report::setup_would_add(workspace).into_iter().for_each(term::err);
    Ok((Status::Success, words::how_much_was_checked(&judged, &generated, status)))
}

fn hand_over(args: &Args, hunt: &Hunt, source: &[u8]) -> Result<()> {
    let solver = hunt.entry.solver;
    let copied = (!args.print).then(|| clipboard::copy(source, term::to_terminal));
    if let Some(Ok(())) = copied {
        return term::out(format!("{}\n{}", words::copied(solver), words::where_to_paste(solver)));
    }
    term::raw(source)?;
    if !source.ends_with(b"\n") {
        term::err("");
    }
    term::err(words::where_to_paste(solver));
    if let Some(Err(why)) = copied {
        hunt.programs.session.warn(words::not_copied(solver, why));
    }
    Ok(())
}

fn warn_of_untidy_input(hunt: &Hunt, judged: &Judged) -> Result<()> {
    // This check never stops a submission, not even by an error of its own.
    let stumble = untidy::first_stumble(&hunt.context.builder, judged);
    interrupt::check()?;
    let Ok(Some(stumble)) = stumble else { return Ok(()) };
    let mut warning = words::stumble(&stumble);
    if matches!(stumble.outcome.reason, Reason::Fault(Fault::Panic)) {
        let (input, outcome) = (&*stumble.input.path, &stumble.outcome);
        let failure =
            Failure { wraps: hunt.wraps, input, answer: None, outcome, profile: Profile::Judge };
        let cause = explain::of_failure(hunt.context, &failure, None)?;
        warning.extend(cause.map(|cause| format!("\n{}", anstream::adapter::strip_str(&cause))));
    }
    hunt.programs.session.warn(warning);
    Ok(())
}

/// Stress that cannot run only warns, unless the cause is the user's own reference.
fn stress_briefly(args: &Args, hunt: &Hunt) -> Result<Option<Ending>> {
    let Session { builder, problem, warnings } = &hunt.programs.session;
    let has_generator = tools::written(problem, Role::Generator).is_some();
    let is_possible =
        has_generator || builder.workspace.testcase_ac.is_some() || args.others.against.is_some();
    if args.skipping_flag().is_some() || !is_possible {
        return Ok(None);
    }
    hunt.programs.vet_the_users_reference()?;
    let budget = Budget { runs: usize::MAX, time: Some(Duration::from_secs(3)) };
    let result = hunt.search(None, &budget);
    if let Err(error) = &result {
        interrupt::check()?;
        warnings.add(words::stress_did_not_run(&format!("{error:#}")));
    }
    Ok(result.ok())
}
