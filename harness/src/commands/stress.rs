//! `boj stress`: hunts for a counterexample, shrinks it, and saves it as a case.

use std::time::Duration;

use anyhow::{Context as _, Result, ensure};

use super::context::{Context, Debug, Jobs, Others, Rustc};
use super::hunt::{self, Ending, Hunt};
use super::{stress_init, term};
use crate::bundle::Freshness;
use crate::judge::{Entry, Status, Wraps};
use crate::report;
use crate::stress::Budget;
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
    let workspace = args.others.workspace()?;
    let problem = Problem::named(&workspace, args.id.as_deref())?;
    if args.init {
        hunt::warn_of_unused(&args.others, "--init");
        return stress_init::run(&workspace, &problem);
    }
    let own = args.others.reference(&workspace)?;
    let seconds = args.seconds.or(args.runs.is_none().then_some(10.0));
    let time = seconds.map(Duration::try_from_secs_f64).transpose().context("--seconds")?;
    let solver = problem.solver(&args.solver)?;
    ensure!(
        solver.role == Role::Solver || args.others.against.is_some(),
        "the brute force cannot be compared with itself"
    );
    super::warnings_on(&problem, &Freshness::new(&workspace)).iter().for_each(term::warning);
    let context =
        &Context::new(&workspace, &args.rustc)?.with_jobs(&args.jobs).with_debug(&args.debug);
    hunt::with_programs(context, &problem, own, |programs| {
        let entry = &Entry::whole(programs, solver);
        let wraps = &Wraps::new(&context.builder, programs, solver);
        let hunt = Hunt { context, programs, entry, wraps, print: &term::out };
        let judged = hunt.judge_cases()?;
        // Unlike `test`, it needs no case to begin with.
        if judged.verdict().status() != Status::Success {
            hunt.show_cases(&judged)?;
            return Ok(judged.status());
        }
        let budget = Budget { runs: args.runs.unwrap_or(usize::MAX), time };
        let ending = hunt.search(args.seed, &budget)?;
        report::harmless_wrap(wraps).into_iter().for_each(term::err);
        Ok(if let Ending::Red(status) = ending { status } else { Status::Success })
    })
}
