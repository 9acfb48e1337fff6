//! Remembers which problems passed, each under a digest of all that could change its verdict.
//!
//! The digest is of the files' bytes, not their times, so no edit goes unseen.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Result, ensure};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use crate::build::Builder;
use crate::judge::{Counts, Judged};
use crate::run::limits::Limits;
use crate::run::sys::interrupt;
use crate::util::files::{self, Existing};
use crate::workspace::id::Id;
use crate::workspace::{Workspace, cases};

/// What to do with a problem that passed before, and has not changed.
#[derive(Clone, Copy, PartialEq)]
pub enum Unchanged {
    Skip,
    Run,
}

/// A digest of the names and bytes of some files.
#[derive(Clone, Copy, PartialEq)]
pub struct Digest(u64);

impl Digest {
    fn with(self, bytes: &[u8]) -> Self {
        Self(xxh3_64_with_seed(bytes, self.0))
    }

    /// A file that does not exist adds nothing. One that no case could be is an error.
    fn with_files(mut self, paths: &[PathBuf]) -> Result<Self> {
        for path in paths.iter().filter(|path| files::exists(path)) {
            interrupt::check()?;
            cases::check_file(path)?;
            let name = path.as_os_str().as_encoded_bytes();
            self = self.with(name).with(&files::digest(path)?.to_le_bytes());
        }
        Ok(self)
    }
}

pub struct Passes<'a> {
    workspace: &'a Workspace,
    path: PathBuf,
    /// A digest of what all problems share: the harness, the compiler and the workspace's settings.
    shared: Digest,
    /// For each problem's number, the rest of its line.
    lines: HashMap<String, String>,
    has_changed: bool,
}

impl<'a> Passes<'a> {
    /// A record that is missing or damaged only makes the problems run again.
    pub fn load(builder: &Builder<'a>) -> Result<Self> {
        let workspace = builder.workspace;
        let harness = files::stamp(&env::current_exe().unwrap_or_default());
        let tools = format!("{harness} {} {:?}", builder.compiler.identity, workspace.edition);
        let shared = Digest(xxh3_64(tools.as_bytes())).with_files(&workspace.shared_files())?;
        let path = workspace.cache_folder().join("passes");
        let stored = fs::read_to_string(&path).unwrap_or_default();
        let lines = stored.lines().filter_map(|line| line.split_once(' '));
        let lines = lines.map(|(name, rest)| (name.to_owned(), rest.to_owned())).collect();
        Ok(Self { workspace, path, shared, lines, has_changed: false })
    }

    fn files_of(&self, id: Id) -> Result<Vec<PathBuf>> {
        let mut flaws = Vec::new();
        let paths = self.workspace.files_of(id, &mut flaws);
        ensure!(flaws.is_empty(), flaws.join("\n"));
        Ok(paths)
    }

    /// The problem's sources, settings, cases, checker and snapshot as they are now.
    pub fn digest(&self, id: Id) -> Result<Digest> {
        self.shared.with_files(&self.files_of(id)?)?.with_files(&[self.workspace.snapshot(id)])
    }

    /// Changes whenever one of those but the snapshot is touched, even if it is then put back as it was.
    pub fn history(&self, id: Id) -> Result<Digest> {
        Ok(history(&self.workspace.root, &self.files_of(id)?))
    }

    pub fn recall(&self, id: Id, digest: Digest) -> Option<Counts> {
        let stored = self.lines.get(&id.to_string())?;
        let counts = serde_json::from_str(stored.rsplit_once(' ')?.0).ok()?;
        if *stored == line(counts, digest) { Some(counts) } else { None }
    }

    /// Remembers a pass, or with `None` forgets the last one.
    pub fn set(&mut self, id: Id, pass: Option<(Counts, Digest)>) {
        self.has_changed = true;
        match pass {
            Some((counts, digest)) => self.lines.insert(id.to_string(), line(counts, digest)),
            None => self.lines.remove(&id.to_string()),
        };
    }

    /// If this fails, the next run only takes longer.
    pub fn save(&self) {
        if self.has_changed {
            let text: String =
                self.lines.iter().map(|(name, rest)| format!("{name} {rest}\n")).collect();
            _ = files::write(&self.path, text.as_bytes(), Existing::Replace);
        }
    }
}

/// The digest covers the counts too, so a damaged line is not believed.
fn line(counts: Counts, digest: Digest) -> String {
    let counts = serde_json::to_string(&counts).unwrap_or_default();
    format!("{counts} {:016x}", digest.with(counts.as_bytes()).0)
}

/// A digest of the times of these files, and of their own folders, which show one that came and went.
fn history(root: &Path, paths: &[PathBuf]) -> Digest {
    // `cases` and `crates` themselves change with other problems.
    let is_own =
        |path: &&Path| path.ancestors().nth(2).is_some_and(|above| above.starts_with(root));
    let paths = BTreeSet::from_iter(paths.iter().flat_map(|path| path.ancestors().filter(is_own)));
    paths.iter().fold(Digest(0), |digest, path| digest.with(files::stamp(path).as_bytes()))
}

/// Whether a solver that passed came so near a limit that its next run may fail.
pub fn is_near_a_limit(judged: &Judged) -> bool {
    let peak = judged.peak();
    let limits = Limits::solver(&judged.entry.problem.settings, 0);
    peak.is_near(&limits) || peak.wall > limits.wall / 2
}
