//! The rules of blame: the solver fails on an input only when nothing else can be the cause.

mod steady;
mod tester;

pub use steady::{fails_every_time, varies};
pub use tester::Tester;

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use tempfile::TempPath;

use super::inputs::{Input, Legality, Stage, Strain};
use crate::build::Profile;
use crate::build::tool_error::ToolError;
use crate::helpers::{Lack, Notice, Owner, Ruling, Trust};
use crate::judge::outcome::{Outcome, Reason};
use crate::judge::verdict::Verdict;
use crate::run::limits::Usage;
use crate::util::decode::NormalizedFile;
use crate::util::language::tr;
use crate::util::text::display_path;

/// Runs the programs for [`try_input`]. `Tester` is the real one.
pub trait Runner {
    fn answer(&self, input: &Input, stage: Stage) -> Result<Reply>;
    /// Runs the solver and judges its output.
    fn solve(&self, input: &Input, answer: Option<&Path>, timing: Timing) -> Result<Attempt>;
    /// The run of the build with overflow checks, if it stops at a line that may do harm.
    fn overflow(&self, input: &Input) -> Result<Option<Attempt>>;
    fn ruling(&self, input: &Input) -> Result<Ruling>;
    /// Whether the input has an empty first line, and the accepted reference skips it like a blank.
    fn is_misread(&self, input: &Input, reply: &Reply) -> Result<bool>;
    /// How the accepted references cope with an input on which the solver ran out of time.
    fn pace(&self, input: &Input) -> Result<Pace>;
    /// The other references' answers. If there are none, the first one's from a second run.
    fn opinions(&self, input: &Input, reply: &Reply, attempt: &Attempt) -> Result<Vec<Opinion>>;
    /// Why the answer cannot be trusted, whatever other references say.
    fn flaw_of_answer(&self, input: &Input, reply: &Reply) -> Result<Option<String>>;
    fn warn(&self, notice: Notice);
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
    /// Whether an accepted reference answered within the time that BOJ would give it.
    pub was_in_time: bool,
}

/// Another answer to the same input.
#[derive(Clone)]
pub struct Opinion {
    pub by: PathBuf,
    pub backs_answer: bool,
    pub backs_solver: bool,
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
    /// None finishes. This is the first.
    Endless(PathBuf),
}

pub struct Attempt {
    pub outcome: Outcome,
    pub output: TempPath,
    /// The build that ran.
    pub profile: Profile,
}

/// A failure of the solver's.
pub struct Trial {
    pub input: Input,
    pub answer: Option<NormalizedFile>,
    /// The reference or the file that gave the answer.
    pub answered_by: Option<PathBuf>,
    pub attempt: Attempt,
}

/// A failure that may be a helper's.
pub struct Doubt {
    pub cause: String,
    /// The solver's, which shows the input.
    pub outcome: Outcome,
    pub answered_by: Option<PathBuf>,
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
    /// The input is illegal or unfair, so it says nothing about the solver.
    Dropped,
    Doubtful(Box<Doubt>),
    /// Beside other work, a time says little. [`try_alone`] settles it.
    Slow(Box<Suspect>),
}

pub struct Suspect {
    input: Input,
    reply: Reply,
}

/// Why a failure is not the solver's.
enum Excuse {
    /// It is no failure after all, and has this verdict.
    Passes(Verdict),
    Dropped,
    /// Whose program may be the cause, and why.
    Doubt(Owner, String),
}

pub fn try_input(runner: &dyn Runner, input: Input, stage: Stage) -> Result<(Tried, Strain)> {
    let reply = runner.answer(&input, stage)?;
    let strain = match (reply.was_slow, &reply.crash) {
        (true, _) => Strain::Slow,
        (false, Some(_)) => Strain::Crash,
        (false, None) => Strain::None,
    };
    // Only a compiled reference answers such an input, and only within the solver's time limit.
    if input.has_many_large_tests && reply.answer.is_none() {
        return Ok((Tried::Dropped, strain));
    }
    let attempt = runner.solve(&input, reply.answer_path(), Timing::Brief)?;
    if attempt.outcome.verdict == Verdict::Time {
        return Ok((Tried::Slow(Box::new(Suspect { input, reply })), strain));
    }
    Ok((judge(runner, input, reply, attempt, stage)?, strain))
}

pub fn try_alone(
    runner: &dyn Runner,
    Suspect { input, reply }: Suspect,
    stage: Stage,
) -> Result<Tried> {
    let attempt = runner.solve(&input, reply.answer_path(), Timing::Alone)?;
    judge(runner, input, reply, attempt, stage)
}

