//! Tells a failure that comes every time from one that depends on chance, as with a `HashMap`'s order.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::trial::{Trial, Trials};
use crate::build::Profile;
use crate::judge::Verdict;
use crate::util::files;

const PATIENCE: Duration = Duration::from_millis(500);

/// Whether another run gives another output.
pub fn varies(trials: &Trials, trial: &Trial) -> Result<bool> {
    let is_comparable = trial.attempt.profile != Profile::Checked
        && matches!(trial.attempt.outcome.verdict(), Verdict::Wrong | Verdict::Runtime)
        && trial.test.input.bytes < 8 << 10;
    let is_same = |_, output: &_| files::identical(output, &trial.attempt.output);
    Ok(is_comparable && !holds_again(trials, trial, 10, &is_same)?)
}

pub fn fails_every_time(trials: &Trials, trial: &Trial) -> Result<bool> {
    holds_again(trials, trial, 60, &|verdict, _| Ok(verdict == trial.attempt.outcome.verdict()))
}

fn holds_again(
    trials: &Trials,
    trial: &Trial,
    times: usize,
    holds: &dyn Fn(Verdict, &std::path::Path) -> Result<bool>,
) -> Result<bool> {
    let start = Instant::now();

    for _ in (0..times).take_while(|_| start.elapsed() < PATIENCE) {
        let again = trials.tester.repeat(&trials.case(&trial.test))?;
        if !holds(again.outcome.verdict(), &again.output)? {
            return Ok(false);
        }
    }
    Ok(true)
}
