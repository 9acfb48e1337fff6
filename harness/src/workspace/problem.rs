//! Loads a problem: its settings, programs and cases.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};

use super::metadata::Metadata;
use crate::util::files;
use crate::util::language::tr;
use crate::util::text::{self, display_path};
use crate::workspace::cases::{self, Case, Discovered};
use crate::workspace::id::Id;
use crate::workspace::manifest::{self, Settings};
use crate::workspace::{Workspace, case_names, template};

pub struct Problem {
    pub id: Id,
    /// A title or a limit that the manifest lacks is that of testcase.ac, or else the default.
    pub settings: Settings,
    /// For time and for memory: false if the default applies.
    pub has_own_limits: [bool; 2],
    /// `main` first, then the others by name.
    pub programs: Vec<Source>,
    pub cases: Vec<Case>,
    /// A message for each file that looks like a program or a case, but cannot be used as one.
    pub flaws: Vec<String>,
    /// What is probably a mistake, but does not stop the judging.
    pub warnings: Vec<String>,
    /// The oldest compiler that the crate says it needs.
    pub rust_version: Option<String>,
}

/// Whether a problem is judged when the user does not name it.
#[derive(Clone, Copy, PartialEq)]
pub enum State {
    Ready,
    Draft,
    /// `main.rs` is still the template. Other solvers are judged.
    NotStarted,
}

/// Whether the user named the problems. Then drafts are judged too.
#[derive(Clone, Copy, PartialEq)]
pub enum Selection {
    Named,
    All,
}

/// What a program is for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Solver,
    Brute,
    /// An accepted solution that is not the user's. It takes the place of a brute force.
    Reference,
    Generator,
    Checker,
    Interactor,
    /// Says whether an input is legal. Only testcase.ac has these.
    Validator,
}

impl Selection {
    pub fn of(typed: &[String]) -> Self {
        if typed.is_empty() { Self::All } else { Self::Named }
    }
}

impl Role {
    /// The `NAME` in `src/bin/<id>-NAME.rs`.
    pub fn file_name(self) -> &'static str {
        match self {
            Self::Solver => "main",
            Self::Brute => "brute",
            Self::Reference => "reference",
            Self::Generator => "generate",
            Self::Checker => "check",
            Self::Interactor => "interact",
            Self::Validator => "validate",
        }
    }

    fn of(name: &str, settings: &Settings) -> Self {
        let tools = [Self::Brute, Self::Generator, Self::Checker].into_iter();
        let mut tools = tools.chain(settings.interactive.then_some(Self::Interactor));
        tools.find(|role| role.file_name() == name).unwrap_or(Self::Solver)
    }
}

/// One self-contained program.
#[derive(Clone)]
pub struct Source {
    pub id: Id,
    pub name: String,
    pub role: Role,
    pub path: PathBuf,
    pub edition: String,
    /// The bytes that it may use. On Windows and macOS, the linker sets the size of the stack.
    pub memory_limit: u64,
}

impl Problem {
    pub fn load(workspace: &Workspace, id: Id) -> Result<Self> {
        let folder = workspace.crate_folder(id);
        if !files::exists(&folder) {
            let cases = display_path(&workspace.cases_folder(id));
            bail!("{cases} has no crate: {} does not exist", display_path(&folder));
        }
        let (document, mut settings) = workspace.read_manifest(id)?;
        let theirs =
            workspace.folder_in_clone(id).map(|it| Metadata::read(&it)).unwrap_or_default();
        let time = settings.states_time.then_some(settings.time_limit).or(theirs.time_limit);
        let memory =
            settings.states_memory.then_some(settings.memory_limit).or(theirs.memory_limit);
        let has_own_limits = [time.is_some(), memory.is_some()];
        settings.time_limit = time.unwrap_or(settings.time_limit);
        settings.memory_limit = memory.unwrap_or(settings.memory_limit);
        if settings.title.is_empty() {
            settings.title = theirs.title.unwrap_or_default();
        }
        let edition = manifest::edition(&document, workspace.edition.as_deref());
        let edition = edition.with_context(|| display_path(&workspace.manifest(id)))?;
        let Discovered { cases, mut flaws, mut warnings } =
            cases::discover(&workspace.cases_folder(id));
        let no_edition = manifest::lookup(&document, "package.edition").is_none().then(|| {
            "it has no edition, so Cargo uses 2015 but the judge uses 2021; \
             add `edition = \"2021\"` under [package]"
                .to_owned()
        });
        for warning in no_edition.into_iter().chain(settings.doubtful_tolerance()) {
            warnings.push(format!("{}: {warning}", display_path(&workspace.manifest(id))));
        }
        let rust_version = manifest::lookup_text(&document, "package.rust-version").or_else(|| {
            manifest::lookup_text(&workspace.document, "workspace.package.rust-version")
        });

        let mut names = vec!["main".to_owned()];
        for path in files::list(&folder.join("src").join("bin"))? {
            let file = files::name(&path);
            match file.strip_prefix(&format!("{id}-")).and_then(|rest| rest.strip_suffix(".rs")) {
                Some(name) if !matches!(name, "" | "main") => names.push(name.to_owned()),
                _ if files::is_clutter(&file) || !(file.ends_with(".rs") || path.is_dir()) => {}
                _ => flaws.push(format!("{} is not named {id}-<solver>.rs", display_path(&path))),
            }
        }
        let source = |name: String| {
            let path = workspace.source(id, &name);
            let role = Role::of(&name, &settings);
            let memory_limit = settings.memory();
            Source { id, name, role, path, edition: edition.clone(), memory_limit }
        };
        let programs = names.into_iter().map(source).collect();
        Ok(Self { id, settings, has_own_limits, programs, cases, flaws, warnings, rust_version })
    }

