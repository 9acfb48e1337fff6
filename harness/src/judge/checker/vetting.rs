//! Tries a checker for what can be wrong with one of its kind, before its word counts.
//!
//! The kit finds the files and sets the exit code, so a checker on the kit is never doubted for those.

use std::path::Path;

use anyhow::{Result, bail};
use tempfile::TempPath;

use super::{Checker, PathBuf, Protocol};
use crate::judge::compare::number;
use crate::judge::outcome::{Outcome, Reason};
use crate::judge::verdict::Verdict;
use crate::run::Run;
use crate::util::language::tr;
use crate::util::text::display_path;
use crate::util::{files, temporary};

/// Nonsense copies the shape of this much of an answer.
const MOST_BYTES: usize = 1 << 20;

/// What is known of a checker that refuses nonsense.
#[derive(Clone, Copy, PartialEq)]
pub enum Order {
    /// It takes its files in the right order.
    Right,
    /// It has treated the answer and the output alike.
    Unknown,
}

impl Checker {
    /// The outcome after this run, in which it refused the answer itself or could not read the case.
    pub(super) fn refuses_answer(&self, input: &Path, answer: &Path, run: &Run) -> Result<Outcome> {
        if let Some(fault) = run.fault.filter(|fault| fault.is_limit()) {
            return Err(self.failure(run, fault).into());
        }
        let mut words = tr!(
            "the checker {path} refuses the answer itself, or cannot read the case{said}",
            "체커 {path} 파일이 정답조차 오답으로 판정하거나 케이스를 읽지 못합니다{said}",
            path = display_path(&self.program.source),
            said = run.stderr.as_ref().map_or(String::new(), |said| format!(": {said}"))
        );
        let accepts =
            |[input, answer]: &[PathBuf; 2]| self.accepts(input, answer, answer).unwrap_or(false);
        if self.protocol == Protocol::Plain
            && !self.known_good.iter().any(accepts)
            && let Some(nonsense) = nonsense_like(input, answer, answer)?.first()
        {
            let tells_them_apart = self.run(input, Some(answer), nonsense)?.fault != run.fault;
            let cause = if tells_them_apart { exit_code() } else { order_of_files() };
            words += &tr!("\nIf the answer is right, {cause}", "\n정답이 맞다면 {cause}");
        }
        let checker = self.program.source.clone();
        Ok(Outcome::new(Verdict::Doubt, Reason::RefusesAnswer { checker, words }))
    }

    /// Fails if its word that this output is right cannot be trusted.
    pub(super) fn vet_acceptance(&self, input: &Path, answer: &Path, output: &Path) -> Result<()> {
        if self.protocol == Protocol::Kit || files::identical(answer, output)? {
            return Ok(());
        }
        let is_trusted = match self.order.get() {
            Some(Order::Right) => true,
            // If it accepts the two either way round, their order does not matter.
            Some(Order::Unknown) => self.accepts(input, output, answer)?,
            None => files::is_blank(answer)?,
        };
        if !is_trusted {
            _ = self.order.set(self.try_nonsense([input, answer, output])?);
        }
        Ok(())
    }

    /// On one input anything may be right, so the known cases are tried too.
    fn try_nonsense(&self, files: [&Path; 3]) -> Result<Order> {
        let known = self.known_good.iter().map(|[input, answer]| [&**input, answer, answer]);
        let mut refuses_an_output = false;
        let mut checks_the_answer = false;
        for [input, answer, output] in [files].into_iter().chain(known) {
            let mut all = nonsense_like(input, answer, output)?;
            // A checker of testcase.ac cannot be wrong about its files, so any refusal will do.
            let is_theirs = self.protocol == Protocol::Testlib;
            all.extend(is_theirs.then(|| temporary::file_with(b"")).transpose()?);
            for nonsense in &all {
                let as_output = self.accepts(input, answer, nonsense)?;
                let as_answer = is_theirs || self.accepts(input, nonsense, answer)?;
                if as_answer && !as_output {
                    return Ok(Order::Right);
                }
                refuses_an_output |= !as_output;
                checks_the_answer |= as_output && !as_answer;
            }
        }
        match (checks_the_answer, refuses_an_output) {
            (true, _) => bail!(self.distrust(&order_of_files())),
            (false, false) => bail!(self.distrust(&exit_code())),
            (false, true) => Ok(Order::Unknown),
        }
    }

    fn accepts(&self, input: &Path, answer: &Path, output: &Path) -> Result<bool> {
        Ok(self.run(input, Some(answer), output)?.fault.is_none())
    }

    fn distrust(&self, cause: &str) -> String {
        tr!(
            "the checker {path} is not trusted, because it accepts nonsense; {cause}",
            "체커 {path} 파일이 엉터리 출력도 정답으로 판정해서 믿을 수 없습니다. {cause}",
            path = display_path(&self.program.source)
        )
    }
}

fn order_of_files() -> String {
    tr!(
        "the likely cause is the order of its files, which is: input, answer, output.",
        "파일 순서가 원인일 가능성이 큽니다. 순서는 input, answer, output입니다."
    )
}

fn exit_code() -> String {
    tr!(
        "the likely cause is its exit code: 0 must accept, and any other must refuse.",
        "종료 코드가 원인일 가능성이 큽니다. 정답이면 0, 오답이면 다른 값으로 끝나야 합니다."
    )
}

/// Which of the answer's tokens stay in a piece of nonsense.
#[derive(Clone, Copy)]
enum Kept {
    Nothing,
    WordsAndFirst,
    /// Those that the solver printed too.
    Shared,
}

/// Outputs with the lines and tokens of this answer, so that a checker can read them. Their numbers
/// are huge, below zero, zero, or those of the input.
fn nonsense_like(input: &Path, answer: &Path, output: &Path) -> Result<Vec<TempPath>> {
    let start = |path: &Path| -> Result<String> {
        let bytes = files::read(path)?;
        Ok(String::from_utf8_lossy(&bytes[..bytes.len().min(MOST_BYTES)]).into_owned())
    };
    let input = start(input)?;
    let answer = start(answer)?;
    let output = start(output)?;
    let mut all = Vec::new();
    for kept in [Kept::Nothing, Kept::WordsAndFirst, Kept::Shared] {
        for numbers in ["987654321 987654320", "-7", "0", &input] {
            let text = nonsense(&answer, &output, kept, numbers);
            if !text.split_ascii_whitespace().eq(answer.split_ascii_whitespace()) {
                all.push(temporary::file_with(text.as_bytes())?);
            }
        }
    }
    Ok(all)
}

fn nonsense(answer: &str, output: &str, kept: Kept, numbers: &str) -> String {
    let mut numbers = numbers.split_ascii_whitespace().cycle();
    let mut printed = output.split_ascii_whitespace();
    let mut text = String::new();
    for line in answer.lines() {
        let mut tokens = Vec::new();
        for token in line.split_ascii_whitespace() {
            let is_number = number(token.as_bytes()).is_some();
            let stays = match kept {
                Kept::Nothing => false,
                Kept::WordsAndFirst => !is_number || text.is_empty() && tokens.is_empty(),
                Kept::Shared => printed.next() == Some(token),
            };
            let other = if is_number { numbers.next().unwrap_or("1") } else { "?" };
            tokens.push(if stays { token } else { other });
        }
        text += &(tokens.join(" ") + "\n");
    }
    text
}
