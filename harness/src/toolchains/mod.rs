//! Builds other people's programs: references, generators, validators and checkers in any language.

mod c_family;
mod languages;

use std::ffi::OsString;
use std::path::Path;

use anyhow::{Context, Result};

use crate::build::cache::{Product, Slot};
use crate::build::compile::Compile;
use crate::build::{BuildError, Builder, CompileError, Profile};
use crate::run::Program;
use crate::util::files::{self, Existing, cannot};
use crate::util::language::tr;
use crate::util::temporary;
use crate::workspace::problem::{Problem, Source};
use languages::{find, main_class, python};

pub use languages::{ForeignSource, Language, Testlib, is_native};

const JAVA_OPTIONS: [&str; 4] =
    ["-XX:+UseSerialGC", "-Xss256m", "-Xmx768m", "-Dfile.encoding=UTF-8"];

/// For a program in Rust, C or C++, [`Profile::Checked`] gives a build that stops at an overflow.
pub fn build(
    builder: &Builder,
    problem: &Problem,
    foreign: &ForeignSource,
    profile: Profile,
) -> Result<Program, BuildError> {
    let path = std::path::absolute(&foreign.path).with_context(cannot("find", &foreign.path))?;
    let code = files::read(&path)?;
    // javac takes a byte order mark for a stray character.
    let code = code.strip_prefix(b"\xef\xbb\xbf").unwrap_or(&code);
    let name = format!("{}-{}", foreign.role.file_name(), files::name(&path));
    let builds = builder.workspace.builds_folder(problem.id);
    match Language::of(&path) {
        None => Err(CompileError::NotInstalled(tr!(
            "its language is not supported; only .rs, .cpp, .c, .py and .java are",
            "지원하지 않는 언어입니다. .rs, .cpp, .c, .py, .java만 됩니다"
        ))
        .into()),
        Some(Language::Rust) => {
            let source = Source {
                id: problem.id,
                name,
                role: foreign.role,
                path,
                edition: "2021".to_owned(),
                memory_limit: problem.settings.memory(),
            };
            Ok(builder.build(&source, profile)?.program)
        }
        Some(Language::Python) => Ok(Program {
            args: vec!["-B".into(), "-Xutf8".into(), path.clone().into()],
            ..Program::new(python()?, &path)
        }),
        Some(Language::Java) => build_java(builder, &path, code, &builds, name),
        Some(Language::Cpp | Language::C) => {
            let executable = c_family::build(builder, foreign, code, &builds, name, profile)?;
            Ok(Program::new(executable, &path))
        }
    }
}

/// A message for each that is missing of the two that testcase.ac needs most.
pub fn missing_toolchains() -> Vec<String> {
    let errors = [c_family::CCompiler::find(Language::Cpp, None).err(), python().err()];
    errors.into_iter().flatten().map(|error| error.to_string()).collect()
}

fn build_java(
    builder: &Builder,
    path: &Path,
    code: &[u8],
    builds: &Path,
    name: String,
) -> Result<Program, BuildError> {
    let compiler = find(&["javac"])?;
    let java = find(&["java"])?;
    let (package, class) = main_class(&String::from_utf8_lossy(code));
    let slot = Slot::new(builds, name, "", &[files::stamp(&compiler).as_bytes(), code]);
    let classes = builder.cache.get_or_build(&slot, |folder| {
        let file = format!("{class}.java");
        files::write(&folder.join(&file), code, Existing::Refuse)?;
        let args = ["-encoding", "UTF-8", "-d", "out", &file].map(OsString::from).to_vec();
        Compile::within(folder, &compiler, args).map(|()| Product::at(folder.join("out")))
    })?;
    // A class path is a list, so it cannot name a workspace whose path has a `:`.
    let copy = tempfile::tempdir_in(temporary::folder()?)
        .with_context(cannot("write in", temporary::root()))?
        .keep();
    files::link_tree(&classes.path, &copy)?;
    let mut args = JAVA_OPTIONS.map(OsString::from).to_vec();
    args.extend(["-cp".into(), copy.into(), (package + &class).into()]);
    Ok(Program { args, ..Program::new(java, path) })
}
