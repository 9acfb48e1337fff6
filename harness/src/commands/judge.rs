//! `boj judge`: chooses the solvers and cases, and prints their verdicts.

use anyhow::Result;

use super::context::{Context, Debug, Jobs, Rustc};
use super::{library, prepare, term, watch};

use crate::explain;
use crate::judge::{self, Entry, Judged, Keep, Overflows, Status};
use crate::problem_judge::{OwnReference, ProblemJudge};
use crate::report::summary::Summary;
use crate::report::{self, Report, Unchecked, json, progress};
use crate::util::{language, pool, text};
use crate::workspace::id::Id;
use crate::workspace::problem::{Problem, Role, Selection, Source, State};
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
    let update_blocks = || match Vec::from_iter(&named)[..] {
        [&id] => update_blocks(args, id).unwrap_or(false),
        _ => false,
    };
    if !args.watch {
        update_blocks();
        return judge(&workspace, args, survey()?);
    }
    watch::run(
        &workspace,
        &watch::Steps {
            survey: &survey,
            update_blocks: &update_blocks,
            // The workspace's own settings may have changed too.
            judge: &|survey| judge(&Workspace::find()?, args, survey),
            // `submit` will meet any error again, and tell of it.
            while_idle: &|id| _ = prepare::quietly(id, &args.rustc, args.jobs.count()),
        },
    )
}

/// Says whether it wrote to a file. Judging will meet any error again, and tell of it.
fn update_blocks(args: &Args, id: Id) -> Result<bool> {
    let workspace = Workspace::find()?;
    if !workspace.library_folder().is_dir() {
        return Ok(false);
    }
    let problem = Problem::load(&workspace, id)?;
    let mut sources = chosen_solvers(&problem, args)?;
    sources.extend(
        [Role::Checker, Role::Interactor].into_iter().filter_map(|role| problem.tool(role)),
    );
    let context = Context::new(&workspace, &args.rustc)?.with_debug(&args.debug);
    Ok(library::update_blocks(&context, sources))
}

fn judge(workspace: &Workspace, args: &Args, survey: Survey) -> Result<Status> {
    let mut summary = Summary::default();
    survey.strays.iter().for_each(|stray| summary.add_error(stray));
    let Context { builder, options } =
        &Context::new(workspace, &args.rustc)?.with_jobs(&args.jobs).with_debug(&args.debug);
    let ids = Vec::from_iter(survey.ids);
    let mut problems = Vec::new();
    for loaded in pool::map(&ids, options.jobs, |&id| Problem::load(workspace, id)) {
        match loaded {
            Ok(problem) => problems.push(problem),
            Err(error) => summary.add_error(&format!("{error:#}")),
        }
    }
    let mut status = if summary.errors.is_empty() { Status::Success } else { Status::Trouble };
    workspace.missing_clone().into_iter().for_each(term::warning);
    let judges = Vec::from_iter(
        problems.iter().map(|problem| ProblemJudge::new(builder, problem, OwnReference::None)),
    );
    let entries = choose_all(workspace, &judges, args, &mut summary)?;

    let style = match (args.json, ids.len()) {
        (true, _) => Style::Json,
        (false, 1) => Style::LineForEachCase,
        (false, _) => Style::LineForEachSolver,
    };
    let report = Report::new(workspace, options, &entries);
    let bar = progress::bar();
    let show_progress = |step| progress::show_batch(&bar, step);
    let mut to_explain = Vec::new();
    judge::judge_all(builder, &entries, options, Keep::Verdicts, &show_progress, &mut |judged| {
        bar.suspend(|| print(&judged, style, args, &report, &summary))?;
        status = status.max(judged.status());
        summary.add(&judged);
        if style == Style::LineForEachCase {
            to_explain.push(judged);
        }
        Ok(())
    })?;
    drop(bar);
    for judged in &to_explain {
        let overflows = Overflows::new(builder, judged.entry.judge, judged.entry.solver);
        if let Some(cause) = explain::smallest_failed_case(judged, &overflows, options.profile)? {
            term::out(cause + "\n")?;
        }
    }
    let names_one_problem = !args.ids.is_empty() && ids.len() == 1;
    if !names_one_problem {
        library::note_on_older_blocks(workspace, &ids, options.jobs)
            .into_iter()
            .for_each(term::err);
    }
    summary.errors.iter().for_each(term::error);
    term::out(if args.json { json::end(&summary) } else { summary.report(workspace, status) })?;
    Ok(status)
}

#[derive(Clone, Copy, PartialEq)]
enum Style {
    Json,
    LineForEachCase,
    LineForEachSolver,
}

fn print(
    judged: &Judged,
    style: Style,
    args: &Args,
    report: &Report,
    so_far: &Summary,
) -> Result<()> {
    let mut lines = Vec::new();
    match style {
        Style::Json => lines.push(json::result(judged, so_far)),
        Style::LineForEachCase => {
            if !judged.compiler_warnings.is_empty() {
                term::err(text::escape_lines(&judged.compiler_warnings) + "\n");
            }
            let unchecked = if args.case.is_some() { Unchecked::Full } else { Unchecked::Brief };
            lines.extend(report.case_lines(judged));
            lines.extend(report::passing_stderr(judged));
            lines.extend(report.details(judged, unchecked));
        }
        Style::LineForEachSolver => {
            lines.push(report.solver_line(judged));
            lines.extend(report.details(judged, Unchecked::Hide));
        }
    }
    term::out(lines.join("\n"))?;
    report::stderr_warning(judged).into_iter().for_each(term::warning);
    Ok(())
}

/// What to judge. The problems that are left out are added to the summary.
fn choose_all<'a>(
    workspace: &Workspace,
    judges: &'a [ProblemJudge<'a>],
    args: &Args,
    summary: &mut Summary,
) -> Result<Vec<Entry<'a>>> {
    let selection = Selection::of(&args.ids);

    let mut entries = Vec::new();
    let mut first_misfit = None;
    for judge in judges {
        let problem = judge.problem();
        let state = problem.state(workspace, selection);
        match state {
            State::Draft => {
                summary.drafts.push(problem.id);
                continue;
            }
            State::NotStarted => summary.not_started.push(problem.id),
            State::Ready => {}
        }
        problem.warnings.iter().for_each(term::warning);
        let skips_main = state == State::NotStarted && selection == Selection::All;
        let is_wanted = |entry: &Entry| !skips_main || entry.solver.name != "main";
        // `--solver` and `--case` must fit every problem that was named, or else at least one.
        match choose(judge, args) {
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
fn choose<'a>(judge: &'a ProblemJudge<'a>, args: &Args) -> Result<Vec<Entry<'a>>> {
    let problem = judge.problem();
    let solvers = chosen_solvers(problem, args)?;
    let cases = match &args.case {
        Some(typed) => vec![problem.case(typed)?],
        None => problem.cases.iter().collect(),
    };
    Ok(solvers
        .into_iter()
        .map(|solver| Entry { problem, judge, solver, cases: cases.clone() })
        .collect())
}

fn chosen_solvers<'a>(problem: &'a Problem, args: &Args) -> Result<Vec<&'a Source>> {
    Ok(match &args.solver {
        Some(name) => vec![problem.solver(name)?],
        None => problem.solvers().collect(),
    })
}
