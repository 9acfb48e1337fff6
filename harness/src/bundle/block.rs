//! Finds and replaces the marked block in a solver's file. All other bytes stay as they are.

use anyhow::{Result, bail, ensure};
use xxhash_rust::xxh3::xxh3_64;

use super::tokens::{self, Kind, Token, text_at};
use crate::workspace::template::{BLOCK_BEGIN as BEGIN, BLOCK_END as END};

pub struct Split<'a> {
    /// Up to the block's first line.
    before: &'a str,
    /// The digest that the block had when it was written, and its code now.
    block: Option<(&'a str, &'a str)>,
    after: &'a str,
}

/// Git and editors may change line ends, and that is no edit.
pub fn digest(code: &str) -> String {
    format!(
        "{:016x}",
        xxh3_64(code.lines().map(str::trim_end).collect::<Vec<_>>().join("\n").as_bytes())
    )
}

impl<'a> Split<'a> {
    /// Fails if it is not sure which text is the block. A marker in a string or a comment is none.
    pub fn of(text: &'a str) -> Result<Self> {
        let (code, comments) = tokens::read(text);
        if let Some(last) = code.last().filter(|last| last.kind == Kind::Unclosed) {
            bail!("line {}: a string or comment is not closed", tokens::line_of(text, last.start));
        }
        let marks = |is_mark: fn(&str) -> bool| {
            Vec::from_iter(comments.iter().filter(|it| is_mark(it.text)))
        };
        let begins = marks(|comment| comment.starts_with(BEGIN));
        let mut ends = marks(|comment| comment.trim_end() == END);
        let Some(begin) = begins.first() else {
            return Ok(Self { before: text, block: None, after: "" });
        };
        ensure!(begins.len() == 1, "it has several blocks; delete all but one");
        ends.retain(|end| end.start > begin.start);
        let Some(end) = ends.first() else {
            bail!("its block has lost its last line; put `{END}` back, or delete the block");
        };
        let inside = (begin.range().end + 1).min(end.start)..end.start;
        let block = Some((begin.text[BEGIN.len()..].trim(), &text[inside.clone()]));
        let after = text[end.start..].split_once('\n').map_or("", |(_, after)| after);
        let split = Self { before: &text[..begin.start], block, after };
        ensure!(
            !split.was_edited()
                || ends.len() == 1 && is_only_the_module(tokens::within(&code, &inside)),
            "its block was edited by hand, and it is not clear where the block ends; \
         put `{END}` straight after `mod lib {{ … }}` and nowhere else, or delete the block"
        );
        Ok(split)
    }

    /// The user's own code.
    pub fn outside(&self) -> String {
        format!("{}{}", self.before, self.after)
    }

    pub fn stored_digest(&self) -> Option<&str> {
        self.block.map(|(stored, _)| stored)
    }

    pub fn was_edited(&self) -> bool {
        self.block.is_some_and(|(stored, code)| stored != digest(code))
    }

    /// The file with this code in its block, or with no block. The block owns one line break before it.
    pub fn with(&self, code: Option<&str>) -> String {
        let Self { before, block, after } = self;
        let line_break = if before.split_once('\n').is_some_and(|(line, _)| line.ends_with('\r')) {
            "\r\n"
        } else {
            "\n"
        };
        let Some(code) = code else {
            let shorter = before
                .strip_suffix(line_break)
                .filter(|rest| block.is_some() && (after.is_empty() || rest.ends_with('\n')));
            return format!("{}{after}", shorter.unwrap_or(before));
        };
        let gap = if block.is_none() { "\n" } else { "" };
        let new = format!("{gap}{BEGIN}{}\n{code}{END}\n", digest(code)).replace('\n', line_break);
        format!("{before}{new}{after}")
    }
}

/// Other code between the markers may be the user's own.
fn is_only_the_module(tokens: &[Token]) -> bool {
    let (_, item) = tokens::attributes(tokens);
    let has_heading = text_at(item, 0) == "mod" && text_at(item, 1) == "lib";
    item.is_empty() || has_heading && tokens::closing(item, 2) == Some(item.len() - 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn adding_and_removing_a_block_restores_every_byte() {
        let mut rng = fastrand::Rng::with_seed(1);
        let decoy = format!("r#\"\n{BEGIN}0\n{END}\n\"#");
        let parts = ["fn a() {}", "\n", "\r\n", " ", "/* 한 */", "// c\n", &decoy];
        for _ in 0..2000 {
            let text: String = (0..rng.usize(1..7)).map(|_| parts[rng.usize(..7)]).collect();
            let bundled = Split::of(&text).unwrap().with(Some("mod lib {}\n"));
            let split = Split::of(&bundled).unwrap();
            assert!(
                bundled.starts_with(&text)
                    && split.stored_digest().is_some()
                    && !split.was_edited()
            );
            assert_eq!(split.with(Some("mod lib {}\n")), bundled);
            assert_eq!(split.with(None), text);
        }
    }
}
