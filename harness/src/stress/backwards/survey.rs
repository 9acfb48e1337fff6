//! Finds out what the validator's sites are: from known inputs, and by trying values.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::Result;

use super::plan::{Key, Known, Length, Mode, Plan, TESTS};
use super::stand_in::{End, Report, Site, StandIn};

/// A plan stays short, since it is written and read for every run.
const MOST_KNOWN: usize = 200;
const MOST_SITES: usize = 40;

/// What we know of an input's format.
pub struct Format {
    pub sites: Vec<Site>,
    /// The site that gives the number of tests, if the input holds many.
    pub test_count: Option<Key>,
    /// Every size at its bound, one test, and random values. The validator's checks may refuse it.
    pub first_plan: Plan,
}

pub fn survey(stand_in: &StandIn, known_inputs: &[Vec<u8>]) -> Result<Format> {
    let mut known = Vec::new();
    for input in known_inputs {
        known.extend(Some(stand_in.learn(input)?).filter(Report::has_passed));
    }
    let mut sites = Vec::new();
    let mut plan = Plan { most_bytes: 1 << 20, ..Plan::default() };
    let mut probe = probe_plan(&plan, &[]);
    let mut report = stand_in.make(&probe)?;
    known.iter().chain([&report]).for_each(|report| add_sites(&mut sites, report));

    // If small values give no end, the validator waits for a last line.
    probe = probe_plan(&plan, &sites);
    if stand_in.make(&probe)?.end == End::Long {
        take_ending(&mut plan, &mut known, &sites);
    }
    for site in &sites {
        learn_rule(&mut plan, site, &known);
    }
    probe = probe_plan(&plan, &sites);
    report = stand_in.make(&probe)?;
    add_sites(&mut sites, &report);

    for site in sites.iter().filter(|site| !site.is_text && report.site(site.key).is_some()) {
        let gives_a_length = plan.rules.values().any(|rule| rule.length_from == site.key);
        if site.key == TESTS || gives_a_length || is_size(stand_in, &probe, site)? {
            plan.rule(site.key).is_size = true;
            plan.rule(site.key).mode = Mode::Top;
        }
    }
    let test_count = find_tests(&mut plan, &report);
    Ok(Format { sites, test_count, first_plan: plan })
}

/// Of each site, it keeps the report with the most reads.
pub fn add_sites(sites: &mut Vec<Site>, report: &Report) {
    for site in &report.sites {
        match sites.iter().position(|known| known.key == site.key) {
            Some(at) if site.reads > sites[at].reads => sites[at] = site.clone(),
            None if sites.len() < MOST_SITES => sites.push(site.clone()),
            _ => {}
        }
    }
}

/// A plan that keeps every number small and goes past the checks, to show the input's outline.
fn probe_plan(plan: &Plan, sites: &[Site]) -> Plan {
    let mut probe = Plan { ignores_checks: true, cap: Some(6), window: Some(6), ..plan.clone() };
    probe.most_bytes = 200_000;
    for site in sites.iter().filter(|site| !site.is_text) {
        probe.rule(site.key).mode = Mode::Top;
    }
    // Only known words lead into the branches for each kind of query.
    for site in sites.iter().filter(|site| site.is_text && site.high < 100) {
        probe.rule(site.key).mode = Mode::Replay;
    }
    probe
}

/// Takes the last line off the known inputs, and makes it the plan's ending.
fn take_ending(plan: &mut Plan, known: &mut [Report], sites: &[Site]) {
    plan.test_site = sites.first().map_or(0, |site| site.key);
    plan.ending = Some(Vec::new());
    for report in known {
        let last_line = report.values.last().map(|value| value.line);
        let start = report.values.partition_point(|value| Some(value.line) < last_line);
        let ending = report.values.split_off(start);
        plan.test_site = ending.first().map_or(plan.test_site, |value| value.site);
        plan.ending = Some(ending.into_iter().map(|value| value.text).collect());
    }
}

