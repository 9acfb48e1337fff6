//! Which inputs the test set has, and in which order: the fixed ones, the generators' small ones,
//! the validator's small ones, and then the largest. A small counterexample is worth most.
//!
//! Its limits are counts, bytes and CPU time. The wall clock and the solver play no part.

use std::ops::Range;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::maker::Lessons;
use super::sources::Kind;
use super::test::Stage;
use crate::run::limits::MB;
use crate::workspace::kit;

const SMALL_TESTS: usize = 500;
/// If there is a validator, it makes this many of those.
const FROM_VALIDATOR: usize = 300;
/// The CPU time for making one source's small tests. The validator has twice as much.
const TIME_FOR_SMALL: Duration = Duration::from_secs(10);
/// After its themes, a source gives more largest inputs for as long as they are cheap.
const MOST_LARGEST: usize = 120;
const CHEAP_BYTES: u64 = 4 * MB;
const CHEAP_TIME: Duration = Duration::from_secs(5);
/// How many inputs are made and stored together. A source's first batch is short too.
const BATCH: usize = 20;
const SHORT_BATCH: usize = 4;

/// What each source has given so far, in each stage.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Order(Vec<[Given; 2]>);

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Given {
    pub asked: usize,
    /// How many of those became tests. The others were repeats, or could not be made.
    pub kept: usize,
    pub bytes: u64,
    pub time: Duration,
    /// The source cannot be built, or its next test did not fit in the set.
    pub is_closed: bool,
}

/// One input to make: its source, its stage and its number.
pub type Slot = (usize, Stage, usize);

impl Given {
    /// Whether the source mostly repeats itself, as it must if the problem has few inputs.
    pub fn has_run_dry(&self) -> bool {
        self.asked >= 100 && self.kept < self.asked / 4
    }
}

impl Order {
    pub fn new(sources: usize) -> Self {
        Self(vec![Default::default(); sources])
    }

    pub fn given(&self, source: usize, stage: Stage) -> Given {
        self.0[source][stage as usize]
    }

    pub fn given_mut(&mut self, source: usize, stage: Stage) -> &mut Given {
        &mut self.0[source][stage as usize]
    }

    /// The next batch. `None` once the set is whole.
    pub fn next(&self, kinds: &[Kind], lessons: &Lessons) -> Option<Vec<Slot>> {
        self.fixed(kinds, Kind::OneSmall, Stage::Small, BATCH)
            .or_else(|| self.generated(kinds, SMALL_TESTS - FROM_VALIDATOR))
            .or_else(|| self.small_from_validator(kinds))
            .or_else(|| self.generated(kinds, SMALL_TESTS))
            .or_else(|| self.fixed(kinds, Kind::OneLarge, Stage::Largest, SHORT_BATCH))
            .or_else(|| self.themed(kinds, lessons))
            .or_else(|| self.cheap_largest(kinds, lessons))
    }

    fn fixed(&self, kinds: &[Kind], kind: Kind, stage: Stage, most: usize) -> Option<Vec<Slot>> {
        let waiting =
            of_kinds(kinds, &[kind]).filter(|&source| self.given(source, stage).asked == 0);
        let batch = Vec::from_iter(waiting.take(most).map(|source| (source, stage, 0)));
        if !batch.is_empty() { Some(batch) } else { None }
    }

    /// The generators take turns, until the set has this many small tests. Each has at least one turn.
    fn generated(&self, kinds: &[Kind], wanted: usize) -> Option<Vec<Slot>> {
        let generators = of_kinds(kinds, &[Kind::OwnGenerator, Kind::Generator]);
        let able = generators.filter(|&source| self.has_more_small(source, TIME_FOR_SMALL));
        let source = able.min_by_key(|&source| self.given(source, Stage::Small).asked)?;
        let is_due =
            self.given(source, Stage::Small).asked == 0 || self.small_tests(kinds) < wanted;
        is_due.then(|| self.next_small(source))
    }

    fn small_from_validator(&self, kinds: &[Kind]) -> Option<Vec<Slot>> {
        let source = of_kinds(kinds, &[Kind::Validator]).next()?;
        let is_due = self.given(source, Stage::Small).kept < FROM_VALIDATOR
            || self.small_tests(kinds) < SMALL_TESTS;
        (is_due && self.has_more_small(source, 2 * TIME_FOR_SMALL)).then(|| self.next_small(source))
    }

    /// A largest input in every shape of the user's generator, and in every theme of the validator.
    fn themed(&self, kinds: &[Kind], lessons: &Lessons) -> Option<Vec<Slot>> {
        of_kinds(kinds, &[Kind::OwnGenerator, Kind::Validator]).find_map(|source| {
            let Given { asked, is_closed, .. } = self.given(source, Stage::Largest);
            let end = match kinds[source] {
                // The frames have a batch of their own, since the themes use the first that is of use.
                Kind::Validator if asked == 0 => lessons.frames,
                Kind::Validator => lessons.themed.min(asked + SHORT_BATCH),
                _ => kit::SHAPES.min(asked + SHORT_BATCH),
            };
            (asked < end && !is_closed).then(|| slots(source, Stage::Largest, asked..end))
        })
    }

