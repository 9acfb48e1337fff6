//! Keeps a bug that `stress` found red, where the case's answer alone would not show it.

use std::path::Path;

use anyhow::Result;

use super::compare::{Comparison, compare};
use super::outcome::{Evidence, Outcome, Reason};
use super::verdict::Verdict;
use super::wraps::Wraps;
use crate::build::{Builder, Profile};
use crate::run::limits::{Fault, Limits};
use crate::run::{Program, Run};
use crate::util::decode::NormalizedFile;
use crate::util::files;
use crate::workspace::cases::{Case, Reminder};
use crate::workspace::problem::Source;
use crate::workspace::tools;

/// The other builds of a solver that its cases' reminders ask for.
pub struct Reminders(Vec<(Reminder, Program)>);

impl Reminders {
    /// A build that does not compile is left out.
    pub fn new(builder: &Builder, solver: &Source, cases: &[&Case]) -> Result<Self> {
        let mut builds = Vec::new();
        for (kind, profile) in
            [(Reminder::Overflow, Profile::Checked), (Reminder::Assertion, Profile::Debug)]
        {
            if cases.iter().any(|case| case.reminders.contains(&kind)) {
                builds.extend(builder.build_if_it_compiles(solver, profile)?.map(|it| (kind, it)));
            }
        }
        Ok(Self(builds))
    }

    /// The failure, if a solver whose `run` passed on the decoded `input` still has the bug.
    pub fn check(
        &self,
        wraps: &Wraps,
        case: &Case,
        input: &Path,
        run: &Run,
    ) -> Result<Option<Outcome>> {
        let comparer = wraps.comparer;
        // A checker that the user has written since then has the last word.
        if case.reminders.contains(&Reminder::Refused) && !tools::has_own_judge(comparer.problem) {
            let path = Reminder::Refused.beside(&case.input);
            let refused = NormalizedFile::lenient(&path)?;
            let mut refused = files::stream(&refused.path)?;
            let comparison = compare(&mut refused, &mut files::stream(&run.stdout)?, None)?;
            if matches!(comparison, Comparison::Same | Comparison::FewerBlanks) {
                let evidence = Some(Evidence::of_files(input, None, &run.stdout, None)?);
                let outcome = Outcome::new(Verdict::Wrong, Reason::RefusedBefore(path));
                return Ok(Some(Outcome { evidence, usage: run.usage, ..outcome }));
            }
        }
        for (kind, program) in self.0.iter().filter(|(kind, _)| case.reminders.contains(kind)) {
            let limits = Limits::checked(&comparer.problem.settings);
            let (outcome, checked_run) = comparer.attempt(program, input, None, limits)?;
            if checked_run.fault != Some(Fault::Panic) {
                continue;
            }
            if *kind == Reminder::Assertion || wraps.harmful(input)?.is_some() {
                return Ok(Some(Outcome { usage: run.usage, ..outcome }));
            }
        }
        Ok(None)
    }
}
