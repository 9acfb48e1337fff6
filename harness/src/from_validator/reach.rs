//! How far the inputs from the validator take each size, and why not further.

use serde::{Deserialize, Serialize};

/// A size of the input, such as the number of vertices, of tests or of a word's letters.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Size {
    pub name: String,
    /// The largest value in an input that the stand-in made.
    pub planned: i64,
    /// `None` if the validator shows none.
    pub bound: Option<i64>,
    pub stop: Stop,
}

/// What keeps our plans under the bound that a size's read states.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Stop {
    /// A check of the validator is the true bound.
    Demanded,
    /// The read states none, and no check sets one.
    NoBound,
    /// The validator's bound is probably not the statement's.
    MadeUpBound,
    /// The validator refused all the larger inputs that we could think of.
    Refused,
    TooLarge,
    Deadline,
}

impl Size {
    /// `bound` is `None` if the read states none.
    pub(super) fn new(name: String, planned: i64, bound: Option<i64>, stop: Stop) -> Self {
        let bound = if stop == Stop::Demanded { Some(planned) } else { bound };
        Self { name, planned, bound, stop }
    }

    pub(super) fn with_made_up_bound(self, most: i64) -> Self {
        Self { planned: self.planned.min(most), bound: None, stop: Stop::MadeUpBound, ..self }
    }

    /// Whether this value is under half of the bound, or may be.
    pub fn is_short(&self, reached: i64) -> bool {
        match (self.bound, self.stop) {
            (Some(bound), _) => reached < bound - bound / 2,
            (None, Stop::NoBound | Stop::MadeUpBound) => reached < self.planned / 2,
            (None, _) => true,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_size_under_half_is_short_unless_the_validator_demands_that() {
        for (bound, stop, reached, is_short) in [
            (Some(800), Stop::Refused, 400, false),
            (Some(801), Stop::Deadline, 400, true),
            (Some(9999), Stop::Demanded, 400, false),
            (Some(400), Stop::Demanded, 6, true),
            (None, Stop::NoBound, 400, false),
            (None, Stop::NoBound, 6, true),
            (None, Stop::Refused, 400, true),
        ] {
            let size = Size::new("n".into(), 400, bound, stop);
            assert_eq!(size.is_short(reached), is_short, "{size:?} at {reached}");
        }
    }
}
