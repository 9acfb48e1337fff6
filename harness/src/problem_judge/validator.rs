//! Asks the validator of testcase.ac whether an input is legal.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;

use super::tool::Tool;
use crate::build::lazy::Lazy;
use crate::build::tool_error::ToolError;
use crate::judge::{Trust, Validity, is_validators_refusal};
use crate::run::{self, Program};
use crate::testcase_ac::{ProblemFolder, origin_of};
use crate::util::decode::NormalizedFile;
use crate::util::files;
use crate::util::language::tr;
use crate::util::text::display_path;
use crate::workspace::cases::{self, Origin};
use crate::workspace::problem::Role;

/// How many known inputs it is tried on.
const KNOWN_INPUTS: usize = 12;
/// On an input with more bytes than this, a validator may be slow without being broken.
const LARGE: u64 = 64 << 10;
const TIME_FOR_LARGE: Duration = Duration::from_secs(30);

pub struct Validator<'a> {
    pub tool: Tool<'a>,
    /// Inputs that should be legal: the samples, and then the others by size.
    known: Vec<KnownInput>,
    /// `None` if it does not accept a sample. Then it is not used.
    trust: Lazy<Option<Trust>>,
}

struct KnownInput {
    path: PathBuf,
    is_sample: bool,
}

enum Said {
    Accepts,
    Refuses(String),
    Failed(ToolError),
}

impl<'a> Validator<'a> {
    pub(super) fn new(tool: Tool<'a>, folder: &ProblemFolder) -> Self {
        let mut known = Vec::new();
        for case in tool.session.problem.cases.iter().filter(|case| case.is_checked()) {
            let is_sample = cases::is_sample(&case.name);
            known.push(KnownInput { path: case.input.clone(), is_sample });
        }
        for (path, _) in &folder.fixed {
            let is_sample = origin_of(path) == Origin::Official;
            known.push(KnownInput { path: path.clone(), is_sample });
        }
        known.sort_by_cached_key(|it| (!it.is_sample, files::size(&it.path).unwrap_or(0)));
        known.truncate(KNOWN_INPUTS);
        Self { tool, known, trust: Lazy::new() }
    }

    /// Whether it is built, and accepts the samples.
    pub fn is_usable(&self) -> Result<bool> {
        Ok(self.usable()?.is_some())
    }

    /// For an input that someone else wrote or generated.
    pub fn rule(&self, input: &Path) -> Result<Validity> {
        let Some((program, trust)) = self.usable()? else { return Ok(Validity::Unknown) };
        Ok(match self.ask_forgiving_blanks(program, input)? {
            Said::Accepts => Validity::Legal,
            Said::Refuses(said) => {
                Validity::Illegal { validator: self.tool.path.clone(), said, trust }
            }
            Said::Failed(error) => {
                self.tool.warn_of(&error);
                Validity::Unknown
            }
        })
    }

    /// For an input that we made up. It may well be nonsense, so a crash only means no.
    pub fn accepts(&self, input: &Path) -> Result<bool> {
        let Some((program, _)) = self.usable()? else { return Ok(false) };
        Ok(matches!(self.ask(program, input)?, Said::Accepts))
    }

    fn usable(&self) -> Result<Option<(&Program, Trust)>> {
        let Some(program) = self.tool.program()? else { return Ok(None) };
        let trust = *self.trust.get(|| self.try_known_inputs(program))?;
        Ok(trust.map(|trust| (program, trust)))
    }

    fn try_known_inputs(&self, program: &Program) -> Result<Option<Trust>> {
        let mut trust = Trust::Unproven;
        for KnownInput { path, is_sample } in &self.known {
            if trust == Trust::Proven && !is_sample {
                break;
            }
            let why =
                match self.ask_forgiving_blanks(program, &NormalizedFile::lenient(path)?.path)? {
                    Said::Accepts => {
                        trust = Trust::Proven;
                        continue;
                    }
                    _ if !is_sample => continue,
                    Said::Refuses(_) => tr!(
                        "it refuses the sample {sample}",
                        "예제 {sample} 파일을 거부합니다",
                        sample = display_path(path)
                    ),
                    Said::Failed(error) => error.to_string(),
                };
            self.tool.session.warnings.add(tr!(
                "{validator} is set aside, because {why}",
                "{validator} 파일은 쓰지 않습니다. {why}",
                validator = display_path(&self.tool.path)
            ));
            return Ok(None);
        }
        Ok(Some(trust))
    }

    /// Validators are strict about blanks at line ends, which BOJ's own data can have.
    fn ask_forgiving_blanks(&self, program: &Program, input: &Path) -> Result<Said> {
        let said = self.ask(program, input)?;
        if let Said::Refuses(_) = said
            && let Some(tidy) = NormalizedFile::tidied(input)?
        {
            return self.ask(program, &tidy.path);
        }
        Ok(said)
    }

    fn ask(&self, program: &Program, input: &Path) -> Result<Said> {
        let mut limits = self.tool.session.limits;
        if files::size(input)? > LARGE {
            limits = limits.with_time(TIME_FOR_LARGE);
        }
        let run = run::run(program, &[], Some(input), limits)?;
        let said = run.stderr.clone().unwrap_or_default();
        let is_refusal = run.fault.is_some_and(|fault| is_validators_refusal(fault, &said));
        Ok(match ToolError::of_run(&run, Role::Validator, program) {
            None => Said::Accepts,
            Some(_) if is_refusal => Said::Refuses(said),
            Some(error) => Said::Failed(error),
        })
    }
}
