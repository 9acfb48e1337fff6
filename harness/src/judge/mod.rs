//! Gives every verdict, for every command. No code outside this folder can set one.
//!
//! `comparer` runs the solver and says how its output differs from the answer. `ruling` then says
//! whose fault that is. `batch` does both for saved cases, and `tester` for generated inputs.

mod batch;
mod checker;
mod compare;
mod comparer;
mod digests;
mod doubt;
mod excerpt;
mod extra_checks;
mod interactor;
mod judged;
mod outcome;
mod overflows;
mod panics;
mod refusal;
mod relay;
mod ruling;
mod status;
mod steps;
mod test_case;
mod tester;
mod verdict;
mod witnesses;

pub use batch::{Progress, judge_all, judge_one};
pub use compare::{Difference, is_close, number};
pub use comparer::{Comparer, TheirChecker};
pub use digests::{Digests, Numbers, Printed};
pub use excerpt::{Excerpt, Position};
pub use judged::{Counts, Entry, Judged, Keep, Options};
pub use outcome::{Evidence, Mismatch, Outcome, Reason};
pub use overflows::Overflows;
pub use panics::{Panic, users_line};
pub use refusal::by_validator as is_validators_refusal;
pub use relay::Dialogue;
pub use status::Status;
pub use steps::{drop_case, if_wrong};
pub use test_case::{Expected, InputMaker, TestCase, TimeOut};
pub use tester::{Attempt, Tester};
pub use verdict::Verdict;
pub use witnesses::{Judge, OtherAnswer, ReferenceRun, SecondBuild, Trust, Validity, Witness};
