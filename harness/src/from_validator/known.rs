//! Gathers small, legal inputs, and has the stand-in read them.
//!
//! The user's own cases are not among them, so that adding a case does not change the test set.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::plan::{Plan, Setting, Task, WHOLE};
use super::survey::Known;
use super::tries::Tries;
use crate::problem_judge::{Answer, ProblemJudge};
use crate::run;
use crate::toolchains::is_native;
use crate::util::decode::NormalizedFile;
use crate::util::files;
use crate::workspace::cases::Origin;

const MOST_BYTES: u64 = 16 << 10;
const MOST_FILES: usize = 24;
/// Only the answers tell many tests from one list. A reference gives at most so many of them.
const MOST_ANSWERS: usize = 8;

/// An input, and its answer file if it has one.
type Example = (NormalizedFile, Option<PathBuf>);

pub fn learn(judge: &ProblemJudge, tries: &Tries) -> Result<Vec<Known>> {
    tries.allow(1);
    let mut known = Vec::new();
    let mut answers_left = MOST_ANSWERS;
    for (input, answer) in stored(judge)?.into_iter().chain(generated(judge)?) {
        let plan = Plan::of(WHOLE, Setting::Input(files::read(&input.path)?));
        let trace = tries.run(&plan, Task::Learn)?;
        if !trace.has_passed() {
            continue;
        }
        let mut answer_lines = answer.as_deref().map(count_lines).transpose()?;
        let has_list = trace.sites.iter().any(|site| site.reads > 1);
        if answer_lines.is_none() && has_list && answers_left > 0 {
            answer_lines = lines_in_answer(judge, &input.path)?;
            answers_left = if answer_lines.is_some() { answers_left - 1 } else { 0 };
        }
        known.push(Known { trace, answer_lines });
    }
    Ok(known)
}

fn is_small(path: &Path) -> bool {
    files::size(path).is_ok_and(|size| size <= MOST_BYTES)
}

/// The fixed inputs of testcase.ac, and the problem's samples.
fn stored(judge: &ProblemJudge) -> Result<Vec<Example>> {
    let fixed = judge.folder().fixed.iter().map(|(input, answer)| (input, answer));
    let cases = judge.problem().cases.iter();
    let samples = cases.filter(|case| Origin::of(&case.name) == Origin::Official);
    let all = fixed.chain(samples.map(|case| (&case.input, &case.answer)));
    let small = all.filter(|(input, _)| is_small(input)).take(MOST_FILES);
    small.map(|(input, answer)| Ok((NormalizedFile::lenient(input)?, answer.clone()))).collect()
}

/// From the first generator of testcase.ac.
fn generated(judge: &ProblemJudge) -> Result<Vec<Example>> {
    let mut examples = Vec::new();
    let Some(tool) = judge.generators().first() else { return Ok(examples) };
    let Some(generator) = tool.program()? else { return Ok(examples) };
    let seeds = if is_native(&tool.path) { 24 } else { 10 };
    for seed in 1..=seeds {
        let run = run::run(generator, &[seed.to_string().as_ref()], None, judge.session().limits)?;
        if run.fault.is_some() {
            break;
        }
        if is_small(&run.stdout) {
            examples.push((NormalizedFile::of_output(run.stdout)?, None));
        }
    }
    Ok(examples)
}

fn lines_in_answer(judge: &ProblemJudge, input: &Path) -> Result<Option<usize>> {
    let Some(reference) = judge.first_reference()? else { return Ok(None) };
    match reference.ask(input, reference.limits())? {
        Answer::Given(run) => count_lines(&run.stdout).map(Some),
        Answer::None | Answer::Failed(_) => Ok(None),
    }
}

fn count_lines(path: &Path) -> Result<usize> {
    Ok(files::read(path)?.trim_ascii().split(|&byte| byte == b'\n').count())
}
