//! The layout of an input, and how it reads a sample.

use std::collections::HashMap;

use super::bounds::{Range, Term};

/// The tokens of each line that has any.
pub type Lines<'a> = Vec<Vec<&'a str>>;

/// A block's number, and an item's number in it.
pub type ItemAt = (usize, usize);

#[derive(Clone, Default)]
pub struct Layout {
    pub tests: Tests,
    pub blocks: Vec<Block>,
    /// The chains that bound items with no name, by their numbers.
    pub borrowed: Vec<usize>,
}

#[derive(Clone, Default, PartialEq)]
pub enum Tests {
    #[default]
    One,
    /// The first block counts them, and the others are one test.
    Counted,
    /// They go on until this line, or else until the input ends.
    Until(Option<String>),
}

/// One line, or many rows that are alike.
#[derive(Clone)]
pub struct Block {
    pub rows: Option<Term>,
    pub items: Vec<Item>,
    pub rules: Vec<Rule>,
}

#[derive(Clone, Default)]
pub struct Item {
    /// One that the statement does not give begins with `?`.
    pub name: String,
    pub is_text: bool,
    /// For a list of numbers, or a text whose length the input gives.
    pub length: Option<Term>,
    /// Of a number, or of a text's length.
    pub range: Range,
    pub alphabet: String,
    pub guesses: Vec<Guess>,
}

/// What we took from the samples, since the statement did not say it.
#[derive(Clone, Copy, PartialEq)]
pub enum Guess {
    LowerBound,
    UpperBound,
    Letters,
    Permutation,
}

/// The first two are about a block's first item, and the others about its first two.
#[derive(Clone, Copy, PartialEq)]
pub enum Rule {
    Distinct,
    Sorted,
    Tree,
    Connected,
    /// No edge comes twice, or has two equal ends.
    Simple,
}

pub fn lines(sample: &str) -> Lines<'_> {
    let lines = sample.lines().map(|line| Vec::from_iter(line.split_ascii_whitespace()));
    lines.filter(|tokens| !tokens.is_empty()).collect()
}

/// Only the plain spelling counts, so `0110` is a text.
pub fn number(token: &str) -> Option<i64> {
    token.parse().ok().filter(|number: &i64| number.to_string() == token)
}

/// A sample, as far as it was read.
pub struct Reading<'a> {
    pub rest: &'a [Vec<&'a str>],
    values: HashMap<&'a str, i64>,
    /// Each item's name and tokens, for each time that its block was read.
    pub columns: Vec<(&'a str, Vec<&'a str>)>,
}

impl Layout {
    pub fn items(&self) -> impl Iterator<Item = &Item> {
        self.blocks.iter().flat_map(|block| &block.items)
    }

    /// What counts tests, rows, numbers or letters, once for each use.
    pub fn counts(&self) -> Vec<Term> {
        let tests = match self.items().next() {
            Some(first) if self.tests == Tests::Counted => Some(Term::named(&first.name, 0)),
            _ => None,
        };
        let rows = self.blocks.iter().map(|block| &block.rows);
        rows.chain(self.items().map(|item| &item.length)).flatten().cloned().chain(tests).collect()
    }

    /// The single numbers before this block, on which its bounds and counts can depend.
    pub fn known_before(&self, block: usize) -> Vec<&str> {
        let lines = self.blocks[..block].iter().filter(|block| block.rows.is_none());
        lines
            .flat_map(|block| &block.items)
            .filter(|item| item.is_number())
            .map(|item| &*item.name)
            .collect()
    }

    /// Reads each block once, which is one test.
    pub fn read_start<'a>(&'a self, sample: &'a Lines) -> Option<Reading<'a>> {
        let mut reading = Reading { rest: sample, values: HashMap::new(), columns: Vec::new() };
        reading.blocks(&self.blocks).map(|()| reading)
    }

