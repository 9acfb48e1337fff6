//! After the first failure, looks for one that makes a better case.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::steady;
use super::trial::{IfUnchecked, Trial, Trials};
use crate::judge::{InputMaker, Verdict};
use crate::test_set::{Input, Kind, Recipe, Stage};
use crate::util::pool;
use crate::workspace::kit;

/// So many more inputs are made from the same generator, unless that takes longer than this.
const MORE_INPUTS: usize = 100;
const MORE_TIME: Duration = Duration::from_secs(1);

/// The first failure is sure, so an error here only ends the search for a better one.
pub fn improve(trials: &Trials, first: Trial) -> Trial {
    better(trials, &first).ok().flatten().unwrap_or(first)
}

fn better(trials: &Trials, first: &Trial) -> Result<Option<Trial>> {
    let input = &first.test.input;
    let Some(recipe @ Recipe { stage: Stage::Small, .. }) = input.recipe else { return Ok(None) };
    let kind = trials.maker.sources[recipe.source].kind();
    let verdict = first.attempt.outcome.verdict();
    if matches!(verdict, Verdict::Time | Verdict::Memory) {
        // The input grew until it exceeded a limit. It exceeds it only just, and would be a flaky case.
        let has_grown = kind == Kind::OwnGenerator && input.bytes > 8 << 10;
        return if has_grown { larger(trials, first, recipe) } else { Ok(None) };
    }
    if kind == Kind::OneSmall {
        return Ok(None);
    }
    // A failure that comes only by chance would let `test` pass by chance.
    if steady::varies(trials, first)? && !steady::fails_every_time(trials, first)? {
        let is_steady = |trial: &Trial| steady::fails_every_time(trials, trial);
        return first_failure(trials, first, siblings(trials, recipe), is_steady);
    }
    // The user's generator and the validator can make smaller inputs directly.
    if input.maker != InputMaker::TestcaseAc {
        return Ok(None);
    }
    let mut smaller = siblings(trials, recipe);
    smaller.retain(|sibling| sibling.bytes < input.bytes);
    first_failure(trials, first, smaller, |_| Ok(true))
}

/// The next inputs of the same source, the smallest first.
fn siblings(trials: &Trials, recipe: Recipe) -> Vec<Input> {
    let start = Instant::now();
    let numbers = Vec::from_iter(recipe.number + 1..=recipe.number + MORE_INPUTS);
    let make = |&number: &usize| trials.maker.input(Recipe { number, ..recipe }).ok().flatten();
    let mut inputs: Vec<Input> = pool::with_results(&numbers, trials.jobs, make, |inputs| {
        inputs.take_while(|_| start.elapsed() < MORE_TIME).flatten().collect()
    });
    inputs.sort_by_key(|input| input.bytes);
    inputs
}

fn first_failure(
    trials: &Trials,
    first: &Trial,
    inputs: Vec<Input>,
    is_good: impl Fn(&Trial) -> Result<bool>,
) -> Result<Option<Trial>> {
    let start = Instant::now();
    for input in inputs.into_iter().take_while(|_| start.elapsed() < 2 * MORE_TIME) {
        if let Some(trial) = trials.quick_failure(input, first.place, IfUnchecked::Pass)?
            && is_good(&trial)?
        {
            return Ok(Some(trial));
        }
    }
    Ok(None)
}

/// The first of the generator's largest inputs on which the solver fails.
fn larger(trials: &Trials, first: &Trial, recipe: Recipe) -> Result<Option<Trial>> {
    for number in 0..kit::SHAPES {
        let recipe = Recipe { stage: Stage::Largest, number, ..recipe };
        let Some(input) = trials.maker.input(recipe)? else { continue };
        let Some(test) = trials.maker.answer(input)?.test else { continue };
        let attempt = trials.finish(&test, trials.start(&test)?, IfUnchecked::Pass)?;
        if attempt.outcome.verdict().is_failure() {
            return Ok(Some(Trial { test: Arc::new(test), attempt, place: first.place }));
        }
    }
    Ok(None)
}
