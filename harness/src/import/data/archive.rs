//! Lists and reads the files of a folder or a zip alike, within stated limits.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use flate2::read::DeflateDecoder;
use rawzip::{CompressionMethod, FileReader, ZipArchive, ZipArchiveEntryWayfinder};

use super::layout::is_in_tests;
use crate::util::files;
use crate::util::language::tr;
use crate::util::text::{self, escape};
use crate::workspace::case_names::strip_ending;
use crate::workspace::cases;

pub const MAX_ENTRIES: usize = 100_000;
/// The errors of a damaged entry. No write gives these.
const DAMAGE: [ErrorKind; 3] =
    [ErrorKind::InvalidData, ErrorKind::InvalidInput, ErrorKind::UnexpectedEof];

pub struct Entry {
    /// With `/` between its parts.
    pub name: String,
    pub size: u64,
    /// False for a link in a zip, and for a name that leads out of its folder or hides text.
    pub is_safe: bool,
    place: Storage,
}

enum Storage {
    File(PathBuf),
    /// A link or a folder that cannot be read, and why.
    Broken(String),
    /// The method is `None` for an entry that is encrypted.
    InZip(ZipArchiveEntryWayfinder, Option<CompressionMethod>),
}

pub struct Archive {
    pub entries: Vec<Entry>,
    zip: Option<ZipArchive<FileReader>>,
}

/// Whether the file begins as a zip does, or is named as one.
pub fn is_zip(path: &Path) -> bool {
    let mut start = [0; 4];
    let mut begins_as_zip = || {
        File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
            && matches!(&start, b"PK\x03\x04" | b"PK\x05\x06")
    };
    path.is_file() && (strip_ending(&files::name(path), ".zip").is_some() || begins_as_zip())
}

fn damaged() -> String {
    tr!("the zip is damaged or cut short", "zip 파일이 손상되었거나 잘렸습니다")
}

fn too_many() -> String {
    format!("it has more than {MAX_ENTRIES} files, which is the limit")
}

impl Archive {
    pub fn open(path: &Path) -> Result<Self> {
        if path.is_dir() { Self::of_folder(path) } else { Self::of_zip(path) }
    }

    fn of_folder(folder: &Path) -> Result<Self> {
        let mut entries = Vec::new();
        for (path, flaw) in
            cases::entries(folder, &|name| !files::is_clutter(name) && name != "target")
        {
            ensure!(entries.len() < MAX_ENTRIES, too_many());
            let name = cases::relative_name(folder, &path);
            let is_safe = is_safe_name(&name) && (flaw.is_some() || path.is_file());
            let size = files::size(&path).unwrap_or(0);
            let place = flaw.map_or(Storage::File(path), Storage::Broken);
            entries.push(Entry { name, size, is_safe, place });
        }
        Ok(Self { entries, zip: None })
    }

    fn of_zip(path: &Path) -> Result<Self> {
        let file = files::stream(path)?.into_inner();
        let mut buffer = vec![0; rawzip::RECOMMENDED_BUFFER_SIZE];
        let zip = ZipArchive::from_file(file, &mut buffer).with_context(damaged)?;
        let mut listing = zip.entries(&mut buffer);
        let mut entries = Vec::new();
        let mut seen = 0;
        while let Some(entry) = listing.next_entry().with_context(damaged)? {
            seen += 1;
            ensure!(seen <= MAX_ENTRIES, too_many());
            // In CP949, no second byte is a slash or a backslash.
            let name = text::decode_name(entry.file_path().as_ref()).replace('\\', "/");
            let name = name.trim_start_matches("./").to_owned();
            let is_clutter = name
                .split('/')
                .any(|part| part == "__MACOSX" || part != ".." && files::is_clutter(part));
            if !name.ends_with('/') && !name.is_empty() && !is_clutter {
                let method = if entry.flags().is_encrypted() {
                    None
                } else {
                    Some(entry.compression_method())
                };
                let place = Storage::InZip(entry.wayfinder(), method);
                let is_safe = is_safe_name(&name) && !entry.mode().is_symlink();
                entries.push(Entry { name, size: entry.uncompressed_size_hint(), is_safe, place });
            }
        }
        Ok(Self { entries, zip: Some(zip) })
    }

    /// Fails if something in this folder cannot be read, and may be a folder of tests.
    pub fn check_folder(&self, folder: &str) -> Result<()> {
        for Entry { name, place, .. } in &self.entries {
            let path = Path::new(name);
            let may_hold_tests =
                path.starts_with(folder) && path.extension().is_none() && is_in_tests(name);
            if let Storage::Broken(flaw) = place
                && may_hold_tests
            {
                bail!("{flaw}");
            }
        }
        Ok(())
    }

    /// Gives the content of an entry to `take`. An entry that is larger than it claims is an error.
    pub fn read<T>(
        &self,
        index: usize,
        take: impl FnOnce(&mut dyn Read) -> Result<T>,
    ) -> Result<T> {
        let Entry { name, size, place, .. } = &self.entries[index];
        let unreadable = || match self.zip {
            Some(_) => tr!(
                "the zip is damaged at {name}",
                "zip 파일의 {name} 부분이 손상되었습니다",
                name = escape(name)
            ),
            None => format!("cannot read {}", escape(name)),
        };
        let content: Box<dyn Read> = match (place, &self.zip) {
            (Storage::Broken(flaw), _) => bail!("{flaw}"),
            (Storage::File(path), _) => Box::new(files::stream(path)?),
            (Storage::InZip(at, Some(CompressionMethod::STORE)), Some(zip)) => {
                let entry = zip.get_entry(*at).with_context(unreadable)?;
                Box::new(entry.verifying_reader(entry.reader()))
            }
            (Storage::InZip(at, Some(CompressionMethod::DEFLATE)), Some(zip)) => {
                let entry = zip.get_entry(*at).with_context(unreadable)?;
                Box::new(entry.verifying_reader(DeflateDecoder::new(entry.reader())))
            }
            _ => bail!(
                "{} has a password or an unusual compression; unpack the zip yourself, and import the folder",
                escape(name)
            ),
        };
        let mut content = content.take(size + 1);
        let taken =
            take(&mut content).map_err(|error| match error.downcast_ref::<io::Error>() {
                Some(cause) if DAMAGE.contains(&cause.kind()) => {
                    anyhow!("{}: {cause}", unreadable())
                }
                _ => error,
            })?;
        ensure!(
            content.limit() == 1,
            "{}: it does not have the size that was stated for it",
            unreadable()
        );
        Ok(taken)
    }
}

fn is_safe_name(name: &str) -> bool {
    let is_odd = |part: &str| {
        matches!(part, "" | "." | "..")
            || part.contains(|c| matches!(c, ':' | '\\') || text::is_invisible(c))
    };
    !name.split('/').any(is_odd)
}
