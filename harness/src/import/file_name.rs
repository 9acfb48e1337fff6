//! Reads a problem's number, and a name for the solution, from the path of a solution's file.

use std::ops::Range;
use std::path::Path;
use std::sync::LazyLock;

use anyhow::{Result, bail};
use regex_lite::Regex;

use crate::util::files;
use crate::util::language::tr;
use crate::workspace::id::Id;

/// What people call the folders for other judges, and for BOJ, in lower case.
const OTHER_JUDGES: &str = "leetcode 리트코드 codeforces 코드포스 swea swexpertacademy programmers 프로그래머스 goorm goormlevel \
    atcoder codetree 코드트리 codeup 코드업 jungol softeer algospot hackerrank codechef topcoder kattis cses spoj uva poj luogu \
    yukicoder projecteuler adventofcode aoc hdu zoj timus dmoj";
const THIS_JUDGE: &str = "boj baekjoon 백준 acmicpc";
/// These say nothing about a solution.
const FILLERS: [&str; 10] =
    ["boj", "bj", "baekjoon", "백준", "번", "q", "p", "problem", "main", "solution"];

const YEARS: Range<u32> = 2010..2040;

/// The number in `1107.rs`, `12100 - 2048 (Easy).rs`, `1107/src/main.rs` or `1107. Title/Title.rs`.
pub fn id_of(path: &Path) -> Result<Id> {
    let names: Vec<String> = std::path::absolute(path)?.ancestors().map(files::name).collect();
    let folder = names[1..]
        .iter()
        .find(|name| !matches!(&*name.to_lowercase(), "src" | "bin"))
        .map_or("", String::as_str);
    if let Some(id) = hub_number(folder) {
        return Ok(id);
    }
    if let Some(id) = folder_before_title(folder, &names[0])? {
        return Ok(id);
    }
    if let Some(id) = number_in(&names[0])? {
        return Ok(id);
    }
    // A folder such as `2024` is more likely a year.
    let is_main = names[0].eq_ignore_ascii_case("main.rs");
    match number_in(folder)?
        .filter(|id| is_main || !YEARS.contains(&id.0) && words(folder).is_empty())
    {
        Some(id) => Ok(id),
        None => bail!(tr!(
            "no problem number is in the name or the first comment; rename it like 1107.rs, or give --id",
            "파일 이름과 첫 주석에 문제 번호가 없습니다. 1107.rs처럼 바꾸거나 --id를 지정하세요"
        )),
    }
}

/// The folder's number, if the file's name has another one that is part of a title: `12100/2048 (Easy).rs`.
fn folder_before_title(folder: &str, file: &str) -> Result<Option<Id>> {
    static LEADING: LazyLock<Regex> = LazyLock::new(|| {
        let pattern =
            format!(r"(?i)^(?:(?:{})\W?_?)?(\d{{4,5}})(?:$|[^\d~-]|-\D)", FILLERS.join("|"));
        Regex::new(&pattern).expect("the tests compile it")
    });
    let outer = LEADING.captures(folder).and_then(|found| found[1].parse::<u32>().ok());
    let (Some(outer @ 1000..), Some(&inner)) = (outer, numbers_in(file).first()) else {
        return Ok(None);
    };
    // A folder may also be named after a year, a day such as 1225, or the first of many problems.
    let is_day = (10..=12).contains(&(outer / 100)) && (1..=31).contains(&(outer % 100));
    let is_group = [100, 1000, 10_000].iter().any(|size| inner / size * size == outer);
    if YEARS.contains(&outer) || is_day || is_group || is_marked(file, inner) {
        return Ok(None);
    }
    let is_only_a_number = words(file.rsplit_once('.').map_or(file, |(stem, _)| stem)).is_empty();
    if inner != outer && is_only_a_number && !numbers_in(folder).contains(&inner) {
        bail!(tr!(
            "its folder says problem {outer}, but its name says {inner}; rename one of them, or give --id",
            "폴더는 {outer}번인데 파일 이름은 {inner}번입니다. 한쪽의 이름을 바꾸거나 --id를 지정하세요"
        ));
    }
    Ok(Some(Id(outer)))
}

/// Whether a name says that this is a problem's number, as `1107 - Title`, `1107번` and `boj_1107` do.
fn is_marked(name: &str, number: u32) -> bool {
    leads_a_title(name, number) || site_in(name) == Some(Site::Boj)
}

fn leads_a_title(name: &str, number: u32) -> bool {
    [" - ", "번", ". "].iter().any(|joint| name.contains(&format!("{number}{joint}")))
}

/// BOJ's numbers begin at 1000, which rules out `day1.rs` and the 2 in `1107_2.rs`.
fn numbers_in(name: &str) -> Vec<u32> {
    let numbers = name.split(|c: char| !c.is_ascii_digit()).filter_map(|run| run.parse().ok());
    numbers.filter(|number| (1000..1_000_000).contains(number)).collect()
}

#[derive(Clone, Copy, PartialEq)]
pub enum Site {
    Boj,
    Other,
}

/// The judge that this text names. BOJ comes before any other.
pub fn site_in(text: &str) -> Option<Site> {
    let text = text.to_lowercase();
    let mut words = Vec::from_iter(text.split(|c: char| !c.is_alphabetic()).map(String::from));
    words.push(words.concat());
    let has_any =
        |names: &str| names.split_whitespace().any(|name| words.iter().any(|word| word == name));
    if has_any(THIS_JUDGE) {
        Some(Site::Boj)
    } else if has_any(OTHER_JUDGES) {
        Some(Site::Other)
    } else {
        None
    }
}

