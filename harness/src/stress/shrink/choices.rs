//! Shrinks an input by simplifying the generator's choices, as Hypothesis does.
//!
//! Simpler means fewer choices, or as many with the first that differs lower. Each pass lists
//! candidates, boldest first, and the first of them that still fails replaces the best.

use super::{Halt, Step};
use crate::problem_judge::mix;

/// Sizes and modes are usually among the first few choices.
const EARLY: usize = 6;
/// How many times the choices after each early one are drawn anew.
const REDRAWS: usize = 200;

/// Choices to try in place of the best ones.
pub struct NewChoices {
    pub choices: Vec<u64>,
    /// If set, the choices after these are drawn anew with this seed, and the input must get smaller.
    pub redraw: Option<u64>,
}

/// A failure, as the passes see it.
pub trait Failing {
    /// The simplest choices that are known to fail.
    fn best(&self) -> &[u64];
    /// How many choices the generator uses when it is given these.
    fn used_of(&self, choices: Vec<u64>) -> Option<usize>;
    /// Adopts the first of `count` candidates that is simpler and fails, and says which that was.
    fn adopt_first(&mut self, count: usize, make: MakeChoices) -> Result<Option<usize>, Halt>;
}

/// Makes the candidate with this number from the best choices.
pub type MakeChoices<'a> = &'a (dyn Fn(&[u64], usize) -> NewChoices + Sync);

pub struct ChoiceShrinker<'a>(pub &'a mut dyn Failing);

impl ChoiceShrinker<'_> {
    /// Applies the passes, the cheap ones first, until none helps.
    pub fn shrink(&mut self) -> Result<(), Halt> {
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
        amounts.sort_by_key(|&amount| std::cmp::Reverse(amount));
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
        let make = |best: &[u64], number: usize| {
            let seed = mix(best.len() as u64, number);
            let at = early[number % early.len()];
            let mut choices = best[..=at].to_vec();
            choices[at] = if seed & 4 == 0 { choices[at] - 1 } else { (seed >> 8) % choices[at] };
            NewChoices { choices, redraw: Some(seed) }
        };
        Ok(self.0.adopt_first(REDRAWS * early.len(), &make)?.is_some())
    }
}

/// What the passes are built on.
impl ChoiceShrinker<'_> {
    fn choices(&self) -> &[u64] {
        self.0.best()
    }

    /// 0 beyond the end, since any step can shorten the list.
    fn choice(&self, at: usize) -> u64 {
        self.choices().get(at).copied().unwrap_or(0)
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
        self.0.adopt_first(edits.len(), &|best, number| {
            let mut choices = best.to_vec();
            apply(&mut choices, &edits[number]);
            // Missing choices are 0. Any beyond these are random, so that a generator that draws
            // until it gets a new value still ends.
            choices.resize(best.len(), 0);
            NewChoices { choices, redraw: None }
        })
    }

    /// How many fewer choices the generator uses when this one is lower by `amount`.
    fn freed_by(&self, at: usize, amount: u64) -> usize {
        let Some(lower) = self.choice(at).checked_sub(amount) else { return 0 };
        let mut choices = self.choices().to_vec();
        choices[at] = lower;
        self.0.used_of(choices).map_or(0, |used| self.choices().len().saturating_sub(used))
    }
}

/// `n`, `n / 2`, … 1.
pub fn halves(n: u64) -> impl Iterator<Item = u64> {
    std::iter::successors(Some(n), |n| Some(n / 2)).take_while(|&n| n > 0)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A generator of a length up to 20 and that many numbers up to 1,000, and a bug.
    struct List {
        best: Vec<u64>,
        fails: fn(&[u64]) -> bool,
    }

    fn generate(given: &[u64]) -> Vec<u64> {
        let choice = |at: usize, most: u64| given.get(at).map_or(0, |&choice| choice.min(most));
        let length = choice(0, 20);
        [length].into_iter().chain((1..=length).map(|at| choice(at as usize, 1000))).collect()
    }

    impl Failing for List {
        fn best(&self) -> &[u64] {
            &self.best
        }

        fn used_of(&self, choices: Vec<u64>) -> Option<usize> {
            Some(generate(&choices).len())
        }

        fn adopt_first(&mut self, count: usize, make: MakeChoices) -> Result<Option<usize>, Halt> {
            for number in 0..count {
                let used = generate(&make(&self.best, number).choices);
                if (used.len(), &used) < (self.best.len(), &self.best) && (self.fails)(&used[1..]) {
                    self.best = used;
                    return Ok(Some(number));
                }
            }
            Ok(None)
        }
    }

    /// Shrinks many random lists that fail. All must end at `simplest`.
    fn assert_shrinks(fails: fn(&[u64]) -> bool, simplest: &[u64]) {
        let mut rng = fastrand::Rng::with_seed(1);
        let random = || generate(&[(); 21].map(|()| rng.u64(..40) * 25));
        for best in std::iter::repeat_with(random).filter(|best| fails(&best[1..])).take(30) {
            let mut list = List { best: best.clone(), fails };
            assert!(ChoiceShrinker(&mut list).shrink().is_ok());
            assert_eq!(&list.best[1..], simplest, "from {best:?}");
        }
    }

    #[test]
    fn one_bad_item_stays_wherever_it_was() {
        assert_shrinks(|list| list.iter().any(|&item| item > 700), &[701]);
    }

    #[test]
    fn equal_items_are_lowered_together() {
        assert_shrinks(|list| list.windows(2).any(|two| two[0] == two[1] && two[0] > 9), &[10, 10]);
    }

    #[test]
    fn a_sum_is_gathered_in_one_item() {
        assert_shrinks(|list| list.iter().sum::<u64>() >= 990, &[990]);
    }

    #[test]
    fn halves_end_at_one() {
        assert_eq!(Vec::from_iter(halves(11)), [11, 5, 2, 1]);
        assert_eq!(halves(0).count(), 0);
    }

    #[test]
    fn an_order_is_kept() {
        assert_shrinks(|list| !list.is_sorted(), &[1, 0]);
    }
}
