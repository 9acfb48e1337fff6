//! `boj submit`: checks a solver as the judge and the submit form would, and copies it.
//!
//! Reports go to standard error, which leaves standard output free for the source.

use std::time::Duration;

use anyhow::{Result, ensure};

use super::context::{Context, Rustc};
use super::hunt::{Hunt, Others, random_seed};
use super::{explain, term};
use crate::build::{Builder, Profile};
use crate::bundle::Freshness;
use crate::explain::Failure;
use crate::helpers::{self, Programs};
use crate::judge::batch::{self, Entry, Judged, Options};
use crate::judge::outcome::Reason;
use crate::judge::status::Status;
use crate::judge::wraps::Wraps;
use crate::report::summary::Summary;
use crate::report::{self, Report, progress, style};
use crate::run::limits::Fault;
use crate::run::sys::interrupt;
use crate::stress::{self, Budget, Conclusion, Goal, Legality};
use crate::submit::report::Advice;
use crate::submit::{checks, clipboard, report as words, untidy};
use crate::util::files;
use crate::util::text::display_path;
use crate::workspace::cases::Case;
use crate::workspace::problem::{Problem, Role, Source};
use crate::workspace::{Workspace, scaffold, tools};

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
    let workspace = Workspace::find()?;
    let problem = Problem::named(&workspace, args.id.as_deref())?;
    // A brute force that is submitted is a solver, and may not use the kit.
    let solver = &Source { role: Role::Solver, ..problem.solver(&args.solver)?.clone() };
    let source = files::read(&solver.path)?;
    if scaffold::is_untouched(&workspace, problem.id, &source)? {
        term::error(words::not_started(solver));
        return Ok(Status::SolverFailed);
    }
    super::warn_of(&problem, &Freshness::new(&workspace));
    let context = Context::new(&workspace, &args.rustc)?;
    let Context { builder, options } = &context;

    let entry = Entry::whole(&problem, solver);
    let judged = judge(builder, &entry, options)?;
    let mut status = print_verdicts(&workspace, &judged, options);
    let wraps = &Wraps::new(builder, &problem, solver);
    explain::of_smallest_case(&context, &judged, wraps)?.into_iter().for_each(term::err);
    if source.len() > checks::MAX_SOURCE {
        term::error(words::too_long(solver, source.len()));
        status = status.max(Status::SolverFailed);
    }
    let mut risks = checks::risks_in_text(&String::from_utf8_lossy(&source));
    if status == Status::Success {
        if let Some((case, wrap)) = checks::overflow(wraps, &problem, options.jobs)? {
            term::warning(words::overflow(solver, case, &wrap));
        }
        risks.extend(checks::too_new_items(&workspace, &problem, solver).unwrap_or_default());
        warn_of_untidy_input(&context, &judged, wraps)?;
        status = stress_briefly(args, &context, &judged, wraps)?;
    }
    report::harmless_wrap(wraps).into_iter().for_each(term::err);
    risks.iter().for_each(|risk| term::warning(words::risk(solver, risk)));
    let path = display_path(&solver.path);
    ensure!(files::read(&solver.path)? == source, "{path} changed while it was checked; try again");
    if status != Status::Success && !args.force {
        term::error(words::refused(solver));
        return Ok(status);
    }

    term::err(words::built_with(builder.compiler.version()));
    let copied = (!args.print).then(|| clipboard::copy(&source));
    if let Some(Ok(())) = copied {
        term::out(format!("{}\n{}", words::copied(solver), words::where_to_paste(solver)))?;
    } else {
        term::raw(&source)?;
        if let Some(Err(why)) = copied {
            term::warning(words::no_clipboard(why));
        }
        term::err(words::where_to_paste(solver));
    }
    Ok(Status::Success)
}

fn warn_of_untidy_input(context: &Context, judged: &Judged, wraps: &Wraps) -> Result<()> {
    // This check never stops a submission, not even by an error of its own.
    let stumble = untidy::first_stumble(&context.builder, judged);
    interrupt::check()?;
    let Ok(Some(stumble)) = stumble else { return Ok(()) };
    term::warning(words::stumble(&stumble));
    if matches!(stumble.outcome.reason, Reason::Fault(Fault::Panic)) {
        let problem = judged.entry.problem;
        let failure = Failure {
            problem,
            settings: &problem.settings,
            wraps,
            input: &stumble.input.path,
            answer: None,
            outcome: &stumble.outcome,
            profile: Profile::Judge,
        };
        explain::of_failure(context, &failure, None)?.into_iter().for_each(term::err);
    }
    Ok(())
}

/// Stress that cannot run only warns.
fn stress_briefly(
    args: &Args,
    context: &Context,
    judged: &Judged,
    wraps: &Wraps,
) -> Result<Status> {
    let problem = judged.entry.problem;
    let clone =
        helpers::locate_clone(context.builder.workspace, args.others.testcase_ac.as_deref());
    let has_generator = tools::written(problem, Role::Generator).is_some();
    let is_possible = has_generator || !matches!(clone, Ok(None)) || args.others.against.is_some();
    let mut advice = if has_generator { Advice::RunStress } else { Advice::AddInputs };
    if args.no_stress || args.force {
        args.others.warn_of_unused(if args.force { "--force" } else { "--no-stress" });
        advice = if is_possible { Advice::RunStress } else { advice };
    } else if is_possible {
        let result = args.others.with_programs(context, problem, |programs| {
            stress_with(programs, context, judged.entry, wraps)
        });
        interrupt::check()?;
        match result {
            Ok(status) => return Ok(status),
            Err(error) => term::warning(words::stress_did_not_run(&format!("{error:#}"))),
        }
    }
    term::err(style::note(&words::only_cases(judged, advice)));
    Ok(Status::Success)
}

fn stress_with(
    programs: &Programs,
    context: &Context,
    entry: &Entry,
    wraps: &Wraps,
) -> Result<Status> {
    let print = |text| {
        term::err(text);
        Ok(())
    };
    let hunt = Hunt { context, entry, wraps, print: &print };
    let time = Some(Duration::from_secs(3));
    let budget = Budget { runs: usize::MAX, time, goal: Goal::LikelyFailure };
    let seed = random_seed();
    match hunt.search(programs, seed, &budget)? {
        Conclusion::Found(found) if found.trial.input.legality == Legality::Unknown => {
            hunt.show(&found, seed)?;
            hunt.explain(programs, &found)?;
            term::warning(words::unlikely_failure(entry.problem.id, seed));
        }
        Conclusion::Found(found) => return hunt.save_and_show(programs, &found, seed),
        Conclusion::Doubtful(doubt) => {
            term::warning(stress::report::doubtful(&doubt, &entry.solver.path))
        }
        Conclusion::Nothing(_) => {}
    }
    Ok(Status::Success)
}

fn judge<'a>(builder: &Builder, entry: &'a Entry<'a>, options: &Options) -> Result<Judged<'a>> {
    let bar = progress::bar();
    batch::judge_one(builder, entry, options, &|step| progress::show_batch(&bar, step))
}

fn print_verdicts(workspace: &Workspace, judged: &Judged, options: &Options) -> Status {
    let report = Report::new(workspace, options, std::slice::from_ref(judged.entry));
    term::err(report.solver_line(judged).trim_start());
    report.details(judged, Case::is_checked).iter().for_each(term::err);
    let mut summary = Summary::default();
    summary.add(judged);
    summary.errors.iter().for_each(term::error);
    report::stderr_warning(judged)
        .into_iter()
        .chain(words::unchecked(judged))
        .for_each(term::warning);
    summary.status
}
