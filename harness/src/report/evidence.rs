//! Shows why a case failed: its input, the expected and the actual output.

use std::path::Path;

use super::reason::{reason, role};
use super::size;
use super::style::{BAD, DIM, indent, paint};
use crate::judge::{Dialogue, Evidence, Excerpt, Outcome, Position, Reason, Verdict};
use crate::run::limits::Fault;
use crate::util::language::tr;
use crate::util::{files, text};
use crate::workspace::manifest::EXTRA_MEGABYTES;
use crate::workspace::problem::Role;

/// How blanks and line ends are shown.
#[derive(Clone, Copy, PartialEq)]
enum Blanks {
    Plain,
    Marked,
}

pub fn describe(outcome: &Outcome) -> String {
    describe_with(outcome, "", "")
}

/// Shows the two outputs, each with the name of the program or the file that it comes from.
pub fn describe_named(outcome: &Outcome, answer: Option<&Path>, output: &Path) -> String {
    let note = |path: &Path| format!(" ({})", text::escape(files::name(path)));
    describe_with(outcome, &answer.map_or(String::new(), note), &note(output))
}

/// The notes follow the labels of the expected and the actual output.
fn describe_with(outcome: &Outcome, answer_note: &str, output_note: &str) -> String {
    let mut parts = vec![indent(&reason(&outcome.reason, outcome.verdict()), 2)];
    parts.extend(extra_memory(outcome));
    match &outcome.evidence {
        // Lines of a large input, or of an output that was cut short, would not help.
        Some(Evidence::Files { input: given, .. })
            if matches!(outcome.verdict(), Verdict::Time | Verdict::Memory) =>
        {
            let summary = tr!("  input: {size}", "  입력: {size}", size = size(given.size));
            parts.push(if given.is_whole() { input(given) } else { summary });
        }
        Some(Evidence::Files { input: given, answer, output }) => {
            let is_spacing = outcome.verdict() == Verdict::Presentation;
            let blanks = if is_spacing { Blanks::Marked } else { Blanks::Plain };
            parts.push(input(given));
            parts.extend(answer.iter().map(|answer| {
                excerpt(&tr!("expected{answer_note}", "정답{answer_note}"), answer, blanks)
            }));
            parts.push(excerpt(&tr!("actual{output_note}", "출력{output_note}"), output, blanks));
        }
        Some(Evidence::Dialogue { input: given, dialogue: said }) => {
            parts.extend([input(given), dialogue(said)])
        }
        None => {}
    }
    parts.extend(outcome.stderr.as_deref().map(standard_error));
    parts.join("\n")
}

fn extra_memory(outcome: &Outcome) -> Option<String> {
    matches!(outcome.reason, Reason::Fault(Fault::Memory { .. })).then(|| tr!(
        "  That is the problem's limit, and the {EXTRA_MEGABYTES} MB more that a solver has on BOJ.",
        "  문제의 제한에 BOJ에서 더 쓸 수 있는 {EXTRA_MEGABYTES} MB를 더한 값입니다."
    ))
}

/// The output in one short line.
pub fn start_of_output(outcome: &Outcome) -> String {
    let Some(Evidence::Files { output, .. }) = &outcome.evidence else { return String::new() };
    let lines = Vec::from_iter(output.lines.iter().map(|line| text::escape(&line.text))).join("↵");
    let shown: String = lines.chars().take(60).collect();
    let before = if output.start == Position::default() { "" } else { "…" };
    let after = if output.more || shown.len() < lines.len() { "…" } else { "" };
    if output.size == 0 { tr!("(empty)", "(없음)") } else { format!("{before}{shown}{after}") }
}

pub fn input(input: &Excerpt) -> String {
    excerpt(&tr!("input", "입력"), input, Blanks::Plain)
}

pub fn standard_error(text: &str) -> String {
    tr!("  standard error:\n", "  표준 에러:\n") + &indent(text, 4)
}

fn dialogue(Dialogue { lines, earlier, .. }: &Dialogue) -> String {
    let mut shown = vec![match (lines.len(), earlier) {
        (0, _) => tr!("  dialogue: (empty)", "  대화: (없음)"),
        (_, 0) => tr!("  dialogue:", "  대화:"),
        _ => tr!("  dialogue, after {earlier} earlier lines:", "  대화 (앞의 {earlier}줄 생략):"),
    }];
    let width = text::widest([Role::Solver, Role::Interactor].map(role));
    for line in lines {
        let speaker = paint(DIM, format!("{} │", text::pad(&role(line.speaker), width)));
        shown.push(format!(
            "    {speaker} {}{}",
            text::escape(&line.text),
            if line.cut { "…" } else { "" }
        ));
    }
    shown.join("\n")
}

/// Numbered lines under a label. `>` marks the one with the difference, and `…` what is left out.
fn excerpt(label: &str, excerpt: &Excerpt, blanks: Blanks) -> String {
    let Excerpt { start, lines, focus, more, size } = excerpt;
    if *size == 0 {
        return tr!("  {label}: (empty)", "  {label}: (없음)");
    }
    let mut shown = vec![format!("  {label}:")];
    let width = (start.line + lines.len() as u64).to_string().len().max(2);
    for (index, line) in (start.line..).zip(lines) {
        let mut content = text::escape(&line.text);
        if blanks == Blanks::Marked {
            content = content.replace(' ', "·") + if line.ended && !line.cut { "↵" } else { "" };
        }
        let mark = if *focus == Some(index) { paint(BAD, ">") } else { " ".to_owned() };
        let gutter = paint(DIM, format!("{:>width$} │", index + 1));
        let [before, after] = [start.column > 0, line.cut].map(|cut| if cut { "…" } else { "" });
        shown.push(format!("  {mark} {gutter} {before}{content}{after}"));
    }
    if *more {
        let total = tr!("({size} bytes in all)", "(전체 {size}바이트)");
        shown.push(paint(DIM, format!("    {:>width$} {total}", "…")));
    }
    shown.join("\n")
}
