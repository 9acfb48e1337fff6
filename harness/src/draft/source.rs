//! Writes the bodies of the generator and the brute force, as a person would.

use super::bounds::Term;
use super::layout::{Block, Guess, Item, Layout, Rule, Tests};
use crate::util::text;

/// For a number of tests that the statement does not bound.
const SOME_TESTS: &str = "choose.len(1, 10)";

pub fn generator(layout: &Layout) -> String {
    let mut blocks =
        Vec::from_iter(layout.blocks.iter().map(|block| Writer(layout).generate(block)));
    let main = match &layout.tests {
        Tests::One => blocks.concat(),
        Tests::Counted => {
            let tests = Writer(layout).name(&layout.blocks[0].items[0].name);
            blocks.remove(0) + &within(&format!("for _ in 0..{tests}"), &blocks.concat())
        }
        Tests::Until(last) => {
            let tests = within(&format!("for _ in 0..{SOME_TESTS}"), &blocks.concat());
            let last =
                last.as_ref().map_or(String::new(), |last| format!("print_line!({last:?});\n"));
            format!("// Check this: the number of tests is a guess.\n{tests}{last}")
        }
    };
    within("fn main()", &format!("let mut choose = Choices::new();\n{main}"))
}

pub fn brute(layout: &Layout) -> String {
    let writer = Writer(layout);
    let mut blocks = Vec::from_iter(layout.blocks.iter().map(|block| writer.read(block)));
    let (start, header) = match &layout.tests {
        Tests::One => (String::new(), None),
        Tests::Counted => (
            blocks.remove(0).0,
            Some(format!("for _ in 0..{}", writer.name(&layout.blocks[0].items[0].name))),
        ),
        Tests::Until(_) => (String::new(), Some("while !input.is_at_end()".to_owned())),
    };
    if let Tests::Until(Some(_)) = layout.tests {
        blocks[0].0 +=
            &format!("// The last line is no test.\n{}", within("if input.is_at_end()", "break;"));
    }
    let names = Vec::from_iter(
        blocks.iter().flat_map(|(_, names)| names).map(|name| format!("{{{name}:?}}")),
    )
    .join(", ");
    let reads: String = blocks.into_iter().map(|(reads, _)| reads).collect();
    let test = format!("{reads}todo!(\"print the answer for {names}\");\n");
    let tests = header.map_or(test.clone(), |header| within(&header, &test));
    within("fn main()", &format!("let mut input = Reader::input();\n{start}{tests}"))
}

fn words(guess: Guess) -> &'static str {
    match guess {
        Guess::LowerBound => "lower bound",
        Guess::UpperBound => "upper bound",
        Guess::Letters => "letters",
        Guess::Permutation => "rule that this is a permutation",
    }
}

fn within(header: &str, body: &str) -> String {
    let lines: String = body.lines().map(|line| format!("    {line}\n")).collect();
    format!("{header} {{\n{lines}}}\n")
}

/// `(n - 1).min(k).min(50)`
fn chained(mut values: Vec<String>, method: &str) -> String {
    if values.len() > 1 && values[0].contains(' ') {
        values[0] = format!("({})", values[0]);
    }
    values.into_iter().reduce(|all, next| format!("{all}.{method}({next})")).unwrap_or_default()
}

/// Of a graph with this many edges, and no edge twice.
fn fewest_vertices(edges: i64) -> i64 {
    if edges <= 0 { 1 } else { (0.5 + (0.25 + 2.0 * edges as f64).sqrt()).ceil() as i64 }
}

#[derive(Clone, Copy, PartialEq)]
enum Type {
    Size,
    Value,
}

struct Writer<'a>(&'a Layout);

