//! Finds the workspace, knows where things go in it, and lists its problems.

pub mod case_names;
pub mod cases;
pub mod id;
pub mod init;
pub mod kit;
pub mod manifest;
pub mod metadata;
pub mod new_cases;
pub mod problem;
mod removal;
pub mod scaffold;
mod statement;
pub mod template;
pub mod testcase_ac;
pub mod tools;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use toml_edit::DocumentMut;

use crate::util::files::{self, Existing};
use crate::util::language::tr;
use crate::util::launch;
use crate::util::moves::Moves;
use crate::util::text::{self, display_path};
use id::Id;
use manifest::Settings;

pub struct Workspace {
    pub root: PathBuf,
    /// The edition of the crates that inherit theirs.
    pub edition: Option<String>,
    /// The root manifest.
    pub document: DocumentMut,
    /// The clone of testcase.ac that the user has named.
    pub testcase_ac: Option<PathBuf>,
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
        Self::around(&std::env::current_dir().context("cannot tell the current folder")?)
    }

    /// The workspace that `folder` is in.
    pub fn around(folder: &Path) -> Result<Self> {
        let here = dunce::canonicalize(folder).with_context(files::cannot("find", folder))?;
        for root in here.ancestors() {
            let path = root.join("Cargo.toml");
            if path.is_file() && (root.join("crates").is_dir() || root.join("cases").is_dir()) {
                let document = manifest::parse(&path)?;
                if is_ours(root, &document) {
                    let edition = manifest::lookup_text(&document, "workspace.package.edition");
                    let testcase_ac = testcase_ac::locate(root, &document)?;
                    return Ok(Self { root: root.to_owned(), edition, document, testcase_ac });
                }
            }
        }
        bail!(tr!(
            "{here} is not inside a BOJ workspace; `{boj} init` makes one",
            "{here} 폴더는 BOJ 작업 공간 안에 있지 않습니다. `{boj} init` 명령으로 만드세요",
            here = display_path(&here),
            boj = launch::without_recipes()
        ))
    }

    /// Whether it holds the harness's own sources, unlike a workspace from `boj init`.
    pub fn has_harness_sources(&self) -> bool {
        self.root.join("harness").join("src").is_dir()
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

    /// The files that can change any problem's result.
    pub fn shared_files(&self) -> [PathBuf; 2] {
        ["Cargo.toml", "template.rs"].map(|name| self.root.join(name))
    }

    /// The other files that can change this problem's result, in a fixed order. Some may not exist.
    /// What cannot be reached is added to `flaws`.
    pub fn files_of(&self, id: Id, flaws: &mut Vec<String>) -> Vec<PathBuf> {
        let mut paths = cases::walk(&self.crate_folder(id).join("src"), flaws);
        paths.extend(cases::walk(&self.cases_folder(id), flaws));
        paths.push(self.manifest(id));
        if let Some(folder) = self.folder_in_clone(id) {
            paths.extend(["checker.cpp", "metadata.yaml"].map(|name| folder.join(name)));
        }
        paths.sort();
        paths
    }

    /// The user's own library, which may not exist.
    pub fn library_folder(&self) -> PathBuf {
        self.root.join("crates").join("lib")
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

    /// Holds a folder for each problem that has a test set.
    pub fn test_sets_folder(&self) -> PathBuf {
        self.cache_folder().join("test-sets")
    }

    /// Deletes all that the cache has for this problem.
    pub fn forget(&self, id: Id) {
        for path in [
            self.builds_folder(id),
            self.test_sets_folder().join(id.to_string()),
            self.doubtful_input(id),
            self.no_cases_mark(id),
        ] {
            _ = files::remove(&path);
        }
    }

    /// Holds the input of the problem's latest doubt.
    pub fn doubtful_input(&self, id: Id) -> PathBuf {
        self.cache_folder().join("doubts").join(format!("{id}.in"))
    }

    /// A private folder in the cache, deleted when dropped.
    pub fn private_folder(&self) -> Result<tempfile::TempDir> {
        let parent = self.cache_folder().join("tmp");
        files::create_folder(&parent)?;
        // A process that was killed outright leaves its folder behind. One that lives holds a lock.
        for old in files::list(&parent)? {
            let age = old.metadata().ok().and_then(|old| old.modified().ok()?.elapsed().ok());
            if age.is_some_and(|age| age.as_secs() > 24 * 60 * 60) && !files::is_locked(&old) {
                _ = files::remove(&old);
            }
        }
        tempfile::tempdir_in(&parent).with_context(files::cannot("write in", &parent))
    }

    /// Begins an all-or-nothing change of what is in `folder`.
    pub fn moves_in(&self, folder: &Path) -> Result<Moves> {
        let folder = folder.ancestors().find(|folder| folder.exists()).unwrap_or(folder);
        // `target/`, or the folder itself, may be a link to another file system.
        let private = self.private_folder().ok();
        if let Some(private) = private.filter(|own| files::same_file_system(own.path(), folder)) {
            return Ok(Moves::new(private));
        }
        let parent = if files::same_file_system(&self.root, folder) { &self.root } else { folder };
        let staging = tempfile::TempDir::with_prefix_in(".boj-", parent);
        Ok(Moves::new(staging.with_context(files::cannot("write in", parent))?))
    }

    /// Makes a crate in one step, since half a crate would stop Cargo for the whole workspace.
    pub fn create_crate(&self, folder: &Path, contents: [(&str, &[u8]); 2]) -> Result<()> {
        let mut moves = self.moves_in(folder)?;
        let staged = moves.free_path();
        for (name, content) in contents {
            files::write(&staged.join(name), content, Existing::Refuse)?;
        }
        moves.place(&staged, folder)?;
        moves.commit();
        Ok(())
    }

    /// The manifest of a crate whose folder exists, and the settings in it.
    pub fn read_manifest(&self, id: Id) -> Result<(DocumentMut, Settings)> {
        let path = self.manifest(id);
        ensure!(path.exists(), no_manifest(&self.crate_folder(id)));
        let document = manifest::parse(&path)?;
        ensure!(document.contains_key("package"), "{} has no [package]", display_path(&path));
        let settings = Settings::read(&document).with_context(|| display_path(&path))?;
        Ok((document, settings))
    }

    /// Reads an ID as typed: a number, a crate's name, a path or a URL.
    pub fn parse_id(&self, typed: &str) -> Result<Id> {
        let path = Path::new(typed);
        let inside = |path: &Path| Id::from_path(path.strip_prefix(&self.root).ok()?);
        Id::from_number(typed)
            .or_else(|| Id::from_url(typed))
            .or_else(|| Id::from_path(path))
            .or_else(|| inside(&dunce::canonicalize(path).ok()?))
            .with_context(|| not_an_id(typed))
    }

    /// Reads an ID that must have a crate or a cases folder.
    pub fn existing_id(&self, typed: &str) -> Result<Id> {
        let id = self.parse_id(typed)?;
        if files::exists(&self.crate_folder(id)) || files::exists(&self.cases_folder(id)) {
            return Ok(id);
        }
        Err(self.unknown(id))
    }

    /// The ID that was typed, or else the problem whose folder we are in.
    pub fn given_or_current(&self, typed: Option<&str>) -> Result<Id> {
        match typed {
            Some(typed) => self.existing_id(typed),
            None => self.parse_id(".").ok().context(tr!(
                "no problem was named; give an ID, or run this inside the problem's folder",
                "문제 번호가 없습니다. 번호를 적거나 문제 폴더 안에서 실행하세요"
            )),
        }
    }

    /// The error for a number that is not here, with the near ones that are.
    pub fn unknown(&self, id: Id) -> anyhow::Error {
        let ids = self.survey().unwrap_or_default().ids;
        let near = ids.into_iter().filter(|other| other.is_near(id));
        let boj = launch::boj();
        let advice = match text::some_of(near.map(|id| id.to_string())) {
            near if near.is_empty() => {
                tr!("`{boj} new {id}` adds it", "`{boj} new {id}` 명령으로 추가하세요")
            }
            near => tr!("did you mean {near}?", "{near}번이 아닌지 확인하세요"),
        };
        anyhow!(tr!(
            "there is no problem {id} ({folder} does not exist); {advice}",
            "{id}번 문제가 없습니다 ({folder} 폴더 없음). {advice}",
            folder = display_path(&self.crate_folder(id))
        ))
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
                if path != self.library_folder() {
                    let path = display_path(&path);
                    survey.strays.push(format!("{path} is not named boj-<number>"));
                }
            } else if path.is_dir() {
                survey.strays.push(no_manifest(&path));
            }
        }
        for path in files::list(&self.root.join("cases"))? {
            let name = files::name(&path);
            let holds_cases = || path.is_dir() || case_names::side(&name).is_some();
            if let Some(id) = Id::from_number(&name) {
                if !survey.ids.contains(&id) && !is_left_over(&path) {
                    survey.ids.insert(id);
                }
            } else if !files::is_clutter(&name) && holds_cases() {
                let path = display_path(&path);
                survey
                    .strays
                    .push(format!("{path} belongs to no crate; cases go in cases/<number>/"));
            }
        }
        Ok(survey)
    }
}

