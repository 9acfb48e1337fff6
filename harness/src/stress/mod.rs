//! Looks for an input on which a solver fails, and makes it small. `submit` and `stress` share this.
//!
//! `runner` judges the solver on the test set. For `stress`, `search` then makes new inputs.
//! A failure goes to `improve`, `shrink` and `save`. `report` has the words.

mod coverage;
mod improve;
pub mod report;
mod runner;
mod save;
mod search;
mod shrink;
mod steady;
mod trial;

pub use coverage::{Coverage, Group};
pub use search::Search;

use anyhow::{Error, Result};

use crate::explain::{self, Failure};
use crate::judge::{self, Entry, Judged, Options, Overflows, Status};
use crate::problem_judge::ProblemJudge;
use crate::report::{Report, Unchecked, progress, style};
use crate::run::sys::interrupt::{self, Interrupted};
use crate::test_set::{TestMaker, TestSet};
use crate::util::files::{self, Existing};
use runner::Runner;
use shrink::Halt;
use trial::{Trial, Trials};

/// One solver, with the judge of its problem.
pub struct StressTest<'a> {
    pub judge: &'a ProblemJudge<'a>,
    pub entry: &'a Entry<'a>,
    pub overflows: &'a Overflows<'a>,
    pub options: &'a Options,
    /// Shows a report as soon as it is ready.
    pub print: &'a dyn Fn(String) -> Result<()>,
}

/// How a stress test ended. An error can come beside a failure or a doubt, and never hides it.
pub struct Ending {
    /// The report of this failure or doubt was printed already.
    pub found: Option<Found>,
    pub error: Option<Error>,
    pub coverage: Coverage,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Found {
    Failure,
    Doubt,
}

impl Ending {
    pub fn status(&self) -> Status {
        match (self.found, &self.error) {
            (None, None) => Status::Success,
            (Some(Found::Failure), None) => Status::SolverFailed,
            (Some(Found::Doubt), _) | (_, Some(_)) => Status::Trouble,
        }
    }
}

impl<'a> StressTest<'a> {
    /// Judges the saved cases, as `test` does.
    pub fn judge_cases(&self) -> Result<Judged<'a>> {
        let bar = progress::bar();
        let show = |step| progress::show_batch(&bar, step);
        judge::judge_one(self.overflows.builder, self.entry, self.options, &show)
    }

    pub fn show_cases(&self, judged: &Judged) -> Result<()> {
        let workspace = self.overflows.builder.workspace;
        let report = Report::new(workspace, self.options, std::slice::from_ref(self.entry));
        (self.print)(report.solver_line(judged).trim_start().to_owned())?;
        report.details(judged, Unchecked::Brief).into_iter().try_for_each(self.print)?;
        for error in judged.errors() {
            (self.print)(style::error(&error))?;
        }
        let cause = explain::smallest_failed_case(judged, self.overflows, self.options.profile)?;
        cause.map_or(Ok(()), self.print)
    }

    /// Judges the test set, and then searches if it is told to. It prints and saves what it finds.
    pub fn run(&self, search: Option<&Search>) -> Result<Ending> {
        let maker = TestMaker::new(self.judge);
        let trials = Trials::new(self.overflows, &maker, self.options)?;
        let set = TestSet::open(&maker, self.options.jobs)?;
        let ending = if set.was_finished() {
            self.run_and_report(&trials, set, search)
        } else {
            maker.while_building_ahead(self.options.jobs, || {
                self.run_and_report(&trials, set, search)
            })
        };
        match ending.error {
            Some(error) if error.is::<Interrupted>() => Err(error),
            _ => Ok(ending),
        }
    }

    fn run_and_report(&self, trials: &Trials, set: TestSet, search: Option<&Search>) -> Ending {
        let mut runner = Runner::new(trials);
        let mut result = runner.run_test_set(set);
        if let (Ok(()), Some(search)) = (&result, search) {
            result = search.run(&mut runner);
        }
        let (failure, doubt, coverage) = runner.finish();
        let (found, shown) = match (failure, doubt) {
            (Some(trial), _) => (Some(Found::Failure), self.report_failure(trials, trial)),
            (None, Some(trial)) => (Some(Found::Doubt), self.report_doubt(trials, &trial)),
            (None, None) => (None, interrupt::check().map_err(Error::from)),
        };
        Ending { found, error: result.and(shown).err(), coverage }
    }

    fn report_failure(&self, trials: &Trials, first: Trial) -> Result<()> {
        let found = shrink::shrink(trials, improve::improve(trials, first));
        trials.status.finish_and_clear();
        // Save before printing: the reader of a pipe may be gone.
        let saved = save::save(self.judge, &found.trial);
        (self.print)(report::found(&found, self.entry))?;
        if let Some(halt) = found.halt {
            (self.print)(style::warning(&report::halted(halt)))?;
        }
        (self.print)(report::saved(&saved?, &found, self.entry, self.options))?;
        // After Ctrl-C, the user wants no more runs.
        if found.halt == Some(Halt::Interrupted) {
            return Ok(());
        }
        let Trial { test, attempt, .. } = &found.trial;
        let failure = Failure {
            overflows: self.overflows,
            input: &test.input.file.path,
            answer: test.answer_path(),
            outcome: &attempt.outcome,
            profile: attempt.profile,
        };
        explain::failure(&failure, None)?.map_or(Ok(()), self.print)
    }

    fn report_doubt(&self, trials: &Trials, trial: &Trial) -> Result<()> {
        trials.status.finish_and_clear();
        let path = self.overflows.builder.workspace.doubtful_input(self.entry.problem.id);
        let input = files::stream(&trial.test.input.file.path);
        let kept = input.and_then(|input| files::write(&path, input, Existing::Replace));
        (self.print)(report::doubtful(trial, self.entry))?;
        kept?;
        (self.print)(report::input_is_in(&path))
    }
}
