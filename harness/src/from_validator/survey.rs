//! Finds an input's format: raises one number at a time, and sees what else grows.

use anyhow::Result;

use super::format::{Field, Format, Tests};
use super::plan::{Extent, Key, Order, Plan, Setting, TESTS, Task, WHOLE};
use super::shape::Shape;
use super::trace::{End, Read, Site, Trace};
use super::tries::Tries;

/// Each site costs two probes.
const MOST_SITES: usize = 40;
const PROBE_BYTES: u64 = 100_000;

/// A legal input as the stand-in read it, and how many lines its answer has.
pub struct Known {
    pub trace: Trace,
    pub answer_lines: Option<usize>,
}

/// One number, with a small value and with a larger one.
struct Growth {
    site: Site,
    small: Trace,
    large: Trace,
}

/// `words` has the rules for texts that the known inputs show. They lead into each kind of query.
/// If the inputs end with a last line, that is taken off the known ones.
pub fn survey(tries: &Tries, known: &mut [Known], words: &Plan) -> Result<Format> {
    let mut format = Format::default();
    let mut probe = words.capped(5).with(WHOLE, Setting::MostBytes(PROBE_BYTES));
    let first = tries.run(&probe, Task::Probe)?;
    if first.end == End::Long {
        format.plan = find_ending(tries, &probe, &first, known)?;
        probe = probe.and(&format.plan);
    }
    let mut outline = Trace::default();
    for _ in 0..3 {
        // Taking a few values in turn leads into more branches.
        for site in outline.sites.iter().filter(|site| site.reads > 1 && site.choices <= 8) {
            if !probe.has(site.key, &Setting::BeginsTest) {
                probe.set(site.key, Setting::Shape(Shape::Counting));
            }
        }
        outline = tries.run(&probe, Task::Probe)?;
    }

    let mut sizes = Vec::new();
    for site in outline.sites.iter().filter(|site| !site.is_text()).take(MOST_SITES) {
        let growth = Growth::of(tries, &probe, &outline, site)?;
        if growth.is_of_a_size() || site.key == TESTS || words.has(site.key, &Setting::Size) {
            format.plan.set(site.key, Setting::Size);
            sizes.push(growth);
        }
    }
    probe = probe.and(&format.plan);
    format.numbers_tests = outline.numbers_tests;
    format.tests = find_tests(&sizes, &outline, known);
    if let Some(site) = outline.sites.iter().find(|site| site.key != TESTS && site.reads > 1)
        && format.tests.is_some()
    {
        format.plan.set(site.key, Setting::BeginsTest);
    }
    if let Some(count) = format.nested_count() {
        // From here on we look at one test.
        probe.set(count, Setting::Cap(1));
        sizes.retain(|size| size.site.key != count);
        for size in &mut sizes {
            *size = Growth::of(tries, &probe, &outline, &size.site)?;
        }
    }
    let one_test = tries.run(&probe, Task::Probe)?;
    for trace in [&one_test, &outline].into_iter().chain(known.iter().map(|known| &known.trace)) {
        trace.sites.iter().for_each(|site| add_field(&mut format, site, trace, &sizes));
    }
    add_pairs(&mut format, &outline);
    Ok(format)
}

/// For a validator that never stops: finds the last line that it waits for.
fn find_ending(tries: &Tries, probe: &Plan, endless: &Trace, known: &mut [Known]) -> Result<Plan> {
    let mut endings = Vec::new();
    if let Some(Known { trace, .. }) = known.first()
        && let [first, ..] = last_line(trace)
    {
        endings.push((first.site, last_line(trace).iter().map(|read| read.text.clone()).collect()));
    }
    for site in endless.sites.iter().filter(|site| site.reads > 1).take(2) {
        let low = endless.reads_of(site.key).next().map_or(0, |read| read.low);
        endings.extend([0, low].map(|value| (site.key, vec![value.to_string()])));
    }
    for (site, tokens) in endings {
        let mut plan = Plan::of(site, Setting::BeginsTest);
        tokens.into_iter().for_each(|token| plan.set(WHOLE, Setting::Ending(token.into())));
        if tries.run(&probe.and(&plan), Task::Probe)?.end != End::Long {
            for Known { trace, .. } in known {
                trace.reads.truncate(trace.reads.len() - last_line(trace).len());
            }
            return Ok(plan);
        }
    }
    Ok(Plan::default())
}

