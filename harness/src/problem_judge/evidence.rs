//! Answers the questions of `judge/ruling.rs`, by running the validator and the references.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;

use super::ProblemJudge;
use super::reference::{Answer, Reference};
use super::tool::Owner;
use crate::build::tool_error::ToolError;
use crate::judge::{
    Comparer, Expected, Judge, OtherAnswer, ReferenceRun, SecondBuild, Validity, Witness,
};
use crate::run;
use crate::run::sys::interrupt;
use crate::util::decode::NormalizedFile;
use crate::util::{files, pool};
use crate::workspace::cases::{self, Case, Origin};

impl Judge for ProblemJudge<'_> {
    fn comparer(&self) -> &Comparer<'_> {
        &self.comparer
    }

    fn validate(&self, input: &Path) -> Result<Validity> {
        match &self.validator {
            Some(validator) => validator.rule(input),
            None => Ok(Validity::Unknown),
        }
    }

    fn is_misread(&self, input: &Path, answer: Expected) -> Result<bool> {
        let Some(reference) = self.reference_at(answer.source) else { return Ok(false) };
        if reference.tool.owner != Owner::TestcaseAc {
            return Ok(false);
        }
        let text = files::read(input)?;
        let Some(rest @ [_, ..]) = text.strip_prefix(b"\n") else { return Ok(false) };
        match reference.ask(&NormalizedFile::of_text(rest)?.path, reference.limits())? {
            Answer::Given(run) => cases::same_content(&run.stdout, answer.file),
            Answer::None | Answer::Failed(_) => Ok(false),
        }
    }

    fn run_references(&self, input: &Path) -> Result<ReferenceRun> {
        let limit = self.problem().settings.time();
        let mut errors = Vec::new();
        for reference in self.references.iter().filter(|it| !it.is_brute_force()) {
            if !self.is_usable(reference)? {
                continue;
            }
            match run::alone(|| reference.ask(input, reference.limits()))? {
                Answer::Given(run)
                    if reference.shows_the_time_limit() && run.usage.time() > limit =>
                {
                    return Ok(ReferenceRun::Late(run.usage.time()));
                }
                Answer::Given(_) => return Ok(ReferenceRun::InTime),
                Answer::Failed(error) if reference.has_answered() => errors.push(error),
                Answer::Failed(_) | Answer::None => {}
            }
        }
        Ok(if errors.is_empty() { ReferenceRun::InTime } else { ReferenceRun::AllFail(errors) })
    }

    fn other_answers(
        &self,
        input: &Path,
        answer: Expected,
        output: &Path,
    ) -> Result<Vec<OtherAnswer>> {
        let weigh = |by: &Path, witness: Witness, said: &Path| OtherAnswer {
            by: by.to_owned(),
            witness,
            backs_answer: said == answer.file || self.comparer.accepts(input, answer.file, said),
            backs_solver: said != answer.file && self.comparer.accepts(input, said, output),
            failed_sample: None,
        };
        let ask = |reference: &Reference| -> Result<Option<OtherAnswer>> {
            let path = &reference.tool.path;
            let witness =
                if reference.is_brute_force() { Witness::BruteForce } else { Witness::Accepted };
            if path == answer.source {
                return Ok(Some(weigh(path, witness, answer.file)));
            }
            // A brute force that does not compile must not hide the solver's failure.
            if reference.is_brute_force() && reference.tool.program().is_err() {
                return Ok(None);
            }
            let mut limits = reference.limits();
            if reference.is_brute_force() {
                limits = limits.with_time(Duration::from_secs(1));
            }
            let Answer::Given(run) = reference.ask(input, limits)? else { return Ok(None) };
            let failure = reference.failed_sample(&self.comparer, &self.samples)?;
            let failed_sample = failure.map(|failure| failure.input.clone());
            Ok(Some(OtherAnswer { failed_sample, ..weigh(path, witness, &run.stdout) }))
        };
        let mut others = Vec::new();
        for other in pool::map(&self.references, pool::cores(), ask) {
            others.extend(other?);
        }
        interrupt::check()?;
        let cases = &self.problem().cases;
        if cases.iter().any(|case| case.answer.as_deref() == Some(answer.source)) {
            return Ok(others);
        }
        // A saved case may have this very input, and another answer than the reference gives.
        for case in cases {
            if let Some(saved) = &case.answer
                && has_input(case, input).unwrap_or(false)
            {
                let other = weigh(saved, Witness::SavedCase(Origin::of(&case.name)), saved);
                if other.backs_solver {
                    others.push(other);
                }
            }
        }
        Ok(others)
    }

    fn second_build(&self, reference: &Path, input: &Path, answer: &Path) -> Result<SecondBuild> {
        let Some(reference) = self.reference_at(reference) else {
            return Ok(SecondBuild::SameAnswer);
        };
        let Some(usual) = reference.tool.program()? else { return Ok(SecondBuild::SameAnswer) };
        let checked = reference.tool.checked_program()?.unwrap_or(usual);
        let run = run::run(checked, &[], Some(input), reference.limits())?;
        Ok(match ToolError::of_run(&run, reference.tool.role(), checked) {
            // The build with checks is slower, and needs more memory.
            Some(error) if error.is_limit() => SecondBuild::SameAnswer,
            Some(error) => SecondBuild::Stops {
                error,
                checked: checked.clone().into(),
                usual: usual.clone().into(),
            },
            None if self.comparer.accepts(input, answer, &run.stdout) => SecondBuild::SameAnswer,
            None => SecondBuild::OtherAnswer,
        })
    }
}

impl ProblemJudge<'_> {
    fn reference_at(&self, path: &Path) -> Option<&Reference<'_>> {
        Some(&self.references[self.place_of_reference(path)?])
    }
}

/// UTF-16 and CRLF make a file four times as long at most, so a longer one need not be decoded.
fn has_input(case: &Case, input: &Path) -> Result<bool> {
    let could_be = files::size(&case.input)? <= 4 * files::size(input)? + 4;
    Ok(could_be && cases::same_content(&case.input, input)?)
}
