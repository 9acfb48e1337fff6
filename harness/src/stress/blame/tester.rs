//! Runs the solver and the helper programs on one input, for the rules in `blame`.

use std::path::Path;
use std::sync::Mutex;
use std::time::Duration;

use anstream::adapter::strip_str;
use anyhow::{Result, bail};

use super::{Attempt, Id, Pace, Reply, Runner, Timing};
use crate::build::Profile;
use crate::build::tool_error::ToolError;
use crate::helpers::{Answer, Owner, Programs, Reference, Warnings};
use crate::judge::{Excerpt, Judge, Legality, Options, Outcome, Reason, Verdict, Wraps};
use crate::report::evidence;
use crate::run::limits::Limits;
use crate::run::{self, Program, Run};
use crate::stress::inputs::{Input, Stage, Strain};
use crate::stress::progress::Progress;
use crate::util::decode::NormalizedFile;
use crate::util::files;
use crate::util::language::tr;
use crate::util::pool::lock;
use crate::util::text::display_path;

/// With more bytes than this, a checker may take a while.
const LARGE: u64 = 64 << 10;

pub struct Tester<'a> {
    pub programs: &'a Programs<'a>,
    pub jobs: usize,
    pub progress: &'a (dyn Fn(Progress) + Sync),
    pub wraps: &'a Wraps<'a>,
    solver: Program,
    profile: Profile,
    /// A longer run is unusually slow: a tenth of the limit, or twice the longest so far.
    patience: Mutex<Duration>,
}

impl<'a> Tester<'a> {
    pub fn new(
        programs: &'a Programs<'a>,
        wraps: &'a Wraps<'a>,
        options: &Options,
        progress: &'a (dyn Fn(Progress) + Sync),
    ) -> Result<Self> {
        Ok(Self {
            programs,
            jobs: options.jobs,
            progress,
            wraps,
            solver: programs.session.builder.build_tool(wraps.solver, options.profile)?,
            profile: options.profile,
            patience: (programs.settings().time() / 10).max(Duration::from_millis(100)).into(),
        })
    }

    /// The solver's.
    pub fn limits(&self) -> Limits {
        Limits::solver(self.programs.settings(), self.programs.limits.output / 2)
    }

    /// Whether this input makes a line wrap that has wrapped on no accepted input so far.
    pub fn may_do_harm(&self, input: &Input) -> Result<bool> {
        Ok(self.wraps.harmful(&input.file.path)?.is_some())
    }

    /// A checker that is slow on a large input costs only that input.
    fn spare_a_slow_checker(&self, input: &Input, outcome: Outcome, run: &Run) -> Result<Outcome> {
        let Reason::Error(error) = &outcome.reason else { return Ok(outcome) };
        let is_large = input.bytes + files::size(&run.stdout)? > LARGE;
        let Some(slow) = error.downcast_ref::<ToolError>().filter(|it| it.is_timeout() && is_large)
        else {
            return Ok(outcome);
        };
        let said = tr!(
            "the checker {path} is too slow for a large input, so that output was not checked",
            "체커 {path} 파일이 큰 입력에서 너무 느려서 그 출력은 확인하지 못했습니다",
            path = display_path(&slow.source)
        );
        self.warnings().add_recurring(&slow.source, "slow", said);
        Ok(Outcome::new(Verdict::Unchecked, Reason::NoAnswer).of_run(run))
    }

    /// Notes a reference's failure in the reply. It is an error if the user should mend it.
    fn note_failure(
        &self,
        reference: &Reference,
        error: ToolError,
        (input, stage): (&Input, Stage),
        reply: &mut Reply,
    ) -> Result<()> {
        // It may run out of time or memory on some inputs, but not on all.
        let is_too_large = error.is_limit() && reference.has_answered();
        let is_all_the_users =
            reference.owner != Owner::TestcaseAc && input.legality == Legality::Users;
        let shown = evidence::input(&Excerpt::of_input(&input.file.path)?);
        let notice = format!("{error}\n{}", strip_str(&shown));
        if is_all_the_users && stage == Stage::Small && !is_too_large {
            bail!(notice);
        }
        if error.is_timeout() {
            reply.strain = Strain::Slow;
            return Ok(());
        }
        self.warnings().add_recurring(&error.source, "failed", notice);
        reply.strain = reply.strain.max(Strain::Crash);
        if reference.owner != Owner::User {
            reply.failure.get_or_insert(error);
        }
        Ok(())
    }
}

