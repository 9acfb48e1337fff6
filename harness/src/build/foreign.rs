//! Builds other people's programs: references, generators, validators and checkers in any language.

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::path::Path;

use anyhow::{Context, Result};

use super::cache::{Product, Slot};
use super::compile::{Built, Compile, CompileError, first_lines};
use super::tool_error::{Cause, ToolError};
use super::toolchains::{COMMON_HEADERS, Foreign, Language, c_commands, find, main_class, python};
use super::{Builder, Profile};
use crate::run::Program;
use crate::util::files::{self, Existing};
use crate::workspace::problem::{Problem, Source};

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
        let error = |cause: Cause| ToolError::new(foreign.role, &source, cause);
        let language = Language::of(&source).ok_or_else(|| error(Cause::UnknownLanguage))?;
        let unit = Unit { problem, foreign, code: files::read(&source)? };
        let build = |compiler: &Path, file: &str, commands: &[Vec<OsString>]| -> Result<Product> {
            let compile = |folder: &Path| compile(&unit, compiler, file, commands, folder);
            let built = self.cache.get_or_build(&self.slot(&unit, compiler), compile)?;
            Ok(built.map_err(|why| error(Cause::DoesNotCompile(why)))?)
        };
        let (executable, args) = match language {
            Language::Rust => {
                let source = Source {
                    id: problem.id,
                    name: foreign.build_name(),
                    role: foreign.role,
                    path: source,
                    edition: "2021".to_owned(),
                    memory_limit: problem.settings.memory(),
                };
                return self.build_tool(&source, Profile::Judge);
            }
            Language::Python => (
                python().map_err(error)?,
                vec!["-B".into(), "-Xutf8".into(), source.clone().into()],
            ),
            Language::Java => {
                let compiler = find("javac", None, &[]).map_err(error)?;
                let class = main_class(&String::from_utf8_lossy(&unit.code));
                let args = ["-encoding", "UTF-8", "-d", "out"].map(OsString::from).to_vec();
                let classes = build(&compiler, &format!("{class}.java"), &[args])?;
                let options =
                    ["-XX:+UseSerialGC", "-Xss256m", "-Xmx768m", "-Dfile.encoding=UTF-8", "-cp"];
                let mut args = options.map(OsString::from).to_vec();
                args.extend([classes.path.into(), class.into()]);
                (find("java", None, &[]).map_err(error)?, args)
            }
            Language::Cpp | Language::C => {
                let (compiler, file) = match language {
                    Language::Cpp => (find("g++", Some("CXX"), &["clang++", "c++"]), "Main.cpp"),
                    _ => (find("gcc", Some("CC"), &["clang", "cc"]), "Main.c"),
                };
                let commands = c_commands(foreign, language, &unit.code);
                (build(&compiler.map_err(error)?, file, &commands)?.path, Vec::new())
            }
        };
        Ok(Program { args, ..Program::new(executable, &source) })
    }

    fn slot(&self, unit: &Unit, compiler: &Path) -> Slot {
        let include = unit.foreign.include.as_ref();
        let testlib = include.and_then(|folder| files::read(&folder.join("testlib.h")).ok());
        let key = format!("{} {:?}", files::stamp(compiler), unit.foreign.version);
        let folder = self.workspace.builds_folder(unit.problem.id);
        let ingredients = [key.as_bytes(), &unit.code, &testlib.unwrap_or_default()];
        Slot::new(&folder, unit.foreign.build_name(), EXE_SUFFIX, &ingredients)
    }
}

/// Compiles the code alone as `file`, with the first of `commands` whose `-std` is known.
fn compile(
    Unit { code, .. }: &Unit,
    compiler: &Path,
    file: &str,
    commands: &[Vec<OsString>],
    folder: &Path,
) -> Result<Built<Product>> {
    // javac takes a byte order mark for a stray character.
    let code = code.strip_prefix(b"\xef\xbb\xbf").unwrap_or(code);
    files::write(&folder.join(file), code, Existing::Refuse)?;
    let headers: String =
        COMMON_HEADERS.split(' ').map(|name| format!("#include <{name}>\n")).collect();
    files::write(&folder.join("bits/stdc++.h"), headers.as_bytes(), Existing::Refuse)?;

    let mut error = CompileError::Diagnostics(String::new());
    for args in commands {
        let args = [&[file.into()], &args[..]].concat();
        let command =
            Compile { compiler, args, current_folder: folder, build_folder: folder, unset: &[] };
        error = match command.run()? {
            Ok((status, _)) if status.success() => {
                let names = ["out", "out.exe"].map(|name| folder.join(name));
                let path = names.into_iter().find(|path| path.exists());
                let path = path.with_context(files::cannot("find the output of", compiler))?;
                return Ok(Ok(Product { path, warnings: String::new() }));
            }
            Ok((_, printed)) => CompileError::Diagnostics(first_lines(&printed)),
            Err(error) => error,
        };
        if !matches!(&error, CompileError::Diagnostics(printed) if printed.contains("-std=")) {
            break;
        }
    }
    Ok(Err(error))
}
