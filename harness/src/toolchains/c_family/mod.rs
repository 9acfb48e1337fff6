//! Builds a C or C++ program, with GCC or Clang.

mod compiler;
mod precompiled;

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::languages::{ForeignSource, Language, Testlib};
use crate::build::cache::{Product, Slot};
use crate::build::{BuildError, Builder, CompileError, Profile};
use crate::util::files::{self, Existing};
use crate::util::language::tr;
use crate::workspace::problem::Role;

pub use compiler::CCompiler;

/// What `bits/stdc++.h` must give where the compiler has no such header, as on macOS.
const COMMON_HEADERS: &str = "algorithm array bitset cassert cctype cfloat chrono climits cmath \
    complex cstdint cstdio cstdlib cstring ctime deque fstream functional iomanip iostream iterator \
    limits list map memory numeric optional queue random set sstream stack string tuple \
    unordered_map unordered_set utility vector";

/// A second build stops at an index or a sum that is out of range. It needs no library for that.
const CHECKS: [&str; 3] =
    ["-O0", "-fsanitize=bounds,signed-integer-overflow", "-fsanitize-undefined-trap-on-error"];
/// Since C++20, `cin >> row` stops one letter short of the array's size. So the second build is older.
const CHECKED_VERSION: &str = "cpp17";

/// Gives the executable. It is cached in `builds`, under `name`.
///
/// The compiler is no part of the cache's key, so a program that is built needs no compiler.
pub fn build(
    builder: &Builder,
    foreign: &ForeignSource,
    code: &[u8],
    builds: &Path,
    name: String,
    profile: Profile,
) -> Result<PathBuf, BuildError> {
    let testlib = match &foreign.testlib {
        Some(Testlib::Real(folder)) => fs::read(folder.join("testlib.h")).unwrap_or_default(),
        Some(Testlib::StandIn(sources)) => {
            sources.iter().flat_map(|(_, text)| text.bytes()).collect()
        }
        None => Vec::new(),
    };
    let settings = format!("{} {:?}", env!("CARGO_PKG_VERSION"), foreign.version);
    let name = format!("{name}.{profile:?}");
    let slot = Slot::new(builds, name, EXE_SUFFIX, &[settings.as_bytes(), &testlib, code]);
    let built = builder.cache.get_or_build(&slot, |folder| {
        let mut standard = foreign.version.as_deref();
        if profile == Profile::Checked
            && standard.is_none()
            && Language::of(&foreign.path) == Some(Language::Cpp)
        {
            standard = Some(CHECKED_VERSION);
        }
        match compile(builder, foreign, code, standard, profile, folder) {
            // A reference that needs a newer standard still gets its checks.
            Err(BuildError::Source(_)) if standard != foreign.version.as_deref() => {
                compile(builder, foreign, code, None, profile, folder)
            }
            compiled => compiled,
        }
    });
    match built {
        Err(BuildError::Source(error)) if lacks_boost(&error) => Err(CompileError::NotInstalled(tr!(
            "it needs Boost; install libboost-dev (Debian, Ubuntu) or boost (Homebrew, MSYS2)",
            "Boost가 필요합니다. libboost-dev(Debian, Ubuntu) 또는 boost(Homebrew, MSYS2)를 설치하세요"
        ))
        .into()),
        built => Ok(built?.path),
    }
}

fn compile(
    builder: &Builder,
    foreign: &ForeignSource,
    code: &[u8],
    standard: Option<&str>,
    profile: Profile,
    folder: &Path,
) -> Result<Product, BuildError> {
    let language = Language::of(&foreign.path).unwrap_or(Language::Cpp);
    let compiler = CCompiler::find(language, standard)?;
    let file = if language == Language::C { "Main.c" } else { "Main.cpp" };
    let mut args = vec![OsString::from(file)];
    let text = String::from_utf8_lossy(code);
    match &foreign.testlib {
        Some(testlib) if takes_precompiled(foreign, testlib, &text) => {
            args.extend(precompiled::testlib(builder, &compiler, testlib)?);
        }
        Some(Testlib::Real(folder)) => args.extend(["-O2".into(), "-I".into(), folder.into()]),
        _ => args.push("-O2".into()),
    }
    if profile == Profile::Checked {
        args.extend(CHECKS.map(OsString::from));
    }
    args.extend(["-idirafter", "."].iter().chain(compiler.linker_flags()).map(OsString::from));

    let needs_gnu = compiler.is_clang && ["__gcd", "__lg"].iter().any(|name| text.contains(name));
    let start = if needs_gnu { include_str!("gnu_extensions.h") } else { "" };
    files::write(&folder.join(file), &*[start.as_bytes(), code].concat(), Existing::Replace)?;
    let headers: String =
        COMMON_HEADERS.split_whitespace().map(|name| format!("#include <{name}>\n")).collect();
    files::write(&folder.join("bits/stdc++.h"), headers.as_bytes(), Existing::Replace)?;
    compiler.run(folder, &args)
}

/// A precompiled header comes before the whole program, so no `#define` may be meant for it.
fn takes_precompiled(foreign: &ForeignSource, testlib: &Testlib, code: &str) -> bool {
    let Testlib::Real(folder) = testlib else { return true };
    let directives = code.lines().filter_map(|line| line.trim_start().strip_prefix('#'));
    let mut includes = directives.take_while(|line| line.trim_start().starts_with("include"));
    includes.any(|line| line.contains("testlib.h"))
        && folder.join("testlib.h").is_file()
        && foreign.version.is_none()
        && foreign.role != Role::Reference
}

fn lacks_boost(error: &CompileError) -> bool {
    error.to_string().lines().any(|line| line.contains("fatal error") && line.contains("boost/"))
}
