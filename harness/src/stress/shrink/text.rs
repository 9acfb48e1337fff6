//! Shrinks an input as text. Simpler means shorter, or as long and earlier in byte order.

use anyhow::Result;
use xxhash_rust::xxh3::xxh3_64;

use super::lines::{Edit, Text};
use super::{Halt, Shrinker, Step};
use crate::stress::inputs::Input;
use crate::util::decode::NormalizedFile;
use crate::util::files;

impl Shrinker<'_> {
    /// Applies the passes, those that remove the most first, until none helps.
    pub(super) fn shrink_text(&mut self) -> Result<(), Halt> {
        loop {
            let mut progress = false;
            for pass in [
                Text::keep_one_test,
                Text::cut_counted_items,
                Text::cut_lines,
                Text::cut_within_lines,
            ] {
                while self.try_edits(&pass)? {
                    progress = true;
                }
            }
            for place in self.text().places() {
                while self.try_edits(&|text| text.lower(place))? {
                    progress = true;
                }
            }
            if !progress {
                return Ok(());
            }
        }
    }

    fn text(&self) -> Text {
        Text::parse(&files::read(&self.best.input.file.path).unwrap_or_default())
    }

    fn try_edits(&mut self, pass: &dyn Fn(&Text) -> Vec<Edit>) -> Step {
        self.go_on()?;
        let text = self.text();
        let edits = pass(&text);
        let old = text.to_bytes();
        let candidate = |shrinker: &Shrinker, number: usize| -> Result<Option<Input>> {
            let new = text.with(&edits[number]).to_bytes();
            let digest = xxh3_64(&new);
            if (new.len(), &new) >= (old.len(), &old) || shrinker.is_useless(digest) {
                return Ok(None);
            }
            let file = NormalizedFile::of_text(&new)?;
            if shrinker.lab.cast.objection(&file.path, false)?.is_some() {
                shrinker.mark_useless(digest);
                return Ok(None);
            }
            Input::new(file, shrinker.best.input.origin.clone()).map(Some)
        };
        Ok(self.first(edits.len(), &candidate)?.is_some())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The loop of `shrink_text`, with one function for both the validator and the failure.
    fn shrunk(input: &str, fails: impl Fn(&[Vec<&str>]) -> bool) -> String {
        let mut best = input.as_bytes().to_vec();
        loop {
            let text = Text::parse(&best);
            let mut edits = [
                text.keep_one_test(),
                text.cut_counted_items(),
                text.cut_lines(),
                text.cut_within_lines(),
            ]
            .concat();
            edits.extend(text.places().into_iter().flat_map(|place| text.lower(place)));
            let mut candidates = edits
                .iter()
                .map(|edit| text.with(edit).to_bytes())
                .filter(|new| (new.len(), new) < (best.len(), &best));
            let still_fails = |new: &Vec<u8>| {
                fails(&Vec::from_iter(
                    str::from_utf8(new).unwrap().lines().map(|line| line.split(' ').collect()),
                ))
            };
            match candidates.find(still_fails) {
                Some(new) => best = new,
                None => return String::from_utf8(best).unwrap(),
            }
        }
    }

    fn number(token: &str) -> i64 {
        token.parse().unwrap_or(i64::MIN)
    }

    #[test]
    fn a_count_shrinks_with_its_items() {
        let fails = |lines: &[Vec<&str>]| matches!(lines, [n, items] if *n == [items.len().to_string()] && items.iter().any(|item| number(item) > 50));
        assert_eq!(shrunk("6\n3 -14 15 92 6 5\n", fails), "1\n51\n");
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
            assert_eq!(Text::parse(input.as_bytes()).to_bytes(), input.as_bytes());
            assert!(shrunk(&input, |_| false) == input);
        }
    }
}
