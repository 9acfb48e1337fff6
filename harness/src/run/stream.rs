//! Shortens what a program printed, for a report.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};

use crate::util::text;

/// The first and last lines of a stream, fit to print: a panic comes after any amount of logging.
pub fn head_and_tail(mut stream: &File) -> io::Result<Option<String>> {
    const HALF: u64 = 16 << 10;
    let size = stream.metadata()?.len();
    if size == 0 {
        return Ok(None);
    }
    let mut bytes = Vec::new();
    stream.rewind()?;
    stream.take(HALF).read_to_end(&mut bytes)?;
    if size > 2 * HALF {
        bytes.push(b'\n');
        stream.seek(SeekFrom::Start(size - HALF))?;
    }
    stream.take(HALF).read_to_end(&mut bytes)?;

    let lines = bytes.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end);
    let mut lines: Vec<&[u8]> =
        lines.filter(|line| !line.is_empty() && !line.starts_with(b"note: run with `")).collect();
    if lines.len() > 13 {
        lines.splice(6..lines.len() - 6, ["…".as_bytes()]);
    }
    let show = |line: &[u8]| match line.split_at_checked(300) {
        Some((start, [_, ..])) => text::escape(start) + "…",
        _ => text::escape(line),
    };
    Ok(Some(lines.into_iter().map(show).collect::<Vec<_>>().join("\n")))
}
