//! The report of a stress test that found nothing: what it covered, and what came near a limit.

use super::name;
use crate::backwards::{Size, Stop};
use crate::helpers::Programs;
use crate::report::style::{GOOD, NOTABLE, paint};
use crate::report::{size, write_tool};
use crate::run::limits::{Limits, MB};
use crate::stress::inputs::Input;
use crate::stress::search::{ENOUGH_COMPARED, Stats};
use crate::util::language::tr;
use crate::util::launch::boj;
use crate::util::text::{self, count};
use crate::workspace::manifest::Settings;
use crate::workspace::problem::{Problem, Role};
use crate::workspace::tools;

pub fn nothing(stats: &Stats, settings: &Settings, seed: u64) -> String {
    let Stats { runs: number, largest_runs, .. } = *stats;
    let runs = count(number, "run");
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
    let mut rows = vec![
        (tr!("largest input compared:", "비교한 가장 큰 입력:"), compared),
        (
            tr!("largest input run:", "실행한 가장 큰 입력:"),
            stats.largest_run.as_deref().map_or(size(0), sketch),
        ),
        (
            tr!("worst time:", "최대 시간:"),
            format!("{} ms / {} s", stats.worst.time().as_millis(), settings.time_limit),
        ),
        (tr!("worst memory:", "최대 메모리:"), format!("{memory} / {} MB", settings.memory_limit)),
    ];
    if !stats.sizes.is_empty() {
        let mut sizes = Vec::from_iter(stats.sizes.iter().map(reach));
        sizes.extend(
            stats.are_sizes_apart.then(|| {
                tr!("one at a time, not in one input", "한 입력이 아니라 하나씩 따로 도달")
            }),
        );
        rows.insert(2, (tr!("sizes reached:", "도달한 크기:"), sizes.join("; ")));
    }
    let width = text::widest(rows.iter().map(|(label, _)| label.clone()));
    rows.iter().fold(heading, |text, (label, value)| {
        format!("{text}\n  {} {value}", text::pad(label, width))
    })
}

/// `N = 100,000`, or else the bytes of the largest input.
pub fn largest(stats: &Stats) -> String {
    match stats.sizes.iter().filter(|size| size.reached > 0).max_by_key(|size| size.reached) {
        Some(size) => format!("{} = {}", size.name, text::grouped(size.reached, ',')),
        None => size(stats.largest_run.as_ref().map_or(0, |input| input.bytes)),
    }
}

/// `N 250 of 1,000,000`
fn reach(size: &Size) -> String {
    let name = &size.name;
    let reached = text::grouped(size.reached, ',');
    match size.bound.map(|bound| text::grouped(bound, ',')) {
        Some(bound) => tr!("{name} {reached} of {bound}", "{name} {reached} / {bound}"),
        None if size.stop == Stop::NoBound => {
            tr!("{name} {reached}, with no bound", "{name} {reached} (제한 없음)")
        }
        None => {
            tr!("{name} {reached}, with an unknown bound", "{name} {reached} (제한을 알 수 없음)")
        }
    }
}

/// A warning, if some sizes stayed under half of their bounds.
fn short_sizes(sizes: &[Size]) -> Option<String> {
    let lines = sizes.iter().filter(|size| size.is_short()).map(|size| {
        let why = match size.stop {
            Stop::TooLarge => {
                tr!("a larger input would be over 64 MB", "더 크면 입력이 64 MB를 넘음")
            }
            Stop::Deadline => tr!(
                "the validator is too slow for the search's deadline",
                "밸리데이터가 느려서 탐색 시간이 끝남"
            ),
            Stop::RefusedLater => tr!(
                "the real validator refuses our larger input",
                "더 큰 입력을 실제 밸리데이터가 거부함"
            ),
            Stop::OutOfTime => tr!("the time ran out first", "시험하기 전에 시간이 끝남"),
            Stop::Dropped => tr!(
                "no reference could finish our larger input",
                "더 큰 입력은 정답 코드가 끝내지 못함"
            ),
            _ => tr!(
                "we found no larger input that passes the validator",
                "밸리데이터를 통과하는 더 큰 입력을 찾지 못함"
            ),
        };
        format!("\n  {}: {why}", reach(size))
    });
    let lines: String = lines.collect();
    (!lines.is_empty()).then(|| {
        tr!(
            "some sizes stayed under half of their bounds{lines}",
            "제한의 절반에 못 미친 크기가 있습니다{lines}"
        )
    })
}

