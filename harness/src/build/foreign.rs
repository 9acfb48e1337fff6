//! Builds other people's programs: references, generators, validators and checkers in any language.

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::cache::{Slot, link};
use super::compile::{Compile, CompileError, Compiled, first_lines};
use super::toolchains::{COMMON_HEADERS, c_commands, find, main_class, python};
use super::{BrokenTool, Builder};
use crate::run::Program;
use crate::util::files::{self, Existing};
use crate::workspace::problem::{Problem, Role, Source};

#[derive(Clone, Copy, PartialEq)]
pub enum Language {
    Rust,
    Cpp,
    C,
    Java,
    Python,
}

impl Language {
    pub fn of(path: &Path) -> Option<Self> {
        Some(match &*path.extension()?.to_str()?.to_ascii_lowercase() {
            "rs" => Self::Rust,
            "cpp" | "cc" | "cxx" => Self::Cpp,
            "c" => Self::C,
            "java" => Self::Java,
            "py" => Self::Python,
            _ => return None,
        })
    }

    /// Whether its programs start and run about as fast as a solver.
    pub fn is_native(self) -> bool {
        !matches!(self, Self::Java | Self::Python)
    }
}

#[derive(Clone)]
pub struct Foreign {
    pub path: PathBuf,
    pub role: Role,
    /// The language's version if one is named, such as `cpp14` or `c99`.
    pub version: Option<String>,
    /// The folder with `testlib.h`.
    pub include: Option<PathBuf>,
}

/// Why a program cannot be built on this machine. `report` words it.
#[derive(Clone, Debug, PartialEq)]
pub enum Unavailable {
    /// This compiler or interpreter is not installed.
    Tool(&'static str),
    Language(PathBuf),
}

impl fmt::Display for Unavailable {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{self:?}")
    }
}

impl std::error::Error for Unavailable {}

impl Builder<'_> {
    pub fn build_foreign(&self, problem: &Problem, foreign: &Foreign) -> Result<Program> {
        let (path, role) = (std::path::absolute(&foreign.path)?, foreign.role);
        let language = Language::of(&path).ok_or_else(|| Unavailable::Language(path.clone()))?;
        let (code, name) =
            (files::read(&path)?, format!("{}-{}", role.file_name(), files::name(&path)));
        let slot = |compiler: &Path, more: &[u8]| {
            let key = format!("{} {:?}", files::stamp(compiler), foreign.version);
            Slot::new(
                &self.workspace.builds_folder(problem.id),
                name.clone(),
                &[key.as_bytes(), &code, more],
            )
        };
        let (executable, args) = match language {
            Language::Rust => {
                let (id, edition, memory_limit) =
                    (problem.id, "2021".to_owned(), problem.settings.memory());
                return self.build_tool(&Source { id, name, role, path, edition, memory_limit });
            }
            Language::Python => {
                (python()?, vec!["-B".into(), "-Xutf8".into(), path.clone().into()])
            }
            Language::Java => {
                let (compiler, java) = (find("javac", None, &[])?, find("java", None, &[])?);
                let (slot, class) =
                    (slot(&compiler, &[]), main_class(&String::from_utf8_lossy(&code)));
                if !slot.path.exists() {
                    let args = ["-encoding", "UTF-8", "-d", "out"].map(OsString::from).to_vec();
                    self.compile_into(
                        &slot,
                        foreign,
                        &compiler,
                        (&format!("{class}.java"), &code),
                        &[args],
                    )?;
                }
                let options =
                    ["-XX:+UseSerialGC", "-Xss256m", "-Xmx768m", "-Dfile.encoding=UTF-8", "-cp"];
                (
                    java,
                    options
                        .map(OsString::from)
                        .into_iter()
                        .chain([slot.path.into(), class.into()])
                        .collect(),
                )
            }
            Language::Cpp | Language::C => {
                let (compiler, file) = match language {
                    Language::Cpp => (find("g++", Some("CXX"), &["clang++", "c++"])?, "Main.cpp"),
                    _ => (find("gcc", Some("CC"), &["clang", "cc"])?, "Main.c"),
                };
                let testlib = foreign
                    .include
                    .as_ref()
                    .and_then(|folder| files::read(&folder.join("testlib.h")).ok());
                let (slot, executable) = (
                    slot(&compiler, &testlib.unwrap_or_default()),
                    self.cache.free_path("", &format!(".run{EXE_SUFFIX}")),
                );
                if link(&slot.path, &executable).is_err() {
                    self.compile_into(
                        &slot,
                        foreign,
                        &compiler,
                        (file, &code),
                        &c_commands(foreign, language, &code),
                    )?;
                    link(&slot.path, &executable)?;
                }
                (executable, Vec::new())
            }
        };
        Ok(Program { executable, args, source: path })
    }

    /// Compiles the file alone, with the first of `commands` whose `-std` the compiler knows.
    fn compile_into(
        &self,
        slot: &Slot,
        foreign: &Foreign,
        compiler: &Path,
        (file, code): (&str, &[u8]),
        commands: &[Vec<OsString>],
    ) -> Result<()> {
        let folder = self.cache.build_folder()?;
        let folder = folder.path();
        // javac takes a byte order mark for a stray character.
        files::write(
            &folder.join(file),
            code.strip_prefix(b"\xef\xbb\xbf").unwrap_or(code),
            Existing::Refuse,
        )?;
        let headers: String =
            COMMON_HEADERS.split(' ').map(|name| format!("#include <{name}>\n")).collect();
        files::write(&folder.join("bits/stdc++.h"), headers.as_bytes(), Existing::Refuse)?;
        let mut error = CompileError::Diagnostics(String::new());
        for args in commands {
            let args = [file.into()].into_iter().chain(args.iter().cloned()).collect();
            error = match (Compile {
                compiler,
                args,
                current_folder: folder,
                build_folder: folder,
                unset: Vec::new(),
            })
            .run()?
            {
                Compiled::Ended(status, _) if status.success() => {
                    let built = [folder.join("out"), folder.join("out.exe")]
                        .into_iter()
                        .find(|path| path.exists());
                    return slot.store(
                        &built.with_context(files::cannot("find the output of", compiler))?,
                        "",
                    );
                }
                Compiled::Ended(_, printed) => CompileError::Diagnostics(first_lines(&printed)),
                Compiled::Stopped(error) => error,
            };
            if !matches!(&error, CompileError::Diagnostics(printed) if printed.contains("-std=")) {
                break;
            }
        }
        Err(BrokenTool { role: foreign.role, source: foreign.path.clone(), error }.into())
    }
}
