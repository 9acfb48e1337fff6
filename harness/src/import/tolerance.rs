//! Finds the allowed error in the section of a statement that describes the output.

#[derive(Debug, Default, PartialEq)]
pub enum Tolerance {
    #[default]
    NotStated,
    /// The tolerance, and the sentence that states it.
    Read(f64, String),
    /// This sentence may speak of an error, but gives no single power of ten.
    Unclear(String),
}

/// `text` is the section's Markdown, in which a superscript is written `^{…}`, as in TeX.
pub fn read(text: &str) -> Tolerance {
    let mut values = Vec::new();
    let mut unclear = None;
    for sentence in text.lines().flat_map(|line| line.split_inclusive(". ")).map(str::trim) {
        let plain = sentence.to_lowercase().replace(['−', '–'], "-");
        let shown: String = sentence.chars().take(300).collect();
        let Some(word) = ["오차", "error"].iter().filter_map(|word| plain.find(word)).min()
        else {
            // The page may be in a language whose word for it we do not know.
            if plain.contains("^{-") {
                unclear = unclear.or(Some(shown));
            }
            continue;
        };
        // Korean may put the bound first. A power before the word is otherwise about something else.
        let found = [&plain[word..], &plain[..word]]
            .map(small_numbers)
            .into_iter()
            .find(|found| !found.is_empty());
        match found {
            Some(found) => values.extend(found.into_iter().map(|value| (value, shown.clone()))),
            None => unclear = unclear.or(Some(shown)),
        }
    }
    match &values[..] {
        [] => unclear.map_or(Tolerance::NotStated, Tolerance::Unclear),
        [(Some(first), sentence), rest @ ..]
            if rest.iter().all(|(other, _)| other == &Some(*first)) =>
        {
            Tolerance::Read(*first, sentence.clone())
        }
        [.., (_, sentence)] => Tolerance::Unclear(sentence.clone()),
    }
}

/// Each number below 1: `10^{-6}`, `1e-6` or `0.000001`. `None` stands for one that is not a plain
/// power of ten.
fn small_numbers(text: &str) -> Vec<Option<f64>> {
    let text: String = text.chars().filter(|c| !" {}$\\()`".contains(*c)).collect();
    let is_numeric = |c: char| c.is_ascii_digit() || c == '.';
    let mut found = Vec::new();
    let mut at = 0;
    while let Some(start) = text[at..].find(|c: char| c.is_ascii_digit()).map(|offset| at + offset)
    {
        let number = text[start..]
            .split(|c| !is_numeric(c))
            .next()
            .unwrap_or_default()
            .trim_end_matches('.');
        let rest = &text[start + number.len()..];
        let exponent = rest.strip_prefix("^-").or(rest.strip_prefix("e-"));
        let digits = exponent.map_or("", |rest| {
            rest.split(|c: char| !c.is_ascii_digit()).next().unwrap_or_default()
        });
        at = start + number.len() + exponent.map_or(0, |_| 2 + digits.len());
        let is_scaled =
            ["times", "cdot", "×", "*", "·"].iter().any(|sign| text[..start].ends_with(sign))
                || text[at..].starts_with('%');
        let value = match (number, rest.starts_with('^'), digits) {
            (_, _, "") if !number.starts_with("0.") => continue,
            (_, _, "") if number.trim_start_matches(['0', '.']) == "1" => number.parse().ok(),
            (_, _, "") => None,
            ("10", true, _) | ("1" | "1.0", false, _) => format!("1e-{digits}").parse().ok(),
            _ => None,
        };
        found.push(value.filter(|value| !is_scaled && (1e-18..1.0).contains(value)));
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_is_read_whatever_surrounds_it() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let power = rng.usize(1..13);
            let zeros = "0".repeat(power - 1);
            let spellings = [
                format!("10^{{-{power}}}"),
                format!("10^{{−{power}}}"),
                format!("$10^{{-{power}}}$"),
                format!("\\(10^{{-{power}}}\\)"),
                format!("1e-{power}"),
                format!("0.{zeros}1"),
            ];
            let frames = [
                "절대/상대 오차는 # 까지 허용한다.",
                "# 이하의 오차는 괜찮다.",
                "It is below $10^{9}$, and an Error of # is fine.",
                "Above 10^{-15}, the error is at most #.",
            ];
            let sentence = frames[rng.usize(..4)].replace('#', &spellings[rng.usize(..6)]);
            let [before, after] = [(); 2].map(|()| {
                ["", " Print 0.5 or 10^{-2} if so. ", "\n한 줄에 3개씩 출력한다.\n"][rng.usize(..3)]
            });
            assert_eq!(
                read(&format!("{before}{sentence}{after}")),
                Tolerance::Read(format!("1e-{power}").parse().unwrap(), sentence)
            );
        }
    }

    #[test]
    fn what_is_unclear_is_not_guessed() {
        for text in [
            "The error is at most 5 \\times 10^{-4}.",
            "An absolute error of 10^{-3} or a relative error of 10^{-6} is fine.",
            "오차는 0.1% 이내여야 한다.",
            "A small error is fine.",
            "Avrunda till 10^{-6}.",
            "오차는 10^{6}까지 허용한다.",
        ] {
            assert_eq!(read(text), Tolerance::Unclear(text.to_owned()));
        }
        assert_eq!(read("Print any order, times 10^{6}."), Tolerance::NotStated);
    }
}
