//! Keeps a bug that `stress` found red, where the case's answer alone would not show it.

use std::path::Path;

use anyhow::Result;

use super::compare::{Comparison, compare};
use super::outcome::{Evidence, Outcome, Reason};
use super::overflows::Overflows;
use super::verdict::Verdict;
use crate::build::Profile;
use crate::run::Run;
use crate::run::limits::{Fault, Limits};
use crate::util::decode::NormalizedFile;
use crate::util::files;
use crate::workspace::cases::{Case, ExtraCheck};
use crate::workspace::tools;

/// The failure, if a solver whose `run` passed on the decoded `input` still has the bug.
pub fn check(
    overflows: &Overflows,
    case: &Case,
    input: &Path,
    run: &Run,
) -> Result<Option<Outcome>> {
    for extra_check in ExtraCheck::ALL.into_iter().filter(|it| case.extra_checks.contains(it)) {
        let failure = match extra_check {
            // A checker that the user has written since then has the last word.
            ExtraCheck::Refused
                if tools::has_checker_or_interactor(overflows.comparer().problem) =>
            {
                None
            }
            ExtraCheck::Refused => repeats(&extra_check.beside(&case.input), input, &run.stdout)?,
            ExtraCheck::Overflow if overflows.harmful(input)?.is_none() => None,
            ExtraCheck::Overflow => panics(overflows, Profile::Checked, input)?,
            ExtraCheck::Assertion => panics(overflows, Profile::Debug, input)?,
        };
        if let Some(failure) = failure {
            return Ok(Some(Outcome { usage: run.usage, ..failure }));
        }
    }
    Ok(None)
}

fn repeats(refused: &Path, input: &Path, output: &Path) -> Result<Option<Outcome>> {
    let decoded = NormalizedFile::lenient(refused)?;
    let comparison =
        compare(&mut files::stream(&decoded.path)?, &mut files::stream(output)?, None)?;
    let evidence = Some(Evidence::of_files(input, None, output, None)?);
    let outcome = Outcome::new(Verdict::Wrong, Reason::RefusedBefore(refused.to_owned()));
    let is_same = matches!(comparison, Comparison::Same | Comparison::FewerBlanks);
    Ok(if is_same { Some(Outcome { evidence, ..outcome }) } else { None })
}

fn panics(overflows: &Overflows, profile: Profile, input: &Path) -> Result<Option<Outcome>> {
    let Some(program) = overflows.builder.try_build(overflows.solver, profile)? else {
        return Ok(None);
    };
    let limits = Limits::checked(&overflows.comparer().problem.settings);
    let (outcome, run) = overflows.comparer().attempt(&program, input, None, limits)?;
    Ok(if run.fault == Some(Fault::Panic) { Some(outcome) } else { None })
}
