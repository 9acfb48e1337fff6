//! Reads the JSON that the Competitive Companion browser extension sends.

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::{Origin, Sample, Statement, UNJUDGEABLE};
use crate::util::text;
use crate::workspace::id::{self, Id};

pub fn read(text: &str) -> Result<Statement> {
    let payload: Value = serde_json::from_str(text).context("this is not valid JSON")?;
    let lacks = |field: &str| format!("this is not a Competitive Companion payload: no {field}");
    let url = payload["url"].as_str().with_context(|| lacks("url"))?;
    ensure!(
        id::boj_path(url).is_some(),
        "it is from another judge, not BOJ: {}",
        text::escape(url)
    );

    let sample = |test: &Value| {
        Some(Sample {
            input: test["input"].as_str()?.into(),
            output: Some(test["output"].as_str()?.into()),
        })
    };
    let samples = payload["tests"].as_array().and_then(|tests| tests.iter().map(sample).collect());
    let limit = |field: &str| match &payload[field] {
        Value::Null => Ok(None),
        value => value.as_f64().map(Some).with_context(|| format!("{field} is not a number")),
    };
    let interactive = payload["interactive"] == true;
    Ok(Statement {
        id: Id::from_url(url),
        title: payload["name"].as_str().unwrap_or_default().trim().to_owned(),
        time_limit: limit("timeLimit")?.map(|milliseconds| milliseconds / 1000.0),
        memory_limit: limit("memoryLimit")?,
        special_judge: false,
        samples: samples.with_context(|| lacks("tests, each with an input and an output"))?,
        origin: Origin::Extension,
        warnings: Vec::from_iter(interactive.then(|| format!("it is interactive, {UNJUDGEABLE}"))),
    })
}
