//! Searches for a validator's plans once, and then makes inputs from them.

use std::io::Read;
use std::path::Path;

use anyhow::Result;
use fastrand::Rng;
use serde::{Deserialize, Serialize};

use super::blueprint::{Blueprint, LargeTests};
use super::memo::Memo;
use super::plan::{Key, Plan, Setting, Task, WHOLE};
use super::reach::Size;
use super::schedule::Schedule;
use super::stand_in::StandIn;
use super::test_count::{self, MOST_TESTS};
use super::trace::Trace;
use super::tries::Tries;
use super::{describe, known, small};
use crate::problem_judge::ProblemJudge;
use crate::toolchains::ForeignSource;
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
pub enum Learned {
    Inputs(Box<ValidatorInputs>),
    /// Why the validator can give no input.
    Obstacle(String),
}

pub struct ValidatorInputs {
    stand_in: StandIn,
    blueprint: Blueprint,
    schedule: Schedule,
    /// The site that counts the tests, if its bound is probably not the statement's.
    made_up_count: Option<Key>,
}

/// An input that the stand-in passed. Only the real validator can say that it is legal.
pub struct Made {
    pub file: NormalizedFile,
    pub plan: Plan,
    pub traits: Traits,
}

/// What an input is like, as far as the validator's source shows.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Traits {
    /// In a line: `n = 200000, a rising`.
    pub description: Option<String>,
    /// The largest value of each of [`ValidatorInputs::sizes`]. Empty if it was not measured.
    pub sizes: Vec<i64>,
    /// Whether it has more tests than the statement is known to allow.
    pub has_too_many_tests: bool,
    pub has_many_large_tests: bool,
}

impl ValidatorInputs {
    /// How many inputs [`Self::smaller`] can make from one plan.
    pub const SMALLER: usize = SMALLER_CAPS.len() * SEEDS_FOR_A_CAP;

    pub fn learn(judge: &ProblemJudge, validator: &ForeignSource) -> Result<Learned> {
        let Some(stand_in) = StandIn::build(judge.session(), validator)? else {
            return Ok(Learned::Obstacle(tr!(
                "the validator does not compile as a generator",
                "밸리데이터가 제너레이터로 컴파일되지 않음"
            )));
        };
        // The search always asks the same, so with the answers at hand it takes no time.
        let memo = Memo::load(judge.session(), &stand_in.program)?;
        let run = |plan: &Plan| stand_in.trace(plan, &memo);
        let tries = Tries::new(&run);
        let mut known = known::learn(judge, &tries)?;
        let has_compiled_reference = judge.references().iter().any(|it| it.shows_the_time_limit());
        let large_tests =
            if has_compiled_reference { LargeTests::All } else { LargeTests::OnlyFirst };
        let blueprint = Blueprint::find(&tries, &mut known, large_tests)?;
        memo.save();
        if memo.has_only_crashes() {
            judge.session().note_unusable(&validator.path);
        }
        let Some(blueprint) = blueprint else { return Ok(Learned::Obstacle(why_no_plan(&tries))) };
        let schedule = Schedule::new(blueprint.frames.len(), &blueprint.choices, &blueprint.large);
        let mut made_up_count = test_count::with_made_up_bound(&blueprint);
        if test_count::is_in_statement(judge.session().builder.workspace, judge.problem().id) {
            made_up_count = None;
        }
        Ok(Learned::Inputs(Box::new(Self { stand_in, blueprint, schedule, made_up_count })))
    }

    /// Each size of the input, with its bound and with how far our plans take it.
    pub fn sizes(&self) -> Vec<Size> {
        let size = |key: Key| {
            let size = self.blueprint.size(key);
            if Some(key) == self.made_up_count { size.with_made_up_bound(MOST_TESTS) } else { size }
        };
        self.size_keys().into_iter().map(size).collect()
    }

    /// How many ways there are to make the sizes large. The first largest inputs are these frames.
    pub fn frames(&self) -> usize {
        self.blueprint.frames.len()
    }

    /// This many largest inputs hold every frame and every theme.
    pub fn themed(&self) -> usize {
        self.schedule.themed()
    }

    pub fn small(&self, number: usize, rng: &mut Rng) -> Result<Option<Made>> {
        let plans = small::plans(&self.blueprint, number, rng);
        self.first_of(plans.iter().map(|plan| self.with_few_tests(plan)).collect())
    }

