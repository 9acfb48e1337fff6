//! The report of a stress test.

use std::path::Path;

use super::notice::{notice, why_uncompared};
use super::style::{DIM, GOOD, NOTABLE, paint};
use super::{code, evidence, reason, repeat};
use crate::build::Profile;
use crate::judge::batch::{Entry, Options};
use crate::run::Program;
use crate::run::limits::MB;
use crate::stress::cast::Cast;
use crate::stress::inputs::FixedSource;
use crate::stress::orders::Owner;
use crate::stress::save::Saved;
use crate::stress::shrink::Halt;
use crate::stress::stats::Stats;
use crate::stress::{Counterexample, Progress, Stage};
use crate::util::files;
use crate::util::language::tr;
use crate::util::launch::boj;
use crate::util::text::{self, count, display_path, escape};
use crate::workspace::problem::Role;

pub fn progress(progress: Progress) -> String {
    match progress {
        Progress::Building { done, total } => {
            tr!(
                "building {done}/{total} programs; they are kept for the next time",
                "프로그램 컴파일 중 {done}/{total} (다음부터는 생략됩니다)"
            )
        }
        Progress::Checking => {
            tr!("checking the references on the cases", "정답 코드를 케이스로 검증하는 중")
        }
        Progress::Running { stage: Stage::Search, runs } => {
            tr!("{runs} runs, no failure yet", "{runs}번 실행, 아직 반례 없음")
        }
        Progress::Running { stage: Stage::Largest, runs } => tr!(
            "{runs} of the largest inputs, no failure yet",
            "최대 크기 입력 {runs}개 실행, 아직 반례 없음"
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

/// A line for each part, which says whose program plays it.
pub fn parts(cast: &Cast) -> String {
    let name = |owner: Owner, path: &Path| match (owner, escape(files::name(path))) {
        (Owner::User, name) => tr!("{name} (yours)", "{name} (내 코드)"),
        (Owner::Against, _) => format!("{} (--against)", display_path(path)),
        (Owner::TestcaseAc, name) => format!("{name} (testcase.ac)"),
    };
    let mut inputs =
        Vec::from_iter(cast.own_generator.iter().map(|program| name(Owner::User, &program.source)));
    inputs.extend(cast.generators.iter().map(|program| name(Owner::TestcaseAc, &program.source)));
    let mut number = 0;
    for fixed in &cast.fixed {
        match &fixed.source {
            FixedSource::Printed(program) => inputs.push(name(Owner::TestcaseAc, &program.source)),
            _ => number += 1,
        }
    }
    if number > 0 {
        let fixed = count(number, "fixed input");
        inputs.push(tr!("{fixed}", "고정 입력 {number}개"));
    }
    let answers = cast.references.iter().map(|one| name(one.owner, &one.program.source));
    let mut rows =
        vec![(tr!("inputs", "입력"), inputs), (tr!("answers", "정답"), answers.collect())];
    let mut add = |role: Role, owner: Owner, program: &Program| {
        rows.push((reason::role(role), vec![name(owner, &program.source)]));
    };
    if let Some(checker) = &cast.judge.checker {
        let owner = if cast.has_their_checker() { Owner::TestcaseAc } else { Owner::User };
        add(Role::Checker, owner, &checker.program);
    }
    if let Some(interactor) = &cast.judge.interactor {
        add(Role::Interactor, Owner::User, &interactor.program);
    }
    if let Some(validator) = &cast.validator {
        add(Role::Validator, Owner::TestcaseAc, validator);
    }
    rows.retain(|(_, names)| !names.is_empty());
    let width = text::widest(rows.iter().map(|(label, _)| label.clone()));
    let lines = rows.into_iter().map(|(label, names)| {
        paint(DIM, format!("{}  {}", text::pad(&label, width), text::some_of(names)))
    });
    lines.collect::<Vec<_>>().join("\n")
}

pub fn found(found: &Counterexample, entry: &Entry, seed: u64) -> String {
    let Counterexample { stage, run, source, first_bytes, trial, .. } = found;
    let verdict = code(trial.outcome.verdict);
    let path = display_path(&entry.solver.path);
    let run = run + 1;
    let bytes = trial.input.bytes;
    let place = match stage {
        Stage::Search => tr!("in run {run} of --seed {seed}", "--seed {seed}의 {run}번째 실행"),
        Stage::Largest => tr!(
            "on largest input {run} of --seed {seed}",
            "--seed {seed}의 {run}번째 최대 크기 입력"
        ),
    };
    let source =
        source.as_ref().map_or(String::new(), |path| format!(" ({})", escape(files::name(path))));
    let size = match bytes < *first_bytes {
        true => tr!(
            "shrunk from {first_bytes} to {bytes} bytes",
            "{first_bytes}바이트에서 {bytes}바이트로 줄임"
        ),
        false => tr!("{bytes} bytes", "{bytes}바이트"),
    };
    let mut text =
        format!("{verdict} {path} {place}{source}, {size}\n{}", evidence::describe(&trial.outcome));
    if trial.profile == Profile::Debug && trial.outcome.is_overflow() {
        text += &tr!(
            "\n  This is an integer overflow. BOJ's build wraps around with no error, so the answer is probably wrong.\
             \n  Use a wider type. If you want it to wrap, write wrapping_add or wrapping_mul.",
            "\n  정수 오버플로입니다. BOJ에서는 오류 없이 값이 넘쳐서 오답이 될 수 있습니다.\
             \n  더 큰 자료형을 쓰세요. 의도한 것이라면 wrapping_add, wrapping_mul을 쓰세요."
        );
    }
    text
}

pub fn saved(saved: &Saved, found: &Counterexample, entry: &Entry, options: &Options) -> String {
    let options = Options { profile: found.trial.profile, ..options.clone() };
    let path = display_path(&saved.input);
    let id = entry.problem.id;
    let boj = boj();
    let mut lines = vec![repeat(entry, Some(&saved.name), &options)];
    lines.push(match (saved.existed, saved.has_answer) {
        (true, _) => tr!("already saved as {path}", "이미 {path} 파일에 있는 반례입니다"),
        (false, true) => {
            tr!("saved as {path} and .out", "반례를 {path} 및 .out 파일로 저장했습니다")
        }
        (false, false) => {
            tr!("saved as {path}, with no .out", "반례를 {path} 파일로 저장했습니다 (.out 없음)")
        }
    });
    if saved.needs_checker {
        lines.push(tr!(
            "This case needs a checker, since many answers are right. `judge` leaves its output UNCHECKED until you write one \
             with `{boj} new {id} --checker`. A checker of testcase.ac runs only in `stress` and `submit`.",
            "정답이 여러 개인 문제여서 이 케이스에는 체커가 필요합니다. `{boj} new {id} --checker` 명령으로 만들기 전에는 `judge`가 \
             출력을 확인하지 못합니다. testcase.ac의 체커는 `stress`와 `submit`에서만 실행됩니다."
        ));
    }
    lines.join("\n")
}

pub fn warnings_after_failure(found: &Counterexample) -> Vec<String> {
    let halt = found.halt.map(|halt| match halt {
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
    });
    halt.into_iter().chain(found.notice.iter().map(notice)).collect()
}

pub fn nothing(stats: &Stats, cast: &Cast, seed: u64) -> String {
    let Stats { runs: number, largest_runs, .. } = *stats;
    let runs = count(number, "run");
    let settings = &cast.judge.settings;
    let result = match stats.compared {
        0 => paint(NOTABLE, tr!("no crash and no exceeded limit", "런타임 에러와 제한 초과 없음")),
        _ => paint(GOOD, tr!("no counterexample", "반례 없음")),
    };
    let mut heading =
        tr!("{result} in {runs} of --seed {seed}", "{result}: --seed {seed}, {number}번 실행");
    if largest_runs > 0 {
        let largest = count(largest_runs, "largest input");
        heading += &tr!(", and on {largest}", ", 최대 크기 입력 {largest_runs}개");
    }
    let compared = match (stats.compared, size(stats.largest_compared)) {
        (0, _) => tr!(
            "none, since there is no reference; wrong answers were not looked for",
            "없음. 정답 코드가 없어 오답은 찾지 않았습니다"
        ),
        (_, size) if stats.reference_was_slow => tr!(
            "{size}; the reference is too slow for more",
            "{size}. 더 큰 입력은 정답 코드가 너무 느립니다"
        ),
        (_, size) => size,
    };
    let memory = match stats.worst.memory {
        Some(bytes) => format!("{:.1} MB", bytes as f64 / MB as f64),
        None => tr!("not measured", "측정 안 됨"),
    };
    let rows = [
        (tr!("largest input compared:", "비교한 가장 큰 입력:"), compared),
        (tr!("largest input run:", "실행한 가장 큰 입력:"), size(stats.largest_run)),
        (
            tr!("worst time:", "최대 시간:"),
            format!("{} ms / {} s", stats.worst.time().as_millis(), settings.time_limit),
        ),
        (tr!("worst memory:", "최대 메모리:"), format!("{memory} / {} MB", settings.memory_limit)),
    ];
    let width = text::widest(rows.iter().map(|(label, _)| label.clone()));
    rows.iter().fold(heading, |text, (label, value)| {
        format!("{text}\n  {} {value}", text::pad(label, width))
    })
}

pub fn warnings_after_pass(stats: &Stats, cast: &Cast) -> Vec<String> {
    let doubt = |(first, times): &(_, usize)| match (notice(first), times) {
        (text, 1) => text,
        (text, times) => tr!(
            "in {times} runs, such as this one: {text}",
            "같은 일이 {times}번 있었습니다: {text}"
        ),
    };
    let mut warnings: Vec<String> = stats.doubts.iter().map(doubt).collect();
    let missed = stats.runs.saturating_sub(stats.compared);
    let why = why_uncompared();
    if stats.compared > 0 && missed > stats.runs / 10 {
        warnings.push(tr!(
            "{missed} of the runs went unchecked; {why}",
            "{missed}번은 출력을 확인하지 못했습니다. {why}"
        ));
    }
    if cast.own_generator.is_none() && stats.largest_runs == 0 {
        warnings.push(tr!(
            "testcase.ac has no large input for this problem; a generator with the real bounds (`stress --init`) also tests speed",
            "testcase.ac에는 이 문제의 큰 입력이 없습니다. 실제 제한대로 제너레이터를 만들면(`stress --init`) 시간 초과도 찾을 수 있습니다"
        ));
    }
    warnings
}

fn size(bytes: u64) -> String {
    match bytes {
        ..10_000 => tr!("{bytes} bytes", "{bytes}바이트"),
        10_000..MB => format!("{} KB", bytes >> 10),
        _ => format!("{:.1} MB", bytes as f64 / MB as f64),
    }
}
