//! The sentences of `submit`.

use crate::judge::{Judged, Panic, Verdict};
use crate::report::reason;
use crate::report::style::{self, DIM, GOOD, NOTABLE, paint};
use crate::stress::{self, Coverage, Group};
use crate::submit::checks::{Risk, RiskKind};
use crate::submit::clipboard::{Fallback, NoClipboard, NotCopied};
use crate::submit::untidy::{Untidiness, UntidyFailure};
use crate::submit::{Checked, Finding};
use crate::util::language::tr;
use crate::util::text::{self, count, display_path, escape};
use crate::workspace::cases::{self, Case};
use crate::workspace::manifest::Settings;
use crate::workspace::problem::Source;

pub(super) fn risk(solver: &Source, Risk { line, kind }: &Risk) -> String {
    let what = match kind {
        RiskKind::Firewall(text) => {
            let text = text::quote(text);
            tr!(
                "the submit form's firewall may take {text} for HTML; reword it",
                "제출 페이지의 방화벽이 {text} 부분을 HTML로 보고 막을 수 있습니다. 표현을 바꾸세요"
            )
        }
        RiskKind::WritesToStderr => tr!("this writes to standard error", "표준 에러에 출력합니다"),
        RiskKind::TooNew { item, since, allowed } => tr!(
            "`{item}` needs Rust {since}, but the crate's rust-version is {allowed}; BOJ's compiler may be too old for it",
            "`{item}`에는 Rust {since} 이상이 필요한데 rust-version은 {allowed}입니다. BOJ에서 컴파일 에러가 날 수 있습니다"
        ),
    };
    format!("{}:{line}: {what}", display_path(&solver.path))
}

pub(super) fn too_long(solver: &Source, bytes: usize) -> String {
    tr!(
        "{path} has {bytes} bytes; the judge takes 512 KB at most",
        "{path} 파일은 {bytes}바이트입니다. 512 KB까지만 제출할 수 있습니다",
        path = display_path(&solver.path)
    )
}

pub(super) fn overflow(solver: &Source, case: &Case, Panic { message, lines }: &Panic) -> String {
    tr!(
        "{path}:{line}: this overflows on case {case} ({message}), but the judge's build continues with no error",
        "{path}:{line}: 케이스 {case}에서 오버플로가 납니다({message}). 채점용 빌드는 오류 없이 계속 실행됩니다",
        path = display_path(&solver.path),
        line = lines.first().map_or("?".to_owned(), usize::to_string),
        case = escape(&case.name)
    )
}

pub(super) fn changed(solver: &Source) -> String {
    tr!(
        "{path} changed while it was checked; try again",
        "검사하는 동안 {path} 파일이 바뀌었습니다. 다시 실행하세요",
        path = display_path(&solver.path)
    )
}

pub(super) fn untidy(UntidyFailure { case, untidiness, outcome, .. }: &UntidyFailure) -> String {
    tr!(
        "case {case} gets {verdict} if its input {how}. BOJ's old data can be like that; to be safe, read tokens with `split_ascii_whitespace`",
        "케이스 {case}의 입력에 {how} 결과가 '{verdict}'입니다. BOJ의 오래된 데이터에는 이런 입력이 있으므로 `split_ascii_whitespace`로 토큰을 읽는 것이 안전합니다",
        case = escape(&case.name),
        verdict = reason::verdict(outcome.verdict()),
        how = match untidiness {
            Untidiness::NoLastLineBreak =>
                tr!("lacks the last line break", "마지막 줄바꿈이 없으면"),
            Untidiness::BlanksAtLineEnds =>
                tr!("has a blank at the end of each line", "줄 끝마다 공백이 있으면"),
        }
    )
}

pub(super) fn test_set_passed(coverage: &Coverage, settings: &Settings) -> String {
    let [time, memory] = stress::report::worst_usage(coverage, settings);
    tr!(
        "no failure in the test set; at most {time} and {memory}",
        "테스트 세트에서 실패 없음. 최대 {time}, {memory}"
    )
}

/// The last line, after the source was handed over.
pub fn how_much_was_checked(checked: &Checked) -> String {
    let (Some(judged), []) = (&checked.cases, &checked.findings[..]) else {
        return paint(
            NOTABLE,
            tr!(
                "It failed the checks, and was handed over only because of --force.",
                "검사를 통과하지 못했지만 --force 때문에 내보냈습니다."
            ),
        );
    };
    let coverage = &checked.coverage;
    let inputs = |group: &Group| {
        tr!(
            "{inputs}, up to {largest}",
            "생성한 입력 {number}개(최대 {largest})",
            number = group.count,
            inputs = count(number, "generated input"),
            largest = stress::report::largest_in(group, coverage)
        )
    };
    let compared = &coverage.compared;
    let accepted = accepted_cases(judged);
    let mut line = match (&accepted, compared.count) {
        (None, 0) => tr!("No answer was checked.", "정답은 확인하지 못했습니다."),
        (Some(cases), 0) => tr!("Checked on {cases} only.", "정답은 {cases}만 확인했습니다."),
        (None, _) => {
            tr!("Checked on {inputs}.", "{inputs}로 확인했습니다.", inputs = inputs(compared))
        }
        (Some(cases), _) => tr!(
            "Checked on {cases} and {inputs}.",
            "{cases}와 {inputs}로 확인했습니다.",
            inputs = inputs(compared)
        ),
    };
    if coverage.unchecked.count > 0 {
        line += &tr!(
            " Only time and crashes were checked on {inputs}.",
            " {inputs}에서는 시간과 런타임 에러만 확인했습니다.",
            inputs = inputs(&coverage.unchecked)
        );
    } else if accepted.is_none() && compared.count == 0 {
        let number = judged.outcomes.len();
        line += &tr!(
            " Only time and crashes were checked on {cases}.",
            " 케이스 {number}개에서 시간과 런타임 에러만 확인했습니다.",
            cases = count(number, "case")
        );
    } else if compared.count == 0 {
        line += &tr!(" BOJ has many more tests.", " BOJ의 데이터는 훨씬 많습니다.");
    }
    paint(if compared.count > 0 { GOOD } else { NOTABLE }, line)
}

