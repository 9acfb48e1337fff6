//! Examples of the comparison, and seeded property tests against a naive version of it.

use std::collections::BTreeMap;

use super::*;

fn verdict(answer: &str, output: &str, tolerance: Option<f64>) -> &'static str {
    // Tiny blocks put their boundaries inside gaps and tokens.
    let mut output = io::BufReader::with_capacity(3, output.as_bytes());
    match compare(&mut answer.as_bytes(), &mut output, tolerance).unwrap() {
        Comparison::Same => "AC",
        Comparison::Rewrapped | Comparison::FewerBlanks => "AC, noted",
        Comparison::Spacing(_) | Comparison::Padded(_) => "PE",
        Comparison::Wrong(_) => "WA",
    }
}

/// The rules as the manual states them, on whole strings.
fn naive(answer: &str, output: &str) -> &'static str {
    let trim = |text: &str| {
        text.split('\n').map(str::trim_end).collect::<Vec<_>>().join("\n").trim_end().to_owned()
    };
    let unwrap = |text: &str| {
        let text: Vec<char> = text.chars().collect();
        let alone =
            |i: usize| i > 0 && !text[i - 1].is_whitespace() && !text[i + 1].is_whitespace();
        let joined = |i: usize| if text[i] == '\n' && alone(i) { ' ' } else { text[i] };
        (0..text.len()).map(joined).collect::<String>()
    };
    // The blanks at the end of each line, by the number of visible characters before it and the
    // number of line breaks since the last of those.
    let ends = |text: &str| {
        let mut ends = BTreeMap::new();
        let mut visible = 0;
        let mut breaks = 0;
        for line in text.trim_end().lines() {
            let more = line.chars().filter(|c| !c.is_whitespace()).count();
            visible += more;
            breaks = if more > 0 { 0 } else { breaks + 1 };
            ends.insert((visible, breaks), line.len() - line.trim_end().len());
        }
        ends
    };
    let longer = |one: &str, other: &str| {
        let other = ends(other);
        ends(one).iter().any(|(at, blanks)| *blanks >= other.get(at).unwrap_or(&0) + 2)
    };
    let padded = longer(output, answer);
    let trimmed = longer(answer, output);
    let answer = trim(answer);
    let output = trim(output);
    if !answer.split_whitespace().eq(output.split_whitespace()) {
        "WA"
    } else if padded || unwrap(&answer) != unwrap(&output) {
        "PE"
    } else if answer == output && !trimmed {
        "AC"
    } else {
        "AC, noted"
    }
}

#[test]
fn agrees_with_the_naive_comparison() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut seen = std::collections::BTreeSet::new();
    let parts = ["a", "a", "한", " ", " ", "\n", "\n", "\r\n", "\t"];
    for _ in 0..50_000 {
        let mut text: Vec<&str> = (0..rng.usize(1..8)).map(|_| parts[rng.usize(..9)]).collect();
        let answer = text.concat();
        for _ in 0..rng.u8(..3) {
            let at = rng.usize(..text.len());
            text.splice(at..at + rng.usize(..2), [parts[rng.usize(..9)]]);
        }
        let output = text.concat();
        let expected = naive(&answer, &output);
        assert_eq!(verdict(&answer, &output, None), expected, "{answer:?} {output:?}");
        seen.insert(expected);
    }
    assert_eq!(seen.len(), 4);
}

#[test]
fn one_blank_at_a_lines_end_is_free_and_two_are_not() {
    let outputs = ["*\n*", "* \n*", "*  \r\n*", "*   \n*   \n \n", "*    \n*"];
    let verdicts = outputs.map(|output| verdict("*  \n*", output, None));
    assert_eq!(verdicts, ["AC, noted", "AC", "AC", "AC", "PE"]);
}

#[test]
fn crlf_and_one_blank_are_free_on_every_line() {
    let lines = |end: &str| format!("12 345{end}").repeat(99);
    for (answer, output) in [("\r\n", "\n"), ("\n", " \n"), (" \r\n", "\n"), ("\r\n", " \n")] {
        let answer = lines(answer);
        let output = lines(output);
        assert_eq!(verdict(&answer, &output, None), "AC");
    }
}

#[test]
fn numbers_match_within_the_tolerance_and_no_further() {
    let mut rng = fastrand::Rng::with_seed(2);
    for _ in 0..5000 {
        let answer = (rng.f64() - 0.5) * 10_f64.powi(rng.i32(-8..12));
        let allowed = 1e-6 * answer.abs().max(1.0) * if rng.bool() { 1.0 } else { -1.0 };
        for (share, expected) in [(0.99, "AC"), (1.01, "WA")] {
            let output = format!("x {:e}", answer + allowed * share);
            assert_eq!(verdict(&format!("x {answer}"), &output, Some(1e-6)), expected);
        }
    }
}

#[test]
fn only_finite_numbers_get_a_tolerance() {
    for output in ["nan", "NaN", "inf", "-infinity", "1e999", "one", ""] {
        assert_eq!(verdict("1", output, Some(1e300)), "WA", "{output}");
    }
    assert_eq!(verdict("inf", "1e308", Some(0.1)), "WA");
    assert_eq!(verdict("Yes 1", "yes 1", Some(0.1)), "WA");
    assert_eq!(verdict("0.5", "0.501", Some(1e-3)), "AC");
    assert_eq!(verdict("45.0", "45", Some(1e-9)), "AC");
    assert_eq!(verdict("45.0", "45", None), "WA");
}

#[test]
fn a_long_token_is_one_token() {
    let piece = "1".repeat(PIECE);
    assert_eq!(verdict(&format!("{piece}7\n"), &format!("{piece}7"), None), "AC");
    assert_eq!(verdict(&format!("{piece}7"), &format!("{piece} 7"), None), "WA");
    assert_eq!(verdict(&format!("{piece}7"), &format!("{piece}7.0"), Some(0.1)), "WA");
}

#[test]
fn the_first_difference_is_located_in_characters() {
    for (answer, output, line, column) in [
        ("a\n한글 123", "a  \n한글 124", 1, 5),
        ("가", "각", 0, 0),
        ("1 2", "1  2", 0, 2),
        ("1\n2", "1 \n 2", 1, 0),
        ("1\n2", "1\n\n2", 1, 0),
        ("1\n2", "1\n", 0, 1),
    ] {
        let (Comparison::Wrong(difference) | Comparison::Spacing(difference)) =
            compare(&mut answer.as_bytes(), &mut output.as_bytes(), None).unwrap()
        else {
            panic!("{answer:?} and {output:?} differ");
        };
        assert_eq!(difference.in_output, Position { line, column }, "{output:?}");
    }
}
