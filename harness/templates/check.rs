//! # Checker for problem {{id}}
//!
//! Returning from `main` accepts the output. This template wants the answer's tokens. For a problem
//! with many right answers, read `Reader::input()` and test the output against it instead.

use boj_kit::{reject, Reader};

fn main() {
    let (mut answer, mut output) = (Reader::answer(), Reader::output());
    while !answer.is_at_end() {
        let (expected, found): (String, String) = (answer.read(), output.read());
        if found != expected {
            reject!("expected {expected}, found {found}");
        }
    }
}
