//! Tries a checker or a reference on cases whose answers are known, before we trust it.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::helper::Owner;
use super::labels::Labels;
use super::reference::{Answer, Reference};
use crate::judge::Judge;
use crate::judge::checker::Checker;
use crate::judge::outcome::Outcome;
use crate::judge::verdict::Verdict;
use crate::report::reason;
use crate::run::limits::Limits;
use crate::run::sys::interrupt;
use crate::util::decode::NormalizedFile;
use crate::util::language::tr;
use crate::util::temporary;
use crate::util::text::display_path;
use crate::workspace::problem::Role;

/// For each reference. The smallest cases come first.
const PATIENCE: Duration = Duration::from_secs(3);

/// The files of an input and of its right answer.
pub struct KnownCase {
    pub input: PathBuf,
    pub answer: PathBuf,
    /// Whether a reference made the answer. Then the case cannot show that reference to be right.
    pub is_unofficial: bool,
}

/// A checker must accept a right answer. The text says how it did not.
pub fn vet_checker(checker: &Checker, known: &KnownCase) -> Result<Option<String>> {
    let input = NormalizedFile::lenient(&known.input)?;
    let outcome = match checker.check(&input.path, Some(&known.answer), &known.answer) {
        Ok((Verdict::Accepted, _)) => return Ok(None),
        Ok((verdict, reason)) => Outcome::without_run(verdict, reason),
        Err(error) => Outcome::error(error),
    };
    interrupt::check()?;
    Ok(Some(fails_case(Role::Checker, &checker.program.source, known, outcome)))
}

/// Whether the checker takes this text for the output.
pub fn accepts(checker: &Checker, input: &Path, answer: &Path, output: &str) -> Result<bool> {
    let input = NormalizedFile::lenient(input)?;
    let result =
        checker.check(&input.path, Some(answer), &temporary::file_with(output.as_bytes())?);
    Ok(matches!(result, Ok((Verdict::Accepted, _))))
}

/// A reference must pass the cases that are legal. The text says how it did not.
pub fn vet_reference(
    reference: &mut Reference,
    judge: &Judge,
    all_known: &[KnownCase],
    is_illegal: &dyn Fn(&Path) -> Result<bool>,
) -> Result<Option<String>> {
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
            Answer::Given(run) => {
                judge.assess(&input.path, Some(&known.answer), &run).unwrap_or_else(Outcome::error)
            }
        };
        interrupt::check()?;
        if matches!(outcome.verdict, Verdict::Accepted | Verdict::Unchecked) {
            reference.cases_passed +=
                usize::from(outcome.verdict == Verdict::Accepted && !known.is_unofficial);
        } else if !is_illegal(&input.path)? {
            return Ok(Some(fails_case(
                reference.role(),
                &reference.program.source,
                known,
                outcome,
            )));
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

pub fn lax_checker(checker: &Checker) -> String {
    tr!(
        "the checker {path} accepts an empty output, so a pass means little",
        "체커 {path} 파일이 빈 출력도 정답으로 판정하므로 결과를 믿기 어렵습니다",
        path = display_path(&checker.program.source)
    )
}
