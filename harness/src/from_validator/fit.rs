//! Raises each size as far as the validator allows, and finds out what stops it.

use std::collections::BTreeMap;

use anyhow::Result;

use super::changes;
use super::mend::{FULL, Mender};
use super::plan::{Key, Plan, Setting, TESTS, WHOLE};
use super::reach::Stop;
use super::trace::{End, Site, Trace};

/// How many frames may favour one size at the cost of the others.
const MOST_FAVOURED: usize = 3;

/// The sizes of a largest input. If their product or sum is bounded, there are several.
#[derive(Clone)]
pub struct Frame {
    /// It passes with no seed given.
    pub plan: Plan,
    pub trace: Trace,
    /// What keeps a size under its bound.
    pub stops: BTreeMap<Key, Stop>,
}

impl Frame {
    pub fn reached(&self, key: Key) -> i64 {
        self.trace.site(key).map_or(0, |site| site.largest)
    }

    fn is_short(&self, key: Key) -> bool {
        let is_unbounded = self.stops.get(&key) == Some(&Stop::NoBound);
        !is_unbounded && self.trace.site(key).is_some_and(|site| site.largest < site.bound)
    }
}

/// How far a size goes if the validator does not bound it at all.
pub fn usual_bound(site: &Site) -> i64 {
    if site.key == TESTS { 100_000 } else { 1_000_000 }
}

