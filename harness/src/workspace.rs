//! Finds the workspace, knows where things go in it, and lists its problems.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use toml_edit::DocumentMut;

use crate::id::Id;
use crate::text::{self, shown};
use crate::{files, manifest};

pub struct Workspace {
    pub root: PathBuf,
    /// The edition of the crates that inherit theirs.
    pub edition: Option<String>,
}

/// What lies under `crates/` and `cases/`.
#[derive(Default)]
pub struct Survey {
    /// Every number with a crate or a cases folder.
    pub ids: BTreeSet<Id>,
    /// A message for each entry that belongs to no number.
    pub strays: Vec<String>,
}

impl Workspace {
    /// The workspace that the current folder is in.
    pub fn find() -> Result<Self> {
        let here = std::env::current_dir().and_then(|here| here.canonicalize());
        let here = here.context("cannot tell the current folder")?;
        for root in here.ancestors() {
            let path = root.join("Cargo.toml");
            if path.is_file() && (root.join("crates").is_dir() || root.join("cases").is_dir()) {
                let document = manifest::parse(&path)?;
                if is_ours(root, &document) {
                    let edition = manifest::lookup(&document, "workspace.package.edition");
                    let edition = edition.and_then(|edition| edition.as_str()).map(String::from);
                    return Ok(Self { root: root.to_owned(), edition });
                }
            }
        }
        bail!("{} is not inside a BOJ workspace; `boj init` makes one", shown(&here))
    }

    pub fn crate_folder(&self, id: Id) -> PathBuf {
        self.root.join("crates").join(format!("boj-{id}"))
    }

    pub fn manifest(&self, id: Id) -> PathBuf {
        self.crate_folder(id).join("Cargo.toml")
    }

    /// The source of `main`, or of another program such as `bfs` or `brute`.
    pub fn source(&self, id: Id, program: &str) -> PathBuf {
        let src = self.crate_folder(id).join("src");
        match program {
            "main" => src.join("main.rs"),
            _ => src.join("bin").join(format!("{id}-{program}.rs")),
        }
    }

    pub fn cases_folder(&self, id: Id) -> PathBuf {
        self.root.join("cases").join(id.to_string())
    }

    pub fn snapshots_folder(&self) -> PathBuf {
        self.root.join("harness").join("snapshots")
    }

    pub fn snapshot(&self, id: Id) -> PathBuf {
        self.snapshots_folder().join(format!("{id}.snap"))
    }

    /// Holds all that we keep or stage. Deleting it loses nothing.
    pub fn cache_folder(&self) -> PathBuf {
        self.root.join("target").join("boj")
    }

    pub fn builds_folder(&self, id: Id) -> PathBuf {
        self.cache_folder().join("builds").join(id.to_string())
    }

    /// A private folder, deleted when dropped, from which files can be renamed into place.
    pub fn staging_folder(&self) -> Result<tempfile::TempDir> {
        let parent = self.cache_folder().join("tmp");
        files::create_folder(&parent)?;
        // A process that was killed outright leaves its folder behind.
        for old in files::list(&parent)? {
            let age = old.metadata().ok().and_then(|old| old.modified().ok()?.elapsed().ok());
            if age.is_some_and(|age| age.as_secs() > 24 * 60 * 60) {
                _ = files::remove(&old);
            }
        }
        tempfile::tempdir_in(&parent).with_context(files::cannot("write in", &parent))
    }

    /// Reads an ID as typed: a number, a crate's name, a path or a URL.
    pub fn parse_id(&self, typed: &str) -> Result<Id> {
        let path = Path::new(typed);
        let inside = |path: &Path| Id::from_path(path.strip_prefix(&self.root).ok()?);
        Id::from_number(typed)
            .or_else(|| Id::from_url(typed))
            .or_else(|| Id::from_path(path))
            .or_else(|| inside(&path.canonicalize().ok()?))
            .with_context(|| {
                let forms = "1107, boj-1107, a path to the crate, or the problem's URL";
                format!("{} is not a problem ID; write {forms}", text::quote(typed))
            })
    }

    /// Reads an ID that must have a crate or a cases folder.
    pub fn existing_id(&self, typed: &str) -> Result<Id> {
        let id = self.parse_id(typed)?;
        if files::exists(&self.crate_folder(id)) || files::exists(&self.cases_folder(id)) {
            return Ok(id);
        }
        Err(self.unknown(id))
    }

    /// The error for a number that is not here, with the near ones that are.
    pub fn unknown(&self, id: Id) -> anyhow::Error {
        let ids = self.survey().unwrap_or_default().ids;
        let near = ids.into_iter().filter(|other| other.is_near(id));
        let advice = match text::some_of(near.map(|id| id.to_string())) {
            near if near.is_empty() => format!("`boj new {id}` adds it"),
            near => format!("did you mean {near}?"),
        };
        anyhow!(
            "there is no problem {id} ({} does not exist); {advice}",
            shown(&self.crate_folder(id))
        )
    }

    /// Reads several such IDs.
    pub fn existing_ids(&self, typed: &[String]) -> Result<BTreeSet<Id>> {
        typed.iter().map(|typed| self.existing_id(typed)).collect()
    }

    pub fn survey(&self) -> Result<Survey> {
        let mut survey = Survey::default();
        for path in files::list(&self.root.join("crates"))? {
            if let Some(id) = Id::from_crate_name(&files::name(&path)) {
                survey.ids.insert(id);
            } else if path.join("Cargo.toml").exists() {
                survey.strays.push(format!("{} is not named boj-<number>", shown(&path)));
            } else if path.is_dir() {
                survey.strays.push(no_manifest(&path));
            }
        }
        for path in files::list(&self.root.join("cases"))? {
            let name = files::name(&path);
            let holds_cases = || path.is_dir() || crate::cases::side(&name).is_some();
            if let Some(id) = Id::from_number(&name) {
                survey.ids.insert(id);
            } else if !files::is_clutter(&name) && holds_cases() {
                let advice = "cases go in cases/<number>/";
                survey.strays.push(format!("{} belongs to no crate; {advice}", shown(&path)));
            }
        }
        Ok(survey)
    }
}

/// The message for a folder under `crates/` that is not a crate.
pub fn no_manifest(folder: &Path) -> String {
    let harm = "which stops Cargo for the whole workspace; move it or delete it";
    format!("{} has no Cargo.toml, {harm}", shown(folder))
}

/// Many Cargo workspaces have a `crates/` folder, and we must not write in the others.
fn is_ours(root: &Path, document: &DocumentMut) -> bool {
    let is_problem = |path: &PathBuf| Id::from_crate_name(&files::name(path)).is_some();
    document.contains_key("workspace")
        && (manifest::lookup(document, "workspace.metadata.boj").is_some()
            || root.join("cases").is_dir()
            || files::list(&root.join("crates")).is_ok_and(|paths| paths.iter().any(is_problem)))
}
