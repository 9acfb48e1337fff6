//! Tries the checker and the references on cases whose answers are known, before we trust them.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::cast::Cast;
use super::notice::Notice;
use super::orders::Owner;
use super::reference::{Answer, Patience, Reference};
use crate::judge::outcome::Outcome;
use crate::judge::verdict::Verdict;
use crate::run;
use crate::util::decode::NormalizedFile;
use crate::util::{files, temporary};
use crate::workspace::problem::Role;

/// For each reference. The smallest cases come first.
const PATIENCE: Duration = Duration::from_secs(3);

impl Cast {
    /// A checker must accept a right answer. One of testcase.ac that does not is set aside.
    pub fn vet_checker(&mut self) -> Result<()> {
        let (Some(checker), Some([case, answer])) = (&self.judge.checker, self.checked.first())
        else {
            return Ok(());
        };
        let input = NormalizedFile::lenient(case)?;
        let program = checker.program.source.clone();
        let outcome = match checker.check(&input.path, Some(answer), answer) {
            Ok((Verdict::Accepted, _)) => {
                let empty = checker.check(&input.path, Some(answer), &temporary::file_with(b"")?);
                if matches!(empty, Ok((Verdict::Accepted, _))) && !files::is_blank(answer)? {
                    self.notices.push(Notice::CheckerAcceptsNothing(program));
                }
                return Ok(());
            }
            Ok((verdict, reason)) => Outcome::without_run(verdict, reason),
            Err(error) => Outcome::error(error),
        };
        run::sys::interrupt::check()?;
        let notice = Notice::FailsCase {
            role: Role::Checker,
            program,
            case: case.clone(),
            outcome: Box::new(outcome),
        };
        if !self.has_their_checker() {
            return Err(notice.into());
        }
        self.judge.checker = None;
        self.notices.extend([notice, Notice::ManyAnswersWithoutChecker]);
        Ok(())
    }

    /// Keeps the references that pass. The file that the user named must pass.
    pub fn vet_references(&mut self) -> Result<()> {
        for mut reference in std::mem::take(&mut self.references) {
            match self.vet(&mut reference)? {
                None => self.references.push(reference),
                Some(notice) if reference.owner == Owner::Against => return Err(notice.into()),
                Some(notice) => self.notices.push(notice),
            }
        }
        if let [only] = &self.references[..]
            && only.owner == Owner::TestcaseAc
            && only.cases_passed == 0
        {
            self.notices.push(Notice::Unproven(only.program.source.clone()));
        }
        Ok(())
    }

    fn vet(&self, reference: &mut Reference) -> Result<Option<Notice>> {
        let start = Instant::now();
        let is_own = reference.owner == Owner::User;
        let mut has_empty_answer = false;
        for [case, answer] in self.checked.iter().take_while(|_| start.elapsed() < PATIENCE) {
            let input = NormalizedFile::lenient(case)?;
            let outcome = match reference.ask(&input.path, self.limits, Patience::Short)? {
                // A brute force may give up on a case that is too large for it.
                Answer::Failed(failure) if failure.is_limit() => break,
                Answer::Failed(_) if is_own => continue,
                Answer::Silent(_) if is_own && !files::is_blank(answer)? => continue,
                Answer::Failed(failure) => Outcome::error(failure.into()),
                Answer::Given(run) | Answer::Silent(run) => self
                    .judge
                    .assess(&input.path, Some(answer), &run)
                    .unwrap_or_else(Outcome::error),
            };
            run::sys::interrupt::check()?;
            if matches!(outcome.verdict, Verdict::Accepted | Verdict::Unchecked) {
                reference.cases_passed += usize::from(outcome.verdict == Verdict::Accepted);
                has_empty_answer |= files::is_blank(answer)?;
            } else if self.objection(&input.path, true)?.is_none() {
                let role = reference.role();
                let program = reference.program.source.clone();
                return Ok(Some(Notice::FailsCase {
                    role,
                    program,
                    case: case.clone(),
                    outcome: Box::new(outcome),
                }));
            }
        }
        reference.may_print_nothing = has_empty_answer || !is_own && reference.cases_passed > 0;
        Ok(None)
    }

    /// What the validator says against an input, if there is one and it refuses. Validators are
    /// strict about blanks at line ends, which `forgives_blanks` takes away first.
    pub fn objection(&self, input: &Path, forgives_blanks: bool) -> Result<Option<String>> {
        let Some(validator) = &self.validator else { return Ok(None) };
        let limits = self.limits.with_time(4 * self.limits.cpu);
        let mut run = run::run(validator, &[], Some(input), limits)?;
        if run.fault.is_some() && forgives_blanks {
            let text = files::read(input)?;
            let lines = text.trim_ascii_end().split(|&byte| byte == b'\n');
            let trimmed: Vec<u8> =
                lines.flat_map(|line| line.trim_ascii_end().iter().chain(b"\n")).copied().collect();
            if trimmed != text {
                run = run::run(validator, &[], Some(&temporary::file_with(&trimmed)?), limits)?;
            }
        }
        Ok(run.fault.map(|_| run.stderr.unwrap_or_default()))
    }
}
