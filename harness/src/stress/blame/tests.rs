//! The rules of blame, with made-up results in place of programs.

use super::*;
use crate::build::tool_error::Cause;
use crate::run::limits::Fault;
use crate::util::temporary;

/// What each program would do.
#[derive(Clone)]
struct Script {
    verdict: Verdict,
    /// The solver's time, if it runs alone. The limit is one second.
    seconds_alone: u64,
    overflows: bool,
    ruling: Ruling,
    crash: Option<Owner>,
    slow_reference: Option<(u64, bool)>,
    is_disputed: bool,
    checker_is_lax: bool,
    owner: Owner,
    legality: Legality,
    stage: Stage,
}

const WRONG: Script = Script {
    verdict: Verdict::Wrong,
    seconds_alone: 0,
    overflows: false,
    ruling: Ruling::Legal,
    crash: None,
    slow_reference: None,
    is_disputed: false,
    checker_is_lax: false,
    owner: Owner::TestcaseAc,
    legality: Legality::Claimed,
    stage: Stage::Small,
};

fn attempt(verdict: Verdict) -> Attempt {
    let timeout = Reason::Fault(Fault::Time { limit: Duration::ZERO, stack: None });
    let reason = match verdict {
        Verdict::Time => timeout,
        Verdict::Error => Reason::Error(anyhow::anyhow!("the checker failed").into()),
        _ => Reason::None,
    };
    let output = temporary::file_with(b"").unwrap();
    Attempt { outcome: Outcome::without_run(verdict, reason), output, profile: Profile::Judge }
}

impl Runner for Script {
    fn answer(&self, _: &Input, _: Stage) -> Result<Reply> {
        let error = ToolError::new(
            crate::workspace::problem::Role::Reference,
            "r".as_ref(),
            Cause::Failed(Fault::Panic, None),
        );
        Ok(Reply { crash: self.crash.map(|owner| (owner, error)), ..Reply::default() })
    }

    fn solve(&self, _: &Input, _: Option<&Path>, timing: Timing) -> Result<Attempt> {
        let limit = match timing {
            Timing::Usual => return Ok(attempt(self.verdict)),
            Timing::Alone => 1,
            Timing::Extended(time) => time.as_secs(),
        };
        Ok(attempt(if self.seconds_alone > limit { Verdict::Time } else { Verdict::Accepted }))
    }

    fn overflow(&self, _: &Input) -> Result<Option<Attempt>> {
        Ok(self.overflows.then(|| attempt(Verdict::Runtime)))
    }

    fn ruling(&self, _: &Input) -> Result<Ruling> {
        Ok(self.ruling.clone())
    }

    fn slow_reference(&self, _: &Input) -> Result<Option<SlowReference>> {
        Ok(self.slow_reference.map(|(seconds, has_ended)| SlowReference {
            source: "r".into(),
            time: Duration::from_secs(seconds),
            has_ended,
        }))
    }

    fn dispute(&self, _: &Input, _: &Reply, _: &Attempt) -> Result<Option<Notice>> {
        Ok(self.is_disputed.then(|| Notice::Disputed("a".into(), "b".into())))
    }

    fn false_pass(&self, _: &Input, _: &Reply, _: &Attempt) -> Result<Option<Doubt>> {
        let outcome = attempt(Verdict::Wrong).outcome;
        let doubt = Doubt { cause: Notice::CheckerIsMissing, outcome, owner: Owner::TestcaseAc };
        Ok(self.checker_is_lax.then_some(doubt))
    }
}

fn result(script: Script) -> &'static str {
    let input =
        Input::new(NormalizedFile::of_text(b"").unwrap(), "i".as_ref(), script.owner).unwrap();
    let input = Input { legality: script.legality, ..input };
    match try_input(&script, input, script.stage).unwrap().0 {
        Tried::Passed { .. } => "passed",
        Tried::Failed(_) => "failed",
        Tried::Illegal(_) => "illegal",
        Tried::Doubtful(doubt) if doubt.owner == Owner::User => "the user's",
        Tried::Doubtful(_) => "doubtful",
    }
}

fn refusal(trust: Trust) -> Ruling {
    Ruling::Illegal { validator: "v".into(), said: String::new(), trust }
}

#[test]
fn only_a_proven_validator_excuses_a_solver() {
    assert_eq!(result(WRONG), "failed");
    assert_eq!(result(Script { ruling: Ruling::None, ..WRONG }), "failed");
    assert_eq!(result(Script { ruling: refusal(Trust::Unproven), ..WRONG }), "doubtful");
    let refused = Script { ruling: refusal(Trust::Proven), ..WRONG };
    assert_eq!(result(refused.clone()), "illegal");
    assert_eq!(result(Script { owner: Owner::User, ..refused.clone() }), "the user's");
    assert_eq!(result(Script { legality: Legality::Known, ..refused }), "failed");
}

#[test]
fn an_input_of_our_own_counts_only_once_the_validator_accepts_it() {
    let ours = Script { legality: Legality::Unknown, ..WRONG };
    assert_eq!(result(ours.clone()), "failed");
    assert_eq!(result(Script { ruling: Ruling::None, ..ours.clone() }), "doubtful");
    assert_eq!(result(Script { crash: Some(Owner::TestcaseAc), ..ours }), "doubtful");
}

#[test]
fn a_crashed_reference_excuses_only_on_an_input_that_nobody_vouches_for() {
    let crashed = Script { crash: Some(Owner::TestcaseAc), verdict: Verdict::Runtime, ..WRONG };
    assert_eq!(result(crashed.clone()), "failed");
    let unvalidated = Script { ruling: Ruling::None, ..crashed };
    assert_eq!(result(unvalidated.clone()), "doubtful");
    assert_eq!(result(Script { crash: Some(Owner::User), ..unvalidated }), "failed");
}

#[test]
fn a_helper_in_doubt_gives_neither_a_pass_nor_a_failure() {
    assert_eq!(result(Script { is_disputed: true, ..WRONG }), "doubtful");
    assert_eq!(result(Script { verdict: Verdict::Error, ..WRONG }), "doubtful");
    let accepted = Script { verdict: Verdict::Accepted, ..WRONG };
    assert_eq!(result(accepted.clone()), "passed");
    assert_eq!(result(Script { checker_is_lax: true, ..accepted }), "doubtful");
}

#[test]
fn a_solver_gets_twice_the_time_of_a_reference_that_is_over_the_limit() {
    let slow = |seconds_alone, slow_reference| {
        result(Script { verdict: Verdict::Time, seconds_alone, slow_reference, ..WRONG })
    };
    assert_eq!([slow(1, None), slow(2, None)], ["passed", "failed"]);
    assert_eq!([slow(4, Some((2, true))), slow(5, Some((2, true)))], ["passed", "failed"]);
    assert_eq!(slow(99, Some((5, false))), "doubtful");
}

#[test]
fn an_overflow_fails_unless_an_answer_agrees() {
    let overflows = Script { overflows: true, stage: Stage::Largest, ..WRONG };
    assert_eq!(result(Script { verdict: Verdict::Unchecked, ..overflows.clone() }), "failed");
    assert_eq!(result(Script { verdict: Verdict::Accepted, ..overflows }), "passed");
}
