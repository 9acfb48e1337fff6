//! Turns text as people save it into text as the judge has it: UTF-8, every line ending in LF.

use std::io::{self, BufRead, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use tempfile::TempPath;

use crate::files::{self, cannot};
use crate::text::shown;

/// About how many bytes are decoded at a time.
const PIECE: usize = 4096;

/// What decoding cannot mend without guessing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Flaw {
    NotUtf8,
    Nul,
    FalseSpace(char),
}

/// A file in the judge's form: the user's own if it already is, or else a temporary copy.
pub struct Clean {
    pub path: PathBuf,
    /// The first flaw, and a message that names the user's file and the line.
    pub flaw: Option<(Flaw, String)>,
    _copy: Option<TempPath>,
}

impl Clean {
    /// Fails on any flaw.
    pub fn strict(path: &Path) -> Result<Self> {
        match Self::lenient(path)? {
            Self { flaw: Some((_, message)), .. } => bail!(message),
            clean => Ok(clean),
        }
    }

    /// Puts text that is already decoded in a temporary file.
    pub fn of_text(text: &[u8]) -> Result<Self> {
        let mut copy = files::temporary()?;
        copy.write_all(text).context("cannot write a temporary file")?;
        Ok(Self { path: copy.path().to_owned(), flaw: None, _copy: Some(copy.into_temp_path()) })
    }

    /// Takes over what a program printed, and fails on any flaw.
    pub fn of_output(output: TempPath, program: &Path) -> Result<Self> {
        let clean =
            Self::strict(&output).with_context(|| format!("the output of {}", shown(program)))?;
        Ok(Self { _copy: clean._copy.or(Some(output)), ..clean })
    }

    /// Passes flawed bytes through.
    pub fn lenient(path: &Path) -> Result<Self> {
        if is_plain(path)? {
            return Ok(Self { path: path.to_owned(), flaw: None, _copy: None });
        }
        let copy = files::temporary()?;
        let flaw = decode(files::stream(path)?, BufWriter::new(copy.as_file()));
        let flaw = flaw.with_context(cannot("decode", path))?;
        let flaw = flaw.map(|(flaw, line)| (flaw, flaw.message(&shown(path), line)));
        Ok(Self { path: copy.path().to_owned(), flaw, _copy: Some(copy.into_temp_path()) })
    }
}

impl Flaw {
    pub fn message(self, file: &str, line: u64) -> String {
        let cause = match self {
            Self::NotUtf8 => "this is not UTF-8 text; save the file as UTF-8".to_owned(),
            Self::Nul => "a NUL byte, as in UTF-16 with no BOM; save the file as UTF-8".to_owned(),
            Self::FalseSpace(c) => format!(
                "a no-break space or its like (U+{:04X}), as in text pasted from a web page; \
                 replace it with a plain space",
                u32::from(c)
            ),
        };
        format!("{file}, line {line}: {cause}")
    }
}

/// Whether the file is ASCII with LF line ends. Most are, and this is far faster than decoding.
fn is_plain(path: &Path) -> Result<bool> {
    let mut last = b'\n';
    let plain = files::all_blocks(path, |block| {
        last = block[block.len() - 1];
        block.is_ascii() && !block.contains(&b'\r') && !block.contains(&0)
    })?;
    Ok(plain && last == b'\n')
}

/// Streams `source` into `sink`, and returns the first flaw with its line.
pub fn decode(mut source: impl BufRead, sink: impl Write) -> io::Result<Option<(Flaw, u64)>> {
    let mut start = Vec::new();
    source.by_ref().take(3).read_to_end(&mut start)?;
    let mut text = Text { sink, pending: Vec::new(), returns: 0, line: 1, flaw: None };
    match start[..] {
        [0xef, 0xbb, 0xbf] => text.utf8(source),
        [0xff, 0xfe, ..] => text.utf16(start[2..].chain(source), u16::from_le_bytes),
        [0xfe, 0xff, ..] => text.utf16(start[2..].chain(source), u16::from_be_bytes),
        _ => text.utf8(start.chain(source)),
    }?;
    if text.returns > 0 || text.pending.last().is_some_and(|&last| last != b'\n') {
        text.pending.push(b'\n');
    }
    text.write(text.pending.len())?;
    text.sink.flush()?;
    Ok(text.flaw)
}

