//! The rules of blame, with made-up results in place of programs.

use super::*;
use crate::build::tool_error::Cause;
use crate::run::limits::Fault;
use crate::util::temporary;
use crate::workspace::cases::Origin;

/// What each program would do.
#[derive(Clone)]
struct Script {
    verdict: Verdict,
    /// The solver's time, if it runs alone. The limit is one second.
    seconds_alone: u64,
    /// Whether it passes when it is run again.
    is_unsteady: bool,
    overflows: bool,
    ruling: Ruling,
    is_misread: bool,
    crash: Option<Owner>,
    pace: Pace,
    /// The reference that answers. With none, `saved` may give a case's answer instead.
    reference: Option<Owner>,
    saved: Option<Origin>,
    /// Each other reference's name, and whether it backs the answer and the solver.
    opinions: &'static [(&'static str, bool, bool)],
    has_flawed_answer: bool,
    has_many_large_tests: bool,
    owner: Owner,
    legality: Legality,
    stage: Stage,
}

const WRONG: Script = Script {
    verdict: Verdict::Wrong,
    seconds_alone: 0,
    is_unsteady: false,
    overflows: false,
    ruling: Ruling::Legal,
    is_misread: false,
    crash: None,
    pace: Pace::Usual,
    reference: Some(Owner::TestcaseAc),
    saved: None,
    opinions: &[],
    has_flawed_answer: false,
    has_many_large_tests: false,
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
        let mut reply = Reply { crash: self.crash.map(|owner| (owner, error)), ..Reply::default() };
        if self.crash.is_none() && (self.reference.is_some() || self.saved.is_some()) {
            reply.answer = Some(NormalizedFile::of_text(b"")?);
            reply.by = self.reference.map(|owner| (owner, "first".into()));
        }
        Ok(reply)
    }

    fn solve(&self, _: &Input, _: Option<&Path>, timing: Timing) -> Result<Attempt> {
        let limit = match timing {
            Timing::Usual if self.is_unsteady => return Ok(attempt(Verdict::Accepted)),
            Timing::Brief | Timing::Usual => return Ok(attempt(self.verdict)),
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

    fn is_misread(&self, _: &Input, _: &Reply) -> Result<bool> {
        Ok(self.is_misread)
    }

    fn pace(&self, _: &Input) -> Result<Pace> {
        Ok(self.pace.clone())
    }

    fn opinions(&self, _: &Input, _: &Reply, _: &Attempt) -> Result<Vec<Opinion>> {
        let opinion = |&(by, backs_answer, backs_solver): &(&str, _, _)| Opinion {
            by: by.into(),
            backs_answer,
            backs_solver,
        };
        Ok(self.opinions.iter().map(opinion).collect())
    }

    fn flaw_of_answer(&self, _: &Input, _: &Reply) -> Result<Option<String>> {
        Ok(self.has_flawed_answer.then(String::new))
    }

    fn warn(&self, _: Notice) {}
}

fn result(script: Script) -> &'static str {
    let input =
        Input::new(NormalizedFile::of_text(b"").unwrap(), "i".as_ref(), script.owner).unwrap();
    let Script { legality, has_many_large_tests, .. } = script;
    let mut input = Input { legality, has_many_large_tests, ..input };
    if let Some(origin) = script.saved {
        input.answer_origin = origin;
        input.answer = Some(input.origin.with_extension("out"));
    }
    let tried = match try_input(&script, input, script.stage).unwrap().0 {
        Tried::Slow(suspect) => try_alone(&script, *suspect, script.stage).unwrap(),
        tried => tried,
    };
    match tried {
        Tried::Slow(_) => unreachable!(),
        Tried::Passed { .. } => "passed",
        Tried::Failed(trial)
            if trial.answer.is_none() && script.reference.is_some() && script.crash.is_none() =>
        {
            "failed, with no answer"
        }
        Tried::Failed(_) => "failed",
        Tried::Dropped => "dropped",
        Tried::Doubtful(doubt) if doubt.owner == Owner::User => "the user's",
        Tried::Doubtful(_) => "doubtful",
    }
}

fn refusal(trust: Trust) -> Ruling {
    Ruling::Illegal { validator: "v".into(), said: String::new(), trust }
}

#[test]
fn an_input_that_an_accepted_reference_misreads_is_dropped_unless_it_is_the_users() {
    assert_eq!(result(Script { is_misread: true, ..WRONG }), "dropped");
    assert_eq!(result(Script { is_misread: true, owner: Owner::User, ..WRONG }), "failed");
}

#[test]
fn only_a_proven_validator_excuses_a_solver() {
    assert_eq!(result(WRONG), "failed");
    assert_eq!(result(Script { ruling: Ruling::None, ..WRONG }), "failed");
    assert_eq!(result(Script { ruling: refusal(Trust::Unproven), ..WRONG }), "doubtful");
    let refused = Script { ruling: refusal(Trust::Proven), ..WRONG };
    assert_eq!(result(refused.clone()), "dropped");
    assert_eq!(result(Script { owner: Owner::User, ..refused.clone() }), "the user's");
    assert_eq!(result(Script { legality: Legality::Known, ..refused }), "failed");
}

