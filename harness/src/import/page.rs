//! Reads a problem's page as a browser saved it.
//!
//! All that we need is the text of a few elements, so a tokenizer is enough: a full HTML parser
//! would add much to the time that the first build takes.

use anyhow::{Context, Result, bail, ensure};
use html5gum::{DefaultEmitter, Token, Tokenizer};

use super::{Origin, Sample, Statement, UNJUDGEABLE};
use crate::workspace::id::Id;

pub fn read(html: &str) -> Result<Statement> {
    let mut emitter = DefaultEmitter::default();
    // Otherwise markup inside a script would count as part of the page.
    emitter.naively_switch_states(true);
    let tokens: Vec<Token> = Tokenizer::new_with_emitter(html, emitter).flatten().collect();

    let Some(title) = by_id(&tokens, "problem_title")? else {
        let asks_password = tokens.iter().any(|token| has(token, "type", "password"));
        ensure!(!asks_password, "this is a login page; open the problem itself and save that");
        bail!("this is not a BOJ problem page: it has no #problem_title");
    };
    let meta = tokens.iter().find(|token| has(token, "name", "problem-id"));
    let number = meta.and_then(|meta| attribute(meta, "content"));
    let table = by_id(&tokens, "problem-info")?;
    ensure!(table.is_some() || is_whole(&tokens), "the page is cut short; save it again");
    let table = table.unwrap_or_default();
    let cells = (0..table.len()).filter(|&at| opens(&table[at], b"td"));
    let mut cells = cells.map(|at| text(inside(table, at).unwrap_or(&table[at..])));

    let labelled = |label: &str| {
        let class = format!("problem-label-{label}");
        tokens.iter().any(|token| opens(token, b"span") && has(token, "class", &class))
    };
    let warnings = [
        (labelled("interactive"), format!("it is interactive, {UNJUDGEABLE}")),
        (labelled("two-steps"), format!("it runs in two steps, {UNJUDGEABLE}")),
        (labelled("func"), format!("it asks for a function, not a program, {UNJUDGEABLE}")),
        (labelled("language-restrict"), "it restricts the languages, and may not take Rust".into()),
        (labelled("partial"), "it gives partial scores, which are not worked out here".into()),
        (!is_whole(&tokens), "the page ends early, so samples may be missing".into()),
    ];
    let mut warnings =
        warnings.into_iter().filter_map(|(applies, text)| applies.then_some(text)).collect();
    Ok(Statement {
        id: number.and_then(|number| Id::from_number(number.trim())),
        title: text(title).trim().to_owned(),
        time_limit: cells
            .next()
            .and_then(|cell| limit(&cell, &[("초", 1.0), ("s", 1.0), ("ms", 1e-3)])),
        memory_limit: cells.next().and_then(|cell| limit(&cell, &[("MB", 1.0), ("GB", 1024.0)])),
        special_judge: labelled("spj"),
        samples: samples(&tokens, &mut warnings)?,
        origin: Origin::Page,
        warnings,
    })
}

fn samples(tokens: &[Token], warnings: &mut Vec<String>) -> Result<Vec<Sample>> {
    let mut samples = Vec::new();
    loop {
        let number = samples.len() + 1;
        let sample = |side: &str| -> Result<Option<String>> {
            let content = by_id(tokens, &format!("sample-{side}-{number}"))?.map(text);
            // HTML does not count a line break straight after `<pre>`.
            Ok(content.map(|text| text.strip_prefix('\n').unwrap_or(&text).to_owned()))
        };
        match (sample("input")?, sample("output")?) {
            (Some(input), Some(output)) => samples.push(Sample { input, output: Some(output) }),
            (None, None) => return Ok(samples),
            (input, output) => {
                ensure!(
                    is_whole(tokens),
                    "the page is cut short in sample {number}; save it again"
                );
                let side = if input.is_none() { "input" } else { "output" };
                warnings.push(format!("sample {number} has no {side}, which is taken as empty"));
                samples.push(Sample {
                    input: input.unwrap_or_default(),
                    output: Some(output.unwrap_or_default()),
                });
            }
        }
    }
}

/// The number that a cell such as `0.5 초 (추가 시간 없음)` begins with, times its unit.
fn limit(cell: &str, units: &[(&str, f64)]) -> Option<f64> {
    let cell = cell.trim_start();
    let (number, rest) = cell.split_at(cell.find(|c: char| !c.is_ascii_digit() && c != '.')?);
    let (_, factor) = units.iter().find(|(unit, _)| rest.trim_start().starts_with(unit))?;
    Some(number.parse::<f64>().ok()? * factor)
}

fn is_whole(tokens: &[Token]) -> bool {
    tokens.iter().any(|token| closes(token, b"body") || closes(token, b"html"))
}

/// What is inside the element with this ID, if there is one.
fn by_id<'a>(tokens: &'a [Token], id: &str) -> Result<Option<&'a [Token]>> {
    let start = tokens.iter().position(|token| has(token, "id", id));
    let cut_short = || format!("the page is cut short in #{id}; save it again");
    start.map(|start| inside(tokens, start).with_context(cut_short)).transpose()
}

/// What lies between the start tag at `start` and its end tag.
fn inside(tokens: &[Token], start: usize) -> Option<&[Token]> {
    let Token::StartTag(tag) = &tokens[start] else { return None };
    let mut depth = 0;
    let length = tokens[start..].iter().position(|token| {
        depth += i32::from(opens(token, &tag.name)) - i32::from(closes(token, &tag.name));
        depth == 0
    })?;
    Some(&tokens[start + 1..start + length])
}

fn text(tokens: &[Token]) -> String {
    let parts = tokens.iter().map(|token| match token {
        Token::String(text) => String::from_utf8_lossy(text),
        token if opens(token, b"br") => "\n".into(),
        _ => "".into(),
    });
    parts.collect()
}

fn opens(token: &Token, name: &[u8]) -> bool {
    matches!(token, Token::StartTag(tag) if tag.name[..] == *name)
}

fn closes(token: &Token, name: &[u8]) -> bool {
    matches!(token, Token::EndTag(tag) if tag.name[..] == *name)
}

fn attribute<'a>(token: &'a Token, name: &str) -> Option<&'a str> {
    let Token::StartTag(tag) = token else { return None };
    str::from_utf8(tag.attributes.get(name.as_bytes())?).ok()
}

/// Whether `word` is the attribute's value, or one of its words.
fn has(token: &Token, name: &str, word: &str) -> bool {
    attribute(token, name).is_some_and(|value| value.split_ascii_whitespace().any(|w| w == word))
}