/// Mends line ends and looks for flaws, a few kilobytes at a time.
struct Text<W> {
    sink: W,
    /// Mended, but not yet written. It always holds the last character so far.
    pending: Vec<u8>,
    /// CRs held back: before an LF they vanish, and elsewhere each ends a line.
    returns: usize,
    /// The line that `pending` begins on.
    line: u64,
    flaw: Option<(Flaw, u64)>,
}

impl<W: Write> Text<W> {
    fn utf8(&mut self, mut source: impl BufRead) -> io::Result<()> {
        while let block @ [_, ..] = source.fill_buf()? {
            self.push(block)?;
            let length = block.len();
            source.consume(length);
        }
        Ok(())
    }

    fn utf16(&mut self, mut source: impl Read, unit: fn([u8; 2]) -> u16) -> io::Result<()> {
        let broken = || io::Error::other("it begins as UTF-16, but is cut short or damaged");
        let mut block = Vec::new();
        while source.by_ref().take(PIECE as u64).read_to_end(&mut block)? > 0 {
            let mut units: Vec<u16> = block.as_chunks().0.iter().map(|&pair| unit(pair)).collect();
            // The first half of a surrogate pair waits for its second.
            units.pop_if(|last| (0xd800..0xdc00).contains(last));
            self.push(String::from_utf16(&units).map_err(|_| broken())?.as_bytes())?;
            block.drain(..2 * units.len());
        }
        if block.is_empty() { Ok(()) } else { Err(broken()) }
    }

    fn push(&mut self, bytes: &[u8]) -> io::Result<()> {
        for &byte in bytes {
            if byte == b'\r' {
                self.returns += 1;
                continue;
            }
            if self.returns > 0 && byte != b'\n' {
                self.pending.resize(self.pending.len() + self.returns, b'\n');
            }
            self.returns = 0;
            self.pending.push(byte);
        }
        if self.pending.len() < PIECE {
            return Ok(());
        }
        // Cut before the last character, which may be incomplete.
        let tail = self.pending.iter().rev().take(4).position(|byte| byte & 0xc0 != 0x80);
        self.write(self.pending.len() - 1 - tail.unwrap_or(0))
    }

    fn write(&mut self, length: usize) -> io::Result<()> {
        let piece = &self.pending[..length];
        let breaks = |text: &[u8]| text.iter().filter(|&&byte| byte == b'\n').count() as u64;
        if let (None, Some((flaw, at))) = (self.flaw, flaw_in(piece)) {
            self.flaw = Some((flaw, self.line + breaks(&piece[..at])));
        }
        self.line += breaks(piece);
        self.sink.write_all(piece)?;
        self.pending.drain(..length);
        Ok(())
    }
}

/// The first flaw, and its offset.
fn flaw_in(piece: &[u8]) -> Option<(Flaw, usize)> {
    if piece.is_ascii() && !piece.contains(&0) {
        return None;
    }
    let start = piece.utf8_chunks().next()?;
    let odd_character = start.valid().char_indices().find_map(|(at, c)| match c {
        '\0' => Some((Flaw::Nul, at)),
        '\u{a0}' | '\u{2007}' | '\u{200b}' | '\u{202f}' | '\u{feff}' => {
            Some((Flaw::FalseSpace(c), at))
        }
        _ => None,
    });
    odd_character.or((!start.invalid().is_empty()).then_some((Flaw::NotUtf8, start.valid().len())))
}

#[cfg(test)]
mod tests;
