//! Offers the work of `boj test` to a test runner, one problem at a time. `tests/snapshots.rs` uses it.

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anstream::adapter::strip_str;
use anyhow::Result;

use super::term;
use crate::build::{Builder, Profile};
use crate::judge::batch::Options;
use crate::judge::verdict::Status;
use crate::report::snapshot::{Narrator, Said};
use crate::report::summary::Summary;
use crate::report::{reason, style};
use crate::run::sys::{self, interrupt};
use crate::snapshot::library;
use crate::snapshot::store::{self, Mode};
use crate::snapshot::suite::{self, Event};
use crate::util::files;
use crate::util::pool::{self, lock};
use crate::workspace::Workspace;
use crate::workspace::id::Id;
use crate::workspace::problem::Problem;

/// The tests of one workspace.
pub struct Suite {
    workspace: Workspace,
    /// In order, each with whether it is left out as a draft.
    tests: Vec<(Test, bool)>,
    are_named: bool,
    summary: Mutex<Summary>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Test(Kind);

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Problem(Id),
    Library,
    /// Something that belongs to no problem: a number for the test's name, and the message.
    Stray(usize, String),
}

/// What a problem's solvers did, when all of them passed.
pub struct Record {
    /// Where the snapshot belongs.
    pub path: PathBuf,
    /// One for each solver and case, in the format of the first release.
    pub lines: Vec<String>,
    pub warnings: Vec<String>,
}

impl Test {
    pub fn name(&self) -> String {
        match &self.0 {
            Kind::Problem(id) => id.to_string(),
            Kind::Library => "lib".to_owned(),
            Kind::Stray(number, _) => format!("stray-{number}"),
        }
    }
}

impl Suite {
    /// The named problems, or all. Call it before any thread is started. It moves to the
    /// workspace's root, so that messages have short paths.
    pub fn discover(typed: &[String]) -> Result<Self> {
        sys::prepare();
        let workspace = Workspace::find()?;
        store::set_up_insta(&workspace.root);
        let survey = suite::survey(&workspace, typed)?;
        std::env::set_current_dir(&workspace.root)?;
        let (mut tests, mut summary) = (Vec::new(), Summary::default());
        for id in survey.ids {
            let is_draft = typed.is_empty()
                && Problem::is_draft(&workspace, id)
                && !files::exists(&workspace.snapshot(id));
            if is_draft {
                summary.drafts.push(id);
            }
            tests.push((Test(Kind::Problem(id)), is_draft));
        }
        if typed.is_empty() && library::exists(&workspace) {
            tests.push((Test(Kind::Library), false));
        }
        for (number, message) in (1..).zip(survey.strays) {
            tests.push((Test(Kind::Stray(number, message)), false));
        }
        Ok(Self { workspace, tests, are_named: !typed.is_empty(), summary: Mutex::new(summary) })
    }

    /// Each test, and whether it is a draft that is to be left out.
    pub fn tests(&self) -> impl Iterator<Item = (&Test, bool)> {
        self.tests.iter().map(|(test, draft)| (test, *draft))
    }

    /// Judges a problem and checks its snapshot. Returns notes to show, or the report of a failure.
    pub fn check(&self, test: &Test) -> Result<Vec<String>, String> {
        let (record, notes) = self.run(test, Some(Mode::from_environment()))?;
        let warnings = record.warnings.iter().map(|warning| style::warning(warning));
        Ok(warnings.chain(notes).map(|note| strip_str(&note).to_string()).collect())
    }

    /// Only judges a problem's solvers. The error is the whole report of their failure.
    pub fn judge(&self, test: &Test) -> Result<Record, String> {
        Ok(self.run(test, None)?.0)
    }

    fn run(&self, test: &Test, mode: Option<Mode>) -> Result<(Record, Vec<String>), String> {
        let mut record = Record { path: PathBuf::new(), lines: Vec::new(), warnings: Vec::new() };
        let mut own = Summary::default();
        let said = match &test.0 {
            Kind::Problem(id) => self.run_problem(test, *id, mode, &mut record, &mut own),
            Kind::Library => library::test(&self.workspace).map(|result| {
                Narrator::new(&self.workspace, &self.options())
                    .tell(&Event::Library(result), &mut own)
            }),
            Kind::Stray(_, message) => Err(anyhow::anyhow!("{message}")),
        };
        let (mut notes, mut failures) = (Vec::new(), Vec::new());
        if let Err(error) = &said {
            own.add_error(&reason::error(error));
        }
        for said in said.unwrap_or_default() {
            match said {
                Said::Pass(_) => {}
                Said::Failure(text) => failures.push(text),
                Said::Note(text) => notes.push(text),
                Said::Warning(text) => record.warnings.push(text),
            }
        }
        failures.extend(own.errors.iter().map(|error| style::error(error)));
        lock(&self.summary).merge(&own);
        match own.status {
            Status::Success => Ok((record, notes)),
            _ => Err(strip_str(&failures.join("\n")).to_string().trim_start().to_owned()),
        }
    }

    fn run_problem(
        &self,
        test: &Test,
        id: Id,
        mode: Option<Mode>,
        record: &mut Record,
        summary: &mut Summary,
    ) -> Result<Vec<Said>> {
        let options = self.options();
        let builder = Builder::new(&self.workspace, options.rustc.as_deref())?;
        // A draft runs only if the test runner was asked for ignored tests.
        let are_named = self.are_named || self.tests.binary_search(&(test.clone(), true)).is_ok();
        let suite = suite::Suite {
            builder: &builder,
            options: &options,
            mode,
            are_named,
            skips_unchanged: false,
        };
        let (mut narrator, mut said) = (Narrator::new(&self.workspace, &options), Vec::new());
        record.path = self.workspace.snapshot(id);
        suite.run(&[id].into(), None, &|_| {}, &mut |event| {
            if let Event::Passed(lines) = event {
                record.lines = lines.iter().map(|line| line.release_1.clone()).collect();
            }
            said.extend(narrator.tell(&event, summary));
            Ok(())
        })?;
        Ok(said)
    }

    fn options(&self) -> Options {
        let rustc = std::env::var_os("BOJ_RUSTC").filter(|path| !path.is_empty()).map(Into::into);
        // The test runner already spreads the problems over the cores.
        let jobs = (pool::cores() / self.tests.len()).max(1);
        Options { profile: Profile::Judge, jobs, rustc, for_snapshot: true }
    }

    /// Prints the count of solvers, cases and drafts.
    pub fn print_summary(&self) {
        _ = term::out(format!("verdicts: {}", lock(&self.summary).line()));
    }
}

/// Replaces a snapshot, all or nothing.
pub fn write(path: &Path, content: &str) -> Result<()> {
    store::write(path, content)
}

/// The code to exit with, if Ctrl-C was pressed.
pub fn interrupted() -> Option<u8> {
    interrupt::check().err().map(|interrupted| interrupted.exit_code())
}

/// Deletes the temporary files. If Ctrl-C was pressed, it then ends the process as Ctrl-C does.
pub fn finish() {
    crate::run::shut_down();
    interrupt::check().unwrap_or_else(interrupt::Interrupted::raise_again);
}
