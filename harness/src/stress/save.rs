//! Saves a counterexample as a case that goes on judging rightly without testcase.ac.

use std::path::PathBuf;

use anyhow::Result;

use super::cast::Cast;
use super::trial::Trial;
use crate::workspace::problem::Problem;
use crate::workspace::{Workspace, cases, new_cases};

pub struct Saved {
    pub name: String,
    pub input: PathBuf,
    /// Whether a case already had this input.
    pub existed: bool,
    pub has_answer: bool,
    /// Whether only the checker of testcase.ac can judge it.
    pub needs_checker: bool,
}

pub fn save(workspace: &Workspace, problem: &Problem, cast: &Cast, trial: &Trial) -> Result<Saved> {
    // `judge` would compare with the answer as text, and so refuse other right outputs.
    let would_mislead = cast.judge.settings.special_judge && !problem.has_many_answers();
    let needs_checker =
        cast.has_their_checker() && problem.settings.tolerance.is_none() || would_mislead;
    let answer = trial.answer.as_ref().filter(|_| !would_mislead).map(|answer| &*answer.path);
    let input = &trial.input.file.path;
    let mut as_good = problem.cases.iter().filter(|case| case.is_checked() || answer.is_none());
    if let Some(case) =
        as_good.find(|case| cases::same_content(&case.input, input).unwrap_or(false))
    {
        let name = case.name.clone();
        let input = case.input.clone();
        let has_answer = case.is_checked();
        return Ok(Saved { name, input, existed: true, has_answer, needs_checker });
    }
    let name = new_cases::free_name(&workspace.cases_folder(problem.id), "stress")?;
    let input = new_cases::add(workspace, problem.id, &name, input, answer)?;
    Ok(Saved { name, input, existed: false, has_answer: answer.is_some(), needs_checker })
}
