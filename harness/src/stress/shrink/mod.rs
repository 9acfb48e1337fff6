//! Makes a counterexample small, and keeps it legal.
//!
//! An input of the user's generator is shrunk through its choices, so every candidate comes out of
//! the generator. Any other input is shrunk as text, and the validator must accept each candidate.
//! This module tries candidates and keeps the best. `choices` and `edits` propose them, and
//! `replay` and `text` turn those proposals into inputs.

mod choices;
mod edits;
mod lines;
mod replay;
mod text;

use std::collections::HashSet;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::steady;
use super::trial::{IfUnchecked, Place, Trial, Trials};
use crate::build::Profile;
use crate::from_validator::{Plan, ValidatorInputs};
use crate::judge::Verdict;
use crate::report::reason;
use crate::run::sys::interrupt::{self, Interrupted};
use crate::test_set::{Input, Shrinking};
use crate::util::files;
use crate::util::language::tr;
use crate::util::pool::{self, lock};

/// Most shrinks end by themselves within seconds.
const PATIENCE: Duration = Duration::from_secs(30);
/// An input with more bytes than this is hard to follow by hand anyway. So it must lose a tenth of them in this time.
const LARGE: u64 = 256;
const PATIENCE_IF_LARGE: Duration = Duration::from_secs(2);

pub struct Counterexample {
    /// These two are of the input before it was shrunk.
    pub first_bytes: u64,
    pub first_description: Option<String>,
    pub trial: Trial,
    pub halt: Option<Halt>,
}

/// Why shrinking ended before it was done.
#[derive(Clone, Copy, PartialEq)]
pub enum Halt {
    Interrupted,
    OutOfTime(Duration),
}

/// Whether a pass found something simpler.
type Step = Result<bool, Halt>;
/// Makes the candidate with this number from the best input, unless it would be no simpler.
type Candidates<'a> = &'a (dyn Fn(&Shrinker, usize) -> Result<Option<Input>> + Sync);

struct Shrinker<'a> {
    trials: &'a Trials<'a>,
    best: Trial,
    /// How to make `best` smaller.
    shrinking: Shrinking,
    /// No candidate may be larger than the first counterexample.
    max_bytes: u64,
    /// Whether the solver's output depends on chance. Then a candidate must fail every time.
    is_unsteady: bool,
    start: Instant,
    /// When the input last lost a tenth of its bytes, and how many it had then.
    last_gain: (Instant, u64),
    /// Digests of the candidates that are known to be no use.
    useless: Mutex<HashSet<u64>>,
}

/// An input that exceeds a limit is not shrunk: a smaller one would sit at the very edge of it.
/// Nor is a case of the user's.
fn is_shrinkable(trial: &Trial) -> bool {
    let verdict = trial.attempt.outcome.verdict();
    trial.place != Place::OwnCase
        && !matches!(verdict, Verdict::Time | Verdict::Memory | Verdict::Output)
}

/// Gives the smallest failure that it finds. No error can lose the one that it began with.
pub fn shrink(trials: &Trials, trial: Trial) -> Counterexample {
    let first = Arc::clone(&trial.test);
    let (trial, halt) =
        if is_shrinkable(&trial) { Shrinker::new(trials, trial).run() } else { (trial, None) };
    let first_description = first.input.traits.description.clone();
    Counterexample { first_bytes: first.input.bytes, first_description, trial, halt }
}

impl<'a> Shrinker<'a> {
    fn new(trials: &'a Trials<'a>, trial: Trial) -> Self {
        let input = &trial.test.input;
        Self {
            trials,
            shrinking: trials.maker.shrinking_of(input).unwrap_or(Shrinking::AsText),
            max_bytes: input.bytes,
            is_unsteady: steady::varies(trials, &trial).unwrap_or(false),
            start: Instant::now(),
            last_gain: (Instant::now(), input.bytes),
            useless: Mutex::default(),
            best: trial,
        }
    }

    fn run(mut self) -> (Trial, Option<Halt>) {
        self.show_progress();
        let result = match self.shrinking.clone() {
            Shrinking::ByChoices(..) => choices::ChoiceShrinker(&mut self).shrink(),
            Shrinking::AsText => self.shrink_as_text(),
            Shrinking::ByPlan(plan) => {
                self.shrink_by_plan(&plan).and_then(|()| self.shrink_as_text())
            }
        };
        (self.best, result.err())
    }

