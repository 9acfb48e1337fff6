//! Adds the cause of a failure to the reports of `judge`, `stress` and `submit`.

use std::path::Path;

use anyhow::Result;

use super::context::Context;
use crate::explain::{self, Failure};
use crate::judge::{Judged, Wraps};
use crate::report::progress;
use crate::util::decode::NormalizedFile;
use crate::util::files;
use crate::util::language::tr;

/// The cause of the solver's failure on its smallest failing case, if we find one.
pub fn of_smallest_case(
    context: &Context,
    judged: &Judged,
    wraps: &Wraps,
) -> Result<Option<String>> {
    let failed = Vec::from_iter(judged.cases().filter(|(_, it)| it.verdict.is_failure()));
    let smallest = failed.iter().min_by_key(|(case, _)| files::size(&case.input).unwrap_or(0));
    let Some((case, outcome)) = smallest else { return Ok(None) };
    let input = NormalizedFile::lenient(&case.input)?;
    let failure = Failure {
        wraps,
        input: &input.path,
        answer: case.answer.as_deref(),
        outcome,
        profile: context.options.profile,
    };
    of_failure(context, &failure, (failed.len() > 1).then_some(&case.input))
}

pub fn of_failure(
    context: &Context,
    failure: &Failure,
    case: Option<&Path>,
) -> Result<Option<String>> {
    let status = progress::status_line();
    status.set_message(tr!("looking for the cause", "원인을 찾는 중"));
    let found = explain::explain(&context.builder, failure)?;
    Ok(found.map(|found| explain::report::explanation(&found, &failure.wraps.solver.path, case)))
}
