//! The rules on evidence for a generated input, with made-up results in place of programs.

use super::*;
use crate::build::tool_error::Cause;
use crate::judge::{Comparer, Doubt, Legality, Opinion, Trust, Validity};
use crate::run::limits::Fault;
use crate::util::temporary;
use crate::workspace::problem::Role;

/// What each program would do.
#[derive(Clone)]
struct Script {
    verdict: Verdict,
    /// The solver's time, if it runs alone. The limit is one second.
    seconds_alone: u64,
    /// Whether it passes when it is run again.
    is_unsteady: bool,
    overflows: bool,
    ruling: Validity,
    is_misread: bool,
    /// Whether the accepted reference crashes.
    crashes: bool,
    pace: Pace,
    /// With no reference, `saved` may give a stored answer instead.
    has_reference: bool,
    saved: Option<Origin>,
    /// Each source's name, whether it backs the answer and the solver, and the case that it fails.
    opinions: &'static [(&'static str, bool, bool, Option<Origin>)],
    second_build_differs: bool,
    has_many_large_tests: bool,
    legality: Legality,
    stage: Stage,
}

const FIRST: (&str, bool, bool, Option<Origin>) = ("first", true, false, None);
const WRONG: Script = Script {
    verdict: Verdict::Wrong,
    seconds_alone: 0,
    is_unsteady: false,
    overflows: false,
    ruling: Validity::Legal,
    is_misread: false,
    crashes: false,
    pace: Pace::Usual,
    has_reference: true,
    saved: None,
    opinions: &[FIRST],
    second_build_differs: false,
    has_many_large_tests: false,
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
    Attempt { outcome: Outcome::new(verdict, reason), output, profile: Profile::Judge }
}

fn failure(fault: Fault) -> ToolError {
    ToolError::new(Role::Reference, "r".as_ref(), Cause::Failed(fault, None))
}

fn endless() -> Pace {
    Pace::Endless(failure(Fault::Idle { wall: Duration::ZERO }))
}

impl Judge for Script {
    fn comparer(&self) -> &Comparer<'_> {
        unreachable!()
    }

    fn validate(&self, _: &Path) -> Result<Validity> {
        Ok(self.ruling.clone())
    }

    fn is_misread(&self, _: &Path, _: Expected) -> Result<bool> {
        Ok(self.is_misread)
    }

    fn opinions(&self, _: &Path, _: Expected, _: &Path) -> Result<Vec<Opinion>> {
        let opinion =
            |&(by, backs_answer, backs_solver, fails): &(&str, _, _, Option<Origin>)| Opinion {
                by: by.into(),
                backs_answer,
                backs_solver,
                fails: fails.map(|it| ("c".into(), it)),
            };
        Ok(self.opinions.iter().map(opinion).collect())
    }

    fn second_build(&self, reference: &Path, _: &Path, _: &Path) -> Result<Option<Doubt>> {
        Ok(self.second_build_differs.then(|| Doubt::Unsteady(Role::Reference, reference.into())))
    }
}

impl Runner for Script {
    fn id(&self) -> Id {
        Id(1)
    }

    fn judge(&self) -> &dyn Judge {
        self
    }

