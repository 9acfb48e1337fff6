//! A checker must accept the answer, and refuse an output that is plainly not one. It is tested for
//! the first before it blames a solver, and for the second before it accepts another output.

use std::path::Path;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::{Result, bail};
use tempfile::TempPath;

use super::{Checker, Protocol};
use crate::judge::compare::number;
use crate::util::language::tr;
use crate::util::text::display_path;
use crate::util::{files, temporary};

/// Nonsense copies the shape of this much of an output.
const MOST_BYTES: usize = 1 << 20;

impl Checker {
    /// Fails if it refuses the right answer too.
    pub(super) fn vet_refusal(&self, input: &Path, answer: Option<&Path>) -> Result<()> {
        let known_good = self.known_good.first().map(|[input, answer]| (&**input, &**answer));
        let Some((input, answer)) = answer.map(|answer| (input, answer)).or(known_good) else {
            return Ok(());
        };
        let run = self.run(input, Some(answer), answer)?;
        let Some(fault) = run.fault else { return Ok(()) };
        if self.is_failure(&run, fault) || fault.is_limit() {
            return Err(self.failure(&run, fault).into());
        }
        let [nonsense, _] = nonsense_like(answer)?;
        let tells_them_apart = self.run(input, Some(answer), &nonsense)?.fault != run.fault;
        let cause = match tells_them_apart {
            true => exit_code(),
            false => {
                self.order_of_files()
                    + &tr!(" Or else the answer is wrong.", " 아니면 정답 파일이 틀렸습니다.")
            }
        };
        bail!(tr!(
            "the checker {path} is not trusted, because it refuses the answer itself. {cause}{said}",
            "체커 {path} 파일이 정답조차 오답으로 판정해서 믿을 수 없습니다. {cause}{said}",
            path = display_path(&self.program.source),
            said = run.stderr.as_ref().map_or(String::new(), |said| format!("\n{said}"))
        ))
    }

    /// Fails if it accepts nonsense here, and on the known cases too. On one input, anything may be right.
    pub(super) fn vet_acceptance(
        &self,
        input: &Path,
        answer: Option<&Path>,
        output: &Path,
    ) -> Result<()> {
        let model = answer.unwrap_or(output);
        if self.refuses_nonsense.load(Relaxed) || files::is_blank(model)? {
            return Ok(());
        }
        let known =
            self.known_good.iter().map(|[input, answer]| (&**input, Some(&**answer), &**answer));
        for (input, answer, model) in [(input, answer, model)].into_iter().chain(known) {
            for nonsense in nonsense_like(model)? {
                if self.run(input, answer, &nonsense)?.fault.is_some() {
                    self.refuses_nonsense.store(true, Relaxed);
                    return Ok(());
                }
            }
        }
        let [nonsense, _] = nonsense_like(model)?;
        let checks_the_answer = self.run(input, Some(&nonsense), model)?.fault.is_some();
        bail!(tr!(
            "the checker {path} is not trusted, because it accepts nonsense. {cause}",
            "체커 {path} 파일이 엉터리 출력도 정답으로 판정해서 믿을 수 없습니다. {cause}",
            path = display_path(&self.program.source),
            cause = if checks_the_answer { self.order_of_files() } else { exit_code() }
        ))
    }

    fn order_of_files(&self) -> String {
        let order = match self.protocol {
            Protocol::Testlib => "input, output, answer",
            Protocol::Plain | Protocol::Kit => "input, answer, output",
        };
        tr!(
            "The likely cause is the order of its files, which is: {order}.",
            "파일 순서가 원인일 가능성이 큽니다. 순서는 {order}입니다."
        )
    }
}

fn exit_code() -> String {
    tr!(
        "The likely cause is its exit code: 0 must accept, and any other must refuse.",
        "종료 코드가 원인일 가능성이 큽니다. 정답이면 0, 오답이면 다른 값으로 끝나야 합니다."
    )
}

/// Two outputs with the lines and tokens of this one, so that a checker can read them.
/// One has huge numbers that fall, and the other has numbers below zero.
fn nonsense_like(output: &Path) -> Result<[TempPath; 2]> {
    let mut model = files::read(output)?;
    model.truncate(MOST_BYTES);
    let (mut huge, mut low) = (String::new(), String::new());
    let mut count = 0;
    for line in String::from_utf8_lossy(&model).lines() {
        let mut tokens = [Vec::new(), Vec::new()];
        for token in line.split_ascii_whitespace() {
            count += 1;
            let is_number = number(token.as_bytes()).is_some();
            tokens[0].push(if is_number {
                (987_654_321 - count).to_string()
            } else {
                "?".repeat(token.len())
            });
            tokens[1].push(if is_number { "-7".to_owned() } else { "0".to_owned() });
        }
        huge += &(tokens[0].join(" ") + "\n");
        low += &(tokens[1].join(" ") + "\n");
    }
    Ok([temporary::file_with(huge.as_bytes())?, temporary::file_with(low.as_bytes())?])
}
