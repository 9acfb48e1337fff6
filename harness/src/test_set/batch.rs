//! A batch of the test set in its stored form: one pack, with all that is needed to go on after it.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::maker::{Lessons, TestMaker};
use super::order::Order;
use super::test::{Answer, Input, Recipe, Test};
use crate::from_validator::Traits;
use crate::util::decode::NormalizedFile;
use crate::util::warnings::Warning;
use crate::workspace::cases::Origin;

#[derive(Serialize, Deserialize)]
pub struct Header {
    tests: Vec<StoredTest>,
    /// The rest is the state after this batch.
    pub order: Order,
    pub lessons: Lessons,
    pub warnings: Vec<Warning>,
    /// The programs that could not be built. Once one of them can be, the batch is out of date.
    pub unbuilt: BTreeSet<String>,
}

/// The pack has its input, and then its answer if a reference gave one.
#[derive(Serialize, Deserialize)]
struct StoredTest {
    recipe: Option<Recipe>,
    traits: Traits,
    /// The place of that reference in the judge's list.
    reference: Option<usize>,
    references_timed_out: bool,
}

/// The header and the files of a pack.
pub fn to_pack<'t>(maker: &TestMaker, order: &Order, tests: &'t [Test]) -> (Header, Vec<&'t Path>) {
    let mut stored = Vec::new();
    let mut contents = Vec::new();
    for test in tests {
        contents.push(&*test.input.file.path);
        let reference =
            test.answer.as_ref().and_then(|it| maker.judge.place_of_reference(&it.source));
        if reference.is_some() {
            contents.extend(test.answer_path());
        }
        stored.push(StoredTest {
            recipe: test.input.recipe,
            traits: test.input.traits.clone(),
            reference,
            references_timed_out: test.references_timed_out,
        });
    }
    let session = maker.judge.session();
    let header = Header {
        tests: stored,
        order: order.clone(),
        lessons: maker.lessons(),
        warnings: session.warnings.all(),
        unbuilt: session.unbuilt(),
    };
    (header, contents)
}

pub fn tests_in(
    maker: &TestMaker,
    header: &Header,
    contents: Vec<NormalizedFile>,
) -> Result<Vec<Test>> {
    const DAMAGED: &str = "the pack does not fit the problem";
    let mut contents = contents.into_iter();
    let mut tests = Vec::new();
    for stored in &header.tests {
        let source = stored.recipe.and_then(|it| maker.sources.get(it.source)).context(DAMAGED)?;
        let input = Input::new(contents.next().context(DAMAGED)?, source.path(), source.maker())?;
        let answer = match stored.reference {
            None => source.given_answer()?,
            Some(place) => Some(Answer {
                file: contents.next().context(DAMAGED)?,
                source: maker.judge.references().get(place).context(DAMAGED)?.tool.path.clone(),
                origin: Origin::Program,
            }),
        };
        tests.push(Test {
            input: Input { recipe: stored.recipe, traits: stored.traits.clone(), ..input },
            answer,
            references_timed_out: stored.references_timed_out,
        });
    }
    Ok(tests)
}
