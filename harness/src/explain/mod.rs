//! Finds the cause of a failure, by running that case again.
//!
//! The verdict never comes from here. Silence is better than a false cause.

mod endless;
mod frames;
mod report;
mod rerun;

use std::fs::File;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::Result;

use crate::build::Profile;
use crate::judge::{Judged, Outcome, Overflows, Panic, Reason, Verdict};
use crate::report::progress;
use crate::run::limits::{Fault, Limits};
use crate::run::stream::head_and_tail;
use crate::run::sys::interrupt;
use crate::util::decode::NormalizedFile;
use crate::util::files;
use crate::util::language::tr;
use crate::util::pool;
use crate::workspace::manifest::Settings;
use frames::{Recursion, StackSample};
use rerun::{Addition, Rerun};

const MOST_LINES: usize = 5;

/// A solver's failure on one input.
pub struct Failure<'a> {
    pub overflows: &'a Overflows<'a>,
    /// Exactly what the solver read.
    pub input: &'a Path,
    pub answer: Option<&'a Path>,
    pub outcome: &'a Outcome,
    /// The build that failed.
    pub profile: Profile,
}

impl Failure<'_> {
    fn settings(&self) -> &Settings {
        &self.overflows.comparer().problem.settings
    }
}

struct Explanation {
    pub cause: Cause,
    /// The number and text of the line to blame, and then of its callers.
    pub lines: Vec<(usize, String)>,
}

enum Cause {
    /// With the message of the check, such as `attempt to add with overflow`.
    Overflow(String),
    /// The same, but something else may be the cause.
    PossibleOverflow(String),
    Panic,
    Slow,
    UnbufferedPrinting,
    /// The solver prints far too much. The text shows how its output begins and ends.
    EndlessOutput(String),
    /// The output differs from one run to the next.
    Unsteady,
    StackOverflow {
        function: Option<String>,
        has_default_thread_stack: bool,
    },
}

/// A cause, and the numbers of its lines.
type Finding = Option<(Cause, Vec<usize>)>;

/// The cause of the solver's failure on its smallest failing case, if we find one.
pub fn smallest_failed_case(
    judged: &Judged,
    overflows: &Overflows,
    profile: Profile,
) -> Result<Option<String>> {
    let failed = Vec::from_iter(judged.cases().filter(|(_, it)| it.verdict().is_failure()));
    let smallest = failed.iter().min_by_key(|(case, _)| files::size(&case.input).unwrap_or(0));
    let Some((case, outcome)) = smallest else { return Ok(None) };
    let input = NormalizedFile::lenient(&case.input)?;
    let smallest =
        Failure { overflows, input: &input.path, answer: case.answer.as_deref(), outcome, profile };
    let named_case = if failed.len() > 1 { Some(&*case.input) } else { None };
    failure(&smallest, named_case)
}

/// The lines that name the cause. `case` is named in them, if the report has shown several.
/// This fails only if we are interrupted.
pub fn failure(failure: &Failure, case: Option<&Path>) -> Result<Option<String>> {
    let status = progress::status_line();
    status.set_message(tr!("looking for the cause", "원인을 찾는 중"));
    let searches = [find_cause, overflow_behind_it];
    let found =
        pool::map(&searches, pool::cores(), |search| explain(failure, *search).ok().flatten());
    interrupt::check()?;
    let mut texts = Vec::new();
    for explanation in found.into_iter().flatten() {
        texts.push(report::explanation(&explanation, &failure.overflows.solver.path, case));
    }
    Ok((!texts.is_empty()).then(|| texts.join("\n")))
}

fn explain(
    failure: &Failure,
    search: fn(&Rerun) -> Result<Finding>,
) -> Result<Option<Explanation>> {
    let rerun = Rerun::new(failure)?;
    let Some((cause, numbers)) = search(&rerun)? else { return Ok(None) };
    let numbers = numbers.into_iter().take(MOST_LINES);
    let lines = numbers.filter_map(|number| Some((number, rerun.line(number)?)));
    Ok(Some(Explanation { cause, lines: lines.collect() }))
}

/// Each kind of failure has its own possible causes, the surest first.
fn find_cause(rerun: &Rerun) -> Result<Finding> {
    let outcome = rerun.failure.outcome;
    let searches: &[fn(&Rerun) -> Result<Finding>] = match outcome.reason {
        Reason::Fault(Fault::Panic) => &[panic],
        Reason::Fault(Fault::Time { stack: Some(_), .. }) => &[recursion, slowness],
        Reason::Fault(Fault::Time { .. } | Fault::Output { .. }) => &[slowness],
        Reason::Fault(Fault::Memory { .. } | Fault::Exit(_)) => &[recursion, overflow],
        Reason::Fault(Fault::Allocation) => &[overflow],
        Reason::Fault(Fault::StackOverflow) => &[recursion],
        _ if outcome.verdict() == Verdict::Wrong => &[panic, chance, overflow],
        _ => &[],
    };
    searches.iter().find_map(|search| search(rerun).transpose()).transpose()
}

