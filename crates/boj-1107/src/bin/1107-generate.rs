//! # Generator for 1107
//!
//! Short targets are as common as long ones, and most keys are often broken: that is when the
//! best channel is longer or shorter than the target, or does not exist.

use std::io;

fn main() {
    let mut choose = Choices::new();
    let largest = choose.pick(&[9, 99, 110, 999, 9_999, 99_999, 500_000]);
    let target = choose.range(0, largest);
    let percent = choose.pick(&[10, 50, 70, 90]);
    let broken = (0..10).filter(|_| choose.chance(percent));
    let broken: Vec<String> = broken.map(|key| key.to_string()).collect();
    println!("{target}\n{}", broken.len());
    if !broken.is_empty() {
        println!("{}", broken.join(" "));
    }
}

/// Replays the choices that `boj stress` gives, draws any more at random, and reports all that it
/// used. A smaller choice always means a simpler value. There is no need to edit this.
struct Choices {
    given: std::vec::IntoIter<u64>,
    used: Vec<String>,
    state: u64,
    /// How far above its minimum a new length may be.
    size: u64,
    /// Whether new numbers are tiny, which makes ties and collisions common.
    tiny: bool,
}

#[allow(dead_code)]
impl Choices {
    /// Reads `seed size choice…` from standard input.
    fn new() -> Self {
        let text = io::read_to_string(io::stdin()).unwrap();
        let numbers = text.split_whitespace().map(|word| word.parse().unwrap());
        let mut given = numbers.collect::<Vec<u64>>().into_iter();
        let (seed, size) = (given.next().unwrap_or(0), given.next().unwrap_or(10));
        Self {
            given,
            used: Vec::new(),
            state: seed,
            size,
            tiny: seed % 4 == 0,
        }
    }

    /// A number in `low..=high`. The nearest to 0 is the simplest.
    fn range(&mut self, low: i64, high: i64) -> i64 {
        assert!(low <= high, "range({low}, {high}) is empty");
        let negative = high < 0 || low < 0 && self.chance(50);
        let near = if negative { high.min(-1) } else { low.max(0) };
        let most = near.abs_diff(if negative { low } else { high });
        let fresh = match self.random(15) {
            0 => 0,
            1 => most,
            2..=14 if self.tiny => self.random(most.min(3)),
            _ => self.random(most),
        };
        let distance = self.choose(most, fresh) as i64;
        near + if negative { -distance } else { distance }
    }

    /// A size in `low..=high`, which is small in the first runs and then grows.
    fn len(&mut self, low: usize, high: usize) -> usize {
        assert!(low <= high, "len({low}, {high}) is empty");
        let most = (high - low) as u64;
        let fresh = self.random(most.min(self.size));
        low + self.choose(most, fresh) as usize
    }

    /// One of these. The first is the simplest.
    fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        assert!(!items.is_empty(), "there is nothing to pick");
        let most = items.len() as u64 - 1;
        let fresh = self.random(most);
        items[self.choose(most, fresh) as usize].clone()
    }

    /// True so many times in a hundred. False is simpler.
    fn chance(&mut self, percent: u64) -> bool {
        let fresh = u64::from(self.random(99) < percent);
        self.choose(u64::from(percent > 0), fresh) == 1 || percent >= 100
    }

    /// The next choice, which is at most `most`: a given one, or else `fresh`.
    fn choose(&mut self, most: u64, fresh: u64) -> u64 {
        let choice = self.given.next().unwrap_or(fresh).min(most);
        self.used.push(choice.to_string());
        choice
    }

    /// A number in `0..=most`, by SplitMix64.
    fn random(&mut self, most: u64) -> u64 {
        self.state = self.state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.state ^ (self.state >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        (mixed ^ (mixed >> 31)) % (most + 1)
    }
}

impl Drop for Choices {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            eprintln!("\nchoices: {}", self.used.join(" "));
        }
    }
}
