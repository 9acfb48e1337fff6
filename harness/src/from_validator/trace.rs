//! What one run of the stand-in did. `stand_in/trace.h` writes it.

use std::time::Duration;

use super::plan::Key;

#[derive(Clone, Default)]
pub struct Trace {
    pub end: End,
    /// In the order of their first reads.
    pub sites: Vec<Site>,
    /// Only when learning or probing.
    pub reads: Vec<Read>,
    /// Empty only if it passed.
    pub failures: Vec<FailedCheck>,
    pub checks: u64,
    pub bytes: u64,
    /// How often values that must differ ran out.
    pub times_run_out: u64,
    /// Whether the validator called `setTestCase`.
    pub numbers_tests: bool,
    pub time: Duration,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum End {
    Passed,
    #[default]
    Refused,
    /// It exceeded the plan's limit on bytes.
    Long,
    Slow,
    /// The input could not be written.
    Unwritten,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Site {
    pub key: Key,
    pub name: String,
    pub form: Form,
    /// Whether the validator states no bound, so that `bound` is made up.
    pub is_open: bool,
    /// How many values, or first letters, it can give. At most 1,000.
    pub choices: u64,
    pub reads: u64,
    /// The largest value that it gave, and the highest bound that it had. For a text, lengths.
    pub largest: i64,
    pub bound: i64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Form {
    #[default]
    Number,
    Text,
    /// A text whose pattern has branches, such as `push|pop`.
    Choice,
}

#[derive(Clone, Debug)]
pub struct Read {
    pub site: Key,
    pub line: u64,
    pub low: i64,
    pub high: i64,
    pub text: String,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct FailedCheck {
    /// 0 for a run that crashed, ran out of time or grew too long.
    pub check: Key,
    /// The sites that were read last, the latest first.
    pub suspects: Vec<Key>,
}

impl Site {
    pub fn is_text(&self) -> bool {
        self.form != Form::Number
    }

    /// What the stand-in reports for this read of the site: its number, or its length.
    pub fn value(&self, read: &Read) -> i64 {
        if self.is_text() { read.text.len() as i64 } else { read.text.parse().unwrap_or(read.low) }
    }
}

impl Trace {
    pub fn ended(end: End) -> Self {
        Self { end, failures: vec![FailedCheck::default()], ..Self::default() }
    }

    pub fn has_passed(&self) -> bool {
        self.end == End::Passed
    }

    pub fn site(&self, key: Key) -> Option<&Site> {
        self.sites.iter().find(|site| site.key == key)
    }

    pub fn reads_of(&self, key: Key) -> impl Iterator<Item = &Read> {
        self.reads.iter().filter(move |read| read.site == key)
    }

    /// A site's reads, a list for each line that has any.
    pub fn lines_of(&self, key: Key) -> Vec<Vec<&Read>> {
        let reads = Vec::from_iter(self.reads_of(key));
        reads.chunk_by(|one, next| one.line == next.line).map(<[_]>::to_vec).collect()
    }

    /// The validator may write lines of its own, which are passed over.
    pub fn parse(text: &str) -> Self {
        let mut trace = Self::default();
        text.lines().for_each(|line| _ = trace.parse_line(line));
        if trace.has_passed() && !trace.failures.is_empty() {
            trace.end = End::Refused;
        } else if !trace.has_passed() && trace.failures.is_empty() {
            trace.failures.push(FailedCheck::default());
        }
        trace
    }

    fn parse_line(&mut self, line: &str) -> Option<()> {
        match Vec::from_iter(line.splitn(6, ' '))[..] {
            ["site", key, form, is_open, choices, name] => self.sites.push(Site {
                key: key.parse().ok()?,
                name: name.to_owned(),
                form: match form {
                    "text" => Form::Text,
                    "choice" => Form::Choice,
                    _ => Form::Number,
                },
                is_open: is_open == "1",
                choices: choices.parse().ok()?,
                ..Site::default()
            }),
            ["read", site, line, low, high, text] => self.reads.push(Read {
                site: site.parse().ok()?,
                line: line.parse().ok()?,
                low: low.parse().ok()?,
                high: high.parse().ok()?,
                text: text.to_owned(),
            }),
            ["fail", check, ref suspects @ ..] => self.failures.push(FailedCheck {
                check: check.parse().ok()?,
                suspects: suspects.iter().filter_map(|key| key.parse().ok()).collect(),
            }),
            ["total", key, reads, largest, bound] => {
                let key: Key = key.parse().ok()?;
                let site = self.sites.iter_mut().find(|site| site.key == key)?;
                site.reads = reads.parse().ok()?;
                site.largest = largest.parse().ok()?;
                site.bound = bound.parse().ok()?;
            }
            ["end", how, checks, bytes, times_run_out, numbers_tests] => {
                self.checks = checks.parse().ok()?;
                self.bytes = bytes.parse().ok()?;
                self.times_run_out = times_run_out.parse().ok()?;
                self.numbers_tests = numbers_tests == "1";
                self.end = match how {
                    "passed" => End::Passed,
                    "long" => End::Long,
                    "unwritten" => End::Unwritten,
                    _ => End::Refused,
                };
            }
            // `stand_in.rs` adds these.
            ["crashed"] => {
                self.end = End::Refused;
                self.failures.push(FailedCheck::default());
            }
            ["slow"] => self.end = End::Slow,
            _ => {}
        }
        Some(())
    }
}