/// A panic in a thread can also be behind a wrong answer, if `main` drops the thread's result.
fn panic(rerun: &Rerun) -> Result<Finding> {
    let Failure { outcome, profile, .. } = *rerun.failure;
    if !outcome.stderr.as_ref().is_some_and(|said| said.contains("panicked at")) {
        return Ok(None);
    }
    let is_checked = outcome.is_overflow() && profile != Profile::Debug;
    let run =
        rerun.run(if is_checked { Profile::Checked } else { rerun.profile() }, Addition::None)?;
    let found = Panic::first_in(&run.whole_stderr()?, rerun.line_count());
    Ok(found.filter(|panic| !panic.lines.is_empty()).map(|panic| match panic.is_overflow() {
        true => (Cause::Overflow(panic.message), panic.lines),
        false => (Cause::Panic, panic.lines),
    }))
}

fn overflow(rerun: &Rerun) -> Result<Finding> {
    let Failure { overflows, input, .. } = *rerun.failure;
    let Some(Panic { message, lines }) =
        overflows.first(input, Limits::checked(rerun.failure.settings()))?
    else {
        return Ok(None);
    };
    if lines.is_empty() {
        return Ok(None);
    }
    // A right output can be luck, so a line that also wraps on an accepted input is still named.
    let is_sure = overflows.harmful(input)?.is_some();
    Ok(Some((
        if is_sure { Cause::Overflow(message) } else { Cause::PossibleOverflow(message) },
        lines,
    )))
}

/// A number that wraps can also make a loop endless, or an index wrong.
fn overflow_behind_it(rerun: &Rerun) -> Result<Finding> {
    let Failure { overflows, input, outcome, .. } = *rerun.failure;
    let may_follow_from_one = matches!(
        outcome.reason,
        Reason::Fault(
            Fault::Panic | Fault::Time { .. } | Fault::StackOverflow | Fault::Output { .. }
        )
    );
    if !may_follow_from_one || outcome.is_overflow() {
        return Ok(None);
    }
    // An endless loop must not make the user wait for the whole limit again.
    let settings = rerun.failure.settings();
    let limits =
        Limits::checked(settings).with_time((settings.time() / 2).max(Duration::from_millis(500)));
    let found = overflows.first(input, limits)?.filter(|panic| !panic.lines.is_empty());
    Ok(found.map(|panic| (Cause::PossibleOverflow(panic.message), panic.lines)))
}

fn chance(rerun: &Rerun) -> Result<Finding> {
    let Failure { overflows, answer, profile, .. } = *rerun.failure;
    let settings = rerun.failure.settings();
    if settings.interactive {
        return Ok(None);
    }
    let solver = rerun.builder.build_tool(overflows.solver, profile)?;
    let start = Instant::now();
    let input = rerun.failure.input;
    let limits = Limits::checked(settings);
    let mut first = None;
    for _ in (0..12).take_while(|&runs| runs < 2 || start.elapsed() < Duration::from_millis(300)) {
        let (outcome, run) = overflows.comparer().attempt(&solver, input, answer, limits)?;
        let digest = files::digest(&run.stdout)?;
        let was_compared = matches!(rerun.failure.outcome.reason, Reason::Differs { .. });
        let passes_now = was_compared && outcome.verdict() == Verdict::Accepted;
        if run.fault.is_none() && (passes_now || *first.get_or_insert(digest) != digest) {
            return Ok(Some((Cause::Unsteady, Vec::new())));
        }
    }
    Ok(None)
}

fn slowness(rerun: &Rerun) -> Result<Finding> {
    let Failure { answer, outcome, .. } = *rerun.failure;
    let settings = rerun.failure.settings();
    let run = rerun.run(rerun.profile(), Addition::Sampler)?;
    if !settings.interactive && endless::is_endless(rerun.failure.input, answer, &run.stdout)? {
        let shown = head_and_tail(&File::open(&run.stdout)?)?.unwrap_or_default();
        return Ok(Some((Cause::EndlessOutput(shown), Vec::new())));
    }
    if outcome.verdict() != Verdict::Time {
        return Ok(None);
    }
    Ok(match StackSample::commonest_in(&run.whole_stderr()?, rerun.line_count()) {
        // In a dialogue, each query must be flushed.
        Some(sample) if sample.is_printing && !settings.interactive => {
            Some((Cause::UnbufferedPrinting, vec![sample.line]))
        }
        Some(sample) => Some((Cause::Slow, vec![sample.line])),
        None => None,
    })
}

fn recursion(rerun: &Rerun) -> Result<Finding> {
    let outcome = rerun.failure.outcome;
    let said = outcome.stderr.as_deref().unwrap_or_default();
    let is_sure = said.contains("has overflowed its stack");
    let mut is_in_thread = is_sure && !said.contains("thread 'main'");
    let mut found = None;
    if cfg!(target_os = "linux") {
        let stderr = rerun.run(rerun.profile(), Addition::Recursion)?.whole_stderr()?;
        if let Some((_, backtrace)) = stderr.split_once("boj overflow") {
            found = Recursion::in_backtrace(backtrace, rerun.line_count());
            is_in_thread = backtrace.starts_with(" in a thread") && (is_sure || found.is_some());
        }
    }
    let has_default_thread_stack = is_in_thread && !rerun.code.contains("stack_size");
    let (function, lines) = found.map(|it| (it.function, vec![it.line])).unwrap_or_default();
    let has_news = has_default_thread_stack || !lines.is_empty();
    Ok(if has_news {
        Some((Cause::StackOverflow { function, has_default_thread_stack }, lines))
    } else {
        None
    })
}
