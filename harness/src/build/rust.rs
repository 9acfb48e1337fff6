//! One run of `rustc` on one file, alone in an empty folder as on the judge.

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, anyhow};

use super::cache::Product;
use super::compile::{Compile, first_lines};
use super::compiler::Compiler;
use super::error::{BuildError, CompileError};
use crate::run::JUDGE_FILE;
use crate::util::files::{self, cannot};

pub fn compile(
    compiler: &Compiler,
    code: &[u8],
    flags: &[OsString],
    folder: &Path,
) -> Result<Product, BuildError> {
    let source = folder.join(JUDGE_FILE);
    fs::write(&source, code).with_context(cannot("write", &source))?;
    let built = rustc(compiler, flags, &source, &[])?;
    // A Makefile that lists each file and each environment variable that the build read.
    let dep_info = String::from_utf8_lossy(&files::read(&folder.join("Main.d"))?).into_owned();
    let mut read = dep_info
        .lines()
        .filter(|line| !line.starts_with('#'))
        .filter_map(|line| line.strip_suffix(':'));
    if let Some(file) = read.nth(1) {
        return Err(CompileError::ReadsFile(file.replace("\\ ", " ")).into());
    }
    let variables =
        dep_info.lines().filter_map(|line| line.strip_prefix("# env-dep:")?.split_once('='));
    let (needed, ours): (Vec<&str>, Vec<&str>) = variables
        .map(|(name, _)| name)
        .partition(|name| matches!(*name, "PATH" | "HOME" | "TMPDIR"));
    // The compiler cannot run without these, so we cannot see whether the build survives that.
    let text = String::from_utf8_lossy(code).replace("option_env!", "");
    if let Some(name) = needed.iter().find(|name| text.contains(&format!("env!(\"{name}\""))) {
        return Err(CompileError::ReadsVariable((*name).to_owned()).into());
    }
    // On the judge they are not set: `option_env!` gives `None`, and `env!` is an error.
    if ours.is_empty() { Ok(built) } else { rustc(compiler, flags, &source, &ours) }
}

/// Compiles `source` into its own folder, without the environment variables in `unset`.
pub fn rustc(
    compiler: &Compiler,
    flags: &[OsString],
    source: &Path,
    unset: &[&str],
) -> Result<Product, BuildError> {
    let folder = source.parent().unwrap_or(source);
    let path = folder.join(format!("Main{EXE_SUFFIX}"));
    let mut remap = folder.as_os_str().to_owned();
    remap.push("=");
    let mut args = flags.to_vec();
    // `--emit` splits at a comma and the linker replaces a `%`. Only the workspace's own path can have those.
    let inside = folder.strip_prefix(&compiler.current_folder).unwrap_or(folder);
    let mut emit = OsString::from("--emit=link,dep-info=");
    emit.push(inside.join("Main.d"));
    args.extend([emit, "--remap-path-prefix".into(), remap]);
    // As on the judge, `-o` names the result whatever `crate_type` and `crate_name` say.
    args.extend(["-o".into(), inside.join(files::name(&path)).into(), source.into()]);
    let command = Compile {
        compiler: &compiler.path,
        args,
        current_folder: &compiler.current_folder,
        build_folder: folder,
        unset: &[unset, &["RUSTC_BOOTSTRAP"]].concat(),
    };
    let (status, diagnostics) = command.run()?;
    match status.code() {
        Some(0) => Ok(Product { warnings: first_lines(&diagnostics), ..Product::at(path) }),
        Some(1) if is_the_sources_fault(&diagnostics) => {
            let errors = diagnostics.split("\n\n").filter(|block| !block.starts_with("warning"));
            let errors = first_lines(&errors.collect::<Vec<_>>().join("\n\n"));
            Err(CompileError::Diagnostics(errors).into())
        }
        _ => {
            Err(anyhow!("the compiler broke down ({status})\n{}", first_lines(&diagnostics)).into())
        }
    }
}

/// A full disk or a broken linker also makes `rustc` exit with 1.
fn is_the_sources_fault(diagnostics: &str) -> bool {
    let errors: Vec<&str> = diagnostics.lines().filter(|line| line.starts_with("error")).collect();
    let has =
        |words: &[&str]| errors.iter().any(|line| words.iter().any(|word| line.contains(word)));
    let symbols =
        ["undefined", "Undefined", "unresolved external", "duplicate symbol", "relocation"];
    if has(&["error: linking with"]) {
        return symbols.iter().any(|word| diagnostics.contains(word));
    }
    let machine = [
        "error: linker `",
        "No space left",
        "quota exceeded",
        "error: failed to write",
        "error: could not write",
        "couldn't create a temp",
    ];
    !errors.is_empty() && !has(&machine)
}
