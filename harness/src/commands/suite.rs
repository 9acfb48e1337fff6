//! Offers the work of `boj test` to a test runner, one problem at a time. `tests/snapshots.rs` uses it.

use std::sync::Mutex;

use anstream::adapter::strip_str;
use anyhow::{Result, anyhow};

use super::context::{Context, Jobs, Rustc};
use super::term;
use crate::bundle::Freshness;
use crate::helpers::Others;
use crate::judge::status::Status;
use crate::judge::witness::Witness;
use crate::report::snapshot::{Narrator, Said};
use crate::report::summary::Summary;
use crate::report::{self, style};
use crate::run::sys::{self, interrupt};
use crate::snapshot::library;
use crate::snapshot::passes::{Passes, Unchanged};
use crate::snapshot::store::{self, Mode};
use crate::snapshot::suite::{self, Event};
use crate::util::files;
use crate::util::pool::{self, lock};
use crate::workspace::Workspace;
use crate::workspace::id::Id;
use crate::workspace::problem::Selection;

/// The tests of one workspace.
pub struct WorkspaceTests {
    workspace: Workspace,
    /// In order, each with whether it is left out as a draft.
    tests: Vec<(Test, bool)>,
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
    /// Call it before any thread is started. It moves to the
    /// workspace's root, so that messages have short paths.
    pub fn discover() -> Result<Self> {
        sys::prepare();
        let workspace = Workspace::find()?;
        store::set_up_insta(&workspace.root);
        let survey = suite::survey(&workspace, &[])?;
        std::env::set_current_dir(&workspace.root)?;
        let mut tests = Vec::new();
        let mut summary = Summary::default();
        for id in survey.ids {
            let is_draft = workspace.read_manifest(id).is_ok_and(|(_, settings)| settings.draft)
                && !files::exists(&workspace.snapshot(id));
            if is_draft {
                summary.drafts.push(id);
            }
            tests.push((Test(Kind::Problem(id)), is_draft));
        }
        if library::exists(&workspace) {
            tests.push((Test(Kind::Library), false));
        }
        for (number, message) in (1..).zip(survey.strays) {
            tests.push((Test(Kind::Stray(number, message)), false));
        }
        Ok(Self { workspace, tests, summary: Mutex::new(summary) })
    }

    /// Each test, and whether it is a draft that is to be left out.
    pub fn tests(&self) -> impl Iterator<Item = (&Test, bool)> {
        self.tests.iter().map(|(test, draft)| (test, *draft))
    }

    /// Judges a problem and checks its snapshot. Returns notes to show, or the report of a failure.
    pub fn check(&self, test: &Test) -> Result<Vec<String>, String> {
        let mut summary = Summary::default();
        let mut said = Vec::new();
        // The test runner already spreads the problems over the cores.
        let jobs = Jobs { jobs: Some((pool::cores() / self.tests.len()).max(1) as u16) };
        let result = match &test.0 {
            Kind::Stray(_, message) => Err(anyhow!("{message}")),
            _ => Context::new(&self.workspace, &Rustc::from_environment()).and_then(|context| {
                let context = context.with_jobs(&jobs);
                let mut narrator = Narrator::new(&self.workspace, &context.options);
                self.run(test, &context, &mut |event| {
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
            return Ok(said.into_iter().map(plain).collect());
        }
        said.extend(summary.errors.iter().map(|error| Said::Line(style::error(error))));
        Err(Vec::from_iter(said.into_iter().map(plain)).join("\n").trim_start().to_owned())
    }

    fn run(&self, test: &Test, context: &Context, tell: suite::Listener) -> Result<()> {
        let Kind::Problem(id) = test.0 else {
            return tell(Event::Library(library::test(&self.workspace)?));
        };
        for file in Freshness::new(&self.workspace).stale_files(id) {
            tell(Event::Warning(&report::stale_block(&file)))?;
        }
        // A draft runs only if the test runner was asked for ignored tests.
        let is_ignored = self.tests.binary_search(&(test.clone(), true)).is_ok();
        let selection = if is_ignored { Selection::Named } else { Selection::All };
        let Context { builder, options } = context;
        let mode = Mode::from_environment()?;
        let suite = suite::Suite { builder, options, mode, selection, unchanged: Unchanged::Run };
        suite.run(&[id].into(), &mut Passes::load(builder, &*options.witness)?, &|_| {}, tell)
    }

    /// Prints the count of solvers, cases and drafts.
    pub fn print_summary(&self) {
        let summary = lock(&self.summary);
        summary
            .unchecked_notes(Others::default().has_clone(&self.workspace))
            .iter()
            .for_each(|note| _ = term::out(style::note(note)));
        _ = term::out(format!("verdicts: {}", summary.line()));
    }
}

fn plain(said: Said) -> String {
    let text = match said {
        Said::Line(text) => text,
        Said::Warning(text) => style::warning(&text),
    };
    strip_str(&text).to_string()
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
