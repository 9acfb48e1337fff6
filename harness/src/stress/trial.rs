//! Tries the solver on one input, and blames it only when nothing else can be the cause.

use std::path::Path;

use anyhow::Result;

use super::Progress;
use super::cast::Cast;
use super::inputs::Input;
use super::notice::Notice;
use super::orders::Owner;
use super::reference::{Answer, Patience, Reference};
use crate::build::Profile;
use crate::build::tool_error::ToolError;
use crate::judge::excerpt::Excerpt;
use crate::judge::outcome::Outcome;
use crate::judge::verdict::Verdict;
use crate::run::limits::{Limits, Usage};
use crate::run::{self, Program, Run};
use crate::util::decode::NormalizedFile;
use crate::util::files;
use crate::workspace::problem::Role;

pub struct Lab<'a> {
    pub cast: &'a Cast,
    pub solver: Program,
    pub profile: Profile,
    /// The solver with overflow checks, unless `solver` has them.
    pub checked_solver: Option<Program>,
    pub jobs: usize,
    pub progress: &'a (dyn Fn(Progress) + Sync),
}

/// How thorough a trial is.
#[derive(Clone, Copy)]
pub struct Method {
    /// `None` asks the reference only after a failure.
    pub reference: Option<Patience>,
    /// Also measures memory exactly, and looks for an overflow.
    pub is_thorough: bool,
}

pub struct Trial {
    pub input: Input,
    pub answer: Option<NormalizedFile>,
    pub outcome: Outcome,
    /// The build that `outcome` is of.
    pub profile: Profile,
}

pub enum Tried {
    Passed {
        usage: Usage,
        was_compared: bool,
    },
    Failed(Box<Trial>),
    /// The input or the answer cannot be trusted.
    Doubtful(Notice),
}

/// What was tried, and how the reference did on it.
pub struct Report {
    pub tried: Tried,
    pub reference_was_slow: bool,
}

