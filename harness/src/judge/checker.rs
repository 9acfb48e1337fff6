//! Runs a checker, and tells its verdict on the output from a failure of its own.

mod vetting;

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::Result;

use super::outcome::Reason;
use super::verdict::Verdict;
use super::{Outcome, refusal};
use crate::build::tool_error::{Cause, ToolError};
use crate::run::limits::{Fault, Limits};
use crate::run::stream::head_and_tail;
use crate::run::{self, Program, Run};
use crate::util::decode::NormalizedFile;
use crate::util::text::{display_path, trim_line_ends};
use crate::util::{files, temporary};
use crate::workspace::cases::Origin;
use crate::workspace::kit;
use crate::workspace::problem::{Problem, Role};

/// In bytes, of the input and the output together.
const LARGE: u64 = 64 << 10;

#[derive(Clone, Copy, PartialEq)]
pub enum Protocol {
    /// `checker input answer output`, and only on cases with an answer.
    Plain,
    /// The same arguments, but it is tried with no answer too, and says if it needs one.
    Kit,
    /// `checker input output answer`. Exit code 3 means that the checker itself failed.
    Testlib,
}

pub struct Checker {
    pub program: Program,
    pub protocol: Protocol,
    limits: Limits,
    /// The input and answer of the two smallest checked cases.
    known_good: Vec<[PathBuf; 2]>,
    /// Set after the first hang: the failure, if the checker hangs on another case's answer too.
    always_hangs: OnceLock<Option<ToolError>>,
    /// Set once it has refused nonsense.
    order: OnceLock<vetting::Order>,
}

impl Checker {
    pub fn new(program: Program, protocol: Protocol, problem: &Problem) -> Self {
        let pairs = problem
            .cases
            .iter()
            .filter(|case| Origin::of(&case.name) != Origin::Program)
            .filter_map(|case| Some([case.input.clone(), case.answer.clone()?]));
        let mut known_good: Vec<_> = pairs.collect();
        known_good.sort_by_cached_key(|[input, _]| files::size(input).unwrap_or(u64::MAX));
        known_good.truncate(2);
        let limits = Limits::tool(&problem.settings);
        Self {
            program,
            protocol,
            limits,
            known_good,
            always_hangs: OnceLock::new(),
            order: OnceLock::new(),
        }
    }

    pub fn check(&self, input: &Path, answer: Option<&Path>, output: &Path) -> Result<Outcome> {
        if answer.is_none() && self.protocol != Protocol::Kit {
            return Ok(Outcome::new(Verdict::Unchecked, Reason::NoAnswer));
        }
        if let Some(Some(failure)) = self.always_hangs.get() {
            return timed_out(failure, input, output);
        }
        let run = self.run(input, answer, output)?;
        if self.has_said(&run, kit::NEEDS_ANSWER) {
            return Ok(Outcome::new(Verdict::Unchecked, Reason::NoAnswer));
        }
        let Some(fault) = run.fault else {
            answer.map_or(Ok(()), |answer| self.vet_acceptance(input, answer, output))?;
            return self.decided(Verdict::Accepted, run);
        };
        let failure = self.failure(&run, fault);
        if fault.is_timeout() {
            self.always_hangs.get_or_init(|| self.hangs_elsewhere(input, &failure));
            return timed_out(&failure, input, output);
        }
        let is_plain_refusal = refusal::by_checker(fault) || fault == Fault::Panic;
        match (answer, self.is_failure(&run, fault)) {
            (None, false) if is_plain_refusal => self.decided(Verdict::Wrong, run),
            (None, _) => Err(failure.into()),
            (Some(answer), true) => self.refuses_answer(input, answer, &run),
            // Any crash refuses the output, if the checker works on a right one.
            (Some(answer), false) => match self.run(input, Some(answer), answer)? {
                Run { fault: None, .. } => self.decided(Verdict::Wrong, run),
                on_the_answer => self.refuses_answer(input, answer, &on_the_answer),
            },
        }
    }

