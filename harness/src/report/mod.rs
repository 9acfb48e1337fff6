//! Words the results: a line a case or a line a solver, and all that is needed to fix a failure.

pub mod evidence;
pub mod json;
pub mod summary;

use crate::batch::{Entry, Judged, Options};
use crate::build::Profile;
use crate::cases::Case;
use crate::judge::Outcome;
use crate::manifest::Settings;
use crate::problem::{Problem, Source};
use crate::sys::Usage;
use crate::term::{self, BAD, BOLD, DIM, GOOD, NOTABLE, labelled, paint};
use crate::text::{self, escape, pad, shell_word, shown};
use crate::verdict::Verdict;
use crate::workspace::Workspace;

/// How many cases of one solver are shown in full. The others are only named.
const CASES_IN_FULL: usize = 3;
/// A longer title or name pushes its own line to the right, not every line.
const WIDEST_COLUMN: usize = 32;

/// Words the results of one run of `judge_all`.
pub struct Report<'a> {
    workspace: &'a Workspace,
    options: &'a Options,
    /// The widths of the ID, title and solver columns.
    widths: [usize; 3],
}

impl<'a> Report<'a> {
    pub fn new(workspace: &'a Workspace, options: &'a Options, entries: &[Entry]) -> Self {
        let width = |column: usize| text::widest(entries.iter().map(|e| names(e)[column].clone()));
        Self {
            workspace,
            options,
            widths: [0, 1, 2].map(|column| width(column).min(WIDEST_COLUMN)),
        }
    }

    /// For a run that has more entries than this report has seen.
    pub fn use_fixed_columns(&mut self) {
        self.widths = [5, WIDEST_COLUMN, 8];
    }

    /// One line for the solver, with the most time and memory that any case took.
    pub fn solver_line(&self, judged: &Judged) -> String {
        let names = names(judged.entry);
        let names = [0, 1, 2].map(|column| pad(&names[column], self.widths[column])).join("  ");
        let line = format!("{}  {names}", badge(judged.verdict()));
        if judged.outcomes.is_empty() {
            return line.trim_end().to_owned();
        }
        let accepted = judged.count(|verdict| verdict == Verdict::Accepted);
        let score = format!("{accepted}/{}", judged.outcomes.len());
        let problem = judged.entry.problem;
        let line = format!("{line}  {score:>7}  {}", usage(judged.peak(), &problem.settings));
        // A checker may have a word for every case, but the comparison's note is rare.
        let mut noted = judged.cases().filter(|(_, outcome)| outcome.is_accepted_with_note());
        match noted.next().filter(|_| problem.program("check").is_none()) {
            Some((case, outcome)) => {
                line + &note(&format!("{}: {}", escape(&case.name), outcome.note))
            }
            None => line,
        }
    }

    /// A heading for the solver, and a line for each case.
    pub fn case_lines(&self, judged: &Judged) -> Vec<String> {
        let [id, title, solver] = names(judged.entry);
        let heading = paint(BOLD, format!("{id} {title}").trim_end());
        let mut lines = vec![format!("{heading} · {solver}")];
        let width = text::widest(judged.cases().map(|(case, _)| escape(&case.name)));
        for (case, outcome) in judged.cases() {
            let name = pad(&escape(&case.name), width.min(2 * WIDEST_COLUMN));
            let mut line = format!("{}  {name}", badge(outcome.verdict));
            if outcome.verdict != Verdict::Error {
                line += &format!("  {}", usage(outcome.usage, &judged.entry.problem.settings));
            }
            if outcome.is_accepted_with_note() {
                line += &note(&outcome.note);
            }
            lines.push(line);
        }
        lines
    }

    /// Why the solver failed, if it did, and the unchecked cases that `show_unchecked` picks.
    pub fn details(&self, judged: &Judged, show_unchecked: fn(&Case) -> bool) -> Vec<String> {
        let mut blocks = Vec::new();
        if let Some((Verdict::Compile, errors)) = &judged.setback {
            let again = repeat(judged.entry, None, self.options);
            blocks.push(format!("\n{}\n{again}", compile_error(judged.entry.solver, errors)));
        }
        let failed = judged.cases().filter(|(_, outcome)| outcome.verdict.is_failure());
        let unchecked = judged.cases().filter(|(case, outcome)| {
            outcome.verdict == Verdict::Unchecked && show_unchecked(case)
        });
        let mut cases = failed.chain(unchecked);
        for (case, outcome) in cases.by_ref().take(CASES_IN_FULL) {
            let heading = format!("{} {}", code(outcome.verdict), paint(BOLD, shown(&case.input)));
            let again = repeat(judged.entry, Some(&case.name), self.options);
            blocks.push(format!("\n{heading}\n{}\n{again}", evidence::describe(outcome)));
        }
        let name = |(case, outcome): (&Case, &Outcome)| {
            format!("{} ({})", escape(&case.name), outcome.verdict.code())
        };
        let others = text::some_of(cases.map(name));
        if !others.is_empty() {
            blocks.push(format!("\nAlso: {others}"));
        }
        if let Some(last) = blocks.last_mut() {
            last.push('\n');
        }
        if judged.lacks_checked_case() {
            blocks.push(labelled(BAD, "failed", self.nothing_checked(judged.entry.problem)));
        }
        blocks
    }

