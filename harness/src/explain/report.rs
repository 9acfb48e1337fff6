//! The lines that name the cause of a failure.

use std::path::Path;

use crate::explain::{Cause, Explanation};
use crate::report::style::{BOLD, DIM, paint};
use crate::util::language::tr;
use crate::util::text::{display_path, escape};

const WIDEST_LINE: usize = 100;

/// `case` is the input that was run again, if the report has shown several.
pub fn explanation(explanation: &Explanation, source: &Path, case: Option<&Path>) -> String {
    let cause = match &explanation.cause {
        Cause::Overflow(message) => tr!(
            "with overflow checks, this line overflows first ({message})",
            "오버플로 검사를 켜면 이 줄에서 처음 오버플로가 납니다 ({message})",
            message = escape(message)
        ),
        Cause::Panic => tr!("the panic comes from this line", "이 줄에서 panic이 발생합니다"),
        Cause::Slow => {
            tr!("this line was running most often", "이 줄이 가장 자주 실행 중이었습니다")
        }
        Cause::UnbufferedPrinting => tr!(
            "the time goes into unbuffered printing; write through a `BufWriter`",
            "버퍼 없이 출력하느라 시간이 듭니다. `BufWriter`로 출력하세요"
        ),
    };
    let label = match case.map(display_path) {
        Some(case) => tr!("why {case} fails", "{case}의 실패 원인"),
        None => tr!("why", "원인"),
    };
    let mut text = format!("{}: {cause}", paint(BOLD, label));
    for (index, (number, code)) in explanation.lines.iter().enumerate() {
        let place = format!("{}:{number}:", display_path(source));
        let place =
            if index == 0 { place } else { tr!("called from {place}", "호출한 곳 {place}") };
        let start: String = code.chars().take(WIDEST_LINE).collect();
        let cut = if start.len() < code.len() { "…" } else { "" };
        text += &format!("\n  {} {}{cut}", paint(DIM, place), escape(&start));
    }
    text
}