impl Reply {
    fn answer_path(&self) -> Option<&Path> {
        self.answer.as_ref().map(|answer| &*answer.path)
    }

    pub fn answered_by(&self, input: &Input) -> Option<PathBuf> {
        self.by.as_ref().map(|(_, source)| source.clone()).or(input.answer.clone())
    }
}

fn judge(
    runner: &dyn Runner,
    input: Input,
    mut reply: Reply,
    mut attempt: Attempt,
    stage: Stage,
) -> Result<Tried> {
    // Only an answer can excuse an overflow.
    if attempt.outcome.verdict == Verdict::Unchecked && stage != Stage::Small {
        attempt = runner.overflow(&input)?.unwrap_or(attempt);
    }
    if !is_bad(&attempt) {
        return Ok(passed(input, &attempt, attempt.outcome.verdict));
    }
    let excuse = first_excuse(runner, &input, &mut reply, &mut attempt, stage)?;
    let answered_by = reply.answered_by(&input);
    Ok(match excuse {
        None => {
            Tried::Failed(Box::new(Trial { input, answer: reply.answer, answered_by, attempt }))
        }
        Some(Excuse::Passes(verdict)) => passed(input, &attempt, verdict),
        Some(Excuse::Dropped) => Tried::Dropped,
        Some(Excuse::Doubt(owner, cause)) => {
            Tried::Doubtful(Box::new(Doubt { cause, outcome: attempt.outcome, answered_by, owner }))
        }
    })
}

fn first_excuse(
    runner: &dyn Runner,
    input: &Input,
    reply: &mut Reply,
    attempt: &mut Attempt,
    stage: Stage,
) -> Result<Option<Excuse>> {
    if let Some(excuse) = excuse_of_the_input(runner, input, reply, stage)? {
        return Ok(Some(excuse));
    }
    if let Some(excuse) = excuse_of_time(runner, input, reply, attempt)? {
        return Ok(Some(excuse));
    }
    excuse_of_the_answer(runner, input, reply, attempt)
}

fn excuse_of_the_input(
    runner: &dyn Runner,
    input: &Input,
    reply: &Reply,
    stage: Stage,
) -> Result<Option<Excuse>> {
    let is_ours = input.legality == Legality::Unknown;
    let ruling =
        if input.legality == Legality::Known { Ruling::Legal } else { runner.ruling(input)? };
    if let Ruling::Illegal { validator, said, trust } = ruling {
        // Nobody has claimed that an input of ours is legal, so a refusal is no news.
        if is_ours {
            return Ok(Some(Excuse::Dropped));
        }
        let cause = tr!(
            "the validator {path} refuses a generated input, so the solver is not blamed: {said}",
            "밸리데이터 {path} 파일이 잘못된 입력이라고 판정해서 풀이의 잘못으로 보지 않습니다: {said}",
            path = display_path(&validator)
        );
        if trust == Trust::Unproven || input.owner == Owner::User && stage != Stage::Cases {
            return Ok(Some(Excuse::Doubt(input.owner, cause)));
        }
        runner.warn(Notice::explaining(Lack::Inputs, cause).recurring(&validator, "refused"));
        return Ok(Some(Excuse::Dropped));
    }
    if is_ours && ruling == Ruling::None {
        let cause = tr!(
            "no validator could confirm that this input is legal, so the solver is not blamed",
            "올바른 입력인지 밸리데이터로 확인하지 못해서 풀이의 잘못으로 보지 않습니다"
        );
        return Ok(Some(Excuse::Doubt(Owner::TestcaseAc, cause)));
    }
    // If a solution that BOJ accepted cannot read it, BOJ's tests have no such input.
    if input.owner != Owner::User && runner.is_misread(input, reply)? {
        return Ok(Some(Excuse::Dropped));
    }
    // If a solution that BOJ accepted crashes too, BOJ's tests probably have no such input.
    let is_vouched_for = input.owner == Owner::User || ruling == Ruling::Legal && !is_ours;
    Ok(match &reply.crash {
        Some((owner, _)) if *owner == Owner::User || reply.answer.is_some() || is_vouched_for => {
            None
        }
        Some(_) if is_ours => Some(Excuse::Dropped),
        Some((_, crash)) => Some(Excuse::Doubt(Owner::TestcaseAc, crash.to_string())),
        None => None,
    })
}

