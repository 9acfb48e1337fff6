//! Finds the solution that a `.prob` file of the CPH extension names.
//!
//! The tree may have moved since CPH wrote the path, so the two paths need only end alike.

use std::collections::{HashMap, HashSet};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::file_name;
use crate::util::decode::NormalizedFile;
use crate::util::files;
use crate::workspace::id::{Id, boj_path};

const MAX_MEGABYTES: u64 = 8;

/// The solutions under one folder.
pub struct Solutions<'a> {
    root: &'a Path,
    /// A key is the last few parts of a path, from the file's name upward.
    by_ending: HashMap<Vec<&'a OsStr>, HashSet<&'a Path>>,
}

impl<'a> Solutions<'a> {
    pub fn new(root: &'a Path, paths: &[&'a PathBuf]) -> Self {
        let mut by_ending = HashMap::<_, HashSet<_>>::new();
        for path in paths {
            let mut ending = Vec::new();
            for part in path.iter().rev() {
                ending.push(part);
                by_ending.entry(ending.clone()).or_default().insert(path.as_path());
            }
        }
        Self { root, by_ending }
    }

    /// The solution that this file names, and its problem, which is `None` for another judge's.
    pub fn source_of(&self, prob: &Path) -> Option<(PathBuf, Option<Id>)> {
        let text = files::stream(&NormalizedFile::lenient(prob).ok()?.path).ok()?;
        let text = files::read_limited(text, MAX_MEGABYTES).ok()?;
        let payload: Value = serde_json::from_slice(&text).ok()?;
        let url = payload["url"].as_str()?;
        let is_foreign = url.starts_with("http") && boj_path(url).is_none();
        let id = if is_foreign { None } else { Some(Id::from_url(url)?) };

        let path = self.best_match(payload["srcPath"].as_str()?, prob)?;
        let is_inside = path.canonicalize().ok()?.starts_with(self.root.canonicalize().ok()?);
        if is_inside { Some((path, id)) } else { None }
    }

    fn best_match(&self, named: &str, prob: &Path) -> Option<PathBuf> {
        let parts = Vec::from_iter(named.rsplit(['/', '\\']).map(OsStr::new));
        let endings = (1..=parts.len()).map_while(|length| self.by_ending.get(&parts[..length]));
        let (extra_parts, alike) = endings.enumerate().last()?;

        // CPH keeps its files in `.cph`, beside the source.
        let beside = prob.parent()?.with_file_name(parts[0]);
        if alike.contains(&*beside) {
            return Some(beside);
        }
        let only = alike.iter().next()?;
        // Another problem's `main.rs` must not stand in for one that is gone.
        let is_sure = extra_parts > 0 || file_name::id_of(only).is_err();
        if alike.len() == 1 && is_sure { Some(only.to_path_buf()) } else { None }
    }
}
