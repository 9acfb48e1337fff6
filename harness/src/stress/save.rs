//! Saves a counterexample as a case that fails while the bug is there, also without testcase.ac.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::trial::Trial;
use crate::build::Profile;
use crate::judge::{Judge, OtherAnswer, Outcome, Reason, Verdict, Witness};
use crate::problem_judge::ProblemJudge;
use crate::run::limits::Fault;
use crate::run::sys::interrupt;
use crate::util::{files, temporary};
use crate::workspace::cases::{self, Case, ExtraCheck, Origin};
use crate::workspace::manifest::Settings;
use crate::workspace::scaffold::{self, Scaffold};
use crate::workspace::{new_cases, tools};

pub struct Saved {
    pub name: String,
    pub input: PathBuf,
    /// Whether a case already had this input.
    pub existed: bool,
    pub has_answer: bool,
    pub extra_check: Option<ExtraCheck>,
    /// Whether many answers are right, and the manifest does not say so.
    pub needs_checker: bool,
    /// Whether the manifest got the limits of testcase.ac.
    pub set_limits: bool,
}

pub fn save(judge: &ProblemJudge, trial: &Trial) -> Result<Saved> {
    let problem = judge.problem();
    let workspace = judge.session().builder.workspace;
    let outcome = &trial.attempt.outcome;
    // With no clone, the answer would be compared as text, and so refuse other right outputs.
    let needs_checker = judge.manifest_lacks_special_judge();
    let answer = if needs_checker { None } else { undisputed_answer(judge, trial)? };
    let mut has_answer = answer.is_some();
    let extra_check = extra_check_for(judge, trial, has_answer);
    let said = temporary::file_with(outcome.stderr.as_deref().unwrap_or("").as_bytes())?;
    let mut others = Vec::from_iter(answer.map(|answer| ("out", answer)));
    if let Some(kind) = extra_check {
        let content = if kind == ExtraCheck::Refused { &trial.attempt.output } else { &said };
        others.push((kind.extension(), content));
    }

    let existing =
        problem.cases.iter().find(|case| can_hold(case, trial, extra_check).unwrap_or(false));
    let (name, input) = match existing {
        Some(case) => {
            has_answer |= case.is_checked();
            others.retain(|&(extension, _)| match extension {
                "out" => !case.is_checked(),
                _ => !files::exists(&case.input.with_extension(extension)),
            });
            for (extension, content) in others {
                new_cases::add_beside(&case.input, extension, content)?;
            }
            (case.name.clone(), case.input.clone())
        }
        None => {
            let name = new_cases::free_name(&workspace.cases_folder(problem.id), cases::FOUND)?;
            let input =
                new_cases::add(workspace, problem.id, &name, &trial.test.input.file.path, &others)?;
            (name, input)
        }
    };
    let set_limits = keep_the_limit(judge, outcome)?;
    let existed = existing.is_some();
    Ok(Saved { name, input, existed, has_answer, extra_check, needs_checker, set_limits })
}

/// The failure stands even if the accepted references differ among themselves. But then no answer is saved.
fn undisputed_answer<'a>(judge: &ProblemJudge, trial: &'a Trial) -> Result<Option<&'a Path>> {
    let Trial { test, attempt, .. } = trial;
    let Some(answer) = test.case(judge.problem()).answer else { return Ok(None) };
    let is_shown = matches!(
        attempt.outcome.verdict(),
        Verdict::Wrong | Verdict::Presentation | Verdict::Runtime
    );
    // After Ctrl-C no reference can be asked, and the counterexample must still be saved.
    if !is_shown || answer.origin != Origin::Program || interrupt::check().is_err() {
        return Ok(test.answer_path());
    }
    let others = judge.other_answers(&test.input.file.path, answer, &attempt.output)?;
    let disputes = |other: &OtherAnswer| {
        other.witness == Witness::Accepted && !other.backs_answer && other.failed_sample.is_none()
    };
    Ok(if others.iter().any(disputes) { None } else { test.answer_path() })
}

/// What a run with no clone needs to see this failure, if the input and the answer are not enough.
fn extra_check_for(judge: &ProblemJudge, trial: &Trial, has_answer: bool) -> Option<ExtraCheck> {
    let outcome = &trial.attempt.outcome;
    let is_judged_alike = match trial.test.answer {
        Some(_) => has_answer && outcome.verdict_without_clone().is_failure(),
        None => tools::has_checker_or_interactor(judge.problem()),
    };
    match outcome.verdict() {
        _ if outcome.is_overflow() => Some(ExtraCheck::Overflow),
        Verdict::Runtime if trial.attempt.profile == Profile::Debug => Some(ExtraCheck::Assertion),
        Verdict::Wrong | Verdict::Presentation if !is_judged_alike => Some(ExtraCheck::Refused),
        _ => None,
    }
}

/// Whether the case has this input, and no other refused output.
fn can_hold(case: &Case, trial: &Trial, extra_check: Option<ExtraCheck>) -> Result<bool> {
    let refused = ExtraCheck::Refused.beside(&case.input);
    let has_other_output = extra_check == Some(ExtraCheck::Refused)
        && files::exists(&refused)
        && !cases::same_content(&refused, &trial.attempt.output)?;
    Ok(!has_other_output && cases::same_content(&case.input, &trial.test.input.file.path)?)
}

/// Writes a limit of testcase.ac in the manifest, if a run with no clone would pass this failure.
fn keep_the_limit(judge: &ProblemJudge, outcome: &Outcome) -> Result<bool> {
    let problem = judge.problem();
    let used = &problem.settings;
    let default = Settings::DEFAULT;
    let (key, limit, is_needed) = match outcome.reason {
        Reason::Fault(Fault::Time { .. }) => {
            let is_lower = used.time_limit < default.time_limit;
            ("time-limit", used.time_limit, !used.states_time && is_lower)
        }
        Reason::Fault(Fault::Memory { .. } | Fault::StackOverflow) => {
            let is_lower = used.memory_limit < default.memory_limit;
            ("memory-limit", used.memory_limit, !used.states_memory && is_lower)
        }
        _ => return Ok(false),
    };
    if !is_needed {
        return Ok(false);
    }
    let mut scaffold = Scaffold::open(judge.session().builder.workspace, problem.id)?;
    scaffold.set(key, scaffold::number_value(limit))?;
    scaffold.save(None)
}
