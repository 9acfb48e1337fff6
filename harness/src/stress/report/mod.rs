//! The report of a stress test: its programs, its progress, and the failure that it found.

mod pass;

pub use pass::{largest, nothing, warnings_after_pass, why_uncompared};

use std::path::Path;

use super::blame::Trial;
use super::inputs::{self, Name, Stage};
use super::progress::Progress;
use super::save::Saved;
use super::shrink::{Counterexample, Halt};
use crate::build::Profile;
use crate::helpers::{Helper, Language, Owner, Package, Programs};
use crate::judge::{Entry, Legality, Options, drop_case};
use crate::report::evidence::describe_named;
use crate::report::style::{DIM, paint};
use crate::report::{heading, reason, repeat, size};
use crate::util::files;
use crate::util::language::tr;
use crate::util::launch::boj;
use crate::util::text::{self, count, display_path, escape};
use crate::workspace::cases::Reminder;
use crate::workspace::problem::Role;

/// An input with more bytes than this is described, since nobody will read it.
const LARGE: u64 = 1 << 10;

pub fn progress(progress: Progress) -> String {
    match progress {
        Progress::Building => tr!(
            "building programs; they are kept for the next time",
            "프로그램 컴파일 중 (다음부터는 생략됩니다)"
        ),
        Progress::Running { stage: Stage::Cases, .. } => tr!("judging the cases", "케이스 채점 중"),
        Progress::Running { stage: Stage::Small, run } => {
            tr!("{run} runs, no failure yet", "{run}번 실행, 아직 반례 없음")
        }
        Progress::Running { stage: Stage::Largest, run } => tr!(
            "trying largest input {number}, no failure yet",
            "{number}번째 최대 크기 입력 실행 중, 아직 반례 없음",
            number = run + 1
        ),
        Progress::Planning => tr!(
            "learning from the validator how to make inputs; this is kept for the next time",
            "밸리데이터로 입력 만드는 법을 찾는 중 (다음부터는 생략됩니다)"
        ),
        Progress::Timing { bytes } => tr!(
            "the solver is slow on an input of {size}; timing it alone",
            "{size} 입력에서 풀이가 느려서 따로 시간을 재는 중",
            size = size(bytes)
        ),
        Progress::Validating { bytes } => tr!(
            "the validator is reading an input of {size}",
            "밸리데이터가 {size} 입력을 검사하는 중",
            size = size(bytes)
        ),
        Progress::Shrinking { verdict, bytes } => {
            let verdict = reason::verdict(verdict);
            tr!(
                "found a {verdict}; shrinking, {bytes} bytes so far (Ctrl-C keeps it)",
                "반례({verdict})를 줄이는 중, 현재 {bytes}바이트 (Ctrl-C를 누르면 이대로 저장)"
            )
        }
    }
}

pub fn name(owner: Owner, path: &Path) -> String {
    let name = escape(files::name(path));
    match owner {
        Owner::User => tr!("{name} (yours)", "{name} (내 코드)"),
        Owner::Against => format!("{} (--against)", display_path(path)),
        Owner::TestcaseAc => format!("{name} (testcase.ac)"),
    }
}

