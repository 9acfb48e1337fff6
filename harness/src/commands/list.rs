//! `boj list`: a table of the problems.

use anyhow::Result;

use super::term;
use crate::judge::Status;
use crate::util::language::tr;
use crate::util::text::{self, escape};
use crate::workspace::Workspace;
use crate::workspace::problem::{Problem, Role};

/// Show the problems, with their limits, solvers and cases
#[derive(clap::Args)]
#[command(after_help = "Example:\n  boj list | grep draft")]
pub struct Args {}

pub fn run(_: &Args) -> Result<Status> {
    let workspace = Workspace::find()?;
    let survey = workspace.survey()?;
    let mut errors = survey.strays;
    let mut rows = vec![[
        tr!("ID", "번호"),
        tr!("TITLE", "제목"),
        tr!("TIME", "시간"),
        tr!("MEMORY", "메모리"),
        tr!("SOLVERS", "풀이"),
        tr!("CASES", "케이스"),
        String::new(),
    ]];
    for id in survey.ids {
        match Problem::load(&workspace, id) {
            Ok(problem) => {
                rows.push(row(&workspace, &problem));
                problem.warnings.iter().for_each(term::warning);
                errors.extend(problem.flaws);
            }
            Err(error) => errors.push(format!("{error:#}")),
        }
    }
    let width = |column: usize| text::widest(rows.iter().map(|row| row[column].clone()));
    let widths: Vec<usize> = (0..rows[0].len()).map(width).collect();
    for row in &rows {
        let cells = row.iter().zip(&widths).map(|(cell, &width)| text::pad(cell, width));
        term::out(cells.collect::<Vec<_>>().join("  ").trim_end())?;
    }
    errors.iter().for_each(term::error);
    Ok(if errors.is_empty() { Status::Success } else { Status::Trouble })
}

fn row(workspace: &Workspace, problem: &Problem) -> [String; 7] {
    let settings = &problem.settings;
    let unchecked =
        problem.cases.iter().filter(|case| !case.is_checked() && !settings.interactive).count();
    let [own_time, own_memory] = problem.has_own_limits;
    let limit = |text: String, is_own: bool| if is_own { text } else { format!("({text})") };
    let remarks = [
        (!own_time || !own_memory).then(|| tr!("default in ( )", "괄호 안은 기본값")),
        settings.draft.then(|| tr!("draft", "초안")),
        (unchecked > 0).then(|| tr!("{unchecked} unchecked", "정답 없는 케이스 {unchecked}개")),
        settings.special_judge.then(|| tr!("special judge", "스페셜 저지")),
        settings
            .tolerance
            .map(|tolerance| tr!("tolerance {tolerance:e}", "허용 오차 {tolerance:e}")),
        problem.tool(Role::Checker).map(|_| tr!("checker", "체커")),
        settings.interactive.then(|| tr!("interactive", "인터랙티브")),
        problem.is_not_started(workspace).then(|| tr!("not started", "시작 안 함")),
    ];
    [
        problem.id.to_string(),
        escape(&settings.title),
        limit(format!("{} s", settings.time_limit), own_time),
        limit(format!("{} MB", settings.memory_limit), own_memory),
        text::some_of(problem.solvers().map(|solver| escape(&solver.name))),
        problem.cases.len().to_string(),
        text::some_of(remarks.into_iter().flatten()),
    ]
}
