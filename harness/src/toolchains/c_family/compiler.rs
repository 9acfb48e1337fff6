//! Finds the C or C++ compiler, and chooses the flags that it understands.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result};

use crate::build::cache::Product;
use crate::build::compile::Compile;
use crate::build::compiler::locate;
use crate::build::{BuildError, CompileError};
use crate::toolchains::languages::{Language, find, not_installed};
use crate::util::environment;
use crate::util::language::tr;
use crate::util::{files, text};

/// Older compilers know C++23 and C++20 only by their draft names, or not at all.
const CPP_STANDARDS: [&str; 6] = ["gnu++23", "gnu++2b", "gnu++20", "gnu++2a", "gnu++17", "gnu++14"];
/// Without `FOR_LINUX`, testlib demands CRLF on Windows. testcase.ac defines the other two.
const DEFINES: [&str; 3] = ["-DFOR_LINUX", "-DONLINE_JUDGE", "-DBOJ"];

pub struct CCompiler {
    path: PathBuf,
    /// The flags of every command.
    flags: Vec<String>,
    pub is_clang: bool,
    targets_msvc: bool,
}

impl CCompiler {
    /// `version` is testcase.ac's name for a standard, such as `cpp14` or `c99`.
    pub fn find(language: Language, version: Option<&str>) -> Result<Self, CompileError> {
        let year = version.map(|version| version.trim_start_matches(char::is_alphabetic));
        let c_standard = format!("gnu{}", year.unwrap_or("11"));
        let is_named = |standard: &&str| year.is_some_and(|year| standard.ends_with(year));
        let newest = CPP_STANDARDS.iter().position(is_named).unwrap_or(0);
        let (variable, usual, standards) = match language {
            Language::C => ("CC", ["gcc", "clang", "cc"], &[&*c_standard][..]),
            _ => ("CXX", ["g++", "clang++", "c++"], &CPP_STANDARDS[newest..]),
        };
        let chosen = environment::value(variable);
        let unusable = match &chosen {
            Some(value) => CompileError::NotInstalled(tr!(
                "{variable} is {value}, which does not work as a compiler",
                "{variable} 값 {value} 명령은 컴파일러로 쓸 수 없습니다",
                value = text::quote(value.as_encoded_bytes())
            )),
            None => not_installed(usual[0]),
        };
        let (path, mut flags) = match chosen {
            Some(command) => split_command(&command).ok_or(unusable.clone())?,
            None => (find(&usual)?, Vec::new()),
        };
        let ask = |standard: &&str| {
            let standard = format!("-std={standard}");
            let mut command = Command::new(&path);
            command.args(&flags).arg(&standard).args(["-dM", "-E", "-x"]);
            command.args([if language == Language::C { "c" } else { "c++" }, "-"]);
            let output = command.stdin(Stdio::null()).output().ok()?;
            if output.status.success() { Some((standard, output.stdout)) } else { None }
        };
        let (standard, macros) = standards.iter().find_map(ask).ok_or(unusable)?;
        let macros = String::from_utf8_lossy(&macros);
        let is_clang = macros.contains("__clang__");
        flags.extend([standard, "-w".into()]);
        flags.extend(DEFINES.map(String::from));
        // GCC only warns of a narrowing in braces, and some references rely on that.
        flags.extend(is_clang.then(|| "-Wno-narrowing".into()));
        Ok(Self { path, flags, is_clang, targets_msvc: macros.contains("_MSC_VER") })
    }

    /// Changes whenever the compiler, its flags or the places where it looks for headers do.
    pub fn identity(&self) -> String {
        let places = ["CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"].map(env::var_os);
        format!("{}{:?}{places:?}", files::stamp(&self.path), self.flags)
    }

    pub fn linker_flags(&self) -> &'static [&'static str] {
        if self.targets_msvc {
            &["-Wl,/STACK:1073741824"]
        } else if cfg!(windows) {
            &["-s", "-lm", "-Wl,--stack,1073741824"]
        } else if cfg!(target_os = "macos") {
            &["-Wl,-stack_size,0x20000000"]
        } else {
            &["-s", "-lm"]
        }
    }

    /// Runs one command in `folder`, where it leaves its product.
    pub fn run(&self, folder: &Path, args: &[OsString]) -> Result<Product, BuildError> {
        let mut all = Vec::from_iter(self.flags.iter().map(OsString::from));
        all.extend_from_slice(args);
        all.extend(["-MD", "-MF", "headers", "-o", "out"].map(OsString::from));
        Compile::within(folder, &self.path, all)?;
        let path =
            ["out", "out.exe"].map(|name| folder.join(name)).into_iter().find(|p| p.exists());
        let path = path.with_context(files::cannot("find the output of", &self.path))?;
        let rule = files::read(&folder.join("headers")).unwrap_or_default();
        let mut headers = files::named_in_make_rule(&String::from_utf8_lossy(&rule));
        // A header with a relative path is in the build folder, and so is one of our own.
        headers.retain(|header| header.is_absolute());
        Ok(Product { headers, ..Product::at(path) })
    }
}

/// A program's name, or as in Make a command with flags: `clang++ -stdlib=libc++`.
fn split_command(command: &OsString) -> Option<(PathBuf, Vec<String>)> {
    if let Some(path) = locate(command.as_ref()) {
        return Some((path, Vec::new()));
    }
    let mut words = command.to_str()?.split_whitespace();
    Some((locate(words.next()?.as_ref())?, words.map(String::from).collect()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clang_for_msvc_gets_no_flag_of_gccs() {
        let clang =
            CCompiler { path: "".into(), flags: vec![], is_clang: true, targets_msvc: true };
        assert_eq!(clang.linker_flags(), ["-Wl,/STACK:1073741824"]);
    }
}
