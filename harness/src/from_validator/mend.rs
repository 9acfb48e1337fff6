//! Adds rules to a plan until it passes the validator's checks, one check at a time.

use anyhow::Result;

use super::changes::{self, Change, Price};
use super::format::Format;
use super::plan::{Distinct, Key, Plan, Setting, Task, WHOLE};
use super::trace::{End, FailedCheck, Trace};
use super::tries::Tries;

/// The sizes at which a plan must pass.
pub struct Rung {
    /// Each is tried with a seed of its own.
    caps: &'static [i64],
    /// How many changes may be tried.
    tries: usize,
    task: Task,
    /// With this gain, no further change is tried.
    enough: Gain,
}

/// Here a try takes a millisecond, and shows every check that fails.
const TINY: Rung =
    Rung { caps: &[6, 7, 9, 12], tries: 900, task: Task::Survey, enough: Gain::Clear };
/// With more values, a plan no longer passes by luck.
pub const LARGER: [Rung; 2] = [
    Rung { caps: &[30, 41], tries: 150, task: Task::Try, enough: Gain::Clear },
    Rung { caps: &[300], tries: 40, task: Task::Try, enough: Gain::Clear },
];
/// A try shows only its first flaw and takes long, so a trade is a step forward.
pub const FULL: Rung = Rung { caps: &[i64::MAX], tries: 12, task: Task::Try, enough: Gain::Trade };

pub struct Mender<'a> {
    pub tries: &'a Tries<'a>,
    pub format: &'a Format,
    pub hints: Vec<Change>,
}

/// What is wrong with a plan, over all the caps of a rung.
#[derive(Default)]
pub struct Flaws {
    /// Each check comes once.
    pub failures: Vec<FailedCheck>,
    /// The most sites that any run reached.
    pub sites: usize,
    /// Whether the first failure can only be about the sizes.
    pub is_too_large: bool,
}

impl Flaws {
    /// How many sites were read between this one and the first check that failed.
    fn distance(&self, site: Key) -> usize {
        self.failures[0].suspects.iter().position(|&suspect| suspect == site).unwrap_or(usize::MAX)
    }
}

/// Rules to try, the most promising first. `None` for one that turned out not to be worth a try.
type Candidates<'a> = Box<dyn Iterator<Item = Result<Option<Plan>>> + 'a>;

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Gain {
    None,
    /// The check passes, but another one fails or a kind of query is left out.
    Trade,
    Clear,
}

/// Whether a change has mended the first flaw. It must not bring back one that was `mended`.
pub fn gain(before: &Flaws, after: &Flaws, mended: &[Key]) -> Gain {
    let is_old =
        |it: &FailedCheck| it.check == before.failures[0].check || mended.contains(&it.check);
    if after.failures.iter().any(is_old) {
        Gain::None
    } else if after.failures.len() < before.failures.len() && after.sites >= before.sites {
        Gain::Clear
    } else {
        Gain::Trade
    }
}