#[test]
fn an_input_of_our_own_counts_only_once_the_validator_accepts_it() {
    let ours = Script { legality: Legality::Unknown, ..WRONG };
    assert_eq!(result(ours.clone()), "failed");
    assert_eq!(result(Script { ruling: Ruling::None, ..ours.clone() }), "doubtful");
    assert_eq!(result(Script { crash: Some(Owner::TestcaseAc), ..ours }), "dropped");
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
    assert_eq!(result(Script { has_flawed_answer: true, ..WRONG }), "doubtful");
    assert_eq!(result(Script { verdict: Verdict::Error, ..WRONG }), "doubtful");
    let accepted = Script { verdict: Verdict::Accepted, ..WRONG };
    assert_eq!(result(accepted), "passed");
}

#[test]
fn a_solver_gets_twice_the_time_of_a_reference_that_is_over_the_limit() {
    let slow = |seconds_alone, pace| {
        result(Script { verdict: Verdict::Time, seconds_alone, pace, ..WRONG })
    };
    let two_seconds = || Pace::Slow(Duration::from_secs(2));
    assert_eq!([slow(1, Pace::Usual), slow(2, Pace::Usual)], ["passed", "failed"]);
    assert_eq!([slow(4, two_seconds()), slow(5, two_seconds())], ["passed", "failed"]);
    assert_eq!(slow(99, Pace::Endless("r".into())), "doubtful");
}

#[test]
fn an_overflow_fails_unless_an_answer_agrees() {
    let overflows = Script { overflows: true, stage: Stage::Largest, ..WRONG };
    assert_eq!(result(Script { verdict: Verdict::Unchecked, ..overflows.clone() }), "failed");
    assert_eq!(result(Script { verdict: Verdict::Accepted, ..overflows }), "passed");
}

#[test]
fn a_solver_that_matches_any_reference_has_not_failed() {
    let with = |opinions| result(Script { opinions, ..WRONG });
    assert_eq!(with(&[("second", true, false)]), "failed");
    assert_eq!(with(&[("second", true, false), ("third", false, true)]), "passed");
    assert_eq!(with(&[("second", false, false)]), "doubtful");
    // A reference that answers differently each time backs nobody.
    assert_eq!(with(&[("first", false, true)]), "doubtful");
}

#[test]
fn a_crash_stands_when_references_disagree_but_their_answer_does_not() {
    let crash = Script { verdict: Verdict::Runtime, ..WRONG };
    assert_eq!(result(Script { opinions: &[("second", true, false)], ..crash.clone() }), "failed");
    assert_eq!(
        result(Script { opinions: &[("second", false, false)], ..crash }),
        "failed, with no answer"
    );
}

#[test]
fn a_saved_answer_is_in_doubt_if_a_reference_backs_the_solver_but_a_sample_never_is() {
    let case = |saved, opinions| {
        let own =
            Script { owner: Owner::User, legality: Legality::Known, stage: Stage::Cases, ..WRONG };
        result(Script { reference: None, saved: Some(saved), opinions, ..own })
    };
    let backs_solver = &[("brute", false, true)][..];
    assert_eq!(case(Origin::User, backs_solver), "the user's");
    assert_eq!(case(Origin::User, &[("brute", false, false)]), "failed");
    assert_eq!(case(Origin::Official, backs_solver), "failed");
}

#[test]
fn an_input_of_ours_that_is_too_much_for_the_references_is_dropped() {
    let slow =
        Script { verdict: Verdict::Time, seconds_alone: 99, legality: Legality::Unknown, ..WRONG };
    assert_eq!(result(Script { pace: Pace::Endless("r".into()), ..slow.clone() }), "dropped");
    let crowded = Script { has_many_large_tests: true, ..slow };
    assert_eq!(result(crowded.clone()), "failed");
    assert_eq!(result(Script { reference: None, ..crowded }), "dropped");
}

#[test]
fn a_failure_that_does_not_come_again_is_unsteady() {
    let input =
        Input::new(NormalizedFile::of_text(b"").unwrap(), "i".as_ref(), Owner::User).unwrap();
    let mut trial =
        Trial { input, answer: None, answered_by: None, attempt: attempt(Verdict::Wrong) };
    assert!(fails_every_time(&WRONG, &trial).unwrap() && !varies(&WRONG, &trial).unwrap());
    assert!(!fails_every_time(&Script { is_unsteady: true, ..WRONG }, &trial).unwrap());
    trial.attempt.output = temporary::file_with(b"another output").unwrap();
    assert!(varies(&WRONG, &trial).unwrap());
}
