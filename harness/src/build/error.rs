//! Why a build gave no program.

use std::fmt;

use crate::run::JUDGE_FILE;
use crate::util::language::tr;

pub enum BuildError {
    /// The source cannot be compiled. For a solver, that is CE.
    Source(CompileError),
    /// This computer failed, as with a full disk. That says nothing about the source.
    Machine(anyhow::Error),
}

#[derive(Clone, Debug)]
pub enum CompileError {
    /// The first few errors, as the compiler words them.
    Diagnostics(String),
    TooSlow {
        seconds: u64,
    },
    TooLarge {
        megabytes: u64,
    },
    ReadsFile(String),
    ReadsVariable(String),
    /// The source needs a compiler or a library that is not here. The text names it.
    NotInstalled(String),
}

impl From<CompileError> for BuildError {
    fn from(error: CompileError) -> Self {
        Self::Source(error)
    }
}

impl From<anyhow::Error> for BuildError {
    fn from(error: anyhow::Error) -> Self {
        Self::Machine(error)
    }
}

impl fmt::Display for BuildError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Source(error) => write!(formatter, "{error}"),
            Self::Machine(error) => write!(formatter, "{error:#}"),
        }
    }
}

impl fmt::Display for CompileError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let message = match self {
            Self::Diagnostics(text) | Self::NotInstalled(text) => text.clone(),
            Self::TooSlow { seconds } => tr!(
                "error: compiling took more than {seconds} s; does a constant or a macro loop for ever?",
                "error: 컴파일이 {seconds}초 안에 끝나지 않았습니다. 상수나 매크로에 무한 루프가 없는지 확인하세요"
            ),
            Self::TooLarge { megabytes } => tr!(
                "error: compiling took more than {megabytes} MB; is a constant or a macro too large?",
                "error: 컴파일에 메모리가 {megabytes} MB 넘게 필요합니다. 상수나 매크로가 너무 크지 않은지 확인하세요"
            ),
            Self::ReadsFile(file) => tr!(
                "error: {JUDGE_FILE}: it reads the file {file}, which the judge lacks",
                "error: {JUDGE_FILE}: 채점 서버에 없는 파일을 읽습니다: {file}"
            ),
            Self::ReadsVariable(name) => tr!(
                "error: {JUDGE_FILE}: it reads the environment variable {name}, which the judge may lack",
                "error: {JUDGE_FILE}: 채점 서버에 없을 수 있는 환경 변수를 읽습니다: {name}"
            ),
        };
        formatter.write_str(&message)
    }
}
