//! Counts the results for the last line, and for the exit code.

use crate::batch::Judged;
use crate::id::Id;
use crate::term::{BAD, GOOD, paint};
use crate::text::{self, count};
use crate::verdict::{Status, Verdict};

#[derive(Default)]
pub struct Summary {
    pub status: Status,
    /// Problems that were left out.
    pub drafts: Vec<Id>,
    /// What went wrong through no fault of a solver, each message once.
    pub errors: Vec<String>,
    pub solvers: usize,
    failed_solvers: usize,
    accepted: usize,
    unchecked: usize,
    failed: usize,
}

impl Summary {
    pub fn add(&mut self, judged: &Judged) {
        self.status = self.status.max(judged.status());
        self.solvers += 1;
        self.failed_solvers += usize::from(judged.status() != Status::Success);
        self.accepted += judged.count(|verdict| verdict == Verdict::Accepted);
        self.unchecked += judged.count(|verdict| verdict == Verdict::Unchecked);
        self.failed += judged.count(Verdict::is_failure);
        judged.errors().into_iter().for_each(|error| self.add_error(error));
    }

    pub fn add_error(&mut self, error: &str) {
        self.status = Status::Trouble;
        if !self.errors.iter().any(|known| known == error) {
            self.errors.push(error.to_owned());
        }
    }

    /// `3 of 4 solvers passed; 90 cases accepted, 2 unchecked, 1 failed; 1 draft left out (1000)`
    pub fn line(&self) -> String {
        let style = if self.status == Status::Success { GOOD } else { BAD };
        let solvers = count(self.solvers, "solver");
        let mut line = match self.failed_solvers {
            _ if self.solvers == 0 => paint(style, "nothing was judged"),
            0 => paint(style, format!("{solvers} passed")),
            failed => paint(style, format!("{} of {solvers} passed", self.solvers - failed)),
        };
        if self.solvers > 0 {
            line += &format!("; {} accepted", count(self.accepted, "case"));
        }
        for (number, word) in [(self.unchecked, "unchecked"), (self.failed, "failed")] {
            if number > 0 {
                line += &format!(", {number} {word}");
            }
        }
        if !self.errors.is_empty() {
            line += &format!("; {}", count(self.errors.len(), "error"));
        }
        if !self.drafts.is_empty() {
            let ids = text::some_of(self.drafts.iter().map(Id::to_string));
            line += &format!("; {} left out ({ids})", count(self.drafts.len(), "draft"));
        }
        line
    }
}
