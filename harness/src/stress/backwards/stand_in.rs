//! Runs a validator that was compiled against the stand-in, and reads its report.

use std::time::{Duration, Instant};

use anyhow::Result;
use tempfile::TempPath;

use super::plan::{Key, Plan};
use crate::run::limits::Limits;
use crate::run::{self, Program};
use crate::util::temporary;

pub const FILES: [(&str, &str); 6] = [
    ("testlib.h", include_str!("stand_in/testlib.h")),
    ("testlib.cpp", include_str!("stand_in/testlib.cpp")),
    ("plan.h", include_str!("stand_in/plan.h")),
    ("sites.h", include_str!("stand_in/sites.h")),
    ("numbers.h", include_str!("stand_in/numbers.h")),
    ("patterns.h", include_str!("stand_in/patterns.h")),
];

#[derive(Clone)]
pub struct StandIn {
    pub program: Program,
    pub limits: Limits,
    /// After this, no run starts and each counts as failed.
    pub deadline: Option<Instant>,
}

#[derive(Default)]
pub struct Report {
    pub end: End,
    /// In the order of their first reads.
    pub sites: Vec<Site>,
    /// Each read of a known input.
    pub values: Vec<Value>,
    /// How far it got: sites and checks that it reached, checks that passed, and reads.
    pub progress: [u64; 3],
    /// The two sites that were read last, the latest first.
    pub last_sites: [Key; 2],
    /// Whether the validator called `setTestCase`.
    pub numbers_tests: bool,
    /// The input, if the validator passed it.
    pub input: Option<TempPath>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum End {
    Passed,
    #[default]
    Failed,
    /// It passed the plan's limit on bytes.
    Long,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Site {
    pub key: Key,
    pub name: String,
    pub is_text: bool,
    pub reads: u64,
    /// How many numbers or letters it made.
    pub amount: u64,
    /// The value and the bounds of its first read. For a text, these are lengths.
    pub first: i64,
    pub low: i64,
    pub high: i64,
}

pub struct Value {
    pub site: Key,
    pub line: u64,
    pub text: String,
}

impl StandIn {
    pub fn time_left(&self) -> Duration {
        self.deadline
            .map_or(Duration::MAX, |deadline| deadline.saturating_duration_since(Instant::now()))
    }

    pub fn make(&self, plan: &Plan) -> Result<Report> {
        self.run(plan, b"")
    }

    pub fn learn(&self, input: &[u8]) -> Result<Report> {
        self.run(&Plan { learns: true, most_bytes: 1 << 20, ..Plan::default() }, input)
    }

    fn run(&self, plan: &Plan, input: &[u8]) -> Result<Report> {
        if self.time_left().is_zero() {
            return Ok(Report::default());
        }
        // A small input takes a millisecond, unless the validator loops on it.
        let is_small = plan.most_bytes <= 1 << 20;
        let time = if is_small { Duration::from_millis(500) } else { self.limits.cpu };
        let time = time.min(self.time_left().saturating_add(Duration::from_secs(1)));
        let limits =
            Limits { output: 2 * plan.most_bytes + (1 << 20), ..self.limits.with_time(time) };
        let told = temporary::file_with(&[plan.to_line().as_bytes(), input].concat())?;
        let run = run::run(&self.program, &[], Some(&told), limits)?;
        let mut report = Report::parse(&run.whole_stderr()?);
        if report.end == End::Passed && run.fault.is_some() {
            report.end = End::Failed;
        }
        report.input = Some(run.stdout).filter(|_| report.end == End::Passed);
        Ok(report)
    }
}

impl Report {
    pub fn has_passed(&self) -> bool {
        self.end == End::Passed
    }

    pub fn site(&self, key: Key) -> Option<&Site> {
        self.sites.iter().find(|site| site.key == key)
    }

    /// The validator may write lines of its own, which are passed over.
    fn parse(text: &str) -> Self {
        let mut report = Self::default();
        text.lines().for_each(|line| _ = report.parse_line(line));
        report
    }

    fn parse_line(&mut self, line: &str) -> Option<()> {
        let (kind, rest) = line.split_once(' ')?;
        let words = |count: usize| Vec::from_iter(rest.splitn(count, ' '));
        match (kind, &words(3)[..], &words(8)[..]) {
            ("value", [site, line, text], _) => self.values.push(Value {
                site: site.parse().ok()?,
                line: line.parse().ok()?,
                text: (*text).to_owned(),
            }),
            ("site", _, [key, kind, reads, amount, first, low, high, name]) => {
                self.sites.push(Site {
                    key: key.parse().ok()?,
                    name: (*name).to_owned(),
                    is_text: *kind == "text",
                    reads: reads.parse().ok()?,
                    amount: amount.parse().ok()?,
                    first: first.parse().ok()?,
                    low: low.parse().ok()?,
                    high: high.parse().ok()?,
                })
            }
            ("end", _, [how, check_sites, checks, reads, last, before, numbers_tests]) => {
                let reached =
                    check_sites.parse::<u64>().ok()?.saturating_add(self.sites.len() as u64);
                self.progress = [reached, checks.parse().ok()?, reads.parse().ok()?];
                self.last_sites = [last.parse().ok()?, before.parse().ok()?];
                self.numbers_tests = *numbers_tests == "1";
                self.end = match *how {
                    "passed" => End::Passed,
                    "long" => End::Long,
                    _ => End::Failed,
                };
            }
            _ => {}
        }
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_report_is_the_same_among_any_other_lines() {
        let mut rng = fastrand::Rng::with_seed(1);
        let parts = ["site ", "end ", "value ", "x ", "-", "한", "\n"];
        for _ in 0..2000 {
            let mut noise =
                || (0..rng.usize(..12)).map(|_| parts[rng.usize(..7)]).collect::<String>();
            let text = format!(
                "{}\nsite 7 number 1 1 5 -3 9 a name\n{}\nend passed 2 3 4 7 0 1\n{}",
                noise(),
                noise(),
                noise()
            );
            let report = Report::parse(&text);
            assert!(report.has_passed() && report.progress == [3, 3, 4], "{text}");
            assert_eq!((&*report.sites[0].name, report.sites[0].low), ("a name", -3));
        }
    }
}