/// A line for each part, which says whose program plays it. `None` if a part is missing, since
/// an error will say so.
pub fn parts(programs: &Programs) -> Option<String> {
    let sources = inputs::all(programs, 0, true);
    let can_run = |one: &Helper| Language::of(&one.path).is_some();
    if !inputs::are_more_than_cases(&sources) || !programs.references().all(can_run) {
        return None;
    }
    let inputs = sources.iter().filter_map(|source| match source.name() {
        Name::Cases(0) => None,
        Name::Cases(number) => {
            Some(tr!("{cases}", "케이스 {number}개", cases = count(number, "case")))
        }
        Name::FixedInputs(number) => {
            Some(tr!("{inputs}", "고정 입력 {number}개", inputs = count(number, "fixed input")))
        }
        Name::Validator(path) => Some(name(Owner::TestcaseAc, &path)),
        Name::Program(owner, path) => Some(name(owner, &path)),
    });
    let answers = programs.references().map(|one| name(one.owner, &one.path));
    let mut rows: Vec<(String, Vec<String>)> = vec![
        (tr!("inputs", "입력"), inputs.collect()),
        (tr!("answers", "정답"), answers.collect()),
    ];
    let Package { checker, validator, .. } = &programs.package;
    for (role, theirs) in
        [(Role::Checker, checker), (Role::Interactor, &None), (Role::Validator, validator)]
    {
        let own = programs.session.problem.tool(role).map(|own| name(Owner::User, &own.path));
        let theirs = theirs.as_ref().map(|program| name(Owner::TestcaseAc, &program.path));
        rows.push((reason::role(role), Vec::from_iter(own.or(theirs))));
    }
    rows.retain(|(_, names)| !names.is_empty());
    let width = text::widest(rows.iter().map(|(label, _)| label.clone()));
    let lines = rows.into_iter().map(|(label, names)| {
        paint(DIM, format!("{}  {}", text::pad(&label, width), text::some_of(names)))
    });
    Some(lines.collect::<Vec<_>>().join("\n"))
}

pub fn found(found: &Counterexample, entry: &Entry, seed: u64) -> String {
    let Counterexample { stage, run, first_bytes, trial, .. } = found;
    let outcome = &trial.attempt.outcome;
    let verdict = heading(outcome);
    let path = display_path(&entry.solver.path);
    let run = run + 1;
    let bytes = trial.input.bytes;
    let mut place = match stage {
        Stage::Cases => tr!("on {case}", "케이스 {case}", case = display_path(&trial.input.maker)),
        Stage::Small => tr!("in run {run} of --seed {seed}", "--seed {seed}의 {run}번째 실행"),
        Stage::Largest => tr!(
            "on largest input {run} of --seed {seed}",
            "--seed {seed}의 {run}번째 최대 크기 입력"
        ),
    };
    if trial.input.owner() != Owner::User && *stage != Stage::Cases {
        place += &format!(" ({})", escape(files::name(&trial.input.maker)));
    }
    let size = match bytes < *first_bytes {
        true => tr!(
            "shrunk from {first_bytes} to {bytes} bytes",
            "{first_bytes}바이트에서 {bytes}바이트로 줄임"
        ),
        false => tr!("{bytes} bytes", "{bytes}바이트"),
    };
    let mut text = format!("{verdict} {path} {place}, {size}\n");
    text += &match (&trial.input.description, &found.first_description) {
        _ if bytes <= LARGE => String::new(),
        (Some(now), _) => tr!("  the input has {now}\n", "  입력의 모양: {now}\n"),
        (None, Some(first)) => {
            tr!("  before shrinking, the input had {first}\n", "  줄이기 전 입력의 모양: {first}\n")
        }
        (None, None) => String::new(),
    };
    text += &evidence(trial, entry);
    if trial.input.legality == Legality::Unknown {
        text += &tr!(
            "\n  This input came from the validator. It is legal, but BOJ's tests may have none like it.",
            "\n  밸리데이터로 만든 입력입니다. 조건에는 맞지만, BOJ의 데이터에는 이런 입력이 없을 수도 있습니다."
        );
    }
    if outcome.is_overflow() {
        text += &tr!(
            "\n  This is an integer overflow. BOJ's build wraps around with no error, so the answer is probably wrong.\
             \n  Use a wider type. If you want it to wrap, write wrapping_add or wrapping_mul.",
            "\n  정수 오버플로입니다. BOJ에서는 오류 없이 값이 넘쳐서 오답이 될 수 있습니다.\
             \n  더 큰 자료형을 쓰세요. 의도한 것이라면 wrapping_add, wrapping_mul을 쓰세요."
        );
    }
    text
}

