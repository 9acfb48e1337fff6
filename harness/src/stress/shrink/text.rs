//! Shrinks an input as text. Simpler means shorter, or as long and earlier in byte order.

use std::time::Instant;

use anyhow::Result;
use xxhash_rust::xxh3::xxh3_64;

use super::lines::{Edit, Text};
use super::{Halt, Shrinker, Step};
use crate::test_set::Input;
use crate::util::files;

/// Makes the candidate with this number, unless it would be no simpler.
type MakeText<'a> = &'a (dyn Fn(usize) -> Option<Vec<u8>> + Sync);

/// A failure, as the passes see it.
trait FailingText {
    /// The simplest text that is known to fail.
    fn text(&self) -> Text;
    /// Adopts the first of `count` candidates that is legal and fails, if there is one.
    fn adopt_text(&mut self, count: usize, make: MakeText) -> Step;
}

/// Applies the passes, those that remove the most first, until none helps.
fn shrink_text(failing: &mut dyn FailingText) -> Result<(), Halt> {
    let cuts = [
        Text::halve_tests,
        Text::keep_one_test,
        Text::cut_counted_items,
        Text::cut_lines,
        Text::cut_within_lines,
    ];
    loop {
        let mut progress = false;
        for pass in cuts {
            while try_edits(failing, &pass)? {
                progress = true;
            }
        }
        for place in failing.text().places() {
            while try_edits(failing, &|text| text.lower(place))? {
                progress = true;
            }
        }
        if !progress {
            return Ok(());
        }
    }
}

fn try_edits(failing: &mut dyn FailingText, pass: &dyn Fn(&Text) -> Vec<Edit>) -> Step {
    let text = failing.text();
    let edits = pass(&text);
    let old = text.as_bytes();
    failing.adopt_text(edits.len(), &|number| {
        Some(text.with(&edits[number])).filter(|new| (new.len(), &**new) < (old.len(), old))
    })
}

impl Shrinker<'_> {
    /// Only a validator can tell which edits are legal.
    pub(super) fn shrink_as_text(&mut self) -> Result<(), Halt> {
        let Some(validator) = self.trials.maker.judge.validator() else { return Ok(()) };
        if !validator.is_usable().unwrap_or(false) {
            return Ok(());
        }
        // The validator may have had to be built.
        self.last_gain.0 = Instant::now();
        shrink_text(self)
    }

    fn legal_input(&self, text: &[u8]) -> Result<Option<Input>> {
        let digest = xxh3_64(text);
        let Some(validator) = self.trials.maker.judge.validator() else { return Ok(None) };
        if self.is_useless(digest) {
            return Ok(None);
        }
        let input = self.input().edited(text)?;
        if validator.accepts(&input.file.path)? {
            return Ok(Some(input));
        }
        self.mark_useless(digest);
        Ok(None)
    }
}

impl FailingText for Shrinker<'_> {
    fn text(&self) -> Text {
        Text::parse(&files::read(&self.input().file.path).unwrap_or_default())
    }

    fn adopt_text(&mut self, count: usize, make: MakeText) -> Step {
        let candidate = |shrinker: &Shrinker, number: usize| {
            make(number).map_or(Ok(None), |text| shrinker.legal_input(&text))
        };
        Ok(self.first(count, &candidate)?.is_some())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A text, and one function for both the validator and the failure.
    struct Made<F>(String, F);

    impl<F: Fn(&[Vec<&str>]) -> bool> FailingText for Made<F> {
        fn text(&self) -> Text {
            Text::parse(self.0.as_bytes())
        }

        fn adopt_text(&mut self, count: usize, make: MakeText) -> Step {
            let mut texts =
                (0..count).filter_map(make).map(|text| String::from_utf8(text).unwrap());
            let fails = |text: &String| {
                self.1(&Vec::from_iter(text.lines().map(|line| line.split(' ').collect())))
            };
            Ok(texts.find(fails).map(|text| self.0 = text).is_some())
        }
    }

    fn shrunk(input: &str, fails: impl Fn(&[Vec<&str>]) -> bool) -> String {
        let mut made = Made(input.to_owned(), fails);
        assert!(shrink_text(&mut made).is_ok());
        made.0
    }

    fn number(token: &str) -> i64 {
        token.parse().unwrap_or(i64::MIN)
    }

    #[test]
    fn a_count_shrinks_with_its_items() {
        let fails = |lines: &[Vec<&str>]| {
            let [n, items] = lines else { return false };
            *n == [items.len().to_string()] && items.iter().any(|item| number(item) > 50)
        };
        assert_eq!(shrunk("6\n3 -14 15 92 6 5\n", fails), "1\n51\n");
    }

    #[test]
    fn many_tests_are_halved_down_to_the_one_that_fails() {
        let test = |number: usize| {
            format!("{}\n{}", 1 + number % 3, format!("{number}\n").repeat(1 + number % 3))
        };
        let mut text =
            Text::parse(format!("999\n{}", (0..999).map(test).collect::<String>()).as_bytes());
        for _ in 0..10 {
            let halves = text.halve_tests().into_iter().map(|edit| text.with(&edit));
            let failing =
                Vec::from_iter(halves.filter(|half| half.windows(5).any(|it| it == b"\n700\n")));
            text = Text::parse(&failing[0]);
        }
        assert_eq!(text.as_bytes(), b"1\n2\n700\n700\n");
    }

    #[test]
    fn a_grid_loses_rows_and_columns() {
        let fails = |lines: &[Vec<&str>]| {
            matches!(lines, [size, rows @ ..] if rows.iter().any(|row| row[0].contains("#."))
                && rows.iter().all(|row| *size == [rows.len().to_string(), row[0].len().to_string()]))
        };
        assert_eq!(shrunk("3 5\n.....\n..##.\n....#\n", fails), "1 2\n#.\n");
    }

    #[test]
    fn a_permutation_stays_one() {
        let fails = |lines: &[Vec<&str>]| {
            let [n, items] = lines else { return false };
            let mut items = Vec::from_iter(items.iter().map(|item| number(item)));
            let is_unsorted = !items.is_sorted();
            items.sort();
            is_unsorted && n.len() == 1 && items.into_iter().eq(1..=number(n[0]))
        };
        assert_eq!(shrunk("5\n1 2 4 3 5\n", fails), "2\n2 1\n");
    }

    #[test]
    fn no_edit_of_any_text_panics_and_parsing_loses_nothing() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..1000 {
            let parts =
                ["1", "2", "3", "-", " ", " ", "\n", "\n", "ab", "한", "99999999999999999999"];
            let input =
                (0..rng.usize(..14)).map(|_| parts[rng.usize(..11)]).collect::<String>() + "\n";
            assert_eq!(Text::parse(input.as_bytes()).with(&Edit::default()), input.as_bytes());
            // Every edit is tried when none fails, and when all do the text ends as nothing.
            shrunk(&input, |_| false);
            assert_eq!(shrunk(&input, |_| true), "");
        }
    }
}
