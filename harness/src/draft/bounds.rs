//! Reads a statement's inequalities as chains, such as `1 ≤ a < b ≤ N`, and its names in order.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::prose::{Prose, pattern};

/// In a chain, these stand for what has no name, as in "each number is at most 100".
pub const ANY_VALUE: &str = "any value";
pub const ANY_LENGTH: &str = "any length";

/// The value of a name, if there is one, plus a constant.
#[derive(Clone, Debug, PartialEq)]
pub struct Term {
    pub name: Option<String>,
    pub plus: i64,
}

/// A value is at least each term of `low`, and at most each term of `high`.
#[derive(Clone, Default)]
pub struct Range {
    pub low: Vec<Term>,
    pub high: Vec<Term>,
}

pub struct Chain {
    /// Rising. Each group comes with the number of `<` signs before it.
    groups: Vec<(i64, Vec<Term>)>,
    /// `None` if it stands in the story.
    pub sentence: Option<usize>,
}

pub struct Name {
    pub text: String,
    pub sentence: usize,
    pub is_bounded: bool,
}

pub struct Bounds {
    pub chains: Vec<Chain>,
    /// In the order in which they are first mentioned.
    pub names: Vec<Name>,
    /// What the text uses to count lines or numbers.
    pub counts: Vec<Term>,
    /// Those of them that count lines.
    pub rows: Vec<Term>,
}

impl Term {
    pub fn number(plus: i64) -> Self {
        Self { name: None, plus }
    }

    pub fn named(name: &str, plus: i64) -> Self {
        Self { name: Some(name.to_owned()), plus }
    }

    /// `None` if it is too large for an `i64`.
    fn parse(text: &str) -> Option<Self> {
        let text = text.replace(' ', "").replace('-', "+-");
        let mut parts = text.split('+').filter(|part| !part.is_empty()).peekable();
        let name = parts.next_if(|part| part.starts_with(char::is_alphabetic)).map(String::from);
        let plus = parts.try_fold(0_i128, |sum, part| sum.checked_add(part.parse().ok()?))?;
        Some(Self { name, plus: plus.try_into().ok()? })
    }
}

impl Chain {
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.groups.iter().flat_map(|(_, terms)| terms).filter_map(|term| term.name.as_deref())
    }

    fn has_a_number(&self) -> bool {
        self.groups.iter().flat_map(|(_, terms)| terms).any(|term| term.name.is_none())
    }

    /// On each side of the name, the nearest terms whose values are known by then.
    pub fn narrow(&self, range: &mut Range, name: &str, known: &[&str]) {
        let place = |(at, (steps, terms)): (usize, &(i64, Vec<Term>))| {
            Some((at, *steps, terms.iter().find(|term| term.name.as_deref() == Some(name))?.plus))
        };
        let Some((at, own_steps, own_plus)) = self.groups.iter().enumerate().find_map(place) else {
            return;
        };
        let bounds = |(steps, terms): &(i64, Vec<Term>)| {
            let terms = terms
                .iter()
                .filter(|term| term.name.as_deref().is_none_or(|name| known.contains(&name)));
            let moved = |term: &Term| Term {
                plus: term.plus.saturating_sub(own_plus).saturating_add(own_steps - steps),
                ..term.clone()
            };
            Some(Vec::from_iter(terms.map(moved))).filter(|terms| !terms.is_empty())
        };
        range.low.extend(self.groups[..at].iter().rev().find_map(bounds).unwrap_or_default());
        range.high.extend(self.groups[at + 1..].iter().find_map(bounds).unwrap_or_default());
    }
}

impl Bounds {
    pub fn read(prose: &Prose) -> Self {
        let chains = read_chains(prose);
        let names = read_names(prose, &chains);
        let counts = r"(#)\)? ?(?:개|줄|명|행|날|가지|글자|lines|rows|integers|numbers|space|characters|letters)|(?:길이가?|of length) (#)";
        let rows = r"(#)\)? ?(?:개?의? ?(?:줄|행)|lines|rows)";
        let [counts, rows] = [counts, rows].map(pattern).map(|words| {
            let found = prose.sentences.iter().flat_map(|it| words.captures_iter(&it.plain));
            let terms =
                found.filter_map(|found| Term::parse(found.get(1).or(found.get(2))?.as_str()));
            terms
                .filter(|it| {
                    it.plus <= 0 && names.iter().any(|name| Some(&name.text) == it.name.as_ref())
                })
                .collect()
        });
        Self { chains, names, counts, rows }
    }

    pub fn range(&self, name: &str, known: &[&str]) -> Range {
        let mut range = Range::default();
        self.chains.iter().for_each(|chain| chain.narrow(&mut range, name, known));
        range
    }
}

