//! A local judge for Rust solutions to Baekjoon Online Judge problems.
//!
//! Start with `commands/test.rs`. `docs/architecture.md` follows `new`, `test` and `submit` through
//! the code, and has the reasons for the design.

// The core. Each folder uses only those before it: util, workspace, run, build, toolchains, judge.
mod build;
mod judge;
mod run;
mod toolchains;
mod util;
mod workspace;

// The words for verdicts.
mod report;

// Beyond the saved cases. Again each uses only those before it: testcase_ac, problem_judge,
// from_validator, test_set, explain, stress.
mod explain;
mod from_validator;
mod problem_judge;
mod stress;
mod test_set;
mod testcase_ac;

// The features. None uses another, so a reader can skip any of them.
mod bundle;
mod draft;
mod import;
mod snapshot;
mod submit;

// Only this prints.
mod commands;

pub use commands::main;