/// Why a reference that can be used left some outputs unchecked.
pub fn why_uncompared(stats: &Stats, settings: &Settings) -> String {
    if settings.special_judge && settings.tolerance.is_none() && !stats.reference_was_slow {
        tr!(
            "many answers are right, and there is no checker for an output that differs",
            "정답이 여러 개인데, 다른 출력을 판정할 체커가 없습니다"
        )
    } else if stats.reference_was_slow {
        tr!("the brute force or reference is too slow", "정답 코드가 너무 느립니다")
    } else {
        tr!("the brute force or reference gave no answer", "정답 코드가 답을 내지 않았습니다")
    }
}

/// An input's size, and what it is like if we know.
fn sketch(input: &Input) -> String {
    match &input.description {
        Some(description) => format!("{} ({description})", size(input.bytes)),
        None => size(input.bytes),
    }
}

pub fn warnings_after_pass(stats: &Stats, programs: &Programs) -> Vec<String> {
    let settings = programs.settings();
    let limits = Limits::solver(settings, 0);
    let mut warnings =
        Vec::from_iter(programs.package.why_missing.clone().filter(|_| stats.compared == 0));
    let missed = stats.unchecked;
    if stats.compared > 0 && missed > stats.runs / 10 {
        warnings.push(tr!(
            "{missed} of the runs went unchecked: {why}",
            "{missed}번은 출력을 확인하지 못했습니다: {why}",
            why = why_uncompared(stats, settings)
        ));
    }
    let longer = tr!(
        "`{boj} stress {id} --seconds 60` tries more",
        "`{boj} stress {id} --seconds 60` 명령으로 더 시험할 수 있습니다",
        boj = boj(),
        id = programs.session.problem.id
    );
    let number = stats.small_compared;
    let is_few = stats.has_compared_too_few && !programs.package.metadata.is_output_only;
    if is_few && stats.compared > 0 {
        warnings.push(tr!(
            "this pass says little: it compared {inputs}, and {ENOUGH_COMPARED} would be enough{advice}",
            "작은 입력을 {number}개만 비교해서 이 결과는 믿기 어렵습니다({ENOUGH_COMPARED}개는 필요합니다){advice}",
            inputs = count(number, "small input"),
            advice = if stats.generated.is_empty() || stats.was_cut_short { String::new() } else { format!("; {longer}") }
        ));
    }
    if stats.was_cut_short {
        warnings.push(tr!(
            "the time ran out before the main shapes of the largest input were tried; {longer}",
            "최대 크기 입력의 주요 모양을 다 시험하기 전에 시간이 끝났습니다. {longer}"
        ));
    }
    let source = |input: &Input| name(input.owner(), &input.maker);
    if let Some((input, usage)) = stats.slowest.as_ref().filter(|(_, it)| it.is_near_time(&limits))
    {
        warnings.push(tr!(
            "the slowest input took {share:.0}% of the time limit, and BOJ may be slower: {input}, from {source}",
            "가장 느린 입력에서 시간 제한의 {share:.0}%를 썼습니다. BOJ에서는 더 느릴 수 있습니다: {input}, {source}",
            share = 100.0 * usage.time().div_duration_f64(limits.cpu),
            source = source(input),
            input = sketch(input)
        ));
    }
    if let Some((input, usage)) =
        stats.most_memory.as_ref().filter(|(_, it)| it.is_near_memory(&limits))
    {
        warnings.push(tr!(
            "one input took {share}% of the memory limit: {input}, from {source}",
            "메모리 제한의 {share}%를 쓴 입력이 있습니다: {input}, {source}",
            share = 100 * usage.memory.unwrap_or(0) / limits.memory,
            source = source(input),
            input = sketch(input)
        ));
    }
    warnings.extend(lack_of_large_inputs(stats, programs.session.problem));
    warnings
}

fn lack_of_large_inputs(stats: &Stats, problem: &Problem) -> Option<String> {
    if tools::written(problem, Role::Generator).is_some() {
        return None;
    }
    let why =
        stats.obstacle.clone().unwrap_or_else(|| tr!("nothing makes them", "만들 프로그램이 없음"));
    let none = (stats.obstacle.is_some() || stats.largest_runs == 0).then(|| {
        tr!("large inputs were not tried, because {why}", "큰 입력은 시험하지 못했습니다({why})")
    });
    let (lack, advice) =
        (short_sizes(&stats.sizes).or(none)?, write_tool(problem, Role::Generator));
    Some(tr!("{lack}\nFor more inputs, {advice}", "{lack}\n입력을 더 시험하려면 {advice}"))
}
