//! Inputs from the user's generator: growing ones, and then the largest in each shape.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use anyhow::Result;

use super::choices::Choices;
use super::input::{Input, Stage};
use super::source::{Feedback, InputSource, Name, Offer, Strain};
use crate::build::tool_error::ToolError;
use crate::helpers::{Helper, Owner, Programs, mix};
use crate::judge::Legality;
use crate::util::files;
use crate::util::language::tr;
use crate::workspace::{kit, problem, tools};

pub struct OwnGenerator<'a> {
    programs: &'a Programs<'a>,
    helper: Helper<'a>,
    seed: u64,
    uses_kit: bool,
    legality: Legality,
    /// A reference was slow on the sizes above this.
    size_limit: AtomicU64,
    /// The generator itself exceeded a limit above this size.
    own_limit: AtomicU64,
    cannot_make_largest: AtomicBool,
}

impl<'a> OwnGenerator<'a> {
    pub fn new(programs: &'a Programs<'a>, source: &'a problem::Source, seed: u64) -> Self {
        Self {
            programs,
            helper: Helper::own(&programs.session, source),
            seed,
            legality: if tools::is_draft(source) { Legality::Drafted } else { Legality::Users },
            uses_kit: files::read(&source.path).is_ok_and(|code| kit::is_used_by(&code)),
            size_limit: u64::MAX.into(),
            own_limit: u64::MAX.into(),
            cannot_make_largest: false.into(),
        }
    }

    fn size(&self, number: usize) -> u64 {
        // With nothing to compare, large inputs are left to the largest stage.
        let most = if self.programs.can_compare().unwrap_or(true) { u64::MAX } else { 1000 };
        growing_size(mix(self.seed, number), number, self.size_limit.load(Relaxed).min(most))
    }

    /// Every size at its bound, in the shape with this number. The kit takes that from the seed.
    fn largest(&self, number: usize) -> Choices {
        let seed = (mix(!self.seed, number) >> 8) * 2 * kit::SHAPES as u64 + number as u64;
        let mut choices = Vec::new();
        // A generator of the first release has no shapes, but it clamps the choices that we give. Its
        // sizes are among the first few, and the rest can be random, at the bound or rising.
        if !self.uses_kit {
            choices = vec![u64::MAX; 1 + number % 4];
            match number / 4 {
                1 => choices.resize(1 << 18, u64::MAX),
                2 => choices.extend(0..1 << 18),
                _ => {}
            }
        }
        Choices { seed, size: u64::MAX, list: choices }
    }
}

impl InputSource for OwnGenerator<'_> {
    fn name(&self) -> Name {
        Name::Program(Owner::User, self.helper.path.clone())
    }

    fn offer(&self, stage: Stage) -> Offer {
        match stage {
            Stage::Cases => Offer::NOTHING,
            Stage::Small => Offer::endless(32),
            // After each shape alone, as many mixed ones.
            Stage::Largest => Offer { required: kit::SHAPES, total: 2 * kit::SHAPES, batch: 4 },
        }
    }

    fn prepare(&self, _: Stage) -> Result<bool> {
        Ok(self.helper.program()?.is_some())
    }

    fn input(&self, stage: Stage, number: usize) -> Result<Option<Input>> {
        let Some(generator) = self.helper.program()? else { return Ok(None) };
        let choices = match stage {
            Stage::Largest if self.cannot_make_largest.load(Relaxed) => return Ok(None),
            Stage::Largest => self.largest(number),
            _ => {
                let size = self.size(number).min(self.own_limit.load(Relaxed));
                Choices { seed: mix(self.seed, number), size, list: Vec::new() }
            }
        };
        let error: ToolError =
            match Input::generated(generator, &choices, self.programs.limits, self.legality) {
                Ok(input) => return Ok(Some(input)),
                Err(error) => error.downcast()?,
            };
        // It may run out of time or memory on a large input, but not on the first one.
        if !error.is_limit() || stage == Stage::Small && number == 0 {
            return Err(error.into());
        }
        if stage == Stage::Largest {
            if self.cannot_make_largest.swap(true, Relaxed) {
                return Ok(None);
            }
            self.programs.session.warn(tr!(
                "the largest inputs were not tried; if the statement bounds a sum of sizes, keep to that bound: {error}",
                "최대 크기 입력은 시험하지 못했습니다. 문제에 크기의 합에 대한 제한이 있다면 그것도 지키세요: {error}"
            ));
        } else {
            self.own_limit.fetch_min(choices.size / 4, Relaxed);
            self.programs.session.warn_of(&error);
        }
        Ok(None)
    }

    fn learn(&self, stage: Stage, results: &[Feedback]) {
        if stage == Stage::Small {
            let sizes = results.iter().map(|result| (self.size(result.number), result.strain));
            let limit = next_size_limit(self.size_limit.load(Relaxed), &Vec::from_iter(sizes));
            self.size_limit.store(limit, Relaxed);
        }
    }
}

