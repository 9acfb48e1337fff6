//! A temporary workspace, and the real `boj` command run inside it.

// Each test binary uses its own part of this.
#![allow(dead_code, unused_imports)]

mod call;
pub mod problems;
mod shared_builds;
pub mod validators;

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};

pub use call::{Call, Output};

pub const MAIN: &str = "crates/boj-1000/src/main.rs";
pub const BRUTE: &str = "crates/boj-1000/src/bin/1000-brute.rs";
pub const GENERATOR: &str = "crates/boj-1000/src/bin/1000-generate.rs";
pub const BOJ: &str = env!("CARGO_BIN_EXE_boj");
/// The body of a `main` that prints its input.
pub const ECHO: &str = "std::io::copy(&mut std::io::stdin(), &mut std::io::stdout()).unwrap();";

pub struct Workspace {
    pub root: PathBuf,
    /// Holds the workspace, and the `tmp` folder that `boj` is told to use.
    pub outside: tempfile::TempDir,
    /// The Rust sources that were written, unless this workspace shares no builds.
    sources: Option<Mutex<BTreeSet<Vec<u8>>>>,
}

impl Drop for Workspace {
    fn drop(&mut self) {
        let sources = self.sources.take().and_then(|sources| sources.into_inner().ok());
        sources.iter().flatten().for_each(|source| shared_builds::lend(&self.root, source));
    }
}

impl Workspace {
    pub fn new() -> Self {
        let outside = tempfile::tempdir().unwrap();
        let root = outside.path().join("내 문제 풀이");
        fs::create_dir(&root).unwrap();
        fs::create_dir(outside.path().join("tmp")).unwrap();
        let workspace = Self { root, outside, sources: Some(Mutex::default()) };
        workspace.boj("init").exits(0);
        workspace
    }

    /// For a test of the compiler or the cache: every program is really compiled.
    pub fn cold(mut self) -> Self {
        self.sources = None;
        _ = fs::remove_dir_all(self.root.join("target/boj/builds"));
        self
    }

    /// A workspace with problem 1000: these settings, this `main`, and one case, `a`.
    pub fn with(settings: &str, main: &str, input: &str, answer: &str) -> Self {
        let workspace = Self::new();
        workspace.problem(1000, settings, main);
        workspace.case(1000, "a", input, answer);
        workspace
    }

    /// This folder stays, so that test processes and later runs share its cache.
    pub fn lasting(name: &str) -> Self {
        let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
        fs::create_dir_all(&root).unwrap();
        let outside = tempfile::tempdir().unwrap();
        fs::create_dir(outside.path().join("tmp")).unwrap();
        Self { root, outside, sources: None }
    }

    /// A workspace as the first release stored it.
    pub fn release_1() -> Self {
        let workspace = Self::new();
        fs::remove_dir_all(&workspace.root).unwrap();
        for (path, content) in files_under(&repository().join("harness/tests/fixtures/release-1")) {
            workspace.write(path.to_str().unwrap().trim_end_matches(".stored"), content);
        }
        workspace
    }

    pub fn problem(&self, id: u32, settings: &str, main: &str) {
        let package = format!("[package]\nname = \"boj-{id}\"\nedition.workspace = true\n");
        let manifest = format!("{package}\n[package.metadata.boj]\n{settings}\n");
        self.write(&format!("crates/boj-{id}/Cargo.toml"), manifest);
        self.program(id, "main", main);
    }

    /// Writes a program whose `main` has this body, on line 2.
    pub fn program(&self, id: u32, name: &str, main: &str) {
        self.write(&source_path(id, name), format!("fn main() {{\n{main}\n}}\n"));
    }

    /// Writes a generator on the kit, whose `main` has a `choose` and then this body.
    pub fn generator(&self, id: u32, body: &str) {
        self.program(
            id,
            "generate",
            &format!("use boj_kit::*; let mut choose = Choices::new(); {body}"),
        );
    }

