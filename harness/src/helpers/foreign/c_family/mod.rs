//! Builds a C or C++ program, with GCC or Clang.

mod compiler;
mod precompiled;

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::toolchains::{Foreign, Language, Testlib};
use crate::build::Builder;
use crate::build::cache::Slot;
use crate::helpers::foreign::Profile;
use crate::util::files::{self, Existing};
use crate::util::language::tr;
use crate::util::text::display_path;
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
pub fn build(
    builder: &Builder,
    foreign: &Foreign,
    code: &[u8],
    builds: &Path,
    name: String,
    profile: Profile,
) -> Result<PathBuf> {
    let language = Language::of(&foreign.path).unwrap_or(Language::Cpp);
    let is_checked = profile == Profile::Checked;
    let older = (is_checked && language == Language::Cpp).then_some(CHECKED_VERSION);
    let compiler = CCompiler::find(language, foreign.version.as_deref().or(older))?;
    let mut key = compiler.identity();
    let mut args =
        vec![OsString::from(if language == Language::C { "Main.c" } else { "Main.cpp" })];
    let text = String::from_utf8_lossy(code);
    match &foreign.testlib {
        Some(testlib) if takes_precompiled(foreign, testlib, &text) => {
            let precompiled = precompiled::testlib(builder, &compiler, testlib)?;
            args.extend(precompiled.args);
            key += &precompiled.identity;
        }
        Some(Testlib::Real(folder)) => args.extend(["-O2".into(), "-I".into(), folder.into()]),
        _ => args.push("-O2".into()),
    }
    args.extend(CHECKS.iter().filter(|_| is_checked).map(OsString::from));
    let name = format!("{name}.{profile:?}");
    args.extend(["-idirafter", "."].iter().chain(compiler.linker_flags()).map(OsString::from));

    let slot = Slot::new(builds, name, EXE_SUFFIX, &[format!("{key}{args:?}").as_bytes(), code]);
    let built = builder.cache.get_or_build(&slot, |folder| {
        let needs_gnu =
            compiler.is_clang && ["__gcd", "__lg"].iter().any(|name| text.contains(name));
        let start = if needs_gnu { include_str!("gnu_extensions.h") } else { "" };
        files::write(
            &folder.join(&args[0]),
            &*[start.as_bytes(), code].concat(),
            Existing::Refuse,
        )?;
        let headers: String =
            COMMON_HEADERS.split_whitespace().map(|name| format!("#include <{name}>\n")).collect();
        files::write(&folder.join("bits/stdc++.h"), headers.as_bytes(), Existing::Refuse)?;
        compiler.run(folder, &args)
    });
    if built.as_ref().is_err_and(lacks_boost) {
        bail!(tr!(
            "{path} needs Boost; install libboost-dev (Debian, Ubuntu) or boost (Homebrew, MSYS2)",
            "{path} 파일에는 Boost가 필요합니다. libboost-dev(Debian, Ubuntu) 또는 boost(Homebrew, MSYS2)를 설치하세요",
            path = display_path(&foreign.path)
        ));
    }
    Ok(built?.path)
}

/// A precompiled header comes before the whole program, so no `#define` may be meant for it.
fn takes_precompiled(foreign: &Foreign, testlib: &Testlib, code: &str) -> bool {
    let Testlib::Real(folder) = testlib else { return true };
    let directives = code.lines().filter_map(|line| line.trim_start().strip_prefix('#'));
    let mut includes = directives.take_while(|line| line.trim_start().starts_with("include"));
    includes.any(|line| line.contains("testlib.h"))
        && folder.join("testlib.h").is_file()
        && foreign.version.is_none()
        && foreign.role != Role::Reference
}

fn lacks_boost(error: &anyhow::Error) -> bool {
    error.to_string().lines().any(|line| line.contains("fatal error") && line.contains("boost/"))
}
