//! Pairs the files of a contest's test data into cases, and tells its problems apart.

use std::collections::{HashMap, HashSet};

use crate::util::text::natural_key;
use crate::workspace::case_names::{Side, contest_side, strip_ending};

/// Folders that sort the tests of one problem. A number may follow each.
const SORTING: [&str; 24] = [
    "data",
    "secret",
    "sample",
    "samples",
    "test",
    "tests",
    "testcase",
    "testcases",
    "testdata",
    "case",
    "cases",
    "subtask",
    "subtasks",
    "sub",
    "st",
    "group",
    "g",
    "batch",
    "set",
    "pretests",
    "example",
    "examples",
    "official",
    "dummy",
];
/// Folders of a Kattis or Polygon package whose files only look like tests.
const NOT_TESTS: [&str; 12] = [
    "invalid_input",
    "invalid_inputs",
    "invalid_answer",
    "invalid_output",
    "valid_output",
    "submissions",
    "attachments",
    "statements",
    "statement-sections",
    "problem_statement",
    "generators",
    "files",
];

/// A case, by the indices of its files.
pub struct Pair {
    pub name: String,
    pub input: usize,
    /// If there are several, they must hold the same text.
    pub answers: Vec<usize>,
}

/// The cases of each problem, by the problem's name. That name is empty if the files give none.
pub fn problems(names: &[Option<&str>]) -> Vec<(String, Vec<Pair>)> {
    let all: HashSet<&str> = names.iter().flatten().copied().collect();
    let mut sides = HashMap::<String, [Vec<usize>; 2]>::new();
    for (index, name) in names.iter().enumerate() {
        let is_in_tests = |name: &&str| {
            !name.split('/').any(|part| NOT_TESTS.contains(&part)) || name.starts_with("files/")
        };
        let Some(name) = name.filter(is_in_tests) else { continue };
        // Polygon's input is `01`, beside `01.a`.
        let polygon = all.contains(&*format!("{name}.a")).then(|| (name.to_owned(), Side::Input));
        if let Some((case, side)) = polygon.or_else(|| contest_side(name)) {
            sides.entry(case).or_default()[side as usize].push(index);
        }
    }

    let mut problems = HashMap::<String, Vec<Pair>>::new();
    for (case, [inputs, mut answers]) in sides {
        let [input] = inputs[..] else { continue };
        let (problem, name, is_kattis) = split(&case, names[input].unwrap_or_default());
        let is_ans =
            |index: &usize| names[*index].and_then(|name| strip_ending(name, ".ans")).is_some();
        // In a Kattis package, an `.out` beside an `.ans` is only an example.
        if is_kattis && answers.iter().any(is_ans) {
            answers.retain(is_ans);
        }
        problems.entry(problem).or_default().push(Pair { name, input, answers });
    }
    let mut problems = Vec::from_iter(problems);
    problems.sort_by_cached_key(|(name, _)| natural_key(name));
    for (_, pairs) in &mut problems {
        pairs.sort_by_cached_key(|pair| natural_key(&pair.name));
    }
    problems
}

/// Splits a case's path into its problem and its own name, and says whether the layout is Kattis's.
fn split(case: &str, input_file: &str) -> (String, String, bool) {
    let mut parts: Vec<&str> = case.split('/').collect();
    let file = parts.pop().unwrap_or_default();
    let is_sorting = |part: &str| {
        let word = part.to_lowercase().replace(['_', '-', ' '], "");
        // A lone `G` is a problem's letter.
        word != "g" && SORTING.contains(&word.trim_end_matches(|c: char| c.is_ascii_digit()))
    };
    let kattis = parts.iter().position(|part| matches!(*part, "secret" | "sample"));
    let end = kattis.unwrap_or(parts.len());
    let start = parts[..end].iter().rposition(|part| !is_sorting(part)).map_or(0, |last| last + 1);
    let mut problem: Vec<&str> = parts[..start].to_vec();
    let task = task_in(file, input_file)
        .filter(|task| kattis.is_none() && !is_sorting(task) && problem.last() != Some(task));
    problem.extend(task);
    let own =
        parts[start..].iter().filter(|part| !matches!(**part, "data" | "tests")).chain([&file]);
    (problem.join("/"), own.copied().collect::<Vec<_>>().join("/"), kattis.is_some())
}

/// The problem that a file's own name tells: `task` in `task.in.1` or `task.1.in`, `A` in `A1.in`.
fn task_in<'a>(case: &'a str, input_file: &str) -> Option<&'a str> {
    let (word, rest) = case.split_at(case.find(|c: char| !c.is_alphabetic()).unwrap_or(case.len()));
    let is_letter = word.len() == 1 && (word.starts_with(|c: char| c.is_ascii_uppercase()));
    let is_coci = input_file.to_ascii_lowercase().contains(".in.")
        && strip_ending(input_file, ".txt").is_none();
    if is_coci {
        return case.split('.').next();
    }
    (is_letter || !word.is_empty() && rest.starts_with('.')).then_some(word)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each problem, with each case's name and files.
    fn read(files: &str) -> String {
        let names = Vec::from_iter(files.split(' ').map(Some));
        let pair = |pair: &Pair| {
            let files =
                [&pair.input].into_iter().chain(&pair.answers).map(|&index| index.to_string());
            format!("{}={}", pair.name, files.collect::<String>())
        };
        let problem = |(name, pairs): &(String, Vec<Pair>)| {
            format!("{name}: {}", Vec::from_iter(pairs.iter().map(pair)).join(" "))
        };
        Vec::from_iter(problems(&names).iter().map(problem)).join("; ")
    }

    #[test]
    fn one_problem_in_each_layout() {
        assert_eq!(
            read(
                "p/data/secret/g/1.in p/data/secret/g/1.ans p/data/secret/g/1.out p/data/sample/1.in p/data/invalid_input/1.in"
            ),
            "p: sample/1=3 secret/g/1=01"
        );
        assert_eq!(
            read("tests/01 tests/01.a tests/02 statements/example.01 statements/example.01.a"),
            ": 01=01"
        );
        assert_eq!(
            read("t/t.in.1a t/t.out.1a t/t.dummy.in.1 t/t.dummy.out.1"),
            "t: t.1a=01 t.dummy.1=23"
        );
        assert_eq!(read("I.10 O.10 I.2 O.2"), ": 2=23 10=01");
        assert_eq!(
            read("subtask1/input/1.txt subtask1/output/1.txt subtask2/input1.txt"),
            ": subtask1/1=01 subtask2/1=2"
        );
        assert_eq!(read("1.in 1.ans 1.out small-1.in"), ": 1=012 small-1=3");
    }

    #[test]
    fn several_problems_stay_apart() {
        assert_eq!(read("A/1.in G/1.in"), "A: 1=0; G: 1=1");
        assert_eq!(read("x/data/secret/1.in y/data/secret/2.in"), "x: secret/1=0; y: secret/2=1");
        assert_eq!(read("ant.in.1 bee.in.1"), "ant: ant.1=0; bee: bee.1=1");
        assert_eq!(read("A1.in B1.in"), "A: A1=0; B: B1=1");
    }
}
