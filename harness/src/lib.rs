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

// Optional features. The core never uses them, so a reader can skip them.
mod bundle;
mod explain;
mod import;
mod stress;
mod submit;

// `report` words the results, and only `commands` prints.
mod commands;
mod report;

pub use commands::main;
#[doc(hidden)]
pub use commands::suite;
