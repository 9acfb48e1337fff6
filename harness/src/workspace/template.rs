//! The source that a new problem starts from: the workspace's `template.rs`, or else ours.

use anyhow::Result;
use memchr::memmem;
use xxhash_rust::xxh3::xxh3_64;

use super::Workspace;
use super::id::Id;
use super::manifest::Settings;
use crate::util::{files, text};

const SOURCE: &str = include_str!("../../templates/main.rs");
/// A problem that still holds the template of an earlier release is not started either.
const OLD_SOURCE: &str = include_str!("../../templates/old-main.rs");
/// The marks in the user's template. No ordinary Rust file has them.
const ID: &str = "{{boj:id}}";
const URL: &str = "{{boj:url}}";
const TITLE: &str = "{{boj:title}}";

/// The first and last line of the block that holds a solver's part of the library. A digest of the
/// code follows the first. Users store these, so they cannot change.
pub const BLOCK_BEGIN: &str = "// boj bundle: begin. Edit crates/lib, not this block. ";
pub const BLOCK_END: &str = "// boj bundle: end.";

/// Puts the problem's number into one of our own templates.
pub fn fill(template: &str, id: Id) -> String {
    template.replace("{{id}}", &id.to_string())
}

/// A template that is not UTF-8 is copied as it is.
pub fn filled(workspace: &Workspace, id: Id, title: &str) -> Result<Vec<u8>> {
    let own = workspace.root.join("template.rs");
    if !files::exists(&own) {
        return Ok(fill(SOURCE, id).into_bytes());
    }
    let bytes = files::read(&own)?;
    let Ok(template) = str::from_utf8(&bytes) else { return Ok(bytes) };
    let template = template
        .replace(ID, &id.to_string())
        .replace(URL, &format!("https://acmicpc.net/problem/{id}"));
    let lines = template.split_inclusive('\n').map(|line| with_title(line, title));
    Ok(String::from_iter(lines).into_bytes())
}

/// Outside a line comment, the title must end neither a string nor a block comment.
fn with_title(line: &str, title: &str) -> String {
    let before = line.split(TITLE).next().unwrap_or_default();
    let is_in_comment = before.match_indices("//").any(|(at, _)| {
        before[..at].matches('"').count().is_multiple_of(2) && !before[..at].ends_with(':')
    });
    let escaped = title
        .replace('\\', "\\\\")
        .replace('"', "\\\"")
        .replace("*/", "*\\x2f")
        .replace("/*", "\\x2f*");
    line.replace(TITLE, &text::escape(if is_in_comment { title } else { &escaped }))
}

/// What the manifest keeps of the source that a problem begins with. Users store it.
pub fn digest(source: &[u8]) -> String {
    digest_of_all(&without_block(source))
}

fn digest_of_all(source: &[u8]) -> String {
    format!("{:016x}", xxh3_64(&text::visible(source)))
}

/// `boj` writes the block, so that is no sign that the user has started.
fn without_block(source: &[u8]) -> Vec<u8> {
    let begin = memmem::find(source, BLOCK_BEGIN.as_bytes());
    let end = memmem::rfind(source, BLOCK_END.as_bytes());
    match (begin, end) {
        (Some(begin), Some(end)) if begin < end => {
            [&source[..begin], &source[end + BLOCK_END.len()..]].concat()
        }
        _ => source.to_vec(),
    }
}

/// Whether this is the source that the problem began with. When in doubt, it is the user's.
pub fn is_untouched(workspace: &Workspace, id: Id, settings: &Settings, source: &[u8]) -> bool {
    let is_ours = |ours: &&str| same_text(source, fill(ours, id).as_bytes());
    let has_title =
        |title: &&str| filled(workspace, id, title).is_ok_and(|it| digest(source) == digest(&it));
    let is_the_start = match &settings.started_from {
        // Version 0.3.0 stored the digest of a template together with its block.
        Some(started_from) => [digest(source), digest_of_all(source)].contains(started_from),
        None => ["", &settings.title].iter().any(has_title),
    };
    is_the_start || [SOURCE, OLD_SOURCE].iter().any(is_ours)
}

/// Whether two sources differ only in what an editor changes on saving: white space and a BOM.
pub fn same_text(one: &[u8], other: &[u8]) -> bool {
    text::visible(one) == text::visible(other)
}