/// This machine may be slower than BOJ's.
fn excuse_of_time(
    runner: &dyn Runner,
    input: &Input,
    reply: &Reply,
    attempt: &mut Attempt,
) -> Result<Option<Excuse>> {
    let is_timeout = matches!(attempt.outcome.reason, Reason::Fault(fault) if fault.is_timeout());
    if !is_timeout || reply.was_in_time {
        return Ok(None);
    }
    Ok(match runner.pace(input)? {
        Pace::Usual => None,
        Pace::Slow(time) => {
            *attempt = runner.solve(input, reply.answer_path(), Timing::Extended(2 * time))?;
            (!is_bad(attempt)).then_some(Excuse::Passes(attempt.outcome.verdict))
        }
        Pace::Endless(_) if input.legality == Legality::Unknown => Some(Excuse::Dropped),
        Pace::Endless(reference) => Some(Excuse::Doubt(
            Owner::TestcaseAc,
            tr!(
                "the reference {path} does not finish either, so the solver is not blamed",
                "정답 코드 {path} 파일도 끝나지 않아서 풀이의 잘못으로 보지 않습니다",
                path = display_path(&reference)
            ),
        )),
    })
}

/// References are wrong at times, most often on the smallest input. So are the answers they left.
fn excuse_of_the_answer(
    runner: &dyn Runner,
    input: &Input,
    reply: &mut Reply,
    attempt: &Attempt,
) -> Result<Option<Excuse>> {
    let differs = match (&attempt.outcome.reason, attempt.outcome.verdict) {
        (Reason::Error(error), _) => {
            return Ok(Some(Excuse::Doubt(Owner::TestcaseAc, format!("{error:#}"))));
        }
        (_, Verdict::Wrong | Verdict::Presentation) => true,
        (_, Verdict::Runtime) => false,
        _ => return Ok(None),
    };
    let Some(giver) = reply.answered_by(input).filter(|_| !input.is_official()) else {
        return Ok(None);
    };
    let opinions = runner.opinions(input, reply, attempt)?;
    let dissenter = opinions.iter().find(|opinion| !opinion.backs_answer);
    if !differs {
        // The crash stands, but a disputed answer must not be saved with it.
        if dissenter.is_some() && reply.by.is_some() {
            reply.answer = None;
        }
        return Ok(None);
    }

    let first = display_path(&giver);
    let owner = reply.by.as_ref().map_or(Owner::User, |(owner, _)| *owner);
    if let Some(backer) = opinions.iter().find(|it| it.backs_solver && it.by != giver) {
        let second = display_path(&backer.by);
        if reply.by.is_none() {
            return Ok(Some(Excuse::Doubt(
                owner,
                tr!(
                    "the solver and {second} agree, and only {first} differs; mend that file, or delete its case",
                    "풀이와 {second}의 출력이 같고 {first} 파일만 다릅니다. 이 파일을 고치거나 케이스를 지우세요"
                ),
            )));
        }
        let said = tr!(
            "{first} and {second} disagree on an input; the solver matches the second, so it is not blamed",
            "{first}, {second} 두 프로그램의 답이 다른 입력이 있습니다. 풀이는 뒤의 것과 같으므로 잘못으로 보지 않습니다"
        );
        runner.warn(Notice::from(said).recurring(&giver, "disagreed"));
        return Ok(Some(Excuse::Passes(Verdict::Accepted)));
    }
    if let Some(flaw) = runner.flaw_of_answer(input, reply)? {
        return Ok(Some(Excuse::Doubt(owner, flaw)));
    }
    let cause = match dissenter {
        Some(again) if again.by == giver => tr!(
            "the output of {first} is refused when it runs a second time, so it or the checker is broken",
            "{first} 파일을 다시 실행한 출력이 오답으로 판정됩니다. 이 프로그램이나 체커에 문제가 있습니다"
        ),
        // A reference that differs from a saved answer, and from the solver, clears nobody.
        Some(other) if reply.by.is_some() => tr!(
            "{first} and {second} disagree, so the solver is not blamed, though it matches neither",
            "{first}, {second} 두 프로그램의 답이 서로 다르고 풀이는 어느 쪽과도 다릅니다. 풀이의 잘못으로 보지 않습니다",
            second = display_path(&other.by)
        ),
        _ => return Ok(None),
    };
    Ok(Some(Excuse::Doubt(owner, cause)))
}

/// Whether the solver failed, or the checker could not tell.
fn is_bad(attempt: &Attempt) -> bool {
    !matches!(attempt.outcome.verdict, Verdict::Accepted | Verdict::Unchecked)
}

fn passed(input: Input, attempt: &Attempt, verdict: Verdict) -> Tried {
    Tried::Passed { input: Box::new(input), usage: attempt.outcome.usage, verdict }
}

#[cfg(test)]
mod tests;
