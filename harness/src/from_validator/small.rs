//! Plans for small inputs, with many ties and extreme values.

use fastrand::Rng;

use super::blueprint::Blueprint;
use super::format::Field;
use super::plan::{Amount, Plan, Setting, WHOLE};
use super::shape::Role;

/// So many of the first inputs have only tiny values, since a slow reference may answer no others.
const TINY_FIRST: usize = 64;
/// If an input is only a few numbers, so many of the first count upwards. Random ones would repeat.
const COUNTED_FIRST: usize = 81;

/// Mistakes of rounding show among tens and hundreds, and most of all at round numbers.
const MIDDLING: [u64; 6] = [50, 100, 100, 200, 500, 1000];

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
    let round = MIDDLING[rng.usize(..MIDDLING.len())];
    match rng.u8(..10) {
        _ if number < TINY_FIRST => plan.set(WHOLE, Setting::Window(3 + number as u64 / 6)),
        0..=2 => plan.set(WHOLE, Setting::Window(rng.u64(1..=5))),
        3 => plan.set(WHOLE, Setting::Window(rng.u64(6..=30))),
        4..=7 => plan.set(WHOLE, Setting::Window(round)),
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
    let free = Vec::from_iter(format.fields.iter().filter(|field| field.low < field.high));
    let are_numbers = format.fields.iter().all(|field| format.role(field, &base) == Role::Number);
    if are_numbers && (1..=3).contains(&free.len()) {
        if number < COUNTED_FIRST {
            plans.extend(counted(&free, &base, number));
        } else if free.len() > 1 && rng.u8(..3) > 0 {
            let first = Setting::Among(vec![round as i64]);
            plans.push(base.with(WHOLE, Setting::Window(round)).with(free[0].key(), first));
        }
    }
    plans.reverse();
    plans
}

/// For two numbers, the inputs are `0 0`, `1 0`, `0 1`, `1 1`, `2 0` and so on.
fn counted(free: &[&Field], base: &Plan, number: usize) -> Option<Plan> {
    let count = free.len() as u32;
    let with_highest = |highest: i64| {
        let radix = highest + 1;
        (0..radix.pow(count))
            .map(move |all| Vec::from_iter((0..count).map(|place| all / radix.pow(place) % radix)))
            .filter(move |steps| steps.contains(&highest))
    };
    let mut plan = base.clone();
    for (field, step) in free.iter().zip((0..).flat_map(with_highest).nth(number)?) {
        let value = match (field.low, field.high) {
            (low @ 0.., _) => low.saturating_add(step),
            (_, high @ ..=0) => high.saturating_sub(step),
            _ if step % 2 == 1 => (step + 1) / 2,
            _ => -step / 2,
        };
        plan.set(field.key(), Setting::Among(vec![value]));
    }
    Some(plan)
}
