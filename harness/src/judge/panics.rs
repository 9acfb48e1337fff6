//! Reads a panic's message and the user's line numbers out of a program's standard error.

use crate::run::JUDGE_FILE;
use crate::run::limits::Fault;

#[derive(Clone)]
pub struct Panic {
    pub message: String,
    /// The line that panicked, and then its callers. Each comes once, also in a recursion.
    pub lines: Vec<usize>,
}

/// The number in `at /some/folder/Main.rs:12:5`. Lines that we added come after `last_line`.
pub fn users_line(text: &str, last_line: usize) -> Option<usize> {
    let (before, place) = text.rsplit_once(JUDGE_FILE)?;
    let number = place.strip_prefix(':')?.split(':').next()?.trim().parse().ok()?;
    if before.ends_with([' ', '/', '\\']) && (1..=last_line).contains(&number) {
        Some(number)
    } else {
        None
    }
}

impl Panic {
    pub fn first_in(stderr: &str, last_line: usize) -> Option<Self> {
        let (_, report) = stderr.split_once(" panicked at")?;
        let report = report.split(" panicked at").next()?;
        let mut report = report.lines();
        let place = users_line(report.next()?, last_line);
        let message = report.next()?.to_owned();
        let frames = report.filter(|line| line.trim_start().starts_with("at "));
        let frames = Vec::from_iter(frames.filter_map(|line| users_line(line, last_line)));
        // A function with `#[track_caller]` blames its caller, so its own frames are left out.
        let start = frames.iter().position(|&line| Some(line) == place).unwrap_or(0);
        let mut lines = Vec::from_iter(place);
        for &line in &frames[start..] {
            if !lines.contains(&line) {
                lines.push(line);
            }
        }
        Some(Self { message, lines })
    }

    pub fn is_overflow(&self) -> bool {
        Fault::Panic.is_overflow(Some(&self.message))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_lines_that_the_file_has_are_named() {
        let mut rng = fastrand::Rng::with_seed(1);
        let parts = [
            " panicked at",
            "\n",
            "\n at /a/Main.rs:",
            " Main.rs:",
            "\n",
            "0",
            "1",
            "9",
            ":",
            "한",
        ];
        let mut found = 0;
        for _ in 0..20_000 {
            let text: String = (0..rng.usize(..20)).map(|_| parts[rng.usize(..10)]).collect();
            let lines = Panic::first_in(&text, 9).map_or(Vec::new(), |panic| panic.lines);
            assert!(lines.iter().all(|line| (1..=9).contains(line)), "{text}");
            found += lines.len();
        }
        assert!(found > 50);
    }
}
