//! The report of a stress test that found nothing: what it covered, and what came near a limit.

use anyhow::Result;

use crate::from_validator::{Size, Stop};
use crate::judge::Overflows;
use crate::problem_judge::ProblemJudge;
use crate::report::style::{GOOD, NOTABLE, note, paint};
use crate::report::{size, write_tool};
use crate::run::limits::{Limits, MB};
use crate::stress::coverage::{Coverage, Group, Sketch};
use crate::util::files;
use crate::util::language::tr;
use crate::util::launch::boj;
use crate::util::text::{self, count, escape};
use crate::workspace::manifest::Settings;
use crate::workspace::problem::Role;
use crate::workspace::tools;

pub fn nothing_found(coverage: &Coverage, settings: &Settings, seed: u64) -> String {
    let result = match coverage.compared.count {
        0 => paint(NOTABLE, tr!("no crash and no exceeded limit", "런타임 에러와 제한 초과 없음")),
        _ => paint(GOOD, tr!("no counterexample", "반례 없음")),
    };
    let Coverage { in_search, in_test_set, .. } = *coverage;
    let heading = tr!(
        "{result} in {runs} of --seed {seed}, after {tests} of the test set",
        "{result}: 테스트 세트 {in_test_set}개, --seed {seed}로 {in_search}번 실행",
        runs = count(in_search, "run"),
        tests = count(in_test_set, "test")
    );
    let groups = [&coverage.compared, &coverage.unchecked];
    let largest =
        groups.iter().filter_map(|group| group.largest.as_ref()).max_by_key(|it| it.bytes);
    let mut rows = vec![
        (tr!("largest input compared:", "비교한 가장 큰 입력:"), largest_compared(coverage)),
        (tr!("largest input run:", "실행한 가장 큰 입력:"), largest.map_or(size(0), sketch)),
    ];
    if !coverage.lessons.sizes.is_empty() {
        rows.push((tr!("sizes reached:", "도달한 크기:"), sizes_reached(coverage)));
    }
    let [time, memory] = worst_usage(coverage, settings);
    rows.push((tr!("worst time:", "최대 시간:"), time));
    rows.push((tr!("worst memory:", "최대 메모리:"), memory));
    let width = text::widest(rows.iter().map(|(label, _)| label.clone()));
    let lines =
        rows.iter().map(|(label, value)| format!("\n  {} {value}", text::pad(label, width)));
    heading + &String::from_iter(lines)
}

/// The most time and the most memory of any test, each beside its limit.
pub fn worst_usage(coverage: &Coverage, settings: &Settings) -> [String; 2] {
    let memory = match coverage.worst.memory {
        Some(bytes) => format!("{:.1} MB", bytes as f64 / MB as f64),
        None => tr!("not measured", "측정 안 됨"),
    };
    [
        format!("{} ms / {} s", coverage.worst.time().as_millis(), settings.time_limit),
        format!("{memory} / {} MB", settings.memory_limit),
    ]
}

fn largest_compared(coverage: &Coverage) -> String {
    let Some(largest) = &coverage.compared.largest else {
        return tr!("none, so wrong answers were not looked for", "없음. 오답은 찾지 않았습니다");
    };
    let size = size(largest.bytes);
    let has_run_larger =
        coverage.unchecked.largest.as_ref().is_some_and(|it| it.bytes > largest.bytes);
    if has_run_larger && was_reference_slow(coverage) {
        return tr!(
            "{size}; the reference is too slow for more",
            "{size}. 더 큰 입력은 정답 코드가 너무 느립니다"
        );
    }
    size
}

fn was_reference_slow(coverage: &Coverage) -> bool {
    coverage.lessons.speeds.iter().any(|speed| speed.has_exceeded_a_limit())
}

/// `N = 100,000`, or else the bytes of the group's largest input.
pub fn largest_in(group: &Group, coverage: &Coverage) -> String {
    let Some(largest) = &group.largest else { return size(0) };
    let named =
        coverage.lessons.sizes.iter().zip(&group.sizes).rev().max_by_key(|(_, value)| **value);
    match named {
        Some((named, &value)) if largest.is_measured && value > 0 => {
            format!("{} = {}", named.name, text::grouped(value, ','))
        }
        _ => size(largest.bytes),
    }
}

fn sizes_reached(coverage: &Coverage) -> String {
    let sizes = &coverage.lessons.sizes;
    let reached = Vec::from_iter((0..sizes.len()).map(|place| coverage.reached(place)));
    let mut parts =
        Vec::from_iter(sizes.iter().zip(&reached).map(|(size, &value)| reach(size, value)));
    if !coverage.sizes.contains(&reached) {
        parts.push(tr!("one at a time, not in one input", "한 입력이 아니라 하나씩 따로 도달"));
    }
    parts.join("; ")
}

