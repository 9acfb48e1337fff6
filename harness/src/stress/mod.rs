//! Hunts for an input on which a solver fails, and makes it small.
//!
//! One run goes through these folders. `inputs` has the sources. `search` shares the time among
//! them. `blame` has the judge rule on one input. A failure goes to `shrink`, and then to `save`.
//! `report` has the words.

mod blame;
mod inputs;
mod progress;
pub mod report;
mod save;
mod search;
mod shrink;

use std::thread;

use anyhow::{Result, bail};

use crate::backwards::Finding;
use crate::build::Profile;
use crate::helpers::{Programs, Session};
use crate::judge::{Options, Verdict, Wraps};
use crate::run::sys::interrupt;
use crate::util::language::tr;
use crate::util::launch::boj;
use crate::util::pool;
use crate::workspace::problem::Role;
use blame::{Tester, Trial};
use inputs::{InputSource, Stage};
use progress::Progress;
use search::{Failure, Search};

pub use save::save;
pub use search::{Budget, Stats};
pub use shrink::{Counterexample, Halt};

pub enum Conclusion {
    Found(Box<Counterexample>),
    /// No failure was sure, and this is the smallest that is in doubt.
    Doubtful(Box<Trial>),
    Nothing(Box<Stats>),
}

pub fn hunt(
    programs: &Programs,
    wraps: &Wraps,
    options: &Options,
    seed: u64,
    budget: &Budget,
    show: &(dyn Fn(String) + Sync),
) -> Result<Conclusion> {
    let progress = |step| show(report::progress(step));
    progress(Progress::Building);
    let tester = &Tester::new(programs, wraps, options, &progress)?;
    let sources = &inputs::all(programs, seed, budget.time.is_some());
    thread::scope(|scope| {
        // The search waits for each program that it needs. Meanwhile this builds the next ones.
        let builds = scope.spawn(|| {
            if tester.jobs > 1 {
                build_in_order(tester.programs, sources, tester.jobs);
            }
        });
        let conclusion = conclude(tester, sources, seed, budget);
        _ = interrupt::cancel_while(|| builds.join());
        conclusion
    })
}

/// Builds all that a stress test of this problem will need.
pub fn build_ahead(programs: &Programs, jobs: usize) -> Result<()> {
    let sources = inputs::all(programs, 0, true);
    if inputs::are_more_than_cases(&sources) {
        build_in_order(programs, &sources, jobs);
        programs.trusted_references().for_each(drop);
        let Session { builder, problem, .. } = programs.session;
        builder.try_build(problem.solver("main")?, Profile::Checked)?;
    }
    Ok(())
}

/// Builds what any search needs, in the order of need. A build that fails is met again later.
fn build_in_order(programs: &Programs, sources: &[Box<dyn InputSource + '_>], jobs: usize) {
    let mut builds: Vec<Box<dyn Fn() + Sync>> = vec![Box::new(|| _ = programs.first_reference())];
    for source in sources {
        builds.push(Box::new(|| _ = source.prepare(Stage::Small)));
    }
    if let Some(validator) = &programs.validator {
        builds.push(Box::new(|| _ = validator.is_usable()));
    }
    builds.push(Box::new(|| sources.iter().for_each(|source| _ = source.prepare(Stage::Largest))));
    pool::map(&builds, jobs, |build| build());
}

fn conclude(
    tester: &Tester,
    sources: &[Box<dyn InputSource + '_>],
    seed: u64,
    budget: &Budget,
) -> Result<Conclusion> {
    let mut search = Search::new(tester, sources, seed, budget);
    while let Some(first) = search.find_failure()? {
        let Failure { stage, run, trial } = search::improve(&mut search, tester, first)?;
        if trial.attempt.outcome.verdict == Verdict::Doubt {
            return Ok(Conclusion::Doubtful(trial));
        }
        let first_bytes = trial.input.bytes;
        let first_description = trial.input.description.clone();
        let (trial, halt) = shrink::shrink(tester, *trial);
        // Among the smaller inputs, one may have shown that the same line wraps and does no harm.
        let is_overflow =
            trial.attempt.profile == Profile::Checked && halt != Some(Halt::Interrupted);
        if is_overflow && !tester.may_do_harm(&trial.input)? {
            continue;
        }
        let found = Counterexample { stage, run, first_bytes, first_description, trial, halt };
        return Ok(Conclusion::Found(Box::new(found)));
    }
    let mut stats = search.stats;
    if let Some(doubt) = stats.doubt.take() {
        return Ok(Conclusion::Doubtful(doubt));
    }
    let programs = tester.programs;
    let mut maker = None;
    for source in sources.iter().filter(|_| budget.runs > 0) {
        match source.finding()? {
            Some(Finding::Maker(found)) => maker = Some(&**found),
            Some(Finding::Obstacle(obstacle)) => stats.obstacle = Some(obstacle.clone()),
            None => {}
        }
    }
    if let Some(cause) = why_nothing_was_tested(programs, &stats, budget)? {
        bail!(cause);
    }
    if let runs @ 20.. = stats.runs
        && stats.generated.len() == 1
    {
        programs.session.warn(tr!(
            "the generator printed the same input in all {runs} runs",
            "제너레이터가 {runs}번 모두 같은 입력을 출력했습니다"
        ));
    }
    if let Some(bytes) = stats.ours().map(|input| input.bytes).max() {
        (tester.progress)(Progress::Validating { bytes });
    }
    stats.confirm(tester, maker)?;
    Ok(Conclusion::Nothing(Box::new(stats)))
}

/// Finding nothing is a pass only if more than the samples was tested.
fn why_nothing_was_tested(
    programs: &Programs,
    stats: &Stats,
    budget: &Budget,
) -> Result<Option<String>> {
    let why = if budget.runs == 0 {
        tr!("the budget allows no run", "실행 횟수가 0입니다")
    } else if stats.passed == 0 {
        let cause = programs.package.why_missing.clone().or(stats.obstacle.clone());
        return Ok(Some(why_no_inputs(programs, cause)));
    } else if programs.lacks_wanted_reference()? {
        return Ok(Some(programs.why_no_reference()));
    } else if !stats.generated.is_empty() && !stats.has_nonblank_input {
        return Ok(Some(tr!(
            "the generator printed nothing in every run",
            "제너레이터가 매번 아무것도 출력하지 않았습니다"
        )));
    } else if stats.compared == 0 && programs.first_reference()?.is_some() {
        report::why_uncompared(stats, programs.settings())
    } else {
        return Ok(None);
    };
    Ok(Some(tr!("nothing was compared: {why}", "한 번도 비교하지 못했습니다: {why}")))
}

fn why_no_inputs(programs: &Programs, cause: Option<String>) -> String {
    let Session { builder, problem, .. } = programs.session;
    let advice = crate::report::write_tool(problem, Role::Generator);
    match cause {
        Some(cause) => tr!(
            "there are no inputs to try, so {advice}: {cause}",
            "시험할 입력이 없습니다. {advice}: {cause}"
        ),
        None if builder.workspace.testcase_ac.is_none() => tr!(
            "there are no inputs to try; run `{boj} setup` once, or {advice}",
            "시험할 입력이 없습니다. `{boj} setup` 명령을 한 번 실행하거나, {advice}",
            boj = boj()
        ),
        None => tr!(
            "there are no inputs to try: testcase.ac gives only samples or nothing, so {advice}",
            "시험할 입력이 없습니다. testcase.ac에서 예제 말고는 입력을 얻지 못했습니다. {advice}"
        ),
    }
}
