//! The sentences of `test` and `accept`.

use crate::judge::Options;
use crate::report::style::{self, GOOD, paint};
use crate::report::summary::Summary;
use crate::report::{Report, Unchecked};
use crate::snapshot::store::Comparison;
use crate::snapshot::suite::Event;
use crate::util::language::tr;
use crate::util::launch::boj;
use crate::util::text::{display_path, escape};
use crate::workspace::Workspace;
use crate::workspace::id::Id;

/// Words the events of a suite, and counts them.
pub struct Narrator<'a> {
    workspace: &'a Workspace,
    options: &'a Options,
    report: Report<'a>,
    /// The lines on snapshots that only gained results. They wait for the end, in case they are many.
    recorded: Vec<String>,
}

impl<'a> Narrator<'a> {
    pub fn new(workspace: &'a Workspace, options: &'a Options) -> Self {
        let report = Report::new(workspace, options, &[]);
        Self { workspace, options, report, recorded: Vec::new() }
    }

    /// Gives the lines to print. Errors are only added to the summary, and warnings are left out.
    pub fn tell(&mut self, event: &Event, summary: &mut Summary) -> Vec<String> {
        let mut said = Vec::new();
        match event {
            Event::Unchanged(id, counts) => summary.add_unchanged(*id, *counts),
            Event::Draft(id) => summary.drafts.push(*id),
            Event::NotStarted(id) => summary.not_started.push(*id),
            Event::DraftWithSnapshot(id) => {
                summary.add_snapshot_failure();
                let [manifest, path] = [self.workspace.manifest(*id), self.workspace.snapshot(*id)]
                    .map(|path| display_path(&path));
                said.push(style::failed(&tr!(
                    "{id} is a draft, so nothing checks {path}; remove `draft` from {manifest}, or delete the snapshot",
                    "{id}번은 초안이어서 {path} 파일을 검사하지 않습니다. {manifest}에서 `draft`를 지우거나 스냅숏을 삭제하세요"
                )));
            }
            Event::Error(error) => summary.add_error(&format!("{error:#}")),
            Event::Warning(_) => {}
            Event::Judging(entries) => {
                self.report = Report::new(self.workspace, self.options, entries)
            }
            Event::Judged(judged) => {
                summary.add(judged);
                said.push(self.report.solver_line(judged));
                said.extend(self.report.details(judged, Unchecked::Hide));
            }
            Event::Snapshot(id, checked) => {
                said.extend(self.snapshot(*id, checked));
                match checked {
                    Comparison::Written { upgraded: 0, gone: 0, was_accepted: false, .. } => {
                        self.recorded.append(&mut said)
                    }
                    Comparison::OutOfDate { is_excused: false, .. } | Comparison::Unreadable(_) => {
                        summary.add_snapshot_failure()
                    }
                    _ => {}
                }
            }
        }
        said
    }

    /// What is left to say after the last event.
    pub fn finish(self) -> Vec<String> {
        let number = self.recorded.len();
        if number < 3 {
            return self.recorded;
        }
        let verb = paint(GOOD, tr!("recorded", "기록함"));
        let folder = display_path(&self.workspace.snapshots_folder());
        vec![tr!("{verb} {number} snapshots in {folder}", "{verb} 스냅숏 {number}개 ({folder})")]
    }

    fn snapshot(&self, id: Id, checked: &Comparison) -> Option<String> {
        let file = self.workspace.snapshot(id);
        let path = display_path(&file);
        let boj = boj();
        let other = if boj == "just" {
            String::new()
        } else {
            tr!(" or `{boj} accept {id}`", " 또는 `{boj} accept {id}`")
        };
        let advice = tr!(
            "To record the new results, run `just accept {id}`{other}.",
            "새 결과를 기록하려면 `just accept {id}`{other} 명령을 실행하세요."
        );
        Some(match checked {
            Comparison::Same => return None,
            Comparison::Written { upgraded, added, gone, was_accepted } => {
                let mut lines = Vec::new();
                if *upgraded > 0 {
                    lines.push(tr!(
                        "upgraded {path} to the present format",
                        "{path} 파일을 새 형식으로 바꿨습니다"
                    ));
                }
                if added + gone > 0 {
                    let verb = match was_accepted {
                        true => tr!("accepted", "승인함"),
                        false => tr!("recorded", "기록함"),
                    };
                    lines.push(format!("{} {path} (+{added} -{gone})", paint(GOOD, verb)));
                }
                lines.join("\n")
            }
            Comparison::OutOfDate { gone, added, is_excused } => {
                let heading = match file.exists() {
                    true => tr!("{path} is out of date:", "{path} 파일과 결과가 다릅니다:"),
                    false => tr!("{path} is missing:", "{path} 파일이 없습니다:"),
                };
                let signed =
                    gone.iter().map(|line| ('-', line)).chain(added.iter().map(|line| ('+', line)));
                let diff: String =
                    signed.map(|(sign, line)| format!("{sign} {}\n", escape(line))).collect();
                let calm = tr!("No solver failed.", "실패한 풀이는 없습니다.");
                let heading =
                    if *is_excused { style::warning(&heading) } else { style::failed(&heading) };
                format!("{heading}\n{diff}{calm} {advice}")
            }
            Comparison::Unreadable(why) => style::failed(&tr!(
                "cannot read {path}: {why}. {advice}",
                "{path} 파일을 읽을 수 없습니다: {why}. {advice}"
            )),
        })
    }
}

/// `failure` is what Cargo printed, if the library's tests failed.
pub fn library(failure: Option<String>, summary: &mut Summary) -> String {
    let Some(printed) = failure else {
        return paint(GOOD, tr!("the tests of crates/lib passed", "crates/lib 테스트 통과"));
    };
    summary.add_library_failure();
    style::failed(&tr!("the tests of crates/lib:\n{printed}", "crates/lib 테스트:\n{printed}"))
}
