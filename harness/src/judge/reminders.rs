//! Keeps a bug that `stress` found red, where the case's answer alone would not show it.

use std::path::Path;

use anyhow::Result;

use super::compare::{Comparison, compare};
use super::outcome::{Evidence, Outcome, Reason};
use super::verdict::Verdict;
use super::wraps::Wraps;
use crate::build::Profile;
use crate::run::Run;
use crate::run::limits::{Fault, Limits};
use crate::util::decode::NormalizedFile;
use crate::util::files;
use crate::workspace::cases::{Case, Reminder};
use crate::workspace::tools;

/// The failure, if a solver whose `run` passed on the decoded `input` still has the bug.
pub fn check(wraps: &Wraps, case: &Case, input: &Path, run: &Run) -> Result<Option<Outcome>> {
    for reminder in Reminder::ALL.into_iter().filter(|it| case.reminders.contains(it)) {
        let failure = match reminder {
            // A checker that the user has written since then has the last word.
            Reminder::Refused if tools::has_own_judge(wraps.comparer.problem) => None,
            Reminder::Refused => repeats(&reminder.beside(&case.input), input, &run.stdout)?,
            Reminder::Overflow if wraps.harmful(input)?.is_none() => None,
            Reminder::Overflow => panics(wraps, Profile::Checked, input)?,
            Reminder::Assertion => panics(wraps, Profile::Debug, input)?,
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
    Ok(is_same.then_some(Outcome { evidence, ..outcome }))
}

fn panics(wraps: &Wraps, profile: Profile, input: &Path) -> Result<Option<Outcome>> {
    let Some(program) = wraps.builder.try_build(wraps.solver, profile)? else { return Ok(None) };
    let limits = Limits::checked(&wraps.comparer.problem.settings);
    let (outcome, run) = wraps.comparer.attempt(&program, input, None, limits)?;
    Ok((run.fault == Some(Fault::Panic)).then_some(outcome))
}
