//! Makes a few cases for a problem that has no sample, from the programs of testcase.ac.

use anyhow::{Result, bail};

use super::input::{Input, Stage};
use crate::helpers::{Answer, Lack, Programs, Ruling};
use crate::judge::verdict::Verdict;
use crate::util::decode::NormalizedFile;
use crate::util::language::tr;
use crate::util::{files, pool};

const MOST_CASES: usize = 3;
/// A report shows an input of this size whole.
const MOST_BYTES: u64 = 2 << 10;
/// From each source, and how many of them the references are asked about.
const INPUTS_TRIED: usize = 12;

pub struct FirstCase {
    pub input: NormalizedFile,
    pub answer: NormalizedFile,
}

/// The same programs always give the same cases. The error says why there is none.
pub fn first_cases(programs: &Programs, jobs: usize) -> Result<Vec<FirstCase>> {
    let sources = super::small_ones_of_theirs(programs, 1);
    if sources.is_empty() || programs.references.is_empty() {
        bail!(tr!(
            "it lacks a reference or a source of inputs",
            "정답 코드나 입력을 만들 방법이 없습니다"
        ));
    }
    let references = programs.references.iter().map(|(helper, _)| helper);
    let validator = programs.validator.as_ref().map(|validator| &validator.helper);
    let helpers = programs
        .generators
        .iter()
        .take(1)
        .chain(references)
        .chain(validator)
        .chain(&programs.their_checker);
    pool::map(&Vec::from_iter(helpers), jobs, |helper| helper.program().is_ok());
    if programs.first_reference()?.is_none() {
        bail!(programs.why_no_reference());
    }

    let mut cases = Vec::<FirstCase>::new();
    let mut tried = Vec::new();
    for source in sources {
        for number in 0..source.offer(Stage::Small).total.min(INPUTS_TRIED) {
            let Some(input) = source.input(Stage::Small, number)? else { continue };
            let digest = files::digest(&input.file.path)?;
            if input.bytes > MOST_BYTES || input.file.flaw.is_some() || tried.contains(&digest) {
                continue;
            }
            tried.push(digest);
            if let Some(answer) = agreed_answer(programs, &input)? {
                cases.push(FirstCase { input: input.file, answer });
            }
            if cases.len() == MOST_CASES || tried.len() == INPUTS_TRIED {
                return found(programs, cases);
            }
        }
    }
    found(programs, cases)
}

fn found(programs: &Programs, cases: Vec<FirstCase>) -> Result<Vec<FirstCase>> {
    if cases.is_empty() {
        bail!(programs.session.warnings.take_cause(Lack::Inputs).unwrap_or_else(|| {
            tr!(
                "no small input got an answer that we can trust",
                "믿을 수 있는 답이 나온 작은 입력이 없습니다"
            )
        }));
    }
    Ok(cases)
}

/// `None` after any crash or doubt, and for an empty answer.
fn agreed_answer(programs: &Programs, input: &Input) -> Result<Option<NormalizedFile>> {
    let path = &*input.file.path;
    if matches!(programs.rule(path)?, Ruling::Illegal { .. }) {
        return Ok(None);
    }
    let mut references = programs.trusted_references().collect::<Result<Vec<_>>>()?;
    if let [only] = references[..] {
        references.push(only);
    }
    let mut answers = Vec::new();
    // A small input needs no more time than BOJ gives for the largest.
    let limits = programs.limits.with_time(programs.limits.cpu.min(2 * programs.settings.time()));
    for reference in references {
        let Answer::Given(run) = reference.ask(path, limits)? else { return Ok(None) };
        answers.push(NormalizedFile::of_output(run.stdout)?);
    }
    answers.extend(input.answer.as_deref().map(NormalizedFile::lenient).transpose()?);
    let judge = programs.judge()?;
    for other in &answers {
        let agrees =
            matches!(judge.check(path, &answers[0].path, &other.path), Ok(Verdict::Accepted));
        if !agrees || other.flaw.is_some() || files::is_blank(&other.path)? {
            return Ok(None);
        }
    }
    Ok(answers.into_iter().next())
}
