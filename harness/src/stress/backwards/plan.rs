//! A plan tells the stand-in how each read of the validator chooses. `stand_in/plan.h` reads it.

use std::collections::BTreeMap;
use std::sync::Arc;

/// Names a site, which is one call in the validator's source.
pub type Key = u64;

/// The made-up site for the number of tests, in an input that has a last line and no count.
pub const TESTS: Key = 1;

/// How a site chooses its numbers, or the letters of its texts.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Mode {
    #[default]
    Random,
    Top,
    Bottom,
    Equal,
    Rising,
    Falling,
    /// Rising, with ties.
    Sorted,
    /// The lowest value, the next one, and so on.
    Counting,
    Distinct,
    /// Three values near zero.
    Few,
    Extremes,
    NearTop,
    /// Short numbers as often as long ones.
    Magnitudes,
    Positive,
    PowerOfTwo,
    /// A value from a known input.
    Known,
    /// The known values, in their order.
    Replay,
    // These compare with the latest value of the rule's `other` site.
    Below,
    AtMost,
    Same,
    AtLeast,
    Above,
    Unlike,
    NewPair,
    /// The second coordinate of a cell that has not come yet.
    NewCell,
    // These two also choose the value of a read that comes one to three places later.
    Interval,
    BackwardInterval,
    /// Below its own place in the list.
    Parent,
    // These choose both ends of an edge.
    Path,
    Star,
    BinaryTree,
    Tree,
    Graph,
    Brackets,
}

/// When a site's values start afresh.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Scope {
    /// Whenever a size is read.
    #[default]
    List,
    Line,
    Test,
}

/// The length of a text.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Length {
    #[default]
    Top,
    Random,
    Known,
    /// The value of the rule's `length_from` site.
    Same,
    Twice,
}

/// Which cells of a grid hold the value that the known inputs begin with.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Layout {
    #[default]
    Plain,
    Corners,
    Border,
    Diagonal,
    /// The diagonal does, and the two halves mirror each other.
    Symmetric,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rule {
    pub mode: Mode,
    pub other: Key,
    /// From 0 to 3. It picks among the forms of a mode, such as which end of an edge comes first.
    pub variant: u64,
    pub scope: Scope,
    /// Whether the value says how much input follows, or bounds the values of a list.
    pub is_size: bool,
    /// The most that this site's value or length may be.
    pub cap: Option<u64>,
    pub length: Length,
    pub length_from: Key,
    pub uses_known_letters: bool,
    pub layout: Layout,
    pub places_marks: bool,
    pub known: Arc<Known>,
}

/// What a site read in the known inputs.
#[derive(Debug, Default, PartialEq)]
pub struct Known {
    /// For a text site, these are its letters.
    pub numbers: Vec<i64>,
    /// Those that came exactly once in each input, such as a maze's start.
    pub marks: Vec<i64>,
    pub words: Vec<String>,
}

#[derive(Clone, Debug, Default)]
pub struct Plan {
    /// Whether the stand-in reads a known input, and does not make one.
    pub learns: bool,
    pub ignores_checks: bool,
    pub seed: u64,
    pub most_bytes: u64,
    /// The most that any size may be.
    pub cap: Option<u64>,
    /// How far from zero, or from the top, the other values may be.
    pub window: Option<u64>,
    pub window_is_at_top: bool,
    /// These two apply after the first test.
    pub later_cap: Option<u64>,
    pub later_window: Option<u64>,
    /// Each read of this site begins a test.
    pub test_site: Key,
    /// The tokens of a last line that ends the input.
    pub ending: Option<Vec<String>>,
    /// A site with no rule gets the default one.
    pub rules: BTreeMap<Key, Rule>,
}

impl Plan {
    pub fn rule(&mut self, site: Key) -> &mut Rule {
        self.rules.entry(site).or_default()
    }

    pub fn is_size(&self, site: Key) -> bool {
        self.rules.get(&site).is_some_and(|rule| rule.is_size)
    }

    /// A line of numbers. A list inside it begins with its length, and 0 stands for `None`.
    pub fn to_line(&self) -> String {
        let mut numbers = vec![
            self.learns.into(),
            self.ignores_checks.into(),
            self.seed,
            self.most_bytes,
            self.cap.unwrap_or(0),
            self.window.unwrap_or(0),
            self.window_is_at_top.into(),
            self.later_cap.unwrap_or(0),
            self.later_window.unwrap_or(0),
            self.test_site,
            self.ending.is_some().into(),
        ];
        push_words(&mut numbers, self.ending.as_deref().unwrap_or_default());
        push_list(&mut numbers, self.rules.keys().copied());
        for rule in self.rules.values() {
            numbers.extend([
                rule.mode as u64,
                rule.other,
                rule.variant,
                rule.scope as u64,
                rule.is_size.into(),
                rule.cap.unwrap_or(0),
                rule.length as u64,
                rule.length_from,
                rule.uses_known_letters.into(),
                rule.layout as u64,
                rule.places_marks.into(),
            ]);
            push_list(&mut numbers, rule.known.numbers.iter().map(|&number| number as u64));
            push_list(&mut numbers, rule.known.marks.iter().map(|&number| number as u64));
            push_words(&mut numbers, &rule.known.words);
        }
        Vec::from_iter(numbers.iter().map(u64::to_string)).join(" ") + "\n"
    }
}

fn push_list(numbers: &mut Vec<u64>, list: impl ExactSizeIterator<Item = u64>) {
    numbers.push(list.len() as u64);
    numbers.extend(list);
}

fn push_words(numbers: &mut Vec<u64>, words: &[String]) {
    numbers.push(words.len() as u64);
    words.iter().for_each(|word| push_list(numbers, word.bytes().map(u64::from)));
}