    fn answer(&self, _: &Input, _: Stage) -> Result<Reply> {
        let mut reply =
            Reply { failure: self.crashes.then(|| failure(Fault::Panic)), ..Reply::default() };
        if !self.crashes && self.has_reference {
            reply.answer = Some(NormalizedFile::of_text(b"")?);
            reply.by = Some("first".into());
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

    fn pace(&self, _: &Input) -> Result<Pace> {
        Ok(self.pace.clone())
    }

    fn warnings(&self) -> &Warnings {
        Box::leak(Box::default())
    }
}

fn input(legality: Legality) -> Input {
    Input::new(NormalizedFile::of_text(b"").unwrap(), "i".as_ref(), legality).unwrap()
}

fn result(script: Script) -> &'static str {
    let answer = script.saved.map(|origin| ("i.out".into(), origin));
    let input = Input {
        answer,
        has_many_large_tests: script.has_many_large_tests,
        ..input(script.legality)
    };
    let tried = match try_input(&script, input, script.stage).unwrap().0 {
        Tried::Slow(suspect) => try_alone(&script, *suspect, script.stage).unwrap(),
        tried => tried,
    };
    match tried {
        Tried::Slow(_) => unreachable!(),
        Tried::Passed { .. } => "passed",
        Tried::Failed(_) => "failed",
        Tried::Dropped => "dropped",
        Tried::Doubtful(_) => "doubtful",
    }
}

fn refusal(trust: Trust) -> Validity {
    Validity::Illegal { validator: "v".into(), said: String::new(), trust }
}

#[test]
fn an_input_that_an_accepted_reference_misreads_is_dropped_unless_it_is_the_users() {
    assert_eq!(result(Script { is_misread: true, ..WRONG }), "dropped");
    assert_eq!(result(Script { is_misread: true, legality: Legality::Users, ..WRONG }), "failed");
}

#[test]
fn only_a_proven_validator_excuses_a_solver() {
    assert_eq!(result(WRONG), "failed");
    assert_eq!(result(Script { ruling: Validity::Unknown, ..WRONG }), "failed");
    assert_eq!(result(Script { ruling: refusal(Trust::Unproven), ..WRONG }), "doubtful");
    let refused = Script { ruling: refusal(Trust::Proven), ..WRONG };
    assert_eq!(result(refused.clone()), "dropped");
    assert_eq!(result(Script { legality: Legality::Users, ..refused.clone() }), "doubtful");
    assert_eq!(result(Script { legality: Legality::Known, ..refused }), "failed");
}

#[test]
fn an_input_of_our_own_counts_only_once_the_validator_accepts_it() {
    let ours = Script { legality: Legality::Unknown, ..WRONG };
    assert_eq!(result(ours.clone()), "failed");
    assert_eq!(result(Script { ruling: Validity::Unknown, ..ours.clone() }), "doubtful");
    assert_eq!(result(Script { crashes: true, ..ours }), "dropped");
}

#[test]
fn a_crashed_reference_excuses_only_on_an_input_that_nobody_vouches_for() {
    let crashed = Script { crashes: true, verdict: Verdict::Runtime, ..WRONG };
    assert_eq!(result(crashed.clone()), "failed");
    let unvalidated = Script { ruling: Validity::Unknown, ..crashed };
    assert_eq!(result(unvalidated.clone()), "doubtful");
    assert_eq!(result(Script { legality: Legality::Users, ..unvalidated }), "failed");
}

#[test]
fn a_helper_in_doubt_gives_neither_a_pass_nor_a_failure() {
    assert_eq!(result(Script { second_build_differs: true, ..WRONG }), "doubtful");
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
    assert_eq!(slow(99, endless()), "doubtful");
}

#[test]
fn an_overflow_fails_unless_an_answer_agrees() {
    let overflows = Script { overflows: true, stage: Stage::Largest, ..WRONG };
    assert_eq!(result(Script { verdict: Verdict::Unchecked, ..overflows.clone() }), "failed");
    assert_eq!(result(Script { verdict: Verdict::Accepted, ..overflows }), "passed");
}

#[test]
fn only_a_source_that_agrees_with_the_solver_and_fails_no_sample_raises_a_doubt() {
    let with = |opinions| result(Script { opinions, ..WRONG });
    assert_eq!(with(&[FIRST, ("second", true, false, None)]), "failed");
    assert_eq!(
        with(&[FIRST, ("second", true, false, None), ("third", false, true, None)]),
        "doubtful"
    );
    assert_eq!(with(&[FIRST, ("second", false, false, None)]), "failed");
    assert_eq!(with(&[FIRST, ("second", false, true, Some(Origin::User))]), "doubtful");
    assert_eq!(with(&[FIRST, ("second", false, true, Some(Origin::Official))]), "failed");
}

#[test]
fn a_second_build_is_asked_only_about_the_wrong_answer_of_a_single_source() {
    let flawed = Script { second_build_differs: true, ..WRONG };
    assert_eq!(result(Script { verdict: Verdict::Runtime, ..flawed.clone() }), "failed");
    assert_eq!(
        result(Script { opinions: &[FIRST, ("second", true, false, None)], ..flawed }),
        "failed"
    );
}

#[test]
fn a_saved_answer_is_in_doubt_if_a_reference_backs_the_solver_but_a_sample_never_is() {
    let case = |saved, opinions| {
        result(Script { saved: Some(saved), opinions, legality: Legality::Known, ..WRONG })
    };
    let backs_solver = &[("brute", false, true, None)][..];
    assert_eq!(case(Origin::User, backs_solver), "doubtful");
    assert_eq!(case(Origin::User, &[("brute", false, false, None)]), "failed");
    assert_eq!(case(Origin::Official, backs_solver), "failed");
    assert_eq!(
        case(Origin::Program, &[("source", true, false, Some(Origin::Official))]),
        "doubtful"
    );
}

#[test]
fn an_input_of_a_draft_counts_only_once_the_validator_accepts_it() {
    let with = |ruling| result(Script { ruling, legality: Legality::Drafted, ..WRONG });
    let rulings = [Validity::Legal, Validity::Unknown, refusal(Trust::Proven)];
    assert_eq!(rulings.map(with), ["failed", "doubtful", "dropped"]);
}

#[test]
fn an_input_of_ours_that_is_too_much_for_the_references_is_dropped() {
    let slow =
        Script { verdict: Verdict::Time, seconds_alone: 99, legality: Legality::Unknown, ..WRONG };
    assert_eq!(result(Script { pace: endless(), ..slow.clone() }), "dropped");
    let crowded = Script { has_many_large_tests: true, ..slow };
    assert_eq!(result(crowded.clone()), "failed");
    assert_eq!(result(Script { has_reference: false, ..crowded }), "dropped");
}

#[test]
fn a_failure_that_does_not_come_again_is_unsteady() {
    let mut trial = Trial {
        input: input(Legality::Users),
        reply: Reply::default(),
        attempt: attempt(Verdict::Wrong),
    };
    assert!(fails_every_time(&WRONG, &trial).unwrap() && !varies(&WRONG, &trial).unwrap());
    assert!(!fails_every_time(&Script { is_unsteady: true, ..WRONG }, &trial).unwrap());
    trial.attempt.output = temporary::file_with(b"another output").unwrap();
    assert!(varies(&WRONG, &trial).unwrap());
}
