//! The warnings of a stress test, which wait until it has ended.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use crate::util::language::tr;
use crate::util::pool::lock;

#[derive(Default)]
pub struct Warnings {
    notices: Mutex<Vec<Notice>>,
    /// The programs of testcase.ac that could not be built.
    pub unbuilt: Mutex<BTreeSet<PathBuf>>,
}

struct Notice {
    text: String,
    /// Notices on one subject are counted, and the first is shown.
    subject: String,
    times: usize,
}

impl Warnings {
    /// The same text is shown once.
    pub fn add(&self, text: String) {
        let mut notices = lock(&self.notices);
        if notices.iter().all(|known| known.text != text) {
            notices.push(Notice { text, subject: String::new(), times: 1 });
        }
    }

    /// `what` happened to this program in one run, and may happen in every run.
    pub fn add_recurring(&self, program: &Path, what: &str, text: String) {
        let subject = format!("{program:?} {what}");
        let mut notices = lock(&self.notices);
        match notices.iter_mut().find(|known| known.subject == subject) {
            Some(known) => known.times += 1,
            None => notices.push(Notice { text, subject, times: 1 }),
        }
    }

    pub fn take_all(&self) -> Vec<String> {
        let words = |Notice { text, times, .. }| match times {
            1 => text,
            _ => tr!(
                "in {times} runs, such as this one: {text}",
                "같은 일이 {times}번 있었습니다: {text}"
            ),
        };
        lock(&self.notices).drain(..).map(words).collect()
    }
}
