//! The source of a generator's randomness, and its side of the protocol with `boj stress`.
//!
//! Every value is stored as one or two choices, and a smaller choice means a simpler value. `boj`
//! shrinks an input by giving us simpler choices. A shape, such as "sorted", decides only which
//! new values are drawn, so any list of choices gives a legal input.

use std::io::{self, IsTerminal, Write};

use crate::print;
use crate::random::Random;

/// No call has more shapes than this. `boj` runs the largest stage once for each.
pub(crate) const SHAPES: u64 = 12;

/// Replays the choices that `boj stress` gives, draws more at random, and reports all that it used.
pub struct Choices {
    given: std::vec::IntoIter<u64>,
    used: Vec<u64>,
    pub(crate) random: Random,
    /// How far above its minimum a new length may be. The largest stage gives `u64::MAX`.
    size: u64,
    /// In half of the largest stage's runs, every call takes the shape with this number.
    fixed_shape: Option<u64>,
    /// Whether new numbers are tiny, which makes ties and collisions common.
    pub(crate) tiny: bool,
    ranges_drawn: u64,
    reports: bool,
}

impl Choices {
    /// Reads `seed size choice…` from standard input. A generator makes exactly one `Choices`.
    #[allow(clippy::new_without_default)]
    pub fn new() -> Self {
        let text = match io::stdin().is_terminal() {
            true => String::new(),
            false => io::read_to_string(io::stdin()).expect("cannot read standard input"),
        };
        let number = |word: &str| word.parse().expect("the input must be `seed size choice…`");
        let mut numbers = text.split_ascii_whitespace().map(number);
        let seed = numbers.next().unwrap_or(0);
        let size = numbers.next().unwrap_or(10);
        let mut choices = Self::replay(seed, size, numbers.collect());
        choices.reports = true;
        print::start_buffering();
        choices
    }

    /// Like `new`, but it reads and reports nothing. For tests.
    pub fn replay(seed: u64, size: u64, given: Vec<u64>) -> Self {
        let is_largest = size == u64::MAX;
        Self {
            given: given.into_iter(),
            used: Vec::new(),
            random: Random(seed),
            size,
            fixed_shape: Some(seed % (2 * SHAPES)).filter(|&shape| is_largest && shape < SHAPES),
            tiny: !is_largest && seed % 4 == 0,
            ranges_drawn: 0,
            reports: false,
        }
    }

    /// The choices so far. `replay` makes the same values from them.
    pub fn used(&self) -> &[u64] {
        &self.used
    }

    /// A number in `low..=high`. The nearest to 0 is the simplest.
    #[track_caller]
    pub fn range(&mut self, low: i64, high: i64) -> i64 {
        assert!(low <= high, "range({low}, {high}) is empty");
        let span = high.abs_diff(low);
        let climb = u128::from(self.ranges_drawn) * u128::from((span >> 20).max(1));
        let climb = (climb % (u128::from(span) + 1)) as u64;
        self.ranges_drawn += 1;
        // A few values break the shape, so that a loop that draws until it gets a new value ends.
        let at_bound = self.ranges_drawn <= 16 || self.random.below(16) > 0;
        let fresh = match self.fixed_shape {
            Some(1) if at_bound => high,
            Some(2) if at_bound => low,
            Some(3) => low.wrapping_add_unsigned(climb),
            Some(4) => high.wrapping_sub_unsigned(climb),
            _ => self.fresh_number(low, high),
        };
        self.number(low, high, fresh)
    }

    /// A size in `low..=high`. It is small in the first runs, then grows, and is `high` in the
    /// largest stage.
    #[track_caller]
    pub fn len(&mut self, low: usize, high: usize) -> usize {
        assert!(low <= high, "len({low}, {high}) is empty");
        let most = (high - low) as u64;
        let fresh = match self.size {
            u64::MAX => most,
            size => self.random.up_to(most.min(size)),
        };
        low + self.choose(most, fresh) as usize
    }

    /// One of these. The first is the simplest.
    #[track_caller]
    pub fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        assert!(!items.is_empty(), "pick(&[]) has nothing to pick");
        let fresh = self.random.below(items.len());
        items[self.index(items.len(), fresh)].clone()
    }

    /// True so many times in a hundred. False is simpler.
    pub fn chance(&mut self, percent: u64) -> bool {
        let fresh = u64::from(self.random.up_to(99) < percent);
        self.choose(u64::from(percent > 0), fresh) == 1 || percent >= 100
    }

    /// Which of `count` shapes a call takes. Shape 0 is plain randomness, and the most common.
    pub(crate) fn shape(&mut self, count: u64) -> u64 {
        match self.fixed_shape {
            Some(shape) => shape % count,
            None if self.size < u64::MAX && self.random.below(2) == 0 => 0,
            None => self.random.up_to(count - 1),
        }
    }

    /// Even over the range, except for one in eight at an end, and for runs of tiny numbers.
    pub(crate) fn fresh_number(&mut self, low: i64, high: i64) -> i64 {
        let simplest = 0.clamp(low, high);
        let (low, high) = match self.random.below(16) {
            0 => return low,
            1 => return high,
            2..=14 if self.tiny => (
                simplest.saturating_sub(3).max(low),
                simplest.saturating_add(3).min(high),
            ),
            _ => (low, high),
        };
        low.wrapping_add_unsigned(self.random.up_to(high.abs_diff(low)))
    }

    /// The next number in `low..=high`, stored as its sign and its distance from the simplest.
    pub(crate) fn number(&mut self, low: i64, high: i64, fresh: i64) -> i64 {
        if high < 0 || low < 0 && self.choose(1, u64::from(fresh < 0)) == 1 {
            let near = high.min(-1);
            near.wrapping_sub_unsigned(self.choose(near.abs_diff(low), near.abs_diff(fresh)))
        } else {
            let near = low.max(0);
            near.wrapping_add_unsigned(self.choose(near.abs_diff(high), near.abs_diff(fresh)))
        }
    }

    /// The next number in `0..count`.
    pub(crate) fn index(&mut self, count: usize, fresh: usize) -> usize {
        self.choose(count as u64 - 1, fresh as u64) as usize
    }

    /// The next choice, which is at most `most`: a given one, or else `fresh`.
    fn choose(&mut self, most: u64, fresh: u64) -> u64 {
        let choice = self.given.next().unwrap_or(fresh).min(most);
        self.used.push(choice);
        choice
    }
}

impl Drop for Choices {
    fn drop(&mut self) {
        if self.reports && !std::thread::panicking() {
            print::stop_buffering();
            let mut report = b"\nchoices:".to_vec();
            self.used
                .iter()
                .for_each(|choice| _ = write!(report, " {choice}"));
            report.push(b'\n');
            io::stderr()
                .write_all(&report)
                .expect("cannot report the choices");
        }
    }
}
