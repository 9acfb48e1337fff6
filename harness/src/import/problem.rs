//! Makes a problem from a statement: its crate, its settings, its text and its samples.

use anyhow::{Context, Result, bail};

use super::{Imported, Statement, markup, samples, settings};
use crate::util::files::{self, Existing};
use crate::util::language::tr;
use crate::util::launch;
use crate::util::text::{self, count};
use crate::workspace::Workspace;
use crate::workspace::id::Id;
use crate::workspace::scaffold::{self, Scaffold};

/// Creates the problem, or adds what an existing one lacks.
pub fn add(
    workspace: &Workspace,
    mut statement: Statement,
    given: Option<Id>,
    differing: Existing,
) -> Result<Imported> {
    let id = match (statement.id, given) {
        (Some(own), Some(given)) if own != given => bail!(tr!(
            "it is problem {own}, not --id {given}",
            "--id {given}번이 아니라 {own}번 문제입니다"
        )),
        (own, given) => own.or(given).or(statement.likely_id).context(tr!(
            "it has no problem number, as with a contest's problem; give one with `import --id`",
            "대회 문제처럼 문제 번호가 없습니다. `import --id`로 지정하세요"
        ))?,
    };
    let boj = launch::boj();
    let mut scaffold = Scaffold::open(workspace, id)?;
    let mut imported = Imported::new(workspace, id, &scaffold);
    imported.is_from_statement = true;
    imported.description = match &*statement.title {
        "" => tr!("(no title)", "(제목 없음)"),
        title => text::escape(title),
    };
    settings::add(&mut scaffold, &statement, differing, &mut imported)?;
    if scaffold.save(None)? {
        imported.mark_updated();
    }
    add_text(workspace, &statement, &mut imported)?;
    if statement.is_interactive {
        statement.samples.clear();
    }
    samples::add(workspace, &statement, differing, &mut imported)?;
    if statement.is_interactive {
        imported.notes.push(tr!(
            "it is interactive, so its sample is a dialogue and was not made a case. Next, write the \
             judge's side with `{boj} new {id} --interactor`, and add what it reads with `{boj} case {id}`",
            "인터랙티브 문제여서 예제는 케이스로 만들지 않았습니다. `{boj} new {id} --interactor` 명령으로 \
             인터랙터를 만들고, 인터랙터가 읽을 입력을 `{boj} case {id}` 명령으로 추가하세요"
        ));
    } else if statement.samples.is_empty() {
        imported.notes.push(tr!(
            "it has no samples; add a case with `{boj} case {id}`",
            "예제가 없습니다. `{boj} case {id}` 명령으로 케이스를 추가하세요"
        ));
    } else if statement.samples.iter().any(|it| it.output.is_some())
        && scaffold::got_cases(workspace, id)?
    {
        imported.mark_updated();
    }
    let number = statement.samples.len();
    imported.description +=
        &tr!(", {samples}", ", 예제 {number}개", samples = count(number, "sample"));
    imported.warnings.extend(statement.warnings);
    Ok(imported)
}

/// The user may have made notes in the file, so not even `--force` replaces it.
fn add_text(workspace: &Workspace, statement: &Statement, imported: &mut Imported) -> Result<()> {
    let id = imported.id;
    if statement.sections.is_empty() || files::exists(&workspace.statement(id)) {
        return Ok(());
    }
    let title = markup::line(&statement.title);
    let time = statement.time_limit.map(|limit| format!("- Time limit: {limit} s\n"));
    let memory = statement.memory_limit.map(|limit| format!("- Memory limit: {limit} MB\n"));
    let limits = String::from_iter(time.into_iter().chain(memory));
    let text = format!(
        "# {id} {title}\n\n<https://acmicpc.net/problem/{id}>\n\n{limits}{}",
        statement.sections
    );
    workspace.add_statement(id, text.as_bytes())?;
    imported.mark_updated();
    Ok(())
}
