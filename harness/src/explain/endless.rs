//! Tells an output that never ends from one that is only long.

use std::path::Path;

use anyhow::Result;

use crate::util::files;

/// Whether the output is far longer than the answer, or with no answer than the input could explain.
pub fn is_endless(input: &Path, answer: Option<&Path>, output: &Path) -> Result<bool> {
    if let Some(answer) = answer {
        return Ok(files::size(output)? > 4 * files::size(answer)? + (4 << 10));
    }
    if files::size(input)? > 1 << 20 {
        return Ok(false);
    }
    Ok(is_beyond(&String::from_utf8_lossy(&files::read(input)?), &files::read(output)?))
}

fn is_beyond(input: &str, output: &[u8]) -> bool {
    let first_line = input.lines().next().unwrap_or_default().split_whitespace();
    let counts = first_line
        .filter_map(|token| token.parse::<usize>().ok())
        .filter(|&count| count <= 10_000_000);
    let lines = || output.trim_ascii_end().rsplit(|&byte| byte == b'\n').skip(1);
    let is_too_long = lines().count() > 1000 * input.len() + 4 * counts.max().unwrap_or(0);
    // One number can ask for all permutations, or for the moves of the tower of Hanoi.
    let repeats_one_line = lines().take(1000).all(|line| Some(line) == lines().next());
    is_too_long && (input.trim().contains('\n') || repeats_one_line)
}

#[cfg(test)]
mod tests {
    use super::is_beyond;

    #[test]
    fn an_output_that_a_number_asks_for_is_not_endless() {
        let same = "0\n".repeat(50_000);
        let counting: String = (0..50_000).map(|number| format!("{number}\n")).collect();
        assert!(is_beyond("1 2\n3 4\n", counting.as_bytes()) && is_beyond("5\n", same.as_bytes()));
        assert!(!is_beyond("90000\n", same.as_bytes()) && !is_beyond("20\n", counting.as_bytes()));
    }
}
