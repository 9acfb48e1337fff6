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

/// A source file, with what its build needs.
struct Unit<'a> {
    problem: &'a Problem,
    foreign: &'a Foreign,
    code: Vec<u8>,
}

impl Foreign {
    /// The name of its build in the cache.
    fn build_name(&self) -> String {
        format!("{}-{}", self.role.file_name(), files::name(&self.path))
    }
}

impl Builder<'_> {
    pub fn build_foreign(&self, problem: &Problem, foreign: &Foreign) -> Result<Program> {
        let source = std::path::absolute(&foreign.path)?;
        let language =
            Language::of(&source).ok_or_else(|| Unavailable::Language(source.clone()))?;
        let unit = Unit { problem, foreign, code: files::read(&source)? };
        let (executable, args) = match language {
            Language::Rust => {
                return self.build_tool(&Source {
                    id: problem.id,
                    name: foreign.build_name(),
                    role: foreign.role,
                    path: source,
                    edition: "2021".to_owned(),
                    memory_limit: problem.settings.memory(),
                });
            }
            Language::Python => {
                (python()?, vec!["-B".into(), "-Xutf8".into(), source.clone().into()])
            }
            Language::Java => self.build_java(&unit)?,
            Language::Cpp | Language::C => (self.build_c(&unit, language)?, Vec::new()),
        };
        Ok(Program { executable, args, source })
    }

    /// Gives `java` and its arguments.
    fn build_java(&self, unit: &Unit) -> Result<(PathBuf, Vec<OsString>)> {
        let (compiler, java) = (find("javac", None, &[])?, find("java", None, &[])?);
        let slot = self.slot(unit, &compiler, &[]);
        let class = main_class(&String::from_utf8_lossy(&unit.code));
        if !slot.path.exists() {
            let args = ["-encoding", "UTF-8", "-d", "out"].map(OsString::from).to_vec();
            self.compile_into(&slot, unit, &compiler, &format!("{class}.java"), &[args])?;
        }
        let options = ["-XX:+UseSerialGC", "-Xss256m", "-Xmx768m", "-Dfile.encoding=UTF-8", "-cp"];
        let mut args = options.map(OsString::from).to_vec();
        args.extend([slot.path.into(), class.into()]);
        Ok((java, args))
    }

    /// Gives the executable of a C or C++ program.
    fn build_c(&self, unit: &Unit, language: Language) -> Result<PathBuf> {
        let (compiler, file) = match language {
            Language::Cpp => (find("g++", Some("CXX"), &["clang++", "c++"])?, "Main.cpp"),
            _ => (find("gcc", Some("CC"), &["clang", "cc"])?, "Main.c"),
        };
        let include = unit.foreign.include.as_ref();
        let testlib = include.and_then(|folder| files::read(&folder.join("testlib.h")).ok());
        let slot = self.slot(unit, &compiler, &testlib.unwrap_or_default());
        let executable = self.cache.free_path("", &format!(".run{EXE_SUFFIX}"));
        if link(&slot.path, &executable).is_err() {
            let commands = c_commands(unit.foreign, language, &unit.code);
            self.compile_into(&slot, unit, &compiler, file, &commands)?;
            link(&slot.path, &executable)?;
        }
        Ok(executable)
    }

    fn slot(&self, unit: &Unit, compiler: &Path, header: &[u8]) -> Slot {
        let key = format!("{} {:?}", files::stamp(compiler), unit.foreign.version);
        let folder = self.workspace.builds_folder(unit.problem.id);
        Slot::new(&folder, unit.foreign.build_name(), &[key.as_bytes(), &unit.code, header])
    }

    /// Compiles the code alone as `file`, with the first of `commands` whose `-std` is known.
    fn compile_into(
        &self,
        slot: &Slot,
        Unit { foreign, code, .. }: &Unit,
        compiler: &Path,
        file: &str,
        commands: &[Vec<OsString>],
    ) -> Result<()> {
        let folder = self.cache.build_folder()?;
        let folder = folder.path();
        // javac takes a byte order mark for a stray character.
        let code = code.strip_prefix(b"\xef\xbb\xbf").unwrap_or(code);
        files::write(&folder.join(file), code, Existing::Refuse)?;
        let headers: String =
            COMMON_HEADERS.split(' ').map(|name| format!("#include <{name}>\n")).collect();
        files::write(&folder.join("bits/stdc++.h"), headers.as_bytes(), Existing::Refuse)?;

        let mut error = CompileError::Diagnostics(String::new());
        for args in commands {
            let args = [&[file.into()], &args[..]].concat();
            let (current_folder, build_folder, unset) = (folder, folder, Vec::new());
            let command = Compile { compiler, args, current_folder, build_folder, unset };
            error = match command.run()? {
                Compiled::Ended(status, _) if status.success() => {
                    let names = ["out", "out.exe"].map(|name| folder.join(name));
                    let built = names.into_iter().find(|path| path.exists());
                    let built =
                        built.with_context(files::cannot("find the output of", compiler))?;
                    return slot.store(&built, "");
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
