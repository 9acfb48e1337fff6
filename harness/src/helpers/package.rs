//! Finds a problem's programs and inputs in a local clone of testcase.ac.

use std::path::{Path, PathBuf};

use super::foreign::toolchains::{Foreign, Testlib};
use super::helper::is_native;
use super::notice::Warnings;
use crate::util::files;
use crate::util::language::tr;
use crate::util::text::{display_path, shell_word};
use crate::workspace::cases::{self, Origin};
use crate::workspace::id::Id;
use crate::workspace::metadata::Metadata;
use crate::workspace::problem::Role;
use crate::workspace::{Workspace, testcase_ac};

/// One problem's folder. Any part may be missing.
#[derive(Default)]
pub struct Package {
    /// Quick languages first.
    pub references: Vec<Foreign>,
    pub generators: Vec<Foreign>,
    /// Programs that print one fixed input, each with its answer file if it has one.
    pub singles: Vec<(Foreign, Option<PathBuf>)>,
    /// Input files, each with its answer file if it has one.
    pub fixed: Vec<(PathBuf, Option<PathBuf>)>,
    pub validator: Option<Foreign>,
    pub checker: Option<Foreign>,
    pub metadata: Metadata,
    /// A message, if the clone does not have the problem.
    pub why_missing: Option<String>,
}

impl Package {
    /// Whether many answers are right.
    pub fn is_special(&self) -> bool {
        self.metadata.is_special_judge || self.checker.is_some()
    }

    /// It is empty if the clone does not have the problem.
    pub fn read(workspace: &Workspace, id: Id, warnings: &Warnings) -> Self {
        let (Some(clone), Some(folder)) = (&workspace.testcase_ac, workspace.folder_in_clone(id))
        else {
            return Self::default();
        };
        // The commands themselves tell of a clone that is missing.
        let is_missing = !folder.is_dir() && testcase_ac::is_clone(clone);
        let why_missing = is_missing.then(|| why_missing(clone, id));
        let mut package =
            Self { metadata: Metadata::read(&folder), why_missing, ..Self::default() };
        package.metadata.flaws.iter().for_each(|flaw| warnings.add(flaw.clone()));
        let paths = files::list(&folder).inspect_err(|error| warnings.add(format!("{error:#}")));
        let existing = |name: String| Some(folder.join(name)).filter(|path| path.is_file());
        for path in paths.into_iter().flatten().filter(|path| path.is_file()) {
            let name = files::name(&path);
            let version = package.metadata.codes.get(&name).cloned();
            let program = |role: Role| Foreign {
                path: path.clone(),
                role,
                version,
                testlib: Some(Testlib::Real(clone.join("third_party").join("testlib"))),
            };
            match &*name {
                _ if files::is_clutter(&name)
                    || name.contains(".out")
                    || name.starts_with("rejected") => {}
                "validator.cpp" => package.validator = Some(program(Role::Validator)),
                "checker.cpp" => package.checker = Some(program(Role::Checker)),
                _ if name.starts_with("correct") => {
                    package.references.push(program(Role::Reference))
                }
                _ if name.starts_with("generator") => {
                    package.generators.push(program(Role::Generator))
                }
                _ if name.starts_with("singlegen") => package
                    .singles
                    .push((program(Role::Generator), existing(format!("{name}.out")))),
                _ if name.contains(".in") => {
                    package.fixed.push((path, existing(name.replacen(".in", ".out", 1))))
                }
                _ if name.starts_with("testcase") => package.fixed.push((path, None)),
                _ => {}
            }
        }
        package.references.sort_by_key(|reference| !is_native(&reference.path));
        package
    }
}

/// Only a sample's answer is official. A program has made any other.
pub fn origin_of(input: &Path) -> Origin {
    if cases::is_sample(&files::name(input)) { Origin::Official } else { Origin::Program }
}

fn why_missing(clone: &Path, id: Id) -> String {
    // Git lists a folder that it checks out, and then takes away the folders inside it that it does not.
    if let Ok(patterns) = std::fs::read_to_string(clone.join(".git/info/sparse-checkout")) {
        let has = |pattern: &str| patterns.lines().any(|line| line == pattern);
        let is_whole = |folder: &&str| has(folder) && !has(&format!("!{folder}*/"));
        if !["/testcase/", "/testcase/boj/"].iter().any(is_whole) {
            return tr!(
                "your sparse clone of testcase.ac has no problem {id}; try `git -C {clone} sparse-checkout add testcase/boj/{id}`",
                "받아 둔 testcase.ac에 {id}번 문제가 없습니다. `git -C {clone} sparse-checkout add testcase/boj/{id}` 명령을 실행해 보세요",
                clone = shell_word(&display_path(clone))
            );
        }
    }
    tr!(
        "problem {id} is not covered by your clone of testcase.ac",
        "받아 둔 testcase.ac에 {id}번 문제가 없습니다"
    )
}
