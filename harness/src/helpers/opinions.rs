//! Gives the rules on evidence what they ask for: the word of the validator and of each reference.

use std::path::Path;

use anyhow::Result;

use super::helper::Owner;
use super::programs::Programs;
use super::reference::{Answer, Reference};
use crate::build::tool_error::ToolError;
use crate::judge::{Comparer, Doubt, Expected, Judge, Opinion, Validity};
use crate::run::limits::Fault;
use crate::run::sys::interrupt;
use crate::run::{self, Program};
use crate::util::decode::NormalizedFile;
use crate::util::{files, pool};
use crate::workspace::cases;

impl Judge for Programs<'_> {
    fn comparer(&self) -> &Comparer<'_> {
        &self.comparer
    }

    fn validate(&self, input: &Path) -> Result<Validity> {
        self.validator.as_ref().map_or(Ok(Validity::Unknown), |validator| validator.rule(input))
    }

    fn is_misread(&self, input: &Path, answer: Expected) -> Result<bool> {
        let candidate = self.references.iter().find(|it| it.helper.path == answer.source);
        let Some(candidate) = candidate.filter(|it| it.helper.owner == Owner::TestcaseAc) else {
            return Ok(false);
        };
        let text = files::read(input)?;
        let (Some(rest @ [_, ..]), Some(reference)) =
            (text.strip_prefix(b"\n"), self.vetted(candidate)?)
        else {
            return Ok(false);
        };
        match reference.ask(&NormalizedFile::of_text(rest)?.path, self.limits)? {
            Answer::Given(run) => cases::same_content(&run.stdout, answer.file),
            _ => Ok(false),
        }
    }

    fn opinions(&self, input: &Path, answer: Expected, output: &Path) -> Result<Vec<Opinion>> {
        let opinion = |by: &Path, said: &Path| Opinion {
            by: by.to_owned(),
            backs_answer: said == answer.file || self.comparer.accepts(input, answer.file, said),
            backs_solver: said != answer.file && self.comparer.accepts(input, said, output),
            fails: None,
        };
        let ask = |reference: &Reference, by: &Path| -> Result<Option<Opinion>> {
            if by == answer.source {
                return Ok(Some(opinion(by, answer.file)));
            }
            let limits = reference.usual_limits(self.limits);
            let Answer::Given(run) = reference.ask(input, limits)? else { return Ok(None) };
            let fails = reference.fails.as_ref().map(|it| (it.case.clone(), it.origin));
            Ok(Some(Opinion { fails, ..opinion(by, &run.stdout) }))
        };
        // A brute force that does not compile must not hide the solver's failure.
        let asked = pool::map(&self.references, pool::cores(), |candidate| {
            ask(self.vetted(candidate).ok()??, &candidate.helper.path).ok()?
        });
        interrupt::check()?;
        let mut opinions = Vec::from_iter(asked.into_iter().flatten());
        // A saved case may have this very input, and another answer than the reference gives now.
        for case in self.session.problem.cases.iter().filter(|_| answer.source != answer.file) {
            if let Some(saved) = &case.answer
                && files::identical(&case.input, input).unwrap_or(false)
            {
                opinions.extend(Some(opinion(saved, saved)).filter(|it| it.backs_solver));
            }
        }
        Ok(opinions)
    }

    fn second_build(&self, reference: &Path, input: &Path, answer: &Path) -> Result<Option<Doubt>> {
        let candidate = self.references.iter().find(|it| it.helper.path == reference);
        let Some(helper) = candidate.map(|it| &it.helper) else { return Ok(None) };
        let Some(program) = helper.checked_program()?.or(helper.program()?) else {
            return Ok(None);
        };
        let run = run::run(program, &[], Some(input), self.limits)?;
        let Some(fault) = run.fault else {
            let agrees = self.comparer.accepts(input, answer, &run.stdout);
            return Ok(
                (!agrees).then(|| Doubt::Unsteady(helper.owner.role(), reference.to_owned()))
            );
        };
        if fault.is_limit() || self.stops_on_a_known_case(program)? {
            return Ok(None);
        }
        Ok(ToolError::of_run(&run, helper.owner.role(), program).map(Doubt::Overflows))
    }
}

impl Programs<'_> {
    /// An overflow that also happens where the answer is right does no harm, as in a hash.
    fn stops_on_a_known_case(&self, checked: &Program) -> Result<bool> {
        for known in self.known.iter().take(4) {
            let input = NormalizedFile::lenient(&known.input)?;
            let fault = run::run(checked, &[], Some(&input.path), self.limits)?.fault;
            if matches!(fault, Some(Fault::Panic | Fault::Exit(_))) {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
