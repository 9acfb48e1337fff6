//! Asks a reference for an answer, and learns how quick it is.

use std::path::Path;
use std::sync::Mutex;
use std::time::Duration;

use anyhow::Result;

use super::orders::Owner;
use crate::build::tool_error::ToolError;
use crate::build::toolchains::Language;
use crate::run::limits::Limits;
use crate::run::{self, Program, Run};
use crate::util::files;
use crate::util::pool::lock;
use crate::workspace::problem::Role;

/// A brute force, or an accepted solution.
pub struct Reference {
    pub program: Program,
    pub owner: Owner,
    /// How many cases with a known answer it has passed.
    pub cases_passed: usize,
    /// Whether an empty output is an answer. Otherwise it means that the program gave up.
    pub may_print_nothing: bool,
    /// Its time on the easiest input so far, which is mostly the time that it takes to start.
    fastest: Mutex<Option<Duration>>,
}

pub enum Answer {
    Given(Run),
    Silent(Run),
    /// It passed a limit, or else it crashed.
    Failed(ToolError),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Patience {
    /// About a second, so that one large input does not use up the budget.
    Short,
    Full,
}

impl Reference {
    pub fn new(program: Program, owner: Owner) -> Self {
        Self {
            program,
            owner,
            cases_passed: 0,
            may_print_nothing: false,
            fastest: Mutex::new(None),
        }
    }

    pub fn role(&self) -> Role {
        if self.owner == Owner::User { Role::Brute } else { Role::Reference }
    }

    /// Whether BOJ accepted it, in a language that gets no extra time there.
    pub fn shows_the_limit(&self) -> bool {
        self.owner != Owner::User
            && Language::of(&self.program.source).is_some_and(Language::is_native)
    }

    pub fn ask(&self, input: &Path, mut limits: Limits, patience: Patience) -> Result<Answer> {
        if let (Patience::Short, Some(fastest)) = (patience, *lock(&self.fastest)) {
            limits = limits.with_time((10 * fastest).clamp(Duration::from_secs(1), limits.cpu));
        }
        let run = run::run(&self.program, &[], Some(input), limits)?;
        if let Some(failure) = ToolError::of_run(&run, self.role(), &self.program) {
            return Ok(Answer::Failed(failure));
        }
        let mut fastest = lock(&self.fastest);
        *fastest = Some(fastest.map_or(run.usage.time(), |fastest| fastest.min(run.usage.time())));
        drop(fastest);
        Ok(if self.may_print_nothing || !files::is_blank(&run.stdout)? {
            Answer::Given(run)
        } else {
            Answer::Silent(run)
        })
    }

    /// Whether this answer took so long that larger inputs are not worth asking.
    pub fn was_slow(&self, answer: &Answer) -> bool {
        match answer {
            Answer::Given(run) | Answer::Silent(run) => {
                run.usage.time()
                    > (4 * lock(&self.fastest).unwrap_or_default()).max(Duration::from_millis(250))
            }
            Answer::Failed(failure) => failure.is_limit(),
        }
    }

    pub fn has_answered(&self) -> bool {
        lock(&self.fastest).is_some()
    }
}
