//! Builds other people's programs: references, generators, validators and checkers in any language.

mod c_family;
pub mod toolchains;

use std::ffi::OsString;
use std::path::Path;

use anyhow::{Result, bail};

use crate::build::cache::{Product, Slot};
use crate::build::compile::Compile;
use crate::build::tool_error::ToolError;
use crate::build::{Builder, Profile};
use crate::run::Program;
use crate::util::files::{self, Existing};
use crate::util::language::tr;
use crate::util::temporary;
use crate::util::text::display_path;
use crate::workspace::problem::{Problem, Source};
use toolchains::{Foreign, Language, find, main_class, python};

const JAVA_OPTIONS: [&str; 4] =
    ["-XX:+UseSerialGC", "-Xss256m", "-Xmx768m", "-Dfile.encoding=UTF-8"];

/// [`Profile::Checked`] gives another build of a program in Rust, C or C++.
pub fn build(
    builder: &Builder,
    problem: &Problem,
    foreign: &Foreign,
    profile: Profile,
) -> Result<Program> {
    let path = std::path::absolute(&foreign.path)?;
    let code = files::read(&path)?;
    // javac takes a byte order mark for a stray character.
    let code = code.strip_prefix(b"\xef\xbb\xbf").unwrap_or(&code);
    let name = format!("{}-{}", foreign.role.file_name(), files::name(&path));
    let builds = builder.workspace.builds_folder(problem.id);
    let program = match Language::of(&path) {
        None => bail!(tr!(
            "the language of {path} is not supported: only .rs, .cpp, .c, .py and .java are",
            "{path} 파일의 언어는 지원하지 않습니다. .rs, .cpp, .c, .py, .java만 됩니다",
            path = display_path(&path)
        )),
        Some(Language::Rust) => {
            let source = Source {
                id: problem.id,
                name,
                role: foreign.role,
                path,
                edition: "2021".to_owned(),
                memory_limit: problem.settings.memory(),
            };
            return builder.build_tool(&source, profile);
        }
        Some(Language::Python) => Ok(Program {
            args: vec!["-B".into(), "-Xutf8".into(), path.clone().into()],
            ..Program::new(python()?, &path)
        }),
        Some(Language::Java) => build_java(builder, &path, code, &builds, name),
        Some(Language::Cpp | Language::C) => {
            let built = c_family::build(builder, foreign, code, &builds, name, profile);
            built.map(|executable| Program::new(executable, &path))
        }
    };
    program.map_err(|error| ToolError::of_build(error, foreign.role, &path))
}

/// A message for each that is missing of the two that testcase.ac needs most.
pub fn missing_toolchains() -> Vec<String> {
    let errors = [c_family::CCompiler::find(Language::Cpp, None).err(), python().err()];
    errors.into_iter().flatten().map(|error| format!("{error:#}")).collect()
}

fn build_java(
    builder: &Builder,
    path: &Path,
    code: &[u8],
    builds: &Path,
    name: String,
) -> Result<Program> {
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
    let copy = tempfile::tempdir_in(temporary::folder()?)?.keep();
    files::link_tree(&classes.path, &copy)?;
    let mut args = JAVA_OPTIONS.map(OsString::from).to_vec();
    args.extend(["-cp".into(), copy.into(), (package + &class).into()]);
    Ok(Program { args, ..Program::new(java, path) })
}
