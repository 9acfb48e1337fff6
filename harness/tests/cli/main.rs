//! Drives the real command against real, tiny programs, each test in a workspace of its own.

mod authoring;
mod building;
mod case_files;
mod importing;
mod limits;
mod listening;
#[cfg(unix)]
mod own_state;
mod pinned;
mod processes;
mod reports;
#[cfg(unix)]
mod signals;
mod snapshots;
mod special_judges;
mod stress;
mod submitting;
#[path = "../support/mod.rs"]
mod support;
