//! A local judge for Rust solutions to Baekjoon Online Judge problems.
//!
//! Data flows one way: discover, build, run, compare, report. Each stage returns plain values,
//! and only `commands` prints. `docs/architecture.md` has a map of the modules.

mod batch;
mod build;
mod cases;
mod clipboard;
mod commands;
mod compare;
mod compiler;
mod decode;
mod excerpt;
mod files;
mod firewall;
mod http;
mod id;
mod import;
mod judge;
mod manifest;
mod pool;
mod problem;
mod report;
mod run;
mod scaffold;
mod stress;
#[doc(hidden)]
pub mod suite;
mod sys;
mod term;
mod text;
mod verdict;
mod workspace;

pub use commands::main;
