//! Builds and gathers all that takes part in a stress test, apart from the solver.

use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use anyhow::Result;

use super::Progress;
use super::inputs::{Fixed, FixedSource};
use super::notice::Notice;
use super::orders::{Order, Owner, Wishes, orders};
use super::reference::Reference;
use super::testcase_ac::Package;
use crate::build::tool_error::{Cause, ToolError};
use crate::build::{Builder, Profile};
use crate::judge::Judge;
use crate::judge::checker::{Checker, Protocol};
use crate::run::Program;
use crate::run::limits::Limits;
use crate::run::sys::interrupt;
use crate::util::{files, pool};
use crate::workspace::kit;
use crate::workspace::problem::{Problem, Role};

pub struct Cast {
    pub judge: Judge,
    /// For every program but the solver.
    pub limits: Limits,
    pub own_generator: Option<Program>,
    pub generator_uses_kit: bool,
    /// Those of testcase.ac, if the user has none.
    pub generators: Vec<Program>,
    pub fixed: Vec<Fixed>,
    /// The first gives the answers, and the next is asked before a solver is blamed.
    pub references: Vec<Reference>,
    /// The user's brute force with overflow checks, which is run before a solver is blamed.
    pub checked_brute: Option<Program>,
    pub validator: Option<Program>,
    /// Inputs and answers that are known to be right: the user's, and the samples of testcase.ac.
    pub checked: Vec<[PathBuf; 2]>,
    pub notices: Vec<Notice>,
}

impl Cast {
    pub fn assemble(
        builder: &Builder,
        problem: &Problem,
        wishes: &Wishes,
        progress: &(dyn Fn(Progress) + Sync),
    ) -> Result<Self> {
        let mut package = Package::default();
        let mut notices = Vec::new();
        if let Some(clone) = wishes.clone {
            match Package::read(clone, problem.id) {
                Ok(found) => package = found,
                Err(error) => notices.push(error.downcast()?),
            }
        }
        let orders = orders(problem, wishes, &package);
        let done = AtomicUsize::new(0);
        progress(Progress::Building { done: 0, total: orders.len() });
        let built = pool::map(&orders, wishes.jobs, |order| {
            let program = match order {
                Order::Own(source) => builder.build_tool(source, Profile::Judge),
                Order::Checked(source) => builder.build_tool(source, Profile::Debug),
                Order::Other(_, foreign) | Order::Single(foreign, _) => {
                    builder.build_foreign(problem, foreign)
                }
            };
            progress(Progress::Building {
                done: done.fetch_add(1, Relaxed) + 1,
                total: orders.len(),
            });
            program
        });
        interrupt::check()?;

        let mut cast =
            Self::without_programs(Judge::new(builder, problem)?, problem, &package, notices);
        for (order, program) in orders.iter().zip(built) {
            match (order, program) {
                (_, Ok(program)) => cast.add(problem, order, program)?,
                (Order::Own(_) | Order::Other(Owner::Against, _), Err(error)) => return Err(error),
                (_, Err(error)) => cast.add_unbuilt(error),
            }
        }
        let wanted_reference = orders.iter().any(
            |order| matches!(order, Order::Other(_, foreign) if foreign.role == Role::Reference),
        );
        cast.settle_judge(problem, &package);
        if wishes.needs_inputs
            && cast.own_generator.is_none()
            && cast.generators.is_empty()
            && cast.fixed.is_empty()
        {
            let generator = builder.workspace.source(problem.id, Role::Generator.file_name());
            return Err(cast.give_up(Notice::NoInputs(problem.id, generator)));
        }
        progress(Progress::Checking);
        cast.vet_checker()?;
        let had_reference = !cast.references.is_empty();
        cast.vet_references()?;
        if cast.references.is_empty() && (wanted_reference || had_reference || !wishes.needs_inputs)
        {
            return Err(cast.give_up(Notice::NoReference(problem.id)));
        }
        cast.add_own_cases(problem);
        Ok(cast)
    }

