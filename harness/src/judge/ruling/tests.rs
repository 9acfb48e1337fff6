//! The rules on evidence, as tables.

use std::time::Duration;

use super::*;
use crate::build::tool_error::{Cause, ToolError};
use crate::run::limits::Fault;
use crate::workspace::problem::Role;
use InputMaker::*;

fn word(ruling: OnInput) -> &'static str {
    match ruling {
        OnInput::Counts => "counts",
        OnInput::Dropped(_) => "dropped",
        OnInput::InDoubt(_) => "doubt",
    }
}

fn refusal(trust: Trust) -> Validity {
    Validity::Illegal { validator: "validator.cpp".into(), said: String::new(), trust }
}

fn all_fail(fault: Fault) -> ReferenceRun {
    let error = ToolError::new(Role::Reference, "correct.cpp".as_ref(), Cause::Failed(fault, None));
    ReferenceRun::AllFail(vec![error])
}

#[test]
fn who_made_the_input_and_what_the_validator_said() {
    let said =
        [Validity::Legal, Validity::Unknown, refusal(Trust::Unproven), refusal(Trust::Proven)];
    for (maker, expected) in [
        (OwnCase, ["counts", "counts", "dropped", "dropped"]),
        (OwnGenerator, ["counts", "counts", "doubt", "doubt"]),
        (Draft, ["counts", "doubt", "doubt", "dropped"]),
        (TestcaseAc, ["counts", "counts", "doubt", "dropped"]),
    ] {
        let found = said.each_ref().map(|validity| word(by_validator(maker, validity)));
        assert_eq!(found, expected, "{maker:?}");
    }
}

#[test]
fn who_made_the_input_and_how_the_references_did() {
    let slow = all_fail(Fault::Time { limit: Duration::ZERO, stack: None });
    let runs = [
        (ReferenceRun::InTime, Verdict::Time),
        (slow.clone(), Verdict::Time),
        (slow, Verdict::Runtime),
        (all_fail(Fault::Panic), Verdict::Runtime),
    ];
    for (maker, validity, expected) in [
        (OwnCase, Validity::Unknown, ["counts", "counts", "counts", "counts"]),
        (OwnGenerator, Validity::Unknown, ["counts", "doubt", "counts", "counts"]),
        (Draft, Validity::Legal, ["counts", "doubt", "counts", "counts"]),
        (TestcaseAc, Validity::Legal, ["counts", "doubt", "counts", "counts"]),
        (TestcaseAc, Validity::Unknown, ["counts", "doubt", "counts", "dropped"]),
        (Validator, Validity::Legal, ["counts", "dropped", "counts", "dropped"]),
    ] {
        let found = runs
            .each_ref()
            .map(|(run, verdict)| word(by_references(maker, &validity, run, *verdict)));
        assert_eq!(found, expected, "{maker:?} {validity:?}");
    }
}

/// `brute:solver` is a brute force that backs the solver. A `!` after it says that it fails a sample.
fn other_answer(text: &str) -> OtherAnswer {
    let (name, backs) = text.trim_end_matches('!').split_once(':').unwrap();
    OtherAnswer {
        by: name.into(),
        witness: match name {
            "brute" => Witness::BruteForce,
            "case" => Witness::SavedCase(Origin::User),
            "sample" => Witness::SavedCase(Origin::Official),
            _ => Witness::Accepted,
        },
        backs_answer: backs == "answer",
        backs_solver: backs == "solver",
        failed_sample: text.ends_with('!').then(|| "sample-1.in".into()),
    }
}

#[test]
fn who_backs_the_answer_and_who_backs_the_solver() {
    use Origin::{Program, User};
    for (maker, origin, others, expected) in [
        (TestcaseAc, Program, "a:answer", "rests on a"),
        (TestcaseAc, Program, "a:answer b:answer", "stands"),
        (TestcaseAc, Program, "a:answer b:neither", "rests on a"),
        (TestcaseAc, Program, "a:answer b:answer c:solver", "passes by c"),
        (TestcaseAc, Program, "a:answer b:solver!", "rests on a"),
        (TestcaseAc, Program, "a:answer b:neither brute:solver", "brute against a b"),
        (TestcaseAc, Program, "a:answer sample:solver", "passes by sample"),
        (OwnGenerator, Program, "a:solver brute:answer", "passes by a"),
        (OwnGenerator, Program, "brute:answer", "rests on brute"),
        (OwnCase, Program, "a:answer b:answer case:solver", "case against a b"),
        (OwnCase, Program, "a:answer b:solver case:solver", "passes by b"),
        (OwnCase, Program, "a:answer brute:solver case:solver", "case against a"),
        (Saved, User, "a:solver", "a against"),
        (Saved, User, "a:solver!", "stands"),
        (Saved, User, "a:answer", "stands"),
        (Saved, User, "brute:neither", "stands"),
        (Saved, Program, "a:answer b:solver", "b against a"),
        (Saved, Program, "a:answer!", "a fails a sample"),
        (Saved, Program, "a:answer! b:answer", "rests on b"),
        (Saved, Program, "", "stands"),
    ] {
        let list = Vec::from_iter(others.split_whitespace().map(other_answer));
        let found = match by_other_answers(maker, origin, &list) {
            OnAnswer::Stands => "stands".to_owned(),
            OnAnswer::RestsOn(only) => format!("rests on {}", only.display()),
            OnAnswer::SolverIsRight(backer) => format!("passes by {}", backer.display()),
            OnAnswer::InDoubt(Doubt::SourceFails { source, .. }) => {
                format!("{} fails a sample", source.display())
            }
            OnAnswer::InDoubt(Doubt::AgreesWithSolver { backer, against, .. }) => {
                let against: String =
                    against.iter().map(|it| format!(" {}", it.display())).collect();
                format!("{} against{against}", backer.display())
            }
            OnAnswer::InDoubt(_) => "another doubt".to_owned(),
        };
        assert_eq!(found, expected, "{maker:?} {origin:?} {others}");
    }
}
