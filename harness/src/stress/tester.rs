//! Runs the solver and the helper programs on one input, for the rules in `blame`.

use std::path::Path;

use anyhow::Result;

use super::Progress;
use super::blame::{Attempt, Doubt, Reply, Runner, SlowReference, Timing};
use super::helper::{Lazy, Owner};
use super::input::{Input, Legality, Stage};
use super::notice::Notice;
use super::programs::Programs;
use super::reference::{Answer, Reference};
use super::validator::Ruling;
use crate::build::Profile;
use crate::build::tool_error::ToolError;
use crate::judge::Judge;
use crate::judge::batch::Options;
use crate::judge::excerpt::Excerpt;
use crate::judge::outcome::{Evidence, Outcome};
use crate::judge::verdict::Verdict;
use crate::run::limits::Limits;
use crate::run::sys::interrupt;
use crate::run::{self, Program};
use crate::util::decode::NormalizedFile;
use crate::workspace::manifest::Settings;
use crate::workspace::problem::{Role, Source};

pub struct Tester<'a> {
    pub programs: &'a Programs<'a>,
    pub jobs: usize,
    pub progress: &'a (dyn Fn(Progress) + Sync),
    source: &'a Source,
    solver: Program,
    profile: Profile,
    /// These two have overflow checks. They are `None` if that build does not compile.
    checked_solver: Lazy<Option<Program>>,
    checked_brute: Lazy<Option<Program>>,
}

impl<'a> Tester<'a> {
    pub fn new(
        programs: &'a Programs<'a>,
        source: &'a Source,
        options: &Options,
        progress: &'a (dyn Fn(Progress) + Sync),
    ) -> Result<Self> {
        Ok(Self {
            programs,
            jobs: options.jobs,
            progress,
            source,
            solver: programs.session.builder.build_tool(source, options.profile)?,
            profile: options.profile,
            checked_solver: Lazy::new(),
            checked_brute: Lazy::new(),
        })
    }

    /// The solver's.
    pub fn limits(&self) -> Limits {
        Limits::solver(&self.programs.settings, self.programs.limits.output / 2)
    }

    pub fn is_legal(&self, input: &Input) -> Result<bool> {
        Ok(input.legality != Legality::Unknown || self.ruling(input)? == Ruling::Legal)
    }

    fn checked_build(&self, source: &Source) -> Result<Option<Program>> {
        let built = self.programs.session.builder.build(source, Profile::Checked)?;
        Ok(built.ok().map(|ready| ready.program))
    }

    /// A brute force is written for small inputs, and may silently overflow on larger ones.
    fn brute_overflow(&self, input: &Path) -> Result<Option<ToolError>> {
        let Some(source) = self.programs.session.problem.tool(Role::Brute) else { return Ok(None) };
        let Some(brute) = self.checked_brute.get(|| self.checked_build(source))? else {
            return Ok(None);
        };
        let run = run::run(brute, &[], Some(input), self.programs.limits)?;
        let overflows = run.fault.is_some_and(|fault| fault.is_overflow(run.stderr.as_deref()));
        Ok(ToolError::of_run(&run, Role::Brute, brute).filter(|_| overflows))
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
        let notice = Notice::ReferenceFailed(error.clone(), Excerpt::of_input(&input.file.path)?);
        if is_all_the_users && stage == Stage::Small && !is_too_large {
            return Err(notice.into());
        }
        if error.is_timeout() {
            reply.was_slow = true;
        } else {
            self.programs.session.warn(notice);
            reply.crash.get_or_insert((reference.owner, error));
        }
        Ok(())
    }
}

