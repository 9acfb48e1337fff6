//! Runs the plans of the search, within an allowance of the validator's own CPU time.
//!
//! The search has fixed seeds and a bounded number of tries, so it always ends the same way. Only a
//! validator that is very slow uses up the allowance, and the report then says so.
//! The allowances of all parts add up to 24 s at most.

use std::cell::Cell;
use std::time::Duration;

use anyhow::Result;

use super::plan::{Plan, Setting, Task, WHOLE};
use super::trace::{End, Trace};

pub struct Tries<'a> {
    run: &'a dyn Fn(&Plan) -> Result<Trace>,
    time_left: Cell<Duration>,
}

impl<'a> Tries<'a> {
    pub fn new(run: &'a dyn Fn(&Plan) -> Result<Trace>) -> Self {
        Self { run, time_left: Cell::new(Duration::MAX) }
    }

    /// Each part of the search has its own allowance, so that a hard part cannot starve the next.
    pub fn allow(&self, seconds: u64) {
        self.time_left.set(Duration::from_secs(seconds));
    }

    pub fn are_used_up(&self) -> bool {
        self.time_left.get().is_zero()
    }

    pub fn run(&self, plan: &Plan, task: Task) -> Result<Trace> {
        if self.are_used_up() {
            return Ok(Trace::ended(End::Slow));
        }
        let trace = (self.run)(&plan.with(WHOLE, Setting::Task(task)))?;
        self.time_left.set(self.time_left.get().saturating_sub(trace.time));
        Ok(trace)
    }

    pub fn trace(&self, plan: &Plan) -> Result<Trace> {
        self.run(plan, Task::Try)
    }

    pub fn passes(&self, plan: &Plan) -> Result<bool> {
        Ok(self.trace(plan)?.has_passed())
    }
}