    fn cheap_largest(&self, kinds: &[Kind], lessons: &Lessons) -> Option<Vec<Slot>> {
        of_kinds(kinds, &[Kind::OwnGenerator, Kind::Validator]).find_map(|source| {
            let given = self.given(source, Stage::Largest);
            let most = match kinds[source] {
                Kind::Validator if lessons.frames == 0 => 0,
                Kind::Validator => MOST_LARGEST,
                _ => 2 * kit::SHAPES,
            };
            let is_cheap = given.bytes < CHEAP_BYTES && given.time < CHEAP_TIME;
            let end = most.min(given.asked + BATCH);
            let is_due = given.asked < end && is_cheap && !given.is_closed;
            is_due.then(|| slots(source, Stage::Largest, given.asked..end))
        })
    }

    fn has_more_small(&self, source: usize, time: Duration) -> bool {
        let given = self.given(source, Stage::Small);
        !given.is_closed && !given.has_run_dry() && given.time < time
    }

    fn small_tests(&self, kinds: &[Kind]) -> usize {
        let sources = of_kinds(kinds, &[Kind::OwnGenerator, Kind::Generator, Kind::Validator]);
        sources.map(|source| self.given(source, Stage::Small).kept).sum()
    }

    fn next_small(&self, source: usize) -> Vec<Slot> {
        let asked = self.given(source, Stage::Small).asked;
        let count = if asked == 0 { SHORT_BATCH } else { BATCH };
        slots(source, Stage::Small, asked..asked + count)
    }
}

fn of_kinds(kinds: &[Kind], wanted: &[Kind]) -> impl Iterator<Item = usize> + use<> {
    Vec::from_iter((0..kinds.len()).filter(|&source| wanted.contains(&kinds[source]))).into_iter()
}

fn slots(source: usize, stage: Stage, numbers: Range<usize>) -> Vec<Slot> {
    numbers.map(|number| (source, stage, number)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use Kind::*;

    /// The slots of a whole set. `cost` says what one input adds.
    fn whole(kinds: &[Kind], cost: impl Fn(Slot, &mut Given)) -> Vec<Slot> {
        let mut lessons = Lessons::default();
        (lessons.frames, lessons.themed) = (2, 19);
        let mut order = Order::new(kinds.len());
        let mut all = Vec::new();
        while let Some(batch) = order.next(kinds, &lessons) {
            for slot in batch {
                let given = order.given_mut(slot.0, slot.1);
                given.asked += 1;
                cost(slot, given);
                all.push(slot);
            }
        }
        all
    }

    fn count(all: &[Slot], source: usize, stage: Stage) -> usize {
        all.iter().filter(|slot| (slot.0, slot.1) == (source, stage)).count()
    }

    #[test]
    fn the_set_has_the_fixed_inputs_about_500_small_ones_and_then_every_theme() {
        let all = whole(&[OneSmall, OneLarge, Generator, Validator], |(_, stage, _), given| {
            given.kept += 1;
            given.bytes += if stage == Stage::Largest { 10 * MB } else { 50 };
        });
        let mut stretches = Vec::from_iter(all.iter().map(|slot| (slot.0, slot.1)));
        stretches.dedup();
        let small = Stage::Small;
        let largest = Stage::Largest;
        assert_eq!(stretches, [(0, small), (2, small), (3, small), (1, largest), (3, largest)]);
        assert_eq!([count(&all, 2, small), count(&all, 3, small)], [204, 304]);
        assert_eq!(count(&all, 3, largest), 19);
    }

    #[test]
    fn generators_make_up_for_a_validator_that_gives_nothing() {
        let all = whole(&[Generator, Generator, Validator], |(source, ..), given| {
            given.kept += usize::from(source != 2);
            given.is_closed = source == 2;
        });
        assert_eq!([count(&all, 0, Stage::Small), count(&all, 1, Stage::Small)], [264, 244]);
    }

    #[test]
    fn repeats_and_cpu_time_end_the_small_tests_and_cheap_largest_ones_go_on() {
        let all = whole(&[Generator, Validator], |(source, stage, _), given| {
            given.kept += usize::from(source == 1);
            if (source, stage) == (1, Stage::Small) {
                given.time += Duration::from_secs(1);
            }
        });
        assert_eq!([count(&all, 0, Stage::Small), count(&all, 1, Stage::Small)], [104, 24]);
        assert_eq!(count(&all, 1, Stage::Largest), MOST_LARGEST);
    }
}
