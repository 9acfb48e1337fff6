//! Inputs at the real bounds, made by running the problem's validator backwards.
//!
//! The validator is compiled against a `stand_in` for `testlib.h`, in which each read makes a value
//! as a `plan` says. `blueprint` is the search for plans that pass:
//!
//! 1. `survey` finds the `format`, which gives each read a role.
//! 2. `mend` adds the validator's rules, from `hints` in known inputs or else from `changes`.
//! 3. `fit` raises the sizes to their bounds.
//!
//! Then `schedule` fills the roles with `themes` and other shapes, and `small` makes small inputs.

mod blueprint;
mod changes;
mod describe;
mod fit;
mod format;
mod hints;
mod known;
mod mend;
mod plan;
mod schedule;
mod shape;
mod small;
mod stand_in;
mod survey;
#[cfg(test)]
mod tests;
mod themes;
mod trace;
mod tries;

use std::sync::{Arc, Mutex};

use anyhow::Result;
use fastrand::Rng;

use super::choices::mix;
use super::input::{Input, Legality, Shrinking, Stage};
use super::reach::Size;
use super::source::{Feedback, InputSource, Name, Offer};
use crate::build::lazy::Lazy;
use crate::helpers::{Foreign, Memo, Owner, Programs};
use crate::util::decode::NormalizedFile;
use crate::util::language::tr;
use crate::util::pool::lock;
use blueprint::{Blueprint, LargeTests};
use plan::{Plan, Setting, WHOLE};
use schedule::{Recipe, Schedule};
use stand_in::StandIn;
use themes::{PLAIN, THEMES};
use tries::Tries;

/// The caps with which a failing plan is run again, each with a few seeds.
const SMALLER_CAPS: [i64; 18] =
    [1, 2, 3, 4, 5, 6, 8, 12, 20, 30, 50, 100, 300, 1000, 3000, 10_000, 30_000, 100_000];
const SEEDS_FOR_A_CAP: usize = 4;

pub struct Backwards<'a> {
    programs: &'a Programs<'a>,
    validator: &'a Foreign,
    seed: u64,
    has_time_limit: bool,
    /// The error says why there is none.
    maker: Lazy<Result<Arc<Maker>, String>>,
}

struct Maker {
    stand_in: StandIn,
    blueprint: Blueprint,
    schedule: Mutex<Schedule>,
}

impl<'a> Backwards<'a> {
    pub fn new(
        programs: &'a Programs<'a>,
        validator: &'a Foreign,
        seed: u64,
        has_time_limit: bool,
    ) -> Self {
        Self { programs, validator, seed, has_time_limit, maker: Lazy::new() }
    }

    fn maker(&self) -> Result<Result<&Arc<Maker>, &String>> {
        Ok(self.maker.get(|| self.new_maker())?.as_ref())
    }

    fn new_maker(&self) -> Result<Result<Arc<Maker>, String>> {
        let session = self.programs.session;
        let Some(stand_in) = StandIn::build(session, self.validator)? else {
            return Ok(Err(tr!(
                "the validator does not compile as a generator",
                "밸리데이터가 제너레이터로 컴파일되지 않음"
            )));
        };
        // The search always asks the same, so with the answers at hand it takes no time.
        let memo = Memo::load(session, "search", &stand_in.program)?;
        let run = |plan: &Plan| stand_in.trace(plan, &memo);
        let tries = Tries::new(&run);
        let mut known = known::learn(self.programs, &tries)?;
        let large_tests = match self.programs.has_compiled_reference() {
            true => LargeTests::All,
            false => LargeTests::OnlyFirst,
        };
        let blueprint = Blueprint::find(&tries, &mut known, large_tests)?;
        memo.save();
        let Some(blueprint) = blueprint else {
            return Ok(Err(match tries.are_used_up() {
                true => tr!(
                    "no input that we made passed the validator before the search's deadline",
                    "탐색 시간 안에 밸리데이터를 통과하는 입력을 만들지 못함"
                ),
                false => tr!(
                    "no input that we made passed the validator",
                    "밸리데이터를 통과하는 입력을 만들지 못함"
                ),
            }));
        };
        let Blueprint { choices, large, frames, .. } = &blueprint;
        let themes =
            [&PLAIN].into_iter().chain(&THEMES).map(|theme| theme.settings(choices, large));
        let schedule = Schedule::new(self.seed, frames.len(), themes.collect(), choices).into();
        Ok(Ok(Arc::new(Maker { stand_in, blueprint, schedule })))
    }
}

