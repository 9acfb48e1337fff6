//! Cuts a statement into sentences, and rewrites TeX, large numbers and common phrases in one notation.

use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

/// So much of a section is searched for bounds. Few real ones have more.
const MOST_SENTENCES: usize = 80;
const MOST_CHARACTERS: usize = 600;

/// A number or a name, and what is added to it.
pub const TERM: &str = r"(?:-?\d+|[A-Za-z]\w*)(?: ?[+-] ?\d+)*";

/// Each pattern and its replacement, in order. These turn TeX and its like into plain signs.
const NOTATION: [(&str, &str); 13] = [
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
];
/// These come after the numbers are worked out. `#` stands for a term, and `?` for what we cannot read.
const PHRASES: [(&str, &str); 11] = [
    // Bars mean a length, as in `1 ≤ |S|`, or else an absolute value.
    (r"([≤<]) ?\|([A-Zst])\|", "$1 $2"),
    (r"\d ?≤ ?\|", "|"),
    (r"\|(\w+)\|(?:(,) ?\|(\w+)\|)? ?([≤<]) ?(\d+)", "-$5 $4 $1$2$3 $4 $5"),
    (r"\\?min ?\((?:(\d+),.{0,30}?|.{0,30}?, ?(\d+) ?)\)", "$1$2"),
    (r"([≤<]) ?\w+(?:\(| ?[*/^!]| ?[+-] ?[A-Za-z(?])", "$1 ?"),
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
/// The ways in which a number may go on after a digit.
const CONTINUATIONS: [&str; 8] = [
    // `2.5`, `10,0000`, `300, 000`
    r"\.\d|, ?0\d|,\d{4}",
    // `3*10^5`, `3 x 10`
    r" ?[*/^] ?[\w({-]+| [xX] ?\d",
    // `1억 5000만`
    r"(?: ?[천만억]|[십백조])(?: ?\d)?",
    r" (?:hundred|thousand|[bm]illion)",
    // More digits after a space or a command of TeX: `30 00`, `300\quad 000`
    r" \d| ?\\(?:[a-z]+|\W) ?\d",
    // More digits after any sign that we do not know to end a number: `300’000`, `300{.}000`
    r" ?[^\w\s가-힣≤<≥>=≠+,.:;|()\[\]-][^\w\s가-힣≤<≥>=≠]* ?\d",
    // `5e5`, `2N`, `20!`
    r"[\w!'\\{]",
    r"[⁰¹²³⁴-⁹]",
];

pub struct Sentence {
    pub original: String,
    pub plain: String,
}

pub struct Prose {
    /// Of the input section, and then of the limits.
    pub sentences: Vec<Sentence>,
    /// The problem's own section, rewritten.
    pub story: String,
    /// The sentences of all other sections, as they stand.
    pub told: Vec<String>,
    pub subtasks: Vec<String>,
}

/// Compiles one of our own patterns.
pub fn pattern(pattern: &str) -> Regex {
    Regex::new(&pattern.replace('#', TERM)).expect("the tests compile every pattern")
}

impl Prose {
    pub fn read(statement: &str) -> Self {
        let of = |is_wanted: fn(&str) -> bool| sentences_of(statement, is_wanted);
        let input = within_bounds(of(|it| it == "Input" || it == "Limits"));
        Self {
            sentences: input
                .map(|original| Sentence { plain: plain(&original), original })
                .collect(),
            story: plain(&Vec::from_iter(within_bounds(of(|it| it == "Problem"))).join(" ")),
            told: of(|it| !["Input", "Limits", "Subtasks"].contains(&it)),
            subtasks: of(|it| it == "Subtasks"),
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

/// Of the sections with these headings, without Markdown's marks.
fn sentences_of(statement: &str, is_wanted: fn(&str) -> bool) -> Vec<String> {
    let marks = pattern(r"(?m)^ *(?:(?:-|\d+\.) )+|`|\\([\\`*~_&<>\]\[.+-])");
    let sections = statement.split("\n## ").skip(1).filter_map(|it| it.split_once('\n'));
    let text =
        String::from_iter(sections.filter(|it| is_wanted(it.0.trim())).flat_map(|it| [it.1, "\n"]));
    let text = marks.replace_all(&text, "$1");
    let all = text.lines().flat_map(|line| line.split_inclusive(". "));
    all.filter(|it| it.chars().any(char::is_alphanumeric)).map(|it| it.trim().to_owned()).collect()
}

fn within_bounds(sentences: Vec<String>) -> impl Iterator<Item = String> {
    sentences.into_iter().take(MOST_SENTENCES).map(|it| it.chars().take(MOST_CHARACTERS).collect())
}

fn plain(text: &str) -> String {
    type Rewrites = LazyLock<Vec<(Regex, &'static str)>>;
    static BEFORE: Rewrites =
        LazyLock::new(|| NOTATION.map(|(from, to)| (pattern(from), to)).into());
    static AFTER: Rewrites = LazyLock::new(|| PHRASES.map(|(from, to)| (pattern(from), to)).into());
    let text = rewrite(&with_ties_as_spaces(text), &BEFORE);
    rewrite(&with_plain_numbers(&text), &AFTER)
}

fn rewrite(text: &str, rules: &[(Regex, &str)]) -> String {
    let mut text = text.to_owned();
    for (from, to) in rules {
        text = from.replace_all(&text, *to).into_owned();
    }
    text
}

/// In a formula, `~` is a space, as in `$300~000$`. Elsewhere it marks a range.
fn with_ties_as_spaces(text: &str) -> String {
    static FORMULA: LazyLock<Regex> = LazyLock::new(|| pattern(r"\$[^$]+\$|\\\(.+?\\\)"));
    FORMULA.replace_all(text, |found: &Captures| found[0].replace('~', " ")).into_owned()
}

/// `1,000`, `250 000`, `3*10^5` and `100만` become digits alone. A number that goes on in any other way becomes `?`.
fn with_plain_numbers(text: &str) -> String {
    static PATTERNS: LazyLock<[Regex; 3]> = LazyLock::new(|| {
        let known = r"^(?:(\d+)(?:\.(\d+))? ?\* ?)?(0|[1-9]\d*)(?:\^(\d+)|([천만억]))?$";
        let whole = format!(r"\b\d+(?:{})*", CONTINUATIONS.join("|"));
        [r"\b\d{1,3}(?:(?:[, ]|\{,\})\d{3})+\b", &whole, known].map(pattern)
    });
    let [grouped, whole, known] = &*PATTERNS;
    let value = |text: &str| {
        let found = known.captures(text)?;
        let part = |group: usize, or: &'static str| found.get(group).map_or(or, |it| it.as_str());
        let factor: i128 = [part(1, "1"), part(2, "")].concat().parse().ok()?;
        let power = part(3, "").parse::<i128>().ok()?.checked_pow(part(4, "1").parse().ok()?)?;
        let unit = [("천", 1000), ("만", 10_000), ("억", 100_000_000)]
            .into_iter()
            .find(|it| it.0 == part(5, ""));
        let scaled = factor.checked_mul(power)?.checked_mul(unit.map_or(1, |it| it.1))?;
        Some((scaled / 10_i128.checked_pow(part(2, "").len() as u32)?).to_string())
    };
    let text = grouped
        .replace_all(text, |found: &Captures| found[0].replace(|c: char| !c.is_ascii_digit(), ""));
    whole
        .replace_all(&text, |found: &Captures| value(&found[0]).unwrap_or("?".to_owned()))
        .into_owned()
}
