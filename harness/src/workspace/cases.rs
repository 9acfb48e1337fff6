//! A problem's cases folder: finds the inputs and answers in it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use walkdir::WalkDir;

use super::case_names::{contest_side, side, strip_ending};
use crate::util::decode::NormalizedFile;
use crate::util::files;
use crate::util::launch::boj;
use crate::util::text::{self, display_path};

pub const MAX_SIZE: u64 = 1 << 30;

/// Begins the name of a case that `new` made, with an answer from a reference of testcase.ac.
pub const UNOFFICIAL: &str = "unofficial";

/// Begins the name of a counterexample that `stress` saved.
pub const FOUND: &str = "stress";

/// Whether a case or a file with this name is one of the problem's samples, as `sample-1` and `sample/1` are.
pub fn is_sample(name: &str) -> bool {
    name.split('/').any(|part| part.starts_with("sample"))
}

/// Where an answer comes from. The best evidence comes first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Origin {
    /// A sample, or a contest's data.
    Official,
    User,
    /// A reference or a brute force gave it, just now or before it was stored.
    Program,
}

impl Origin {
    /// Where the answer of the case with this name comes from.
    pub fn of(name: &str) -> Self {
        if name.starts_with(UNOFFICIAL) || name.starts_with(FOUND) {
            Self::Program
        } else if is_sample(name) || name.split('/').rev().skip(1).any(|it| it == "data") {
            Self::Official
        } else {
            Self::User
        }
    }
}

pub struct Case {
    /// The path inside the cases folder, with `/` between its parts and no extension.
    pub name: String,
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
    pub extra_checks: Vec<ExtraCheck>,
}

/// A file beside a case's input, for a bug that the answer alone would not show. `stress` saves it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ExtraCheck {
    /// It holds an output that is known to be wrong.
    Refused,
    /// A build with overflow checks must not panic.
    Overflow,
    /// A build with debug assertions must not panic.
    Assertion,
}

impl ExtraCheck {
    pub const ALL: [Self; 3] = [Self::Refused, Self::Overflow, Self::Assertion];

    pub fn extension(self) -> &'static str {
        match self {
            Self::Refused => "refused",
            Self::Overflow => "overflow",
            Self::Assertion => "assertion",
        }
    }

    pub fn beside(self, input: &Path) -> PathBuf {
        input.with_extension(self.extension())
    }
}

impl Case {
    /// Whether it has an answer file.
    pub fn is_checked(&self) -> bool {
        self.answer.is_some()
    }
}

#[derive(Default)]
pub struct Discovered {
    /// In natural order.
    pub cases: Vec<Case>,
    /// A message for each file that is named like a case, but cannot be used as one.
    pub flaws: Vec<String>,
    /// Names the files that look like a contest's test data.
    pub warnings: Vec<String>,
}

pub fn discover(folder: &Path) -> Discovered {
    let mut found = Discovered::default();
    let mut unread = Vec::new();
    let mut pairs = BTreeMap::<String, [Vec<PathBuf>; 2]>::new();
    let mut extra_checks = BTreeMap::<String, Vec<ExtraCheck>>::new();
    for path in walk(folder, &mut found.flaws) {
        let file = relative_name(folder, &path);
        let (stem, extension) = file.rsplit_once('.').unwrap_or_default();
        if let Some((name, side)) = side(&file) {
            pairs.entry(name.to_owned()).or_default()[side as usize].push(path);
        } else if let Some(kind) = ExtraCheck::ALL.iter().find(|kind| kind.extension() == extension)
        {
            extra_checks.entry(stem.to_owned()).or_default().push(*kind);
        } else if let Some(flaw) = extra_extension(&path) {
            found.flaws.push(flaw);
        } else if looks_like_data(&file) {
            unread.push(display_path(&path));
        }
    }
    for (name, [inputs, answers]) in pairs {
        let extra_checks = extra_checks.remove(&name).unwrap_or_default();
        match pair(name, &inputs, answers) {
            Ok(case) => found.cases.push(Case { extra_checks, ..case }),
            Err(error) => found.flaws.push(format!("{error:#}")),
        }
    }
    found.cases.sort_by_cached_key(|case| text::natural_key(&case.name));
    found.flaws.sort();
    if !unread.is_empty() {
        unread.sort();
        found.warnings.push(format!(
            "these look like test data, but are not judged: {}; name them NAME.in and NAME.out, \
             or add them with `{} import DATA --id ID`",
            text::some_of(unread),
            boj()
        ));
    }
    found
}

/// The path inside `folder`, with `/` between its parts.
pub fn relative_name(folder: &Path, path: &Path) -> String {
    let parts = path.strip_prefix(folder).unwrap_or(path).iter();
    parts.map(|part| text::decode_name(part.as_encoded_bytes())).collect::<Vec<_>>().join("/")
}

