//! Turns text as people save it into text as the judge has it: UTF-8, every line ending in LF.

use std::io::{self, BufRead, BufReader, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use encoding_rs_io::DecodeReaderBytesBuilder;
use tempfile::TempPath;

use super::text::{display_path, trim_line_ends};
use super::{files, temporary};
use crate::util::language::tr;

/// What decoding cannot repair without guessing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Flaw {
    NotUtf8,
    Nul,
    /// It may part two numbers, or only the digits of one.
    FalseSpace(char),
}

/// A file in the judge's form: the user's own if it already is, or else a temporary copy.
pub struct NormalizedFile {
    pub path: PathBuf,
    /// The first flaw, and a message that names the user's file and the line.
    pub flaw: Option<(Flaw, String)>,
    _copy: Option<TempPath>,
}

impl NormalizedFile {
    /// Fails on any flaw.
    pub fn strict(path: &Path) -> Result<Self> {
        Self::lenient(path)?.without_flaw()
    }

    pub fn without_flaw(self) -> Result<Self> {
        match &self.flaw {
            Some((_, message)) => bail!("{message}"),
            None => Ok(self),
        }
    }

    /// A copy with no blank at any line's end. `None` if the file is like that already.
    pub fn tidied(path: &Path) -> Result<Option<Self>> {
        let given = files::read(path)?;
        let tidy = [trim_line_ends(&given), vec![b'\n']].concat();
        (tidy != given).then(|| Self::of_text(&tidy)).transpose()
    }

    /// Puts text that is already decoded in a temporary file.
    pub fn of_text(text: &[u8]) -> Result<Self> {
        Ok(Self::of_decoded(temporary::file_with(text)?))
    }

    /// Takes over a temporary file that is already decoded.
    pub fn of_decoded(file: TempPath) -> Self {
        Self { path: file.to_path_buf(), flaw: None, _copy: Some(file) }
    }

    /// Takes over what a program printed. Passes flawed bytes through.
    pub fn of_output(output: TempPath) -> Result<Self> {
        let file = Self::lenient(&output)?;
        Ok(Self { _copy: file._copy.or(Some(output)), ..file })
    }

    /// Passes flawed bytes through.
    pub fn lenient(path: &Path) -> Result<Self> {
        if is_plain(path)? {
            return Ok(Self { path: path.to_owned(), flaw: None, _copy: None });
        }
        Self::copy_of(files::stream(path)?, &display_path(path))
    }

    /// Always makes a copy. `name` is what messages call the source.
    pub fn copy_of(source: impl BufRead, name: &str) -> Result<Self> {
        let copy = temporary::file()?;
        let flaw = decode(source, BufWriter::new(copy.as_file()));
        let flaw = flaw.with_context(|| format!("cannot decode {name}"))?;
        let flaw = flaw.map(|(flaw, line)| (flaw, flaw.message(name, line)));
        Ok(Self { path: copy.path().to_owned(), flaw, _copy: Some(copy.into_temp_path()) })
    }
}

impl Flaw {
    pub fn message(self, file: &str, line: u64) -> String {
        let cause = match self {
            Self::NotUtf8 => tr!(
                "this is not UTF-8 text; save the file as UTF-8",
                "UTF-8 텍스트가 아닙니다. UTF-8로 저장하세요"
            ),
            Self::Nul => tr!(
                "a NUL byte, as in UTF-16 with no BOM; save the file as UTF-8",
                "BOM 없는 UTF-16처럼 NUL 바이트가 있습니다. UTF-8로 저장하세요"
            ),
            Self::FalseSpace(c) => tr!(
                "a thin or invisible space (U+{code:04X}), as in text pasted from a web page; \
                 delete it, or replace it with a plain space",
                "웹 페이지에서 붙여 넣을 때 생기는 특수 공백(U+{code:04X})이 있습니다. 지우거나 보통 공백으로 바꾸세요",
                code = u32::from(c)
            ),
        };
        tr!("{file}, line {line}: {cause}", "{file} {line}번째 줄: {cause}")
    }
}

