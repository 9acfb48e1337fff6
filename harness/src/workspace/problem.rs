//! Loads a problem: its settings, programs and cases.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use toml_edit::DocumentMut;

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
    pub manifest: PathBuf,
    /// Where the clone of testcase.ac would have this problem, if the user has named a clone.
    pub folder_in_clone: Option<PathBuf>,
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
        let mut tools = vec![Self::Brute, Self::Generator, Self::Checker];
        if settings.interactive {
            tools.push(Self::Interactor);
        }
        tools.into_iter().find(|role| role.file_name() == name).unwrap_or(Self::Solver)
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
        let manifest = workspace.manifest(id);
        let folder_in_clone = workspace.folder_in_clone(id);
        let (document, mut settings) = workspace.read_manifest(id)?;
        let theirs = folder_in_clone.as_deref().map(Metadata::read).unwrap_or_default();
        let has_own_limits = [
            settings.states_time || theirs.time_limit.is_some(),
            settings.states_memory || theirs.memory_limit.is_some(),
        ];
        fill_in(&mut settings, theirs);

        let Discovered { cases, mut flaws, mut warnings } =
            cases::discover(&workspace.cases_folder(id));
        for slip in slips(&document, &settings, folder_in_clone.as_deref()) {
            warnings.push(format!("{}: {slip}", display_path(&manifest)));
        }
        let edition = manifest::edition(&document, workspace.edition.as_deref());
        let edition = edition.with_context(|| display_path(&manifest))?;
        let source = |name: String| Source {
            id,
            role: Role::of(&name, &settings),
            path: workspace.source(id, &name),
            name,
            edition: edition.clone(),
            memory_limit: settings.memory(),
        };
        let programs = program_names(&folder, id, &mut flaws)?.into_iter().map(source).collect();
        let rust_version = manifest::lookup_text(&document, "package.rust-version").or_else(|| {
            manifest::lookup_text(&workspace.document, "workspace.package.rust-version")
        });
        Ok(Self {
            id,
            manifest,
            folder_in_clone,
            settings,
            has_own_limits,
            programs,
            cases,
            flaws,
            warnings,
            rust_version,
        })
    }

    /// Whether this file is in the problem's folder of testcase.ac.
    pub fn is_in_clone(&self, file: &Path) -> bool {
        let real = |folder: &Path| dunce::canonicalize(folder).ok();
        let folder = self.folder_in_clone.as_deref().and_then(real);
        folder.is_some() && folder == file.parent().and_then(real)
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
    pub fn allows_many_answers(&self) -> bool {
        let Settings { special_judge, tolerance, interactive, .. } = self.settings;
        special_judge || tolerance.is_some() || interactive || self.tool(Role::Checker).is_some()
    }
}

/// Takes from testcase.ac the title and the limits that the manifest lacks.
fn fill_in(settings: &mut Settings, theirs: Metadata) {
    if !settings.states_time {
        settings.time_limit = theirs.time_limit.unwrap_or(settings.time_limit);
    }
    if !settings.states_memory {
        settings.memory_limit = theirs.memory_limit.unwrap_or(settings.memory_limit);
    }
    if settings.title.is_empty() {
        settings.title = theirs.title.unwrap_or_default();
    }
}

/// What is legal in a manifest, but probably a mistake.
fn slips(
    document: &DocumentMut,
    settings: &Settings,
    folder_in_clone: Option<&Path>,
) -> Vec<String> {
    let mut slips = Vec::new();
    if manifest::lookup(document, "package.edition").is_none() {
        slips.push(
            "it has no edition, so Cargo uses 2015 but the judge uses 2021; \
                 add `edition = \"2021\"` under [package]"
                .to_owned(),
        );
    }
    slips.extend(settings.doubtful_tolerance());
    if let Some(folder) = folder_in_clone
        && folder.is_dir()
        && !settings.ignore.is_empty()
    {
        let paths = files::list(folder).unwrap_or_default();
        for name in &settings.ignore {
            if paths.iter().all(|path| files::name(path) != *name) {
                slips.push(tr!(
"`ignore` names {name}, but {folder} has no such file; an update may have renamed it",
"`ignore`에 적은 {name} 파일이 {folder} 폴더에 없습니다. 갱신하면서 이름이 바뀌었을 수 있습니다",
name = text::quote(name), folder = display_path(folder)));
            }
        }
    }
    slips
}

/// `main`, and the `NAME` of each `src/bin/<id>-NAME.rs`. A misnamed file is added to `flaws`.
fn program_names(folder: &Path, id: Id, flaws: &mut Vec<String>) -> Result<Vec<String>> {
    let mut names = vec!["main".to_owned()];
    for path in files::list(&folder.join("src").join("bin"))? {
        let file = files::name(&path);
        match file.strip_prefix(&format!("{id}-")).and_then(|rest| rest.strip_suffix(".rs")) {
            Some(name) if !matches!(name, "" | "main") => names.push(name.to_owned()),
            _ if files::is_clutter(&file) || !(file.ends_with(".rs") || path.is_dir()) => {}
            _ => flaws.push(format!("{} is not named {id}-<solver>.rs", display_path(&path))),
        }
    }
    Ok(names)
}
