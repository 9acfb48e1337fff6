//! Progress on standard error, which is hidden unless that is a terminal.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::judge::Progress;
use crate::util::language::tr;

fn display(template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template);
    let style = style.unwrap_or_else(|_| ProgressStyle::default_bar()).progress_chars("=> ");
    ProgressBar::new(0).with_style(style).with_finish(ProgressFinish::AndClear)
}

/// Progress through a known number of steps.
pub fn bar() -> ProgressBar {
    display("{prefix} [{bar:30}] {pos}/{len}")
}

/// The time so far, and a message.
pub fn status_line() -> ProgressBar {
    let bar = display("{elapsed:>4} {wide_msg}");
    if !bar.is_hidden() {
        bar.enable_steady_tick(std::time::Duration::from_millis(250));
    }
    bar
}

pub fn show_batch(bar: &ProgressBar, progress: Progress) {
    let (stage, length) = match progress {
        Progress::Building(length) => (tr!("building", "컴파일 중"), length),
        Progress::Judging(length) => (tr!("judging", "채점 중"), length),
        Progress::Step => return bar.inc(1),
    };
    bar.update(|state| {
        state.set_pos(0);
        state.set_len(length as u64);
    });
    bar.set_prefix(stage);
}
