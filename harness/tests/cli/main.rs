//! Drives the real command against real, tiny programs, each test in a workspace of its own.

mod authoring;
mod backwards;
mod building;
mod bundling;
mod case_files;
mod contest_data;
mod daily;
mod daily_round;
mod explaining;
mod importing;
mod interactive;
mod kit;
mod korean;
mod largest;
mod limits;
mod listening;
#[cfg(unix)]
mod own_state;
mod pinned;
mod processes;
mod release_1;
mod remembering;
mod reports;
mod repository;
#[cfg(unix)]
mod signals;
mod snapshots;
mod special_judges;
mod stress;
mod submitting;
#[path = "../support/mod.rs"]
mod support;
mod testcase_ac;
mod trust;
