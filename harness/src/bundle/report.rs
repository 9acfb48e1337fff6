//! The sentences about a solver's block.

use std::path::Path;

use super::{Content, Written};
use crate::report::style::{self, GOOD, paint};
use crate::util::language::tr;
use crate::util::text::{count, display_path};

/// One line.
pub fn updated(file: &Path, written: &Written) -> String {
    let path = display_path(file);
    let bundled = paint(GOOD, tr!("bundled", "라이브러리 반영"));
    match written.content {
        Content::Nothing => {
            format!("{} {path}", paint(GOOD, tr!("removed the block from", "라이브러리 블록 삭제")))
        }
        Content::Chosen => format!("{bundled} {path}"),
        Content::WholeLibrary => tr!(
            "{bundled} {path} with the whole library, since the modules that it names did not compile alone",
            "{bundled} {path} (필요한 모듈만으로는 컴파일되지 않아 라이브러리 전체를 넣었습니다)"
        ),
    }
}

/// A warning, if the library and the file have different editions.
pub fn other_edition(file: &Path, written: &Written) -> Option<String> {
    let edition = written.other_edition.as_ref()?;
    Some(tr!(
        "the library has edition {edition}, but {path} has another one; a few things, such as `into_iter` on an array, differ between editions",
        "라이브러리의 에디션은 {edition}인데 {path} 파일은 다릅니다. 배열의 `into_iter`처럼 에디션에 따라 뜻이 달라지는 코드가 있습니다",
        path = display_path(file)
    ))
}

pub fn kept(file: &Path, why: &anyhow::Error) -> String {
    tr!(
        "{path} was not changed: {why:#}",
        "{path} 파일의 라이브러리 블록을 갱신하지 않았습니다: {why:#}",
        path = display_path(file)
    )
}

pub fn older_blocks(number: usize) -> String {
    style::note(&tr!(
        "the library has changed since the block in {files} was written; each was judged as it is",
        "파일 {number}개의 블록이 라이브러리보다 오래되었지만, 그대로 채점했습니다",
        files = count(number, "file")
    ))
}
