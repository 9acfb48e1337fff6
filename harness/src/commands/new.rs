//! `boj new`: scaffolds a problem.

use anyhow::{Result, ensure};

use super::new_from_clone::{self, FromClone};
use super::term;
use crate::judge::Status;
use crate::report::style;
use crate::run::sys::interrupt;
use crate::util::language::tr;
use crate::util::text::{self, display_path};
use crate::util::{files, launch};
use crate::workspace::Workspace;
use crate::workspace::id::Id;
use crate::workspace::problem::Role;
use crate::workspace::scaffold::{self, Scaffold};
use crate::workspace::tools::{self, Action};

/// Add a problem, from the workspace's template.rs if it has one
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  boj new 1008 --title 'A/B' --memory-limit 128 --tolerance 1e-9\n  boj new 2252 --checker"
)]
pub struct Args {
    /// The problem's number or URL [default with --checker or --interactor: the current folder's]
    #[arg(required_unless_present_any = ["checker", "interactor"])]
    id: Option<String>,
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

pub fn run(args: &Args) -> Result<Status> {
    interrupt::catch();
    let workspace = Workspace::find()?;
    let id = args
        .id
        .as_deref()
        .map_or_else(|| workspace.given_or_current(None), |id| workspace.parse_id(id))?;
    let mut scaffold = Scaffold::open(&workspace, id)?;
    let tool =
        args.checker.then_some(Role::Checker).or(args.interactor.then_some(Role::Interactor));
    let is_new = scaffold.is_new();
    // A `new` that was stopped has made the crate, but not yet the cases.
    let lacks_cases = tool.is_none() && files::list(&workspace.cases_folder(id))?.is_empty();
    let mut clone = (is_new || lacks_cases).then(|| FromClone::open(&workspace, id)).flatten();
    ensure!(
        is_new || tool.is_some() || clone.is_some(),
        tr!(
            "{folder} already exists",
            "{folder} 폴더가 이미 있습니다",
            folder = display_path(&workspace.crate_folder(id))
        )
    );
    let flags = [
        ("title", args.title.as_deref().map(scaffold::text_value).transpose()?),
        ("time-limit", args.time_limit.map(scaffold::number_value)),
        ("memory-limit", args.memory_limit.map(scaffold::number_value)),
        ("tolerance", args.tolerance.map(scaffold::number_value)),
    ];
    let mut given = Vec::new();
    for (key, value) in flags {
        if let Some(value) = value {
            scaffold.set(key, value)?;
            given.push(key);
        }
    }
    if let Some(clone) = clone.as_mut().filter(|_| is_new) {
        clone.set_settings(&mut scaffold, &given);
    }
    scaffold.settings()?.doubtful_tolerance().into_iter().for_each(term::warning);
    scaffold.save(None)?;
    if let Some(role) = tool {
        add_tools(&workspace, id, vec![(role, tools::template(role, id)?)])?;
    }
    if !is_new && tool.is_some() {
        return Ok(Status::Success);
    }

    // The sample of an interactive problem is a dialogue.
    if let Some(clone) = clone.as_mut().filter(|_| !args.interactor) {
        clone.add_samples(&workspace, id);
    }

    term::out(tr!(
        "{created} {source} and {cases}",
        "{created} {source}, {cases}",
        created = style::paint(
            style::GOOD,
            if is_new { tr!("created", "생성") } else { tr!("kept", "유지") }
        ),
        source = display_path(&workspace.source(id, "main")),
        cases = display_path(&workspace.cases_folder(id))
    ))?;
    let has_samples = clone.as_ref().is_some_and(|clone| clone.has_samples && !args.interactor);
    let case = match has_samples {
        true => tr!("add a case of your own", "내 케이스 추가"),
        false => tr!(
            "paste a sample (or import the saved page)",
            "예제 붙여 넣기 (저장한 문제 페이지를 import해도 됩니다)"
        ),
    };
    if let Some(clone) = clone {
        clone.note().map_or(Ok(()), term::out)?;
        if !clone.has_samples && !args.interactor {
            new_from_clone::add_unofficial_cases(&workspace, id)?;
        }
    }
    ensure!(
        files::exists(&workspace.crate_folder(id)),
        tr!("problem {id} was removed meanwhile", "그 사이에 {id}번 문제가 삭제되었습니다")
    );
    term::out(tr!(
        "Next:\n  \
     {boj} case {id}            {case}\n  \
     {boj} judge {id} --watch   judge on every save\n  \
     {boj} submit {id}          check it and copy it",
        "다음 단계:\n  \
     {boj} case {id}            {case}\n  \
     {boj} judge {id} --watch   저장할 때마다 채점\n  \
     {boj} submit {id}          검사한 뒤 클립보드에 복사",
        boj = launch::boj()
    ))?;
    super::warn_of_strays(&workspace)?;
    Ok(Status::Success)
}

/// Writes these programs, and says what it did. It is an error if that is nothing.
pub fn add_tools(workspace: &Workspace, id: Id, programs: Vec<(Role, String)>) -> Result<()> {
    let done = tools::add(workspace, id, programs)?;
    let kept = text::some_of(done.iter().map(|(_, path)| display_path(path)));
    ensure!(
        done.iter().any(|(action, _)| *action != Action::Kept),
        tr!(
            "nothing was written, because these already exist: {kept}",
            "이미 있는 파일이어서 만들지 않았습니다: {kept}"
        )
    );
    done.iter().try_for_each(|(action, path)| term::action(*action, path))
}
