//! `boj stress`: hunts for a counterexample, shrinks it, and saves it as a case.

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context as _, Result, ensure};

use super::context::{Context, Debug, Jobs, Rustc};
use super::{explain, new, term};
use crate::build::toolchains::Language;
use crate::bundle::Freshness;
use crate::explain::Failure;
use crate::judge::batch::Entry;
use crate::judge::status::Status;
use crate::report::{self, notice, stress as words, stress_pass};
use crate::stress::helper::{Helper, Owner, Session};
use crate::stress::notice::{Notice, Warnings};
use crate::stress::programs::{Programs, Request};
use crate::stress::shrink::Halt;
use crate::stress::sources::{self, Name, Source, Template};
use crate::stress::tester::Tester;
use crate::stress::{self, Budget, Conclusion, Counterexample, Goal, save, testcase_ac};
use crate::util::files;
use crate::util::language::tr;
use crate::util::launch::boj;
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

/// The flags that name other people's programs.
#[derive(clap::Args)]
pub struct Others {
    /// Take the answers from this accepted solution: .rs, .cpp, .c, .py or .java
    #[arg(long, value_name = "FILE")]
    pub against: Option<PathBuf>,
    /// Run the programs in this clone of testcase.ac [env: BOJ_TESTCASE_AC]
    #[arg(long, value_name = "DIR")]
    pub testcase_ac: Option<PathBuf>,
}

impl Others {
    /// Gives `work` the helper programs, and then prints their warnings.
    pub fn with_programs<T>(
        &self,
        context: &Context,
        problem: &Problem,
        work: impl FnOnce(&Programs) -> Result<T>,
    ) -> Result<T> {
        let builder = &context.builder;
        let clone = testcase_ac::locate(builder.workspace, self.testcase_ac.as_deref())?;
        let request = Request { against: self.against.as_deref(), testcase_ac: clone.as_deref() };
        let warnings = &Warnings::default();
        let result = work(&Programs::choose(Session { builder, problem, warnings }, &request)?);
        warnings.take_all().iter().map(notice::repeated).for_each(term::warning);
        result
    }

    /// Says of each of these flags that it has no effect together with `flag`.
    pub fn warn_of_unused(&self, flag: &str) {
        for (name, value) in [("--against", &self.against), ("--testcase-ac", &self.testcase_ac)] {
            if value.is_some() {
                term::warning(tr!(
                    "{name} is not used with {flag}",
                    "{flag}에서는 {name} 옵션을 쓰지 않습니다"
                ));
            }
        }
    }
}

pub fn run(args: &Args) -> Result<Status> {
    let workspace = Workspace::find()?;
    let problem = Problem::named(&workspace, args.id.as_deref())?;
    if args.init {
        args.others.warn_of_unused("--init");
        return write_templates(&workspace, &problem);
    }
    let seconds = args.seconds.or(args.runs.is_none().then_some(10.0));
    let time = seconds.map(Duration::try_from_secs_f64).transpose().context("--seconds")?;
    let budget = Budget { runs: args.runs.unwrap_or(usize::MAX), time, goal: Goal::AnyFailure };
    let solver = problem.solver(&args.solver)?;
    ensure!(
        solver.role == Role::Solver || args.others.against.is_some(),
        "the brute force cannot be compared with itself"
    );
    super::warn_of(&problem, &Freshness::new(&workspace));
    problem.flaws.iter().for_each(term::warning);

    let context =
        Context::new(&workspace, &args.rustc)?.with_jobs(&args.jobs).with_debug(&args.debug);
    // A solver that does not compile is told at once, before the long builds.
    if let Err(error) = context.builder.build(solver, context.options.profile)? {
        term::out(report::compile_error(solver, &error))?;
        return Ok(Status::SolverFailed);
    }
    let hunt =
        Hunt { context: &context, entry: &Entry::whole(&problem, solver), print: &term::out };
    args.others.with_programs(&context, &problem, |programs| {
        let seed = args.seed.unwrap_or_else(random_seed);
        match hunt.search(programs, seed, &budget, Template::Counts)? {
            Conclusion::Found(found) => hunt.save_and_show(programs, &found, seed),
            Conclusion::Doubtful(doubt) => Err(anyhow::anyhow!(words::doubtful(&doubt))),
            Conclusion::Nothing(_) => Ok(Status::Success),
        }
    })
}

