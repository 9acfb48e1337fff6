//! The lines of a snapshot, one for each solver and case. Users store them: `docs/testing.md` has
//! the format, and lines that an earlier release wrote must still be understood.

use super::digest::{Digests, Numbers, Printed};
use crate::judge::batch::Judged;
use crate::judge::compare::{is_close, number};
use crate::judge::verdict::Verdict;
use crate::util::text;
use crate::workspace::cases::{self, Case};
use crate::workspace::problem::{Problem, Role};

pub struct Line {
    /// `main zero in=<digest> `, which says what was run.
    pub subject: String,
    pub text: String,
    /// What the first release wrote for the same result.
    pub release_1: String,
    /// False for a case with a reminder. Its output was wrong, so it must be free to change.
    pub is_recorded: bool,
    verdict: Verdict,
    /// The error by which numbers in the line may change.
    tolerance: Option<f64>,
}

/// `digests` has an item for each case.
pub fn lines(judged: &Judged, digests: &[Option<Digests>]) -> Vec<Line> {
    let solver = word(&judged.entry.solver.name);
    let mut lines = Vec::new();
    for ((case, outcome), digests) in judged.cases().zip(digests) {
        let line =
            |digests| Line::new(judged.entry.problem, &solver, case, outcome.verdict, digests);
        lines.extend(digests.as_ref().map(line));
    }
    lines
}

impl Line {
    fn new(
        problem: &Problem,
        solver: &str,
        case: &Case,
        verdict: Verdict,
        digests: &Digests,
    ) -> Self {
        let input = digests.input;
        let code = verdict.code();
        let subject = format!("{solver} {} in={input:016x} ", word(&case.name));
        let output = match &digests.output {
            Printed::Short(bytes) => format!(" {}", text::quote(bytes)),
            Printed::Long { bytes, digest } => format!(" bytes={bytes} out={digest:016x}"),
        };
        let is_only_check = verdict == Verdict::Unchecked && problem.tool(Role::Checker).is_none();
        let tolerance = problem.settings.tolerance.filter(|_| is_only_check);
        let answer = digests.answer.map_or("none".to_owned(), |digest| format!("{digest:016x}"));
        let rest = match (&digests.numbers, &digests.output) {
            _ if !problem.has_many_answers() => format!("{code}{output}"),
            (Some(Numbers { words, means }), _) if tolerance.is_some() => {
                let means: String = means.iter().map(|mean| format!(" {mean:?}")).collect();
                format!("ans={answer} {code} words={words:016x}{means}")
            }
            _ if tolerance.is_some() => format!("ans={answer} {code}{output}"),
            (_, Printed::Short(bytes))
                if verdict == Verdict::Unchecked && bytes.trim_ascii().is_empty() =>
            {
                format!("ans={answer} {code} empty")
            }
            _ => format!("ans={answer} {code}"),
        };
        // The first release read only `.out` files, and kept no output where many answers are right.
        let code =
            if case.answer.as_deref().is_some_and(cases::is_out_file) { code } else { "UNCHECKED" };
        let output = if problem.has_many_answers() { "" } else { &output };
        let release_1 =
            format!("{solver} {} in={input:016x} {code}{output}", word(&release_1_name(case)));
        let is_recorded = case.reminders.is_empty();
        Self {
            text: format!("{subject}{rest}"),
            subject,
            release_1,
            is_recorded,
            verdict,
            tolerance,
        }
    }

    /// Whether `old`, a line on the same subject, differs only within the tolerance.
    pub fn is_near(&self, old: &str) -> bool {
        let Some(tolerance) = self.tolerance else { return false };
        let [old, new] = [old, &self.text].map(|line| {
            ["\\n", "\\r", "\\t", "\""]
                .iter()
                .fold(line[self.subject.len()..].to_owned(), |rest, mark| rest.replace(mark, " "))
        });
        // Two outputs may lie on opposite sides of the truth, and `asinh` adds up to a half.
        let close = |old: &str, new: &str| {
            Some(is_close(number(old.as_bytes())?, number(new.as_bytes())?, 3.0 * tolerance))
        };
        let [old, new] = [&old, &new].map(|line| line.split_whitespace().collect::<Vec<_>>());
        old.len() == new.len()
            && old.iter().zip(new).all(|(&old, new)| old == new || close(old, new) == Some(true))
    }

    /// Whether the case had no answer in `old`, a line on the same subject, and is accepted now.
    pub fn is_progress(&self, old: &str) -> bool {
        let rest = &old[self.subject.len()..];
        self.verdict == Verdict::Accepted
            && rest.trim_start_matches("ans=none ").starts_with("UNCHECKED")
    }
}

/// The start of a stored line, up to and with `in=<digest> `.
pub fn subject(line: &str) -> &str {
    // A name with a blank in it is in quotes, and may itself hold ` in=`.
    let mut is_quoted = false;
    let mut is_escaped = false;
    let start = line.char_indices().find(|&(at, c)| {
        is_quoted ^= c == '"' && !is_escaped;
        is_escaped = c == '\\' && !is_escaped;
        let digest = line[at..].strip_prefix(" in=").and_then(|rest| rest.get(..17));
        !is_quoted && digest.is_some_and(|digest| digest.ends_with(' '))
    });
    start.map_or(line, |(at, _)| &line[..at + " in=".len() + 17])
}

/// The first release did not read CP949: it lost the bytes of a name that is not UTF-8.
fn release_1_name(case: &Case) -> String {
    let stem = case.input.with_extension("");
    let parts: Vec<_> = stem.iter().map(|part| part.to_string_lossy()).collect();
    parts[parts.len().saturating_sub(case.name.split('/').count())..].join("/")
}

/// A name as one word of a line.
fn word(name: &str) -> String {
    let quoted = text::quote(name);
    if name.contains(' ') || quoted.len() != name.len() + 2 { quoted } else { name.to_owned() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_subject_ends_after_its_digest_whatever_the_name_holds() {
        let mut rng = fastrand::Rng::with_seed(1);
        let parts = ["a", " ", "\"", "\\", "한", " in=0123456789abcdef ", "\n"];
        for _ in 0..2000 {
            let name: String = (0..rng.usize(1..6)).map(|_| parts[rng.usize(..7)]).collect();
            let start = format!("main {} in=00000000000000ff ", word(&name));
            assert_eq!(subject(&format!("{start}AC {}", text::quote(&name))), start);
        }
    }
}
