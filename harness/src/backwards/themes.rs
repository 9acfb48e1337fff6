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
    /// Whether a graph has only the edges of a tree, and a second word is half of the first.
    is_lean: bool,
}

pub const PLAIN: Theme =
    Theme { lists: &[], later_lists: &[], number: Top, vertices: [Bottom, Top], is_lean: false };

/// The most telling come first.
pub const THEMES: [Theme; 13] = [
    Theme {
        lists: &[Pairs(Path), Top, Only(0)],
        later_lists: &[Pairs(Widest), OtherLast(0, 1)],
        is_lean: true,
        ..PLAIN
    },
    Theme {
        lists: &[
            Pairs(Widest),
            Pairs(Star),
            Next,
            Rising,
            Shut(Slope, 1, 0),
            Period(0, 1),
            Only(1),
        ],
        number: Random,
        ..PLAIN
    },
    Theme {
        lists: &[Pairs(Parallel), Pairs(PathBack), Bottom, Grid(Slope, 0, 1), Halves(0, 1)],
        ..PLAIN
    },
    Theme {
        lists: &[Pairs(Simple), Pairs(Shuffled), Falling, OtherFirst(0, 1), Halves(1, 0)],
        number: Middle,
        vertices: [Random, Random],
        ..PLAIN
    },
    Theme {
        lists: &[Pairs(PathBack), Top, Only(1)],
        later_lists: &[Pairs(Wide)],
        number: Bottom,
        vertices: [Top, Bottom],
        is_lean: true,
    },
    Theme {
        lists: &[Pairs(Star), Equal, Grid(Corridor, 0, 1), OtherLast(0, 1)],
        number: Random,
        ..PLAIN
    },
    Theme {
        lists: &[Pairs(PathFromEnd), Chain(1), Chain(2), Grid(Corridor, 1, 0), Counting],
        ..PLAIN
    },
    Theme {
        lists: &[Pairs(Cycle), Ring, Shut(Open, 0, 1), Extremes, TwoLetters(0, 1)],
        number: Bottom,
        ..PLAIN
    },
    Theme {
        lists: &[Pairs(Wide), Grid(Snake, 0, 1), NearTop, Only(2)],
        later_lists: &[NearMatch],
        ..PLAIN
    },
    Theme {
        lists: &[Pairs(BothWays), Shut(Open, 1, 0), CountingDown, Halves(0, 2)],
        number: Random,
        ..PLAIN
    },
    Theme { lists: &[Pairs(StarBack), Grid(Scattered, 0, 1), Few], later_lists: &[Top], ..PLAIN },
    Theme {
        lists: &[Pairs(BinaryTree), Grid(Scattered, 1, 0), Drain],
        number: Magnitudes,
        ..PLAIN
    },
    Theme {
        lists: &[Pairs(Independent), Grid(Snake, 1, 0), Bottom],
        later_lists: &[Top],
        number: Random,
        ..PLAIN
    },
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
                Role::Size if self.is_lean => Vec::from_iter(lean_amount(choice, choices, plan)),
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

fn lean_amount(size: &Choice, choices: &[Choice], plan: &Plan) -> Option<Setting> {
    let edges = choices.iter().find(|choice| choice.role == Role::Pairs);
    let is_its_count =
        |setting: &Setting| matches!(setting, Setting::Height(lines) if lines.0 == size.site);
    if edges.is_some_and(|edges| plan.settings(edges.site).any(is_its_count)) {
        return Some(Setting::Amount(Amount::OneFewer));
    }
    let mut words = choices.iter().filter(|choice| choice.role == Role::Word);
    words.nth(1).filter(|second| second.site == size.site).map(|_| Setting::Amount(Amount::Half))
}
