//! Seeded properties of the kit. `cargo test` runs the small ones, and `just prove` the largest.

use std::collections::HashSet;
use std::panic::catch_unwind;

use boj_kit::Choices;

type Edge = (usize, usize);

/// Makes one value of each kind, checks that it is legal, and returns all of them as text.
fn legal_values(choose: &mut Choices, n: usize, m: usize, (low, high): (i64, i64)) -> String {
    let is_in_range = |number: &i64| (low..=high).contains(number);
    let number = choose.range(low, high);
    let list = choose.list(n, low, high);
    assert!(is_in_range(&number) && list.len() == n && list.iter().all(is_in_range));
    let count = n.min(high.abs_diff(low).saturating_add(1) as usize);
    let distinct = choose.distinct(count, low, high);
    assert!(distinct.len() == count && distinct.iter().all(is_in_range));
    assert_eq!(distinct.iter().collect::<HashSet<_>>().len(), count);
    let permutation = choose.permutation(n);
    let mut sorted = permutation.clone();
    sorted.sort_unstable();
    assert!(sorted.into_iter().eq(1..=n));

    let string = choose.string(n, "a가");
    let columns = n.min(5);
    let grid = choose.grid(n / 5, columns, "a가");
    assert!(string.chars().count() == n && grid.len() == n / 5);
    assert!(grid.iter().all(|row| row.chars().count() == columns));
    assert!((grid.concat() + &string).chars().all(|c| "a가".contains(c)));

    let graph = choose.graph(n, m);
    let dag = choose.dag(n, m);
    assert!(is_simple(&graph, n, m) && is_simple(&dag, n, m) && is_acyclic(&dag, n));
    let mut connected = Vec::new();
    if n > 0 {
        let tree = choose.tree(n);
        let m = m.max(n - 1);
        connected = choose.connected_graph(n, m);
        assert!(is_simple(&tree, n, n - 1) && is_connected(&tree, n));
        assert!(is_simple(&connected, n, m) && is_connected(&connected, n));
    }
    format!(
        "{:?}",
        (
            number,
            list,
            distinct,
            permutation,
            string,
            grid,
            graph,
            dag,
            connected
        )
    )
}

fn is_simple(edges: &[Edge], n: usize, m: usize) -> bool {
    let pairs: HashSet<Edge> = edges.iter().map(|&(a, b)| (a.min(b), a.max(b))).collect();
    edges.len() == m && pairs.len() == m && pairs.iter().all(|&(a, b)| 1 <= a && a < b && b <= n)
}

fn neighbours(edges: impl Iterator<Item = Edge>, n: usize) -> Vec<Vec<usize>> {
    let mut lists = vec![Vec::new(); n + 1];
    edges.for_each(|(from, to)| lists[from].push(to));
    lists
}

fn is_connected(edges: &[Edge], n: usize) -> bool {
    let mut lists = neighbours(edges.iter().flat_map(|&(a, b)| [(a, b), (b, a)]), n);
    let mut pending = vec![1];
    while let Some(vertex) = pending.pop() {
        pending.append(&mut lists[vertex]);
    }
    let touched: HashSet<usize> = edges.iter().flat_map(|&(a, b)| [a, b]).chain([1]).collect();
    touched.len() == n && lists.iter().all(Vec::is_empty)
}

fn is_acyclic(edges: &[Edge], n: usize) -> bool {
    let lists = neighbours(edges.iter().copied(), n);
    let mut waiting = vec![0; n + 1];
    edges.iter().for_each(|&(_, to)| waiting[to] += 1);
    let mut free: Vec<usize> = (1..=n).filter(|&vertex| waiting[vertex] == 0).collect();
    while let Some(vertex) = free.pop() {
        for &next in &lists[vertex] {
            waiting[next] -= 1;
            free.extend((waiting[next] == 0).then_some(next));
        }
    }
    waiting.iter().all(|&count| count == 0)
}

