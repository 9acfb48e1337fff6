//! Inputs at the real bounds, made by running the problem's validator backwards.
//!
//! The validator is compiled against a stand-in for `testlib.h`, in which each read makes a value.
//! `survey` finds out what the reads mean, and `climb` searches for a `plan` that passes the
//! validator's checks. `shapes` makes small and largest inputs from that plan.

mod climb;
mod describe;
mod plan;
mod shapes;
mod stand_in;
mod survey;
mod vary;

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use anyhow::Result;
use fastrand::Rng;

use super::foreign;
use super::source::{Feedback, InputSource, Name, Offer};
use crate::run::{self, sys::interrupt};
use crate::stress::choices::mix;
use crate::stress::foreign::toolchains::{Foreign, Testlib};
use crate::stress::helper::{Lazy, Owner};
use crate::stress::input::{Input, Legality, Shrinking, Stage};
use crate::stress::programs::{self, Programs};
use crate::util::decode::NormalizedFile;
use crate::util::files;
use crate::util::language::tr;
use crate::util::pool::lock;
use crate::workspace::problem::Role;
use climb::{Climb, capped};
use plan::Plan;
use shapes::{Plans, SHAPES};
use stand_in::StandIn;

/// The caps with which a failing plan is run again, each with a few seeds.
const SMALLER_CAPS: [u64; 18] =
    [1, 2, 3, 4, 5, 6, 8, 12, 20, 30, 50, 100, 300, 1000, 3000, 10_000, 30_000, 100_000];
const SEEDS_FOR_A_CAP: usize = 4;
/// The place of the shape with many tiny tests, among the largest inputs.
const MANY_TESTS: usize = 5;
/// How many of the costliest plans are varied.
const KEPT_PLANS: usize = 3;

pub struct Backwards<'a> {
    programs: &'a Programs<'a>,
    validator: &'a Foreign,
    seed: u64,
    budget: Option<Duration>,
    /// The error says why there are none.
    plans: Lazy<Result<Arc<Plans>, String>>,
    /// The plan of each largest input that was made, by its number.
    made: Mutex<HashMap<usize, Plan>>,
    /// The plans that cost the solver the most, the costliest first.
    costliest: Mutex<Vec<(f64, Plan)>>,
}

impl<'a> Backwards<'a> {
    pub fn new(
        programs: &'a Programs<'a>,
        validator: &'a Foreign,
        seed: u64,
        budget: Option<Duration>,
    ) -> Self {
        Self {
            programs,
            validator,
            seed,
            budget,
            plans: Lazy::new(),
            made: Mutex::default(),
            costliest: Mutex::default(),
        }
    }

    fn plans(&self) -> Result<Result<&Arc<Plans>, &String>> {
        Ok(self.plans.get(|| self.find_plans())?.as_ref())
    }

    fn find_plans(&self) -> Result<Result<Arc<Plans>, String>> {
        let session = self.programs.session;
        let testlib = Some(Testlib::StandIn(&stand_in::FILES));
        let foreign =
            Foreign { role: Role::Generator, version: None, testlib, ..self.validator.clone() };
        let uses_testlib =
            String::from_utf8_lossy(&files::read(&foreign.path)?).contains("testlib.h");
        let built =
            uses_testlib.then(|| foreign::build(session.builder, session.problem, &foreign));
        interrupt::check()?;
        let Some(Ok(program)) = built else {
            return Ok(Err(tr!(
                "the validator does not compile as a generator",
                "밸리데이터가 제너레이터로 컴파일되지 않음"
            )));
        };
        let known_inputs = self.known_inputs()?;
        // The search has a share of the budget, but a short budget must not starve it.
        let share = self
            .budget
            .map_or(Duration::from_secs(10), |time| time / 2)
            .max(Duration::from_secs(3));
        let mut stand_in = StandIn {
            program,
            limits: self.programs.limits,
            deadline: Some(Instant::now() + share),
        };
        let mut format = survey::survey(&stand_in, &known_inputs)?;
        let mut climb =
            Climb { stand_in: &stand_in, format: &mut format, rng: Rng::with_seed(self.seed) };
        let small = climb.small_plan()?.filter(|_| !climb.format.sites.is_empty());
        let Some(small) = small else {
            return Ok(Err(tr!(
                "no input that we made passed the validator",
                "밸리데이터를 통과하는 입력을 만들지 못함"
            )));
        };
        let large = climb.large_plan(&small)?;
        stand_in.deadline = None;
        Ok(Ok(Arc::new(Plans { stand_in, format, small, large })))
    }

