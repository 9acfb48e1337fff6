//! A problem's test set: a fixed list of inputs with their answers, which depends on no solver.
//!
//! `order` says which inputs come next, `maker` makes them, and `shelf` keeps each batch as one
//! `pack`. Every command reads the batches that are there, and makes those that are not. So no
//! command waits for another, and a set that was cut short just goes on from where it stopped.

mod answers;
pub mod background;
mod batch;
mod choices;
mod maker;
mod order;
mod own_cases;
mod own_generator;
mod pack;
mod shelf;
mod sources;
mod test;

pub use choices::Choices;
pub use maker::{Lesson, Lessons, TestMaker};
pub use own_generator::run as run_own_generator;
pub use sources::{Kind, Source};
pub use test::{Input, Recipe, Shrinking, Stage, Test};

use std::collections::HashSet;
use std::time::Duration;

use anyhow::{Result, ensure};

use crate::judge::Judge;
use crate::run::limits::MB;
use crate::run::{self, sys::interrupt};
use crate::util::files::{self, Existing};
use crate::util::language::tr;
use crate::util::pool;
use crate::util::text::display_path;
use order::{Order, Slot};
use shelf::Shelf;

/// The rest of a set's bytes are for the answers to the user's cases, and for the packs' headers.
const MOST_BYTES_OF_TESTS: u64 = shelf::MOST_BYTES - own_cases::MOST_BYTES - 8 * MB;
/// Only a hint that no program needs building. The packs themselves show whether the set is whole.
const FINISHED: &str = "finished";

#[derive(Clone, Copy, Default)]
pub struct Totals {
    pub tests: usize,
    /// How many of them have an answer.
    pub answers: usize,
    pub bytes: u64,
}

pub struct TestSet<'a> {
    maker: &'a TestMaker<'a>,
    jobs: usize,
    shelf: Shelf<'a>,
    kinds: Vec<Kind>,
    order: Order,
    /// The rest is about the batches that were handed out so far.
    batches: usize,
    totals: Totals,
    /// The digests of their inputs.
    seen: HashSet<u64>,
    has_made_room: bool,
}

impl<'a> TestSet<'a> {
    pub fn open(maker: &'a TestMaker<'a>, jobs: usize) -> Result<Self> {
        let shelf = Shelf::open(maker.judge)?;
        if !maker.sources.is_empty() {
            shelf.mark_used();
        }
        Ok(Self {
            maker,
            jobs,
            shelf,
            kinds: maker.sources.iter().map(Source::kind).collect(),
            order: Order::new(maker.sources.len()),
            batches: 0,
            totals: Totals::default(),
            seen: HashSet::new(),
            has_made_room: false,
        })
    }

    /// Whether an earlier command has come to its end.
    pub fn was_finished(&self) -> bool {
        self.shelf.path(FINISHED).exists()
    }

    /// The user's own cases, each with a reference's answer.
    pub fn own_cases(&self) -> Result<Vec<Test>> {
        own_cases::tests(self.maker, &self.shelf, self.jobs)
    }

    /// The next few tests, from the disk or else made now. `None` after the last.
    pub fn next_batch(&mut self) -> Result<Option<Vec<Test>>> {
        interrupt::check()?;
        let Some(slots) = self.order.next(&self.kinds, &self.maker.lessons()) else {
            if self.batches > 0 && !self.was_finished() {
                files::write(&self.shelf.path(FINISHED), &[][..], Existing::Replace)?;
            }
            return Ok(None);
        };
        let tests = match self.load()? {
            Some(tests) => tests,
            None => self.make_and_store(&slots)?,
        };
        self.batches += 1;
        for test in &tests {
            self.seen.insert(files::digest(&test.input.file.path)?);
            self.totals.tests += 1;
            self.totals.answers += usize::from(test.answer.is_some());
            self.totals.bytes += bytes_of(test)?;
        }
        Ok(Some(tests))
    }

    /// Makes the whole set, and builds all that a failure would need.
    pub fn prepare(mut self, show_count: &dyn Fn(usize)) -> Result<Totals> {
        let judge = self.maker.judge;
        if !self.was_finished() {
            self.maker.build_all(self.jobs);
        }
        self.own_cases()?;
        while self.next_batch()?.is_some() {
            show_count(self.totals.tests);
        }
        pool::map(&judge.tools(), self.jobs, |tool| tool.program().is_ok());
        judge.comparer().build_their_checker()?;
        if let Some(reference) = judge.references().first() {
            reference.tool.checked_program()?;
        }
        interrupt::check()?;
        Ok(self.totals)
    }

