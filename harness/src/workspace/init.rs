//! Writes the files of an empty workspace, or brings those of an older one up to date.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use xxhash_rust::xxh3::xxh3_64;

use super::tools::Action;
use super::{Workspace, kit, template};
use crate::util::files::{self, Existing};
use crate::util::text::{self, display_path};

const JUSTFILE: &str = include_str!("../../templates/workspace/justfile");
/// The digests of the justfiles that earlier releases wrote, without their white space.
const OLD_JUSTFILES: [u64; 4] =
    [0xc2bf_2db2_86a2_12ce, 0xe1d5_95e6_ea01_0b4e, 0xcf2d_30a1_59b5_a371, 0xb340_6a85_872c_cb30];
/// Cargo refuses a `crates/*` that matches nothing, and Git keeps no empty folder: hence
/// `.gitkeep`.
const FILES: [(&str, &str); 6] = [
    ("crates/.gitkeep", ""),
    (".gitignore", "/target/\n*.snap.new\n# Statements belong to their setters.\nstatement.md\n"),
    (".gitattributes", "# Cases are data: Git must not change a byte of them.\ncases/** -text\n"),
    (".vscode/settings.json", "{\n  \"rust-analyzer.check.workspace\": false\n}\n"),
    ("justfile", JUSTFILE),
    ("Cargo.toml", include_str!("../../templates/workspace/manifest.toml")),
];

pub fn create(root: &Path) -> Result<Workspace> {
    // An `init` that failed has left some of our own files. The kit's manifest comes last.
    let is_missing = |(name, content): &&(&str, &str)| {
        !files::read(&root.join(name)).is_ok_and(|old| old == content.as_bytes())
    };
    let missing = Vec::from_iter(FILES.iter().filter(is_missing));
    let names = missing.iter().map(|(name, _)| *name).chain(["harness/Cargo.toml"]);
    let taken = names.map(|name| root.join(name)).filter(|path| files::exists(path));
    let taken = text::some_of(taken.map(|path| display_path(&path)));
    ensure!(taken.is_empty(), "nothing was written, because these already exist: {taken}");
    files::create_folder(&root.join("cases"))?;
    for (name, content) in missing {
        files::write(&root.join(name), content.as_bytes(), Existing::Refuse)?;
    }
    let workspace = Workspace::around(root)?;
    kit::install(&workspace)?;
    Ok(workspace)
}

/// A justfile that the user has edited is kept, and ours is written beside it, as `justfile.new`.
pub fn update_justfile(workspace: &Workspace) -> Result<(Action, PathBuf)> {
    let path = workspace.root.join("justfile");
    let old = if files::exists(&path) { files::read(&path)? } else { Vec::new() };
    let is_older = |text: &[u8]| OLD_JUSTFILES.contains(&xxh3_64(&text::visible(text)));
    let new = path.with_extension("new");
    let (action, path) = if template::same_text(&old, JUSTFILE.as_bytes()) {
        (Action::Kept, path)
    } else if old.is_empty() || is_older(&old) {
        (Action::Updated, path)
    } else if files::exists(&new) && !is_older(&files::read(&new)?) {
        // The user may be merging their recipes into it.
        (Action::Kept, new)
    } else {
        (Action::Created, new)
    };
    if action != Action::Kept {
        files::write(&path, JUSTFILE.as_bytes(), Existing::Replace)?;
    }
    Ok((action, path))
}
