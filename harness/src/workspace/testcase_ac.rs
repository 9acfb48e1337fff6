//! Where the clone of testcase.ac is. `problem_judge` runs its programs.

use std::env;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use toml_edit::DocumentMut;

use super::id::Id;
use super::{Workspace, manifest, scaffold};
use crate::util::environment;
use crate::util::files::{self, Existing};
use crate::util::language::tr;
use crate::util::launch::boj;
use crate::util::text::display_path;

const TABLE: &str = "workspace.metadata.boj";
const KEY: &str = "testcase-ac";
pub const VARIABLE: &str = "BOJ_TESTCASE_AC";

/// The clone that the environment or else the root manifest names. It may not be there.
pub(super) fn locate(root: &Path, document: &DocumentMut) -> Result<Option<PathBuf>> {
    if let Some(path) = from_environment() {
        return Ok(Some(std::path::absolute(path)?));
    }
    let Some(item) = manifest::lookup(document, &format!("{TABLE}.{KEY}")) else { return Ok(None) };
    let path = item.as_str().map(Path::new);
    let path = path.with_context(|| {
        format!("{TABLE}.{KEY} in Cargo.toml must be a folder's path, in quotes")
    })?;
    Ok(Some(resolve(root, path)))
}

/// The folder that the environment names. It comes before the root manifest's.
pub fn from_environment() -> Option<PathBuf> {
    environment::value(VARIABLE).map(PathBuf::from)
}

/// The folder that a name in the root manifest stands for.
pub fn resolve(root: &Path, name: &Path) -> PathBuf {
    match (name.strip_prefix("~"), env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => root.join(name),
    }
}

/// The folder of a clone that holds `testlib.h`.
pub fn testlib_folder(clone: &Path) -> PathBuf {
    clone.join("third_party").join("testlib")
}

pub fn is_clone(folder: &Path) -> bool {
    ["testcase", "third_party", "README.en.md"].iter().any(|name| folder.join(name).exists())
}

impl Workspace {
    /// Where the clone would have this problem.
    pub fn folder_in_clone(&self, id: Id) -> Option<PathBuf> {
        Some(self.testcase_ac.as_ref()?.join("testcase").join("boj").join(id.to_string()))
    }

    /// How the root manifest would name a folder that the user typed. A relative path and `~/…`
    /// also work on the user's other computers.
    pub fn clone_name(&self, folder: &Path) -> Result<String> {
        let in_home = env::home_dir().and_then(|home| folder.strip_prefix(home).ok());
        let name = if folder.is_relative() {
            self.path_from_root(folder)?
        } else if let Some(rest) = in_home {
            Path::new("~").join(rest)
        } else {
            folder.to_owned()
        };
        let name = name.to_str();
        let name = name.with_context(|| {
            format!("{} is not UTF-8, so Cargo.toml cannot name it", display_path(folder))
        })?;
        Ok(if cfg!(windows) { name.replace('\\', "/") } else { name.to_owned() })
    }

    /// For a path from the current folder, which lies inside the workspace.
    fn path_from_root(&self, typed: &Path) -> Result<PathBuf> {
        let here = dunce::canonicalize(env::current_dir()?)?;
        let mut path = here.strip_prefix(&self.root)?.to_owned();
        for part in typed.components() {
            match part {
                Component::CurDir => {}
                Component::ParentDir if path.file_name().is_some() => _ = path.pop(),
                part => path.push(part),
            }
        }
        Ok(path)
    }

    /// Changes that one key, and keeps the comments.
    pub fn name_clone(&self, name: &str) -> Result<()> {
        let path = self.root.join("Cargo.toml");
        let mut document = manifest::parse(&path)?;
        manifest::set(manifest::table_mut(&mut document, TABLE)?, KEY, scaffold::text_value(name)?);
        manifest::save(&path, &document)
    }

    /// Whether `new` is worth advising for a problem that has no case.
    pub fn clone_may_give_cases(&self, id: Id) -> bool {
        let Some(folder) = self.folder_in_clone(id) else { return false };
        let gives_cases = |path: &PathBuf| {
            ["sample", "correct"].iter().any(|start| files::name(path).starts_with(start))
        };
        let tried = files::read(&self.no_cases_mark(id)).unwrap_or_default();
        tried != files::stamp(&folder).as_bytes()
            && files::list(&folder).is_ok_and(|paths| paths.iter().any(gives_cases))
    }

    /// Keeps [`Self::clone_may_give_cases`] false until the problem's folder in the clone changes.
    pub fn note_clone_gave_no_cases(&self, id: Id) -> Result<()> {
        let Some(folder) = self.folder_in_clone(id) else { return Ok(()) };
        files::write(&self.no_cases_mark(id), files::stamp(&folder).as_bytes(), Existing::Replace)
    }

    /// Records that `new` found no case for this problem in testcase.ac.
    pub(super) fn no_cases_mark(&self, id: Id) -> PathBuf {
        self.cache_folder().join("no-cases").join(id.to_string())
    }

    /// Fails if the user has named a clone that is not there.
    pub fn require_clone(&self) -> Result<()> {
        self.missing_clone().map_or(Ok(()), |message| Err(anyhow!(message)))
    }

    /// A message, if the user has named a clone that is not there.
    pub fn missing_clone(&self) -> Option<String> {
        let folder = display_path(self.testcase_ac.as_ref().filter(|folder| !is_clone(folder))?);
        Some(tr!(
            "{folder} is not a clone of testcase.ac; fix that path, or get one with `{boj} setup`",
            "{folder} 폴더는 testcase.ac 저장소가 아닙니다. 경로를 고치거나 `{boj} setup` 명령으로 받으세요",
            boj = boj()
        ))
    }
}
