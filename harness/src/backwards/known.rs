//! Gathers small, legal inputs, and has the stand-in read them.

use std::path::Path;

use anyhow::Result;

use super::plan::{Plan, Setting, Task, WHOLE};
use super::survey::Known;
use super::tries::Tries;
use crate::helpers::{Answer, Programs, is_native};
use crate::run;
use crate::util::decode::NormalizedFile;
use crate::util::files;
use crate::workspace::cases;

const MOST_BYTES: u64 = 16 << 10;
const MOST_FILES: usize = 24;

pub fn learn(programs: &Programs, tries: &Tries) -> Result<Vec<Known>> {
    let mut known = Vec::new();
    let is_small = |path: &Path| files::size(path).is_ok_and(|size| size <= MOST_BYTES);
    tries.allow(1);

    // A case that `stress` saved must not change the next search.
    let cases =
        programs.session.problem.cases.iter().filter(|case| !case.name.starts_with(cases::FOUND));
    let fixed = programs.package.fixed.iter().map(|(input, answer)| (input, answer));
    let all = fixed.chain(cases.map(|case| (&case.input, &case.answer)));
    for (input, answer) in all.filter(|(input, _)| is_small(input)).take(MOST_FILES) {
        known.extend(read(tries, &NormalizedFile::lenient(input)?, answer.as_deref())?);
    }
    if let Some(helper) = programs.generators.first()
        && let Some(generator) = helper.program()?
    {
        for seed in 1..=if is_native(&helper.path) { 24 } else { 10 } {
            let run = run::run(generator, &[seed.to_string().as_ref()], None, programs.limits)?;
            if run.fault.is_some() {
                break;
            }
            if is_small(&run.stdout) {
                let input = NormalizedFile::of_output(run.stdout)?;
                let Some(mut one) = read(tries, &input, None)? else { continue };
                // Only the answers tell many tests of one text each from a list of words.
                if matches!(&one.trace.sites[..], [_, text] if text.is_text() && text.reads > 1) {
                    one.answer_lines = answer_lines(programs, &input.path)?;
                }
                known.push(one);
            }
        }
    }
    Ok(known)
}

/// `None` if the validator refuses the input.
fn read(tries: &Tries, input: &NormalizedFile, answer: Option<&Path>) -> Result<Option<Known>> {
    let plan = Plan::of(WHOLE, Setting::Input(files::read(&input.path)?));
    let trace = tries.run(&plan, Task::Learn)?;
    let answer_lines = answer.map(count_lines).transpose()?;
    Ok(trace.has_passed().then_some(Known { trace, answer_lines }))
}

fn answer_lines(programs: &Programs, input: &Path) -> Result<Option<usize>> {
    let Some(reference) = programs.first_reference()? else { return Ok(None) };
    match reference.ask(input, reference.usual_limits(programs.limits))? {
        Answer::Given(run) => count_lines(&run.stdout).map(Some),
        _ => Ok(None),
    }
}

fn count_lines(path: &Path) -> Result<usize> {
    Ok(files::read(path)?.trim_ascii().split(|&byte| byte == b'\n').count())
}
