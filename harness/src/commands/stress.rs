//! `boj stress`: hunts for a counterexample, shrinks it, and saves it as a case.

use std::time::Duration;

use anyhow::{Context as _, Result, ensure};

use super::context::{Context, Debug, Jobs, Rustc};
use super::hunt::{self, Hunt, random_seed};
use super::{stress_init, term};
use crate::build::Profile;
use crate::bundle::Freshness;
use crate::helpers::Others;
use crate::judge::batch::{self, Entry, Options};
use crate::judge::status::Status;
use crate::judge::wraps::Wraps;
use crate::report::{self, Report, Unchecked};
use crate::stress::{Budget, Conclusion, Goal, report as words};
use crate::workspace::Workspace;
use crate::workspace::problem::{Problem, Role};

/// Search for an input on which a solver fails, and make it small
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  boj stress 1000 --testcase-ac ~/testcase-ac\n  boj stress 1000 --init\n  \
    boj stress 1000 --against accepted.cpp --seed 7 --runs 500"
)]
pub struct Args {
    /// The problem [default: the one whose folder you are in]
    id: Option<String>,
    /// Write a generator and a brute force: drafts if a saved page was imported, or else templates
    #[arg(long)]
    init: bool,
    #[command(flatten)]
    others: Others,
    /// The solver: main, or NAME for src/bin/<id>-NAME.rs
    #[arg(long, value_name = "NAME", default_value = "main")]
    solver: String,
    /// The same seed gives the same inputs [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Stop the search after this many inputs
    #[arg(long, value_name = "N")]
    runs: Option<usize>,
    /// Stop after this many seconds [default: 10, or no limit with --runs]
    #[arg(long, value_name = "N")]
    seconds: Option<f64>,
    #[command(flatten)]
    debug: Debug,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    rustc: Rustc,
}

pub fn run(args: &Args) -> Result<Status> {
    let workspace = Workspace::find()?;
    let problem = Problem::named(&workspace, args.id.as_deref())?;
    if args.init {
        hunt::warn_of_unused(&args.others, "--init");
        return stress_init::run(&workspace, &problem);
    }
    args.others.ensure_present(&workspace)?;
    let seconds = args.seconds.or(args.runs.is_none().then_some(10.0));
    let time = seconds.map(Duration::try_from_secs_f64).transpose().context("--seconds")?;
    let solver = problem.solver(&args.solver)?;
    ensure!(
        solver.role == Role::Solver || args.others.against.is_some(),
        "the brute force cannot be compared with itself"
    );
    super::warn_of(&problem, &Freshness::new(&workspace));
    problem.flaws.iter().for_each(term::warning);

    let context = Context::new(&workspace, &args.rustc)?
        .with_jobs(&args.jobs)
        .with_debug(&args.debug)
        .with_others(&args.others);
    // A solver that does not compile is told at once, before the long builds.
    if let Err(error) = context.builder.build(solver, context.options.profile)? {
        term::out(report::compile_error(solver, &error))?;
        return Ok(Status::SolverFailed);
    }
    // `stress` must not pass while `test` fails, also for a reason that only `test` sees.
    let entry = &Entry::whole(&problem, solver);
    let options = Options { profile: Profile::Judge, ..context.options.clone() };
    let judged = batch::judge_one(&context.builder, entry, &options, &|_| {})?;
    let is_red = solver.role == Role::Solver && judged.verdict().is_failure();
    let goal = if is_red { Goal::OnlyCases } else { Goal::AnyFailure };
    let budget = Budget { runs: args.runs.unwrap_or(usize::MAX), time, goal };
    let wraps = &Wraps::new(&context.builder, &problem, solver);
    let hunt = Hunt { context: &context, entry, wraps, print: &term::out };
    let status = hunt::with_programs(&args.others, &context, &problem, |programs| {
        let seed = args.seed.unwrap_or_else(random_seed);
        match hunt.search(programs, seed, &budget)? {
            Conclusion::Found(found) => hunt.save_and_show(programs, &found, seed),
            Conclusion::Doubtful(doubt) => {
                Err(anyhow::anyhow!(words::doubtful(&doubt, &solver.path)))
            }
            Conclusion::Nothing(_) if is_red => {
                let report = Report::new(&workspace, &options, std::slice::from_ref(entry));
                report.details(&judged, Unchecked::Hide).iter().try_for_each(term::out)?;
                Ok(judged.status())
            }
            Conclusion::Nothing(_) => Ok(Status::Success),
        }
    });
    report::harmless_wrap(wraps).into_iter().for_each(term::err);
    status
}
