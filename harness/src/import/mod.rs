//! Brings problems and solutions into the workspace, without overwriting the user's work.

mod beside;
mod companion;
mod data;
mod file_name;
mod header;
mod html;
mod http;
mod importer;
mod main_function;
mod markdown;
mod markup;
mod page;
mod planned;
mod prob;
mod problem;
mod samples;
mod settings;
mod solution;
mod sorting;
mod statement;
mod table;
mod tolerance;
mod tree;

pub use companion::read as read_payload;
pub use http::{Refusal, receive, respond};
pub use importer::Importer;
pub use problem::add;
pub use statement::{Medium, Sample, Statement, read_statement};
pub use tree::{Chosen, choose, expand};

use std::path::PathBuf;

use crate::util::language::tr;
use crate::workspace::Workspace;
use crate::workspace::id::Id;
use crate::workspace::scaffold::Scaffold;

#[derive(Clone, Copy, PartialEq)]
pub enum Change {
    Created,
    Updated,
    Unchanged,
}

/// What an import did.
pub struct Imported {
    pub id: Id,
    pub change: Change,
    /// Whether a page or a payload was imported, so that the user may be about to solve it.
    pub is_from_statement: bool,
    pub description: String,
    /// The file or folder to point the user to.
    pub source: PathBuf,
    pub notes: Vec<String>,
    pub warnings: Vec<String>,
    /// A message for each file that differs and was left as it was.
    pub conflicts: Vec<String>,
}

impl Imported {
    fn new(workspace: &Workspace, id: Id, scaffold: &Scaffold) -> Self {
        let change = if scaffold.is_new() { Change::Created } else { Change::Unchanged };
        Self {
            id,
            change,
            is_from_statement: false,
            description: String::new(),
            source: workspace.source(id, "main"),
            notes: Vec::new(),
            warnings: Vec::new(),
            conflicts: Vec::new(),
        }
    }

    fn mark_updated(&mut self) {
        if self.change == Change::Unchanged {
            self.change = Change::Updated;
        }
    }
}

/// The message for files that an import left alone, because they may be the user's work.
fn kept(files: &str) -> String {
    tr!(
        "kept {files}, which differs; --force replaces it",
        "{files} 파일은 내용이 달라 그대로 두었습니다. 바꾸려면 --force를 쓰세요"
    )
}
