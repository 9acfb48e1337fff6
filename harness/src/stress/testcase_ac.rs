//! Finds a problem's programs and inputs in a local clone of testcase.ac.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use yaml_rust2::{Yaml, YamlLoader};

use super::helper::is_native;
use super::notice::{Lack, Notice, Warnings};
use crate::stress::foreign::toolchains::{Foreign, Testlib};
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

/// The keys of `metadata.yaml` that we use.
#[derive(Debug, Default, PartialEq)]
pub struct Metadata {
    pub title: Option<String>,
    /// In seconds.
    pub time_limit: Option<f64>,
    /// In MB.
    pub memory_limit: Option<f64>,
    pub is_special_judge: bool,
    pub is_output_only: bool,
    /// File names, each with a language version such as `cpp14`.
    codes: Vec<(String, String)>,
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
            match text.and_then(|text| Metadata::parse(&String::from_utf8_lossy(&text))) {
                Ok(metadata) => package.metadata = metadata,
                Err(error) => warnings.add(format!("{}: {error:#}", display_path(&yaml))),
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

fn why_missing(clone: &Path, id: Id) -> String {
    let folder = display_path(clone);
    if !["testcase", "third_party", "README.en.md"].iter().any(|name| clone.join(name).exists()) {
        return tr!(
            "{folder} is not a clone of testcase.ac; name the folder that holds testcase/ and third_party/",
            "{folder} 폴더는 testcase.ac 저장소가 아닙니다. testcase/와 third_party/가 들어 있는 폴더를 지정하세요"
        );
    }
    // Git lists a folder that it checks out, and then takes away the folders inside it that it does not.
    if let Ok(patterns) = std::fs::read_to_string(clone.join(".git/info/sparse-checkout")) {
        let has = |pattern: &str| patterns.lines().any(|line| line == pattern);
        let is_whole = |folder: &&str| has(folder) && !has(&format!("!{folder}*/"));
        if !["/testcase/", "/testcase/boj/"].iter().any(is_whole) {
            return tr!(
                "your sparse clone of testcase.ac has no problem {id}; try `git -C {clone} sparse-checkout add testcase/boj/{id}`",
                "받아 둔 testcase.ac에 {id}번 문제가 없습니다. `git -C {clone} sparse-checkout add testcase/boj/{id}` 명령을 실행해 보세요",
                clone = shell_word(&folder)
            );
        }
    }
    tr!(
        "problem {id} is not covered by your clone of testcase.ac",
        "받아 둔 testcase.ac에 {id}번 문제가 없습니다"
    )
}

impl Metadata {
    fn parse(text: &str) -> Result<Self> {
        let documents = YamlLoader::load_from_str(text)?;
        let yaml = documents.first().unwrap_or(&Yaml::Null);
        ensure!(yaml.is_hash() || yaml.is_null(), "it is not a list of keys and values");
        let limit = |key: &str| {
            let number = match &yaml[key] {
                Yaml::BadValue | Yaml::Null => return Ok(None),
                Yaml::Integer(number) => Some(*number as f64),
                Yaml::Real(text) | Yaml::String(text) => text.parse().ok(),
                _ => None,
            };
            let number = number.filter(|number| (1.0..=1e6).contains(number));
            number.map(Some).with_context(|| format!("{key} must be a number from 1 to 1000000"))
        };
        let title = &yaml["title"];
        let code = |(file, version): (&Yaml, &Yaml)| {
            Some((file.as_str()?.to_owned(), version.as_str()?.to_owned()))
        };
        Ok(Self {
            title: title
                .as_str()
                .map(String::from)
                .or(title.as_i64().map(|number| number.to_string())),
            time_limit: limit("timeLimitMs")?.map(|milliseconds| milliseconds / 1000.0),
            memory_limit: limit("memoryLimitMb")?,
            is_special_judge: yaml["isSpecialJudge"].as_bool() == Some(true),
            is_output_only: yaml["outputOnly"].as_bool() == Some(true),
            codes: yaml["codes"].as_hash().into_iter().flatten().filter_map(code).collect(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn metadata_is_the_same_in_any_order_and_spelling() {
        let mut rng = fastrand::Rng::with_seed(1);
        let expected = Metadata {
            title: Some("timeLimitMs: 9".into()),
            time_limit: Some(0.5),
            memory_limit: Some(64.0),
            is_special_judge: true,
            is_output_only: false,
            codes: vec![("old.cpp".into(), "cpp14".into())],
        };
        for _ in 0..500 {
            let mut blocks = [
                "title: \"timeLimitMs: 9\"",
                "timeLimitMs: 500",
                "memoryLimitMb:   \"64\"",
                "isSpecialJudge: True",
                "# outputOnly: true",
                "authors:\n  timeLimitMs: 7",
                "codes:\n# why: it is old\n  'old.cpp': cpp14",
            ];
            rng.shuffle(&mut blocks);
            let end = ["\n", "\r\n", " # remark\n", "\n\n"][rng.usize(..4)];
            assert_eq!(Metadata::parse(&blocks.join("\n").replace('\n', end)).unwrap(), expected);
        }
    }
}
