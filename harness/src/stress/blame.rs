//! The rules of blame: the solver fails on an input only when nothing else can be the cause.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use tempfile::TempPath;

use super::helper::Owner;
use super::input::{Input, Legality, Stage};
use super::notice::Notice;
use super::validator::{Ruling, Trust};
use crate::build::Profile;
use crate::build::tool_error::ToolError;
use crate::judge::outcome::{Outcome, Reason};
use crate::judge::verdict::Verdict;
use crate::run::limits::Usage;
use crate::util::decode::NormalizedFile;

/// Runs the programs for [`try_input`]. `Tester` is the real one.
pub trait Runner {
    fn answer(&self, input: &Input, stage: Stage) -> Result<Reply>;
    /// Runs the solver and judges its output.
    fn solve(&self, input: &Input, answer: Option<&Path>, timing: Timing) -> Result<Attempt>;
    /// The run of the build with overflow checks, if one of them fails.
    fn overflow(&self, input: &Input) -> Result<Option<Attempt>>;
    fn ruling(&self, input: &Input) -> Result<Ruling>;
    /// The time of an accepted, compiled reference, if that is over the limit too.
    fn slow_reference(&self, input: &Input) -> Result<Option<SlowReference>>;
    /// Why the reference's answer, or the checker's refusal, cannot be trusted.
    fn dispute(&self, input: &Input, reply: &Reply, attempt: &Attempt) -> Result<Option<Notice>>;
    /// For an output that differs and passed: why the checker cannot be trusted, and the difference.
    fn false_pass(&self, input: &Input, reply: &Reply, attempt: &Attempt) -> Result<Option<Doubt>>;
}

