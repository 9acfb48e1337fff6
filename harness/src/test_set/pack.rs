//! A pack is one file that holds a line of JSON, and then the bytes of some files.
//!
//! It is renamed into place when it is complete, and reading checks every byte. So a kill, a full
//! disk or a power cut can lose a pack, but cannot leave a wrong one.

use std::io::{self, BufRead, BufWriter, ErrorKind, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;

use crate::util::decode::NormalizedFile;
use crate::util::files::{self, cannot};
use crate::util::temporary;

#[derive(Serialize, Deserialize)]
struct FirstLine<H> {
    header: H,
    files: Vec<Packed>,
}

#[derive(Serialize, Deserialize)]
struct Packed {
    bytes: u64,
    digest: u64,
}

/// Gives false, and changes nothing, if there is a pack at `path` already.
/// `staging` is a private folder on the same disk.
pub fn write(
    path: &Path,
    staging: &Path,
    header: impl Serialize,
    contents: &[&Path],
) -> Result<bool> {
    let describe =
        |file: &&Path| Ok(Packed { bytes: files::size(file)?, digest: files::digest(file)? });
    let first_line =
        FirstLine { header, files: contents.iter().map(describe).collect::<Result<_>>()? };
    let staged = NamedTempFile::new_in(staging).with_context(cannot("write in", staging))?;
    let fill = || -> Result<()> {
        let mut writer = BufWriter::new(staged.as_file());
        serde_json::to_writer(&mut writer, &first_line)?;
        writer.write_all(b"\n")?;
        for file in contents {
            io::copy(&mut files::stream(file)?, &mut writer)?;
        }
        Ok(writer.flush()?)
    };
    fill().with_context(cannot("write", path))?;
    files::create_folder(path.parent().unwrap_or(path))?;
    match staged.persist_noclobber(path) {
        Ok(_) => Ok(true),
        Err(failure) if failure.error.kind() == ErrorKind::AlreadyExists => Ok(false),
        Err(failure) => Err(failure.error).with_context(cannot("write", path)),
    }
}

/// The header, and a temporary copy of each file. It is an error if the pack is missing or damaged.
pub fn read<H: DeserializeOwned>(path: &Path) -> Result<(H, Vec<NormalizedFile>)> {
    let mut reader = files::stream(path)?;
    let mut line = String::new();
    reader.read_line(&mut line)?;
    let first_line: FirstLine<H> = serde_json::from_str(&line)?;
    let mut copies = Vec::new();
    for Packed { bytes, digest } in first_line.files {
        let mut copy = temporary::file()?;
        io::copy(&mut reader.by_ref().take(bytes), copy.as_file_mut())?;
        ensure!(files::digest(copy.path())? == digest, "a file in the pack has changed");
        copies.push(NormalizedFile::of_decoded(copy.into_temp_path()));
    }
    Ok((first_line.header, copies))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pack_gives_back_its_files_or_else_an_error() {
        let mut rng = fastrand::Rng::with_seed(1);
        let folder = tempfile::tempdir().unwrap();
        for number in 0..100 {
            let texts = [0; 3].map(|_| Vec::from_iter((0..rng.usize(1..40)).map(|_| rng.u8(..))));
            let originals = texts.each_ref().map(|text| temporary::file_with(text).unwrap());
            let contents = originals.each_ref().map(|path| &**path);
            let path = folder.path().join(number.to_string());
            assert!(write(&path, folder.path(), "first\nline", &contents).unwrap());
            assert!(!write(&path, folder.path(), "second", &[]).unwrap());
            let (header, copies) = read::<String>(&path).unwrap();
            assert_eq!(header, "first\nline");
            assert_eq!(
                Vec::from_iter(copies.iter().map(|it| files::read(&it.path).unwrap())),
                texts
            );

            let mut bytes = files::read(&path).unwrap();
            let end = bytes.len();
            if rng.bool() {
                bytes.truncate(rng.usize(..end));
            } else {
                bytes[end - 1 - rng.usize(..3)] ^= 1;
            }
            std::fs::write(&path, bytes).unwrap();
            assert!(read::<String>(&path).is_err());
        }
    }
}