impl Mender<'_> {
    /// The plan with no more rules than it needs to pass with tiny sizes, if we find any.
    pub fn mend_tiny(&self, start: &Plan) -> Result<Option<Plan>> {
        // The known inputs may show all the rules at once.
        let hints = self.hints.iter().filter(|hint| hint.price == Price::Rule);
        let learned = Vec::from_iter(hints.map(|hint| hint.plan.clone()));
        let rules = if self.passes(start, &TINY)? {
            Some(Vec::new())
        } else if self.passes(&with_all(start, &learned), &TINY)? {
            Some(learned)
        } else {
            self.find_rules(start, &TINY, &|plan, flaws| self.tiny_changes(plan, flaws))?
        };
        rules.map(|rules| self.without_needless(start, rules)).transpose()
    }

    /// For a plan that passes with tiny sizes: adds the rules that only this rung shows.
    pub fn mend_larger(&self, start: &Plan, rung: &Rung) -> Result<Option<Plan>> {
        let rules =
            self.find_rules(start, rung, &|plan, flaws| self.larger_changes(plan, flaws))?;
        Ok(rules.map(|rules| with_all(start, &rules)))
    }

    /// The mildest first. Among those, the sites that were read just before the check come first.
    fn tiny_changes(&self, plan: &Plan, flaws: &Flaws) -> Candidates<'_> {
        let mut changes = [self.hints.clone(), changes::guesses(self.format, plan)].concat();
        changes.sort_by_key(|change| (change.price, flaws.distance(change.site)));
        Box::new(changes.into_iter().map(|change| Ok(Some(change.plan))))
    }

    fn larger_changes(&self, plan: &Plan, flaws: &Flaws) -> Candidates<'_> {
        let mut changes = [self.hints.clone(), changes::guesses(self.format, plan)].concat();
        changes.retain(|change| change.price != Price::Size && !flaws.is_too_large);
        changes.sort_by_key(|change| {
            // What tiny inputs pass by luck is mostly a check that values differ.
            let is_likely = change.plan.has(change.site, &Setting::Distinct(Distinct::InList));
            (change.price, !is_likely, flaws.distance(change.site))
        });
        // A large try takes long, so a small one comes first.
        let plan = plan.clone();
        Box::new(changes.into_iter().map(move |change| {
            Ok(if self.passes(&plan.and(&change.plan), &TINY)? { Some(change.plan) } else { None })
        }))
    }

    /// Mends the first flaw again and again, each time with the first change that helps.
    fn find_rules<'c>(
        &self,
        start: &Plan,
        rung: &Rung,
        changes: &dyn Fn(&Plan, &Flaws) -> Candidates<'c>,
    ) -> Result<Option<Vec<Plan>>> {
        let mut rules = Vec::new();
        let mut mended = Vec::new();
        let mut tries_left = rung.tries;
        let mut flaws = self.flaws(start, rung, None)?;
        while let Some(check) = flaws.failures.first().map(|failure| failure.check) {
            let plan = with_all(start, &rules);
            let mut found = None;
            for rule in changes(&plan, &flaws) {
                if tries_left == 0 || self.tries.are_used_up() {
                    break;
                }
                let Some(rule) = rule? else { continue };
                tries_left -= 1;
                let after = self.flaws(&plan.and(&rule), rung, Some(check))?;
                let gain = gain(&flaws, &after, &mended);
                if gain >= rung.enough {
                    found = Some((rule, after));
                    break;
                }
                if gain == Gain::Trade {
                    found.get_or_insert((rule, after));
                }
            }
            let Some((rule, after)) = found else { return Ok(None) };
            rules.push(rule);
            mended.push(check);
            flaws = after;
        }
        Ok(Some(rules))
    }

    fn without_needless(&self, start: &Plan, mut rules: Vec<Plan>) -> Result<Plan> {
        for at in (0..rules.len()).rev() {
            let rule = rules.remove(at);
            if !self.passes(&with_all(start, &rules), &TINY)? {
                rules.insert(at, rule);
            }
        }
        Ok(with_all(start, &rules))
    }

    /// The seeds count from 0, so a plan that passes the `FULL` rung passes with no seed given.
    fn runs(&self, plan: &Plan, rung: &Rung) -> Vec<Plan> {
        let mut plan = self.format.with_roles(plan);
        if rung.caps == FULL.caps {
            return vec![plan];
        }
        if rung.task == Task::Survey {
            plan.set(WHOLE, Setting::MostBytes(1 << 20));
        }
        let mut texts = self.format.sizes(&plan);
        texts.retain(|&key| !plan.is_capped(key) && !plan.has(key, &Setting::Size));
        let run = |(seed, &cap): (u32, &i64)| {
            let mut run = plan.capped(cap).seeded(seed);
            // Under one cap, a text would be as long as a size says by luck.
            for (more, &key) in (1..=2).cycle().zip(&texts) {
                run.set(key, Setting::Cap(cap + more));
            }
            run
        };
        (0..).zip(rung.caps).map(run).collect()
    }

    fn passes(&self, plan: &Plan, rung: &Rung) -> Result<bool> {
        for plan in self.runs(plan, rung) {
            if !self.tries.passes(&plan)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// It stops early if the `old` check fails again.
    fn flaws(&self, plan: &Plan, rung: &Rung, old: Option<Key>) -> Result<Flaws> {
        let mut flaws = Flaws::default();
        for run in self.runs(plan, rung) {
            let trace = self.tries.run(&run, rung.task)?;
            flaws.sites = flaws.sites.max(trace.sites.len());
            flaws.is_too_large |= flaws.failures.is_empty() && is_too_large(&trace, plan);
            for failure in trace.failures {
                if flaws.failures.iter().all(|known| known.check != failure.check) {
                    flaws.failures.push(failure);
                }
            }
            if flaws.failures.iter().any(|failure| Some(failure.check) == old) {
                break;
            }
        }
        Ok(flaws)
    }
}

fn with_all(start: &Plan, rules: &[Plan]) -> Plan {
    rules.iter().fold(start.clone(), |plan, rule| plan.and(rule))
}

/// No rule on values helps then.
fn is_too_large(trace: &Trace, plan: &Plan) -> bool {
    let Some(failure) = trace.failures.first() else { return false };
    let last = failure.suspects.first().and_then(|&key| trace.site(key));
    let is_at_a_size = last
        .is_some_and(|site| plan.has(site.key, &Setting::Size) || site.is_open && site.reads == 1);
    is_at_a_size || matches!(trace.end, End::Long | End::Slow)
}
