//! Builds the validator against the stand-in for `testlib.h`, and runs it on a plan.

use std::time::Duration;

use anyhow::{Result, bail};
use tempfile::TempPath;

use super::memo::{Memo, Remembered};
use super::plan::{Plan, Setting, Task, WHOLE};
use super::trace::{End, Trace};
use crate::build::{BuildError, CompileError, Profile};
use crate::problem_judge::Session;
use crate::run::limits::{Limits, MB};
use crate::run::{self, Program, Run};
use crate::toolchains::{ForeignSource, Testlib};
use crate::util::text::display_path;
use crate::util::{files, temporary};
use crate::workspace::problem::Role;

/// The limit on an input that we make.
pub const MOST_BYTES: u64 = 64 * MB;

pub const FILES: [(&str, &str); 10] = [
    ("testlib.h", include_str!("stand_in/testlib.h")),
    ("testlib.cpp", include_str!("stand_in/testlib.cpp")),
    ("trace.h", include_str!("stand_in/trace.h")),
    ("texts.h", include_str!("stand_in/texts.h")),
    ("patterns.h", include_str!("stand_in/patterns.h")),
    ("sites.h", include_str!("stand_in/sites.h")),
    ("plan.h", include_str!("stand_in/plan.h")),
    ("pairs.h", include_str!("stand_in/pairs.h")),
    ("shapes.h", include_str!("stand_in/shapes.h")),
    ("random.h", include_str!("stand_in/random.h")),
];

pub struct StandIn {
    pub program: Program,
}

impl StandIn {
    /// `None` if the validator uses more of testlib than the stand-in has, or none of it.
    pub fn build(session: &Session, validator: &ForeignSource) -> Result<Option<Self>> {
        if !String::from_utf8_lossy(&files::read(&validator.path)?).contains("testlib.h") {
            return Ok(None);
        }
        let testlib = Some(Testlib::StandIn(&FILES));
        let foreign =
            ForeignSource { role: Role::Generator, version: None, testlib, ..validator.clone() };
        match crate::toolchains::build(session.builder, session.problem, &foreign, Profile::Judge) {
            Ok(program) => Ok(Some(Self { program })),
            Err(BuildError::Source(error @ CompileError::NotInstalled(_))) => {
                session.note_unbuilt(Role::Validator, &validator.path, error);
                Ok(None)
            }
            Err(BuildError::Source(_)) => Ok(None),
            Err(BuildError::Machine(error)) => Err(error),
        }
    }

    /// For a plan that prints nothing. A run that is remembered takes no time.
    pub fn trace(&self, plan: &Plan, memo: &Memo) -> Result<Trace> {
        let Remembered { said, time } = memo.recall_or_run(&plan.to_text(), || {
            let (said, run) = self.run(plan)?;
            Ok(Remembered { said, time: run.usage.time() })
        })?;
        Ok(Trace { time, ..Trace::parse(&said) })
    }

    /// The input, if the validator passed it.
    pub fn make(&self, plan: &Plan) -> Result<Option<(Trace, TempPath)>> {
        let (said, run) = self.run(&plan.with(WHOLE, Setting::Task(Task::Make)))?;
        let trace = Trace::parse(&said);
        if trace.end == End::Unwritten {
            let disk = display_path(temporary::root().parent().unwrap_or(temporary::root()));
            bail!(
                "no space is left for a large input on the disk of {disk}; free some and try again"
            );
        }
        Ok(if trace.has_passed() { Some((trace, run.stdout)) } else { None })
    }

    pub fn run(&self, plan: &Plan) -> Result<(String, Run)> {
        let plan = Plan::of(WHOLE, Setting::MostBytes(MOST_BYTES)).and(plan);
        // Past a check that failed, a validator may well loop for ever.
        let goes_past_checks = |task| plan.has(WHOLE, &Setting::Task(task));
        let seconds =
            if [Task::Probe, Task::Survey].into_iter().any(goes_past_checks) { 1 } else { 5 };
        let cpu = Duration::from_secs(seconds);
        let limits = Limits {
            cpu,
            wall: 3 * cpu,
            memory: 2048 * MB,
            stack: 1024 * MB,
            output: 2 * MOST_BYTES,
        };
        let told = temporary::file_with(plan.to_text().as_bytes())?;
        let run = run::run(&self.program, &[], Some(&told), limits)?;
        let mut said = run.whole_stderr()?;
        if !said.contains("end ") {
            // A trace that a full disk cut short must not look like a refusal.
            temporary::check_space(temporary::root())?;
        }
        match run.fault {
            Some(fault) if fault.is_timeout() => said += "\nslow",
            Some(_) => said += "\ncrashed",
            None => {}
        }
        Ok((said, run))
    }
}
