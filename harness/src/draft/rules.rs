//! Completes a layout with the bounds of unnamed items, and with the rules that the kit can keep.
//! A rule needs a word in the statement, and must hold in every sample.

use std::collections::{BTreeSet, HashSet};

use super::bounds::{ANY_LENGTH, ANY_VALUE, Bounds, Range, Term};
use super::layout::{Item, Layout, Lines, Rule, Tests, number};
use super::prose::{Prose, pattern};

const DISTINCT: &str = "서로 다[른르]|고유|모두 다[른르]|다르[다며고]|중복|같[은다].{0,20}없|(?:두 번|여러 번).{0,20}[없않]|한 번씩|순열|distinct|different|unique|permutation|≠";
const SORTED: &str =
    "오름차순|증가하는 순|작은 (?:것|수|번호)부터|정렬[된되]|increasing|ascending|sorted";
const EDGES: &str = "간선|도로|도시|정점|연결|트리|그래프|관계|edge|road|tree|graph|connect";
const CONNECTED: &str =
    "연결 그래프|연결되어 ?있|경로가 (?:항상 )?(?:있|존재)|갈 수 있|이동할 수 있|connected|reach";
/// A sentence with one of these may hold a rule.
const SUSPECT: &str = "[없않≠=*/+]|min|max|항상|보장|가정|반드시|적어도|정확히|하나만|개만|번만|경우|다[른르]|같[은다]|중복|[짝홀배]수|제곱|소수|합[은이]|순으로|차순|정렬|순열|트리|한 번|\\b(?:no|not|never|always|guarante\\w+|assume|exactly|distinct|unique|different|sum|even|odd|sorted|order|tree)\\b";
const PROMISE: &str =
    "경우는 없|없다고 가정|주어지지 않|보장|항상|모두 다르|서로 다르|중복|guarante|distinct";
/// A sentence with none of these, and no bound, is about something other than the layout.
const OF_LAYOUT: &str = "주어|입력|줄|나타[낸내]|의미|뜻|[Ll]ine|[Ii]nput|given|denot";

/// `None` if too little is known for a draft that is worth reading.
pub fn complete(
    mut layout: Layout,
    prose: &Prose,
    bounds: &Bounds,
    samples: &[Lines],
) -> Option<Layout> {
    for at in 0..layout.blocks.len() {
        add_edges(&mut layout, at, prose, samples);
        for index in 0..layout.blocks[at].items.len() {
            borrow_bound(&mut layout, (at, index), bounds, samples);
            let columns = columns(&layout, &layout.blocks[at].items[index].name, samples);
            fill_in(&mut layout.blocks[at].items[index], &columns, prose)?;
        }
        add_list_rules(&mut layout, at, prose, samples);
    }
    // Most drafts with a guessed upper bound make illegal inputs. Only the number of tests may have one.
    let is_guessed = |item: &Item| item.guesses.contains(&"upper bound");
    let has_guess =
        layout.items().skip(usize::from(layout.tests == Tests::Counted)).any(is_guessed);
    (!has_guess).then_some(layout)
}

/// An item's tokens, for each time that its block was read.
fn columns(layout: &Layout, name: &str, samples: &[Lines]) -> Vec<Vec<String>> {
    let all = samples.iter().filter_map(|sample| layout.read(sample)).flat_map(|it| it.columns);
    all.filter(|(of, _)| *of == name)
        .map(|(_, tokens)| tokens.into_iter().map(String::from).collect())
        .collect()
}

/// Gives an item this range, unless a sample is outside it.
fn try_range(
    layout: &mut Layout,
    (at, index): (usize, usize),
    range: Range,
    samples: &[Lines],
) -> bool {
    let old = std::mem::replace(&mut layout.blocks[at].items[index].range, range);
    let fits = layout.fits(samples);
    if !fits {
        layout.blocks[at].items[index].range = old;
    }
    fits
}

