//! A stress test and its report, for the commands that use other people's programs.

use anyhow::Result;

use super::context::Context;
use super::{explain, term};
use crate::explain::Failure;
use crate::helpers::{Others, Programs};
use crate::judge::batch::Entry;
use crate::judge::status::Status;
use crate::judge::wraps::Wraps;
use crate::report;
use crate::stress::{self, Budget, Conclusion, Counterexample, Goal, Halt, report as words};
use crate::util::files;
use crate::util::language::tr;
use crate::util::text::display_path;
use crate::workspace::problem::Problem;

/// Gives `work` the helper programs, and then prints their warnings.
pub fn with_programs<T>(
    others: &Others,
    context: &Context,
    problem: &Problem,
    work: impl FnOnce(&Programs) -> Result<T>,
) -> Result<T> {
    others.with_programs(&context.builder, problem, |programs| {
        let result = work(programs);
        programs.session.warnings.take_all().iter().for_each(term::warning);
        result
    })
}

/// Says of each of these flags that it has no effect together with `flag`.
pub fn warn_of_unused(others: &Others, flag: &str) {
    for (name, value) in [("--against", &others.against), ("--testcase-ac", &others.testcase_ac)] {
        if value.is_some() {
            term::warning(tr!(
                "{name} is not used with {flag}",
                "{flag}에서는 {name} 옵션을 쓰지 않습니다"
            ));
        }
    }
}

/// Builds all that `stress` will need for this problem, and prints nothing.
pub fn build_for_later(context: &Context, problem: &Problem) -> Result<()> {
    Others::default().with_programs(&context.builder, problem, |programs| {
        stress::build_ahead(programs, context.options.jobs)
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
        words::parts(programs).map_or(Ok(()), self.print)?;
        let bar = report::progress::status_line();
        let show = |step| bar.set_message(step);
        let options = &self.context.options;
        let conclusion = stress::hunt(programs, self.wraps, options, seed, budget, &show)?;
        bar.finish_and_clear();
        if let Conclusion::Nothing(stats) = &conclusion
            && budget.goal != Goal::OnlyCases
        {
            (self.print)(words::nothing(stats, &programs.settings, seed))?;
            words::warnings_after_pass(stats, programs).iter().for_each(term::warning);
        }
        Ok(conclusion)
    }

    fn show(&self, found: &Counterexample, seed: u64) -> Result<()> {
        (self.print)(words::found(found, self.entry, seed))?;
        found.halt.map(words::halted).into_iter().for_each(term::warning);
        Ok(())
    }

    fn explain(&self, programs: &Programs, found: &Counterexample) -> Result<()> {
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
        let saved = stress::save(programs, &found.trial);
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
