//! The templates of a problem's generator, brute force, checker and interactor.

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use xxhash_rust::xxh3::xxh3_64;

use super::id::Id;
use super::problem::{Problem, Role, Source};
use super::scaffold::Scaffold;
use super::{Workspace, kit};
use crate::util::files::{self, Existing};
use crate::util::language::tr;
use crate::util::text::{self, display_path};
use crate::workspace::template;

/// The digest of the first release's generator template, without its first line and white space.
const RELEASE_1_GENERATOR: u64 = 0xcb29_4310_6153_4d83;

/// Begins a line in the header of a drafted generator. Users store it.
const DRAFT_MARK: &str = "Drafted from statement.md";

pub fn template(role: Role, id: Id) -> Result<String> {
    let template = match role {
        Role::Generator => include_str!("../../templates/generate.rs"),
        Role::Brute => include_str!("../../templates/brute.rs"),
        Role::Checker => include_str!("../../templates/check.rs"),
        Role::Interactor => include_str!("../../templates/interact.rs"),
        Role::Solver | Role::Reference | Role::Validator => {
            bail!("there is no template for a {role:?}")
        }
    };
    Ok(template::fill(template, id))
}

/// A drafted generator with this `main`. Git tracks the file, so it must quote no sentence of the statement.
pub fn drafted_generator(id: Id, main: &str) -> String {
    format!(
        "//! # Generator for problem {id}\n\
         //!\n\
         //! {DRAFT_MARK}. It blames no solver until you check it, and delete this line.\n\
         //! The code may not keep every rule of cases/{id}/statement.md.\n\
         \n\
         use boj_kit::{{print_line, Choices}};\n\
         \n\
         {main}"
    )
}

/// The template of a brute force, with this `main` in place of its own.
pub fn drafted_brute(id: Id, main: &str) -> Result<String> {
    let template = template(Role::Brute, id)?;
    let (header, _) = template.split_once("\n\n").unwrap_or_default();
    Ok(format!("{header}\n\nuse boj_kit::Reader;\n\n{main}"))
}

/// The user's program for this role, unless it is still the template.
pub fn written(problem: &Problem, role: Role) -> Option<&Source> {
    problem.tool(role).filter(|source| !is_untouched(source))
}

/// Whether this generator is a draft that the user has not confirmed, by deleting the mark.
pub fn is_draft(source: &Source) -> bool {
    files::read(&source.path)
        .is_ok_and(|code| memchr::memmem::find(&code, DRAFT_MARK.as_bytes()).is_some())
}

/// The template wants the answer's own tokens. So where others are right too, it counts only once it is edited.
pub fn checker_in_use(problem: &Problem) -> Option<&Source> {
    let allows_others = problem.settings.special_judge || problem.settings.tolerance.is_some();
    if allows_others { written(problem, Role::Checker) } else { problem.tool(Role::Checker) }
}

/// Whether a program of the user's decides if an output is right.
pub fn has_checker_or_interactor(problem: &Problem) -> bool {
    problem.settings.interactive || checker_in_use(problem).is_some()
}

/// Whether the user has not yet filled in this template.
fn is_untouched(source: &Source) -> bool {
    let (Ok(code), Ok(template)) = (files::read(&source.path), template(source.role, source.id))
    else {
        return false;
    };
    let body =
        code.iter().skip_while(|&&byte| byte != b'\n').filter(|byte| !byte.is_ascii_whitespace());
    let is_unwritten = source.role == Role::Brute && has_our_todo(&String::from_utf8_lossy(&code));
    is_unwritten
        || template::same_text(&without_header(&code), &without_header(template.as_bytes()))
        || xxh3_64(&Vec::from_iter(body.copied())) == RELEASE_1_GENERATOR
}

/// A `todo!` inside a comment is part of that comment's token.
fn has_our_todo(mut code: &str) -> bool {
    while !code.is_empty() && !code.starts_with("todo!(\"print the answer for") {
        code = &code[rustc_lexer::first_token(code).len..];
    }
    !code.is_empty()
}

/// The user may have notes in the `//!` lines.
fn without_header(code: &[u8]) -> Vec<u8> {
    let lines = code.split(|&byte| byte == b'\n');
    lines.filter(|line| !text::visible(line).starts_with(b"//!")).flatten().copied().collect()
}

/// What [`add`] did with a file.
#[derive(Clone, Copy, PartialEq)]
pub enum Action {
    Created,
    Updated,
    Moved,
    Kept,
}

/// Writes the programs that do not exist yet, and lets Cargo see the kit if a program uses it.
/// It is an error if there is nothing to do.
pub fn add(
    workspace: &Workspace,
    id: Id,
    programs: Vec<(Role, String)>,
) -> Result<Vec<(Action, PathBuf)>> {
    let mut scaffold = Scaffold::open(workspace, id)?;
    let mut done = Vec::new();
    let mut new = Vec::new();
    let mut uses_kit = false;
    for (role, template) in programs {
        let path = workspace.source(id, role.file_name());
        if role == Role::Interactor {
            scaffold.set("interactive", true.into())?;
        }
        if files::exists(&path) {
            uses_kit |= kit::is_used_by(&files::read(&path)?);
            done.push((Action::Kept, path));
        } else {
            uses_kit |= kit::is_used_by(template.as_bytes());
            new.push((path, template));
        }
    }
    if uses_kit {
        done.extend(kit::install(workspace)?.into_iter().map(|path| (Action::Updated, path)));
        scaffold.depend_on(kit::NAME)?;
    }
    if scaffold.save(None)? {
        done.push((Action::Updated, workspace.manifest(id)));
    }
    for (path, template) in new {
        files::write(&path, template.as_bytes(), Existing::Refuse)?;
        done.push((Action::Created, path));
    }
    ensure!(
        done.iter().any(|(action, _)| *action != Action::Kept),
        tr!(
            "nothing was written, because these already exist: {kept}",
            "이미 있는 파일이어서 만들지 않았습니다: {kept}",
            kept = text::some_of(done.iter().map(|(_, path)| display_path(path)))
        )
    );
    Ok(done)
}
