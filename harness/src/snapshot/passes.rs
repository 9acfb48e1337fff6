//! Remembers which problems passed, each under a digest of all that could change its verdict.
//!
//! The digest is of the files' bytes, not their times, so no edit goes unseen.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::{env, fmt};

use xxhash_rust::xxh3::{xxh3_64_with_seed, xxh3_128};

use crate::build::Builder;
use crate::build::bundle::block;
use crate::judge::batch::Judged;
use crate::run::limits::Limits;
use crate::util::files::{self, Existing};
use crate::workspace::Workspace;
use crate::workspace::id::Id;

/// What a pass adds to the summary.
#[derive(Clone, Copy, Default)]
pub struct Counts {
    pub solvers: usize,
    pub accepted: usize,
    pub unchecked: usize,
}

pub struct Passes<'a> {
    workspace: &'a Workspace,
    path: PathBuf,
    /// A digest of what all problems share: the harness, the compiler and the workspace's settings.
    shared: Digest,
    /// `shared` and the user's library.
    pub library: Digest,
    /// For each problem's number, the rest of its line: three counts and a seal.
    lines: HashMap<String, String>,
    has_changed: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Digest(u64);

impl Digest {
    fn add(&mut self, bytes: &[u8]) {
        self.0 = xxh3_64_with_seed(bytes, self.0.wrapping_add(bytes.len() as u64));
    }

    /// A file that cannot be read counts as its error, and then its problem does not pass.
    fn add_file(&mut self, path: &Path, buffer: &mut Vec<u8>) {
        const BLOCK: usize = 256 << 10;
        let mut read = || -> io::Result<()> {
            let file = File::open(path)?;
            loop {
                buffer.clear();
                (&file).take(BLOCK as u64).read_to_end(buffer)?;
                self.add(buffer);
                if buffer.len() < BLOCK {
                    return Ok(());
                }
            }
        };
        if let Err(error) = read() {
            self.add(error.to_string().as_bytes());
        }
    }

    /// Adds the names and bytes of all that is in a folder. Returns whether a file ends in a bundle.
    fn add_folder(&mut self, folder: &Path, buffer: &mut Vec<u8>) -> bool {
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        let mut entries: Vec<_> =
            entries.map(|entry| (entry.file_name(), entry.file_type())).collect();
        entries.retain(|(name, _)| !files::is_clutter(&name.to_string_lossy()));
        entries.sort_unstable_by(|one, other| one.0.cmp(&other.0));
        entries.into_iter().fold(false, |has_bundle, (name, kind)| {
            self.add_entry(&folder.join(name), kind, buffer) | has_bundle
        })
    }

    fn add_entry(
        &mut self,
        path: &Path,
        kind: io::Result<fs::FileType>,
        buffer: &mut Vec<u8>,
    ) -> bool {
        self.add(path.as_os_str().as_encoded_bytes());
        // The system refuses a path with too many links, so a loop of them ends.
        match kind.and_then(|kind| {
            if kind.is_symlink() { Ok(path.metadata()?.file_type()) } else { Ok(kind) }
        }) {
            Ok(kind) if kind.is_dir() => self.add_folder(path, buffer),
            Ok(kind) if kind.is_file() => {
                self.add_file(path, buffer);
                path.extension().is_some_and(|extension| extension == "rs")
                    && memchr::memmem::rfind(buffer, block::END.as_bytes()).is_some()
            }
            _ => false,
        }
    }
}

impl<'a> Passes<'a> {
    /// A record that is missing or damaged only makes the problems run again.
    pub fn load(builder: &Builder<'a>) -> Self {
        let workspace = builder.workspace;
        let (mut shared, buffer) = (Digest(0), &mut Vec::new());
        let harness = files::stamp(&env::current_exe().unwrap_or_default());
        shared.add(
            format!("{harness} {} {:?}", builder.compiler.identity, env::var_os("BOJ_RUNNER"))
                .as_bytes(),
        );
        ["Cargo.toml", "template.rs"]
            .iter()
            .for_each(|name| shared.add_file(&workspace.root.join(name), buffer));
        let path = workspace.cache_folder().join("passes");
        let stored = fs::read_to_string(&path).unwrap_or_default();
        let lines = stored.lines().filter_map(|line| line.split_once(' '));
        let lines = lines.map(|(name, rest)| (name.to_owned(), rest.to_owned())).collect();
        let passes = Self { workspace, path, shared, library: shared, lines, has_changed: false };
        Self { library: passes.library_now(), ..passes }
    }

    pub fn library_now(&self) -> Digest {
        let (mut digest, folder) = (self.shared, self.workspace.library_folder());
        for path in
            files::list(&folder).unwrap_or_default().iter().filter(|path| !path.ends_with("target"))
        {
            digest.add_entry(path, path.metadata().map(|found| found.file_type()), &mut Vec::new());
        }
        digest
    }

    /// The problem's sources, settings and cases as they are now.
    pub fn inputs(&self, id: Id) -> Digest {
        let (mut digest, buffer) = (self.shared, &mut Vec::with_capacity(16 << 10));
        digest.add_file(&self.workspace.manifest(id), buffer);
        if digest.add_folder(&self.workspace.crate_folder(id).join("src"), buffer) {
            // The verdict stays, but the block may have become stale, and that earns a warning.
            digest.add(&self.library.0.to_le_bytes());
        }
        digest.add_folder(&self.workspace.cases_folder(id), buffer);
        digest
    }

    /// `inputs` together with the problem's snapshot as it is now.
    pub fn with_snapshot(&self, id: Id, mut inputs: Digest) -> Digest {
        inputs.add_file(&self.workspace.snapshot(id), &mut Vec::with_capacity(4 << 10));
        inputs
    }

    pub fn recall(&self, name: impl fmt::Display, digest: Digest) -> Option<Counts> {
        let line = self.lines.get(&name.to_string())?;
        let mut numbers = line.split(' ').map(|number| number.parse().ok());
        let counts = Counts {
            solvers: numbers.next()??,
            accepted: numbers.next()??,
            unchecked: numbers.next()??,
        };
        (*line == sealed(counts, digest)).then_some(counts)
    }

    /// Remembers a pass, or with `None` forgets the last one.
    pub fn set(&mut self, name: impl fmt::Display, pass: Option<(Counts, Digest)>) {
        self.has_changed = true;
        match pass {
            Some((counts, digest)) => self.lines.insert(name.to_string(), sealed(counts, digest)),
            None => self.lines.remove(&name.to_string()),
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

fn sealed(Counts { solvers, accepted, unchecked }: Counts, Digest(digest): Digest) -> String {
    let counts = format!("{solvers} {accepted} {unchecked}");
    format!("{counts} {:032x}", xxh3_128(format!("{counts} {digest}").as_bytes()))
}

/// Whether a solver that passed came so near a limit that its next run may fail.
pub fn is_near_a_limit(judged: &Judged) -> bool {
    let (peak, settings) = (judged.peak(), &judged.entry.problem.settings);
    let limits = Limits::solver(settings, 0);
    peak.time() > limits.cpu / 2
        || peak.wall > limits.wall / 2
        || peak.memory > Some(limits.memory / 4 * 3)
}
