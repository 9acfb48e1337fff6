//! Tells from a file's name whether it is an input or an answer, and of which case.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Side {
    Input,
    Answer,
}

/// Splits a name that `cases/` reads, such as `zero.in` or `zero.ANS`, into case and side.
pub fn side(file: &str) -> Option<(&str, Side)> {
    let (name, extension) = file.rsplit_once('.')?;
    match &*extension.to_ascii_lowercase() {
        "in" => Some((name, Side::Input)),
        "out" | "ans" | "a" | "sol" => Some((name, Side::Answer)),
        _ => None,
    }
}

/// Like [`side`], but also for the names that contests use. `path` has `/` between its parts.
///
/// Polygon's inputs (`01` beside `01.a`) have nothing in their names to go by, so they give `None`.
pub fn contest_side(path: &str) -> Option<(String, Side)> {
    let (folders, file) = path.rsplit_once('/').unwrap_or(("", path));
    let mut parts: Vec<&str> = folders.split('/').filter(|part| !part.is_empty()).collect();
    // `input/1.txt` and `output/1.txt` are one case.
    let sorted_at = parts.iter().rposition(|part| word_side(part).is_some());
    let folder_side = sorted_at.and_then(|at| word_side(parts.remove(at)));
    let file = strip_ending(file, ".txt").unwrap_or(file);
    let (name, side) = file_side(file).or_else(|| {
        let is_plain = !file.contains('.') || file.ends_with(|c: char| c.is_ascii_digit());
        if is_plain { Some((file.to_owned(), folder_side?)) } else { None }
    })?;
    parts.push(if name.is_empty() { "1" } else { &name });
    Some((parts.join("/"), side))
}

fn file_side(file: &str) -> Option<(String, Side)> {
    if let Some((name, side)) = side(file) {
        return Some((name.to_owned(), side));
    }
    if let Some(name) = strip_ending(file, ".inp") {
        return Some((name.to_owned(), Side::Input));
    }
    // COCI: `task.in.1a`.
    if let Some((start, number)) = file.rsplit_once('.').filter(|(_, last)| is_numbered(last))
        && let Some((task, side)) = side(start)
    {
        return Some((format!("{task}.{number}"), side));
    }
    // Old USACO and KOI: `I.1`, `input1`, `output_01`, `input`.
    let (word, rest) =
        file.split_at(file.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(file.len()));
    let number = rest.trim_start_matches(['.', '_', '-', ' ']);
    let side = match word {
        "I" | "i" if is_numbered(number) => Some(Side::Input),
        "O" | "o" if is_numbered(number) => Some(Side::Answer),
        _ if number.is_empty() || is_numbered(number) => word_side(word),
        _ => None,
    };
    // `1_input`, `sample-output-1`.
    side.map(|side| (number.to_owned(), side)).or_else(|| {
        let mut words: Vec<&str> = file.split(['_', '-']).collect();
        let at = words.iter().position(|word| word_side(word).is_some())?;
        let side = word_side(words.remove(at))?;
        (!file.contains('.') && words.iter().any(|word| is_numbered(word)))
            .then(|| (words.join("-"), side))
    })
}

fn word_side(word: &str) -> Option<Side> {
    match &*word.to_ascii_lowercase() {
        "in" | "inp" | "input" | "inputs" | "입력" => Some(Side::Input),
        "out" | "output" | "outputs" | "ans" | "answer" | "answers" | "출력" => {
            Some(Side::Answer)
        }
        _ => None,
    }
}

/// `1`, `01a`, `2-3`.
fn is_numbered(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit())
        && text.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '-' | '_'))
}

/// `file` without this ending, in either letter case.
pub fn strip_ending<'a>(file: &'a str, ending: &str) -> Option<&'a str> {
    let (start, end) = file.split_at_checked(file.len().checked_sub(ending.len())?)?;
    if end.eq_ignore_ascii_case(ending) { Some(start) } else { None }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_files_of_a_contests_case_get_one_name() {
        for (input, answer, name) in [
            ("data/secret/07.in", "data/secret/07.ans", "data/secret/07"),
            ("task.in.1a", "task.out.1a", "task.1a"),
            ("task.dummy.in.2", "task.dummy.out.2", "task.dummy.2"),
            ("I.3", "O.3", "3"),
            ("x/Input10.TXT", "x/output10.txt", "x/10"),
            ("input/4.txt", "output/4.txt", "4"),
            ("input/input4.txt", "output/output4.txt", "4"),
            ("in/sub1/4.in", "out/sub1/4.out", "sub1/4"),
            ("5.in.txt", "5.out.txt", "5"),
            ("sample_input_1.txt", "sample_output_1.txt", "sample-1"),
            ("input.txt", "output.txt", "1"),
        ] {
            assert_eq!(contest_side(input), Some((name.into(), Side::Input)), "{input}");
            assert_eq!(contest_side(answer), Some((name.into(), Side::Answer)), "{answer}");
        }
        for other in ["notes.md", "index.html", "input/gen.py", "in.cpp", "how-in-short", "i", "01"]
        {
            assert_eq!(contest_side(other), None, "{other}");
        }
    }

    #[test]
    fn any_name_is_read_without_a_panic_and_keeps_its_folders() {
        let mut rng = fastrand::Rng::with_seed(1);
        let parts = ["in", "out", "I", ".", ".txt", "/", "1", "한", "_", "a", "input"];
        for _ in 0..20_000 {
            let path: String = (0..rng.usize(..7)).map(|_| parts[rng.usize(..11)]).collect();
            if let Some((name, _)) = contest_side(&format!("top/{path}")) {
                assert!(name.starts_with("top/") && !name.ends_with('/'), "{path} gave {name}");
            }
        }
    }
}
