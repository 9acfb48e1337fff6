//! The whole search: from a validator to the plans that pass it. It depends on no solver and no seed.

use anyhow::Result;

use super::fit::Frame;
use super::format::{Format, Tests};
use super::mend::{self, Mender};
use super::plan::{Amount, Key, Plan, Setting, WHOLE};
use super::reach::{Size, Stop};
use super::shape::{Role, Shape};
use super::stand_in::MOST_BYTES;
use super::survey::{self, Known};
use super::tries::Tries;
use super::{describe, hints};

pub struct Blueprint {
    pub format: Format,
    /// It passes with tiny sizes, and has the fewest rules.
    pub small: Plan,
    /// It also has the rules that only larger sizes showed.
    pub large: Plan,
    pub frames: Vec<Frame>,
    /// What the largest inputs can vary.
    pub choices: Vec<Choice>,
}

/// The shapes, or the amounts, that the validator allows for one site.
pub struct Choice {
    pub site: Key,
    pub role: Role,
    pub options: Vec<Setting>,
}

/// Whether all the tests of one input may be large. That needs a reference to show what is in time.
#[derive(Clone, Copy, PartialEq)]
pub enum LargeTests {
    All,
    OnlyFirst,
}

impl Blueprint {
    /// `None` if no input passes.
    pub fn find(
        tries: &Tries,
        known: &mut [Known],
        large_tests: LargeTests,
    ) -> Result<Option<Self>> {
        tries.allow(2);
        let words = hints::for_survey(known);
        let format = survey::survey(tries, known, &words)?;
        let mender = Mender { tries, format: &format, hints: hints::all(&format, known) };
        let with_tests = |plan: &Plan, tests: i64| match format.nested_count() {
            Some(count) => plan.with(count, Setting::Cap(tests)),
            None => plan.clone(),
        };
        if format.fields.is_empty() {
            return Ok(None);
        }
        tries.allow(2);
        let Some(small) = mender.mend_tiny(&with_tests(&format.plan, 2))? else {
            return Ok(None);
        };
        tries.allow(3);
        let mut large = with_tests(&small, 1);
        for rung in &mend::LARGER {
            let Some(mended) = mender.mend_larger(&large, rung)? else { break };
            large = mended;
        }
        let mut frames = find_frames(&mender, &large, large_tests)?;
        doubt_bounds(&mut frames, known);
        tries.allow(1);
        let choices = match frames.first() {
            Some(frame) => find_choices(&mender, frame)?,
            None => Vec::new(),
        };
        Ok(Some(Self { format, small, large, frames, choices }))
    }

    /// This size, as the frame that takes it furthest has it.
    pub fn size(&self, key: Key) -> Size {
        let field = self.format.field(key).cloned().unwrap_or_default();
        let best = self.frames.iter().rev().max_by_key(|frame| frame.reached(key));
        let planned = best.map_or(0, |frame| frame.reached(key));
        let bounds = self.frames.iter().filter_map(|frame| frame.trace.site(key));
        let bound = bounds.map(|site| site.bound).max().unwrap_or(field.high);
        let bound = if field.site.is_open { None } else { Some(bound) };
        let stop = best.and_then(|frame| frame.stops.get(&key)).copied();
        let name = describe::size_name(&self.format, &field);
        Size::new(name, planned, bound, stop.unwrap_or(Stop::Refused))
    }
}

