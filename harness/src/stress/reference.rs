//! Asks a reference for an answer, and learns how quick it is.

use std::path::Path;
use std::sync::Mutex;
use std::time::Duration;

use anyhow::Result;

use super::helper::{Owner, is_native};
use crate::build::tool_error::ToolError;
use crate::run::limits::Limits;
use crate::run::{self, Program, Run};
use crate::util::files;
use crate::util::pool::lock;
use crate::workspace::problem::Role;

/// A brute force, or an accepted solution.
pub struct Reference {
    pub program: Program,
    pub owner: Owner,
    /// How many cases it has passed, apart from those that a reference made.
    pub cases_passed: usize,
    record: Mutex<Record>,
}

#[derive(Default)]
struct Record {
    /// Its time on the easiest input so far, which is mostly the time that it takes to start.
    fastest: Option<Duration>,
    /// In bytes.
    largest_answered: u64,
    /// How often in a row it ran out of time on a larger input than that.
    timeouts: u32,
    /// How many more such inputs it is spared.
    rest: u64,
}

pub enum Answer {
    Given(Run),
    /// A brute force printed nothing, which is how it gives up.
    Silent,
    /// It exceeded a limit, or else it crashed.
    Failed(ToolError),
}

impl Reference {
    pub fn new(program: Program, owner: Owner) -> Self {
        Self { program, owner, cases_passed: 0, record: Mutex::default() }
    }

    pub fn role(&self) -> Role {
        if self.owner == Owner::User { Role::Brute } else { Role::Reference }
    }

    /// Whether BOJ accepted it, in a language that gets no extra time there.
    pub fn shows_the_limit(&self) -> bool {
        self.owner != Owner::User && is_native(&self.program.source)
    }

    /// A brute force gets about a second, so that one large input does not use up the budget.
    pub fn usual_limits(&self, limits: Limits) -> Limits {
        match lock(&self.record).fastest {
            Some(fastest) if self.owner == Owner::User => {
                limits.with_time((10 * fastest).clamp(Duration::from_secs(1), limits.cpu))
            }
            _ => limits,
        }
    }

    pub fn ask(&self, input: &Path, limits: Limits) -> Result<Answer> {
        let run = run::run(&self.program, &[], Some(input), limits)?;
        let bytes = files::size(input)?;
        let mut record = lock(&self.record);
        if let Some(error) = ToolError::of_run(&run, self.role(), &self.program) {
            if error.is_timeout() && bytes > record.largest_answered {
                record.rest = (1 << (4 * record.timeouts.min(4))) - 1;
                record.timeouts += 1;
            }
            return Ok(Answer::Failed(error));
        }
        record.fastest = Some(record.fastest.unwrap_or(Duration::MAX).min(run.usage.time()));
        if bytes > record.largest_answered {
            *record =
                Record { fastest: record.fastest, largest_answered: bytes, ..Record::default() };
        }
        drop(record);
        let is_answer = self.owner != Owner::User || !files::is_blank(&run.stdout)?;
        Ok(if is_answer { Answer::Given(run) } else { Answer::Silent })
    }

    /// After time-outs, it is spared ever more large inputs. It is never spared all of them,
    /// since the values and not the size may have made it slow.
    pub fn is_spared(&self, bytes: u64) -> bool {
        let mut record = lock(&self.record);
        let is_spared = bytes > record.largest_answered && record.rest > 0;
        record.rest -= u64::from(is_spared);
        is_spared
    }

    /// Whether this run took so long that larger inputs may not be worth asking.
    pub fn was_slow(&self, run: &Run) -> bool {
        let fastest = lock(&self.record).fastest.unwrap_or_default();
        run.usage.time() > (4 * fastest).max(Duration::from_millis(250))
    }

    pub fn has_answered(&self) -> bool {
        lock(&self.record).fastest.is_some()
    }
}
