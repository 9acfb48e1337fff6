//! Asks the validator of testcase.ac whether an input is legal, for as long as it can be trusted.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::Result;

use super::helper::{Helper, Lazy, Session};
use super::notice::Notice;
use crate::build::tool_error::ToolError;
use crate::judge::refusal;
use crate::run::limits::Limits;
use crate::run::{self, Program};
use crate::util::decode::NormalizedFile;
use crate::util::{files, temporary, text};
use crate::workspace::problem::Role;

/// How many samples, and how many other cases, it is tried on.
const VETTED_INPUTS: usize = 8;

#[derive(Clone, Debug, PartialEq)]
pub enum Ruling {
    Legal,
    Illegal {
        validator: PathBuf,
        said: String,
        trust: Trust,
    },
    /// There is no validator, or it was set aside.
    None,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Trust {
    /// It has accepted an input that is known to be legal.
    Proven,
    Unproven,
}

pub struct Validator<'a> {
    session: Session<'a>,
    pub helper: Helper<'a>,
    limits: Limits,
    /// It must accept these. It may refuse the user's other cases.
    samples: Vec<PathBuf>,
    trust: Lazy<Trust>,
    is_set_aside: AtomicBool,
}

enum Said {
    Accepts,
    Refuses(String),
    Failed(ToolError),
}

impl<'a> Validator<'a> {
    pub fn new(session: Session<'a>, helper: Helper<'a>, samples: Vec<PathBuf>) -> Self {
        let limits = Limits::tool(&session.problem.settings);
        Self { session, helper, limits, samples, trust: Lazy::new(), is_set_aside: false.into() }
    }

    pub fn rule(&self, input: &Path) -> Result<Ruling> {
        let Some((program, trust)) = self.vetted()? else { return Ok(Ruling::None) };
        Ok(match self.ask_forgiving_blanks(program, input)? {
            Said::Accepts => Ruling::Legal,
            Said::Refuses(said) => {
                Ruling::Illegal { validator: self.helper.path.clone(), said, trust }
            }
            Said::Failed(error) => {
                self.set_aside(Notice::ValidatorFailed(error));
                Ruling::None
            }
        })
    }

    /// For a guess at a smaller input. Those are mostly nonsense, so a crash only means no.
    pub fn accepts_guess(&self, input: &Path) -> Result<bool> {
        let Some((program, _)) = self.vetted()? else { return Ok(false) };
        Ok(matches!(self.ask(program, input)?, Said::Accepts))
    }

    pub fn is_usable(&self) -> Result<bool> {
        Ok(self.vetted()?.is_some())
    }

    fn vetted(&self) -> Result<Option<(&Program, Trust)>> {
        let Some(program) = self.helper.program()? else { return Ok(None) };
        let trust = *self.trust.get(|| self.vet(program))?;
        Ok((!self.is_set_aside.load(Relaxed)).then_some((program, trust)))
    }

    fn vet(&self, program: &Program) -> Result<Trust> {
        let cases = self.session.problem.cases.iter().filter(|case| case.is_checked());
        let cases = cases.map(|case| &case.input).take(VETTED_INPUTS);
        let mut trust = Trust::Unproven;
        for path in self.samples.iter().take(VETTED_INPUTS).chain(cases) {
            let notice =
                match self.ask_forgiving_blanks(program, &NormalizedFile::lenient(path)?.path)? {
                    Said::Accepts => {
                        trust = Trust::Proven;
                        continue;
                    }
                    _ if !self.samples.contains(path) => continue,
                    Said::Refuses(_) => {
                        Notice::ValidatorRefusesSample(self.helper.path.clone(), path.clone())
                    }
                    Said::Failed(error) => Notice::ValidatorFailed(error),
                };
            self.set_aside(notice);
            break;
        }
        Ok(trust)
    }

    fn set_aside(&self, why: Notice) {
        if !self.is_set_aside.swap(true, Relaxed) {
            self.session.warn(why);
        }
    }

    /// Validators are strict about blanks at line ends, which BOJ's own data can have.
    fn ask_forgiving_blanks(&self, program: &Program, input: &Path) -> Result<Said> {
        let reply = self.ask(program, input)?;
        if let Said::Refuses(_) = reply {
            let given = files::read(input)?;
            let trimmed = [text::trim_line_ends(&given), vec![b'\n']].concat();
            if trimmed != given {
                return self.ask(program, &temporary::file_with(&trimmed)?);
            }
        }
        Ok(reply)
    }

    fn ask(&self, program: &Program, input: &Path) -> Result<Said> {
        // It is built without optimisation, so it gets two more seconds for each megabyte.
        let time =
            self.limits.cpu + std::time::Duration::from_secs(2 * (files::size(input)? >> 20));
        let run = run::run(program, &[], Some(input), self.limits.with_time(time))?;
        let said = run.stderr.clone().unwrap_or_default();
        let is_refusal = run.fault.is_some_and(|fault| refusal::by_validator(fault, &said));
        Ok(match ToolError::of_run(&run, Role::Validator, program) {
            None => Said::Accepts,
            Some(_) if is_refusal => Said::Refuses(said),
            Some(error) => Said::Failed(error),
        })
    }
}
