//! `boj judge`: chooses the solvers and cases, and prints their verdicts.

use anyhow::{Result, ensure};

use super::{Jobs, Rustc, watch};
use crate::batch::{self, Entry};
use crate::build::Builder;
use crate::cases::{self, Case};
use crate::id::Id;
use crate::problem::Problem;
use crate::report::{self, Report, json, summary::Summary};
use crate::verdict::Status;
use crate::workspace::{Survey, Workspace};
use crate::{term, text};

/// How many problems are held at a time. Our heap counts toward a solver's memory (see
/// `sys::unix`), so it must not grow with the workspace.
const BATCH: usize = 100;

/// Judge solvers on their cases: verdict, time and memory
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  boj judge\n  boj judge 1107 --watch\n  boj judge 1107 --solver bfs --case only-zero-works"
)]
pub struct Args {
    /// The problems to judge [default: all but drafts]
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
    let workspace = Workspace::find()?;
    let named = workspace.existing_ids(&args.ids)?;
    let survey = || match named.is_empty() {
        true => workspace.survey(),
        false => Ok(Survey { ids: named.clone(), strays: Vec::new() }),
    };
    if args.watch {
        watch::run(&workspace, survey, |survey| judge(&workspace, args, survey))
    } else {
        judge(&workspace, args, survey()?)
    }
}

fn judge(workspace: &Workspace, args: &Args, survey: Survey) -> Result<Status> {
    let mut summary = Summary::default();
    survey.strays.iter().for_each(|stray| summary.add_error(stray));
    let options = args.rustc.options(args.debug, args.jobs.jobs);
    let builder = Builder::new(workspace, options.rustc.as_deref())?;
    let (ids, progress) = (Vec::from_iter(survey.ids), term::bar());
    let mut misfit = None;
    for (index, batch) in ids.chunks(BATCH).enumerate() {
        let problems = load(workspace, batch, args.ids.is_empty(), &mut summary);
        let mut entries = Vec::new();
        for problem in &problems {
            // `--solver` and `--case` must fit every problem that was named, or else at least one.
            match choose(problem, args) {
                Ok(chosen) => entries.extend(chosen),
                Err(error) if args.ids.is_empty() => misfit = misfit.or(Some(error)),
                Err(error) => return Err(error),
            }
        }
        let mut report = Report::new(workspace, &options, &entries);
        if ids.len() > BATCH {
            report.use_fixed_columns();
            progress.set_message(format!("({} of {} problems done)", index * BATCH, ids.len()));
        }
        batch::judge_all(&builder, &entries, &options, &progress, |judged| {
            let lines = match (args.json, ids.len()) {
                (true, _) => [vec![json::result(&judged, &summary)], Vec::new()],
                (_, 1) => [report.case_lines(&judged), report.details(&judged, |_| true)],
                _ => [vec![report.solver_line(&judged)], report.details(&judged, Case::is_checked)],
            };
            summary.add(&judged);
            progress.suspend(|| {
                term::out(lines.concat().join("\n"))?;
                report::stderr_warning(&judged).into_iter().for_each(term::warning);
                Ok(())
            })
        })?;
    }
    drop(progress);
    if let Some(error) = misfit.filter(|_| summary.solvers == 0) {
        return Err(error.context("nothing matches"));
    }
    summary.errors.iter().for_each(term::error);
    term::out(if args.json { json::end(&summary) } else { summary.line() })?;
    Ok(summary.status)
}

/// The problems that can be judged. The summary takes note of the others.
fn load(
    workspace: &Workspace,
    ids: &[Id],
    skip_drafts: bool,
    summary: &mut Summary,
) -> Vec<Problem> {
    let mut problems = Vec::new();
    for &id in ids {
        match Problem::load(workspace, id) {
            Ok(problem) if skip_drafts && problem.settings.draft => summary.drafts.push(id),
            Ok(problem) => problems.push(problem),
            Err(error) => summary.add_error(&format!("{error:#}")),
        }
    }
    problems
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
        let file =
            typed.rsplit_once(&format!("cases/{}/", problem.id)).map_or(&**typed, |(_, f)| f);
        let name = cases::side(file).map_or(file, |(name, _)| name);
        cases.retain(|case| case.name == *typed || case.name == name);
        let known = || text::some_of(problem.cases.iter().map(|case| text::escape(&case.name)));
        let (id, typed) = (problem.id, text::quote(typed));
        ensure!(!cases.is_empty(), "{id} has no case {typed}; it has: {}", known());
    }
    Ok(solvers.into_iter().map(|solver| Entry { problem, solver, cases: cases.clone() }).collect())
}
