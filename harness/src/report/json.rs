//! The `--json` document. Fields may be added, but never removed.

use std::time::Duration;

use serde_json::{Value, json};

use super::summary::Summary;
use crate::batch::Judged;

/// One element of `results`, as text: a tree for every case would swell the heap, and with it the
/// memory that the solvers still to run seem to use.
pub fn result(judged: &Judged) -> String {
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
        "message": judged.setback.as_ref().map_or("", |(_, message)| message),
        "cases": cases.collect::<Value>(),
    });
    result.to_string()
}

pub fn document(results: &[String], summary: &Summary) -> String {
    let drafts: Value = summary.drafts.iter().map(|id| id.0).collect();
    let (results, errors) = (results.join(","), json!(summary.errors));
    format!(r#"{{"version":1,"results":[{results}],"drafts":{drafts},"errors":{errors}}}"#)
}
