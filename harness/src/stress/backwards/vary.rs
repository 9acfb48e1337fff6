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
/// Modes that choose two values at once.
const PAIRS: [Mode; 3] = [Mode::Tree, Mode::Interval, Mode::BackwardInterval];
/// A size may change its form, but it stays large.
const SIZES: [Mode; 3] = [Mode::Top, Mode::NearTop, Mode::PowerOfTwo];
/// It may also give way to an earlier size.
const DEPENDENT_SIZES: [Mode; 3] = [Mode::Below, Mode::AtMost, Mode::Same];
const LAYOUTS: [Layout; 5] =
    [Layout::Plain, Layout::Symmetric, Layout::Diagonal, Layout::Corners, Layout::Border];

fn pick<T: Copy>(rng: &mut Rng, items: &[T]) -> T {
    items[rng.usize(..items.len())]
}

/// The changes that most often mend a check that failed after these sites were read.
pub fn likely_mends(plan: &Plan, sites: &[Site], [last, before]: [Key; 2]) -> Vec<Plan> {
    let with_rule = |key: Key, change: &dyn Fn(&mut Rule)| {
        let mut changed = plan.clone();
        change(changed.rule(key));
        changed
    };
    let is_list = |site: &&Site| site.reads > 1 && !site.is_text && !plan.is_size(site.key);
    let lists = Vec::from_iter(sites.iter().filter(is_list));

    let mut plans = Vec::new();
    if sites.iter().any(|site| site.key == last && site.is_text) {
        plans.push(with_rule(last, &|rule| rule.uses_known_letters = true));
        plans.push(with_rule(last, &|rule| rule.length = Length::Known));
        plans.extend([Mode::Distinct, Mode::Known].map(|mode| with_mode(plan, last, mode, before)));
        plans.push(with_mode(plan, before, Mode::Known, before));
    } else if plan.is_size(last) {
        let modes = size_modes(plan, last, before).into_iter();
        plans.extend(modes.map(|mode| with_mode(plan, last, mode, before)));
    } else {
        if lists.iter().any(|site| site.key == before) {
            plans.extend(PAIRS.map(|mode| with_mode(plan, before, mode, before)));
        }
        let modes = [Mode::Distinct, Mode::Rising, Mode::Falling, Mode::Unlike, Mode::Positive];
        plans.extend(modes.iter().chain(&PAIRS).map(|&mode| with_mode(plan, last, mode, before)));
    }
    plans.extend(mends_of_lists(plan, &lists));
    // A size that must be odd or even needs another mode under another cap.
    for site in sites.iter().filter(|site| plan.is_size(site.key)) {
        plans.extend([Mode::Top, Mode::NearTop].map(|mode| with_mode(plan, site.key, mode, 0)));
    }
    if plan.rules.get(&last).is_some_and(|rule| !rule.known.marks.is_empty()) {
        plans.extend((0..3).map(|variant| {
            with_rule(last, &|rule| {
                rule.places_marks = true;
                rule.variant = variant;
            })
        }));
    }
    plans.extend(LAYOUTS.map(|layout| with_rule(last, &|rule| rule.layout = layout)));
    plans.retain(|changed| changed.rules != plan.rules);
    plans
}

/// A check often comes some reads after the values that it is about.
fn mends_of_lists(plan: &Plan, lists: &[&Site]) -> Vec<Plan> {
    let mut plans = Vec::new();
    for pair in lists.windows(2) {
        let [first, second] = [pair[0].key, pair[1].key];
        if pair[0].low == pair[1].low && pair[0].high == pair[1].high {
            plans.extend(PAIRS.map(|mode| with_mode(plan, first, mode, 0)));
        }
        // Edges pass for the cells of a grid, until the grid is half full.
        let rows = with_mode(plan, first, Mode::Counting, 0);
        let were_edges = plan.rules.get(&first).is_some_and(|rule| EDGES.contains(&rule.mode));
        let place = if were_edges { 0 } else { plans.len() };
        plans.insert(place, with_mode(&rows, second, Mode::NewCell, first));
    }
    plans.extend(mends_of_corners(plan, lists));
    let distinct = |plan: &Plan, site: &Site| with_mode(plan, site.key, Mode::Distinct, 0);
    plans.extend(lists.iter().map(|site| distinct(plan, site)));
    plans.push(lists.iter().fold(plan.clone(), |plan, site| distinct(&plan, site)));
    plans
}

/// For the corners of a rectangle, `x1 y1 x2 y2`, which must be in order.
fn mends_of_corners(plan: &Plan, lists: &[&Site]) -> Vec<Plan> {
    let mut plans = Vec::new();
    // This one also passes if some kinds of query end after `x1`.
    let mut all_in_order = plan.clone();
    for three in lists.windows(3).filter(|three| three[0].high == three[2].high) {
        let mut interval = with_mode(plan, three[0].key, Mode::Interval, 0);
        interval.rule(three[0].key).variant = 1;
        plans.push(interval);
        all_in_order = with_mode(&all_in_order, three[2].key, Mode::AtLeast, three[0].key);
    }
    plans.push(all_in_order);
    plans
}

fn with_mode(plan: &Plan, site: Key, mode: Mode, other: Key) -> Plan {
    let mut plan = plan.clone();
    plan.rule(site).mode = mode;
    plan.rule(site).other = other;
    plan
}

fn size_modes(plan: &Plan, site: Key, other: Key) -> Vec<Mode> {
    let may_depend = other != site && plan.is_size(other) && plan.rules[&other].cap.is_none();
    SIZES.into_iter().chain(DEPENDENT_SIZES.into_iter().filter(|_| may_depend)).collect()
}

/// If each row has a size of its own and their sum is bounded, many short rows pass.
pub fn with_short_rows(plan: &Plan, outline: &[Site]) -> Plan {
    let mut plan = plan.clone();
    for site in outline.iter().filter(|site| site.reads > 1) {
        let rule = plan.rule(site.key);
        rule.mode = if rule.is_size { Mode::Few } else { rule.mode };
    }
    plan
}

/// Any change to one site's rule, which is most often one of the `suspects`.
pub fn mend(plan: &Plan, sites: &[Site], suspects: [Key; 2], rng: &mut Rng) -> Plan {
    let suspect = pick(rng, &[Some(suspects[0]), Some(suspects[0]), Some(suspects[1]), None, None]);
    let at = sites.iter().position(|site| Some(site.key) == suspect);
    let at = at.unwrap_or_else(|| rng.usize(..sites.len()));
    // The site just before it, or any earlier one.
    let other = if rng.bool() { at.saturating_sub(1) } else { rng.usize(..=at) };
    let size_modes = size_modes(plan, sites[at].key, sites[other].key);
    let mut plan = plan.clone();
    let rule = plan.rule(sites[at].key);
    rule.variant = pick(rng, &[0, 0, 1, 2, 3]);
    if rule.is_size {
        let may_be_none = sites[at].key == TESTS && rng.bool();
        rule.mode = if may_be_none { Mode::Bottom } else { pick(rng, &size_modes) };
        // The number of tests has a cap, and some validators want more than one.
        rule.cap = rule.cap.map(|_| pick(rng, &[1, 1, 2, 3]));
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
        let mode = if rng.u8(..8) == 0 { pick(rng, &BOUND) } else { pick(rng, &FREE) };
        // These values are no edges, and the report must not call them that.
        rule.mode = if EDGES.contains(&mode) { Mode::Random } else { mode };
    }
}
