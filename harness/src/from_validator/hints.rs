//! Finds what holds in all known inputs. Each finding is a hint at a rule of the validator.

use std::collections::{BTreeMap, BTreeSet};

use super::changes::{Change, Price, RELATIONS, compared, distinct_cells, length_from, paired};
use super::format::{Field, Format, LONGEST_COMMAND};
use super::plan::{Distinct, Key, Layout, Order, Plan, Relation, Setting};
use super::shape::Shape;
use super::survey::Known;
use super::trace::{Read, Site};

/// A plan stays short, since it is written and read for every run.
const MOST_WORDS: usize = 60;

/// A list's values, or a grid's letters, a row for each line.
type Rows = Vec<Vec<i64>>;

/// The hints on texts that the survey needs.
pub fn for_survey(known: &[Known]) -> Plan {
    let mut plan = Plan::default();
    let mut done = BTreeSet::new();
    for site in known.iter().flat_map(|known| &known.trace.sites) {
        if !site.is_text() || !done.insert(site.key) {
            continue;
        }
        let (words, are_commands) = words(known, site.key);
        if let Some(length) = length(known, site) {
            plan = plan.and(&length);
        } else if are_commands {
            plan = plan.and(&words).with(site.key, Setting::Shape(Shape::Counting));
        }
    }
    plan
}

/// The mildest come first.
pub fn all(format: &Format, known: &[Known]) -> Vec<Change> {
    let mut hints = Vec::new();
    for (at, field) in format.fields.iter().enumerate() {
        let key = field.key();
        let lists = lists_of(known, format, &field.site);
        if lists.is_empty() {
            continue;
        }
        let mut plans = Vec::new();
        if field.site.is_text() {
            plans.extend(length(known, &field.site));
            plans.extend(of_texts(key, &lists));
            let (words, are_commands) = words(known, key);
            let price = if are_commands { Price::Rule } else { Price::Size };
            hints.push(Change { site: key, price, plan: words });
        } else {
            plans.extend(of_numbers(field, &lists).into_iter().map(|it| Plan::of(key, it)));
            for other in format.fields[..at].iter().rev().take(3).filter(|it| !it.site.is_text()) {
                plans.extend(of_two(format, known, other, field));
            }
        }
        if field.site.is_text() || field.has_many_in_a_line {
            plans.extend(of_grids(&field.site, &lists));
        }
        hints.extend(plans.into_iter().map(|plan| Change::new(format, key, plan)));
    }
    hints.retain(|hint| !hint.plan.0.is_empty());
    hints.sort_by_key(|hint| hint.price);
    hints
}

/// A new list begins with each input, and after each size.
fn lists_of(known: &[Known], format: &Format, site: &Site) -> Vec<Rows> {
    let ends_list =
        |read: &Read| read.site != site.key && format.plan.has(read.site, &Setting::Size);
    let cells = |read: &&Read| match site.is_text() {
        true => read.text.bytes().map(i64::from).collect(),
        false => vec![site.value(read)],
    };
    let mut lists = Vec::new();
    for reads in known.iter().flat_map(|known| known.trace.reads.split(ends_list)) {
        let own = Vec::from_iter(reads.iter().filter(|read| read.site == site.key));
        let rows = own.chunk_by(|one, next| one.line == next.line && !site.is_text());
        lists.push(Rows::from_iter(rows.map(|row| row.iter().flat_map(cells).collect())));
    }
    lists.retain(|rows| !rows.is_empty());
    lists
}

fn are_distinct<T: Ord>(values: &[T]) -> bool {
    BTreeSet::from_iter(values).len() == values.len()
}

