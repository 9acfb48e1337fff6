//! The verdicts, and the exit codes that they lead to.

use super::status::Status;
use crate::run::limits::Fault;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Accepted,
    /// Ran within the limits, but nothing says whether the output is right.
    Unchecked,
    Wrong,
    Presentation,
    Time,
    Memory,
    Output,
    Runtime,
    Compile,
    /// It failed, but something speaks against the input, the answer or the checker.
    Doubt,
    /// Not the solver's fault: a case file or the checker is broken.
    Error,
}

impl Verdict {
    pub fn of(fault: Fault) -> Self {
        match fault {
            Fault::Output { .. } => Self::Output,
            Fault::Memory { .. } | Fault::Allocation => Self::Memory,
            Fault::Time { .. } | Fault::Idle { .. } => Self::Time,
            Fault::StackOverflow | Fault::Panic | Fault::Exit(_) => Self::Runtime,
        }
    }

    pub fn code(self) -> &'static str {
        match self {
            Self::Accepted => "AC",
            Self::Unchecked => "UNCHECKED",
            Self::Wrong => "WA",
            Self::Presentation => "PE",
            Self::Time => "TLE",
            Self::Memory => "MLE",
            Self::Output => "OLE",
            Self::Runtime => "RE",
            Self::Compile => "CE",
            Self::Doubt => "DOUBT",
            Self::Error => "ERROR",
        }
    }

    pub fn status(self) -> Status {
        match self {
            Self::Accepted | Self::Unchecked => Status::Success,
            Self::Doubt | Self::Error => Status::Trouble,
            _ => Status::SolverFailed,
        }
    }

    /// Whether the solver is at fault.
    pub fn is_failure(self) -> bool {
        self.status() == Status::SolverFailed
    }
}
