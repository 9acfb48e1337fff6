//! The `--json` document. Fields may be added, but never removed.

use std::time::Duration;

use serde_json::{Value, json};

use super::summary::Summary;
use crate::batch::Judged;

const START: &str = r#"{"version":1,"results":["#;

/// The next line of the document, given the results that came before. It is printed piece by
/// piece, so as not to be held on the heap.
pub fn result(judged: &Judged, before: &Summary) -> String {
    let milliseconds = |time: Duration| time.as_micros() as f64 / 1000.0;
    let cases = judged.cases().map(|(case, outcome)| {
        json!({
            "name": case.name,
            "verdict": outcome.verdict.code(),
            "cpu_ms": outcome.usage.cpu.map(milliseconds),
            "wall_ms": milliseconds(outcome.usage.wall),
            "memory_kib": outcome.usage.memory.map(|bytes| bytes / 1024),
            "message": outcome.note,
            "stderr": outcome.complaint,
        })
    });
    let result = json!({
        "id": judged.entry.problem.id.0,
        "solver": judged.entry.solver.name,
        "verdict": judged.verdict().code(),
        "message": match &judged.setback {
            Some((_, message)) => message,
            None if judged.lacks_checked_case() => "the problem has no checked case",
            None => "",
        },
        "cases": cases.collect::<Value>(),
    });
    format!("{}{result}", if before.solvers == 0 { START } else { "," })
}

/// The last line of the document.
pub fn end(summary: &Summary) -> String {
    let start = if summary.solvers == 0 { START } else { "" };
    let drafts: Value = summary.drafts.iter().map(|id| id.0).collect();
    format!(r#"{start}],"drafts":{drafts},"errors":{}}}"#, json!(summary.errors))
}