    /// `None` if this batch is not stored, or is of no use any more.
    fn load(&mut self) -> Result<Option<Vec<Test>>> {
        let path = self.shelf.path(&self.batches.to_string());
        if !path.exists() {
            return Ok(None);
        }
        if let Ok((header, contents)) = pack::read::<batch::Header>(&path)
            && let Ok(tests) = batch::tests_in(self.maker, &header, contents)
            && !self.maker.judge.can_build_any(&header.unbuilt)?
        {
            for warning in header.warnings {
                self.maker.judge.session().warnings.add_once(warning.subject, warning.text);
            }
            self.maker.restore(header.lessons);
            self.order = header.order;
            return Ok(Some(tests));
        }
        // The later batches were made to follow this one.
        let later = (self.batches..).map(|number| self.shelf.path(&number.to_string()));
        later.take_while(|path| files::exists(path)).try_for_each(|path| files::remove(&path))?;
        Ok(None)
    }

    fn make_and_store(&mut self, slots: &[Slot]) -> Result<Vec<Test>> {
        if !self.has_made_room {
            self.shelf.make_room()?;
            self.has_made_room = true;
        }
        let tests = self.make(slots)?;
        let (header, contents) = batch::to_pack(self.maker, &self.order, &tests);
        if self.shelf.store(&self.batches.to_string(), header, &contents)? {
            return Ok(tests);
        }
        // Another command was quicker. Everyone uses its batch, so everyone has the same set.
        Ok(self.load()?.unwrap_or(tests))
    }

    fn make(&mut self, slots: &[Slot]) -> Result<Vec<Test>> {
        let maker = self.maker;
        let inputs = self.new_inputs(slots)?;
        maker.judge.first_reference()?;
        let answered = pool::try_map_owned(inputs, self.jobs, |(slot, mut input)| {
            maker.measure(&mut input)?;
            let (answered, time) = run::timed(|| maker.answer(input));
            Ok((slot, answered?, time))
        })?;
        let mut tests = Vec::new();
        let mut lessons = Vec::new();
        let mut room = MOST_BYTES_OF_TESTS.saturating_sub(self.totals.bytes);
        for ((source, stage, _), answered, time) in answered {
            let given = self.order.given_mut(source, stage);
            given.time += time;
            lessons.push(answered.lesson);
            let Some(test) = answered.test else { continue };
            let bytes = bytes_of(&test)?;
            if bytes > room {
                given.is_closed = true;
                maker.judge.session().warnings.add(is_full());
                continue;
            }
            room -= bytes;
            given.kept += 1;
            given.bytes += bytes;
            tests.push(test);
        }
        maker.learn(&lessons);
        self.check_own_generator(slots[0])?;
        Ok(tests)
    }

    /// The inputs for these slots, without those that the set has already.
    fn new_inputs(&mut self, slots: &[Slot]) -> Result<Vec<(Slot, Input)>> {
        let maker = self.maker;
        if self.kinds[slots[0].0] == Kind::Validator {
            maker.learn_from_validator()?;
        }
        let made = pool::try_map_owned(slots.to_vec(), self.jobs, |(source, stage, number)| {
            if !maker.prepare(source)? {
                return Ok((false, None, Duration::ZERO));
            }
            let (input, time) =
                run::timed(|| maker.input(maker.recipe(source, stage, number, None)));
            Ok((true, input?, time))
        })?;
        let mut seen = self.seen.clone();
        let mut inputs = Vec::new();
        for (&slot, (is_usable, input, time)) in slots.iter().zip(made) {
            let given = self.order.given_mut(slot.0, slot.1);
            given.asked += 1;
            given.time += time;
            given.is_closed |= !is_usable;
            if let Some(input) = input
                && seen.insert(files::digest(&input.file.path)?)
            {
                inputs.push((slot, input));
            }
        }
        Ok(inputs)
    }

    /// A generator that prints nothing, or always the same, tests nothing.
    fn check_own_generator(&self, (source, stage, _): Slot) -> Result<()> {
        let given = self.order.given(source, stage);
        if self.kinds[source] != Kind::OwnGenerator || !given.has_run_dry() || given.kept > 1 {
            return Ok(());
        }

        let path = display_path(self.maker.sources[source].path());
        let input = self.maker.input(self.maker.recipe(source, stage, 0, None))?;
        ensure!(
            !input.map_or(Ok(true), |input| files::is_blank(&input.file.path))?,
            tr!(
                "the generator {path} printed nothing in every run",
                "제너레이터 {path} 파일이 매번 아무것도 출력하지 않았습니다"
            )
        );
        self.maker.judge.session().warnings.add(tr!(
            "the generator {path} gave at most one new input in {runs} runs",
            "제너레이터 {path} 파일을 {runs}번 실행했지만 새 입력은 많아야 하나였습니다",
            runs = given.asked
        ));
        Ok(())
    }
}

fn bytes_of(test: &Test) -> Result<u64> {
    Ok(test.input.bytes + test.answer_path().map_or(Ok(0), files::size)?)
}

fn is_full() -> String {
    tr!(
        "some of the largest inputs were left out, because a test set has at most 256 MB",
        "테스트 세트는 256 MB까지여서 최대 크기 입력 일부를 뺐습니다"
    )
}