    /// Loads the problem that the user named, or else the one whose folder we are in.
    pub fn named(workspace: &Workspace, typed: Option<&str>) -> Result<Self> {
        Self::load(workspace, workspace.given_or_current(typed)?)
    }

    pub fn solvers(&self) -> impl Iterator<Item = &Source> {
        self.programs.iter().filter(|program| program.role == Role::Solver)
    }

    /// The user's program for a role other than solver.
    pub fn tool(&self, role: Role) -> Option<&Source> {
        self.programs.iter().find(|program| program.role == role)
    }

    pub fn state(&self, workspace: &Workspace, selection: Selection) -> State {
        if self.settings.draft && selection == Selection::All {
            State::Draft
        } else if self.is_not_started(workspace) {
            State::NotStarted
        } else {
            State::Ready
        }
    }

    /// Whether `main.rs` is still the template.
    pub fn is_not_started(&self, workspace: &Workspace) -> bool {
        let source = files::read(&self.programs[0].path);
        source
            .is_ok_and(|source| template::is_untouched(workspace, self.id, &self.settings, &source))
    }

    /// The case with this name. Shells complete paths, so `cases/1107/zero.in` names `zero` too.
    pub fn case(&self, typed: &str) -> Result<&Case> {
        let path = if cfg!(windows) { typed.replace('\\', "/") } else { typed.to_owned() };
        let file = path.rsplit_once(&format!("cases/{}/", self.id)).map_or(&*path, |(_, f)| f);
        let name = case_names::side(file).map_or(file, |(name, _)| name);
        let find = |name: &str| self.cases.iter().find(|case| case.name == name);
        find(typed).or(find(name)).with_context(|| {
            let known = text::some_of(self.cases.iter().map(|case| text::escape(&case.name)));
            tr!(
                "{id} has no case {typed}; it has: {known}",
                "{id}번 문제에 {typed} 케이스가 없습니다. 있는 케이스: {known}",
                id = self.id,
                typed = text::quote(typed)
            )
        })
    }

    /// The program called `bfs`, or `1107-bfs`.
    pub fn program(&self, name: &str) -> Option<&Source> {
        let name = name.strip_prefix(&format!("{}-", self.id)).unwrap_or(name);
        self.programs.iter().find(|program| program.name == name)
    }

    /// The program that `--solver` names, which may be the brute force.
    pub fn solver(&self, name: &str) -> Result<&Source> {
        let answers = |program: &&Source| matches!(program.role, Role::Solver | Role::Brute);
        self.program(name).filter(answers).with_context(|| {
            let known = self.programs.iter().filter(answers);
            let known = text::some_of(known.map(|program| text::escape(&program.name)));
            tr!(
                "{id} has no solver {name}; it has {known}",
                "{id}번 문제에 {name} 풀이가 없습니다. 있는 풀이: {known}",
                id = self.id,
                name = text::quote(name)
            )
        })
    }

    /// Whether outputs other than the answer file's can be right.
    pub fn has_many_answers(&self) -> bool {
        let Settings { special_judge, tolerance, interactive, .. } = self.settings;
        special_judge || tolerance.is_some() || interactive || self.tool(Role::Checker).is_some()
    }
}
