//! Decides which input each run gets: first the fixed ones, and then generated ones.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use anyhow::Result;

use super::Stage;
use super::cast::Cast;
use super::inputs::{Fixed, Input};
use super::schedule::{self, mix};
use crate::build::toolchains::Language;
use crate::run::Program;

/// How many runs a quick generator gets for each run of a slow one.
const QUICK_SHARE: usize = 4;

pub struct Supply<'a> {
    cast: &'a Cast,
    seed: u64,
    small: Vec<&'a Fixed>,
    large: Vec<&'a Fixed>,
    /// The generators of testcase.ac, in the order in which they take turns.
    generators: Vec<&'a Program>,
    /// The reference or the generator was slow on a size above this.
    size_limit: AtomicU64,
}

impl<'a> Supply<'a> {
    pub fn new(cast: &'a Cast, seed: u64) -> Self {
        let (large, small) = cast.fixed.iter().partition(|fixed| fixed.is_large());
        let is_quick =
            |program: &&Program| Language::of(&program.source).is_some_and(Language::is_native);
        let mut generators = Vec::from_iter(&cast.generators);
        for _ in 1..QUICK_SHARE {
            generators.extend(cast.generators.iter().filter(is_quick));
        }
        // With nothing to compare, large inputs are left to the largest stage.
        let size_limit = AtomicU64::new(if cast.can_compare() { u64::MAX } else { 1000 });
        Self { cast, seed, small, large, generators, size_limit }
    }

    /// The inputs of the stage's first runs.
    pub fn fixed(&self, stage: Stage) -> &[&'a Fixed] {
        match stage {
            Stage::Search => &self.small,
            Stage::Largest => &self.large,
        }
    }

    /// Whether the search can go on after its fixed inputs.
    pub fn has_generator(&self) -> bool {
        self.cast.own_generator.is_some() || !self.generators.is_empty()
    }

    /// Whether this run of the search asks the user's generator for a large input.
    pub fn is_large_run(&self, run: usize) -> bool {
        self.cast.own_generator.is_some()
            && schedule::is_large(run.saturating_sub(self.small.len()))
    }

    /// Keeps the later inputs of the search at this size or below.
    pub fn limit_size(&self, size: u64) {
        self.size_limit.fetch_min(size, Relaxed);
    }

    /// Keeps them well below the size that this run of the search was due to have.
    pub fn stay_below(&self, run: usize) {
        let number = run.saturating_sub(self.small.len());
        self.limit_size(schedule::growing(self.seed, number, u64::MAX).size / 4);
    }

    pub fn input(&self, stage: Stage, run: usize) -> Result<Input> {
        let cast = self.cast;
        let fixed = self.fixed(stage);
        if let Some(fixed) = fixed.get(run) {
            return Input::from_fixed(fixed, cast.limits);
        }
        let number = run - fixed.len();
        let Some(generator) = &cast.own_generator else {
            let generator = self.generators[number % self.generators.len()];
            let seed = (mix(self.seed, number) >> 33) as u32;
            return Input::from_program(generator, Some(seed), cast.limits);
        };
        let plan = match stage {
            Stage::Search => schedule::growing(self.seed, number, self.size_limit.load(Relaxed)),
            Stage::Largest => schedule::largest(self.seed, number, cast.generator_uses_kit),
        };
        Input::from_plan(generator, &plan, cast.limits)
    }
}
