//! Trees and simple graphs, as lists of edges. Vertices are `1..=n`.

use crate::random::{Random, Set};
use crate::Choices;

type Edge = (usize, usize);

/// The choice of how to disguise a graph: 0 is not at all, 1 is backwards, and more seeds a shuffle.
const DISGUISES: usize = 1 << 16;

impl Choices {
    /// The `n - 1` edges of a tree. A star is the simplest.
    #[track_caller]
    pub fn tree(&mut self, n: usize) -> Vec<Edge> {
        assert!(n > 0, "tree(0): a tree needs a vertex");
        self.connected_graph(n, n - 1)
    }

    /// `m` edges, with no loop and no pair of vertices twice.
    #[track_caller]
    pub fn graph(&mut self, n: usize, m: usize) -> Vec<Edge> {
        check_room("graph", n, m);
        let (shape, disguise) = self.plan();
        let edges = self.add_edges(Vec::new(), n, m, shape);
        disguised(edges, n, disguise, true)
    }

    /// Like `graph`, and every vertex can be reached from every other.
    #[track_caller]
    pub fn connected_graph(&mut self, n: usize, m: usize) -> Vec<Edge> {
        check_room("connected_graph", n, m);
        assert!(n > 0, "connected_graph(0, {m}): it needs a vertex");
        assert!(
            m >= n - 1,
            "connected_graph({n}, {m}): it needs at least {} edges",
            n - 1
        );
        let (shape, disguise) = self.plan();
        let mut edge = |child: usize| {
            let fresh = self.fresh_parent(child, n, shape);
            (self.index(child - 1, fresh - 1) + 1, child)
        };
        let tree = (2..=n).map(&mut edge).collect();
        let edges = self.add_edges(tree, n, m, shape);
        disguised(edges, n, disguise, true)
    }

    /// Like `graph`, but each edge is `(from, to)`, and there is no cycle.
    #[track_caller]
    pub fn dag(&mut self, n: usize, m: usize) -> Vec<Edge> {
        check_room("dag", n, m);
        let (shape, disguise) = self.plan();
        let edges = self.add_edges(Vec::new(), n, m, shape);
        disguised(edges, n, disguise, false)
    }

    /// Paths and stars come in order, backwards and shuffled, since each breaks other solvers.
    fn plan(&mut self) -> (u64, usize) {
        let shape = self.shape(12);
        let fresh = match shape {
            1 | 2 | 6 => 0,
            3 | 4 => 1,
            _ => self.random.below(DISGUISES),
        };
        (shape, self.index(DISGUISES, fresh))
    }

    /// A vertex in `1..child`.
    fn fresh_parent(&mut self, child: usize, n: usize, shape: u64) -> usize {
        match shape {
            1 | 3 | 5 => child - 1,
            2 | 4 | 7 => 1,
            // Binary.
            6 => child / 2,
            // A caterpillar, and a broom: half of the vertices are a path.
            8 | 9 if child <= n / 2 + 1 => child - 1,
            8 => child - n / 2,
            9 => n / 2 + 1,
            // Deep, with short branches.
            10 => child - 1 - self.random.below(3.min(child - 1)),
            _ => 1 + self.random.below(child - 1),
        }
    }

    /// Adds edges `(low, high)` until there are `m`.
    fn add_edges(&mut self, mut edges: Vec<Edge>, n: usize, m: usize, shape: u64) -> Vec<Edge> {
        if edges.len() == m {
            return edges;
        }
        // An edge that is taken gives way to the first free one, so a dense graph needs no retries.
        let mut spare = (2..=n).flat_map(|high| (1..high).map(move |low| (low, high)));
        let mut taken: Set<Edge> = edges.iter().copied().collect();
        while edges.len() < m {
            let (child, any) = (edges.len() + 2, 1 + self.random.below(n));
            let fresh = match shape {
                // A loop always gives way, which makes a clique.
                11 => (1, 1),
                1..=10 if child <= n => (self.fresh_parent(child, n, shape), child),
                // Short edges keep a long graph long.
                1 | 3 | 10 => (any, n.min(any + 1 + self.random.below(2 + 4 * (m / n)))),
                _ => (any, 1 + self.random.below(n)),
            };
            let [a, b] = [fresh.0, fresh.1].map(|vertex| self.index(n, vertex - 1) + 1);
            let wanted = Some((a.min(b), a.max(b))).filter(|_| a != b);
            edges.extend(
                wanted
                    .into_iter()
                    .chain(&mut spare)
                    .find(|&edge| taken.insert(edge)),
            );
        }
        edges
    }
}

#[track_caller]
fn check_room(call: &str, n: usize, m: usize) {
    let room = n as u128 * n.saturating_sub(1) as u128 / 2;
    assert!(
        m as u128 <= room,
        "{call}({n}, {m}): {n} vertices have room for only {room} edges"
    );
}

/// Changes the names of the vertices and the order of the edges, so that a solver cannot rely on
/// how we built the graph.
fn disguised(mut edges: Vec<Edge>, n: usize, disguise: usize, may_turn: bool) -> Vec<Edge> {
    let mut random = Random(disguise as u64);
    // With very few edges, a table of all vertices would be far larger than the graph.
    let mut names: Vec<usize> = (1..=n.min(4 * edges.len() + 64)).collect();
    match disguise {
        0 => return edges,
        1 => names.reverse(),
        _ => {
            random.shuffle(&mut names);
            random.shuffle(&mut edges);
        }
    }
    let name = |vertex: usize| names.get(vertex - 1).copied().unwrap_or(vertex);
    let rename = |(a, b): Edge| match may_turn && (disguise == 1 || random.below(2) == 0) {
        true => (name(b), name(a)),
        false => (name(a), name(b)),
    };
    edges.into_iter().map(rename).collect()
}
