//! Snapshot tests: judges a problem, and only then compares the results with its stored record.

pub mod library;
pub mod passes;
pub mod record;
pub mod report;
pub mod store;
pub mod suite;
