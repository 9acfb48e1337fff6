//! Finds `rustc`, and tells one compiler from another without starting it on every run.

use std::env;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use xxhash_rust::xxh3::xxh3_64;

use crate::util::files::{self, Existing, cannot};
use crate::util::text::display_path;
use crate::workspace::Workspace;

pub struct Compiler {
    pub path: PathBuf,
    /// Changes whenever the compiler does.
    pub identity: String,
    /// What `rustc -vV` prints.
    details: String,
}

impl Compiler {
    /// The compiler that the user chose, or the `rustc` on the `PATH`.
    pub fn find(workspace: &Workspace, chosen: Option<&Path>) -> Result<Self> {
        let name = chosen.unwrap_or(Path::new("rustc"));
        let path = locate(name).with_context(cannot("find the compiler", name))?;
        let ask = |flag: &str| ask(workspace, &path, flag);
        let real = |sysroot: &str| executable(Path::new(sysroot).join("bin").join("rustc"));
        // Asking takes a tenth as long as a compile. So remember the answers for as long as all
        // that decides them stays the same.
        let choice = format!("{} {}", files::stamp(&path), toolchain_choice(&workspace.root));
        let memo = workspace.cache_folder().join("compilers");
        let memo = memo.join(format!("{:016x}", xxh3_64(choice.as_bytes())));
        let stored = fs::read_to_string(&memo).unwrap_or_default();
        let (sysroot, details) = match stored.split('\0').collect::<Vec<_>>()[..] {
            [sysroot, stamp, details] if stamp == files::stamp(&real(sysroot)) => {
                // We cannot know what decides the choice of any other version manager.
                let is_known = is_rustup(&path) || is_same_file(&path, &real(sysroot));
                (sysroot.to_owned(), if is_known { details.to_owned() } else { ask("-vV")? })
            }
            _ => {
                let (sysroot, details) = (ask("--print=sysroot")?, ask("-vV")?);
                let answers = format!("{sysroot}\0{}\0{details}", files::stamp(&real(&sysroot)));
                // Windows refuses this while another `boj` reads the file. That only costs time.
                _ = files::write(&memo, answers.as_bytes(), Existing::Replace);
                (sysroot, details)
            }
        };
        let identity =
            [files::stamp(&path), files::stamp(&real(&sysroot)), details.clone()].concat();
        Ok(Self { path, identity, details })
    }

    /// `rustc 1.73.0 (cc66ad468 2023-10-03)`.
    pub fn version(&self) -> &str {
        self.details.lines().next().unwrap_or_default()
    }

    /// On Windows the linker fixes the size of the main thread's stack, at 1 MB unless it is told.
    pub fn stack_flag(&self, bytes: u64) -> Option<String> {
        let option = if self.details.contains("windows-msvc") { "/STACK:" } else { "-Wl,--stack," };
        cfg!(windows).then(|| format!("-Clink-arg={option}{}", bytes.min(2047 << 20)))
    }
}

/// What the compiler prints for a flag.
fn ask(workspace: &Workspace, compiler: &Path, flag: &str) -> Result<String> {
    let mut command = Command::new(compiler);
    let output = command.arg(flag).current_dir(&workspace.root).stdin(Stdio::null()).output();
    let output = output.with_context(cannot("run the compiler", compiler))?;
    let stderr = String::from_utf8_lossy(&output.stderr);
    let answer = String::from_utf8_lossy(&output.stdout).trim().to_owned();
    ensure!(
        output.status.success() && !answer.is_empty(),
        "{} does not work as rustc: {flag} gave no answer\n{stderr}",
        display_path(compiler)
    );
    Ok(answer)
}

/// rustup's proxies are links to it, or copies of it.
fn is_rustup(path: &Path) -> bool {
    let rustup = files::size(&executable(path.with_file_name("rustup")));
    rustup.is_ok_and(|size| files::size(path).is_ok_and(|own| own == size))
}

fn is_same_file(one: &Path, other: &Path) -> bool {
    one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}

/// The absolute path of a program. Links stay as they are: rustup goes by their name.
pub fn locate(name: &Path) -> Option<PathBuf> {
    let found = if name.components().count() > 1 {
        Some(executable(name.to_owned())).filter(|path| path.is_file())
    } else {
        let folders = env::var_os("PATH").unwrap_or_default();
        env::split_paths(&folders).map(|dir| executable(dir.join(name))).find(|path| path.is_file())
    };
    std::path::absolute(found?).ok()
}

fn executable(path: PathBuf) -> PathBuf {
    if path.is_file() { path } else { path.with_extension(env::consts::EXE_EXTENSION) }
}

/// All that rustup looks at to choose a toolchain.
pub fn toolchain_choice(root: &Path) -> String {
    let home = env::var_os("RUSTUP_HOME").map(PathBuf::from);
    let home = home.or_else(|| Some(env::home_dir()?.join(".rustup"))).unwrap_or_default();
    let pins = ["rust-toolchain", "rust-toolchain.toml"];
    let pins = root.ancestors().flat_map(|folder| pins.map(|name| folder.join(name)));
    let stamps: String =
        pins.chain([home.join("settings.toml")]).map(|p| files::stamp(&p)).collect();
    format!("{:?} {stamps}", env::var_os("RUSTUP_TOOLCHAIN"))
}
