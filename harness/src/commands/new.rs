//! `boj new`: scaffolds a problem.

use anyhow::{Result, bail, ensure};

use super::context::{Context, Rustc};
use super::term;
use crate::judge::Status;
use crate::problem_judge::{OwnReference, ProblemJudge};
use crate::report::{self, progress, style};
use crate::run::sys::interrupt::{self, Interrupted};
use crate::testcase_ac::ProblemFolder;
use crate::util::language::tr;
use crate::util::text::{self, display_path};
use crate::util::warnings::Warnings;
use crate::util::{files, launch};
use crate::workspace::Workspace;
use crate::workspace::cases::{self, Case};
use crate::workspace::id::Id;
use crate::workspace::problem::{Problem, Role};
use crate::workspace::scaffold::{self, Scaffold};
use crate::workspace::tools::{self};
use crate::{problem_judge, testcase_ac};

/// Add problems, from the workspace's template.rs if it has one
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  boj new 1008 --title 'A/B' --memory-limit 128 --tolerance 1e-9\n  boj new 2252 --checker\n  boj new 1000 1001 1002"
)]
pub struct Args {
    /// The problems' numbers or URLs [default with --checker or --interactor: the current folder's]
    #[arg(value_name = "ID", required_unless_present_any = ["checker", "interactor"])]
    ids: Vec<String>,
    /// The name shown in lists and reports
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    title: Option<String>,
    /// CPU time for one case [default: 2]
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true)]
    time_limit: Option<f64>,
    /// Memory for one case [default: 256]
    #[arg(long, value_name = "MB", allow_negative_numbers = true)]
    memory_limit: Option<f64>,
    /// Numbers match within this absolute or relative error
    #[arg(long, value_name = "ERROR", allow_negative_numbers = true)]
    tolerance: Option<f64>,
    /// Also write a checker, for a problem with many right answers. Works on an existing problem too
    #[arg(long)]
    checker: bool,
    /// Also write an interactor, and mark the problem as interactive. Works on an existing problem too
    #[arg(long, conflicts_with = "checker")]
    interactor: bool,
}

/// One problem that fails does not stop the others.
pub fn run(args: &Args) -> Result<Status> {
    interrupt::catch();
    let workspace = &Workspace::find()?;
    let mut ids = args.ids.iter().map(|id| workspace.parse_id(id)).collect::<Result<Vec<_>>>()?;
    if ids.is_empty() {
        ids.push(workspace.given_or_current(None)?);
    }
    ensure!(
        args.title.is_none() || ids.len() == 1,
        tr!("--title goes with one problem, not several", "--title은 문제 하나에만 쓸 수 있습니다")
    );
    workspace.missing_clone().into_iter().for_each(term::warning);
    let mut status = Status::Success;
    let mut added = Vec::new();
    for id in ids {
        match add(workspace, args, id) {
            Ok(Job::Create | Job::Fill) => added.push(id),
            Ok(Job::AddTool) => {}
            Err(error) if error.is::<Interrupted>() => return Err(error),
            Err(error) => {
                term::failure(&error);
                status = Status::Trouble;
            }
        }
    }
    if let Some(&first) = added.first() {
        super::after_adding(workspace, &added)?;
        term::out(next_steps(workspace, first))?;
        report::setup_would_add(workspace).map_or(Ok(()), term::out)?;
        super::warn_of_strays(workspace)?;
    }
    Ok(status)
}

/// The three things that `new` can do for an ID.
#[derive(Clone, Copy, PartialEq)]
enum Job {
    Create,
    /// The problem exists but has no case, so it gets what testcase.ac has.
    Fill,
    /// The problem exists, and only gets a checker or an interactor.
    AddTool,
}

fn choose_job(workspace: &Workspace, args: &Args, id: Id) -> Result<Job> {
    let folder = workspace.crate_folder(id);
    if !files::exists(&folder) {
        Ok(Job::Create)
    } else if args.tool().is_some() {
        Ok(Job::AddTool)
    } else if can_take_cases(workspace, id) {
        Ok(Job::Fill)
    } else {
        bail!(tr!(
            "{folder} already exists",
            "{folder} 폴더가 이미 있습니다",
            folder = display_path(&folder)
        ))
    }
}

fn can_take_cases(workspace: &Workspace, id: Id) -> bool {
    let has_cases = cases::discover(&workspace.cases_folder(id)).cases.iter().any(Case::is_checked);
    !has_cases && workspace.folder_in_clone(id).is_some_and(|folder| folder.is_dir())
}

fn add(workspace: &Workspace, args: &Args, id: Id) -> Result<Job> {
    let mut scaffold = Scaffold::open(workspace, id)?;
    let job = choose_job(workspace, args, id)?;
    args.set_keys(&mut scaffold)?;
    if job == Job::AddTool {
        save(workspace, args, id, scaffold)?;
        return Ok(job);
    }

    let warnings = &Warnings::default();
    let folder = ProblemFolder::read(workspace, id, &scaffold.settings()?.ignore, warnings);
    folder.why_missing.iter().for_each(|why| warnings.add(why.clone()));
    let mut taken = testcase_ac::take_settings(&folder, &mut scaffold, warnings);
    // The sample of an interactive problem is a dialogue.
    let is_interactive = args.interactor || scaffold.settings()?.interactive;
    save(workspace, args, id, scaffold)?;

    let wants_cases = !is_interactive && can_take_cases(workspace, id);
    let samples =
        if wants_cases { testcase_ac::take_samples(&folder, workspace, id, warnings) } else { 0 };
    if samples > 0 {
        taken.push(tr!("{words}", "예제 {samples}개", words = text::count(samples, "sample")));
    }
    show_added(workspace, id, job, &taken, warnings)?;
    if wants_cases && samples == 0 {
        add_unofficial_cases(workspace, id)?;
    }
    ensure!(
        files::exists(&workspace.crate_folder(id)),
        tr!("problem {id} was removed meanwhile", "그 사이에 {id}번 문제가 삭제되었습니다")
    );
    Ok(job)
}

