//! Words the results: a line a case or a line a solver, and all that is needed to fix a failure.

pub mod evidence;
pub mod json;
pub mod progress;
pub mod reason;

pub mod style;
pub mod summary;

use std::path::PathBuf;

use anstream::adapter::strip_str;

use crate::build::CompileError;
use crate::build::Profile;
use crate::judge::drop_case;
use crate::judge::{Entry, Judged, Options, Outcome, Overflows, Panic, Reason, Verdict};
use crate::run::limits::{MB, Usage};
use crate::util::files;
use crate::util::language::tr;
use crate::util::launch::boj;
use crate::util::text::{self, display_path, escape, pad, shell_word};
use crate::workspace::cases::{Case, Origin};
use crate::workspace::manifest::Settings;
use crate::workspace::problem::{Problem, Role, Source};
use crate::workspace::{Workspace, tools};
use style::{BAD, BOLD, DIM, GOOD, NOTABLE, indent, paint};

/// How many cases of one solver are shown in full. The others are only named.
const CASES_IN_FULL: usize = 3;
/// A longer name pushes its own line to the right, not every line.
const WIDEST_COLUMN: usize = 32;
/// A solver's line should fit in this many terminal cells.
const LINE_WIDTH: usize = 80;
/// The width of the score and the gaps between the columns; and of the usage, with and without its limits.
const FRAME: usize = 17;
const USAGE: [usize; 2] = [33, 16];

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
        let room = USAGE
            .map(|usage| LINE_WIDTH.saturating_sub(badge_width() + id + solver + FRAME + usage));
        let widths = [id, title.min(room[1].max(12)), solver];
        Self { workspace, options, widths, shows_limits: title <= room[0] }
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
        let settings = Some(&judged.entry.problem.settings).filter(|_| self.shows_limits);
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
            blocks.push(style::failed(&self.nothing_checked(judged.entry.problem)));
        }
        blocks
    }

    fn nothing_checked(&self, problem: &Problem) -> String {
        let id = problem.id;
        let boj = boj();
        let folder = display_path(&self.workspace.cases_folder(id));
        let lack = match problem.cases.len() {
            0 => tr!("no cases", "케이스가"),
            _ => tr!("no case with an .out file", ".out 파일이 있는 케이스가"),
        };
        let krate = display_path(&self.workspace.crate_folder(id));
        let in_clone =
            self.workspace.folder_in_clone(id).and_then(|folder| files::list(&folder).ok());
        let gives_cases = |path: &PathBuf| {
            ["sample", "correct"].iter().any(|it| files::name(path).starts_with(it))
        };
        let other_way = match in_clone {
            None => tr!(
                "\nOr run `{boj} setup` once, and then `{boj} new {id}`: that takes cases from testcase.ac",
                "\n또는 `{boj} setup` 명령을 한 번 실행한 뒤, `{boj} new {id}` 명령으로 testcase.ac의 케이스를 가져오세요"
            ),
            Some(paths) if paths.iter().any(gives_cases) => tr!(
                "\nOr run `{boj} new {id}`: that takes cases, the title and the limits from testcase.ac",
                "\n또는 `{boj} new {id}` 명령으로 testcase.ac의 케이스, 제목, 제한을 가져오세요"
            ),
            Some(_) => String::new(),
        };
        tr!(
            "{krate} has {lack} in {folder}, so nothing was checked; `{boj} case {id}` adds one{other_way}",
            "{folder}에 {lack} 없어서 {krate} 풀이를 확인하지 못했습니다. `{boj} case {id}` 명령으로 추가하세요{other_way}"
        )
    }
}

/// A note, if the solver differs only from answers that a program made.
fn made_by_a_program(judged: &Judged) -> Option<String> {
    let differs =
        |outcome: &Outcome| matches!(outcome.verdict(), Verdict::Wrong | Verdict::Presentation);
    let wrong = Vec::from_iter(judged.cases().filter(|(_, outcome)| differs(outcome)));
    let (first, _) = wrong.first()?;
    if wrong.iter().any(|(case, _)| Origin::of(&case.name) != Origin::Program) {
        return None;
    }
    Some(style::note(&tr!(
        "the expected output is not BOJ's: a program made it, a reference or your brute force. If that program was wrong, {drop}",
        "이 정답은 BOJ의 것이 아니라 프로그램(정답 코드나 브루트 포스)이 만든 것입니다. 그 프로그램이 틀렸다면 {drop}",
        drop = drop_case(judged.entry.problem.id, &first.input)
    )))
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
        let (id, case) = (judged.entry.problem.id, shell_word(&first.name));
        let label = paint(DIM, tr!("in full:", "자세히 보기:"));
        text += &format!("\n  {label} {} judge {id} --case={case}", boj());
    }
    Some(text)
}

