//! Finds the compilers and interpreters of other languages, and knows what each one wants.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::OnceLock;

use super::compiler::locate;
use super::tool_error::Cause;
use crate::workspace::problem::Role;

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

/// Someone else's program, in any language.
#[derive(Clone)]
pub struct Foreign {
    pub path: PathBuf,
    pub role: Role,
    /// The language's version if one is named, such as `cpp14` or `c99`.
    pub version: Option<String>,
    /// The folder with `testlib.h`.
    pub include: Option<PathBuf>,
}

/// Older compilers know C++23 and C++20 only by their draft names, or not at all.
const CPP_STANDARDS: [&str; 6] = ["gnu++23", "gnu++2b", "gnu++20", "gnu++2a", "gnu++17", "gnu++14"];
/// What `bits/stdc++.h` must give where the compiler has no such header, as on macOS.
pub const COMMON_HEADERS: &str = "algorithm array bitset cassert cctype cfloat chrono climits cmath complex \
    cstdint cstdio cstdlib cstring ctime deque fstream functional iomanip iostream iterator limits list \
    map memory numeric optional queue random set sstream stack string tuple unordered_map unordered_set \
    utility vector";

/// The arguments for a C or C++ compiler, once for each standard to try.
pub fn c_commands(foreign: &Foreign, language: Language, code: &[u8]) -> Vec<Vec<OsString>> {
    // testlib takes twice as long to compile at -O2, and its programs do little work.
    let uses_testlib = memchr::memmem::find(code, b"testlib.h").is_some();
    let level = if uses_testlib { "-O0" } else { "-O2" };
    let mut args =
        [level, "-w", "-s", "-o", "out", "-idirafter", ".", "-lm"].map(OsString::from).to_vec();
    if foreign.role == Role::Reference {
        args.extend(["-DONLINE_JUDGE".into(), "-DBOJ".into()]);
    }
    if cfg!(windows) {
        args.push("-Wl,--stack,1073741824".into());
    }
    args.extend(foreign.include.iter().flat_map(|folder| ["-I".into(), folder.into()]));
    let command = |standard: &str| [&args[..], &[format!("-std={standard}").into()]].concat();
    let version = foreign.version.as_deref();
    let year = version.map(|version| version.trim_start_matches(char::is_alphabetic));
    if language == Language::C {
        return vec![command(&format!("gnu{}", year.unwrap_or("11")))];
    }
    let is_named = |standard: &&str| year.is_some_and(|year| standard.ends_with(year));
    let first = CPP_STANDARDS.iter().position(is_named).unwrap_or(0);
    CPP_STANDARDS[first..].iter().map(|standard| command(standard)).collect()
}

/// The program that `variable` names, or `usual`, or one of `others`.
pub fn find(
    usual: &'static str,
    variable: Option<&str>,
    others: &[&str],
) -> Result<PathBuf, Cause> {
    let mut names = Vec::from_iter(variable.and_then(env::var_os));
    names.extend([usual].iter().chain(others).map(OsString::from));
    names.iter().find_map(|name| locate(name.as_ref())).ok_or(Cause::NotInstalled(usual))
}

/// The interpreter itself: a version manager's shim can take ten times as long to start.
pub fn python() -> Result<PathBuf, Cause> {
    static PYTHON: OnceLock<Option<PathBuf>> = OnceLock::new();
    let ask = |name: &str| {
        let mut command = Command::new(locate(name.as_ref())?);
        let output = command
            .args(["-Xutf8", "-c", "import sys; print(sys.executable)"])
            .stdin(Stdio::null())
            .output();
        Some(PathBuf::from(String::from_utf8(output.ok()?.stdout).ok()?.trim()))
            .filter(|path| path.is_file())
    };
    PYTHON
        .get_or_init(|| ["python3", "python", "py"].into_iter().find_map(ask))
        .clone()
        .ok_or(Cause::NotInstalled("python3"))
}

/// BOJ wants `Main`, but a solution from elsewhere may have another public class.
pub fn main_class(code: &str) -> String {
    let name = |line: &str| {
        let rest =
            line.strip_prefix("public class ").or(line.strip_prefix("public final class "))?;
        rest.split(|c: char| !c.is_alphanumeric() && c != '_').next().map(String::from)
    };
    code.trim_start_matches('\u{feff}').lines().find_map(name).unwrap_or("Main".to_owned())
}