/// Writes the crate or its manifest, and the tool that the user asked for.
fn save(workspace: &Workspace, args: &Args, id: Id, scaffold: Scaffold) -> Result<()> {
    scaffold.settings()?.doubtful_tolerance().into_iter().for_each(term::warning);
    scaffold.save(None)?;
    let Some(role) = args.tool() else { return Ok(()) };
    term::actions(&tools::add(workspace, id, vec![(role, tools::template(role, id)?)])?)
}

impl Args {
    fn tool(&self) -> Option<Role> {
        if self.checker {
            Some(Role::Checker)
        } else if self.interactor {
            Some(Role::Interactor)
        } else {
            None
        }
    }

    fn set_keys(&self, scaffold: &mut Scaffold) -> Result<()> {
        for (key, value) in [
            ("title", self.title.as_deref().map(scaffold::text_value).transpose()?),
            ("time-limit", self.time_limit.map(scaffold::number_value)),
            ("memory-limit", self.memory_limit.map(scaffold::number_value)),
            ("tolerance", self.tolerance.map(scaffold::number_value)),
        ] {
            value.map_or(Ok(()), |value| scaffold.set(key, value))?;
        }
        Ok(())
    }
}

fn show_added(
    workspace: &Workspace,
    id: Id,
    job: Job,
    taken: &[String],
    warnings: &Warnings,
) -> Result<()> {
    for why in warnings.texts() {
        term::warning(tr!(
            "not taken from testcase.ac: {why}",
            "testcase.ac에서 가져오지 못함: {why}"
        ));
    }
    term::out(tr!(
        "{verb} {source} and {cases}",
        "{verb} {source}, {cases}",
        verb = style::paint(
            style::GOOD,
            if job == Job::Create { tr!("created", "생성") } else { tr!("kept", "유지") }
        ),
        source = display_path(&workspace.source(id, "main")),
        cases = display_path(&workspace.cases_folder(id))
    ))?;
    match taken.join(", ") {
        taken if taken.is_empty() => Ok(()),
        taken => term::out(style::note(&tr!(
            "taken from testcase.ac: {taken}",
            "testcase.ac에서 가져옴: {taken}"
        ))),
    }
}

/// For a problem with no sample. If no case can be made, that is only a warning.
fn add_unofficial_cases(workspace: &Workspace, id: Id) -> Result<()> {
    let status = progress::status_line();
    status.set_message(tr!(
        "testcase.ac has no sample, so its programs are built to make some cases (Ctrl-C skips this)",
        "testcase.ac에 예제가 없어서, 케이스를 만들 프로그램을 컴파일하는 중 (Ctrl-C를 누르면 건너뜀)"
    ));
    let problem = Problem::load(workspace, id)?;
    let context = Context::new(workspace, &Rustc::from_environment())?;
    let judge = ProblemJudge::new(&context.builder, &problem, OwnReference::Brute);
    let added = problem_judge::add_first_cases(&judge, context.options.jobs);
    status.finish_and_clear();
    interrupt::check()?;
    if added.is_err() {
        judge.warnings().iter().for_each(term::warning);
        workspace.note_clone_gave_no_cases(id)?;
    }
    let unbuilt = if added.is_ok() { judge.session().unbuilt() } else { Default::default() };
    for path in unbuilt {
        term::warning(tr!(
            "{path} could not be built, so it was not used; `{boj} prepare {id}` shows why",
            "{path} 파일은 컴파일하지 못해 쓰지 않았습니다. 이유는 `{boj} prepare {id}` 명령으로 볼 수 있습니다",
            path = text::escape(path),
            boj = launch::boj()
        ));
    }
    match added.map(|names| names.join(", ")) {
        Ok(names) => term::out(style::note(&tr!(
            "added {names}. These are not BOJ's samples: programs of testcase.ac made the inputs and the answers",
            "{names} 케이스를 추가했습니다. BOJ의 예제가 아니라 testcase.ac의 프로그램으로 만든 입력과 정답입니다"
        )))?,
        Err(error) => term::warning(tr!(
            "testcase.ac has no samples for {id}, and no case could be made: {error:#}",
            "testcase.ac에 {id}번 문제의 예제가 없고, 케이스도 만들지 못했습니다: {error:#}"
        )),
    }
    Ok(())
}

fn next_steps(workspace: &Workspace, id: Id) -> String {
    let cases = cases::discover(&workspace.cases_folder(id)).cases;
    let case = match cases.iter().any(|case| cases::is_sample(&case.name)) {
        true => tr!("add a case of your own", "내 케이스 추가"),
        false => tr!(
            "paste a sample (or import the saved page)",
            "예제 붙여 넣기 (저장한 문제 페이지를 import해도 됩니다)"
        ),
    };
    tr!(
        "Next:\n  \
         {boj} case {id}            {case}\n  \
         {boj} judge {id} --watch   judge on every save\n  \
         {boj} submit {id}          check it and copy it",
        "다음 단계:\n  \
         {boj} case {id}            {case}\n  \
         {boj} judge {id} --watch   저장할 때마다 채점\n  \
         {boj} submit {id}          검사한 뒤 클립보드에 복사",
        boj = launch::boj()
    )
}
