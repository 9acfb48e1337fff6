//! The parts of a result's line: the verdict, the time and the memory.

use anstream::adapter::strip_str;

use super::reason;
use super::style::{BAD, DIM, GOOD, NOTABLE, paint};
use crate::judge::{Outcome, Verdict};
use crate::run::limits::{MB, Usage};
use crate::util::language::tr;
use crate::util::text;
use crate::workspace::manifest::Settings;

/// A verdict in its colour.
pub fn code(verdict: Verdict) -> String {
    let style = match verdict {
        Verdict::Accepted => GOOD,
        Verdict::Unchecked | Verdict::Doubt => NOTABLE,
        _ => BAD,
    };
    paint(style, reason::verdict(verdict))
}

/// An outcome's verdict. An overflow that a check stopped would be no runtime error on BOJ.
pub fn heading(outcome: &Outcome) -> String {
    if outcome.is_overflow() {
        paint(BAD, tr!("OVERFLOW", "오버플로"))
    } else {
        code(outcome.verdict())
    }
}

/// A painted verdict as the first column of a line. One of BOJ's Korean names is too long for that.
pub(super) fn badge(verdict: String) -> String {
    let verdict = verdict.replace("출력 형식이 잘못되었습니다", "출력 형식");
    let width = text::widest([strip_str(&verdict).to_string()]);
    " ".repeat(badge_width().saturating_sub(width)) + &verdict
}

pub(super) fn badge_width() -> usize {
    text::widest(
        [Verdict::Unchecked, Verdict::Accepted].map(|verdict| reason::verdict(verdict).into()),
    )
}

/// Time and memory, beside the limits in these settings.
pub fn usage(usage: Usage, settings: Option<&Settings>) -> String {
    let limits = settings.map(|it| {
        [format!(" / {:<5}", format!("{} s", it.time_limit)), format!(" / {} MB", it.memory_limit)]
    });
    let [time_limit, memory_limit] = limits.unwrap_or_default().map(|limit| paint(DIM, limit));
    let time = usage.time().as_secs_f64() * 1000.0;
    let memory =
        usage.memory.map_or(tr!("memory not measured", "메모리 측정 안 됨"), |bytes| {
            format!("{:>5.1} MB{memory_limit}", bytes as f64 / MB as f64)
        });
    format!("{time:>4.0} ms{time_limit} {memory}")
}

/// A number of bytes, in the unit that suits it.
pub fn size(bytes: u64) -> String {
    match bytes {
        ..10_000 => tr!("{bytes} bytes", "{bytes}바이트"),
        10_000..MB => format!("{} KB", bytes >> 10),
        _ => format!("{:.1} MB", bytes as f64 / MB as f64),
    }
}
