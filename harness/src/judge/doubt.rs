//! What can speak against an input or an answer, and the steps that settle each doubt.

use std::path::{Path, PathBuf};

use super::outcome::{Outcome, Reason};
use super::steps::{self, drop_case};
use super::test_case::{InputMaker, TestCase};
use super::verdict::Verdict;
use crate::build::tool_error::ToolError;
use crate::util::language::tr;
use crate::util::text::display_path;
use crate::workspace::cases::Origin;
use crate::workspace::manifest::TABLE;

#[derive(Clone)]
pub enum Doubt {
    /// The validator refuses the input.
    Refused { validator: PathBuf, said: String },
    /// A generator that the user has not confirmed made the input.
    Draft,
    /// The accepted references run out of time on the input, as the solver does.
    ReferencesTooSlow(Vec<ToolError>),
    /// This checker refuses the expected answer itself.
    CheckerRefuses(PathBuf),
    /// testcase.ac says that many answers are right, but the manifest does not, and no checker decides.
    NoChecker,
    /// The `backer` is a program or a saved case. The programs in `against` say something else.
    AgreesWithSolver { backer: PathBuf, is_case: bool, against: Vec<PathBuf> },
    /// Only this program gives the saved answer, and it gets a sample wrong.
    SourceFails { source: PathBuf, sample: PathBuf },
    /// The only reference gives another answer when it is built or run again.
    Unsteady(PathBuf),
    /// The only reference stops at an overflow in a build with checks.
    Overflows(ToolError),
}

impl Doubt {
    /// Turns the failure that was `found` into a doubt, with its cause and its steps.
    pub fn attach(&self, found: Outcome, test: &TestCase) -> Outcome {
        let why = format!("{}\n{}", self.cause(test), self.steps(test).join("\n"));
        // A time-out takes seconds to rule on, so nobody should wait for a second one.
        let is_time_out = found.verdict == Verdict::Time;
        let is_about_one_input = !is_time_out
            && matches!(
                self,
                Self::Refused { .. } | Self::Draft | Self::Unsteady(_) | Self::Overflows(_)
            );
        let reason = Reason::Doubt { found: Box::new(found.reason), why, is_about_one_input };
        Outcome { verdict: Verdict::Doubt, reason, ..found }
    }

    pub fn cause(&self, test: &TestCase) -> String {
        let source = display_path(test.source);
        let answer = test.answer.map_or(String::new(), |answer| display_path(answer.source));
        match self {
            Self::Refused { validator, said } => tr!(
                "the validator {path} refuses a generated input of {source}: {said}",
                "밸리데이터 {path} 파일이 {source}의 입력을 거부합니다: {said}",
                path = display_path(validator)
            ),
            Self::Draft => tr!(
                "this input may be illegal: {source} is a guess that you have not confirmed",
                "조건에 맞지 않는 입력일 수 있습니다. {source} 파일은 아직 확인하지 않은 초안입니다"
            ),
            Self::ReferencesTooSlow(errors) => tr!(
                "BOJ's tests may have no such input, since {errors}",
                "BOJ의 데이터에는 이런 입력이 없을 수 있습니다. {errors}",
                errors = Vec::from_iter(errors.iter().map(ToolError::to_string)).join("\n")
            ),
            Self::CheckerRefuses(_) => tr!(
                "the checker and {answer} disagree",
                "체커와 {answer} 파일이 서로 맞지 않습니다"
            ),
            Self::NoChecker => tr!(
                "testcase.ac allows many answers, so this output may be right too",
                "testcase.ac에 따르면 정답이 여러 개여서, 이 출력도 맞을 수 있습니다"
            ),
            Self::AgreesWithSolver { backer, .. } => tr!(
                "the solver and {backer} agree, but {answer} differs",
                "풀이와 {backer}의 출력이 같은데, {answer} 파일은 다릅니다",
                backer = display_path(backer)
            ),
            Self::SourceFails { source, sample } => tr!(
                "the answer in {answer} is that of {source}, which fails {sample}",
                "{answer} 파일은 {source}의 답인데, 이 프로그램은 {sample} 케이스를 틀립니다",
                source = display_path(source),
                sample = display_path(sample)
            ),
            Self::Unsteady(reference) => tr!(
                "{path} gives another answer in a second build or run, so this input may be past its own limits",
                "{path} 파일을 다시 컴파일하거나 실행하면 답이 달라집니다. 이 프로그램이 감당하지 못하는 입력일 수 있습니다",
                path = display_path(reference)
            ),
            Self::Overflows(error) => tr!(
                "a number or an array overflows where the answer is made; in a build with checks, {error}",
                "정답을 구하는 코드에서 값이나 배열이 넘칩니다. 검사를 켠 빌드에서 {error}"
            ),
        }
    }

    /// One step for each thing that may be wrong. Any one of them ends the doubt.
    fn steps(&self, test: &TestCase) -> Vec<String> {
        let if_wrong = |file: &Path| steps::if_wrong(test.problem, &[file.to_owned()]);
        let mut all = match self {
            Self::Refused { validator, .. } => vec![if_wrong(test.source), if_wrong(validator)],
            Self::Draft => vec![tr!(
                "Check {source} against the statement. Then delete its line that begins with \"Drafted from\".",
                "{source} 파일을 문제와 비교해 확인한 뒤, \"Drafted from\"으로 시작하는 줄을 지우세요.",
                source = display_path(test.source)
            )],
            Self::ReferencesTooSlow(errors) => {
                let references = Vec::from_iter(errors.iter().map(|error| error.source.clone()));
                vec![if_wrong(test.source), steps::if_wrong(test.problem, &references)]
            }
            Self::NoChecker => vec![tr!(
                "Set `tolerance` or `special-judge = true` under [{TABLE}] in {manifest}.",
                "{manifest}의 [{TABLE}] 아래에 `tolerance`나 `special-judge = true`를 적으세요.",
                manifest = display_path(&test.problem.manifest)
            )],
            Self::CheckerRefuses(checker) => vec![if_wrong(checker), if_answer_is_wrong(test)],
            Self::AgreesWithSolver { backer, .. } if test.maker == InputMaker::Saved => {
                vec![if_answer_is_wrong(test), if_wrong(backer)]
            }
            Self::AgreesWithSolver { backer, is_case, against } => vec![
                if *is_case { if_case_is_wrong(test, backer) } else { if_wrong(backer) },
                match &against[..] {
                    [] => if_answer_is_wrong(test),
                    programs => steps::if_wrong(test.problem, programs),
                },
            ],
            Self::SourceFails { .. } | Self::Unsteady(_) | Self::Overflows(_) => {
                vec![if_answer_is_wrong(test)]
            }
        };
        all.retain(|step| !step.is_empty());
        all
    }
}

/// Empty for a sample, since nothing outranks one.
fn if_answer_is_wrong(test: &TestCase) -> String {
    match test.answer {
        None => String::new(),
        Some(answer) if answer.origin == Origin::Official => String::new(),
        Some(answer) if test.maker == InputMaker::Saved => if_case_is_wrong(test, answer.source),
        Some(answer) => steps::if_wrong(test.problem, &[answer.source.to_owned()]),
    }
}

fn if_case_is_wrong(test: &TestCase, answer: &Path) -> String {
    tr!(
        "If {path} is wrong, {drop}.",
        "{path} 파일이 틀렸다면 {drop}.",
        path = display_path(answer),
        drop = drop_case(test.problem.id, answer)
    )
}
