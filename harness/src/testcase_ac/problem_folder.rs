//! Finds a problem's programs and inputs in a local clone of testcase.ac.

use std::path::{Path, PathBuf};

use crate::toolchains::is_native;
use crate::toolchains::{ForeignSource, Testlib};
use crate::util::files;
use crate::util::language::tr;
use crate::util::text::{display_path, shell_word};
use crate::util::warnings::Warnings;
use crate::workspace::cases::{self, Origin};
use crate::workspace::id::Id;
use crate::workspace::metadata::Metadata;
use crate::workspace::problem::Role;
use crate::workspace::{Workspace, testcase_ac};

/// One problem's folder. Any part may be missing.
#[derive(Default)]
pub struct ProblemFolder {
    /// Quick languages first.
    pub references: Vec<ForeignSource>,
    pub generators: Vec<ForeignSource>,
    /// Programs that print one fixed input, each with its answer file if it has one.
    pub singles: Vec<(ForeignSource, Option<PathBuf>)>,
    /// Input files, each with its answer file if it has one.
    pub fixed: Vec<(PathBuf, Option<PathBuf>)>,
    pub validator: Option<ForeignSource>,
    pub checker: Option<ForeignSource>,
    /// Whether it has a checker that the manifest ignores.
    pub has_ignored_checker: bool,
    pub metadata: Metadata,
    /// A message, if the clone does not have the problem.
    pub why_missing: Option<String>,
}

impl ProblemFolder {
    /// Whether many answers are right.
    pub fn allows_many_answers(&self) -> bool {
        self.metadata.is_special_judge || self.checker.is_some() || self.has_ignored_checker
    }

    /// It is empty if the clone does not have the problem. The files named in `ignore` are left out.
    pub fn read(workspace: &Workspace, id: Id, ignore: &[String], warnings: &Warnings) -> Self {
        let (Some(clone), Some(folder)) = (&workspace.testcase_ac, workspace.folder_in_clone(id))
        else {
            return Self::default();
        };
        // The commands themselves tell of a clone that is missing.
        let is_missing = !folder.is_dir() && testcase_ac::is_clone(clone);
        let why_missing = is_missing.then(|| why_missing(clone, id));
        let mut found = Self { metadata: Metadata::read(&folder), why_missing, ..Self::default() };
        found.metadata.flaws.iter().for_each(|flaw| warnings.add(flaw.clone()));
        let paths = files::list(&folder).inspect_err(|error| warnings.add(format!("{error:#}")));
        let existing = |name: String| {
            let path = folder.join(&name);
            if path.is_file() && !ignore.contains(&name) { Some(path) } else { None }
        };
        for path in paths.into_iter().flatten().filter(|path| path.is_file()) {
            let name = files::name(&path);
            let version = found.metadata.codes.get(&name).cloned();
            let program = |role: Role| ForeignSource {
                path: path.clone(),
                role,
                version,
                testlib: Some(Testlib::Real(testcase_ac::testlib_folder(clone))),
            };
            match &*name {
                _ if ignore.contains(&name) => found.has_ignored_checker |= name == "checker.cpp",
                _ if files::is_clutter(&name)
                    || name.contains(".out")
                    || name.starts_with("rejected") => {}
                "validator.cpp" => found.validator = Some(program(Role::Validator)),
                "checker.cpp" => found.checker = Some(program(Role::Checker)),
                _ if name.starts_with("correct") => found.references.push(program(Role::Reference)),
                _ if name.starts_with("generator") => {
                    found.generators.push(program(Role::Generator))
                }
                _ if name.starts_with("singlegen") => {
                    found.singles.push((program(Role::Generator), existing(format!("{name}.out"))))
                }
                _ if name.contains(".in") => {
                    found.fixed.push((path, existing(name.replacen(".in", ".out", 1))))
                }
                _ if name.starts_with("testcase") => found.fixed.push((path, None)),
                _ => {}
            }
        }
        found.references.sort_by_key(|reference| !is_native(&reference.path));
        found
    }
}

/// Only a sample's answer is official. A program has made any other.
pub fn origin_of(input: &Path) -> Origin {
    if cases::is_sample(&files::name(input)) { Origin::Official } else { Origin::Program }
}

fn why_missing(clone: &Path, id: Id) -> String {
    // Git lists a folder that it checks out, and then takes away the folders inside it that it does not.
    // Only a cone has a slash at each end of a pattern, and Git before 2.37 may not have made one.
    if let Ok(patterns) = std::fs::read_to_string(clone.join(".git/info/sparse-checkout")) {
        let has = |pattern: &str| patterns.lines().any(|line| line.trim_matches('/') == pattern);
        let is_whole = |folder: &&str| has(folder) && !has(&format!("!/{folder}/*"));
        if !["testcase", "testcase/boj"].iter().any(is_whole) {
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
