//! The words for verdicts, their reasons, and the errors of programs other than the solver.

use std::fmt;

use crate::build::CompileError;
use crate::build::tool_error::{Cause, ToolError};
use crate::judge::{Difference, Mismatch, Reason, Verdict, number};
use crate::run::limits::{Fault, MB};
use crate::util::language::{is_korean, tr};
use crate::util::text::{self, display_path};
use crate::workspace::problem::Role;

/// The verdict's code, or in Korean the name that BOJ shows.
pub fn verdict(verdict: Verdict) -> &'static str {
    match verdict {
        _ if !is_korean() => verdict.code(),
        Verdict::Accepted => "맞았습니다!!",
        Verdict::Unchecked => "확인 안 됨",
        Verdict::Wrong => "틀렸습니다",
        Verdict::Presentation => "출력 형식이 잘못되었습니다",
        Verdict::Time => "시간 초과",
        Verdict::Memory => "메모리 초과",
        Verdict::Output => "출력 초과",
        Verdict::Runtime => "런타임 에러",
        Verdict::Compile => "컴파일 에러",
        Verdict::Doubt => "판정 보류",
        Verdict::Error => "채점 불가",
    }
}

pub fn role(role: Role) -> String {
    match role {
        Role::Solver => tr!("solver", "풀이"),
        Role::Brute => tr!("brute force", "브루트 포스"),
        Role::Reference => tr!("reference", "정답 코드"),
        Role::Generator => tr!("generator", "제너레이터"),
        Role::Checker => tr!("checker", "체커"),
        Role::Interactor => tr!("interactor", "인터랙터"),
        Role::Validator => tr!("validator", "밸리데이터"),
    }
}

pub fn reason(reason: &Reason, verdict: Verdict) -> String {
    match reason {
        Reason::None => String::new(),
        Reason::Fault(cause) => fault(*cause),
        Reason::NoAnswer => tr!("it has no .out file", ".out 파일이 없습니다"),
        Reason::Rewrapped => tr!(
            "a space stands where the answer has a line break, or the reverse",
            "정답의 줄바꿈 자리에 공백을 출력했거나, 그 반대입니다"
        ),
        Reason::FewerBlanks => tr!(
            "a line of the answer ends in blanks that the output lacks; BOJ may want them",
            "정답의 줄 끝에 있는 공백이 출력에는 없습니다. BOJ에서는 필요할 수도 있습니다"
        ),
        Reason::Differs { kind, at, flaw } => {
            let lines = [mismatch(*kind, at)].into_iter().chain(flaw.clone());
            lines.collect::<Vec<_>>().join("\n")
        }
        Reason::ManyAnswers(_) => tr!(
            "it differs from the answer, but many answers are right",
            "정답 파일과 다르지만, 정답이 여러 개인 문제입니다"
        ),
        Reason::NoChecker(why) => tr!(
            "it differs from the answer, and testcase.ac cannot judge that: {why}",
            "정답 파일과 다른데, testcase.ac로는 판정할 수 없습니다: {why}"
        ),
        Reason::RefusesAnswer { words, .. } => words.clone(),
        Reason::Doubt { found, why, .. } => format!("{}\n{why}", self::reason(found, verdict)),
        Reason::Dropped(why) => why.clone().unwrap_or_default(),
        Reason::AgreesWithAnother { backer, .. } => tr!(
            "{path} prints the same",
            "{path} 파일도 같은 답을 냅니다",
            path = display_path(backer)
        ),
        Reason::EmptyOutput => tr!(
            "the output is empty, but the answer is not",
            "정답은 비어 있지 않은데 아무것도 출력하지 않았습니다"
        ),
        Reason::RefusedBefore(file) => tr!(
            "this is the output in {path}, which a checker refused",
            "체커가 오답으로 판정했던 출력({path})과 같습니다",
            path = display_path(file)
        ),
        Reason::Decided { by, said } => match (role(*by), said) {
            (by, Some(said)) => tr!("the {by} says: {said}", "{by}의 메시지: {said}"),
            (_, None) if verdict == Verdict::Accepted => String::new(),
            (by, None) => tr!("the {by} refused the output", "{by}가 오답으로 판정했습니다"),
        },
        Reason::Deadlock => tr!(
            "the solver and the interactor both wait; flush the output after each query, and read each reply",
            "풀이와 인터랙터가 서로를 기다립니다. 질의를 출력할 때마다 flush하고, 응답을 읽으세요"
        ),
        Reason::Error(error) | Reason::SlowChecker(error) => error.clone(),
    }
}

