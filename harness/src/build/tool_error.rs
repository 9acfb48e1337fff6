//! The error for a program other than the solver that cannot be built, or whose run went wrong.

use std::path::{Path, PathBuf};

use super::error::{BuildError, CompileError};
use crate::run::limits::Fault;
use crate::run::{Program, Run};
use crate::workspace::problem::Role;

/// `report/reason.rs` has its words.
#[derive(Clone, Debug)]
pub struct ToolError {
    pub role: Role,
    pub source: PathBuf,
    pub cause: Cause,
}

#[derive(Clone, Debug)]
pub enum Cause {
    DoesNotCompile(CompileError),
    /// It exceeded a limit or crashed, and may have written to standard error.
    Failed(Fault, Option<String>),
}

impl ToolError {
    pub fn new(role: Role, source: &Path, cause: Cause) -> Self {
        Self { role, source: source.to_owned(), cause }
    }

    /// Names the program in a compile error. An error of the machine stays as it is.
    pub fn of_build(error: BuildError, role: Role, source: &Path) -> anyhow::Error {
        match error {
            BuildError::Source(error) => {
                Self::new(role, source, Cause::DoesNotCompile(error)).into()
            }
            BuildError::Machine(error) => error,
        }
    }

    /// What went wrong in this run, if anything did.
    pub fn of_run(run: &Run, role: Role, program: &Program) -> Option<Self> {
        Some(Self::new(role, &program.source, Cause::Failed(run.fault?, run.stderr.clone())))
    }

    pub fn is_timeout(&self) -> bool {
        matches!(self.cause, Cause::Failed(fault, _) if fault.is_timeout())
    }

    /// Whether the program ran, and ran out of something.
    pub fn is_limit(&self) -> bool {
        matches!(self.cause, Cause::Failed(fault, _) if fault.is_limit())
    }
}
