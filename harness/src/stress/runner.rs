//! Judges a solver on one test after another, until it fails.

use std::sync::Arc;

use anyhow::Result;

use super::coverage::Coverage;
use super::trial::{IfUnchecked, Place, Trial, Trials};
use crate::judge::{Attempt, Status};
use crate::test_set::{Stage, Test, TestSet};
use crate::util::language::tr;
use crate::util::pool;

/// After this many doubts about single inputs, we stop looking for a failure that is sure.
const MOST_DOUBTS: usize = 100;

pub struct Runner<'a> {
    pub trials: &'a Trials<'a>,
    coverage: Coverage,
    failure: Option<Trial>,
    /// Of all the doubts so far, the one with the smallest input.
    doubt: Option<Trial>,
    doubts_left: usize,
}

impl<'a> Runner<'a> {
    pub fn new(trials: &'a Trials<'a>) -> Self {
        Self {
            trials,
            coverage: Coverage::default(),
            failure: None,
            doubt: None,
            doubts_left: MOST_DOUBTS,
        }
    }

    /// Whether more tests could not change the result.
    pub fn is_done(&self) -> bool {
        self.failure.is_some() || self.doubts_left == 0
    }

    pub fn run_test_set(&mut self, mut set: TestSet) -> Result<()> {
        let trials = self.trials;
        let judge = trials.maker.judge;
        if !set.was_finished() {
            trials.status.set_message(tr!(
                "making the test set; it is kept for the next time",
                "테스트 세트를 만드는 중 (다음부터는 생략됩니다)"
            ));
            if let Some(reference) = judge.own_reference() {
                judge.is_usable(reference)?;
            }
        }
        self.run_batch(set.own_cases()?, |_| Place::OwnCase)?;
        let mut count = 0;
        while !self.is_done()
            && let Some(batch) = set.next_batch()?
        {
            let first = count + 1;
            count += batch.len();
            self.run_batch(batch, |index| Place::TestSet(first + index))?;
        }
        Ok(())
    }

    fn run_batch(&mut self, batch: Vec<Test>, place: impl Fn(usize) -> Place) -> Result<()> {
        let trials = self.trials;
        let batch = Vec::from_iter(batch.into_iter().map(Arc::new));
        pool::with_results(
            &batch,
            trials.jobs,
            |test| trials.start(test),
            |attempts| {
                for (index, (test, attempt)) in batch.iter().zip(attempts).enumerate() {
                    self.record(Arc::clone(test), attempt?, place(index))?;
                    if self.is_done() {
                        break;
                    }
                }
                Ok(())
            },
        )
    }

    /// Gets the verdict on an attempt that has started, and takes note of it.
    pub fn record(&mut self, test: Arc<Test>, attempt: Attempt, place: Place) -> Result<()> {
        self.trials.status.set_message(progress(place));
        // While answers are compared, the small tests can still show that an overflow does no harm.
        let are_answers_compared = test.answer.is_some() || self.coverage.compared.count > 0;
        let if_unchecked = match test.input.stage() {
            Some(Stage::Small) if are_answers_compared => IfUnchecked::Pass,
            _ => IfUnchecked::LookForOverflow,
        };
        let attempt = self.trials.finish(&test, attempt, if_unchecked)?;
        let trial = Trial { test, attempt, place };
        match trial.attempt.outcome.verdict().status() {
            Status::Success => self.coverage.add(&trial),
            Status::SolverFailed => self.failure = Some(trial),
            Status::Trouble => self.add_doubt(trial),
        }
        Ok(())
    }

    /// If a reference or the checker is in question, no later failure could be sure.
    fn add_doubt(&mut self, trial: Trial) {
        let may_go_on = trial.attempt.outcome.doubts_only_its_input();
        self.doubts_left = if may_go_on { self.doubts_left - 1 } else { 0 };
        let is_smaller = |old: &Trial| trial.test.input.bytes < old.test.input.bytes;
        if !may_go_on || self.doubt.as_ref().is_none_or(is_smaller) {
            self.doubt = Some(trial);
        }
    }

    /// Gives the failure, the doubt, and what was checked.
    pub fn finish(mut self) -> (Option<Trial>, Option<Trial>, Coverage) {
        if self.failure.is_none() {
            self.failure = self.doubt_that_became_sure();
        }
        self.coverage.lessons = self.trials.maker.lessons();
        (self.failure, self.doubt, self.coverage)
    }

    /// Later tests may have shown that the reference's overflow does no harm.
    /// After an error here, the doubt just stays.
    fn doubt_that_became_sure(&self) -> Option<Trial> {
        let doubt = self.doubt.as_ref().filter(|it| it.attempt.outcome.doubts_only_its_input())?;
        let attempt = self.trials.start(&doubt.test).ok()?;
        let attempt = self.trials.finish(&doubt.test, attempt, IfUnchecked::Pass).ok()?;
        let has_failed = attempt.outcome.verdict().is_failure();
        has_failed.then(|| Trial { test: Arc::clone(&doubt.test), attempt, place: doubt.place })
    }
}

fn progress(place: Place) -> String {
    match place {
        Place::OwnCase => {
            tr!("comparing your cases with the reference", "내 케이스를 정답 코드와 비교하는 중")
        }
        Place::TestSet(number) => {
            tr!(
                "test {number} of the test set, no failure yet",
                "테스트 세트의 {number}번째 테스트, 아직 반례 없음"
            )
        }
        Place::Search { run, .. } => {
            tr!("searching: {run} runs, no failure yet", "탐색 중: {run}번 실행, 아직 반례 없음")
        }
    }
}
