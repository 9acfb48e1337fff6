//! The changes to a plan that may get it past a check, also where no known input hints at them.

use super::format::{Field, Format};
use super::plan::{Distinct, Extent, Key, Layout, Order, Plan, Relation, Setting};
use super::shape::{Graph, Role, Shape};
use super::trace::Site;

pub const RELATIONS: [Relation; 6] = {
    use Relation::*;
    [Unlike, AtLeast, AtMost, Above, Below, Same]
};

#[derive(Clone)]
pub struct Change {
    /// The site whose values it is about.
    pub site: Key,
    pub price: Price,
    pub plan: Plan,
}

/// What a change gives up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Price {
    /// Only inputs that are probably illegal.
    Rule,
    Variety,
    /// All the variety of several lists.
    Plain,
    /// The last resort.
    Size,
}

impl Change {
    pub fn new(format: &Format, site: Key, plan: Plan) -> Self {
        let is_size = format.plan.has(site, &Setting::Size);
        let is_index = format.field(site).is_some_and(|field| field.bounded_by.is_some());
        let price = |(_, setting): &(Key, Setting)| match setting {
            Setting::Cap(_) => Price::Size,
            // A start that is its own goal can always be reached, and tests nothing.
            Setting::Compare(_, Relation::Same) if is_index => Price::Size,
            Setting::Compare(_, Relation::AtMost | Relation::Below | Relation::Same) if is_size => {
                Price::Size
            }
            Setting::Shape(Shape::Rising | Shape::Falling | Shape::Pairs(Graph::Simple)) => {
                Price::Rule
            }
            Setting::Shape(_) | Setting::Most(_) | Setting::Compare(_, Relation::Same) => {
                Price::Variety
            }
            Setting::Among(_) if plan.0.len() == 1 => Price::Variety,
            _ => Price::Rule,
        };
        Self { site, price: plan.0.iter().map(price).max().unwrap_or(Price::Rule), plan }
    }
}

pub fn guesses(format: &Format, plan: &Plan) -> Vec<Change> {
    let mut changes = Vec::new();
    for (at, field) in format.fields.iter().enumerate() {
        let key = field.key();
        let role = format.role(field, plan);
        let earlier = format.fields[..at].iter().rev().take(4);
        let mut plans = Vec::new();
        let mut settings = Vec::new();
        if field.site.is_text() {
            for times in [1, 2] {
                plans.extend(earlier.clone().map(|other| length_from(&other.site, key, times)));
            }
            plans.extend(of_texts(key));
            settings.extend([Distinct::Words, Distinct::InLine].map(Setting::Distinct));
        } else {
            for other in earlier.filter(|other| !other.site.is_text()) {
                plans.extend(of_two(format, other, field));
            }
            settings = of_numbers(field, role);
            if field.low < -1000 {
                plans.push(Plan::of(key, Setting::Most(1000)).with(key, Setting::Least(-1000)));
            }
        }
        settings.extend(role.shapes().into_iter().map(Setting::Shape));
        if format.has_size(field, plan) {
            settings.extend([4, 3, 2, 1].map(Setting::Cap));
        }
        // A rule on one site is simpler than one that ties two together.
        let plans = settings.into_iter().map(|setting| Plan::of(key, setting)).chain(plans);
        changes.extend(plans.map(|plan| Change::new(format, key, plan)));
    }
    changes.extend(chained_rows(format));
    changes.extend(all_rising(format, plan));
    changes.extend(all_alike(format, plan));
    changes
}

/// Each row begins with a value of the row before it, as the sizes of matrices in a product do.
fn chained_rows(format: &Format) -> Vec<Change> {
    let is_column = |field: &Field| {
        field.has_many_lines
            && !field.site.is_text()
            && !format.plan.has(field.key(), &Setting::Size)
    };
    let mut changes = Vec::new();
    for two in format.fields.windows(2).filter(|two| two.iter().all(is_column) && !two[0].ends_line)
    {
        let site = two[0].key();
        let plan = compared(&two[1], &two[0], Relation::Same).with(site, Setting::Unpaired);
        changes.push(Change { site, price: Price::Variety, plan });
    }
    changes
}

/// The plainest inputs: every list of values holds one value. They keep many rules that tie lists together.
pub fn all_alike(format: &Format, plan: &Plan) -> Vec<Change> {
    let is_of_values = |field: &&Field| {
        !field.site.is_text() && matches!(format.role(field, plan), Role::Values | Role::Grid(_))
    };
    let keys = Vec::from_iter(format.fields.iter().filter(is_of_values).map(Field::key));
    let Some(&site) = keys.last() else { return Vec::new() };
    let change = |shape| {
        let plan = Plan(keys.iter().map(|&key| (key, Setting::Shape(shape))).collect());
        Change { site, price: Price::Plain, plan }
    };
    Vec::from([Shape::Middle, Shape::Bottom, Shape::Top].map(change))
}

