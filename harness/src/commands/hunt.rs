//! A stress test and its report, for the commands that use other people's programs.

use std::path::PathBuf;

use anyhow::Result;

use super::context::Context;
use super::{explain, term};
use crate::explain::Failure;
use crate::judge::batch::Entry;
use crate::judge::status::Status;
use crate::report;
use crate::stress::foreign::toolchains::Language;
use crate::stress::helper::{Helper, Owner, Session};
use crate::stress::notice::{Notice, Warnings};
use crate::stress::programs::{Programs, Request};
use crate::stress::report::{self as words, notice, pass};
use crate::stress::shrink::Halt;
use crate::stress::source::{InputSource, Name};
use crate::stress::sources::{self, Template};
use crate::stress::tester::Tester;
use crate::stress::{self, Budget, Conclusion, Counterexample, save, testcase_ac};
use crate::util::files;
use crate::util::language::tr;
use crate::workspace::problem::Problem;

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

pub fn random_seed() -> u64 {
    fastrand::u64(..1_000_000)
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
            (self.print)(pass::nothing(stats, &programs.settings, seed))?;
            pass::warnings_after_pass(stats, tester.limits()).iter().for_each(term::warning);
            let obstacle = sources.iter().find_map(|source| source.obstacle());
            let is_own =
                |source: &dyn InputSource| matches!(source.name(), Name::Program(Owner::User, _));
            let has_own_generator = sources.iter().any(|source| is_own(&**source));
            if obstacle.is_some() || stats.largest_runs == 0 && !has_own_generator {
                term::warning(pass::no_large_inputs(solver.id, obstacle));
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
