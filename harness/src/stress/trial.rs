//! A trial is one run of the solver on a generated test, with the judge's verdict on it.

use std::sync::Arc;

use anyhow::Result;
use indicatif::ProgressBar;

use crate::judge::{Attempt, Options, Overflows, Reason, TestCase, Tester, Verdict};
use crate::report::progress;
use crate::test_set::{Input, Test, TestMaker};

pub struct Trial {
    pub test: Arc<Test>,
    pub attempt: Attempt,
    pub place: Place,
}

/// Where in a stress test an input came up. The numbers count from 1.
#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    OwnCase,
    TestSet(usize),
    Search { seed: u64, run: usize },
}

/// What to do with an output that nothing checks.
#[derive(Clone, Copy, PartialEq)]
pub enum IfUnchecked {
    Pass,
    LookForOverflow,
}

/// All that it takes to run trials.
pub struct Trials<'a> {
    pub tester: Tester<'a>,
    pub maker: &'a TestMaker<'a>,
    pub jobs: usize,
    pub status: ProgressBar,
}

impl<'a> Trials<'a> {
    pub fn new(
        overflows: &'a Overflows<'a>,
        maker: &'a TestMaker<'a>,
        options: &Options,
    ) -> Result<Self> {
        let tester = Tester::new(overflows, options.profile)?;
        Ok(Self { tester, maker, jobs: options.jobs, status: progress::status_line() })
    }

    pub fn case<'t>(&'t self, test: &'t Test) -> TestCase<'t> {
        test.case(self.maker.judge.problem())
    }

    pub fn start(&self, test: &Test) -> Result<Attempt> {
        self.tester.start(&self.case(test))
    }

    pub fn finish(
        &self,
        test: &Test,
        attempt: Attempt,
        if_unchecked: IfUnchecked,
    ) -> Result<Attempt> {
        let case = self.case(test);
        let attempt = self.tester.finish(&case, attempt)?;
        let is_unchecked = attempt.outcome.verdict() == Verdict::Unchecked
            && !matches!(attempt.outcome.reason, Reason::Dropped(_));
        if is_unchecked && if_unchecked == IfUnchecked::LookForOverflow {
            return Ok(self.tester.find_overflow(&case)?.unwrap_or(attempt));
        }
        Ok(attempt)
    }

    /// The trial on this input, if the solver surely fails there without being slow.
    pub fn quick_failure(
        &self,
        input: Input,
        place: Place,
        if_unchecked: IfUnchecked,
    ) -> Result<Option<Trial>> {
        let Some(test) = self.maker.answer(input)?.test else { return Ok(None) };
        let attempt = self.start(&test)?;
        if attempt.outcome.verdict() == Verdict::Time {
            return Ok(None);
        }
        let attempt = self.finish(&test, attempt, if_unchecked)?;
        let has_failed = attempt.outcome.verdict().is_failure();
        Ok(has_failed.then(|| Trial { test: Arc::new(test), attempt, place }))
    }
}