/// The judge that a file's name suggests, as `1520A.rs`, `cf_1520.rs` and `1520/A.rs` do.
pub fn site_of(path: &Path) -> Option<Site> {
    static CONTEST: LazyLock<Regex> = LazyLock::new(|| {
        let pattern = r"/\d+(?:[A-Ia-i]\d?(?:[ _.-][^/]*)?|[ _/-][A-I]\d?)$|/(?i:cf|lc|gym|a[brg]c)[_-]?\d[^/]*$";
        Regex::new(pattern).expect("the tests compile it")
    });
    let path = std::path::absolute(path).ok()?.with_extension("");
    let (name, folder) = (files::name(&path), files::name(path.parent()?));
    // A problem's title may hold any word.
    if hub_number(&folder).is_some() {
        return other_judge(path.ancestors().skip(2).take(2)).map(|_| Site::Other);
    }
    match site_in(&name) {
        None if CONTEST.is_match(&format!("/{folder}/{name}")) => Some(Site::Other),
        site => site,
    }
}

/// Of a file's folders, the innermost that is named after a judge, unless that judge is BOJ.
pub fn other_judge<'a>(folders: impl Iterator<Item = &'a Path>) -> Option<&'a Path> {
    let mut folders = folders.filter(|folder| hub_number(&files::name(folder)).is_none());
    let (folder, site) =
        folders.find_map(|folder| Some((folder, site_in(&files::name(folder))?)))?;
    if site == Site::Other { Some(folder) } else { None }
}

/// BaekjoonHub's folders are named `1107. Title`, and a title can hold any number.
fn hub_number(folder: &str) -> Option<Id> {
    let (number, title) = folder.split_once(['.', '．'])?;
    Id::from_number(number)
        .filter(|id| id.0 >= 1000 && title.starts_with(|c: char| !c.is_ascii_digit()))
}

pub fn number_in(name: &str) -> Result<Option<Id>> {
    let runs: Vec<&str> =
        name.split(|c: char| !c.is_ascii_digit()).filter(|run| !run.is_empty()).collect();
    let is_date = |three: &[&str]| {
        three.iter().map(|run| run.len()).eq([4, 2, 2])
            && ["-", "_", "."].iter().any(|joint| name.contains(&three.join(joint)))
    };
    match numbers_in(name)[..] {
        [] => Ok(None),
        [first, ref rest @ ..]
            if !runs.windows(3).any(is_date)
                && (leads_a_title(name, first) || rest.iter().all(|&n| n == first)) =>
        {
            Ok(Some(Id(first)))
        }
        _ => bail!(tr!(
            "its name has several numbers; rename it like 1107.rs, or give --id",
            "파일 이름에 숫자가 여러 개 있습니다. 1107.rs처럼 바꾸거나 --id를 지정하세요"
        )),
    }
}

/// What tells this solution from others of its problem: `slow` for `1000 (Slow).rs`.
pub fn label_of(path: &Path) -> Option<String> {
    let stem = files::name(&path.with_extension(""));
    if path
        .parent()
        .map(files::name)
        .is_some_and(|folder| hub_number(&folder).is_some() && folder.ends_with(&stem))
    {
        return None;
    }
    let in_brackets = stem.strip_suffix(')').and_then(|rest| rest.rsplit_once('('));
    let label: String =
        words(in_brackets.map_or(&stem, |(_, inner)| inner)).join("-").chars().take(40).collect();
    Some(label).filter(|label| !label.is_empty())
}

/// The words of a name in lower case, without problem numbers and fillers.
fn words(name: &str) -> Vec<String> {
    let is_number = |word: &str| {
        let rest = word.trim_matches(|c: char| !c.is_ascii_digit());
        rest.len() >= 4
            && word.split(rest).all(|around| around.is_empty() || FILLERS.contains(&around))
    };
    let name = name.to_lowercase();
    let words = name.split(|c: char| !c.is_alphanumeric());
    words
        .filter(|word| !word.is_empty() && !is_number(word) && !FILLERS.contains(word))
        .map(String::from)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_and_labels() {
        for (path, id, label) in [
            ("old/q01000.rs", 1000, None),
            ("old/1000 (Slow).rs", 1000, Some("slow")),
            ("old/boj_1000_v2.rs", 1000, Some("v2")),
            ("boj-1000/src/main.rs", 1000, None),
            ("1000/빠른 풀이.rs", 1000, Some("빠른-풀이")),
            ("1000/1001.rs", 1001, None),
            ("7000/7215_bfs.rs", 7215, Some("bfs")),
            ("1225/7215_bfs.rs", 7215, Some("bfs")),
            ("7001/7215 - Stones.rs", 7215, Some("stones")),
            ("7001/4096 Tiles.rs", 7001, Some("tiles")),
            ("boj_7001/Year 3000 or 4000.rs", 7001, Some("year-or")),
            ("7001 4096/4096.rs", 7001, None),
            ("Gold/7001.\u{2005}4096 Tiles/4096 Tiles.rs", 7001, None),
        ] {
            let path = Path::new(path);
            assert_eq!(
                (id_of(path).unwrap().0, label_of(path).as_deref()),
                (id, label),
                "{path:?}"
            );
        }
        for path in ["2024/day1.rs", "1000-1999/a.rs", "round 1234/a.rs", "7001/4096.rs"] {
            assert!(id_of(Path::new(path)).is_err(), "{path}");
        }
        let is_other = |path: &&str| site_of(Path::new(path)) == Some(Site::Other);
        let others = [
            "SWEA/D1/1545. Count/Count.rs",
            "1520A.rs",
            "1520B2_Title.rs",
            "1520/C.rs",
            "CF_1520.rs",
            "uva10055.rs",
        ];
        assert!(others.iter().all(is_other));
        assert!(
            !["1000 A+B.rs", "1000_v2.rs", "1000bfs.rs", "p1000.rs", "boj1000a.rs"]
                .iter()
                .any(is_other)
        );
    }
}