impl Lab<'_> {
    pub fn test(&self, input: Input, method: Method) -> Result<Report> {
        let mut limits = Limits::solver(&self.cast.judge.settings, self.cast.limits.output / 2);
        let mut answer = None;
        let mut reference_was_slow = false;
        if let Some(file) = &input.answer {
            answer = Some(NormalizedFile::lenient(file)?);
        } else if let (Some(reference), Some(patience)) =
            (self.cast.references.first(), method.reference)
        {
            let reply = reference.ask(&input.file.path, self.cast.limits, patience)?;
            reference_was_slow = reference.was_slow(&reply);
            match reply {
                Answer::Given(run) => {
                    // If a solution that BOJ accepted is too slow here, this machine is slower.
                    let time = run.usage.time();
                    if reference.shows_the_limit() && time > limits.cpu {
                        limits = Limits { cpu: 2 * time, wall: limits.wall + 6 * time, ..limits };
                    }
                    answer = Some(NormalizedFile::of_output(run.stdout)?);
                }
                Answer::Failed(failure) if !failure.is_limit() || !reference.has_answered() => {
                    let excerpt = Excerpt::of(&input.file.path, None)?;
                    let tried = Tried::Doubtful(Notice::ReferenceFailed(failure, excerpt));
                    return Ok(Report { tried, reference_was_slow });
                }
                // This input is too large for it.
                Answer::Failed(_) | Answer::Silent(_) => {}
            }
        }
        Ok(Report { tried: self.run_solver(input, answer, limits, method)?, reference_was_slow })
    }

    fn run_solver(
        &self,
        input: Input,
        mut answer: Option<NormalizedFile>,
        limits: Limits,
        method: Method,
    ) -> Result<Tried> {
        let judge = &self.cast.judge;
        let path = &*input.file.path;
        let attempt = || judge.attempt(&self.solver, path, path_of(&answer), limits);
        let (mut outcome, mut run) = attempt()?;
        if outcome.verdict.is_failure()
            && let Some(notice) = self.illegal(&input)?
        {
            return Ok(Tried::Doubtful(notice));
        }
        if outcome.verdict == Verdict::Time {
            (outcome, run) = run::alone(attempt)?;
        }
        let usage = outcome.usage;
        let mut overflow = None;
        if method.is_thorough && outcome.verdict == Verdict::Unchecked {
            overflow = self.overflow(path, limits)?;
        }

        // A case is worth more with its answer, and only an answer can excuse an overflow.
        let was_not_asked = answer.is_none() && method.reference.is_none();
        if was_not_asked && (overflow.is_some() || outcome.verdict.is_failure()) {
            answer = self.late_answer(path)?;
            if overflow.is_some() {
                outcome = judge.assess(path, path_of(&answer), &run)?;
            }
        }
        let mut profile = self.profile;
        if let (Some(overflow), Verdict::Unchecked) = (overflow, outcome.verdict) {
            if let Some(notice) = self.illegal(&input)? {
                return Ok(Tried::Doubtful(notice));
            }
            outcome = overflow;
            profile = Profile::Debug;
        }

        if !outcome.verdict.is_failure() {
            return Ok(Tried::Passed { usage, was_compared: outcome.verdict == Verdict::Accepted });
        }
        let differs = matches!(outcome.verdict, Verdict::Wrong | Verdict::Presentation);
        if let (true, Some(answer), None) = (differs, &answer, &input.answer)
            && let Some(notice) = self.dispute(path, &answer.path, &run)?
        {
            return Ok(Tried::Doubtful(notice));
        }
        Ok(Tried::Failed(Box::new(Trial { input, answer, outcome, profile })))
    }

    /// Runs the build with overflow checks, and gives its outcome if one of them fails.
    fn overflow(&self, input: &Path, limits: Limits) -> Result<Option<Outcome>> {
        let Some(solver) = &self.checked_solver else { return Ok(None) };
        let generous = Limits {
            cpu: 3 * limits.cpu,
            wall: 3 * limits.wall,
            memory: 2 * limits.memory,
            stack: 2 * limits.stack,
            ..limits
        };
        let (outcome, _) = self.cast.judge.attempt(solver, input, None, generous)?;
        Ok(Some(outcome).filter(Outcome::is_overflow))
    }

    /// The reference's answer, if it can give one quickly.
    fn late_answer(&self, input: &Path) -> Result<Option<NormalizedFile>> {
        let Some(reference) = self.cast.references.first() else { return Ok(None) };
        match reference.ask(input, self.cast.limits, Patience::Short)? {
            Answer::Given(run) => Ok(Some(NormalizedFile::of_output(run.stdout)?)),
            Answer::Silent(_) | Answer::Failed(_) => Ok(None),
        }
    }

    /// The validator's objection to the input, if it has one.
    fn illegal(&self, input: &Input) -> Result<Option<Notice>> {
        let objection = self.cast.objection(&input.file.path, true)?;
        let Some((said, validator)) = objection.zip(self.cast.validator.as_ref()) else {
            return Ok(None);
        };
        Ok(Some(Notice::Illegal {
            validator: validator.source.clone(),
            said,
            input: Excerpt::of(&input.file.path, None)?,
        }))
    }

    /// Asks for a second opinion: from another reference, or else from the first one again.
    fn dispute(&self, input: &Path, answer: &Path, solver: &Run) -> Result<Option<Notice>> {
        let [first, others @ ..] = &self.cast.references[..] else { return Ok(None) };
        // A brute force is written for small inputs, and may silently overflow on larger ones.
        if let (Owner::User, Some(brute)) = (first.owner, &self.cast.checked_brute) {
            let run = run::run(brute, &[], Some(input), self.cast.limits)?;
            if let Some(failure) = ToolError::of_run(&run, Role::Brute, brute)
                && run.fault.is_some_and(|fault| fault.is_overflow(run.stderr.as_deref()))
            {
                return Ok(Some(Notice::ReferenceFailed(failure, Excerpt::of(input, None)?)));
            }
        }
        for second in others.iter().chain([first]) {
            let Answer::Given(opinion) = second.ask(input, self.cast.limits, Patience::Full)?
            else {
                continue;
            };
            let outcome = self.cast.judge.assess(input, Some(answer), &opinion)?;
            // Under a tolerance, the solver can be near one of two answers that are near each other.
            let sides_with_solver = self.cast.judge.settings.tolerance.is_some()
                && self.cast.judge.assess(input, Some(&opinion.stdout), solver)?.verdict
                    == Verdict::Accepted;
            let [first, second] = [first, second].map(|reference| reference.program.source.clone());
            let is_disputed = outcome.verdict.is_failure() || sides_with_solver;
            return Ok(is_disputed.then(|| Notice::Disputed {
                first,
                second,
                outcome: Box::new(outcome),
            }));
        }
        Ok(None)
    }

    /// Whether a doubt is about the user's own programs. They can mend those, so the test stops.
    pub fn is_users_fault(&self, notice: &Notice, is_own_input: bool) -> bool {
        let is_own = |reference: &Reference| reference.owner != Owner::TestcaseAc;
        let has_own_reference = self.cast.references.first().is_some_and(is_own);
        match notice {
            Notice::Illegal { .. } => is_own_input,
            Notice::Disputed { .. } => has_own_reference,
            _ => has_own_reference && is_own_input,
        }
    }

    /// Whether the only reference is unproven, and disagrees in a way that suggests a fault of its own.
    pub fn suspects_reference(&self, failures: &[&Trial]) -> Result<bool> {
        let [Reference { owner: Owner::TestcaseAc, cases_passed: 0, .. }] =
            &self.cast.references[..]
        else {
            return Ok(false);
        };
        let digest = |path: Option<&Path>| path.map(files::digest).transpose();
        let mut same_answers = true;
        let mut other_inputs = false;
        for pair in failures.windows(2) {
            same_answers &= digest(path_of(&pair[0].answer))? == digest(path_of(&pair[1].answer))?;
            other_inputs |= !files::identical(&pair[0].input.file.path, &pair[1].input.file.path)?;
        }
        let is_wrong = |trial: &&Trial| trial.outcome.verdict == Verdict::Wrong;
        Ok(failures.len() >= 8 && failures.iter().all(is_wrong) && same_answers && other_inputs)
    }
}

fn path_of(file: &Option<NormalizedFile>) -> Option<&Path> {
    file.as_ref().map(|file| &*file.path)
}
