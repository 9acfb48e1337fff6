//! The sentences that tell the user how to settle a doubt.

use std::path::{Path, PathBuf};

use crate::util::files;
use crate::util::language::tr;
use crate::util::launch::boj;
use crate::util::text::{self, display_path};
use crate::workspace::id::Id;
use crate::workspace::manifest::TABLE;
use crate::workspace::problem::Problem;

/// What to do if these programs or files are wrong, in one or more sentences.
pub fn if_wrong(problem: &Problem, files: &[PathBuf]) -> String {
    let (theirs, others): (Vec<_>, Vec<_>) =
        files.iter().partition(|file| problem.is_in_clone(file));
    let mut sentences = Vec::new();
    for file in others {
        let path = display_path(file);
        sentences.push(if problem.programs.iter().any(|program| program.path == *file) {
            tr!("If {path} is wrong, fix it.", "{path} 파일이 틀렸다면 고치세요.")
        } else {
            tr!(
                "If {path} is wrong, leave out --against.",
                "{path} 파일이 틀렸다면 --against를 빼세요."
            )
        });
    }
    if !theirs.is_empty() {
        let names = Vec::from_iter(theirs.into_iter().map(|file| files::name(file)));
        sentences.push(ignore(problem, &names));
    }
    sentences.join("\n")
}

/// The line keeps the names that the manifest already ignores, so it can replace the old line.
fn ignore(problem: &Problem, names: &[String]) -> String {
    let list = toml_edit::Array::from_iter(problem.settings.ignore.iter().chain(names));
    tr!(
        "If you do not trust {names} of testcase.ac, set this under [{TABLE}] in {manifest}:\n    ignore = {list}",
        "testcase.ac의 {names} 파일을 믿을 수 없다면 {manifest}의 [{TABLE}] 아래에 이렇게 적으세요:\n    ignore = {list}",
        names = text::some_of(names.iter().map(text::escape)),
        manifest = display_path(&problem.manifest)
    )
}

/// The end of a sentence that tells how to drop a case. Its line in the snapshot must go too.
pub fn drop_case(id: Id, input: &Path) -> String {
    tr!(
        "delete {files} and run `{boj} accept {id}`",
        "{files} 파일을 지우고 `{boj} accept {id}` 명령을 실행하세요",
        files = display_path(&input.with_extension("*")),
        boj = boj()
    )
}
