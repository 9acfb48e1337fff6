//! `boj submit`: checks a solver as the judge and the submit form would, and copies it.
//!
//! Reports go to standard error, which leaves standard output free for the source.

use std::time::Duration;

use anyhow::{Result, ensure};

use super::context::{Context, Rustc};
use super::hunt::{self, Hunt, random_seed};
use super::{explain, term};
use crate::build::{Builder, Profile};
use crate::bundle::Freshness;
use crate::explain::Failure;
use crate::helpers::{Others, Programs};
use crate::judge::batch::{self, Entry, Judged, Options};
use crate::judge::outcome::Reason;
use crate::judge::status::Status;
use crate::judge::witness::Witness;
use crate::judge::wraps::Wraps;
use crate::report::summary::Summary;
use crate::report::{self, Report, Unchecked, progress, style};
use crate::run::limits::Fault;
use crate::run::sys::interrupt;
use crate::stress::{self, Budget, Conclusion, Goal};
use crate::submit::report::Advice;
use crate::submit::{checks, clipboard, report as words, untidy};
use crate::util::files;
use crate::util::text::display_path;
use crate::workspace::problem::{Problem, Role, Source};
use crate::workspace::{Workspace, template, tools};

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
    if template::is_untouched(&workspace, problem.id, &source)? {
        term::error(words::not_started(solver));
        return Ok(Status::SolverFailed);
    }
    super::warn_of(&problem, &Freshness::new(&workspace));
    if !args.no_stress && !args.force {
        args.others.ensure_present(&workspace)?;
    }
    let context = Context::new(&workspace, &args.rustc)?.with_others(&args.others);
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
        risks.extend(checks::too_new_items(&workspace, &problem, solver).unwrap_or_default());
        warn_of_untidy_input(&context, &judged, wraps)?;
        status = stress_briefly(args, &context, &judged, wraps)?;
    }
    // The stress test comes first, since it may show that the line wraps and does no harm.
    if status == Status::Success
        && let Some((case, wrap)) = checks::overflow(wraps, &judged, options.jobs)?
    {
        term::error(words::overflow(solver, case, &wrap));
        status = Status::SolverFailed;
    }
    report::harmless_wrap(wraps).into_iter().for_each(term::err);
    risks.iter().for_each(|risk| term::warning(words::risk(solver, risk)));
    let path = display_path(&solver.path);
    ensure!(files::read(&solver.path)? == source, "{path} changed while it was checked; try again");
    if status != Status::Success && !args.force {
        let has_run = !judged.outcomes.is_empty() && source.len() <= checks::MAX_SOURCE;
        term::error(words::refused(solver));
        if status == Status::SolverFailed && has_run {
            term::err(style::note(&words::when_to_force()));
        }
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

/// Stress that cannot run only warns, unless the cause is the user's own reference.
fn stress_briefly(
    args: &Args,
    context: &Context,
    judged: &Judged,
    wraps: &Wraps,
) -> Result<Status> {
    let problem = judged.entry.problem;
    let has_clone = args.others.has_clone(context.builder.workspace);
    let has_generator = tools::written(problem, Role::Generator).is_some();
    let is_possible = has_generator || has_clone || args.others.against.is_some();
    let is_left_out = args.no_stress || args.force;
    if is_left_out {
        hunt::warn_of_unused(&args.others, if args.force { "--force" } else { "--no-stress" });
    } else if is_possible {
        let status = hunt::with_programs(&args.others, context, problem, |programs| {
            programs.vet_the_users_reference()?;
            let result = stress_with(programs, context, judged.entry, wraps);
            interrupt::check()?;
            Ok(result
                .inspect_err(|error| {
                    term::warning(words::stress_did_not_run(&format!("{error:#}")))
                })
                .ok())
        })?;
        if let Some(status) = status {
            return Ok(status);
        }
    }
    let advice = if has_generator || is_left_out && is_possible {
        Advice::RunStress
    } else if has_clone {
        Advice::WriteGenerator
    } else {
        Advice::AddInputs
    };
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
    let budget = Budget { runs: usize::MAX, time, goal: Goal::AnyFailure };
    let seed = random_seed();
    match hunt.search(programs, seed, &budget)? {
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
    report.details(judged, Unchecked::Brief).iter().for_each(term::err);
    let mut summary = Summary::default();
    summary.add(judged);
    summary.errors.iter().for_each(term::error);
    report::stderr_warning(judged).into_iter().for_each(term::warning);
    summary.unchecked_notes(options.witness.has_clone(workspace)).iter().for_each(term::warning);
    summary.status
}
