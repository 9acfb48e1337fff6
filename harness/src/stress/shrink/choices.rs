//! Shrinks an input by simplifying the generator's choices, as Hypothesis does.
//!
//! Simpler means fewer choices, or as many with the first that differs lower. Each pass lists
//! candidates, boldest first, and the first of them that still fails replaces the best.

use anyhow::Result;
use xxhash_rust::xxh3::xxh3_64;

use super::{Halt, Shrinker, Step};
use crate::stress::inputs::{Input, Origin, Plan};
use crate::stress::schedule::mix;
use crate::util::order;

/// Sizes and modes are usually among the first few choices.
const EARLY: usize = 6;
/// How many times the choices after each early one are drawn anew.
const REDRAWS: usize = 200;

impl Shrinker<'_> {
    /// Applies the passes, the cheap ones first, until none helps.
    pub(super) fn shrink_choices(&mut self) -> Result<(), Halt> {
        // Cutting a size first makes all that follows cheaper.
        for at in 0..EARLY {
            if self.freed_by(at, 1) > 0 {
                while self.lower(&[at])? {}
            }
        }
        loop {
            self.zero_blocks()?;
            let progress = self.lower_each()?;
            if !(progress
                || self.lower_together()?
                || self.delete_blocks()?
                || self.shift()?
                || self.redraw()?)
            {
                return Ok(());
            }
        }
    }

    /// Sets ever smaller runs of choices to 0.
    fn zero_blocks(&mut self) -> Result<(), Halt> {
        for length in halves(self.choices().len() as u64).map(|n| n as usize).filter(|&n| n > 1) {
            let mut starts: Vec<usize> = (0..self.choices().len()).step_by(length).collect();
            let zero = |choices: &mut Vec<u64>, &start: &usize| {
                choices.iter_mut().skip(start).take(length).for_each(|choice| *choice = 0);
            };
            while let Some(done) = self.first_edit(&starts, zero)? {
                starts.drain(..=done);
            }
        }
        Ok(())
    }

    fn lower_each(&mut self) -> Step {
        let mut progress = false;
        for at in 0..self.choices().len() {
            let freed = self.freed_by(at, 1);
            while freed > 0 && self.shorten(at, freed)? || self.lower(&[at])? {
                progress = true;
            }
        }
        Ok(progress)
    }

    /// Lowers the choices at these places, all by the same amount.
    fn lower(&mut self, places: &[usize]) -> Step {
        let least = places.iter().map(|&at| self.choice(at)).min().unwrap_or(0);
        // Also by 2, for a failure that needs an odd or an even number.
        let amounts = [least, least.saturating_sub(1), 2].into_iter().chain(halves(least));
        let mut amounts = Vec::from_iter(amounts.filter(|amount| (1..=least).contains(amount)));
        order::by_number(&mut amounts, |amount| least - amount);
        amounts.dedup();
        self.any_edit(&amounts, |choices, amount| {
            places.iter().for_each(|&at| choices[at] -= amount);
        })
    }

    /// Lowers a size, and deletes as many choices as that frees from somewhere after it. Lowering
    /// alone only ever drops the last elements.
    fn shorten(&mut self, at: usize, freed_by_one: usize) -> Step {
        for amount in halves(self.choice(at)) {
            let length = self.choices().len();
            let freed = if amount == 1 { freed_by_one } else { self.freed_by(at, amount) };
            let aligned = |start: &usize| {
                amount == 1 || start - at <= 3 || (length - start).is_multiple_of(freed)
            };
            let starts: Vec<usize> =
                (at + 1..=length.saturating_sub(freed)).rev().filter(aligned).collect();
            let cut = |choices: &mut Vec<u64>, &start: &usize| {
                choices[at] -= amount;
                choices.drain(start..start + freed);
            };
            if freed > 0 && self.any_edit(&starts, cut)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Lowers equal or nearly equal choices as one, for a failure that needs them so.
    fn lower_together(&mut self) -> Step {
        let mut progress = false;
        for at in 0..self.choices().len() {
            for spread in [0, 2] {
                while let value @ 1.. = self.choice(at) {
                    let near = |other: &usize| {
                        self.choice(*other).checked_sub(value).is_some_and(|d| d <= spread)
                    };
                    let group: Vec<usize> = (0..self.choices().len()).filter(near).collect();
                    if group.len() < 2 || !self.lower(&group)? {
                        break;
                    }
                    progress = true;
                }
            }
        }
        Ok(progress)
    }

    /// Deletes a few choices, for a generator that goes on by chance and not by a count.
    fn delete_blocks(&mut self) -> Step {
        let length = self.choices().len();
        let blocks = (1..=4).rev().flat_map(|size| (size..=length).map(move |end| end - size..end));
        self.any_edit(&Vec::from_iter(blocks), |choices, block| _ = choices.drain(block.clone()))
    }

    /// Moves all or half of a choice into a later one, for a failure that needs a sum.
    fn shift(&mut self) -> Step {
        let places: Vec<usize> =
            (0..self.choices().len()).filter(|&at| self.choice(at) > 0).collect();
        let mut moves = Vec::new();
        for (index, &from) in places.iter().enumerate() {
            for &to in places[index + 1..].iter().take(3) {
                moves.extend(halves(self.choice(from)).take(2).map(|amount| (from, to, amount)));
            }
        }
        self.any_edit(&moves, |choices, &(from, to, amount)| {
            choices[from] -= amount;
            choices[to] = choices[to].saturating_add(amount);
        })
    }

    /// Lowers an early choice and draws all after it anew. A smaller board, say, gives the old
    /// choices new meanings, so no small step leads to a failure on it.
    fn redraw(&mut self) -> Step {
        let early: Vec<usize> = (0..EARLY).filter(|&at| self.choice(at) > 0).collect();
        let (origin, length) = (self.plan(Vec::new()), self.choices().len());
        let plan = |best: &[u64], number: usize| {
            let (seed, at) =
                (mix(origin.seed ^ length as u64, number), early[number % early.len()]);
            let mut choices = best[..=at].to_vec();
            choices[at] = if seed & 4 == 0 { choices[at] - 1 } else { (seed >> 8) % choices[at] };
            Plan { seed, size: origin.size, choices }
        };
        // Only a smaller input is worth losing the work done on the later choices.
        let candidate = |shrinker: &Shrinker, number: usize| {
            let (new, old) =
                (shrinker.simpler(&plan(shrinker.choices(), number))?, &shrinker.best.input);
            Ok(new.filter(|new| new.choices().len() < old.choices().len() || new.bytes < old.bytes))
        };
        Ok(self.first(REDRAWS * early.len(), &candidate)?.is_some())
    }
}

/// What the passes are built on.
impl Shrinker<'_> {
    fn choices(&self) -> &[u64] {
        self.best.input.choices()
    }

    /// 0 beyond the end, since any step can shorten the list.
    fn choice(&self, at: usize) -> u64 {
        self.choices().get(at).copied().unwrap_or(0)
    }

    /// The best input's plan, with other choices.
    fn plan(&self, choices: Vec<u64>) -> Plan {
        match self.best.input.origin {
            // At the largest size, any length that is drawn anew would be at its bound again.
            Origin::Choices(Plan { seed, size, .. }) => {
                Plan { seed, size: size.min(1000), choices }
            }
            Origin::Elsewhere(_) => Plan { seed: 0, size: 0, choices },
        }
    }

    fn generate(&self, plan: &Plan) -> Result<Option<Input>> {
        let cast = self.lab.cast;
        cast.own_generator
            .as_ref()
            .map(|generator| Input::from_plan(generator, plan, cast.limits))
            .transpose()
    }

    /// The plan's input, if that is simpler than the best.
    fn simpler(&self, plan: &Plan) -> Result<Option<Input>> {
        let numbers = plan.choices.iter().chain([&plan.seed]);
        let (digest, best) = (
            xxh3_64(&Vec::from_iter(numbers.flat_map(|number| number.to_le_bytes()))),
            self.choices(),
        );
        if plan.choices == best || self.is_useless(digest) {
            return Ok(None);
        }
        let input = self
            .generate(plan)?
            .filter(|input| (input.choices().len(), input.choices()) < (best.len(), best));
        if input.is_none() {
            self.mark_useless(digest);
        }
        Ok(input)
    }

    fn any_edit<E: Sync>(&mut self, edits: &[E], apply: impl Fn(&mut Vec<u64>, &E) + Sync) -> Step {
        Ok(self.first_edit(edits, apply)?.is_some())
    }

    /// Tries each edit on a copy of the best choices.
    fn first_edit<E: Sync>(
        &mut self,
        edits: &[E],
        apply: impl Fn(&mut Vec<u64>, &E) + Sync,
    ) -> Result<Option<usize>, Halt> {
        self.first(edits.len(), &|shrinker, number| {
            let mut choices = shrinker.choices().to_vec();
            apply(&mut choices, &edits[number]);
            // Missing choices are 0. Any beyond these are random, so that a generator that draws
            // until it gets a new value still ends.
            choices.resize(shrinker.choices().len(), 0);
            shrinker.simpler(&shrinker.plan(choices))
        })
    }

    /// How many fewer choices the generator uses when this one is lower by `amount`.
    fn freed_by(&self, at: usize, amount: u64) -> usize {
        let Some(lower) = self.choice(at).checked_sub(amount) else { return 0 };
        let mut choices = self.choices().to_vec();
        choices[at] = lower;
        let input = self.generate(&self.plan(choices)).ok().flatten();
        input.map_or(0, |input| self.choices().len().saturating_sub(input.choices().len()))
    }
}

/// `n`, `n / 2`, … 1.
pub fn halves(n: u64) -> impl Iterator<Item = u64> {
    std::iter::successors(Some(n), |n| Some(n / 2)).take_while(|&n| n > 0)
}

#[cfg(test)]
mod tests {
    #[test]
    fn halves_end_at_one() {
        assert_eq!(Vec::from_iter(super::halves(11)), [11, 5, 2, 1]);
        assert_eq!(super::halves(0).count(), 0);
    }
}
