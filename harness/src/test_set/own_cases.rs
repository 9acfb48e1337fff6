//! The references' answers to the user's own cases, and to cases that have no answer.
//!
//! They are kept beside the test set, but are no part of it. So a new case does not make a new set.

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::maker::TestMaker;
use super::pack;
use super::shelf::Shelf;
use super::test::{Answer, Input, Test};
use crate::judge::InputMaker;
use crate::util::decode::NormalizedFile;
use crate::util::{files, pool};
use crate::workspace::cases::{Case, Origin};

const PACK: &str = "cases";
/// Longer answers are not kept.
pub const MOST_BYTES: u64 = 8 << 20;

#[derive(PartialEq, Serialize, Deserialize)]
struct Asked {
    input_digest: u64,
    /// The place of the reference that answered. Its answer is the pack's next file.
    reference: Option<usize>,
}

/// A test for each of those cases that a reference can answer.
pub fn tests(maker: &TestMaker, shelf: &Shelf, jobs: usize) -> Result<Vec<Test>> {
    let judge = maker.judge;
    let is_wanted = |case: &&Case| !case.is_checked() || Origin::of(&case.name) == Origin::User;
    let cases = Vec::from_iter(judge.problem().cases.iter().filter(is_wanted));
    if cases.is_empty() || judge.references().is_empty() {
        return Ok(Vec::new());
    }
    let input_of = |case: &Case| {
        Input::new(NormalizedFile::strict(&case.input)?, &case.input, InputMaker::OwnCase)
    };
    let inputs = cases.iter().map(|case| input_of(case)).collect::<Result<Vec<_>>>()?;
    let digests =
        inputs.iter().map(|it| files::digest(&it.file.path)).collect::<Result<Vec<_>>>()?;
    if let Ok((asked, answers)) = pack::read::<Vec<Asked>>(&shelf.path(PACK))
        && asked.iter().map(|it| it.input_digest).eq(digests.iter().copied())
    {
        return Ok(restore(maker, inputs, &asked, answers));
    }
    let mut tests = Vec::new();
    for answered in pool::map(&cases, jobs, |case| maker.answer(input_of(case)?)) {
        tests.extend(answered?.test);
    }
    store(maker, shelf, &tests, &digests)?;
    tests.retain(|test| test.answer.is_some());
    Ok(tests)
}

fn restore(
    maker: &TestMaker,
    inputs: Vec<Input>,
    asked: &[Asked],
    answers: Vec<NormalizedFile>,
) -> Vec<Test> {
    let references = maker.judge.references();
    let answered = inputs.into_iter().zip(asked);
    let answered =
        answered.filter_map(|(input, asked)| Some((input, references.get(asked.reference?)?)));
    let mut tests = Vec::new();
    for ((input, reference), file) in answered.zip(answers) {
        let answer = Answer { file, source: reference.tool.path.clone(), origin: Origin::Program };
        tests.push(Test { input, answer: Some(answer), references_timed_out: false });
    }
    tests
}

fn store(maker: &TestMaker, shelf: &Shelf, tests: &[Test], digests: &[u64]) -> Result<()> {
    let answers = Vec::from_iter(tests.iter().filter_map(Test::answer_path));
    let bytes = answers.iter().map(|answer| files::size(answer)).sum::<Result<u64>>()?;
    // A reference that cannot be built today may answer tomorrow.
    if bytes > MOST_BYTES || !maker.judge.session().unbuilt().is_empty() {
        return Ok(());
    }
    let asked = tests.iter().zip(digests).map(|(test, &input_digest)| Asked {
        input_digest,
        reference: test.answer.as_ref().and_then(|it| maker.judge.place_of_reference(&it.source)),
    });
    files::remove(&shelf.path(PACK))?;
    shelf.store(PACK, Vec::from_iter(asked), &answers).map(drop)
}