/// The story's inequalities count only for a name that the input section does not bound.
fn read_chains(prose: &Prose) -> Vec<Chain> {
    let mut chains = Vec::new();
    for (at, sentence) in prose.sentences.iter().enumerate() {
        let parts = sentence.plain.split("이고").flat_map(|part| part.split("이며"));
        let phrases = parts.flat_map(|part| part.split_inclusive("이하고")).filter_map(phrase);
        let all = inequalities(&sentence.plain).into_iter().chain(phrases);
        chains.extend(all.map(|groups| Chain { groups, sentence: Some(at) }));
    }
    let is_open = |name: &str| {
        chains.iter().all(|chain| chain.names().all(|it| it != name) || chain.groups.len() < 3)
    };
    let told =
        inequalities(&prose.story).into_iter().map(|groups| Chain { groups, sentence: None });
    let told = Vec::from_iter(told.filter(|chain| {
        let (_, bounded) = &chain.groups[1];
        chain.has_a_number()
            && bounded.iter().all(|it| it.name.as_deref().is_none_or(is_open))
            && chain.names().any(is_open)
    }));
    chains.extend(told);
    // In `the i-th line` and `A_i`, `i` is no value of the input.
    let has_index = prose.says("_i|i번|i ?-?th");
    chains.retain(|chain| !has_index || chain.names().all(|name| name != "i" && name != "j"));
    chains
}

fn read_names(prose: &Prose, chains: &[Chain]) -> Vec<Name> {
    let is_bounded = |name: &String| chains.iter().any(|chain| chain.names().any(|it| it == name));
    // An article is no name, and nor is a letter in quotes.
    let word = pattern(r"\b[Aa] [b-z]\w+|'\w|[A-Za-z]\w*");
    let letter = pattern(r"^[A-Za-hk-z]\d?(?:_\w+)?$");
    let mut names = Vec::<Name>::new();
    for (sentence, text) in prose.sentences.iter().map(|it| &it.plain).enumerate() {
        for found in word.find_iter(text).map(|it| it.as_str()) {
            let as_list = found.split_once('_').map(|(list, _)| format!("{list}_i"));
            let bounded = [Some(found.to_owned()), as_list].into_iter().flatten().find(is_bounded);
            let is_bounded = bounded.is_some();
            let text = bounded.unwrap_or(found.to_owned());
            if (is_bounded || letter.is_match(found)) && names.iter().all(|it| it.text != text) {
                names.push(Name { text, sentence, is_bounded });
            }
        }
    }
    names
}

type Groups = Vec<(i64, Vec<Term>)>;

fn inequalities(text: &str) -> Vec<Groups> {
    static CHAIN: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"#(?: ?, ?#)*(?: ?[≤<] ?#(?: ?, ?#)*)+"));
    let mut chains = Vec::<Groups>::new();
    for found in CHAIN.find_iter(text) {
        let mut chain = Groups::new();
        let mut steps = 0;
        for part in found.as_str().split_inclusive(['≤', '<']) {
            let terms = Vec::from_iter(
                part.trim_end_matches(['≤', '<']).split(',').filter_map(Term::parse),
            );
            let has_number = terms.iter().any(|term| term.name.is_none());
            match &terms[..] {
                // In `1 ≤ a ≤ N, 1 ≤ b`, the comma ends one chain and begins the next.
                [end, rest @ ..] if !rest.is_empty() && (has_number || chain.len() > 1) => {
                    chain.push((steps, vec![end.clone()]));
                    let start = if has_number { &rest[rest.len() - 1..] } else { rest };
                    chains.push(std::mem::replace(&mut chain, vec![(steps, start.to_vec())]));
                }
                _ => chain.push((steps, terms)),
            }
            steps += i64::from(part.ends_with('<'));
        }
        chains.push(chain);
    }
    chains.retain(|chain| chain.len() > 1);
    chains
}

/// A bound in words, such as `N은 1 이상 100 이하의 자연수`.
fn phrase(text: &str) -> Option<Groups> {
    static PATTERNS: LazyLock<[Regex; 4]> = LazyLock::new(|| {
        let names = r"([A-Za-z]\w*(?:(?:,|과|와) ?[A-Za-z]\w*)*)";
        let subject = format!(
            r"{names}(?:의 (?:값|길이|범위))? ?[은는] |(?:자연수|정수|문자열) {names} ?[이가을를]"
        );
        [
            &subject,
            r"(#) ?(?:개|명|글자|자)? ?이상",
            r"(#) ?(?:개|명|글자|자)? ?이하",
            r"길이|글자|length|character",
        ]
        .map(pattern)
    });
    let [subject, low, high, length] = &*PATTERNS;
    let term = |pattern: &Regex| Term::parse(&pattern.captures(text)?[1]);
    let high = term(high);
    let says = |words: &[&str]| words.iter().any(|word| text.contains(word));
    let low = match (term(low), &high) {
        (Some(low), _) => Some(low),
        (None, Some(high)) if says(&["절댓값", "절대값", "absolute"]) => {
            Some(Term::number(high.plus.saturating_neg()))
        }
        _ if says(&["음이 아닌", "negative", "또는 0"]) => Some(Term::number(0)),
        _ => says(&["자연수", "양의 정수", "양수", "positive"]).then(|| Term::number(1)),
    };
    let names = match subject.captures(text).and_then(|found| found.get(1).or(found.get(2))) {
        Some(names) => {
            Vec::from_iter(names.as_str().split([',', '과', '와']).filter_map(Term::parse))
        }
        None => high.as_ref().map(|_| {
            vec![Term::named(if length.is_match(text) { ANY_LENGTH } else { ANY_VALUE }, 0)]
        })?,
    };
    let groups =
        [Vec::from_iter(low), names, Vec::from_iter(high)].into_iter().filter(|it| !it.is_empty());
    Some(Vec::from_iter(groups.map(|terms| (0, terms)))).filter(|groups| groups.len() > 1)
}
