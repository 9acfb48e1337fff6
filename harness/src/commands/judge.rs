//! `boj judge`: chooses the solvers and cases, and prints their verdicts.

use anyhow::{Result, ensure};

use super::{Jobs, Rustc, term, watch};
use crate::build::Builder;
use crate::build::bundle::Freshness;
use crate::judge::batch::{self, Entry};
use crate::judge::verdict::Status;
use crate::report::{self, Report, json, language, progress, reason, summary::Summary};
use crate::util::{pool, text};
use crate::workspace::cases::Case;
use crate::workspace::problem::Problem;
use crate::workspace::{Survey, Workspace, case_names};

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
    #[arg(long, value_name = "NAME")]
    case: Option<String>,
    /// Build with overflow checks and debug assertions
    #[arg(long)]
    debug: bool,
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
        watch::run(&workspace, &survey, &|survey| judge(&Workspace::find()?, args, survey))
    } else {
        judge(&workspace, args, survey()?)
    }
}

fn judge(workspace: &Workspace, args: &Args, survey: Survey) -> Result<Status> {
    let mut summary = Summary::default();
    survey.strays.iter().for_each(|stray| summary.add_error(stray));
    let options = args.rustc.options(args.debug, args.jobs.jobs);
    let builder = Builder::new(workspace, options.rustc.as_deref())?;
    let (ids, are_named) = (Vec::from_iter(survey.ids), !args.ids.is_empty());
    let problems = pool::map(&ids, options.jobs, |&id| {
        Problem::load(workspace, id).map(|problem| (problem.is_not_started(workspace), problem))
    });

    let (mut entries, mut misfit, freshness) = (Vec::new(), None, Freshness::new(workspace));
    for loaded in &problems {
        let (is_not_started, problem) = match loaded {
            Ok(loaded) => loaded,
            Err(error) => {
                summary.add_error(&reason::error(error));
                continue;
            }
        };
        if problem.settings.draft && !are_named {
            summary.drafts.push(problem.id);
            continue;
        }
        if *is_not_started {
            summary.not_started.push(problem.id);
        }
        super::warn_of(problem, &freshness);
        let is_wanted = |entry: &Entry| are_named || !is_not_started || entry.solver.name != "main";
        // `--solver` and `--case` must fit every problem that was named, or else at least one.
        match choose(problem, args) {
            Ok(chosen) => entries.extend(chosen.into_iter().filter(is_wanted)),
            Err(error) if are_named => return Err(error),
            Err(error) => misfit = misfit.or(Some(error)),
        }
    }
    if let Some(error) = misfit.filter(|_| entries.is_empty()) {
        return Err(error.context("nothing matches"));
    }

    let (report, bar) = (Report::new(workspace, &options, &entries), progress::bar());
    let show_progress = |step| progress::show_batch(&bar, step);
    batch::judge_all(&builder, &entries, &options, &show_progress, &mut |judged| {
        let is_in_full = ids.len() == 1 && !args.json;
        let mut lines = Vec::new();
        if args.json {
            lines.push(json::result(&judged, &summary));
        } else if is_in_full {
            lines.extend(report.case_lines(&judged));
            lines.extend(report::passing_stderr(&judged));
            lines.extend(report.details(&judged, |_| true));
        } else {
            lines.push(report.solver_line(&judged));
            lines.extend(report.details(&judged, Case::is_checked));
        }
        summary.add(&judged);
        bar.suspend(|| {
            if is_in_full && !judged.compiler_warnings.is_empty() {
                term::err(text::escape_lines(&judged.compiler_warnings) + "\n");
            }
            term::out(lines.join("\n"))?;
            report::stderr_warning(&judged).into_iter().for_each(term::warning);
            Ok(())
        })
    })?;
    drop(bar);
    summary.errors.iter().for_each(term::error);
    term::out(if args.json { json::end(&summary) } else { summary.line() })?;
    Ok(summary.status)
}

/// Applies `--solver` and `--case`.
fn choose<'a>(problem: &'a Problem, args: &Args) -> Result<Vec<Entry<'a>>> {
    let solvers = match &args.solver {
        Some(name) => vec![problem.solver(name)?],
        None => problem.solvers().collect(),
    };
    let mut cases: Vec<&Case> = problem.cases.iter().collect();
    if let Some(typed) = &args.case {
        // Shells complete paths, so take `cases/1107/zero.in` for `zero`.
        let path = if cfg!(windows) { typed.replace('\\', "/") } else { typed.clone() };
        let file = path.rsplit_once(&format!("cases/{}/", problem.id)).map_or(&*path, |(_, f)| f);
        let name = case_names::side(file).map_or(file, |(name, _)| name);
        cases.retain(|case| case.name == *typed || case.name == name);
        let known = || text::some_of(problem.cases.iter().map(|case| text::escape(&case.name)));
        let (id, typed) = (problem.id, text::quote(typed));
        ensure!(!cases.is_empty(), "{id} has no case {typed}; it has: {}", known());
    }
    Ok(solvers.into_iter().map(|solver| Entry { problem, solver, cases: cases.clone() }).collect())
}
