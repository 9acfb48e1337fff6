//! What a stress test is doing now.

use super::inputs::Stage;
use crate::judge::Verdict;

#[derive(Clone, Copy)]
pub enum Progress {
    Building,
    /// Looking for the plans that pass the validator.
    Planning,
    /// `run` counts from 0, within the stage.
    Running {
        stage: Stage,
        run: usize,
    },
    /// The solver was slow on an input, and now runs alone.
    Timing {
        bytes: u64,
    },
    /// The real validator reads an input of ours.
    Validating {
        bytes: u64,
    },
    Shrinking {
        verdict: Verdict,
        bytes: u64,
    },
}
