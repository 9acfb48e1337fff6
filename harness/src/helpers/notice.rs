//! The warnings of a stress test. One of them may become the error that ends it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use crate::util::language::tr;
use crate::util::pool::lock;
use crate::workspace::problem::Role;

pub struct Notice {
    pub text: String,
    /// If the test ends up lacking this, the notice is the reason.
    lack: Option<Lack>,
    /// For what can happen in every run. Notices on one subject are counted, and the first is shown.
    subject: Option<String>,
    times: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Lack {
    Inputs,
    Answers,
    /// The clone does not have the problem.
    Everything,
}

impl Lack {
    /// What is missing without a program of this role.
    pub fn of(role: Role) -> Option<Self> {
        match role {
            Role::Generator => Some(Self::Inputs),
            Role::Reference | Role::Brute => Some(Self::Answers),
            _ => None,
        }
    }
}

impl From<String> for Notice {
    fn from(text: String) -> Self {
        Self { text, lack: None, subject: None, times: 1 }
    }
}

impl Notice {
    pub fn explaining(lack: impl Into<Option<Lack>>, text: String) -> Self {
        Self { lack: lack.into(), ..text.into() }
    }

    /// `what` happened to this program in one run, and may happen again.
    pub fn recurring(self, program: &Path, what: &str) -> Self {
        Self { subject: Some(format!("{program:?} {what}")), ..self }
    }

    fn into_text(self) -> String {
        let Self { text, times, .. } = self;
        match times {
            1 => text,
            _ => tr!(
                "in {times} runs, such as this one: {text}",
                "같은 일이 {times}번 있었습니다: {text}"
            ),
        }
    }
}

#[derive(Default)]
pub struct Warnings {
    notices: Mutex<Vec<Notice>>,
    /// The programs of testcase.ac that could not be built.
    pub unbuilt: Mutex<BTreeSet<PathBuf>>,
}

impl Warnings {
    pub fn add(&self, notice: impl Into<Notice>) {
        let notice = notice.into();
        let mut warnings = lock(&self.notices);
        let same = warnings.iter_mut().find(|known| match notice.subject {
            Some(_) => known.subject == notice.subject,
            None => known.text == notice.text,
        });
        match same {
            Some(known) => known.times += usize::from(notice.subject.is_some()),
            None => warnings.push(notice),
        }
    }

    pub fn take_all(&self) -> Vec<String> {
        lock(&self.notices).drain(..).map(Notice::into_text).collect()
    }

    /// Takes out the first warning that explains this lack.
    pub fn take_cause(&self, lack: Lack) -> Option<String> {
        let mut warnings = lock(&self.notices);
        let find = |lack| warnings.iter().position(|notice| notice.lack == Some(lack));
        let at = find(lack).or(find(Lack::Everything))?;
        Some(warnings.remove(at).into_text())
    }
}