    /// A few small, legal inputs. They show the words and letters that a validator wants.
    fn known_inputs(&self) -> Result<Vec<Vec<u8>>> {
        const MOST_BYTES: u64 = 16 << 10;
        let mut files = Vec::new();
        for path in programs::samples(self.programs.session, &self.programs.package).iter().take(6)
        {
            files.push(NormalizedFile::lenient(path)?);
        }
        if let Some(helper) = self.programs.generators.first()
            && let Some(generator) = helper.program()?
        {
            for seed in ["1", "2", "3", "4"] {
                let run = run::run(generator, &[seed.as_ref()], None, self.programs.limits)?;
                if run.fault.is_some() {
                    break;
                }
                files.push(NormalizedFile::of_output(run.stdout)?);
            }
        }
        files.retain(|file| files::size(&file.path).is_ok_and(|size| size <= MOST_BYTES));
        files.iter().map(|file| files::read(&file.path)).collect()
    }

    /// After the shapes, each largest input varies one of those that cost the solver the most.
    fn largest_plans(&self, plans: &Plans, number: usize, rng: &mut Rng) -> Result<Vec<Plan>> {
        let seed = rng.u64(..);
        if number == MANY_TESTS && plans.format.test_count.is_some() {
            return Ok(plans.many_tiny_tests(seed));
        }
        let costliest = lock(&self.costliest).clone();
        if number < SHAPES.len() || costliest.is_empty() {
            let mut shaped = plans.in_shape(&SHAPES[number % SHAPES.len()], seed)?;
            // This one is known to pass.
            shaped.extend((number == 0).then(|| plans.large.clone()));
            return Ok(shaped);
        }
        let (_, parent) = &costliest[rng.usize(..costliest.len())];
        Ok(vec![plans.neighbour(parent, rng)?])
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
            Stage::Largest if self.budget.is_none() => {
                Offer { batch: 4, ..Offer::exactly(SHAPES.len()) }
            }
            Stage::Largest => Offer { required: MANY_TESTS + 1, ..Offer::endless(4) },
        }
    }

    fn prepare(&self, _: Stage) -> Result<bool> {
        Ok(self.plans()?.is_ok())
    }

    fn input(&self, stage: Stage, number: usize) -> Result<Option<Input>> {
        let Ok(plans) = self.plans()? else { return Ok(None) };
        let mut rng = Rng::with_seed(mix(mix(self.seed, stage as usize), number));
        let candidates = match stage {
            Stage::Largest => self.largest_plans(plans, number, &mut rng)?,
            _ => plans.small_ones(&mut rng),
        };
        for plan in candidates {
            let Some(mut input) = make(plans, &plan)? else { continue };
            if stage == Stage::Largest {
                lock(&self.made).insert(number, plan.clone());
            }
            let plans = Arc::clone(plans);
            let bytes = input.bytes;
            let remake = move |number| {
                Ok(make(&plans, &smaller(&plan, number))?.filter(|new| new.bytes < bytes))
            };
            input.shrinking =
                Shrinking::ByRemaking(SMALLER_CAPS.len() * SEEDS_FOR_A_CAP, Arc::new(remake));
            return Ok(Some(input));
        }
        Ok(None)
    }

    fn learn(&self, stage: Stage, results: &[Feedback]) {
        let settings = &self.programs.settings;
        let mut costliest = lock(&self.costliest);
        for Feedback { number, usage, .. } in results.iter().filter(|_| stage == Stage::Largest) {
            let time = usage.time().div_duration_f64(settings.time());
            let memory = usage.memory.unwrap_or(0) as f64 / settings.memory() as f64;
            costliest.extend(
                lock(&self.made).get(number).map(|plan| (time + memory / 4.0, plan.clone())),
            );
        }
        costliest.sort_by(|(one, _), (other, _)| other.total_cmp(one));
        costliest.truncate(KEPT_PLANS);
    }

    fn obstacle(&self) -> Option<String> {
        let plans = match self.plans().ok()? {
            Ok(plans) => plans,
            Err(why) => return Some(why.clone()),
        };
        let is_stuck = lock(&self.made).is_empty() || plans.is_stuck_small();
        is_stuck.then(|| {
            tr!("only small inputs passed the validator", "작은 입력만 밸리데이터를 통과함")
        })
    }
}

fn make(plans: &Plans, plan: &Plan) -> Result<Option<Input>> {
    let report = plans.stand_in.make(plan)?;
    let Some(output) = report.input else { return Ok(None) };
    let origin = &plans.stand_in.program.source;
    let input = Input::new(NormalizedFile::of_output(output)?, origin, Owner::TestcaseAc)?;
    let description = Some(describe::describe(plan, &report.sites));
    Ok(Some(Input { legality: Legality::Unknown, description, ..input }))
}

/// The same plan with smaller sizes. The first seed for each cap is the plan's own.
fn smaller(plan: &Plan, number: usize) -> Plan {
    let cap = SMALLER_CAPS[number / SEEDS_FOR_A_CAP].min(plan.cap.unwrap_or(u64::MAX));
    let seed = plan.seed.wrapping_add((number % SEEDS_FOR_A_CAP) as u64);
    Plan { seed, ..capped(plan, Some(cap)) }
}
