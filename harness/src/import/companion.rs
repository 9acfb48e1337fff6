//! Reads the JSON that the Competitive Companion browser extension sends, and CPH's `.prob` files,
//! which add a few fields to it.

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::{Medium, Sample, Statement, file_name};
use crate::util::language::tr;
use crate::util::text;
use crate::workspace::id::{self, Id};

/// A tree of JSON takes far more memory than its text. No payload comes near this many values.
const MAX_VALUES: usize = 2_000_000;

/// `medium` is what the file's name suggests.
pub fn read(text: &str, medium: Medium) -> Result<Statement> {
    let lacks = |field: &str| {
        tr!(
            "this is not a Competitive Companion payload: no {field}",
            "Competitive Companion의 JSON이 아닙니다 ({field} 없음)"
        )
    };
    let values = memchr::memchr3_iter(b',', b'[', b'{', text.as_bytes()).count();
    ensure!(
        values <= MAX_VALUES,
        "it has more than {MAX_VALUES} commas and brackets, which is the limit"
    );
    let payload: Value = serde_json::from_str(text)
        .context(tr!("this is not valid JSON", "올바른 JSON이 아닙니다"))?;
    // Only CPH writes this.
    let source = payload["srcPath"].as_str();
    let is_cph = medium == Medium::Cph || source.is_some();
    let url = match payload["url"].as_str() {
        None if is_cph => "",
        url => url.with_context(|| lacks("url"))?,
    };
    // For a file that came from no judge, CPH has its path as the URL, and limits of its own.
    let is_local = is_cph && !url.starts_with("http") && id::boj_path(url).is_none();
    ensure!(
        is_local || id::boj_path(url).is_some(),
        tr!(
            "it is from another judge, not BOJ: {url}",
            "BOJ가 아닌 다른 사이트의 문제입니다: {url}",
            url = text::escape(url)
        )
    );

    // In CPH, people add an input and leave its expected output blank.
    let sample = |test: &Value| {
        let output =
            Some(test["output"].as_str()?).filter(|text| !is_cph || !text.trim().is_empty());
        Some(Sample { input: test["input"].as_str()?.to_owned(), output: output.map(String::from) })
    };
    let samples = payload["tests"].as_array().and_then(|tests| tests.iter().map(sample).collect());
    let mut samples: Vec<Sample> =
        samples.with_context(|| lacks("tests, each with an input and an output"))?;
    samples.retain(|sample| sample.output.is_some() || !sample.input.trim().is_empty());
    let limit = |field: &str| match &payload[field] {
        value if value.is_null() || is_local => Ok(None),
        value => value.as_f64().map(Some).with_context(|| format!("{field} is not a number")),
    };
    let source_name = match source {
        Some(path) if is_local => path.rsplit(['/', '\\']).next(),
        _ => None,
    };
    let title = if is_local { None } else { payload["name"].as_str() };
    Ok(Statement {
        id: Id::from_url(url),
        likely_id: source_name.and_then(|name| file_name::number_in(name).ok()?),
        contest: id::boj_path(url).and_then(|path| path.strip_prefix("contest/")).map(String::from),
        title: title.unwrap_or_default().trim().to_owned(),
        time_limit: limit("timeLimit")?.map(|milliseconds| milliseconds / 1000.0),
        memory_limit: limit("memoryLimit")?,
        is_interactive: payload["interactive"] == true,
        samples,
        medium: Medium::Extension,
        ..Statement::default()
    })
}
