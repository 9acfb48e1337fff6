//! Brings problems and solutions into the workspace, without overwriting the user's work.

mod beside;
mod companion;
mod data;
mod file_name;
mod header;
mod html;
mod http;
mod importer;
mod markup;
mod page;
mod planned;
mod samples;
mod solution;
mod sorting;
mod statement;
mod tolerance;
mod tree;

pub use companion::read as read_payload;
pub use http::{Refusal, receive, respond};
pub use importer::Importer;
pub use tree::{Chosen, choose, expand};

use std::io::BufRead;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use encoding_rs::{Encoding, UTF_8};
use toml_edit::{Item, Value};

use crate::util::decode::decode;
use crate::util::files::{self, Existing};
use crate::util::language::tr;
use crate::util::launch;
use crate::util::text::{self, count};
use crate::workspace::Workspace;
use crate::workspace::id::Id;
use crate::workspace::manifest::{self, Settings};
use crate::workspace::scaffold::{self, Scaffold};
use tolerance::Tolerance;

/// The limit on a page or a payload.
const MAX_MEGABYTES: u64 = 64;

/// What a saved page or the browser extension says of a problem.
#[derive(Default)]
pub struct Statement {
    pub id: Option<Id>,
    /// A number from a file's name, which `--id` overrules.
    pub likely_id: Option<Id>,
    /// For a contest's problem, the rest of its URL after `contest/`.
    pub contest: Option<String>,
    pub title: String,
    /// In seconds.
    pub time_limit: Option<f64>,
    /// In MB.
    pub memory_limit: Option<f64>,
    pub has_no_extra_memory: bool,
    pub special_judge: bool,
    pub tolerance: Tolerance,
    pub is_interactive: bool,
    pub samples: Vec<Sample>,
    /// The sections of a page, as Markdown.
    pub sections: String,
    pub origin: Origin,
    pub warnings: Vec<String>,
}

