//! What the runs of a stress test have shown so far.

use std::collections::HashSet;
use std::sync::Arc;

use anyhow::Result;

use super::Duration;
use crate::backwards::{Maker, Size};
use crate::judge::{Legality, Validity, Verdict};
use crate::run::limits::Usage;
use crate::stress::blame::{Tester, Trial};
use crate::stress::inputs::{Input, Stage};
use crate::util::decode::NormalizedFile;
use crate::util::files;
use crate::workspace::problem::Problem;

/// Of the inputs that we did not make, so many of the largest are read for their sizes.
const MOST_MEASURED: usize = 4;

/// An input that the solver passed, and what it used there.
pub type Record = Option<(Arc<Input>, Usage)>;

/// The problem's own cases are not counted.
#[derive(Default)]
pub struct Stats {
    pub runs: usize,
    pub largest_runs: usize,
    /// The inputs that the solver passed, and those of them that had an answer. Samples do not count.
    pub passed: usize,
    pub compared: usize,
    /// Of the small runs.
    pub small_compared: usize,
    pub unchecked: usize,
    pub has_compared_too_few: bool,
    /// Whether the time ran out before the largest inputs that every test should have.
    pub was_cut_short: bool,
    /// In bytes.
    pub largest_compared: u64,
    pub largest_run: Option<Arc<Input>>,
    /// The inputs that may stand for the sizes reached. One of ours counts only if the real validator agrees.
    records: Vec<Passed>,
    pub sizes: Vec<Size>,
    /// Whether no one input had all those sizes.
    pub are_sizes_apart: bool,
    /// The number of the last largest input that made the solver far slower than all before it.
    pub last_rise: Option<usize>,
    /// Why the validator gave no input.
    pub obstacle: Option<String>,
    pub worst: Usage,
    pub slowest: Record,
    pub most_memory: Record,
    pub reference_was_slow: bool,
    /// The one on the smallest input.
    pub doubt: Option<Box<Trial>>,
    /// Digests of the first two different inputs that a generator made.
    pub generated: HashSet<u64>,
    pub has_nonblank_input: bool,
}

struct Passed {
    input: Arc<Input>,
    stage: Stage,
    is_compared: bool,
}

impl Passed {
    /// Whether the other one would add nothing to the report. A validator takes long on a large input.
    fn covers(&self, other: &Self) -> bool {
        let (own, its) = (&self.input, &other.input);
        let slack =
            if own.legality == Legality::Unknown && self.stage == Stage::Largest { 2 } else { 1 };
        (self.stage, &own.maker) == (other.stage, &its.maker)
            && own.sizes.iter().zip(&its.sizes).all(|(own, its)| own >= its)
            && slack * own.bytes >= its.bytes
            && (self.is_compared || !other.is_compared)
    }
}

impl Stats {
    pub fn count_run(&mut self, stage: Stage) {
        self.runs += usize::from(stage == Stage::Small);
        self.largest_runs += usize::from(stage == Stage::Largest);
    }

    /// A generator that prints nothing, or always the same, tests nothing.
    pub fn note_generated(&mut self, digest: u64, is_blank: bool) {
        if self.generated.len() < 2 {
            self.generated.insert(digest);
        }
        self.has_nonblank_input |= !is_blank;
    }

    pub fn pass(&mut self, input: Input, usage: Usage, verdict: Verdict, stage: Stage) {
        if stage == Stage::Cases {
            return;
        }
        let input = Arc::new(input);
        let is_compared = verdict == Verdict::Accepted;
        if input.legality != Legality::Known {
            self.passed += 1;
            self.compared += usize::from(is_compared);
        }
        self.small_compared += usize::from(is_compared && stage == Stage::Small);
        self.unchecked += usize::from(!is_compared && stage == Stage::Small);
        let is_steep = usage.time() > (3 * self.worst.time()).max(Duration::from_millis(50));
        if is_steep && stage == Stage::Largest && self.largest_runs > 0 {
            self.last_rise = Some(self.largest_runs);
        }
        if usage.time() > self.worst.time() {
            self.slowest = Some((Arc::clone(&input), usage));
        }
        if usage.memory > self.worst.memory {
            self.most_memory = Some((Arc::clone(&input), usage));
        }
        self.worst = self.worst.max(usage);
        let new = Passed { input, stage, is_compared };
        if !self.records.iter().any(|old| old.covers(&new)) {
            self.records.retain(|old| !new.covers(old));
            self.records.push(new);
        }
    }

