//! Builds other people's programs: references, generators, validators and checkers in any language.

mod c_family;
pub mod toolchains;

use std::ffi::OsString;
use std::path::Path;

use anyhow::Result;

use crate::build::cache::{Product, Slot};
use crate::build::compile::Compile;
use crate::build::tool_error::{Cause, ToolError};
use crate::build::{Builder, Profile};
use crate::run::Program;
use crate::util::files::{self, Existing};
use crate::workspace::problem::{Problem, Source};
use toolchains::{Foreign, Language, find, main_class, python};

const JAVA_OPTIONS: [&str; 4] =
    ["-XX:+UseSerialGC", "-Xss256m", "-Xmx768m", "-Dfile.encoding=UTF-8"];

pub fn build(builder: &Builder, problem: &Problem, foreign: &Foreign) -> Result<Program> {
    let path = std::path::absolute(&foreign.path)?;
    let code = files::read(&path)?;
    // javac takes a byte order mark for a stray character.
    let code = code.strip_prefix(b"\xef\xbb\xbf").unwrap_or(&code);
    let name = format!("{}-{}", foreign.role.file_name(), files::name(&path));
    let builds = builder.workspace.builds_folder(problem.id);
    let program = match Language::of(&path) {
        None => Err(Cause::UnknownLanguage),
        Some(Language::Rust) => {
            let source = Source {
                id: problem.id,
                name,
                role: foreign.role,
                path,
                edition: "2021".to_owned(),
                memory_limit: problem.settings.memory(),
            };
            return builder.build_tool(&source, Profile::Judge);
        }
        Some(Language::Python) => python().map(|python| Program {
            args: vec!["-B".into(), "-Xutf8".into(), path.clone().into()],
            ..Program::new(python, &path)
        }),
        Some(Language::Java) => build_java(builder, &path, code, &builds, name)?,
        Some(Language::Cpp | Language::C) => {
            let built = c_family::build(builder, foreign, code, &builds, name)?;
            built.map(|executable| Program::new(executable, &path))
        }
    };
    Ok(program.map_err(|cause| ToolError::new(foreign.role, &path, cause))?)
}

fn build_java(
    builder: &Builder,
    path: &Path,
    code: &[u8],
    builds: &Path,
    name: String,
) -> Result<Result<Program, Cause>> {
    let (compiler, java) = match (find(&["javac"]), find(&["java"])) {
        (Ok(compiler), Ok(java)) => (compiler, java),
        (Err(cause), _) | (_, Err(cause)) => return Ok(Err(cause)),
    };
    let class = main_class(&String::from_utf8_lossy(code));
    let slot = Slot::new(builds, name, "", &[files::stamp(&compiler).as_bytes(), code]);
    let classes = builder.cache.get_or_build(&slot, |folder| {
        let file = format!("{class}.java");
        files::write(&folder.join(&file), code, Existing::Refuse)?;
        let args = ["-encoding", "UTF-8", "-d", "out", &file].map(OsString::from).to_vec();
        Ok(Compile::within(folder, &compiler, args)?.map(|()| Product::at(folder.join("out"))))
    })?;
    Ok(classes.map_err(Cause::DoesNotCompile).map(|classes| {
        let mut args = JAVA_OPTIONS.map(OsString::from).to_vec();
        args.extend(["-cp".into(), classes.path.into(), class.into()]);
        Program { args, ..Program::new(java, path) }
    }))
}