/// BOJ's data seldom has many large tests in one input, so most of ours have only one.
fn find_frames(mender: &Mender, plan: &Plan, large_tests: LargeTests) -> Result<Vec<Frame>> {
    let mut sizes = mender.format.sizes(plan);
    let small_later = plan.with(WHOLE, Setting::SmallLaterTests);
    mender.tries.allow(5);
    match mender.format.tests {
        None => mender.frames(plan, &sizes),
        Some(Tests { are_flat: true, .. }) => {
            let mut frames = Vec::new();
            if large_tests == LargeTests::All {
                frames = mender.frames(plan, &sizes)?;
            }
            // Small values can break a rule that large ones kept by luck.
            let mended = mender.mend_larger(&small_later, &mend::LARGER[1])?;
            frames.extend(mender.frames(&mended.unwrap_or(small_later), &sizes)?);
            Ok(frames)
        }
        Some(Tests { count, .. }) => {
            sizes.retain(|&key| key != count);
            let mut frames = mender.frames(&small_later, &sizes)?;
            let all_large = match frames.first() {
                Some(one) if large_tests == LargeTests::All => all_large(one, count),
                _ => None,
            };
            // Tests after the large one show state that is left over from it.
            if let Some(first) = frames.first_mut()
                && let Some(more) = mender.frame(&first.plan.with(count, Setting::Cap(3)))?
            {
                *first = Frame { stops: first.stops.clone(), ..more };
            }
            mender.tries.allow(2);
            frames.extend(mender.tiny_tests(plan, count)?);
            mender.tries.allow(2);
            frames.extend(all_large.map(|plan| mender.frame(&plan)).transpose()?.flatten());
            Ok(frames)
        }
    }
}

/// As many tests as there can be, each as large as this one. `None` if they would not fit in an input.
fn all_large(one_test: &Frame, count: Key) -> Option<Plan> {
    let tests = one_test.trace.site(count).filter(|site| !site.is_open && site.bound > 1)?.bound;
    let mut plan = one_test.plan.with(count, Setting::Cap(tests));
    plan.0.retain(|(_, setting)| *setting != Setting::SmallLaterTests);
    if one_test.trace.bytes.saturating_mul(tests as u64) <= MOST_BYTES { Some(plan) } else { None }
}

/// A bound is not the validator's if a known input is beyond it, as a line is beyond its longest word.
pub fn doubt_bounds(frames: &mut [Frame], known: &[Known]) {
    for site in known.iter().flat_map(|known| &known.trace.sites) {
        if frames.iter().all(|frame| frame.reached(site.key) < site.largest) {
            let stops = frames.iter_mut().filter_map(|frame| frame.stops.get_mut(&site.key));
            stops.filter(|stop| **stop == Stop::Demanded).for_each(|stop| *stop = Stop::Refused);
        }
    }
}

/// Tries each shape alone, at a small size.
fn find_choices(mender: &Mender, frame: &Frame) -> Result<Vec<Choice>> {
    let format = mender.format;
    let plan = format.with_roles(&frame.plan);
    let mut sizes = format.sizes(&plan);
    sizes.retain(|&key| plan.has(key, &Setting::Amount(Amount::Bound)));
    let mut choices = Vec::new();
    for field in &format.fields {
        let role = format.role(field, &plan);
        let options = role.shapes().into_iter().map(Setting::Shape).collect();
        choices.push(Choice { site: field.key(), role, options });
    }
    if sizes.len() > 1 {
        for (at, &site) in sizes.iter().enumerate() {
            let amounts = [Amount::Tiny, Amount::Half, Amount::OneFewer, Amount::AsMany];
            let options = amounts
                .into_iter()
                .take(if at == 0 { 1 } else { amounts.len() })
                .map(Setting::Amount);
            choices.push(Choice { site, role: Role::Size, options: options.collect() });
        }
    }
    // A validator with no checks allows every option.
    if frame.trace.checks > 0 {
        for choice in &mut choices {
            choice.options = allowed_options(mender, &plan, choice, &sizes)?;
        }
    }
    choices.retain(|choice| !choice.options.is_empty());
    Ok(choices)
}

fn allowed_options(
    mender: &Mender,
    plan: &Plan,
    choice: &Choice,
    sizes: &[Key],
) -> Result<Vec<Setting>> {
    let mut allowed = Vec::new();
    for option in &choice.options {
        let plan = plan.with(choice.site, option.clone());
        let second_chance = match (choice.role, option, sizes) {
            // One number may have to fit the sum of a whole list.
            (Role::Number, Setting::Shape(Shape::Top), _) => plan.clone(),
            // A shape may need more edges than vertices to connect them.
            (Role::Pairs, _, &[first, _, ..]) => plan.capped(24).with(first, Setting::Cap(8)),
            _ => plan.capped(24),
        };
        if mender.tries.passes(&plan.capped(24))? || mender.tries.passes(&second_chance)? {
            allowed.push(option.clone());
        }
    }
    Ok(allowed)
}
