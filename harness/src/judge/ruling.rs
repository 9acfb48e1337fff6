//! The rules on evidence. A solver fails only if nothing speaks against the input or the answer.
//!
//! [`rule`] asks the other programs, and the three `by_…` functions decide. Those run no program,
//! so `ruling/tests.rs` tests them as tables. `docs/verdicts.md` has the same rules for users.

#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::doubt::Doubt;
use super::outcome::{Outcome, Reason};
use super::overflows::Overflows;
use super::status::Status;
use super::test_case::{Expected, InputMaker, TestCase};
use super::verdict::Verdict;
use super::witnesses::{Judge, OtherAnswer, ReferenceRun, SecondBuild, Trust, Validity, Witness};
use crate::util::files;
use crate::workspace::cases::{FOUND, Origin};

pub(super) enum OnInput {
    Counts,
    /// BOJ's tests have no such input. With the validator's refusal, if the user should hear of it.
    Dropped(Option<Doubt>),
    InDoubt(Doubt),
}

enum OnAnswer {
    Stands,
    /// This program or sample says what the solver says, and BOJ accepts that.
    SolverIsRight(PathBuf),
    InDoubt(Doubt),
    /// Only this program gives the answer, so its second build decides.
    RestsOn(PathBuf),
}

/// Gives the verdict, from what the comparison of `output` has `found`.
/// No other program is asked about an output that passed.
pub(super) fn rule(
    overflows: &Overflows,
    test: &TestCase,
    references: &ReferenceRun,
    found: Outcome,
    output: &Path,
) -> Result<Outcome> {
    if found.verdict.status() == Status::Success {
        return Ok(found);
    }
    match on_input(overflows.judge, test, references, found.verdict)? {
        OnInput::Counts => {}
        OnInput::Dropped(refusal) => return Ok(Outcome::dropped(refusal.map(|it| it.cause(test)))),
        OnInput::InDoubt(doubt) => return Ok(doubt.attach(found, test)),
    }
    let differs = matches!(found.verdict, Verdict::Wrong | Verdict::Presentation | Verdict::Doubt);
    let (Some(answer), true) = (test.answer, differs) else { return Ok(found) };
    let mut ruling = OnAnswer::Stands;
    if answer.origin != Origin::Official {
        let others = overflows.judge.other_answers(test.input, answer, output)?;
        ruling = by_other_answers(test.maker, answer.origin, &others);
    }
    let doubt = match (ruling, &found.reason) {
        (OnAnswer::SolverIsRight(backer), _) => {
            let reason = Reason::AgreesWithAnother { backer, differing: answer.source.to_owned() };
            return Ok(Outcome { verdict: Verdict::Accepted, reason, evidence: None, ..found });
        }
        (_, Reason::RefusesAnswer { checker, .. }) => Some(Doubt::CheckerRefuses(checker.clone())),
        (_, Reason::NoChecker(_)) => Some(Doubt::NoChecker),
        (OnAnswer::InDoubt(doubt), _) => Some(doubt),
        (OnAnswer::RestsOn(reference), _) => second_build(overflows, test, answer, reference)?,
        (OnAnswer::Stands, _) => None,
    };
    Ok(match doubt {
        Some(doubt) => doubt.attach(found, test),
        None => found,
    })
}

pub(super) fn on_input(
    judge: &dyn Judge,
    test: &TestCase,
    references: &ReferenceRun,
    verdict: Verdict,
) -> Result<OnInput> {
    let is_sample = test.answer.is_some_and(|answer| answer.origin == Origin::Official);
    if test.maker == InputMaker::Saved || is_sample {
        return Ok(OnInput::Counts);
    }
    let validity = match test.maker {
        InputMaker::Validator => Validity::Legal,
        _ => judge.validate(test.input)?,
    };
    let ruling = by_validator(test.maker, &validity);
    if !matches!(ruling, OnInput::Counts) {
        return Ok(ruling);
    }
    // If a solution that BOJ accepted cannot read the input, BOJ's tests have no such input.
    if let Some(answer) = test.answer
        && test.maker != InputMaker::OwnGenerator
        && judge.is_misread(test.input, answer)?
    {
        return Ok(OnInput::Dropped(None));
    }
    Ok(by_references(test.maker, &validity, references, verdict))
}

