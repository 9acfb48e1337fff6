//! Searches for the layout that reads every sample, and departs least from what the text says.

use super::bounds::{Bounds, Term};
use super::layout::{Block, Item, Layout, Lines, Tests, number};
use super::prose::Prose;

/// The search reads about so many tokens of the samples in all, which takes a fraction of a second.
const FUEL: usize = 600_000;
const MOST_BLOCKS: usize = 8;
const MOST_ITEMS: usize = 8;

/// What each departure from the text costs. A block, and each name that is passed over, cost 1.
const UNNAMED_ITEM: usize = 2;
const UNSTATED_COUNT: usize = 2;
const UNUSED_NAME_OR_COUNT: usize = 4;

struct Search<'a> {
    bounds: &'a Bounds,
    samples: &'a [Lines<'a>],
    fuel: usize,
    best: Option<(usize, Layout)>,
}

pub fn find(prose: &Prose, bounds: &Bounds, samples: &[Lines]) -> Option<Layout> {
    let last_line = samples.first()?.last()?.join(" ");
    let mut starts = vec![(0, Tests::One)];
    if prose.says("테스트|케이스|[Tt]est|[Cc]ases|data ?set") {
        let ends_all =
            samples.iter().all(|it| it.last().is_some_and(|last| last.join(" ") == last_line));
        let is_closing = ends_all && last_line.split(' ').all(|token| matches!(token, "0" | "-1"));
        starts = vec![
            (1, Tests::One),
            (0, Tests::Counted),
            (3, Tests::Until(is_closing.then_some(last_line))),
        ];
    }
    let mut search = Search { bounds, samples, fuel: FUEL, best: None };
    for (cost, tests) in starts {
        search.fuel = FUEL / 3;
        search.extend(&mut Layout { tests, ..Layout::default() }, cost);
    }
    search.best.map(|(_, layout)| layout)
}

impl Search<'_> {
    fn extend(&mut self, layout: &mut Layout, cost: usize) {
        if self.fuel == 0 || self.best.as_ref().is_some_and(|(best, _)| cost >= *best) {
            return;
        }
        self.fuel = self
            .fuel
            .saturating_sub(20 + self.samples.iter().flatten().map(Vec::len).sum::<usize>());
        let readings = self.samples.iter().map(|sample| layout.read_start(sample));
        let Some(readings) = readings.collect::<Option<Vec<_>>>() else { return };
        let next = readings.iter().find_map(|reading| reading.rest.first());
        let mut blocks = next
            .filter(|_| layout.blocks.len() < MOST_BLOCKS)
            .map_or(Vec::new(), |line| self.blocks(layout, line));
        if !layout.blocks.is_empty() && layout.fits(self.samples) {
            let total = cost + UNUSED_NAME_OR_COUNT * self.unused(layout);
            if self.best.as_ref().is_none_or(|(best, _)| total < *best) {
                self.best = Some((total, layout.clone()));
            }
        }
        blocks.sort_by_key(|(cost, _)| *cost);
        for (more, block) in blocks {
            layout.blocks.push(block);
            self.extend(layout, cost + 1 + more);
            layout.blocks.pop();
        }
    }

    fn unused(&self, layout: &Layout) -> usize {
        let rows = layout.blocks.iter().map(|block| &block.rows);
        let used = Vec::from_iter(rows.chain(layout.items().map(|item| &item.length)).flatten());
        let is_used = |count: &Term| {
            used.contains(&count)
                || layout.tests == Tests::Counted
                    && count.name.as_ref() == Some(&layout.blocks[0].items[0].name)
        };
        self.free_names(layout).len()
            + self.bounds.counts.iter().filter(|count| !is_used(count)).count()
    }

    fn free_names(&self, layout: &Layout) -> Vec<&String> {
        self.bounds
            .names
            .iter()
            .filter(|name| layout.items().all(|item| item.name != **name))
            .collect()
    }

    /// Each block that could begin with this line, and what it costs.
    fn blocks(&self, layout: &Layout, line: &[&str]) -> Vec<(usize, Block)> {
        let known = layout.known_before(layout.blocks.len());
        let cost = |count: &Term| match (self.bounds.counts.contains(count), count.plus) {
            (true, _) => 0,
            (false, 0) => UNSTATED_COUNT,
            (false, _) => 2 * UNSTATED_COUNT,
        };
        let counts = known.iter().flat_map(|name| [0, -1].map(|plus| Term::named(name, plus)));
        let mut counts = Vec::from_iter(counts.map(|count| (cost(&count), Some(count))));
        counts.retain(|(_, count)| {
            layout.tests != Tests::Counted
                || count.as_ref().is_some_and(|it| it.name.as_deref() != known.first().copied())
        });

        let single = |token: &&str| Item { is_text: number(token).is_none(), ..Item::default() };
        let mut shapes = Vec::new();
        if line.len() <= MOST_ITEMS {
            shapes.push((0, Vec::from_iter(line.iter().map(single))));
        }
        // A width is seldom the count of the rows too, so later names come first.
        for (cost, length) in counts.iter().rev() {
            for is_text in [false, true].into_iter().filter(|is_text| !is_text || line.len() == 1) {
                shapes.push((
                    *cost,
                    vec![Item { is_text, length: length.clone(), ..Item::default() }],
                ));
            }
        }
        if line.len() > 2 && number(line[0]) == Some(line.len() as i64 - 1) {
            let counted = Item { length: Some(Term::named("", 0)), ..Item::default() };
            shapes.push((UNSTATED_COUNT, vec![Item::default(), counted]));
        }
        let mut blocks = Vec::new();
        for (shape_cost, shape) in shapes {
            for (naming_cost, items) in self.namings(layout, &shape) {
                for (rows_cost, rows) in [(0, None)].iter().chain(&counts) {
                    let block =
                        Block { rows: rows.clone(), items: items.clone(), rules: Vec::new() };
                    blocks.push((shape_cost + naming_cost + rows_cost, block));
                }
            }
        }
        blocks
    }

    /// The ways to give the next free names to the first items of a line.
    fn namings(&self, layout: &Layout, shape: &[Item]) -> Vec<(usize, Vec<Item>)> {
        let free = self.free_names(layout);
        let mut namings = Vec::new();
        for named in (0..=shape.len()).rev() {
            let skips =
                if named == 0 { 0..1 } else { 0..(free.len() + 1).saturating_sub(named).min(3) };
            for skipped in skips {
                let mut items = shape.to_vec();
                let mut known = Vec::from_iter(
                    layout.known_before(layout.blocks.len()).into_iter().map(String::from),
                );
                for (at, item) in items.iter_mut().enumerate() {
                    item.name = if at < named {
                        free[skipped + at].clone()
                    } else {
                        format!("?{}", layout.items().count() + at)
                    };
                    item.range = self
                        .bounds
                        .range(&item.name, &Vec::from_iter(known.iter().map(|it| &**it)));
                    if item.length == Some(Term::named("", 0)) {
                        item.length = known.last().map(|count| Term::named(count, 0));
                    }
                    known.extend(item.is_number().then(|| item.name.clone()));
                }
                namings.push((skipped + UNNAMED_ITEM * (shape.len() - named), items));
            }
        }
        namings
    }
}
