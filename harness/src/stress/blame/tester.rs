//! Runs the solver and the helper programs on one input, for the rules in `blame`.

use std::path::Path;
use std::sync::Mutex;
use std::time::Duration;

use anstream::adapter::strip_str;
use anyhow::{Result, anyhow, bail};

use super::{Attempt, Opinion, Pace, Reply, Runner, Timing};
use crate::build::Profile;
use crate::build::lazy::Lazy;
use crate::build::tool_error::ToolError;
use crate::helpers::{Answer, Lack, Notice, Owner, Programs, Reference, Ruling};
use crate::judge::batch::Options;
use crate::judge::excerpt::Excerpt;
use crate::judge::outcome::{Evidence, Outcome, Reason};
use crate::judge::verdict::Verdict;
use crate::judge::wraps::Wraps;
use crate::report::evidence;
use crate::run::limits::Limits;
use crate::run::sys::interrupt;
use crate::run::{self, Program, Run};
use crate::stress::inputs::{Input, Stage};
use crate::stress::progress::Progress;
use crate::util::decode::NormalizedFile;
use crate::util::language::tr;
use crate::util::pool::lock;
use crate::util::text::display_path;
use crate::util::{files, pool};
use crate::workspace::cases::Origin;
use crate::workspace::problem::Role;

/// With more bytes than this, a checker or a validator may take a while.
const LARGE: u64 = 64 << 10;

pub struct Tester<'a> {
    pub programs: &'a Programs<'a>,
    pub jobs: usize,
    pub progress: &'a (dyn Fn(Progress) + Sync),
    pub wraps: &'a Wraps<'a>,
    solver: Program,
    profile: Profile,
    /// A longer run is unusually slow: a quarter of the limit, or twice the longest so far.
    patience: Mutex<Duration>,
    /// With overflow checks. `None` if that build does not compile.
    checked_brute: Lazy<Option<Program>>,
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
            patience: (programs.settings.time() / 4).max(Duration::from_millis(100)).into(),
            checked_brute: Lazy::new(),
        })
    }

    /// The solver's.
    pub fn limits(&self) -> Limits {
        Limits::solver(&self.programs.settings, self.programs.limits.output / 2)
    }

    /// Whether this input makes a line wrap that has wrapped on no accepted input so far.
    pub fn may_do_harm(&self, input: &Input) -> Result<bool> {
        Ok(self.wraps.harmful(&input.file.path, &self.programs.settings)?.is_some())
    }

    /// A brute force is written for small inputs, and may silently overflow on larger ones.
    fn brute_overflow(&self, input: &Path) -> Result<Option<ToolError>> {
        let Some(source) = self.programs.session.problem.tool(Role::Brute) else { return Ok(None) };
        let build = || self.programs.session.builder.build_if_it_compiles(source, Profile::Checked);
        let Some(brute) = self.checked_brute.get(build)? else {
            return Ok(None);
        };
        let run = run::run(brute, &[], Some(input), self.programs.limits)?;
        let overflows = run.fault.is_some_and(|fault| fault.is_overflow(run.stderr.as_deref()));
        Ok(ToolError::of_run(&run, Role::Brute, brute).filter(|_| overflows))
    }

    /// A checker that is slow on a large input, or one of testcase.ac that breaks, costs only this input.
    fn assess(&self, input: &Input, answer: Option<&Path>, run: &Run) -> Result<Outcome> {
        let path = &input.file.path;
        let is_theirs = self.programs.their_checker.is_some();
        let error = match self.programs.judge()?.assess(path, answer, run) {
            Ok(outcome) if is_theirs && outcome.lacks_checker() => anyhow!(tr!(
                "only the checker of testcase.ac could judge this output, and it cannot be used",
                "이 출력은 testcase.ac의 체커로만 판정할 수 있는데, 그 체커를 쓸 수 없습니다"
            )),
            Ok(outcome) => return Ok(outcome),
            Err(error) => error,
        };
        interrupt::check()?;
        let is_large = input.bytes + files::size(&run.stdout)? > LARGE;
        if let Some(slow) =
            error.downcast_ref::<ToolError>().filter(|it| it.is_timeout() && is_large)
        {
            self.warn(Notice::from(tr!(
                "the checker {path} is too slow for a large input, so that output was not checked",
                "체커 {path} 파일이 큰 입력에서 너무 느려서 그 출력은 확인하지 못했습니다",
                path = display_path(&slow.source)
            )).recurring(&slow.source, "slow"));
            let unchecked = Outcome::without_run(Verdict::Unchecked, Reason::NoAnswer);
            return Ok(Outcome { usage: run.usage, ..unchecked });
        }
        if !is_theirs {
            return Err(error);
        }
        let evidence = Evidence::of_files(path, answer, &run.stdout, None)?;
        Ok(Outcome { evidence: Some(evidence), ..Outcome::error(error) })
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
        let is_all_the_users = reference.owner != Owner::TestcaseAc && input.owner == Owner::User;
        let notice = format!(
            "{error}\n{}",
            strip_str(&evidence::input(&Excerpt::of_input(&input.file.path)?))
        );
        if is_all_the_users && stage == Stage::Small && !is_too_large {
            bail!(notice);
        }
        if error.is_timeout() {
            reply.was_slow = true;
        } else {
            self.programs
                .session
                .warn(Notice::explaining(Lack::Answers, notice).recurring(&error.source, "failed"));
            reply.crash.get_or_insert((reference.owner, error));
        }
        Ok(())
    }
}

