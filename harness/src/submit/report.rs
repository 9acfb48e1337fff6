//! The sentences of `submit`.

use crate::judge::batch::Judged;
use crate::judge::panics::Panic;
use crate::judge::verdict::Verdict;
use crate::report::style::{DIM, GOOD, paint};
use crate::report::{reason, with_init};
use crate::submit::checks::{Risk, RiskKind};
use crate::submit::clipboard::NotCopied;
use crate::submit::untidy::{Stumble, Untidiness};
use crate::util::language::tr;
use crate::util::launch::boj;
use crate::util::text::{self, count, display_path, escape};
use crate::workspace::cases::Case;
use crate::workspace::problem::Source;

pub fn risk(solver: &Source, Risk { line, kind }: &Risk) -> String {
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

pub fn overflow(solver: &Source, case: &Case, wrap: &Panic) -> String {
    tr!(
        "{path}:{line}: this overflows on case {case} ({message}), but the judge's build continues with no error",
        "{path}:{line}: 케이스 {case}에서 오버플로가 납니다({message}). 채점용 빌드는 오류 없이 계속 실행됩니다",
        path = display_path(&solver.path),
        line = wrap.lines.first().map_or("?".to_owned(), usize::to_string),
        case = escape(&case.name),
        message = &wrap.message
    )
}

pub fn stumble(Stumble { case, untidiness, outcome, .. }: &Stumble) -> String {
    tr!(
        "case {case} gets {verdict} if its input {how}. BOJ's old data can be like that; to be safe, read tokens with `split_ascii_whitespace`",
        "케이스 {case}의 입력에 {how} 결과가 '{verdict}'입니다. BOJ의 오래된 데이터에는 이런 입력이 있으므로 `split_ascii_whitespace`로 토큰을 읽는 것이 안전합니다",
        case = escape(&case.name),
        verdict = reason::verdict(outcome.verdict),
        how = match untidiness {
            Untidiness::NoLastLineBreak =>
                tr!("lacks the last line break", "마지막 줄바꿈이 없으면"),
            Untidiness::BlanksAtLineEnds =>
                tr!("has a blank at the end of each line", "줄 끝마다 공백이 있으면"),
        }
    )
}

/// How to check more than the cases.
#[derive(Clone, Copy)]
pub enum Advice {
    RunStress,
    WriteGenerator,
    /// A generator, or a clone of testcase.ac.
    AddInputs,
}

/// Says how little was checked, when no stress test ran.
pub fn only_cases(judged: &Judged, advice: Advice) -> String {
    let number = judged.count(|verdict| verdict == Verdict::Accepted);
    let id = judged.entry.problem.id;
    let boj = boj();
    let with_init = with_init(id);
    let cases = count(number, "case") + if number == 1 { " was" } else { " were" };
    let more = match advice {
        Advice::RunStress => tr!(
            "`{boj} stress {id}` tries more inputs.",
            "`{boj} stress {id}` 명령으로 입력을 더 시험할 수 있습니다."
        ),
        Advice::WriteGenerator => tr!(
            "For more, write a generator {with_init}.",
            "더 확인하려면 {with_init} 제너레이터를 만드세요."
        ),
        Advice::AddInputs => tr!(
            "For more, use `{boj} stress {id} --testcase-ac DIR`, or write a generator {with_init}.",
            "더 확인하려면 `{boj} stress {id} --testcase-ac DIR` 명령을 쓰거나, {with_init} 제너레이터를 만드세요."
        ),
    };
    if number == 0 {
        return tr!("no output was checked.\n{more}", "맞는지 확인한 출력이 없습니다.\n{more}");
    }
    tr!(
        "only {cases} checked, and BOJ has many more.\n{more}",
        "케이스 {number}개만 확인했습니다. BOJ의 데이터는 훨씬 많습니다.\n{more}"
    )
}

pub fn stress_did_not_run(why: &str) -> String {
    tr!("the stress test could not run: {why}", "스트레스 테스트를 하지 못했습니다: {why}")
}

pub fn too_long(solver: &Source, bytes: usize) -> String {
    let path = display_path(&solver.path);
    tr!(
        "{path} has {bytes} bytes; the judge takes 512 KB at most",
        "{path} 파일은 {bytes}바이트입니다. 512 KB까지만 제출할 수 있습니다"
    )
}

pub fn not_started(solver: &Source) -> String {
    let path = display_path(&solver.path);
    tr!(
        "{path} is not started: it is still the template, so there is nothing to submit",
        "{path} 파일이 아직 템플릿 그대로여서 제출할 내용이 없습니다"
    )
}

pub fn refused(solver: &Source) -> String {
    let path = display_path(&solver.path);
    tr!(
        "{path} was not copied; --force copies it anyway",
        "{path} 파일을 복사하지 않았습니다. 그래도 복사하려면 --force를 붙이세요"
    )
}

pub fn when_to_force() -> String {
    tr!(
        "--force is right if BOJ's tests can have no such input, or if the expected answer is wrong",
        "BOJ의 데이터에 이런 입력이 없거나 정답이 잘못된 것이 확실할 때만 --force를 쓰세요"
    )
}

pub fn built_with(version: &str) -> String {
    let version = escape(version);
    paint(DIM, tr!("built with {version}", "컴파일러: {version}"))
}

pub fn copied(solver: &Source) -> String {
    format!("{} {}", paint(GOOD, tr!("copied", "복사함")), display_path(&solver.path))
}

pub fn no_clipboard(why: NotCopied) -> String {
    match why {
        NotCopied::NoTool => tr!(
            "no clipboard was found, so the source was printed; on Linux, install wl-copy, xclip or xsel",
            "클립보드를 찾지 못해 소스를 출력했습니다. Linux에서는 wl-copy, xclip, xsel 중 하나를 설치하세요"
        ),
        NotCopied::NoDisplay(tool) => tr!(
            "there is no display, so {tool} has no clipboard and the source was printed",
            "디스플레이가 없어 {tool} 명령으로 복사할 수 없습니다. 대신 소스를 출력했습니다"
        ),
        NotCopied::Failed(tool) => tr!(
            "{tool} failed, so there is no clipboard and the source was printed",
            "{tool} 명령이 실패해서 클립보드 대신 화면에 소스를 출력했습니다"
        ),
    }
}

pub fn where_to_paste(Source { id, edition, .. }: &Source) -> String {
    tr!(
        "Paste it at https://acmicpc.net/submit/{id} and choose Rust {edition}.",
        "https://acmicpc.net/submit/{id} 에 붙여 넣고, 언어는 Rust {edition}로 고르세요."
    )
}