/// Lists that must fit each other, as two traversals of one tree must, often do if all of them rise.
fn all_rising(format: &Format, plan: &Plan) -> Option<Change> {
    let is_of_indices = |field: &&Field| format.role(field, plan) == Role::Indices;
    let keys = Vec::from_iter(format.fields.iter().filter(is_of_indices).map(Field::key));
    let plan = Plan(keys.iter().map(|&key| (key, Setting::Shape(Shape::Counting))).collect());
    Some(Change { site: *keys.get(1)?, price: Price::Variety, plan })
}

fn of_numbers(field: &Field, role: Role) -> Vec<Setting> {
    let Field { low, high, .. } = *field;
    let mut settings = match role {
        Role::SecondEnd => return Vec::new(),
        Role::Pairs => {
            return vec![Setting::Order(Order::Up), Setting::Order(Order::Down), Setting::Unpaired];
        }
        Role::Size => {
            vec![Setting::PowerOfTwoLess(0), Setting::PowerOfTwoLess(1), Setting::Least(10)]
        }
        _ => [1000, 9].map(|most| Setting::Most(low.max(0).saturating_add(most))).to_vec(),
    };
    if field.is_list() {
        settings.extend([Distinct::InList, Distinct::InLine].map(Setting::Distinct));
    }
    let least = Setting::Least(low.max(0).saturating_add(1));
    settings.splice(0..0, [Setting::Never(0), Setting::Step(2, 0), Setting::Step(2, 1), least]);
    settings.extend([Setting::Least(0), Setting::Step(10, 0)]);
    if field.has_many_in_a_line {
        for layout in [
            Layout::FirstCell,
            Layout::Corners,
            Layout::Diagonal,
            Layout::Symmetric,
            Layout::Border,
        ] {
            settings.extend(
                [0.clamp(low, high.max(low)), high].map(|value| Setting::Layout(layout, value)),
            );
        }
    }
    settings
}

fn of_two(format: &Format, other: &Field, field: &Field) -> Vec<Plan> {
    let mut plans = Vec::new();
    plans.extend(
        [Order::Up, Order::Down]
            .into_iter()
            .filter_map(|order| paired(format, other, field, order)),
    );
    if other.is_list() && field.is_list() {
        plans.extend(distinct_cells(other, field));
    }
    if field.bounded_by != Some(other.key()) && format.plan.chooser(field.key()).is_none() {
        plans.extend(RELATIONS.map(|relation| compared(other, field, relation)));
    }
    plans
}

fn of_texts(key: Key) -> Vec<Plan> {
    let letters = |letters: &str| Plan::of(key, Setting::Letters(letters.into()));
    let digits = letters("0123456789");
    vec![
        digits.clone(),
        digits.with(key, Setting::Layout(Layout::FirstColumn, b'1'.into())),
        letters("ABCDEFGHIJKLMNOPQRSTUVWXYZ"),
        letters("abcdefghijklmnopqrstuvwxyz"),
        letters("01"),
        Plan::of(key, Setting::Step(2, 0)),
        letters("()").with(key, Setting::Step(2, 0)).with(key, Setting::Shape(Shape::Balanced)),
    ]
}

/// The two ends of a range, if these two lists could be that. Other reads may stand between them.
pub fn paired(format: &Format, first: &Field, second: &Field, order: Order) -> Option<Plan> {
    let is_end =
        |field: &Field| field.has_many_lines && !format.plan.has(field.key(), &Setting::Size);
    let is_as_wide = first.high.abs_diff(second.high) <= 1 && first.low.abs_diff(second.low) <= 1;
    if !is_end(first) || !is_end(second) || !is_as_wide {
        return None;
    }
    let key = first.key();
    let mut plan = Plan::of(key, Setting::Order(order));
    if format.plan.partner(key) != Some(second.key()) {
        plan.set(key, Setting::PairWith(second.key(), 0));
        plan.set(key, Setting::Shape(Shape::Pairs(Graph::Simple)));
    }
    Some(plan)
}

pub fn compared(other: &Field, field: &Field, relation: Relation) -> Plan {
    Plan::of(field.key(), Setting::Compare(other.key(), relation))
}

/// Points that differ. In the second plan the rows take turns, so that a grid can fill up.
pub fn distinct_cells(row: &Field, column: &Field) -> [Plan; 2] {
    let plan = Plan::of(column.key(), Setting::Distinct(Distinct::With(row.key())));
    let plan = plan.with(row.key(), Setting::Unpaired);
    [plan.clone(), plan.with(row.key(), Setting::Distinct(Distinct::InList))]
}

pub fn length_from(source: &Site, text: Key, times: i64) -> Plan {
    let plan = Plan::of(text, Setting::Length(Extent(source.key, times, 0)));
    if source.is_text() { plan } else { plan.with(source.key, Setting::Size) }
}
