//! A stress test and its report, for the commands that use other people's programs.

use std::path::PathBuf;

use anyhow::Result;

use super::context::Context;
use super::{explain, term};
use crate::build::Profile;
use crate::explain::Failure;
use crate::judge::batch::Entry;
use crate::judge::status::Status;
use crate::judge::wraps::Wraps;
use crate::report;
use crate::stress::foreign::toolchains::Language;
use crate::stress::helper::{Helper, Session};
use crate::stress::notice::Warnings;
use crate::stress::programs::{Programs, Request};
use crate::stress::report::{self as words, pass};
use crate::stress::shrink::Halt;
use crate::stress::sources;
use crate::stress::stats::Stats;
use crate::stress::tester::Tester;
use crate::stress::{self, Budget, Conclusion, Counterexample, Goal, save, testcase_ac};
use crate::util::files;
use crate::util::language::tr;
use crate::util::text::display_path;
use crate::workspace::problem::{Problem, Role};
use crate::workspace::tools;

/// The flags that name other people's programs.
#[derive(clap::Args, Default)]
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
        self.with_quiet_programs(context, problem, |programs| {
            let result = work(programs);
            programs.session.warnings.take_all().iter().for_each(term::warning);
            result
        })
    }

    pub fn with_quiet_programs<T>(
        &self,
        context: &Context,
        problem: &Problem,
        work: impl FnOnce(&Programs) -> Result<T>,
    ) -> Result<T> {
        let builder = &context.builder;
        let clone = testcase_ac::locate(builder.workspace, self.testcase_ac.as_deref())?;
        let request = Request { against: self.against.as_deref(), testcase_ac: clone.as_deref() };
        let warnings = &Warnings::default();
        work(&Programs::choose(Session { builder, problem, warnings }, &request)?)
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

/// Builds all that `stress` will need for this problem, and prints nothing.
pub fn build_for_later(context: &Context, problem: &Problem) -> Result<()> {
    Others::default().with_quiet_programs(context, problem, |programs| {
        let sources = sources::all(programs, 0, true);
        if sources::are_more_than_cases(&sources) {
            stress::build_ahead(programs, &sources, context.options.jobs);
            programs.trusted_references().for_each(drop);
            _ = context.builder.build(problem.solver("main")?, Profile::Checked)?;
        }
        Ok(())
    })
}

pub fn random_seed() -> u64 {
    fastrand::u64(..1_000_000)
}

/// A stress test and its report. `submit` runs one too.
pub struct Hunt<'a> {
    pub context: &'a Context<'a>,
    pub entry: &'a Entry<'a>,
    pub wraps: &'a Wraps<'a>,
    pub print: &'a dyn Fn(String) -> Result<()>,
}

impl Hunt<'_> {
    /// Prints the report of a pass, but not that of a failure.
    pub fn search(&self, programs: &Programs, seed: u64, budget: &Budget) -> Result<Conclusion> {
        let solver = self.entry.solver;
        if let Some((first, _)) = programs.references.first()
            && files::identical(&first.path, &solver.path)?
        {
            programs.session.warn(tr!(
                "{path} is a copy of the solver, so it cannot find a wrong answer",
                "{path} 파일이 풀이와 똑같아서 오답을 찾을 수 없습니다",
                path = display_path(&first.path)
            ));
        }
        let sources = sources::all(programs, seed, budget.time.is_some());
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
        let tester = Tester::new(programs, self.wraps, &self.context.options, &show)?;
        let conclusion = stress::hunt(&tester, &sources, seed, budget)?;
        bar.finish_and_clear();
        if let Conclusion::Nothing(stats) = &conclusion
            && budget.goal != Goal::OnlyCases
        {
            (self.print)(pass::nothing(stats, &programs.settings, seed))?;
            pass::warnings_after_pass(stats, &programs.settings, tester.limits())
                .iter()
                .for_each(term::warning);
            self.warn_of_small_inputs(stats);
        }
        Ok(conclusion)
    }

    fn warn_of_small_inputs(&self, stats: &Stats) {
        let problem = self.entry.problem;
        if tools::written(problem, Role::Generator).is_some() {
            return;
        }
        if let Some(template) = problem.tool(Role::Generator) {
            term::warning(tr!(
                "{path} is still the template, so it was not run",
                "{path} 파일은 아직 템플릿 그대로여서 실행하지 않았습니다",
                path = display_path(&template.path)
            ));
        }
        if let Some(warning) = pass::short_sizes(problem.id, &stats.sizes) {
            term::warning(warning);
        } else if stats.obstacle.is_some() || stats.largest_runs == 0 {
            term::warning(pass::no_large_inputs(problem.id, stats.obstacle.clone()));
        }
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
            wraps: self.wraps,
            input: &found.trial.input.file.path,
            answer: found.trial.answer.as_ref().map(|answer| &*answer.path),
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