/// Whether a cases folder holds only what Git leaves behind when it takes the problem away.
fn is_left_over(folder: &Path) -> bool {
    let is_ignored = |name: String| name == statement::NAME || files::is_clutter(&name);
    files::list(folder)
        .is_ok_and(|paths| paths.iter().map(|path| files::name(path)).all(is_ignored))
}

/// The message for a folder under `crates/` that is not a crate.
pub fn no_manifest(folder: &Path) -> String {
    let cure = match folder.join(statement::NAME).exists() {
        true => "`boj init --update` moves its statement.md to cases/",
        false => "move it or delete it",
    };
    format!(
        "{} has no Cargo.toml, which stops Cargo for the whole workspace; {cure}",
        display_path(folder)
    )
}

/// Many Cargo workspaces have a `crates/` folder, and we must not write in the others.
fn is_ours(root: &Path, document: &DocumentMut) -> bool {
    let is_problem = |path: &PathBuf| Id::from_crate_name(&files::name(path)).is_some();
    document.contains_key("workspace")
        && (manifest::lookup(document, "workspace.metadata.boj").is_some()
            || root.join("cases").is_dir()
            || files::list(&root.join("crates")).is_ok_and(|paths| paths.iter().any(is_problem)))
}

fn not_an_id(typed: &str) -> String {
    tr!(
        "{typed} is not a problem ID; write 1107, boj-1107, a path to the crate, or the problem's URL",
        "{typed}: 문제 번호가 아닙니다. 1107, boj-1107, 크레이트 경로, 문제 URL 중 하나로 적으세요",
        typed = text::quote(typed)
    )
}
