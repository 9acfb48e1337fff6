//! Asks the validator of testcase.ac whether an input is legal, for as long as it can be trusted.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use anyhow::Result;

use super::helper::{Helper, Session};
use super::memo::Memo;
use super::package::origin_of;
use crate::build::lazy::Lazy;
use crate::build::tool_error::ToolError;
use crate::judge::{Trust, Validity, is_validators_refusal};
use crate::run::limits::Limits;
use crate::run::{self, Program};
use crate::util::decode::NormalizedFile;
use crate::util::language::tr;
use crate::util::text::display_path;
use crate::util::{files, pool};
use crate::workspace::cases::{self, Origin};
use crate::workspace::problem::Role;

/// How many known inputs it is tried on.
const VETTED_INPUTS: usize = 12;
/// On an input with more bytes than this, a validator may be slow without being broken.
const LARGE: u64 = 64 << 10;
/// For one large input: when a verdict depends on it, and when only the report of a pass does.
const PATIENCE: Duration = Duration::from_secs(60);
const PATIENCE_AFTER_A_PASS: Duration = Duration::from_secs(3);

pub struct Validator<'a> {
    session: Session<'a>,
    pub helper: Helper<'a>,
    limits: Limits,
    /// Inputs that should be legal, each with whether it is a sample. It must accept those.
    known: Vec<(PathBuf, bool)>,
    trust: Lazy<Trust>,
    is_set_aside: AtomicBool,
}

enum Said {
    Accepts,
    Refuses(String),
    Failed(ToolError),
}

impl<'a> Validator<'a> {
    pub fn new(
        session: &Session<'a>,
        helper: Helper<'a>,
        fixed: &[(PathBuf, Option<PathBuf>)],
    ) -> Self {
        let own = session.problem.cases.iter().filter(|case| case.is_checked());
        let own = own.map(|case| (case.input.clone(), cases::is_sample(&case.name)));
        let theirs =
            fixed.iter().map(|(input, _)| (input.clone(), origin_of(input) == Origin::Official));
        let mut known = Vec::from_iter(own.chain(theirs));
        known.sort_by_cached_key(|(path, is_sample)| (!is_sample, files::size(path).unwrap_or(0)));
        let limits = Limits::tool(&session.problem.settings);
        let (session, trust, is_set_aside) = (session.clone(), Lazy::new(), false.into());
        Self { session, helper, limits, known, trust, is_set_aside }
    }

    pub fn rule(&self, input: &Path) -> Result<Validity> {
        self.rule_within(input, PATIENCE)
    }

    fn rule_within(&self, input: &Path, patience: Duration) -> Result<Validity> {
        let Some((program, trust)) = self.vetted()? else { return Ok(Validity::Unknown) };
        Ok(match self.ask_forgiving_blanks(program, input, patience)? {
            Said::Accepts => Validity::Legal,
            Said::Refuses(said) => {
                Validity::Illegal { validator: self.helper.path.clone(), said, trust }
            }
            // That says nothing against its rulings on other inputs.
            Said::Failed(error) if error.is_timeout() && files::size(input)? > LARGE => {
                Validity::Unknown
            }
            Said::Failed(error) => {
                self.set_aside(failed(&error));
                Validity::Unknown
            }
        })
    }

    /// Which of these inputs it refuses. A large one takes seconds, so the rulings are remembered.
    pub fn refuses_each(&self, inputs: &[&Path], jobs: usize) -> Result<Vec<bool>> {
        let Some((program, _)) = self.vetted()? else { return Ok(vec![false; inputs.len()]) };
        let memo = Memo::load(&self.session, "rulings", program)?;
        let refuses = |input: &&Path| {
            let question = files::digest(input)?.to_le_bytes();
            if let Some(answer) = memo.recall(&question) {
                return Ok(answer == "true");
            }
            let ruling = self.rule_within(input, PATIENCE_AFTER_A_PASS)?;
            let is_refused = matches!(ruling, Validity::Illegal { .. });
            if ruling != Validity::Unknown {
                memo.keep(&question, is_refused.to_string());
            }
            Ok(is_refused)
        };
        let rulings = pool::map(inputs, jobs, refuses).into_iter().collect();
        memo.save();
        rulings
    }

    /// For a guess at a smaller input. Those are mostly nonsense, so a crash only means no.
    pub fn accepts_guess(&self, input: &Path) -> Result<bool> {
        let Some((program, _)) = self.vetted()? else { return Ok(false) };
        Ok(matches!(self.ask(program, input, PATIENCE)?, Said::Accepts))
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
        let mut trust = Trust::Unproven;
        for (path, is_sample) in self.known.iter().take(VETTED_INPUTS) {
            if trust == Trust::Proven && !is_sample {
                break;
            }
            let input = NormalizedFile::lenient(path)?;
            let notice = match self.ask_forgiving_blanks(program, &input.path, PATIENCE)? {
                Said::Accepts => {
                    trust = Trust::Proven;
                    continue;
                }
                _ if !is_sample => continue,
                Said::Refuses(_) => tr!(
                    "the validator {validator} is set aside, because it refuses the sample {sample}",
                    "밸리데이터 {validator} 파일은 예제 {sample} 파일을 거부해서 쓰지 않습니다",
                    validator = display_path(&self.helper.path),
                    sample = display_path(path)
                ),
                Said::Failed(error) => failed(&error),
            };
            self.set_aside(notice);
            break;
        }
        Ok(trust)
    }

    fn set_aside(&self, why: String) {
        if !self.is_set_aside.swap(true, Relaxed) {
            self.session.warn(why);
        }
    }

    /// Validators are strict about blanks at line ends, which BOJ's own data can have.
    fn ask_forgiving_blanks(
        &self,
        program: &Program,
        input: &Path,
        patience: Duration,
    ) -> Result<Said> {
        let reply = self.ask(program, input, patience)?;
        if let Said::Refuses(_) = reply
            && let Some(tidy) = NormalizedFile::tidied(input)?
        {
            return self.ask(program, &tidy.path, patience);
        }
        Ok(reply)
    }

    fn ask(&self, program: &Program, input: &Path, patience: Duration) -> Result<Said> {
        let time = if files::size(input)? > LARGE { patience } else { self.limits.cpu };
        let run = run::run(program, &[], Some(input), self.limits.with_time(time))?;
        let said = run.stderr.clone().unwrap_or_default();
        let is_refusal = run.fault.is_some_and(|fault| is_validators_refusal(fault, &said));
        Ok(match ToolError::of_run(&run, Role::Validator, program) {
            None => Said::Accepts,
            Some(_) if is_refusal => Said::Refuses(said),
            Some(error) => Said::Failed(error),
        })
    }
}

fn failed(error: &ToolError) -> String {
    let path = display_path(&error.source);
    tr!("{path} is set aside, because {error}", "{path} 파일은 쓰지 않습니다. {error}")
}
