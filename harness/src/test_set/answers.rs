//! Gets an input's answer from the references, and learns which inputs are too much for them.

use std::time::Duration;

use anstream::adapter::strip_str;
use anyhow::{Result, bail};
use serde::{Deserialize, Serialize};

use super::test::{Answer, Input, Stage};
use crate::build::tool_error::ToolError;
use crate::judge::{Excerpt, InputMaker, Judge, Validity, Verdict};
use crate::problem_judge::{self, Owner, ProblemJudge, Reference};
use crate::report::evidence;
use crate::run::Run;
use crate::run::limits::Limits;
use crate::util::decode::NormalizedFile;
use crate::util::language::tr;
use crate::util::text::display_path;
use crate::workspace::cases::Origin;

/// How quick one reference has been.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Speed {
    /// Its time on the easiest input, which is mostly the time that it takes to start.
    fastest: Option<Duration>,
    /// In bytes.
    largest_answered: u64,
    /// The bytes of each input on which it exceeded a limit.
    too_much: Vec<u64>,
}

/// What one run of a reference showed.
#[derive(Clone, Copy)]
pub enum Lap {
    Answered(Duration),
    OverALimit,
}

/// What the references made of an input.
#[derive(Default)]
pub struct Reply {
    pub answer: Option<Answer>,
    /// Each reference's place in the judge's list, with its run.
    pub laps: Vec<(usize, Lap)>,
    /// Whether an accepted reference ran out of time, or was sure to.
    pub timed_out: bool,
    /// Whether the answer was hard to get, so that larger inputs may not be worth asking about.
    pub was_slow: bool,
    pub has_crashed: bool,
}

impl Speed {
    pub fn note(&mut self, bytes: u64, lap: Lap) {
        match lap {
            Lap::Answered(time) => {
                self.fastest = Some(self.fastest.map_or(time, |fastest| fastest.min(time)));
                self.largest_answered = self.largest_answered.max(bytes);
            }
            Lap::OverALimit => self.too_much.push(bytes),
        }
    }

    pub fn has_answered(&self) -> bool {
        self.fastest.is_some()
    }

    pub fn has_exceeded_a_limit(&self) -> bool {
        !self.too_much.is_empty()
    }

    /// Whether it has failed twice on inputs of about this size, and has answered none that large.
    fn is_hopeless(&self, bytes: u64) -> bool {
        let is_like_this = |&&other: &&u64| self.largest_answered < other && other <= 2 * bytes;
        bytes > self.largest_answered && self.too_much.iter().filter(is_like_this).count() >= 2
    }

    /// A brute force gets about a second, and a tenth of that once it has run out of time twice.
    fn limits(&self, reference: &Reference) -> Limits {
        let usual = reference.limits();
        let (Some(fastest), true) = (self.fastest, reference.is_brute_force()) else {
            return usual;
        };
        let least = Duration::from_millis(if self.too_much.len() < 2 { 1000 } else { 100 });
        let cpu = (10 * fastest).clamp(least, usual.cpu);
        Limits { wall: cpu + Duration::from_secs(1), ..usual.with_time(cpu) }
    }

    /// A brute force is most useful on many small inputs, so it counts as slow sooner.
    fn is_slow(&self, reference: &Reference, time: Duration) -> bool {
        let milliseconds = if reference.is_brute_force() { 30 } else { 250 };
        time > (4 * self.fastest.unwrap_or(time)).max(Duration::from_millis(milliseconds))
    }
}

