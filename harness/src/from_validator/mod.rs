//! Inputs at the real bounds, made by running the problem's validator as a generator.
//!
//! The validator is compiled against a `stand_in` for `testlib.h`, in which each read makes a value
//! as a `plan` says. `blueprint` is the search for plans that pass:
//!
//! 1. `survey` finds the `format`, which gives each read a role.
//! 2. `mend` adds the validator's rules, from `hints` in known inputs or else from `changes`.
//! 3. `fit` raises the sizes to their bounds.
//!
//! Then `inputs` makes inputs: `small` ones, and the largest in the shapes that `schedule` chooses.

mod blueprint;
mod changes;
mod describe;
mod fit;
mod format;
mod hints;
mod inputs;
mod known;
mod memo;
mod mend;
mod plan;
mod reach;
mod schedule;
mod shape;
mod small;
mod stand_in;
mod survey;
mod test_count;
#[cfg(test)]
mod tests;
mod themes;
mod trace;
mod tries;

pub use inputs::{Learned, Made, Traits, ValidatorInputs};
pub use plan::Plan;
pub use reach::{Size, Stop};

pub use test_count::is_in_statement;
