//! Searches for the layout that reads every sample, and departs least from what the text says.

use std::collections::BTreeSet;

use super::bounds::{ANY_LENGTH, Bounds, Name, Term};
use super::layout::{Block, Item, Layout, Lines, Tests, number};
use super::prose::Prose;

/// The search reads about so many tokens of the samples in all, which takes a fraction of a second.
const FUEL: usize = 500_000;
const MOST_ITEMS: usize = 8;

/// What each departure from the text costs. A block costs 1, and so does a name that is passed over.
const SLIGHT: usize = 2;
const GRAVE: usize = 4;
/// A layout that costs more fits the samples only by chance.
const MOST_COST: usize = 15;

struct Search<'a> {
    bounds: &'a Bounds,
    samples: &'a [Lines<'a>],
    has_matrix: bool,
    fuel: usize,
}

pub fn find(prose: &Prose, bounds: &Bounds, samples: &[Lines]) -> Option<Layout> {
    let last_line = samples.first()?.last()?.join(" ");
    let mut starts = vec![(0, Tests::One)];
    if prose.says("테스트|케이스|[Tt]est|[Cc]ases|data ?set") {
        let ends_all =
            samples.iter().all(|it| it.last().is_some_and(|last| last.join(" ") == last_line));
        let is_closing = ends_all && last_line.split(' ').all(|token| matches!(token, "0" | "-1"));
        let until = if is_closing {
            (0, Tests::Until(Some(last_line)))
        } else {
            (2 * GRAVE, Tests::Until(None))
        };
        starts = vec![(SLIGHT, Tests::One), (0, Tests::Counted), until];
    }
    let has_matrix = prose.says("행렬|격자|지도|표[에의]|칸의|보드|게임 ?판|matrix|grid|board");
    let mut search = Search { bounds, samples, has_matrix, fuel: FUEL };
    // Each round allows a higher cost, so the first layout that is found is the cheapest.
    (1..=MOST_COST).find_map(|most| {
        starts.iter().find_map(|(cost, tests)| {
            search.extend(
                &mut Layout { tests: tests.clone(), ..Layout::default() },
                most.checked_sub(*cost)?,
            )
        })
    })
}

