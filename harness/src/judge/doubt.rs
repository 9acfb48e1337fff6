//! What can speak against an input or an answer, and the one step that settles each.

use std::path::{Path, PathBuf};

use super::outcome::{Outcome, Reason};
use super::question::{Legality, Question};
use super::verdict::Verdict;
use crate::build::tool_error::ToolError;
use crate::util::language::tr;
use crate::util::launch::boj;
use crate::util::text::display_path;
use crate::workspace::id::Id;
use crate::workspace::problem::Role;

#[derive(Clone)]
pub enum Doubt {
    Refused {
        validator: PathBuf,
        said: String,
    },
    /// We made the input, and the validator gave no word on it.
    Unvalidated,
    Draft,
    ReferenceFails(ToolError),
    /// The outcome's reason has what the checker said.
    CheckerRefuses,
    AgreesWithSolver(PathBuf),
    /// Only this program gives the answer, and it gets that case wrong.
    SourceFails {
        source: PathBuf,
        case: PathBuf,
    },
    /// This reference gives another answer when it is built or run again.
    Unsteady(Role, PathBuf),
    /// A build with checks stops at an overflow.
    Overflows(ToolError),
    /// The only reference prints the same for every input.
    Constant,
}

impl Doubt {
    pub fn cast_on(&self, found: Outcome, question: &Question) -> Outcome {
        let why = format!("{}\n{}", self.cause(question), self.step(question));
        Outcome {
            verdict: Verdict::Doubt,
            reason: Reason::Doubt(Box::new(found.reason), why),
            ..found
        }
    }

    pub(super) fn cause(&self, question: &Question) -> String {
        let maker = display_path(question.maker);
        let answer = question.answer.map_or(String::new(), |answer| display_path(answer.source));
        match self {
            Self::Refused { validator, said } => tr!(
                "the validator {path} refuses a generated input of {maker}: {said}",
                "밸리데이터 {path} 파일이 {maker}의 입력을 거부합니다: {said}",
                path = display_path(validator)
            ),
            Self::Unvalidated => tr!(
                "no validator could confirm that this input is legal",
                "올바른 입력인지 밸리데이터로 확인하지 못했습니다"
            ),
            Self::Draft => tr!(
                "this input may be illegal: {maker} is a draft that you have not confirmed",
                "조건에 맞지 않는 입력일 수 있습니다. {maker} 파일은 아직 확인하지 않은 초안입니다"
            ),
            Self::ReferenceFails(error) => tr!(
                "BOJ's tests may have no such input, since {error}",
                "BOJ의 데이터에는 이런 입력이 없을 수 있습니다. {error}"
            ),
            Self::CheckerRefuses => tr!(
                "the checker and {answer} disagree",
                "체커와 {answer} 파일이 서로 맞지 않습니다"
            ),
            Self::AgreesWithSolver(other) => tr!(
                "the solver and {other} agree, but {answer} differs",
                "풀이와 {other}의 출력이 같은데, {answer} 파일은 다릅니다",
                other = display_path(other)
            ),
            Self::SourceFails { source, case } => tr!(
                "the answer in {answer} is that of {source}, which fails {case}",
                "{answer} 파일은 {source}의 답인데, 이 프로그램은 {case} 케이스를 틀립니다",
                source = display_path(source),
                case = display_path(case)
            ),
            Self::Unsteady(_, reference) => tr!(
                "{path} gives another answer in a second build or run, so this input may be past its own limits",
                "{path} 파일을 다시 컴파일하거나 실행하면 답이 달라집니다. 이 프로그램이 감당하지 못하는 입력일 수 있습니다",
                path = display_path(reference)
            ),
            Self::Overflows(error) => tr!(
                "a number or an array overflows where the answer is made; in a build with checks, {error}",
                "정답을 구하는 코드에서 값이나 배열이 넘칩니다. 검사를 켠 빌드에서 {error}"
            ),
            Self::Constant => tr!(
                "{answer} prints the same for every input, and never agrees with the solver",
                "{answer} 파일이 모든 입력에 같은 답을 내고, 풀이와 한 번도 일치하지 않습니다"
            ),
        }
    }

    fn step(&self, question: &Question) -> String {
        let (boj, id, maker) = (boj(), question.id, display_path(question.maker));
        let stored = question.answer.filter(|answer| answer.source == answer.file);
        match (self, stored.map(|answer| display_path(answer.file))) {
            (Self::Draft, _) => tr!(
                "Check {maker} against the statement. Then delete its line that begins with \"Drafted from\".",
                "{maker} 파일을 문제와 비교해 확인한 뒤, \"Drafted from\"으로 시작하는 줄을 지우세요."
            ),
            (Self::Refused { .. }, _) if question.legality == Legality::Users => {
                tr!("Mend {maker}.", "{maker} 파일을 고치세요.")
            }
            (Self::Refused { .. } | Self::Unvalidated | Self::ReferenceFails(_), _) => tr!(
                "If the input is legal, save it with `{boj} case {id}`.",
                "올바른 입력이라면 `{boj} case {id}` 명령으로 저장하세요."
            ),
            (_, Some(answer)) if question.legality == Legality::Known => tr!(
                "If {answer} is wrong, {drop}.",
                "{answer} 파일이 틀렸다면 {drop}.",
                drop = drop_case(id, question.maker)
            ),
            (_, Some(answer)) => {
                tr!("If {answer} is wrong, delete it.", "{answer} 파일이 틀렸다면 지우세요.")
            }
            (
                Self::Overflows(ToolError { role: Role::Brute, .. })
                | Self::Unsteady(Role::Brute, _),
                None,
            ) => tr!(
                "Mend the brute force, or let it print nothing for such an input: that declines it.",
                "브루트 포스를 고치거나, 이런 입력에는 아무것도 출력하지 않게 하세요. 그러면 그 입력은 건너뜁니다."
            ),
            (Self::Overflows(_) | Self::Unsteady(..), None) => tr!(
                "Name a solution that you trust with --against FILE.",
                "믿을 수 있는 코드를 --against FILE로 지정하세요."
            ),
            (_, None) => tr!(
                "Save this input and its right answer with `{boj} case {id}`. A program that fails it is then set aside.",
                "이 입력과 올바른 답을 `{boj} case {id}` 명령으로 저장하세요. 그 케이스를 틀리는 프로그램은 쓰지 않습니다."
            ),
        }
    }
}

/// The end of a sentence that tells how to drop a case. Its line in the snapshot must go too.
pub fn drop_case(id: Id, input: &Path) -> String {
    tr!(
        "delete {files} and run `{boj} accept {id}`",
        "{files} 파일을 지우고 `{boj} accept {id}` 명령을 실행하세요",
        files = display_path(&input.with_extension("*")),
        boj = boj()
    )
}