fn last_line(trace: &Trace) -> &[Read] {
    trace.reads.chunk_by(|one, next| one.line == next.line).next_back().unwrap_or_default()
}

impl Growth {
    fn of(tries: &Tries, probe: &Plan, outline: &Trace, site: &Site) -> Result<Self> {
        let (low, high) = outline.reads_of(site.key).next().map_or((0, 0), |it| (it.low, it.high));
        let with = |cap: i64| {
            let plan = probe.with(site.key, Setting::Size).with(site.key, Setting::Cap(cap));
            tries.run(&plan, Task::Probe)
        };
        let low = low.max(0);
        let small = with(if high > low.saturating_add(2) { low.max(2) } else { low })?;
        Ok(Self { site: site.clone(), small, large: with(low.saturating_add(8))? })
    }

    /// A figure for the small value and for the large one.
    fn both<T>(&self, figure: impl Fn(&Trace) -> T) -> [T; 2] {
        [figure(&self.small), figure(&self.large)]
    }

    fn values(&self) -> [i64; 2] {
        self.both(|trace| trace.reads_of(self.site.key).next().map_or(0, |it| self.site.value(it)))
    }

    /// How many of these another site has, for each read of this one.
    fn per_read(&self, count: impl Fn(&Trace) -> usize) -> [i64; 2] {
        self.both(|trace| (count(trace) / trace.reads_of(self.site.key).count().max(1)) as i64)
    }

    fn widens(&self, other: Key) -> bool {
        let highs = self.both(|trace| trace.reads_of(other).next().map(|read| read.high));
        matches!(highs, [Some(small), Some(large)] if large > small)
    }

    /// A size makes some list longer, or widens its range as the number of vertices does.
    fn is_of_a_size(&self) -> bool {
        let follows = |other: &Site| {
            let [small, large] = self.per_read(|trace| trace.reads_of(other.key).count());
            let is_widened = self.widens(other.key) && (other.is_text() || large >= 2);
            is_widened || large >= 2 && large > small
        };
        let is_too_long = self.large.end == End::Long && self.small.end != End::Long;
        is_too_long || self.large.sites.iter().any(follows)
    }

    /// Whether this size adds lines of each site, and changes nothing else. The first site must come once a round.
    fn repeats_all(&self, sites: &[&Site]) -> bool {
        let rounds = self.both(|trace| trace.lines_of(sites[0].key).len() as i64);
        rounds == self.values()
            && sites.iter().all(|site| {
                let [narrow, wide] = self.both(|trace| width(trace, site.key));
                let has_many_lines = self.large.lines_of(site.key).len() > 1;
                has_many_lines && wide <= narrow.max(1) + 1 && !self.widens(site.key)
            })
    }

    /// The straight line through two figures, if they rise.
    fn extent(&self, [small, large]: [i64; 2]) -> Option<Extent> {
        let [from, to] = self.values();
        if large <= small || to <= from {
            return None;
        }
        let times = ((large - small) / (to - from)).max(1);
        Some(Extent(self.site.key, times, large.saturating_sub(times.saturating_mul(to))))
    }
}

/// Many tests look much like one list. So this also goes by `setTestCase` and by the known answers.
fn find_tests(sizes: &[Growth], outline: &Trace, known: &[Known]) -> Option<Tests> {
    let count = sizes.iter().find(|size| size.site.key == TESTS).or(sizes.first())?;
    let key = count.site.key;
    let others = Vec::from_iter(outline.sites.iter().filter(|site| site.key != key));
    let first = others.first()?.key;
    let comes_first = key == TESTS || outline.sites[0].key == key;
    if !comes_first || !count.repeats_all(&others) || !are_in_one_loop(&others, outline) {
        return None;
    }
    let is_declared = outline.numbers_tests || key == TESTS;
    let has_inner_size = sizes.len() > 1;
    let are_tests = is_declared || has_an_answer_for_each(first, known).unwrap_or(has_inner_size);
    let are_short = others.iter().all(|site| !site.is_text() || site.bound <= 100);
    let are_flat = !has_inner_size && are_short && outline.reads.len() <= 60;
    if are_tests { Some(Tests { count: key, are_flat }) } else { None }
}

