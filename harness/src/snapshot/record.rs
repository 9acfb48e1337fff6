//! The lines of a snapshot, one for each solver and case. Users store them: `docs/testing.md` has
//! the format, and lines that an earlier release wrote must still be understood.

use crate::judge::{Digests, Judged, Numbers, Printed, Verdict, is_close, number};
use crate::util::text;
use crate::workspace::cases::{self, Case};
use crate::workspace::problem::{Problem, Role};
use crate::workspace::tools;

pub struct Line {
    /// `main zero in=<digest> `, which says what was run.
    pub subject: String,
    pub text: String,
    /// What the first release wrote for the same result.
    pub release_1: String,
    /// False for a case with a extra_check. Its output was wrong, so it must be free to change.
    /// Also false for a case that fails without other people's programs.
    pub is_recorded: bool,
    verdict: Verdict,
    has_checker: bool,
    /// The error by which numbers in the line may change.
    tolerance: Option<f64>,
}

/// For a solver that was judged with `Keep::Digests`.
pub fn lines(judged: &Judged) -> Vec<Line> {
    let solver = word(&judged.entry.solver.name);
    let mut lines = Vec::new();
    for ((case, outcome), digests) in judged.cases().zip(&judged.digests) {
        let verdict = outcome.verdict_without_clone();
        let line = |digests| Line::new(judged.entry.problem, &solver, case, verdict, digests);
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
        let subject = format!("{solver} {} in={:016x} ", word(&case.name), digests.input);
        let is_only_check =
            verdict == Verdict::Unchecked && tools::checker_in_use(problem).is_none();
        let tolerance = if is_only_check { problem.settings.tolerance } else { None };
        let result = match problem.allows_many_answers() {
            true => among_many_answers(verdict, digests, tolerance),
            false => format!("{}{}", verdict.code(), printed(&digests.output)),
        };
        Self {
            text: format!("{subject}{result}"),
            subject,
            release_1: release_1_line(problem, solver, case, verdict, digests),
            is_recorded: case.extra_checks.is_empty() && !verdict.is_failure(),
            has_checker: problem.tool(Role::Checker).is_some(),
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

    /// Whether `old`, a line on the same subject, differs only because the case got an answer or a checker.
    pub fn is_progress(&self, old: &str) -> bool {
        let (old_answer, old_code) = answer_and_code(&old[self.subject.len()..]);
        let (answer, code) = answer_and_code(&self.text[self.subject.len()..]);
        let is_checked_now = old_code == "UNCHECKED" && self.verdict == Verdict::Accepted;
        let only_lost_its_output =
            self.has_checker && old_code == code && self.text.ends_with(code);
        (old_answer == "none" || old_answer == answer) && (is_checked_now || only_lost_its_output)
    }
}

/// For `ans=12ab AC`, gives `12ab` and `AC`. A result with no `ans=` has the answer `none`.
fn answer_and_code(result: &str) -> (&str, &str) {
    let mut words = result.split(' ');
    let first = words.next().unwrap_or_default();
    first
        .strip_prefix("ans=")
        .map_or(("none", first), |answer| (answer, words.next().unwrap_or_default()))
}

fn printed(output: &Printed) -> String {
    match output {
        Printed::Short(bytes) => format!(" {}", text::quote(bytes)),
        Printed::Long { bytes, digest } => format!(" bytes={bytes} out={digest:016x}"),
    }
}

/// Where many answers are right, the output is free to change. It is kept only with a `tolerance`.
fn among_many_answers(verdict: Verdict, digests: &Digests, tolerance: Option<f64>) -> String {
    let answer = digests.answer.map_or("none".to_owned(), |digest| format!("{digest:016x}"));
    let is_empty =
        matches!(&digests.output, Printed::Short(bytes) if bytes.trim_ascii().is_empty());
    let output = match (tolerance, &digests.numbers) {
        (Some(_), Some(Numbers { words, means })) => {
            let means: String = means.iter().map(|mean| format!(" {mean:?}")).collect();
            format!(" words={words:016x}{means}")
        }
        (Some(_), None) => printed(&digests.output),
        (None, _) if verdict == Verdict::Unchecked && is_empty => " empty".to_owned(),
        (None, _) => String::new(),
    };
    format!("ans={answer} {}{output}", verdict.code())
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

/// The first release read only `.out` files, and kept no output where many answers are right.
fn release_1_line(
    problem: &Problem,
    solver: &str,
    case: &Case,
    verdict: Verdict,
    digests: &Digests,
) -> String {
    let has_answer = case.answer.as_deref().is_some_and(cases::is_out_file);
    let code = if has_answer { verdict.code() } else { "UNCHECKED" };
    let output =
        if problem.allows_many_answers() { String::new() } else { printed(&digests.output) };
    format!("{solver} {} in={:016x} {code}{output}", word(&release_1_name(case)), digests.input)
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
