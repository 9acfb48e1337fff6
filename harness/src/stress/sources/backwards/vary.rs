//! Proposes other rules for a site: to get past a check that failed, or only for variety.

use fastrand::Rng;

use super::plan::{Key, Layout, Length, Mode, Plan, Rule, Scope, TESTS};
use super::stand_in::Site;

/// Modes that only spread the values in some way.
const FREE: [Mode; 14] = [
    Mode::Random,
    Mode::Random,
    Mode::Top,
    Mode::Bottom,
    Mode::Equal,
    Mode::Rising,
    Mode::Falling,
    Mode::Sorted,
    Mode::Counting,
    Mode::Distinct,
    Mode::Few,
    Mode::Extremes,
    Mode::NearTop,
    Mode::Magnitudes,
];
/// Modes that meet a rule.
const BOUND: [Mode; 17] = [
    Mode::Positive,
    Mode::PowerOfTwo,
    Mode::Known,
    Mode::Replay,
    Mode::Below,
    Mode::AtMost,
    Mode::Same,
    Mode::AtLeast,
    Mode::Above,
    Mode::Unlike,
    Mode::NewPair,
    Mode::Interval,
    Mode::BackwardInterval,
    Mode::Parent,
    Mode::Path,
    Mode::Tree,
    Mode::Graph,
];
pub const EDGES: [Mode; 5] = [Mode::Tree, Mode::Path, Mode::Star, Mode::BinaryTree, Mode::Graph];
/// A size may give way to another size, but it stays large.
const SIZES: [Mode; 6] =
    [Mode::Top, Mode::NearTop, Mode::PowerOfTwo, Mode::Below, Mode::AtMost, Mode::Same];
const LAYOUTS: [Layout; 5] =
    [Layout::Plain, Layout::Symmetric, Layout::Diagonal, Layout::Corners, Layout::Border];

fn pick<T: Copy>(rng: &mut Rng, items: &[T]) -> T {
    items[rng.usize(..items.len())]
}

/// The changes that most often mend a check that failed after these sites were read.
pub fn likely_mends(plan: &Plan, sites: &[Site], [last, before]: [Key; 2]) -> Vec<Plan> {
    let mut plans = Vec::new();
    let mut add = |key: Key, change: &dyn Fn(&mut Rule)| {
        let mut changed = plan.clone();
        change(changed.rule(key));
        if changed.rules != plan.rules {
            plans.push(changed);
        }
    };
    let is_size = |key: Key| plan.rules.get(&key).is_some_and(|rule| rule.is_size);
    let with = |mode: Mode| {
        move |rule: &mut Rule| {
            rule.mode = mode;
            rule.other = before;
        }
    };
    if sites.iter().any(|site| site.key == last && site.is_text) {
        add(last, &|rule| rule.uses_known_letters = true);
        add(last, &|rule| rule.length = Length::Known);
        add(last, &with(Mode::Distinct));
        add(last, &with(Mode::Known));
        add(before, &with(Mode::Known));
    } else if is_size(last) {
        SIZES.into_iter().for_each(|mode| add(last, &with(mode)));
    } else {
        for mode in [Mode::Tree, Mode::Interval, Mode::BackwardInterval] {
            add(if is_size(before) { last } else { before }, &with(mode));
        }
        for mode in [Mode::Distinct, Mode::Rising, Mode::Falling, Mode::Unlike, Mode::Positive] {
            add(last, &with(mode));
        }
    }
    for variant in 0..3 {
        add(last, &|rule| {
            rule.places_marks = !rule.known.marks.is_empty();
            rule.variant = if rule.places_marks { variant } else { rule.variant };
        });
    }
    LAYOUTS.into_iter().for_each(|layout| add(last, &|rule| rule.layout = layout));
    plans
}

/// Any change to one site's rule, which is most often one of the `suspects`.
pub fn mend(plan: &Plan, sites: &[Site], suspects: [Key; 2], rng: &mut Rng) -> Plan {
    let suspect = pick(rng, &[Some(suspects[0]), Some(suspects[0]), Some(suspects[1]), None, None]);
    let at = sites.iter().position(|site| Some(site.key) == suspect);
    let at = at.unwrap_or_else(|| rng.usize(..sites.len()));
    // The site just before it, or any earlier one.
    let other = if rng.bool() { at.saturating_sub(1) } else { rng.usize(..=at) };
    let mut plan = plan.clone();
    let rule = plan.rule(sites[at].key);
    rule.variant = pick(rng, &[0, 0, 1, 2, 3]);
    if rule.is_size {
        let may_be_none = sites[at].key == TESTS && rng.bool();
        rule.mode = if may_be_none { Mode::Bottom } else { pick(rng, &SIZES) };
        rule.other = sites[other].key;
        return plan;
    }
    match (rng.u8(..12), sites[at].is_text) {
        (0, _) => rule.layout = pick(rng, &LAYOUTS),
        (1, _) => rule.places_marks = !rule.places_marks,
        (2, true) => rule.uses_known_letters = !rule.uses_known_letters,
        (3..=5, true) => {
            rule.length =
                pick(rng, &[Length::Top, Length::Known, Length::Same, Length::Same, Length::Twice]);
            rule.length_from = sites[other].key;
        }
        (6 | 7, true) => rule.mode = pick(rng, &[Mode::Known, Mode::Replay, Mode::Brackets]),
        (2, false) => rule.cap = pick(rng, &[None, Some(1), Some(9), Some(100), Some(10_000)]),
        (7..=11, false) => {
            rule.mode = pick(rng, &BOUND);
            rule.other = sites[other].key;
        }
        _ => {
            rule.mode = pick(rng, &FREE);
            rule.scope = pick(rng, &[Scope::List, Scope::List, Scope::Line, Scope::Test]);
        }
    }
    plan
}

/// Spreads one site's values in another way. The sizes stay as they are.
pub fn for_variety(plan: &mut Plan, sites: &[Site], rng: &mut Rng) {
    let site = &sites[rng.usize(..sites.len())];
    let rule = plan.rule(site.key);
    if rule.is_size {
        return;
    }
    if EDGES.contains(&rule.mode) {
        rule.mode = pick(rng, &EDGES);
        rule.variant = pick(rng, &[rule.variant, 2]);
    } else if site.is_text && rng.u8(..3) == 0 {
        rule.uses_known_letters = !rule.uses_known_letters;
        rule.mode = pick(rng, &[rule.mode, Mode::Random]);
    } else {
        rule.mode = if rng.u8(..8) == 0 { pick(rng, &BOUND) } else { pick(rng, &FREE) };
    }
}