/// `N 250 of 1,000,000`
fn reach(size: &Size, reached: i64) -> String {
    let name = &size.name;
    let reached = text::grouped(reached, ',');
    match (size.bound.map(|bound| text::grouped(bound, ',')), size.stop) {
        (Some(bound), _) => tr!("{name} {reached} of {bound}", "{name} {reached} / {bound}"),
        (None, Stop::NoBound) => {
            tr!("{name} {reached}, with no bound", "{name} {reached} (제한 없음)")
        }
        (None, _) => {
            tr!("{name} {reached}, with an unknown bound", "{name} {reached} (제한을 알 수 없음)")
        }
    }
}

/// An input's size, and what it is like if we know.
fn sketch(input: &Sketch) -> String {
    match &input.description {
        Some(description) => format!("{} ({description})", size(input.bytes)),
        None => size(input.bytes),
    }
}

/// A note, if the solver passed a test only because another accepted reference agrees with it.
pub fn disagreement(coverage: &Coverage) -> Option<String> {
    let [differing, backer] = coverage.disagreement.as_ref()?.each_ref().map(|it| files::name(it));
    Some(note(&tr!(
        "{differing} gives another answer to some input, but {backer} prints what the solver prints, and BOJ accepts that",
        "어떤 입력에서는 {differing} 파일의 답이 다릅니다. 하지만 BOJ에서 맞은 {backer} 파일이 풀이와 같은 답을 냅니다"
    )))
}

/// Why a stress test that found nothing has still not done its job.
pub enum Gap {
    NoInputs(String),
    /// A reference could be built, but no output was compared with its answer.
    NothingCompared(String),
    /// The same, and the user's own reference is the cause.
    OwnReferenceIsSilent(String),
}

pub fn gap(coverage: &Coverage, judge: &ProblemJudge) -> Option<Gap> {
    if coverage.count() == 0 {
        return Some(Gap::NoInputs(why_no_inputs(coverage, judge)));
    }
    let unbuilt = judge.session().unbuilt();
    let has_reference =
        judge.references().iter().any(|it| !unbuilt.contains(&files::name(&it.tool.path)));
    if coverage.compared.count > 0 || !has_reference {
        return None;
    }
    let has_answers = coverage.lessons.speeds.iter().any(|speed| speed.has_answered());
    let why = if has_answers {
        tr!(
            "many answers are right, and there is no checker for an output that differs",
            "정답이 여러 개인데, 다른 출력을 판정할 체커가 없습니다"
        )
    } else if was_reference_slow(coverage) {
        tr!("the brute force or reference is too slow", "정답 코드가 너무 느립니다")
    } else {
        tr!("the brute force or reference gave no answer", "정답 코드가 답을 내지 않았습니다")
    };
    let text = tr!("nothing was compared: {why}", "한 번도 비교하지 못했습니다: {why}");
    Some(if !has_answers && judge.own_reference().is_some() {
        Gap::OwnReferenceIsSilent(text)
    } else {
        Gap::NothingCompared(text)
    })
}

fn why_no_inputs(coverage: &Coverage, judge: &ProblemJudge) -> String {
    let advice = write_tool(judge.problem(), Role::Generator);
    let cause = judge.folder().why_missing.as_ref().or(coverage.lessons.obstacle.as_ref());
    match cause {
        Some(cause) => tr!(
            "there are no inputs to try, so {advice}: {cause}",
            "시험할 입력이 없습니다. {advice}: {cause}"
        ),
        None if judge.problem().folder_in_clone.is_none() => tr!(
            "there are no inputs to try; run `{boj} setup` once, or {advice}",
            "시험할 입력이 없습니다. `{boj} setup` 명령을 한 번 실행하거나, {advice}",
            boj = boj()
        ),
        None => tr!(
            "there are no inputs to try: testcase.ac gave none but the samples, so {advice}",
            "시험할 입력이 없습니다. testcase.ac에서 예제 말고는 입력을 얻지 못했습니다. {advice}"
        ),
    }
}

