//! Saves a counterexample as a case that fails while the bug is there, also without testcase.ac.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::blame::Trial;
use crate::build::Profile;
use crate::helpers::Programs;
use crate::judge::{Judge, Outcome, Reason, Verdict};
use crate::run::limits::Fault;
use crate::run::sys::interrupt;
use crate::util::{files, temporary};
use crate::workspace::cases::{self, Case, Origin, Reminder};
use crate::workspace::manifest::Settings;
use crate::workspace::scaffold::{self, Scaffold};
use crate::workspace::{new_cases, tools};

pub struct Saved {
    pub name: String,
    pub input: PathBuf,
    /// Whether a case already had this input.
    pub existed: bool,
    pub has_answer: bool,
    pub reminder: Option<Reminder>,
    /// Whether many answers are right, and the manifest does not say so.
    pub needs_checker: bool,
    /// Whether the manifest got the limits of testcase.ac.
    pub set_limits: bool,
}

pub fn save(programs: &Programs, trial: &Trial) -> Result<Saved> {
    let problem = programs.session.problem;
    let workspace = programs.session.builder.workspace;
    let outcome = &trial.attempt.outcome;
    // With no clone, the answer would be compared as text, and so refuse other right outputs.
    let needs_checker = programs.manifest_lacks_special_judge();
    let answer = undisputed_answer(programs, trial)?.filter(|_| !needs_checker);
    let mut has_answer = answer.is_some();
    let reminder = reminder_for(programs, trial, has_answer);
    let said = temporary::file_with(outcome.stderr.as_deref().unwrap_or("").as_bytes())?;
    let mut others = Vec::from_iter(answer.map(|answer| ("out", answer)));
    if let Some(kind) = reminder {
        let content = if kind == Reminder::Refused { &trial.attempt.output } else { &said };
        others.push((kind.extension(), content));
    }

    let existing =
        problem.cases.iter().find(|case| can_hold(case, trial, reminder).unwrap_or(false));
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
                new_cases::add(workspace, problem.id, &name, &trial.input.file.path, &others)?;
            (name, input)
        }
    };
    let set_limits = keep_the_limit(programs, outcome)?;
    let existed = existing.is_some();
    Ok(Saved { name, input, existed, has_answer, reminder, needs_checker, set_limits })
}

/// The failure stands even if the references differ among themselves. But then no answer is saved.
fn undisputed_answer<'a>(programs: &Programs, trial: &'a Trial) -> Result<Option<&'a Path>> {
    let Trial { input, reply, attempt } = trial;
    let is_shown = matches!(
        attempt.outcome.verdict,
        Verdict::Wrong | Verdict::Presentation | Verdict::Runtime
    );
    let answer = reply.question(programs.session.problem.id, input).answer;
    let Some(answer) =
        answer.filter(|it| is_shown && it.origin == Origin::Program && interrupt::check().is_ok())
    else {
        return Ok(reply.answer_path());
    };
    let opinions = programs.opinions(&input.file.path, answer, &attempt.output)?;
    let is_disputed = opinions.iter().any(|it| !it.backs_answer && it.fails.is_none());
    Ok(reply.answer_path().filter(|_| !is_disputed))
}

/// What a run with no clone needs to see this failure, if the input and the answer are not enough.
fn reminder_for(programs: &Programs, trial: &Trial, has_answer: bool) -> Option<Reminder> {
    let outcome = &trial.attempt.outcome;
    let is_judged_alike = match trial.reply.answer {
        Some(_) => has_answer && outcome.unaided.is_none_or(Verdict::is_failure),
        None => tools::has_own_judge(programs.session.problem),
    };
    match outcome.verdict {
        _ if outcome.is_overflow() => Some(Reminder::Overflow),
        Verdict::Runtime if trial.attempt.profile == Profile::Debug => Some(Reminder::Assertion),
        Verdict::Wrong | Verdict::Presentation if !is_judged_alike => Some(Reminder::Refused),
        _ => None,
    }
}

/// Whether the case has this input, and no other refused output.
fn can_hold(case: &Case, trial: &Trial, reminder: Option<Reminder>) -> Result<bool> {
    let refused = Reminder::Refused.beside(&case.input);
    let has_other_output = reminder == Some(Reminder::Refused)
        && files::exists(&refused)
        && !cases::same_content(&refused, &trial.attempt.output)?;
    Ok(!has_other_output && cases::same_content(&case.input, &trial.input.file.path)?)
}

/// Writes a limit of testcase.ac in the manifest, if a run with no clone would pass this failure.
fn keep_the_limit(programs: &Programs, outcome: &Outcome) -> Result<bool> {
    let problem = programs.session.problem;
    let (used, default) = (&problem.settings, Settings::DEFAULT);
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
    let mut scaffold = Scaffold::open(programs.session.builder.workspace, problem.id)?;
    scaffold.set(key, scaffold::number_value(limit))?;
    scaffold.save(None)
}
