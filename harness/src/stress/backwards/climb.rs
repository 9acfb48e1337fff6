//! Searches for a plan that passes the validator's checks: first with tiny sizes, where a try takes
//! a millisecond, and then with ever larger ones.

use std::time::Duration;

use anyhow::Result;
use fastrand::Rng;

use super::plan::{Key, Plan};
use super::stand_in::{End, Report, Site, StandIn};
use super::survey::{Format, add_sites};
use super::vary;

/// The limit on an input that we make.
pub const MOST_BYTES: u64 = 64 << 20;

/// A cap on the sizes, and how many changes of the plan are tried to get past it.
const RUNGS: [(Option<u64>, usize); 4] =
    [(Some(6), 700), (Some(30), 200), (Some(250), 60), (None, 40)];
/// A rung is also given up after this many reads.
const MOST_READS: u64 = 6_000_000;
/// After this many changes that got no further, the search on the first rung starts afresh.
const PATIENCE: usize = 170;

/// The plan, with this cap on its sizes and a limit on bytes that suits the cap.
pub fn capped(plan: &Plan, cap: Option<u64>) -> Plan {
    let most_bytes = if cap.is_some_and(|cap| cap <= 30) { 1 << 20 } else { MOST_BYTES };
    Plan { cap, most_bytes, ..plan.clone() }
}

pub struct Climb<'a> {
    pub stand_in: &'a StandIn,
    pub format: &'a mut Format,
    pub rng: Rng,
}

