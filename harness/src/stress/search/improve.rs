//! After the first failure, looks for one that makes a better case.

use std::collections::HashSet;
use std::time::Duration;

use anyhow::Result;

use super::{Failure, Search, Take};
use crate::helpers::Programs;
use crate::judge::{Doubt, Legality, Outcome, Reason, Verdict};
use crate::stress::blame::{self, Runner, Tester, Trial};
use crate::stress::inputs::Stage;
use crate::util::{files, pool};

/// After a failure, this many more runs look for a smaller one, for this long at most.
const MORE_RUNS: usize = 100;
const MORE_TIME: Duration = Duration::from_secs(3);

/// Why another failure may make a better case.
enum Weakness {
    /// The input grew until it exceeded a limit. It exceeds it only just, and would be a flaky case.
    NearTheLimit,
    /// It fails only by chance, and would let `test` pass by chance.
    Unsteady,
    MayBeLarge,
}

pub fn improve(search: &mut Search, tester: &Tester, first: Failure) -> Result<Failure> {
    match weakness(tester, &first)? {
        None => Ok(first),
        Some(Weakness::NearTheLimit) => larger(search, first),
        Some(Weakness::Unsteady) => steadier(search, tester, first),
        Some(Weakness::MayBeLarge) => smaller(search, tester, first),
    }
}

fn weakness(tester: &Tester, Failure { stage, trial, .. }: &Failure) -> Result<Option<Weakness>> {
    let verdict = trial.attempt.outcome.verdict;
    let is_over_a_limit = matches!(verdict, Verdict::Time | Verdict::Memory);
    let has_grown = *stage == Stage::Small && trial.input.bytes > 8 << 10;
    // A short list of choices shrinks well from wherever it starts.
    let is_short = (1..=50).contains(&trial.input.choices().len());
    Ok(if is_over_a_limit && has_grown {
        Some(Weakness::NearTheLimit)
    } else if *stage == Stage::Cases || verdict == Verdict::Time {
        None
    } else if blame::varies(tester, trial)? && !blame::fails_every_time(tester, trial)? {
        Some(Weakness::Unsteady)
    } else if is_short {
        None
    } else {
        Some(Weakness::MayBeLarge)
    })
}

fn larger(search: &mut Search, first: Failure) -> Result<Failure> {
    Ok(match search.run_all(Stage::Largest, Take::Required)? {
        Some(large) if large.trial.input.legality != Legality::Unknown => large,
        _ => first,
    })
}

fn smaller(search: &mut Search, tester: &Tester, mut first: Failure) -> Result<Failure> {
    let later = more_failures(search);
    if search.stats.compared == 0 && has_constant_reference(tester.programs, &later)? {
        let Trial { input, reply, attempt } = &mut *first.trial;
        let found =
            std::mem::replace(&mut attempt.outcome, Outcome::new(Verdict::Doubt, Reason::None));
        attempt.outcome = Doubt::Constant.cast_on(found, &reply.question(tester.id(), input));
        return Ok(first);
    }
    // BOJ's tests are more likely to hold an input that we did not make ourselves.
    let rank = |failure: &Failure| {
        (failure.trial.input.legality == Legality::Unknown, failure.trial.input.bytes)
    };
    Ok(later
        .into_iter()
        .fold(first, |best, next| if rank(&next) < rank(&best) { next } else { best }))
}

fn steadier(search: &mut Search, tester: &Tester, first: Failure) -> Result<Failure> {
    let mut later = more_failures(search);
    later.sort_by_key(|failure| failure.trial.input.bytes);
    for failure in later {
        if blame::fails_every_time(tester, &failure.trial)? {
            return Ok(failure);
        }
    }
    Ok(first)
}

/// The failures in the next small runs. Errors only cost their run, since one failure is sure.
fn more_failures(search: &mut Search) -> Vec<Failure> {
    let machine = search.machine;
    let start = machine.now();
    let has_time = || machine.now() - start < MORE_TIME;
    let mut failures = Vec::new();
    let mut runs = 0;
    let sources = (0..search.sources.len()).cycle().take(MORE_RUNS * search.sources.len());
    for source in sources.take_while(|_| has_time()) {
        // A source that has not begun may need a long build.
        let has_begun = search.given.iter().any(|given| given[source] > 0);
        if runs >= MORE_RUNS || !has_begun {
            continue;
        }
        let Ok(Some(batch)) = search.next_batch(source, Stage::Small, Take::Extra) else {
            continue;
        };
        runs += batch.count;
        search.given[Stage::Small as usize][source] += batch.count;
        let results = pool::map(&Vec::from_iter(0..batch.count), search.machine.jobs(), |&index| {
            has_time().then(|| batch.try_one(search.machine, &*search.sources[source], index))
        });
        for (run, result) in (batch.first_run..).zip(results) {
            if let Some(Ok(Some(ran))) = result
                && let Some(failure) = search.record(ran, Stage::Small, run)
            {
                failures.push(failure);
            }
        }
    }
    failures
}

/// Whether the only reference is unproven, and gave one answer to all these inputs.
fn has_constant_reference(programs: &Programs, failures: &[Failure]) -> Result<bool> {
    let Some(reference) = programs.first_reference()? else { return Ok(false) };
    let mut inputs = HashSet::new();
    let mut answers = HashSet::new();
    for Failure { trial, .. } in failures {
        let is_wrong = trial.attempt.outcome.verdict == Verdict::Wrong;
        let Some(answer) = trial.reply.answer.as_ref().filter(|_| is_wrong) else {
            return Ok(false);
        };
        inputs.insert(files::digest(&trial.input.file.path)?);
        answers.insert(files::digest(&answer.path)?);
    }
    let is_constant = failures.len() >= 7 && answers.len() == 1 && inputs.len() > 1;
    Ok(is_constant && programs.is_unproven(reference))
}