/// `2 samples`, or `5 cases` if not all are samples. `None` if none was accepted.
fn accepted_cases(judged: &Judged) -> Option<String> {
    let cases = Vec::from_iter(judged.cases().filter(|(_, it)| it.verdict() == Verdict::Accepted));
    let number = Some(cases.len()).filter(|&number| number > 0)?;
    Some(match cases.iter().all(|(case, _)| cases::is_sample(&case.name)) {
        true => tr!("{samples}", "예제 {number}개", samples = count(number, "sample")),
        false => tr!("{cases}", "케이스 {number}개", cases = count(number, "case")),
    })
}

/// `missing` says that the clone is not there, and how to get it.
pub fn no_clone(missing: &str) -> String {
    tr!(
        "{missing}\nTo check only the saved cases, add --no-stress.",
        "{missing}\n저장된 케이스만 검사하려면 --no-stress를 붙이세요."
    )
}

pub fn not_started(solver: &Source) -> String {
    let path = display_path(&solver.path);
    tr!(
        "{path} is not started: it is still the template, so there is nothing to submit",
        "{path} 파일이 아직 템플릿 그대로여서 제출할 내용이 없습니다"
    )
}

/// The last line, if the source was not handed over.
pub fn refused(solver: &Source, checked: &Checked) -> String {
    let path = display_path(&solver.path);
    let has_run = checked.cases.as_ref().is_some_and(|judged| !judged.outcomes.is_empty());
    let is_about_an_input =
        |finding: &Finding| matches!(finding, Finding::SolverFails | Finding::Doubt);
    let text = if !checked.findings.iter().all(|finding| finding.can_be_forced()) {
        tr!("{path} was not copied", "{path} 파일을 복사하지 않았습니다")
    } else if has_run && checked.findings.iter().all(is_about_an_input) {
        tr!(
            "{path} was not copied; --force copies it anyway, which is right only if BOJ's tests can have no such input, or the expected answer is wrong",
            "{path} 파일을 복사하지 않았습니다. 그래도 복사하려면 --force를 붙이세요. BOJ의 데이터에 이런 입력이 없거나 정답이 잘못된 것이 확실할 때만 쓰세요"
        )
    } else {
        tr!(
            "{path} was not copied; --force copies it anyway",
            "{path} 파일을 복사하지 않았습니다. 그래도 복사하려면 --force를 붙이세요"
        )
    };
    style::error(&text)
}

pub fn built_with(version: &str) -> String {
    let version = escape(version);
    paint(DIM, tr!("built with {version}", "컴파일러: {version}"))
}

pub fn copied(solver: &Source) -> String {
    format!("{} {}", paint(GOOD, tr!("copied", "복사함")), display_path(&solver.path))
}

pub fn not_copied(solver: &Source, NotCopied { why, fallback }: NotCopied) -> String {
    let mut tried = match why {
        NoClipboard::NoTool => tr!(
            "no clipboard was found; install wl-copy, xclip or xsel",
            "클립보드를 찾지 못했습니다. wl-copy, xclip, xsel 중 하나를 설치하세요"
        ),
        NoClipboard::NoDisplay => tr!(
            "there is no display, so there is no clipboard here",
            "디스플레이가 없어 여기서는 클립보드를 쓸 수 없습니다"
        ),
        NoClipboard::Failed(tool) => {
            tr!("{tool} failed, so there is no clipboard", "{tool} 명령이 실패했습니다")
        }
    };
    tried += &match fallback {
        Some(Fallback::Tmux) => tr!(
            "\nThe source is in tmux's buffer, but we cannot tell if tmux passed it on to your clipboard.",
            "\n소스를 tmux 버퍼에 넣었습니다. 클립보드까지 전달되었는지는 알 수 없습니다."
        ),
        Some(Fallback::Terminal) => tr!(
            "\nYour terminal was asked to put the source on the clipboard (OSC 52), but not every terminal does.",
            "\n터미널에 소스를 클립보드에 넣으라고 요청했습니다(OSC 52). 이를 지원하지 않는 터미널도 있습니다."
        ),
        None => String::new(),
    };
    let path = display_path(&solver.path);
    tr!(
        "{tried}\nThe source is printed above. Its file is {path}",
        "{tried}\n소스는 위에 출력했습니다. 파일: {path}"
    )
}

pub fn where_to_paste(Source { id, edition, .. }: &Source) -> String {
    tr!(
        "Paste it at https://acmicpc.net/submit/{id} and choose Rust {edition}.",
        "https://acmicpc.net/submit/{id} 에 붙여 넣고, 언어는 Rust {edition}로 고르세요."
    )
}
