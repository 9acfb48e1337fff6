//! How a command ended.

/// The number is the exit code, and the worst outcome wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    #[default]
    Success = 0,
    SolverFailed = 1,
    Trouble = 2,
}
