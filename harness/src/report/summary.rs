//! Counts the results for the last line.

use std::collections::{BTreeSet, HashSet};

use super::style::{BAD, GOOD, NOTABLE, note, paint};
use crate::judge::{Counts, Judged, Status, Verdict};
use crate::util::launch::boj;

use crate::util::language::tr;
use crate::util::text::{self, count, display_path};
use crate::workspace::id::Id;
use crate::workspace::problem::{Problem, Role};
use crate::workspace::{Workspace, tools};

#[derive(Default)]
pub struct Summary {
    /// Problems that were left out.
    pub drafts: Vec<Id>,
    pub not_started: Vec<Id>,
    /// What went wrong through no fault of a solver, each message once.
    pub errors: Vec<String>,
    known_errors: HashSet<String>,
    pub counts: Counts,
    /// The problems with an output that needs a checker, and those with a case that needs an answer.
    lack_checker: BTreeSet<Id>,
    lack_answer: BTreeSet<Id>,
    failed_solvers: usize,
    failed: usize,
    in_doubt: usize,
    failed_snapshots: usize,
    library_failed: bool,
    /// Problems that were not run, because they passed before.
    unchanged: usize,
}

impl Summary {
    pub fn add(&mut self, judged: &Judged) {
        self.count(judged.entry.problem.id, Counts::of(judged));
        self.failed_solvers += usize::from(judged.status() != Status::Success);
        self.failed += judged.count(Verdict::is_failure);
        self.in_doubt += judged.count(|verdict| verdict == Verdict::Doubt);
        judged.errors().iter().for_each(|error| self.add_error(error));
    }

    pub fn add_unchanged(&mut self, id: Id, counts: Counts) {
        self.unchanged += 1;
        self.count(id, counts);
    }

    fn count(&mut self, id: Id, counts: Counts) {
        self.counts.add(counts);
        if counts.without_checker > 0 {
            self.lack_checker.insert(id);
        }
        if counts.without_answer > 0 {
            self.lack_answer.insert(id);
        }
    }

    pub fn add_snapshot_failure(&mut self) {
        self.failed_snapshots += 1;
    }

    pub fn add_library_failure(&mut self) {
        self.library_failed = true;
    }

    pub fn add_error(&mut self, error: &str) {
        if self.known_errors.insert(error.to_owned()) {
            self.errors.push(error.to_owned());
        }
    }

    /// What was not checked, and how to get it checked.
    pub fn unchecked_notes(&self, workspace: &Workspace) -> Vec<String> {
        let boj = boj();
        let list = |ids: &BTreeSet<Id>| text::some_of(ids.iter().map(Id::to_string));
        let mut notes = Vec::new();
        if let Some(id) = self.lack_checker.first() {
            let path = workspace.source(*id, Role::Checker.file_name());
            let step = match path.exists() {
                true => {
                    tr!("fill in {path}", "{path} 파일을 작성하세요", path = display_path(&path))
                }
                false => tr!(
                    "write a checker with `{boj} new {id} --checker`",
                    "`{boj} new {id} --checker` 명령으로 체커를 만드세요"
                ),
            };
            notes.push(tr!(
                "{ids}: an output differs from the answer and is unchecked, since many answers are right. To check it, {step}",
                "{ids}: 정답이 여러 개여서 정답 파일과 다른 출력을 확인하지 못했습니다. 확인하려면 {step}",
                ids = list(&self.lack_checker)
            ));
        }
        if let Some(&id) = self.lack_answer.first() {
            let has_brute = Problem::load(workspace, id)
                .is_ok_and(|it| tools::written(&it, Role::Brute).is_some());
            let step =
                match has_brute || workspace.folder_in_clone(id).is_some_and(|it| it.is_dir()) {
                    true => tr!(
                        "run `{boj} case {id} NAME --reference`",
                        "`{boj} case {id} 이름 --reference` 명령을 실행하세요"
                    ),
                    false => tr!("add that file", "그 파일을 추가하세요"),
                };
            notes.push(tr!(
                "{ids}: a case has no .out file, so its output is unchecked. To check it, {step}",
                "{ids}: .out 파일이 없는 케이스는 출력을 확인하지 못했습니다. 확인하려면 {step}",
                ids = list(&self.lack_answer)
            ));
        }
        notes
    }

    /// The notes, and then the last line.
    pub fn report(&self, workspace: &Workspace, status: Status) -> String {
        let notes = self.unchecked_notes(workspace).into_iter().map(|text| note(&text));
        Vec::from_iter(notes.chain([self.line(status)])).join("\n")
    }

    /// `3 of 4 solvers passed; 90 cases accepted, 2 unchecked, 1 failed; 1 draft left out (1000)`
    fn line(&self, status: Status) -> String {
        let Counts { solvers, accepted, unchecked, unchecked_solvers, .. } = self.counts;
        let failed = self.failed;
        let style = match (status, unchecked_solvers) {
            (Status::Success, 0) => GOOD,
            (Status::Success, _) => NOTABLE,
            _ => BAD,
        };
        let all = count(solvers, "solver");
        let passed = solvers - self.failed_solvers - unchecked_solvers;
        let mut parts = Vec::new();
        if solvers > 0 {
            let mut solvers = if passed == solvers {
                tr!("{all} passed", "풀이 {solvers}개 통과")
            } else if unchecked_solvers == solvers {
                tr!("{all} unchecked", "확인 안 된 풀이 {solvers}개")
            } else {
                tr!("{passed} of {all} passed", "풀이 {solvers}개 중 {passed}개 통과")
            };
            if (1..self.counts.solvers).contains(&unchecked_solvers) {
                solvers += &tr!(
                    ", {unchecked_solvers} unchecked",
                    ", 확인 안 된 풀이 {unchecked_solvers}개"
                );
            }
            let mut cases = tr!(
                "{cases} accepted",
                "맞은 케이스 {accepted}개",
                cases = count(accepted, "case")
            );
            if unchecked > 0 {
                cases += &tr!(", {unchecked} unchecked", ", 확인 안 된 케이스 {unchecked}개");
            }
            if failed > 0 {
                cases += &tr!(", {failed} failed", ", 실패한 케이스 {failed}개");
            }
            if let number @ 1.. = self.in_doubt {
                cases += &tr!(", {number} in doubt", ", 판정 보류 {number}개");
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
