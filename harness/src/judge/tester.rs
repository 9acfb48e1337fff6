//! Judges a solver on generated inputs.
//!
//! That takes two calls. [`Tester::start`] runs beside other work. [`Tester::finish`] is called for
//! one input at a time, in a fixed order. So the number of cores does not change a verdict.

use std::sync::Mutex;
use std::time::Duration;

use anyhow::Result;
use tempfile::TempPath;

use super::outcome::{Outcome, Reason};
use super::overflows::Overflows;
use super::ruling::{self, OnInput};
use super::test_case::{InputMaker, TestCase, TimeOut};
use super::verdict::Verdict;
use super::witnesses::ReferenceRun;
use crate::build::Profile;
use crate::run::limits::{Limits, MB};
use crate::run::{self, Program};
use crate::util::files;
use crate::util::language::tr;
use crate::util::pool::lock;

/// A validator reads this many bytes in no time.
const SMALL: u64 = 64 << 10;

pub struct Tester<'a> {
    pub overflows: &'a Overflows<'a>,
    solver: Program,
    profile: Profile,
    /// A longer run is unusually slow: a tenth of the limit, or twice the longest run so far.
    patience: Mutex<Duration>,
}

/// One run of the solver.
pub struct Attempt {
    pub outcome: Outcome,
    pub output: TempPath,
    /// The build that ran.
    pub profile: Profile,
}

impl<'a> Tester<'a> {
    pub fn new(overflows: &'a Overflows<'a>, profile: Profile) -> Result<Self> {
        let limit = overflows.comparer().problem.settings.time();
        Ok(Self {
            overflows,
            solver: overflows.builder.build_tool(overflows.solver, profile)?,
            profile,
            patience: (limit / 10).max(Duration::from_millis(100)).into(),
        })
    }

    /// The solver's limits. Its output may be as long as a reference's.
    pub fn limits(&self) -> Limits {
        Limits::solver(&self.overflows.comparer().problem.settings, 128 * MB)
    }

    /// Runs the solver, and stops it as soon as it is unusually slow. The outcome is no verdict yet.
    pub fn start(&self, test: &TestCase) -> Result<Attempt> {
        let usual = self.limits();
        let cpu = usual.cpu.min(*lock(&self.patience));
        self.attempt(test, Limits { cpu, ..usual })
    }

    /// Runs the solver once more, to see whether it does the same.
    pub fn repeat(&self, test: &TestCase) -> Result<Attempt> {
        self.attempt(test, self.limits())
    }

    /// If no answer checks the output, an overflow is all that can show it to be wrong.
    /// This gives the run of the build with overflow checks, if that stops at a line that may do harm.
    pub fn find_overflow(&self, test: &TestCase) -> Result<Option<Attempt>> {
        let Some(checked) = self.overflows.checked_build()? else { return Ok(None) };
        let limits = Limits::checked(&test.problem.settings);
        let (outcome, run) =
            self.overflows.comparer().attempt(checked, test.input, None, limits)?;
        if !outcome.is_overflow() || self.overflows.harmful(test.input)?.is_none() {
            return Ok(None);
        }
        let attempt = Attempt { outcome, output: run.stdout, profile: Profile::Checked };
        self.finish(test, attempt).map(Some)
    }

    /// Gives the verdict on an attempt from [`Self::start`].
    pub fn finish(&self, test: &TestCase, mut attempt: Attempt) -> Result<Attempt> {
        let mut references = ReferenceRun::InTime;
        let has_no_answer = test.answer.is_none() && test.time_out != TimeOut::ReferencesToo;
        if attempt.outcome.verdict == Verdict::Time {
            (attempt, references) = self.time_alone(test, attempt)?;
        }
        match attempt.outcome.verdict {
            Verdict::Accepted => self.overflows.note_accepted(test.input)?,
            Verdict::Time if test.time_out == TimeOut::TooManyTests => {
                attempt.outcome = Outcome::dropped(Some(too_many_tests()));
            }
            // A checker that is slow on a large input costs only that input.
            Verdict::Error if matches!(attempt.outcome.reason, Reason::SlowChecker(_)) => {
                attempt.outcome.verdict = Verdict::Unchecked;
            }
            verdict if verdict.is_failure() && verdict != Verdict::Time && has_no_answer => {
                references = self.overflows.judge.run_references(test.input)?;
            }
            _ => {}
        }
        attempt.outcome =
            ruling::rule(self.overflows, test, &references, attempt.outcome, &attempt.output)?;
        Ok(attempt)
    }

    /// Beside other work, a time says little. So the solver runs again alone, with the whole limit.
    /// This computer may be slower than BOJ's, so it gets twice the time of a reference that is late.
    fn time_alone(&self, test: &TestCase, brief: Attempt) -> Result<(Attempt, ReferenceRun)> {
        if self.is_time_out_excused(test)? {
            return Ok((
                Attempt { outcome: Outcome::dropped(None), ..brief },
                ReferenceRun::InTime,
            ));
        }
        let usual = self.limits();
        let mut attempt = run::alone(|| self.attempt(test, usual))?;
        if attempt.outcome.verdict != Verdict::Time || test.time_out == TimeOut::TooManyTests {
            return Ok((attempt, ReferenceRun::InTime));
        }
        let references = self.overflows.judge.run_references(test.input)?;
        if let ReferenceRun::Late(time) = references {
            let extended = Limits { cpu: 2 * time, wall: usual.wall + 6 * time, ..usual };
            attempt = run::alone(|| self.attempt(test, extended))?;
        }
        Ok((attempt, references))
    }

    /// Whether a time-out would not count anyway. Then nobody needs to wait for it.
    fn is_time_out_excused(&self, test: &TestCase) -> Result<bool> {
        if test.maker == InputMaker::Validator {
            return Ok(test.time_out == TimeOut::ReferencesToo);
        }
        if files::size(test.input)? > SMALL {
            return Ok(false);
        }
        let judge = self.overflows.judge;
        let ruling = ruling::on_input(judge, test, &ReferenceRun::InTime, Verdict::Time)?;
        Ok(matches!(ruling, OnInput::Dropped(_)))
    }

    fn attempt(&self, test: &TestCase, limits: Limits) -> Result<Attempt> {
        let answer = test.answer.map(|answer| answer.file);
        let (outcome, run) =
            self.overflows.comparer().attempt(&self.solver, test.input, answer, limits)?;
        if outcome.verdict != Verdict::Time {
            let mut patience = lock(&self.patience);
            *patience = (2 * outcome.usage.time()).max(*patience);
        }
        Ok(Attempt { outcome, output: run.stdout, profile: self.profile })
    }
}

fn too_many_tests() -> String {
    tr!(
        "the solver ran out of time on an input with very many tests. The validator allows that many, but the statement may not, so this is no failure",
        "테스트 수가 아주 많은 입력에서 시간을 초과했습니다. 밸리데이터는 허용하지만 문제에는 없는 제한일 수 있어서 실패로 보지 않습니다"
    )
}
