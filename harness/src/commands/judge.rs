//! `boj judge`: chooses the solvers and cases, and prints their verdicts.

use anyhow::Result;

use super::context::{Context, Debug, Jobs, Rustc};
use super::{explain, term, watch};
use crate::bundle::Freshness;
use crate::helpers::{OwnReference, Programs, judge_for_cases};
use crate::judge::{self, Entry, Judge, Status, Wraps};
use crate::report::summary::Summary;
use crate::report::{self, Report, Unchecked, json, progress};
use crate::util::{language, pool, text};
use crate::workspace::id::Id;
use crate::workspace::problem::{Problem, Selection, State};
use crate::workspace::{Survey, Workspace};

/// Judge solvers on their cases: verdict, time and memory
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  boj judge\n  boj judge 1107 --watch\n  boj judge 1107 --solver bfs --case only-zero-works"
)]
pub struct Args {
    /// The problems to judge [default: all, except drafts and those not started]
    #[arg(value_name = "ID")]
    ids: Vec<String>,
    /// Only this solver: main, brute, or NAME for src/bin/<id>-NAME.rs
    #[arg(long, value_name = "NAME")]
    solver: Option<String>,
    /// Only this case
    #[arg(long, value_name = "CASE")]
    case: Option<String>,
    #[command(flatten)]
    debug: Debug,
    /// Judge again whenever a source, manifest or case is saved
    #[arg(long, conflicts_with = "json")]
    watch: bool,
    /// Print one JSON document instead of the report
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    rustc: Rustc,
}

pub fn run(args: &Args) -> Result<Status> {
    if args.json {
        language::use_english();
    }
    let workspace = Workspace::find()?;
    let named = workspace.existing_ids(&args.ids)?;
    let survey = || match named.is_empty() {
        true => workspace.survey(),
        false => Ok(Survey { ids: named.clone(), strays: Vec::new() }),
    };
    if args.watch {
        // The workspace's own settings may have changed too.
        let judge = |survey| judge(&Workspace::find()?, args, survey);
        watch::run(&workspace, &survey, &judge, &|id| _ = build_for_stress(args, id))
    } else {
        judge(&workspace, args, survey()?)
    }
}

/// `stress` will meet any error again, and tell of it.
fn build_for_stress(args: &Args, id: Id) -> Result<()> {
    let workspace = Workspace::find()?;
    let context = Context::new(&workspace, &args.rustc)?.with_jobs(&args.jobs);
    let problem = Problem::load(&workspace, id)?;
    let programs = Programs::new(&context.builder, &problem, OwnReference::Brute);
    crate::stress::build_ahead(&programs, context.options.jobs)
}

fn judge(workspace: &Workspace, args: &Args, survey: Survey) -> Result<Status> {
    let mut summary = Summary::default();
    survey.strays.iter().for_each(|stray| summary.add_error(stray));
    let context =
        Context::new(workspace, &args.rustc)?.with_jobs(&args.jobs).with_debug(&args.debug);
    let Context { builder, options } = &context;
    let ids = Vec::from_iter(survey.ids);
    let mut problems = Vec::new();
    for loaded in pool::map(&ids, options.jobs, |&id| Problem::load(workspace, id)) {
        match loaded {
            Ok(problem) => problems.push(problem),
            Err(error) => summary.add_error(&format!("{error:#}")),
        }
    }
    workspace.missing_clone().into_iter().for_each(term::warning);
    let judges = Vec::from_iter(problems.iter().map(|problem| judge_for_cases(builder, problem)));
    let entries = choose_all(workspace, &judges, args, &mut summary)?;

    let report = Report::new(workspace, options, &entries);
    let bar = progress::bar();
    let show_progress = |step| progress::show_batch(&bar, step);
    let keep = &judge::keep_nothing;
    let is_in_full = ids.len() == 1 && !args.json;
    let mut to_explain = Vec::new();
    judge::judge_all(builder, &entries, options, &show_progress, keep, &mut |judged, _| {
        let mut lines = Vec::new();
        if args.json {
            lines.push(json::result(&judged, &summary));
        } else if is_in_full {
            lines.extend(report.case_lines(&judged));
            lines.extend(report::passing_stderr(&judged));
            lines.extend(report.details(
                &judged,
                if args.case.is_some() { Unchecked::Full } else { Unchecked::Brief },
            ));
        } else {
            lines.push(report.solver_line(&judged));
            lines.extend(report.details(&judged, Unchecked::Hide));
        }
        summary.add(&judged);
        bar.suspend(|| {
            if is_in_full && !judged.compiler_warnings.is_empty() {
                term::err(text::escape_lines(&judged.compiler_warnings) + "\n");
            }
            term::out(lines.join("\n"))?;
            report::stderr_warning(&judged).into_iter().for_each(term::warning);
            anyhow::Ok(())
        })?;
        to_explain.extend(is_in_full.then_some(judged));
        Ok(())
    })?;
    drop(bar);
    for judged in &to_explain {
        let wraps = Wraps::new(builder, judged.entry.judge, judged.entry.solver);
        let cause = explain::of_smallest_case(&context, judged, &wraps)?;
        if let Some(text) = cause.or(report::harmless_wrap(&wraps)) {
            term::out(text + "\n")?;
        }
    }
    summary.errors.iter().for_each(term::error);
    term::out(if args.json { json::end(&summary) } else { summary.report(workspace) })?;
    Ok(summary.status)
}

/// What to judge. The problems that are left out are added to the summary.
fn choose_all<'a>(
    workspace: &Workspace,
    judges: &'a [Box<dyn Judge + 'a>],
    args: &Args,
    summary: &mut Summary,
) -> Result<Vec<Entry<'a>>> {
    let selection = Selection::of(&args.ids);
    let freshness = Freshness::new(workspace);
    let mut entries = Vec::new();
    let mut first_misfit = None;
    for judge in judges {
        let problem = judge.comparer().problem;
        let state = problem.state(workspace, selection);
        match state {
            State::Draft => {
                summary.drafts.push(problem.id);
                continue;
            }
            State::NotStarted => summary.not_started.push(problem.id),
            State::Ready => {}
        }
        super::warnings_on(problem, &freshness).iter().for_each(term::warning);
        let skips_main = state == State::NotStarted && selection == Selection::All;
        let is_wanted = |entry: &Entry| !skips_main || entry.solver.name != "main";
        // `--solver` and `--case` must fit every problem that was named, or else at least one.
        match choose(&**judge, args) {
            Ok(chosen) => entries.extend(chosen.into_iter().filter(is_wanted)),
            Err(error) if selection == Selection::Named => return Err(error),
            Err(error) => first_misfit = first_misfit.or(Some(error)),
        }
    }
    match first_misfit {
        Some(error) if entries.is_empty() => Err(error.context("nothing matches")),
        _ => Ok(entries),
    }
}

/// Applies `--solver` and `--case`.
fn choose<'a>(judge: &'a dyn Judge, args: &Args) -> Result<Vec<Entry<'a>>> {
    let problem = judge.comparer().problem;
    let solvers = match &args.solver {
        Some(name) => vec![problem.solver(name)?],
        None => problem.solvers().collect(),
    };
    let cases = match &args.case {
        Some(typed) => vec![problem.case(typed)?],
        None => problem.cases.iter().collect(),
    };
    Ok(solvers
        .into_iter()
        .map(|solver| Entry { problem, judge, solver, cases: cases.clone() })
        .collect())
}