    fn shrink_by_plan(&mut self, plan: &Plan) -> Result<(), Halt> {
        let smaller = |shrinker: &Shrinker, number: usize| {
            let maker = shrinker.trials.maker;
            let Some(inputs) = maker.validator_inputs()? else { return Ok(None) };
            match inputs.smaller(plan, number)? {
                Some(made) if files::size(&made.file.path)? < shrinker.input().bytes => {
                    maker.if_legal(made)
                }
                _ => Ok(None),
            }
        };
        self.first(ValidatorInputs::SMALLER, &smaller).map(drop)
    }

    fn input(&self) -> &Input {
        &self.best.test.input
    }

    /// Adopts the first of `count` candidates that still fails, and says which that was.
    fn first(&mut self, count: usize, candidate: Candidates) -> Result<Option<usize>, Halt> {
        self.go_on()?;
        // Each job holds one candidate in memory.
        let jobs = self.trials.jobs.min((32 << 20) / (self.input().bytes as usize + 1)).max(1);
        let found = pool::find_first(count, jobs, |number| {
            if let Err(halt) = self.go_on() {
                return Some(Err(halt));
            }
            let input = candidate(self, number);
            match input.and_then(|input| input.map_or(Ok(None), |input| self.attempt(input))) {
                Ok(trial) => trial.map(Ok),
                Err(error) if error.is::<Interrupted>() => Some(Err(Halt::Interrupted)),
                Err(error) => {
                    let said = tr!(
                        "some smaller inputs could not be tried: {error:#}",
                        "더 작은 입력 일부는 시험하지 못했습니다: {error:#}"
                    );
                    self.trials.maker.judge.session().warnings.add_once("shrinking".into(), said);
                    None
                }
            }
        });
        let Some((number, trial)) = found else { return Ok(None) };
        self.best = trial?;
        self.shrinking = self.input().shrinking.clone();
        if self.input().bytes <= self.last_gain.1 / 10 * 9 {
            self.last_gain = (Instant::now(), self.input().bytes);
        }
        self.show_progress();
        Ok(Some(number))
    }

    fn attempt(&self, input: Input) -> Result<Option<Trial>> {
        let digest = files::digest(&input.file.path)?;
        if input.bytes > self.max_bytes || self.is_useless(digest) {
            return Ok(None);
        }
        let best = &self.best.attempt;
        let is_overflow = best.profile == Profile::Checked;
        let if_unchecked =
            if is_overflow { IfUnchecked::LookForOverflow } else { IfUnchecked::Pass };
        if let Some(trial) = self.trials.quick_failure(input, self.best.place, if_unchecked)? {
            let verdict = trial.attempt.outcome.verdict();
            // Another verdict would be another bug. But an overflow shows as WA once a reference answers.
            let is_same =
                verdict == best.outcome.verdict() && trial.attempt.profile == best.profile;
            let is_sure = !self.is_unsteady || steady::fails_every_time(self.trials, &trial)?;
            if is_sure && (is_same || is_overflow && verdict == Verdict::Wrong) {
                return Ok(Some(trial));
            }
        }
        self.mark_useless(digest);
        Ok(None)
    }

    fn is_useless(&self, digest: u64) -> bool {
        lock(&self.useless).contains(&digest)
    }

    fn mark_useless(&self, digest: u64) {
        lock(&self.useless).insert(digest);
    }

    fn go_on(&self) -> Result<(), Halt> {
        interrupt::check().map_err(|_| Halt::Interrupted)?;
        let has_stalled =
            self.input().bytes > LARGE && self.last_gain.0.elapsed() > PATIENCE_IF_LARGE;
        let time = self.start.elapsed();
        if has_stalled || time > PATIENCE { Err(Halt::OutOfTime(time)) } else { Ok(()) }
    }

    fn show_progress(&self) {
        self.trials.status.set_message(tr!(
            "found a {verdict}; shrinking, {bytes} bytes so far (Ctrl-C keeps it)",
            "반례({verdict})를 줄이는 중, 현재 {bytes}바이트 (Ctrl-C를 누르면 이대로 저장)",
            verdict = reason::verdict(self.best.attempt.outcome.verdict()),
            bytes = self.input().bytes
        ));
    }
}