impl InputSource for Backwards<'_> {
    fn name(&self) -> Name {
        Name::Program(Owner::TestcaseAc, self.validator.path.clone())
    }

    fn offer(&self, stage: Stage) -> Offer {
        match stage {
            Stage::Cases => Offer::NOTHING,
            Stage::Small => Offer::endless(16),
            Stage::Screening => Offer::endless(8),
            Stage::Largest if self.has_time_limit => Offer { required: 6, ..Offer::endless(4) },
            Stage::Largest => Offer { batch: 4, ..Offer::exactly(THEMES.len() + 3) },
        }
    }

    fn prepare(&self, stage: Stage) -> Result<bool> {
        Ok(self.maker()?.is_ok_and(|maker| match stage {
            Stage::Screening => maker.blueprint.divisor.is_some(),
            Stage::Largest => !maker.blueprint.frames.is_empty(),
            _ => true,
        }))
    }

    fn input(&self, stage: Stage, number: usize) -> Result<Option<Input>> {
        let Ok(maker) = self.maker()? else { return Ok(None) };
        let mut rng = Rng::with_seed(mix(mix(self.seed, stage as usize), number));
        if stage == Stage::Small {
            return maker.first_of(small::plans(&maker.blueprint, &mut rng));
        }
        // A frame's own input is the same for every seed, so the sizes that are reached are too.
        let is_the_frames = stage == Stage::Largest && number < maker.blueprint.frames.len();
        maker.shaped(&maker.recipe(stage, number), stage, (!is_the_frames).then(|| rng.u32(..)))
    }

    fn grown(&self, number: usize) -> Result<Option<Input>> {
        let Ok(maker) = self.maker()? else { return Ok(None) };
        let seed = mix(self.seed, number) as u32;
        maker.shaped(&maker.recipe(Stage::Screening, number), Stage::Largest, Some(seed))
    }

    fn learn(&self, stage: Stage, results: &[Feedback]) {
        let Ok(Ok(maker)) = self.maker() else { return };
        let settings = &self.programs.settings;
        let measured =
            if maker.blueprint.divisor.is_some() { Stage::Screening } else { Stage::Largest };
        for Feedback { number, usage, .. } in results.iter().filter(|_| stage != Stage::Small) {
            let recipe = maker.recipe(stage, *number);
            let mut schedule = lock(&maker.schedule);
            match usage {
                None if stage == Stage::Largest && *number == recipe.frame => {
                    schedule.avoid(recipe.frame)
                }
                Some(usage) if stage == measured => {
                    let time = usage.time().div_duration_f64(settings.time());
                    let memory = usage.memory.unwrap_or(0) as f64 / settings.memory() as f64;
                    schedule.learn(recipe, time + memory / 4.0);
                }
                _ => {}
            }
        }
    }

    fn sizes(&self) -> Result<Result<Vec<Size>, String>> {
        Ok(self.maker()?.map(|maker| maker.blueprint.sizes()).map_err(String::clone))
    }
}

impl Maker {
    /// Recipes are chosen in the order of their numbers, whichever job asks first.
    fn recipe(&self, stage: Stage, number: usize) -> Recipe {
        let mut schedule = lock(&self.schedule);
        if stage == Stage::Screening {
            while schedule.screened.len() <= number {
                schedule.screen_next(&self.blueprint.choices);
            }
            return schedule.screened[number].clone();
        }
        while schedule.grown.len() <= number {
            schedule.grow_next(&self.blueprint.choices);
        }
        schedule.grown[number].clone()
    }

    /// With no seed, it is the frame's own input, which always passes.
    fn shaped(
        self: &Arc<Self>,
        recipe: &Recipe,
        stage: Stage,
        seed: Option<u32>,
    ) -> Result<Option<Input>> {
        let Blueprint { format, frames, divisor, .. } = &self.blueprint;
        let frame = &frames[recipe.frame];
        let sized = match *divisor {
            Some(divisor) if stage == Stage::Screening => {
                blueprint::divided(format, frame, divisor)
            }
            _ => frame.plan.clone(),
        };
        let sized = format.with_roles(&sized);
        let plans = match seed {
            None => vec![sized.and(&recipe.shapes), sized],
            Some(seed) => vec![sized.and(&recipe.shapes).seeded(seed)],
        };
        let Some(mut input) = self.first_of(plans)? else { return Ok(None) };
        if seed.is_some() {
            input.sizes = None;
        }
        let are_flat = format.tests.is_some_and(|tests| tests.are_flat);
        input.has_many_large_tests = are_flat && !frame.plan.has(WHOLE, &Setting::SmallLaterTests);
        Ok(Some(input))
    }

    /// The input of the first plan that passes.
    fn first_of(self: &Arc<Self>, plans: Vec<Plan>) -> Result<Option<Input>> {
        for plan in plans {
            let Some(mut input) = self.make(&plan)? else { continue };
            let maker = Arc::clone(self);
            let bytes = input.bytes;
            let remake = move |number| {
                Ok(maker.make(&smaller(&plan, number))?.filter(|new| new.bytes < bytes))
            };
            input.shrinking =
                Shrinking::ByRemaking(SMALLER_CAPS.len() * SEEDS_FOR_A_CAP, Arc::new(remake));
            return Ok(Some(input));
        }
        Ok(None)
    }

    fn make(&self, plan: &Plan) -> Result<Option<Input>> {
        let Some((trace, output)) = self.stand_in.make(plan)? else { return Ok(None) };
        let origin = &self.stand_in.program.source;
        let input = Input::new(NormalizedFile::of_output(output)?, origin, Owner::TestcaseAc)?;
        Ok(Some(Input {
            legality: Legality::Unknown,
            description: Some(describe::describe(&self.blueprint.format, plan, &trace)),
            sizes: Some(trace.sites.iter().map(|site| (site.key, site.largest)).collect()),
            ..input
        }))
    }
}

/// The same plan with smaller sizes. The first seed for each cap is the plan's own.
fn smaller(plan: &Plan, number: usize) -> Plan {
    let plan = plan.capped(SMALLER_CAPS[number / SEEDS_FOR_A_CAP]);
    if number.is_multiple_of(SEEDS_FOR_A_CAP) { plan } else { plan.seeded(number as u32) }
}
