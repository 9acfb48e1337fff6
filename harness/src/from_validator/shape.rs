//! The roles that a site can have, and the shapes of each. To add a shape, name it here, and give
//! it a line in `stand_in/shapes.h` or `stand_in/pairs.h`.

use crate::util::language::tr;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Size,
    /// One number, such as a modulus or a budget.
    Number,
    /// One number that a size bounds, such as a start, a goal or a root.
    Vertex,
    /// A list of weights or other values.
    Values,
    /// A list of numbers that a size bounds.
    Indices,
    /// Edges or ranges. The site chooses both ends.
    Pairs,
    SecondEnd,
    /// A query's kind, with the number of kinds.
    Kind(u8),
    /// With the number of different cells that shapes pick from.
    Grid(u8),
    Word,
}

/// Picks one of a site's few values. Among many values, 0 is the bottom and 1 is the top.
pub type Pick = u8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Random,
    Top,
    Bottom,
    Middle,
    /// One random value, again and again.
    Equal,
    /// A few values, each in one long run. With `Counting` beside it, those are distinct points in a few columns.
    Columns,
    NearTop,
    Rising,
    Falling,
    Counting,
    CountingDown,
    Few,
    Extremes,
    Magnitudes,
    Peak,
    /// Random values and then zeros, as for pushes and then pops.
    Drain,
    Next,
    Ring,
    /// These two have how far below the lowest vertex the root's mark is, or 0 for no mark.
    Parent(u8),
    Chain(u8),
    Only(Pick),
    /// Any other kind of query. What is never undone, grows.
    Without(Pick),
    Halves(Pick, Pick),
    Period(Pick, Pick),
    OtherFirst(Pick, Pick),
    OtherLast(Pick, Pick),
    TwoLetters(Pick, Pick),
    /// The word before it, with a random last letter.
    NearMatch,
    Balanced,
    /// Each cell's value follows its row plus its column, through all the values.
    Stripes,
    /// The first pick is the floor, or where a slope begins.
    Grid(Ground, Pick, Pick),
    /// The same, with the last cell shut off.
    Shut(Ground, Pick, Pick),
    Pairs(Graph),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ground {
    Open,
    Scattered,
    Corridor,
    Slope,
    Snake,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Graph {
    Connected,
    Simple,
    Independent,
    Shuffled,
    BinaryTree,
    Path,
    PathBack,
    PathFromEnd,
    Cycle,
    Star,
    StarBack,
    Parallel,
    /// Many parallel edges into a vertex that has many more.
    Funnel,
    /// Each vertex leads to those of the next layer. With equal weights, shortest paths are very many.
    Layers,
    BothWays,
    Widest,
    Wide,
    Loops,
}

impl Role {
    pub fn shapes(self) -> Vec<Shape> {
        use Shape::*;
        let values = [
            Random,
            Top,
            Bottom,
            Rising,
            Falling,
            Counting,
            CountingDown,
            NearTop,
            Middle,
            Equal,
            Columns,
            Few,
            Extremes,
            Magnitudes,
            Peak,
            Drain,
        ];
        match self {
            Self::Size | Self::SecondEnd => Vec::new(),
            Self::Number => vec![Random, Top, Bottom, Middle, NearTop, Magnitudes],
            Self::Vertex => vec![Random, Top, Bottom, Middle],
            Self::Values => values.to_vec(),
            Self::Indices => {
                let trees = [Parent(0), Parent(1), Parent(2), Chain(1), Chain(2)];
                [&values[..], &[Next, Ring], &trees].concat()
            }
            Self::Pairs => GRAPHS.map(Pairs).to_vec(),
            Self::Kind(count) => {
                let mut shapes = vec![Random, Counting];
                shapes.extend((0..count).map(Only));
                if count > 2 {
                    shapes.extend((0..count).map(Without));
                }
                shapes.extend(two_of(count).map(|(a, b)| Halves(a, b)));
                shapes
            }
            Self::Grid(count) => {
                let mut shapes = vec![Random, Few, Counting, Stripes];
                shapes.extend((0..count).map(Only));
                for (a, b) in two_of(count) {
                    shapes.extend([OtherFirst(a, b), Shut(Ground::Open, a, b)]);
                    for ground in [Ground::Scattered, Ground::Corridor] {
                        shapes.extend([Grid(ground, a, b), Shut(ground, a, b)]);
                    }
                }
                for (a, b) in two_of(2) {
                    for ground in [Ground::Slope, Ground::Snake] {
                        shapes.extend([Grid(ground, a, b), Shut(ground, a, b)]);
                    }
                }
                shapes
            }
            Self::Word => vec![
                Random,
                Only(0),
                Only(1),
                OtherLast(0, 1),
                OtherFirst(0, 1),
                Period(0, 1),
                Halves(0, 1),
                Halves(1, 0),
                TwoLetters(0, 1),
                Counting,
                NearMatch,
            ],
        }
    }
}

const GRAPHS: [Graph; 18] = {
    use Graph::*;
    [
        Connected,
        Simple,
        BinaryTree,
        Path,
        Cycle,
        Star,
        Independent,
        Shuffled,
        PathBack,
        PathFromEnd,
        StarBack,
        Parallel,
        Funnel,
        Layers,
        BothWays,
        Widest,
        Wide,
        Loops,
    ]
};

/// Each two different picks among this many values.
fn two_of(count: u8) -> impl Iterator<Item = (Pick, Pick)> {
    (0..count).flat_map(move |a| (0..count).map(move |b| (a, b))).filter(|(a, b)| a != b)
}

impl Shape {
    /// The words that follow a site's name, as in `a rising`.
    pub fn words(self, role: Role) -> String {
        let is_kind = matches!(role, Role::Kind(_));
        match self {
            Self::Random | Self::Magnitudes => tr!("random", "무작위"),
            Self::Top => tr!("at the top", "최댓값"),
            Self::Bottom => tr!("at the bottom", "최솟값"),
            Self::NearTop => tr!("near the top", "최댓값 근처"),
            Self::Rising => tr!("rising", "오름차순"),
            Self::Falling => tr!("falling", "내림차순"),
            Self::Counting => tr!("taking each value in turn", "값을 차례대로"),
            Self::CountingDown => tr!("counting down", "1씩 감소"),
            Self::Only(_) if is_kind => tr!("all of one kind", "모두 한 종류"),
            Self::Columns => tr!("in a few long runs", "같은 값이 길게 이어짐"),
            Self::Middle | Self::Equal | Self::Only(_) => tr!("all the same", "모두 같음"),
            Self::Few => tr!("with three values at most", "값이 세 가지 이하"),
            Self::Extremes => tr!("at the bounds", "경곗값"),
            Self::Peak => tr!("rising and then falling", "증가하다가 감소"),
            Self::Drain => tr!("random and then small", "앞은 무작위, 뒤는 작은 값"),
            Self::Next => tr!("each naming the next", "각각 다음 번호"),
            Self::Ring => tr!("in a ring", "하나의 사이클"),
            Self::Parent(_) => tr!("each naming an earlier one", "각각 앞 번호 중 하나"),
            Self::Chain(_) => tr!("each naming the one before", "각각 바로 앞 번호"),
            Self::Without(_) => tr!("of all kinds but one", "한 종류만 빼고 무작위"),
            Self::Stripes => tr!("following row plus column", "행 번호와 열 번호의 합을 따름"),
            Self::Halves(..) => tr!("of one kind and then another", "앞뒤 절반이 서로 다른 종류"),
            Self::Period(..) => tr!("with two letters in turn", "두 글자가 번갈아"),
            Self::OtherFirst(..) => tr!("all the same but the first", "첫 값만 다름"),
            Self::OtherLast(..) => tr!("all the same but the last", "마지막 값만 다름"),
            Self::TwoLetters(..) => tr!("with two letters at random", "두 글자가 무작위로"),
            Self::NearMatch => tr!("like the word before", "앞 단어와 거의 같음"),
            Self::Balanced => tr!("balanced", "올바른 괄호열"),
            Self::Grid(ground, ..) => ground.words(),
            Self::Shut(ground, ..) => {
                ground.words() + &tr!(" with its last cell shut off", "(마지막 칸은 막힘)")
            }
            Self::Pairs(graph) => graph.words(),
        }
    }
}

impl Ground {
    fn words(self) -> String {
        match self {
            Self::Open => tr!("all the same", "모두 같음"),
            Self::Scattered => tr!("mostly the same", "대부분 같음"),
            Self::Corridor => tr!("in a winding corridor", "구불구불한 통로"),
            Self::Slope => tr!("in a slope", "대각선 경사"),
            Self::Snake => tr!("in a winding slope", "구불구불한 경사"),
        }
    }
}

impl Graph {
    fn words(self) -> String {
        match self {
            Self::Connected | Self::Shuffled => tr!("random and connected", "무작위 연결"),
            Self::Simple | Self::Independent => tr!("in random pairs", "무작위 쌍"),
            Self::BinaryTree => tr!("along a binary tree", "이진 트리"),
            Self::Path | Self::PathBack | Self::PathFromEnd => tr!("along a path", "일자 그래프"),
            Self::Cycle => tr!("along a cycle", "사이클"),
            Self::Star | Self::StarBack => tr!("in a star", "성게 그래프"),
            Self::Parallel => tr!("always the same two", "항상 같은 두 값"),
            Self::Funnel => {
                tr!("many times into one busy vertex", "차수가 큰 정점으로 가는 중복 간선")
            }
            Self::Layers => tr!("from each layer to the next", "층마다 다음 층으로 연결"),
            Self::BothWays => tr!("along a path in both directions", "양방향 일자 그래프"),
            Self::Widest | Self::Wide => tr!("far apart", "서로 멀리 떨어짐"),
            Self::Loops => tr!("equal to each other", "서로 같음"),
        }
    }
}
