//! Reads what a solver was doing out of the backtraces that our additions to it print.

use crate::judge::users_line;

/// A function, and the user's line if it is one of theirs.
type Frame<'a> = (&'a str, Option<usize>);

/// What the program was doing at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StackSample {
    pub line: usize,
    /// Whether that line was writing to standard output with no `BufWriter`.
    pub is_printing: bool,
}

/// A call that fills the stack.
#[derive(Debug, PartialEq)]
pub struct Recursion {
    pub line: usize,
    pub function: Option<String>,
}

/// The innermost comes first. A frame is `12: name`, and mostly a line `at file:3:4` after it.
fn frames(backtrace: &str, last_line: usize) -> Vec<Frame<'_>> {
    let mut frames: Vec<Frame> = Vec::new();
    for text in backtrace.lines().map(str::trim_start) {
        match (text.split_once(": "), frames.last_mut()) {
            (_, Some((_, line))) if text.starts_with("at ") => *line = users_line(text, last_line),
            (Some((number, name)), _) if number.parse::<u32>().is_ok() => frames.push((name, None)),
            _ => {}
        }
    }
    frames
}

fn commonest<T: PartialEq + Copy>(items: &[T], least: usize) -> Option<T> {
    let times = |item: &T| items.iter().filter(|other| *other == item).count();
    items.iter().copied().max_by_key(times).filter(|item| times(item) >= least)
}

impl StackSample {
    /// One sample alone may be chance, so it takes two that agree.
    pub fn commonest_in(stderr: &str, last_line: usize) -> Option<Self> {
        let stacks = stderr.split("\nboj sample\n").skip(1).take(100);
        commonest(&Vec::from_iter(stacks.filter_map(|stack| Self::of(stack, last_line))), 2)
    }

    fn of(stack: &str, last_line: usize) -> Option<Self> {
        let mut is_flushing = false;
        let mut is_printing = false;
        for (function, line) in frames(stack, last_line) {
            if let Some(line) = line {
                return Some(Self { line, is_printing });
            }
            // A name may hold its type arguments, as in `BufWriter<StdoutLock>`. Only its start counts.
            let name = function.trim_start_matches(['<', '&']).trim_start_matches("mut ");
            is_flushing |= function.contains("LineWriter");
            if name.starts_with("std::io::stdio::Stdout") || name == "std::io::stdio::_print" {
                is_printing = is_flushing;
            } else if function.contains("BufWriter") {
                // Standard output has a `BufWriter` inside it. The user's would come further out.
                is_printing = false;
            }
        }
        None
    }
}

impl Recursion {
    /// A crash with no line that comes again and again is no stack overflow.
    pub fn in_backtrace(backtrace: &str, last_line: usize) -> Option<Self> {
        let mut frames = frames(backtrace, last_line);
        frames.retain(|(_, line)| line.is_some());
        frames.truncate(100);
        let (name, line) = commonest(&frames, 4)?;
        let path = name.split("::<").next().unwrap_or(name);
        let mut parts = path.rsplit("::").filter(|part| !part.starts_with('{'));
        let function = match parts.next() {
            Some(part) if !name.contains("closure") => part.split('<').next(),
            _ => None,
        };
        Some(Self { line: line?, function: function.map(String::from) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_printing(functions: &[&str]) -> bool {
        let frames: String = functions.iter().map(|name| format!("  1: {name}\n")).collect();
        StackSample::of(&format!("{frames}      at /a/Main.rs:3:4\n"), 9).unwrap().is_printing
    }

    #[test]
    fn only_a_write_to_standard_output_itself_is_unbuffered() {
        let flush = "<std::io::buffered::linewritershim::LineWriterShim<W>>::write_all";
        let stdout = "<std::io::stdio::StdoutLock as std::io::Write>::write_all";
        let buffer =
            "<std::io::buffered::bufwriter::BufWriter<std::io::stdio::StdoutLock>>::flush_buf";
        assert!(is_printing(&[buffer, flush, stdout, "Main::main"]));
        assert!(!is_printing(&[flush, stdout, buffer, "Main::main"]));
        assert!(!is_printing(&[
            "core::fmt::float::to_decimal",
            "std::io::stdio::_print",
            "Main::main"
        ]));
        assert!(!is_printing(&["Main::solve::<std::io::stdio::StdoutLock>"]));
    }

    #[test]
    fn only_lines_that_the_file_has_are_named() {
        let mut rng = fastrand::Rng::with_seed(1);
        let sample = "\nboj sample\n1: f\n at /a/Main.rs:";
        let parts = [
            sample,
            sample,
            "\n2: a::b::<c>\n at /a/Main.rs:",
            "\n at Main.rs:",
            "\n",
            "0",
            "1",
            "9",
            ":",
            "한",
        ];
        let mut found = 0;
        for _ in 0..20_000 {
            let text: String = (0..rng.usize(..30)).map(|_| parts[rng.usize(..10)]).collect();
            let sampled = StackSample::commonest_in(&text, 9).map(|sample| sample.line);
            for line in
                sampled.into_iter().chain(Recursion::in_backtrace(&text, 9).map(|it| it.line))
            {
                assert!((1..=9).contains(&line), "{text}");
                found += 1;
            }
        }
        assert!(found > 50);
    }
}
