//! Plans for small inputs, with many ties and extreme values.

use fastrand::Rng;

use super::blueprint::Blueprint;
use super::plan::{Amount, Plan, Setting, WHOLE};

/// So many of the first inputs have only tiny values, since a slow reference may answer no others.
const TINY_FIRST: usize = 64;

/// The boldest comes first. The validator may refuse it, and then the next one is tried.
pub fn plans(blueprint: &Blueprint, number: usize, rng: &mut Rng) -> Vec<Plan> {
    let Blueprint { format, small, large, .. } = blueprint;
    let cap = match rng.u8(..20) {
        0..=11 => rng.i64(2..=6),
        12..=16 => rng.i64(7..=12),
        17 | 18 => rng.i64(13..=40),
        _ => rng.i64(41..=250),
    };
    // What passes with larger sizes is less often refused.
    let base = format.with_roles(if rng.bool() { small } else { large });
    let base = base.seeded(rng.u32(..)).with(WHOLE, Setting::MostBytes(1 << 20));
    let mut plan = base.capped(cap);
    // Many tests in one input give more chances, and show state that is left over from one.
    if let Some(count) = format.nested_count() {
        plan.set(count, Setting::Cap(if cap <= 12 && rng.bool() { 12 } else { 2 }));
    }
    let mut plans = vec![base.capped(6), plan.clone()];
    for key in format.sizes(&base) {
        if rng.u8(..3) > 0 {
            plan.set(key, Setting::Amount(Amount::Any));
        }
    }
    match rng.u8(..10) {
        _ if number < TINY_FIRST => plan.set(WHOLE, Setting::Window(3 + number as u64 / 6)),
        0..=3 => plan.set(WHOLE, Setting::Window(rng.u64(1..=5))),
        4 | 5 => plan.set(WHOLE, Setting::Window(rng.u64(6..=30))),
        6 => plan.set(WHOLE, Setting::Window(rng.u64(31..=1000))),
        _ => {}
    }
    if number >= TINY_FIRST && rng.u8(..6) == 0 {
        plan.set(WHOLE, Setting::WindowAtTop);
    }
    plans.push(plan.clone());
    let shaped = Vec::from_iter(
        blueprint.choices.iter().filter(|it| matches!(it.options[0], Setting::Shape(_))),
    );
    for _ in 0..rng.usize(..=3) {
        if let Some(choice) = rng.choice(&shaped) {
            plan.set(choice.site, choice.options[rng.usize(..choice.options.len())].clone());
            plans.push(plan.clone());
        }
    }
    if rng.u8(..4) == 0 {
        plans.push(plan.with(WHOLE, Setting::BlankEdges));
    }
    plans.reverse();
    plans
}
