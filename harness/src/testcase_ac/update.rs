//! Brings an existing clone up to date, and never writes over a file of the user's.
//!
//! `git pull` is not safe for this: in a sparse clone it overwrites an untracked file.

use std::collections::HashSet;

use anyhow::{Result, ensure};

use super::git::{self, Git};
use super::{CloneFolder, URL};
use crate::util::language::tr;
use crate::util::text::escape;
use crate::util::{files, temporary};

pub enum Update {
    Done,
    /// The user has edited or added these files, and the update would change them too.
    WouldOverwrite(Vec<String>),
    /// The clone has a commit that testcase.ac does not have.
    HistoriesDiffer,
}

impl CloneFolder {
    /// Puts back the files that were deleted, and gives their names.
    pub fn restore_missing_files(&self) -> Result<Vec<String>> {
        let git = self.git()?;
        let missing = git.output("ls-files --deleted -z")?;
        if missing.is_empty() {
            return Ok(Vec::new());
        }
        let list = temporary::file_with(&missing)?;
        // Without `--force`, this writes over no file.
        let mut restore = git.command("checkout-index --index -z --stdin")?;
        restore.stdin(files::stream(&list)?.into_inner());
        let names = Vec::from_iter(entries(&missing));
        ensure!(git::succeeds(restore)?, "Git could not restore {}, and says why above", names[0]);
        Ok(names)
    }

    pub fn update(&self) -> Result<Update> {
        let git = self.git()?;
        // `HEAD` is the main branch, whatever its name is now.
        git.run("fetch --no-tags origin HEAD")?;
        let has_news = !git.output("rev-list -1 HEAD..FETCH_HEAD")?.is_empty();
        if !has_news {
            return Ok(Update::Done);
        }
        if !git.output("rev-list -1 FETCH_HEAD..HEAD")?.is_empty() {
            return Ok(Update::HistoriesDiffer);
        }

        let changed = git.output("diff-tree -r --name-only -z HEAD FETCH_HEAD")?;
        let status = git.output("status --porcelain -z --no-renames --ignored -uall")?;
        // Each entry is two letters, a space and a path.
        let own = entries(&status).filter_map(|entry| Some(entry.get(3..)?.to_owned()));
        let in_the_way = clashes(own, entries(&changed));
        if !in_the_way.is_empty() {
            return Ok(Update::WouldOverwrite(in_the_way));
        }
        git.run("-c merge.autoStash=false merge --ff-only --no-stat FETCH_HEAD")?;
        Ok(Update::Done)
    }

    fn git(&self) -> Result<Git<'_>> {
        ensure!(
            self.is_git_clone(),
            tr!("it is not a Git clone of {URL}", "{URL}의 Git 클론이 아닙니다")
        );
        Ok(Git { folder: &self.0 })
    }
}

/// What Git printed with `-z`.
fn entries(output: &[u8]) -> impl Iterator<Item = String> {
    output.split(|&byte| byte == 0).filter(|entry| !entry.is_empty()).map(escape)
}

/// Those of the user's paths that are changed, lie inside a changed path, or hold one.
fn clashes(
    own: impl Iterator<Item = String>,
    changed: impl Iterator<Item = String>,
) -> Vec<String> {
    // Some file systems ignore letter case.
    let changed: HashSet<String> = changed.map(|path| path.to_lowercase()).collect();
    let folders: HashSet<&str> = changed.iter().flat_map(|path| folders_of(path)).collect();
    let is_in_the_way = |path: &String| {
        let path = path.trim_end_matches('/').to_lowercase();
        changed.contains(&path)
            || folders.contains(&*path)
            || folders_of(&path).any(|folder| changed.contains(folder))
    };
    own.filter(is_in_the_way).collect()
}

/// `a` and `a/b`, for `a/b/c`.
fn folders_of(path: &str) -> impl Iterator<Item = &str> {
    path.match_indices('/').map(|(at, _)| &path[..at])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_in_the_way_of_its_own_name_of_a_folder_and_of_a_file_around_it() {
        let paths = |line: &'static str| line.split(' ').map(String::from);
        let own = paths("a/same a/CASE b c/inside d/ a/other a/sam e");
        let found = clashes(own, paths("a/same a/case b/new c d/new ee"));
        assert_eq!(found, ["a/same", "a/CASE", "b", "c/inside", "d/"]);
    }
}