/// The first reference that can answer gives the answer. On a small input, the brute force is asked too.
pub fn ask(judge: &ProblemJudge, speeds: &[Speed], input: &Input) -> Result<Reply> {
    let mut reply = Reply::default();
    for (place, (reference, speed)) in judge.references().iter().zip(speeds).enumerate() {
        let is_needed = reply.answer.is_none();
        let is_wanted =
            is_needed || reference.is_brute_force() && input.stage() == Some(Stage::Small);
        if !is_wanted || !judge.is_usable(reference)? {
            continue;
        }
        let mut limits = speed.limits(reference);
        if input.traits.has_many_large_tests {
            // Such an input is fair only if a compiled solution answers it within the time limit.
            if !reference.shows_the_time_limit() {
                continue;
            }
            limits = limits.with_time(judge.problem().settings.time());
        } else if speed.is_hopeless(input.bytes) {
            reply.was_slow |= is_needed;
            reply.timed_out |= !reference.is_brute_force() && speed.has_answered();
            continue;
        }
        match reference.ask(&input.file.path, limits)? {
            problem_judge::Answer::Given(run) => {
                reply.laps.push((place, Lap::Answered(run.usage.time())));
                reply.was_slow |= is_needed && speed.is_slow(reference, run.usage.time());
                take_answer(judge, reference, input, run, &mut reply)?;
            }
            problem_judge::Answer::Failed(error) if error.is_limit() => {
                if !input.traits.has_many_large_tests {
                    reply.laps.push((place, Lap::OverALimit));
                }
                reply.was_slow |= is_needed;
                reply.timed_out |=
                    error.is_timeout() && !reference.is_brute_force() && speed.has_answered();
            }
            problem_judge::Answer::Failed(error) => {
                note_crash(judge, reference, speed, input, &error, reply.has_crashed)?;
                reply.has_crashed = true;
            }
            problem_judge::Answer::None => {}
        }
    }
    reply.timed_out &= reply.answer.is_none();
    Ok(reply)
}

fn take_answer(
    judge: &ProblemJudge,
    reference: &Reference,
    input: &Input,
    run: Run,
    reply: &mut Reply,
) -> Result<()> {
    let path = &reference.tool.path;
    let Some(first) = &reply.answer else {
        let file = NormalizedFile::of_output(run.stdout)?;
        reply.answer = Some(Answer { file, source: path.clone(), origin: Origin::Program });
        return Ok(());
    };
    let outcome = judge.comparer().assess(&input.file.path, Some(&first.file.path), &run)?;
    if outcome.verdict() == Verdict::Wrong {
        reference.tool.warn_of(&tr!(
            "the brute force {path} differs from {other}, whose answer is used\n{shown}",
            "브루트 포스 {path} 파일의 답이 {other} 파일과 다릅니다. 정답 코드의 답을 씁니다\n{shown}",
            path = display_path(path),
            other = display_path(&first.source),
            shown = strip_str(&evidence::describe_named(&outcome, Some(&first.source), &reference.tool.path)).to_string()
        ));
    }
    Ok(())
}

/// It is an error if the user's own program crashes on an input that may be legal.
fn note_crash(
    judge: &ProblemJudge,
    reference: &Reference,
    speed: &Speed,
    input: &Input,
    error: &ToolError,
    has_another_crashed: bool,
) -> Result<()> {
    let is_users_input = matches!(input.maker, InputMaker::OwnGenerator | InputMaker::Draft);
    let must_be_fixed = match reference.tool.owner {
        // The user's case may be in a form that only their solver reads.
        _ if input.maker == InputMaker::OwnCase => return Ok(()),
        Owner::User => !has_another_crashed,
        Owner::Against => {
            input.maker == InputMaker::OwnGenerator && input.stage() == Some(Stage::Small)
        }
        // Accepted solutions often fail at the validator's bounds, and the user can do nothing about it.
        Owner::TestcaseAc if speed.has_answered() && !is_users_input => return Ok(()),
        Owner::TestcaseAc => false,
    };
    let shown = evidence::input(&Excerpt::of_input(&input.file.path)?);
    let text = format!("{error}\n{}", strip_str(&shown));
    if must_be_fixed && !matches!(judge.validate(&input.file.path)?, Validity::Illegal { .. }) {
        bail!(text + &how_to_decline(reference));
    }
    reference.tool.warn_of(&text);
    Ok(())
}

fn how_to_decline(reference: &Reference) -> String {
    if !reference.is_brute_force() {
        return String::new();
    }
    tr!(
        "\nFix it, or let it print nothing for an input that it cannot solve.",
        "\n코드를 고치거나, 풀 수 없는 입력에는 아무것도 출력하지 않게 하세요."
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reference_is_spared_only_a_size_on_which_it_failed_twice_and_never_answered() {
        let mut speed = Speed::default();
        speed.note(100, Lap::Answered(Duration::ZERO));
        speed.note(1000, Lap::OverALimit);
        assert!(!speed.is_hopeless(5000));
        speed.note(1200, Lap::OverALimit);
        assert_eq!(
            [90, 300, 900, 5000].map(|it| speed.is_hopeless(it)),
            [false, false, true, true]
        );
        speed.note(1100, Lap::Answered(Duration::ZERO));
        assert!(!speed.is_hopeless(5000));
    }
}
