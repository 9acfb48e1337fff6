//! Turns the plans that work into the plan for one input: a small one, or a largest one in a shape.

use anyhow::Result;
use fastrand::Rng;

use super::climb::capped;
use super::plan::{Length, Mode, Plan, Rule};
use super::stand_in::{Site, StandIn};
use super::survey::Format;
use super::vary::{self, EDGES};

/// The modes of one largest input. Where the validator refuses a mode, the site keeps its own.
pub struct Shape {
    /// For the sites that are read many times, in turn.
    lists: &'static [Mode],
    /// For a number that is read once.
    single: Mode,
    edges: Mode,
}

pub const SHAPES: [Shape; 12] = [
    Shape { lists: &[Mode::Random], single: Mode::Top, edges: Mode::Tree },
    Shape { lists: &[Mode::Top], single: Mode::Top, edges: Mode::Path },
    Shape { lists: &[Mode::Rising], single: Mode::Random, edges: Mode::Path },
    Shape { lists: &[Mode::Falling], single: Mode::NearTop, edges: Mode::Star },
    Shape { lists: &[Mode::Bottom], single: Mode::Top, edges: Mode::Star },
    Shape { lists: &[Mode::Equal], single: Mode::Random, edges: Mode::BinaryTree },
    Shape { lists: &[Mode::Random], single: Mode::Random, edges: Mode::Graph },
    // One of these two gives each query the widest range.
    Shape { lists: &[Mode::Bottom, Mode::Top], single: Mode::Bottom, edges: Mode::Path },
    Shape { lists: &[Mode::Top, Mode::Bottom], single: Mode::Magnitudes, edges: Mode::Tree },
    Shape { lists: &[Mode::Extremes], single: Mode::Random, edges: Mode::Path },
    Shape { lists: &[Mode::Counting], single: Mode::Top, edges: Mode::Path },
    Shape { lists: &[Mode::NearTop], single: Mode::Bottom, edges: Mode::Tree },
];

/// The plans that work, and what they were made for.
pub struct Plans {
    pub stand_in: StandIn,
    pub format: Format,
    pub small: Plan,
    pub large: Plan,
}

impl Plans {
    /// Plans for a small input, the boldest first. The last one is known to work.
    pub fn small_ones(&self, rng: &mut Rng) -> Vec<Plan> {
        let cap = match rng.u8(..20) {
            0..=11 => rng.u64(2..=6),
            12..=16 => rng.u64(7..=12),
            17 | 18 => rng.u64(13..=40),
            _ => rng.u64(41..=250),
        };
        // What passes with larger sizes is less often refused.
        let base = if rng.bool() { &self.small } else { &self.large };
        let mut plan = Plan { seed: rng.u64(..), ..capped(base, Some(cap)) };
        plan.most_bytes = 1 << 20;
        let plain = Plan { cap: Some(6), ..plan.clone() };
        plan.window = match rng.u8(..10) {
            0..=3 => Some(rng.u64(1..=5)),
            4 | 5 => Some(rng.u64(6..=30)),
            6 => Some(rng.u64(31..=1000)),
            _ => None,
        };
        plan.window_is_at_top = rng.u8(..6) == 0;
        for rule in plan.rules.values_mut() {
            if rule.is_size && rule.mode == Mode::Top && rng.u8(..3) > 0 {
                rule.mode = Mode::Random;
            }
            if rule.length == Length::Top && rng.u8(..4) > 0 {
                rule.length = Length::Random;
            }
        }
        // Many tests in one input give more chances, and show state that is left over from one.
        if let Some(count) = self.format.test_count {
            plan.rule(count).cap = Some(if cap <= 12 && rng.bool() { 12 } else { 2 });
        }
        let mut plans = vec![plain, plan.clone()];
        for _ in 0..rng.usize(..=3) {
            vary::for_variety(&mut plan, &self.format.sites, rng);
            plans.push(plan.clone());
        }
        plans.reverse();
        plans
    }

