//! Sorts the files of a user's tree: what to import, and what to name as left out.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::prob::Solutions;
use super::{beside, file_name, header, main_function};

use crate::util::{files, text};
use crate::workspace::case_names::strip_ending;
use crate::workspace::id::Id;

const OTHER_LANGUAGES: [&str; 14] = [
    ".c",
    ".cc",
    ".cpp",
    ".py",
    ".java",
    ".kt",
    ".js",
    ".ts",
    ".go",
    ".cs",
    ".swift",
    ".rb",
    ".undefined",
    ".txt",
];

/// How a file came to be imported.
#[derive(Clone, Copy, PartialEq)]
pub enum Mention {
    Named,
    FoundInFolder,
    /// A `.prob` file of this problem names it as its source.
    SourceOf(Id),
    /// It is an input, beside a solution of this problem.
    CaseOf(Id),
}

#[derive(Default)]
pub struct Sorted {
    pub taken: Vec<(PathBuf, Mention)>,
    /// Folders and solutions.
    pub other_judges: BTreeSet<PathBuf>,
    /// Sources with no code, and inputs that are empty or have no answer.
    pub empty: Vec<PathBuf>,
    /// Sources with no `main`.
    pub libraries: Vec<PathBuf>,
    /// They look like solutions or cases, but we cannot use them.
    pub left_out: Vec<PathBuf>,
}

pub fn has_ending(path: &Path, endings: &[&str]) -> bool {
    endings.iter().any(|ending| strip_ending(&files::name(path), ending).is_some())
}

/// Older versions of BaekjoonHub saved a solution in Rust 2024 as `.undefined`.
pub fn is_solution(path: &Path) -> bool {
    let is_rust = || {
        files::stream(path)
            .and_then(|file| files::read_limited(file, 1))
            .is_ok_and(|code| memchr::memmem::find(&code, b"fn main").is_some())
    };
    has_ending(path, &[".rs"])
        || has_ending(path, &[".undefined", ".rs.txt"]) && path.is_file() && is_rust()
}

/// False for a file that cannot be read, since importing it will say why.
fn lacks_main(path: &Path) -> bool {
    let has_main =
        main_function::read_source(path).and_then(|source| main_function::is_in(&source));
    matches!(has_main, Ok(false))
}

/// `paths` are all the files under `root`.
pub fn sort(root: &Path, mut paths: Vec<PathBuf>) -> Sorted {
    let mut sorted = Sorted::default();
    paths.retain(|path| {
        let folders = path.ancestors().skip(1).take_while(|folder| folder.starts_with(root));
        let other_judge = file_name::other_judge(folders);
        sorted.other_judges.extend(other_judge.map(Path::to_owned));
        other_judge.is_none()
    });

    let solutions = Vec::from_iter(paths.iter().filter(|path| is_solution(path)));
    let index = Solutions::new(root, &solutions);
    let probs = paths.iter().filter(|path| has_ending(path, &[".prob"]));
    let named = HashMap::<_, _>::from_iter(probs.filter_map(|prob| index.source_of(prob)));
    let told = |path: &PathBuf| named.get(path).copied().flatten();
    let id_of = |path: &PathBuf| told(path).or_else(|| header::id_of(path).ok());
    let is_foreign = |path: &PathBuf| {
        named.get(path).map_or_else(|| header::is_for_another_judge(path), Option::is_none)
    };
    let is_empty = |path: &Path| {
        files::size(path).is_ok_and(|size| size < 1024)
            && files::read(path).is_ok_and(|it| text::visible(&it).is_empty())
    };
    let libraries: HashSet<&PathBuf> =
        solutions.iter().copied().filter(|path| lacks_main(path)).collect();
    // In `5001_input1000.txt`, the second number counts the cases.
    let id_of_input =
        |path: &PathBuf| id_of(&beside::without_counter(path)).or_else(|| id_of(path));
    let usable = solutions.iter().filter(|path| !is_foreign(path) && !libraries.contains(*path));
    let solved =
        HashSet::<_>::from_iter(usable.filter_map(|path| Some((path.parent(), id_of(path)?))));
    let mut cases = Vec::new();
    let mut answers = HashSet::new();
    for path in &paths {
        if is_solution(path) && is_foreign(path) {
            sorted.other_judges.insert(path.clone());
        } else if is_solution(path) && is_empty(path) {
            sorted.empty.push(path.clone());
        } else if libraries.contains(path) {
            sorted.libraries.push(path.clone());
        } else if is_solution(path) || has_ending(path, &[".html", ".htm", ".json", ".prob"]) {
            sorted
                .taken
                .push((path.clone(), told(path).map_or(Mention::FoundInFolder, Mention::SourceOf)));
        } else if let (Some(answer), Some(id)) = (beside::answer_of(path), id_of_input(path))
            && solved.contains(&(path.parent(), id))
        {
            match &answer {
                Some(answer) if beside::is_whole(path, answer) => {
                    cases.push((path.clone(), Mention::CaseOf(id)))
                }
                _ => sorted.empty.push(path.clone()),
            }
            answers.extend(answer);
        } else if has_ending(path, &[".in", ".out", ".ans", ".undefined"])
            || beside::answer_of(path).is_some()
            || has_ending(path, &OTHER_LANGUAGES) && id_of(path).is_some()
        {
            sorted.left_out.push(path.clone());
        }
    }
    sorted.left_out.retain(|path| !answers.contains(path));
    sorted.taken.extend(cases);
    sorted
}
