//! What a saved page or the browser extension says of a problem, and how the two are told apart.

use std::io::BufRead;

use anyhow::{Context, Result, bail, ensure};
use encoding_rs::{Encoding, UTF_8};

use super::tolerance::Tolerance;
use super::{companion, page};
use crate::util::decode::decode;
use crate::util::files;
use crate::util::language::tr;
use crate::workspace::id::Id;

/// The limit on a page or a payload.
const MAX_MEGABYTES: u64 = 64;

/// What a saved page or the browser extension says of a problem.
#[derive(Default)]
pub struct Statement {
    pub id: Option<Id>,
    /// A number from a file's name, which `--id` overrules.
    pub likely_id: Option<Id>,
    /// For a contest's problem, the rest of its URL after `contest/`.
    pub contest: Option<String>,
    pub title: String,
    /// In seconds.
    pub time_limit: Option<f64>,
    /// In MB.
    pub memory_limit: Option<f64>,
    pub has_no_extra_memory: bool,
    pub special_judge: bool,
    pub tolerance: Tolerance,
    pub is_interactive: bool,
    pub samples: Vec<Sample>,
    /// The sections of a page, as Markdown.
    pub sections: String,
    pub medium: Medium,
    pub warnings: Vec<String>,
}

pub struct Sample {
    pub input: String,
    pub output: Option<String>,
}

/// The form in which a statement has come.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Medium {
    #[default]
    Page,
    /// Competitive Companion.
    Extension,
    /// The same, by way of CPH's `.prob` file.
    Cph,
}

/// Reads a saved page or a payload, whichever this is. A file of another kind is refused by its start.
pub fn read_statement(mut source: impl BufRead, medium: Medium) -> Result<Statement> {
    // Enough to get past a BOM and blank lines, also in UTF-16.
    let head = &source.fill_buf()?.iter().take(4096).copied().collect::<Vec<u8>>();
    let start = Encoding::for_bom(head).map_or(UTF_8, |(found, _)| found).decode(head).0;
    let start = start.trim_start().to_ascii_lowercase();
    if start.contains("multipart/related") || start.starts_with("bplist") {
        bail!(tr!(
            "this is a web archive (.mhtml or .webarchive); save the page as HTML instead",
            "웹 보관 파일(.mhtml, .webarchive)입니다. 페이지를 HTML로 저장하세요"
        ));
    }
    ensure!(
        start.is_empty() || start.starts_with(['[', '{', '<']),
        tr!(
            "this is not a saved page, a Companion payload, an .rs solution or a zip",
            "저장한 문제 페이지, Companion JSON, .rs 풀이, zip 중 어느 것도 아닙니다"
        )
    );
    let mut decoded = Vec::new();
    decode(&*files::read_limited(source, MAX_MEGABYTES)?, &mut decoded)?;
    let text = String::from_utf8(decoded)
        .ok()
        .context(tr!("this is not UTF-8 text", "UTF-8 텍스트가 아닙니다"))?;
    match text.trim_start().chars().next() {
        None => bail!(tr!("it is empty", "빈 파일입니다")),
        Some('[') => bail!("this is not a Competitive Companion payload: it is a list"),
        Some('{') => companion::read(&text, medium),
        Some(_) => page::read(&text),
    }
}
