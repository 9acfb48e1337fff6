//! Finds `rustc`, and tells one compiler from another without starting it on every run.

use std::env;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use xxhash_rust::xxh3::xxh3_64;

use crate::files::{self, Existing, cannot};
use crate::text::shown;
use crate::workspace::Workspace;

pub struct Compiler {
    pub path: PathBuf,
    /// Changes whenever the compiler does.
    pub identity: String,
}

impl Compiler {
    /// The compiler that the user chose, or the `rustc` on the `PATH`.
    pub fn find(workspace: &Workspace, chosen: Option<&Path>) -> Result<Self> {
        let path = locate(chosen.unwrap_or(Path::new("rustc")))?;
        let mut compiler = Self { identity: files::stamp(&path), path };
        // `rustc` is mostly a proxy, so ask it for the real one. That takes a tenth as long as a
        // compile, so remember the answer for as long as all that decides it stays the same.
        let choice = format!("{} {}", compiler.identity, toolchain_choice(&workspace.root));
        let memo = workspace.cache_folder().join("compilers");
        let memo = memo.join(format!("{:016x}", xxh3_64(choice.as_bytes())));
        let sysroot = match fs::read_to_string(&memo) {
            Ok(sysroot) if Path::new(&sysroot).is_dir() => sysroot,
            _ => {
                let sysroot = compiler.ask(workspace, "--print=sysroot")?;
                files::write(&memo, sysroot.as_bytes(), Existing::Replace)?;
                sysroot
            }
        };
        compiler.identity += &files::stamp(&executable(Path::new(&sysroot).join("bin/rustc")));
        Ok(compiler)
    }

    /// What the compiler prints for a flag such as `--version`.
    pub fn ask(&self, workspace: &Workspace, flag: &str) -> Result<String> {
        let mut command = Command::new(&self.path);
        let output = command.arg(flag).current_dir(&workspace.root).stdin(Stdio::null()).output();
        let output = output.with_context(cannot("run the compiler", &self.path))?;
        let complaint = String::from_utf8_lossy(&output.stderr);
        let answer = String::from_utf8_lossy(&output.stdout).trim().to_owned();
        ensure!(
            output.status.success() && !answer.is_empty(),
            "{} does not work as rustc: {flag} gave no answer\n{complaint}",
            shown(&self.path)
        );
        Ok(answer)
    }
}

/// An absolute path, since we compile in another folder. Links stay: rustup goes by their name.
fn locate(name: &Path) -> Result<PathBuf> {
    let found = if name.components().count() > 1 {
        Some(executable(name.to_owned())).filter(|path| path.is_file())
    } else {
        let folders = env::var_os("PATH").unwrap_or_default();
        env::split_paths(&folders).map(|dir| executable(dir.join(name))).find(|path| path.is_file())
    };
    Ok(std::path::absolute(found.with_context(cannot("find the compiler", name))?)?)
}

fn executable(path: PathBuf) -> PathBuf {
    if path.is_file() { path } else { path.with_extension(env::consts::EXE_EXTENSION) }
}

/// All that rustup looks at to choose a toolchain.
fn toolchain_choice(root: &Path) -> String {
    let home = env::var_os("RUSTUP_HOME").map(PathBuf::from);
    let home = home.or_else(|| Some(env::home_dir()?.join(".rustup"))).unwrap_or_default();
    let pins = ["rust-toolchain", "rust-toolchain.toml"];
    let pins = root.ancestors().flat_map(|folder| pins.map(|name| folder.join(name)));
    let stamps: String =
        pins.chain([home.join("settings.toml")]).map(|p| files::stamp(&p)).collect();
    format!("{:?} {stamps}", env::var_os("RUSTUP_TOOLCHAIN"))
}
