//! Where the clone of testcase.ac is. `helpers` runs its programs.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use toml_edit::DocumentMut;

use super::id::Id;
use super::{Workspace, manifest};
use crate::util::language::tr;
use crate::util::text::display_path;

const KEY: &str = "workspace.metadata.boj.testcase-ac";

/// The clone that the environment or else the root manifest names. It may not be there.
pub(super) fn locate(root: &Path, document: &DocumentMut) -> Result<Option<PathBuf>> {
    if let Some(path) = env::var_os("BOJ_TESTCASE_AC").filter(|path| !path.is_empty()) {
        return Ok(Some(std::path::absolute(path)?));
    }
    let Some(item) = manifest::lookup(document, KEY) else { return Ok(None) };
    let path = item.as_str().map(Path::new);
    let path =
        path.with_context(|| format!("{KEY} in Cargo.toml must be a folder's path, in quotes"))?;
    let in_home = path.strip_prefix("~").ok().and_then(|rest| Some(env::home_dir()?.join(rest)));
    Ok(Some(in_home.unwrap_or_else(|| root.join(path))))
}

pub fn is_clone(folder: &Path) -> bool {
    ["testcase", "third_party", "README.en.md"].iter().any(|name| folder.join(name).exists())
}

impl Workspace {
    /// Where the clone would have this problem.
    pub fn folder_in_clone(&self, id: Id) -> Option<PathBuf> {
        Some(self.testcase_ac.as_ref()?.join("testcase").join("boj").join(id.to_string()))
    }

    /// A message, if the user has named a clone that is not there.
    pub fn missing_clone(&self) -> Option<String> {
        let folder = display_path(self.testcase_ac.as_ref().filter(|folder| !is_clone(folder))?);
        Some(tr!(
            "{folder} is not a clone of testcase.ac; name the folder that holds testcase/ and third_party/",
            "{folder} 폴더는 testcase.ac 저장소가 아닙니다. testcase/와 third_party/가 들어 있는 폴더를 지정하세요"
        ))
    }
}
