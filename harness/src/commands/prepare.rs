//! `boj prepare`: makes a problem's test set now, so that `submit` need not.

use std::io::{self, IsTerminal};

use anyhow::Result;

use super::context::{Context, Jobs, Rustc};
use super::term;
use crate::judge::Status;
use crate::problem_judge::{OwnReference, ProblemJudge};
use crate::report::style::{self, GOOD, NOTABLE, paint};
use crate::report::{progress, size};
use crate::run::sys::interrupt;
use crate::test_set::{TestMaker, TestSet, Totals, background};
use crate::util::language::tr;
use crate::util::text::{self, count};
use crate::workspace::Workspace;
use crate::workspace::id::Id;
use crate::workspace::problem::Problem;

/// Make a problem's test set now, so that submit need not wait for it
#[derive(clap::Args)]
#[command(after_help = "Example:\n  boj prepare 1000 1001")]
pub struct Args {
    /// The problems [default: the one whose folder you are in]
    #[arg(value_name = "ID")]
    ids: Vec<String>,
    /// Be the background process, which `new` starts
    #[arg(long, hide = true, conflicts_with = "ids")]
    queued: bool,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    rustc: Rustc,
}

/// One problem that fails does not stop the others.
pub fn run(args: &Args) -> Result<Status> {
    let workspace = Workspace::find()?;
    if args.queued {
        // `submit` will meet any error again, and tell of it.
        background::work_through_queue(&workspace, |id| _ = quietly(id, &args.rustc, 1))?;
        return Ok(Status::Success);
    }
    let mut ids = workspace.existing_ids(&args.ids)?;
    if ids.is_empty() {
        ids.insert(workspace.given_or_current(None)?);
    }
    workspace.require_clone()?;
    let context = Context::new(&workspace, &args.rustc)?.with_jobs(&args.jobs);
    let mut status = Status::Success;
    for id in ids {
        if let Err(error) = prepare(&context, id) {
            interrupt::check()?;
            term::failure(&error.context(id));
            status = Status::Trouble;
        }
    }
    Ok(status)
}

fn prepare(context: &Context, id: Id) -> Result<()> {
    let problem = Problem::load(context.builder.workspace, id)?;
    let judge = ProblemJudge::new(&context.builder, &problem, OwnReference::Brute);
    let status = progress::status_line();
    let show = |tests: usize| {
        status.set_message(tr!(
            "making the test set of {id}: {tests} so far",
            "{id}번의 테스트 세트를 만드는 중: {tests}개"
        ));
    };
    show(0);
    let maker = TestMaker::new(&judge);
    let totals = TestSet::open(&maker, context.options.jobs)?.prepare(&show);
    status.finish_and_clear();
    problem.warnings.iter().chain(&judge.warnings()).for_each(term::warning);
    term::out(outcome(&judge, totals?))
}

fn outcome(judge: &ProblemJudge, Totals { tests, answers, bytes }: Totals) -> String {
    let id = judge.problem().id;
    let unbuilt = text::some_of(judge.session().unbuilt().iter().map(text::escape));
    let set = tr!(
        "{all}, {answers} with an answer, {size}",
        "테스트 {tests}개, 그중 정답이 있는 것 {answers}개, {size}",
        all = count(tests, "test"),
        size = size(bytes)
    );
    if !unbuilt.is_empty() {
        let label = paint(NOTABLE, tr!("incomplete", "미완성"));
        tr!(
            "{label} {id}: {set}; made without {unbuilt}",
            "{label} {id}: {set}. {unbuilt} 없이 만들었습니다"
        )
    } else if tests == 0 {
        style::note(&tr!(
            "{id} has no test set: it needs inputs from testcase.ac, or a generator of your own",
            "{id}번 문제에는 테스트 세트가 없습니다. testcase.ac의 입력이나 직접 만든 제너레이터가 필요합니다"
        ))
    } else {
        format!("{} {id}: {set}", paint(GOOD, tr!("ready", "준비 완료")))
    }
}

/// For when nobody waits for the set. The workspace is read again, since it may have changed.
pub fn quietly(id: Id, rustc: &Rustc, jobs: usize) -> Result<()> {
    let workspace = Workspace::find()?;
    let problem = Problem::load(&workspace, id)?;
    let context = Context::new(&workspace, rustc)?;
    let judge = ProblemJudge::new(&context.builder, &problem, OwnReference::Brute);
    let maker = TestMaker::new(&judge);
    if !maker.sources.is_empty() {
        TestSet::open(&maker, jobs)?.prepare(&|_| {})?;
    }
    Ok(())
}

/// For problems that were just added. If this fails, `submit` only takes longer.
pub fn start_in_background(workspace: &Workspace, ids: &[Id]) -> Result<()> {
    if !io::stderr().is_terminal() {
        return Ok(());
    }
    match background::start(workspace, ids) {
        Ok(started) if started.is_empty() => {}
        Ok(started) => term::out(style::note(&tr!(
            "the tests for {ids} are being made in the background",
            "{ids}번의 테스트를 백그라운드에서 만들고 있습니다",
            ids = text::some_of(started.iter().map(Id::to_string))
        )))?,
        Err(error) => term::warning(format!("{error:#}")),
    }
    Ok(())
}
