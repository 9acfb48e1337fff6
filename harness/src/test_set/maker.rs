//! Makes one test from a recipe: first the input, and then its answer.
//!
//! The test set and the search of `stress` both use this. It learns only between batches, so the
//! number of cores does not change what it makes.

use std::path::Path;
use std::sync::Mutex;
use std::thread;

use anyhow::Result;
use fastrand::Rng;
use serde::{Deserialize, Serialize};

use super::answers::{self, Lap, Speed};
use super::own_generator;
use super::sources::{self, Source};
use super::test::{Input, Recipe, Shrinking, Stage, Test};
use crate::build::lazy::Lazy;
use crate::from_validator::{Learned, Made, Size, ValidatorInputs};
use crate::judge::InputMaker;
use crate::problem_judge::{ProblemJudge, mix};
use crate::run::sys::interrupt;
use crate::util::decode::NormalizedFile;
use crate::util::language::tr;
use crate::util::pool::{self, lock};
use crate::util::{files, temporary};

pub struct TestMaker<'a> {
    pub judge: &'a ProblemJudge<'a>,
    pub sources: Vec<Source<'a>>,
    learned: Lazy<Learned>,
    lessons: Mutex<Lessons>,
}

/// What making the earlier tests has shown. The test set stores it.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Lessons {
    /// One for each reference.
    pub speeds: Vec<Speed>,
    size_limit: u64,
    main_frame: usize,
    /// Why the validator gives no input.
    pub obstacle: Option<String>,
    pub sizes: Vec<Size>,
    /// The validator's first largest inputs are its `frames`, and `themed` of them hold every theme.
    pub frames: usize,
    pub themed: usize,
    /// Whether the real validator did not accept one of those.
    pub has_refused_a_largest: bool,
}

/// An input after the references were asked.
pub struct Answered {
    /// `None` if the input would not be a fair test.
    pub test: Option<Test>,
    pub lesson: Lesson,
}

/// What one input showed about the references.
pub struct Lesson {
    recipe: Option<Recipe>,
    bytes: u64,
    laps: Vec<(usize, Lap)>,
    was_slow: bool,
    is_of_use: bool,
}

impl<'a> TestMaker<'a> {
    pub fn new(judge: &'a ProblemJudge<'a>) -> Self {
        let speeds = vec![Speed::default(); judge.references().len()];
        let lessons = Lessons { speeds, size_limit: u64::MAX, ..Lessons::default() };
        Self { judge, sources: sources::all(judge), learned: Lazy::new(), lessons: lessons.into() }
    }

    pub fn lessons(&self) -> Lessons {
        lock(&self.lessons).clone()
    }

    pub(super) fn restore(&self, lessons: Lessons) {
        for (reference, speed) in self.judge.references().iter().zip(&lessons.speeds) {
            if speed.has_answered() {
                reference.note_answer();
            }
        }
        *lock(&self.lessons) = lessons;
    }

    pub fn recipe(&self, source: usize, stage: Stage, number: usize, seed: Option<u64>) -> Recipe {
        let Lessons { size_limit, main_frame, .. } = *lock(&self.lessons);
        Recipe { source, stage, number, seed, size_limit, main_frame }
    }

    /// Builds what this source needs, and says whether it can give inputs.
    pub fn prepare(&self, source: usize) -> Result<bool> {
        match &self.sources[source] {
            Source::File { .. } | Source::NoInput => Ok(true),
            Source::Single { tool, .. } | Source::Generator(tool) => Ok(tool.program()?.is_some()),
            Source::Own(generator) => Ok(generator.tool.program()?.is_some()),
            Source::Validator(_) => Ok(self.validator_inputs()?.is_some()),
        }
    }

    /// `work` waits for each program that it needs. Meanwhile other cores build the next ones.
    pub fn while_building_ahead<T>(&self, jobs: usize, work: impl FnOnce() -> T) -> T {
        thread::scope(|scope| {
            let builds = scope.spawn(|| self.build_all(jobs));
            let result = work();
            _ = interrupt::cancel_while(|| builds.join());
            result
        })
    }

