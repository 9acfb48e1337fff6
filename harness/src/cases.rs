//! A problem's cases folder: finds the `.in`/`.out` pairs in it, and adds new ones.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use walkdir::WalkDir;

use crate::decode::{Clean, decode};
use crate::files::{self, Existing};
use crate::text::shown;

const MAX_SIZE: u64 = 1 << 30;

pub struct Case {
    /// The path inside the cases folder, with `/` between its parts and no extension.
    pub name: String,
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
}

impl Case {
    /// Whether it has an `.out` file.
    pub fn is_checked(&self) -> bool {
        self.answer.is_some()
    }
}

#[derive(Clone, Copy)]
pub enum Side {
    Input,
    Answer,
}

/// Splits `zero.in` or `zero.OUT` into the case's name and which of its two files this is.
pub fn side(file: &str) -> Option<(&str, Side)> {
    let (name, extension) = file.rsplit_once('.')?;
    match &*extension.to_ascii_lowercase() {
        "in" => Some((name, Side::Input)),
        "out" => Some((name, Side::Answer)),
        _ => None,
    }
}

/// The cases in natural order, and a message for each file that would otherwise go unnoticed.
pub fn discover(folder: &Path) -> (Vec<Case>, Vec<String>) {
    let (mut cases, mut flaws) = (Vec::new(), Vec::new());
    let mut pairs = BTreeMap::<String, [Vec<PathBuf>; 2]>::new();
    for path in walk(folder, &mut flaws) {
        let parts = path.strip_prefix(folder).unwrap_or(&path).iter();
        let file = parts.map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/");
        if let Some((name, side)) = side(&file) {
            pairs.entry(name.to_owned()).or_default()[side as usize].push(path);
        } else if let Some((meant, _)) = file.rsplit_once('.').filter(|(f, _)| side(f).is_some()) {
            let meant = shown(&folder.join(meant));
            flaws.push(format!("{} has an extra extension; rename it to {meant}", shown(&path)));
        }
    }
    for (name, [inputs, answers]) in pairs {
        match pair(name, &inputs, &answers) {
            Ok(case) => cases.push(case),
            Err(error) => flaws.push(format!("{error:#}")),
        }
    }
    cases.sort_by_cached_key(|case| natural_key(&case.name));
    flaws.sort();
    (cases, flaws)
}

/// Every file under `folder` but clutter. What cannot be read is added to `flaws`.
pub fn walk(folder: &Path, flaws: &mut Vec<String>) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    if !files::exists(folder) {
        return paths;
    }
    let wanted = |path: &Path| !files::is_clutter(&files::name(path));
    let walk = WalkDir::new(folder).follow_links(true).min_depth(1).into_iter();
    for entry in walk.filter_entry(|entry| wanted(entry.path())) {
        match entry {
            Ok(entry) if entry.file_type().is_dir() => {}
            Ok(entry) => paths.push(entry.into_path()),
            Err(error) => match error.path().unwrap_or(folder) {
                path if !wanted(path) => {}
                path if path.is_symlink() && !path.exists() => {
                    flaws.push(format!("{} is a dangling link: its target is gone", shown(path)));
                }
                path => flaws.push(format!("cannot read {}: {error}", shown(path))),
            },
        }
    }
    paths
}

fn pair(name: String, inputs: &[PathBuf], answers: &[PathBuf]) -> Result<Case> {
    match (inputs, answers) {
        ([first, second, ..], _) | (_, [first, second, ..]) => {
            bail!("{} and {} are the same case; keep one", shown(first), shown(second))
        }
        ([], [answer]) => bail!("{} has no .in file beside it", shown(answer)),
        _ => inputs.iter().chain(answers).try_for_each(|path| check_file(path))?,
    }
    Ok(Case { name, input: inputs[0].clone(), answer: answers.first().cloned() })
}

/// Refuses what would take for ever to read.
pub fn check_file(path: &Path) -> Result<()> {
    if files::size(path)? > MAX_SIZE {
        bail!("{} is over 1 GB, which is too large for a case", shown(path));
    }
    if !path.is_file() {
        bail!("{} is not a regular file", shown(path));
    }
    Ok(())
}

/// Sorts 2 before 10: runs of digits compare by length first.
fn natural_key(name: &str) -> Vec<(usize, Vec<u8>)> {
    let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    runs.map(|run| match run[0].is_ascii_digit() {
        true => {
            let zeros = run.iter().take_while(|&&digit| digit == b'0').count();
            (run.len() - zeros, run[zeros..].to_vec())
        }
        false => (usize::MAX, run.to_vec()),
    })
    .collect()
}

/// Whether a case file holds this text, however each of the two was saved.
pub fn holds(path: &Path, text: &[u8]) -> Result<bool> {
    let (clean, mut wanted) = (Clean::lenient(path)?, Vec::new());
    decode(text, &mut wanted)?;
    Ok(files::size(&clean.path)? == wanted.len() as u64 && files::read(&clean.path)? == wanted)
}

/// Whether either file of a case with this name exists. Some file systems ignore letter case.
pub fn is_taken(folder: &Path, name: &str) -> Result<bool> {
    let path = folder.join(name);
    let (stem, siblings) = (files::name(&path), files::list(path.parent().unwrap_or(folder))?);
    let same =
        |file: String| side(&file).is_some_and(|(other, _)| other.eq_ignore_ascii_case(&stem));
    Ok(siblings.iter().any(|sibling| same(files::name(sibling))))
}

/// The first of `prefix-1`, `prefix-2`, … that is not taken.
pub fn free_name(folder: &Path, prefix: &str) -> Result<String> {
    let mut number = 1;
    while is_taken(folder, &format!("{prefix}-{number}"))? {
        number += 1;
    }
    Ok(format!("{prefix}-{number}"))
}

/// Copies these files in as a new case, both or neither. Returns the path of its input.
pub fn add(folder: &Path, name: &str, input: &Path, answer: Option<&Path>) -> Result<PathBuf> {
    let [new_input, new_answer] = ["in", "out"].map(|side| folder.join(format!("{name}.{side}")));
    files::write(&new_input, files::stream(input)?, Existing::Refuse)?;
    let copy = |answer: &Path| files::write(&new_answer, files::stream(answer)?, Existing::Refuse);
    answer.map_or(Ok(()), copy).inspect_err(|_| _ = files::remove(&new_input))?;
    Ok(new_input)
}