impl Mender<'_> {
    /// Frames in which each of `sizes` is as large as it can be. The most even one comes first.
    pub fn frames(&self, plan: &Plan, sizes: &[Key]) -> Result<Vec<Frame>> {
        let mut plan = plan.clone();
        for field in self.format.fields.iter().filter(|field| field.site.is_open) {
            if !plan.is_capped(field.key()) {
                plan.set(field.key(), Setting::Cap(usual_bound(&field.site)));
            }
        }
        let Some(mut first) = self.even_frame(&plan, sizes)? else { return Ok(Vec::new()) };
        self.raise_all(&mut first, sizes)?;
        self.raise_values(&mut first)?;
        let short = Vec::from_iter(sizes.iter().copied().filter(|&key| first.is_short(key)));
        let mut frames = vec![first];
        // A size can be favoured only over another one.
        let most_favoured = if sizes.len() > 1 { MOST_FAVOURED } else { 0 };
        for &key in short.iter().take(most_favoured) {
            let favoured = self.favouring(&plan, key, sizes)?;
            let is_better =
                |new: &Frame| frames.iter().all(|old| new.reached(key) > old.reached(key));
            if let Some(frame) = favoured.filter(is_better) {
                frames.push(frame);
            } else if self.tries.are_used_up() {
                frames[0].stops.insert(key, Stop::Deadline);
            }
        }
        Ok(frames)
    }

    /// As many tests as there can be, each of them tiny.
    pub fn tiny_tests(&self, plan: &Plan, count: Key) -> Result<Option<Frame>> {
        let mut best: Option<Frame> = None;
        for (cap, window) in [(3, 9), (1, 9), (6, 0)] {
            let tiny = plan.capped(cap).with(WHOLE, Setting::Window(window));
            let Some(mut frame) = self.frame(&tiny)? else { continue };
            self.raise(&mut frame, count)?;
            let is_done = !frame.is_short(count);
            if best.as_ref().is_none_or(|best| frame.reached(count) > best.reached(count)) {
                best = Some(frame);
            }
            if is_done || cap == 1 {
                break;
            }
        }
        Ok(best)
    }

    pub fn frame(&self, plan: &Plan) -> Result<Option<Frame>> {
        let trace = self.trace(plan)?;
        Ok(trace.has_passed().then(|| Frame { plan: plan.clone(), trace, stops: BTreeMap::new() }))
    }

    fn trace(&self, plan: &Plan) -> Result<Trace> {
        self.tries.trace(&self.format.with_roles(plan))
    }

    /// Every size at its bound, or else under one cap for all.
    fn even_frame(&self, plan: &Plan, sizes: &[Key]) -> Result<Option<Frame>> {
        if let Some(mended) = self.mend_larger(plan, &FULL)? {
            return self.frame(&mended);
        }
        // The tries at full size may have used up the time before the plainest inputs had their turn.
        if self.tries.are_used_up() {
            self.tries.allow(3);
        }
        for plain in changes::all_alike(self.format, plan) {
            if let Some(frame) = self.frame(&plan.and(&plain.plan))? {
                return Ok(Some(frame));
            }
        }
        let Some(mut frame) = self.frame(&plan.capped(6))? else { return Ok(None) };
        if sizes.len() > 1 {
            self.bisect(&mut frame, round_numbers(6, 2_000_000), &|cap| plan.capped(cap))?;
        }
        Ok(Some(frame))
    }

    /// This size first, while the others are as small as they can be.
    fn favouring(&self, plan: &Plan, key: Key, sizes: &[Key]) -> Result<Option<Frame>> {
        for cap in [1, 2, 3, 6] {
            if let Some(mut frame) = self.frame(&plan.capped(cap))? {
                self.raise(&mut frame, key)?;
                self.raise_all(&mut frame, sizes)?;
                return Ok(Some(frame));
            }
        }
        Ok(None)
    }

    /// A later size can make room for an earlier one, as edges do for a connected graph's vertices.
    fn raise_all(&self, frame: &mut Frame, sizes: &[Key]) -> Result<()> {
        for _ in 0..2 {
            let before = frame.trace.sites.clone();
            sizes.iter().try_for_each(|&key| self.raise(frame, key))?;
            if frame.trace.sites == before || sizes.len() == 1 {
                break;
            }
        }
        Ok(())
    }

    fn raise(&self, frame: &mut Frame, key: Key) -> Result<()> {
        let site = match frame.trace.site(key) {
            Some(site) if frame.is_short(key) => site.clone(),
            _ => return Ok(()),
        };
        let start = frame.plan.with(key, Setting::Uncompared);
        let with = |cap: i64| start.with(key, Setting::Cap(cap));
        if site.is_open && self.has_no_bound(frame, &site, &with)? {
            frame.stops.insert(key, Stop::NoBound);
            return Ok(());
        }
        if !site.is_open
            && let Some(plan) = self.mend_larger(&with(i64::MAX), &FULL)?
        {
            self.adopt(frame, &plan)?;
            frame.stops.remove(&key);
            return Ok(());
        }
        let from = frame.reached(key);
        let (passing, failing) = self.bisect(frame, round_numbers(from, site.bound), &with)?;
        let mut passing = passing.unwrap_or(from);
        let mut failing = failing.unwrap_or(site.bound);
        let mut refused = self.trace(&with(failing))?;
        // Only a bound that the validator may demand is worth knowing exactly.
        let mut next = passing + 1;
        while next < failing && is_about(key, &refused, &frame.trace) {
            if self.adopt(frame, &with(next))? {
                passing = next;
            } else {
                failing = next;
                refused = self.trace(&with(next))?;
            }
            next = (passing + 1).max(passing.midpoint(failing));
        }
        let stop = match refused.end {
            End::Long => Stop::TooLarge,
            End::Slow => Stop::Deadline,
            _ if is_about(key, &refused, &frame.trace) && self.is_sharp(passing, &with)? => {
                Stop::Demanded
            }
            _ => Stop::Refused,
        };
        frame.stops.insert(key, stop);
        Ok(())
    }

    /// For a size that has no stated bound, but may have a check.
    fn has_no_bound(
        &self,
        frame: &mut Frame,
        site: &Site,
        with: &dyn Fn(i64) -> Plan,
    ) -> Result<bool> {
        let usual = usual_bound(site);
        let reaches_it = self.adopt(frame, &with(usual))? && frame.reached(site.key) >= usual / 2;
        Ok(reaches_it
            && self.trace(&with(usual + 2))?.end != End::Refused
            && self.trace(&with(site.bound))?.end != End::Refused)
    }

    /// Whether a bound holds for other values too, and is no lucky number such as a square.
    fn is_sharp(&self, most: i64, with: &dyn Fn(i64) -> Plan) -> Result<bool> {
        let is_refused_above = self.trace(&with(most + 1).seeded(1))?.end == End::Refused;
        Ok(is_refused_above && self.trace(&with((most - 1).max(1)).seeded(1))?.has_passed())
    }

    /// Values that had to stay low at some size may have room to rise.
    fn raise_values(&self, frame: &mut Frame) -> Result<()> {
        for (key, setting) in frame.plan.0.clone() {
            if let Setting::Most(most) = setting {
                let start = frame.plan.clone();
                let steps = (1..=18).map(|power| 10_i64.pow(power)).filter(|&step| step > most);
                self.bisect(frame, steps.collect(), &|most| start.with(key, Setting::Most(most)))?;
            }
        }
        Ok(())
    }

    fn adopt(&self, frame: &mut Frame, plan: &Plan) -> Result<bool> {
        let Some(new) = self.frame(plan)? else { return Ok(false) };
        frame.plan = new.plan;
        frame.trace = new.trace;
        Ok(true)
    }

    /// Adopts the highest of the rising `steps` that passes. Gives that, and the next one.
    fn bisect(
        &self,
        frame: &mut Frame,
        mut steps: Vec<i64>,
        with: &dyn Fn(i64) -> Plan,
    ) -> Result<(Option<i64>, Option<i64>)> {
        let mut passing = None;
        let mut failing = None;
        while !steps.is_empty() {
            let middle = steps.len() / 2;
            if self.adopt(frame, &with(steps[middle]))? {
                passing = Some(steps[middle]);
                steps.drain(..=middle);
            } else {
                failing = Some(steps[middle]);
                steps.truncate(middle);
            }
        }
        Ok((passing, failing))
    }
}

/// Whether a refusal is about this size, and not about the values that we chose.
pub fn is_about(key: Key, refused: &Trace, passed: &Trace) -> bool {
    let last = refused.failures.first().and_then(|failure| failure.suspects.first());
    let mut from_here = refused.sites.iter().skip_while(|site| site.key != key);
    let is_open = from_here.next().is_some_and(|site| site.is_open);
    let no_list_followed = from_here.all(|site| site.reads <= 1);
    let has_run_out = refused.times_run_out > passed.times_run_out;
    refused.end == End::Refused
        && last.is_some()
        && (is_open || last == Some(&key) || no_list_followed || has_run_out)
}

/// The numbers that bounds tend to be, between these two.
fn round_numbers(above: i64, below: i64) -> Vec<i64> {
    let mut numbers = Vec::from_iter(1..10);
    for power in 0..17 {
        numbers.extend(
            [10, 12, 15, 20, 25, 30, 40, 50, 60, 80].map(|start| start * 10_i64.pow(power)),
        );
    }
    numbers.retain(|&number| above < number && number < below);
    numbers
}
