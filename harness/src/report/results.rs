//! Words a solver's results: a line a case or a line a solver, and all that is needed to fix a failure.

use anstream::adapter::strip_str;

use super::advice::{made_by_a_program, nothing_checked, repeat};
use super::columns::{badge, badge_width, code, heading, usage};
use super::style::{self, BOLD, DIM, NOTABLE, indent, paint};
use super::{evidence, reason};
use crate::build::CompileError;
use crate::judge::{Entry, Judged, Options, Outcome, Reason, Verdict};
use crate::util::language::tr;
use crate::util::launch::boj;
use crate::util::text::{self, display_path, escape, pad, shell_word};
use crate::workspace::Workspace;
use crate::workspace::cases::Case;
use crate::workspace::problem::Source;

/// How many cases of one solver are shown in full. The others are only named.
const CASES_IN_FULL: usize = 3;
/// A longer name pushes its own line to the right, not every line.
const WIDEST_COLUMN: usize = 32;
/// A solver's line should fit in this many terminal cells.
const LINE_WIDTH: usize = 80;
/// The width of the score and of the gaps between the columns.
const FRAME: usize = 17;
/// The width of the time and the memory, and of their limits.
const USAGE: usize = 16;
const LIMITS: usize = 17;
/// A title is never cut shorter than this.
const NARROWEST_TITLE: usize = 12;

/// How much a report shows of the cases that were not checked.
#[derive(Clone, Copy, PartialEq)]
pub enum Unchecked {
    /// Only those whose reason the summary does not give.
    Hide,
    Brief,
    Full,
}

/// Words the results of one run of `judge_all`.
pub struct Report<'a> {
    workspace: &'a Workspace,
    options: &'a Options,
    /// The widths of the ID, title and solver columns.
    widths: [usize; 3],
    /// The limits give way to long titles.
    shows_limits: bool,
}

impl<'a> Report<'a> {
    pub fn new(workspace: &'a Workspace, options: &'a Options, entries: &[Entry]) -> Self {
        let width = |column: usize| text::widest(entries.iter().map(|e| names(e)[column].clone()));
        let [id, title, solver] = [0, 1, 2].map(|column| width(column).min(WIDEST_COLUMN));
        let room = LINE_WIDTH.saturating_sub(badge_width() + id + solver + FRAME + USAGE);
        let widths = [id, title.min(room.max(NARROWEST_TITLE)), solver];
        Self { workspace, options, widths, shows_limits: title <= room.saturating_sub(LIMITS) }
    }

    /// One line for the solver, with the most time and memory that any case took.
    pub fn solver_line(&self, judged: &Judged) -> String {
        let mut names = names(judged.entry);
        names[1] = text::clip(&names[1], self.widths[1]);
        let names = [0, 1, 2].map(|column| pad(&names[column], self.widths[column])).join("  ");
        let failure = judged.outcomes.iter().find(|outcome| outcome.verdict().is_failure());
        let verdict = failure.map_or_else(|| code(judged.verdict()), heading);
        let line = format!("{}  {names}", badge(verdict));
        if judged.outcomes.is_empty() {
            return line.trim_end().to_owned();
        }
        let accepted = judged.count(|verdict| verdict == Verdict::Accepted);
        let unchecked = judged.count(|verdict| verdict == Verdict::Unchecked);
        let checked = judged.outcomes.len() - unchecked;
        let score = if checked > 0 { format!("{accepted}/{checked}") } else { String::new() };
        let settings = if self.shows_limits { Some(&judged.entry.problem.settings) } else { None };
        let mut line = format!("{line}  {score:>7}  {}", usage(judged.peak(), settings));
        if unchecked > 0 {
            let count = tr!("  {unchecked} unchecked", "  확인 안 된 케이스 {unchecked}개");
            if text::widest([strip_str(&line).to_string() + &count]) > LINE_WIDTH {
                line += &format!("\n{}", " ".repeat(badge_width()));
            }
            line += &paint(NOTABLE, count);
        }
        // A checker may have a word for every case, but the comparison's note is rare.
        let is_rare = |outcome: &Outcome| !matches!(outcome.reason, Reason::Decided { .. });
        match judged
            .cases()
            .find(|(_, outcome)| outcome.is_accepted_with_note() && is_rare(outcome))
        {
            Some((case, outcome)) => line + &note(&format!("{}: ", escape(&case.name)), outcome),
            None => line,
        }
    }

    /// A heading for the solver, and a line for each case.
    pub fn case_lines(&self, judged: &Judged) -> Vec<String> {
        let [id, title, solver] = names(judged.entry);
        let problem = paint(BOLD, format!("{id} {title}").trim_end());
        let mut lines = vec![format!("{problem} · {solver}")];
        if judged.build_error.is_some() && judged.compile_error().is_none() {
            lines.push(badge(code(Verdict::Error)));
        }
        let width = text::widest(judged.cases().map(|(case, _)| escape(&case.name)));
        for (case, outcome) in judged.cases() {
            let name = pad(&escape(&case.name), width.min(2 * WIDEST_COLUMN));
            let mut line = format!("{}  {name}", badge(heading(outcome)));
            if outcome.verdict() != Verdict::Error {
                line +=
                    &format!("  {}", usage(outcome.usage, Some(&judged.entry.problem.settings)));
            }
            if outcome.is_accepted_with_note() {
                line += &note("", outcome);
            }
            lines.push(line);
        }
        lines
    }

