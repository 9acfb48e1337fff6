//! `boj stress --init`: writes a generator and a brute force, drafted from the statement if there is one.

use std::path::Path;

use anyhow::{Context, Result};

use super::term;
use crate::draft::{self, Draft};
use crate::judge::Status;
use crate::report::style;
use crate::util::decode::NormalizedFile;
use crate::util::files;
use crate::util::language::tr;
use crate::util::launch::boj;
use crate::util::text::{display_path, escape};
use crate::workspace::problem::{Problem, Role};
use crate::workspace::{Workspace, cases, tools};

/// A statement or a sample may have so many.
const MOST_MEGABYTES: u64 = 1;

pub fn run(workspace: &Workspace, problem: &Problem) -> Result<Status> {
    let id = problem.id;
    let boj = boj();
    super::move_old_statements(workspace)?;
    let draft = draft_of(workspace, problem)?;
    let (generator, brute) = match draft.as_ref().and_then(|draft| draft.programs.as_ref()) {
        Some([generator, brute]) => {
            (tools::drafted_generator(id, generator), tools::drafted_brute(id, brute)?)
        }
        None => (tools::template(Role::Generator, id)?, tools::template(Role::Brute, id)?),
    };
    let mut programs = vec![(Role::Generator, generator)];
    if !problem.settings.interactive {
        programs.push((Role::Brute, brute));
    }
    term::actions(&tools::add(workspace, id, programs)?)?;

    let mut task = tr!("fill in the generator", "제너레이터를 작성하고");
    match draft {
        Some(draft) if problem.tool(Role::Generator).is_none() => {
            term::out(shown(&draft))?;
            if draft.programs.is_some() {
                task = tr!(
                    "check the generator and delete its \"Drafted from\" line",
                    "제너레이터를 확인해서 \"Drafted from\" 줄을 지우고"
                );
            }
        }
        _ if !files::exists(&workspace.statement(id)) => term::out(style::note(&tr!(
            "with the problem's saved page, you get a guessed generator in place of these templates: delete them, run `{boj} import PAGE.html`, and run this again",
            "저장한 문제 페이지가 있으면 템플릿 대신 초안을 만들어 줍니다. 템플릿을 지우고 `{boj} import PAGE.html` 명령을 실행한 뒤 다시 실행하세요"
        )))?,
        _ => {}
    }
    term::out(tr!(
        "Next: {task}, then run `{boj} stress {id}`. The brute force is optional.",
        "다음: {task} `{boj} stress {id}` 명령을 실행하세요. 브루트 포스는 없어도 됩니다."
    ))?;
    Ok(Status::Success)
}

/// `None` if the problem has no statement.
fn draft_of(workspace: &Workspace, problem: &Problem) -> Result<Option<Draft>> {
    let path = workspace.statement(problem.id);
    if !files::exists(&path) || problem.settings.interactive {
        return Ok(None);
    }
    let read = |path: &Path| {
        cases::check_file(path)?;
        let bytes = files::read_limited(
            files::stream(&NormalizedFile::lenient(path)?.path)?,
            MOST_MEGABYTES,
        );
        anyhow::Ok(
            String::from_utf8_lossy(&bytes.with_context(|| display_path(path))?).into_owned(),
        )
    };
    let samples = problem.cases.iter().filter(|case| cases::is_sample(&case.name));
    let samples = samples.map(|case| read(&case.input)).collect::<Result<Vec<_>>>()?;
    Ok(Some(draft::draft(&read(&path)?, &samples)))
}

fn shown(Draft { programs, unused }: &Draft) -> String {
    let mut text = match programs {
        Some([generator, _]) => format!("\n{}\n", style::indent(generator.trim_end(), 2)),
        None => tr!(
            "No layout that we know fits the statement and every sample, so the generator is a template.",
            "문제와 모든 예제에 맞는 입력 형식을 찾지 못해서 제너레이터를 템플릿으로 만들었습니다."
        ),
    };
    if !unused.is_empty() {
        text += &tr!(
            "\nThese sentences may hold a rule that it does not keep:",
            "\n다음 문장의 조건은 반영하지 못했을 수 있습니다:"
        );
        text.extend(unused.iter().map(|sentence| format!("\n  - {}", escape(sentence))));
    }
    text
}
