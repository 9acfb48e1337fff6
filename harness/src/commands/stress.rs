//! `boj stress`: hunts for a counterexample, shrinks it, and saves it as a case.

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;

use super::context::{self, Debug, Jobs, Rustc};
use super::{new, term};
use crate::build::{Builder, Profile};
use crate::bundle::Freshness;
use crate::judge::batch::{Entry, Options};
use crate::judge::status::Status;
use crate::report::{self, notice::notice, stress as words};
use crate::stress::cast::Cast;
use crate::stress::notice::Notice;
use crate::stress::orders::Wishes;
use crate::stress::trial::Lab;
use crate::stress::{self, Budget, Conclusion, Progress, save, testcase_ac};
use crate::util::files;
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
    /// Write templates for a generator and a brute force
    #[arg(long)]
    init: bool,
    #[command(flatten)]
    sources: Sources,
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

/// The flags that name other people's programs.
#[derive(clap::Args)]
pub struct Sources {
    /// Take the answers from this accepted solution: .rs, .cpp, .c, .py or .java
    #[arg(long, value_name = "FILE")]
    pub against: Option<PathBuf>,
    /// Run the programs in this clone of testcase.ac [env: BOJ_TESTCASE_AC]
    #[arg(long, value_name = "DIR")]
    pub testcase_ac: Option<PathBuf>,
}

/// Who wants the programs, and so what is needed.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Stress,
    Submit,
    Answer,
}

impl Sources {
    /// Builds and checks all the programs other than the solver, and warns of what it finds.
    pub fn cast(
        &self,
        builder: &Builder,
        problem: &Problem,
        jobs: usize,
        purpose: Purpose,
    ) -> Result<Cast> {
        let clone = testcase_ac::locate(builder.workspace, self.testcase_ac.as_deref())?;
        let needs_inputs = purpose != Purpose::Answer;
        let takes_template = purpose == Purpose::Stress;
        let wishes = Wishes {
            against: self.against.as_deref(),
            clone: clone.as_deref(),
            needs_inputs,
            takes_template,
            jobs,
        };
        let bar = report::progress::status_line();
        let cast = Cast::assemble(builder, problem, &wishes, &|step| show(&bar, step))?;
        drop(bar);
        cast.notices.iter().map(notice).for_each(term::warning);
        Ok(cast)
    }
}

fn show(bar: &ProgressBar, step: Progress) {
    if !bar.is_hidden() {
        bar.set_message(words::progress(step));
    }
}

pub fn run(args: &Args) -> Result<Status> {
    let workspace = Workspace::find()?;
    let problem = Problem::named(&workspace, args.id.as_deref())?;
    if args.init {
        let roles: &[Role] = match problem.settings.interactive {
            true => &[Role::Generator],
            false => &[Role::Generator, Role::Brute],
        };
        new::add_tools(&workspace, problem.id, roles)?;
        let boj = crate::util::launch::boj();
        let id = problem.id;
        term::out(format!(
            "Next: fill in the generator, then run `{boj} stress {id}`. The brute force is optional."
        ))?;
        return Ok(Status::Success);
    }
    let time =
        args.seconds.or(args.runs.is_none().then_some(10.0)).map(Duration::try_from_secs_f64);
    let budget = Budget {
        runs: args.runs.unwrap_or(usize::MAX),
        time: time.transpose().context("--seconds")?,
    };
    let solver = problem.solver(&args.solver)?;
    let has_other_reference = args.sources.against.is_some();
    ensure!(
        solver.role == Role::Solver || has_other_reference,
        "the brute force cannot be compared with itself"
    );
    super::warn_of(&problem, &Freshness::new(&workspace));

    let context::Context { builder, options } = context::Context::new(&workspace, &args.rustc)?
        .with_jobs(&args.jobs)
        .with_debug(&args.debug);
    // A solver that does not compile is told at once, before the long builds.
    if let Err(error) = builder.build(solver, options.profile)? {
        term::out(report::compile_error(solver, &error))?;
        return Ok(Status::SolverFailed);
    }
    let cast = args.sources.cast(&builder, &problem, options.jobs, Purpose::Stress)?;
    let entry = Entry::whole(&problem, solver);
    hunt(&builder, &entry, &cast, &options, args.seed, &budget, &mut term::out)
}

/// Runs a stress test, and gives its report to `print`.
pub fn hunt(
    builder: &Builder,
    entry: &Entry,
    cast: &Cast,
    options: &Options,
    seed: Option<u64>,
    budget: &Budget,
    print: &mut dyn FnMut(String) -> Result<()>,
) -> Result<Status> {
    let seed = seed.unwrap_or_else(|| RandomState::new().hash_one(0) % 1_000_000);
    let build = |profile: Profile| builder.build_tool(entry.solver, profile);
    let needs_checks = options.profile == Profile::Judge
        && (cast.own_generator.is_some() || cast.fixed.iter().any(|fixed| fixed.is_large()));
    let solver = build(options.profile)?;
    let checked_solver = needs_checks.then(|| build(Profile::Debug)).transpose()?;
    if let Some(first) = cast.references.first().map(|reference| &reference.program.source)
        && files::identical(first, &entry.solver.path)?
    {
        term::warning(notice(&Notice::BruteIsSolver(first.clone())));
    }
    print(words::parts(cast))?;

    let bar = report::progress::status_line();
    let progress = &|step| show(&bar, step);
    let lab = Lab {
        cast,
        solver,
        profile: options.profile,
        checked_solver,
        jobs: options.jobs,
        progress,
    };
    let conclusion = stress::hunt(&lab, seed, budget);
    bar.finish_and_clear();
    match conclusion? {
        Conclusion::Nothing(stats) => {
            print(words::nothing(&stats, cast, seed))?;
            words::warnings_after_pass(&stats, cast).iter().for_each(term::warning);
            Ok(Status::Success)
        }
        Conclusion::Found(found) => {
            // Save before printing: the reader of a pipe may be gone.
            let saved = save::save(builder.workspace, entry.problem, cast, &found.trial);
            print(words::found(&found, entry, seed))?;
            match saved {
                Ok(saved) => print(words::saved(&saved, &found, entry, options))?,
                // The solver has still failed, so `submit` must not take this for "could not run".
                Err(error) => {
                    term::failure(&error);
                    return Ok(Status::Trouble);
                }
            }
            words::warnings_after_failure(&found).iter().for_each(term::warning);
            Ok(Status::SolverFailed)
        }
    }
}
