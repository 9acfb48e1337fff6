//! Sentences that tell the user what to do next. Several commands share them.

use super::reason;
use super::style::{self, DIM, paint};
use crate::build::Profile;
use crate::judge::{Entry, Judged, Options, Outcome, Overflows, Panic, Verdict, drop_case};

use crate::util::language::tr;
use crate::util::launch::boj;
use crate::util::text::{display_path, escape, shell_word};
use crate::workspace::cases::Origin;
use crate::workspace::problem::{Problem, Role};
use crate::workspace::{Workspace, tools};

/// The message for a problem with no case that has an answer.
pub(super) fn nothing_checked(workspace: &Workspace, problem: &Problem) -> String {
    let id = problem.id;
    let boj = boj();
    let folder = display_path(&workspace.cases_folder(id));
    let lack = match problem.cases.len() {
        0 => tr!("no cases", "케이스가"),
        _ => tr!("no case with an .out file", ".out 파일이 있는 케이스가"),
    };
    let krate = display_path(&workspace.crate_folder(id));
    let other_way = if problem.settings.interactive {
        String::new()
    } else if workspace.testcase_ac.is_none() {
        tr!(
            "\nOr run `{boj} setup` once, and then `{boj} new {id}`: that takes cases from testcase.ac",
            "\n또는 `{boj} setup` 명령을 한 번 실행한 뒤, `{boj} new {id}` 명령으로 testcase.ac의 케이스를 가져오세요"
        )
    } else if workspace.clone_may_give_cases(id) {
        tr!(
            "\nOr run `{boj} new {id}`: that takes cases, the title and the limits from testcase.ac",
            "\n또는 `{boj} new {id}` 명령으로 testcase.ac의 케이스, 제목, 제한을 가져오세요"
        )
    } else {
        String::new()
    };
    tr!(
        "{krate} has {lack} in {folder}, so nothing was checked; `{boj} case {id}` adds one{other_way}",
        "{folder}에 {lack} 없어서 {krate} 풀이를 확인하지 못했습니다. `{boj} case {id}` 명령으로 추가하세요{other_way}"
    )
}

/// A note, if the solver differs only from answers that a program made.
pub(super) fn made_by_a_program(judged: &Judged) -> Option<String> {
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
    let boj = boj();
    let id = problem.id;
    let tool = reason::role(role);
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