fn mismatch(kind: Mismatch, at: &Difference) -> String {
    let token = |text: &[u8]| match text.len() {
        0 => tr!("the end of the output", "(출력의 끝)"),
        1..=60 => text::quote(text),
        _ => tr!("a long token", "(긴 토큰)"),
    };
    let expected = token(&at.expected);
    let found = token(&at.found);
    let what = match kind {
        Mismatch::Token { tolerance } => {
            tr!("expected {expected}, found {found}", "정답 {expected}, 출력 {found}")
                + &how_far_off(at, tolerance).unwrap_or_default()
        }
        Mismatch::Spacing => tr!("only the spacing", "공백이나 줄바꿈만 다릅니다"),
        Mismatch::Padding => tr!(
            "two or more extra blanks at the end of the line\n\
             Competitive Companion removes such blanks from samples. The saved page has them: import it to be sure",
            "줄 끝에 공백이 2개 이상 더 있습니다\n\
             Competitive Companion은 예제의 줄 끝 공백을 지웁니다. 저장한 문제 페이지를 import하면 확인할 수 있습니다"
        ),
    };
    let line = at.in_output.line + 1;
    let column = at.in_output.column + 1;
    tr!(
        "first difference at line {line}, column {column}: {what}",
        "{line}번째 줄 {column}번째 글자부터 다릅니다: {what}"
    )
}

fn how_far_off(at: &Difference, tolerance: Option<f64>) -> Option<String> {
    let expected = number(&at.expected)?;
    let found = number(&at.found)?;
    let tolerance = tolerance?;
    let error = (expected - found).abs() / expected.abs().max(1.0);
    Some(tr!(
        "\nthe error is {error:.2e}, and the tolerance is {tolerance:e} (absolute or relative)",
        "\n오차는 {error:.2e}인데, 허용 오차는 {tolerance:e}입니다 (절대 또는 상대 오차)"
    ))
}

pub fn fault(fault: Fault) -> String {
    // Endless recursion can reach a limit before it overflows the stack.
    let deep = |stack: Option<u64>| {
        stack.map(|bytes| bytes / MB).map_or(String::new(), |stack| {
            tr!(
                ", with {stack} MB of stack: is the recursion endless?",
                ". 스택을 {stack} MB 썼습니다. 무한 재귀가 아닌지 확인하세요"
            )
        })
    };
    match fault {
        Fault::Output { limit } => {
            let limit = limit / MB;
            tr!("it wrote more than {limit} MB", "{limit} MB 넘게 출력했습니다")
        }
        Fault::Memory { limit, stack, .. } => {
            let limit = limit as f64 / MB as f64;
            tr!("it used more than {limit} MB", "메모리를 {limit} MB 넘게 썼습니다") + &deep(stack)
        }
        Fault::Time { limit, stack } => {
            let limit = limit.as_secs_f64();
            tr!("it ran for more than {limit} s", "{limit}초 넘게 실행되었습니다") + &deep(stack)
        }
        Fault::Idle { wall } => {
            let wall = wall.as_secs_f64();
            tr!(
                "it had not ended after {wall} s, asleep or blocked",
                "{wall}초가 지나도 끝나지 않고 멈춰 있었습니다"
            )
        }
        Fault::Allocation => tr!(
            "it asked for more memory than the system has",
            "시스템에 있는 것보다 많은 메모리를 요청했습니다"
        ),
        Fault::StackOverflow => tr!("stack overflow", "스택 오버플로"),
        Fault::Panic => tr!("it panicked", "panic이 발생했습니다"),
        Fault::Exit(status) => tr!("it ended with {status}", "비정상 종료했습니다 ({status})"),
    }
}

impl std::error::Error for ToolError {}

impl fmt::Display for ToolError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tool = role(self.role);
        let path = display_path(&self.source);
        let message = match &self.cause {
            Cause::DoesNotCompile(CompileError::NotInstalled(what)) => tr!(
                "the {tool} {path} cannot be built: {what}",
                "{tool} {path} 파일을 컴파일할 수 없습니다: {what}"
            ),
            Cause::DoesNotCompile(errors) => tr!(
                "the {tool} {path} does not compile:\n{errors}",
                "{tool} {path}에 컴파일 에러가 있습니다:\n{errors}"
            ),
            Cause::Failed(cause, stderr) => tr!(
                "the {tool} {path} failed: {why}{said}",
                "{tool} {path} 실행에 실패했습니다: {why}{said}",
                why = fault(*cause),
                said = stderr.as_ref().map_or(String::new(), |text| format!("\n{text}"))
            ),
        };
        formatter.write_str(&message)
    }
}