    fn nothing_checked(&self, problem: &Problem) -> String {
        let (id, boj) = (problem.id, term::boj());
        let folder = shown(&self.workspace.cases_folder(id));
        let lack = if problem.cases.is_empty() { "no cases" } else { "no case with an .out file" };
        let krate = shown(&self.workspace.crate_folder(id));
        format!(
            "{krate} has {lack} in {folder}, so nothing was checked; `{boj} case {id}` adds one"
        )
    }
}

/// The command that runs just this again.
pub fn repeat(entry: &Entry, case: Option<&str>, options: &Options) -> String {
    let mut command = format!("{} judge {}", term::boj(), entry.problem.id);
    let mut add = |flag: &str, value: &str| {
        // After a space, a value that begins with a dash would be read as a flag.
        let joint = if value.starts_with('-') { '=' } else { ' ' };
        command += &format!(" --{flag}{joint}{}", shell_word(value));
    };
    if entry.solver.name != "main" || entry.problem.solvers().count() > 1 {
        add("solver", &entry.solver.name);
    }
    if let Some(case) = case {
        add("case", case);
    }
    if let Some(rustc) = &options.rustc {
        add("rustc", &rustc.to_string_lossy());
    }
    if options.profile == Profile::Debug {
        command += " --debug";
    }
    format!("  {} {command}", paint(DIM, "repeat:"))
}

pub fn compile_error(source: &Source, errors: &str) -> String {
    let (path, errors) = (shown(&source.path), indent(&text::escape_lines(errors), 2));
    format!("{} {path} does not compile with the judge's line\n{errors}", code(Verdict::Compile))
}

/// A warning, if the solver wrote to standard error in a case that passed.
pub fn stderr_warning(judged: &Judged) -> Option<String> {
    let (case, _) = judged
        .cases()
        .find(|(_, outcome)| outcome.complaint.is_some() && !outcome.verdict.is_failure())?;
    let (path, case) = (shown(&judged.entry.solver.path), escape(&case.name));
    Some(format!("{path} writes to standard error (case {case}); BOJ may refuse that"))
}

/// A verdict in its colour.
pub fn code(verdict: Verdict) -> String {
    let style = match verdict {
        Verdict::Accepted => GOOD,
        Verdict::Unchecked => NOTABLE,
        _ => BAD,
    };
    paint(style, verdict.code())
}

/// A verdict as the first column of a line.
fn badge(verdict: Verdict) -> String {
    " ".repeat(Verdict::Unchecked.code().len() - verdict.code().len()) + &code(verdict)
}

/// A remark to go under a line.
fn note(text: &str) -> String {
    format!("\n{}", paint(DIM, indent(text, 11)))
}

fn names(entry: &Entry) -> [String; 3] {
    let Entry { problem, solver, .. } = entry;
    [problem.id.to_string(), escape(&problem.settings.title), escape(&solver.name)]
}

/// Time and memory beside their limits.
fn usage(usage: Usage, settings: &Settings) -> String {
    let time = usage.time().as_secs_f64() * 1000.0;
    let limit = paint(DIM, format!("/ {:<5}", format!("{} s", settings.time_limit)));
    let memory = usage.memory.map_or("memory not measured".to_owned(), |bytes| {
        let limit = paint(DIM, format!("/ {} MB", settings.memory_limit));
        format!("{:>5.1} MB {limit}", bytes as f64 / f64::from(1 << 20))
    });
    format!("{time:>4.0} ms {limit} {memory}")
}

fn indent(text: &str, spaces: usize) -> String {
    let indented = |line: &str| format!("{:spaces$}{line}", "").trim_end().to_owned();
    text.lines().map(indented).collect::<Vec<_>>().join("\n")
}
