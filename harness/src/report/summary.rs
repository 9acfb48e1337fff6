//! Counts the results for the last line, and for the exit code.

use std::collections::HashSet;

use super::style::{BAD, GOOD, paint};
use crate::judge::batch::Judged;
use crate::judge::status::Status;
use crate::judge::verdict::Verdict;
use crate::snapshot::passes::Counts;
use crate::util::language::tr;
use crate::util::text::{self, count};
use crate::workspace::id::Id;

#[derive(Default)]
pub struct Summary {
    pub status: Status,
    /// Problems that were left out.
    pub drafts: Vec<Id>,
    pub not_started: Vec<Id>,
    /// What went wrong through no fault of a solver, each message once.
    pub errors: Vec<String>,
    known_errors: HashSet<String>,
    pub solvers: usize,
    failed_solvers: usize,
    accepted: usize,
    unchecked: usize,
    failed: usize,
    failed_snapshots: usize,
    library_failed: bool,
    /// Problems that were not run, because they passed before.
    unchanged: usize,
}

impl Summary {
    pub fn add(&mut self, judged: &Judged) {
        self.status = self.status.max(judged.status());
        self.solvers += 1;
        self.failed_solvers += usize::from(judged.status() != Status::Success);
        self.accepted += judged.count(|verdict| verdict == Verdict::Accepted);
        self.unchecked += judged.count(|verdict| verdict == Verdict::Unchecked);
        self.failed += judged.count(Verdict::is_failure);
        judged.entry.problem.flaws.iter().for_each(|flaw| self.add_error(flaw));
        judged.errors().into_iter().for_each(|error| self.add_error(&format!("{error:#}")));
    }

    pub fn add_unchanged(&mut self, counts: Counts) {
        self.unchanged += 1;
        self.solvers += counts.solvers;
        self.accepted += counts.accepted;
        self.unchecked += counts.unchecked;
    }

    pub fn add_snapshot_failure(&mut self) {
        self.status = self.status.max(Status::SolverFailed);
        self.failed_snapshots += 1;
    }

    pub fn add_library_failure(&mut self) {
        self.status = self.status.max(Status::SolverFailed);
        self.library_failed = true;
    }

    pub fn merge(&mut self, other: &Self) {
        self.status = self.status.max(other.status);
        self.not_started.extend(&other.not_started);
        other.errors.iter().for_each(|error| self.add_error(error));
        self.solvers += other.solvers;
        self.failed_solvers += other.failed_solvers;
        self.accepted += other.accepted;
        self.unchecked += other.unchecked;
        self.failed += other.failed;
        self.failed_snapshots += other.failed_snapshots;
        self.library_failed |= other.library_failed;
    }

    pub fn add_error(&mut self, error: &str) {
        self.status = Status::Trouble;
        if self.known_errors.insert(error.to_owned()) {
            self.errors.push(error.to_owned());
        }
    }

    /// `3 of 4 solvers passed; 90 cases accepted, 2 unchecked, 1 failed; 1 draft left out (1000)`
    pub fn line(&self) -> String {
        let style = if self.status == Status::Success { GOOD } else { BAD };
        let Self { solvers, accepted, unchecked, failed, .. } = *self;
        let all = count(solvers, "solver");
        let cases = count(accepted, "case");
        let passed = solvers - self.failed_solvers;
        let mut parts = Vec::new();
        if solvers > 0 {
            let solvers = match self.failed_solvers {
                0 => tr!("{all} passed", "풀이 {solvers}개 통과"),
                _ => tr!("{passed} of {all} passed", "풀이 {solvers}개 중 {passed}개 통과"),
            };
            let mut cases = tr!("{cases} accepted", "맞은 케이스 {accepted}개");
            if unchecked > 0 {
                cases += &tr!(", {unchecked} unchecked", ", 확인 안 된 케이스 {unchecked}개");
            }
            if failed > 0 {
                cases += &tr!(", {failed} failed", ", 실패한 케이스 {failed}개");
            }
            parts.extend([paint(style, solvers), cases]);
        } else {
            parts.push(paint(style, tr!("nothing was judged", "채점한 풀이가 없습니다")));
        }
        if let number @ 1.. = self.failed_snapshots {
            let snapshots = count(number, "snapshot");
            parts.push(paint(BAD, tr!("{snapshots} failed", "스냅숏 {number}개 실패")));
        }
        if self.library_failed {
            parts.push(paint(BAD, tr!("the library's tests failed", "라이브러리 테스트 실패")));
        }
        if let number @ 1.. = self.unchanged {
            let problems = count(number, "unchanged problem");
            parts.push(tr!("{problems} skipped", "바뀌지 않은 문제 {number}개 건너뜀"));
        }
        if let number @ 1.. = self.errors.len() {
            let errors = count(number, "error");
            parts.push(tr!("{errors}", "오류 {number}개"));
        }
        let list = |ids: &[Id]| text::some_of(ids.iter().map(Id::to_string));
        if let number @ 1.. = self.drafts.len() {
            let drafts = count(number, "draft");
            let ids = list(&self.drafts);
            parts.push(tr!("{drafts} left out ({ids})", "초안 {number}개 제외 ({ids})"));
        }
        if let number @ 1.. = self.not_started.len() {
            let ids = list(&self.not_started);
            parts
                .push(tr!("{number} not started ({ids})", "시작하지 않은 문제 {number}개 ({ids})"));
        }
        parts.join("; ")
    }
}
