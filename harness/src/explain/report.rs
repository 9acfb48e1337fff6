//! The lines that name the cause of a failure.

use std::path::Path;

use crate::explain::{Cause, Explanation};
use crate::report::style::{BOLD, DIM, indent, paint};
use crate::util::language::tr;
use crate::util::text::{display_path, escape};

const WIDEST_LINE: usize = 100;

/// `case` is the input that was run again, if the report has shown several.
pub(super) fn explanation(explanation: &Explanation, source: &Path, case: Option<&Path>) -> String {
    let cause = match &explanation.cause {
        Cause::Overflow(message) => tr!(
            "with overflow checks, this line overflows first ({message})",
            "오버플로 검사를 켜면 이 줄에서 처음 오버플로가 납니다 ({message})",
            message = escape(message)
        ),
        Cause::PossibleOverflow(message) => tr!(
            "a possible cause is that this line wraps around on this input ({message})",
            "이 입력에서 이 줄의 값이 넘치는 것({message})이 원인일 수 있습니다",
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
        Cause::EndlessOutput(shown) => tr!(
            "the output is far longer than it can be; does a loop miss the end of the input? It begins and ends like this:\n{shown}",
            "출력이 있을 수 없을 만큼 깁니다. 반복문이 입력의 끝을 놓치지 않았는지 확인하세요. 출력의 처음과 끝:\n{shown}",
            shown = indent(shown, 4)
        ),
        Cause::Unsteady => tr!(
            "the output differs between two runs on this input, so the case can pass by chance; the order of a `HashMap` or `HashSet` is the usual cause",
            "같은 입력인데 실행할 때마다 출력이 달라서 우연히 통과할 수도 있습니다. 대개 `HashMap`이나 `HashSet`의 순서 때문입니다"
        ),
        Cause::StackOverflow { function, has_default_thread_stack } => {
            stack_overflow(function.as_deref(), *has_default_thread_stack)
        }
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

fn stack_overflow(function: Option<&str>, has_default_thread_stack: bool) -> String {
    let mut text = match function.map(escape) {
        Some(name) => tr!(
            "a stack overflow, in the recursion of `{name}`",
            "`{name}` 함수의 재귀에서 스택 오버플로가 납니다"
        ),
        None => tr!("a stack overflow", "스택 오버플로가 납니다"),
    };
    if has_default_thread_stack {
        text += &tr!(
            "; a spawned thread has only 2 MB of stack by default, and `thread::Builder::stack_size` gives it more",
            ". 새 스레드의 스택은 기본값이 2 MB뿐입니다. `thread::Builder::stack_size`로 늘릴 수 있습니다"
        );
    }
    text
}
