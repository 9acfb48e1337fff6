//! Takes a measurement beside its baseline, and prints the row.

use std::process::{Command, Output};
use std::time::Instant;

/// What the measurement divided by the baseline should be.
pub enum Target {
    AtMost(f64),

    None,
}

/// Runs a command that must succeed: the time of a failure means nothing.
pub fn run(command: &mut Command) -> Output {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}\n{}", String::from_utf8_lossy(&output.stderr));
    output
}

/// In milliseconds.
fn time(job: impl FnOnce()) -> f64 {
    let start = Instant::now();
    job();
    start.elapsed().as_secs_f64() * 1000.0
}

/// The median time of each, after a warm-up. They take turns, so that noise falls on both alike.
pub fn race(rounds: usize, ours: impl Fn(), baseline: impl Fn()) -> [f64; 2] {
    let times: Vec<_> = (0..=rounds).map(|_| [time(&ours), time(&baseline)]).collect();
    [0, 1].map(|side| {
        let mut times: Vec<f64> = times[1..].iter().map(|pair| pair[side]).collect();
        times.sort_by(f64::total_cmp);
        times[rounds / 2]
    })
}

/// The number after `label` in a valgrind tool's report.
pub fn valgrind(command: &mut Command, label: &str) -> f64 {
    let report = String::from_utf8(run(command).stderr).unwrap();
    let number = report.split_once(label).and_then(|(_, rest)| rest.split_whitespace().next());
    number.unwrap_or_else(|| panic!("no {label} in {report}")).replace(',', "").parse().unwrap()
}

pub fn report(what: &str, [measured, baseline]: [f64; 2], unit: &str, target: Target) {
    let ratio = measured / baseline;
    let target = match target {
        Target::AtMost(most) if ratio <= most => format!("≤ {most}×"),
        Target::AtMost(most) => format!("≤ {most}×, **missed**"),
        Target::None => String::new(),
    };
    let digits = usize::from(measured < 100.0);
    let places = if ratio < 1.0 { 3 } else { 2 };
    println!(
        "| {what} | {measured:.digits$} {unit} | {baseline:.digits$} | {ratio:.places$}× | {target} |"
    );
}