/// The message for a name such as `1.in.txt` or `task.in.1`. Its advice never overwrites a file.
fn extra_extension(path: &Path) -> Option<String> {
    let file = files::name(path);
    let (meant, extra) = file.rsplit_once('.')?;
    let (name, extension) = meant.rsplit_once('.')?;
    if !["in", "out"].iter().any(|known| known.eq_ignore_ascii_case(extension)) {
        return None;
    }
    let is_noise = extra.eq_ignore_ascii_case("txt") && !files::exists(&path.with_file_name(meant));
    let new = if is_noise { meant.to_owned() } else { format!("{name}.{extra}.{extension}") };
    let advice = match path.with_file_name(new) {
        new if files::exists(&new) => "give it a free name that ends in .in or .out".to_owned(),
        new => format!("rename it to {}", display_path(&new)),
    };
    Some(format!("{} has an extra extension; {advice}", display_path(path)))
}

fn looks_like_data(file: &str) -> bool {
    let name = file.rsplit('/').next().unwrap_or(file);
    let endings = [
        ".zip",
        ".7z",
        ".gz",
        ".tar",
        ".input",
        ".output",
        ".answer",
        ".ok",
        ".exp",
        ".expected",
        ".res",
        ".dat",
    ];
    contest_side(file).is_some()
        || strip_ending(name, ".txt").unwrap_or(name).bytes().all(|byte| byte.is_ascii_digit())
        || endings.iter().any(|ending| strip_ending(name, ending).is_some())
}

/// Every file under `folder` but clutter. What cannot be read is added to `flaws`.
pub fn walk(folder: &Path, flaws: &mut Vec<String>) -> Vec<PathBuf> {
    walk_some(folder, usize::MAX, &|name| !files::is_clutter(name), flaws)
}

/// Like [`walk`], but it goes only by the names that are wanted, and stops at `limit` files.
pub fn walk_some(
    folder: &Path,
    limit: usize,
    is_wanted: &dyn Fn(&str) -> bool,
    flaws: &mut Vec<String>,
) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    for (path, flaw) in entries(folder, is_wanted).take(limit) {
        match flaw {
            Some(flaw) => flaws.push(flaw),
            None => paths.push(path),
        }
    }
    paths
}

/// Each file that is wanted, and each path that cannot be read, with the reason.
pub fn entries<'a>(
    folder: &'a Path,
    is_wanted: &'a dyn Fn(&str) -> bool,
) -> impl Iterator<Item = (PathBuf, Option<String>)> + 'a {
    let wanted = move |path: &Path| is_wanted(&files::name(path));
    let walk = WalkDir::new(folder).follow_links(true).min_depth(1).into_iter();
    walk.filter_entry(move |entry| wanted(entry.path())).filter_map(move |entry| {
        let error = match entry {
            Ok(entry) => return (!entry.file_type().is_dir()).then(|| (entry.into_path(), None)),
            Err(error) => error,
        };
        let path = error.path().unwrap_or(folder);
        let flaw = match path.is_symlink() && !path.exists() {
            true => format!("{} is a dangling link: its target is gone", display_path(path)),
            false => format!("cannot read {}: {error}", display_path(path)),
        };
        (wanted(path) && files::exists(folder)).then(|| (path.to_owned(), Some(flaw)))
    })
}

fn pair(name: String, inputs: &[PathBuf], mut answers: Vec<PathBuf>) -> Result<Case> {
    answers.sort_by_cached_key(|path| (!is_out_file(path), files::name(path)));
    inputs.iter().chain(&answers).try_for_each(|path| check_file(path))?;
    let input = match inputs {
        [input] => input.clone(),
        [] => bail!(
            "{} has no .in file beside it",
            text::some_of(answers.iter().map(|p| display_path(p)))
        ),
        [first, second, ..] => {
            bail!(
                "{} and {} are the same case; keep one",
                display_path(first),
                display_path(second)
            )
        }
    };
    for other in answers.iter().skip(1) {
        if !same_content(&answers[0], other)? {
            let [first, other] = [&answers[0], other].map(|path| display_path(path));
            bail!("{first} and {other} are different answers to one case; keep the right one");
        }
    }
    Ok(Case { name, input, answer: answers.into_iter().next(), extra_checks: Vec::new() })
}

pub fn is_out_file(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("out"))
}

/// Refuses what would take for ever to read.
pub fn check_file(path: &Path) -> Result<()> {
    if files::size(path)? > MAX_SIZE {
        bail!("{} is over 1 GB, which is too large for a case", display_path(path));
    }
    if !path.is_file() {
        bail!("{} is not a regular file", display_path(path));
    }
    Ok(())
}

/// A file that is to become part of a case.
pub fn decoded(path: &Path) -> Result<NormalizedFile> {
    check_file(path)?;
    NormalizedFile::strict(path)
}

/// Whether two case files hold the same text, however each of them was saved.
pub fn same_content(one: &Path, other: &Path) -> Result<bool> {
    if files::identical(one, other)? {
        return Ok(true);
    }
    files::identical(&NormalizedFile::lenient(one)?.path, &NormalizedFile::lenient(other)?.path)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cases_name_says_where_it_comes_from() {
        for (names, origin) in [
            (["sample-1", "sample/1", "data/secret/7"], Origin::Official),
            (["data", "case-1", "my-sample"], Origin::User),
            (["unofficial-1", "stress-22", "unofficial"], Origin::Program),
        ] {
            for name in names {
                assert_eq!(Origin::of(name), origin, "{name}");
            }
        }
    }
}
