//! Completes a layout with what its names did not give: the bounds of unnamed items, letters and rules.

use std::collections::BTreeSet;

use super::bounds::{ANY_LENGTH, ANY_VALUE, Bounds, Term};
use super::layout::{Block, Guess, Item, ItemAt, Layout, Lines, Tests, number};
use super::prose::Prose;
use super::rules;

/// `None` if too little is known for a draft that is worth reading.
pub fn complete(
    mut layout: Layout,
    prose: &Prose,
    bounds: &Bounds,
    samples: &[Lines],
) -> Option<Layout> {
    if layout.blocks.iter().any(|block| {
        is_shape_unsure(&layout, block, bounds, samples)
            || may_have_a_tag(&layout, block, prose, samples)
    }) {
        return None;
    }
    for at in 0..layout.blocks.len() {
        rules::add_edges(&mut layout, at, prose, samples);
        for index in 0..layout.blocks[at].items.len() {
            if may_borrow(&layout.blocks[at], index) {
                borrow_bound(&mut layout, (at, index), bounds, samples);
            }
            let tokens = layout.columns(&layout.blocks[at].items[index].name, samples).concat();
            let item = &mut layout.blocks[at].items[index];
            if item.is_text {
                fill_in_text(item, &tokens, prose)?
            } else {
                fill_in_number(item, &tokens)?
            }
        }
        rules::add_list_rules(&mut layout, at, prose, samples);
    }
    // Most drafts with a guessed upper bound make illegal inputs. Only the number of tests may have one.
    let counts_of_tests = usize::from(layout.tests == Tests::Counted);
    let has_guess =
        layout.items().skip(counts_of_tests).any(|item| item.guesses.contains(&Guess::UpperBound));
    if !has_guess { Some(layout) } else { None }
}

/// Whether the words do not give a grid's sides, and every sample would fit another size as well.
fn is_shape_unsure(layout: &Layout, block: &Block, bounds: &Bounds, samples: &[Lines]) -> bool {
    let (Some(rows @ Term { name: Some(name), .. }), Some(width)) =
        (&block.rows, &block.items[0].length)
    else {
        return false;
    };
    let values = layout.columns(name, samples);
    let has_twin =
        layout.items().any(|it| it.name != *name && layout.columns(&it.name, samples) == values);
    has_twin
        && (!bounds.rows.contains(rows)
            || rows == width && bounds.counts.iter().filter(|it| *it == rows).count() < 2)
}

/// Whether the rows may be queries of several kinds, as in `1 i v` and `2 l r`.
fn may_have_a_tag(layout: &Layout, block: &Block, prose: &Prose, samples: &[Lines]) -> bool {
    let firsts = layout.columns(&block.items[0].name, samples).concat();
    block.rows.is_some()
        && block.items.len() > 1
        && firsts.iter().all(|token| token.len() == 1 || number(token).is_none())
        && prose.says_anywhere(r"\b[0-3A-Z] [a-z]\d?(?:$|[^\w가-힣]|[가-힣]+ 경우)|[가이는은] [012](?:인 경우|이면|일 때)|[Ii]f .{1,20} (?:is|=) [012]\b")
}

/// A single number with a name is never what "each value" means.
fn may_borrow(block: &Block, index: usize) -> bool {
    let item = &block.items[index];
    let is_one_named_number =
        item.is_number() && block.rows.is_none() && !item.name.starts_with('?');
    let has_its_length = item.is_text && item.length.is_some();
    item.range.high.is_empty() && !has_its_length && !is_one_named_number
}

/// Takes a bound that has no name: the neighbour's, or else a fresh one. An earlier line's is seldom meant again.
fn borrow_bound(layout: &mut Layout, (at, index): ItemAt, bounds: &Bounds, samples: &[Lines]) {
    let item = layout.blocks[at].items[index].clone();
    let any = if item.is_text { ANY_LENGTH } else { ANY_VALUE };
    let has_neighbour = index > 0 && layout.blocks[at].rules.is_empty() && item.length.is_none();
    let neighbours = if has_neighbour { layout.borrowed.last().copied() } else { None };
    let fresh = (0..bounds.chains.len()).filter(|chain| !layout.borrowed.contains(chain));
    let mut chains = Vec::from_iter(neighbours.into_iter().chain(fresh));
    chains.retain(|&chain| bounds.chains[chain].names().any(|name| name == any));
    for chain in chains {
        let mut range = item.range.clone();
        bounds.chains[chain].narrow(&mut range, any, &layout.known_before(at));
        if !range.high.is_empty() && layout.try_range((at, index), range, samples) {
            layout.borrowed.push(chain);
            return;
        }
    }
}

fn fill_in_number(item: &mut Item, tokens: &[String]) -> Option<()> {
    let values = tokens.iter().filter_map(|token| number(token));
    if item.range.high.is_empty() {
        item.range.high.push(Term::number(values.clone().max()?));
        item.guesses.push(Guess::UpperBound);
    }
    if item.range.low.is_empty() {
        item.range.low.push(Term::number(values.fold(1, i64::min)));
        item.guesses.push(Guess::LowerBound);
    }
    Some(())
}

/// `None` for a text whose length we do not know, and for a fraction, which is no text.
fn fill_in_text(item: &mut Item, tokens: &[String], prose: &Prose) -> Option<()> {
    let seen = BTreeSet::from_iter(tokens.concat().chars());
    for (words, letters) in [("소문자|lower", 'a'..='z'), ("대소?문자|upper", 'A'..='Z')] {
        if prose.says(words) && seen.iter().any(|letter| letters.contains(letter)) {
            item.alphabet.extend(letters);
        }
    }
    if !seen.iter().all(|letter| item.alphabet.contains(*letter)) {
        item.alphabet = seen.into_iter().collect();
        item.guesses.push(Guess::Letters);
    }
    if item.range.low.is_empty() {
        item.range.low.push(Term::number(1));
    }
    let is_fraction =
        tokens.iter().any(|token| token.contains('.') && token.parse::<f64>().is_ok());
    let has_a_length = item.length.is_some() || !item.range.high.is_empty() && !is_fraction;
    if has_a_length && !item.alphabet.is_empty() { Some(()) } else { None }
}
