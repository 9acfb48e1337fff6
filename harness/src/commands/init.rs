//! `boj init`: makes an empty workspace for an installed `boj`, or brings an older one up to date.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use xxhash_rust::xxh3::xxh3_64;

use super::term;
use crate::judge::Status;
use crate::report::style::{GOOD, paint};
use crate::run::sys::interrupt;
use crate::util::files::{self, Existing};
use crate::util::text::{self, display_path};
use crate::workspace::tools::Action;
use crate::workspace::{Workspace, kit, template};

const JUSTFILE: &str = include_str!("../../templates/workspace/justfile");
/// The digests of the justfiles that earlier releases wrote, without their white space.
const OLD_JUSTFILES: [u64; 2] = [0xc2bf_2db2_86a2_12ce, 0xe1d5_95e6_ea01_0b4e];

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

/// Make an empty workspace
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  boj init my-problems\n  boj init --update")]
pub struct Args {
    /// The folder. It is created if it does not exist
    #[arg(default_value = ".")]
    dir: PathBuf,
    /// Give a workspace from an older `boj` the present justfile and the kit
    #[arg(long)]
    update: bool,
}

pub fn run(args: &Args) -> Result<Status> {
    interrupt::catch();
    let root = std::path::absolute(&args.dir)?;
    if args.update {
        return update(&root);
    }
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
    kit::install(&Workspace::around(&root)?)?;
    let created = paint(GOOD, "created");
    let root = display_path(&root);
    term::out(format!(
        "{created} a workspace in {root}\nNext, in that folder: `just new ID`, or without just, `boj new ID`"
    ))?;
    Ok(Status::Success)
}

/// A justfile that the user has edited is kept, and ours is written beside it.
fn update(folder: &Path) -> Result<Status> {
    let workspace = Workspace::around(folder)?;
    ensure!(!workspace.is_clone(), "this is a clone of the repository; update it with Git");
    kit::install(&workspace)?.iter().try_for_each(|path| term::action(Action::Updated, path))?;
    let path = workspace.root.join("justfile");
    let old = if files::exists(&path) { files::read(&path)? } else { Vec::new() };
    let is_ours = |text: &[u8]| template::same_text(text, JUSTFILE.as_bytes());
    let is_older = |text: &[u8]| OLD_JUSTFILES.contains(&xxh3_64(&text::visible(text)));
    if is_ours(&old) {
        term::action(Action::Kept, &path)?;
    } else if old.is_empty() || is_older(&old) {
        files::write(&path, JUSTFILE.as_bytes(), Existing::Replace)?;
        term::action(Action::Updated, &path)?;
    } else {
        let new = path.with_extension("new");
        // The user may be merging their recipes into it.
        if files::exists(&new) && !is_older(&files::read(&new)?) {
            term::action(Action::Kept, &new)?;
        } else {
            files::write(&new, JUSTFILE.as_bytes(), Existing::Replace)?;
            term::action(Action::Created, &new)?;
        }
        term::warning(
            "you have edited the justfile, so it was kept; copy your recipes into justfile.new and rename that",
        );
    }
    Ok(Status::Success)
}