    fn decided(&self, verdict: Verdict, run: Run) -> Result<Outcome> {
        // testlib explains even an accepted output, which would bury the report.
        let is_quiet = verdict == Verdict::Accepted && self.protocol == Protocol::Testlib;
        let printed = head_and_tail(&File::open(&run.stdout)?)?;
        let said = printed.into_iter().chain(run.stderr).collect::<Vec<_>>().join("\n");
        let said = Some(said).filter(|said| !said.is_empty() && !is_quiet);
        Ok(Outcome::new(verdict, Reason::Decided { by: Role::Checker, said }))
    }

    /// Whether this end says nothing about the output.
    fn is_failure(&self, run: &Run, fault: Fault) -> bool {
        let is_testlibs = self.protocol == Protocol::Testlib && refusal::is_testlib_failure(fault);
        is_testlibs || self.has_said(run, kit::BROKEN)
    }

    fn failure(&self, run: &Run, fault: Fault) -> ToolError {
        let cause = Cause::Failed(fault, run.stderr.clone());
        ToolError::new(Role::Checker, &self.program.source, cause)
    }

    fn has_said(&self, run: &Run, mark: &str) -> bool {
        self.protocol == Protocol::Kit
            && run.stderr.as_ref().is_some_and(|text| text.contains(mark))
    }

    /// A checker that hangs on every case is not waited for again and again.
    fn hangs_elsewhere(&self, input: &Path, failure: &ToolError) -> Option<ToolError> {
        let is_other =
            |[other, _]: &&[PathBuf; 2]| !files::identical(other, input).unwrap_or(false);
        let [input, answer] = self.known_good.iter().find(is_other).or(self.known_good.first())?;
        let fault = self.run(input, Some(answer), answer).ok()?.fault?;
        fault.is_timeout().then(|| failure.clone())
    }

    /// The checker gets copies, so that it cannot harm the user's files or another case.
    fn run(&self, input: &Path, answer: Option<&Path>, output: &Path) -> Result<Run> {
        let copy = |path: &Path| NormalizedFile::copy_of(files::stream(path)?, &display_path(path));
        // Decoding would repair an output that has a BOM or a no-break space.
        let printed = files::read(output)?;
        let mut output =
            if printed.is_ascii() { copy(output)? } else { NormalizedFile::of_text(&printed)? };
        let mut answer = answer.map(copy).transpose()?;
        let input = copy(input)?;
        // testcase.ac trims both outputs, and many of its checkers refuse one that is not trimmed.
        if self.protocol == Protocol::Testlib {
            for file in answer.iter_mut().chain([&mut output]) {
                *file = NormalizedFile::of_text(&trim_line_ends(&files::read(&file.path)?))?;
            }
        }
        let missing = temporary::root().join("no-answer");
        let run_on = |input: &Path| {
            let mut args = [input, answer.as_ref().map_or(&missing, |it| &it.path), &output.path];
            if self.protocol == Protocol::Testlib {
                args.swap(1, 2);
            }
            run::run(&self.program, &args.map(Path::as_os_str), None, self.limits)
        };
        let run = run_on(&input.path)?;
        // Some of them read the input strictly. A blank at a line's end can be data, so it stays at first.
        if self.protocol == Protocol::Testlib
            && run.fault.is_some_and(|fault| !fault.is_limit())
            && let Some(tidy) = NormalizedFile::tidied(&input.path)?
        {
            return run_on(&tidy.path);
        }
        Ok(run)
    }
}

/// On a large input, a checker may be slow without being broken.
fn timed_out(failure: &ToolError, input: &Path, output: &Path) -> Result<Outcome> {
    if files::size(input)? + files::size(output)? <= LARGE {
        return Err(failure.clone().into());
    }
    Ok(Outcome::new(Verdict::Error, Reason::SlowChecker(failure.to_string())))
}
