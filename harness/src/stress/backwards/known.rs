//! Gathers small, legal inputs, and has the stand-in read them.

use std::path::Path;

use anyhow::Result;

use super::plan::{Plan, Setting, Task, WHOLE};
use super::survey::Known;
use super::tries::Tries;
use crate::run;
use crate::stress::helper::is_native;
use crate::stress::programs::Programs;
use crate::stress::save;
use crate::util::decode::NormalizedFile;
use crate::util::files;

const MOST_BYTES: u64 = 16 << 10;
const MOST_FILES: usize = 24;

pub fn learn(programs: &Programs, tries: &Tries) -> Result<Vec<Known>> {
    let mut known = Vec::new();
    let mut learn = |input: &NormalizedFile, answer: Option<&Path>| -> Result<()> {
        let plan = Plan::of(WHOLE, Setting::Input(files::read(&input.path)?));
        let trace = tries.run(&plan, Task::Learn)?;
        if trace.has_passed() {
            let lines = |text: Vec<u8>| text.trim_ascii().split(|&byte| byte == b'\n').count();
            known.push(Known {
                trace,
                answer_lines: answer.map(files::read).transpose()?.map(lines),
            });
        }
        Ok(())
    };
    let is_small = |path: &Path| files::size(path).is_ok_and(|size| size <= MOST_BYTES);
    tries.allow(3);

    // A case that `stress` saved must not change the next search.
    let cases =
        programs.session.problem.cases.iter().filter(|case| !case.name.starts_with(save::PREFIX));
    let fixed = programs.package.fixed.iter().map(|(input, answer)| (input, answer));
    let all = fixed.chain(cases.map(|case| (&case.input, &case.answer)));
    for (input, answer) in all.filter(|(input, _)| is_small(input)).take(MOST_FILES) {
        learn(&NormalizedFile::lenient(input)?, answer.as_deref())?;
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
                learn(&NormalizedFile::of_output(run.stdout)?, None)?;
            }
        }
    }
    Ok(known)
}