impl Runner for Tester<'_> {
    fn answer(&self, input: &Input, stage: Stage) -> Result<Reply> {
        let mut reply = Reply::default();
        if let Some(file) = &input.answer {
            return Ok(Reply { answer: Some(NormalizedFile::lenient(file)?), ..reply });
        }
        for reference in self.programs.trusted_references() {
            let reference = reference?;
            if reference.is_spared(input.bytes) {
                reply.was_slow = true;
                continue;
            }
            match reference.ask(&input.file.path, reference.usual_limits(self.programs.limits))? {
                Answer::Given(run) => {
                    reply.was_slow |= reference.was_slow(&run);
                    reply.by = Some((reference.owner, reference.program.source.clone()));
                    reply.answer = Some(NormalizedFile::of_output(run.stdout)?);
                    break;
                }
                Answer::Silent(_) => {}
                Answer::Failed(error) => {
                    self.note_failure(reference, error, (input, stage), &mut reply)?;
                }
            }
        }
        Ok(reply)
    }

    fn solve(&self, input: &Input, answer: Option<&Path>, timing: Timing) -> Result<Attempt> {
        let judge = self.programs.judge()?;
        let mut limits = self.limits();
        if let Timing::Extended(time) = timing {
            limits = Limits { cpu: time, wall: limits.wall + 3 * time, ..limits };
        }
        let path = &input.file.path;
        let attempt = || -> Result<Attempt> {
            // If their checker breaks on one output, the other inputs are still worth trying.
            if self.programs.their_checker.is_none() {
                let (outcome, run) = judge.attempt(&self.solver, path, answer, limits)?;
                return Ok(Attempt { outcome, output: run.stdout, profile: self.profile });
            }
            let run = run::run(&self.solver, &[], Some(path), limits)?;
            let outcome = judge.assess(path, answer, &run).or_else(|error| {
                interrupt::check()?;
                let evidence = Evidence::of_files(path, answer, &run.stdout, None)?;
                anyhow::Ok(Outcome { evidence: Some(evidence), ..Outcome::error(error) })
            })?;
            Ok(Attempt { outcome, output: run.stdout, profile: self.profile })
        };
        if timing == Timing::Usual { attempt() } else { run::alone(attempt) }
    }

    fn overflow(&self, input: &Input) -> Result<Option<Attempt>> {
        let solver = self.checked_solver.get(|| {
            let solver = self.checked_build(self.source)?;
            if solver.is_none() {
                self.programs.session.warn(Notice::NoCheckedBuild);
            }
            Ok(solver)
        })?;
        let Some(solver) = solver else { return Ok(None) };
        let limits = Limits::checked(&self.programs.settings);
        let (outcome, run) =
            self.programs.judge()?.attempt(solver, &input.file.path, None, limits)?;
        let attempt = Attempt { outcome, output: run.stdout, profile: Profile::Checked };
        Ok(attempt.outcome.is_overflow().then_some(attempt))
    }

    fn ruling(&self, input: &Input) -> Result<Ruling> {
        self.programs.rule(&input.file.path)
    }

    fn slow_reference(&self, input: &Input) -> Result<Option<SlowReference>> {
        let mut references = self.programs.trusted_references();
        let shows_limit =
            |one: &Result<&Reference>| one.as_ref().map_or(true, |r| r.shows_the_limit());
        let Some(reference) = references.find(shows_limit).transpose()? else { return Ok(None) };
        let limit = self.limits().cpu;
        let patience = self.programs.limits.cpu.max(3 * limit);
        let limits = self.programs.limits.with_time(patience);
        let source = reference.program.source.clone();
        Ok(match run::alone(|| reference.ask(&input.file.path, limits))? {
            Answer::Given(run) | Answer::Silent(run) if run.usage.time() > limit => {
                Some(SlowReference { source, time: run.usage.time(), has_ended: true })
            }
            Answer::Failed(error) if error.is_timeout() => {
                Some(SlowReference { source, time: patience, has_ended: false })
            }
            _ => None,
        })
    }

    fn dispute(&self, input: &Input, reply: &Reply, attempt: &Attempt) -> Result<Option<Notice>> {
        let (Some(answer), Some((owner, first))) = (&reply.answer, &reply.by) else {
            return Ok(None);
        };
        let judge = self.programs.judge()?;
        let input = &*input.file.path;
        if *owner == Owner::User
            && let Some(error) = self.brute_overflow(input)?
        {
            return Ok(Some(Notice::Failed(error)));
        }
        if let Some(checker) = &judge.checker {
            let result = checker.check(input, Some(&answer.path), &answer.path);
            if !matches!(result, Ok((Verdict::Accepted, _))) {
                return Ok(Some(Notice::CheckerRefusesReference(first.clone())));
            }
        }
        // The second opinion is another reference's, or else the same one's again.
        let mut references = self.programs.trusted_references().collect::<Result<Vec<_>>>()?;
        references.sort_by_key(|reference| reference.program.source == *first);
        for second in references {
            let limits = second.usual_limits(self.programs.limits);
            let Answer::Given(opinion) = second.ask(input, limits)? else { continue };
            let differs = judge.assess(input, Some(&answer.path), &opinion)?.verdict.is_failure();
            // Under a tolerance, the solver can be near one of two answers that are near each other.
            let sides_with_solver = judge.settings.tolerance.is_some()
                && judge.compare_files(&opinion.stdout, &attempt.output)?.0 == Verdict::Accepted;
            let notice = Notice::Disputed(first.clone(), second.program.source.clone());
            return Ok((differs || sides_with_solver).then_some(notice));
        }
        Ok(None)
    }

    fn false_pass(&self, input: &Input, reply: &Reply, attempt: &Attempt) -> Result<Option<Doubt>> {
        let Some(answer) = &reply.answer else { return Ok(None) };
        let input = &*input.file.path;
        let judge = self.programs.judge()?;
        let is_theirs = self.programs.their_checker.is_some();
        let cause = match &judge.checker {
            None if is_theirs => Notice::CheckerIsMissing,
            Some(checker) if self.programs.checker_is_lax(checker, input, &answer.path)? => {
                Notice::CheckerAcceptsEmptyOutput(checker.program.source.clone())
            }
            _ => return Ok(None),
        };
        let settings = Settings { special_judge: false, ..judge.settings.clone() };
        let strict = Judge { settings, checker: None, interactor: None };
        let (verdict, reason) = strict.compare_files(&answer.path, &attempt.output)?;
        if verdict != Verdict::Wrong {
            return Ok(None);
        }
        let at = reason.difference();
        let evidence = Some(Evidence::of_files(input, Some(&answer.path), &attempt.output, at)?);
        let outcome = Outcome { evidence, ..Outcome::without_run(verdict, reason) };
        Ok(Some(Doubt {
            cause,
            outcome,
            owner: if is_theirs { Owner::TestcaseAc } else { Owner::User },
        }))
    }
}
