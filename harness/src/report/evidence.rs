//! Shows why a case failed: its input, the expected and the actual output.

use super::indent;
use crate::excerpt::Excerpt;
use crate::judge::Outcome;
use crate::term::{BAD, DIM, paint};
use crate::text;
use crate::verdict::Verdict;

pub fn describe(outcome: &Outcome) -> String {
    let mut parts = vec![indent(&outcome.note, 2)];
    if let Some(evidence) = &outcome.evidence {
        let show_blanks = outcome.verdict == Verdict::Presentation;
        parts.push(excerpt("input", &evidence.input, false));
        parts.extend(evidence.answer.iter().map(|answer| excerpt("expected", answer, show_blanks)));
        parts.push(excerpt("actual", &evidence.output, show_blanks));
    }
    if let Some(complaint) = &outcome.complaint {
        parts.push(format!("  standard error:\n{}", indent(complaint, 4)));
    }
    parts.join("\n")
}

/// Numbered lines under a label. `>` marks the one with the difference, and `…` what is left out.
pub fn excerpt(label: &str, excerpt: &Excerpt, show_blanks: bool) -> String {
    let Excerpt { start, lines, focus, more, size } = excerpt;
    if *size == 0 {
        return format!("  {label}: (empty)");
    }
    let mut shown = vec![format!("  {label}:")];
    let width = (start.line + lines.len() as u64).to_string().len().max(2);
    for (index, line) in (start.line..).zip(lines) {
        let mut content = text::escape(&line.text);
        if show_blanks {
            content = content.replace(' ', "·") + if line.ended && !line.cut { "↵" } else { "" };
        }
        let mark = if *focus == Some(index) { paint(BAD, ">") } else { " ".to_owned() };
        let gutter = paint(DIM, format!("{:>width$} │", index + 1));
        let [before, after] = [start.column > 0, line.cut].map(|cut| if cut { "…" } else { "" });
        shown.push(format!("  {mark} {gutter} {before}{content}{after}"));
    }
    if *more {
        shown.push(paint(DIM, format!("    {:>width$} ({size} bytes in all)", "…")));
    }
    shown.join("\n")
}
