//! Drives the real command against real, tiny programs, each test in a workspace of its own.

#![cfg(unix)]

mod authoring;
mod building;
mod case_files;
mod importing;
mod limits;
mod listening;
mod pinned;
mod processes;
mod reports;
mod snapshots;
mod special_judges;
mod stress;
mod submitting;
#[path = "../support/mod.rs"]
mod support;
