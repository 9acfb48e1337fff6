//! Made-up validators, on a made-up `testlib.h`. They need a C++ compiler.

use super::Workspace;
use super::problems::{theirs, with_clone};

const TESTLIB: &str = include_str!("../fixtures/testlib.h");

fn source(body: &str) -> String {
    let start = "#include \"testlib.h\"\n#include <algorithm>\n#include <set>\n\
                 int main(int argc, char** argv) { registerValidation(argc, argv);";
    format!("{start}\n{body}\ninf.readEof(); }}")
}

pub fn validator(workspace: &Workspace, body: &str) {
    workspace.write("../clone/third_party/testlib/testlib.h", TESTLIB);
    theirs(workspace, "validator.cpp", &source(body));
    #[cfg(unix)]
    borrow_headers(workspace);
}

/// A clone with this validator and a right reference, but no generator.
pub fn with_validator(solver: &str, body: &str) -> Workspace {
    let workspace = with_clone(solver);
    workspace.delete("../clone/testcase/boj/1000/generator_1.rs");
    validator(&workspace, body);
    workspace
}

/// Links to precompiled headers that all tests share, which saves each of them some seconds.
#[cfg(unix)]
fn borrow_headers(workspace: &Workspace) {
    let shared = Workspace::lasting("headers");
    let lock = std::fs::File::create(shared.root.join("lock")).unwrap();
    fs4::FileExt::lock(&lock).unwrap();
    for (path, text) in [
        ("Cargo.toml", "[workspace.metadata.boj]\ntestcase-ac = 'clone'"),
        ("crates/boj-1/Cargo.toml", "[package]"),
        ("crates/boj-1/src/main.rs", ""),
        ("clone/third_party/testlib/testlib.h", TESTLIB),
        ("clone/testcase/boj/1/validator.cpp", &source("inf.readInt(1, 1); inf.readEoln();")),
    ] {
        if !shared.has(path) || shared.read(path) != text {
            shared.write(path, text);
        }
    }
    shared.boj("prepare 1").exits(0);

    for kind in ["target/boj/headers/testlib", "target/boj/headers/stand-in"] {
        std::fs::create_dir_all(workspace.root.join(kind)).unwrap();
        for folder in std::fs::read_dir(shared.root.join(kind)).unwrap().flatten() {
            let link = workspace.root.join(kind).join(folder.file_name());
            _ = std::os::unix::fs::symlink(folder.path(), link);
        }
    }
}