/// An item with no bound takes a bound with no name: its neighbour's, a fresh one, or the latest.
fn borrow_bound(
    layout: &mut Layout,
    (at, index): (usize, usize),
    bounds: &Bounds,
    samples: &[Lines],
) {
    let item = layout.blocks[at].items[index].clone();
    let is_one_named_number =
        item.is_number() && layout.blocks[at].rows.is_none() && !item.name.starts_with('?');
    if !item.range.high.is_empty() || item.is_text && item.length.is_some() || is_one_named_number {
        return;
    }
    // After a graph, a number that could be a vertex probably is one.
    let vertices = layout.blocks[..at]
        .iter()
        .find(|block| block.vertices().is_some())
        .map(|block| block.items[0].range.clone());
    if vertices
        .is_some_and(|range| item.is_number() && try_range(layout, (at, index), range, samples))
    {
        return layout.blocks[at].items[index].guesses.push("bounds, which are those of a vertex");
    }
    let any = if item.is_text { ANY_LENGTH } else { ANY_VALUE };
    let mut chains = Vec::from_iter(
        (0..bounds.chains.len()).filter(|&it| bounds.chains[it].names().any(|name| name == any)),
    );
    let neighbours =
        layout.borrowed.last().copied().filter(|_| index > 0 && layout.blocks[at].rules.is_empty());
    chains.sort_by_key(|chain| {
        (Some(*chain) != neighbours, layout.borrowed.iter().rev().position(|it| it == chain))
    });
    for chain in chains {
        let mut range = item.range.clone();
        bounds.chains[chain].narrow(&mut range, any, &layout.known_before(at));
        if !range.high.is_empty() && try_range(layout, (at, index), range, samples) {
            return layout.borrowed.push(chain);
        }
    }
}

/// Takes from the samples what the statement did not say. `None` for a text that we know nothing of.
fn fill_in(item: &mut Item, columns: &[Vec<String>], prose: &Prose) -> Option<()> {
    let tokens = columns.concat();
    if item.is_text {
        let seen = BTreeSet::from_iter(tokens.concat().chars());
        let stated = [("소문자|lower", 'a'..='z'), ("대소?문자|upper", 'A'..='Z')].into_iter();
        let stated = stated.filter(|(words, letters)| {
            prose.says(words) && seen.iter().any(|it| letters.contains(it))
        });
        item.alphabet = stated.flat_map(|(_, letters)| letters).collect();
        if !seen.iter().all(|letter| item.alphabet.contains(*letter)) {
            item.alphabet = seen.into_iter().collect();
            item.guesses.push("letters");
        }
        let is_fraction =
            tokens.iter().any(|token| token.contains('.') && token.parse::<f64>().is_ok());
        if item.length.is_some() || item.range.high.is_empty() || is_fraction {
            return item.length.as_ref().filter(|_| !item.alphabet.is_empty()).map(drop);
        }
    }
    let values =
        Vec::from_iter(tokens.iter().filter_map(|token| number(token)).filter(|_| !item.is_text));
    if item.range.high.is_empty() {
        item.range.high.push(Term::number(*values.iter().max()?));
        item.guesses.push("upper bound");
    }
    if item.range.low.is_empty() {
        item.range.low.push(Term::number(values.into_iter().fold(1, i64::min)));
        item.guesses.extend((!item.is_text).then_some("lower bound"));
    }
    Some(())
}

/// Rows that begin with two vertices are edges.
fn add_edges(layout: &mut Layout, at: usize, prose: &Prose, samples: &[Lines]) {
    let block = layout.blocks[at].clone();
    let (Some(Term { name: Some(count), plus }), [first, second, ..]) =
        (&block.rows, &block.items[..])
    else {
        return;
    };
    let says = |words: &str| prose.says_anywhere(words);
    let known = Vec::from_iter(layout.known_before(at).into_iter().map(String::from));
    let is_tree = *plus == -1 && says("트리|tree|연결|connect");
    // The edges must be counted after the vertices, since those limit them.
    let mut vertices =
        known.iter().take_while(|name| *name != count).chain(is_tree.then_some(count));
    let is_end = |item: &Item, vertices: &str| {
        let Range { low, high } = &item.range;
        item.is_number()
            && low.iter().all(|it| *it == Term::number(1))
            && high.iter().all(|it| *it == Term::named(vertices, 0))
    };
    let are_edges = is_tree || *plus == 0 && (says(EDGES) || prose.says(DISTINCT));
    let are_vertices = |name: &&String| {
        let range = Range { low: vec![Term::number(1)], high: vec![Term::named(name, 0)] };
        let mut tried = layout.clone();
        let fits = (!is_tree || *name == count)
            && is_end(first, name)
            && is_end(second, name)
            && (0..2).all(|end| try_range(&mut tried, (at, end), range.clone(), samples));
        fits.then(|| *layout = tried).is_some()
    };
    if are_edges && vertices.find(are_vertices).is_some() {
        let is_first =
            layout.blocks.iter().all(|block| block.rules.iter().all(|it| *it != Rule::Tree));
        let rule = if is_tree {
            Rule::Tree
        } else if is_first && says(CONNECTED) {
            Rule::Connected
        } else {
            Rule::Simple
        };
        layout.blocks[at].rules.push(rule);
    }
}