    /// Plans for a largest input, the boldest first.
    pub fn in_shape(&self, shape: &Shape, seed: u64) -> Result<Vec<Plan>> {
        let mut plan = Plan { seed, ..self.large.clone() };
        let outline = self.stand_in.make(&capped(&plan, Some(30)))?;
        let mut lists = shape.lists.iter().cycle();
        for site in &self.format.sites {
            let is_single =
                !site.is_text && outline.site(site.key).is_some_and(|site| site.reads == 1);
            let rule = plan.rule(site.key).clone();
            if rule.is_size {
                continue;
            }
            let wanted =
                if is_single { shape.single } else { *lists.next().unwrap_or(&shape.single) };
            for mode in modes_to_try(&rule, wanted, shape) {
                let mut shaped = plan.clone();
                shaped.rule(site.key).mode = mode;
                if self.passes_small(&shaped)? {
                    plan = shaped;
                    break;
                }
            }
        }
        Ok(self.with_small_tests_after(plan))
    }

    /// Where nothing bounds the sum of the tests, BOJ's data seldom has many of the largest size.
    /// So only the first is large. If the sum is bounded, it must be the only one.
    fn with_small_tests_after(&self, mut plan: Plan) -> Vec<Plan> {
        let Some(count) = self.format.test_count else { return vec![plan] };
        plan.later_cap = Some(4);
        plan.later_window = Some(9);
        let mut several = plan.clone();
        several.rule(count).cap = Some(4);
        vec![several, plan]
    }

    /// Plans for as many tests as there can be, each of them tiny.
    pub fn many_tiny_tests(&self, seed: u64) -> Vec<Plan> {
        let Some(count) = self.format.test_count else { return Vec::new() };
        let with = |(most_tests, size): (Option<u64>, u64)| {
            let mut plan = Plan { seed, window: Some(9), ..capped(&self.small, None) };
            for site in &self.format.sites {
                let rule = plan.rule(site.key);
                rule.cap = if rule.is_size || site.is_text { Some(size) } else { rule.cap };
            }
            plan.rule(count).cap = most_tests;
            plan
        };
        [(None, 3), (None, 1), (Some(1000), 3), (Some(30), 3)].map(with).to_vec()
    }

    /// A largest plan like `parent`, with one or two sites changed.
    pub fn neighbour(&self, parent: &Plan, rng: &mut Rng) -> Result<Plan> {
        let mut plan = Plan { seed: rng.u64(..), ..parent.clone() };
        for _ in 0..rng.usize(1..=3) {
            let mut varied = plan.clone();
            vary::for_variety(&mut varied, &self.format.sites, rng);
            if varied.rules != plan.rules && self.passes_small(&varied)? {
                plan = varied;
            }
        }
        Ok(plan)
    }

    /// Whether a size that may be large never got past the cap of the first tries.
    pub fn is_stuck_small(&self) -> bool {
        let cap = |site: &Site| self.large.rules.get(&site.key).and_then(|rule| rule.cap);
        let sites =
            self.format.sites.iter().filter(|site| Some(site.key) != self.format.test_count);
        let mut sizes = sites.filter(|site| site.high > 100 && self.large.is_size(site.key));
        sizes.any(|site| cap(site).is_some_and(|cap| cap <= 30))
    }

    fn passes_small(&self, plan: &Plan) -> Result<bool> {
        Ok(self.stand_in.make(&capped(plan, Some(30)))?.has_passed())
    }
}

/// Random values can pass a small try by luck, so they never replace a mode that meets a rule.
fn modes_to_try(rule: &Rule, wanted: Mode, shape: &Shape) -> Vec<Mode> {
    if EDGES.contains(&rule.mode) {
        return vec![shape.edges];
    }
    let meets_a_rule = rule.mode != Mode::Random;
    match wanted {
        Mode::Random | Mode::NearTop | Mode::Magnitudes if meets_a_rule => Vec::new(),
        // Values that must differ can still be the lowest ones.
        Mode::Bottom if meets_a_rule => vec![Mode::Bottom, Mode::Counting],
        _ => vec![wanted],
    }
}