fn evidence(trial: &Trial, entry: &Entry) -> String {
    let answer = trial.reply.question(entry.problem.id, &trial.input).answer;
    describe_named(&trial.attempt.outcome, answer.map(|it| it.source), &entry.solver.path)
}

pub fn doubtful(trial: &Trial, entry: &Entry) -> String {
    tr!(
        "{verdict} {path} is not blamed, and nothing was saved\n{shown}",
        "{verdict} {path} 풀이의 잘못으로 보지 않았고, 아무것도 저장하지 않았습니다\n{shown}",
        verdict = heading(&trial.attempt.outcome),
        path = display_path(&entry.solver.path),
        shown = evidence(trial, entry)
    )
}

pub fn saved(saved: &Saved, found: &Counterexample, entry: &Entry, options: &Options) -> String {
    let mut options = options.clone();
    if found.trial.attempt.profile != Profile::Judge {
        options.profile = Profile::Debug;
    }
    let path = display_path(&saved.input);
    let id = entry.problem.id;
    let boj = boj();
    let mut line = match (saved.existed, saved.has_answer) {
        (true, _) => tr!("already saved as {path}", "이미 {path} 파일에 있는 반례입니다"),
        (false, true) => {
            tr!("saved as {path} and .out", "반례를 {path} 및 .out 파일로 저장했습니다")
        }
        (false, false) => {
            tr!("saved as {path}, with no .out", "반례를 {path} 파일로 저장했습니다 (.out 없음)")
        }
    };
    if found.trial.input.bytes >= 10_000 {
        line += &format!(" ({})", size(found.trial.input.bytes));
    }
    let mut lines = vec![repeat(entry, Some(&saved.name), &options), line];
    if let Some(reminder) = saved.reminder {
        let file = display_path(&reminder.beside(&saved.input));
        lines.push(match reminder {
            Reminder::Refused => tr!(
                "The case fails for as long as the solver prints the output in {file}.",
                "풀이가 {file} 파일의 내용을 출력하는 동안에는 이 케이스가 실패합니다."
            ),
            Reminder::Overflow | Reminder::Assertion => tr!(
                "Because of {file}, the case fails for as long as a build with checks panics.",
                "{file} 파일이 있으므로, 검사를 켠 빌드에서 panic이 나는 동안에는 이 케이스가 실패합니다."
            ),
        });
    }
    if found.trial.input.legality == Legality::Unknown {
        lines.push(tr!(
            "To drop the case, {drop}.",
            "이 케이스를 빼려면 {drop}.",
            drop = drop_case(id, &saved.input)
        ));
    }
    if saved.set_limits {
        lines.push(tr!(
            "The manifest now has the limit of testcase.ac, so that `{boj} test` fails too.",
            "`{boj} test`에서도 실패하도록 Cargo.toml에 testcase.ac의 제한을 적었습니다."
        ));
    }
    if saved.needs_checker {
        lines.push(tr!(
            "Many answers are right, so this case needs a checker. Set `special-judge = true` in the manifest, or write one with `{boj} new {id} --checker`.",
"정답이 여러 개인 문제여서 이 케이스에는 체커가 필요합니다. Cargo.toml에 `special-judge = true`를 적거나, `{boj} new {id} --checker` 명령으로 체커를 만드세요."
        ));
    }
    lines.join("\n")
}

pub fn halted(halt: Halt) -> String {
    match halt {
        Halt::Interrupted => tr!(
            "shrinking was interrupted; this is the smallest so far",
            "줄이기를 중단했습니다. 지금까지 찾은 가장 작은 반례입니다"
        ),
        Halt::OutOfTime(time) => {
            let time = time.as_secs();
            tr!(
                "shrinking stopped after {time} s; this is the smallest so far",
                "{time}초가 지나 줄이기를 멈췄습니다. 지금까지 찾은 가장 작은 반례입니다"
            )
        }
    }
}
