//! What `tests/snapshots.rs` needs from the harness. Internal: public only so that it can reach it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anstream::adapter::strip_str;
use anyhow::Result;
use indicatif::ProgressBar;

use crate::batch::{self, Entry, Options};
use crate::build::{Builder, Profile};
use crate::files::{self, Existing};
use crate::id::Id;
use crate::problem::Problem;
use crate::report::{self, Report, summary::Summary};
use crate::term::{BAD, labelled};
use crate::text::{self, shown};
use crate::verdict::Status;
use crate::workspace::Workspace;
use crate::{pool, sys, term};

/// The tests of one workspace.
pub struct Suite {
    workspace: Workspace,
    /// Each with whether it is left out as a draft.
    tests: BTreeMap<Test, bool>,
    summary: Mutex<Summary>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Test(Kind);

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Problem(Id),
    /// Something that belongs to no problem: a number for the test's name, and the message.
    Stray(usize, String),
}

/// What a problem's solvers did, when all of them passed.
pub struct Record {
    /// Where the snapshot belongs.
    pub path: PathBuf,
    /// One for each solver and case.
    pub lines: Vec<String>,
    pub warnings: Vec<String>,
}

impl Test {
    pub fn name(&self) -> String {
        match &self.0 {
            Kind::Problem(id) => id.to_string(),
            Kind::Stray(number, _) => format!("stray-{number}"),
        }
    }
}

impl Suite {
    /// The named problems, or all. Moves to the workspace's root, so that messages have short
    /// paths.
    pub fn discover(typed: &[String]) -> Result<Self> {
        let workspace = Workspace::find()?;
        std::env::set_current_dir(&workspace.root)?;
        let (mut tests, mut summary) = (BTreeMap::new(), Summary::default());
        for id in workspace.existing_ids(typed)? {
            tests.insert(Test(Kind::Problem(id)), false);
        }
        if typed.is_empty() {
            let mut survey = workspace.survey()?;
            for path in files::list(&workspace.snapshots_folder())? {
                let Some(id) = files::name(&path).strip_suffix(".snap").map(Id::from_number) else {
                    continue;
                };
                if id.is_none_or(|id| !survey.ids.contains(&id)) {
                    survey
                        .strays
                        .push(format!("{} belongs to no problem; delete it", shown(&path)));
                }
            }
            for id in survey.ids {
                let draft = Problem::is_draft(&workspace, id);
                summary.drafts.extend(draft.then_some(id));
                tests.insert(Test(Kind::Problem(id)), draft);
            }
            for (number, message) in (1..).zip(survey.strays) {
                tests.insert(Test(Kind::Stray(number, message)), false);
            }
        }
        Ok(Self { workspace, tests, summary: Mutex::new(summary) })
    }

    /// Each test, and whether it is a draft that is to be left out.
    pub fn tests(&self) -> impl Iterator<Item = (&Test, bool)> {
        self.tests.iter().map(|(test, &draft)| (test, draft))
    }

    /// Judges a problem's solvers. The error is the whole report of their failure.
    pub fn judge(&self, test: &Test) -> Result<Record, String> {
        let error = match &test.0 {
            Kind::Problem(id) => match self.judge_problem(*id) {
                Ok(result) => return result.map_err(|report| strip_str(&report).to_string()),
                Err(error) => text::escape_lines(&format!("{error:#}")),
            },
            Kind::Stray(_, message) => message.clone(),
        };
        self.summary().add_error(&error);
        Err(error)
    }

    fn judge_problem(&self, id: Id) -> Result<Result<Record, String>> {
        let problem = Problem::load(&self.workspace, id)?;
        let rustc = std::env::var_os("BOJ_RUSTC").filter(|path| !path.is_empty()).map(Into::into);
        // The test runner already spreads the problems over the cores.
        let jobs = (pool::cores() / self.tests.len()).max(1);
        let options = Options { profile: Profile::Judge, jobs, rustc, record: true };
        let builder = Builder::new(&self.workspace, options.rustc.as_deref())?;
        let entries: Vec<_> = problem.solvers().map(|s| Entry::whole(&problem, s)).collect();
        let report = Report::new(&self.workspace, &options, &entries);

        let path = self.workspace.snapshot(id);
        let mut record = Record { path, lines: Vec::new(), warnings: Vec::new() };
        let (mut own, mut failures) = (Summary::default(), Vec::new());
        batch::judge_all(&builder, &entries, &options, &ProgressBar::hidden(), |judged| {
            own.add(&judged);
            self.summary().add(&judged);
            if judged.status() != Status::Success {
                failures.push(report.solver_line(&judged).trim_start().to_owned());
                failures.extend(report.details(&judged, |_| false));
            }
            for (case, outcome) in judged.cases() {
                let (solver, case) = (word(&judged.entry.solver.name), word(&case.name));
                record.lines.extend(outcome.record.iter().map(|r| format!("{solver} {case} {r}")));
            }
            record.warnings.extend(report::stderr_warning(&judged));
            Ok(())
        })?;
        failures.extend(own.errors.iter().map(|error| labelled(BAD, "error", error)));
        Ok(if failures.is_empty() { Ok(record) } else { Err(failures.join("\n")) })
    }

    /// Prints the count of solvers, cases and drafts.
    pub fn print_summary(&self) {
        _ = term::out(format!("verdicts: {}", self.summary().line()));
    }

    fn summary(&self) -> MutexGuard<'_, Summary> {
        self.summary.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Replaces a snapshot, all or nothing.
pub fn write(path: &Path, content: &str) -> Result<()> {
    files::write(path, content.as_bytes(), Existing::Replace)
}

/// The code to exit with, if Ctrl-C was pressed.
pub fn interrupted() -> Option<u8> {
    sys::check_interrupt().err().map(|interrupted| interrupted.exit_code())
}

/// A name as one word of a snapshot line.
fn word(name: &str) -> String {
    let quoted = text::quote(name);
    if name.contains(' ') || quoted.len() != name.len() + 2 { quoted } else { name.to_owned() }
}
