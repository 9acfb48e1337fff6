//! Trees and simple graphs, as lists of edges. Vertices are `1..=n`.

use crate::choices::SHAPES;
use crate::random::{Random, Set};
use crate::Choices;

type Edge = (usize, usize);

/// The choice of how to disguise a graph: 0 is not at all, 1 is backwards, and more seeds a shuffle.
const DISGUISES: usize = 1 << 16;

/// How each new vertex chooses the earlier one that it hangs from.
#[derive(Clone, Copy)]
enum Shape {
    Random,
    Path,
    Star,
    Binary,
    /// Half of the vertices are a path, and each of those has one more.
    Caterpillar,
    /// Half of the vertices are a path, and the others hang from its end.
    Broom,
    /// Deep, with short branches.
    Deep,
    /// Any further edges make a clique of the lowest vertices.
    Clique,
}

/// A graph's shape, and its disguise if that is not random. Paths and stars come in order,
/// backwards and shuffled, since each breaks other solvers.
const PLANS: [(Shape, Option<usize>); SHAPES as usize] = [
    (Shape::Random, None),
    (Shape::Path, Some(0)),
    (Shape::Star, Some(0)),
    (Shape::Path, Some(1)),
    (Shape::Star, Some(1)),
    (Shape::Path, None),
    (Shape::Binary, Some(0)),
    (Shape::Star, None),
    (Shape::Caterpillar, None),
    (Shape::Broom, None),
    (Shape::Deep, None),
    (Shape::Clique, None),
];

#[derive(Clone, Copy, PartialEq)]
enum Direction {
    Kept,
    MayTurn,
}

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
        disguised(edges, n, disguise, Direction::MayTurn)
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
        disguised(edges, n, disguise, Direction::MayTurn)
    }

    /// Like `graph`, but each edge is `(from, to)`, and there is no cycle.
    #[track_caller]
    pub fn dag(&mut self, n: usize, m: usize) -> Vec<Edge> {
        check_room("dag", n, m);
        let (shape, disguise) = self.plan();
        let edges = self.add_edges(Vec::new(), n, m, shape);
        disguised(edges, n, disguise, Direction::Kept)
    }

    fn plan(&mut self) -> (Shape, usize) {
        let (shape, disguise) = PLANS[self.shape(SHAPES) as usize];
        let fresh = disguise.unwrap_or_else(|| self.random.below(DISGUISES));
        (shape, self.index(DISGUISES, fresh))
    }

    /// A vertex in `1..child`.
    fn fresh_parent(&mut self, child: usize, n: usize, shape: Shape) -> usize {
        match shape {
            Shape::Path => child - 1,
            Shape::Star => 1,
            Shape::Binary => child / 2,
            Shape::Caterpillar | Shape::Broom if child <= n / 2 + 1 => child - 1,
            Shape::Caterpillar => child - n / 2,
            Shape::Broom => n / 2 + 1,
            Shape::Deep => child - 1 - self.random.below(3.min(child - 1)),
            Shape::Random | Shape::Clique => 1 + self.random.below(child - 1),
        }
    }

    /// Adds edges `(low, high)` until there are `m`.
    fn add_edges(&mut self, mut edges: Vec<Edge>, n: usize, m: usize, shape: Shape) -> Vec<Edge> {
        if edges.len() == m {
            return edges;
        }
        // An edge that is taken gives way to the first free one, so a dense graph needs no retries.
        let mut spare = (2..=n).flat_map(|high| (1..high).map(move |low| (low, high)));
        let mut taken: Set<Edge> = edges.iter().copied().collect();
        while edges.len() < m {
            let child = edges.len() + 2;
            let any = 1 + self.random.below(n);
            let fresh = match shape {
                // A loop always gives way, which makes a clique.
                Shape::Clique => (1, 1),
                Shape::Random => (any, 1 + self.random.below(n)),
                _ if child <= n => (self.fresh_parent(child, n, shape), child),
                // Short edges keep a long graph long.
                Shape::Path | Shape::Deep => {
                    (any, n.min(any + 1 + self.random.below(2 + 4 * (m / n))))
                }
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
fn disguised(mut edges: Vec<Edge>, n: usize, disguise: usize, direction: Direction) -> Vec<Edge> {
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
    let may_turn = direction == Direction::MayTurn;
    let rename = |(a, b): Edge| match may_turn && (disguise == 1 || random.below(2) == 0) {
        true => (name(b), name(a)),
        false => (name(a), name(b)),
    };
    edges.into_iter().map(rename).collect()
}
