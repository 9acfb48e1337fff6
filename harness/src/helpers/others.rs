//! The other people's programs that the user has named, and what they tell the core.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::helper::Session;
use super::notice::Warnings;
use super::programs::{Named, Programs};
use super::{foreign, testcase_ac};
use crate::build::Builder;
use crate::judge::checker::{Checker, Protocol};
use crate::judge::witness::{TheirChecker, Witness};
use crate::run::sys::interrupt;
use crate::util::files::cannot;
use crate::workspace::Workspace;
use crate::workspace::id::Id;
use crate::workspace::problem::Problem;

/// The flags that name other people's programs.
#[derive(clap::Args, Clone, Default)]
pub struct Others {
    /// Take the answers from this accepted solution: .rs, .cpp, .c, .py or .java
    #[arg(long, value_name = "FILE")]
    pub against: Option<PathBuf>,
    /// Run the programs in this clone of testcase.ac [env: BOJ_TESTCASE_AC]
    #[arg(long, value_name = "DIR")]
    pub testcase_ac: Option<PathBuf>,
}

impl Others {
    /// The clone that the flag, the environment or the workspace names.
    pub fn clone_folder(&self, workspace: &Workspace) -> Result<Option<PathBuf>> {
        testcase_ac::locate(workspace, self.testcase_ac.as_deref())
    }

    /// Fails if the user named a file or a clone that is not there.
    pub fn ensure_present(&self, workspace: &Workspace) -> Result<()> {
        if let Some(path) = &self.against {
            path.metadata().with_context(cannot("read", path))?;
        }
        if let Some(clone) = self.clone_folder(workspace)? {
            ensure!(testcase_ac::is_clone(&clone), testcase_ac::not_a_clone(&clone));
        }
        Ok(())
    }

    /// Gives `work` the helper programs. Their warnings wait in the session.
    pub fn with_programs<T>(
        &self,
        builder: &Builder,
        problem: &Problem,
        work: impl FnOnce(&Programs) -> Result<T>,
    ) -> Result<T> {
        let clone = self.clone_folder(builder.workspace)?;
        let named = Named { against: self.against.as_deref(), testcase_ac: clone.as_deref() };
        let warnings = &Warnings::default();
        work(&Programs::choose(Session { builder, problem, warnings }, &named)?)
    }
}

impl Witness for Others {
    fn has_clone(&self, workspace: &Workspace) -> bool {
        matches!(self.clone_folder(workspace), Ok(Some(clone)) if testcase_ac::is_clone(&clone))
    }

    fn checker_file(&self, workspace: &Workspace, id: Id) -> Option<PathBuf> {
        Some(testcase_ac::folder(&self.clone_folder(workspace).ok()??, id).join("checker.cpp"))
    }

    fn checker(&self, builder: &Builder, problem: &Problem) -> Result<TheirChecker> {
        if !self.checker_file(builder.workspace, problem.id).is_some_and(|file| file.is_file()) {
            return Ok(TheirChecker::None);
        }
        self.with_programs(builder, problem, |programs| {
            let Some(checker) = &programs.package.checker else { return Ok(TheirChecker::None) };
            let built = foreign::build(builder, problem, checker);
            interrupt::check()?;
            Ok(match built {
                Ok(program) => {
                    TheirChecker::Ready(Box::new(Checker::new(program, Protocol::Testlib, problem)))
                }
                Err(error) => TheirChecker::Unbuilt(format!("{error:#}")),
            })
        })
    }

    fn why_fallen(
        &self,
        builder: &Builder,
        problem: &Problem,
        input: &Path,
        answer: &Path,
    ) -> Result<Option<String>> {
        // A brute force that does not compile must not hide the solver's failure.
        let why =
            self.with_programs(builder, problem, |programs| programs.why_fallen(input, answer));
        interrupt::check()?;
        Ok(why.unwrap_or(None))
    }
}
