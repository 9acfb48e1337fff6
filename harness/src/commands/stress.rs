//! `boj stress`: hunts for a counterexample, shrinks it, and saves it as a case.

use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use super::term;
use super::{Jobs, Rustc};
use crate::build::Builder;
use crate::judge::Judge;
use crate::judge::batch::Entry;
use crate::judge::verdict::Status;
use crate::report::style::{GOOD, paint};
use crate::report::{self, evidence};
use crate::run;
use crate::stress::lab::{Lab, Trial};
use crate::stress::shrink::Shrinker;
use crate::stress::{self, Budget, Hunt};
use crate::util::files::{self, Existing};
use crate::util::text::{self, count, display_path};
use crate::workspace::Workspace;
use crate::workspace::cases;
use crate::workspace::new_cases;
use crate::workspace::problem::Problem;
use crate::workspace::scaffold;

const TEMPLATES: [(&str, &str); 2] = [
    ("generate", include_str!("../../templates/generate.rs")),
    ("brute", include_str!("../../templates/brute.rs")),
];

/// Compare a solver with the brute force on generated inputs, and shrink the first that fails
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  boj stress 1000 --init\n  boj stress 1107 --seed 7 --runs 500"
)]
pub struct Args {
    /// The problem
    id: String,
    /// Write templates for the generator and the brute force
    #[arg(long)]
    init: bool,
    /// The solver: main, or NAME for src/bin/<id>-NAME.rs
    #[arg(long, value_name = "NAME", default_value = "main")]
    solver: String,
    /// The same seed gives the same inputs [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Stop after this many inputs
    #[arg(long, value_name = "N")]
    runs: Option<usize>,
    /// Stop after this long [default: 10, or no limit with --runs]
    #[arg(long, value_name = "N")]
    seconds: Option<f64>,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    rustc: Rustc,
}

pub fn run(args: &Args) -> Result<Status> {
    let workspace = Workspace::find()?;
    let problem = Problem::named(&workspace, Some(&args.id))?;
    if args.init {
        return init(&workspace, &problem);
    }
    let time = match (args.seconds, args.runs) {
        (Some(seconds), _) => Duration::try_from_secs_f64(seconds).context("--seconds")?,
        (None, Some(_)) => Duration::MAX,
        (None, None) => Duration::from_secs(10),
    };
    let budget = Budget { runs: args.runs.unwrap_or(usize::MAX), time };
    let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(0) % 1_000_000);
    let solver = problem.solver(&args.solver)?;
    ensure!(
        solver.role == crate::workspace::problem::Role::Solver,
        "the brute force cannot be compared with itself"
    );

    let options = args.rustc.options(false, args.jobs.jobs);
    let builder = Builder::new(&workspace, options.rustc.as_deref())?;
    let tool = |name: &str, role: &str| {
        let (id, path) = (problem.id, display_path(&workspace.source(problem.id, name)));
        let advice = format!("`{} stress {id} --init` writes a template", crate::report::boj());
        let source =
            problem.program(name).with_context(|| format!("{path} is missing; {advice}"))?;
        builder.build_tool(source).with_context(|| format!("{role} is broken"))
    };
    let (generator, brute) =
        (tool("generate", "the generator")?, tool("brute", "the brute force")?);
    let program = match builder.build(solver, options.profile)? {
        crate::build::Built::Ready { program, .. } => program,
        crate::build::Built::Failed(errors) => {
            term::out(report::compile_error(solver, &errors))?;
            return Ok(Status::SolverFailed);
        }
    };
    let lab = Lab {
        generator,
        brute,
        solver: program,
        judge: Judge::new(&builder, &problem)?,
        limits: run::limits::Limits::tool(&problem.settings),
        jobs: options.jobs,
        progress: report::progress::status_line(),
    };

    let (run, plan, trial) = match stress::hunt(&lab, seed, &budget)? {
        Hunt::Found(run, plan, trial) => (run, plan, *trial),
        Hunt::Nothing { runs, compared } => {
            lab.progress.finish_and_clear();
            return passed(runs, compared, seed);
        }
    };
    let first_bytes = trial.input.bytes;
    let mut shrinker = Shrinker::new(&lab, &plan, trial);
    let halt = shrinker.run().err();
    lab.progress.finish_and_clear();

    // Save before printing: the reader of a pipe may be gone.
    let trial = &shrinker.best;
    let saved = save(&workspace, &problem, trial);
    let (verdict, run, bytes) = (report::code(trial.outcome.verdict), run + 1, trial.input.bytes);
    term::out(format!(
        "{verdict} {} in run {run} of --seed {seed}, shrunk from {first_bytes} to {bytes} bytes\n{}",
        display_path(&solver.path),
        evidence::describe(&trial.outcome)
    ))?;
    let (name, message) = saved?;
    let entry = Entry::whole(&problem, solver);
    term::out(format!("{}\n{message}", report::repeat(&entry, Some(&name), &options)))?;
    halt.iter().for_each(|halt| term::warning(format!("{halt}; this is the smallest so far")));
    if let Some(error) = shrinker.tool_error.get() {
        term::warning(format!("some smaller inputs could not be tried: {error:#}"));
    }
    Ok(Status::SolverFailed)
}

fn passed(runs: usize, compared: usize, seed: u64) -> Result<Status> {
    let why = "a run is not compared if the brute force prints nothing, or if the outputs differ \
               under special-judge with no tolerance or checker";
    ensure!(compared > 0, "nothing was compared in {}; {why}", count(runs, "run"));
    term::out(format!(
        "{} in {} of --seed {seed}",
        paint(GOOD, "no counterexample"),
        count(runs, "run")
    ))?;
    if compared < runs {
        term::warning(format!("{} of them went unchecked; {why}", runs - compared));
    }
    Ok(Status::Success)
}

/// Adds the counterexample, unless a case has that input. Returns its name and what to tell the
/// user.
fn save(workspace: &Workspace, problem: &Problem, trial: &Trial) -> Result<(String, String)> {
    let input = &trial.input.file.path;
    let mut checked = problem.cases.iter().filter(|case| case.is_checked());
    if let Some(case) =
        checked.find(|case| cases::same_content(&case.input, input).unwrap_or(false))
    {
        return Ok((case.name.clone(), format!("already saved as {}", display_path(&case.input))));
    }
    let folder = workspace.cases_folder(problem.id);
    let name = new_cases::free_name(&folder, "stress")?;
    let path = new_cases::add(workspace, problem.id, &name, input, Some(&trial.answer.path))?;
    Ok((name, format!("saved as {} and .out", display_path(&path))))
}

fn init(workspace: &Workspace, problem: &Problem) -> Result<Status> {
    let id = problem.id;
    let paths = TEMPLATES.map(|(name, _)| workspace.source(id, name));
    if paths.iter().all(|path| files::exists(path)) {
        bail!("{} already exist", text::some_of(paths.iter().map(|path| display_path(path))));
    }
    for (path, (_, template)) in paths.iter().zip(TEMPLATES) {
        if files::exists(path) {
            term::out(format!("   kept {}", display_path(path)))?;
        } else {
            files::write(path, scaffold::fill(template, id).as_bytes(), Existing::Refuse)?;
            term::out(format!("{} {}", paint(GOOD, "created"), display_path(path)))?;
        }
    }
    term::out(format!("Next: fill in each `main`, then `{} stress {id}`", crate::report::boj()))?;
    Ok(Status::Success)
}
