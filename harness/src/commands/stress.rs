//! `boj stress`: hunts for a counterexample, shrinks it, and saves it as a case.

use std::time::Duration;

use anyhow::{Context as _, Result, bail, ensure};

use super::context::{Context, Debug, Jobs, Others, Rustc};

use super::{library, stress_init, term};

use crate::judge::{Entry, Overflows, Status};
use crate::problem_judge::ProblemJudge;
use crate::report;
use crate::stress::report::Gap;
use crate::stress::{self, Search, StressTest};
use crate::util::files;
use crate::util::language::tr;
use crate::util::text::display_path;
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
    /// Write a generator and a brute force: guessed if a saved page was imported, or else templates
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
    /// Stop the search that follows the test set after this many inputs
    #[arg(long, value_name = "N")]
    runs: Option<usize>,
    /// Stop that search after this many seconds [default: 10, or no limit with --runs]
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
        args.others.warn_of_unused("--init");
        return stress_init::run(&workspace, &problem);
    }
    let own = args.others.reference(&workspace)?;
    let seconds = match (args.seconds, args.runs) {
        (None, None) => Some(10.0),
        (seconds, _) => seconds,
    };
    let time = seconds.map(Duration::try_from_secs_f64).transpose().context("--seconds")?;
    let solver = problem.solver(&args.solver)?;
    ensure!(
        solver.role == Role::Solver || args.others.against.is_some(),
        "the brute force cannot be compared with itself"
    );
    problem.warnings.iter().for_each(term::warning);
    let context =
        Context::new(&workspace, &args.rustc)?.with_jobs(&args.jobs).with_debug(&args.debug);
    library::update_solver_and_tools(&context, &problem, solver);
    let Context { builder, options } = &context;
    let judge = &ProblemJudge::new(builder, &problem, own);
    let stress = StressTest {
        judge,
        entry: &Entry::whole(judge, solver),
        overflows: &Overflows::new(builder, judge, solver),
        options,
        print: &term::out,
    };
    let search = Search {
        seed: args.seed.unwrap_or_else(|| fastrand::u64(..1_000_000)),
        runs: args.runs.unwrap_or(usize::MAX),
        time,
    };
    let status = run_and_print(&stress, &search);
    judge.warnings().iter().for_each(term::warning);
    status
}

fn run_and_print(stress: &StressTest, search: &Search) -> Result<Status> {
    let judged = stress.judge_cases()?;
    // Unlike `test`, it needs no case to begin with.
    if judged.verdict().status() != Status::Success {
        stress.show_cases(&judged)?;
        return Ok(judged.status());
    }
    warn_of_a_copy(stress)?;
    stress::report::parts(stress.judge).map_or(Ok(()), term::out)?;
    let ending = stress.run(Some(search))?;
    ending.error.iter().for_each(term::failure);
    if ending.status() != Status::Success {
        return Ok(ending.status());
    }
    let coverage = &ending.coverage;
    if let Some(
        Gap::NoInputs(text) | Gap::NothingCompared(text) | Gap::OwnReferenceIsSilent(text),
    ) = stress::report::gap(coverage, stress.judge)
    {
        coverage.warnings.texts().iter().for_each(term::warning);
        bail!(text);
    }
    term::out(stress::report::nothing_found(
        coverage,
        &stress.entry.problem.settings,
        search.seed,
    ))?;
    stress::report::disagreement(coverage).into_iter().for_each(term::err);
    report::harmless_overflow(stress.overflows).into_iter().for_each(term::err);
    stress::report::warnings_after_pass(coverage, stress.judge, stress.overflows)?
        .iter()
        .for_each(term::warning);
    Ok(Status::Success)
}

fn warn_of_a_copy(stress: &StressTest) -> Result<()> {
    let Some(reference) = stress.judge.own_reference() else { return Ok(()) };
    if files::identical(&reference.tool.path, &stress.entry.solver.path)? {
        term::warning(tr!(
            "{path} is a copy of the solver, so it cannot find a wrong answer",
            "{path} 파일이 풀이와 똑같아서 오답을 찾을 수 없습니다",
            path = display_path(&reference.tool.path)
        ));
    }
    Ok(())
}
