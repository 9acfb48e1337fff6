//! The user's clone of testcase.ac: getting it, and finding a problem's files in it.
//!
//! Nothing here runs one of its programs. `problem_judge` does that.

mod clone;
mod for_new;
mod git;
mod problem_folder;
mod update;

pub use clone::{CloneFolder, URL};
pub use for_new::{take_samples, take_settings};
pub use problem_folder::{ProblemFolder, origin_of};
pub use update::Update;