fn by_validator(maker: InputMaker, validity: &Validity) -> OnInput {
    use InputMaker::{Draft, OwnCase, TestcaseAc};
    match (maker, validity.clone()) {
        (OwnCase, Validity::Illegal { .. }) => OnInput::Dropped(None),
        (TestcaseAc | Draft, Validity::Illegal { validator, said, trust: Trust::Proven }) => {
            OnInput::Dropped(Some(Doubt::Refused { validator, said }))
        }
        (_, Validity::Illegal { validator, said, .. }) => {
            OnInput::InDoubt(Doubt::Refused { validator, said })
        }
        (Draft, Validity::Unknown) => OnInput::InDoubt(Doubt::Draft),
        (_, Validity::Legal | Validity::Unknown) => OnInput::Counts,
    }
}

/// BOJ's tests hold no input that its accepted solutions cannot finish.
fn by_references(
    maker: InputMaker,
    validity: &Validity,
    references: &ReferenceRun,
    verdict: Verdict,
) -> OnInput {
    let ReferenceRun::AllFail(errors) = references else { return OnInput::Counts };
    let are_too_slow = errors.iter().any(|error| error.is_timeout());
    // A slow reference excuses only a slow solver.
    if are_too_slow && verdict != Verdict::Time {
        return OnInput::Counts;
    }
    match maker {
        InputMaker::Saved | InputMaker::OwnCase => OnInput::Counts,
        InputMaker::Validator => OnInput::Dropped(None),
        _ if are_too_slow => OnInput::InDoubt(Doubt::ReferencesTooSlow(errors.clone())),
        InputMaker::TestcaseAc if *validity != Validity::Legal => OnInput::Dropped(None),
        InputMaker::TestcaseAc | InputMaker::OwnGenerator | InputMaker::Draft => OnInput::Counts,
    }
}

/// For an answer that is not official. A program that fails a sample backs nobody.
fn by_other_answers(maker: InputMaker, origin: Origin, others: &[OtherAnswer]) -> OnAnswer {
    let trusted = || others.iter().filter(|other| other.failed_sample.is_none());
    let for_solver = Vec::from_iter(trusted().filter(|other| other.backs_solver));
    let for_answer = Vec::from_iter(trusted().filter(|other| other.backs_answer));
    let is_accepted_by_boj = |other: &&&OtherAnswer| {
        matches!(other.witness, Witness::Accepted | Witness::SavedCase(Origin::Official))
    };
    // A saved case must pass with no clone too, so a reference cannot overrule it.
    if maker != InputMaker::Saved
        && let Some(backer) = for_solver.iter().find(is_accepted_by_boj)
    {
        return OnAnswer::SolverIsRight(backer.by.clone());
    }
    if let Some(backer) = for_solver.last() {
        let against = trusted().filter(|other| !other.backs_solver);
        return OnAnswer::InDoubt(Doubt::AgreesWithSolver {
            backer: backer.by.clone(),
            is_case: matches!(backer.witness, Witness::SavedCase(_)),
            against: against.map(|other| other.by.clone()).collect(),
        });
    }
    if origin == Origin::User {
        return OnAnswer::Stands;
    }
    // A program made the answer, so it is only as good as the programs that give it.
    match (&for_answer[..], others.iter().find(|other| other.backs_answer)) {
        ([only], _) => OnAnswer::RestsOn(only.by.clone()),
        ([], Some(OtherAnswer { by, failed_sample: Some(sample), .. })) => {
            OnAnswer::InDoubt(Doubt::SourceFails { source: by.clone(), sample: sample.clone() })
        }
        _ => OnAnswer::Stands,
    }
}

fn second_build(
    overflows: &Overflows,
    test: &TestCase,
    answer: Expected,
    reference: PathBuf,
) -> Result<Option<Doubt>> {
    // Before `stress` saved this case, it has seen inputs that show the overflow to be harmless.
    let was_ruled_on =
        test.maker == InputMaker::Saved && files::name(test.source).starts_with(FOUND);
    Ok(match overflows.judge.second_build(&reference, test.input, answer.file)? {
        SecondBuild::SameAnswer => None,
        SecondBuild::OtherAnswer => Some(Doubt::Unsteady(reference)),
        SecondBuild::Stops { error, checked, usual } => {
            if was_ruled_on || overflows.is_harmless_in_reference(&checked, &usual)? {
                None
            } else {
                Some(Doubt::Overflows(error))
            }
        }
    })
}
