//! Turns users' bytes, names and numbers into text that is safe to print.

use std::fmt::Write;
use std::path::Path;

use unicode_width::UnicodeWidthStr;

/// Whether a terminal would act on this character, or hide it, rather than show it.
///
/// A fixed list, not Unicode's tables: snapshots must not change with the compiler's version.
pub fn is_invisible(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{a0}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202f}')
        || matches!(c, '\u{2066}'..='\u{2069}' | '\u{feff}')
}

/// One printable line: invisible characters and bytes that are not UTF-8 become escapes.
pub fn escape(bytes: impl AsRef<[u8]>) -> String {
    let mut text = String::new();
    for chunk in bytes.as_ref().utf8_chunks() {
        for c in chunk.valid().chars() {
            match c {
                '\n' | '\r' | '\t' => text.extend(c.escape_default()),
                _ if c.is_ascii_control() => _ = write!(text, "\\x{:02x}", u32::from(c)),
                _ if is_invisible(c) => text.extend(c.escape_unicode()),
                _ => text.push(c),
            }
        }
        for byte in chunk.invalid() {
            _ = write!(text, "\\x{byte:02x}");
        }
    }
    text
}

/// Like [`escape`], but keeps line breaks.
pub fn escape_lines(text: &str) -> String {
    text.lines().map(escape).collect::<Vec<_>>().join("\n")
}

/// Like [`escape`], but in double quotes and unambiguous.
pub fn quote(bytes: impl AsRef<[u8]>) -> String {
    let mut quoted = Vec::new();
    for &byte in bytes.as_ref() {
        if matches!(byte, b'"' | b'\\') {
            quoted.push(b'\\');
        }
        quoted.push(byte);
    }
    format!("\"{}\"", escape(quoted))
}

/// A path for a message: relative to the current folder if it lies inside that.
pub fn display_path(path: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    let short = path.strip_prefix(here).ok().filter(|short| !short.as_os_str().is_empty());
    let path = decode_name(dunce::simplified(short.unwrap_or(path)).as_os_str().as_encoded_bytes());
    // Windows takes `/` too, and a shell such as Git Bash would drop a pasted `\`.
    escape(if cfg!(windows) { path.replace('\\', "/") } else { path })
}

/// A file's name or path as text. A part that is not UTF-8 is read as CP949, as Korean Windows
/// writes it. If that fails too, its bytes become escapes, so that different names stay different.
pub fn decode_name(bytes: &[u8]) -> String {
    let part = |part: &[u8]| match str::from_utf8(part) {
        Ok(text) => text.to_owned(),
        Err(_) => encoding_rs::EUC_KR
            .decode_without_bom_handling_and_without_replacement(part)
            .map_or_else(|| escape(part), String::from),
    };
    bytes.split(|&byte| byte == b'/').map(part).collect::<Vec<_>>().join("/")
}

/// `word` as one argument of a shell command.
pub fn shell_word(word: &str) -> String {
    if !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || "-_./=".contains(c)) {
        word.to_owned()
    } else if cfg!(windows) {
        format!("\"{}\"", escape(word))
    } else if word.chars().any(is_invisible) {
        format!("$'{}'", word.as_bytes().escape_ascii())
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}

/// Pads to a width in terminal cells, of which a Korean syllable takes two.
pub fn pad(text: &str, width: usize) -> String {
    format!("{text}{}", " ".repeat(width.saturating_sub(text.width())))
}

/// Cuts a text that is wider than this, and ends it in `…`.
pub fn clip(text: &str, width: usize) -> String {
    if text.width() <= width {
        return text.to_owned();
    }
    let starts = text.char_indices().map(|(at, _)| &text[..at]);
    format!("{}…", starts.take_while(|start| start.width() < width).last().unwrap_or_default())
}

/// The width in terminal cells of the widest of these.
pub fn widest(texts: impl IntoIterator<Item = String>) -> usize {
    texts.into_iter().map(|text| text.width()).max().unwrap_or(0)
}

/// `1 case`, `2 cases`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// A number with this mark between its groups of three digits.
pub fn grouped(number: i64, mark: char) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{}{mark}{:03}", grouped(thousands, mark), (number % 1000).abs()),
    }
}

/// The first few of these, and how many more there are.
pub fn some_of(items: impl IntoIterator<Item = String>) -> String {
    let mut items = items.into_iter();
    let first = items.by_ref().take(10).collect::<Vec<_>>().join(", ");
    match items.count() {
        0 => first,
        more => super::language::tr!("{first} and {more} more", "{first} 외 {more}개"),
    }
}

/// A key that sorts names as people do, with 2 before 10: runs of digits go by their length first.
pub fn natural_key(name: &str) -> Vec<(usize, Vec<u8>)> {
    let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let key = |run: &[u8]| {
        if !run[0].is_ascii_digit() {
            return (usize::MAX, run.to_vec());
        }
        let zeros = run.iter().take_while(|&&digit| digit == b'0').count();
        (run.len() - zeros, run[zeros..].to_vec())
    };
    runs.map(key).collect()
}

/// The text with no blanks at the end of any line, and no white space at the very end.
pub fn trim_line_ends(text: &[u8]) -> Vec<u8> {
    let mut trimmed = Vec::with_capacity(text.len());
    for line in text.trim_ascii_end().split(|&byte| byte == b'\n') {
        trimmed.extend(line.trim_ascii_end());
        trimmed.push(b'\n');
    }
    trimmed.pop();
    trimmed
}

/// The bytes that an editor keeps on saving: all but white space and a BOM.
pub fn visible(text: &[u8]) -> Vec<u8> {
    let text = text.strip_prefix(b"\xef\xbb\xbf").unwrap_or(text);
    text.iter().copied().filter(|byte| !byte.is_ascii_whitespace()).collect()
}