    /// `None` unless it reads the sample to its end, with every value inside its bounds.
    pub fn read<'a>(&'a self, sample: &'a Lines) -> Option<Reading<'a>> {
        let mut reading = self.read_start(sample)?;
        let last_lines = usize::from(matches!(self.tests, Tests::Until(Some(_))));
        let (body, tests) = match self.tests {
            Tests::One => (&self.blocks[..], Some(1)),
            Tests::Counted => (self.blocks.get(1..)?, Some(number(&sample[0].join(" "))?)),
            Tests::Until(_) => (&self.blocks[..], None),
        };
        // A test begins with a plain line, so each round gets further.
        body.first().filter(|first| first.rows.is_none() || self.tests == Tests::One)?;
        let mut done = 1;
        while reading.rest.len() > last_lines && tests != Some(done) {
            reading.blocks(body)?;
            done += 1;
        }
        (reading.rest.len() == last_lines && tests.is_none_or(|tests| tests == done))
            .then_some(reading)
    }

    /// An item's tokens, for each time that its block was read.
    pub fn columns(&self, name: &str, samples: &[Lines]) -> Vec<Vec<String>> {
        let all = samples.iter().filter_map(|sample| self.read(sample)).flat_map(|it| it.columns);
        all.filter(|(of, _)| *of == name)
            .map(|(_, tokens)| tokens.into_iter().map(String::from).collect())
            .collect()
    }

    /// Gives an item this range, unless a sample is outside it.
    pub fn try_range(&mut self, (at, index): ItemAt, range: Range, samples: &[Lines]) -> bool {
        let old = std::mem::replace(&mut self.blocks[at].items[index].range, range);
        let fits = self.fits(samples);
        if !fits {
            self.blocks[at].items[index].range = old;
        }
        fits
    }

    pub fn fits(&self, samples: &[Lines]) -> bool {
        samples.iter().all(|sample| self.read(sample).is_some())
    }
}

impl Block {
    /// How many vertices there are, if the rows are edges.
    pub fn vertices(&self) -> Option<&Term> {
        let is_graph = matches!(self.rules[..], [Rule::Tree | Rule::Connected | Rule::Simple]);
        if is_graph { self.items[0].range.high.first() } else { None }
    }
}

impl Item {
    pub fn is_number(&self) -> bool {
        !self.is_text && self.length.is_none()
    }
}

impl<'a> Reading<'a> {
    fn blocks(&mut self, blocks: &'a [Block]) -> Option<()> {
        for block in blocks {
            let mut columns = vec![Vec::new(); block.items.len()];
            for _ in 0..block.rows.as_ref().map_or(Some(1), |rows| self.count(rows))? {
                let mut line = &self.rest.split_off_first()?[..];
                for (item, column) in block.items.iter().zip(&mut columns) {
                    column.extend(self.item(item, &mut line)?);
                }
                if !line.is_empty() {
                    return None;
                }
            }
            self.columns.extend(block.items.iter().map(|item| &*item.name).zip(columns));
        }
        Some(())
    }

    fn item(&mut self, item: &'a Item, line: &mut &'a [&'a str]) -> Option<&'a [&'a str]> {
        let length = match &item.length {
            Some(length) => Some(self.count(length)?),
            None => None,
        };
        let count = if item.is_text { 1 } else { length.unwrap_or(1) };
        let tokens = line.split_off(..count)?;
        for token in tokens {
            let value = if item.is_text { token.chars().count() as i64 } else { number(token)? };
            let is_inside = item.range.low.iter().all(|low| self.value(low) <= Some(value))
                && item.range.high.iter().all(|high| self.value(high) >= Some(value));
            let has_its_length =
                !item.is_text || length.is_none_or(|length| length as i64 == value);
            (is_inside && has_its_length).then(|| self.values.insert(&item.name, value))?;
        }
        Some(tokens)
    }

    fn value(&self, term: &Term) -> Option<i64> {
        term.name.as_deref().map_or(Some(&0), |name| self.values.get(name))?.checked_add(term.plus)
    }

    fn count(&self, term: &Term) -> Option<usize> {
        self.value(term)?.try_into().ok()
    }
}
