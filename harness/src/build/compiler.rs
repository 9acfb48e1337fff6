//! Finds `rustc`, and tells one compiler from another.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

use crate::util::files::{self, cannot};
use crate::util::text::display_path;
use crate::workspace::Workspace;

pub struct Compiler {
    pub path: PathBuf,
    /// Where it runs: rustup and other version managers choose the compiler by the current folder.
    pub current_folder: PathBuf,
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
        let details = ask_version(workspace, &path)?;
        let identity = files::stamp(&path) + &details;
        Ok(Self { path, current_folder: workspace.root.clone(), identity, details })
    }

    /// `rustc 1.73.0 (cc66ad468 2023-10-03)`.
    pub fn version(&self) -> &str {
        self.details.lines().next().unwrap_or_default()
    }

    /// The linker sets the size of the main thread's stack on Windows. On macOS it allows 512 MB,
    /// where `setrlimit` allows about 64 MB. There the size must be a whole number of pages.
    pub fn stack_flag(&self, bytes: u64) -> Option<String> {
        if self.details.contains("apple-darwin") {
            return Some(format!(
                "-Clink-arg=-Wl,-stack_size,{:#x}",
                bytes.min(512 << 20) & !0xffff
            ));
        }
        let option = if self.details.contains("windows-msvc") { "/STACK:" } else { "-Wl,--stack," };
        cfg!(windows).then(|| format!("-Clink-arg={option}{}", bytes.min(2047 << 20)))
    }
}

fn ask_version(workspace: &Workspace, compiler: &Path) -> Result<String> {
    let mut command = Command::new(compiler);
    let output = command.arg("-vV").current_dir(&workspace.root).stdin(Stdio::null()).output();
    let output = output.with_context(cannot("run the compiler", compiler))?;
    let stderr = String::from_utf8_lossy(&output.stderr);
    let answer = String::from_utf8_lossy(&output.stdout).trim().to_owned();
    ensure!(
        output.status.success() && !answer.is_empty(),
        "{} does not work as rustc: -vV gave no answer\n{stderr}",
        display_path(compiler)
    );
    Ok(answer)
}

/// The absolute path of a program. Links stay as they are: rustup goes by their name.
pub fn locate(name: &Path) -> Option<PathBuf> {
    std::path::absolute(which::which(name).ok()?).ok()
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
