//! One stress run: the generator makes an input, the brute force answers, the solver is judged.
//!
//! A generator reads `seed size choice…` on standard input, prints an input, and reports the
//! choices that it used on standard error, as `choices: 3 0 7`. Users store generators, so this
//! cannot change. `templates/generate.rs` is the other side of it.

use std::io::{BufRead, BufReader, Seek};

use anyhow::{Context, Result, anyhow};
use indicatif::ProgressBar;

use crate::judge::excerpt::Excerpt;
use crate::judge::{Judge, outcome::Outcome};
use crate::report::evidence;
use crate::run::Program;
use crate::run::limits::Limits;
use crate::run::{self, Run};
use crate::util::decode::NormalizedFile;
use crate::util::files;
use crate::util::text::display_path;
use crate::workspace::problem::Role;

pub struct Lab {
    pub generator: Program,
    pub brute: Program,
    pub solver: Program,
    pub judge: Judge,
    /// For the generator and the brute force.
    pub limits: Limits,
    pub jobs: usize,
    pub progress: ProgressBar,
}

/// What the generator is told.
pub struct Plan {
    /// For choices beyond the given ones.
    pub seed: u64,
    /// How far above its minimum a length drawn from the seed may be.
    pub size: u64,
    pub choices: Vec<u64>,
}

pub struct Input {
    pub file: NormalizedFile,
    pub bytes: u64,
    /// The choices that make this input.
    pub choices: Vec<u64>,
}

pub struct Trial {
    pub input: Input,
    pub answer: NormalizedFile,
    pub answer_size: u64,
    pub outcome: Outcome,
}

impl Lab {
    pub fn generate(&self, plan: &Plan) -> Result<Input> {
        let numbers = [&plan.seed, &plan.size].into_iter().chain(&plan.choices);
        let told = NormalizedFile::of_text(
            numbers.map(|n| n.to_string() + " ").collect::<String>().as_bytes(),
        )?;
        let run = run::run(&self.generator, &[], Some(&told.path), self.limits)?;
        if let Some(failure) = run.failure(Role::Generator, &self.generator) {
            return Err(failure.into());
        }
        let choices = reported_choices(&run).with_context(|| {
            let advice =
                "it must make one `Choices`, as `stress --init` writes it, and return from main";
            format!(
                "the generator {} reported no choices: {advice}",
                display_path(&self.generator.source)
            )
        })?;
        let file = NormalizedFile::of_output(run.stdout)?.without_flaw()?;
        Ok(Input { bytes: files::size(&file.path)?, file, choices })
    }

    pub fn test(&self, input: Input) -> Result<Trial> {
        let path = &input.file.path;
        let run = run::run(&self.brute, &[], Some(path), self.limits)?;
        if let Some(failure) = run.failure(Role::Brute, &self.brute) {
            let given = evidence::input(&Excerpt::of(path, None)?);
            let given = anstream::adapter::strip_str(&given);
            let blame = crate::report::reason::tool_failure(&failure);
            return Err(anyhow!("{}\n{given}", blame.trim_end()));
        }
        let answer = NormalizedFile::of_output(run.stdout)?.without_flaw()?;
        let outcome = self.judge.case(&self.solver, path, Some(&answer.path))?;
        Ok(Trial { input, answer_size: files::size(&answer.path)?, answer, outcome })
    }
}

/// `None` unless there is exactly one report: two would mean two `Choices`, which cannot replay.
fn reported_choices(run: &Run) -> Option<Vec<u64>> {
    run.stderr_file.as_ref()?.rewind().ok()?;
    let lines = BufReader::new(run.stderr_file.as_ref()?).split(b'\n').map_while(Result::ok);
    let mut reports = lines.filter(|line| line.starts_with(b"choices:"));
    let report = reports.next().filter(|_| reports.next().is_none())?;
    str::from_utf8(&report).ok()?.split_whitespace().skip(1).map(|word| word.parse().ok()).collect()
}
