//! Loads a problem: its settings, programs and cases.

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use toml_edit::DocumentMut;

use crate::cases::{self, Case};
use crate::files;
use crate::id::Id;
use crate::manifest::{self, Settings};
use crate::text::{self, shown};
use crate::workspace::{self, Workspace};

pub struct Problem {
    pub id: Id,
    pub settings: Settings,
    /// `main` first, then the others by name.
    pub programs: Vec<Source>,
    pub cases: Vec<Case>,
    /// A message for each file that looks like a program or a case, but cannot be used as one.
    pub flaws: Vec<String>,
}

/// One self-contained program.
pub struct Source {
    pub id: Id,
    pub name: String,
    pub path: PathBuf,
    pub edition: String,
}

impl Source {
    pub fn is_solver(&self) -> bool {
        !matches!(&*self.name, "brute" | "generate" | "check")
    }
}

impl Problem {
    pub fn load(workspace: &Workspace, id: Id) -> Result<Self> {
        let folder = workspace.crate_folder(id);
        if !files::exists(&folder) {
            let cases = shown(&workspace.cases_folder(id));
            bail!("{cases} has no crate: {} does not exist", shown(&folder));
        }
        let (document, settings) = read_manifest(workspace, id)?;
        let edition = manifest::edition(&document, workspace.edition.as_deref());
        let edition = edition.with_context(|| shown(&workspace.manifest(id)))?;
        let (cases, mut flaws) = cases::discover(&workspace.cases_folder(id));

        let mut names = vec!["main".to_owned()];
        for path in files::list(&folder.join("src").join("bin"))? {
            let file = files::name(&path);
            match file.strip_prefix(&format!("{id}-")).and_then(|rest| rest.strip_suffix(".rs")) {
                Some(name) if !matches!(name, "" | "main") => names.push(name.to_owned()),
                _ if files::is_clutter(&file) || !(file.ends_with(".rs") || path.is_dir()) => {}
                _ => flaws.push(format!("{} is not named {id}-<solver>.rs", shown(&path))),
            }
        }
        let source = |name: String| {
            let path = workspace.source(id, &name);
            Source { id, name, path, edition: edition.clone() }
        };
        Ok(Self { id, settings, programs: names.into_iter().map(source).collect(), cases, flaws })
    }

    /// Loads the problem that the user named.
    pub fn named(workspace: &Workspace, typed: &str) -> Result<Self> {
        Self::load(workspace, workspace.existing_id(typed)?)
    }

    /// Reads only the manifest. One that cannot be read is no draft, so that its error is seen.
    pub fn is_draft(workspace: &Workspace, id: Id) -> bool {
        read_manifest(workspace, id).is_ok_and(|(_, settings)| settings.draft)
    }

    pub fn solvers(&self) -> impl Iterator<Item = &Source> {
        self.programs.iter().filter(|program| program.is_solver())
    }

    /// The program called `bfs`, or `1107-bfs`.
    pub fn program(&self, name: &str) -> Option<&Source> {
        let name = name.strip_prefix(&format!("{}-", self.id)).unwrap_or(name);
        self.programs.iter().find(|program| program.name == name)
    }

    /// The program that `--solver` names, which may be the brute force.
    pub fn solver(&self, name: &str) -> Result<&Source> {
        let answers = |program: &&Source| program.is_solver() || program.name == "brute";
        self.program(name).filter(answers).with_context(|| {
            let known = self.programs.iter().filter(answers);
            let known = text::some_of(known.map(|program| text::escape(&program.name)));
            format!("{} has no solver {}; it has {known}", self.id, text::quote(name))
        })
    }

    /// Whether outputs other than the answer file's can be right.
    pub fn has_many_answers(&self) -> bool {
        let Settings { special_judge, tolerance, .. } = self.settings;
        special_judge || tolerance.is_some() || self.program("check").is_some()
    }
}

/// The manifest of a crate whose folder exists, and the settings in it.
pub fn read_manifest(workspace: &Workspace, id: Id) -> Result<(DocumentMut, Settings)> {
    let path = workspace.manifest(id);
    ensure!(path.exists(), workspace::no_manifest(&workspace.crate_folder(id)));
    let document = manifest::parse(&path)?;
    ensure!(document.contains_key("package"), "{} has no [package]", shown(&path));
    let settings = Settings::read(&document).with_context(|| shown(&path))?;
    Ok((document, settings))
}