impl Writer<'_> {
    /// The statement's own name in lower case, or else a free letter.
    fn name(&self, wanted: &str) -> String {
        let plain = |name: &str| name.trim_end_matches("_i").replace('_', "").to_lowercase();
        let mut taken = ["choose", "input", "length"].map(String::from).to_vec();
        let (unnamed, named): (Vec<_>, Vec<_>) =
            self.0.items().partition(|item| item.name.starts_with('?'));
        for item in named.into_iter().chain(unnamed) {
            let is_count =
                self.0.counts().iter().any(|count| count.name.as_ref() == Some(&item.name));
            let letters = if is_count {
                "nmkq"
            } else if item.is_text {
                "sw"
            } else {
                "abcdxyz"
            };
            let spare =
                letters.chars().map(String::from).chain((1..).map(|number| format!("x{number}")));
            let is_free = |name: &String| {
                !taken.contains(name) && syn::parse_str::<syn::Ident>(name).is_ok() && name != "gen"
            };
            taken.extend([plain(&item.name)].into_iter().chain(spare).find(is_free));
            if item.name == wanted {
                break;
            }
        }
        taken.pop().unwrap_or_default()
    }

    /// What counts something is a `usize`, and so is a vertex.
    fn kind(&self, name: &str) -> Type {
        let is_it = |term: &Term| term.name.as_deref() == Some(name);
        let is_of_graph = |block: &Block| {
            block
                .vertices()
                .is_some_and(|it| is_it(it) || block.items[..2].iter().any(|end| end.name == name))
        };
        if self.0.counts().iter().any(is_it) || self.0.blocks.iter().any(is_of_graph) {
            Type::Size
        } else {
            Type::Value
        }
    }

    fn term(&self, term: &Term, wanted: Type) -> String {
        let Some(name) = &term.name else {
            let number = if wanted == Type::Size { term.plus.max(0) } else { term.plus };
            return if number.unsigned_abs() < 10_000 {
                number.to_string()
            } else {
                text::grouped(number, '_')
            };
        };
        let cast = match (self.kind(name), wanted) {
            (Type::Size, Type::Value) => " as i64",
            (Type::Value, Type::Size) => " as usize",
            _ => "",
        };
        let sign = if term.plus < 0 { '-' } else { '+' };
        let plus = if term.plus == 0 {
            String::new()
        } else {
            format!(" {sign} {}", term.plus.unsigned_abs())
        };
        format!("{}{cast}{plus}", self.name(name))
    }

    /// The two bounds, as arguments. A graph's counts get those that the graph needs, too.
    fn range(&self, item: &Item, wanted: Type) -> String {
        let mut low = item.range.low.clone();
        let mut high = item.range.high.clone();
        let mut more = Vec::new();
        for (block, vertices) in
            self.0.blocks.iter().filter_map(|block| Some((block, block.vertices()?)))
        {
            let count = block.rows.as_ref();
            let edges = self.0.items().find(|it| count == Some(&Term::named(&it.name, 0)));
            if vertices.name.as_ref() == Some(&item.name) {
                let fewest =
                    edges.iter().flat_map(|it| &it.range.low).map(|it| it.plus).max().unwrap_or(0);
                low.push(Term::number(fewest_vertices(fewest)));
                let most =
                    edges.iter().flat_map(|it| &it.range.high).filter(|it| it.name.is_none());
                let connectable = most.map(|most| Term::number(most.plus.saturating_add(1)));
                if block.rules.contains(&Rule::Connected) {
                    high.extend(connectable);
                }
            } else if edges.is_some_and(|it| it.name == item.name) {
                let n = self.term(vertices, Type::Size);
                more.push(format!("{n} * ({n} - 1) / 2"));
                if block.rules.contains(&Rule::Connected) {
                    low.push(Term { plus: -1, ..vertices.clone() });
                }
            }
        }
        let low = self.terms(&low, wanted, i64::max);
        let mut high = self.terms(&high, wanted, i64::min);
        high.splice(0..0, more);
        format!("{}, {}", chained(low, "max"), chained(high, "min"))
    }

    /// Those with names, and then the one number that `tighter` leaves.
    fn terms(&self, terms: &[Term], wanted: Type, tighter: fn(i64, i64) -> i64) -> Vec<String> {
        let (mut named, numbers): (Vec<_>, Vec<_>) =
            terms.iter().cloned().partition(|it| it.name.is_some());
        named.dedup();
        named.extend(numbers.iter().map(|it| it.plus).reduce(tighter).map(Term::number));
        named.iter().map(|term| self.term(term, wanted)).collect()
    }

    /// `count` makes it a list.
    fn value(&self, item: &Item, count: Option<&Term>, rules: &[Rule]) -> String {
        let count = count.map(|count| self.term(count, Type::Size));
        let method = if rules.contains(&Rule::Distinct) { "distinct" } else { "list" };
        match count {
            Some(count) if item.is_text => format!("choose.string({count}, {:?})", item.alphabet),
            None if item.is_text => format!("choose.string(length, {:?})", item.alphabet),
            Some(count) => format!("choose.{method}({count}, {})", self.range(item, Type::Value)),
            None if self.kind(&item.name) == Type::Size => {
                format!("choose.len({})", self.range(item, Type::Size))
            }
            None => format!("choose.range({})", self.range(item, Type::Value)),
        }
    }

    fn bind(&self, item: &Item, count: Option<&Term>, rules: &[Rule]) -> String {
        let name = self.name(&item.name);
        let value = self.value(item, count, rules);
        if item.is_text && count.is_none() {
            format!(
                "let length = choose.len({});\nlet {name} = {value};\n",
                self.range(item, Type::Size)
            )
        } else if rules.contains(&Rule::Sorted) {
            format!("let mut {name} = {value};\n{name}.sort();\n")
        } else {
            format!("let {name} = {value};\n")
        }
    }

    fn generate(&self, block: &Block) -> String {
        let names = Vec::from_iter(block.items.iter().map(|item| self.name(&item.name)));
        let mut start = String::new();
        for (item, name) in
            block.items.iter().zip(&names).filter(|(item, _)| !item.guesses.is_empty())
        {
            start += &format!(
                "// Check {name}: only the samples suggest its {}.\n",
                Vec::from_iter(item.guesses.iter().map(|guess| words(*guess))).join(" and ")
            );
        }
        let line = |drawn: usize, rules: &[Rule]| {
            let binds: String = block.items[drawn..]
                .iter()
                .map(|item| self.bind(item, item.length.as_ref(), rules))
                .collect();
            format!("{binds}print_line!({});\n", names.join(", "))
        };
        let Some(rows) = &block.rows else { return start + &line(0, &block.rules) };
        let first = &block.items[0];
        let name = &names[0];
        let count = self.term(rows, Type::Size);
        let (drawn, header) = if let Some(vertices) = block.vertices() {
            let n = self.term(vertices, Type::Size);
            let graph = match block.rules[0] {
                Rule::Tree => format!("tree({n})"),
                Rule::Connected => format!("connected_graph({n}, {count})"),
                _ => format!("graph({n}, {count})"),
            };
            (2, format!("for ({name}, {}) in choose.{graph}", names[1]))
        } else if let (true, Some(width)) = (first.is_text, &first.length) {
            let width = self.term(width, Type::Size);
            (1, format!("for {name} in choose.grid({count}, {width}, {:?})", first.alphabet))
        } else if first.is_number() && (names.len() == 1 || !block.rules.is_empty()) {
            start += &self.bind(first, Some(rows), &block.rules);
            (1, format!("for {name} in {name}"))
        } else {
            (0, format!("for _ in 0..{count}"))
        };
        start + &within(&header, &line(drawn, &[]))
    }

    /// The lines that read a block, and the names that they give.
    fn read(&self, block: &Block) -> (String, Vec<String>) {
        let mut reads = String::new();
        let mut names = Vec::new();
        let mut types = Vec::new();
        for item in &block.items {
            let (kind, call) = match &item.length {
                _ if item.is_text => ("String", "read()".to_owned()),
                Some(length) => ("Vec<i64>", format!("list({})", self.term(length, Type::Size))),
                None if self.kind(&item.name) == Type::Size => ("usize", "read()".to_owned()),
                None => ("i64", "read()".to_owned()),
            };
            names.push(self.name(&item.name));
            types.push(kind);
            reads += &format!("let {}: {kind} = input.{call};\n", self.name(&item.name));
        }
        let Some(rows) = &block.rows else { return (reads, names) };
        let count = self.term(rows, Type::Size);
        let list = format!("{}_rows", names.join("_"));
        let reads = match types[..] {
            [kind @ ("i64" | "String")] => {
                format!("let {list}: Vec<{kind}> = input.list({count});\n")
            }
            _ => {
                let row = if names.len() == 1 {
                    names.remove(0)
                } else {
                    format!("({})", names.join(", "))
                };
                format!("let mut {list} = Vec::new();\n")
                    + &within(
                        &format!("for _ in 0..{count}"),
                        &format!("{reads}{list}.push({row});"),
                    )
            }
        };
        (reads, vec![list])
    }
}