#[test]
fn any_choices_give_legal_values_and_replay_to_the_same() {
    let ranges = [
        (0, 0),
        (-3, 3),
        (5, 9),
        (-9, -5),
        (-1, 1_000_000),
        (i64::MIN, i64::MAX),
        (i64::MAX - 2, i64::MAX),
    ];
    for seed in 0..3000 {
        let mut dice = Choices::replay(!seed, 100, Vec::new());
        let n = dice.len(0, 12);
        let m = dice.len(0, n * n.saturating_sub(1) / 2);
        let range = dice.pick(&ranges);
        let given = (0..dice.len(0, 100) * dice.pick(&[0, 1, 5]))
            .map(|_| dice.pick(&[0, 0, 1, 2, 7, 1 << 40, u64::MAX]))
            .collect();
        let mut choose = Choices::replay(seed, dice.pick(&[0, 10, u64::MAX]), given);
        let first = legal_values(&mut choose, n, m, range);
        let mut again = Choices::replay(seed + 1, 5, choose.used().to_vec());
        assert_eq!(legal_values(&mut again, n, m, range), first);
    }
}

#[test]
#[ignore = "slow: run `just prove`"]
fn a_million_items_and_a_complete_graph_in_every_shape() {
    for seed in 0..12 {
        let largest = || Choices::replay(seed, u64::MAX, Vec::new());
        legal_values(&mut largest(), 1_000_000, 1_000_000, (1, 1_000_000));
        legal_values(&mut largest(), 1000, 499_500, (0, 1));
    }
}

#[test]
fn range_is_even_apart_from_its_ends_and_tiny_values() {
    let mut tenths = [0; 10];
    let values = (0..20_000).map(|seed| Choices::replay(seed, 10, Vec::new()).range(-1, 1_000_000));
    let values: Vec<i64> = values.collect();
    let inner = values
        .iter()
        .filter(|value| (4..1_000_000).contains(*value));
    inner.for_each(|&value| tenths[value as usize / 100_000] += 1);
    assert!(
        tenths.iter().all(|count| (1150..1550).contains(count)),
        "{tenths:?}"
    );
    assert!((1000..2500).contains(&values.iter().filter(|&&value| value == -1).count()));
}

#[test]
fn the_largest_stage_reaches_the_bounds_and_the_hard_shapes() {
    let all = |has: &dyn Fn(&mut Choices) -> bool| {
        (0..12).any(|seed| has(&mut Choices::replay(24 + seed, u64::MAX, Vec::new())))
    };
    let rises = |list: &[i64]| list.windows(2).all(|pair| pair[0] < pair[1]);
    assert!(!all(&|choose| choose.len(1, 200_000) < 200_000));
    assert!(
        all(&|choose| choose.list(99, 1, 9) == [9; 99])
            && all(&|choose| choose.list(99, 1, 9) == [1; 99])
    );
    assert!(all(&|choose| rises(&choose.list(99, 0, 1 << 40))));
    assert!(all(&|choose| choose
        .permutation(99)
        .into_iter()
        .eq((1..100).rev())));
    let widest = |edges: Vec<Edge>| {
        let lists = neighbours(edges.into_iter().flat_map(|(a, b)| [(a, b), (b, a)]), 99);
        lists.iter().map(Vec::len).max()
    };
    for degree in [2, 3, 98] {
        assert!(all(&|choose| widest(choose.tree(99)) == Some(degree)));
        assert!(all(&|choose| widest(choose.graph(99, 98)) == Some(degree)));
    }
}

#[test]
fn impossible_arguments_are_named() {
    let message = |call: fn(&mut Choices)| {
        let panic = catch_unwind(|| call(&mut Choices::replay(0, 0, Vec::new()))).unwrap_err();
        panic.downcast_ref::<String>().cloned().unwrap_or_default()
    };
    assert_eq!(
        message(|choose| _ = choose.distinct(4, 1, 3)),
        "distinct(4, 1, 3): the range has only 3 numbers"
    );
    assert_eq!(
        message(|choose| _ = choose.graph(3, 4)),
        "graph(3, 4): 3 vertices have room for only 3 edges"
    );
    assert_eq!(
        message(|choose| _ = choose.connected_graph(3, 1)),
        "connected_graph(3, 1): it needs at least 2 edges"
    );
    assert_eq!(
        message(|choose| _ = choose.range(2, 1)),
        "range(2, 1) is empty"
    );
}