    /// Builds in the order of need. A build that fails is met again by whoever needs it.
    pub(super) fn build_all(&self, jobs: usize) {
        let mut builds: Vec<Box<dyn Fn() + Sync>> =
            vec![Box::new(|| _ = self.judge.first_reference())];
        for (place, source) in self.sources.iter().enumerate() {
            if let (Source::Validator(_), Some(validator)) = (source, self.judge.validator()) {
                builds.push(Box::new(|| _ = validator.is_usable()));
            }
            builds.push(Box::new(move || _ = self.prepare(place)));
        }
        pool::map(&builds, jobs, |build| build());
    }

    /// `None` if the problem has no validator, or if that gives no input.
    pub fn validator_inputs(&self) -> Result<Option<&ValidatorInputs>> {
        let (Some(source), Some(validator)) =
            (&self.judge.folder().validator, self.judge.validator())
        else {
            return Ok(None);
        };
        let learned = self.learned.get(|| {
            let learned = ValidatorInputs::learn(self.judge, source)?;
            let unusable = || tr!("the validator cannot be used", "밸리데이터를 쓸 수 없음");
            Ok(if validator.is_usable()? { learned } else { Learned::Obstacle(unusable()) })
        })?;
        Ok(match learned {
            Learned::Inputs(inputs) => Some(inputs),
            Learned::Obstacle(_) => None,
        })
    }

    /// `None` if this one could not be made.
    pub fn input(&self, recipe: Recipe) -> Result<Option<Input>> {
        let source = &self.sources[recipe.source];
        let of_file = |file: Option<NormalizedFile>| {
            file.map(|file| Input::new(file, source.path(), source.maker())).transpose()
        };
        let seed = mix(recipe.base_seed(), recipe.number);
        let input = match source {
            Source::File { input, .. } => of_file(Some(NormalizedFile::lenient(input)?))?,
            Source::NoInput => of_file(Some(NormalizedFile::of_text(b"")?))?,
            Source::Single { tool, .. } => of_file(tool.generate(None)?)?,
            Source::Generator(tool) => of_file(tool.generate(Some(seed))?)?,
            Source::Own(generator) => generator.input(recipe)?,
            Source::Validator(_) => self.input_from_validator(recipe, seed)?,
        };
        // A program that meets a full disk may still end well, with only a part of its output.
        temporary::check_space(temporary::folder()?)?;
        Ok(input.map(|input| Input { recipe: Some(recipe), ..input }))
    }

    fn input_from_validator(&self, recipe: Recipe, seed: u64) -> Result<Option<Input>> {
        let Some(inputs) = self.validator_inputs()? else { return Ok(None) };
        let rng = &mut Rng::with_seed(mix(seed, recipe.stage as usize));
        let made = match (recipe.stage, recipe.seed) {
            (Stage::Small, _) => inputs.small(recipe.number, rng)?,
            (Stage::Largest, None) => inputs.largest(recipe.number, recipe.main_frame, rng)?,
            (Stage::Largest, Some(_)) => inputs.any_largest(recipe.main_frame, rng)?,
        };
        let Some(made) = made else { return Ok(None) };
        let input = self.if_legal(made)?;
        if input.is_none() && recipe.stage == Stage::Largest {
            lock(&self.lessons).has_refused_a_largest = true;
        }
        Ok(input)
    }

    /// An input from the validator's source counts only if the real validator accepts it.
    pub fn if_legal(&self, Made { file, plan, traits }: Made) -> Result<Option<Input>> {
        let Some(validator) = self.judge.validator() else { return Ok(None) };
        if !validator.accepts(&file.path)? {
            return Ok(None);
        }
        let input = Input::new(file, &validator.tool.path, InputMaker::Validator)?;
        Ok(Some(Input { shrinking: Shrinking::ByPlan(plan), traits, ..input }))
    }

