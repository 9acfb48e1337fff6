//! Offers the work of `boj test` to a test runner, one problem at a time. `tests/snapshots.rs` uses it.

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anstream::adapter::strip_str;
use anyhow::{Result, anyhow};

use super::context::{Context, Jobs, Rustc};
use super::term;
use crate::bundle::Freshness;
use crate::judge::batch::{self, Entry};
use crate::judge::status::Status;
use crate::report::snapshot::{Narrator, Said};
use crate::report::summary::Summary;
use crate::report::{self, style};
use crate::run::sys::{self, interrupt};
use crate::snapshot::digest::Digests;
use crate::snapshot::passes::{Passes, Unchanged};
use crate::snapshot::store::{self, Mode};
use crate::snapshot::suite::{self, Event};
use crate::snapshot::{library, record};
use crate::util::files;
use crate::util::pool::{self, lock};
use crate::workspace::Workspace;
use crate::workspace::id::Id;
use crate::workspace::problem::{Problem, Selection};

/// The name that test binaries use.
pub type Suite = WorkspaceTests;

/// The tests of one workspace.
pub struct WorkspaceTests {
    workspace: Workspace,
    /// In order, each with whether it is left out as a draft.
    tests: Vec<(Test, bool)>,
    selection: Selection,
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

impl WorkspaceTests {
    /// The named problems, or all. Call it before any thread is started. It moves to the
    /// workspace's root, so that messages have short paths.
    pub fn discover(typed: &[String]) -> Result<Self> {
        sys::prepare();
        let workspace = Workspace::find()?;
        store::set_up_insta(&workspace.root);
        let survey = suite::survey(&workspace, typed)?;
        std::env::set_current_dir(&workspace.root)?;
        let mut tests = Vec::new();
        let mut summary = Summary::default();
        for id in survey.ids {
            let is_draft = typed.is_empty()
                && workspace.read_manifest(id).is_ok_and(|(_, settings)| settings.draft)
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
        Ok(Self { workspace, tests, selection: Selection::of(typed), summary: Mutex::new(summary) })
    }

    /// Each test, and whether it is a draft that is to be left out.
    pub fn tests(&self) -> impl Iterator<Item = (&Test, bool)> {
        self.tests.iter().map(|(test, draft)| (test, *draft))
    }

    /// Judges a problem and checks its snapshot. Returns notes to show, or the report of a failure.
    pub fn check(&self, test: &Test) -> Result<Vec<String>, String> {
        self.run(test, |context, tell| {
            let Context { builder, options } = context;
            let mut passes = Passes::load(builder)?;
            let Kind::Problem(id) = test.0 else {
                let result = library::test_if_changed(&self.workspace, &mut passes, Unchanged::Run);
                return tell(Event::Library(result?));
            };
            for file in Freshness::new(&self.workspace).stale_files(id) {
                tell(Event::Warning(&report::stale_block(&file)))?;
            }
            // A draft runs only if the test runner was asked for ignored tests.
            let is_ignored = self.tests.binary_search(&(test.clone(), true)).is_ok();
            let selection = if is_ignored { Selection::Named } else { self.selection };
            let mode = Mode::from_environment()?;
            let suite =
                suite::Suite { builder, options, mode, selection, unchanged: Unchanged::Run };
            suite.run(&[id].into(), &mut passes, &|_| {}, tell)
        })
        .map(|said| said.into_iter().map(plain).collect())
    }

    /// Only judges a problem's solvers, for the test binary of the first release. The error is the
    /// whole report of their failure.
    pub fn judge(&self, test: &Test) -> Result<Record, String> {
        let mut record = Record { path: PathBuf::new(), lines: Vec::new(), warnings: Vec::new() };
        let Kind::Problem(id) = test.0 else { return self.check(test).map(|_| record) };
        record.path = self.workspace.snapshot(id);
        let said = self.run(test, |Context { builder, options }, tell| {
            let problem = Problem::load(&self.workspace, id)?;
            if problem.is_not_started(&self.workspace) && !files::exists(&record.path) {
                return tell(Event::NotStarted(id));
            }
            let entries = Vec::from_iter(problem.solvers().map(|one| Entry::whole(&problem, one)));
            batch::judge_all(
                builder,
                &entries,
                options,
                &|_| {},
                &Digests::of,
                &mut |judged, kept| {
                    let lines = record::lines(&judged, &kept);
                    record.lines.extend(lines.into_iter().map(|line| line.release_1));
                    tell(Event::Judged(&judged))
                },
            )
        })?;
        for said in said {
            if let Said::Warning(text) = said {
                record.warnings.push(text);
            }
        }
        Ok(record)
    }

    /// Words and counts the events of one test. The error is the whole report of a failure.
    fn run(
        &self,
        test: &Test,
        work: impl FnOnce(&Context, suite::Listener) -> Result<()>,
    ) -> Result<Vec<Said>, String> {
        let mut summary = Summary::default();
        let mut said = Vec::new();
        // The test runner already spreads the problems over the cores.
        let jobs = Jobs { jobs: Some((pool::cores() / self.tests.len()).max(1) as u16) };
        let result = match &test.0 {
            Kind::Stray(_, message) => Err(anyhow!("{message}")),
            _ => Context::new(&self.workspace, &Rustc::from_environment()).and_then(|context| {
                let context = context.with_jobs(&jobs);
                let mut narrator = Narrator::new(&self.workspace, &context.options);
                work(&context, &mut |event| {
                    said.extend(narrator.tell(&event, &mut summary));
                    Ok(())
                })?;
                said.extend(narrator.finish());
                Ok(())
            }),
        };
        result.unwrap_or_else(|error| summary.add_error(&format!("{error:#}")));
        lock(&self.summary).merge(&summary);
        if summary.status == Status::Success {
            return Ok(said);
        }
        said.extend(summary.errors.iter().map(|error| Said::Line(style::error(error))));
        Err(Vec::from_iter(said.into_iter().map(plain)).join("\n").trim_start().to_owned())
    }

    /// Prints the count of solvers, cases and drafts.
    pub fn print_summary(&self) {
        _ = term::out(format!("verdicts: {}", lock(&self.summary).line()));
    }
}

fn plain(said: Said) -> String {
    let text = match said {
        Said::Line(text) => text,
        Said::Warning(text) => style::warning(&text),
    };
    strip_str(&text).to_string()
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
