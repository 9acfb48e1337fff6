//! Says which problem a solution is for, from its path and its first comment.

use std::io::Read;
use std::path::Path;
use std::sync::LazyLock;

use anyhow::{Result, bail};
use regex_lite::Regex;
use rustc_lexer::TokenKind::{BlockComment, LineComment, Whitespace};

use super::file_name::{self, Site};
use crate::util::files;
use crate::util::language::tr;
use crate::workspace::id::Id;

/// A number with a word of BOJ's before it or 번 after it. A bare number may mean anything.
static NUMBER: LazyLock<Regex> = LazyLock::new(|| {
    let marks = r"acmicpc\.net/problem/|boj\.kr/|(?:boj|baekjoon|백준|문제|problem|번호)[^\w\n가-힣]{0,4}|#";
    let pattern = format!(r"(?i)(?:{marks})(\d{{4,5}})\b|\b(\d{{4,5}}) ?번");
    Regex::new(&pattern).expect("the tests compile it")
});

/// What follows a number that counts or measures, as in `13156 KB` and `1000번 반복`.
static UNIT: LazyLock<Regex> = LazyLock::new(|| {
    let times = "번(?:째|씩|만|까지| ?(?:반복|이상|이하|이내|정도|돌|실행|수행|시도|연산))";
    Regex::new(&format!(r"(?i)^ ?(?:[km]b\b|ms\b|개 |이[상하] |{times})"))
        .expect("the tests compile it")
});

/// The comment lines before any code.
fn first_comment(path: &Path) -> String {
    let mut start = Vec::new();
    _ = files::stream(path).map(|file| file.take(2048).read_to_end(&mut start));
    let start = String::from_utf8_lossy(&start);
    let code = start.trim_start_matches('\u{feff}');
    let is_comment = |kind| matches!(kind, LineComment | BlockComment { .. } | Whitespace);
    let length =
        rustc_lexer::tokenize(code).take_while(|it| is_comment(it.kind)).map(|it| it.len).sum();
    code[..length].to_owned()
}

pub fn is_for_another_judge(path: &Path) -> bool {
    file_name::site_in(&first_comment(path)).or(file_name::site_of(path)) == Some(Site::Other)
}

/// It is an error if the path and the comment name different problems.
pub fn id_of(path: &Path) -> Result<Id> {
    let comment = first_comment(path);
    let numbers = NUMBER
        .captures_iter(&comment)
        .filter_map(|found| found.get(1).or(found.get(2)))
        .filter(|number| !UNIT.is_match(&comment[number.end()..]))
        .filter_map(|number| Id::from_number(number.as_str()));
    let numbers = Vec::from_iter(numbers);
    match (file_name::id_of(path), numbers.first()) {
        (Ok(named), Some(told)) if !numbers.contains(&named) => bail!(tr!(
            "its path says problem {named}, but its first comment says {told}; fix one of them, or give --id",
            "경로는 {named}번인데 첫 주석은 {told}번입니다. 한쪽을 고치거나 --id를 지정하세요"
        )),
        (Err(_), Some(told)) => Ok(*told),
        (named, _) => named,
    }
}
