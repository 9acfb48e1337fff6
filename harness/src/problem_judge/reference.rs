//! A program that gives answers: a solution that BOJ accepted, or the user's brute force.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use anstream::adapter::strip_str;
use anyhow::Result;

use super::tool::{Owner, Tool};
use crate::build::lazy::Lazy;
use crate::build::tool_error::ToolError;
use crate::judge::Comparer;
use crate::report::{evidence, reason};
use crate::run::limits::Limits;
use crate::run::{self, Run};
use crate::toolchains::is_native;
use crate::util::decode::NormalizedFile;
use crate::util::files;
use crate::util::language::tr;
use crate::util::text::display_path;

/// Once a reference has used this much CPU time on the samples, no larger one is tried.
const TIME_FOR_SAMPLES: Duration = Duration::from_secs(2);

pub struct Reference<'a> {
    pub tool: Tool<'a>,
    failed_sample: Lazy<Option<FailedSample>>,
    /// Until it has, its failure on an input says nothing about that input.
    has_answered: AtomicBool,
}

/// The files of an input and of its official answer.
pub struct Sample {
    pub input: PathBuf,
    pub answer: PathBuf,
}

pub struct FailedSample {
    pub input: PathBuf,
    /// The report for the user.
    pub text: String,
}

pub enum Answer {
    Given(Run),
    /// It cannot be built. Or it is a brute force that printed nothing, which is how that gives up.
    None,
    /// It exceeded a limit, or else it crashed.
    Failed(ToolError),
}

impl<'a> Reference<'a> {
    pub(super) fn new(tool: Tool<'a>) -> Self {
        Self { tool, failed_sample: Lazy::new(), has_answered: false.into() }
    }

    pub fn is_brute_force(&self) -> bool {
        self.tool.owner == Owner::User
    }

    /// Whether BOJ accepted it, in a language that gets no extra time there.
    pub fn shows_the_time_limit(&self) -> bool {
        !self.is_brute_force() && is_native(&self.tool.path)
    }

    pub fn has_answered(&self) -> bool {
        self.has_answered.load(Relaxed)
    }

    /// Is told that a stored answer is this reference's.
    pub fn note_answer(&self) {
        self.has_answered.store(true, Relaxed);
    }

    /// testcase.ac gives a Python program three times the time limit, and 2 s more.
    pub fn limits(&self) -> Limits {
        let limits = self.tool.session.limits;
        if is_native(&self.tool.path) {
            return limits;
        }
        let longer = 3 * self.tool.session.problem.settings.time() + Duration::from_secs(2);
        limits.with_time(limits.cpu.max(longer))
    }

    pub fn ask(&self, input: &Path, limits: Limits) -> Result<Answer> {
        let Some(program) = self.tool.program()? else { return Ok(Answer::None) };
        let run = run::run(program, &[], Some(input), limits)?;
        if let Some(error) = ToolError::of_run(&run, self.tool.role(), program) {
            return Ok(Answer::Failed(error));
        }
        if self.is_brute_force() && files::is_blank(&run.stdout)? {
            return Ok(Answer::None);
        }
        self.note_answer();
        Ok(Answer::Given(run))
    }

    /// The smallest sample that it gets wrong. The user's other cases cannot speak against it.
    pub(super) fn failed_sample(
        &self,
        comparer: &Comparer,
        samples: &[Sample],
    ) -> Result<Option<&FailedSample>> {
        let find = || {
            let mut time_used = Duration::ZERO;
            for sample in samples {
                let (shown, time) = run::timed(|| self.failure_on(comparer, sample));
                if let Some(shown) = shown? {
                    return Ok(Some(self.describe(sample, &shown)));
                }
                time_used += time;
                if time_used > TIME_FOR_SAMPLES {
                    break;
                }
            }
            Ok(None)
        };
        Ok(self.failed_sample.get(find)?.as_ref())
    }

    /// Shows how it fails this sample, if it does.
    fn failure_on(&self, comparer: &Comparer, sample: &Sample) -> Result<Option<String>> {
        let input = NormalizedFile::lenient(&sample.input)?;
        Ok(match self.ask(&input.path, self.limits())? {
            Answer::Given(run) => {
                let outcome = comparer.assess(&input.path, Some(&sample.answer), &run)?;
                let shown =
                    evidence::describe_named(&outcome, Some(&sample.answer), &self.tool.path);
                outcome.verdict().is_failure().then(|| strip_str(&shown).to_string())
            }
            // A contest's data may be too large for it.
            Answer::Failed(error) if error.is_timeout() => None,
            Answer::Failed(error) if error.is_limit() && self.is_brute_force() => None,
            Answer::Failed(error) => Some(error.to_string()),
            Answer::None => None,
        })
    }

    fn describe(&self, sample: &Sample, shown: &str) -> FailedSample {
        let text = tr!(
            "the {role} {path} is not trusted, because it fails {case}\n{shown}",
            "{role} {path} 파일이 {case} 케이스를 통과하지 못해 쓰지 않습니다\n{shown}",
            role = reason::role(self.tool.role()),
            path = display_path(&self.tool.path),
            case = display_path(&sample.input)
        );
        FailedSample { input: sample.input.clone(), text }
    }
}
