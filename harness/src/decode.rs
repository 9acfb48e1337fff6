//! Turns text as people save it into text as the judge has it: UTF-8, every line ending in LF.

use std::io::{self, BufRead, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use tempfile::TempPath;

use crate::files::{self, cannot};
use crate::text::shown;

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
    let mut lines = Lines { sink, piece: Vec::new(), line: 1, open: false, returns: 0, flaw: None };
    match start[..] {
        [0xef, 0xbb, 0xbf] => source.bytes().try_for_each(|byte| lines.push(byte?)),
        [0xff, 0xfe, ..] => lines.utf16(start[2..].chain(source), u16::from_le_bytes),
        [0xfe, 0xff, ..] => lines.utf16(start[2..].chain(source), u16::from_be_bytes),
        _ => start.chain(source).bytes().try_for_each(|byte| lines.push(byte?)),
    }?;
    if lines.open || lines.returns > 0 {
        lines.push(b'\n')?;
    }
    lines.sink.flush()?;
    Ok(lines.flaw)
}

/// Mends line ends and looks for flaws, one line or piece of a long line at a time.
struct Lines<W> {
    sink: W,
    piece: Vec<u8>,
    line: u64,
    /// Whether the present line has begun.
    open: bool,
    /// CRs held back: before an LF they vanish, and elsewhere each ends a line.
    returns: u64,
    flaw: Option<(Flaw, u64)>,
}

impl<W: Write> Lines<W> {
    fn utf16(&mut self, mut source: impl BufRead, unit: fn([u8; 2]) -> u16) -> io::Result<()> {
        let broken = || io::Error::other("it begins as UTF-16, but is cut short or damaged");
        let mut next = || -> io::Result<Option<u16>> {
            let mut bytes = source.by_ref().bytes();
            let Some(first) = bytes.next() else { return Ok(None) };
            Ok(Some(unit([first?, bytes.next().ok_or_else(broken)??])))
        };
        while let Some(first) = next()? {
            let second = if (0xd800..0xdc00).contains(&first) { next()? } else { None };
            for c in char::decode_utf16(std::iter::once(first).chain(second)) {
                let c = c.map_err(|_| broken())?;
                c.encode_utf8(&mut [0; 4]).bytes().try_for_each(|byte| self.push(byte))?;
            }
        }
        Ok(())
    }

    fn push(&mut self, byte: u8) -> io::Result<()> {
        if byte == b'\r' {
            self.returns += 1;
            return Ok(());
        }
        let returns = std::mem::take(&mut self.returns);
        if byte == b'\n' {
            return self.end_line();
        }
        (0..returns).try_for_each(|_| self.end_line())?;
        // Cut between characters, unless the bytes are so far from UTF-8 that none begins.
        let begins_character = byte & 0xc0 != 0x80;
        if self.piece.len() >= if begins_character { 4096 } else { 4100 } {
            self.write_piece()?;
        }
        self.piece.push(byte);
        self.open = true;
        Ok(())
    }

    fn end_line(&mut self) -> io::Result<()> {
        self.piece.push(b'\n');
        self.write_piece()?;
        self.line += 1;
        self.open = false;
        Ok(())
    }

    fn write_piece(&mut self) -> io::Result<()> {
        self.flaw = self.flaw.or_else(|| Some((flaw_in(&self.piece)?, self.line)));
        self.sink.write_all(&self.piece)?;
        self.piece.clear();
        Ok(())
    }
}

fn flaw_in(piece: &[u8]) -> Option<Flaw> {
    let Ok(text) = str::from_utf8(piece) else { return Some(Flaw::NotUtf8) };
    text.chars().find_map(|c| match c {
        '\0' => Some(Flaw::Nul),
        '\u{a0}' | '\u{2007}' | '\u{200b}' | '\u{202f}' | '\u{feff}' => Some(Flaw::FalseSpace(c)),
        _ => None,
    })
}

#[cfg(test)]
mod tests;