/// Whether the file is ASCII with LF line ends. Most are, and this is far faster than decoding.
fn is_plain(path: &Path) -> Result<bool> {
    let mut last = b'\n';
    let plain = files::all_blocks(path, |block| {
        last = block[block.len() - 1];
        block.is_ascii() && memchr::memchr2(b'\r', 0, block).is_none()
    })?;
    Ok(plain && last == b'\n')
}

/// Streams `source` into `sink`, and returns the first flaw with its line. UTF-8 that ends in a
/// whole line is passed on at once, so the source may be a pipe that waits for a reply.
pub fn decode(mut source: impl BufRead, mut sink: impl Write) -> io::Result<Option<(Flaw, u64)>> {
    let first = source.fill_buf()?.first().copied();
    // The decoder waits for three bytes, so only text that may have a BOM goes through it.
    let mut source: Box<dyn BufRead> = match first {
        Some(0xef..) => Box::new(BufReader::new(
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source),
        )),
        _ => Box::new(source),
    };
    let mut pending = Vec::new();
    let mut line = 1;
    let mut flaw = None;
    let mut is_line_open = false;
    loop {
        let block = source.fill_buf()?;
        let length = block.len();
        let held = pending.len();
        // A piece ends neither inside a character nor inside a line end.
        let last = block.iter().rposition(|&byte| byte.is_ascii() && byte != b'\r');
        pending.extend_from_slice(block);
        source.consume(length);
        if length == 0 && (is_line_open || held > 0) {
            pending.push(b'\n');
        }
        let end = if length == 0 { pending.len() } else { last.map_or(0, |last| held + last + 1) };
        let piece = repaired(pending.drain(..end).as_slice());
        if first >= Some(0xfe) && memchr::memmem::find(&piece, "\u{fffd}".as_bytes()).is_some() {
            return Err(io::Error::other("it begins as UTF-16, but is cut short or damaged"));
        }
        let breaks = |text: &[u8]| memchr::memchr_iter(b'\n', text).count() as u64;
        flaw =
            flaw.or_else(|| flaw_in(&piece).map(|(flaw, at)| (flaw, line + breaks(&piece[..at]))));
        line += breaks(&piece);
        is_line_open = piece.last().map_or(is_line_open, |&last| last != b'\n');
        sink.write_all(&piece)?;
        if length == 0 {
            return sink.flush().map(|()| flaw);
        }
    }
}

/// Before an LF, CRs vanish, and elsewhere each ends a line. A web page gives a no-break space for a plain one.
fn repaired(piece: &[u8]) -> Vec<u8> {
    let mut text = Vec::with_capacity(piece.len());
    let mut returns = 0;
    for part in piece.split(|&byte| byte == b'\r') {
        if let Some(&first) = part.first() {
            text.resize(text.len() + if first == b'\n' { 0 } else { returns }, b'\n');
            text.extend_from_slice(part);
            returns = 0;
        }
        returns += 1;
    }
    str::from_utf8(&text).map(|text| text.replace('\u{a0}', " ").into_bytes()).unwrap_or(text)
}

/// The first flaw, and its offset.
fn flaw_in(piece: &[u8]) -> Option<(Flaw, usize)> {
    if piece.is_ascii() && memchr::memchr(0, piece).is_none() {
        return None;
    }
    let start = piece.utf8_chunks().next()?;
    let odd_character = start.valid().char_indices().find_map(|(at, c)| match c {
        '\0' => Some((Flaw::Nul, at)),
        '\u{2007}' | '\u{200b}' | '\u{202f}' | '\u{feff}' => Some((Flaw::FalseSpace(c), at)),
        _ => None,
    });
    if odd_character.is_none() && !start.invalid().is_empty() {
        return Some((Flaw::NotUtf8, start.valid().len()));
    }
    odd_character
}

#[cfg(test)]
mod tests;
