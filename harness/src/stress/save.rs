//! Saves a counterexample as a case that fails while the bug is there, also without testcase.ac.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::blame::Trial;
use crate::build::Profile;
use crate::helpers::Programs;
use crate::judge::outcome::{Outcome, Reason};
use crate::judge::verdict::Verdict;
use crate::run::limits::Fault;
use crate::util::{files, temporary};
use crate::workspace::cases::{self, Case, Origin, Reminder};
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
    // `judge` would compare with the answer as text, and so refuse other right outputs.
    let would_mislead = programs.manifest_lacks_special_judge();

    let reminder = reminder_for(programs, trial);
    let said =
        temporary::file_with(trial.attempt.outcome.stderr.as_deref().unwrap_or("").as_bytes())?;
    let mut others: Vec<(&str, &Path)> = Vec::new();
    if let Some(answer) = trial.answer.as_ref().filter(|_| !would_mislead) {
        others.push(("out", &answer.path));
    }
    let mut has_answer = !others.is_empty();
    if let Some(kind) = reminder {
        others.push((
            kind.extension(),
            if kind == Reminder::Refused { &trial.attempt.output } else { &said },
        ));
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
                new_cases::add_beside(workspace, &case.input, extension, content)?;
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
    let set_limits = keep_the_limit(programs, &trial.attempt.outcome)?;
    let existed = existing.is_some();
    Ok(Saved {
        name,
        input,
        existed,
        has_answer,
        reminder,
        needs_checker: would_mislead,
        set_limits,
    })
}

/// What `judge` needs to see this failure, if the input and the answer are not enough.
fn reminder_for(programs: &Programs, trial: &Trial) -> Option<Reminder> {
    let outcome = &trial.attempt.outcome;
    let problem = programs.session.problem;
    let is_same_rule = programs.their_checker.is_none()
        && programs.settings.special_judge == problem.settings.special_judge;
    let is_judged_alike = tools::has_own_judge(problem) || is_same_rule;
    match outcome.verdict {
        _ if outcome.is_overflow() => Some(Reminder::Overflow),
        Verdict::Runtime if trial.attempt.profile == Profile::Debug => Some(Reminder::Assertion),
        Verdict::Wrong | Verdict::Presentation if !is_judged_alike => Some(Reminder::Refused),
        _ => None,
    }
}

/// Whether the case has this input, and no other refused output or answer.
fn can_hold(case: &Case, trial: &Trial, reminder: Option<Reminder>) -> Result<bool> {
    let refused = Reminder::Refused.beside(&case.input);
    let has_other_output = reminder == Some(Reminder::Refused)
        && files::exists(&refused)
        && !cases::same_content(&refused, &trial.attempt.output)?;
    let has_fallen = case.origin() == Origin::Unofficial
        && trial.answer.is_some()
        && trial.answered_by != case.answer;
    Ok(!has_other_output
        && !has_fallen
        && cases::same_content(&case.input, &trial.input.file.path)?)
}

/// Writes a limit of testcase.ac in the manifest, if `judge` would otherwise pass this failure.
fn keep_the_limit(programs: &Programs, outcome: &Outcome) -> Result<bool> {
    let problem = programs.session.problem;
    let used = &programs.settings;
    let (key, limit, own) = match outcome.reason {
        Reason::Fault(Fault::Time { .. }) => {
            ("time-limit", used.time_limit, problem.settings.time_limit)
        }
        Reason::Fault(Fault::Memory { .. } | Fault::StackOverflow) => {
            ("memory-limit", used.memory_limit, problem.settings.memory_limit)
        }
        _ => return Ok(false),
    };
    if limit >= own {
        return Ok(false);
    }
    let mut scaffold = Scaffold::open(programs.session.builder.workspace, problem.id)?;
    scaffold.set(key, scaffold::number_value(limit))?;
    scaffold.save(None)
}