    /// The largest input with this number in the test set. Those after the frames use `main_frame`.
    pub fn largest(&self, number: usize, main_frame: usize, rng: &mut Rng) -> Result<Option<Made>> {
        if self.frames() == 0 {
            return Ok(None);
        }
        let (frame, shapes) =
            self.schedule.choose(number, main_frame, &self.blueprint.choices, rng);
        let sized = self.with_few_tests(&self.frame_plan(frame));
        if number < self.frames() {
            // Only with no seed is a frame sure to pass.
            return self.first_large(vec![sized.and(&shapes), sized]);
        }
        self.first_large(vec![sized.and(&shapes).seeded(rng.u32(..))])
    }

    /// A largest input for the search of `stress`. It has as many tests as the validator allows.
    pub fn any_largest(&self, main_frame: usize, rng: &mut Rng) -> Result<Option<Made>> {
        if self.frames() == 0 {
            return Ok(None);
        }
        let frame = rng.usize(main_frame..self.frames());
        let shapes = self.schedule.any(&self.blueprint.choices, rng);
        self.first_large(vec![self.frame_plan(frame).and(&shapes).seeded(rng.u32(..))])
    }

    /// The same plan with smaller sizes, the smallest first. The first seed for each cap is the plan's own.
    pub fn smaller(&self, plan: &Plan, number: usize) -> Result<Option<Made>> {
        let plan = plan.capped(SMALLER_CAPS[number / SEEDS_FOR_A_CAP]);
        let is_first_seed = number.is_multiple_of(SEEDS_FOR_A_CAP);
        self.make(if is_first_seed { plan } else { plan.seeded(number as u32) })
    }

    /// For an input that we did not make. Its sizes stand early, so only its start is read.
    pub fn measure(&self, input: &Path) -> Result<Traits> {
        let mut start = Vec::new();
        files::stream(input)?.take(MOST_MEASURED).read_to_end(&mut start)?;
        let plan = Plan::of(WHOLE, Setting::Input(start)).with(WHOLE, Setting::Task(Task::Learn));
        Ok(self.traits_in(&Trace::parse(&self.stand_in.run(&plan)?.0)))
    }

    fn size_keys(&self) -> Vec<Key> {
        self.blueprint.format.sizes(&self.blueprint.large)
    }

    fn frame_plan(&self, frame: usize) -> Plan {
        self.blueprint.format.with_roles(&self.blueprint.frames[frame].plan)
    }

    fn with_few_tests(&self, plan: &Plan) -> Plan {
        match self.made_up_count {
            Some(count) => plan.with(count, Setting::Most(MOST_TESTS)),
            None => plan.clone(),
        }
    }

    fn traits_in(&self, trace: &Trace) -> Traits {
        let largest = |key: Key| trace.site(key).map_or(0, |site| site.largest);
        Traits {
            sizes: self.size_keys().into_iter().map(largest).collect(),
            has_too_many_tests: self.made_up_count.is_some_and(|count| largest(count) > MOST_TESTS),
            ..Traits::default()
        }
    }

    fn first_large(&self, plans: Vec<Plan>) -> Result<Option<Made>> {
        let Some(mut made) = self.first_of(plans)? else { return Ok(None) };
        let keeps_tests_small =
            |it: &Setting| matches!(it, Setting::SmallLaterTests | Setting::Window(_));
        made.traits.has_many_large_tests = self.blueprint.format.tests.is_some()
            && !made.plan.settings(WHOLE).any(keeps_tests_small);
        Ok(Some(made))
    }

    /// The input of the first plan that passes.
    fn first_of(&self, plans: Vec<Plan>) -> Result<Option<Made>> {
        plans.into_iter().find_map(|plan| self.make(plan).transpose()).transpose()
    }

    fn make(&self, plan: Plan) -> Result<Option<Made>> {
        let Some((trace, output)) = self.stand_in.make(&plan)? else { return Ok(None) };
        let description = Some(describe::describe(&self.blueprint.format, &plan, &trace));
        let traits = Traits { description, ..self.traits_in(&trace) };
        Ok(Some(Made { file: NormalizedFile::of_output(output)?, plan, traits }))
    }
}

fn why_no_plan(tries: &Tries) -> String {
    if tries.are_used_up() {
        tr!(
            "no input that we made passed the validator before the search's deadline",
            "탐색 시간 안에 밸리데이터를 통과하는 입력을 만들지 못함"
        )
    } else {
        tr!(
            "no input that we made passed the validator",
            "밸리데이터를 통과하는 입력을 만들지 못함"
        )
    }
}
