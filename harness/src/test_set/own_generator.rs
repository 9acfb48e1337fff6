//! Inputs from the user's generator: growing ones, and then the largest in each shape.

use anyhow::{Result, anyhow};

use super::choices::Choices;
use super::test::{Input, Recipe, Shrinking, Stage};
use crate::build::tool_error::ToolError;
use crate::judge::InputMaker;
use crate::problem_judge::{ProblemJudge, Tool, mix};
use crate::run::Program;
use crate::run::limits::Limits;
use crate::util::files;
use crate::util::language::tr;
use crate::workspace::{kit, problem, tools};

pub struct OwnGenerator<'a> {
    pub tool: Tool<'a>,
    pub maker: InputMaker,
    uses_kit: bool,
    /// With nothing to compare, large inputs are left to the largest stage.
    most_small_size: u64,
}

impl<'a> OwnGenerator<'a> {
    pub fn new(judge: &ProblemJudge<'a>, source: &'a problem::Source) -> Self {
        let can_compare =
            !judge.references().is_empty() || tools::has_checker_or_interactor(judge.problem());
        Self {
            tool: Tool::own(judge.session(), source),
            maker: if tools::is_draft(source) {
                InputMaker::Draft
            } else {
                InputMaker::OwnGenerator
            },
            uses_kit: files::read(&source.path).is_ok_and(|code| kit::is_used_by(&code)),
            most_small_size: if can_compare { u64::MAX } else { 1000 },
        }
    }

    /// Any failure of the generator is an error, since the user can fix it.
    pub fn input(&self, recipe: Recipe) -> Result<Option<Input>> {
        let Some(generator) = self.tool.program()? else { return Ok(None) };
        let choices = match recipe.stage {
            Stage::Small => {
                Choices { seed: seed_of(recipe), size: self.size(recipe), list: Vec::new() }
            }
            Stage::Largest => self.largest(recipe),
        };
        match run(generator, &choices, self.tool.session.limits, self.maker) {
            Ok(input) => Ok(Some(input)),
            Err(error)
                if choices.size > 1000 && error.downcast_ref().is_some_and(ToolError::is_limit) =>
            {
                Err(anyhow!(tr!(
                    "{error}\nThat was on a large input. If the statement bounds a sum of sizes, keep to that bound.",
                    "{error}\n큰 입력을 만들 때였습니다. 문제에 크기의 합에 대한 제한이 있다면 그것도 지키세요."
                )))
            }
            Err(error) => Err(error),
        }
    }

    /// For a small input: how far above its minimum a length may be.
    pub fn size(&self, recipe: Recipe) -> u64 {
        growing_size(seed_of(recipe), recipe.number, recipe.size_limit.min(self.most_small_size))
    }

    /// Every size at its bound, in the shape with the recipe's number. The kit takes that from the seed.
    fn largest(&self, recipe: Recipe) -> Choices {
        // After each shape alone, the kit has as many mixed ones.
        let shapes = 2 * kit::SHAPES;
        let shape = recipe.number % shapes;
        let seed = (mix(seed_of(recipe), shape) >> 8) * shapes as u64 + shape as u64;
        let mut list = Vec::new();
        // A generator of the first release has no shapes, but it clamps the choices that we give. Its
        // sizes are among the first few, and the rest can be random, at the bound or rising.
        if !self.uses_kit {
            list = vec![u64::MAX; 1 + shape % 4];
            match shape / 4 {
                1 => list.resize(1 << 18, u64::MAX),
                2 => list.extend(0..1 << 18),
                _ => {}
            }
        }
        Choices { seed, size: u64::MAX, list }
    }
}

/// Runs the generator on these choices.
pub fn run(
    generator: &Program,
    choices: &Choices,
    limits: Limits,
    maker: InputMaker,
) -> Result<Input> {
    let (file, used) = choices.run(generator, limits)?;
    let input = Input::new(file, &generator.source, maker)?;
    Ok(Input { shrinking: Shrinking::ByChoices(generator.clone(), used), ..input })
}

fn seed_of(recipe: Recipe) -> u64 {
    mix(recipe.base_seed(), recipe.number)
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

/// `sizes` has the size of each input of a batch, and whether the reference was slow on it.
///
/// Lowers the limit only if the size, and not a value, seems to have made the reference slow.
/// Otherwise the limit grows again, so that one slow answer cannot keep all later inputs small.
/// It grows gently, since one more element can double a brute force's time.
pub fn next_size_limit(limit: u64, sizes: &[(u64, bool)]) -> u64 {
    let easy = sizes.iter().filter(|(_, was_slow)| !was_slow).map(|(size, _)| *size);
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
        assert_eq!(next_size_limit(100, &[(3, false), (64, true)]), 32);
        assert_eq!(next_size_limit(100, &[(3, true), (64, false)]), 113);
        assert_eq!(next_size_limit(1, &[(1, false)]), 2);
    }
}
