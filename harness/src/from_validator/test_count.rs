//! Notices a bound on the number of tests that is not the statement's.
//!
//! Where a statement gives no such bound, the validators of testcase.ac allow 100,000 tests.
//! BOJ's data then has far fewer, and a solution that BOJ accepts may be too slow for so many.

use regex_lite::Regex;

use super::blueprint::Blueprint;
use super::plan::{Key, Setting, TESTS};
use super::reach::Stop;
use crate::util::decode::NormalizedFile;
use crate::util::files;
use crate::workspace::Workspace;
use crate::workspace::id::Id;

const MADE_UP_BOUND: i64 = 100_000;
/// How many tests an input of the test set may have under such a bound.
pub const MOST_TESTS: i64 = 100;

/// The site that counts the tests, if it has that bound or none at all.
pub fn with_made_up_bound(blueprint: &Blueprint) -> Option<Key> {
    let format = &blueprint.format;
    // The input ends with a last line or with nothing, so the validator can only count by itself.
    // For tests of a few numbers each, statements do often give 100,000 as the bound.
    if format.field(TESTS).is_some() {
        let size = blueprint.size(TESTS);
        let has_large_tests = format.nested_count().is_some();
        let is_made_up =
            size.stop == Stop::NoBound || has_large_tests && size.bound == Some(MADE_UP_BOUND);
        return if is_made_up { Some(TESTS) } else { None };
    }
    let first = format.fields.first()?;
    // A list of N numbers to sort looks just like N tests, so the validator must call them tests.
    let are_tests = format.numbers_tests
        && format.tests.is_some_and(|tests| tests.count == first.key())
        || names_tests(&first.site.name);
    let is_count = format.plan.has(first.key(), &Setting::Size) && !first.is_list();
    let stands_alone = first.begins_line && first.ends_line;
    if are_tests && is_count && stands_alone && first.high == MADE_UP_BOUND {
        Some(first.key())
    } else {
        None
    }
}

fn names_tests(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    matches!(&*name, "t" | "tc")
        || ["test", "case", "scenario"].iter().any(|word| name.contains(word))
}

/// Whether the problem has a `statement.md` that allows 100,000 tests.
pub fn is_in_statement(workspace: &Workspace, id: Id) -> bool {
    let text =
        NormalizedFile::lenient(&workspace.statement(id)).and_then(|it| files::read(&it.path));
    text.is_ok_and(|text| states_the_bound(&String::from_utf8_lossy(&text)))
}

/// Many statements have that number as the bound of something else, so it must stand beside the tests.
fn states_the_bound(statement: &str) -> bool {
    let regex = |pattern: &str| Regex::new(pattern).expect("our patterns are valid");
    // `$10^{5}$` becomes `10^5`, and `100\,000` becomes `100000`.
    let text = regex(r"\\[,;! ]|\\leq?|[,${}`*~]|</sup>").replace_all(statement, "");
    let text = text.replace("<sup>", "^").replace("10⁵", "10^5").replace("100 000", "100000");
    let bound = r"\b(100000|10\^5|10만)([^0-9]|$)";
    let tests = r"(케이스|테스트|데이터)의? ?(개수|갯수|수)|(?i:number of test( ?case)?s?)";
    let given_name = regex(&format!(r"(?:{tests})[^A-Za-z.\n]*(?:is )?(?<name>[A-Za-z]{{1,2}})\b"));
    let name = given_name
        .captures(&text)
        .map_or("T", |found| found.name("name").map_or("T", |it| it.as_str()));
    let at_most = r"(?i:is|at most|not exceed|no more than|does|will|up to|less than|or equal to|[^A-Za-z.\n])*";
    [
        format!(r"(\b{name}\b|{tests}){at_most}{bound}"),
        format!(r"{bound}(개의|개 이하의)? ?(테스트|(?i:test))"),
    ]
    .iter()
    .any(|pattern| regex(pattern).is_match(&text))
}

#[cfg(test)]
mod tests {
    use super::states_the_bound;

    #[test]
    fn only_a_bound_that_stands_beside_the_tests_counts() {
        for (statement, expected) in [
            ("첫째 줄에 테스트 케이스의 개수 T가 주어진다. (1 ≤ T ≤ 100,000)", true),
            ("The first line has $T$. ($1 \\le T \\le 10^{5}$)", true),
            ("The number of test cases Q comes first. 1 <= Q <= 100\\,000", true),
            ("테스트 케이스의 개수는 100,000개를 넘지 않는다.", true),
            ("T is at most 100000.", true),
            ("There are at most 10<sup>5</sup> test cases.", true),
            ("테스트 케이스의 개수 T가 주어진다. 각 줄에는 n (1 ≤ n ≤ 100,000)이 있다.", false),
            ("The number of tests is T, and each has n (1 ≤ n ≤ 100,000).", false),
            ("각 테스트 케이스는 100,000 이하의 자연수이다.", false),
            ("1 ≤ T ≤ 1,000,000", false),
            ("1 ≤ T ≤ 1,100,000", false),
            ("", false),
        ] {
            assert_eq!(states_the_bound(statement), expected, "{statement}");
        }
    }

    #[test]
    fn other_text_around_it_changes_nothing() {
        let mut rng = fastrand::Rng::with_seed(1);
        let parts = ["한", "$", "\\", "(", " n ", "≤", ".", "10", "{", "\n"];
        for _ in 0..30 {
            let noise: String = (0..rng.usize(..20)).map(|_| parts[rng.usize(..10)]).collect();
            assert!(!states_the_bound(&noise), "{noise}");
            assert!(states_the_bound(&format!("{noise}\n\n1 ≤ T ≤ 100,000\n")), "{noise}");
        }
    }
}
