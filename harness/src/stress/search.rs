//! After the test set, `stress` tries new inputs. Only this part has a seed and a clock.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::runner::Runner;
use super::trial::{Place, Trials};
use crate::judge::Attempt;
use crate::test_set::{Kind, Lesson, Recipe, Stage, Test};
use crate::util::pool;

/// How many inputs a source gives in its turn.
const SMALL_TURN: usize = 16;
const LARGEST_TURN: usize = 4;

pub struct Search {
    pub seed: u64,
    pub runs: usize,
    /// With `None`, only the runs count, and all inputs are small. So the seed alone decides them.
    pub time: Option<Duration>,
}

/// The sources of one stage, which take turns.
struct Turns {
    stage: Stage,
    sources: Vec<usize>,
    taken: usize,
    /// How many inputs each source has given.
    given: HashMap<usize, usize>,
    spent: Duration,
}

impl Turns {
    fn new(trials: &Trials, stage: Stage, kinds: &[Kind]) -> Result<Self> {
        let mut sources = Vec::new();
        for (place, source) in trials.maker.sources.iter().enumerate() {
            if kinds.contains(&source.kind()) && trials.maker.prepare(place)? {
                sources.push(place);
            }
        }
        Ok(Self { stage, sources, taken: 0, given: HashMap::new(), spent: Duration::ZERO })
    }

    fn next(&mut self, trials: &Trials, seed: u64, most: usize) -> Vec<Recipe> {
        let source = self.sources[self.taken % self.sources.len()];
        self.taken += 1;
        let count = most.min(if self.stage == Stage::Small { SMALL_TURN } else { LARGEST_TURN });
        let given = self.given.entry(source).or_default();
        let numbers = *given..*given + count;
        *given += count;
        numbers.map(|number| trials.maker.recipe(source, self.stage, number, Some(seed))).collect()
    }
}

impl Search {
    pub(super) fn run(&self, runner: &mut Runner) -> Result<()> {
        if runner.is_done() || self.runs == 0 {
            return Ok(());
        }
        let trials = runner.trials;
        let small = [Kind::OwnGenerator, Kind::Generator, Kind::Validator];
        let mut stages = vec![Turns::new(trials, Stage::Small, &small)?];
        if self.time.is_some() {
            stages.push(Turns::new(
                trials,
                Stage::Largest,
                &[Kind::OwnGenerator, Kind::Validator],
            )?);
        }
        stages.retain(|turns| !turns.sources.is_empty());
        let start = Instant::now();
        let has_time = || self.time.is_none_or(|time| start.elapsed() < time);
        let mut runs = 0;
        // The two stages get about the same time.
        while let Some(turns) = stages.iter_mut().min_by_key(|turns| turns.spent)
            && runs < self.runs
            && has_time()
            && !runner.is_done()
        {
            let recipes = turns.next(trials, self.seed, self.runs - runs);
            let turn_start = Instant::now();
            self.run_turn(runner, &recipes, runs + 1, &has_time)?;
            turns.spent += turn_start.elapsed();
            runs += recipes.len();
        }
        Ok(())
    }

    fn run_turn(
        &self,
        runner: &mut Runner,
        recipes: &[Recipe],
        first_run: usize,
        has_time: &dyn Fn() -> bool,
    ) -> Result<()> {
        let trials = runner.trials;
        let mut lessons = Vec::new();
        pool::with_results(
            recipes,
            trials.jobs,
            |&recipe| begin(trials, recipe),
            |results| {
                for (run, begun) in (first_run..).zip(results) {
                    let Begun { lesson, started } = begun?;
                    lessons.extend(lesson);
                    if let Some((test, attempt)) = started {
                        runner.record(
                            Arc::new(test),
                            attempt,
                            Place::Search { seed: self.seed, run },
                        )?;
                    }
                    if runner.is_done() || !has_time() {
                        break;
                    }
                }
                anyhow::Ok(())
            },
        )?;
        trials.maker.learn(&lessons);
        Ok(())
    }
}

/// What is known of one input before the judge rules on it. Both are `None` if it could not be made.
#[derive(Default)]
struct Begun {
    lesson: Option<Lesson>,
    started: Option<(Test, Attempt)>,
}

fn begin(trials: &Trials, recipe: Recipe) -> Result<Begun> {
    let Some(mut input) = trials.maker.input(recipe)? else { return Ok(Begun::default()) };
    trials.maker.measure(&mut input)?;
    let answered = trials.maker.answer(input)?;
    let mut begun = Begun { lesson: Some(answered.lesson), started: None };
    if let Some(test) = answered.test {
        let attempt = trials.start(&test)?;
        begun.started = Some((test, attempt));
    }
    Ok(begun)
}