    fn without_programs(
        judge: Judge,
        problem: &Problem,
        package: &Package,
        notices: Vec<Notice>,
    ) -> Self {
        let mut fixed = Vec::new();
        let mut checked = Vec::new();
        for case in &problem.cases {
            checked.extend(case.answer.clone().map(|answer| [case.input.clone(), answer]));
        }
        for (input, answer) in &package.fixed {
            fixed.push(Fixed { source: FixedSource::File(input.clone()), answer: answer.clone() });
            checked.extend(answer.clone().map(|answer| [input.clone(), answer]));
        }
        if package.metadata.is_output_only {
            fixed.push(Fixed { source: FixedSource::Empty, answer: None });
        }
        checked.sort_by_cached_key(|[input, _]| files::size(input).unwrap_or(0));
        let limits = Limits::tool(&problem.settings);
        Self {
            judge,
            limits,
            own_generator: None,
            generator_uses_kit: false,
            generators: Vec::new(),
            fixed,
            references: Vec::new(),
            checked_brute: None,
            validator: None,
            checked,
            notices,
        }
    }

    fn add(&mut self, problem: &Problem, order: &Order, program: Program) -> Result<()> {
        match order {
            Order::Own(source) if source.role == Role::Generator => {
                self.generator_uses_kit = kit::is_used_by(&files::read(&source.path)?);
                self.own_generator = Some(program);
            }
            Order::Own(_) => self.references.push(Reference::new(program, Owner::User)),
            Order::Checked(_) => self.checked_brute = Some(program),
            Order::Single(_, answer) => self
                .fixed
                .push(Fixed { source: FixedSource::Printed(program), answer: answer.clone() }),
            Order::Other(owner, foreign) => match foreign.role {
                Role::Reference => self.references.push(Reference::new(program, *owner)),
                Role::Checker => {
                    self.judge.checker = Some(Checker::new(program, Protocol::Testlib, problem))
                }
                Role::Validator => self.validator = Some(program),
                _ => self.generators.push(program),
            },
        }
        Ok(())
    }

    /// One missing compiler is told once, however many programs need it.
    fn add_unbuilt(&mut self, error: anyhow::Error) {
        let is_missing = |error: &ToolError| matches!(error.cause, Cause::NotInstalled(_));
        let is_told = |notice: &Notice| match notice {
            Notice::Unbuilt(told) => {
                error.downcast_ref().is_some_and(is_missing)
                    && told.to_string() == error.to_string()
            }
            _ => false,
        };
        if !self.notices.iter().any(is_told) {
            self.notices.push(Notice::Unbuilt(error));
        }
    }

    /// Takes from testcase.ac what the manifest does not say.
    fn settle_judge(&mut self, problem: &Problem, package: &Package) {
        let settings = &mut self.judge.settings;
        let metadata = &package.metadata;
        let before = (settings.time_limit, settings.memory_limit);
        settings.time_limit =
            metadata.time_limit.filter(|_| !settings.states_time).unwrap_or(before.0);
        settings.memory_limit =
            metadata.memory_limit.filter(|_| !settings.states_memory).unwrap_or(before.1);
        if (settings.time_limit, settings.memory_limit) != before {
            self.notices.push(Notice::BorrowedLimits(settings.time_limit, settings.memory_limit));
        }
        self.limits = Limits::tool(settings);
        settings.special_judge |= metadata.is_special_judge || package.checker.is_some();
        if settings.special_judge && !problem.has_many_answers() && self.judge.checker.is_none() {
            self.notices.push(Notice::ManyAnswersWithoutChecker);
        }
    }

    /// The user's cases that `judge` cannot decide, but we can.
    fn add_own_cases(&mut self, problem: &Problem) {
        let has_their_checker = self.has_their_checker();
        for case in &problem.cases {
            if has_their_checker || !case.is_checked() && !self.references.is_empty() {
                let source = FixedSource::File(case.input.clone());
                self.fixed.push(Fixed { source, answer: case.answer.clone() });
            }
        }
    }

    /// Whether anything can tell a wrong answer.
    pub fn can_compare(&self) -> bool {
        !self.references.is_empty()
            || self.judge.checker.is_some()
            || self.judge.interactor.is_some()
    }

    pub fn has_their_checker(&self) -> bool {
        self.judge.checker.as_ref().is_some_and(|checker| checker.protocol == Protocol::Testlib)
    }

    /// The error for a missing part: the notice that explains it, or else `general`.
    fn give_up(&mut self, general: Notice) -> anyhow::Error {
        let rank = |notice: &Notice| match notice {
            Notice::FailsCase { .. } => Some(0),
            Notice::Unbuilt(_) | Notice::Uncovered(..) | Notice::NotAClone(_) => Some(1),
            _ => None,
        };
        let causes = self.notices.drain(..).filter(|notice| rank(notice).is_some());
        causes.min_by_key(rank).unwrap_or(general).into()
    }
}
