//! Tells a program that refuses from one that is broken, by how it ended.
//!
//! Windows reports a crash as an exit code above 255, and `exit(-1)` as -1.

use crate::run::limits::Fault;

fn exit_code(fault: Fault) -> Option<i32> {
    if let Fault::Exit(status) = fault { status.code() } else { None }
}

/// 101 is a Rust panic, which refuses only if the checker works on a right output.
pub fn by_checker(fault: Fault) -> bool {
    matches!(exit_code(fault), Some(1..=100 | 102..=255 | -1))
}

/// There is no right dialogue to try it on, so a panic always refuses.
pub fn by_interactor(fault: Fault) -> bool {
    matches!(exit_code(fault), Some(1..=255 | -1)) || fault == Fault::Panic
}

/// It is C++, where a failed `assert` is a signal and not an exit code.
pub fn by_validator(fault: Fault, stderr: &str) -> bool {
    matches!(exit_code(fault), Some(1..=255)) || !fault.is_limit() && stderr.contains("Assertion")
}

/// testlib gives this code to a checker's own failure.
pub fn is_testlib_failure(fault: Fault) -> bool {
    exit_code(fault) == Some(3)
}
