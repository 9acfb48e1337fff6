//! Reads a problem's page as a browser saved it.

use anyhow::{Result, bail, ensure};

use super::html::{self, Page};
use super::{Medium, Sample, Statement, markdown, tolerance};
use crate::util::language::tr;
use crate::workspace::id::Id;

pub fn read(html: &str) -> Result<Statement> {
    // This refuses a large file of another kind at once.
    let may_be_ours = ["problem_title", "password"].iter().any(|word| html.contains(word));
    let page = if may_be_ours { Page::parse(html) } else { Page::default() };
    let Some(title) = page.by_id("problem_title")? else {
        ensure!(
            !page.asks_password,
            tr!(
                "this is a login page; open the problem itself and save that",
                "로그인 페이지입니다. 문제 페이지를 열어서 저장하세요"
            )
        );
        bail!(tr!(
            "this is not a BOJ problem page: it has no #problem_title",
            "BOJ 문제 페이지가 아닙니다 (#problem_title 없음)"
        ));
    };
    let table = page.by_id("problem-info")?;
    ensure!(
        table.is_some() || page.is_whole,
        tr!("the page is cut short; save it again", "페이지가 중간에 잘렸습니다. 다시 저장하세요")
    );
    let mut cells = html::cells(table.unwrap_or_default());

    let labelled = |label: &str| page.labels.contains(label);
    let mut warnings = Vec::from_iter(page.labels.iter().filter_map(|label| warning(label)));
    if !page.is_whole {
        warnings.push(tr!(
            "the page ends early, so samples may be missing",
            "페이지가 중간에 끝나서 예제가 빠졌을 수 있습니다"
        ));
    }
    let output = if labelled("spj") { page.by_id("problem_output")? } else { None };
    let samples = samples(&page, &mut warnings)?;
    let time = cells.next().unwrap_or_default();
    let memory = cells.next().unwrap_or_default();
    Ok(Statement {
        id: page.number.as_deref().and_then(Id::from_number),
        title: html::text(title).trim().to_owned(),
        time_limit: limit(&time, &[("초", 1.0), ("s", 1.0), ("ms", 1e-3)]),
        memory_limit: limit(&memory, &[("MB", 1.0), ("GB", 1024.0)]),
        has_no_extra_memory: memory.replace(char::is_whitespace, "").contains("추가메모리없음"),
        special_judge: labelled("spj"),
        tolerance: tolerance::read(&markdown::markdown(output.unwrap_or_default())),
        is_interactive: labelled("interactive"),
        sections: markdown::sections(&page, samples.len())?,
        samples,
        medium: Medium::Page,
        warnings,
        ..Statement::default()
    })
}

fn warning(label: &str) -> Option<String> {
    Some(match label {
        "two-steps" => tr!(
            "it runs in two steps, so input and output files cannot judge it",
            "투 스텝 문제여서 입출력 파일로는 채점할 수 없습니다"
        ),
        "func" => tr!(
            "it asks for a function, not a program, so input and output files cannot judge it",
            "함수 구현 문제여서 입출력 파일로는 채점할 수 없습니다"
        ),
        "language-restrict" => tr!(
            "it restricts the languages, and may not take Rust",
            "언어 제한이 있어 Rust로 제출하지 못할 수 있습니다"
        ),
        "partial" => tr!(
            "it gives partial scores, which are not worked out here",
            "부분 점수 문제이지만 여기서는 점수를 계산하지 않습니다"
        ),
        _ => return None,
    })
}

fn samples(page: &Page, warnings: &mut Vec<String>) -> Result<Vec<Sample>> {
    let mut samples = Vec::new();
    loop {
        let number = samples.len() + 1;
        let sample = |side: &str| -> Result<Option<String>> {
            let content = page.by_id(&format!("sample-{side}-{number}"))?.map(html::text);
            // HTML does not count a line break straight after `<pre>`.
            Ok(content.map(|text| text.strip_prefix('\n').unwrap_or(&text).to_owned()))
        };
        let (input, output) = match (sample("input")?, sample("output")?) {
            (None, None) => return Ok(samples),
            (Some(input), Some(output)) => (input, output),
            (input, output) => {
                ensure!(
                    page.is_whole,
                    tr!(
                        "the page is cut short in sample {number}; save it again",
                        "페이지가 예제 {number}에서 잘렸습니다. 다시 저장하세요"
                    )
                );
                let side = if input.is_none() { "input" } else { "output" };
                warnings.push(format!("sample {number} has no {side}, which is taken as empty"));
                (input.unwrap_or_default(), output.unwrap_or_default())
            }
        };
        samples.push(Sample { input, output: Some(output) });
    }
}

/// The number that a cell such as `0.5 초 (추가 시간 없음)` begins with, times its unit.
fn limit(cell: &str, units: &[(&str, f64)]) -> Option<f64> {
    let cell = cell.trim_start();
    let (number, rest) = cell.split_at(cell.find(|c: char| !c.is_ascii_digit() && c != '.')?);
    let (_, factor) = units.iter().find(|(unit, _)| rest.trim_start().starts_with(unit))?;
    Some(number.parse::<f64>().ok()? * factor)
}
