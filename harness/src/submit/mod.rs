//! The checks of `submit`, in their order. They only collect findings: `decision` says what follows.

mod checks;
pub mod clipboard;
mod decision;
mod firewall;
pub mod report;
mod untidy;

pub use decision::{Finding, Force, decide};

use anstream::adapter::strip_str;
use anyhow::{Error, Result};

use crate::build::Profile;
use crate::explain::{self, Failure};
use crate::judge::{Judged, Reason, Status, Verdict};
use crate::report::summary::Summary;
use crate::report::{stderr_warning, style};
use crate::run::limits::Fault;
use crate::run::sys::interrupt::{self, Interrupted};
use crate::stress::report::Gap;
use crate::stress::{self, Coverage, Found, StressTest};
use crate::util::files;

/// Whether the solver is judged on the test set, after its cases.
#[derive(Clone, Copy, PartialEq)]
pub enum Depth {
    CasesOnly,
    WithTestSet,
}

/// What the checks have seen. Failures and errors were printed as they came.
#[derive(Default)]
pub struct Checked<'a> {
    pub findings: Vec<Finding>,
    /// These wait until the source is printed, so that they do not scroll away.
    pub warnings: Vec<String>,
    pub cases: Option<Judged<'a>>,
    pub coverage: Coverage,
}

/// `source` is what the solver's file held before. This fails only if we are interrupted.
pub fn check<'a>(stress: &StressTest<'a>, source: &[u8], depth: Depth) -> Result<Checked<'a>> {
    let mut checked = Checked::default();
    if let Err(error) = checked.run_all(stress, source, depth) {
        checked.add_error(stress, error)?;
    }
    let solver = stress.entry.solver;
    if source.len() > checks::MAX_SOURCE {
        checked.refuse(stress, Finding::TooLong, &report::too_long(solver, source.len()))?;
    }
    if files::read(&solver.path).ok().as_deref() != Some(source) {
        checked.refuse(stress, Finding::SourceChanged, &report::changed(solver))?;
    }
    Ok(checked)
}

impl<'a> Checked<'a> {
    /// Each check runs only if those before it have found nothing.
    fn run_all(&mut self, stress: &StressTest<'a>, source: &[u8], depth: Depth) -> Result<()> {
        self.check_cases(stress)?;
        if self.findings.is_empty() && depth == Depth::WithTestSet {
            self.check_test_set(stress)?;
        }
        // The test set comes first, since it may show that a line wraps and does no harm.
        if self.findings.is_empty()
            && let Some((case, panic)) = checks::first_overflow(stress)?
        {
            self.refuse(
                stress,
                Finding::SolverFails,
                &report::overflow(stress.entry.solver, case, &panic),
            )?;
        }
        // With `--force` the source is copied in any case, and then these warnings matter too.
        if self.findings.is_empty() || depth == Depth::CasesOnly {
            self.warn_of_risks(stress, source)?;
        }
        Ok(())
    }

    fn check_cases(&mut self, stress: &StressTest<'a>) -> Result<()> {
        let judged = stress.judge_cases()?;
        if judged.verdict().is_failure() {
            self.findings.push(Finding::SolverFails);
        }
        if judged.lacks_checked_case() {
            self.findings.push(Finding::NothingChecked);
        }
        if judged.count(|verdict| verdict == Verdict::Doubt) > 0 {
            self.findings.push(Finding::Doubt);
        }
        if !judged.errors().is_empty() {
            self.findings.push(Finding::Error);
        }
        let mut summary = Summary::default();
        summary.add(&judged);
        self.warnings.extend(stderr_warning(&judged));
        self.warnings.extend(summary.unchecked_notes(stress.overflows.builder.workspace));
        stress.show_cases(self.cases.insert(judged))
    }

    fn check_test_set(&mut self, stress: &StressTest) -> Result<()> {
        let ending = stress.run(None)?;
        match ending.found {
            Some(Found::Failure) => self.findings.push(Finding::SolverFails),
            Some(Found::Doubt) => self.findings.push(Finding::Doubt),
            None => {}
        }
        if let Some(error) = ending.error {
            return Err(error);
        }
        self.coverage = ending.coverage;
        if ending.found.is_some() {
            return Ok(());
        }
        let problem = stress.entry.problem;
        if self.coverage.count() > 0 {
            (stress.print)(report::test_set_passed(&self.coverage, &problem.settings))?;
        }
        match stress::report::gap(&self.coverage, stress.judge) {
            Some(Gap::OwnReferenceIsSilent(text)) => self.refuse(stress, Finding::Error, &text)?,
            // With no clone, a note on `setup` says the same.
            Some(Gap::NoInputs(_)) if problem.folder_in_clone.is_none() => {}
            Some(Gap::NoInputs(text) | Gap::NothingCompared(text)) => self.warnings.push(text),
            None => {}
        }
        self.warnings.extend(stress::report::warnings_after_pass(
            &self.coverage,
            stress.judge,
            stress.overflows,
        )?);
        Ok(())
    }

    /// Adds the warnings. A warning never stops a submission.
    fn warn_of_risks(&mut self, stress: &StressTest, source: &[u8]) -> Result<()> {
        let builder = stress.overflows.builder;
        let solver = stress.entry.solver;
        let risks = checks::risks(builder.workspace, stress.entry.problem, solver, source);
        self.warnings.extend(risks.iter().map(|risk| report::risk(solver, risk)));
        let Some(judged) = self.cases.as_ref().filter(|judged| judged.status() == Status::Success)
        else {
            return Ok(());
        };
        let untidy = untidy::first_failure(builder, judged);
        interrupt::check()?;
        let Ok(Some(untidy)) = untidy else { return Ok(()) };
        let mut warning = report::untidy(&untidy);
        if matches!(untidy.outcome.reason, Reason::Fault(Fault::Panic)) {
            let failure = Failure {
                overflows: stress.overflows,
                input: &untidy.input.path,
                answer: None,
                outcome: &untidy.outcome,
                profile: Profile::Judge,
            };
            warning.extend(
                explain::failure(&failure, None)?.map(|cause| format!("\n{}", strip_str(&cause))),
            );
        }
        self.warnings.push(warning);
        Ok(())
    }

    fn refuse(&mut self, stress: &StressTest, finding: Finding, why: &str) -> Result<()> {
        self.findings.push(finding);
        (stress.print)(style::error(why))
    }

    fn add_error(&mut self, stress: &StressTest, error: Error) -> Result<()> {
        if error.is::<Interrupted>() {
            return Err(error);
        }
        interrupt::check()?;
        self.refuse(stress, Finding::Error, &format!("{error:#}"))
    }
}