    pub fn case(&self, id: u32, name: &str, input: impl AsRef<[u8]>, answer: impl AsRef<[u8]>) {
        self.write(&format!("cases/{id}/{name}.in"), input);
        self.write(&format!("cases/{id}/{name}.out"), answer);
    }

    pub fn write(&self, path: &str, content: impl AsRef<[u8]>) {
        let path = self.root.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, &content).unwrap();
        if let Some(sources) =
            self.sources.as_ref().filter(|_| path.extension() == Some("rs".as_ref()))
        {
            shared_builds::borrow(&self.root, content.as_ref());
            sources.lock().unwrap().insert(content.as_ref().to_vec());
        }
        if memchr::memmem::find(content.as_ref(), b"boj_kit").is_some() {
            self.borrow_kit();
        }
    }

    /// Puts a compiled kit in the cache, which saves each test the seconds that it takes to build.
    fn borrow_kit(&self) {
        static KIT: OnceLock<BTreeMap<PathBuf, Vec<u8>>> = OnceLock::new();
        let build = || {
            let shared = Self::lasting("kit");
            for (path, text) in [
                ("Cargo.toml", "[workspace]"),
                ("crates/boj-1/Cargo.toml", "[package]"),
                ("crates/boj-1/src/bin/1-brute.rs", "use boj_kit as _; fn main() {}"),
            ] {
                let path = shared.root.join(path);
                fs::create_dir_all(path.parent().unwrap()).unwrap();
                let staged = tempfile::NamedTempFile::new_in(&shared.root).unwrap();
                fs::write(&staged, text).unwrap();
                _ = staged.persist(path);
            }
            shared.boj("run 1 --solver brute").exits(0);
            files_under(&shared.root.join("target/boj/kit"))
        };
        let folder = self.root.join("target/boj/kit");
        if !folder.exists() {
            fs::create_dir_all(&folder).unwrap();
            for (name, content) in KIT.get_or_init(build) {
                fs::write(folder.join(name), content).unwrap();
            }
        }
    }

    /// Writes an executable shell script. A shell writes it: a file that we had open could be busy
    /// in another test's fork.
    pub fn script(&self, name: &str, body: &str) {
        let shell = self.command("sh").args(["-c", "cat > \"$0\" && chmod +x \"$0\"", name]);
        shell.stdin(format!("#!/bin/sh\n{body}\n")).exits(0);
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.root.join(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
    }

    pub fn edit(&self, path: &str, from: &str, to: &str) {
        let text = self.read(path);
        assert!(text.contains(from), "{path} lacks {from:?}");
        self.write(path, text.replace(from, to));
    }

    /// Adds a key to the settings of problem 1000.
    pub fn set(&self, key: &str, value: &str) {
        self.edit("crates/boj-1000/Cargo.toml", "boj]", &format!("boj]\n{key} = {value}"));
    }

    pub fn has(&self, path: &str) -> bool {
        self.root.join(path).exists()
    }

    pub fn delete(&self, path: &str) {
        let path = self.root.join(path);
        fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path)).unwrap();
    }

    /// Copies a problem in from this repository.
    pub fn copy_shipped(&self, id: u32) {
        for folder in [format!("crates/boj-{id}"), format!("cases/{id}")] {
            for (path, content) in files_under(&repository().join(&folder)) {
                self.write(&format!("{folder}/{}", path.display()), content);
            }
        }
    }

    /// Every file but the cache.
    pub fn files(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        let mut files = files_under(&self.root);
        files.retain(|path, _| !path.starts_with("target"));
        files
    }

    /// A command in this workspace, free of the settings of whoever runs the tests.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Call {
        let mut command = Command::new(program);
        let temporary = self.outside.path().join("tmp");
        command.current_dir(&self.root).env("PATH", search_path()).env("BOJ_LANG", "en");
        // No test may reach the network.
        command.env("GIT_ALLOW_PROTOCOL", "file");
        command.envs(["TMPDIR", "TMP", "TEMP"].map(|name| (name, &temporary)));
        let names = "CI CARGO_MANIFEST_DIR CARGO_TARGET_DIR BOJ_RECIPE CXX CC RUST_BACKTRACE \
            BOJ_RUSTC BOJ_TESTCASE_AC BOJ_NO_BACKGROUND INSTA_UPDATE INSTA_FORCE_PASS \
            NO_COLOR CLICOLOR_FORCE DISPLAY WAYLAND_DISPLAY WSL_DISTRO_NAME WSL_INTEROP TMUX";
        for name in names.split_whitespace() {
            command.env_remove(name);
        }
        Call::new(command)
    }

    /// `boj` with the words of this line as its arguments.
    pub fn boj(&self, line: &str) -> Call {
        // These write a template that uses the kit.
        if line.contains("--checker") || line.contains("--interactor") {
            self.borrow_kit();
        }
        self.command(BOJ).words(line)
    }

    pub fn just(&self, line: &str) -> Call {
        self.command("just").words(line)
    }

    /// Asserts that no temporary file is left.
    pub fn assert_tidy(&self) {
        for folder in [self.outside.path().join("tmp"), self.root.join("target/boj/tmp")] {
            let left: Vec<_> = fs::read_dir(folder).unwrap().collect();
            assert!(left.is_empty(), "{left:?}");
        }
    }
}

