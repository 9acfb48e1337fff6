//! The combinations of shapes that break solvers most often.

use std::mem::discriminant;

use super::blueprint::Choice;
use super::plan::{Amount, Plan, Setting};
use super::shape::Graph::*;
use super::shape::Ground::*;
use super::shape::Role;
use super::shape::Shape::{self, *};

/// Each site takes the first of these shapes that its role has and the validator allows.
pub struct Theme {
    lists: &'static [Shape],
    /// For a site after the first of its role, such as the queries on a tree or a second word.
    later_lists: &'static [Shape],
    number: Shape,
    /// For a start, and for a goal.
    vertices: [Shape; 2],
    /// How many edges a graph has for its vertices, if they are few. A second word is then half of the first.
    lean: Option<Amount>,
}

pub const PLAIN: Theme =
    Theme { lists: &[], later_lists: &[], number: Top, vertices: [Bottom, Top], lean: None };

const fn theme(lists: &'static [Shape], later_lists: &'static [Shape], number: Shape) -> Theme {
    Theme { lists, later_lists, number, ..PLAIN }
}

/// Those that make a solver slow most often come first.
pub const THEMES: [Theme; 19] = [
    Theme {
        lean: Some(Amount::OneFewer),
        ..theme(&[Pairs(Path), Top, Without(0), Only(0)], &[Pairs(Widest), OtherLast(0, 1)], Top)
    },
    theme(
        &[Pairs(Widest), Pairs(Star), Next, Rising, Shut(Slope, 1, 0), Without(1), Random],
        &[OtherLast(0, 1)],
        Random,
    ),
    theme(
        &[
            Pairs(Parallel),
            Pairs(PathBack),
            Bottom,
            Grid(Slope, 0, 1),
            Without(2),
            OtherLast(0, 1),
            Halves(0, 1),
        ],
        &[Random],
        Top,
    ),
    Theme {
        lean: Some(Amount::AsMany),
        ..theme(&[Pairs(Cycle), Ring, Top, Stripes, Without(3), Period(0, 1), Only(1)], &[], Top)
    },
    Theme {
        vertices: [Bottom, Bottom],
        ..theme(&[Pairs(Funnel), Falling, OtherFirst(0, 1), Halves(1, 0)], &[], Middle)
    },
    Theme {
        vertices: [Random, Random],
        ..theme(&[Pairs(Simple), Pairs(Shuffled), Falling, Halves(0, 1)], &[], Middle)
    },
    Theme {
        vertices: [Top, Bottom],
        lean: Some(Amount::OneFewer),
        ..theme(&[Pairs(PathBack), Top, Only(1)], &[Pairs(Wide)], Bottom)
    },
    theme(&[Pairs(Layers), Equal], &[], Top),
    theme(&[Columns], &[Counting], Top),
    theme(&[Pairs(Funnel), Falling], &[], Top),
    theme(&[Pairs(Star), Equal, Grid(Corridor, 0, 1), OtherLast(0, 1), Only(0)], &[], Random),
    theme(&[Pairs(PathFromEnd), Chain(1), Chain(2), Grid(Corridor, 1, 0), Counting], &[], Top),
    theme(&[Pairs(Funnel), Rising, Only(3)], &[], Top),
    theme(&[Pairs(Cycle), Ring, Shut(Open, 0, 1), Extremes, TwoLetters(0, 1)], &[], Bottom),
    theme(&[Pairs(Wide), Grid(Snake, 0, 1), NearTop, Only(2)], &[NearMatch], Top),
    theme(&[Pairs(BothWays), Shut(Open, 1, 0), CountingDown, Halves(0, 2)], &[], Random),
    theme(&[Pairs(StarBack), Grid(Scattered, 0, 1), Few], &[Top], Top),
    theme(&[Pairs(BinaryTree), Grid(Scattered, 1, 0), Drain], &[], Magnitudes),
    theme(&[Pairs(Independent), Grid(Snake, 1, 0), Bottom], &[Top], Random),
];

impl Theme {
    /// `plan` says which size counts the edges.
    pub fn settings(&self, choices: &[Choice], plan: &Plan) -> Plan {
        let mut settings = Plan::default();
        for (at, choice) in choices.iter().enumerate() {
            let is_alike = |other: &Choice| discriminant(&other.role) == discriminant(&choice.role);
            let is_later = choices[..at].iter().any(is_alike);
            let shapes =
                |shapes: &[Shape]| Vec::from_iter(shapes.iter().copied().map(Setting::Shape));
            let wanted = match choice.role {
                Role::Size => Vec::from_iter(
                    self.lean.and_then(|edges| lean_amount(edges, choice, choices, plan)),
                ),
                Role::Number => shapes(&[self.number]),
                Role::Vertex => shapes(&[self.vertices[usize::from(is_later)]]),
                _ if is_later => shapes(&[self.later_lists, self.lists].concat()),
                _ => shapes(self.lists),
            };
            if let Some(option) = wanted.into_iter().find(|option| choice.options.contains(option))
            {
                settings.set(choice.site, option);
            }
        }
        settings
    }
}

fn lean_amount(amount: Amount, size: &Choice, choices: &[Choice], plan: &Plan) -> Option<Setting> {
    let edges = choices.iter().find(|choice| choice.role == Role::Pairs);
    let is_its_count =
        |setting: &Setting| matches!(setting, Setting::Height(lines) if lines.0 == size.site);
    if edges.is_some_and(|edges| plan.settings(edges.site).any(is_its_count)) {
        return Some(Setting::Amount(amount));
    }
    let mut words = choices.iter().filter(|choice| choice.role == Role::Word);
    words.nth(1).filter(|second| second.site == size.site).map(|_| Setting::Amount(Amount::Half))
}
