//! Compiles `testlib.h` once for the whole workspace, which halves the time of each of its programs.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Context, Result};
use xxhash_rust::xxh3::xxh3_128;

use super::compiler::CCompiler;
use crate::build::BuildError;
use crate::build::Builder;
use crate::build::cache::{Product, are_unchanged, note_headers};
use crate::toolchains::languages::Testlib;
use crate::util::files::{self, Existing, cannot};
use crate::util::pool::lock;

/// These make other programs wait for a header, instead of compiling it too.
static REAL_HEADER: Mutex<()> = Mutex::new(());
static STAND_IN_HEADER: Mutex<()> = Mutex::new(());

/// Gives the arguments that a program's command needs.
///
/// GCC and Clang both take `NAME.gch` in place of a header `NAME` that is given with `-include`.
/// Clang wants the header to stay where it was, so this does not go through a slot of the cache.
pub fn testlib(
    builder: &Builder,
    compiler: &CCompiler,
    testlib: &Testlib,
) -> Result<Vec<OsString>, BuildError> {
    let mut args = Vec::from_iter(level(compiler, testlib).iter().map(OsString::from));
    let settings = format!("{}{args:?}", compiler.identity());
    let (kind, only_one, sources) = match testlib {
        Testlib::Real(folder) => {
            args.extend(["-idirafter".into(), folder.into()]);
            let text = files::read(&folder.join("testlib.h"))?;
            let guarded = [b"#ifndef BOJ_TESTLIB\n#define BOJ_TESTLIB\n", &*text, b"\n#endif\n"];
            ("testlib", &REAL_HEADER, vec![("testlib.h", guarded.concat())])
        }
        Testlib::StandIn(sources) => {
            let sources = sources.iter().map(|(name, text)| (*name, text.as_bytes().to_vec()));
            ("stand-in", &STAND_IN_HEADER, sources.collect())
        }
    };
    let _only_one = lock(only_one);
    let folder = folder_with(builder, kind, settings, &sources)?;
    let [header, compiled, object, note] =
        ["testlib.h", "testlib.h.gch", "testlib.o", "headers"].map(|name| folder.join(name));
    let is_stand_in = matches!(testlib, Testlib::StandIn(_));
    if !compiled.exists() || !are_unchanged(&note) {
        let compile = |args: &[OsString], target: &Path| -> Result<Product, BuildError> {
            let build_folder = builder.cache.build_folder()?;
            let product = compiler.run(build_folder.path(), args)?;
            fs::rename(&product.path, target).with_context(cannot("write", target))?;
            Ok(product)
        };
        if is_stand_in {
            compile(&["-O1".into(), "-c".into(), folder.join("testlib.cpp").into()], &object)?;
        }
        let as_header = ["-c".into(), "-x".into(), "c++-header".into(), header.clone().into()];
        note_headers(&note, &compile(&[&args[..], &as_header].concat(), &compiled)?.headers)?;
    }
    args.extend(["-I".into(), folder.into(), "-include".into(), header.into()]);
    if is_stand_in {
        args.push(object.into());
    }
    Ok(args)
}

/// testlib's programs take twice as long to compile at -O2. Below -O1, a validator takes many seconds on a large input.
fn level(compiler: &CCompiler, testlib: &Testlib) -> &'static [&'static str] {
    match testlib {
        // With these, GCC leaves out the many functions that the program does not call.
        Testlib::Real(_) if !compiler.is_clang => {
            &["-O1", "-fno-inline-functions-called-once", "-fwhole-program"]
        }
        Testlib::Real(_) => &["-O1"],
        // The stand-in knows a read by its place in the program, which an optimiser may copy.
        Testlib::StandIn(_) => &["-O0"],
    }
}

/// The folder that holds these sources for this compiler and its flags. Older ones of its kind are deleted.
fn folder_with(
    builder: &Builder,
    kind: &str,
    settings: String,
    sources: &[(&str, Vec<u8>)],
) -> Result<PathBuf> {
    let mut key = settings.into_bytes();
    sources.iter().for_each(|(_, text)| key.extend(text));
    let parent = builder.workspace.cache_folder().join("headers").join(kind);
    let folder = parent.join(format!("{:032x}", xxh3_128(&key)));
    for old in files::list(&parent)?.iter().filter(|old| **old != folder) {
        _ = files::remove(old);
    }
    for (name, text) in sources {
        let path = folder.join(name);
        // Another process may write the same file at the same time.
        if !path.exists()
            && let Err(error) = files::write(&path, &**text, Existing::Refuse)
            && !path.exists()
        {
            return Err(error);
        }
    }
    Ok(folder)
}