/// The command that runs just this again.
pub fn repeat(entry: &Entry, case: Option<&str>, options: &Options) -> String {
    let mut command = format!("{} judge {}", boj(), entry.problem.id);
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
    format!("  {} {command}", paint(DIM, tr!("repeat:", "다시 실행:")))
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

/// A warning, if the solver wrote to standard error in a case that passed.
pub fn stderr_warning(judged: &Judged) -> Option<String> {
    let (case, _) = judged
        .cases()
        .find(|(_, outcome)| outcome.stderr.is_some() && !outcome.verdict().is_failure())?;
    let path = display_path(&judged.entry.solver.path);
    let case = escape(&case.name);
    Some(tr!(
        "{path} writes to standard error (case {case}); BOJ may refuse that",
        "{path} 풀이가 표준 에러에 출력합니다 (케이스 {case}). BOJ에서 런타임 에러가 날 수 있습니다"
    ))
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

/// A note, if a line that wraps was excused.
pub fn harmless_overflow(overflows: &Overflows) -> Option<String> {
    let Panic { message, lines } = overflows.excused()?;
    let verbs = [
        ("subtract", "sub"),
        ("multiply", "mul"),
        ("negate", "neg"),
        ("left", "shl"),
        ("right", "shr"),
    ];
    let method =
        verbs.iter().find(|(verb, _)| message.contains(verb)).map_or("add", |(_, method)| method);
    let place = display_path(&overflows.solver.path)
        + &lines.first().map_or(String::new(), |line| format!(":{line}"));
    Some(style::note(&tr!(
        "{place} wraps around ({message}) also on an input that is accepted, so it is not blamed; with `wrapping_{method}` there, we could check the rest for overflows",
        "{place} 줄은 맞은 입력에서도 값이 넘치므로({message}) 잘못으로 보지 않습니다. `wrapping_{method}` 메서드로 바꾸면 나머지 코드의 오버플로도 검사할 수 있습니다"
    )))
}

/// The end of a sentence that advises the user to write a generator or a brute force.
pub fn write_tool(problem: &Problem, role: Role) -> String {
    let (boj, id, tool) = (boj(), problem.id, reason::role(role));
    match problem.tool(role).map(|source| display_path(&source.path)) {
        Some(path) if tools::written(problem, role).is_none() => tr!(
            "fill in {path}, which is still the template",
            "아직 템플릿 그대로인 {path} 파일을 작성하세요"
        ),
        Some(path) => tr!("work on the {tool} in {path}", "{path} 파일의 {tool}를 작성하세요"),
        None => tr!(
            "write a {tool} with `{boj} stress {id} --init`",
            "`{boj} stress {id} --init` 명령으로 {tool}를 만드세요"
        ),
    }
}

/// A note, if the user has named no clone.
pub fn setup_would_add(workspace: &Workspace) -> Option<String> {
    workspace.testcase_ac.is_none().then(|| style::note(&tr!(
        "run `{boj} setup` once, to get cases, checkers and full-size inputs from testcase.ac",
        "`{boj} setup` 명령을 한 번 실행하면 testcase.ac의 케이스, 체커, 최대 크기 입력을 쓸 수 있습니다",
        boj = boj()
    )))
}

pub fn watching() -> String {
    paint(
        DIM,
        tr!(
            "watching for changes; Ctrl-C stops",
            "파일을 저장하면 다시 채점합니다. 끝내려면 Ctrl-C를 누르세요"
        ),
    )
}

/// A verdict in its colour.
pub fn code(verdict: Verdict) -> String {
    let style = match verdict {
        Verdict::Accepted => GOOD,
        Verdict::Unchecked | Verdict::Doubt => NOTABLE,
        _ => BAD,
    };
    paint(style, reason::verdict(verdict))
}

/// An outcome's verdict. An overflow that a check stopped would be no runtime error on BOJ.
pub fn heading(outcome: &Outcome) -> String {
    if outcome.is_overflow() {
        paint(BAD, tr!("OVERFLOW", "오버플로"))
    } else {
        code(outcome.verdict())
    }
}

/// A painted verdict as the first column of a line. One of BOJ's Korean names is too long for that.
fn badge(verdict: String) -> String {
    let verdict = verdict.replace("출력 형식이 잘못되었습니다", "출력 형식");
    let width = text::widest([strip_str(&verdict).to_string()]);
    " ".repeat(badge_width().saturating_sub(width)) + &verdict
}

fn badge_width() -> usize {
    text::widest(
        [Verdict::Unchecked, Verdict::Accepted].map(|verdict| reason::verdict(verdict).into()),
    )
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

/// Time and memory, beside the limits in these settings.
pub fn usage(usage: Usage, settings: Option<&Settings>) -> String {
    let limits = settings.map(|it| {
        [format!(" / {:<5}", format!("{} s", it.time_limit)), format!(" / {} MB", it.memory_limit)]
    });
    let [time_limit, memory_limit] = limits.unwrap_or_default().map(|limit| paint(DIM, limit));
    let time = usage.time().as_secs_f64() * 1000.0;
    let memory =
        usage.memory.map_or(tr!("memory not measured", "메모리 측정 안 됨"), |bytes| {
            format!("{:>5.1} MB{memory_limit}", bytes as f64 / MB as f64)
        });
    format!("{time:>4.0} ms{time_limit} {memory}")
}

/// A number of bytes, in the unit that suits it.
pub fn size(bytes: u64) -> String {
    match bytes {
        ..10_000 => tr!("{bytes} bytes", "{bytes}바이트"),
        10_000..MB => format!("{} KB", bytes >> 10),
        _ => format!("{:.1} MB", bytes as f64 / MB as f64),
    }
}
