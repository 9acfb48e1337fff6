//! After the first failure, looks for one that makes a better case.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};

use super::{Failure, Search, Stop, Take};
use crate::helpers::Programs;
use crate::judge::verdict::Verdict;
use crate::stress::blame::{self, Tester};
use crate::stress::inputs::{Legality, Stage};
use crate::util::language::tr;
use crate::util::text::display_path;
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
        Some(Stop::Failed(large)) if large.trial.input.legality != Legality::Unknown => large,
        _ => first,
    })
}

fn smaller(search: &mut Search, tester: &Tester, first: Failure) -> Result<Failure> {
    let later = more_failures(search);
    if search.stats.compared == 0 {
        check_for_a_broken_reference(tester.programs, &later)?;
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
    let start = Instant::now();
    let mut failures = Vec::new();
    let mut runs = 0;
    let sources = (0..search.sources.len()).cycle().take(MORE_RUNS * search.sources.len());
    for source in sources.take_while(|_| start.elapsed() < MORE_TIME) {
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
            (start.elapsed() < MORE_TIME)
                .then(|| batch.try_one(search.machine, &*search.sources[source], index))
        });
        for (run, result) in (batch.first_run..).zip(results) {
            if let Some(Ok(Some(ran))) = result
                && let Some(Stop::Failed(failure)) = search.record(ran, Stage::Small, run)
            {
                failures.push(failure);
            }
        }
    }
    failures
}

/// Fails if the only reference is unproven, and gave one answer to all these inputs.
fn check_for_a_broken_reference(programs: &Programs, failures: &[Failure]) -> Result<()> {
    let Some(reference) = programs.first_reference()? else { return Ok(()) };
    let mut inputs = HashSet::new();
    let mut answers = HashSet::new();
    for Failure { trial, .. } in failures {
        let is_wrong = trial.attempt.outcome.verdict == Verdict::Wrong;
        let Some(answer) = trial.answer.as_ref().filter(|_| is_wrong) else { return Ok(()) };
        inputs.insert(files::digest(&trial.input.file.path)?);
        answers.insert(files::digest(&answer.path)?);
    }
    let is_constant = failures.len() >= 7 && answers.len() == 1 && inputs.len() > 1;
    if is_constant && programs.is_unproven(reference) {
        bail!(tr!(
            "the reference {path} prints the same for every input and never agrees with the solver; add a sample to show which is right, or give --against FILE",
            "정답 코드 {path} 파일이 모든 입력에 같은 답을 내고, 풀이와 한 번도 일치하지 않습니다. 예제를 추가하거나 --against FILE을 지정하세요",
            path = display_path(&reference.program.source)
        ));
    }
    Ok(())
}
