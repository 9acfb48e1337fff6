//! A plan tells the stand-in how each read of the validator chooses. `stand_in/plan.h` reads it.

use std::fmt::Write;

use super::shape::{Role, Shape};

/// Names a site, which is one call in the validator's source.
pub type Key = u64;

/// In place of a site, for a setting that is about the whole input.
pub const WHOLE: Key = 0;
/// The made-up site for the number of tests, in an input that ends with a last line or with nothing.
pub const TESTS: Key = 1;

/// Settings for some sites. A later setting replaces an earlier one of its kind.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Plan(pub Vec<(Key, Setting)>);

#[derive(Clone, Debug, PartialEq)]
pub enum Setting {
    // These are about the whole input.
    Task(Task),
    /// The known input to learn from.
    Input(Vec<u8>),
    Seed(u32),
    MostBytes(u64),
    /// Values stay this near to zero, so that ties are common.
    Window(u64),
    WindowAtTop,
    /// A line may begin or end with a blank, if its pattern names one.
    BlankEdges,
    /// The sizes and values of all tests but the first stay small.
    SmallLaterTests,
    /// One more token of the last line, which ends the input.
    Ending(Vec<u8>),

    // These say what a site is.
    /// Its value says how much input follows, or bounds the values of a list.
    Size,
    BeginsTest,
    Role(Role),
    /// How many values it gives in a line, and in how many lines.
    Width(Extent),
    Height(Extent),
    /// It chooses a pair whose second end is this site. That one may reach so many values higher.
    PairWith(Key, u8),
    Unpaired,

    // These keep a rule of the validator.
    Least(i64),
    Most(i64),
    Never(i64),
    /// A divisor and a remainder.
    Step(i64, i64),
    /// A size is a power of two, less this.
    PowerOfTwoLess(u8),
    /// With the latest value of another site. These add up, until `Uncompared`.
    Compare(Key, Relation),
    Uncompared,
    Distinct(Distinct),
    Among(Vec<i64>),
    Order(Order),
    /// These cells of a grid hold this value.
    Layout(Layout, i64),
    /// Values that come once in a grid, such as a maze's start.
    Marks(Vec<i64>),
    Length(Extent),
    Letters(Vec<u8>),
    /// One more text to choose from, and the number of its kind.
    Word(usize, Vec<u8>),

    // These choose among the legal inputs.
    /// The most that a size or a text's length may be. For the whole input, it lowers every cap.
    Cap(i64),
    Amount(Amount),
    Shape(Shape),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Task {
    /// Reads a known input as testlib would, and reports each read.
    Learn,
    /// Takes each number for a size, goes past checks that fail, and reports each read.
    Probe,
    /// Goes past checks that fail.
    Survey,
    /// Prints nothing.
    Try,
    Make,
}

/// The latest value of a site, times a factor, plus a constant.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Extent(pub Key, pub i64, pub i64);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Relation {
    Unlike,
    AtLeast,
    AtMost,
    Above,
    Below,
    Same,
}

/// Among which values a random one must be new.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Distinct {
    InList,
    InLine,
    /// Those that came with the same value of this site, as for the cells of a grid.
    With(Key),
    Words,
}

/// Which end of a pair is the lower one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Order {
    Up,
    Down,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Layout {
    FirstCell,
    /// The first cell and the last.
    Corners,
    FirstColumn,
    Diagonal,
    /// The diagonal, and the two halves mirror each other.
    Symmetric,
    Border,
}

/// The shapes of a size, or of a text's length.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Amount {
    Bound,
    Any,
    /// Of the test's first size.
    Half,
    OneFewer,
    AsMany,
    Tiny,
}

impl Plan {
    pub fn of(site: Key, setting: Setting) -> Self {
        Self(vec![(site, setting)])
    }

    pub fn with(&self, site: Key, setting: Setting) -> Self {
        self.and(&Self::of(site, setting))
    }

    pub fn and(&self, other: &Self) -> Self {
        Self([&self.0[..], &other.0].concat())
    }

    pub fn set(&mut self, site: Key, setting: Setting) {
        self.0.push((site, setting));
    }

    pub fn capped(&self, cap: i64) -> Self {
        self.with(WHOLE, Setting::Cap(cap))
    }

    pub fn seeded(&self, seed: u32) -> Self {
        self.with(WHOLE, Setting::Seed(seed))
    }

    /// A site's settings, the latest first.
    pub fn settings(&self, site: Key) -> impl Iterator<Item = &Setting> {
        self.0.iter().rev().filter(move |(key, _)| *key == site).map(|(_, setting)| setting)
    }

    pub fn has(&self, site: Key, setting: &Setting) -> bool {
        self.settings(site).any(|other| other == setting)
    }

    pub fn is_capped(&self, site: Key) -> bool {
        self.settings(site).any(|setting| matches!(setting, Setting::Cap(_)))
    }

    /// The second end of the pairs that this site chooses.
    pub fn partner(&self, site: Key) -> Option<Key> {
        self.settings(site).find_map(|setting| match setting {
            Setting::PairWith(partner, _) => Some(Some(*partner)),
            Setting::Unpaired => Some(None),
            _ => None,
        })?
    }

    /// The site that chooses this one's values, if this one is the second end of a pair.
    pub fn chooser(&self, site: Key) -> Option<Key> {
        let names_it =
            |setting: &Setting| matches!(setting, Setting::PairWith(to, _) if *to == site);
        let pairs = self.0.iter().filter(|(_, setting)| names_it(setting));
        pairs.map(|(first, _)| *first).find(|&first| self.partner(first) == Some(site))
    }

    /// A line for each setting: `17 Shape Halves 0 1`.
    pub fn to_text(&self) -> String {
        let mut text = String::new();
        for (site, setting) in &self.0 {
            let written = format!("{setting:?}");
            let words = written.split(|c: char| !c.is_ascii_alphanumeric() && c != '-');
            let words = words.filter(|word| !word.is_empty() && *word != "Extent");
            _ = writeln!(text, "{site} {}", Vec::from_iter(words).join(" "));
        }
        text
    }
}
