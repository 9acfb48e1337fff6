//! Tries one generated input: gets an answer, runs the solver, and has the judge rule on it.

mod steady;
mod tester;

pub use steady::{fails_every_time, varies};
pub use tester::Tester;

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use tempfile::TempPath;

use super::inputs::{Input, Stage, Strain};
use crate::build::Profile;
use crate::build::tool_error::ToolError;
use crate::helpers::Warnings;
use crate::judge::{self, Expected, Judge, Outcome, Question, Reason, Status, Verdict};
use crate::run::limits::Usage;
use crate::util::decode::NormalizedFile;
use crate::workspace::cases::Origin;
use crate::workspace::id::Id;

/// Runs the programs for [`try_input`]. `Tester` is the real one.
pub trait Runner {
    fn id(&self) -> Id;
    fn judge(&self) -> &dyn Judge;
    fn answer(&self, input: &Input, stage: Stage) -> Result<Reply>;
    /// Runs the solver and compares its output.
    fn solve(&self, input: &Input, answer: Option<&Path>, timing: Timing) -> Result<Attempt>;
    /// The run of the build with overflow checks, if it stops at a line that may do harm.
    fn overflow(&self, input: &Input) -> Result<Option<Attempt>>;
    /// How the accepted references cope with an input on which the solver ran out of time.
    fn pace(&self, input: &Input) -> Result<Pace>;
    fn warnings(&self) -> &Warnings;
}

/// What the references made of an input.
#[derive(Default)]
pub struct Reply {
    pub answer: Option<NormalizedFile>,
    /// The reference that gave the answer, unless it came with the input.
    pub by: Option<PathBuf>,
    /// How an accepted reference failed, if none gave an answer.
    pub failure: Option<ToolError>,
    pub strain: Strain,
    /// Whether an accepted reference answered within the time that BOJ would give it.
    pub was_in_time: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Timing {
    /// Beside other work, and stopped as soon as it is unusually slow.
    Brief,
    Usual,
    /// While nothing else runs.
    Alone,
    /// Alone, and with this time limit.
    Extended(Duration),
}

#[derive(Clone)]
pub enum Pace {
    /// One is within the limit, or there is none to ask.
    Usual,
    /// The quickest compiled one takes this long, which is over the limit.
    Slow(Duration),
    /// None finishes.
    Endless(ToolError),
}

pub struct Attempt {
    pub outcome: Outcome,
    pub output: TempPath,
    /// The build that ran.
    pub profile: Profile,
}

/// An input that the solver did not pass.
pub struct Trial {
    pub input: Input,
    pub reply: Reply,
    pub attempt: Attempt,
}

pub enum Tried {
    Passed {
        input: Box<Input>,
        usage: Usage,
        verdict: Verdict,
    },
    Failed(Box<Trial>),
    /// The input is illegal or unfair, so it says nothing about the solver.
    Dropped,
    /// It is in doubt, or the checker failed.
    Doubtful(Box<Trial>),
    /// Beside other work, a time says little. [`try_alone`] settles it.
    Slow(Box<Trial>),
}

impl Reply {
    pub fn answer_path(&self) -> Option<&Path> {
        self.answer.as_ref().map(|answer| &*answer.path)
    }

    pub fn question<'a>(&'a self, id: Id, input: &'a Input) -> Question<'a> {
        let answer = match (&input.answer, self.answer_path(), &self.by) {
            (Some((file, origin)), ..) => Some(Expected { file, source: file, origin: *origin }),
            (None, Some(file), Some(source)) => {
                Some(Expected { file, source, origin: Origin::Program })
            }
            _ => None,
        };
        Question {
            id,
            input: &input.file.path,
            maker: &input.maker,
            legality: input.legality,
            answer,
            reference_failure: self.failure.as_ref(),
        }
    }
}

pub fn try_input(runner: &dyn Runner, input: Input, stage: Stage) -> Result<(Tried, Strain)> {
    let reply = runner.answer(&input, stage)?;
    let strain = reply.strain;
    // Only a compiled reference answers such an input, and only within the solver's time limit.
    if input.has_many_large_tests && reply.answer.is_none() {
        return Ok((Tried::Dropped, strain));
    }
    let attempt = runner.solve(&input, reply.answer_path(), Timing::Brief)?;
    let trial = Trial { input, reply, attempt };
    if trial.attempt.outcome.verdict == Verdict::Time {
        return Ok((Tried::Slow(Box::new(trial)), strain));
    }
    Ok((settle(runner, trial, stage)?, strain))
}

/// This machine may be slower than BOJ's, so a solver gets twice the time of a reference that is late.
pub fn try_alone(runner: &dyn Runner, slow: Trial, stage: Stage) -> Result<Tried> {
    let Trial { input, mut reply, .. } = slow;
    let mut attempt = runner.solve(&input, reply.answer_path(), Timing::Alone)?;
    if attempt.outcome.verdict == Verdict::Time && !reply.was_in_time {
        match runner.pace(&input)? {
            Pace::Usual => {}
            Pace::Slow(time) => {
                attempt = runner.solve(&input, reply.answer_path(), Timing::Extended(2 * time))?;
            }
            Pace::Endless(error) => reply.failure = Some(error),
        }
    }
    settle(runner, Trial { input, reply, attempt }, stage)
}

fn settle(runner: &dyn Runner, trial: Trial, stage: Stage) -> Result<Tried> {
    let Trial { input, reply, mut attempt } = trial;
    // Only an answer can excuse an overflow.
    if attempt.outcome.verdict == Verdict::Unchecked && stage != Stage::Small {
        attempt = runner.overflow(&input)?.unwrap_or(attempt);
    }
    let question = reply.question(runner.id(), &input);
    attempt.outcome = judge::rule(runner.judge(), &question, attempt.outcome, &attempt.output)?;
    let Outcome { verdict, usage, .. } = attempt.outcome;
    if let Reason::IllegalInput(refusal) = attempt.outcome.reason {
        if let Some(refusal) = refusal {
            runner.warnings().add_recurring(&input.maker, "refused", refusal);
        }
        return Ok(Tried::Dropped);
    }
    Ok(match verdict.status() {
        Status::Success => Tried::Passed { input: Box::new(input), usage, verdict },
        Status::SolverFailed => Tried::Failed(Box::new(Trial { input, reply, attempt })),
        Status::Trouble => Tried::Doubtful(Box::new(Trial { input, reply, attempt })),
    })
}

#[cfg(test)]
mod tests;