fn learn_rule(plan: &mut Plan, site: &Site, reports: &[Report]) {
    let mut known = Known::default();
    let mut marks: Option<Vec<i64>> = None;
    for report in reports {
        let values = report.values.iter().filter(|value| value.site == site.key);
        let texts = Vec::from_iter(values.map(|value| value.text.clone()));
        let numbers: Vec<i64> = match site.is_text {
            true => texts.concat().bytes().map(i64::from).collect(),
            false => texts.iter().filter_map(|text| text.parse().ok()).collect(),
        };
        let mut counts = HashMap::new();
        numbers.iter().for_each(|&number| *counts.entry(number).or_insert(0) += 1);
        marks.get_or_insert(numbers.clone()).retain(|number| counts.get(number) == Some(&1));
        known.numbers.extend(numbers);
        known
            .words
            .extend(texts.into_iter().filter(|text| site.is_text && text.len() <= MOST_KNOWN));
    }
    known.marks = marks.filter(|marks| marks.len() <= 4).unwrap_or_default();
    known.numbers.truncate(MOST_KNOWN);
    known.words.truncate(MOST_KNOWN / 4);
    let rule = plan.rule(site.key);
    rule.known = Arc::new(known);
    if let Some(other) = length_source(site, reports).filter(|_| site.is_text) {
        rule.length = Length::Same;
        rule.length_from = other;
    }
}

/// The latest site whose number was the length of each of this site's known texts.
fn length_source(site: &Site, reports: &[Report]) -> Option<Key> {
    let mut candidates: Option<Vec<Key>> = None;
    for report in reports {
        let mut numbers: Vec<(Key, &str)> = Vec::new();
        for value in &report.values {
            if value.site == site.key {
                let length = value.text.len().to_string();
                let matching = numbers.iter().filter(|(_, text)| *text == length);
                let matching = Vec::from_iter(matching.map(|(key, _)| *key));
                candidates.get_or_insert(matching.clone()).retain(|key| matching.contains(key));
            } else if report.site(value.site).is_some_and(|other| !other.is_text) {
                numbers.retain(|(key, _)| *key != value.site);
                numbers.push((value.site, &value.text));
            }
        }
    }
    candidates?.pop()
}

/// A site is a size if a larger value makes some other site give more for each of its reads, or
/// widens the range of a list, as the number of vertices does.
fn is_size(stand_in: &StandIn, probe: &Plan, site: &Site) -> Result<bool> {
    let with_value = |most: i64| {
        let mut plan = Plan { cap: Some(30), ..probe.clone() };
        for rule in plan.rules.values_mut() {
            rule.cap = Some(6);
        }
        plan.rule(TESTS).cap = Some(2);
        let rule = plan.rule(site.key);
        rule.is_size = true;
        rule.cap = Some(most.max(1) as u64);
        plan.cap = rule.cap.max(Some(6));
        stand_in.make(&plan)
    };
    let low = site.low.max(0);
    let small = with_value(if site.high > low.saturating_add(3) { low + 2 } else { low })?;
    let large = with_value(low.saturating_add(24))?;
    let per_read = |report: &Report, other: Key| {
        Some(report.site(other)?.amount as f64 / report.site(site.key)?.reads as f64)
    };
    let grows = |other: &Site| match (per_read(&small, other.key), per_read(&large, other.key)) {
        (Some(before), Some(after)) => after >= 2.0 && after > 1.2 * before,
        _ => false,
    };
    let widens = |other: &Site| {
        let is_list = !other.is_text && per_read(&large, other.key) >= Some(2.0);
        is_list && small.site(other.key).is_some_and(|before| other.high > before.high)
    };
    Ok(large.end == End::Long || large.sites.iter().any(|other| grows(other) || widens(other)))
}

/// Sets the plan to one test, and returns the site that counts them.
fn find_tests(plan: &mut Plan, probe: &Report) -> Option<Key> {
    let counts_at = probe.sites.iter().position(|site| site.key == TESTS).unwrap_or(0);
    let [count, first, ..] = &probe.sites[counts_at..] else { return None };
    let name = count.name.to_ascii_lowercase();
    let is_named =
        matches!(&*name, "t" | "tc" | "z") || name.contains("test") || name.contains("case");
    // A test mostly begins with its own sizes.
    let next_sites = probe.sites[counts_at + 1..].iter().take(3);
    let has_inner_size =
        next_sites.clone().any(|site| site.reads > 1 && plan.rule(site.key).is_size);
    let holds_tests = is_named || probe.numbers_tests || has_inner_size;
    if !plan.rule(count.key).is_size || !holds_tests || first.reads < 2 && count.first > 1 {
        return None;
    }
    if plan.ending.is_none() {
        plan.test_site = first.key;
    }
    plan.rule(count.key).cap = Some(1);
    Some(count.key)
}
