//! Finds a problem's programs and inputs in a local clone of testcase.ac.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::foreign::toolchains::{Foreign, Testlib};
use super::helper::is_native;
use super::metadata::Metadata;
use super::notice::{Lack, Notice, Warnings};
use crate::util::decode::NormalizedFile;
use crate::util::files;
use crate::util::language::tr;
use crate::util::text::{display_path, shell_word};
use crate::workspace::id::Id;
use crate::workspace::problem::Role;
use crate::workspace::{Workspace, manifest};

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
}

/// The clone that the flag, the environment or the workspace names, in that order.
pub fn locate(workspace: &Workspace, flag: Option<&Path>) -> Result<Option<PathBuf>> {
    const KEY: &str = "workspace.metadata.boj.testcase-ac";
    let variable = env::var_os("BOJ_TESTCASE_AC").filter(|path| !path.is_empty());
    if let Some(path) = flag.map(Path::to_owned).or(variable.map(PathBuf::from)) {
        return Ok(Some(std::path::absolute(path)?));
    }
    let Some(item) = manifest::lookup(&workspace.document, KEY) else { return Ok(None) };
    let path = Path::new(item.as_str().ok_or_else(|| {
        anyhow::anyhow!("{KEY} in Cargo.toml must be a folder's path, in quotes")
    })?);
    let in_home = path.strip_prefix("~").ok().and_then(|rest| Some(env::home_dir()?.join(rest)));
    Ok(Some(in_home.unwrap_or_else(|| workspace.root.join(path))))
}

pub fn folder(clone: &Path, id: Id) -> PathBuf {
    clone.join("testcase").join("boj").join(id.to_string())
}

impl Package {
    /// Whether many answers are right.
    pub fn is_special(&self) -> bool {
        self.metadata.is_special_judge || self.checker.is_some()
    }

    /// It is empty, with a warning, if the clone does not have the problem.
    pub fn read(clone: &Path, id: Id, warnings: &Warnings) -> Result<Self> {
        let mut package = Self::default();
        let folder = folder(clone, id);
        if !folder.is_dir() {
            warnings.add(Notice::explaining(Lack::Everything, why_missing(clone, id)));
            return Ok(package);
        }
        let yaml = folder.join("metadata.yaml");
        if files::exists(&yaml) {
            let text = NormalizedFile::lenient(&yaml).and_then(|file| files::read(&file.path));
            package.metadata = match text {
                Ok(text) => Metadata::parse(&String::from_utf8_lossy(&text)),
                Err(error) => Metadata { flaws: vec![format!("{error:#}")], ..Metadata::default() },
            };
            for flaw in &package.metadata.flaws {
                warnings.add(format!("{}: {flaw}", display_path(&yaml)));
            }
        }
        let existing = |name: String| Some(folder.join(name)).filter(|path| path.is_file());
        for path in files::list(&folder)?.into_iter().filter(|path| path.is_file()) {
            let name = files::name(&path);
            let version = package
                .metadata
                .codes
                .iter()
                .find(|(file, _)| *file == name)
                .map(|(_, version)| version.clone());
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
        Ok(package)
    }
}

pub fn is_clone(folder: &Path) -> bool {
    ["testcase", "third_party", "README.en.md"].iter().any(|name| folder.join(name).exists())
}

pub fn not_a_clone(folder: &Path) -> String {
    tr!(
        "{folder} is not a clone of testcase.ac; name the folder that holds testcase/ and third_party/",
        "{folder} 폴더는 testcase.ac 저장소가 아닙니다. testcase/와 third_party/가 들어 있는 폴더를 지정하세요",
        folder = display_path(folder)
    )
}

fn why_missing(clone: &Path, id: Id) -> String {
    if !is_clone(clone) {
        return not_a_clone(clone);
    }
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