pub fn warnings_after_pass(
    coverage: &Coverage,
    judge: &ProblemJudge,
    overflows: &Overflows,
) -> Result<Vec<String>> {
    let mut warnings = coverage.warnings.texts();
    if coverage.count() == 0 {
        return Ok(warnings);
    }
    if coverage.compared.count == 0 {
        warnings.extend(judge.folder().why_missing.clone());
    }
    if coverage.unchecked.count > 0 && overflows.checked_build()?.is_none() {
        warnings.push(tr!(
            "the solver does not compile with overflow checks, so overflows were not looked for",
            "풀이가 오버플로 검사를 켜면 컴파일되지 않아서 오버플로는 찾지 않았습니다"
        ));
    }
    warnings.extend(near_the_limits(coverage, &judge.problem().settings));
    warnings.extend(lack_of_large_inputs(coverage, judge));
    Ok(warnings)
}

fn near_the_limits(coverage: &Coverage, settings: &Settings) -> Vec<String> {
    let limits = Limits::solver(settings, 0);
    let worst = coverage.worst;
    let mut warnings = Vec::new();
    if let Some(input) = &coverage.slowest
        && worst.is_near_time(&limits)
    {
        warnings.push(tr!(
"the slowest input took {share:.0}% of the time limit, and BOJ may be slower: {input}, from {source}",
"가장 느린 입력에서 시간 제한의 {share:.0}%를 썼습니다. BOJ에서는 더 느릴 수 있습니다: {input}, {source}",
share = 100.0 * worst.time().div_duration_f64(limits.cpu), source = escape(files::name(&input.source)), input = sketch(input)));
    }
    if let Some(input) = &coverage.most_memory
        && worst.is_near_memory(&limits)
    {
        warnings.push(tr!(
            "one input took {share}% of the memory limit: {input}, from {source}",
            "메모리 제한의 {share}%를 쓴 입력이 있습니다: {input}, {source}",
            share = 100 * worst.memory.unwrap_or(0) / limits.memory,
            source = escape(files::name(&input.source)),
            input = sketch(input)
        ));
    }
    warnings
}

fn lack_of_large_inputs(coverage: &Coverage, judge: &ProblemJudge) -> Option<String> {
    let problem = judge.problem();
    if tools::written(problem, Role::Generator).is_some() || judge.folder().metadata.is_output_only
    {
        return None;
    }
    let not_tried = |why: &str| {
        tr!("large inputs were not tried, because {why}", "큰 입력은 시험하지 못했습니다({why})")
    };
    let lack = match (&coverage.lessons.obstacle, judge.validator()) {
        (None, Some(_)) => short_sizes(coverage)?,
        (Some(obstacle), _) if coverage.has_run_a_largest => tr!(
            "only a few large inputs were tried, because {obstacle}",
            "큰 입력은 몇 개만 시험했습니다({obstacle})"
        ),
        (Some(obstacle), _) => not_tried(obstacle),
        (None, None) if coverage.has_run_a_largest => return None,
        (None, None) => not_tried(&tr!("nothing makes them", "만들 프로그램이 없음")),
    };
    let advice = write_tool(problem, Role::Generator);
    Some(tr!("{lack}\nFor more inputs, {advice}", "{lack}\n입력을 더 시험하려면 {advice}"))
}

/// A warning, if some sizes stayed under half of their bounds.
fn short_sizes(coverage: &Coverage) -> Option<String> {
    let mut lines = String::new();
    for (place, size) in coverage.lessons.sizes.iter().enumerate() {
        let reached = coverage.reached(place);
        if size.is_short(reached) {
            lines +=
                &format!("\n  {}: {}", reach(size, reached), why_short(coverage, size, reached));
        }
    }
    if lines.is_empty() {
        return None;
    }
    Some(tr!(
        "some sizes stayed under half of their bounds{lines}",
        "제한의 절반에 못 미친 크기가 있습니다{lines}"
    ))
}

fn why_short(coverage: &Coverage, size: &Size, reached: i64) -> String {
    let had_a_larger_input = reached < size.planned / 2;
    match size.stop {
        _ if had_a_larger_input && coverage.lessons.has_refused_a_largest => tr!(
            "the real validator does not accept our larger input",
            "더 큰 입력을 실제 밸리데이터가 받아들이지 않음"
        ),
        _ if had_a_larger_input => tr!(
            "no reference could finish our larger input",
            "더 큰 입력은 정답 코드가 끝내지 못함"
        ),
        Stop::TooLarge => tr!("a larger input would be over 64 MB", "더 크면 입력이 64 MB를 넘음"),
        Stop::Deadline => tr!(
            "the validator is too slow for the search's deadline",
            "밸리데이터가 느려서 탐색 시간이 끝남"
        ),
        _ => tr!(
            "we found no larger input that passes the validator",
            "밸리데이터를 통과하는 더 큰 입력을 찾지 못함"
        ),
    }
}
