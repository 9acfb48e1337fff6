//! Gives the shrinker's choices to the user's generator, so that every candidate is a legal input.

use anyhow::Result;
use xxhash_rust::xxh3::xxh3_64;

use super::choices::{Failing, MakeChoices, NewChoices};
use super::{Halt, Shrinker};
use crate::test_set::{self, Choices, Input, Shrinking};

impl Failing for Shrinker<'_> {
    fn best(&self) -> &[u64] {
        self.shrinking.choices()
    }

    fn used_of(&self, choices: Vec<u64>) -> Option<usize> {
        let input = self.generate(NewChoices { choices, redraw: None }).ok()??;
        Some(input.shrinking.choices().len())
    }

    fn adopt_first(&mut self, count: usize, make: MakeChoices) -> Result<Option<usize>, Halt> {
        self.first(count, &|shrinker, number| shrinker.simpler(make(shrinker.best(), number)))
    }
}

impl Shrinker<'_> {
    fn generate(&self, NewChoices { choices, redraw }: NewChoices) -> Result<Option<Input>> {
        let Shrinking::ByChoices(generator, best) = &self.shrinking else {
            return Ok(None);
        };
        // At the largest size, any length that is drawn anew would be at its bound again.
        let choices = Choices {
            seed: best.seed ^ redraw.unwrap_or(0),
            size: best.size.min(1000),
            list: choices,
        };
        let limits = self.trials.maker.judge.session().limits;
        test_set::run_own_generator(generator, &choices, limits, self.input().maker).map(Some)
    }

    /// The candidate's input, if that is simpler than the best.
    fn simpler(&self, candidate: NewChoices) -> Result<Option<Input>> {
        let numbers = candidate.choices.iter().chain(&candidate.redraw);
        let digest = xxh3_64(&Vec::from_iter(numbers.flat_map(|number| number.to_le_bytes())));
        let best = self.best();
        let must_be_smaller = candidate.redraw.is_some();
        if candidate.choices == best || self.is_useless(digest) {
            return Ok(None);
        }
        let Some(input) = self.generate(candidate)? else { return Ok(None) };
        let used = input.shrinking.choices();
        if (used.len(), used) >= (best.len(), best) {
            self.mark_useless(digest);
            return Ok(None);
        }
        // Only a smaller input is worth losing the work done on the later choices.
        let is_smaller = used.len() < best.len() || input.bytes < self.input().bytes;
        Ok(if is_smaller || !must_be_smaller { Some(input) } else { None })
    }
}