/// Most runs stay small, since most bugs need only a small input. Every 16th run is a large one.
fn growing_size(seed: u64, number: usize, limit: u64) -> u64 {
    if number % 16 == 15 {
        return limit.min(large_size(number / 16));
    }
    let steady_growth = number as f64 / 8.0;
    let doubling = (number as f64 / 150.0).min(10.0).exp2();
    let largest = (steady_growth + doubling).min(1000.0).min(limit as f64);
    // Every other run is smaller, by a random power.
    let fraction = (seed >> 32) as f64 / f64::from(u32::MAX);
    largest.powf(if number.is_multiple_of(2) { 1.0 } else { fraction }) as u64
}

/// The large runs first climb from 4 to two million, by doubling. Then they take their sizes from a table.
fn large_size(step: usize) -> u64 {
    const CLIMB: usize = 20;
    /// Each is half as frequent as the one before it.
    const SIZES: [u64; 8] = [256, 1024, 4096, 16_384, 65_536, 262_144, 1_048_576, 4_194_304];
    if step < CLIMB {
        return 4 * 2_u64.pow(step as u32);
    }
    let rarity = (step + 1).trailing_zeros() as usize;
    SIZES[rarity.min(SIZES.len() - 1)]
}

/// Lowers the limit only if the size, and not a value, seems to have strained the reference.
/// Otherwise the limit grows again, so that one slow answer cannot keep all later inputs small.
/// It grows gently, since one more element can double a brute force's time.
fn next_size_limit(limit: u64, sizes: &[(u64, Strain)]) -> u64 {
    let easy = sizes.iter().filter(|(_, strain)| *strain == Strain::None).map(|(size, _)| *size);
    let largest_easy = easy.max().unwrap_or(0);
    let too_large = sizes.iter().map(|(size, _)| *size).filter(|&size| size > largest_easy);
    match too_large.min() {
        Some(size) => (size / 2).max(largest_easy / 4 * 3).max(1),
        None => limit.saturating_add(1 + limit / 8),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_start_small_reach_the_top_and_keep_to_a_limit() {
        let sizes =
            |limit| Vec::from_iter((0..400).map(|run| growing_size(mix(1, run), run, limit)));
        assert!(sizes(u64::MAX)[..15].iter().all(|&size| size <= 2));
        assert!(sizes(u64::MAX).iter().filter(|&&size| size <= 60).count() > 350);
        assert_eq!(sizes(u64::MAX).iter().max(), Some(&(2 << 20)));
        assert_eq!(sizes(9).iter().max(), Some(&9));
    }

    #[test]
    fn only_a_slow_answer_above_all_quick_ones_lowers_the_limit() {
        assert_eq!(next_size_limit(100, &[(3, Strain::None), (64, Strain::Slow)]), 32);
        assert_eq!(next_size_limit(100, &[(3, Strain::Slow), (64, Strain::None)]), 113);
        assert_eq!(next_size_limit(1, &[(1, Strain::None)]), 2);
    }
}