/// Waits for something that must happen. The deadline only keeps a failure from hanging.
#[track_caller]
pub fn eventually(happened: impl Fn() -> bool) {
    let start = Instant::now();
    while !happened() {
        assert!(start.elapsed() < Duration::from_secs(120), "it never happened");
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// Our `PATH`, after the folders of `boj` and of the real `rustc`. rustup's stand-in for
/// `rustc` takes longer to start than many tests take in all.
fn search_path() -> OsString {
    let programs = [BOJ].into_iter().chain(cfg!(unix).then_some(env!("CARGO")));
    let mut folders = Vec::from_iter(programs.map(|path| Path::new(path).parent().unwrap().into()));
    folders.extend(std::env::split_paths(&std::env::var_os("PATH").unwrap()));
    std::env::join_paths::<_, PathBuf>(folders).unwrap()
}

pub fn source_path(id: u32, name: &str) -> String {
    match name {
        "main" => format!("crates/boj-{id}/src/main.rs"),
        _ => format!("crates/boj-{id}/src/bin/{id}-{name}.rs"),
    }
}

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

pub fn files_under(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = walkdir::WalkDir::new(folder).into_iter().map(|entry| entry.unwrap().into_path());
    let read =
        |path: PathBuf| (path.strip_prefix(folder).unwrap().into(), fs::read(&path).unwrap());
    paths.filter(|path| path.is_file()).map(read).collect()
}

/// Sends a signal, and says whether the process exists.
#[cfg(unix)]
#[allow(unsafe_code)]
pub fn send(pid: i32, signal: i32) -> bool {
    // SAFETY: `kill` takes no pointers.
    unsafe { libc::kill(pid, signal) == 0 }
}

/// Rust code that waits for ever. It holds a port while it lives, and writes the address in this file.
pub fn heartbeat(path: &Path) -> String {
    let staged = path.with_extension("part");
    format!(
        "let port = std::net::TcpListener::bind(\"127.0.0.1:0\").unwrap();
        std::fs::write({staged:?}, port.local_addr().unwrap().to_string()).unwrap();
        std::fs::rename({staged:?}, {path:?}).unwrap();
        for _ in port.incoming() {{}}"
    )
}

/// Whether the [`heartbeat`] has died. The system answers for a process that is only starved.
pub fn has_stopped(path: &Path) -> bool {
    std::net::TcpStream::connect(fs::read_to_string(path).unwrap()).is_err()
}
