//! Problem numbers, and the ways that people type them.

use std::fmt;
use std::path::Path;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Id(pub u32);

impl Id {
    /// `1107`. A sign or a leading zero would give one problem two folder names.
    pub fn from_number(text: &str) -> Option<Self> {
        if text.starts_with(['0', '+']) { None } else { text.parse().ok().map(Self) }
    }

    /// `boj-1107`.
    pub fn from_crate_name(name: &str) -> Option<Self> {
        Self::from_number(name.strip_prefix("boj-")?)
    }

    /// `https://acmicpc.net/problem/1107`, or the submit page.
    pub fn from_url(url: &str) -> Option<Self> {
        let (page, rest) = boj_path(url)?.split_once('/')?;
        let number = rest.split(['/', '?', '#']).next()?;
        if matches!(page, "problem" | "submit") { Self::from_number(number) } else { None }
    }

    /// `crates/boj-1107` or `cases/1107`, or anything inside them, from the workspace's root.
    pub fn from_path(path: &Path) -> Option<Self> {
        // A `..` can lead out of the problem that the path begins with.
        if path.iter().any(|part| part == "..") {
            return None;
        }
        let mut parts = path.iter().filter(|&part| part != ".").map(|part| part.to_str());
        match (parts.next()??, parts.next().flatten()) {
            ("crates", Some(name)) | (name, None) => Self::from_crate_name(name),
            ("cases", Some(name)) => Self::from_number(name),
            _ => None,
        }
    }

    /// Whether a slip of the finger could turn one number into the other.
    pub fn is_near(self, other: Self) -> bool {
        strsim::osa_distance(&self.to_string(), &other.to_string()) <= 1
    }
}

impl fmt::Display for Id {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

/// What follows the host in a URL, if the host is BOJ's.
pub fn boj_path(url: &str) -> Option<&str> {
    let url = url.trim();
    let (host, path) = url.split_once("://").map_or(url, |(_, rest)| rest).split_once('/')?;
    if matches!(&*host.to_ascii_lowercase(), "acmicpc.net" | "www.acmicpc.net") {
        Some(path)
    } else {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_problem_has_one_number() {
        assert_eq!(Id::from_number("1107"), Some(Id(1107)));
        for text in ["01107", "+1107", "-1", "0", "", "1 ", "99999999999"] {
            assert_eq!(Id::from_number(text), None, "{text}");
        }
    }

    #[test]
    fn urls_must_be_bojs_and_name_a_problem() {
        for url in ["https://WWW.acmicpc.net/problem/7#x", " acmicpc.net/submit/7/123"] {
            assert_eq!(Id::from_url(url), Some(Id(7)), "{url}");
        }
        for url in ["acmicpc.net.example/problem/7", "acmicpc.net/contest/problem/7/1"] {
            assert_eq!(Id::from_url(url), None, "{url}");
        }
    }

    #[test]
    fn paths_must_stay_inside_the_problem() {
        let id = |path: &str| Id::from_path(Path::new(path));
        assert_eq!([id("boj-7"), id("./crates/boj-7/src"), id("cases/7/a.in")], [Some(Id(7)); 3]);
        assert_eq!([id("cases/7/../8"), id("crates/7"), id("docs/boj-7"), id("")], [None; 4]);
    }

    #[test]
    fn near_means_one_slip() {
        let near = |other: u32| Id(1107).is_near(Id(other));
        assert!([1170, 1108, 110, 11070].into_iter().all(near));
        assert!(![7011, 1288, 11].into_iter().any(near));
    }
}