impl Runner for Tester<'_> {
    fn answer(&self, input: &Input, stage: Stage) -> Result<Reply> {
        let mut reply = Reply::default();
        if let Some(file) = &input.answer {
            let is_unofficial = input.answer_origin == Origin::Unofficial;
            if !is_unofficial || self.programs.why_fallen(&input.file.path, file)?.is_none() {
                return Ok(Reply { answer: Some(NormalizedFile::lenient(file)?), ..reply });
            }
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
                reply.was_slow = true;
                continue;
            }
            match reference.ask(&input.file.path, limits)? {
                Answer::Given(run) => {
                    reply.was_slow |= reference.was_slow(&run);
                    let is_late =
                        reference.shows_the_limit() && run.usage.time() > self.limits().cpu;
                    reply.was_in_time = reference.owner != Owner::User && !is_late;
                    reply.by = Some((reference.owner, reference.program.source.clone()));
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
        let judge = self.programs.judge()?;
        let usual = self.limits();
        let limits = match timing {
            Timing::Brief => Limits { cpu: usual.cpu.min(*lock(&self.patience)), ..usual },
            Timing::Usual | Timing::Alone => usual,
            Timing::Extended(time) => Limits { cpu: time, wall: usual.wall + 3 * time, ..usual },
        };
        let path = &input.file.path;
        let attempt = || -> Result<Attempt> {
            let (outcome, run) = if judge.interactor.is_some() {
                judge.attempt(&self.solver, path, answer, limits)?
            } else {
                let run = run::run(&self.solver, &[], Some(path), limits)?;
                (self.assess(input, answer, &run)?, run)
            };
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
        let limits = Limits::checked(&self.programs.settings);
        let (outcome, run) =
            self.programs.judge()?.attempt(solver, &input.file.path, None, limits)?;
        let attempt = Attempt { outcome, output: run.stdout, profile: Profile::Checked };
        Ok((attempt.outcome.is_overflow() && self.may_do_harm(input)?).then_some(attempt))
    }

    fn ruling(&self, input: &Input) -> Result<Ruling> {
        if input.bytes > LARGE && self.programs.validator.is_some() {
            (self.progress)(Progress::Validating { bytes: input.bytes });
        }
        self.programs.rule(&input.file.path)
    }

    fn is_misread(&self, input: &Input, reply: &Reply) -> Result<bool> {
        let (Some(answer), Some((Owner::TestcaseAc, _))) = (&reply.answer, &reply.by) else {
            return Ok(false);
        };
        let text = files::read(&input.file.path)?;
        let (Some(rest @ [_, ..]), Some(reference)) =
            (text.strip_prefix(b"\n"), self.programs.first_reference()?)
        else {
            return Ok(false);
        };
        match reference.ask(&NormalizedFile::of_text(rest)?.path, self.programs.limits)? {
            Answer::Given(run) => {
                files::identical(&NormalizedFile::of_output(run.stdout)?.path, &answer.path)
            }
            _ => Ok(false),
        }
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
                Answer::Failed(error) if error.is_timeout() => pace = Pace::Endless(error.source),
                _ => return Ok(Pace::Usual),
            }
        }
        Ok(pace)
    }

    fn opinions(&self, input: &Input, reply: &Reply, attempt: &Attempt) -> Result<Vec<Opinion>> {
        let Some(answer) = &reply.answer else { return Ok(Vec::new()) };
        let judge = self.programs.judge()?;
        let path = &*input.file.path;
        let opinion = |reference: &Reference| -> Result<Option<Opinion>> {
            let limits = reference.usual_limits(self.programs.limits);
            let Answer::Given(run) = reference.ask(path, limits)? else { return Ok(None) };
            let is_right = |answer, output| -> Result<bool> {
                Ok(judge.check(path, answer, output)? == Verdict::Accepted)
            };
            Ok(Some(Opinion {
                by: reference.program.source.clone(),
                backs_answer: !judge.check(path, &answer.path, &run.stdout)?.is_failure(),
                backs_solver: is_right(&run.stdout, &attempt.output).unwrap_or(false),
            }))
        };
        // They are built side by side.
        let programs =
            pool::map(&self.programs.references, self.jobs, |(helper, _)| helper.program());
        let mut opinions = Vec::new();
        let Some((_, first)) = &reply.by else {
            // A reference that differs from a saved answer has lost our trust, but may be right.
            for ((helper, _), program) in self.programs.references.iter().zip(programs) {
                if let Some(program) = program? {
                    opinions.extend(opinion(&Reference::new(program.clone(), helper.owner))?);
                }
            }
            return Ok(opinions);
        };
        let mut references = self.programs.trusted_references().collect::<Result<Vec<_>>>()?;
        references.sort_by_key(|reference| reference.program.source == *first);
        for reference in references {
            if reference.program.source != *first || opinions.is_empty() {
                opinions.extend(opinion(reference)?);
            }
        }
        Ok(opinions)
    }

    fn flaw_of_answer(&self, input: &Input, reply: &Reply) -> Result<Option<String>> {
        let Some((Owner::User, _)) = &reply.by else { return Ok(None) };
        Ok(self.brute_overflow(&input.file.path)?.map(|error| error.to_string()))
    }

    fn warn(&self, notice: Notice) {
        self.programs.session.warn(notice);
    }
}
