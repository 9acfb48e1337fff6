//! A local judge for Rust solutions to Baekjoon Online Judge problems.
//!
//! Each folder is one stage. It returns plain values and uses only the stages before it; `report`
//! words the results, and only `commands` prints. `docs/architecture.md` has the order.

mod build;
mod commands;
mod import;
mod judge;
mod report;
mod run;
mod snapshot;
mod stress;
mod submit;
mod util;
mod workspace;

pub use commands::main;
#[doc(hidden)]
pub use commands::suite;
