//! Drives the real command against real, tiny programs, each test in a workspace of its own.

mod authoring;
mod blame;
mod building;
mod bundling;
mod case_files;
mod contest_data;
mod doubts;
mod drafting;
mod explaining;
mod from_validator;
mod gate;
mod importing;
mod interactive;
mod kit;
mod korean;
mod largest;
mod limits;
mod listening;
mod moving_in;
mod new_from_clone;
mod one_judge;
mod pinned;
mod processes;
mod recipes;
mod release_1;
mod remembering;
mod reports;
mod repository;
#[cfg(unix)]
mod setup;
#[cfg(unix)]
mod signals;
mod snapshots;
mod special_judges;
mod starting;
mod stress;
mod submitting;
#[path = "../support/mod.rs"]
mod support;
mod test_set;
mod testcase_ac;
mod watching;
