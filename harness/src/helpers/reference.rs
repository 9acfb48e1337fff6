//! Asks a reference for an answer, and learns how quick it is.

use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;

use anyhow::Result;

use super::helper::{Owner, is_native};
use crate::build::tool_error::ToolError;
use crate::run::limits::Limits;
use crate::run::{self, Program, Run};
use crate::util::files;
use crate::util::pool::lock;
use crate::workspace::cases::Origin;

/// A brute force, or an accepted solution.
pub struct Reference {
    pub program: Program,
    pub owner: Owner,
    /// How many cases it has passed.
    pub cases_passed: usize,
    /// A case that it gets wrong. Then it is set aside.
    pub fails: Option<Contradiction>,
    record: Mutex<Record>,
}

pub struct Contradiction {
    pub case: PathBuf,
    pub origin: Origin,
    pub text: String,
}

#[derive(Default)]
struct Record {
    /// Its time on the easiest input so far, which is mostly the time that it takes to start.
    fastest: Option<Duration>,
    timeouts: u32,
    /// In bytes.
    largest_answered: u64,
    /// The smallest input above that on which it exceeded a limit, and how often it did.
    too_large: Option<u64>,
    failures: u32,
    /// How many more inputs of that size or more it is spared.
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
        Self { program, owner, cases_passed: 0, fails: None, record: Mutex::default() }
    }

    /// Whether BOJ accepted it, in a language that gets no extra time there.
    pub fn shows_the_limit(&self) -> bool {
        self.owner != Owner::User && is_native(&self.program.source)
    }

    /// A brute force gets about a second, and a tenth of that once it has run out of time twice.
    /// So the budget goes to the inputs that it can do.
    pub fn usual_limits(&self, limits: Limits) -> Limits {
        let record = lock(&self.record);
        let least = Duration::from_millis(if record.timeouts < 2 { 1000 } else { 100 });
        match record.fastest {
            Some(fastest) if self.owner == Owner::User => {
                let cpu = (10 * fastest).clamp(least, limits.cpu);
                Limits { wall: cpu + Duration::from_secs(1), ..limits.with_time(cpu) }
            }
            _ => limits,
        }
    }

    pub fn ask(&self, input: &Path, limits: Limits) -> Result<Answer> {
        let run = run::run(&self.program, &[], Some(input), limits)?;
        let bytes = files::size(input)?;
        let mut record = lock(&self.record);
        if let Some(error) = ToolError::of_run(&run, self.owner.role(), &self.program) {
            record.timeouts += u32::from(error.is_timeout());
            if error.is_limit() && bytes > record.largest_answered {
                record.too_large = Some(record.too_large.map_or(bytes, |old| old.min(bytes)));
                record.rest = (1 << (5 * record.failures.min(4))) - 1;
                record.failures += 1;
            }
            return Ok(Answer::Failed(error));
        }
        record.fastest = Some(record.fastest.unwrap_or(Duration::MAX).min(run.usage.time()));
        record.largest_answered = record.largest_answered.max(bytes);
        if record.too_large.is_some_and(|too_large| too_large <= bytes) {
            (record.too_large, record.failures) = (None, 0);
        }
        drop(record);
        let is_answer = self.owner != Owner::User || !files::is_blank(&run.stdout)?;
        Ok(if is_answer { Answer::Given(run) } else { Answer::Silent })
    }

    /// After time-outs, it is spared ever more large inputs. It is never spared all of them,
    /// since the values and not the size may have made it slow.
    pub fn is_spared(&self, bytes: u64) -> bool {
        let mut record = lock(&self.record);
        let is_spared =
            record.too_large.is_some_and(|too_large| too_large <= bytes) && record.rest > 0;
        record.rest -= u64::from(is_spared);
        is_spared
    }

    /// Whether this run took so long that larger inputs may not be worth asking.
    pub fn was_slow(&self, run: &Run) -> bool {
        let fastest = lock(&self.record).fastest.unwrap_or_default();
        // A brute force is most useful on many small inputs.
        let milliseconds = if self.owner == Owner::User { 30 } else { 250 };
        run.usage.time() > (4 * fastest).max(Duration::from_millis(milliseconds))
    }

    pub fn has_answered(&self) -> bool {
        lock(&self.record).fastest.is_some()
    }
}
