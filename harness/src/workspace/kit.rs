//! `boj-kit`, the crate for generators, checkers and interactors, and how Cargo gets to see it.
//!
//! `boj` always compiles the copy inside itself. The workspace's copy is for Cargo and editors.

use std::path::PathBuf;

use anyhow::Result;
use memchr::memmem::find;
use toml_edit::{DocumentMut, Item};

use super::{Workspace, manifest};
use crate::util::files::{self, Existing};

pub const NAME: &str = "boj-kit";
/// The kit begins a line of standard error with these. `kit/read.rs` is the other side.
pub const BROKEN: &str = "boj-kit: broken: ";
pub const NEEDS_ANSWER: &str = "boj-kit: needs the answer";
/// How many shapes the kit gives its largest inputs. `kit/choices.rs` is the other side.
pub const SHAPES: usize = 12;
pub const SOURCES: [(&str, &str); 7] = [
    ("lib.rs", include_str!("../../kit/lib.rs")),
    ("choices.rs", include_str!("../../kit/choices.rs")),
    ("graphs.rs", include_str!("../../kit/graphs.rs")),
    ("lists.rs", include_str!("../../kit/lists.rs")),
    ("print.rs", include_str!("../../kit/print.rs")),
    ("random.rs", include_str!("../../kit/random.rs")),
    ("read.rs", include_str!("../../kit/read.rs")),
];
const MANIFEST: &str = include_str!("../../templates/workspace/kit.toml");

/// Whether a program names the kit.
pub fn is_used_by(code: &[u8]) -> bool {
    find(code, b"boj_kit").is_some()
}

/// Whether a checker reads with the kit, and so says if it needs an answer.
pub fn reads_output(code: &[u8]) -> bool {
    is_used_by(code) && find(code, b"Reader::output").is_some()
}

/// Whether a program writes to standard output in some way other than `print_line!`.
pub fn prints_by_itself(code: &[u8]) -> bool {
    let code = String::from_utf8_lossy(code).replace("eprint", "");
    ["print!", "println!", "stdout"].iter().any(|call| code.contains(call))
}

/// Writes what the workspace lacks of the kit, and returns the paths that changed.
pub fn install(workspace: &Workspace) -> Result<Vec<PathBuf>> {
    let root_manifest = workspace.root.join("Cargo.toml");
    let mut document = manifest::parse(&root_manifest)?;
    let declared = manifest::lookup_text(&document, &format!("workspace.dependencies.{NAME}.path"));
    // In a clone, `harness/Cargo.toml` is the harness's own.
    let folder = declared.clone().unwrap_or(
        if workspace.has_harness_sources() { "harness/kit/crate" } else { "harness" }.to_owned(),
    );
    let kit_manifest = if folder == "harness" {
        MANIFEST.to_owned()
    } else {
        MANIFEST.replace("kit/lib.rs", "../lib.rs")
    };

    let sources = SOURCES.map(|(name, text)| (format!("harness/kit/{name}"), text));
    let mut changed = Vec::new();
    for (name, text) in
        sources.into_iter().chain([(format!("{folder}/Cargo.toml"), &*kit_manifest)])
    {
        let path = workspace.root.join(name);
        if !files::exists(&path) {
            files::write(&path, text.as_bytes(), Existing::Refuse)?;
            changed = vec![workspace.root.join("harness/kit")];
        }
    }
    if declared.is_none() {
        declare(&mut document, &folder)?;
        manifest::save(&root_manifest, &document)?;
        changed.push(root_manifest);
    }
    Ok(changed)
}

fn declare(root: &mut DocumentMut, folder: &str) -> Result<()> {
    let dependency = toml_edit::InlineTable::from_iter([("path", folder)]);
    manifest::table_mut(root, "workspace.dependencies")?.insert(NAME, toml_edit::value(dependency));
    let members =
        manifest::table_mut(root, "workspace")?.get_mut("members").and_then(Item::as_array_mut);
    if let Some(members) =
        members.filter(|members| members.iter().all(|member| member.as_str() != Some(folder)))
    {
        members.push(folder);
    }
    Ok(())
}
