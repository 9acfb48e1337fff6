//! Adds the rules that the kit can keep. A rule needs a word in the statement, or else plain signs in the samples.

use std::collections::HashSet;

use super::bounds::{Range, Term};
use super::layout::{Guess, Layout, Lines, Rule, number};
use super::prose::Prose;

const DISTINCT: &str = "서로 다[른르]|고유|모두 다[른르]|다르[다며고]|중복|같[은다].{0,20}없|(?:두 번|여러 번).{0,20}[없않]|한 번씩|순열|distinct|different|unique|permutation|≠";
const SORTED: &str =
    "오름차순|증가하는 순|작은 (?:것|수|번호)부터|정렬[된되]|increasing|ascending|sorted";
const EDGES: &str = "간선|도로|도시|정점|연결|트리|그래프|관계|edge|road|tree|graph|connect";
const CONNECTED: &str =
    "연결 그래프|연결되어 ?있|경로가 (?:항상 )?(?:있|존재)|갈 수 있|이동할 수 있|connected|reach";

/// Rows that begin with two vertices are edges.
pub fn add_edges(layout: &mut Layout, at: usize, prose: &Prose, samples: &[Lines]) {
    let Some(Term { name: Some(count), plus }) = layout.blocks[at].rows.clone() else { return };
    if plus == -1 && prose.says_anywhere("트리|tree|연결|connect") {
        if take_as_ends(layout, at, &count, samples) {
            layout.blocks[at].rules.push(Rule::Tree);
        }
    } else if plus == 0 && (prose.says_anywhere(EDGES) || prose.says(DISTINCT)) {
        // The vertices must be counted before the edges, since they limit them.
        let earlier = layout.known_before(at).into_iter().take_while(|name| *name != count);
        let earlier = Vec::from_iter(earlier.map(String::from));
        let follows_a_tree = layout.blocks.iter().any(|block| block.rules.contains(&Rule::Tree));
        if earlier.iter().any(|vertices| take_as_ends(layout, at, vertices, samples)) {
            let is_connected = !follows_a_tree && prose.says_anywhere(CONNECTED);
            layout.blocks[at].rules.push(if is_connected { Rule::Connected } else { Rule::Simple });
        }
    }
}

/// Gives a block's first two items the range `1..=vertices`, if the statement and the samples allow that.
fn take_as_ends(layout: &mut Layout, at: usize, vertices: &str, samples: &[Lines]) -> bool {
    let low = Term::number(1);
    let high = Term::named(vertices, 0);
    let mut tried = layout.clone();
    for end in 0..2 {
        let Some(item) = layout.blocks[at].items.get(end) else { return false };
        let agrees = item.range.low.iter().all(|it| *it == low)
            && item.range.high.iter().all(|it| *it == high);
        let range = Range { low: vec![low.clone()], high: vec![high.clone()] };
        if !item.is_number() || !agrees || !tried.try_range((at, end), range, samples) {
            return false;
        }
    }
    *layout = tried;
    true
}

pub fn add_list_rules(layout: &mut Layout, at: usize, prose: &Prose, samples: &[Lines]) {
    let block = &layout.blocks[at];
    let item = &block.items[0];
    let ((Some(count), None) | (None, Some(count))) = (block.rows.clone(), item.length.clone())
    else {
        return;
    };
    let is_a_count = layout.counts().contains(&Term::named(&item.name, 0));
    if item.is_text || is_a_count || !block.rules.is_empty() {
        return;
    }
    let lists = Vec::from_iter(
        layout
            .columns(&item.name, samples)
            .into_iter()
            .map(|tokens| Vec::from_iter(tokens.iter().filter_map(|it| number(it)))),
    );
    let are_distinct = lists.iter().all(|list| HashSet::<_>::from_iter(list).len() == list.len());
    let is_permutation =
        |list: &Vec<i64>| list.iter().all(|&it| (1..=list.len() as i64).contains(&it));
    let is_alone = block.items.len() == 1;
    let mut rules = Vec::new();
    if is_alone
        && are_distinct
        && item.guesses.contains(&Guess::UpperBound)
        && lists.iter().all(is_permutation)
    {
        let item = &mut layout.blocks[at].items[0];
        item.range = Range { low: vec![Term::number(1)], high: vec![count] };
        item.guesses = vec![Guess::Permutation];
        rules.push(Rule::Distinct);
    } else if (are_distinct && prose.says_anywhere(DISTINCT) || !is_alone && prose.says(DISTINCT))
        && has_room(layout, &item.range, &count)
    {
        rules.push(Rule::Distinct);
    }
    if is_alone && prose.says(SORTED) && lists.iter().all(|list| list.is_sorted()) {
        rules.push(Rule::Sorted);
    }
    layout.blocks[at].rules = rules;
}

/// Whether the range always has `count` different values.
fn has_room(layout: &Layout, range: &Range, count: &Term) -> bool {
    let ([Term { name: None, plus: low }], [high]) = (&range.low[..], &range.high[..]) else {
        return false;
    };
    let mut limits = layout
        .items()
        .filter(|item| Some(&item.name) == count.name.as_ref())
        .flat_map(|item| &item.range.high)
        .chain([count]);
    limits.any(|most| {
        most.name == high.name
            && i128::from(high.plus) - i128::from(*low) + 1 >= i128::from(most.plus)
    })
}