pub struct Sample {
    pub input: String,
    pub output: Option<String>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Origin {
    #[default]
    Page,
    /// Competitive Companion.
    Extension,
    /// The same, by way of CPH's `.prob` file.
    Cph,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Change {
    Created,
    Updated,
    Unchanged,
}

/// What an import did.
pub struct Imported {
    pub id: Id,
    pub change: Change,
    pub description: String,
    /// The file or folder to point the user to.
    pub source: PathBuf,
    pub notes: Vec<String>,
    pub warnings: Vec<String>,
    /// A message for each file that differs and was left as it was.
    pub conflicts: Vec<String>,
}

impl Imported {
    fn new(workspace: &Workspace, id: Id, scaffold: &Scaffold) -> Self {
        let change = if scaffold.is_new() { Change::Created } else { Change::Unchanged };
        let source = workspace.source(id, "main");
        let (description, notes, warnings, conflicts) = Default::default();
        Self { id, change, description, source, notes, warnings, conflicts }
    }

    fn mark_updated(&mut self) {
        if self.change == Change::Unchanged {
            self.change = Change::Updated;
        }
    }
}

/// Reads a saved page or a payload, whichever this is. A file of another kind is refused by its start.
pub fn read_statement(mut source: impl BufRead, origin: Origin) -> Result<Statement> {
    // Enough to get past a BOM and blank lines, also in UTF-16.
    let head = &source.fill_buf()?.iter().take(4096).copied().collect::<Vec<u8>>();
    let start = Encoding::for_bom(head).map_or(UTF_8, |(found, _)| found).decode(head).0;
    let start = start.trim_start().to_ascii_lowercase();
    if start.contains("multipart/related") || start.starts_with("bplist") {
        bail!(tr!(
            "this is a web archive (.mhtml or .webarchive); save the page as HTML instead",
            "웹 보관 파일(.mhtml, .webarchive)입니다. 페이지를 HTML로 저장하세요"
        ));
    }
    ensure!(
        start.is_empty() || start.starts_with(['[', '{', '<']),
        tr!(
            "this is not a saved page, a Companion payload, an .rs solution or a zip",
            "저장한 문제 페이지, Companion JSON, .rs 풀이, zip 중 어느 것도 아닙니다"
        )
    );
    let mut decoded = Vec::new();
    decode(&*files::read_limited(source, MAX_MEGABYTES)?, &mut decoded)?;
    let text = String::from_utf8(decoded)
        .ok()
        .context(tr!("this is not UTF-8 text", "UTF-8 텍스트가 아닙니다"))?;
    match text.trim_start().chars().next() {
        None => bail!(tr!("it is empty", "빈 파일입니다")),
        Some('[') => bail!("this is not a Competitive Companion payload: it is a list"),
        Some('{') => companion::read(&text, origin),
        Some(_) => page::read(&text),
    }
}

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
    imported.description = match &*statement.title {
        "" => tr!("(no title)", "(제목 없음)"),
        title => text::escape(title),
    };
    add_settings(&mut scaffold, &statement, differing, &mut imported)?;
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

fn add_settings(
    scaffold: &mut Scaffold,
    statement: &Statement,
    differing: Existing,
    imported: &mut Imported,
) -> Result<()> {
    let mut wanted = Vec::<(&str, Value)>::new();
    if !statement.title.is_empty() {
        wanted.push(("title", scaffold::text_value(&statement.title)?));
    }
    let mut memory_limit = statement.memory_limit;
    if let Some(stated) = memory_limit.filter(|_| statement.has_no_extra_memory) {
        let lowered = (stated - manifest::EXTRA_MEGABYTES_ON_BOJ).max(1.0);
        memory_limit = Some(lowered);
        // Other sources give the page's number without its mark.
        if scaffold.get("memory-limit").and_then(manifest::number) == Some(stated) {
            scaffold.set("memory-limit", scaffold::number_value(lowered))?;
        }
        imported.notes.push(tr!(
            "the page gives {stated} MB with no extra memory (추가 메모리 없음), so its limit is stored as {lowered} MB",
            "메모리 제한이 {stated} MB(추가 메모리 없음)여서 {lowered} MB로 낮춰 저장합니다"
        ));
    }
    for (key, limit, default, unit) in [
        ("time-limit", statement.time_limit, Settings::DEFAULT.time_limit, "s"),
        ("memory-limit", memory_limit, Settings::DEFAULT.memory_limit, "MB"),
    ] {
        if let Some(limit) = limit.filter(|&limit| limit > 0.0) {
            wanted.push((key, scaffold::number_value(limit)));
            imported.description += &format!(", {limit} {unit}");
        } else if scaffold.get(key).is_none() {
            let name = key.replace('-', " ");
            imported.notes.push(tr!(
                "it gives no {name}, so the default of {default} {unit} applies",
                "{key} 값이 없어 기본값 {default} {unit}를 씁니다"
            ));
        }
    }
    if statement.special_judge {
        wanted.push(("special-judge", true.into()));
        let id = imported.id;
        let boj = launch::boj();
        let advice = tr!(
            "an output that differs is UNCHECKED, not WA. For floats, set `tolerance` in its manifest \
             (as `new --tolerance` does); for many right answers, use `{boj} new {id} --checker`",
            "정답 파일과 다른 출력은 오답이 아니라 '확인 안 됨'이 됩니다. 실수 출력이면 Cargo.toml에 `tolerance`를 적고, 정답이 여러 개면 `{boj} new {id} --checker` 명령을 쓰세요"
        );
        imported.notes.extend(match &statement.tolerance {
            _ if statement.is_interactive => None,
            Tolerance::Read(tolerance, sentence) => {
                wanted.push(("tolerance", scaffold::number_value(*tolerance)));
                Some(tr!(
                    "a tolerance of {tolerance:e} was read from this sentence: {sentence}",
                    "이 문장에서 허용 오차 {tolerance:e}을(를) 읽었습니다: {sentence}",
                    sentence = text::escape(sentence)
                ))
            }
            Tolerance::Unclear(sentence) => Some(tr!(
                "no tolerance was set, because this sentence is unclear: {sentence}\nSo {advice}",
                "이 문장이 분명하지 않아 허용 오차를 정하지 않았습니다: {sentence}\n그래서 {advice}",
                sentence = text::escape(sentence)
            )),
            Tolerance::NotStated => {
                Some(tr!(
                    "it has a special judge, and we found no tolerance on the page. So {advice}",
                    "스페셜 저지 문제이고 허용 오차를 찾지 못했습니다. 그래서 {advice}"
                ))
            }
        });
    }
    for (key, value) in wanted {
        let new = Item::Value(value.clone());
        let same = |old: &Item| {
            (old.as_str(), old.as_bool(), manifest::number(old))
                == (new.as_str(), new.as_bool(), manifest::number(&new))
        };
        match scaffold.get(key) {
            Some(old) if same(old) => {}
            Some(_) if differing == Existing::Refuse => imported.warnings.push(tr!(
                "its {key} is {value}, but the manifest's own was kept; --force replaces it",
                "{key} 값은 {value}이지만 Cargo.toml의 값을 그대로 두었습니다. 바꾸려면 --force를 쓰세요"
            )),
            _ => scaffold.set(key, value)?,
        }
    }
    Ok(())
}

/// The message for files that an import left alone, because they may be the user's work.
fn kept(files: &str) -> String {
    tr!(
        "kept {files}, which differs; --force replaces it",
        "{files} 파일은 내용이 달라 그대로 두었습니다. 바꾸려면 --force를 쓰세요"
    )
}