    /// How to make this input smaller. For a stored one, that takes making it again.
    pub fn shrinking_of(&self, input: &Input) -> Result<Shrinking> {
        if let (Shrinking::AsText, Some(recipe)) = (&input.shrinking, input.recipe)
            && input.maker != InputMaker::TestcaseAc
            && let Some(again) = self.input(recipe)?
            && files::identical(&again.file.path, &input.file.path)?
        {
            return Ok(again.shrinking);
        }
        Ok(input.shrinking.clone())
    }

    /// Reads the sizes of an input that we did not make, if it is large or may hold many tests.
    pub fn measure(&self, input: &mut Input) -> Result<()> {
        let is_worth_it =
            input.stage() == Some(Stage::Largest) || has_many_lines(&input.file.path)?;
        if input.maker != InputMaker::Validator
            && is_worth_it
            && let Some(inputs) = self.validator_inputs()?
        {
            input.traits = inputs.measure(&input.file.path)?;
            // The user wrote their generator from the statement, so its count of tests is a real one.
            input.traits.has_too_many_tests &= input.maker != InputMaker::OwnGenerator;
        }
        Ok(())
    }

    pub fn answer(&self, input: Input) -> Result<Answered> {
        let given = match input.recipe {
            Some(recipe) => self.sources[recipe.source].given_answer()?,
            None => None,
        };
        let mut reply = answers::Reply::default();
        if given.is_none() {
            let speeds = lock(&self.lessons).speeds.clone();
            reply = answers::ask(self.judge, &speeds, &input)?;
            temporary::check_space(temporary::folder()?)?;
        }
        let answer = given.or(reply.answer);
        let is_fair = answer.is_some() || !input.traits.has_many_large_tests;
        let lesson = Lesson {
            recipe: input.recipe,
            bytes: input.bytes,
            laps: reply.laps,
            was_slow: reply.was_slow,
            is_of_use: is_fair && !reply.timed_out,
        };
        let test = Test { input, answer, references_timed_out: reply.timed_out };
        Ok(Answered { test: if is_fair { Some(test) } else { None }, lesson })
    }

    /// Takes note of a whole batch.
    pub fn learn(&self, batch: &[Lesson]) {
        let mut lessons = lock(&self.lessons);
        let mut own_sizes = Vec::new();
        let mut useful_frames = Vec::new();
        for lesson in batch {
            for &(reference, lap) in &lesson.laps {
                lessons.speeds[reference].note(lesson.bytes, lap);
            }
            let Some(recipe) = lesson.recipe else { continue };
            match (&self.sources[recipe.source], recipe.stage) {
                (Source::Own(generator), Stage::Small) => {
                    own_sizes.push((generator.size(recipe), lesson.was_slow));
                }
                (Source::Validator(_), Stage::Largest) if recipe.seed.is_none() => {
                    let is_frame = recipe.number < lessons.frames;
                    if is_frame && lesson.is_of_use {
                        useful_frames.push(recipe.number);
                    }
                }
                _ => {}
            }
        }
        if !own_sizes.is_empty() {
            lessons.size_limit = own_generator::next_size_limit(lessons.size_limit, &own_sizes);
        }
        if let Some(&first) = useful_frames.first() {
            lessons.main_frame = first;
        }
    }

    /// Notes what the validator can give, so that a stored test set can tell without it.
    pub(super) fn learn_from_validator(&self) -> Result<()> {
        let inputs = self.validator_inputs()?;
        let mut lessons = lock(&self.lessons);
        if let Some(Learned::Obstacle(obstacle)) = self.learned.if_made() {
            lessons.obstacle = Some(obstacle.clone());
        }
        if let Some(inputs) = inputs {
            lessons.sizes = inputs.sizes();
            lessons.frames = inputs.frames();
            lessons.themed = inputs.themed();
        }
        Ok(())
    }
}

/// With a hundred lines or fewer, an input cannot hold too many tests.
fn has_many_lines(input: &Path) -> Result<bool> {
    let mut lines = 0;
    files::all_blocks(input, |block| {
        lines += memchr::memchr_iter(b'\n', block).count();
        lines <= 100
    })?;
    Ok(lines > 100)
}
