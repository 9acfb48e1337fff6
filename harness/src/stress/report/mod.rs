//! The report of a stress test: its programs, and the failure or the doubt that it found.

mod pass;

pub use pass::{
    Gap, disagreement, gap, largest_in, nothing_found, warnings_after_pass, worst_usage,
};

use std::path::Path;

use super::save::Saved;
use super::shrink::{Counterexample, Halt};
use super::trial::{Place, Trial};
use crate::build::Profile;
use crate::judge::{Entry, InputMaker, Options, Verdict, drop_case, if_wrong};
use crate::problem_judge::{Owner, ProblemJudge};
use crate::report::evidence::describe_named;
use crate::report::style::{DIM, paint};
use crate::report::{heading, reason, repeat, size};
use crate::test_set::{Source, TestMaker};
use crate::util::files;
use crate::util::language::tr;
use crate::util::launch::boj;
use crate::util::text::{self, count, display_path, escape};
use crate::workspace::cases::{ExtraCheck, Origin};
use crate::workspace::problem::Role;

/// An input with more bytes than this is described, since nobody will read it.
const LARGE: u64 = 1 << 10;

fn name(owner: Owner, path: &Path) -> String {
    let name = escape(files::name(path));
    match owner {
        Owner::User => tr!("{name} (yours)", "{name} (내 코드)"),
        Owner::Against => format!("{} (--against)", display_path(path)),
        Owner::TestcaseAc => format!("{name} (testcase.ac)"),
    }
}

/// A line for each part, which says whose program plays it. `None` if there are no inputs.
pub fn parts(judge: &ProblemJudge) -> Option<String> {
    let inputs = sources(judge);
    if inputs.is_empty() {
        return None;
    }
    let answers = judge.references().iter().map(|it| name(it.tool.owner, &it.tool.path));
    let mut rows =
        vec![(tr!("inputs", "입력"), inputs), (tr!("answers", "정답"), answers.collect())];
    let folder = judge.folder();
    for (role, theirs) in [
        (Role::Checker, &folder.checker),
        (Role::Interactor, &None),
        (Role::Validator, &folder.validator),
    ] {
        let own = judge.problem().tool(role).map(|own| name(Owner::User, &own.path));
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

fn sources(judge: &ProblemJudge) -> Vec<String> {
    let mut number = 0;
    let mut names = Vec::new();
    for source in &TestMaker::new(judge).sources {
        match source {
            Source::File { .. } | Source::NoInput => number += 1,
            Source::Own(_) => names.push(name(Owner::User, source.path())),
            _ => names.push(name(Owner::TestcaseAc, source.path())),
        }
    }
    if number > 0 {
        names.insert(
            0,
            tr!("{inputs}", "고정 입력 {number}개", inputs = count(number, "fixed input")),
        );
    }
    names
}

fn place(trial: &Trial) -> String {
    let source = &trial.test.input.source;
    let name = escape(files::name(source));
    match trial.place {
        Place::OwnCase => tr!("on {case}", "케이스 {case}", case = display_path(source)),
        Place::TestSet(number) => tr!(
            "on test {number} of the test set ({name})",
            "테스트 세트의 {number}번째 테스트 ({name})"
        ),
        Place::Search { seed, run } => {
            tr!("in run {run} of --seed {seed} ({name})", "--seed {seed}의 {run}번째 실행 ({name})")
        }
    }
}

pub(super) fn found(found: &Counterexample, entry: &Entry) -> String {
    let Counterexample { first_bytes, trial, .. } = found;
    let outcome = &trial.attempt.outcome;
    let bytes = trial.test.input.bytes;
    let size = if bytes < *first_bytes {
        tr!(
            "shrunk from {first_bytes} to {bytes} bytes",
            "{first_bytes}바이트에서 {bytes}바이트로 줄임"
        )
    } else {
        tr!("{bytes} bytes", "{bytes}바이트")
    };
    let path = display_path(&entry.solver.path);
    let mut text = format!("{} {path} {}, {size}\n", heading(outcome), place(trial));
    text += &match (&trial.test.input.traits.description, &found.first_description) {
        _ if bytes <= LARGE => String::new(),
        (Some(now), _) => tr!("  the input has {now}\n", "  입력의 모양: {now}\n"),
        (None, Some(first)) => {
            tr!("  before shrinking, the input had {first}\n", "  줄이기 전 입력의 모양: {first}\n")
        }
        (None, None) => String::new(),
    };
    text += &evidence(trial, entry);
    if trial.test.input.maker == InputMaker::Validator {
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
    let answer = trial.test.answer.as_ref().map(|answer| &*answer.source);
    describe_named(&trial.attempt.outcome, answer, &entry.solver.path)
}

pub(super) fn doubtful(trial: &Trial, entry: &Entry) -> String {
    tr!(
        "{verdict} {path} is not blamed, and no case was saved\n{shown}",
        "{verdict} {path} 풀이의 잘못으로 보지 않았고, 케이스를 저장하지 않았습니다\n{shown}",
        verdict = heading(&trial.attempt.outcome),
        path = display_path(&entry.solver.path),
        shown = evidence(trial, entry)
    )
}

pub(super) fn input_is_in(path: &Path) -> String {
    tr!("The input is in {path}", "입력은 {path} 파일에 있습니다", path = display_path(path))
}

/// The program that gave the answer to a wrong output. It may be wrong itself.
fn answering_program(trial: &Trial) -> Option<&Path> {
    let answer = trial.test.answer.as_ref()?;
    let differs = matches!(trial.attempt.outcome.verdict(), Verdict::Wrong | Verdict::Presentation);
    if differs && answer.origin == Origin::Program { Some(&answer.source) } else { None }
}

pub(super) fn saved(
    saved: &Saved,
    found: &Counterexample,
    entry: &Entry,
    options: &Options,
) -> String {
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
    if found.trial.test.input.bytes >= 10_000 {
        line += &format!(" ({})", size(found.trial.test.input.bytes));
    }
    let mut lines = vec![repeat(entry, Some(&saved.name), &options), line];
    if let Some(extra_check) = saved.extra_check {
        let file = display_path(&extra_check.beside(&saved.input));
        lines.push(match extra_check {
            ExtraCheck::Refused => tr!(
                "The case fails for as long as the solver prints the output in {file}.",
                "풀이가 {file} 파일의 내용을 출력하는 동안에는 이 케이스가 실패합니다."
            ),
            ExtraCheck::Overflow | ExtraCheck::Assertion => tr!(
                "Because of {file}, the case fails for as long as a build with checks panics.",
                "{file} 파일이 있으므로, 검사를 켠 빌드에서 panic이 나는 동안에는 이 케이스가 실패합니다."
            ),
        });
    }
    let drop = drop_case(id, &saved.input);
    if let Some(program) = answering_program(&found.trial) {
        lines.push(paint(DIM, tr!(
"The expected output is not BOJ's: a program made it. To drop the case, {drop}.\n{step}",
"이 정답은 BOJ의 것이 아니라 프로그램이 만든 것입니다. 이 케이스를 빼려면 {drop}.\n{step}",
step = if_wrong(entry.problem, &[program.to_owned()]))));
    } else if found.trial.test.input.maker == InputMaker::Validator {
        lines.push(tr!("To drop the case, {drop}.", "이 케이스를 빼려면 {drop}."));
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

pub(super) fn halted(halt: Halt) -> String {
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
