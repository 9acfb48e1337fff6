//! Judges a solver's output, for every command.
//!
//! `comparer` runs the solver and says how its output differs from the answer. `ruling` then says
//! whose fault that is. `batch` does both for many solvers and cases at once.

mod batch;
mod checker;
mod compare;
mod comparer;
mod doubt;
mod excerpt;
mod interactor;
mod outcome;
mod panics;
mod question;
mod refusal;
mod relay;
mod reminders;
mod ruling;
mod status;
mod verdict;
mod wraps;

pub use batch::{Entry, Judged, Options, Progress, judge_all, judge_one, keep_nothing};
pub use compare::{Difference, for_each_token, is_close, number};
pub use comparer::{BuildChecker, Comparer};
pub use doubt::{Doubt, drop_case};
pub use excerpt::{Excerpt, Position};
pub use outcome::{Evidence, Mismatch, Outcome, Reason};
pub use panics::{Panic, users_line};
pub use question::{Expected, Legality, Question};
pub use refusal::by_validator as is_validators_refusal;
pub use relay::Dialogue;
pub use ruling::{Judge, Opinion, Trust, Validity, rule};
pub use status::Status;
pub use verdict::Verdict;
pub use wraps::Wraps;
