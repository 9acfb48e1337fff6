//! The rules on evidence. A solver fails only if nothing speaks against the input or the answer.
//!
//! Otherwise the case is in doubt, which is never green. `docs/verdicts.md` has the table.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::comparer::Comparer;
use super::doubt::Doubt;
use super::outcome::{Outcome, Reason};
use super::question::{Expected, Legality, Question};
use super::status::Status;
use super::verdict::Verdict;
use crate::workspace::cases::Origin;

/// One problem's ways to compare, and its sources of answers. `helpers` has the real one.
pub trait Judge: Sync {
    fn comparer(&self) -> &Comparer<'_>;
    fn validate(&self, input: &Path) -> Result<Validity>;
    /// Whether the input has an empty first line, which the accepted reference skips like a blank.
    fn is_misread(&self, input: &Path, answer: Expected) -> Result<bool>;
    /// What each source of answers says about this answer and this output.
    fn opinions(&self, input: &Path, answer: Expected, output: &Path) -> Result<Vec<Opinion>>;
    /// Builds this reference in another way, and says what speaks against its answer then.
    fn second_build(&self, reference: &Path, input: &Path, answer: &Path) -> Result<Option<Doubt>>;
}

/// What the validator says.
#[derive(Clone, Debug, PartialEq)]
pub enum Validity {
    Legal,
    Illegal {
        validator: PathBuf,
        said: String,
        trust: Trust,
    },
    /// There is no validator, or it was set aside.
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Trust {
    /// It has accepted an input that is known to be legal.
    Proven,
    Unproven,
}

/// Another answer to the same input.
pub struct Opinion {
    pub by: PathBuf,
    pub backs_answer: bool,
    pub backs_solver: bool,
    /// A case that this source gets wrong, and where that case comes from.
    pub fails: Option<(PathBuf, Origin)>,
}

enum Objection {
    /// BOJ's tests have no such input. With the validator's refusal, if the user should hear of it.
    Illegal(Option<Doubt>),
    Doubt(Doubt),
}

/// Gives the verdict, from what the comparison of this output found. A pass waits for nothing.
pub fn rule(
    judge: &dyn Judge,
    question: &Question,
    found: Outcome,
    output: &Path,
) -> Result<Outcome> {
    if found.verdict.status() == Status::Success {
        return Ok(found);
    }
    let doubt = match against_the_input(judge, question)? {
        Some(Objection::Illegal(refusal)) => {
            let said = refusal.map(|refusal| refusal.cause(question));
            return Ok(Outcome::new(Verdict::Unchecked, Reason::IllegalInput(said)));
        }
        Some(Objection::Doubt(doubt)) => Some(doubt),
        None => against_the_answer(judge, question, &found, output)?,
    };
    Ok(match doubt {
        Some(doubt) => doubt.cast_on(found, question),
        None => found,
    })
}

fn against_the_input(judge: &dyn Judge, question: &Question) -> Result<Option<Objection>> {
    use Legality::{Claimed, Drafted, Known, Unknown, Users};
    let Question { input, legality, answer, .. } = *question;
    if legality == Known {
        return Ok(None);
    }
    let validity = judge.validate(input)?;
    let is_vouched_for = legality == Users || legality != Unknown && validity == Validity::Legal;
    match (validity, legality) {
        // Nobody has claimed that an input of ours is legal, so a refusal is no news.
        (Validity::Illegal { .. }, Unknown) => return Ok(Some(Objection::Illegal(None))),
        (Validity::Illegal { validator, said, trust }, _) => {
            let refusal = Doubt::Refused { validator, said };
            return Ok(Some(match (trust, legality) {
                (Trust::Proven, Claimed | Drafted) => Objection::Illegal(Some(refusal)),
                _ => Objection::Doubt(refusal),
            }));
        }
        (Validity::Unknown, Unknown) => return Ok(Some(Objection::Doubt(Doubt::Unvalidated))),
        (Validity::Unknown, Drafted) => return Ok(Some(Objection::Doubt(Doubt::Draft))),
        _ => {}
    }
    // If a solution that BOJ accepted cannot read it or finish it, BOJ's tests have no such input.
    if let Some(answer) = answer.filter(|_| legality != Users)
        && judge.is_misread(input, answer)?
    {
        return Ok(Some(Objection::Illegal(None)));
    }
    Ok(match question.reference_failure {
        Some(_) if legality == Unknown => Some(Objection::Illegal(None)),
        Some(failure) if failure.is_timeout() || !is_vouched_for => {
            Some(Objection::Doubt(Doubt::ReferenceFails(failure.clone())))
        }
        _ => None,
    })
}

fn against_the_answer(
    judge: &dyn Judge,
    question: &Question,
    found: &Outcome,
    output: &Path,
) -> Result<Option<Doubt>> {
    let Some(answer) = question.answer else { return Ok(None) };
    if matches!(found.reason, Reason::RefusesAnswer(_)) {
        return Ok(Some(Doubt::CheckerRefuses));
    }
    let differs = matches!(found.verdict, Verdict::Wrong | Verdict::Presentation);
    if !differs || answer.origin == Origin::Official {
        return Ok(None);
    }
    let opinions = judge.opinions(question.input, answer, output)?;
    // A source that fails a sample clears nobody. Nor does one that agrees with neither.
    let fails_a_sample = |it: &Opinion| matches!(it.fails, Some((_, Origin::Official)));
    if let Some(backer) = opinions.iter().find(|it| it.backs_solver && !fails_a_sample(it)) {
        return Ok(Some(Doubt::AgreesWithSolver(backer.by.clone())));
    }
    if answer.origin == Origin::User {
        return Ok(None);
    }
    // A program made the answer, so it is only as good as the programs that give it.
    let (trusted, wrong): (Vec<_>, Vec<_>) =
        opinions.into_iter().filter(|it| it.backs_answer).partition(|it| it.fails.is_none());
    match (&trusted[..], wrong.into_iter().next()) {
        ([], Some(Opinion { by, fails: Some((case, _)), .. })) => {
            Ok(Some(Doubt::SourceFails { source: by, case }))
        }
        ([only], _) => judge.second_build(&only.by, question.input, answer.file),
        _ => Ok(None),
    }
}
