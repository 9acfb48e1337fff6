//! Finds the line behind a failure, by running that case again in a build with checks.
//!
//! The verdict never comes from here. If the second run shows nothing, there is no explanation.

mod frames;
pub mod report;

use std::path::Path;
use std::time::Duration;

use anyhow::Result;

use crate::build::{Builder, Profile};
use crate::judge::Judge;
use crate::judge::outcome::{Outcome, Reason};
use crate::run::limits::{Fault, Limits};
use crate::run::sys::interrupt;
use crate::run::{Program, Run};
use crate::util::decode::NormalizedFile;
use crate::util::files;
use crate::workspace::manifest::Settings;
use crate::workspace::problem::{Problem, Source};
use frames::{Panic, Sample};

/// It is added after the last line of a private copy of the solver.
const SAMPLER: &str = include_str!("sampler.rs");
const CAN_SAMPLE: bool = cfg!(any(target_os = "linux", target_os = "macos"));
const MOST_LINES: usize = 5;

/// A solver's failure on one input.
pub struct Failure<'a> {
    pub problem: &'a Problem,
    /// With the limits under which it failed.
    pub settings: &'a Settings,
    pub solver: &'a Source,
    pub input: &'a Path,
    pub outcome: &'a Outcome,
    /// The build that failed.
    pub profile: Profile,
}

pub struct Explanation {
    pub cause: Cause,
    /// The number and text of the line to blame, and then of its callers.
    pub lines: Vec<(usize, String)>,
}

pub enum Cause {
    /// With the message of the check, such as `attempt to add with overflow`.
    Overflow(String),
    Panic,
    Slow,
    UnbufferedPrinting,
}

/// Fails only if we are interrupted.
pub fn explain(builder: &Builder, failure: &Failure) -> Result<Option<Explanation>> {
    let explanation = run_again(builder, failure);
    interrupt::check()?;
    Ok(explanation.unwrap_or_default())
}

fn run_again(builder: &Builder, failure: &Failure) -> Result<Option<Explanation>> {
    let fault = match failure.outcome.reason {
        // It would only sleep again, and for longer.
        Reason::Fault(Fault::Idle { .. }) => return Ok(None),
        Reason::Fault(fault) => Some(fault),
        _ => None,
    };
    let code = String::from_utf8(files::read(&failure.solver.path)?)?;
    let time_limit = match fault {
        Some(Fault::Time { limit, .. }) if CAN_SAMPLE => Some(limit),
        _ => None,
    };
    let Some(program) = build(builder, failure, &code, time_limit)? else { return Ok(None) };
    let run = run(builder, failure, &program)?;
    let stderr = run.whole_stderr()?;
    let source = Vec::from_iter(code.trim_start_matches('\u{feff}').lines());

    let (cause, numbers) = match Panic::first_in(&stderr, source.len()) {
        Some(_) if run.fault != Some(Fault::Panic) => return Ok(None),
        Some(panic) if panic.is_overflow() => (Cause::Overflow(panic.message), panic.lines),
        Some(panic) if fault == Some(Fault::Panic) => (Cause::Panic, panic.lines),
        Some(_) => return Ok(None),
        None => match Sample::commonest_in(&stderr, source.len()) {
            // In a dialogue, each query must be flushed.
            Some(sample) if sample.is_printing && !failure.settings.interactive => {
                (Cause::UnbufferedPrinting, vec![sample.line])
            }
            Some(sample) => (Cause::Slow, vec![sample.line]),
            None => return Ok(None),
        },
    };
    let with_text = |number: usize| (number, source[number - 1].trim().to_owned());
    let lines = Vec::from_iter(numbers.into_iter().take(MOST_LINES).map(with_text));
    Ok((!lines.is_empty()).then_some(Explanation { cause, lines }))
}

/// With a time limit that the solver exceeded, the build also takes samples until past that time.
fn build(
    builder: &Builder,
    failure: &Failure,
    code: &str,
    time_limit: Option<Duration>,
) -> Result<Option<Program>> {
    let mut source = failure.solver.clone();
    let mut code = code.to_owned();
    if time_limit.is_some() {
        source.name += ".sampled";
        code += "\n";
        code += &sampler_for(&source.edition);
    }
    let profile = if failure.profile == Profile::Debug { Profile::Debug } else { Profile::Checked };
    let Ok(ready) = builder.build_code(&source, code.as_bytes(), profile)? else { return Ok(None) };
    let mut program = ready.program;
    program.variables.push(("RUST_BACKTRACE".into(), Some("1".into())));
    let pause = time_limit.map(|limit| (limit / 8).as_micros().to_string().into());
    program.variables.push(("BOJ_SAMPLE_MICROSECONDS".into(), pause));
    Ok(Some(program))
}

/// Edition 2024 demands two `unsafe`s that older compilers refuse.
fn sampler_for(edition: &str) -> String {
    if edition != "2024" {
        return SAMPLER.to_owned();
    }
    SAMPLER
        .replace("extern \"C\" {", "unsafe extern \"C\" {")
        .replace("link_section = \".init_array\"", "unsafe(link_section = \".init_array\")")
        .replace(
            "link_section = \"__DATA,__mod_init_func\"",
            "unsafe(link_section = \"__DATA,__mod_init_func\")",
        )
}

fn run(builder: &Builder, failure: &Failure, program: &Program) -> Result<Run> {
    let mut limits = Limits::checked(failure.settings);
    // Looking up line numbers takes time too.
    limits = limits.with_time(limits.cpu + Duration::from_secs(3));
    let judge = Judge { checker: None, ..Judge::new(builder, failure.problem)? };
    let input = NormalizedFile::lenient(failure.input)?;
    Ok(judge.attempt(program, &input.path, None, limits)?.1)
}
