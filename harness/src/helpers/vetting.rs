//! Tries a reference on cases whose answers are known, before we trust it.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::helper::Owner;
use super::labels::Labels;
use super::reference::{Answer, Reference};
use crate::judge::Judge;
use crate::judge::outcome::Outcome;
use crate::judge::verdict::Verdict;
use crate::report::reason;
use crate::run::limits::Limits;
use crate::run::sys::interrupt;
use crate::util::decode::NormalizedFile;
use crate::util::language::tr;
use crate::util::text::display_path;
use crate::workspace::cases::Origin;
use crate::workspace::problem::Role;

/// For each reference. The smallest cases come first.
const PATIENCE: Duration = Duration::from_secs(3);

/// The files of an input and of its right answer.
pub struct KnownCase {
    pub input: PathBuf,
    pub answer: PathBuf,
    pub origin: Origin,
}

/// How a reference failed a known case.
pub struct Contradiction {
    pub by: Origin,
    pub text: String,
}

/// A reference must pass the cases that are legal.
pub fn vet_reference(
    reference: &mut Reference,
    judge: &Judge,
    all_known: &[KnownCase],
    is_illegal: &dyn Fn(&Path) -> Result<bool>,
) -> Result<Option<Contradiction>> {
    let start = Instant::now();
    let is_brute = reference.owner == Owner::User;
    for known in all_known.iter().take_while(|_| start.elapsed() < PATIENCE) {
        let input = NormalizedFile::lenient(&known.input)?;
        let limits = reference.usual_limits(Limits::tool(&judge.settings));
        let outcome = match reference.ask(&input.path, limits)? {
            // A brute force may give up on a case that is too large for it.
            Answer::Failed(error) if error.is_timeout() => break,
            Answer::Failed(_) if is_brute => continue,
            Answer::Silent => continue,
            Answer::Failed(error) => Outcome::error(error.into()),
            Answer::Given(run) => match judge.assess(&input.path, Some(&known.answer), &run) {
                Ok(outcome) => outcome,
                // A checker that is broken says nothing against a reference.
                Err(_) => continue,
            },
        };
        interrupt::check()?;
        if matches!(outcome.verdict, Verdict::Accepted | Verdict::Unchecked) {
            reference.cases_passed += usize::from(outcome.verdict == Verdict::Accepted);
        } else if !is_illegal(&input.path)? {
            let text = fails_case(reference.role(), &reference.program.source, known, outcome);
            return Ok(Some(Contradiction { by: known.origin, text }));
        }
    }
    Ok(None)
}

fn fails_case(role: Role, program: &Path, known: &KnownCase, outcome: Outcome) -> String {
    tr!(
        "the {role} {path} is not trusted, because it fails {case}; one of the two is wrong\n{shown}",
        "{role} {path} 파일이 {case} 케이스를 통과하지 못해 쓰지 않습니다. 둘 중 하나가 틀렸습니다\n{shown}",
        shown = Labels { answer: Some(&known.answer), output: program }.plain(&outcome),
        role = reason::role(role),
        path = display_path(program),
        case = display_path(&known.input)
    )
}
