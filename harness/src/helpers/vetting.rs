//! Tries a reference on cases whose answers are known, before we trust it.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;

use super::helper::Owner;
use super::reference::{Answer, Contradiction, Reference};
use crate::judge::{Judge, Outcome, Trust, Validity, Verdict};
use crate::report::{evidence, reason};
use crate::run::limits::Limits;
use crate::util::decode::NormalizedFile;
use crate::util::language::tr;
use crate::util::text::display_path;
use crate::workspace::cases::Origin;
use crate::workspace::problem::Role;

/// For each reference. The smallest cases come first.
const MOST_CASES: usize = 32;
/// After a run with this much CPU time, no larger case is tried.
const SLOW: Duration = Duration::from_secs(1);

/// The files of an input and of its right answer.
pub struct KnownCase {
    pub input: PathBuf,
    pub answer: PathBuf,
    pub origin: Origin,
}

/// A reference must pass the cases that are legal. A sample that it fails counts before any other case.
pub fn vet_reference(
    reference: &mut Reference,
    judge: &dyn Judge,
    all_known: &[KnownCase],
) -> Result<()> {
    let comparer = judge.comparer();
    for known in all_known.iter().take(MOST_CASES) {
        let is_official = known.origin == Origin::Official;
        let input = NormalizedFile::lenient(&known.input)?;
        let limits = reference.usual_limits(Limits::tool(&comparer.problem.settings));
        let (outcome, was_slow) = match reference.ask(&input.path, limits)? {
            // A brute force may give up on a case that is too large for it.
            Answer::Failed(error) if error.is_timeout() => break,
            Answer::Failed(error) if is_official && reference.owner != Owner::User => {
                (Outcome { verdict: Verdict::Runtime, ..Outcome::error(error.into()) }, false)
            }
            // The user's own case may be in a form that only their solver reads.
            Answer::Failed(_) | Answer::Silent => continue,
            Answer::Given(run) => {
                (comparer.assess(&input.path, Some(&known.answer), &run)?, run.usage.time() > SLOW)
            }
        };
        reference.cases_passed += usize::from(outcome.verdict == Verdict::Accepted);
        if outcome.verdict.is_failure()
            && (is_official || reference.fails.is_none())
            && !matches!(
                judge.validate(&input.path)?,
                Validity::Illegal { trust: Trust::Proven, .. }
            )
        {
            let text =
                fails_case(reference.owner.role(), &reference.program.source, known, outcome);
            reference.fails =
                Some(Contradiction { case: known.input.clone(), origin: known.origin, text });
        }
        if was_slow || reference.fails.as_ref().is_some_and(|it| it.origin == Origin::Official) {
            break;
        }
    }
    Ok(())
}

fn fails_case(role: Role, program: &Path, known: &KnownCase, outcome: Outcome) -> String {
    let shown = evidence::describe_named(&outcome, Some(&known.answer), program);
    tr!(
        "the {role} {path} is not trusted, because it fails {case}; one of the two is wrong\n{shown}",
        "{role} {path} 파일이 {case} 케이스를 통과하지 못해 쓰지 않습니다. 둘 중 하나가 틀렸습니다\n{shown}",
        shown = anstream::adapter::strip_str(&shown),
        role = reason::role(role),
        path = display_path(program),
        case = display_path(&known.input)
    )
}
