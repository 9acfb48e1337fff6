//! Where a test set is kept, when it is out of date, and which sets make room for it.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use serde::Serialize;
use xxhash_rust::xxh3::xxh3_128;

use super::pack;
use crate::build::Builder;
use crate::from_validator;
use crate::problem_judge::ProblemJudge;
use crate::run::limits::MB;
use crate::util::files::{self, Existing};
use crate::util::language::{is_korean, tr};
use crate::workspace::cases::{self, Origin};
use crate::workspace::problem::Role;
use crate::workspace::testcase_ac::testlib_folder;

/// The bytes of one problem's set, and of all the sets of a workspace.
pub const MOST_BYTES: u64 = 256 * MB;
const MOST_BYTES_IN_ALL: u64 = 2048 * MB;
/// The time of this file is when the set was last used.
const USED: &str = "used";

/// The folder `target/boj/test-sets/<id>/<key>`. The key is a digest of all that the set depends on.
pub struct Shelf<'a> {
    builder: &'a Builder<'a>,
    folder: PathBuf,
    /// The files that the set depends on, each with its stamp from before it was read.
    sources: Vec<(PathBuf, String)>,
}

impl<'a> Shelf<'a> {
    pub fn open(judge: &ProblemJudge<'a>) -> Result<Self> {
        let builder = judge.session().builder;
        let problem = judge.problem();
        let sources = Vec::from_iter(source_files(judge)?.into_iter().map(|path| {
            let stamp = files::stamp(&path);
            (path, stamp)
        }));
        let mut key = settings(judge);
        for (path, _) in &sources {
            key += &format!("{:?} {}\n", files::name(path), files::digest(path)?);
        }
        let parent = builder.workspace.test_sets_folder().join(problem.id.to_string());
        let folder = parent.join(format!("{:032x}", xxh3_128(key.as_bytes())));
        Ok(Self { builder, folder, sources })
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.join(name)
    }

    pub fn mark_used(&self) {
        _ = files::write(&self.path(USED), &[][..], Existing::Replace);
    }

    /// Gives false if another command has stored this pack first.
    pub fn store(&self, name: &str, header: impl Serialize, contents: &[&Path]) -> Result<bool> {
        for (path, stamp) in &self.sources {
            ensure!(
                files::stamp(path) == *stamp,
                tr!(
                    "{path} changed while the test set was made; try again",
                    "테스트 세트를 만드는 동안 {path} 파일이 바뀌었습니다. 다시 실행하세요",
                    path = crate::util::text::display_path(path)
                )
            );
        }
        let staging = self.builder.cache.build_folder()?;
        pack::write(&self.path(name), staging.path(), header, contents)
    }

    /// Deletes this problem's older sets, and then the sets that were used least recently.
    /// A command that is still using one of them makes again what it misses.
    pub fn make_room(&self) -> Result<()> {
        let mut others = Vec::new();
        for problem in files::list(&self.builder.workspace.test_sets_folder())? {
            for set in files::list(&problem).unwrap_or_default() {
                if set == self.folder {
                    continue;
                } else if Some(&*problem) == self.folder.parent() {
                    _ = files::remove(&set);
                } else {
                    others.push(set);
                }
            }
        }
        keep_newest(others, MOST_BYTES_IN_ALL - MOST_BYTES);
        Ok(())
    }
}

fn keep_newest(mut sets: Vec<PathBuf>, most_bytes: u64) {
    sets.sort_by_cached_key(|set| set.join(USED).metadata().and_then(|it| it.modified()).ok());
    let mut bytes = 0;
    for set in sets.iter().rev() {
        let packs = cases::walk(set, &mut Vec::new());
        bytes += packs.iter().map(|pack| files::size(pack).unwrap_or(0)).sum::<u64>();
        if bytes > most_bytes {
            _ = files::remove(set);
        }
    }
}

/// The programs and known inputs of testcase.ac, the user's tools, and the samples. Never a solver.
fn source_files(judge: &ProblemJudge) -> Result<Vec<PathBuf>> {
    let problem = judge.problem();
    let mut paths = Vec::new();
    if let (Some(folder), Some(clone)) =
        (&problem.folder_in_clone, &judge.session().builder.workspace.testcase_ac)
    {
        paths.extend(files::list(folder).unwrap_or_default());
        paths.push(testlib_folder(clone).join("testlib.h"));
    }
    let tools = [Role::Generator, Role::Checker].map(|role| problem.tool(role));
    paths.extend(tools.into_iter().flatten().map(|tool| tool.path.clone()));
    paths.extend(judge.own_reference().map(|reference| reference.tool.path.clone()));
    for case in problem.cases.iter().filter(|case| Origin::of(&case.name) == Origin::Official) {
        paths.push(case.input.clone());
        paths.extend(case.answer.clone());
    }
    paths.retain(|path| path.is_file() && !files::is_clutter(&files::name(path)));
    Ok(paths)
}

/// The set stores its warnings as text, so the language counts too.
fn settings(judge: &ProblemJudge) -> String {
    let problem = judge.problem();
    let settings = &problem.settings;
    let harness = files::stamp(&env::current_exe().unwrap_or_default());
    let limits = (settings.time_limit, settings.memory_limit);
    let comparison = (settings.tolerance, settings.special_judge, settings.interactive);
    let owner = judge.own_reference().map(|reference| reference.tool.owner);
    let states_count =
        from_validator::is_in_statement(judge.session().builder.workspace, problem.id);
    let ignore = &settings.ignore;
    format!(
        "{harness}{limits:?} {comparison:?} {owner:?} {ignore:?} {states_count} {}\n",
        is_korean()
    )
}

#[cfg(test)]
mod tests {
    use std::fs::{self, File};
    use std::time::{Duration, SystemTime};

    use super::*;

    #[test]
    fn the_sets_that_were_used_least_recently_go_first() {
        let folder = tempfile::tempdir().unwrap();
        let sets = [30, 10, 20].map(|second| {
            let set = folder.path().join(second.to_string());
            fs::create_dir(&set).unwrap();
            fs::write(set.join("0"), [0; 100]).unwrap();
            let time = SystemTime::UNIX_EPOCH + Duration::from_secs(second);
            File::create(set.join(USED)).unwrap().set_modified(time).unwrap();
            set
        });
        keep_newest(sets.to_vec(), 299);
        assert_eq!(sets.map(|set| set.exists()), [true, false, true]);
    }
}
