//! Tries a solver on an input as BOJ's old data can have it. Every other command tidies inputs first.

use anyhow::Result;

use crate::build::{Builder, Profile};
use crate::judge::{Judged, Outcome, Verdict};
use crate::run;
use crate::run::limits::Limits;
use crate::util::decode::NormalizedFile;
use crate::util::files;
use crate::workspace::cases::Case;

const MOST_BYTES: u64 = 64 << 10;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Untidiness {
    NoLastLineBreak,
    BlanksAtLineEnds,
}

/// A case that is no longer accepted when its input is untidy.
pub struct UntidyFailure<'a> {
    pub case: &'a Case,
    pub untidiness: Untidiness,
    pub input: NormalizedFile,
    pub outcome: Outcome,
}

pub fn first_failure<'a>(
    builder: &Builder,
    judged: &'a Judged,
) -> Result<Option<UntidyFailure<'a>>> {
    let problem = judged.entry.problem;
    if problem.settings.interactive {
        return Ok(None);
    }
    let Some((case, text)) = small_case(judged)? else { return Ok(None) };
    let tidy = NormalizedFile::of_text(text.as_bytes())?;
    let solver = builder.build_tool(judged.entry.solver, Profile::Judge)?;
    let comparer = judged.entry.judge.comparer();
    let answer = case.answer.as_deref();
    let limits = Limits::on_case(&problem.settings, answer)?;
    // The checker still gets the tidy input.
    let outcome_on = |input: &NormalizedFile| {
        comparer.assess(&tidy.path, answer, &run::run(&solver, &[], Some(&input.path), limits)?)
    };
    for (untidiness, text) in untidy_forms(&text) {
        let input = NormalizedFile::of_text(text.as_bytes())?;
        let outcome = outcome_on(&input)?;
        if outcome.verdict() != Verdict::Accepted
            && outcome_on(&tidy)?.verdict() == Verdict::Accepted
        {
            return Ok(Some(UntidyFailure { case, untidiness, input, outcome }));
        }
    }
    Ok(None)
}

/// The smallest accepted case with several lines, or else with one.
fn small_case<'a>(judged: &'a Judged) -> Result<Option<(&'a Case, String)>> {
    let mut cases = Vec::new();
    for (case, outcome) in judged.cases() {
        if outcome.verdict() == Verdict::Accepted && files::size(&case.input)? <= MOST_BYTES {
            let text = files::read(&NormalizedFile::strict(&case.input)?.path)?;
            cases.push((case, String::from_utf8(text)?));
        }
    }
    cases.retain(|(_, text)| !text.trim().is_empty());
    Ok(cases.into_iter().min_by_key(|(_, text)| (!text.trim().contains('\n'), text.len())))
}

/// In a line of words, a blank may be data.
fn untidy_forms(text: &str) -> Vec<(Untidiness, String)> {
    let mut forms =
        vec![(Untidiness::NoLastLineBreak, text.strip_suffix('\n').unwrap_or(text).to_owned())];
    let is_number =
        |token: &str| token.parse::<f64>().is_ok() && !token.contains(char::is_alphabetic);
    if text.split_ascii_whitespace().all(is_number) {
        forms.push((
            Untidiness::BlanksAtLineEnds,
            text.lines().map(|line| line.trim_end().to_owned() + " \n").collect(),
        ));
    }
    forms
}