fn of_numbers(field: &Field, lists: &[Rows]) -> Vec<Setting> {
    let flat = Vec::from_iter(lists.iter().map(|rows| rows.concat()));
    let values = Vec::from_iter(BTreeSet::from_iter(flat.concat()));
    let mut settings = Vec::new();
    let step = values.windows(2).map(|two| two[1].abs_diff(two[0])).fold(0, gcd);
    // A few values share a large divisor by chance.
    let step = if values.len() < 5 { gcd(step, 2) } else { step.min(1 << 40) } as i64;
    if step > 1 {
        settings.push(Setting::Step(step, values[0].rem_euclid(step)));
    }
    if field.low < 0 && !values.contains(&0) {
        settings.push(Setting::Never(0));
    }
    if values[0] > field.low {
        settings.push(Setting::Least(values[0]));
    }
    if flat.iter().any(|list| list.len() > 1) {
        if flat.iter().all(|list| are_distinct(list)) {
            settings.push(Setting::Distinct(Distinct::InList));
        } else if field.has_many_in_a_line && lists.iter().flatten().all(|row| are_distinct(row)) {
            settings.push(Setting::Distinct(Distinct::InLine));
        }
        if flat.iter().all(|list| list.is_sorted()) {
            settings.push(Setting::Shape(Shape::Rising));
        } else if flat.iter().all(|list| list.iter().rev().is_sorted()) {
            settings.push(Setting::Shape(Shape::Falling));
        }
    }
    if values.len() <= 12 && field.bounded_by.is_none() {
        settings.push(Setting::Among(values));
    }
    settings
}

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// Each read of `site` in one input, after the latest read of `other`.
fn pairs(reads: &[Read], other: Key, site: Key) -> Vec<[&Read; 2]> {
    let mut latest = None;
    let mut pairs = Vec::new();
    for read in reads {
        if read.site == other {
            latest = Some(read);
        } else if read.site == site {
            pairs.extend(latest.map(|other| [other, read]));
        }
    }
    pairs
}

fn of_two(format: &Format, known: &[Known], other: &Field, field: &Field) -> Vec<Plan> {
    let values = |[first, second]: [&Read; 2]| (other.site.value(first), field.site.value(second));
    let in_input = |known: &Known| {
        Vec::from_iter(pairs(&known.trace.reads, other.key(), field.key()).into_iter().map(values))
    };
    let inputs = Vec::from_iter(known.iter().map(in_input));
    let all = inputs.concat();
    let are_in_one_loop = other.is_list() && field.is_list();
    if all.is_empty()
        || field.bounded_by == Some(other.key())
        || other.is_list() && !field.is_list()
    {
        return Vec::new();
    }
    let holds = |relation: &Relation| {
        all.iter().all(|(first, second)| match relation {
            Relation::Unlike => second != first,
            Relation::AtLeast => second >= first,
            Relation::AtMost => second <= first,
            Relation::Above => second > first,
            Relation::Below => second < first,
            Relation::Same => second == first,
        })
    };
    let mut plans = Vec::new();
    for (relation, order) in [(Relation::AtLeast, Order::Up), (Relation::AtMost, Order::Down)] {
        if holds(&relation) {
            plans.extend(paired(format, other, field, order));
        }
    }
    if plans.is_empty() && format.plan.chooser(field.key()).is_none() {
        plans.extend(
            RELATIONS.into_iter().filter(holds).map(|relation| compared(other, field, relation)),
        );
        if are_in_one_loop && inputs.iter().all(|pairs| are_distinct(pairs)) {
            plans.extend(distinct_cells(other, field).into_iter().take(1));
        }
    }
    plans
}

/// The latest site whose value, or twice that, was the length of each known text.
fn length(known: &[Known], site: &Site) -> Option<Plan> {
    let sites = &known.iter().find(|known| known.trace.site(site.key).is_some())?.trace.sites;
    let earlier = Vec::from_iter(sites.iter().take_while(|other| other.key != site.key));
    for (times, other) in
        [1, 2].into_iter().flat_map(|times| earlier.iter().rev().map(move |it| (times, it)))
    {
        let mut all = known.iter().flat_map(|known| pairs(&known.trace.reads, other.key, site.key));
        if all.all(|[first, text]| other.value(first).saturating_mul(times) == site.value(text)) {
            return Some(length_from(other, site.key, times));
        }
    }
    None
}

