//! The warnings and errors of a stress test.

use std::fmt;

use anstream::adapter::strip_str;

use crate::build::tool_error::Cause;
use crate::report::{evidence, reason};
use crate::stress::notice::Notice;
use crate::util::language::tr;
use crate::util::launch::boj;
use crate::util::text::{count, display_path, shell_word};

impl std::error::Error for Notice {}

/// Without colour, since it goes into a warning or an error.
impl fmt::Display for Notice {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}", strip_str(&in_words(self)))
    }
}

impl fmt::Debug for Notice {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

/// A warning that came in this many runs.
pub fn repeated((notice, times): &(Notice, usize)) -> String {
    match times {
        1 => notice.to_string(),
        _ => tr!(
            "in {times} runs, such as this one: {notice}",
            "같은 일이 {times}번 있었습니다: {notice}"
        ),
    }
}

fn in_words(notice: &Notice) -> String {
    let boj = boj();
    match notice {
        Notice::NoInputs(id, generator) => tr!(
            "there are no inputs, since {path} is missing; give --testcase-ac DIR, or write a generator with `{boj} stress {id} --init`",
            "{path} 파일이 없어 입력을 만들 수 없습니다. --testcase-ac DIR을 지정하거나 `{boj} stress {id} --init` 명령으로 제너레이터를 만드세요",
            path = display_path(generator)
        ),
        Notice::NoReference(id) => tr!(
            "no program gives the answers; give --against FILE, or write a brute force with `{boj} stress {id} --init`",
            "정답을 구할 프로그램이 없습니다. --against FILE을 지정하거나 `{boj} stress {id} --init` 명령으로 브루트 포스를 만드세요"
        ),
        Notice::NotAClone(folder) => tr!(
            "{folder} is not a clone of testcase.ac; name the folder that holds testcase/ and third_party/",
            "{folder} 폴더는 testcase.ac 저장소가 아닙니다. testcase/와 third_party/가 들어 있는 폴더를 지정하세요",
            folder = display_path(folder)
        ),
        Notice::Uncovered(id) => tr!(
            "problem {id} is not covered by your clone of testcase.ac; for `stress`, write a generator with `{boj} stress {id} --init`",
            "받아 둔 testcase.ac에 {id}번 문제가 없습니다. `stress`를 쓰려면 `{boj} stress {id} --init` 명령으로 제너레이터를 만드세요"
        ),
        Notice::NotCheckedOut(id, clone) => tr!(
            "your sparse clone of testcase.ac has no problem {id}; try `git -C {clone} sparse-checkout add testcase/boj/{id}`",
            "받아 둔 testcase.ac에 {id}번 문제가 없습니다. `git -C {clone} sparse-checkout add testcase/boj/{id}` 명령을 실행해 보세요",
            clone = shell_word(&display_path(clone))
        ),
        Notice::Unusable(message) => message.clone(),
        Notice::BorrowedLimits(time, memory) => tr!(
            "the manifest does not give both limits, so those of testcase.ac apply here; for `judge` too, set time-limit = {time} and memory-limit = {memory}",
            "Cargo.toml에 없는 제한은 testcase.ac의 값을 씁니다. `judge`에도 적용하려면 time-limit = {time}, memory-limit = {memory}로 적으세요"
        ),
        Notice::ManyAnswersWithoutChecker => tr!(
            "many answers are right and there is no checker, so an output that differs is not WA; set `tolerance`, or write a checker with `{boj} new ID --checker`",
            "정답이 여러 개인데 체커가 없어서, 출력이 달라도 오답으로 보지 않습니다. `tolerance`를 적거나 `{boj} new ID --checker` 명령으로 체커를 만드세요"
        ),
        Notice::InteractorNeedsNoReference(path) => tr!(
            "--against {path} is not used, because the interactor decides",
            "인터랙터가 판정하므로 --against {path} 파일은 쓰지 않습니다",
            path = display_path(path)
        ),
        Notice::NoCheckedBuild => tr!(
            "the solver does not compile with overflow checks, so overflows were not looked for",
            "풀이가 오버플로 검사를 켜면 컴파일되지 않아서 오버플로는 찾지 않았습니다"
        ),
        Notice::FailsCase { role, program, case, outcome } => tr!(
            "the {role} {program} is not trusted, because it fails {case}; one of the two is wrong\n{shown}",
            "{role} {program} 파일이 {case} 케이스를 통과하지 못해 쓰지 않습니다. 둘 중 하나가 틀렸습니다\n{shown}",
            role = reason::role(*role),
            program = display_path(program),
            case = display_path(case),
            shown = evidence::describe(outcome)
        ),
        Notice::CheckerAcceptsEmptyOutput(path) => tr!(
            "the checker {path} accepts an empty output, so a pass means little",
            "체커 {path} 파일이 빈 출력도 정답으로 판정하므로 결과를 믿기 어렵습니다",
            path = display_path(path)
        ),
        Notice::CheckerIsMissing => tr!(
            "only the checker of testcase.ac could judge this output, and it cannot be used",
            "이 출력은 testcase.ac의 체커로만 판정할 수 있는데, 그 체커를 쓸 수 없습니다"
        ),
        Notice::BruteIsSolver(path) => tr!(
            "{path} is a copy of the solver, so it cannot find a wrong answer",
            "{path} 파일이 풀이와 똑같아서 오답을 찾을 수 없습니다",
            path = display_path(path)
        ),
        Notice::Unproven(path) => tr!(
            "no case has checked the reference {path}; add a sample, so that a wrong reference is noticed",
            "정답 코드 {path} 파일을 검증할 케이스가 없습니다. 예제를 추가하면 잘못된 정답 코드를 걸러낼 수 있습니다",
            path = display_path(path)
        ),
        Notice::Suspect(path) => tr!(
            "the reference {path} prints the same for every input and never agrees with the solver; add a sample to show which is right, or give --against FILE",
            "정답 코드 {path} 파일이 모든 입력에 같은 답을 내고, 풀이와 한 번도 일치하지 않습니다. 예제를 추가하거나 --against FILE을 지정하세요",
            path = display_path(path)
        ),
        Notice::Failed(error) => error.to_string(),
        Notice::ReferenceFailed(error, input) => format!("{error}\n{}", evidence::input(input)),
        Notice::ReferenceTooSlow(path) => tr!(
            "the reference {path} does not finish either, so the solver is not blamed",
            "정답 코드 {path} 파일도 끝나지 않아서 풀이의 잘못으로 보지 않습니다",
            path = display_path(path)
        ),
        Notice::Disputed(first, second) if first == second => tr!(
            "the output of {path} is refused when it runs a second time, so it or the checker is broken",
            "{path} 파일을 다시 실행한 출력이 오답으로 판정됩니다. 이 프로그램이나 체커에 문제가 있습니다",
            path = display_path(first)
        ),
        Notice::Disputed(first, second) => tr!(
            "{first} and {second} disagree, so the solver is not blamed",
            "{first}, {second} 두 프로그램의 답이 달라서 풀이의 잘못으로 보지 않습니다",
            first = display_path(first),
            second = display_path(second)
        ),
        Notice::CheckerRefusesReference(path) => tr!(
            "the checker refuses the output of {path} too, so the solver is not blamed",
            "체커가 {path} 파일의 출력도 오답으로 판정해서 풀이의 잘못으로 보지 않습니다",
            path = display_path(path)
        ),
        Notice::Illegal(validator, said) => tr!(
            "the validator {path} refuses a generated input, so the solver is not blamed: {said}",
            "밸리데이터 {path} 파일이 잘못된 입력이라고 판정해서 풀이의 잘못으로 보지 않습니다: {said}",
            path = display_path(validator)
        ),
        Notice::ValidatorRefusesSample(validator, sample) => tr!(
            "the validator {path} is set aside, because it refuses the sample {sample}",
            "밸리데이터 {path} 파일은 예제 {sample} 파일을 거부해서 쓰지 않습니다",
            path = display_path(validator),
            sample = display_path(sample)
        ),
        Notice::ValidatorFailed(error) => tr!(
            "the validator {path} is set aside, because it {how}: {why}",
            "밸리데이터 {path} 파일은 쓰지 않습니다({how}): {why}",
            path = display_path(&error.source),
            how = match error.is_timeout() {
                true => tr!("timed out", "시간 초과"),
                false => tr!("crashed", "비정상 종료"),
            },
            why = if let Cause::Failed(fault, _) = error.cause {
                reason::fault(fault)
            } else {
                String::new()
            }
        ),
        Notice::Unconfirmed => tr!(
            "no validator could confirm that this input is legal, so the solver is not blamed",
            "올바른 입력인지 밸리데이터로 확인하지 못해서 풀이의 잘못으로 보지 않습니다"
        ),
        Notice::LargestNotMade(why) => tr!(
            "the largest inputs were not tried; if the statement bounds a sum of sizes, keep to that bound: {why}",
            "최대 크기 입력은 시험하지 못했습니다. 문제에 크기의 합에 대한 제한이 있다면 그것도 지키세요: {why}"
        ),
        Notice::EmptyInputs => tr!(
            "the generator printed nothing in every run",
            "제너레이터가 매번 아무것도 출력하지 않았습니다"
        ),
        Notice::OneInputOnly(runs) => tr!(
            "the generator printed the same input in all {runs} runs",
            "제너레이터가 {runs}번 모두 같은 입력을 출력했습니다"
        ),
        Notice::NothingCompared(number) => tr!(
            "nothing was compared in {runs}; {why}",
            "{number}번 실행했지만 한 번도 비교하지 못했습니다. {why}",
            runs = count(*number, "run"),
            why = why_uncompared()
        ),
        Notice::ShrinkHindered(why) => tr!(
            "some smaller inputs could not be tried: {why}",
            "더 작은 입력 일부는 시험하지 못했습니다: {why}"
        ),
    }
}

pub fn why_uncompared() -> String {
    tr!(
        "a run is not compared if the brute force or reference is too slow or prints nothing, or if many answers are right and there is no checker",
        "정답 코드가 너무 느리거나 아무것도 출력하지 않은 경우, 정답이 여러 개인데 체커가 없는 경우에는 비교하지 않습니다"
    )
}