fn write_templates(workspace: &Workspace, problem: &Problem) -> Result<Status> {
    let roles: &[Role] = match problem.settings.interactive {
        true => &[Role::Generator],
        false => &[Role::Generator, Role::Brute],
    };
    new::add_tools(workspace, problem.id, roles)?;
    term::out(tr!(
        "Next: fill in the generator, then run `{boj} stress {id}`. The brute force is optional.",
        "다음: 제너레이터를 작성하고 `{boj} stress {id}` 명령을 실행하세요. 브루트 포스는 없어도 됩니다.",
        boj = boj(),
        id = problem.id
    ))?;
    Ok(Status::Success)
}

pub fn random_seed() -> u64 {
    RandomState::new().hash_one(0) % 1_000_000
}

/// A stress test and its report. `submit` runs one too.
pub struct Hunt<'a> {
    pub context: &'a Context<'a>,
    pub entry: &'a Entry<'a>,
    pub print: &'a dyn Fn(String) -> Result<()>,
}

impl Hunt<'_> {
    /// Prints the report of a pass, but not that of a failure.
    pub fn search(
        &self,
        programs: &Programs,
        seed: u64,
        budget: &Budget,
        template: Template,
    ) -> Result<Conclusion> {
        let solver = self.entry.solver;
        if let Some((first, _)) = programs.references.first()
            && files::identical(&first.path, &solver.path)?
        {
            programs.session.warn(Notice::BruteIsSolver(first.path.clone()));
        }
        let sources = sources::all(programs, seed, budget.time, template);
        let can_run = |(one, _): &(Helper, _)| Language::of(&one.path).is_some();
        // If a part is missing, one line will say so.
        if sources::are_more_than_cases(&sources) && programs.references.iter().all(can_run) {
            (self.print)(words::parts(programs, &sources))?;
        }
        let bar = report::progress::status_line();
        let show = |step| {
            if !bar.is_hidden() {
                bar.set_message(words::progress(step));
            }
        };
        show(stress::Progress::Building);
        let tester = Tester::new(programs, solver, &self.context.options, &show)?;
        let conclusion = stress::hunt(&tester, &sources, seed, budget)?;
        bar.finish_and_clear();
        if let Conclusion::Nothing(stats) = &conclusion {
            (self.print)(stress_pass::nothing(stats, &programs.settings, seed))?;
            stress_pass::warnings_after_pass(stats, tester.limits()).iter().for_each(term::warning);
            let obstacle = sources.iter().find_map(|source| source.obstacle());
            let is_own =
                |source: &dyn Source| matches!(source.name(), Name::Program(Owner::User, _));
            let has_own_generator = sources.iter().any(|source| is_own(&**source));
            if obstacle.is_some() || stats.largest_runs == 0 && !has_own_generator {
                term::warning(stress_pass::no_large_inputs(solver.id, obstacle));
            }
        }
        Ok(conclusion)
    }

    pub fn show(&self, found: &Counterexample, seed: u64) -> Result<()> {
        (self.print)(words::found(found, self.entry, seed))?;
        found.halt.map(words::halted).into_iter().for_each(term::warning);
        Ok(())
    }

    pub fn explain(&self, programs: &Programs, found: &Counterexample) -> Result<()> {
        // After Ctrl-C, the user wants no more runs.
        if found.halt == Some(Halt::Interrupted) {
            return Ok(());
        }
        let failure = Failure {
            problem: self.entry.problem,
            settings: &programs.settings,
            solver: self.entry.solver,
            input: &found.trial.input.file.path,
            outcome: &found.trial.attempt.outcome,
            profile: found.trial.attempt.profile,
        };
        explain::of_failure(self.context, &failure, None)?.map_or(Ok(()), self.print)
    }

    pub fn save_and_show(
        &self,
        programs: &Programs,
        found: &Counterexample,
        seed: u64,
    ) -> Result<Status> {
        // Save before printing: the reader of a pipe may be gone.
        let saved = save::save(programs, &found.trial);
        self.show(found, seed)?;
        match saved {
            Ok(saved) => {
                (self.print)(words::saved(&saved, found, self.entry, &self.context.options))?
            }
            // The solver has still failed, so `submit` must not take this for "could not run".
            Err(error) => {
                term::failure(&error);
                return Ok(Status::Trouble);
            }
        }
        self.explain(programs, found)?;
        Ok(Status::SolverFailed)
    }
}