impl Search<'_> {
    /// `layout` reads the start of every sample.
    fn extend(&mut self, layout: &mut Layout, allowance: usize) -> Option<Layout> {
        if self.cost_of_the_unused(layout) <= allowance
            && !layout.blocks.is_empty()
            && layout.fits(self.samples)
        {
            return Some(layout.clone());
        }
        let line = self
            .samples
            .iter()
            .find_map(|sample| layout.read_start(sample)?.rest.first().cloned())?;
        for (shape_cost, shape) in self.shapes(layout, &line) {
            if shape_cost >= allowance || !self.fits_next(layout, &shape) {
                continue;
            }
            for (naming_cost, block) in self.namings(layout, &shape) {
                let cost = 1 + shape_cost + naming_cost;
                if cost <= allowance && self.fits_next(layout, &block) {
                    layout.blocks.push(block);
                    if let Some(found) = self.extend(layout, allowance - cost) {
                        return Some(found);
                    }
                    layout.blocks.pop();
                }
            }
        }
        None
    }

    fn fits_next(&mut self, layout: &mut Layout, block: &Block) -> bool {
        self.fuel = self
            .fuel
            .saturating_sub(20 + self.samples.iter().flatten().map(Vec::len).sum::<usize>());
        layout.blocks.push(block.clone());
        let fits =
            self.fuel > 0 && self.samples.iter().all(|sample| layout.read_start(sample).is_some());
        layout.blocks.pop();
        fits
    }

    fn cost_of_the_unused(&self, layout: &Layout) -> usize {
        let names = self.free_names(layout).into_iter().filter(|name| name.is_bounded);
        let counts = self.bounds.counts.iter().filter(|count| !layout.counts().contains(count));
        GRAVE * names.count() + SLIGHT * counts.count()
    }

    /// A name with no bound may be no value at all, so it is dropped once it was passed over.
    fn free_names(&self, layout: &Layout) -> Vec<&Name> {
        let is_used = |name: &Name| layout.items().any(|item| item.name == name.text);
        let last = self.bounds.names.iter().rposition(is_used);
        let free = self
            .bounds
            .names
            .iter()
            .enumerate()
            .filter(|(at, name)| !is_used(name) && (name.is_bounded || Some(*at) > last));
        free.map(|(_, name)| name).collect()
    }

    /// Each block that could begin with this line, with no names yet, and what it costs.
    fn shapes(&self, layout: &Layout, line: &[&str]) -> Vec<(usize, Block)> {
        let known = layout.known_before(layout.blocks.len());
        let counts = known.iter().skip(usize::from(layout.tests == Tests::Counted));
        let counts = Vec::from_iter(
            counts.flat_map(|name| [0, -1].map(|plus| Some(Term::named(name, plus)))),
        );
        let mut lines = Vec::new();
        if line.len() <= MOST_ITEMS {
            lines.push(Vec::from_iter(
                line.iter()
                    .map(|token| Item { is_text: number(token).is_none(), ..Item::default() }),
            ));
        }
        // A width is seldom the count of the rows too, so later names come first.
        for length in counts.iter().rev() {
            lines.extend(
                [true, false].map(|is_text| {
                    vec![Item { is_text, length: length.clone(), ..Item::default() }]
                }),
            );
        }
        lines.push(vec![
            Item::default(),
            Item { length: Some(Term::named("", 0)), ..Item::default() },
        ]);
        let mut shapes = Vec::new();
        for items in lines {
            for rows in [None].iter().chain(&counts) {
                let block = Block { rows: rows.clone(), items: items.clone(), rules: Vec::new() };
                shapes.push((self.cost_of_counts(layout, &block), block));
            }
        }
        shapes
    }

    /// A count is free as often as the text uses it. A text needs a count, or a bound on its length.
    fn cost_of_counts(&self, layout: &Layout, block: &Block) -> usize {
        let last = &block.items[block.items.len() - 1];
        let is_square = block.rows == last.length && (self.has_matrix || last.is_text);
        let mut used = layout.counts();
        let bounds_a_length =
            self.bounds.chains.iter().any(|chain| chain.names().any(|name| name == ANY_LENGTH));
        let mut cost =
            if last.is_text && last.length.is_none() && !bounds_a_length { SLIGHT } else { 0 };
        // Square samples cannot tell rows from columns, but the words can.
        let is_a_row_count =
            |count: &Option<Term>| count.as_ref().is_some_and(|it| self.bounds.rows.contains(it));
        if is_a_row_count(&last.length) && block.rows.is_some() && !is_a_row_count(&block.rows) {
            cost += GRAVE;
        }
        let width = if is_square { None } else { last.length.as_ref() };
        for count in block.rows.iter().chain(width) {
            let times = |counts: &[Term]| counts.iter().filter(|it| *it == count).count();
            if times(&used) >= times(&self.bounds.counts) {
                cost += if times(&used) > 0 || count.plus != 0 { GRAVE } else { 1 };
            }
            used.push(count.clone());
        }
        cost
    }

    /// The ways to give the next free names to a block's items. Those that come first, or last, may get none.
    fn namings(&self, layout: &Layout, shape: &Block) -> Vec<(usize, Block)> {
        let free = self.free_names(layout);
        let size = shape.items.len();
        let is_single = |item: &Item| shape.rows.is_none() && item.length.is_none();
        // Many numbers with no names are more likely a list.
        let unnamed = |count: usize| if count == 0 { 0 } else { SLIGHT + count.saturating_sub(2) };
        let is_stray = shape.items.iter().all(is_single) && !layout.blocks.is_empty();
        let mut namings =
            vec![(unnamed(size) + usize::from(is_stray), self.named(layout, shape, &[], 0))];
        for count in (1..=size).rev() {
            for (skipped, names) in free.windows(count).take(4).enumerate() {
                // `N` is mostly one number, and `A_i` is many.
                let first = &shape.items[0];
                let last = &shape.items[size - 1];
                let is_capital = matches!(names[0].text.as_bytes(), [b'A'..=b'Z']);
                let penalties = [
                    (names.iter().any(|name| name.sentence != names[0].sentence), 1),
                    (size == 1 && !is_single(first) && !first.is_text && is_capital, GRAVE),
                    (is_single(last) && names[count - 1].text.ends_with("_i"), GRAVE),
                    (first.is_text && names[0].is_bounded, 1),
                    (count < size, 1 + unnamed(size - count)),
                ];
                let passed_over = free[..skipped].iter().filter(|name| name.is_bounded).count();
                let cost = SLIGHT * passed_over
                    + penalties.iter().filter(|it| it.0).map(|it| it.1).sum::<usize>();
                for start in BTreeSet::from([0, size - count]) {
                    namings.push((cost, self.named(layout, shape, names, start)));
                }
            }
        }
        namings.sort_by_key(|(cost, _)| *cost);
        namings
    }

    /// The item at `start` gets the first name.
    fn named(&self, layout: &Layout, shape: &Block, names: &[&Name], start: usize) -> Block {
        let mut block = shape.clone();
        let mut known = layout.known_before(layout.blocks.len());
        for (at, item) in block.items.iter_mut().enumerate() {
            let name = at.checked_sub(start).and_then(|at| names.get(at));
            item.name =
                name.map_or(format!("?{}", layout.items().count() + at), |name| name.text.clone());
            item.range = self.bounds.range(&item.name, &known);
            // A list that follows its own count on one line.
            if item.length == Some(Term::named("", 0)) {
                item.length = known.last().map(|count| Term::named(count, 0));
            }
            if item.is_number() {
                known.push(&*item.name);
            }
        }
        block
    }
}
