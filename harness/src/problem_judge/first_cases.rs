//! Makes a few cases for a problem that has no sample, from the programs of testcase.ac.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use super::ProblemJudge;
use super::mix;
use super::reference::Answer;
use crate::judge::{Judge, Validity};
use crate::testcase_ac::ProblemFolder;
use crate::util::decode::NormalizedFile;
use crate::util::language::tr;
use crate::util::{files, pool};
use crate::workspace::{cases, new_cases};

const MOST_CASES: usize = 3;
/// A report shows an input of this size whole.
const MOST_BYTES: u64 = 2 << 10;
/// From each source, and how many of them the references are asked about.
const INPUTS_TRIED: usize = 12;

/// Saves them, and gives their names. The same programs always give the same cases. The error says why there is none.
pub fn add_first_cases(judge: &ProblemJudge, jobs: usize) -> Result<Vec<String>> {
    let workspace = judge.session.builder.workspace;
    let id = judge.problem().id;
    let mut names = Vec::new();
    for (input, answer) in first_cases(judge, jobs)? {
        let name = new_cases::free_name(&workspace.cases_folder(id), cases::UNOFFICIAL)?;
        new_cases::add(workspace, id, &name, &input.path, &[("out", &answer.path)])?;
        names.push(name);
    }
    Ok(names)
}

/// Each input, with its answer.
fn first_cases(judge: &ProblemJudge, jobs: usize) -> Result<Vec<(NormalizedFile, NormalizedFile)>> {
    let fixed = &judge.folder.fixed;
    let has_no_input = judge.folder.metadata.is_output_only;
    let has_source = has_no_input || !fixed.is_empty() || !judge.generators.is_empty();
    if !has_source || judge.references.is_empty() {
        bail!(tr!(
            "it lacks a reference or a source of inputs",
            "정답 코드나 입력을 만들 방법이 없습니다"
        ));
    }
    // The longest builds come first.
    let mut tools = Vec::from_iter(judge.validator.iter().map(|validator| &validator.tool));
    tools.extend(judge.generators.first());
    tools.extend(judge.references.iter().map(|reference| &reference.tool));
    pool::map(&tools, jobs, |tool| tool.program().is_ok());
    ensure!(
        judge.first_reference()?.is_some(),
        tr!("no reference can be used", "쓸 수 있는 정답 코드가 없습니다")
    );

    let mut cases = Vec::new();
    let mut tried = HashSet::new();
    for candidate in candidates(judge) {
        let Some((input, given)) = candidate? else { continue };
        let is_small = files::size(&input.path)? <= MOST_BYTES;
        if is_small && input.flaw.is_none() && tried.insert(files::digest(&input.path)?) {
            let answer = agreed_answer(judge, &input.path, given)?;
            cases.extend(answer.map(|answer| (input, answer)));
        }
        if cases.len() == MOST_CASES || tried.len() == INPUTS_TRIED {
            break;
        }
    }
    if cases.is_empty() {
        bail!(tr!(
            "no small input got an answer that we can trust",
            "믿을 수 있는 답이 나온 작은 입력이 없습니다"
        ));
    }
    Ok(cases)
}

/// An input, and its answer file if it has one. `None` if a generator failed.
type SmallInput<'a> = Option<(NormalizedFile, Option<&'a Path>)>;

fn candidates<'a>(judge: &'a ProblemJudge) -> impl Iterator<Item = Result<SmallInput<'a>>> {
    let ProblemFolder { fixed, metadata, .. } = &judge.folder;
    let read = |(input, answer): &'a (PathBuf, Option<PathBuf>)| {
        Ok(Some((NormalizedFile::lenient(input)?, answer.as_deref())))
    };
    let empty = metadata.is_output_only.then(|| Ok(Some((NormalizedFile::of_text(b"")?, None))));
    let generated = judge.generators.iter().flat_map(|generator| {
        let inputs = (0..INPUTS_TRIED).map(|it| generator.generate(Some(mix(1, it))));
        inputs.map(|input| Ok(input?.map(|input| (input, None))))
    });
    fixed.iter().map(read).chain(empty).chain(generated)
}

/// `None` after any crash or doubt, and for an empty answer.
fn agreed_answer(
    judge: &ProblemJudge,
    path: &Path,
    given: Option<&Path>,
) -> Result<Option<NormalizedFile>> {
    if matches!(judge.validate(path)?, Validity::Illegal { .. }) {
        return Ok(None);
    }
    let mut references = judge.usable_references().collect::<Result<Vec<_>>>()?;
    if let [only] = references[..] {
        references.push(only);
    }
    let mut answers = Vec::new();
    // A small input needs no more time than BOJ gives for the largest.
    let limits = judge.session.limits;
    let limits = limits.with_time(limits.cpu.min(2 * judge.problem().settings.time()));
    for reference in references {
        let Answer::Given(run) = reference.ask(path, limits)? else { return Ok(None) };
        answers.push(NormalizedFile::of_output(run.stdout)?);
    }
    answers.extend(given.map(NormalizedFile::lenient).transpose()?);
    for other in &answers {
        let agrees = judge.comparer.accepts(path, &answers[0].path, &other.path);
        if !agrees || other.flaw.is_some() || files::is_blank(&other.path)? {
            return Ok(None);
        }
    }
    Ok(answers.into_iter().next())
}