/// The known texts, in kinds by their first words, and whether they look like commands.
fn words(known: &[Known], key: Key) -> (Plan, bool) {
    let texts = Vec::from_iter(known.iter().flat_map(|known| known.trace.reads_of(key)));
    let mut kinds = BTreeMap::<&str, BTreeSet<&str>>::new();
    for text in texts.iter().map(|read| &*read.text).filter(|text| text.len() <= 200) {
        kinds.entry(text.split(' ').next().unwrap_or(text)).or_default().insert(text);
    }
    let mut plan = Plan::default();
    for (kind, texts) in kinds.values().take(MOST_WORDS).enumerate() {
        for text in texts.iter().take(MOST_WORDS / kinds.len().min(MOST_WORDS)) {
            plan.set(key, Setting::Word(kind, text.as_bytes().to_vec()));
        }
    }
    let are_short = texts.iter().all(|read| read.text.len() as i64 <= LONGEST_COMMAND);
    (plan, are_short && kinds.len() <= 12 && texts.len() > known.len())
}

fn of_texts(key: Key, lists: &[Rows]) -> Vec<Plan> {
    let words = lists.concat();
    let letters = BTreeSet::from_iter(words.concat());
    let lengths = BTreeSet::from_iter(words.iter().map(|word| word.len() as i64));
    let mut plans =
        vec![Plan::of(key, Setting::Letters(letters.iter().map(|&it| it as u8).collect()))];
    if words.len() > lists.len() && lists.iter().all(|list| are_distinct(list)) {
        plans.push(Plan::of(key, Setting::Distinct(Distinct::Words)));
    }
    if words.iter().all(|word| are_distinct(word)) {
        plans.push(Plan::of(key, Setting::Distinct(Distinct::InLine)));
    }
    if let (Some(&shortest), Some(&longest)) = (lengths.first(), lengths.last()) {
        plans.push(Plan::of(key, Setting::Least(shortest)));
        plans.push(Plan::of(key, Setting::Least(shortest)).with(key, Setting::Cap(longest)));
    }
    plans
}

fn of_grids(site: &Site, grids: &[Rows]) -> Vec<Plan> {
    let Some(&corner) = grids[0][0].first() else { return Vec::new() };
    let mut plans = Vec::new();
    for layout in
        [Layout::FirstCell, Layout::Corners, Layout::Diagonal, Layout::Symmetric, Layout::Border]
    {
        if grids.iter().all(|rows| has_layout(rows, layout, corner)) {
            plans.push(Plan::of(site.key, Setting::Layout(layout, corner)));
        }
    }
    let cells = Vec::from_iter(grids.iter().map(|rows| rows.concat()));
    let is_mark = |value: &i64| {
        cells.iter().all(|grid| grid.iter().filter(|cell| *cell == value).count() == 1)
    };
    let values = BTreeSet::from_iter(cells.concat());
    if values.len() <= 16 {
        let (marks, plain): (Vec<i64>, Vec<i64>) = values.into_iter().partition(is_mark);
        if !marks.is_empty() && !plain.is_empty() {
            let others = match site.is_text() {
                true => Setting::Letters(plain.iter().map(|&letter| letter as u8).collect()),
                false => Setting::Among(plain),
            };
            plans.push(Plan::of(site.key, Setting::Marks(marks)).with(site.key, others));
        }
    }
    plans
}

fn has_layout(rows: &Rows, layout: Layout, value: i64) -> bool {
    let cell_fits = |row: usize, column: usize| {
        let is_first = row == 0 && column == 0;
        let [is_last_row, is_last_column] = [row + 1 == rows.len(), column + 1 == rows[row].len()];
        let is_fixed = match layout {
            Layout::FirstCell => is_first,
            Layout::Corners => is_first || is_last_row && is_last_column,
            Layout::FirstColumn => column == 0,
            Layout::Diagonal | Layout::Symmetric => row == column,
            Layout::Border => row == 0 || column == 0 || is_last_row || is_last_column,
        };
        let mirrored = rows.get(column).and_then(|other| other.get(row));
        let is_mirrored = layout != Layout::Symmetric || mirrored == Some(&rows[row][column]);
        is_mirrored && (!is_fixed || rows[row][column] == value)
    };
    (0..rows.len()).all(|row| (0..rows[row].len()).all(|column| cell_fits(row, column)))
}