    /// Whether even the largest inputs so far are only a few numbers.
    pub fn are_largest_tiny(&self) -> bool {
        let largest = self.records.iter().filter(|it| it.stage == Stage::Largest);
        largest.map(|it| it.input.bytes).max().is_some_and(|bytes| bytes < 64)
    }

    /// The inputs that we made from the validator, and that it has not yet confirmed.
    pub fn ours(&self) -> impl Iterator<Item = &Input> {
        self.records.iter().map(|it| &*it.input).filter(|input| input.legality == Legality::Unknown)
    }

    /// Keeps for the report only what the real validator does not refuse.
    pub fn confirm(&mut self, tester: &Tester, maker: Option<&Maker>) -> Result<()> {
        let validator = tester.programs.validator.as_ref();
        let paths = Vec::from_iter(self.ours().map(|input| &*input.file.path));
        let asked =
            validator.filter(|_| !paths.is_empty()).map(|it| it.refuses_each(&paths, tester.jobs));
        let mut refusals = asked.transpose()?.into_iter().flatten();
        let is_refused =
            |it: &Passed| it.input.legality == Legality::Unknown && refusals.next() == Some(true);
        let (refused, legal): (Vec<_>, Vec<_>) = self.records.drain(..).partition(is_refused);
        let compared = legal.iter().filter(|it| it.is_compared);
        self.largest_compared = compared.map(|it| it.input.bytes).max().unwrap_or(0);
        self.largest_run =
            legal.iter().map(|it| Arc::clone(&it.input)).max_by_key(|input| input.bytes);
        if let Some(maker) = maker {
            self.measure(maker, &legal, &refused, tester.programs.session.problem)?;
        }
        let limits = tester.limits();
        // Only a legal input is worth a warning that it comes near a limit.
        for record in [&mut self.slowest, &mut self.most_memory] {
            record.take_if(|(_, usage)| !usage.is_near(&limits));
            if let (Some((input, _)), Some(validator)) = (&record, validator)
                && input.legality == Legality::Unknown
                && validator.rule(&input.file.path)? != Validity::Legal
            {
                *record = None;
            }
        }
        Ok(())
    }

    /// Every input that ran counts. The others are read only if ours leave a size short.
    fn measure(
        &mut self,
        maker: &Maker,
        legal: &[Passed],
        refused: &[Passed],
        problem: &Problem,
    ) -> Result<()> {
        let refused = Vec::from_iter(refused.iter().flat_map(|it| it.input.sizes.clone()));
        let mut inputs = Vec::from_iter(legal.iter().map(|it| it.input.sizes.clone()));
        let measured = |inputs: &[Vec<(u64, i64)>]| {
            let (mut sizes, passed) = (maker.sizes(), inputs.concat());
            sizes.iter_mut().for_each(|size| size.measure(&passed, &refused, self.was_cut_short));
            sizes
        };
        let may_be_more = |size: &Size| Some(size.reached) < size.bound || size.is_short();
        if measured(&inputs).iter().any(may_be_more) {
            let others = legal.iter().filter(|it| it.input.legality != Legality::Unknown);
            let cases = problem.cases.iter().map(|case| &*case.input);
            let mut paths = Vec::from_iter(others.map(|it| &*it.input.file.path).chain(cases));
            paths.sort_by_cached_key(|path| files::size(path).unwrap_or(0));
            for path in paths.into_iter().rev().take(MOST_MEASURED) {
                inputs.push(maker.measure(&NormalizedFile::lenient(path)?.path)?);
            }
        }
        let sizes = measured(&inputs);
        let has_all = |input: &Vec<(u64, i64)>| {
            sizes.iter().all(|size| input.contains(&(size.key, size.reached)))
        };
        self.are_sizes_apart = !inputs.iter().any(has_all);
        self.sizes = sizes;
        Ok(())
    }

    pub fn add_doubt(&mut self, trial: Box<Trial>) {
        if self.doubt.as_ref().is_none_or(|old| trial.input.bytes < old.input.bytes) {
            self.doubt = Some(trial);
        }
    }
}