fn add_list_rules(layout: &mut Layout, at: usize, prose: &Prose, samples: &[Lines]) {
    let block = &layout.blocks[at];
    let item = &block.items[0];
    let ((Some(count), None) | (None, Some(count))) = (block.rows.clone(), item.length.clone())
    else {
        return;
    };
    if item.is_text || !block.rules.is_empty() {
        return;
    }
    let lists = Vec::from_iter(
        columns(layout, &item.name, samples)
            .into_iter()
            .map(|tokens| Vec::from_iter(tokens.iter().filter_map(|it| number(it)))),
    );
    let are_distinct = lists.iter().all(|list| HashSet::<_>::from_iter(list).len() == list.len());
    let is_permutation =
        |list: &Vec<i64>| list.iter().all(|&it| (1..=list.len() as i64).contains(&it));
    let says = |words: &str| prose.says_anywhere(words);
    let is_alone = block.items.len() == 1;
    let mut rules = Vec::new();
    if is_alone
        && are_distinct
        && item.guesses.contains(&"upper bound")
        && lists.iter().all(is_permutation)
    {
        let item = &mut layout.blocks[at].items[0];
        item.range = Range { low: vec![Term::number(1)], high: vec![count] };
        item.guesses = vec!["rule that this is a permutation"];
        rules.push(Rule::Distinct);
    } else if (are_distinct && says(DISTINCT) || !is_alone && prose.says(DISTINCT))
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

pub fn unused_sentences(layout: &Layout, prose: &Prose, bounds: &Bounds) -> Vec<String> {
    let has_rule = |rule: Rule| layout.blocks.iter().any(|block| block.rules.contains(&rule));
    let kept = [
        (Rule::Sorted, "오름차순(?:으로)?|sorted"),
        (Rule::Tree, "트리|tree"),
        (Rule::Distinct, "서로 다른|distinct"),
        (Rule::Simple, "≠"),
    ];
    let kept = Vec::from_iter(
        kept.iter()
            .filter(|(rule, _)| has_rule(*rule))
            .map(|(_, words)| *words)
            .chain([r"[+-] ?1\b"]),
    );
    let [kept, suspect, of_layout, compares] =
        [&*kept.join("|"), SUSPECT, OF_LAYOUT, "[≤<≥>]|이[상하]"].map(pattern);
    let is_used = |chain: usize| {
        layout.borrowed.contains(&chain)
            || bounds.chains[chain].names().all(|name| layout.items().any(|item| item.name == name))
    };
    let mut unused = Vec::new();
    for (at, sentence) in prose.sentences.iter().enumerate() {
        let chains = Vec::from_iter(
            (0..bounds.chains.len()).filter(|&it| bounds.chains[it].sentence == Some(at)),
        );
        let is_understood = match chains[..] {
            [] => of_layout.is_match(&sentence.plain) && !compares.is_match(&sentence.plain),
            _ => {
                chains.into_iter().all(is_used)
                    && !sentence.plain.contains(['?', '≥', '>'])
                    && !sentence.original.contains("min")
            }
        };
        if !is_understood || suspect.is_match(&kept.replace_all(&sentence.plain, "")) {
            unused.push(sentence.original.clone());
        }
    }
    // A few rules stand only in the story.
    let promise = pattern(PROMISE);
    unused.extend(prose.told.iter().filter(|sentence| promise.is_match(sentence)).cloned());
    unused
}
