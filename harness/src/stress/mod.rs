//! Hunts for an input on which a solver fails, and makes it small.
//!
//! `programs` chooses the helper programs, and builds and vets each one when it is first needed.
//! `search` takes inputs from the `sources`. `blame` decides what an input shows, and has `tester`
//! run the programs. A failure goes to `shrink`, and then to `save`.

mod backwards;
pub mod blame;
mod choices;
pub mod foreign;
pub mod helper;
pub mod input;
pub mod notice;
pub mod programs;
pub mod reference;
pub mod report;
pub mod save;
mod search;
pub mod shrink;
pub mod source;
pub mod sources;
pub mod stats;
pub mod testcase_ac;
pub mod tester;
pub mod validator;
mod vetting;

use std::thread;
use std::time::Duration;

use anyhow::Result;

use crate::judge::verdict::Verdict;
use crate::run::sys::interrupt;
use crate::workspace::problem::Role;
use blame::{Doubt, Trial};
use helper::Session;
use input::{Legality, Stage};
use notice::Notice;
use programs::Programs;
use search::{Failure, Search};
use shrink::Halt;
use source::InputSource;
use stats::Stats;
use tester::Tester;

pub struct Budget {
    pub runs: usize,
    /// `None` if only the number of runs counts.
    pub time: Option<Duration>,
    pub goal: Goal,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Goal {
    AnyFailure,
    /// After a failure on an input that we made ourselves, the other sources go on.
    LikelyFailure,
}

#[derive(Clone, Copy)]
pub enum Progress {
    Building,
    Running { stage: Stage, runs: usize },
    Shrinking { verdict: Verdict, bytes: u64 },
}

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

pub enum Conclusion {
    Found(Box<Counterexample>),
    /// The solver failed, but a helper program may be the cause.
    Doubtful(Box<Doubt>),
    Nothing(Box<Stats>),
}

pub fn hunt(
    tester: &Tester,
    sources: &[Box<dyn InputSource + '_>],
    seed: u64,
    budget: &Budget,
) -> Result<Conclusion> {
    thread::scope(|scope| {
        // The search waits for each program that it needs. Meanwhile this builds the next ones.
        let builds = scope.spawn(|| {
            for stage in [Stage::Small, Stage::Largest] {
                if tester.jobs > 1 {
                    sources.iter().for_each(|source| _ = source.prepare(stage));
                }
            }
        });
        let conclusion = conclude(tester, sources, seed, budget);
        _ = interrupt::cancel_while(|| builds.join());
        conclusion
    })
}

fn conclude(
    tester: &Tester,
    sources: &[Box<dyn InputSource + '_>],
    seed: u64,
    budget: &Budget,
) -> Result<Conclusion> {
    let mut search = Search::new(tester, sources, seed, budget);
    let mut failure = search.find_failure()?;
    if let Some(first) = &failure
        && first.trial.input.legality == Legality::Unknown
        && budget.goal == Goal::LikelyFailure
    {
        search.close_source(first.source);
        failure = search.find_failure()?.or(failure);
    }
    if let Some(Failure { stage, run, trial, .. }) = failure {
        let first_bytes = trial.input.bytes;
        let first_description = trial.input.description.clone();
        let (trial, halt) = shrink::shrink(tester, *trial);
        let found = Counterexample { stage, run, first_bytes, first_description, trial, halt };
        return Ok(Conclusion::Found(Box::new(found)));
    }
    let mut stats = search.into_stats();
    if let Some(doubt) = stats.doubt.take() {
        return Ok(Conclusion::Doubtful(doubt));
    }
    if let Some(cause) = why_nothing_was_tested(tester.programs, &stats, sources)? {
        return Err(cause.into());
    }
    if stats.generated.len() == 1 && stats.runs >= 20 {
        tester.programs.session.warn(Notice::OneInputOnly(stats.runs));
    }
    // Only a legal input is worth a warning that it comes near a limit.
    for record in [&mut stats.slowest, &mut stats.most_memory] {
        if let Some((input, usage)) = record
            && (!usage.is_near(&tester.limits()) || !tester.is_legal(input)?)
        {
            *record = None;
        }
    }
    Ok(Conclusion::Nothing(Box::new(stats)))
}

/// Finding nothing is a pass only if something was tested.
fn why_nothing_was_tested(
    programs: &Programs,
    stats: &Stats,
    sources: &[Box<dyn InputSource + '_>],
) -> Result<Option<Notice>> {
    let Session { builder, problem, warnings } = programs.session;
    let has_reference = programs.first_reference()?.is_some();
    Ok(if !sources::are_more_than_cases(sources) {
        let generator = builder.workspace.source(problem.id, Role::Generator.file_name());
        Some(warnings.take_cause().unwrap_or(Notice::NoInputs(problem.id, generator)))
    } else if programs.lacks_wanted_reference()? {
        Some(warnings.take_cause().unwrap_or(Notice::NoReference(problem.id)))
    } else if !stats.generated.is_empty() && !stats.has_nonblank_input {
        Some(Notice::EmptyInputs)
    } else if stats.largest_run.is_none() || stats.compared == 0 && has_reference {
        Some(warnings.take_cause().unwrap_or(Notice::NothingCompared(stats.runs)))
    } else {
        None
    })
}
