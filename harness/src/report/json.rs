//! The `--json` document. Fields may be added, but never removed.

use std::time::Duration;

use serde_json::{Value, json};

use super::reason;
use super::summary::Summary;
use crate::judge::Judged;
use crate::workspace::id::Id;

const START: &str = r#"{"version":1,"results":["#;

/// The next line of the document, given the results that came before.
pub fn result(judged: &Judged, before: &Summary) -> String {
    let milliseconds = |time: Duration| time.as_micros() as f64 / 1000.0;
    let cases = judged.cases().map(|(case, outcome)| {
        json!({
            "name": case.name,
            "verdict": outcome.verdict().code(),
            "cpu_ms": outcome.usage.cpu.map(milliseconds),
            "wall_ms": milliseconds(outcome.usage.wall),
            "memory_kib": outcome.usage.memory.map(|bytes| bytes / 1024),
            "message": reason::reason(&outcome.reason, outcome.verdict()),
            "stderr": outcome.stderr,
        })
    });
    let result = json!({
        "id": judged.entry.problem.id.0,
        "solver": judged.entry.solver.name,
        "verdict": judged.verdict().code(),
        "message": match &judged.build_error {
            Some(error) => error.to_string(),
            None if judged.lacks_checked_case() => "the problem has no checked case".to_owned(),
            None => String::new(),
        },
        "cases": cases.collect::<Value>(),
    });
    format!("{}{result}", if before.counts.solvers == 0 { START } else { "," })
}

/// The last line of the document.
pub fn end(summary: &Summary) -> String {
    let start = if summary.counts.solvers == 0 { START } else { "" };
    let numbers = |ids: &[Id]| ids.iter().map(|id| id.0).collect::<Value>();
    let drafts = numbers(&summary.drafts);
    let not_started = numbers(&summary.not_started);
    let errors = json!(summary.errors);
    format!(r#"{start}],"drafts":{drafts},"not_started":{not_started},"errors":{errors}}}"#)
}
