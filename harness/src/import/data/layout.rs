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
    let answered: HashSet<&str> =
        all.iter().filter_map(|name| Some(name.strip_suffix(".a")?.rsplit_once('/')?.0)).collect();
    let mut sides = HashMap::<String, [Vec<usize>; 2]>::new();
    for (index, name) in names.iter().enumerate() {
        let Some(name) = name.filter(|name| is_in_tests(name)) else { continue };
        // Polygon's input is `01`, beside `01.a`. Some packages have no answers at all.
        let is_unanswered = name.rsplit_once('/').is_some_and(|(folder, file)| {
            folder.rsplit('/').next() == Some("tests")
                && is_number(file)
                && !answered.contains(folder)
        });
        let is_polygon = is_unanswered || all.contains(&*format!("{name}.a"));
        let polygon = is_polygon.then(|| (name.to_owned(), Side::Input));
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
    sorted(problems)
}

pub fn is_in_tests(name: &str) -> bool {
    !name.split('/').any(|part| NOT_TESTS.contains(&part)) || name.starts_with("files/")
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Numbered folders that each hold one pair are the cases of one problem: `01/sum.in`, `02/sum.in`.
pub fn join_numbered(problems: Vec<(String, Vec<Pair>)>) -> Vec<(String, Vec<Pair>)> {
    // The name without its last numbered folder, and that folder. From 1000 on, it is BOJ's number.
    let split = |name: &str| {
        let mut parts = Vec::from_iter(name.split('/'));
        let is_case =
            |part: &&str| is_number(part) && part.parse().is_ok_and(|number: u32| number < 1000);
        let number =
            parts.remove(parts.iter().rposition(is_case).filter(|at| at + 2 >= parts.len())?);
        Some((parts.join("/"), number.to_owned()))
    };
    // For each joined name: how many folders it would take, and the most pairs that one holds.
    let mut groups = HashMap::<String, (usize, usize)>::new();
    for (name, pairs) in &problems {
        if let Some((joined, _)) = split(name) {
            let (folders, most_pairs) = groups.entry(joined).or_default();
            *folders += 1;
            *most_pairs = pairs.len().max(*most_pairs);
        }
    }
    let mut joined = HashMap::<String, Vec<Pair>>::new();
    for (mut name, mut pairs) in problems {
        if let Some((rest, number)) =
            split(&name).filter(|(rest, _)| matches!(groups[rest], (2.., 1)))
        {
            pairs[0].name = format!("{number}/{}", pairs[0].name);
            name = rest;
        }
        joined.entry(name).or_default().extend(pairs);
    }
    sorted(joined)
}

fn sorted(problems: HashMap<String, Vec<Pair>>) -> Vec<(String, Vec<Pair>)> {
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
    if is_letter || !word.is_empty() && rest.starts_with('.') { Some(word) } else { None }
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
        Vec::from_iter(join_numbered(problems(&names)).iter().map(problem)).join("; ")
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
        assert_eq!(read("tests/01 tests/02 problem.xml"), ": 01=0 02=1");
        assert_eq!(read("SUM1.INP SUM1.OUT"), ": SUM1=01");
        assert_eq!(read("p/01/sum.in p/01/sum.out p/2/sum.in"), "p: 01/sum=01 2/sum=2");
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
        assert_eq!(read("1000/a.in 1001/a.in"), "1000: a=0; 1001: a=1");
        assert_eq!(read("1/a.in 1/b.in 2/a.in"), "1: a=0 b=1; 2: a=2");
        assert_eq!(read("A1.in B1.in"), "A: A1=0; B: B1=1");
    }
}
