//! What a stress test is doing now.

use super::inputs::Stage;
use crate::judge::verdict::Verdict;

#[derive(Clone, Copy)]
pub enum Progress {
    Building,
    Running { stage: Stage, runs: usize },
    Shrinking { verdict: Verdict, bytes: u64 },
}
