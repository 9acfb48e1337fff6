//! Puts a statement's title, limits and marks in the problem's manifest.

use anyhow::Result;
use toml_edit::{Item, Value};

use super::tolerance::Tolerance;
use super::{Imported, Statement};
use crate::util::files::Existing;
use crate::util::language::tr;
use crate::util::{launch, text};
use crate::workspace::id::Id;
use crate::workspace::manifest::{self, Settings};
use crate::workspace::scaffold::{self, Scaffold};

pub fn add(
    scaffold: &mut Scaffold,
    statement: &Statement,
    differing: Existing,
    imported: &mut Imported,
) -> Result<()> {
    let mut wanted = Vec::<(&str, Value)>::new();
    if !statement.title.is_empty() {
        wanted.push(("title", scaffold::text_value(&statement.title)?));
    }
    let memory_limit = memory_limit(scaffold, statement, imported)?;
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
        if !statement.is_interactive {
            if let Tolerance::Read(tolerance, _) = statement.tolerance {
                wanted.push(("tolerance", scaffold::number_value(tolerance)));
            }
            imported.notes.push(note_on_tolerance(&statement.tolerance, imported.id));
        }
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

/// BOJ gives Rust some memory on top of the stated limit, unless the page says that it does not.
fn memory_limit(
    scaffold: &mut Scaffold,
    statement: &Statement,
    imported: &mut Imported,
) -> Result<Option<f64>> {
    let stated = match statement.memory_limit {
        Some(stated) if statement.has_no_extra_memory => stated,
        limit => return Ok(limit),
    };
    let lowered = (stated - manifest::EXTRA_MEGABYTES_ON_BOJ).max(1.0);
    // Other sources give the page's number without its mark.
    if scaffold.get("memory-limit").and_then(manifest::number) == Some(stated) {
        scaffold.set("memory-limit", scaffold::number_value(lowered))?;
    }
    imported.notes.push(tr!(
        "the page gives {stated} MB with no extra memory (추가 메모리 없음), so its limit is stored as {lowered} MB",
        "메모리 제한이 {stated} MB(추가 메모리 없음)여서 {lowered} MB로 낮춰 저장합니다"
    ));
    Ok(Some(lowered))
}

/// For a problem with a special judge.
fn note_on_tolerance(tolerance: &Tolerance, id: Id) -> String {
    let boj = launch::boj();
    let advice = tr!(
        "an output that differs is UNCHECKED, not WA. For floats, set `tolerance` in its manifest \
     (as `new --tolerance` does); for many right answers, use `{boj} new {id} --checker`",
        "정답 파일과 다른 출력은 오답이 아니라 '확인 안 됨'이 됩니다. 실수 출력이면 Cargo.toml에 `tolerance`를 적고, 정답이 여러 개면 `{boj} new {id} --checker` 명령을 쓰세요"
    );
    match tolerance {
        Tolerance::Read(tolerance, sentence) => tr!(
            "a tolerance of {tolerance:e} was read from this sentence: {sentence}",
            "이 문장에서 허용 오차 {tolerance:e}을(를) 읽었습니다: {sentence}",
            sentence = text::escape(sentence)
        ),
        Tolerance::Unclear(sentence) => tr!(
            "no tolerance was set, because this sentence is unclear: {sentence}\nSo {advice}",
            "이 문장이 분명하지 않아 허용 오차를 정하지 않았습니다: {sentence}\n그래서 {advice}",
            sentence = text::escape(sentence)
        ),
        Tolerance::NotStated => tr!(
            "it has a special judge, and we found no tolerance on the page. So {advice}",
            "스페셜 저지 문제이고 허용 오차를 찾지 못했습니다. 그래서 {advice}"
        ),
    }
}
