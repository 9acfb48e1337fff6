//! The ways to simplify a list of choices. Each pass lists candidates, boldest first, and the first
//! of them that still fails replaces the best.

use std::collections::BTreeSet;

use super::lab::{Input, Plan};
use super::mix;
use super::shrink::{Halt, Shrinker, Step};

/// Sizes and modes are usually among the first few choices.
const EARLY: usize = 6;
/// How many times the choices after each early one are drawn anew.
const REDRAWS: usize = 200;

impl Shrinker<'_> {
    /// Applies the passes, the cheap ones first, until none helps.
    pub fn run(&mut self) -> Result<(), Halt> {
        // Cutting a size first makes all that follows cheaper.
        for at in 0..EARLY {
            while self.is_size(at) && self.lower(&[at])? {}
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
            while self.shorten(at)? || self.lower(&[at])? {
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
        let amounts: BTreeSet<u64> =
            amounts.filter(|amount| (1..=least).contains(amount)).collect();
        self.any_edit(&Vec::from_iter(amounts.into_iter().rev()), |choices, amount| {
            places.iter().for_each(|&at| choices[at] -= amount);
        })
    }

    /// Lowers a size, and deletes as many choices as that frees from somewhere after it. Lowering
    /// alone only ever drops the last elements.
    fn shorten(&mut self, at: usize) -> Step {
        if !self.is_size(at) {
            return Ok(false);
        }
        for amount in halves(self.choice(at)) {
            let (length, freed) = (self.choices().len(), self.freed_by(at, amount));
            let aligned = |start: &usize| {
                amount == 1 || start - at <= 3 || (length - start).is_multiple_of(freed)
            };
            let starts: Vec<usize> = (at + 1..=length - freed).rev().filter(aligned).collect();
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
        let (origin, length) = (self.origin, self.choices().len());
        let plan = |best: &[u64], number: usize| {
            let (seed, at) =
                (mix(origin.seed ^ length as u64, number), early[number % early.len()]);
            let mut choices = best[..=at].to_vec();
            choices[at] = if seed & 4 == 0 { choices[at] - 1 } else { (seed >> 8) % choices[at] };
            Plan { seed, size: origin.size, choices }
        };
        // Only a smaller input is worth losing the work done on the later choices.
        let smaller = |new: &Input, old: &Input| {
            new.choices.len() < old.choices.len() || new.bytes < old.bytes
        };
        Ok(self.first(REDRAWS * early.len(), plan, smaller)?.is_some())
    }
}

/// `n`, `n / 2`, … 1.
fn halves(n: u64) -> impl Iterator<Item = u64> {
    std::iter::successors(Some(n), |n| Some(n / 2)).take_while(|&n| n > 0)
}
