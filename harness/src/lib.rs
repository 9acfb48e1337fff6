//! A local judge for Rust solutions to Baekjoon Online Judge problems.
//!
//! Start with the four files behind `just test`:
//!
//! 1. `commands/test.rs` is the command.
//! 2. `workspace/cases.rs` finds the `.in` and `.out` pairs.
//! 3. `judge/mod.rs` judges one solver on one case.
//! 4. `snapshot/store.rs` compares the results with the snapshot.
//!
//! `docs/architecture.md` has the reasons for the design.

// The core. Each folder uses only those before it: util, workspace, run, build, judge, snapshot.
mod build;
mod judge;
mod run;
mod snapshot;
mod util;
mod workspace;

// The words for verdicts and snapshots.
mod report;

// The features, each with its own wording. None uses another, so a reader can skip any of them.
mod bundle;
mod explain;
mod import;
mod stress;
mod submit;

// Only this prints.
mod commands;

pub use commands::main;
#[doc(hidden)]
pub use commands::suite;
