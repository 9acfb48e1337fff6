//! How far the inputs from the validator took each size, and why not further.

/// A size of the input, such as the number of vertices, of tests or of a word's letters.
#[derive(Clone, Debug, PartialEq)]
pub struct Size {
    /// The site that reads it.
    pub key: u64,
    pub name: String,
    /// The largest value in an input that the solver passed, and the real validator did not refuse.
    pub reached: i64,
    /// The largest value in an input that the stand-in made.
    pub planned: i64,
    /// `None` if the validator shows none.
    pub bound: Option<i64>,
    pub stop: Stop,
}

/// What keeps a size under the bound that its read states.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stop {
    /// A check of the validator is the true bound.
    Demanded,
    /// The read states none, and no check sets one.
    NoBound,
    /// The validator refused all the larger inputs that we could think of.
    Refused,
    TooLarge,
    Deadline,
    /// The stand-in passed a larger input, but the real validator did not.
    RefusedLater,
    /// No reference could finish a larger input.
    Dropped,
    /// The time ran out before a larger input had its turn.
    OutOfTime,
}

impl Size {
    /// `bound` is `None` if the read states none.
    pub fn new(key: u64, name: String, planned: i64, bound: Option<i64>, stop: Stop) -> Self {
        let bound = if stop == Stop::Demanded { Some(planned) } else { bound };
        Self { key, name, reached: 0, planned, bound, stop }
    }

    /// Takes note of the values in the inputs that count, and in those that the real validator refused.
    pub fn measure(&mut self, passed: &[(u64, i64)], refused: &[(u64, i64)], was_cut_short: bool) {
        let largest = |values: &[(u64, i64)]| {
            values.iter().filter(|(key, _)| *key == self.key).map(|(_, value)| *value).max()
        };
        self.reached = largest(passed).unwrap_or(0);
        if self.reached < self.planned / 2 {
            let was_refused = largest(refused) > Some(self.reached);
            self.stop = match (was_refused, was_cut_short) {
                (true, _) => Stop::RefusedLater,
                (false, true) => Stop::OutOfTime,
                (false, false) => Stop::Dropped,
            };
        }
    }

    /// Whether it stayed under half of its bound, or may have.
    pub fn is_short(&self) -> bool {
        match self.bound {
            Some(bound) => self.reached < bound - bound / 2,
            None => self.stop != Stop::NoBound,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn measured(bound: Option<i64>, stop: Stop, passed: i64, refused: i64) -> (bool, Stop) {
        let mut size = Size::new(7, "n".into(), 400, bound, stop);
        size.measure(&[(7, passed), (8, 9999)], &[(7, refused)], false);
        (size.is_short(), size.stop)
    }

    #[test]
    fn a_size_under_half_is_short_unless_the_validator_demands_that() {
        assert!(!measured(Some(800), Stop::Refused, 400, 0).0);
        assert_eq!(measured(Some(801), Stop::Deadline, 400, 0), (true, Stop::Deadline));
        assert!(!measured(Some(9999), Stop::Demanded, 400, 0).0);
        assert!(!measured(None, Stop::NoBound, 400, 0).0);
        assert!(measured(None, Stop::Refused, 400, 0).0);
    }

    #[test]
    fn only_an_input_that_ran_and_is_legal_counts() {
        assert_eq!(measured(Some(400), Stop::Demanded, 6, 400), (true, Stop::RefusedLater));
        assert_eq!(measured(None, Stop::NoBound, 6, 0), (true, Stop::Dropped));
    }
}
