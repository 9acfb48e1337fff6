//! Searches for a validator's plans once, and then makes inputs from them.

use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use fastrand::Rng;

use super::blueprint::{Blueprint, LargeTests};
use super::plan::{Plan, Setting, Task, WHOLE};
use super::reach::Size;
use super::schedule::Schedule;
use super::stand_in::StandIn;
use super::themes::THEMES;
use super::trace::Trace;
use super::tries::Tries;
use super::{describe, known, small};
use crate::helpers::{Foreign, Memo, Programs};
use crate::util::decode::NormalizedFile;
use crate::util::files;
use crate::util::language::tr;

/// The caps with which a failing plan is run again, each with a few seeds.
const SMALLER_CAPS: [i64; 18] =
    [1, 2, 3, 4, 5, 6, 8, 12, 20, 30, 50, 100, 300, 1000, 3000, 10_000, 30_000, 100_000];
const SEEDS_FOR_A_CAP: usize = 4;
/// In bytes. That is enough for a word of a million letters.
const MOST_MEASURED: u64 = 1 << 20;

/// What the search for plans gave.
pub enum Finding {
    Maker(Arc<Maker>),
    /// Why the validator can give no input.
    Obstacle(String),
}

pub struct Maker {
    stand_in: StandIn,
    blueprint: Blueprint,
    schedule: Schedule,
}

/// An input that the stand-in passed. Only the real validator can say that it is legal.
pub struct Made {
    pub file: NormalizedFile,
    pub plan: Plan,
    /// What it is like, in a line: `n = 200000, a rising`.
    pub description: String,
    /// Each size's site, and its largest value.
    pub sizes: Vec<(u64, i64)>,
    pub has_many_large_tests: bool,
}

impl Maker {
    /// How many inputs [`Self::smaller`] can make from one plan.
    pub const SMALLER: usize = SMALLER_CAPS.len() * SEEDS_FOR_A_CAP;
    /// This many largest inputs hold every theme.
    pub const THEMED: usize = THEMES.len() + 3;

    /// `seed` only orders the shapes. The plans are the same for every seed.
    pub fn find(programs: &Programs, validator: &Foreign, seed: u64) -> Result<Finding> {
        let Some(stand_in) = StandIn::build(&programs.session, validator)? else {
            return Ok(Finding::Obstacle(tr!(
                "the validator does not compile as a generator",
                "밸리데이터가 제너레이터로 컴파일되지 않음"
            )));
        };
        // The search always asks the same, so with the answers at hand it takes no time.
        let memo = Memo::load(&programs.session, "search", &stand_in.program)?;
        let run = |plan: &Plan| stand_in.trace(plan, &memo);
        let tries = Tries::new(&run);
        let mut known = known::learn(programs, &tries)?;
        let large_tests = match programs.has_compiled_reference() {
            true => LargeTests::All,
            false => LargeTests::OnlyFirst,
        };
        let blueprint = Blueprint::find(&tries, &mut known, large_tests)?;
        memo.save();
        Ok(match blueprint {
            Some(blueprint) => {
                let Blueprint { frames, choices, large, .. } = &blueprint;
                let schedule = Schedule::new(seed, frames.len(), choices, large);
                Finding::Maker(Arc::new(Self { stand_in, blueprint, schedule }))
            }
            None if tries.are_used_up() => Finding::Obstacle(tr!(
                "no input that we made passed the validator before the search's deadline",
                "탐색 시간 안에 밸리데이터를 통과하는 입력을 만들지 못함"
            )),
            None => Finding::Obstacle(tr!(
                "no input that we made passed the validator",
                "밸리데이터를 통과하는 입력을 만들지 못함"
            )),
        })
    }

    pub fn sizes(&self) -> Vec<Size> {
        self.blueprint.sizes()
    }

    pub fn has_largest(&self) -> bool {
        !self.blueprint.frames.is_empty()
    }

    pub fn small(&self, number: usize, rng: &mut Rng) -> Result<Option<Made>> {
        self.first_of(small::plans(&self.blueprint, number, rng))
    }

    /// The first of these are the frames. They are the same for every seed, so the sizes that are
    /// reached are too.
    pub fn largest(&self, number: usize, rng: &mut Rng) -> Result<Option<Made>> {
        let Blueprint { format, frames, choices, .. } = &self.blueprint;
        let (frame, shapes) = self.schedule.choose(number, choices, rng);
        let sized = format.with_roles(&frames[frame].plan);
        let keeps_tests_small =
            |it: &Setting| matches!(it, Setting::SmallLaterTests | Setting::Window(_));
        let has_many_large_tests =
            format.tests.is_some() && !sized.settings(WHOLE).any(keeps_tests_small);
        let made = if number < frames.len() {
            self.first_of(vec![sized.and(&shapes), sized])?
        } else {
            self.make(sized.and(&shapes).seeded(rng.u32(..)))?
        };
        Ok(made.map(|made| Made { has_many_large_tests, ..made }))
    }

    /// Is told that the largest input with this number was of no use.
    pub fn note_dropped(&self, number: usize) {
        self.schedule.avoid_frame(number);
    }

    /// The same plan with smaller sizes, the smallest first. The first seed for each cap is the plan's own.
    pub fn smaller(&self, plan: &Plan, number: usize) -> Result<Option<Made>> {
        let plan = plan.capped(SMALLER_CAPS[number / SEEDS_FOR_A_CAP]);
        let is_first_seed = number.is_multiple_of(SEEDS_FOR_A_CAP);
        self.make(if is_first_seed { plan } else { plan.seeded(number as u32) })
    }

    /// The sizes of an input that we did not make. They stand early, so only its start is read.
    pub fn measure(&self, input: &Path) -> Result<Vec<(u64, i64)>> {
        let mut start = Vec::new();
        files::stream(input)?.take(MOST_MEASURED).read_to_end(&mut start)?;
        let plan = Plan::of(WHOLE, Setting::Input(start)).with(WHOLE, Setting::Task(Task::Learn));
        Ok(self.sizes_in(&Trace::parse(&self.stand_in.run(&plan)?.0)))
    }

    fn sizes_in(&self, trace: &Trace) -> Vec<(u64, i64)> {
        let keys = self.blueprint.format.sizes(&self.blueprint.large).into_iter();
        keys.map(|key| (key, trace.site(key).map_or(0, |site| site.largest))).collect()
    }

    /// The input of the first plan that passes.
    fn first_of(&self, plans: Vec<Plan>) -> Result<Option<Made>> {
        plans.into_iter().find_map(|plan| self.make(plan).transpose()).transpose()
    }

    fn make(&self, plan: Plan) -> Result<Option<Made>> {
        let Some((trace, output)) = self.stand_in.make(&plan)? else { return Ok(None) };
        Ok(Some(Made {
            file: NormalizedFile::of_output(output)?,
            description: describe::describe(&self.blueprint.format, &plan, &trace),
            sizes: self.sizes_in(&trace),
            has_many_large_tests: false,
            plan,
        }))
    }
}
