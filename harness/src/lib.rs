//! A local judge for Rust solutions to Baekjoon Online Judge problems.
//!
//! Start with `commands/test.rs`. `docs/architecture.md` follows `just test` from there, and has
//! the reasons for the design.

// The core. Each folder uses only those before it: util, workspace, run, build, judge, snapshot.
mod build;
mod judge;
mod run;
mod snapshot;
mod util;
mod workspace;

// The words for verdicts and snapshots.
mod report;

// Other people's programs: the clone of testcase.ac, other languages, references, validators.
mod helpers;

// Runs a validator backwards, so that it makes inputs.
mod backwards;

// The features. None uses another, so a reader can skip any of them.
mod bundle;
mod draft;
mod explain;
mod import;
mod stress;
mod submit;

// Only this prints.
mod commands;

pub use commands::main;
