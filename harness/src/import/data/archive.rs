//! Lists and reads the files of a folder or a zip alike, within stated limits.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use flate2::read::DeflateDecoder;
use rawzip::{CompressionMethod, FileReader, ZipArchive, ZipArchiveEntryWayfinder};

use crate::util::files;
use crate::util::text::{self, escape};
use crate::workspace::cases;

pub const MAX_ENTRIES: usize = 100_000;

pub struct Entry {
    /// With `/` between its parts.
    pub name: String,
    pub size: u64,
    /// False for a link in a zip, and for a name that leads out of its folder or hides text.
    pub is_safe: bool,
    place: Place,
}

enum Place {
    File(PathBuf),
    /// The method is `None` for an entry that is encrypted.
    InZip(ZipArchiveEntryWayfinder, Option<CompressionMethod>),
}

pub struct Archive {
    pub entries: Vec<Entry>,
    zip: Option<ZipArchive<FileReader>>,
}

/// Whether the file begins as a zip does.
pub fn is_zip(path: &Path) -> bool {
    let mut start = [0; 4];
    path.is_file()
        && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && matches!(&start, b"PK\x03\x04" | b"PK\x05\x06")
}

impl Archive {
    pub fn open(path: &Path) -> Result<Self> {
        let too_many = || format!("it has more than {MAX_ENTRIES} files, which is the limit");
        let mut entries = Vec::new();
        if path.is_dir() {
            let mut flaws = Vec::new();
            let paths = cases::walk_some(
                path,
                MAX_ENTRIES + 1,
                &|name| !files::is_clutter(name) && name != "target",
                &mut flaws,
            );
            ensure!(paths.len() <= MAX_ENTRIES, too_many());
            if let Some(flaw) = flaws.pop() {
                bail!(flaw);
            }
            for file in paths {
                entries.push(Entry::new(
                    cases::relative_name(path, &file),
                    files::size(&file)?,
                    file.is_file(),
                    Place::File(file),
                ));
            }
            return Ok(Self { entries, zip: None });
        }
        let file = files::stream(path)?.into_inner();
        let mut buffer = vec![0; rawzip::RECOMMENDED_BUFFER_SIZE];
        let zip =
            ZipArchive::from_file(file, &mut buffer).context("the zip is damaged or cut short")?;
        let mut listing = zip.entries(&mut buffer);
        let mut seen = 0;
        while let Some(entry) = listing.next_entry().context("the zip is damaged")? {
            seen += 1;
            ensure!(seen <= MAX_ENTRIES, too_many());
            // In CP949, no second byte is a slash or a backslash.
            let name = text::decode_name(entry.file_path().as_ref()).replace('\\', "/");
            let name = name.trim_start_matches("./").to_owned();
            let is_clutter = name
                .split('/')
                .any(|part| part == "__MACOSX" || part != ".." && files::is_clutter(part));
            if !name.ends_with('/') && !name.is_empty() && !is_clutter {
                let method =
                    Some(entry.compression_method()).filter(|_| !entry.flags().is_encrypted());
                let place = Place::InZip(entry.wayfinder(), method);
                entries.push(Entry::new(
                    name,
                    entry.uncompressed_size_hint(),
                    !entry.mode().is_symlink(),
                    place,
                ));
            }
        }
        Ok(Self { entries, zip: Some(zip) })
    }

    /// Gives the content of an entry to `take`. An entry that is larger than it claims is an error.
    pub fn read<T>(
        &self,
        index: usize,
        take: impl FnOnce(&mut dyn Read) -> Result<T>,
    ) -> Result<T> {
        let Entry { name, size, place, .. } = &self.entries[index];
        let content: Box<dyn Read> = match (place, &self.zip) {
            (Place::File(path), _) => Box::new(files::stream(path)?),
            (
                Place::InZip(
                    at,
                    Some(method @ (CompressionMethod::STORE | CompressionMethod::DEFLATE)),
                ),
                Some(zip),
            ) => {
                let entry = zip
                    .get_entry(*at)
                    .with_context(|| format!("the zip is damaged at {}", escape(name)))?;
                match *method {
                    CompressionMethod::STORE => Box::new(entry.verifying_reader(entry.reader())),
                    _ => Box::new(entry.verifying_reader(DeflateDecoder::new(entry.reader()))),
                }
            }
            _ => bail!(
                "{} has a password or an unusual compression; unpack the zip yourself, and import the folder",
                escape(name)
            ),
        };
        let mut limited = content.take(size + 1);
        let taken =
            take(&mut limited).with_context(|| format!("cannot unpack {}", escape(name)))?;
        ensure!(
            limited.limit() == 1,
            "{} does not have the size that was stated for it",
            escape(name)
        );
        Ok(taken)
    }
}

impl Entry {
    fn new(name: String, size: u64, is_regular: bool, place: Place) -> Self {
        let is_odd = |part: &str| {
            matches!(part, "" | "." | "..")
                || part.contains(|c| matches!(c, ':' | '\\') || text::is_invisible(c))
        };
        Self { is_safe: is_regular && !name.split('/').any(is_odd), name, size, place }
    }
}
