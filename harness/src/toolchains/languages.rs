//! Finds the compilers and interpreters of other languages, and knows what each one wants.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::OnceLock;

use crate::build::CompileError;
use crate::build::compiler::locate;
use crate::util::language::tr;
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
pub struct ForeignSource {
    pub path: PathBuf,
    pub role: Role,
    /// The language's version if one is named, such as `cpp14` or `c99`.
    pub version: Option<String>,
    pub testlib: Option<Testlib>,
}

/// What `#include "testlib.h"` gives.
#[derive(Clone)]
pub enum Testlib {
    /// The real one, in this folder.
    Real(PathBuf),
    /// Files of ours, by name: `testlib.h`, and `testlib.cpp` with all that it declares.
    StandIn(&'static [(&'static str, &'static str)]),
}

/// The first of these commands that is installed.
pub fn find(names: &[&str]) -> Result<PathBuf, CompileError> {
    names.iter().find_map(|name| locate(name.as_ref())).ok_or_else(|| not_installed(names[0]))
}

pub fn not_installed(command: &str) -> CompileError {
    let (package, [debian, macos, windows]) = match command {
        "java" | "javac" => {
            ("Java JDK", ["default-jdk", "brew install openjdk", "Microsoft.OpenJDK.21"])
        }
        "python3" => ("Python 3", ["python3", "brew install python", "Python.Python.3.13"]),
        _ => {
            ("GCC or Clang", ["g++", "xcode-select --install", "BrechtSanders.WinLibs.POSIX.UCRT"])
        }
    };
    let how = match std::env::consts::OS {
        "macos" => format!("`{macos}`"),
        "windows" => format!("`winget install {windows}`"),
        _ => format!("Debian, Ubuntu: `sudo apt install {debian}`"),
    };
    CompileError::NotInstalled(tr!(
        "{command} was not found; install {package} ({how}), and put it on the PATH",
        "{command} 명령을 찾지 못했습니다. {package} 설치({how}) 후 PATH에 추가하세요"
    ))
}

/// The interpreter itself: a version manager's shim can take ten times as long to start.
pub fn python() -> Result<PathBuf, CompileError> {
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
        .ok_or_else(|| not_installed("python3"))
}

/// The package with a dot after it, and the class. BOJ wants `Main`, but a solution from elsewhere may differ.
pub fn main_class(code: &str) -> (String, String) {
    let after = |words: &str| {
        let rest = code.lines().find_map(|line| line.strip_prefix(words))?;
        rest.split(|c: char| !c.is_alphanumeric() && !"_.".contains(c)).next()
    };
    let class = after("public class ").or(after("public final class ")).unwrap_or("Main");
    (after("package ").map_or(String::new(), |package| format!("{package}.")), class.to_owned())
}

/// Whether the program starts and runs about as fast as a solver.
pub fn is_native(source: &Path) -> bool {
    Language::of(source).is_some_and(Language::is_native)
}