    /// Why the solver failed, if it did, and what was not checked.
    pub fn details(&self, judged: &Judged, unchecked: Unchecked) -> Vec<String> {
        let mut blocks = Vec::new();
        if let Some(errors) = judged.compile_error() {
            let again = repeat(judged.entry, None, self.options);
            blocks.push(format!("\n{}\n{again}", compile_error(judged.entry.solver, errors)));
        }
        let is_shown = |verdict: Verdict| {
            verdict.is_failure()
                || verdict == Verdict::Doubt
                || verdict == Verdict::Unchecked && unchecked == Unchecked::Full
        };
        let mut cases = judged.cases().filter(|(_, outcome)| is_shown(outcome.verdict()));
        for (case, outcome) in cases.by_ref().take(CASES_IN_FULL) {
            let heading =
                format!("{} {}", heading(outcome), paint(BOLD, display_path(&case.input)));
            let again = repeat(judged.entry, Some(&case.name), self.options);
            blocks.push(format!("\n{heading}\n{}\n{again}", evidence::describe(outcome)));
        }
        let name = |(case, outcome): (&Case, &Outcome)| {
            format!("{} ({})", escape(&case.name), strip_str(&heading(outcome)))
        };
        let others = text::some_of(cases.map(name));
        if !others.is_empty() {
            blocks.push(tr!("\nAlso: {others}", "\n그 밖에: {others}"));
        }
        blocks.extend(made_by_a_program(judged));
        blocks.extend(unchecked_in_brief(judged, unchecked));
        if let Some(last) = blocks.last_mut() {
            last.push('\n');
        }
        if judged.lacks_checked_case() {
            blocks.push(style::failed(&nothing_checked(self.workspace, judged.entry.problem)));
        }
        blocks
    }
}

/// The first unchecked case with its reason, and the start of the first few outputs.
fn unchecked_in_brief(judged: &Judged, unchecked: Unchecked) -> Option<String> {
    let cases = Vec::from_iter(judged.cases().filter(|(_, it)| it.verdict() == Verdict::Unchecked));
    let rare = cases.iter().find(|(_, it)| it.lacks_their_checker());
    let (first, outcome) = match unchecked {
        Unchecked::Hide => rare?,
        Unchecked::Brief => rare.or(cases.first())?,
        Unchecked::Full => return None,
    };
    let why = reason::reason(&outcome.reason, outcome.verdict());
    let mut text = format!("\n{} {}: {why}", heading(outcome), display_path(&first.input));
    if unchecked == Unchecked::Brief {
        for (case, outcome) in cases.iter().take(CASES_IN_FULL) {
            let name = escape(&case.name);
            text += &tr!(
                "\n  output of {name}: {start}",
                "\n  {name}의 출력: {start}",
                start = evidence::start_of_output(outcome)
            );
        }
        let id = judged.entry.problem.id;
        let case = shell_word(&first.name);
        let label = paint(DIM, tr!("in full:", "자세히 보기:"));
        text += &format!("\n  {label} {} judge {id} --case={case}", boj());
    }
    Some(text)
}

pub fn compile_error(source: &Source, error: &CompileError) -> String {
    let verdict = code(Verdict::Compile);
    let path = display_path(&source.path);
    let mut errors = indent(&text::escape_lines(&error.to_string()), 2);

    let is_about_library = ["lib::", "`lib`"].iter().any(|name| errors.contains(name));
    let lacks_a_name = ["unresolved", "failed to resolve", "cannot find"]
        .iter()
        .any(|words| errors.contains(words));
    if is_about_library && lacks_a_name {
        errors += &tr!(
            "\n  To copy the modules of crates/lib into this file, run `{boj} bundle {id}`.",
            "\n  crates/lib의 모듈을 이 파일에 넣으려면 `{boj} bundle {id}` 명령을 실행하세요.",
            boj = boj(),
            id = source.id
        );
    }
    tr!(
        "{verdict} {path} does not compile with the judge's command\n{errors}",
        "{verdict} {path} 파일이 채점 서버의 명령으로 컴파일되지 않습니다\n{errors}"
    )
}

/// What the solver wrote to standard error in the first few cases that it passed.
pub fn passing_stderr(judged: &Judged) -> Vec<String> {
    let accepted = judged.cases().filter(|(_, outcome)| outcome.verdict() == Verdict::Accepted);
    let block = |(case, outcome): (&Case, &Outcome)| {
        let stderr = evidence::standard_error(outcome.stderr.as_ref()?);
        Some(format!("\n{} {}\n{stderr}", code(outcome.verdict()), display_path(&case.input)))
    };
    accepted.filter_map(block).take(CASES_IN_FULL).collect()
}

/// A remark to go under a line.
fn note(prefix: &str, outcome: &Outcome) -> String {
    let text = prefix.to_owned() + &reason::reason(&outcome.reason, outcome.verdict());
    format!("\n{}", paint(DIM, indent(&text, badge_width() + 2)))
}

fn names(entry: &Entry) -> [String; 3] {
    let Entry { problem, solver, .. } = entry;
    [problem.id.to_string(), escape(&problem.settings.title), escape(&solver.name)]
}
