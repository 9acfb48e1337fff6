//! Reads the JSON that the Competitive Companion browser extension sends, and CPH's `.prob` files,
//! which add a few fields to it.

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use super::{Origin, Sample, Statement, file_name};
use crate::util::text;
use crate::workspace::id::{self, Id};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Payload {
    url: Option<String>,
    name: Option<String>,
    /// In milliseconds.
    time_limit: Option<f64>,
    memory_limit: Option<f64>,
    interactive: Option<bool>,
    tests: Option<Vec<Test>>,
    /// Only CPH writes this.
    src_path: Option<String>,
}

#[derive(Deserialize)]
struct Test {
    input: String,
    output: String,
}

/// `is_cph` says that the file's name ends in `.prob`.
pub fn read(text: &str, is_cph: bool) -> Result<Statement> {
    let payload: Payload = serde_json::from_str(text).map_err(|error| {
        let what = if error.is_data() { "a Competitive Companion payload" } else { "valid JSON" };
        anyhow::Error::from(error).context(format!("this is not {what}"))
    })?;
    let lacks = |field: &str| format!("this is not a Competitive Companion payload: no {field}");
    let is_cph = is_cph || payload.src_path.is_some();
    let url = payload.url.or(is_cph.then(String::new)).with_context(|| lacks("url"))?;
    // For a file that came from no judge, CPH has its path as the URL, and limits of its own.
    let is_local = is_cph && !url.starts_with("http") && id::boj_path(&url).is_none();
    ensure!(
        is_local || id::boj_path(&url).is_some(),
        "it is from another judge, not BOJ: {}",
        text::escape(&url)
    );

    // In CPH, people add an input and leave its expected output blank.
    let given = |text: String| Some(text).filter(|text| !is_cph || !text.trim().is_empty());
    let tests = payload.tests.with_context(|| lacks("tests"))?.into_iter();
    let samples = tests.map(|test| Sample { input: test.input, output: given(test.output) });
    let source_name = payload.src_path.as_ref().and_then(|path| path.rsplit(['/', '\\']).next());
    Ok(Statement {
        id: Id::from_url(&url),
        likely_id: source_name
            .filter(|_| is_local)
            .and_then(|name| file_name::number_in(name).ok()?),
        contest: id::boj_path(&url)
            .and_then(|path| path.strip_prefix("contest/"))
            .map(String::from),
        title: payload.name.filter(|_| !is_local).unwrap_or_default().trim().to_owned(),
        time_limit: payload
            .time_limit
            .filter(|_| !is_local)
            .map(|milliseconds| milliseconds / 1000.0),
        memory_limit: payload.memory_limit.filter(|_| !is_local),
        is_interactive: payload.interactive == Some(true),
        samples: samples
            .filter(|sample| sample.output.is_some() || !sample.input.trim().is_empty())
            .collect(),
        origin: Origin::Extension,
        ..Statement::default()
    })
}