/// Tests take turns with nothing: two loops one after the other are two lists.
fn are_in_one_loop(sites: &[&Site], outline: &Trace) -> bool {
    let last_round = outline.reads.iter().rposition(|read| read.site == sites[0].key);
    let earlier = &outline.reads[..last_round.unwrap_or(0)];
    sites.iter().all(|site| earlier.iter().any(|read| read.site == site.key))
}

/// Whether each known answer has a line for every line that this site begins. `None` if no answer can tell.
fn has_an_answer_for_each(first: Key, known: &[Known]) -> Option<bool> {
    let mut result = None;
    for Known { trace, answer_lines } in known {
        if let (tests @ 2.., Some(lines)) = (trace.lines_of(first).len(), *answer_lines) {
            result = Some(result.unwrap_or(true) && lines >= tests);
        }
    }
    result
}

/// The most reads that a site has in one line.
fn width(trace: &Trace, key: Key) -> i64 {
    trace.lines_of(key).iter().map(Vec::len).max().unwrap_or(0) as i64
}

fn add_field(format: &mut Format, site: &Site, trace: &Trace, sizes: &[Growth]) {
    let key = site.key;
    let Some(at) = trace.reads.iter().position(|read| read.site == key) else { return };
    if format.field(key).is_some() || format.fields.len() == MOST_SITES {
        return;
    }
    let lines = |trace: &Trace| trace.lines_of(key).len();
    // The innermost size decides.
    let sizes = || sizes.iter().rev().filter(|size| size.site.key != key);
    let across = sizes().find_map(|size| size.extent(size.both(|trace| width(trace, key))));
    let down = sizes().find_map(|size| size.extent(size.per_read(lines)));
    let rows = match across {
        Some(Extent(size, ..)) => lines(trace) / trace.reads_of(size).count().max(1),
        None => lines(trace),
    };
    // Each row that has a size of its own is a list of its own.
    let is_ragged = across.is_some_and(|Extent(size, ..)| trace.reads_of(size).count() > 1);
    let down = if is_ragged { None } else { down };
    format.plan.set(key, Setting::Width(across.unwrap_or(Extent(WHOLE, 0, width(trace, key)))));
    format.plan.set(key, Setting::Height(down.unwrap_or(Extent(WHOLE, 0, rows as i64))));

    let Read { line, low, high, .. } = trace.reads[at];
    let in_line =
        Vec::from_iter(trace.reads.iter().filter(|it| it.line == line && it.site != TESTS));
    let is_always_last = trace
        .reads
        .windows(2)
        .all(|two| two[0].site != key || two[1].site == key || two[0].line != two[1].line);
    format.fields.push(Field {
        site: site.clone(),
        low,
        high,
        bounded_by: sizes().find(|size| size.widens(key)).map(|size| size.site.key),
        has_many_in_a_line: across.is_some() || width(trace, key) > 1,
        has_many_lines: down.is_some() || rows > 1,
        begins_line: in_line.first().is_some_and(|first| first.site == key),
        ends_line: is_always_last,
    });
}

/// Two reads in a row that one size bounds are an edge or a range, even if no check says so.
fn add_pairs(format: &mut Format, outline: &Trace) {
    for two in outline.reads.windows(2).filter(|two| two[0].line == two[1].line) {
        let [Some(first), Some(second)] = [0, 1].map(|end| format.field(two[end].site)) else {
            continue;
        };
        let is_free = |field: &Field| {
            let is_taken =
                format.plan.partner(field.key()).or(format.plan.chooser(field.key())).is_some();
            let is_size = format.plan.has(field.key(), &Setting::Size);
            field.is_list() && !field.site.is_text() && !is_taken && !is_size
        };
        let is_pair = first.key() != second.key()
            && first.bounded_by.is_some()
            && first.bounded_by == second.bounded_by;
        if is_pair && is_free(first) && is_free(second) {
            let more_vertices = u8::from(second.high > first.high);
            let follows_first = outline.reads_of(second.key()).any(|read| read.low != first.low);
            let first = first.key();
            let second = second.key();
            format.plan.set(first, Setting::PairWith(second, more_vertices));
            if follows_first {
                format.plan.set(first, Setting::Order(Order::Up));
            }
        }
    }
}
