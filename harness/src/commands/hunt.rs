//! What `stress` and `submit` share: they judge the cases as `test` does, and then search for more.

use anyhow::Result;

use super::context::{Context, Others};
use super::{explain, term};
use crate::explain::Failure;
use crate::helpers::{OwnReference, Programs};
use crate::judge::{self, Entry, Judged, Status, Wraps};
use crate::report::{Report, Unchecked, progress};
use crate::stress::{self, Budget, Conclusion, Counterexample, Halt, Stats, report as words};
use crate::util::files;
use crate::util::language::tr;
use crate::util::text::display_path;
use crate::workspace::problem::Problem;

/// Gives `work` the problem's judge, and then prints the warnings that have gathered in it.
pub fn with_programs<T>(
    context: &Context,
    problem: &Problem,
    own: OwnReference,
    work: impl FnOnce(&Programs) -> Result<T>,
) -> Result<T> {
    let programs = Programs::new(&context.builder, problem, own);
    let result = work(&programs);
    programs.session.warnings.take_all().iter().for_each(term::warning);
    result
}

/// Says of each of these flags that it has no effect together with `flag`.
pub fn warn_of_unused(others: &Others, flag: &str) {
    for (name, value) in [("--against", &others.against), ("--testcase-ac", &others.testcase_ac)] {
        value.iter().for_each(|_| term::warning(unused(name, flag)));
    }
}

pub fn unused(name: &str, flag: &str) -> String {
    tr!("{name} is not used with {flag}", "{flag}에서는 {name} 옵션을 쓰지 않습니다")
}

pub struct Hunt<'a> {
    pub context: &'a Context<'a>,
    pub programs: &'a Programs<'a>,
    pub entry: &'a Entry<'a>,
    pub wraps: &'a Wraps<'a>,
    pub print: &'a dyn Fn(String) -> Result<()>,
}

pub enum Ending {
    Passed(Box<Stats>),
    Red(Status),
}

impl<'a> Hunt<'a> {
    pub fn judge_cases(&self) -> Result<Judged<'a>> {
        let Context { builder, options } = self.context;
        let bar = progress::bar();
        judge::judge_one(builder, self.entry, options, &|step| progress::show_batch(&bar, step))
    }

    pub fn show_cases(&self, judged: &Judged) -> Result<()> {
        let Context { builder, options } = self.context;
        let report = Report::new(builder.workspace, options, std::slice::from_ref(self.entry));
        (self.print)(report.solver_line(judged).trim_start().to_owned())?;
        report.details(judged, Unchecked::Brief).into_iter().try_for_each(self.print)?;
        judged.errors().iter().for_each(term::error);
        explain::of_smallest_case(self.context, judged, self.wraps)?.map_or(Ok(()), self.print)
    }

    /// Prints all but the warnings, and saves a counterexample.
    pub fn search(&self, seed: Option<u64>, budget: &Budget) -> Result<Ending> {
        let seed = seed.unwrap_or_else(|| fastrand::u64(..1_000_000));
        let Self { programs, entry, print, .. } = *self;
        if let Some(first) = programs.references().next()
            && files::identical(&first.path, &entry.solver.path)?
        {
            programs.session.warn(tr!(
                "{path} is a copy of the solver, so it cannot find a wrong answer",
                "{path} 파일이 풀이와 똑같아서 오답을 찾을 수 없습니다",
                path = display_path(&first.path)
            ));
        }
        words::parts(programs).map_or(Ok(()), print)?;
        let bar = progress::status_line();
        let show = |step| bar.set_message(step);
        let conclusion =
            stress::hunt(programs, self.wraps, &self.context.options, seed, budget, &show)?;
        bar.finish_and_clear();
        match conclusion {
            Conclusion::Found(found) => self.save_and_show(&found, seed).map(Ending::Red),
            Conclusion::Doubtful(trial) => {
                print(words::doubtful(&trial, entry))?;
                Ok(Ending::Red(Status::Trouble))
            }
            Conclusion::Nothing(stats) => {
                print(words::nothing(&stats, programs.settings(), seed))?;
                for warning in words::warnings_after_pass(&stats, programs) {
                    programs.session.warn(warning);
                }
                Ok(Ending::Passed(stats))
            }
        }
    }

    fn save_and_show(&self, found: &Counterexample, seed: u64) -> Result<Status> {
        let Counterexample { trial, halt, .. } = found;
        // Save before printing: the reader of a pipe may be gone.
        let saved = stress::save(self.programs, trial);
        (self.print)(words::found(found, self.entry, seed))?;
        halt.map(words::halted).into_iter().for_each(term::warning);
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
        // After Ctrl-C, the user wants no more runs.
        if *halt != Some(Halt::Interrupted) {
            let failure = Failure {
                wraps: self.wraps,
                input: &trial.input.file.path,
                answer: trial.reply.answer_path(),
                outcome: &trial.attempt.outcome,
                profile: trial.attempt.profile,
            };
            explain::of_failure(self.context, &failure, None)?.map_or(Ok(()), self.print)?;
        }
        Ok(Status::SolverFailed)
    }
}