impl Climb<'_> {
    /// A plan for small inputs, if there is one.
    pub fn small_plan(&mut self) -> Result<Option<Plan>> {
        let first = self.format.first_plan.clone();
        let Some(mut plan) = self.pass_rung(&first, 0)? else { return Ok(None) };
        // The search also made changes that were not needed.
        for site in self.format.sites.clone() {
            let mut simpler = plan.clone();
            *simpler.rule(site.key) = first.rules.get(&site.key).cloned().unwrap_or_default();
            if simpler.rules != plan.rules && self.attempt(&simpler, 1)?.has_passed() {
                plan = simpler;
            }
        }
        Ok(Some(plan))
    }

    /// A plan that passes with no cap on its sizes, or else with the highest caps that we find.
    pub fn large_plan(&mut self, small: &Plan) -> Result<Plan> {
        let mut plan = small.clone();
        for rung in 1..RUNGS.len() {
            match self.pass_rung(&plan, rung)? {
                Some(better) => plan = better,
                None => return self.raise_caps(plan, RUNGS[rung - 1].0),
            }
        }
        Ok(capped(&plan, None))
    }

    /// Small inputs can pass by luck, so they must pass with several seeds.
    fn attempt(&mut self, plan: &Plan, rung: usize) -> Result<Report> {
        let mut plan = capped(plan, RUNGS[rung].0);
        let mut report = Report::default();
        for seed in 0..[3, 3, 2, 1][rung] {
            plan.seed = seed;
            let earlier = std::mem::replace(&mut report, self.stand_in.make(&plan)?);
            add_sites(&mut self.format.sites, &report);
            // One small input may lack a kind of query by chance.
            add_sites(&mut report.sites, &earlier);
            if !report.has_passed() {
                break;
            }
        }
        Ok(report)
    }

    /// Changes one rule at a time, and keeps a change if the validator gets further.
    fn pass_rung(&mut self, start: &Plan, rung: usize) -> Result<Option<Plan>> {
        let mut plan = start.clone();
        let mut best = self.attempt(&plan, rung)?;
        let mut likely = Vec::new();
        let outline = if rung > 1 { self.attempt(&plan, 1)?.sites } else { Vec::new() };
        let mut tries_in_vain = 0;
        let mut reads = 0;
        // If a later rung is given up, `raise_caps` needs some time too.
        let reserve = if rung > 0 { self.stand_in.time_left() / 2 } else { Duration::ZERO };
        for tries in 0..RUNGS[rung].1 {
            let is_too_large = rung > 0 && best.end == End::Long;
            let is_hopeless = self.stand_in.time_left() <= reserve || self.format.sites.is_empty();
            if best.has_passed() || is_too_large || is_hopeless || reads > MOST_READS {
                break;
            }
            if tries_in_vain == PATIENCE {
                plan = start.clone();
                best = self.attempt(&plan, rung)?;
                tries_in_vain = 0;
            }
            if tries_in_vain == 0 {
                likely = vary::likely_mends(&plan, &self.format.sites, best.last_sites);
                // They are taken from the end.
                likely.reverse();
                let has_failed_at_a_size = rung > 1 && plan.is_size(best.last_sites[0]);
                likely.extend(has_failed_at_a_size.then(|| vary::with_short_rows(&plan, &outline)));
            }
            let is_likely = !likely.is_empty();
            let sites = &self.format.sites;
            let changed = likely
                .pop()
                .unwrap_or_else(|| vary::mend(&plan, sites, best.last_sites, &mut self.rng));
            tries_in_vain += 1;
            // A large try takes long, so a small one comes first.
            if rung > 1 && !is_as_large(&self.attempt(&changed, 1)?, &outline) {
                continue;
            }
            let report = self.attempt(&changed, rung)?;
            reads += report.progress[2];
            // Leaving out a kind of query gets past its checks too, but that is the last resort.
            let avoids_the_check = best.site(best.last_sites[0]).is_some()
                && report.site(best.last_sites[0]).is_none();
            if avoids_the_check && (rung > 0 || tries < PATIENCE) {
                continue;
            }
            let has_reached_more = report.has_passed() || report.progress[0] > best.progress[0];
            // A random change is also kept for a small gain, which may be luck. On the first rung
            // it is even kept for a tie, since two changes may help only together.
            let is_as_good =
                score(&report) > score(&best) || rung == 0 && score(&report) == score(&best);
            if is_as_good && (has_reached_more || !is_likely) {
                tries_in_vain = if has_reached_more { 0 } else { tries_in_vain };
                plan = changed;
                best = report;
            }
        }
        Ok(best.has_passed().then_some(plan))
    }

    /// For a validator that bounds a sum or a product of sizes: raises each size in turn, from a
    /// cap that is known to pass, as far as it goes.
    fn raise_caps(&mut self, mut plan: Plan, passing: Option<u64>) -> Result<Plan> {
        let sites =
            self.format.sites.iter().filter(|site| Some(site.key) != self.format.test_count);
        let is_sized = |site: &&Site| site.is_text || plan.is_size(site.key);
        let sized: Vec<Key> = sites.filter(is_sized).map(|site| site.key).collect();
        sized.iter().for_each(|&key| plan.rule(key).cap = passing);
        plan = capped(&plan, None);
        for key in sized {
            let mut caps = round_numbers();
            caps.retain(|&cap| Some(cap) > passing);
            // No cap is tried first, and then the list is halved.
            let mut next = caps.len();
            loop {
                let mut raised = plan.clone();
                raised.rule(key).cap = caps.get(next).copied();
                if self.stand_in.make(&raised)?.has_passed() {
                    plan = raised;
                    caps.drain(..caps.len().min(next + 1));
                } else {
                    caps.truncate(next);
                }
                if caps.is_empty() {
                    break;
                }
                next = caps.len() / 2;
            }
        }
        Ok(plan)
    }
}

/// A change must not get past a check by making the input's one long text short.
fn is_as_large(report: &Report, before: &[Site]) -> bool {
    let has_shrunk = |old: &Site| {
        let new = report.site(old.key).map_or(0, |site| site.first);
        old.is_text && old.reads == 1 && new < old.first / 2
    };
    report.has_passed() && !before.iter().any(has_shrunk)
}

fn score(report: &Report) -> (bool, bool, [u64; 3]) {
    (report.has_passed(), report.end != End::Long, report.progress)
}

/// The numbers that bounds tend to be, rising.
fn round_numbers() -> Vec<u64> {
    let mut numbers = Vec::from_iter(1..=64);
    for power in 1..=5 {
        numbers
            .extend([8, 10, 12, 15, 20, 25, 30, 40, 50, 60].map(|start| start * 10_u64.pow(power)));
    }
    numbers
}