/// What the references made of an input.
#[derive(Default)]
pub struct Reply {
    pub answer: Option<NormalizedFile>,
    /// The reference that gave the answer, unless it came with the input.
    pub by: Option<(Owner, PathBuf)>,
    /// A reference that crashed or exceeded a limit other than time.
    pub crash: Option<(Owner, ToolError)>,
    pub was_slow: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Timing {
    Usual,
    /// While nothing else runs.
    Alone,
    /// Alone, and with this time limit.
    Extended(Duration),
}

pub struct Attempt {
    pub outcome: Outcome,
    pub output: TempPath,
    /// The build that ran.
    pub profile: Profile,
}

pub struct SlowReference {
    pub source: PathBuf,
    pub time: Duration,
    /// False if we stopped it after that time.
    pub has_ended: bool,
}

/// A failure of the solver's.
pub struct Trial {
    pub input: Input,
    pub answer: Option<NormalizedFile>,
    pub attempt: Attempt,
}

/// A failure that may be a helper's.
pub struct Doubt {
    pub cause: Notice,
    /// The solver's, which shows the input.
    pub outcome: Outcome,
    /// Whose helper is in doubt. Users can mend their own, so then the test stops.
    pub owner: Owner,
}

pub enum Tried {
    Passed {
        input: Box<Input>,
        usage: Usage,
        verdict: Verdict,
    },
    Failed(Box<Trial>),
    /// A validator that we trust refuses the input.
    Illegal(Notice),
    Doubtful(Box<Doubt>),
}

/// Gives the result, and whether the input was too much for a reference.
pub fn try_input(runner: &dyn Runner, input: Input, stage: Stage) -> Result<(Tried, Strain)> {
    let reply = runner.answer(&input, stage)?;
    let strain = match (reply.was_slow, &reply.crash) {
        (true, _) => Strain::Slow,
        (false, Some(_)) => Strain::Crash,
        (false, None) => Strain::None,
    };
    Ok((judge(runner, input, reply, stage)?, strain))
}

#[derive(Clone, Copy, PartialEq)]
pub enum Strain {
    None,
    Slow,
    Crash,
}

fn judge(runner: &dyn Runner, input: Input, reply: Reply, stage: Stage) -> Result<Tried> {
    let answer = reply.answer.as_ref().map(|answer| &*answer.path);
    let mut attempt = runner.solve(&input, answer, Timing::Usual)?;
    // Only an answer can excuse an overflow.
    if attempt.outcome.verdict == Verdict::Unchecked && stage != Stage::Small {
        attempt = runner.overflow(&input)?.unwrap_or(attempt);
    }
    let mut doubt = None;
    if !is_bad(&attempt) {
        doubt = runner.false_pass(&input, &reply, &attempt)?;
        if doubt.is_none() {
            return Ok(passed(input, &attempt));
        }
    }

    let ruling =
        if input.legality == Legality::Known { Ruling::Legal } else { runner.ruling(&input)? };
    if let Some(excuse) = excuse_of_the_input(&input, &ruling, &reply, stage) {
        return Ok(match excuse {
            Excuse::Sure(notice) => Tried::Illegal(notice),
            Excuse::Unsure(owner, cause) => doubtful(owner, cause, attempt),
        });
    }
    if let Some(doubt) = doubt {
        return Ok(Tried::Doubtful(Box::new(doubt)));
    }

    // On a busy machine the same work takes more time, and this machine may be slower than BOJ's.
    if attempt.outcome.verdict == Verdict::Time {
        attempt = runner.solve(&input, answer, Timing::Alone)?;
    }
    let is_over_time = matches!(attempt.outcome.reason, Reason::Fault(fault) if fault.is_timeout());
    if is_over_time && let Some(slow) = runner.slow_reference(&input)? {
        attempt = runner.solve(&input, answer, Timing::Extended(2 * slow.time))?;
        if attempt.outcome.verdict == Verdict::Time && !slow.has_ended {
            return Ok(doubtful(Owner::TestcaseAc, Notice::ReferenceTooSlow(slow.source), attempt));
        }
    }
    if !is_bad(&attempt) {
        return Ok(passed(input, &attempt));
    }

    if let Reason::Error(error) = &attempt.outcome.reason {
        return Ok(doubtful(Owner::TestcaseAc, Notice::Unusable(format!("{error:#}")), attempt));
    }
    let differs = matches!(attempt.outcome.verdict, Verdict::Wrong | Verdict::Presentation);
    if differs && let Some(cause) = runner.dispute(&input, &reply, &attempt)? {
        let owner = reply.by.map_or(Owner::TestcaseAc, |(owner, _)| owner);
        return Ok(doubtful(owner, cause, attempt));
    }
    Ok(Tried::Failed(Box::new(Trial { input, answer: reply.answer, attempt })))
}

/// Why a failure on this input may say nothing about the solver.
enum Excuse {
    Sure(Notice),
    Unsure(Owner, Notice),
}

fn excuse_of_the_input(
    input: &Input,
    ruling: &Ruling,
    reply: &Reply,
    stage: Stage,
) -> Option<Excuse> {
    let is_ours = input.legality == Legality::Unknown;
    if let Ruling::Illegal { validator, said, trust } = ruling {
        let notice = Notice::Illegal(validator.clone(), said.clone());
        let is_from_own_generator = input.owner == Owner::User && stage != Stage::Cases;
        // Nobody has claimed that an input of ours is legal, so a refusal casts no doubt.
        let is_sure = is_ours || *trust == Trust::Proven && !is_from_own_generator;
        return Some(if is_sure {
            Excuse::Sure(notice)
        } else {
            Excuse::Unsure(input.owner, notice)
        });
    }
    if is_ours && *ruling == Ruling::None {
        return Some(Excuse::Unsure(Owner::TestcaseAc, Notice::Unconfirmed));
    }
    // If a solution that BOJ accepted crashes too, BOJ's tests probably have no such input.
    let is_vouched_for = input.owner == Owner::User || *ruling == Ruling::Legal && !is_ours;
    let (owner, crash) = reply.crash.as_ref()?;
    let excuses = *owner != Owner::User && reply.answer.is_none() && !is_vouched_for;
    excuses.then(|| Excuse::Unsure(Owner::TestcaseAc, Notice::Failed(crash.clone())))
}

/// Whether the solver failed, or the checker could not tell.
fn is_bad(attempt: &Attempt) -> bool {
    !matches!(attempt.outcome.verdict, Verdict::Accepted | Verdict::Unchecked)
}

fn passed(input: Input, attempt: &Attempt) -> Tried {
    let Outcome { usage, verdict, .. } = attempt.outcome;
    Tried::Passed { input: Box::new(input), usage, verdict }
}

fn doubtful(owner: Owner, cause: Notice, attempt: Attempt) -> Tried {
    Tried::Doubtful(Box::new(Doubt { cause, outcome: attempt.outcome, owner }))
}

#[cfg(test)]
mod tests;
