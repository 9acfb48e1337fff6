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
use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::blame::{self, Runner, Tester, Trial, Tried};
use super::inputs::{Input, Shrinking, Stage};
use super::progress::Progress;
use crate::backwards::Maker;
use crate::build::Profile;
use crate::judge::Verdict;
use crate::run::sys::interrupt::{self, Interrupted};
use crate::util::files;
use crate::util::language::tr;
use crate::util::pool::{self, lock};

/// Most shrinks end by themselves within seconds.
const PATIENCE: Duration = Duration::from_secs(30);
/// Nobody will read an input with more bytes than this. So it must lose a tenth of them in this time.
const LARGE: u64 = 1 << 10;
const PATIENCE_IF_LARGE: Duration = Duration::from_secs(2);

pub struct Counterexample {
    pub stage: Stage,
    /// Counted from 0, within the stage.
    pub run: usize,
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
    tester: &'a Tester<'a>,
    best: Trial,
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
fn is_shrinkable(verdict: Verdict) -> bool {
    !matches!(verdict, Verdict::Time | Verdict::Memory | Verdict::Output)
}

/// Returns the smallest failure that was found, and why it stopped early if it did.
pub fn shrink(tester: &Tester, trial: Trial) -> (Trial, Option<Halt>) {
    if !is_shrinkable(trial.attempt.outcome.verdict) {
        return (trial, None);
    }
    let shrinking = trial.input.shrinking.clone();
    let mut shrinker = Shrinker {
        tester,
        max_bytes: trial.input.bytes,
        is_unsteady: blame::varies(tester, &trial).unwrap_or(false),
        last_gain: (Instant::now(), trial.input.bytes),
        best: trial,
        start: Instant::now(),
        useless: Mutex::default(),
    };
    shrinker.show_progress();
    let result = match shrinking {
        Shrinking::Never => Ok(()),
        Shrinking::ByChoices(..) => choices::ChoiceShrinker(&mut shrinker).shrink(),
        Shrinking::AsText => shrinker.shrink_as_text(),
        Shrinking::ByPlan(maker, plan) => {
            let remade = shrinker.first(Maker::SMALLER, &|shrinker, number| {
                let best = &shrinker.best.input;
                let smaller =
                    maker.smaller(&plan, number)?.map(|it| Input::made(&maker, it, &best.maker));
                Ok(smaller.transpose()?.filter(|smaller| smaller.bytes < best.bytes))
            });
            remade.and_then(|_| shrinker.shrink_as_text())
        }
    };
    (shrinker.best, result.err())
}

impl Shrinker<'_> {
    /// Adopts the first of `count` candidates that still fails, and says which that was.
    fn first(&mut self, count: usize, candidate: Candidates) -> Result<Option<usize>, Halt> {
        self.go_on()?;
        // Each job holds one candidate in memory.
        let jobs = self.tester.jobs.min((32 << 20) / (self.best.input.bytes as usize + 1)).max(1);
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
                    self.tester.warnings().add_recurring("".as_ref(), "hindered", said);
                    None
                }
            }
        });
        let Some((number, trial)) = found else { return Ok(None) };
        self.best = *trial?;
        if self.best.input.bytes <= self.last_gain.1 / 10 * 9 {
            self.last_gain = (Instant::now(), self.best.input.bytes);
        }
        self.show_progress();
        Ok(Some(number))
    }

    fn attempt(&self, input: Input) -> Result<Option<Box<Trial>>> {
        let digest = files::digest(&input.file.path)?;
        if input.bytes > self.max_bytes || self.is_useless(digest) {
            return Ok(None);
        }
        let best = &self.best.attempt;
        let is_overflow = best.profile == Profile::Checked;
        // In that stage, overflows are looked for and a reference may fail.
        let is_thorough = is_overflow || self.best.reply.answer.is_none();
        let stage = if is_thorough { Stage::Largest } else { Stage::Small };
        if let (Tried::Failed(trial), _) = blame::try_input(self.tester, input, stage)? {
            let new = &trial.attempt;
            // Another verdict would be another bug. But an overflow shows as WA once a reference answers.
            let is_same =
                new.outcome.verdict == best.outcome.verdict && new.profile == best.profile;
            let is_sure = !self.is_unsteady || blame::fails_every_time(self.tester, &trial)?;
            if is_sure && (is_same || is_overflow && new.outcome.verdict == Verdict::Wrong) {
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
            self.best.input.bytes > LARGE && self.last_gain.0.elapsed() > PATIENCE_IF_LARGE;
        let time = self.start.elapsed();
        if has_stalled || time > PATIENCE { Err(Halt::OutOfTime(time)) } else { Ok(()) }
    }

    fn show_progress(&self) {
        (self.tester.progress)(Progress::Shrinking {
            verdict: self.best.attempt.outcome.verdict,
            bytes: self.best.input.bytes,
        });
    }
}