impl Runner for Tester<'_> {
    fn id(&self) -> Id {
        self.programs.session.problem.id
    }

    fn judge(&self) -> &dyn Judge {
        self.programs
    }

    fn answer(&self, input: &Input, stage: Stage) -> Result<Reply> {
        let mut reply = Reply::default();
        if let Some((file, _)) = &input.answer {
            return Ok(Reply { answer: Some(NormalizedFile::lenient(file)?), ..reply });
        }
        for reference in self.programs.trusted_references() {
            let reference = reference?;
            let mut limits = reference.usual_limits(self.programs.limits);
            if input.has_many_large_tests {
                if !reference.shows_the_limit() {
                    continue;
                }
                limits = limits.with_time(self.limits().cpu);
            } else if reference.is_spared(input.bytes) {
                reply.strain = Strain::Slow;
                continue;
            }
            match reference.ask(&input.file.path, limits)? {
                Answer::Given(run) => {
                    if reference.was_slow(&run) {
                        reply.strain = Strain::Slow;
                    }
                    let is_late =
                        reference.shows_the_limit() && run.usage.time() > self.limits().cpu;
                    reply.was_in_time = reference.owner != Owner::User && !is_late;
                    reply.by = Some(reference.program.source.clone());
                    reply.failure = None;
                    reply.answer = Some(NormalizedFile::of_output(run.stdout)?);
                    break;
                }
                Answer::Silent => {}
                Answer::Failed(error) => {
                    self.note_failure(reference, error, (input, stage), &mut reply)?;
                }
            }
        }
        Ok(reply)
    }

    fn solve(&self, input: &Input, answer: Option<&Path>, timing: Timing) -> Result<Attempt> {
        let usual = self.limits();
        let limits = match timing {
            Timing::Brief => Limits { cpu: usual.cpu.min(*lock(&self.patience)), ..usual },
            Timing::Usual | Timing::Alone => usual,
            Timing::Extended(time) => Limits { cpu: time, wall: usual.wall + 3 * time, ..usual },
        };
        let path = &input.file.path;
        let attempt = || -> Result<Attempt> {
            let (outcome, run) =
                self.programs.comparer().attempt(&self.solver, path, answer, limits)?;
            let outcome = self.spare_a_slow_checker(input, outcome, &run)?;
            Ok(Attempt { outcome, output: run.stdout, profile: self.profile })
        };
        let is_shared = matches!(timing, Timing::Brief | Timing::Usual);
        let attempt = if is_shared { attempt() } else { run::alone(attempt) }?;
        if attempt.outcome.verdict != Verdict::Time {
            let mut patience = lock(&self.patience);
            *patience = (2 * attempt.outcome.usage.time()).max(*patience);
        }
        if attempt.outcome.verdict == Verdict::Accepted {
            self.wraps.note_accepted(path, input.bytes)?;
        } else if input.bytes > LARGE
            && self.programs.validator.is_some()
            && attempt.outcome.verdict.is_failure()
        {
            (self.progress)(Progress::Validating { bytes: input.bytes });
        }
        Ok(attempt)
    }

    fn overflow(&self, input: &Input) -> Result<Option<Attempt>> {
        let Some(solver) = self.wraps.checked_build()? else {
            self.programs.session.warn(tr!(
                "the solver does not compile with overflow checks, so overflows were not looked for",
                "풀이가 오버플로 검사를 켜면 컴파일되지 않아서 오버플로는 찾지 않았습니다"
            ));
            return Ok(None);
        };
        let limits = Limits::checked(self.programs.settings());
        let (outcome, run) =
            self.programs.comparer().attempt(solver, &input.file.path, None, limits)?;
        let attempt = Attempt { outcome, output: run.stdout, profile: Profile::Checked };
        Ok((attempt.outcome.is_overflow() && self.may_do_harm(input)?).then_some(attempt))
    }

    fn pace(&self, input: &Input) -> Result<Pace> {
        let limit = self.limits().cpu;
        // testcase.ac gives a Python program three times the limit, and 2 s more.
        let patience = self.programs.limits.cpu.max(3 * limit + Duration::from_secs(2));
        let limits = self.programs.limits.with_time(patience);
        let mut pace = Pace::Usual;
        for reference in self.programs.trusted_references() {
            let reference = reference?;
            if reference.owner == Owner::User {
                continue;
            }
            match run::alone(|| reference.ask(&input.file.path, limits))? {
                Answer::Given(run) if reference.shows_the_limit() && run.usage.time() > limit => {
                    return Ok(Pace::Slow(run.usage.time()));
                }
                Answer::Failed(error) if error.is_timeout() => pace = Pace::Endless(error),
                _ => return Ok(Pace::Usual),
            }
        }
        Ok(pace)
    }

    fn warnings(&self) -> &Warnings {
        &self.programs.session.warnings
    }
}
