//! Cuts a statement into sentences, and rewrites TeX, large numbers and common phrases in one notation.

use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

/// So many characters of each section are read. Few real ones have more.
const MOST_CHARACTERS: usize = 4000;

/// A number or a name, and what is added to it.
pub const TERM: &str = r"(?:-?\d+|[A-Za-z]\w*)(?: ?[+-] ?\d+)*";

/// Each pattern and its replacement, in order. `#` stands for a term.
const REWRITES: [(&str, &str); 24] = [
    (r"\\(?:text\w*|math\w+)\{([^}]*)\}", "$1"),
    (r"\\leq?(?:slant)?\b|\\?<=|[≦⩽]", "≤"),
    (r"\\geq?(?:slant)?\b|>=|[≧⩾]", "≥"),
    (r"\\lt\b|＜|\\<", "<"),
    (r"\\neq?\b|!=", "≠"),
    (r"\\(?:times|cdot)\b|[×·⋅]", "*"),
    (r"[−–]", "-"),
    (r"\\[lr]?vert\b", "|"),
    ("\\$|\\\\[()]|\\\\left|\\\\right|\u{200b}", ""),
    (r"\\[,;! ] ?", " "),
    (r"_\{(\w*),? ?(\w*)\}", "_$1$2"),
    (r"\^\{(\d+)\}", "^$1"),
    (r"\s+", " "),
    // The rest come after the numbers are worked out.
    // Bars mean a length, as in `1 ≤ |S|`, or else an absolute value.
    (r"([≤<]) ?\|([A-Zst])\|", "$1 $2"),
    (r"\d ?≤ ?\|", "|"),
    (r"\|(\w+)\|(?:(,) ?\|(\w+)\|)? ?([≤<]) ?(\d+)", "-$5 $4 $1$2$3 $4 $5"),
    (r"\\?min ?\((?:(\d+),.{0,30}?|.{0,30}?, ?(\d+) ?)\)", "$1$2"),
    (r"([≤<]) ?\w+(?:\(| ?[*/^]| ?\+ ?[A-Za-z])", "$1 ?"),
    (r"(?:between|from) (#) (?:and|to) (#)|range \[?(#)(?:, ?|\.\.)(#)", "$1$3 이상 $2$4 이하"),
    (r"(#) ?[번원]?(?:부터|[과와]) (#) ?[번원]? ?(?:까지|사이)", "$1 이상 $2 이하"),
    (
        r"(#) ?[개자]?(?:보다 작거나 같|[을를] 넘지 않|보다 크지 않)|(?:최대|at most|no more than|not exceed\w*) (#)",
        "$1$2 이하",
    ),
    (r"(#) ?보다 크거나 같|(?:최소|at least) (#)", "$1$2 이상"),
    (r"(#) ?(?:보다 작|미만)|less than (\d+)", "$1$2-1 이하"),
    (r"(#) ?보다 [크큰]", "$1+1 이상"),
];
const BEFORE_NUMBERS: usize = 13;

pub struct Sentence {
    pub original: String,
    pub plain: String,
}

pub struct Prose {
    /// Of the input section, and then of the limits.
    pub sentences: Vec<Sentence>,
    /// The problem's own section: rewritten, and as its sentences stand.
    pub story: String,
    pub told: Vec<String>,
}

/// Compiles one of our own patterns.
pub fn pattern(pattern: &str) -> Regex {
    Regex::new(&pattern.replace('#', TERM)).expect("the tests compile every pattern")
}

impl Prose {
    pub fn read(statement: &str) -> Self {
        let input = [section(statement, "Input"), section(statement, "Limits")].join("\n");
        let sentences =
            sentences_of(&input).map(|original| Sentence { plain: plain(&original), original });
        let story = section(statement, "Problem");
        Self {
            sentences: sentences.collect(),
            story: plain(&story),
            told: sentences_of(&story).collect(),
        }
    }

    /// Whether the input section or the limits have one of these words.
    pub fn says(&self, words: &str) -> bool {
        let words = pattern(words);
        self.sentences.iter().any(|sentence| words.is_match(&sentence.plain))
    }

    pub fn says_anywhere(&self, words: &str) -> bool {
        self.says(words) || pattern(words).is_match(&self.story)
    }
}

fn section(statement: &str, heading: &str) -> String {
    let lines =
        statement.lines().skip_while(|line| line.trim_end() != format!("## {heading}")).skip(1);
    let lines = lines.take_while(|line| !line.starts_with("## "));
    lines.flat_map(|line| line.chars().chain(['\n'])).take(MOST_CHARACTERS).collect()
}

fn sentences_of(text: &str) -> impl Iterator<Item = String> {
    let all = text.lines().flat_map(|line| line.trim_start_matches("- ").split_inclusive(". "));
    all.filter(|it| it.chars().any(char::is_alphanumeric)).map(|it| it.trim().to_owned())
}

fn plain(text: &str) -> String {
    static PATTERNS: LazyLock<[(Regex, &str); 24]> =
        LazyLock::new(|| REWRITES.map(|(from, to)| (pattern(from), to)));
    let rewrite =
        |text: String, (from, to): &(Regex, &str)| from.replace_all(&text, *to).into_owned();
    let (notation, phrases) = PATTERNS.split_at(BEFORE_NUMBERS);
    phrases
        .iter()
        .fold(with_plain_numbers(&notation.iter().fold(text.to_owned(), rewrite)), rewrite)
}

/// `1,000`, `250 000`, `3*10^5` and `100만` become digits alone.
fn with_plain_numbers(text: &str) -> String {
    static GROUPED: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"\b\d{1,3}(?:(?:[, ]|\{,\})\d{3})+\b"));
    static SCALED: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"(?:(\d+) ?\* ?)?(\d+)\^(\d+)|(\d+)([만억])"));
    let text = GROUPED
        .replace_all(text, |found: &Captures| found[0].replace(|c: char| !c.is_ascii_digit(), ""));
    let value = |found: &Captures| {
        let number = |group: usize| found.get(group)?.as_str().parse::<i128>().ok();
        match found.get(5).map(|unit| unit.as_str()) {
            Some(unit) => number(4)?.checked_mul(if unit == "만" { 10_000 } else { 100_000_000 }),
            None => number(2)?
                .checked_pow(number(3)?.try_into().ok()?)?
                .checked_mul(number(1).unwrap_or(1)),
        }
    };
    SCALED
        .replace_all(&text, |found: &Captures| {
            value(found).map_or("?".to_owned(), |it| it.to_string())
        })
        .into_owned()
}
